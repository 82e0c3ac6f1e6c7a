"""Random jigsaw regions."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from ..core.board import Board, Cell, Digits
from ..core.deadline import Deadline
from ..puzzle import Puzzle
from .filling import filled_cell_by_cell

Neighbours = list[set[int]]
"""For each cell, those that share an edge with it."""


def with_jigsaw(
    blank: Puzzle, grid: Digits, rng: Random, deadline: Deadline
) -> tuple[Puzzle, Digits]:
    """Irregular regions in place of the boxes, and a grid that fits them.

    Two regions trade cells that hold the same digit, so the layout never loses its last solution.
    A new grid between rounds opens up new trades.
    """
    neighbours = neighbours_on(blank.board)
    for _ in range(4):
        regions = [set(region) for region in blank.board.regions]
        for _ in range(30 * blank.board.cell_count):
            one, other = rng.sample(regions, 2)
            given = rng.choice(sorted(one))
            traded = {given, next(cell for cell in other if grid[cell] == grid[given])}
            if all(_is_connected(region ^ traded, neighbours) for region in (one, other)):
                one ^= traded
                other ^= traded
            deadline.check()
        labels = {cell: label for label, region in enumerate(regions) for cell in region}
        blank = replace(blank, board=Board.from_regions([labels[cell] for cell in sorted(labels)]))
        grid = filled_cell_by_cell(blank, rng, deadline) or grid
    return blank, grid


@lru_cache(maxsize=4)
def neighbours_on(board: Board) -> Neighbours:
    around = (
        (Cell(r - 1, c), Cell(r, c - 1), Cell(r, c + 1), Cell(r + 1, c)) for r, c in board.cells
    )
    return [{board.index(cell) for cell in cells if cell in board} for cells in around]


def _is_connected(cells: set[int], neighbours: Neighbours) -> bool:
    reached = [min(cells)]
    for cell in reached:
        reached += neighbours[cell] & cells.difference(reached)
    return len(reached) == len(cells)
