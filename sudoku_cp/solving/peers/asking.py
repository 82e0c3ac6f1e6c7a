"""Put puzzles to a peer, and find out which of them it crashes or hangs on."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from time import perf_counter

from ...core.board import Board
from ...core.deadline import Deadline
from ...core.errors import LimitError, UsageError
from ...core.results import Status
from ...parallel.program import Program, Run
from ...puzzle import Puzzle
from .judging import Fault, PeerResult
from .protocol import as_answer, question

DEFAULT_TIMEOUT = 10.0

PeerSource = str | Sequence[str] | Callable[[str], object]
"""A command, as text or words, or a function of a puzzle's line."""
Judge = Callable[[Puzzle, str], PeerResult]


class Peer(ABC):
    @abstractmethod
    def results(
        self, puzzles: Sequence[Puzzle], judge: Judge, timeout: float
    ) -> Iterator[PeerResult]:
        """One for each puzzle. Slow work is done only when its result is asked for."""


def peers_of(sources: Mapping[str, PeerSource] | None) -> dict[str, Peer]:
    """Any refusal comes now, before the first puzzle."""
    if not isinstance(sources, Mapping | None):
        raise UsageError('peers takes commands or functions by name, as in {"mine": "./solver"}')
    return {
        str(name): FunctionPeer.of(source, name)
        if callable(source)
        else ProgramPeer(Program.of(source, name))
        for name, source in (sources or {}).items()
    }


def require_plain(puzzle: Puzzle) -> None:
    board = puzzle.board
    if puzzle.rules or puzzle.candidates or not board.box or board != Board.of(board.size):
        raise UsageError("peers read bare lines, so they take plain puzzles with the usual boxes")


@dataclass(frozen=True)
class ProgramPeer(Peer):
    """One run serves many puzzles, but blame is laid only after a run on the puzzle alone."""

    program: Program

    def results(
        self, puzzles: Sequence[Puzzle], judge: Judge, timeout: float
    ) -> Iterator[PeerResult]:
        for _, alike in groupby(puzzles, lambda puzzle: puzzle.size):
            yield from self._together(list(alike), judge, timeout)

    def run(self, puzzles: Sequence[Puzzle], timeout: float) -> Run:
        return self.program.run("".join(f"{question(p)}\n" for p in puzzles), Deadline(timeout))

    def _together(
        self, puzzles: list[Puzzle], judge: Judge, timeout: float
    ) -> Iterator[PeerResult]:
        if len(puzzles) == 1:
            yield self._alone(puzzles[0], judge, timeout)
            return
        run = self.run(puzzles, timeout)
        lines = run.output.splitlines()
        if len(lines) == len(puzzles) and not (run.was_killed or run.flooded):
            for puzzle, line in zip(puzzles, lines):
                result = replace(judge(puzzle, line), seconds=run.seconds / len(puzzles))
                if result.fault:
                    alone = self._alone(puzzle, judge, timeout)
                    reason = f"{result.reason}; but only among other puzzles, not on this one alone"
                    result = alone if alone.fault else replace(result, reason=reason)
                yield result
            return
        crashed = run.was_killed or (run.code and len(lines) < len(puzzles))
        is_unexplained = crashed and not (run.timed_out or run.flooded)
        for number, puzzle in enumerate(puzzles, 1):
            result = self._alone(puzzle, judge, timeout)
            is_unexplained = is_unexplained and not result.fault
            if is_unexplained and number == len(puzzles):
                reason = f"given the {number} puzzles up to this one at once, it {run.ending}"
                result = replace(result, fault=Fault.CRASH, reason=f"{reason}; none fails alone")
            yield result

    def _alone(self, puzzle: Puzzle, judge: Judge, timeout: float) -> PeerResult:
        run = self.run([puzzle], timeout)
        if run.timed_out:
            result = _late(timeout)
        elif run.flooded:
            result = PeerResult(Status.ERROR, Fault.NONSENSE, f"it {run.ending}")
        elif not (run.output or run.code):
            result = PeerResult(Status.ERROR, Fault.NO_ANSWER, "it printed nothing")
        else:
            # With one puzzle, an answer may take several lines.
            result = judge(puzzle, " ".join(run.output.splitlines()))
            if run.was_killed or (run.code and (not run.output or result.fault is Fault.NONSENSE)):
                result = PeerResult(Status.ERROR, Fault.CRASH, f"it {run.ending}")
        return replace(result, seconds=run.seconds)


@dataclass(frozen=True)
class FunctionPeer(Peer):
    """It runs in a child process, so that it can be stopped and cannot take us down with it."""

    name: str
    pickled: bytes

    @staticmethod
    def of(function: Callable[[str], object], name: str) -> "FunctionPeer":
        import cloudpickle

        try:
            return FunctionPeer(name, cloudpickle.dumps(function))
        except (pickle.PicklingError, TypeError) as error:
            raise UsageError(f"{name}: it cannot be sent to a child process: {error}") from None

    def results(
        self, puzzles: Sequence[Puzzle], judge: Judge, timeout: float
    ) -> Iterator[PeerResult]:
        from ...parallel import child

        for puzzle in puzzles:
            deadline = Deadline()
            steps = child.stream(self._answer, puzzle, deadline=deadline)
            start = perf_counter()
            try:
                next(steps)
                start = perf_counter()
                deadline.restart(timeout)
                [answer] = steps
            except child.ChildDied as death:
                answer = PeerResult(Status.ERROR, Fault.CRASH, str(death))
            except LimitError:
                answer = _late(timeout)
            seconds = perf_counter() - start
            result = answer if isinstance(answer, PeerResult) else judge(puzzle, answer)
            yield replace(result, seconds=seconds)

    def _answer(self, puzzle: Puzzle) -> Iterator[str | PeerResult]:
        try:
            function = pickle.loads(self.pickled)
        except Exception as error:
            raise UsageError(f"{self.name}: a child process cannot load it: {error}") from None
        yield "loaded, so the clock may start"
        try:
            answer: str | PeerResult = as_answer(function(question(puzzle)), puzzle.board)
        except (Exception, SystemExit) as error:
            answer = PeerResult(Status.ERROR, Fault.CRASH, f"it raised {error!r:.200}")
        yield answer


def _late(timeout: float) -> PeerResult:
    return PeerResult(Status.UNKNOWN, Fault.TIMEOUT, f"it was stopped after {timeout:g} s")
