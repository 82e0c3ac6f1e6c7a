"""Drop repeats: puzzles of one class, or puzzles whose solutions are."""

from collections.abc import Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..checker import violation
from ..core.board import Digits
from ..core.errors import UsageError
from ..core.results import Status
from ..formats.entry import BadEntry, Block, Entry, Item
from ..generator.isomorphism import canonical, class_of
from ..kernel import classic
from ..parallel.workers import Workers
from ..puzzle import Puzzle
from ..solving import solve
from ..solving.stream import (
    BlockResults,
    EntryBlock,
    EntryResult,
    Job,
    Outcome,
    except_for,
    raising,
    stream,
)

KEYS = ("puzzle", "solution")
_BY_PUZZLE = "it has no single solution, so it was compared by its givens and any stored solution"


def dedupe(
    puzzles: Iterable[Any], *, against: Iterable[Any] = (), by: str = "puzzle"
) -> Iterator[Puzzle]:
    """Yield the first puzzle of each class, leaving out the classes that `against` has.

    With `by="solution"` it is the class of the solution that counts. Both take what `solve_many`
    takes.
    """
    for item in first_of_each(puzzles, against, by):
        yield from (e.puzzle for e in item.entries()) if isinstance(item, Block) else [item.puzzle]


def first_of_each(
    puzzles: Iterable[Any], against: Iterable[Any], by: str
) -> Iterator[Entry | Block]:
    from ..formats.values import items_of

    deduper = Deduper(by, Workers(1))
    deduper.exclude(items_of(against, in_blocks=True))
    for outcome in raising(deduper.firsts(items_of(puzzles, in_blocks=True))):
        yield outcome.result if isinstance(outcome, EntryResult) else outcome.block


class Deduper:
    """Remembers every class that it has seen."""

    def __init__(self, by: str, workers: Workers, timeout: float | None = None) -> None:
        if by not in KEYS:
            raise UsageError(f"dedupe goes by {' or '.join(KEYS)}, not by {by!r}")
        self._settings, self._workers = _Settings(by == "solution", False, timeout), workers
        self._seen: set[Hashable] = set()

    def exclude(self, items: Iterable[Item]) -> None:
        for outcome in self._classified(items, self._settings):
            if isinstance(outcome, BadEntry):
                # Going on could let the unread puzzle leak through.
                raise outcome.as_error()
            self._seen.update(_classes(outcome))

    def firsts(
        self, items: Iterable[Item], rewrite: bool = False
    ) -> Generator[Outcome[Entry], None, None]:
        """The items of classes not yet seen; with `rewrite`, in their canonical forms."""
        for outcome in self._classified(items, self._settings._replace(rewrite=rewrite)):
            if isinstance(outcome, BadEntry):
                yield outcome
            elif isinstance(outcome, EntryResult):
                entry, classes = outcome.result
                if self._seen.isdisjoint(classes):
                    yield EntryResult(entry, entry)
                self._seen.update(classes)
            elif new := self._new_among(_classes(outcome)):
                block = outcome.block
                yield EntryBlock(block if len(new) == len(block) else block.select(new))

    def _classified(self, items: Iterable[Item], settings: "_Settings") -> Iterator[Outcome[Any]]:
        job: Job[Any] = Job(partial(_classify, settings), partial(_classify_block, settings))
        with closing(stream(job, items, self._workers)) as outcomes:
            yield from outcomes

    def _new_among(self, classes: Sequence[Hashable]) -> list[int]:
        new = []
        for index, each in enumerate(classes):
            if each not in self._seen:
                self._seen.add(each)
                new.append(index)
        return new


class _Settings(NamedTuple):
    by_solution: bool
    rewrite: bool
    timeout: float | None


class _ClassifiedBlock(EntryBlock):
    def __init__(self, block: Block, forms: bytes) -> None:
        super().__init__(block)
        self.classes = classic.each_of(forms)


def _classes(outcome: Outcome[Any]) -> Sequence[Hashable]:
    if isinstance(outcome, _ClassifiedBlock):
        return outcome.classes
    assert isinstance(outcome, EntryResult)
    classes: Sequence[Hashable] = outcome.result[1]
    return classes


def _classify(settings: _Settings, entry: Entry) -> tuple[Entry, list[Hashable]]:
    """The entry as it will be written, and the classes of which any one makes it a repeat."""
    puzzle, stored = entry.puzzle, entry.stored_solution
    if settings.rewrite:
        entry = replace(entry, puzzle=canonical(puzzle), stored_solution=None)
    if not settings.by_solution:
        return entry, [class_of(puzzle)]
    solved = solve(puzzle, timeout=settings.timeout)
    if solved.status is Status.UNIQUE and solved.solution:
        return entry, [_class_of_grid(puzzle, solved.solution.digits)]
    classes = [class_of(puzzle)]
    if stored and not violation(puzzle, stored):
        classes.append(_class_of_grid(puzzle, stored))
    return entry.with_warning(_BY_PUZZLE), classes


def _class_of_grid(puzzle: Puzzle, digits: Digits) -> Hashable:
    """The digits alone count, whatever rules led to them."""
    grid = Puzzle(replace(puzzle.board, layers=()), digits)
    return classic.grid_forms(bytes(digits)) if grid.is_classic else class_of(grid)


def _classify_block(settings: _Settings, block: Block) -> Iterable[BlockResults[Entry] | Entry]:
    solved = classic.solve_block(block.cells, 2) if settings.by_solution else None

    def classified(span: slice) -> _ClassifiedBlock:
        part = block.part(span)
        forms = b"" if solved and not settings.rewrite else classic.canonical(part.cells)
        if settings.rewrite:
            part = replace(part, cells=forms, stored_solutions=None)
        if solved:
            forms = classic.grid_forms(solved.part(span).packed())
        return _ClassifiedBlock(part, forms)

    return except_for(solved.other_than(None) if solved else (), block, classified)
