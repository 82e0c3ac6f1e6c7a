"""The one way through many puzzles: entries go in, and their outcomes come out in order.

Classic puzzles travel in blocks. A job that can take a block whole never builds an object for each
of its puzzles, and neither need whoever receives the results.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from ..core.errors import SudokuError
from ..formats import unpacked
from ..formats.entry import BadEntry, Block, Entry, Item
from ..parallel.workers import Workers
from ..puzzle import Puzzle

R = TypeVar("R")

_KINDS = 3


class EntryResult(Generic[R]):
    """The result for one puzzle, with its place in the input and the reader's warnings."""

    def __init__(self, entry: Entry, result: R) -> None:
        self.source, self.warnings, self.result = entry.source, entry.warnings, result
        self.fields = entry.fields


class BlockResults(ABC, Generic[R]):
    """The results for a block's puzzles, as text. A result object is built only on request."""

    def __init__(self, block: Block, kinds: bytes | None = None) -> None:
        self.block = block
        self.kinds = kinds or bytes(len(block))
        """0, 1 or 2 for each puzzle. Results of one kind differ only in `grids` and `values`."""

    @abstractmethod
    def result(self, index: int) -> R: ...

    def examples(self) -> dict[int, R]:
        """The first result of each kind."""
        kinds = self.kinds
        return {kind: self.result(kinds.index(kind)) for kind in range(_KINDS) if kind in kinds}

    def grids(self) -> dict[str, Sequence[bytes]]:
        """The grids of each result, by the name of their field; empty where it has none."""
        return {"puzzle": self.block.texts()}

    def values(self) -> dict[str, Sequence[Any]]:
        """The other fields that differ within a kind."""
        return {}


class EntryBlock(BlockResults[Entry]):
    """A block as the result of a job that passes its puzzles on."""

    def result(self, index: int) -> Entry:
        return self.block.entry(index)

    def grids(self) -> dict[str, Sequence[bytes]]:
        if stored := self.block.stored_solutions:
            return {**super().grids(), "solution": replace(self.block, cells=stored).texts()}
        return super().grids()


Outcome = EntryResult[R] | BlockResults[R] | BadEntry


class Job(NamedTuple, Generic[R]):
    """What is done to each puzzle."""

    on_entry: Callable[[Entry], R]
    on_block: Callable[[Block], Iterable[BlockResults[R] | Entry]] | None = None
    """The same, done in the kernel. It hands back the entries that it leaves to `on_entry`."""


PASS_ON: Job[Entry] = Job(lambda entry: entry, lambda block: [EntryBlock(block)])


def on_puzzle(function: Callable[..., R], **options: Any) -> Job[R]:
    """The job that calls `function(puzzle, **options)`."""
    return Job(partial(_call_on_puzzle, partial(function, **options)))


def stream(
    job: Job[R], items: Iterable[Item], workers: Workers
) -> Generator[Outcome[R], None, None]:
    """Do `job` on every puzzle. One that fails leaves a BadEntry in its place; the rest go on."""
    items = items if job.on_block else unpacked(items)
    done = workers.map(partial(_on_item, job), items, lambda item: isinstance(item, Block))
    with closing(done):
        for parts in done:
            for part in parts:
                # Not in the kernel's threads, where a long search could not be interrupted.
                yield _on_entry(job, part) if isinstance(part, Entry) else part


def raising(
    outcomes: Generator[Outcome[R], None, None],
) -> Iterator[EntryResult[R] | BlockResults[R]]:
    """For callers in Python, to whom a bad entry is an exception."""
    with closing(outcomes):
        for outcome in outcomes:
            if isinstance(outcome, BadEntry):
                raise outcome.error or outcome.as_error()
            yield outcome


def except_for(
    indices: Iterable[int], block: Block, results: Callable[[slice], BlockResults[R]]
) -> Iterator[BlockResults[R] | Entry]:
    """For `on_block`: the entries at `indices`, and `results(span)` for each span around them."""
    start = 0
    for index in (*indices, len(block)):
        if start < index:
            yield results(slice(start, index))
        if index < len(block):
            yield block.entry(index)
        start = index + 1


def _on_item(job: Job[R], item: Item) -> Sequence[Outcome[R] | Entry]:
    if isinstance(item, Block):
        assert job.on_block
        return list(job.on_block(item))
    return [item if isinstance(item, BadEntry) else _on_entry(job, item)]


def _on_entry(job: Job[R], entry: Entry) -> EntryResult[R] | BadEntry:
    try:
        return EntryResult(entry, job.on_entry(entry))
    except SudokuError as error:
        return BadEntry.of(entry.source, error, entry.fields)


def _call_on_puzzle(function: Callable[[Puzzle], R], entry: Entry) -> R:
    return function(entry.puzzle)
