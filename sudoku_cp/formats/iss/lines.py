"""Lines and dots. Each is a named rule, unless it is too short for one or meets a cell twice."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import groupby, pairwise

from ... import rules
from ...core.board import Cell
from ...core.errors import InputError
from ...rules import Rule
from .building import (
    Cells,
    Lowering,
    Rules,
    along,
    balanced,
    described,
    equal_sums,
    holding,
    machine,
    never,
    pairs_where,
    related,
)
from .layout import Layout
from .notation import Arguments


def _thermo(given: Arguments, layout: Layout) -> Rules:
    if len(cells := given.cells()) > 1:
        yield layout.fitting(rules.Thermometer, cells) or never(layout)


def _renban(given: Arguments, layout: Layout) -> Rules:
    if len(cells := given.cells()) > 1:
        yield layout.fitting(rules.Renban, cells) or never(layout)


def _whisper(given: Arguments, layout: Layout) -> Rules:
    gap = 5 if given.left and given.left[0][:1].isalpha() else given.number()
    if len(cells := given.cells()) > 1 and gap > 0:
        yield layout.fitting(rules.Whisper, cells, gap) or never(layout)


def _palindrome(given: Arguments, layout: Layout) -> Rules:
    cells = given.cells()
    if rule := layout.fitting(rules.Palindrome, cells):
        yield rule
    else:
        mirrored = zip(cells[: len(cells) // 2], reversed(cells))
        yield from (rules.Palindrome((a, b)) for a, b in mirrored if a != b)


def _entropic(given: Arguments, layout: Layout) -> Rules:
    if layout.values != range(1, 10):
        raise InputError("this constraint needs the digits 1 to 9")
    if len(cells := given.cells()) > 1:
        yield layout.fitting(rules.EntropicLine, cells) or never(layout)


def _modular(given: Arguments, layout: Layout) -> Rules:
    modulus, cells = given.number(1), given.cells()
    kind = {2: rules.ParityLine, 3: rules.ModularLine}.get(modulus)
    if kind and (rule := layout.fitting(kind, cells)):
        yield rule
    elif min(modulus, len(cells)) > len(layout.values):
        yield never(layout)
    else:
        unlike = pairs_where(layout, lambda a, b: a % modulus != b % modulus)
        alike = pairs_where(layout, lambda a, b: a % modulus == b % modulus)
        windows = (cells[at : at + modulus] for at in range(max(1, len(cells) - modulus + 1)))
        parts = [part for window in windows for part in related(window, unlike, "all")]
        for first in range(min(modulus, len(cells))):
            parts += related(cells[first::modulus], alike)
        sentence = (
            f"Any {modulus} successive cells leave different remainders when divided by {modulus}."
        )
        yield from described(parts, f"line modulo {modulus}", sentence, "line")


def _between(given: Arguments, layout: Layout) -> Rules:
    if len(cells := given.cells()) > 2:
        yield from _with_ends(rules.BetweenLine, cells, layout)


def _lockout(given: Arguments, layout: Layout) -> Rules:
    gap, cells = max(1, given.number()), given.cells()
    if cells[0] == cells[-1]:
        raise InputError("this line needs two different ends")
    yield from _with_ends(partial(rules.LockoutLine, gap=gap), cells, layout)


def _with_ends(kind: Callable[[tuple[Cell, ...]], Rule], cells: Cells, layout: Layout) -> Rules:
    """For lines whose ends must differ from each other and from every cell between them."""
    inner = dict.fromkeys(cells[1:-1])
    yield layout.fitting(kind, (cells[0], *inner, cells[-1])) or never(layout)


def _zipper(given: Arguments, layout: Layout) -> Rules:
    cells = given.cells()
    if rule := layout.fitting(rules.ZipperLine, cells):
        yield rule
    else:
        half = len(cells) // 2
        parts = [*zip(cells[:half], reversed(cells)), cells[half : len(cells) - half]]
        sentence = (
            "Digits equally far from the middle have the same sum, which a middle cell holds."
        )
        yield from described(equal_sums(parts), "zipper line", sentence)


def _region_sum(given: Arguments, layout: Layout) -> Rules:
    if layout.clauses["ChaosConstruction"]:
        raise InputError("ISS gives this line no meaning where the regions are unknown")
    cells = given.cells()
    if rule := layout.fitting(rules.RegionSumLine, cells):
        yield rule
    else:
        region = {cell: each for each in layout.regions or layout.pieces for cell in each}
        visits = (tuple(visit) for _, visit in groupby(cells, region.get))
        sentence = "The line has the same sum each time it visits a region."
        yield from described(equal_sums(visits), "region-sum line", sentence)


def _sum_line(given: Arguments, layout: Layout) -> Rules:
    total, is_loop = given.number(1), given.left[-1:] == ["LOOP"]
    if total > 30:
        raise InputError("ISS takes a sum of at most 30 here")
    if is_loop:
        given.left.pop()
    cells = given.cells()
    if is_loop and total > 1 and 0 in layout.values:
        zeros = rules.Count(cells, (0,), (len(cells),))
        yield from described([rules.Not(zeros)], "sum loop", "Not all digits on it are 0.", "none")
    path = (*cells, cells[0]) if is_loop else cells
    if (path[0] == path[-1]) == is_loop and (rule := layout.fitting(rules.SumLine, path, total)):
        yield rule
    else:
        runs = along(cells, _runs(total, is_loop, layout.values))
        sentence = f"The line splits into runs that each add up to {total}."
        yield from described([runs], f"sum line of {total}", sentence, "line")


@lru_cache(maxsize=32)
def _runs(total: int, is_loop: bool, values: range) -> rules.Automaton:
    """The state is what the first run held before the first cell, and what this run holds."""

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        head, run = state
        return (head, (run + value) % total) if run + value <= total else None

    starts = [(head, head) for head in range(total if is_loop else 1)]
    return machine(values, starts, step, lambda state: state[0] == state[1])


def _arrow(given: Arguments, layout: Layout) -> Rules:
    cells = given.cells()
    return _to_circle(cells[:1], cells[1:], layout)


def _pill_arrow(given: Arguments, layout: Layout) -> Rules:
    length = given.number()
    if length not in (2, 3):
        raise InputError(f"a pill has 2 or 3 cells, not {length}")
    cells = given.cells(length + 1)
    pill = sorted(cells[:length], key=layout.place)
    for cell, following in pairwise(pill):
        if following not in [layout.beside(cell, *step) for step in ((0, 1), (1, 0), (1, 1))]:
            raise InputError("a pill's cells must run right, down or diagonally down and right")
    return _to_circle(tuple(pill), cells[length:], layout)


def _to_circle(circle: Cells, shaft: Cells, layout: Layout) -> Rules:
    if rule := layout.fitting(rules.Arrow, circle, shaft):
        yield rule
    else:
        weights = (-100, -10, -1)[-len(circle) :] + (1,) * len(shaft)
        figures = [holding(cell, layout.values[: 10 - layout.values[0]]) for cell in circle[1:]]
        parts = [rules.Sum((*circle, *shaft), (0,), weights), *figures]
        sentence = "The digits on the line add up to the number at its start."
        yield from described(parts, "arrow", sentence, "line")


def _double_arrow(given: Arguments, layout: Layout) -> Rules:
    cells = given.cells()
    if rule := layout.fitting(rules.DoubleArrow, cells):
        yield rule
    else:
        sentence = "The digits between the ends add up to the sum of the ends."
        ends = balanced((*cells[:1], *cells[1:][-1:]), cells[1:-1])
        yield from described([ends], "double arrow", sentence)


def _value_indexing(given: Arguments, layout: Layout) -> Rules:
    sentence = "The first digit stands again as many cells after the second as the second says."
    rule = along(given.cells(3), pointer(layout.values, None))
    return described([rule], "indexing line", sentence, "line")


@lru_cache(maxsize=32)
def pointer(values: range, wanted: int | None) -> rules.Automaton:
    """Reads `wanted` if it is None, then a number n, then cells of which the n-th holds it."""

    def step(state: tuple[int | None, int | None], value: int) -> tuple[int, int | None] | None:
        sought, steps = state
        if sought is None:
            return value, None
        if steps is None:
            return (sought, value) if value else None
        if steps > 1:
            return sought, steps - 1
        return (0, 0) if steps == 0 or value == sought else None

    start: tuple[int | None, int | None] = (wanted, None)
    return machine(values, [start], step, lambda state: state == (0, 0))


def _between_neighbours(kind: Callable[[tuple[Cell, Cell]], Rule]) -> Lowering:
    """A mark wherever two of the cells share a side, read from the one that is listed first."""

    def marks(given: Arguments, layout: Layout) -> Iterable[Rule]:
        cells = given.cells()
        if len(cells) == 2 and layout.share_a_side(*cells):
            return [kind(cells)]
        cells = tuple(dict.fromkeys(cells))
        order = {cell: at for at, cell in enumerate(cells)}
        pairs = [
            (cell, other)
            for cell in cells[:-1]
            for step in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if (other := layout.beside(cell, *step)) and order.get(other, -1) > order[cell]
        ]
        if not pairs:
            raise InputError("no two of its cells share a side")
        return map(kind, pairs)

    return marks


LOWERINGS: dict[str, Lowering] = {
    "Thermo": _thermo,
    "Renban": _renban,
    "Whisper": _whisper,
    "Palindrome": _palindrome,
    "Entropic": _entropic,
    "Modular": _modular,
    "Between": _between,
    "Lockout": _lockout,
    "Zipper": _zipper,
    "RegionSumLine": _region_sum,
    "SumLine": _sum_line,
    "Arrow": _arrow,
    "PillArrow": _pill_arrow,
    "DoubleArrow": _double_arrow,
    "ValueIndexing": _value_indexing,
    "WhiteDot": _between_neighbours(rules.WhiteDot),
    "BlackDot": _between_neighbours(rules.BlackDot),
    "GreaterThan": _between_neighbours(rules.GreaterThan),
    "X": _between_neighbours(partial(rules.XV, total=10)),
    "V": _between_neighbours(partial(rules.XV, total=5)),
}
