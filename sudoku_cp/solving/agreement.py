"""Put puzzles to several back ends and to peers, and compare what they say."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..backends import FASTEST, Trait, backend_class, having, require_encoding
from ..backends.choices import Solver, solvers_in
from ..core.deadline import Deadline
from ..core.errors import InternalError, ProgramError, UsageError
from ..core.results import Doubt, Result, Stats, Status
from ..formats import as_puzzle
from ..puzzle import Puzzle, Solution
from ..translate import translate
from .doubts import judged
from .peers import (
    DEFAULT_TIMEOUT,
    Fault,
    Peer,
    PeerResult,
    PeerSource,
    judge,
    peers_of,
    require_plain,
)
from .shrinking import simplest
from .verdicts import SolveResult, solve

BACK_ENDS = "back ends"
"""Where peers go by their names, this stands for a disagreement among the back ends."""
BATCH = 100
"""Puzzles for one run of a peer."""
BESIDE_PEERS = (having(Trait.LEARNS)[0], FASTEST)
"""The default back ends when there is a peer: two quick ones."""
_SHRINKING_SECONDS = 20


@dataclass(frozen=True)
class CrosscheckResult(Result):
    puzzle: Puzzle
    results: Mapping[str, SolveResult]
    """By back end. One whose answer failed the checker has the status `error`."""
    doubt: Doubt | None = None
    """The back ends are compared on the puzzle as read. Only `status` is held back."""
    peers: Mapping[str, PeerResult] = field(default_factory=dict)
    shrunk: Mapping[str, "CrosscheckResult"] = field(default_factory=dict)
    """By who is at fault, the check of a simpler puzzle that shows the same."""
    case: str | None = None
    """For a puzzle that `fuzz` made, its kind."""

    @property
    def agree(self) -> bool:
        """Whether every back end and peer finished, and all said the same."""
        return not (self.disagree or self.unfinished or self._verdict is Status.ERROR)

    @property
    def disagree(self) -> bool:
        """Whether two answers contradict each other, one fails the checker, or a peer is wrong."""
        return self.status is Status.ERROR or any(each.is_wrong for each in self.peers.values())

    @property
    def unfinished(self) -> tuple[str, ...]:
        """The back ends and peers that hit a limit."""
        return tuple(name for name, each in self._answers if each.status is Status.UNKNOWN)

    @property
    def status(self) -> Status:
        """The verdict of the back ends that finished; `error` if they have no common one."""
        return Status.UNKNOWN if self.doubt else self._verdict

    @property
    def solution(self) -> Solution | None:
        """The first that was found."""
        return next((each.solution for _, each in self._answers if each.solution), None)

    @property
    def _answers(self) -> list[tuple[str, SolveResult | PeerResult]]:
        return [*self.results.items(), *self.peers.items()]

    @property
    def _verdict(self) -> Status:
        verdicts = {each.status for each in self.results.values()} - {Status.UNKNOWN}
        if len(verdicts) != 1:
            return Status.ERROR if verdicts else Status.UNKNOWN
        [verdict] = verdicts
        # Even a search that was cut short refutes "none" or "unique" with the solution it holds.
        found = {each.solution for _, each in self._answers if each.solution is not None}
        most = {Status.NONE: 0, Status.UNIQUE: 1}.get(verdict, len(found))
        return verdict if len(found) <= most else Status.ERROR


def crosscheck(
    puzzle: Puzzle | str,
    *,
    backends: Iterable[str] | str | None = None,
    timeout: float | None = None,
    peers: Mapping[str, PeerSource] | None = None,
    shrink: bool = False,
) -> CrosscheckResult:
    """Compare verdicts, and solutions where unique. `timeout` is for each back end and peer.

    Without `backends`, it asks sat, cpsat, csp, mrv and native; for a variant or a board above
    9x9, it asks sat, cadical, cpsat and native; beside `peers`, sat and native. A peer is a command
    or a function of the puzzle's line. `shrink` looks for a simpler puzzle with the same fault.
    """
    crosschecker = CrossChecker(backends, peers, timeout, shrink)
    [result] = crosschecker.completed([crosschecker.backends.run(puzzle)])
    return result


@dataclass(frozen=True)
class BackendCheck:
    """The back ends' part of a cross-check, which any worker can do."""

    solvers: tuple[Solver, ...] | None
    timeout: float | None
    for_peers: bool

    def run(self, puzzle: Puzzle | str) -> CrosscheckResult:
        puzzle = as_puzzle(puzzle)
        if self.for_peers:
            require_plain(puzzle)
        model = translate(puzzle)
        # On a variant or a large board, a solver that learns nothing from a dead end takes hours.
        is_small = model.is_plain and model.size <= 9
        usual = map(Solver, having(Trait.QUICK_ON_CLASSICS if is_small else Trait.LEARNS))
        as_read = puzzle.as_read() if puzzle.notes.holds_back else puzzle
        able = []
        for solver in self.solvers or usual:
            if not (reason := backend_class(solver.backend).refusal(model)):
                able.append(solver)
            elif self.solvers:
                raise UsageError(f"the {solver.backend} back end {reason}")
        answers = {str(solver): self._answer(as_read, solver) for solver in able}
        result = CrosscheckResult(puzzle, answers)
        return replace(result, doubt=judged(puzzle, result.status, result.solution)[1])

    def _answer(self, puzzle: Puzzle, solver: Solver) -> SolveResult:
        try:
            return solve(
                puzzle, backend=solver.backend, encoding=solver.encoding, timeout=self.timeout
            )
        except (InternalError, ProgramError) as error:
            stats = Stats(solver.backend, 0, reason=str(error))
            return SolveResult(puzzle, Status.ERROR, None, None, stats)


