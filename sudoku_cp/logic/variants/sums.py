"""Sums that follow from others: innies and outies, and what equal sets of cells leave.

Each starts from an area whose total is known, and takes away the rules' sums one at a time, for
as long as that leaves fewer cells.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...core.board import Board
from ...core.masks import digits_in
from ...core.text import listed
from ...model import Constraint, Pair, Sum
from ...model.presolve.areas import runs_of
from ..layout import Layout, Zone, bits_of, cells_in
from .clues import Clue, clues_of
from .sets import equal_sets

_MOST_CELLS = 14
_MOST_NAMED = 4


class _Equation(NamedTuple):
    """The cells of `plus`, less those of `minus`, make `total`."""

    plus: int
    minus: int
    total: int

    @property
    def cells(self) -> int:
        return self.plus | self.minus

    def negated(self) -> "_Equation":
        return _Equation(self.minus, self.plus, -self.total)

    def less(self, other: "_Equation") -> "_Equation":
        plus = self.plus & ~other.plus | other.minus & ~self.minus
        minus = self.minus & ~other.minus | other.plus & ~self.plus
        return _Equation(plus, minus, self.total - other.total)


@lru_cache(maxsize=16)
def derived_sums(layout: Layout) -> list[Clue]:
    stated = [
        (each, clue)
        for clue in clues_of(layout)
        for part in clue.parts
        if (equation := _as_equation(part))
        for each in (equation, equation.negated())
    ]
    seen, found = {equation for equation, _ in stated}, []
    for start, words, zones in _areas(layout) if stated else ():
        for equation, used in _reductions(start, stated):
            if 0 < equation.cells.bit_count() <= _MOST_CELLS and equation not in seen:
                seen |= {equation, equation.negated()}
                found.append(_as_clue(equation, words, zones, used, layout.board))
    return found


def _as_equation(part: Constraint) -> _Equation | None:
    if isinstance(part, Sum) and part.total is not None and {*part.weights} <= {1, -1}:
        plus = bits_of(cell for cell, weight in zip(part.cells, part.weights) if weight > 0)
        return _Equation(plus, bits_of(part.cells) ^ plus, part.total)
    if isinstance(part, Pair) and all(mask.bit_count() < 2 for mask in part.allowed):
        pairs = [(a, b) for a, mask in enumerate(part.allowed, 1) for b in digits_in(mask)]
        first, second = (1 << cell for cell in part.cells)
        if len(totals := {a + b for a, b in pairs}) == 1:
            return _Equation(first | second, 0, totals.pop())
        if len(gaps := {a - b for a, b in pairs}) == 1:
            return _Equation(first, second, gaps.pop())
    return None


def _areas(layout: Layout) -> Iterator[tuple[_Equation, str, tuple[Zone, ...]]]:
    """The simplest first, each with its total in words."""
    board, zones = layout.board, layout.zones
    regions = [zone for zone in zones if zone.kind == "region"]
    areas: dict[int, tuple[str, tuple[Zone, ...]]] = {z.bits: (str(z), (z,)) for z in zones}
    for bits, name in runs_of(board).items() if board.lines else ():
        kind = name.split()[0].removesuffix("s")
        areas[bits] = name, tuple(z for z in zones if z.kind == kind and not z.bits & ~bits)
    crossing = [clue.bits for clue in clues_of(layout) if len(clue.cells) <= board.size]
    joined = {
        (a, b)
        for a, b in combinations(regions, 2)
        if not a.bits & b.bits and any(bits & a.bits and bits & b.bits for bits in crossing)
    }
    for count in (2, 3, 4) if len(regions) <= 9 else (2,):
        for some in combinations(regions, count):
            bits = bits_of(cell for zone in some for cell in zone.house.cells)
            links = sum(pair in joined for pair in combinations(some, 2))
            if links >= count - 1 and bits.bit_count() == count * board.size:
                areas.setdefault(bits, (listed(some), some))
    for bits, (name, some) in sorted(areas.items(), key=lambda item: item[0].bit_count()):
        words = f"The total of {name} is {len(some) * sum(board.values)}"
        yield _Equation(bits, 0, bits.bit_count() * (board.size + 1) // 2), words, some
    for first, second in combinations(zones, 2) if len(zones) <= 40 else ():
        if shared := first.bits & second.bits:
            equation = _Equation(first.bits ^ shared, second.bits ^ shared, 0)
            yield equation, f"The totals of {first} and {second} are equal", (first, second)
    for sets in equal_sets(layout):
        yield (
            _Equation(sets.first, sets.second, 0),
            f"The totals of {sets.name} are equal",
            sets.zones,
        )


def _reductions(
    equation: _Equation, stated: list[tuple[_Equation, Clue]]
) -> Iterator[tuple[_Equation, list[Clue]]]:
    """After the sums that lie inside; after those that lie mostly inside; after all that cross."""
    near = [
        each for each in stated if each[0].plus & equation.plus | each[0].minus & equation.minus
    ]
    used: list[Clue] = []
    for share in 1, 0.51, 0.3, 0.01:
        before = len(used)
        for each in sorted(near, key=lambda each: -_gain(equation, each[0])):
            other, clue = each
            shared = other.plus & equation.plus | other.minus & equation.minus
            doubles = other.plus & equation.minus | other.minus & equation.plus
            if not doubles and shared.bit_count() >= share * other.cells.bit_count():
                equation = equation.less(other)
                used.append(clue)
                near = [rest for rest in near if rest[0] not in (other, other.negated())]
        if len(used) > before:
            yield equation, list(dict.fromkeys(used))


def _gain(equation: _Equation, other: _Equation) -> int:
    return equation.cells.bit_count() - (equation.cells ^ other.cells).bit_count()


def _as_clue(
    equation: _Equation, area: str, zones: tuple[Zone, ...], used: list[Clue], board: Board
) -> Clue:
    terms = [(cell, 1 if equation.plus >> cell & 1 else -1) for cell in cells_in(equation.cells)]
    part, names = Sum.of(terms, equation.total), [clue.name for clue in used]
    if len(names) > _MOST_NAMED:
        corners = map(board.cell, sorted(min(clue.cells) for clue in used))
        names = [f"the {len(used)} sums at {listed(corners)}"]
    origin = f"{area}. Taking away {listed(names)}"
    return Clue(equation_text(part, board), (part,), origin=origin, zones=zones)


def equation_text(part: Sum, board: Board) -> str:
    """For weights of 1 and -1, as in "r1c1 + r1c2 = r4c1 + 3"."""
    total = part.totals[0] + (board.lowest - 1) * sum(part.weights)
    left, right = (
        [str(board.cell(cell)) for cell, weight in zip(part.cells, part.weights) if weight == sign]
        for sign in (1, -1)
    )
    if not left or (right and total < 0):
        left, right, total = right, left, -total
    return f"{' + '.join(left)} = {' + '.join(right + [str(total)] * (total != 0 or not right))}"
