"""The independent check of a full grid against the puzzle as the player reads it.

Nothing here uses the board's house tables or the translator, so a fault in those cannot vouch for
itself.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from operator import itemgetter

from .core.board import Board, Cell, Digits
from .core.errors import InternalError
from .core.rows import Rows
from .puzzle import Puzzle, Solution


def violation(puzzle: Puzzle, digits: Sequence[int]) -> str | None:
    """The first reason why the digits, those of any layers included, do not solve the puzzle."""
    return next(_violations(puzzle, digits), None)


def certify(puzzle: Puzzle, digits: Digits, solver: str) -> Solution:
    """The only way for a solver's answer to become a Solution."""
    if reason := violation(puzzle, digits):
        raise InternalError(f"the answer of the {solver} back end fails the checker: {reason}")
    return Solution.of(puzzle, digits)


def _violations(puzzle: Puzzle, digits: Sequence[int]) -> Iterator[str]:
    board, shift = puzzle.board, puzzle.board.lowest - 1
    if len(digits) != len(board.variables):
        yield f"it has {len(digits)} cells, not {len(board.variables)}"
        return
    keeps_givens = list(compress(digits, puzzle.givens)) == list(filter(None, puzzle.givens))
    if not (keeps_givens and min(digits) >= 1 and max(digits) <= board.size) or board.layers:
        yield from _wrong_cells(puzzle, digits)
    for cell, digit, marks in zip(board.cells, digits, puzzle.candidates or ()):
        if not marks >> (digit - 1) & 1:
            yield f"{cell} holds {digit + shift}, which is not among its pencil marks"
    for name, read in _houses(board):
        if len(set(house := read(digits))) < len(house):
            yield f"{max(house, key=house.count) + shift} repeats in {name}"
    if puzzle.rules:
        rows = Rows(board, digits)
        yield from filter(None, (rule.violation(rows, board) for rule in puzzle.rules))


def _wrong_cells(puzzle: Puzzle, digits: Sequence[int]) -> Iterator[str]:
    board, shift = puzzle.board, puzzle.board.lowest - 1
    for cell, digit, given in zip(board.cells, digits, puzzle.givens):
        if given and digit != given:
            yield f"{cell} holds {digit + shift}, but {given + shift} is given"
        if not 1 <= digit <= board.size:
            yield f"{cell} holds no digit from {1 + shift} to {board.size + shift}"
    sizes = {layer.name: layer.size for layer in board.layers}
    for cell, digit in zip(board.variables[board.cell_count :], digits[board.cell_count :]):
        if not 1 <= digit <= sizes[cell.layer]:
            yield f"{cell} holds no digit from {1 + shift} to {sizes[cell.layer] + shift}"


@lru_cache(maxsize=32)
def _houses(board: Board) -> list[tuple[str, Callable[[Sequence[int]], Sequence[int]]]]:
    """Each one's name, and a reader of its digits. They are found in a grid of cells' indices."""
    first = 1 - board.lowest
    plane = Rows(board, range(first, first + board.cell_count))
    houses: list[tuple[str, Sequence[int]]] = []
    for corner in board.grids:
        grid = f" of the grid at {corner}" if len(board.grids) > 1 else ""
        for kind, groups in _houses_of_grid(board, corner, plane):
            houses += ((f"{kind} {n}{grid}", each) for n, each in enumerate(groups, 1))
    houses += ((f"region {n}", each) for n, each in enumerate(board.jigsaw, 1))
    return [(name, itemgetter(*cells)) for name, cells in houses if len(cells) > 1]


def _houses_of_grid(
    board: Board, corner: Cell, plane: Rows
) -> Iterator[tuple[str, Sequence[Sequence[int]]]]:
    top, left = corner.row - 1, corner.column - 1
    rows = [row[left : left + board.width] for row in plane[top : top + board.height]]
    if board.lines:
        yield "row", rows
        yield "column", list(zip(*rows))
    if board.box:
        height, width = board.box
        stacks = board.width // width
        boxes: list[list[int]] = [[] for _ in range(board.height // height * stacks)]
        for number, row in enumerate(rows):
            for stack in range(stacks):
                boxes[number // height * stacks + stack] += row[stack * width : (stack + 1) * width]
        yield "box", boxes
