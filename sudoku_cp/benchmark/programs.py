"""Race whole programs file to file: outside solvers, and our own command run in the same way."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice

from ..backends.choices import Solver
from ..core.board import Board
from ..core.errors import UsageError
from ..parallel.program import Program, Run
from ..puzzle import Puzzle
from ..solving.agreement import BATCH
from ..solving.peers import DEFAULT_TIMEOUT, Fault, ProgramPeer, judge_grid, require_plain

_RUNS = 3
_LONG_RUN_SECONDS = 5
"""A run this long is steady enough not to be repeated."""
_MOST_RETRIED = 20
"""Failures to look for by running a program again."""


@dataclass(frozen=True)
class Failure:
    puzzle: str
    fault: Fault
    reason: str | None


@dataclass(frozen=True)
class ProgramTime:
    """One program on the whole file. Times are the best of a few runs."""

    backend: str
    solved: int
    wrong: int
    """Answers that are wrong or missing."""
    timed_out: bool
    seconds: float | None = None
    startup_seconds: float | None = None
    """The time for a file that holds one finished grid."""
    ratio: float | None = None
    """For a peer: the time of our first back end, divided by this one."""
    net_ratio: float | None = None
    """The same with both start-ups taken off; None if the file is too short to tell."""
    failures: tuple[Failure, ...] = ()

    @property
    def net_seconds(self) -> float | None:
        if self.seconds is None or self.startup_seconds is None:
            return None
        # Start-up varies from run to run, and would drown a smaller remainder.
        net = self.seconds - self.startup_seconds
        return net if net > self.startup_seconds / 2 else None


def time_programs(
    puzzles: Sequence[Puzzle],
    ours: Sequence[Solver],
    peers: Mapping[str, str],
    first: bool,
    timeout: float | None,
) -> list[ProgramTime]:
    """Our times, then the peers'. `timeout` is per puzzle, so a program gets their sum."""
    for puzzle in puzzles:
        require_plain(puzzle)
    if len({puzzle.size for puzzle in puzzles}) > 1:
        raise UsageError("peers race on plain puzzles of one size only")
    programs = {name: Program.of(command, name) for name, command in peers.items()}
    timer = _Timer(puzzles, DEFAULT_TIMEOUT if timeout is None else timeout)
    theirs = [timer.measure(name, ProgramPeer(each)) for name, each in programs.items()]
    own = [
        timer.measure(str(each), ProgramPeer(Program(tuple(_our_command(each, first)))))
        for each in ours
    ]
    return own + [
        replace(
            peer,
            ratio=_ratio(own[0].seconds, peer.seconds),
            net_ratio=_ratio(own[0].net_seconds, peer.net_seconds),
        )
        for peer in theirs
    ]


class _Timer:
    def __init__(self, puzzles: Sequence[Puzzle], timeout: float) -> None:
        self._puzzles, self._timeout, self._limit = puzzles, timeout, timeout * len(puzzles) + 1
        self._judge = cache(partial(judge_grid, timeout=self._limit))
        self._trivial = [puzzles[0].with_givens(_finished_grid(puzzles[0].board))]

    def measure(self, name: str, peer: ProgramPeer) -> ProgramTime:
        """A program that is late or wrong in any run gets no time."""
        times: list[float] = []
        while len(times) < _RUNS and sum(times) < _LONG_RUN_SECONDS:
            run = peer.run(self._puzzles, self._limit)
            results = map(self._judge, self._puzzles, run.output.splitlines())
            solved = sum(not each.fault for each in results)
            if run.timed_out or solved < len(self._puzzles):
                return self._failed(name, peer, run, solved)
            times.append(run.seconds)
        startup = min(peer.run(self._trivial, self._limit).seconds for _ in range(_RUNS))
        return ProgramTime(name, len(self._puzzles), 0, False, min(times), startup)

    def _failed(self, name: str, peer: ProgramPeer, run: Run, solved: int) -> ProgramTime:
        if run.code and not (run.output or run.timed_out):
            trivial = peer.run(self._trivial, self._limit)
            if trivial.code and not trivial.output:
                raise UsageError(f"{name} {run.ending}")
        lines = run.output.splitlines()
        if len(lines) == len(self._puzzles):
            results = zip(self._puzzles, map(self._judge, self._puzzles, lines))
            failures = [Failure(p.to_line(), r.fault, r.reason) for p, r in results if r.fault]
        else:
            failures = list(islice(self._retried(peer), _MOST_RETRIED))
        wrong = 0 if run.timed_out else len(self._puzzles) - solved
        return ProgramTime(name, solved, wrong, run.timed_out, failures=tuple(failures))

    def _retried(self, peer: ProgramPeer) -> Iterator[Failure]:
        """With lines missing or added, only smaller runs can tell which puzzles are to blame."""
        for start in range(0, len(self._puzzles), BATCH):
            puzzles = self._puzzles[start : start + BATCH]
            for puzzle, result in zip(
                puzzles, peer.results(puzzles, self._judge, self._timeout + 1)
            ):
                if result.fault:
                    yield Failure(puzzle.to_line(), result.fault, result.reason)
                if result.fault is Fault.TIMEOUT:
                    return


def _our_command(solver: Solver, first: bool) -> list[str]:
    words = [sys.executable, "-m", "sudoku_cp", "solve", "{input}", "--jobs", "1"]
    words += ["--backend", solver.backend]
    if solver.encoding:
        words += ["--encoding", solver.encoding]
    return [*words, "--first"] if first else words


def _finished_grid(board: Board) -> list[int]:
    height, width = board.box or (1, board.size)
    lines = range(board.size)
    return [(r % height * width + r // height + c) % board.size + 1 for r in lines for c in lines]


def _ratio(ours: float | None, theirs: float | None) -> float | None:
    return ours / theirs if ours and theirs else None
