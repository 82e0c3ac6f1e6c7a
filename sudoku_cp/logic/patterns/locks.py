"""Intersections, subsets and fish: n things that must share n places leave none for others."""

from collections.abc import Iterator, Sequence

from ...core.masks import bit
from ...core.text import listed
from ..layout import Lines, bits_of, cells_in
from ..position import Position
from ..words import name_cells, name_digits
from . import Match


def subsets(masks: Sequence[int], size: int) -> Iterator[tuple[int, int]]:
    """Each choice of `size` masks, none a single, that have `size` bits between them.

    Yields the set of their indices, and their union.
    """
    small = [(at, mask) for at, mask in enumerate(masks) if 1 < mask.bit_count() <= size]

    def grow(start: int, missing: int, chosen: int, union: int) -> Iterator[tuple[int, int]]:
        for number in range(start, len(small) - missing + 1):
            at, mask = small[number]
            count = (union | mask).bit_count()
            if missing > 1 and count <= size:
                yield from grow(number + 1, missing - 1, chosen | 1 << at, union | mask)
            elif count == size:
                yield chosen | 1 << at, union | mask

    return grow(0, size, 0, 0)


def intersections(position: Position, from_lines: bool) -> Iterator[Match]:
    """Pointing, or claiming if `from_lines`."""
    for zone in position.layout.zones:
        if zone.is_line != from_lines:
            continue
        most = position.layout.widest_overlaps[zone]
        for digit, places in enumerate(position.places):
            inside = places & zone.bits
            if not 1 < inside.bit_count() <= most:
                continue
            for cover in position.layout.around(inside):
                if victims := places & cover.bits & ~inside:
                    yield Match(
                        f"In {zone}, {position.symbol(digit)} must go in "
                        f"{name_cells(position, inside, 'or')}, so it goes nowhere else "
                        f"in {cover}.",
                        position.marks(inside, bit(digit)),
                        (zone, cover),
                        remove=position.marks(victims, bit(digit)),
                    )


def naked_sets(position: Position, size: int) -> Iterator[Match]:
    for zone in position.layout.all_zones:
        position.budget.spend(size * position.board.size // 2)
        cells = zone.house.cells
        for slots, digits in subsets([position.masks[cell] for cell in cells], size):
            inside = bits_of(cells[slot] for slot in cells_in(slots))
            if victims := position.marks(zone.bits & ~inside, digits):
                yield Match(
                    f"{name_cells(position, inside)} can hold only {name_digits(position, digits)}"
                    f", so those digits go nowhere else in {zone}.",
                    position.marks(inside),
                    (zone,),
                    remove=victims,
                )


def hidden_sets(position: Position, size: int) -> Iterator[Match]:
    for zone in position.layout.zones:
        position.budget.spend(size * position.board.size // 2)
        for digits, inside in subsets([each & zone.bits for each in position.places[1:]], size):
            if victims := position.marks(inside, ~digits):
                yield Match(
                    f"In {zone}, the digits {name_digits(position, digits)} fit only in "
                    f"{name_cells(position, inside)}, so those cells hold nothing else.",
                    position.marks(inside, digits),
                    (zone,),
                    remove=victims,
                )


def fish(position: Position, size: int) -> Iterator[Match]:
    for lines in position.layout.lines:
        yield from _fish_in(position, size, lines)


def _fish_in(position: Position, size: int, grid: Lines) -> Iterator[Match]:
    side, rows, columns = position.board.size, grid.rows, grid.columns
    for digit in range(1, side + 1):
        position.budget.spend(2 * size * side)
        places = position.places[digit] & grid.bits
        by_row, by_column = [0] * len(rows), [0] * len(columns)
        for row, column in map(grid.crossings.__getitem__, cells_in(places)):
            by_row[row] |= 1 << column
            by_column[column] |= 1 << row
        for lines, crossing, masks in ((rows, columns, by_row), (columns, rows, by_column)):
            # A line with fewer cells than there are digits may do without this one.
            for chosen, crossed in subsets(masks, size) if len(crossing) == side else ():
                base = [lines[at] for at in cells_in(chosen)]
                cover = [crossing[at] for at in cells_in(crossed)]
                inside = places & sum(zone.bits for zone in base)
                if victims := places & sum(zone.bits for zone in cover) & ~inside:
                    name = position.symbol(digit)
                    yield Match(
                        f"In {listed(base)}, {name} fits only in {listed(cover)} "
                        f"({name_cells(position, inside)}), which uses up the {name} of each "
                        f"of those {cover[0].kind}s.",
                        position.marks(inside, bit(digit)),
                        (*base, *cover),
                        remove=position.marks(victims, bit(digit)),
                    )
