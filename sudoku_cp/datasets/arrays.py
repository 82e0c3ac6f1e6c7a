"""Many puzzles in, and NumPy arrays out."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.board import Board, Digits
from ..core.errors import UsageError
from ..core.results import Status
from ..formats.arrays import as_several
from ..formats.entry import Block
from ..formats.values import items_of, place_of
from ..kernel.classic import TO_DIGITS
from ..parallel.workers import Workers
from ..solving.solve_job import SolvedBlock, solve_job
from ..solving.stream import Job, on_puzzle, raising, stream
from .deduping import first_of_each


class SolvedArray(NamedTuple):
    solutions: NDArray[np.uint8]
    """All zeros where the status is `none` or `unknown`."""
    statuses: NDArray[np.str_]


def solve_array(
    puzzles: Iterable[Any],
    *,
    backend: str = "auto",
    first: bool = False,
    timeout: float | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> SolvedArray:
    """`solve_many` as two arrays. The grids have the shape that those of an input array had."""
    job = solve_job(backend=backend, first=first, timeout=timeout, encoding=encoding)
    grids, statuses = _Grids(), []
    for outcome in _outcomes(job, puzzles, Workers(jobs, scheduler)):
        if isinstance(outcome, SolvedBlock):
            status_of = {kind: example.status.value for kind, example in outcome.examples().items()}
            grids.add_packed(outcome.solved.packed())
            statuses += list(map(status_of.__getitem__, outcome.kinds))
        else:
            result = outcome.result
            solution = None if result.status is Status.UNKNOWN else result.solution
            grids.add(result.puzzle.board, solution.digits if solution else None)
            statuses.append(result.status.value)
    return SolvedArray(grids.array(like=puzzles), np.array(statuses, dtype=str))


def rate_array(
    puzzles: Iterable[Any],
    *,
    exact: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> NDArray[np.float64]:
    """The rating of each puzzle, or NaN where `rate` gives none."""
    from ..logic import rate

    job = on_puzzle(rate, exact=exact, timeout=timeout)
    outcomes = _outcomes(job, puzzles, Workers(jobs, scheduler))
    return np.array([outcome.result.rating for outcome in outcomes], dtype=np.float64)


def dedupe_array(
    puzzles: Any, *, against: Iterable[Any] = (), by: str = "puzzle", indices: bool = False
) -> NDArray[Any]:
    """The rows of an array that `dedupe` keeps; with `indices`, their positions instead."""
    array = np.asarray(puzzles)
    is_numbers = array.size and array.dtype.kind in "iuf"
    if not array.ndim or (is_numbers and len(as_several(array)) != len(array)):
        raise UsageError(f"an array of the shape {array.shape} is one puzzle, not several")
    rows: list[int] = []
    for item in first_of_each(array, against, by):
        rows += item.line_numbers if isinstance(item, Block) else [place_of(item)]
    kept = np.array(rows, dtype=np.intp) - 1
    return kept if indices else array[kept]


def _outcomes(job: Job[Any], puzzles: Iterable[Any], workers: Workers) -> Iterator[Any]:
    return raising(stream(job, items_of(puzzles, in_blocks=bool(job.on_block)), workers))


class _Grids:
    def __init__(self) -> None:
        self._values = bytearray()
        self._shape: tuple[int, ...] | None = None

    def add(self, board: Board, digits: Digits | None) -> None:
        self._demand(board.extent if len(board.grids) == 1 else (board.cell_count,))
        self._values += bytes([board.values[d - 1] for d in digits] if digits else board.cell_count)

    def add_packed(self, grids: bytes) -> None:
        self._demand((9, 9))
        self._values += grids.translate(TO_DIGITS)

    def array(self, like: Any) -> NDArray[np.uint8]:
        values = np.frombuffer(self._values, np.uint8).reshape(-1, *(self._shape or (9, 9)))
        shape = tuple(getattr(like, "shape", ()))
        return values.reshape(shape) if shape and np.prod(shape) == values.size else values

    def _demand(self, shape: tuple[int, ...]) -> None:
        if self._shape not in (None, shape):
            raise UsageError(f"one array cannot hold grids of the shapes {self._shape} and {shape}")
        self._shape = shape
