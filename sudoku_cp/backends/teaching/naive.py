"""Backtrack: fill one blank at a time, and give up a grid as soon as a digit clashes."""

from collections.abc import Iterator

from ...core.masks import bit, digits_in
from .rung import Grid, Rung, blanks


class Naive(Rung):
    def explore(self, grid: Grid) -> Iterator[Grid]:
        # A stack, because a large board is deeper than Python's recursion limit.
        stack = [iter([(grid, self.still_to_do(grid, blanks(grid)))])]
        while stack:
            match next(stack[-1], None):
                case None:
                    stack.pop()
                case (grid, []):
                    yield grid
                case (grid, todo):
                    stack.append(self.branches(grid, todo))

    def branches(self, grid: Grid, todo: list[int]) -> Iterator[tuple[Grid, list[int]]]:
        """Try each digit in the first cell to do. Yields the grids that survive."""
        cell, *rest = todo
        for digit in digits_in(grid[cell]):
            trial = grid.copy()
            trial[cell] = bit(digit)
            self.attempt(trial)
            if self.survives(trial, cell):
                yield trial, self.still_to_do(trial, rest)

    def survives(self, grid: Grid, cell: int) -> bool:
        return self.fits(grid, cell)

    def still_to_do(self, grid: Grid, cells: list[int]) -> list[int]:
        return cells
