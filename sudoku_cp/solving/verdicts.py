"""Verdicts: solve, count and list. Every solution passes the checker on its way out."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf
from time import perf_counter

from ..backends import Trait, having, open_backend
from ..backends.base import Backend, Search, Stop
from ..checker import certify
from ..core.arguments import whole_number
from ..core.deadline import Deadline
from ..core.errors import InternalError, UsageError
from ..core.results import Doubt, DoubtError, Result, Stats, Status
from ..formats import as_puzzle
from ..kernel import classic
from ..puzzle import Puzzle, Solution
from .doubts import judged

DEFAULT_COUNT_LIMIT = 1_000_000
_KERNEL_ROUTES = ("auto", *having(Trait.CLASSIC_KERNEL))
_SECONDS_AFTER_LOADING = 0.3
"""Importing OR-Tools can use up a short time limit, which must not fail a run's first puzzle."""

Opener = str | Callable[[], Backend]
"""A back end's name, or a function that opens one on a model of its own."""


@dataclass(frozen=True)
class SolveResult(Result):
    puzzle: Puzzle
    status: Status
    solution: Solution | None
    second_solution: Solution | None
    stats: Stats = field(compare=False)
    doubt: Doubt | None = None


@dataclass(frozen=True)
class CountResult(Result):
    puzzle: Puzzle
    status: Status
    count: int
    complete: bool
    """False if a limit made `count` only a lower bound, or if it holds only as read."""
    stats: Stats = field(compare=False)
    doubt: Doubt | None = None


def verdict(search: Search) -> Status:
    """The one place where a search becomes a verdict. Only exhaustion proves `unique` or `none`."""
    if search.count > 1:
        return Status.MULTIPLE
    if search.stop is Stop.EXHAUSTED:
        return Status.UNIQUE if search.count else Status.NONE
    return Status.SOLVED if search.stop is Stop.ENOUGH else Status.UNKNOWN


def solve(
    puzzle: Puzzle | str,
    *,
    backend: str = "auto",
    first: bool = False,
    timeout: float | None = None,
    encoding: str | None = None,
) -> SolveResult:
    """Find a solution and, unless `first`, whether there is a second."""
    return solve_on(as_puzzle(puzzle), backend, first, timeout, encoding)


def solve_on(
    puzzle: Puzzle, backend: Opener, first: bool, timeout: float | None, encoding: str | None = None
) -> SolveResult:
    if not puzzle.notes.holds_back:
        return _solve(puzzle, 1 if first else 2, backend, timeout, encoding)
    # One of several solutions may well break a rule that was not read.
    result = _solve(puzzle, 2, backend, timeout, encoding)
    status, doubt = judged(puzzle, result.status, result.solution)
    stats = replace(result.stats, reason=doubt.reason) if doubt else result.stats
    status = Status.SOLVED if first and status is Status.UNIQUE else status
    return replace(result, status=status, stats=stats, doubt=doubt)


def _solve(
    puzzle: Puzzle, limit: int, backend: Opener, timeout: float | None, encoding: str | None
) -> SolveResult:
    if puzzle.is_classic and suits_kernel(backend, encoding, timeout):
        start = perf_counter()
        solved = classic.solve_block(bytes(puzzle.givens), limit)
        if solved.counts[0] != classic.GAVE_UP:
            return kernel_result(puzzle, limit, solved, 0, perf_counter() - start)
    search, stats = _run(puzzle, backend, encoding, timeout, Backend.search, limit)
    found = [certify(puzzle, digits, stats.backend) for digits in search.solutions]
    if len(set(found)) < len(found):
        raise InternalError(f"the {stats.backend} back end gave the same solution twice")
    solution, second, *_ = *found, None, None
    return SolveResult(puzzle, verdict(search), solution, second, stats)


def count(
    puzzle: Puzzle | str,
    *,
    limit: int | None = DEFAULT_COUNT_LIMIT,
    backend: str = "auto",
    timeout: float | None = None,
    encoding: str | None = None,
) -> CountResult:
    """Count solutions up to `limit`; 0 or None for no limit."""
    return count_on(as_puzzle(puzzle), backend, limit, timeout, encoding)


