"""Rules for the meanings that take more than one named rule to say."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from operator import ge, gt, le, lt

from ... import rules
from ...core.board import Board, Cell
from ...core.text import listed
from ...rules import Rule
from ...rules.base import region_around
from ..components import components
from .figures import Figure

Numbers = tuple[int, ...]
Build = Callable[[Figure, Numbers, Board], Iterable[Rule]]

_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge}


def relation(name: str, sentence: str, test: Callable[[int, int, Numbers], bool]) -> Build:
    """Between neighbours on a figure or, with no figure, in every row and column."""

    def build(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
        pairs = tuple((a, b) for a, b in product(board.values, repeat=2) if test(a, b, numbers))
        words = sentence.format(" or ".join(map(str, numbers)))
        lines = (tuple(map(board.cell, line)) for line in (*board.rows, *board.columns))
        for cells in [figure.cells] if figure.cells else lines:
            look = "line" if figure.cells else "none"
            yield rules.Relation(cells, pairs, name=name, sentence=words, look=look)

    return build


def opened(loop: Sequence[Cell], board: Board) -> tuple[Cell, ...]:
    """A loop's cells, starting where it enters a region so that no visit is cut in two."""
    regions = [region_around(cell, board) for cell in loop]
    start = next((at for at, each in enumerate(regions) if each != regions[at - 1]), 0)
    return (*loop[start:], *loop[:start])


def region_sum(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    if len(figure.branches) == 1:
        [cells] = figure.branches
        yield rules.RegionSumLine(opened(cells[1:], board) if cells[0] == cells[-1] else cells)
        return
    steps = (step for branch in figure.branches for step in pairwise(branch))
    within = ({a, b} for a, b in steps if b in region_around(a, board))
    first, *others = map(sorted, components([*({cell} for cell in figure.cells), *within]))
    sentence = "The line has the same sum in each box that it visits."
    for other in others:
        weights = (1,) * len(first) + (-1,) * len(other)
        yield rules.Sum((*first, *other), (0,), weights, name="region sum", sentence=sentence)


def killer(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    if len(figure.cells) <= board.size:
        yield rules.Killer(figure.cells, figure.number or None)
    if bound := re.fullmatch(r"([<>≤≥]=?) ?([0-9]{1,3})", figure.text):
        test = _COMPARISONS[bound[1].replace("≤", "<=").replace("≥", ">=")[:2]]
        sums = range(len(figure.cells) * board.values[-1] + 1)
        totals = tuple(total for total in sums if test(total, int(bound[2])))
        yield rules.Sum(figure.cells, totals, name="bounded cage", look="cage", label=figure.text)


def average(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    weights = (-len(figure.cells), *(1 for _ in figure.cells))
    if len(figure.anchor) == 1:
        yield rules.Sum(figure.anchor + figure.cells, (0,), weights, name="average arrow")


def either_way(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    ways = rules.Thermometer(figure.cells), rules.Thermometer(figure.cells[::-1])
    sentence = "Digits rise from one end of the line."
    yield rules.AnyOf(ways, name="thermometer without a bulb", sentence=sentence, look="line")


def total_of(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    yield rules.Sum(figure.cells, numbers, name="sum", look=figure.noun)


def product_of(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    def step(rest: int, value: int) -> int | None:
        return rest // value if value and rest % value == 0 else None

    if figure.number and len(figure.cells) <= board.size:
        sentence = "Digits in a cage multiply to its number."
        looks = {"name": "product cage", "sentence": sentence, "look": "cage", "label": figure.text}
        done = (1).__eq__
        yield rules.from_machine(
            figure.cells, figure.number, step, done, digits=board.values, **looks
        )


def sequence(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    sentence = "Digits on the line rise or fall by equal steps."
    for three in zip(figure.cells, figure.cells[1:], figure.cells[2:]):
        yield rules.Sum(three, (0,), (1, -2, 1), name="sequence", sentence=sentence, look="line")


def magic_square(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    cells = figure.cells or tuple(Cell(r, c) for r, c in product((4, 5, 6), repeat=2))
    top, left = cells[0]
    if cells == tuple(Cell(top + r, left + c) for r, c in product(range(3), repeat=2)):
        first, *others = cells[:3], cells[3:6], cells[6:], cells[::4], cells[2:7:2]
        sentence = "Its rows, columns and diagonals have one sum."
        sums = [
            rules.Sum(first + line, (0,), (1, 1, 1, -1, -1, -1))
            for line in [*others, cells[::3], cells[1::3], cells[2::3]]
        ]
        yield rules.AllOf(tuple(sums), name="magic square", sentence=sentence, look="shading")


def among_first(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    digits = "".join(figure.text.replace(",", " ").split())
    if digits.isascii() and digits.isdigit() and board.size <= 9:
        for digit in digits:
            yield rules.Count(figure.cells[: numbers[0]], (int(digit),), (1,), look="none")


def first_sum(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    if figure.number:
        yield rules.Sum(figure.cells[: numbers[0]], (figure.number,), look="none")


def indexing(columns: Numbers, figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    for column in columns or range(1, board.width + 1):
        yield rules.ColumnIndexer(tuple(Cell(row, column) for row in range(1, board.height + 1)))


def in_every_square(*sets: Numbers) -> Build:
    def build(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
        sentence = f"Every 2x2 square holds one of each of {listed(sets)}."
        for top, left, digits in product(range(1, board.height), range(1, board.width), sets):
            cells = tuple(Cell(top + r, left + c) for r, c in product((0, 1), repeat=2))
            yield rules.Count(cells, digits, (1, 2), name="squares", sentence=sentence, look="none")

    return build


def distinct_by_kind(figure: Figure, numbers: Numbers, board: Board) -> Iterator[Rule]:
    return (rules.ExtraRegion(cells) for cells in figure.branches if 1 < len(cells) <= board.size)
