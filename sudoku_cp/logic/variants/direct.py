"""What one rule or derived sum excludes from its own cells."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from ...core.masks import digits_in
from ...model import Pair
from ..position import Position
from .clues import Clue
from .filters import SHORT_SUM, Filter, empty_cells, filter_of
from .findings import Finding
from .open_clues import open_clues, open_sums

_SHORT = 5
"""The most empty cells whose combinations a player runs through at a glance."""


def alone(position: Position, clue: Clue, extra: float = 0.0) -> Iterator[Finding]:
    if kept := filter_of(position, clue).kept:
        yield Finding(kept, clue.bits, clue, zones=clue.zones, extra=extra)


def last_cell(position: Position) -> Iterator[Finding]:
    """A rule with one empty cell. One over the whole board is applied all around a digit."""
    empty = position.shared(empty_cells)
    last = [clue for count, clue in position.shared(open_clues) if count == 1]
    for clue in last:
        for finding in alone(position, clue):
            kept, cells = dict(finding.kept), clue.bits
            for other in last:
                if other.rule is clue.rule and other.bits & ~empty == clue.bits & ~empty:
                    for cell, mask in filter_of(position, other).kept.items():
                        kept[cell] = kept.get(cell, mask) & mask
                        cells |= other.bits
            yield finding._replace(kept=kept, cells=cells)


def sole_combination(position: Position) -> Iterator[Finding]:
    """A rule whose empty cells can hold only one set of digits."""
    for count, clue in position.shared(open_clues):
        if 1 < count <= position.board.size and is_simple(position, clue):
            source = filter_of(position, clue)
            if source.kept and _has_one_set(position, source, count):
                yield from alone(position, clue)


def _has_one_set(position: Position, source: Filter, count: int) -> bool:
    """Where digits may repeat, as many digits as cells can still make several sets."""
    masks, empty = position.masks, position.shared(empty_cells) & source.clue.bits
    digits = reduce(or_, (source.kept.get(cell, masks[cell]) for cell in source.cells))
    if not source.table or digits.bit_count() != count:
        return source.fillings.bit_count() == 1
    return all(source.holding(empty, digit) == source.fillings for digit in digits_in(digits))


def rule(position: Position) -> Iterator[Finding]:
    for count, clue in position.shared(open_clues):
        if is_simple(position, clue):
            yield from alone(position, clue, 0.1 * min(max(count - 2, 0), 4))


def long_rule(position: Position) -> Iterator[Finding]:
    for _, clue in position.shared(open_clues):
        if not is_simple(position, clue):
            yield from alone(position, clue)


def is_simple(position: Position, clue: Clue) -> bool:
    """Whether it is short, or compares two cells at a time."""
    count = (clue.bits & position.shared(empty_cells)).bit_count()
    return count <= _SHORT or any(isinstance(part, Pair) for part in clue.parts)


def rule_of_45(position: Position) -> Iterator[Finding]:
    """Innies and outies. Each further cell and house makes them harder to see."""
    sums = [
        (0.2 * (count - 1) + 0.2 * min(len(clue.zones) - 1, 3), clue)
        for count, clue in position.shared(open_sums)
        if count <= SHORT_SUM
    ]
    for extra, clue in sorted(sums, key=lambda each: each[0]):
        yield from alone(position, clue, extra)


def sum_bounds(position: Position) -> Iterator[Finding]:
    """A long derived sum, which its cells can only just reach or only just keep down to."""
    for count, clue in position.shared(open_sums):
        if count > SHORT_SUM:
            yield from alone(position, clue, 0.1 * min(count - SHORT_SUM - 1, 6))
