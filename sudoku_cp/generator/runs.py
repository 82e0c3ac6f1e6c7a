"""`generate` and `minimize`."""

import secrets
from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from random import Random
from typing import Unpack

from ..backends import open_backend
from ..core.arguments import whole_number
from ..core.deadline import OUT_OF_TIME, Deadline
from ..core.errors import LimitError, UsageError
from ..core.results import DoubtError, Status
from ..formats import as_puzzle
from ..parallel.workers import Workers
from ..puzzle import Puzzle
from ..solving import solve
from ..translate import translate
from .blocks import GeneratedBlock, make_block, needs_no_walk, suits_blocks
from .digging import dig
from .job import make
from .order import Demands, Order, backend_for, place_order
from .product import Generated

PATIENCE_SECONDS = 300
"""Without a timeout, a run gives up after this long without a new puzzle."""
_PATIENCE_FOR_A_LONG_SHOT = 15
_MOST_REPEATS = 3000
"""After this many known classes in a row, a small board has run out of puzzles."""


def new_seed() -> int:
    return secrets.randbelow(10**9)


def generate(
    *,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **order: Unpack[Demands],
) -> Puzzle:
    """One new puzzle with exactly one solution: the first of `generate_many` with these options."""
    [made] = generate_many(1, seed=seed, timeout=timeout, jobs=jobs, scheduler=scheduler, **order)
    return made.puzzle


def generate_many(
    n: int,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **order: Unpack[Demands],
) -> Iterator[Generated]:
    """Yield `n` puzzles, no two isomorphic. The same seed and options give the same puzzles.

    The options are size, rules, backend, symmetry, minimal, clues, difficulty, min_rating,
    max_rating, requires and pattern. An impossible order raises UsageError at once. `timeout` is
    for the whole order: when it passes, LimitError follows the puzzles made so far.
    """
    if (n := whole_number("n", n)) < 0:
        raise UsageError(f"cannot generate {n} puzzles")
    seed = new_seed() if seed is None else seed
    return deliver(place_order(**order), n, seed, timeout, Workers(jobs, scheduler))


def deliver(
    order: Order, n: int, seed: int, timeout: float | None, workers: Workers
) -> Iterator[Generated]:
    for made in deliver_packed(order, n, seed, timeout, workers):
        if isinstance(made, Generated):
            yield made
        else:
            yield from map(made.result, range(len(made.block)))


def deliver_packed(
    order: Order, n: int, seed: int, timeout: float | None, workers: Workers
) -> Iterator[Generated | GeneratedBlock]:
    """The puzzles of jobs 0, 1, 2 and so on, which makes a run the same on any workers."""
    patience = _PATIENCE_FOR_A_LONG_SHOT if order.is_long_shot else PATIENCE_SECONDS
    deadline, classes = Deadline(patience if timeout is None else timeout), _Classes(n)
    tasks = ((index, deadline.remaining) for index in (count() if n else ()))
    in_kernel = needs_no_walk(order)
    batches = workers.map(partial(_job, order, seed), tasks, lambda _: in_kernel, deadline)
    try:
        with closing(batches):
            for keys, made in batches:
                if new := classes.new_among(keys):
                    yield from (
                        [made[at] for at in new] if isinstance(made, list) else [made.select(new)]
                    )
                    if timeout is None:
                        deadline.restart(patience)
                if len(classes.seen) == n:
                    return
                if classes.repeats == _MOST_REPEATS:
                    raise LimitError("every further puzzle repeats an earlier one")
    except LimitError as error:
        cause = "; so small a board is seldom so hard" * order.is_long_shot
        raise LimitError(f"made {len(classes.seen)} of {n} puzzles: {error}{cause}") from None


class _Classes:
    def __init__(self, wanted: int) -> None:
        self.seen: set[Hashable] = set()
        self.repeats = 0
        """Since the last new class."""
        self._wanted = wanted

    def new_among(self, keys: Sequence[Hashable]) -> list[int]:
        """The indices of those not yet seen, until there are enough or too many repeats."""
        new = []
        for index, key in enumerate(keys):
            self.repeats = self.repeats + 1 if key in self.seen else 0
            if not self.repeats:
                self.seen.add(key)
                new.append(index)
            if len(self.seen) == self._wanted or self.repeats == _MOST_REPEATS:
                break
        return new


def _job(
    order: Order, seed: int, task: tuple[int, float]
) -> tuple[Sequence[Hashable], list[Generated] | GeneratedBlock]:
    index, seconds = task
    if suits_blocks(order):
        return make_block(order, seed, index, Deadline(seconds))
    pairs = make(order, seed, index, Deadline(seconds))
    return [key for key, _ in pairs], [made for _, made in pairs]


class NotUnique(UsageError):
    """A puzzle that must have exactly one solution has none or several."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        fault = "no solution" if self.status is Status.NONE else "more than one solution"
        return f"the puzzle has {fault}"


def minimize(
    puzzle: Puzzle | str,
    *,
    seed: int | None = None,
    backend: str = "auto",
    timeout: float | None = None,
    drop_rules: bool = False,
) -> Puzzle:
    """Drop givens in random order until each is needed; with `drop_rules`, first rules likewise.

    Raises UsageError unless the puzzle is unique, and LimitError if time runs out.
    """
    puzzle, deadline = as_puzzle(puzzle), Deadline(timeout)
    backend = backend_for(backend, puzzle)
    result = solve(puzzle, backend=backend, timeout=timeout)
    if result.status is Status.UNKNOWN:
        raise DoubtError(result.doubt) if result.doubt else LimitError(OUT_OF_TIME)
    if result.status is not Status.UNIQUE or result.solution is None:
        raise NotUnique(result.status)
    rng = Random(f"{new_seed() if seed is None else seed}/{puzzle.givens}")
    if drop_rules:
        from .spare_rules import without_spare_rules

        puzzle = without_spare_rules(result.solution, backend, rng, deadline)
    clues = [(cell,) for cell, digit in enumerate(puzzle.givens) if digit]
    with open_backend(backend, translate(puzzle.with_givens([0] * len(puzzle.givens)))) as solver:
        return puzzle.with_givens(dig(solver, puzzle.givens, clues, 0, rng, deadline))
