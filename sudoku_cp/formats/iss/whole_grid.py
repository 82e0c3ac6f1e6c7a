"""Constraints that name no cells, since they cover the whole grid."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from ... import rules
from ...core.board import Cell
from ...core.cell import block
from ...core.errors import InputError
from ...rules.fields import Checked
from .building import (
    Lowering,
    Rules,
    along,
    described,
    different,
    holding,
    machine,
    pairs_where,
    related,
)
from .layout import Layout
from .notation import Arguments
from .sets import same_digits
from .shape import Region, box_of


def _fixed(*named: rules.Rule) -> Lowering:
    return lambda given, layout: named


def _read_by_layout(given: Arguments, layout: Layout) -> tuple[()]:
    given.rest()
    return ()


def _lines(layout: Layout) -> tuple[list[Region], list[Region]]:
    height, width = layout.board.height, layout.board.width
    rows = [block(row, 1, 1, width) for row in range(1, height + 1)]
    return rows, [block(1, column, height, 1) for column in range(1, width + 1)]


def _square_side(layout: Layout) -> int:
    if layout.board.height != layout.board.width:
        raise InputError("this constraint needs a square grid")
    return layout.board.height


def _need_nine_digits(layout: Layout) -> None:
    if layout.values != range(1, 10):
        raise InputError("this constraint needs the digits 1 to 9")


def _jigsaw(given: Arguments, layout: Layout) -> Rules:
    """The pieces that the board does not hold, as it has boxes too or they overlap."""
    given.rest()
    regions = layout.regions
    return (rules.ExtraRegion(piece) for piece in layout.pieces if piece not in regions)


def _diagonal(given: Arguments, layout: Layout) -> Rules:
    _square_side(layout)
    if (way := given.number()) not in (1, -1):
        raise InputError("expected 1 for the rising diagonal or -1 for the falling one")
    yield rules.Diagonal(rising=way == 1)


def _windoku(given: Arguments, layout: Layout) -> Rules:
    side = _square_side(layout)
    box = box_of(layout.board, layout.stated_region_size or len(layout.values))
    if box == layout.board.box and (rule := layout.fitting(rules.Windoku)):
        yield rule
    elif box:
        tops, lefts = (range(2, side - length + 1, length + 1) for length in box)
        yield from (rules.ExtraRegion(block(*corner, *box)) for corner in product(tops, lefts))


def _disjoint_sets(given: Arguments, layout: Layout) -> Rules:
    side, box = _square_side(layout), box_of(layout.board, layout.region_size)
    if box and box == layout.board.box:
        yield rules.DisjointGroups()
    elif box:
        tops, lefts = (range(1, side + 1, length) for length in box)
        places = zip(*(block(*corner, *box) for corner in product(tops, lefts)))
        parts = (part for cells in places for part in different(cells))
        sentence = "Cut the grid into blocks of {}x{}: no digit has the same place in two."
        yield from described(parts, "disjoint groups", sentence.format(*box), "none")


def _anti_consecutive(given: Arguments, layout: Layout) -> Rules:
    """Our named rule exempts the cells of a dot, and this one does not."""
    yield rules.NonConsecutive()
    if layout.has_dots:
        rows, columns = _lines(layout)
        pairs = pairs_where(layout, lambda a, b: abs(a - b) != 1)
        parts = (part for line in rows + columns for part in related(line, pairs))
        sentence = "Digits that share a side are never consecutive, not even at a dot."
        yield from described(parts, "non-consecutive rule", sentence, "none")


def _anti_taxicab(given: Arguments, layout: Layout) -> Rules:
    if not layout.values[0]:
        raise InputError("this constraint needs digits from 1")
    apart: dict[int, list[tuple[Cell, Cell]]] = defaultdict(list)
    for a, b in combinations(layout.board.cells, 2):
        if not layout.board.lines or (a.row != b.row and a.column != b.column):
            apart[abs(a.row - b.row) + abs(a.column - b.column)].append((a, b))
    parts: list[rules.Rule] = []
    for digit in layout.values:
        pairs = Checked(pair for pair in product(layout.values, repeat=2) if pair != (digit, digit))
        parts += (rules.Relation(walk, pairs) for walk in _walks(apart[digit]))
    sentence = "Two cells that hold the digit n are never n steps along rows and columns apart."
    return described(parts, "anti-taxicab rule", sentence, "none")


def _walks(edges: list[tuple[Cell, Cell]]) -> Iterator[tuple[Cell, ...]]:
    """Paths that use every edge once, so that a few relations cover thousands of pairs."""
    unused: dict[Cell, list[Cell]] = defaultdict(list)
    for a, b in edges:
        unused[a].append(b)
        unused[b].append(a)
    for start, others in unused.items():
        while others:
            walk = [start]
            while unused[walk[-1]]:
                walk.append(unused[walk[-1]].pop())
                unused[walk[-1]].remove(walk[-2])
            yield tuple(walk)


def _global_entropy(given: Arguments, layout: Layout) -> Rules:
    _need_nine_digits(layout)
    sentence = "Every 2x2 square holds a low (1-3), a middle (4-6) and a high digit (7-9)."
    return described(
        _in_each_square((0, 0, 0, 1, 1, 1, 2, 2, 2), layout), "entropy rule", sentence, "none"
    )


def _global_mod(given: Arguments, layout: Layout) -> Rules:
    if len(layout.values) != 9:
        raise InputError("this constraint needs nine digits")
    sentence = "The digits of every 2x2 square leave all three remainders when divided by 3."
    return described(_in_each_square((0, 1, 2) * 3, layout), "remainder rule", sentence, "none")


def _in_each_square(kinds: tuple[int, ...], layout: Layout) -> Rules:
    """Every 2x2 square has all three kinds. `kinds` has one for each digit."""
    values = layout.values
    all_three = machine(
        values,
        [0],
        lambda met, value: met | 1 << kinds[value - values[0]],
        lambda met: met == 0b111,
    )
    corners = product(range(1, layout.board.height), range(1, layout.board.width))
    return (along(block(*corner, 2, 2), all_three) for corner in corners)


def _dutch_flatmates(given: Arguments, layout: Layout) -> Rules:
    _need_nine_digits(layout)
    parts = (rules.Pattern(column, "([^5]|15|59)*") for column in _lines(layout)[1])
    sentence = "Every 5 has a 1 directly above it or a 9 directly below it."
    return described(parts, "flatmates rule", sentence, "none")


def _region_same_values(given: Arguments, layout: Layout) -> Rules:
    rows, columns = _lines(layout)
    houses = [*rows, *columns, *layout.regions, *layout.pieces]
    longest = max(map(len, houses))
    if longest < len(layout.values):
        sets = list(dict.fromkeys(house for house in houses if len(house) == longest))
        sentence = f"All rows, columns and regions of {longest} cells hold the same digits."
        yield from described(same_digits(sets, layout), "rule of one digit set", sentence, "none")


def _doppelganger(given: Arguments, layout: Layout) -> Rules:
    """A layer for each kind of house holds the digit that each of them lacks."""
    if layout.values != range(_square_side(layout) + 1) or layout.region_size != layout.board.width:
        raise InputError(
            "this constraint needs the digits from 0 to the grid's side, as in 9x9~0-9"
        )
    rows, columns = _lines(layout)
    parts: list[rules.Rule] = []
    lacked: dict[Cell, list[Cell]] = defaultdict(list)
    for group, houses in (
        ("DGC", rows),
        ("DGR", columns),
        ("DGB", layout.regions if layout.box else []),
    ):
        digits = layout.groups.get(group, ())
        parts += (holding(digit, layout.values[1:] if houses else [0]) for digit in digits)
        parts += different(digits if houses else ())
        for house, digit in zip(houses, digits):
            parts += different((*house, digit))
            for cell in house:
                lacked[cell].append(digit)
    parts += (
        along((cell, *digits), _differ_at_zero(layout.values)) for cell, digits in lacked.items()
    )
    sentence = (
        "Every row, column and box holds a 0 and lacks one other digit. No two of a kind lack the "
        "same, nor do any two that meet at a 0."
    )
    return described(parts, "doppelgänger rule", sentence, "none")


@lru_cache(maxsize=4)
def _differ_at_zero(values: range) -> rules.Automaton:
    """Reads a digit and, if it is 0, up to three that differ. The state is those so far."""
    State = str | frozenset[int]

    def step(seen: State, value: int) -> State | None:
        if isinstance(seen, str):
            return frozenset() if seen == "start" and value == 0 else "free"
        if value in seen:
            return None
        return seen | {value} if len(seen) < 2 else "free"

    starts: list[State] = ["start"]
    return machine(values, starts, step, lambda seen: True)


def _search_priority(given: Arguments, layout: Layout) -> tuple[()]:
    """A hint to ISS's search, which changes no solution."""
    given.word("a priority")
    given.cells(0)
    return ()


OUTERMOST: dict[str, Lowering] = {
    **dict.fromkeys(("Shape", "RegionSize", "Var"), _read_by_layout),
    "NoBoxes": _fixed(),
    "Jigsaw": _jigsaw,
    "Diagonal": _diagonal,
    "Windoku": _windoku,
    "DisjointSets": _disjoint_sets,
    "AntiKnight": _fixed(rules.AntiKnight()),
    "AntiKing": _fixed(rules.AntiKing()),
    "StrictKropki": _fixed(rules.NonConsecutive(), rules.NegativeRatio()),
    "StrictXV": _fixed(rules.NegativeXV()),
    "AntiConsecutive": _anti_consecutive,
    "AntiTaxicab": _anti_taxicab,
    "GlobalEntropy": _global_entropy,
    "GlobalMod": _global_mod,
    "DutchFlatmates": _dutch_flatmates,
    "RegionSameValues": _region_same_values,
    "Doppelganger": _doppelganger,
    "SearchPriority": _search_priority,
}
