"""Set a variant on a full grid: lay clues, and move them until it has one solution."""

from collections.abc import Iterable, Iterator
from random import Random

from ..backends import FASTEST, open_backend
from ..core.board import Digits
from ..core.deadline import Deadline
from ..core.rows import Rows
from ..puzzle import Puzzle
from ..translate import translate
from .clues import MOVABLE, Clues, Drawer, lone_cells
from .digging import any_solution, dig
from .filling import is_shuffled
from .isomorphism import scramble
from .order import Order

_MOST_REPAIRS = 60
"""Moves against second solutions on 9x9, and the tries for each."""
_GRIDS_COMPARED, _CHOOSY_UP_TO = 30, 4.9
_MOST_LONE_CELLS = 2
"""One-cell cages on 9x9."""


class Setter:
    """Holds the clues and givens so far. Every one of them is true of the grid."""

    def __init__(
        self, blank: Puzzle, grid: Digits, order: Order, rng: Random, deadline: Deadline
    ) -> None:
        self.order, self.rng, self.deadline = order, rng, deadline
        drawers = (Drawer(blank, each, order, rng) for each in self._grids(blank, grid))
        self.drawer = max(drawers, key=lambda drawer: drawer.richness)
        self.grid = self.drawer.grid
        self.orbit_of = {cell: orbit for orbit in order.orbits for cell in orbit}
        self.fewest_givens = _fewest_givens(order)
        self.scale = max(1, round(len(grid) / 81))
        self.most_lone_cells = max(_MOST_LONE_CELLS * self.scale, *map(len, order.orbits))
        self.clues, self.given = self.drawer.full(), set[int]()
        self.can_move = any(isinstance(rule, MOVABLE) for rule in self.clues)
        self._board = blank.board

    def _grids(self, blank: Puzzle, grid: Digits) -> Iterator[Digits]:
        """An easy puzzle needs fewer givens on a grid that offers many clues."""
        yield grid
        grading = self.order.grading
        if grading and grading.highest <= _CHOOSY_UP_TO and is_shuffled(blank) and blank.size <= 9:
            for _ in range(_GRIDS_COMPARED - 1):
                yield scramble(blank.with_givens(grid), self.rng).givens

    @property
    def puzzle(self) -> Puzzle:
        return self.drawer.puzzle(self.clues, self.given)

    def make_unique(self) -> bool:
        """Move clues so that they refute each second solution; failing that, give digits."""
        for orbit in self.rng.sample(self.order.orbits, len(self.order.orbits)):
            if len(self.given) < self.fewest_givens:
                self.given.update(orbit)
        repairs = _MOST_REPAIRS * self.scale * self.can_move
        while second := self.second_solution(self.clues, self.given):
            differing = [cell for cell, digit in enumerate(self.grid) if digit != second[cell]]
            if repairs and self._refute(second, differing):
                repairs -= 1
            elif self.drawer.has_cages:
                return False
            else:
                self.given.update(self.orbit_of[self.rng.choice(differing)])
        if len(self.given) > self.fewest_givens:
            self._dig()
        return lone_cells(self.clues) <= self.most_lone_cells

    def _refute(self, second: Digits, differing: list[int]) -> bool:
        rows = Rows(self._board, second)
        for _ in range(_MOST_REPAIRS):
            moved = self.moved(self.rng.choice(differing))
            if any(rule.violation(rows, self._board) for rule in moved.keys() - self.clues):
                self.clues = moved
                return True
        return False

    def _dig(self) -> None:
        order, givens = self.order, self.puzzle.givens
        with open_backend(order.backend, translate(self.drawer.puzzle(self.clues, ()))) as solver:
            left = dig(solver, givens, order.orbits, self.fewest_givens, self.rng, self.deadline)
        self.given = {cell for cell, digit in enumerate(left) if digit}

    def moved(self, cell: int) -> Clues:
        """The clues, with those around a cell drawn anew unless that leaves more cells alone."""
        moved = self.drawer.moved(self.clues, cell)
        return moved if lone_cells(moved) <= lone_cells(self.clues) else self.clues

    def second_solution(self, clues: Clues, given: Iterable[int]) -> Digits | None:
        model = translate(self.drawer.puzzle(clues, given))
        with open_backend(self.order.backend, model) as solver:
            return any_solution(solver, self.deadline, exclude=[self.grid])

    def guesses(self, clues: Clues, given: Iterable[int]) -> int:
        """How many our engine needs for the puzzle: a quick sign of how hard it is."""
        with open_backend(FASTEST, translate(self.drawer.puzzle(clues, given))) as solver:
            solver.search(self.deadline, 2)
            return solver.effort["guesses"]


def _fewest_givens(order: Order) -> int:
    """Above 9x9, a search for a second solution takes too long without some."""
    board = order.blank.board
    if order.clues:
        return order.clues[0]
    if order.minimal or board.size <= 9 or "killer" in order.drawn:
        return 0
    return round(board.cell_count * min(0.04 * (board.size - 8), 0.5))
