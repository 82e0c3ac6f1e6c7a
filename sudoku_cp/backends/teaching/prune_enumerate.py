"""Prune once, so that fewer combinations are left to enumerate."""

from collections.abc import Iterator

from .enumerate import Enumerate
from .prune import prune
from .rung import Grid, placed


class PruneEnumerate(Enumerate):
    def explore(self, grid: Grid) -> Iterator[Grid]:
        if prune(self, grid, placed(grid)):
            yield from super().explore(grid)
