"""Look ahead: keep the candidates fresh, and turn back when some cell has none left."""

from collections.abc import Iterator

from .naive import Naive
from .prune import prune, strike
from .rung import Grid, placed


class Forward(Naive):
    def explore(self, grid: Grid) -> Iterator[Grid]:
        if prune(self, grid, placed(grid)):
            yield from super().explore(grid)

    def survives(self, grid: Grid, cell: int) -> bool:
        return strike(self, grid, cell) is not None
