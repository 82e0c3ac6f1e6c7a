"""`solve` as a job of the stream, for the command and for `solve_many`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from ..core.deadline import Deadline
from ..formats.entry import Block, Entry, Item
from ..kernel import classic
from ..parallel.workers import Workers
from .stream import BlockResults, EntryResult, Job, except_for, on_puzzle, raising, stream
from .verdicts import SolveResult, kernel_result, solve, suits_kernel


def solve_many(
    puzzles: Iterable[Any],
    *,
    backend: str = "auto",
    first: bool = False,
    timeout: float | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[SolveResult]:
    """Yield `solve` of each puzzle, in order, reading only a bounded distance ahead.

    A puzzle may be a Puzzle, its text, or its digits (flat or in rows), so an (N, 81) or (N, 9, 9)
    array works. Bad input raises once the results before it are out.
    """
    from ..formats.values import items_of

    job = solve_job(backend=backend, first=first, timeout=timeout, encoding=encoding)
    return _each_result(
        job, items_of(puzzles, in_blocks=bool(job.on_block)), Workers(jobs, scheduler)
    )


def solve_job(
    backend: str, first: bool, timeout: float | None, encoding: str | None
) -> Job[SolveResult]:
    Deadline(timeout)  # Refuses a bad limit before any work.
    job = on_puzzle(solve, backend=backend, first=first, timeout=timeout, encoding=encoding)
    if suits_kernel(backend, encoding, timeout):
        return Job(job.on_entry, partial(_solve_block, limit=1 if first else 2))
    return job


class SolvedBlock(BlockResults[SolveResult]):
    """The kernel's answers. A puzzle's kind is the number of solutions found."""

    def __init__(self, block: Block, solved: classic.Solved, limit: int, seconds: float) -> None:
        super().__init__(block, solved.counts)
        self.solved = solved
        self._limit, self._seconds_each = limit, seconds

    def result(self, index: int) -> SolveResult:
        puzzle = self.block.entry(index).puzzle
        return kernel_result(puzzle, self._limit, self.solved, index, self._seconds_each)

    def grids(self) -> dict[str, Sequence[bytes]]:
        grids = {**super().grids(), "solution": self.solved.each_solution()}
        if 2 in self.kinds:
            grids["second_solution"] = self.solved.each_second_solution()
        return grids


def _solve_block(block: Block, limit: int) -> Iterator[BlockResults[SolveResult] | Entry]:
    start = perf_counter()
    solved = classic.solve_block(block.cells, limit)
    seconds = (perf_counter() - start) / len(block)
    return except_for(
        solved.unsettled(),
        block,
        lambda span: SolvedBlock(block.part(span), solved.part(span), limit, seconds),
    )


def _each_result(
    job: Job[SolveResult], items: Iterable[Item], workers: Workers
) -> Iterator[SolveResult]:
    from .lazy_result import lazy_results

    for outcome in raising(stream(job, items, workers)):
        if isinstance(outcome, EntryResult):
            yield outcome.result
        else:
            yield from lazy_results(outcome)
