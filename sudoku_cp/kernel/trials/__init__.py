"""Assumptions, followed through houses and clues. `logic.variants.trials` gives them meaning.

Filters, networks and trials are opaque objects. A mask may have up to 64 digits.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum

from .. import _trials

follow, length, masks = _trials.follow, _trials.length, _trials.masks
proof, suppose = _trials.proof, _trials.suppose

Masks = tuple[int, ...]


class Source(IntEnum):
    """What made a deduction, or failed. The index of the cell or filter comes with it."""

    NOTHING, ASSUMPTION, CELL, FILTER = range(4)


def packed(numbers: Iterable[int]) -> bytes:
    return array("Q", numbers).tobytes()


def house(cells: Iterable[int]) -> object:
    """A filter for cells that hold every digit once."""
    return _trials.filter(packed(cells), None)


def table(cells: Iterable[int], rows: bytes) -> object:
    """A filter from every filling of the cells, with a byte for each digit."""
    return _trials.filter(packed(cells), rows)


def parts(cells: Iterable[int], filters: list[object]) -> object:
    """A filter from several, whose own cells are places in `cells`."""
    return _trials.filter(packed(cells), filters)


def asking(cells: Iterable[int], narrow: Callable[[Masks], Masks | None]) -> object:
    """A filter from a function of the cells' masks, which gives None if they cannot be filled."""
    return _trials.filter(packed(cells), lambda masks: packed(narrow(masks) or ()))


def network(masks: Sequence[int], peers: list[bytes], filters: list[object]) -> object:
    """`peers` packs those of each cell."""
    return _trials.network(packed(masks), peers, filters)
