"""Guess where a guess is most likely right: in the cell with the fewest candidates."""

from .propagate import Propagate
from .rung import Grid


class PropagateSorted(Propagate):
    def still_to_do(self, grid: Grid, cells: list[int]) -> list[int]:
        return sorted(super().still_to_do(grid, cells), key=lambda cell: grid[cell].bit_count())
