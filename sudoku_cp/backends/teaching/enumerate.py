"""List each blank's candidates, then test every combination."""

from collections.abc import Iterator
from itertools import product

from ...core.masks import bit, digits_in
from .rung import Grid, Rung


class Enumerate(Rung):
    def explore(self, grid: Grid) -> Iterator[Grid]:
        cells = range(len(grid))
        for trial in map(list, product(*(self.candidates(grid, cell) for cell in cells))):
            self.attempt(trial)
            if all(self.fits(trial, cell) for cell in cells):
                yield trial

    def candidates(self, grid: Grid, cell: int) -> list[int]:
        """The digits of a cell that no placed peer holds."""
        taken = {grid[peer] for peer in self.peers[cell]}
        return [digit for digit in map(bit, digits_in(grid[cell])) if digit not in taken]
