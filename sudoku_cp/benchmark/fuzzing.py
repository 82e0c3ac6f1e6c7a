"""Look for a solver's bugs with puzzles of our own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ..core.arguments import whole_number
from ..core.errors import UsageError
from ..generator.isomorphism import is_plain
from ..parallel.workers import WorkerPool, Workers
from ..puzzle import Puzzle, Size
from ..solving.agreement import BATCH, CrossChecker, CrosscheckResult
from ..solving.peers import DEFAULT_TIMEOUT, PeerSource, require_plain
from .cases import Cases


def fuzz(
    n: int = 100,
    *,
    peers: Mapping[str, PeerSource] | None = None,
    backends: Iterable[str] | str | None = None,
    seed: int = 0,
    size: Size = 9,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[CrosscheckResult]:
    """Yield `crosscheck` of `n` seeded cases, with the first of each fault shrunk.

    A peer that runs out of time on a case is spared the next ones of that kind.
    """
    if not isinstance(n, int) or n < 1:
        raise UsageError(f"the number of cases must be at least 1, not {n!r}")
    crosschecker = CrossChecker(
        backends, peers, DEFAULT_TIMEOUT if timeout is None else timeout, True
    )
    empty = Puzzle.empty(size)
    if crosschecker.peers:
        require_plain(empty)
    if not is_plain(empty):
        raise UsageError(f"cases are made for a square board with boxes, not for {size}")
    return _results(
        crosschecker, Cases(size, whole_number("seed", seed)), n, Workers(jobs, scheduler)
    )


def _results(
    crosschecker: CrossChecker, cases: Cases, n: int, workers: Workers
) -> Iterator[CrosscheckResult]:
    with WorkerPool(workers) as pool:
        for place, (kind, make) in enumerate(cases.kinds.items()):
            numbers = range(len(range(place, n, len(cases.kinds))))
            for start in numbers[::BATCH]:
                puzzles = map(make, numbers[start : start + BATCH])
                checks = pool.map(crosschecker.backends.run, puzzles)
                named = [replace(check, case=kind) for check in checks]
                yield from crosschecker.completed(named, patient=False)
