"""What a clue's fillings do to the cells around it, and what clues exclude together."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import combinations
from math import prod
from operator import and_, or_
from typing import NamedTuple, TypeVar

from ...core.masks import bit, digits_in
from ..layout import Layout, Zone, cells_in
from ..position import Position
from ..words import name_cells, name_digits
from .clues import Clue, clues_of, together
from .direct import alone, is_simple
from .filters import Filter, empty_cells, filter_of
from .findings import Finding
from .open_clues import short_clues
from .sums import derived_sums
from .wording import either

_MOST_JOINT_WAYS = 4000

T = TypeVar("T")
_Search = Callable[[Layout, Filter, int, int], Iterator[T]]
"""Takes a digit and its places."""
Needs = dict[int, int]
"""Sets of cells, each with the digits that must stand in it."""


def rule_lookahead(position: Position) -> Iterator[Finding]:
    """Digits that a rule must hold leave the cells that see all of their places."""
    for source in position.shared(_listed):
        yield from _pointing(position, source)
    # Under a rule such as anti-knight, a house points at cells that share no house with it.
    layout = position.layout
    for zone in layout.zones if any(layout.ties) else ():
        needs = Needs()
        for digit, places in enumerate(position.places):
            if (holders := places & zone.bits) and layout.seeing(holders) & places:
                needs[holders] = needs.get(holders, 0) | bit(digit)
        if needs:
            yield _pointed_at(position, needs, f"In {zone},")._replace(zones=(zone,))


def _listed(position: Position) -> list[Filter]:
    """Clues with a table. A long one waits until its own step is taken, which costs more."""
    sources = (filter_of(position, clue) for clue in position.shared(short_clues))
    return [s for s in sources if s.table and (not s.kept or is_simple(position, s.clue))]


def _by_digit(position: Position, source: Filter, search: _Search[T]) -> Iterator[T]:
    """A step seldom changes more than a digit or two, so most searches need no repeating."""
    for digit, places in enumerate(position.places):
        if places & source.clue.bits and (search, digit, places) not in source.in_vain:
            if not (found := [*search(position.layout, source, digit, places)]):
                source.in_vain.add((search, digit, places))
            yield from found


def _sure_places(
    layout: Layout, source: Filter, digit: int, places: int
) -> Iterator[tuple[int, int]]:
    """Cells of a clue that hold the digit in every filling, and that another place sees."""
    holders = places & source.clue.bits
    if source.holding(holders, digit) == source.fillings:
        seen = {layout.peers[cell] & holders for cell in cells_in(places & source.sight & ~holders)}
        sure = [cells for cells in sorted(seen) if source.holding(cells, digit) == source.fillings]
        for cells in sure:
            if not any(fewer != cells and not fewer & ~cells for fewer in sure):
                yield cells, digit


def _pointing(position: Position, source: Filter) -> Iterator[Finding]:
    needs = Needs()
    for cells, digit in _by_digit(position, source, _sure_places):
        needs[cells] = needs.get(cells, 0) | bit(digit)
    if needs:
        finding = _pointed_at(position, needs, "However it is filled,")
        yield finding._replace(cells=source.clue.bits, clue=source.clue)


def _pointed_at(position: Position, needs: Needs, opening: str) -> Finding:
    kept, said = dict[int, int](), []
    for cells, digits in needs.items():
        kept |= {at: kept.get(at, -1) & ~digits for at in cells_in(position.layout.seeing(cells))}
        verb = "goes in" if digits.bit_count() == 1 else "each go in"
        said.append(f"{name_digits(position, digits)} {verb} {name_cells(position, cells, 'or')}")
    reason = (
        f"{opening} {'; '.join(said)}. A cell that sees all of a digit's places cannot hold it."
    )
    return Finding(kept, reduce(or_, needs), reason=reason)


def rule_and_house(position: Position) -> Iterator[Finding]:
    """Fillings of a rule that would leave a cell no digit, or a digit no place in a house."""
    for source in position.shared(_listed):
        assert source.table
        left, cells, said = source.fillings, source.clue.bits, []
        masks = tuple(map(source.kept.get, source.cells, source.masks))
        for harm in (
            *_harms_to_cells(position, source),
            *_by_digit(position, source, _harms_to_houses),
        ):
            fewer = left & ~harm.fillings
            if fewer != left and (rest := source.table.masks_of(fewer)) != masks:
                left, masks, cells = fewer, rest, cells | harm.cells
                said.append(_spared(position, harm))
        if said:
            reason = f"It must leave {', and '.join(said)}."
            yield Finding(dict(zip(source.cells, masks)), cells, source.clue, reason)


class _Harm(NamedTuple):
    """Fillings that leave a cell no digit, or else a house none of these places for a digit."""

    fillings: int
    cells: int
    zone: Zone | None = None
    digit: int = 0


def _harms_to_cells(position: Position, source: Filter) -> Iterator[_Harm]:
    peers, own = position.layout.peers, source.clue.bits & position.shared(empty_cells)
    for cell in cells_in(position.shared(_small_cells) & source.sight & ~own):
        mask, seen = position.masks[cell], peers[cell] & own
        if seen.bit_count() >= mask.bit_count():
            yield _Harm(reduce(and_, (source.holding(seen, d) for d in digits_in(mask))), 1 << cell)


def _harms_to_houses(layout: Layout, source: Filter, digit: int, places: int) -> Iterator[_Harm]:
    peers, holders = layout.peers, places & source.clue.bits
    unseen = places & ~reduce(or_, (peers[cell] for cell in cells_in(holders)), holders)
    for zone in layout.zones:
        if (inside := places & zone.bits) and not inside & unseen:
            harmful = source.fillings & ~source.holding(inside & holders, digit)
            for cell in cells_in(inside & ~holders):
                if harmful:
                    harmful &= source.holding(peers[cell] & holders & ~zone.bits, digit)
            if harmful:
                yield _Harm(harmful, inside, zone, digit)


def _small_cells(position: Position) -> int:
    return position.cells_with(2, 4)


def _spared(position: Position, harm: _Harm) -> str:
    where = name_cells(position, harm.cells, "or")
    if harm.zone:
        return f"{harm.zone} a place for {position.symbol(harm.digit)} ({where})"
    return f"{either(position, position.masks[harm.cells.bit_length() - 1])} for {where}"


def rules_together(position: Position) -> Iterator[Finding]:
    """Two clues that share cells or see each other, or all the short clues of one house."""
    memory = position.budget.memory
    for ways, clues in sorted(_teams(position), key=lambda team: team[0]):
        if clues not in memory:
            memory[clues] = together(clues)
        joint, extra = filter_of(position, memory[clues]), 0.1 * min(ways.bit_length() // 2, 6)
        if joint.table:
            yield from alone(position, joint.clue, extra)
            yield from (found._replace(extra=extra) for found in _pointing(position, joint))


def _teams(position: Position) -> Iterator[tuple[int, tuple[Clue, ...]]]:
    """Each with the product of its clues' numbers of fillings."""
    layout, empty = position.layout, position.shared(empty_cells)
    sources = {source.clue: source for source in position.shared(_listed)}
    ways = {
        clue: sources[clue].fillings.bit_count()
        for clue in (*clues_of(layout), *derived_sums(layout))
        if clue in sources and not clue.is_everywhere
    }

    def are_close(first: Clue, second: Clue) -> bool:
        cells, others = first.bits & empty, second.bits & empty
        if (first.origin and second.origin) or not others & sources[first].sight:
            return False
        sights = ((layout.peers[cell] & others).bit_count() for cell in cells_in(cells))
        return bool(cells & others) or sum(sights) >= 4

    for first, second in combinations(ways, 2):
        if (count := ways[first] * ways[second]) <= _MOST_JOINT_WAYS and are_close(first, second):
            yield count, (first, second)
    for zone in layout.zones:
        team = tuple(c for c in ways if c.rule and (c.bits & empty & zone.bits).bit_count() > 1)
        if (
            2 < len(team) < 5
            and (count := prod(map(ways.__getitem__, team))) <= 10 * _MOST_JOINT_WAYS
        ):
            yield count, team
