"""Random killer cages."""

from collections.abc import Sequence
from random import Random

from ..core.board import Board, Digits
from .jigsaw import neighbours_on
from .order import Grading
from .symmetry import copies_of

_SIZES = (
    (1.4, (2, 2, 2, 2, 2, 3)),
    (2.4, (2, 2, 2, 2, 3, 3)),
    (4.9, (2, 2, 2, 3, 3, 3, 3, 4, 4)),
    (8.4, (3, 4, 4, 4, 5, 5)),
)
"""The sizes to draw from, up to each rating: larger cages make a harder puzzle."""
_LARGEST_SIZES = (4, 4, 4, 5, 5, 6)
_LARGEST = 7
_TRIES = 6

Cage = frozenset[int]


def cage_sizes(size: int, grading: Grading | None) -> tuple[int, ...]:
    # On a large board only small cages can be proved unique in good time.
    usual = 4.9 if size <= 12 else 2.4
    wanted = max(grading.lowest, usual) if grading and size <= 9 else usual
    rating = min(grading.highest, wanted) if grading else usual
    return next((sizes for highest, sizes in _SIZES if rating <= highest), _LARGEST_SIZES)


class Cages:
    """Connected cages in which no digit of the grid repeats, laid out with a symmetry."""

    def __init__(
        self, board: Board, grid: Digits, images: Sequence[int], sizes: Sequence[int], rng: Random
    ) -> None:
        self._grid, self._images = grid, images
        self._sizes, self._rng = sizes, rng
        self._neighbours = neighbours_on(board)
        # Small cages are for easy puzzles, which open with the pairs that have one combination.
        sole = (3, 4, 2 * board.size - 2, 2 * board.size - 1) if max(sizes) <= 3 else ()
        self.telling = [
            (cell, other)
            for cell, around in enumerate(self._neighbours)
            for other in sorted(around)
            if cell < other and grid[cell] + grid[other] in sole
        ]

    def covering(self, cells: set[int]) -> list[list[int]]:
        """For a symmetric set of cells. Of a few tries, the one that leaves the fewest alone."""
        tries = []
        for _ in range(_TRIES):
            cages = self._drawn(cells)
            tries.append((sum(len(cage) == 1 for cage in cages), cages))
            if not tries[-1][0]:
                break
        return min(tries)[1]

    def _drawn(self, cells: set[int]) -> list[list[int]]:
        rng, neighbours = self._rng, self._neighbours
        cage_of, free = {cell: Cage([cell]) for cell in cells}, set(cells)
        for edge in rng.sample(self.telling, len(self.telling)):
            if free.issuperset(edge) and (joined := self.joined(cage_of, edge)):
                cage_of |= joined
                free.difference_update(joined)
        while free:
            # Starting at the most hemmed-in cell leaves few cells alone.
            start = min(sorted(free), key=lambda at: len(free & neighbours[at]) + rng.random())
            wanted = rng.choice(self._sizes)
            while len(cage := cage_of[start]) < wanted:
                edges = [(at, to) for at in sorted(cage) for to in sorted(neighbours[at] - cage)]
                rng.shuffle(edges)
                # A cell that would stay alone may join a finished cage.
                hosts = cells if len(cage) == 1 else free
                edges = [edge for edge in edges if edge[1] in hosts]
                edges.sort(key=lambda edge: len(cage_of[edge[1]]))
                joined = next(filter(None, (self.joined(cage_of, edge) for edge in edges)), None)
                if joined is None:
                    break
                cage_of |= joined
            free.difference_update(*copies_of(cage_of[start], self._images))
        return sorted(map(sorted, set(cage_of.values())))

    def joined(self, cage_of: dict[int, Cage], edge: tuple[int, int]) -> dict[int, Cage] | None:
        """The cages that change when an edge and its copies are opened, if they are allowed."""
        changed: dict[int, Cage] = {}
        for copy in copies_of(edge, self._images):
            cage = Cage().union(*(changed.get(cell, cage_of[cell]) for cell in copy))
            if min(len({self._grid[cell] for cell in cage}), _LARGEST) < len(cage):
                return None
            changed |= dict.fromkeys(cage, cage)
        return changed
