"""What a clue's fillings do to the cells around it, and what clues exclude together."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from math import prod
from operator import and_, or_

from ...core.masks import bit, digits_in
from ..layout import Zone, cells_in
from ..position import Position
from ..words import name_cells, name_digits
from .clues import Clue, clues_of, together
from .direct import alone
from .filters import Filter, empty_cells, filter_of
from .findings import Finding
from .open_clues import short_clues
from .sums import derived_sums
from .wording import either

_MOST_JOINT_WAYS = 4000

Needs = dict[int, int]
"""Sets of cells, each with the digits that must stand in it."""


def rule_lookahead(position: Position) -> Iterator[Finding]:
    """Digits that a rule must hold leave the cells that see all of their places."""
    for source in position.shared(_settled):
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


def _settled(position: Position) -> list[Filter]:
    """The listed clues that have nothing left to exclude from their own cells."""
    sources = (filter_of(position, clue) for clue in position.shared(short_clues))
    return [source for source in sources if source.table and not source.kept]


def _pointing(position: Position, source: Filter) -> Iterator[Finding]:
    peers, own, needs = position.layout.peers, source.clue.bits, Needs()
    for digit, places in enumerate(position.places):
        if (holders := places & own) and source.holding(holders, digit) == source.fillings:
            seen = {peers[cell] & holders for cell in cells_in(places & ~own & source.sight)}
            sure = [cells for cells in seen if source.holding(cells, digit) == source.fillings]
            for cells in sorted(sure):
                if not any(fewer != cells and not fewer & ~cells for fewer in sure):
                    needs[cells] = needs.get(cells, 0) | bit(digit)
    if needs:
        finding = _pointed_at(position, needs, "However it is filled,")
        yield finding._replace(cells=own, clue=source.clue)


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
    for source in position.shared(_settled):
        assert source.table
        left, masks, cells, said = source.fillings, source.masks, source.clue.bits, []
        for harmful, victims, spared in _harms(position, source):
            if left & harmful and (rest := source.table.masks_of(left & ~harmful)) != masks:
                left, masks, cells = left & ~harmful, rest, cells | victims
                said.append(_spared(position, victims, spared))
        if said:
            reason = f"It must leave {', and '.join(said)}."
            yield Finding(dict(zip(source.cells, masks)), cells, source.clue, reason)


def _harms(
    position: Position, source: Filter
) -> Iterator[tuple[int, int, tuple[Zone, int] | None]]:
    """Fillings that do harm, the cells that suffer, and the house and digit if it is to those."""
    layout, own = position.layout, source.clue.bits & position.shared(empty_cells)
    for cell in cells_in(position.shared(_small_cells) & source.sight & ~own):
        mask, seen = position.masks[cell], layout.peers[cell] & own
        if seen.bit_count() >= mask.bit_count():
            yield reduce(and_, (source.holding(seen, d) for d in digits_in(mask))), 1 << cell, None
    for digit, places in enumerate(position.places):
        holders = places & own
        if holders and source.spared.get(digit) != places:
            harms = [*_harms_to_houses(position, source, digit, holders)]
            if not harms:
                source.spared[digit] = places
            yield from harms


def _harms_to_houses(
    position: Position, source: Filter, digit: int, holders: int
) -> Iterator[tuple[int, int, tuple[Zone, int]]]:
    peers, places = position.layout.peers, position.places[digit]
    unseen = places & ~reduce(or_, (peers[cell] for cell in cells_in(holders)), holders)
    for zone in position.layout.zones:
        if (inside := places & zone.bits) and not inside & unseen:
            harmful = source.fillings & ~source.holding(inside & holders, digit)
            for cell in cells_in(inside & ~holders):
                harmful &= source.holding(peers[cell] & holders & ~zone.bits, digit)
                if not harmful:
                    break
            if harmful:
                yield harmful, inside, (zone, digit)


def _small_cells(position: Position) -> int:
    return position.cells_with(2, 4)


def _spared(position: Position, cells: int, need: tuple[Zone, int] | None) -> str:
    where = name_cells(position, cells, "or")
    if need:
        return f"{need[0]} a place for {position.symbol(need[1])} ({where})"
    return f"{either(position, position.masks[cells.bit_length() - 1])} for {where}"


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
    sources = {source.clue: source for source in position.shared(_settled)}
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
