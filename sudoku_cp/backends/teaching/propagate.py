"""Prune after every attempt, so that a forced digit never costs an attempt of its own."""

from .forward import Forward
from .prune import prune
from .rung import Grid


class Propagate(Forward):
    def survives(self, grid: Grid, cell: int) -> bool:
        return prune(self, grid, [cell])

    def still_to_do(self, grid: Grid, cells: list[int]) -> list[int]:
        return [cell for cell in cells if grid[cell].bit_count() > 1]