class CrossChecker:
    """Adds the peers' answers to the back ends', and shrinks the first case of each fault."""

    def __init__(
        self,
        backends: Iterable[str] | str | None,
        peers: Mapping[str, PeerSource] | None,
        timeout: float | None,
        shrink: bool,
    ) -> None:
        Deadline(timeout)  # Refuses a bad limit before any work.
        self.peers = peers_of(peers)
        if backends is None and self.peers:
            backends = BESIDE_PEERS
        solvers = None if backends is None else _solvers(backends, len(self.peers))
        for name in self.peers.keys() & {BACK_ENDS, *map(str, solvers or ())}:
            raise UsageError(f"{name} names a back end too; give the peer another name")
        self.backends = BackendCheck(solvers, timeout, bool(self.peers))
        self._timeout = DEFAULT_TIMEOUT if timeout is None else timeout
        self._shrink = shrink
        self._seen: set[Hashable] = set()

    def completed(
        self, checks: Sequence[CrosscheckResult], patient: bool = True
    ) -> Iterator[CrosscheckResult]:
        """Unless `patient`, a peer that runs out of time is spared the rest of these puzzles."""
        answers = {name: _ask(peer, checks, self._timeout) for name, peer in self.peers.items()}
        for check in checks:
            result = replace(check, peers={name: next(each) for name, each in answers.items()})
            if not patient:
                for name, each in result.peers.items():
                    if each.fault is Fault.TIMEOUT:
                        del answers[name]
            yield replace(result, shrunk=dict(self._new_faults(result))) if self._shrink else result

    def _new_faults(self, result: CrosscheckResult) -> Iterator[tuple[str, CrosscheckResult]]:
        for name, fault in _faults(result).items():
            kind = name, fault, result.status
            if kind not in self._seen and (simpler := self._shrunk(result, name)) is not None:
                self._seen.add(kind)
                yield name, simpler

    def _shrunk(self, result: CrosscheckResult, name: str) -> CrosscheckResult | None:
        # A simpler puzzle may well make a solver hang, which must not use up the time.
        times = [each.seconds for each in result.peers.values()]
        times += [each.stats.seconds for each in result.results.values()]
        timeout = min(self._timeout, 1 + 3 * max(times))
        backends, fault = replace(self.backends, timeout=timeout), _faults(result)[name]
        failures: dict[Puzzle, CrosscheckResult] = {}

        def fails(puzzle: Puzzle) -> bool:
            check = backends.run(puzzle)
            if peer := self.peers.get(name):
                check = replace(check, peers={name: next(_ask(peer, [check], timeout))})
            if _faults(check).get(name) == fault:
                failures[puzzle] = check
            return puzzle in failures

        if not fails(result.puzzle):
            return None
        deadline = Deadline(_SHRINKING_SECONDS)
        return failures[simplest(result.puzzle, result.solution, fails, deadline)]


def _solvers(backends: Iterable[str] | str, peer_count: int) -> tuple[Solver, ...]:
    solvers = solvers_in(backends)
    for solver in solvers:
        if solver.backend == "auto":
            raise UsageError("a cross-check needs named back ends; auto is one of the others")
        require_encoding(*solver)
    if len(solvers) < (1 if peer_count else 2):
        raise UsageError("a cross-check needs at least two different back ends, or one and a peer")
    return tuple(solvers)


def _ask(peer: Peer, checks: Sequence[CrosscheckResult], timeout: float) -> Iterator[PeerResult]:
    truths = {check.puzzle: check._verdict for check in checks}

    def by_the_back_ends(puzzle: Puzzle, text: str) -> PeerResult:
        return judge(puzzle, text, truths[puzzle], timeout)

    for start in range(0, len(checks), BATCH):
        puzzles = [check.puzzle for check in checks[start : start + BATCH]]
        yield from peer.results(puzzles, by_the_back_ends, timeout)


def _faults(result: CrosscheckResult) -> dict[str, Hashable]:
    """What is wrong, by who is at fault, in terms that another puzzle can share."""
    faults: dict[str, Hashable] = {
        name: (each.fault, each.status) for name, each in result.peers.items() if each.is_wrong
    }
    return {**faults, BACK_ENDS: Status.ERROR} if result.status is Status.ERROR else faults
