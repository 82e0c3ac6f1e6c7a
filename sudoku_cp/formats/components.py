"""Join things that are linked, such as the cells of a cage or the strokes of a line."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def components(links: Iterable[set[T]]) -> list[set[T]]:
    """The sets, with any that overlap united."""
    part_of: dict[T, set[T]] = {}
    for link in links:
        parts = {id(part): part for part in (part_of.setdefault(each, {each}) for each in link)}
        largest, *others = sorted(parts.values(), key=len, reverse=True)
        for part in others:
            largest |= part
            part_of |= dict.fromkeys(part, largest)
    return list({id(part): part for part in part_of.values()}.values())
