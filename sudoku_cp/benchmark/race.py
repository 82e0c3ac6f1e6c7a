"""Race our own back ends and encodings on the same puzzles, one puzzle at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import median

from ..backends import backend_class, built_in, open_backend
from ..backends.choices import Solver, solvers_in
from ..backends.teaching import RUNGS
from ..core.arguments import one_or_several, require
from ..core.deadline import OUT_OF_TIME, Deadline
from ..core.errors import InputError, InternalError, UsageError
from ..core.results import EFFORTS, Result, Status
from ..formats import as_puzzle
from ..puzzle import Puzzle
from ..solving import SolveResult, solve
from ..solving.peers import DEFAULT_TIMEOUT
from ..translate import translate
from .series import series

SERIES_TIMEOUT = 0.5


@dataclass(frozen=True)
class Trial:
    """One back end on one puzzle."""

    backend: str
    blanks: int
    status: Status
    seconds: float
    attempts: int | None
    timed_out: bool
    conflicts: int | None = None
    decisions: int | None = None
    propagations: int | None = None
    guesses: int | None = None


@dataclass(frozen=True)
class Standing:
    """One back end over all puzzles. Times are those of the puzzles it solved."""

    backend: str
    solved: int
    timed_out: int
    stalled: int
    median_seconds: float | None
    worst_seconds: float | None
    attempts: int | None
    """These five are totals, with or without an answer. None if the solver has no such count."""
    conflicts: int | None = None
    decisions: int | None = None
    propagations: int | None = None
    guesses: int | None = None


@dataclass(frozen=True)
class BenchResult(Result):
    standings: tuple[Standing, ...]
    trials: tuple[Trial, ...]
    timeout: float


def bench(
    puzzles: Iterable[Puzzle | str] | Puzzle | str | None = None,
    *,
    backends: Sequence[str] | str | None = None,
    first: bool = False,
    timeout: float | None = None,
    seed: int = 0,
    scramble: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> BenchResult:
    """Time back ends, such as "mrv" or "sat:minimal", and check their answers against each other.

    Without `puzzles`, every back end runs on a seeded series with more and more blanks. With them,
    the teaching solvers run only if named. `progress(done, total)` is called after each trial.
    """
    if progress is not None and not callable(progress):
        raise UsageError(f"progress must be a function, not {progress!r}")
    Deadline(timeout)  # Refuses a bad limit before any work.
    if timeout is None:
        timeout = SERIES_TIMEOUT if puzzles is None else DEFAULT_TIMEOUT
    chosen = puzzles_to_time(puzzles, seed, scramble)
    if backends is None:
        backends = [*(RUNGS if puzzles is None else ()), *_full_solvers(chosen)]
    solvers = solvers_named(backends, chosen)
    answers: dict[int, SolveResult] = {}
    trials = []
    for solver in solvers:
        run = partial(solve, backend=solver.backend, encoding=solver.encoding, first=first)
        # An untimed run loads libraries and fills caches.
        run(chosen[0], timeout=min(timeout, SERIES_TIMEOUT))
        for number, puzzle in enumerate(chosen):
            result = run(puzzle.as_read(), timeout=timeout)
            if result.status is not Status.UNKNOWN:
                _compare(answers.setdefault(number, result), result)
            trials.append(_trial(solver, result))
            if progress:
                progress(len(trials), len(solvers) * len(chosen))
    standings = (_standing([t for t in trials if t.backend == str(each)]) for each in solvers)
    return BenchResult(tuple(standings), tuple(trials), timeout)


def puzzles_to_time(
    puzzles: Iterable[Puzzle | str] | Puzzle | str | None, seed: int, scramble: bool
) -> list[Puzzle]:
    require("seed", seed, int | float | str | None, "a number")
    chosen = series(seed) if puzzles is None else list(map(as_puzzle, one_or_several(puzzles)))
    if not chosen:
        raise InputError("there are no puzzles to race on")
    if scramble:
        from ..generator import isomorphism

        rng = Random(seed)
        return [isomorphism.scramble(puzzle, rng) for puzzle in chosen]
    return chosen


def solvers_named(names: Sequence[str] | str, puzzles: Sequence[Puzzle]) -> list[Solver]:
    """Any refusal comes now, before the race."""
    solvers = solvers_in(names)
    if not solvers:
        raise UsageError("name at least one back end")
    for model in map(translate, _one_of_each_kind(puzzles)):
        for solver in solvers:
            open_backend(solver.backend, model, solver.encoding).close()
    return solvers


def _one_of_each_kind(puzzles: Sequence[Puzzle]) -> Iterable[Puzzle]:
    """One puzzle for each board and set of rules."""
    return {(puzzle.board, puzzle.rules): puzzle for puzzle in puzzles}.values()


def _full_solvers(puzzles: Sequence[Puzzle]) -> list[str]:
    models = list(map(translate, _one_of_each_kind(puzzles)))
    names = [name for name in built_in() if name not in RUNGS]
    return [name for name in names if not any(map(backend_class(name).refusal, models))]


def _compare(first: SolveResult, second: SolveResult) -> None:
    """The checker has passed each grid; only a rival can show that a verdict is wrong."""
    same_grid = first.status is not Status.UNIQUE or first.solution == second.solution
    if first.status is not second.status or not same_grid:
        raise InternalError(
            f"{first.stats.backend} ({first.status}) and {second.stats.backend} ({second.status}) "
            f"disagree on {first.puzzle.to_line()}"
        )


def _trial(solver: Solver, result: SolveResult) -> Trial:
    stats = result.stats
    timed_out = result.status is Status.UNKNOWN and stats.reason == OUT_OF_TIME
    blanks = result.puzzle.givens.count(0)
    counts = {name: getattr(stats, name) for name in EFFORTS}
    return Trial(str(solver), blanks, result.status, stats.seconds, timed_out=timed_out, **counts)


def _standing(trials: Sequence[Trial]) -> Standing:
    solved = [trial for trial in trials if trial.status is not Status.UNKNOWN]
    timed_out = sum(trial.timed_out for trial in trials)
    times = [trial.seconds for trial in solved]
    return Standing(
        backend=trials[0].backend,
        solved=len(solved),
        timed_out=timed_out,
        stalled=len(trials) - len(solved) - timed_out,
        median_seconds=median(times) if times else None,
        worst_seconds=max(times, default=None),
        **{name: _total([getattr(trial, name) for trial in trials]) for name in EFFORTS},
    )


def _total(counts: Sequence[int | None]) -> int | None:
    return sum(filter(None, counts)) if set(counts) != {None} else None
