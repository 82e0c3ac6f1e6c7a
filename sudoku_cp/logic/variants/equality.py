"""Cells that hold the same digit, and sets of cells that hold the same digits."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import and_, or_

from ...core.masks import bit, digits_in
from ...core.text import listed
from ...model import Pair
from ..layout import Layout, Zone, cells_in
from ..position import Position
from ..words import name_cells
from .clues import clues_of
from .filters import all_masks, empty_cells
from .findings import Finding, narrowed
from .sets import EqualSets, leftovers, rings


@lru_cache(maxsize=16)
def _twins(layout: Layout) -> dict[int, tuple[int, tuple[str, ...]]]:
    """For a cell that rules make equal to others: all of them, and the names of those rules."""
    twins: dict[int, tuple[int, tuple[str, ...]]] = {}
    for clue in clues_of(layout):
        for part in clue.parts:
            if isinstance(part, Pair) and not any(
                m & ~(1 << d) for d, m in enumerate(part.allowed)
            ):
                (a, names), (b, more) = (twins.get(cell, (1 << cell, ())) for cell in part.cells)
                joined = a | b, tuple(dict.fromkeys((*names, *more, clue.name)))
                twins |= dict.fromkeys(cells_in(a | b), joined)
    return twins


def equal_cells(position: Position) -> Iterator[Finding]:
    """Follow an unknown digit: in each house, it stands in a cell that none of its copies sees."""
    twins = _twins(position.layout)
    for start in cells_in(position.shared(empty_cells)):
        cells, names = twins.get(start, (1 << start, ()))
        if not cells & (1 << start) - 1 and (finding := _followed(position, start, cells, names)):
            yield finding


def _followed(position: Position, start: int, cells: int, rules: tuple[str, ...]) -> Finding | None:
    """As far as it has one place, but only as hard as its first result."""
    masks, finding = position.shared(all_masks), None
    said = [f"By {listed(rules)}, {name_cells(position, cells)} are equal."] if rules else []
    homes, zones = [], []
    while home := _next_home(position, cells):
        zone, places = home
        equal = cells | places if places.bit_count() == 1 else cells
        digits = reduce(and_, (masks[cell] for cell in cells_in(cells)))
        digits &= reduce(or_, (masks[cell] for cell in cells_in(places)), 0)
        kept = narrowed(position, ((cell, digits) for cell in cells_in(equal)))
        homes.append(f"{name_cells(position, places, 'or')} in {zone}")
        zones.append(zone)
        if kept != (finding.kept if finding else {}):
            digit = f"The digit of {position.board.cell(start)}"
            reason = " ".join([*said, f"{digit} can only go in {', then '.join(homes)}."])
            extra = finding.extra if finding else 0.2 * min(len(said) + len(homes) - 1, 4)
            finding = Finding(kept, cells | places, None, reason, tuple(zones), extra)
        if equal == cells:
            break
        cells = equal
    return finding


def _next_home(position: Position, cells: int) -> tuple[Zone, int] | None:
    """A house where the digit of some equal cells has one place, or places that narrow it."""
    layout, masks = position.layout, position.shared(all_masks)
    digits = reduce(and_, (masks[cell] for cell in cells_in(cells)))
    seen = reduce(or_, (layout.peers[cell] for cell in cells_in(cells)))
    holders = [position.shared(_holders)[digit] & ~seen for digit in digits_in(digits)]
    able = reduce(or_, holders, 0)
    is_uneven = any(masks[cell] != digits for cell in cells_in(cells))
    homes = [
        (zone, zone.bits & able)
        for zone in layout.zones
        if zone.bits & able and not zone.bits & cells
        if is_uneven
        or (zone.bits & able).bit_count() == 1
        or not all(zone.bits & each for each in holders)
    ]
    return min(homes, key=lambda home: home[1].bit_count(), default=None)


def _holders(position: Position) -> list[int]:
    """For each digit, the cells that hold it or may."""
    holders = list(position.places)
    for cell, digit in enumerate(position.digits):
        holders[digit] |= 1 << cell
    return holders


def jigsaw_leftovers(position: Position) -> Iterator[Finding]:
    return _matched(position, leftovers(position.layout))


def set_equivalence(position: Position) -> Iterator[Finding]:
    return _matched(position, rings(position.layout))


def _matched(position: Position, all_sets: Sequence[EqualSets]) -> Iterator[Finding]:
    """A digit stands in one set as often as in the other, so its counts there must overlap."""
    for sets in all_sets:
        for own, other in sets[:2], sets[1::-1]:
            kept: dict[int, int] = {}
            counts = []
            for digit, places in enumerate(position.places[1:], 1):
                fixed = position.shared(_holders)[digit] & ~places
                least, most = (fixed & own).bit_count(), ((fixed | places) & other).bit_count()
                if least == most and places & (own | other):
                    for cell in cells_in(places & own):
                        kept[cell] = kept.get(cell, -1) & ~bit(digit)
                    kept |= dict.fromkeys(cells_in(places & other), bit(digit))
                    times = (
                        f"room for no more than the first set's {least}" if least else "no place"
                    )
                    counts.append(f"{position.symbol(digit)} has {times}")
            if narrowed(position, kept.items()):
                reason = (
                    f"Compare the digits of {sets.name}: {name_cells(position, own)} hold the same "
                    f"as {name_cells(position, other)}. In the second set, {listed(counts)}."
                )
                yield Finding(kept, own | other, reason=reason, zones=sets.zones)
