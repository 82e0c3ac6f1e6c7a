"""Every line, mark and outside clue of a kind that is true of a full grid."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from ..core.board import Board, Cell
from ..rules import (
    XV,
    Arrow,
    BlackDot,
    GreaterThan,
    NegativeRatio,
    NegativeXV,
    NonConsecutive,
    Rule,
    Sandwich,
    Thermometer,
    WhiteDot,
)
from ..rules.base import pairs_apart

_LONGEST_THERMOMETER = 7
_LONGEST_ARROW = 4
"""With its circle."""
_STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]

Values = dict[Cell, int]
Path = tuple[Cell, ...]


class Offer(NamedTuple):
    rule: Callable[[], Rule]
    """Most offers are never taken, so the rule is made on demand."""
    room: frozenset[Hashable]
    """What it takes up in the picture. Two clues never share any."""
    worth: float = 0
    """Offers of more worth tend to be taken first."""


def _thermometers(board: Board, values: Values) -> Iterator[Offer]:
    def rises(path: Path) -> bool:
        # On a large board, long leaps say little and are too many to list.
        return 0 < values[path[-1]] - values[path[-2]] <= 5

    for path in _paths(values, rises, _LONGEST_THERMOMETER):
        yield Offer(partial(Thermometer, path), _room_of(path), len(path) - 3)


def _arrows(board: Board, values: Values) -> Iterator[Offer]:
    def rest(path: Path) -> int:
        return values[path[0]] - sum(values[cell] for cell in path[1:])

    for path in _paths(values, lambda path: rest(path) >= 0, _LONGEST_ARROW):
        if not rest(path):
            yield Offer(partial(Arrow, path[:1], path[1:]), _room_of(path), len(path) - 2)


def _dots(board: Board, values: Values) -> Iterator[Offer]:
    for edge, low, high in _edges(board, values):
        if high in (low + 1, low * 2):
            dot = WhiteDot if high == low + 1 else BlackDot
            yield Offer(partial(dot, edge), frozenset([edge]))


def _xs_and_vs(board: Board, values: Values) -> Iterator[Offer]:
    for edge, low, high in _edges(board, values):
        if low + high in (5, 10):
            yield Offer(partial(XV, edge, low + high), frozenset([edge]))


def _signs(board: Board, values: Values) -> Iterator[Offer]:
    """A sign fits any edge, so it comes after the marks that fit only some."""
    for edge, low, high in _edges(board, values):
        if low < high:
            falling = edge if values[edge[0]] == high else (edge[1], edge[0])
            yield Offer(partial(GreaterThan, falling), frozenset([edge]), -10)


def _sandwiches(board: Board, values: Values) -> Iterator[Offer]:
    for side, line in product(("left", "top"), range(1, board.size + 1)):
        clue = Sandwich(side, line, 0)
        total = clue.measure([values[cell] for cell in clue.cells_on(board)], board)
        if total is not None:
            yield Offer(partial(Sandwich, side, line, total), frozenset([(side, line)]))


OFFERS = {
    "thermometer": _thermometers,
    "arrow": _arrows,
    "kropki": _dots,
    "xv": _xs_and_vs,
    "sandwich": _sandwiches,
    "greater-than": _signs,
}
ALL_SHOWN = {"kropki": (NonConsecutive(), NegativeRatio()), "xv": (NegativeXV(),)}
"""What a puzzle may say as long as it shows every offer of the kind."""


def _edges(board: Board, values: Values) -> Iterator[tuple[tuple[Cell, Cell], int, int]]:
    for first, second in pairs_apart(board, (0, 1), (1, 0)):
        edge = board.cell(first), board.cell(second)
        low, high = sorted(values[cell] for cell in edge)
        yield edge, low, high


def _paths(values: Values, may_be: Callable[[Path], bool], longest: int) -> Iterator[Path]:
    """King's paths of three cells or more, with no turn sharper than a right angle."""

    def longer(path: Path, heading: tuple[int, ...]) -> Iterator[Path]:
        for down, right in _STEPS:
            cell = Cell(path[-1].row + down, path[-1].column + right)
            is_ahead = down * heading[0] + right * heading[1] >= 0
            if is_ahead and cell in values and cell not in path and may_be(grown := (*path, cell)):
                if len(grown) > 2:
                    yield grown
                if len(grown) < longest:
                    yield from longer(grown, (down, right))

    for start in values:
        # A path that crosses itself has one midpoint twice.
        yield from (
            path for path in longer((start,), (0, 0)) if len(_room_of(path)) >= 2 * len(path) - 1
        )


def _room_of(path: Sequence[Cell]) -> frozenset[Hashable]:
    """Its cells, and the midpoints of its steps, where two diagonals would cross."""
    midpoints = (("between", a.row + b.row, a.column + b.column) for a, b in pairwise(path))
    return frozenset([*path, *midpoints])
