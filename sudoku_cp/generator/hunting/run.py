"""`hunt`: rounds of breeding, with the real rating for the finalists."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from math import inf
from pathlib import Path
from random import Random
from time import time as now

from ...core.arguments import file_name, one_or_several, require, whole_number
from ...core.board import CLASSIC
from ...core.deadline import Deadline
from ...core.errors import InternalError, LimitError, UsageError
from ...core.results import Status
from ...formats import as_puzzle
from ...kernel import classic
from ...logic.rating import level_of
from ...parallel.workers import WorkerPool, Workers, WorkersLost
from ...puzzle import Puzzle
from ...solving import solve
from .. import Generated
from ..runs import new_seed
from . import checkpoint as checkpoints
from .goal import Goal
from .population import KEPT
from .ranking import hardest, rate
from .state import HuntState

DEFAULT_SECONDS = 60
_SAVE_SECONDS = 2
_EXTRA_FINALISTS = 3
"""The score only approximates the rating, so a few more puzzles are rated than are wanted."""
_SECONDS_PER_FINALIST = 3
_SHARE_FOR_DEEP_FINALISTS, _SHARE_FOR_FINALISTS = 0.3, 0.1
"""The most of the time that is set aside for exact ratings. Those of depth 3 take longest."""
_ROUNDS_PER_RATING = 8
_STARTS_PER_STEP = 2000


@dataclass(frozen=True)
class Progress:
    seed: int
    rounds: int
    best: tuple[Generated, ...]
    """The hardest of the puzzles rated so far."""


def hunt(
    *,
    time: float | None = None,
    rounds: int | None = None,
    n: int = 5,
    aim: str = "either",
    clues: int | str | tuple[int, int] | None = None,
    symmetry: str = "none",
    pattern: Puzzle | str | None = None,
    min_rating: float | None = None,
    seed: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    start: Iterable[Puzzle | str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> list[Generated]:
    """The `n` hardest puzzles found, hardest first: each minimal, and no two isomorphic.

    `aim` says whether hard means by "rating", by "depth" or by "either". There may be fewer than
    `n` if `clues`, `symmetry`, `pattern` or `min_rating` is hard to meet.

    It stops after `time` seconds or once `rounds` are done, those of a resumed `checkpoint`
    included; with neither, after a minute. `rounds` with `seed` repeats exactly.
    """
    n, rounds = whole_number("n", n), rounds and whole_number("rounds", rounds)
    path = None if checkpoint is None else Path(file_name("checkpoint", checkpoint))
    require("progress", progress, Callable | None, "a function")
    if n < 1 or (rounds is not None and rounds < 0):
        raise UsageError("a hunt needs n of at least 1, and rounds cannot be negative")
    goal = Goal.of(aim, clues, symmetry, pattern, min_rating)
    budget = Deadline(DEFAULT_SECONDS if time is None and rounds is None else time).remaining
    end = now() + budget
    share = _SHARE_FOR_DEEP_FINALISTS if goal.breeds_for_depth else _SHARE_FOR_FINALISTS
    reserve = min(share * budget, _SECONDS_PER_FINALIST * (n + _EXTRA_FINALISTS))
    with WorkerPool(Workers(jobs, scheduler)) as pool:
        run = _Run(goal, path, seed, n, pool, progress)
        try:
            run.take_in(one_or_several(start))
            run.save()
            run.search(rounds, end - reserve)
        finally:
            # Before the finalists are rated, so that a longer hunt goes on as if it never stopped.
            run.save()
        run.rate_finalists(end)
        return list(run.best)


class _Run:
    def __init__(
        self,
        goal: Goal,
        path: Path | None,
        seed: int | None,
        n: int,
        pool: WorkerPool,
        progress: Callable[[Progress], None] | None,
    ) -> None:
        self.goal, self.path, self.n, self.pool, self.progress = goal, path, n, pool, progress
        self._saved = checkpoints.resume(path, seed, goal.demands) if path else None
        self.state = self._saved or HuntState.new(new_seed() if seed is None else seed, goal)
        self._saved_at = now()
        self._rank()

    def take_in(self, start: Iterable[Puzzle | str]) -> None:
        packed = b"".join(self._packed(each, number) for number, each in enumerate(start, 1))
        digest = sha256(packed).hexdigest()
        if packed and digest not in self.state.origins:
            rng, step = Random(self.state.seed), 81 * _STARTS_PER_STEP
            for at in range(0, len(packed), step):
                children = (
                    child
                    for breeder in self.goal.breeders.values()
                    for child in breeder.adopt(packed[at : at + step], rng)
                )
                self.state = self.state.joined_by(children, self.goal, self.pool, inf)
            self.state = replace(self.state, origins=(*self.state.origins, digest))

    def search(self, rounds: int | None, until: float) -> None:
        while self._lacks_members():
            self._run_round(inf)
        while (rounds is None or self.state.rounds < rounds) and now() < until:
            try:
                self._run_round(until)
            except WorkersLost:
                raise
            except LimitError:
                return

    def rate_finalists(self, until: float) -> None:
        self._rate(self.state.unrated(self.n + _EXTRA_FINALISTS, self.goal), False, inf)
        self._rate_leaders(self.n, until)

    def save(self) -> None:
        if self.path and self.state is not self._saved:
            checkpoints.save(self.state, self.path)
            self._saved, self._saved_at = self.state, now()

    def _run_round(self, until: float) -> None:
        self.state = self.state.after_round(self.goal, self.pool, until)
        if (done := self.state.rounds) % _ROUNDS_PER_RATING == 0:
            self._rate(self.state.unrated(_EXTRA_FINALISTS, self.goal), False, until)
            self._rate_leaders(2, until)
        elif done < _ROUNDS_PER_RATING and done.bit_count() == 1:
            # Something to show, and to print after Ctrl-C.
            self._rate(self.state.unrated(1, self.goal), False, until)
        self._report()
        if now() - self._saved_at > _SAVE_SECONDS:
            self.save()

    def _lacks_members(self) -> bool:
        """A pattern may have no puzzles at all. Otherwise even no time gives some."""
        members = len(self.state.population("rating").members)
        return members < min(self.n + _EXTRA_FINALISTS, KEPT) and not self.goal.order.pattern

    def _rate_leaders(self, count: int, until: float) -> None:
        """Exactly. That can put others in the lead, which are then rated too."""
        while now() < until:
            leaders = (each for each in self._leaders(count) if self.state.ratings[each].estimated)
            if not self._rate(leaders, True, until):
                return

    def _rate(self, puzzles: Iterable[bytes], exact: bool, until: float) -> bool:
        """Whether any got a rating."""
        chosen = list(dict.fromkeys(puzzles))
        results = zip(chosen, self.pool.map(partial(rate, exact, until), chosen))
        if new := {puzzle: rated for puzzle, rated in results if rated}:
            self.state = replace(self.state, ratings={**self.state.ratings, **new})
            self._rank()
        return bool(new)

    def _leaders(self, count: int) -> list[bytes]:
        ratings, least = self.state.ratings.items(), self.goal.min_rating
        enough = {puzzle: rated for puzzle, rated in ratings if rated.rating >= least}
        return hardest(enough, count, self.goal.aims)

    def _rank(self) -> None:
        self.best = tuple(map(self._delivered, self._leaders(self.n)))
        self._report()

    def _delivered(self, packed: bytes) -> Generated:
        puzzle = Puzzle(CLASSIC, classic.digits_of(packed))
        result = solve(puzzle)
        if result.status is not Status.UNIQUE or result.solution is None:
            raise InternalError(f"the hunt kept a puzzle that is not unique: {packed.decode()}")
        rating, technique, estimated, depth = self.state.ratings[packed]
        grade = rating, level_of(rating), technique, estimated, depth
        seed, backend = self.state.seed, self.goal.order.backend
        return Generated(puzzle, result.solution, seed, backend, *grade)

    def _packed(self, start: Puzzle | str, number: int) -> bytes:
        puzzle = as_puzzle(start)
        if reason := self.goal.unfit_to_start(puzzle):
            raise UsageError(f"starting puzzle {number}: {reason}")
        return classic.text_of(puzzle.givens)

    def _report(self) -> None:
        if self.progress:
            self.progress(Progress(self.state.seed, self.state.rounds, self.best))