def count_on(
    puzzle: Puzzle,
    backend: Opener,
    limit: int | None,
    timeout: float | None,
    encoding: str | None = None,
) -> CountResult:
    search, stats = _run(puzzle, backend, encoding, timeout, Backend.count, _limit(limit))
    status = verdict(search)
    if status is Status.SOLVED:
        status = Status.UNKNOWN
    found = None
    if status is Status.UNIQUE and puzzle.notes.holds_back and puzzle.notes.solution:
        found = _solve(puzzle, 1, backend, timeout, encoding).solution
    status, doubt = judged(puzzle, status, found)
    complete = search.stop is Stop.EXHAUSTED and doubt is None
    return CountResult(puzzle, status, search.count, complete, stats, doubt)


def solutions(
    puzzle: Puzzle | str,
    *,
    limit: int | None = None,
    backend: str = "auto",
    timeout: float | None = None,
    encoding: str | None = None,
) -> Iterator[Solution]:
    """Yield solutions one by one.

    A timeout raises LimitError, so it cannot pass for the end. So does a doubt about the puzzle.
    """
    puzzle, limit, deadline = as_puzzle(puzzle), _limit(limit), Deadline(timeout)
    solver = _open(puzzle, backend, encoding)

    def stream(puzzle: Puzzle) -> Iterator[Solution]:
        if puzzle.notes.holds_back and (doubt := solve(puzzle, timeout=timeout).doubt):
            solver.close()
            raise DoubtError(doubt)
        with solver, closing(solver.solutions(solver.model.candidates, limit, deadline)) as found:
            for digits in islice(found, limit):
                deadline.check()
                yield certify(puzzle, digits, solver.name)

    return stream(puzzle)


def suits_kernel(backend: Opener, encoding: str | None, timeout: float | None) -> bool:
    """Whether these options let classic puzzles take the kernel's batch route.

    That route has no clock; it gives up on a puzzle after a few milliseconds instead.
    """
    Deadline(timeout)  # Refuses what is no number of seconds.
    is_kernel = backend in _KERNEL_ROUTES
    return is_kernel and not encoding and (timeout is None or timeout >= 0.01)


def kernel_result(
    puzzle: Puzzle, limit: int, solved: classic.Solved, index: int, seconds: float
) -> SolveResult:
    """One answer of the batch route, which the kernel's own checker has judged."""
    found = solved.counts[index]
    if found == classic.FAILED_CHECK:
        raise InternalError("the answer of the native back end fails the checker")
    return SolveResult(
        puzzle,
        verdict(Search(Stop.ENOUGH if found == limit else Stop.EXHAUSTED, found)),
        Solution(puzzle, classic.digits_of(solved.solution(index))) if found else None,
        Solution(puzzle, classic.digits_of(solved.second_solution(index))) if found > 1 else None,
        Stats("native", seconds, guesses=solved.guesses(index)),
    )


def _limit(limit: int | None) -> int | None:
    if limit is None or limit == inf:
        return None
    if (limit := whole_number("limit", limit)) < 0:
        raise UsageError(f"a limit on solutions cannot be negative ({limit})")
    return limit or None


def _open(puzzle: Puzzle, backend: Opener, encoding: str | None) -> Backend:
    if callable(backend):
        return backend()
    # Loading the model would add a tenth to a short run that stays in the kernel.
    from ..translate import translate

    return open_backend(backend, translate(puzzle), encoding)


def _run(
    puzzle: Puzzle,
    backend: Opener,
    encoding: str | None,
    timeout: float | None,
    ask: Callable[[Backend, Deadline, int | None], Search],
    limit: int | None,
) -> tuple[Search, Stats]:
    deadline = Deadline(timeout)
    with _open(puzzle, backend, encoding) as solver:
        if timeout is not None:
            deadline.restart(max(deadline.remaining, min(timeout, _SECONDS_AFTER_LOADING)))
        start = perf_counter()
        search = ask(solver, deadline, limit)
        seconds = perf_counter() - start
    variables, clauses = solver.formula_size or (None, None)
    return search, Stats(
        solver.name, seconds, solver.attempts, variables, clauses, search.reason, **solver.effort
    )
