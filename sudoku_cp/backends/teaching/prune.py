"""Never guess: only remove placed digits from their peers, and place what is left alone."""

from collections.abc import Iterator

from ...core.errors import LimitError
from .rung import Grid, Rung, blanks, placed


class Prune(Rung):
    complete = False

    def explore(self, grid: Grid) -> Iterator[Grid]:
        if prune(self, grid, placed(grid)):
            if left := blanks(grid):
                raise LimitError(f"pruning stalled with {len(left)} cells still blank")
            yield grid


def prune(rung: Rung, grid: Grid, cells: list[int]) -> bool:
    """Strike out the digits of `cells`, and of each cell that this places. False at a dead end."""
    while cells:
        singles = strike(rung, grid, cells.pop())
        if singles is None:
            return False
        if singles:
            rung.show(grid)
        cells += singles
    return True


def strike(rung: Rung, grid: Grid, cell: int) -> list[int] | None:
    """Remove a cell's digit from its peers. Returns those left with one, or None at a dead end."""
    singles = []
    for peer in rung.peers[cell]:
        if grid[peer] & grid[cell]:
            grid[peer] ^= grid[cell]
            if not grid[peer]:
                return None
            if grid[peer].bit_count() == 1:
                singles.append(peer)
    return singles if rung.allows(grid, cell) else None
