"""Where samples come from: the kernel in bulk, or any back end one at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ..backends import open_backend
from ..backends.base import Backend, Search, Stop
from ..core.board import Digits
from ..core.deadline import Deadline
from ..core.errors import LimitError, UsageError
from ..core.masks import given_masks
from ..kernel import classic
from ..puzzle import Puzzle
from ..translate import translate
from .digging import can_go, dig
from .filling import random_grid
from .order import Order
from .packed import PackedMoves
from .patterns import settle

if TYPE_CHECKING:
    from ..logic.rating import Grade

_MOST_COUNTED = 300
"""How far a back end counts the solutions of a pattern's digits."""

FRESH_AT_ONCE = 128


class Sample(NamedTuple):
    """A unique puzzle with the order's symmetry, which may or may not meet the rest of it."""

    puzzle: Puzzle
    solution: Digits
    redundant: int = 0
    """How many clues stand between it and minimality, if the order asks for that."""
    grade: "Grade | None" = None
    """If making it showed that already."""


class Sampler(ABC):
    parents_at_once: int
    most_steps: ClassVar[int]
    """How long a walk lasts before a job gives up and the next starts afresh."""
    reuse_penalty = 0.1
    """What a sample adds to its distance each time that it is a parent, so the walk moves on."""

    def __init__(self, order: Order, rng: Random, deadline: Deadline) -> None:
        self.order, self.rng, self.deadline = order, rng, deadline

    @abstractmethod
    def fresh(self) -> list[Sample]:
        """Samples from new random grids."""

    @abstractmethod
    def near(self, parents: Sequence[Sample]) -> list[Sample]:
        """Samples that differ from one of these in a few clues."""


class KernelSampler(Sampler):
    parents_at_once = 8
    most_steps = 20_000

    def __init__(self, order: Order, rng: Random, deadline: Deadline) -> None:
        super().__init__(order, rng, deadline)
        self._moves = PackedMoves(order, rng, deadline)
        if self._moves.crowds:
            # One turn tries most of what a parent has to offer.
            self.parents_at_once, self.reuse_penalty = 2, 0.7

    def fresh(self) -> list[Sample]:
        return self._samples(self._moves.fresh(32 if self.order.grading else FRESH_AT_ONCE))

    def near(self, parents: Sequence[Sample]) -> list[Sample]:
        return self._samples(self._moves.near([bytes(each.puzzle.givens) for each in parents]))

    def _samples(self, puzzles: bytes) -> list[Sample]:
        board, solutions = self.order.blank.board, classic.solve_block(puzzles, 1).lines.split()
        return [
            Sample(Puzzle(board, classic.digits_of(cells)), classic.digits_of(solution), redundant)
            for cells, solution, redundant in zip(
                classic.each_of(puzzles), solutions, self._moves.redundant(puzzles)
            )
        ]


class SolverSampler(Sampler):
    parents_at_once = 1
    most_steps = 100

    def fresh(self) -> list[Sample]:
        order, blank = self.order, self.order.blank
        grid = random_grid(blank, order.filler, self.rng, self.deadline)
        if grid is None:
            raise UsageError(f"no {blank.board} grid obeys these rules")
        if "jigsaw" in order.drawn:
            from .jigsaw import with_jigsaw

            blank, grid = with_jigsaw(blank, grid, self.rng, self.deadline)
        if order.draws_clues:
            return self._with_clues(blank, grid)
        with open_backend(order.backend, translate(blank)) as solver:
            if order.pattern:
                return self._on_pattern(solver, blank, grid)
            return [self._dug(solver, blank.with_givens(grid), grid)]

    def near(self, parents: Sequence[Sample]) -> list[Sample]:
        """Put back a few clues of the same solution, and dig again in another order."""
        [sample] = parents
        if self.order.draws_clues or self.order.pattern:
            return self.fresh()
        blank = sample.puzzle.with_givens([0] * len(sample.solution))
        with open_backend(self.order.backend, translate(blank)) as solver:
            return [self._dug(solver, fuller, sample.solution) for fuller in self._fuller(sample)]

    def _fuller(self, sample: Sample) -> Iterator[Puzzle]:
        empty = [orbit for orbit in self.order.orbits if not sample.puzzle.givens[orbit[0]]]
        for _ in range(4 if sample.puzzle.size <= 9 else 1):
            count = min(len(empty), self.rng.randint(2, 5))
            yield with_orbits(sample, self.rng.sample(empty, count))

    def _dug(self, solver: Backend, start: Puzzle, solution: Digits) -> Sample:
        order, deadline = self.order, self.deadline
        fewest = order.fewest_clues(self.rng)
        givens = dig(solver, start.givens, order.orbits, fewest, self.rng, deadline)
        redundant = self._redundant(solver, givens) if len(order.orbits) < len(givens) else 0
        return Sample(start.with_givens(givens), solution, redundant)

    def _with_clues(self, blank: Puzzle, grid: Digits) -> list[Sample]:
        from .setting import Setter

        setter, grade = Setter(blank, grid, self.order, self.rng, self.deadline), None
        if not setter.make_unique():
            return []
        if self.order.grading:
            from .levelling import Leveller

            if (grade := Leveller(setter, self.order.grading).grade()) is None:
                return []
        puzzle = setter.puzzle
        model = translate(puzzle.with_givens(blank.givens))
        with open_backend(self.order.backend, model) as solver:
            return [Sample(puzzle, setter.grid, self._redundant(solver, puzzle.givens), grade)]

    def _on_pattern(self, solver: Backend, blank: Puzzle, grid: Digits) -> list[Sample]:
        def search(givens: Sequence[int], most: int) -> Search:
            found = solver.search(self.deadline, most, given_masks(givens, blank.size))
            if found.stop is Stop.LIMIT:
                raise LimitError(found.reason)
            return found

        def count(givens: Sequence[int], most: int) -> int:
            return search(givens, most).count

        assert self.order.pattern
        givens = settle(self.order.pattern, grid, count, _MOST_COUNTED, self.rng)
        if givens is None:
            return []
        [solution] = search(givens, 1).solutions
        return [Sample(blank.with_givens(givens), solution, self._redundant(solver, givens))]

    def _redundant(self, solver: Backend, givens: Digits) -> int:
        if not self.order.minimal:
            return 0
        clues = (cell for cell, digit in enumerate(givens) if digit)
        return sum(can_go(solver, givens, [cell], self.deadline) for cell in clues)


def with_orbits(sample: Sample, orbits: Iterable[Sequence[int]]) -> Puzzle:
    """The sample's puzzle with these cells given too."""
    givens = list(sample.puzzle.givens)
    for orbit in orbits:
        for cell in orbit:
            givens[cell] = sample.solution[cell]
    return sample.puzzle.with_givens(givens)
