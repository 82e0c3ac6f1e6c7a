"""Python values as items of a stream: puzzles, their text, or their digits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from math import isqrt
from typing import Any, cast

from ..core.errors import InputError, SudokuError
from ..kernel.classic import text_of
from ..puzzle import Puzzle
from . import PuzzleReader, as_puzzle
from .entry import BadEntry, Block, Entry, Item, ReadOptions

_NAME = "<value>"
_BLOCK_SIZE, _ARRAY_BLOCK_SIZE = 512, 4096


@dataclass(frozen=True)
class _PuzzleBlock(Block):
    """A block that gives back the caller's own puzzles, with their titles and symbols."""

    own: tuple[Entry, ...] = ()

    @staticmethod
    def of(entries: tuple[Entry, ...]) -> "_PuzzleBlock":
        cells = text_of(b"".join(bytes(entry.puzzle.givens) for entry in entries))
        lines = [place_of(entry) for entry in entries]
        return _PuzzleBlock(_NAME, lines[0], cells, lines=lines, own=entries)

    def entry(self, index: int) -> Entry:
        return self.own[index]

    def part(self, span: slice) -> Block:
        return self if span == slice(0, len(self)) else self.of(self.own[span])

    def select(self, indices: Sequence[int]) -> Block:
        return self.of(tuple(self.own[index] for index in indices))


def items_of(values: Iterable[Any], in_blocks: bool) -> Iterator[Item]:
    """The first value that is no puzzle ends the items, as a BadEntry."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError("expected several puzzles; put one in a list, and use read for a file")
    if isinstance(values, PuzzleReader):
        return _until_bad(values.items_left())
    if hasattr(values, "__array__") and (array := _numbers(values)) is not None:
        return _of_array(array)
    items = _until_bad(
        Entry(f"{_NAME}:{number}", to_puzzle(value)) for number, value in enumerate(values, 1)
    )
    return _in_blocks(items) if in_blocks else items


def place_of(entry: Entry) -> int:
    """Which of the values it was, counted from 1."""
    return int(entry.source.rpartition(":")[2])


def _numbers(values: Any) -> Any:
    """As a NumPy array of several puzzles, if it holds numbers."""
    import numpy as np

    from .arrays import as_several

    array = np.asarray(values)
    return as_several(array) if array.dtype.kind in "iuf" and array.size else None


def _of_array(array: Any) -> Iterator[Item]:
    from .arrays import items_in

    for start in range(0, len(array), _ARRAY_BLOCK_SIZE):
        rows = array[start : start + _ARRAY_BLOCK_SIZE]
        yield from items_in(rows, _NAME, start + 1, ReadOptions(), _of_text)


def _of_text(text: str, place: str) -> Entry:
    return Entry(place, as_puzzle(text))


def _in_blocks(items: Iterable[Item]) -> Iterator[Item]:
    for is_classic, run in groupby(items, _suits_block):
        if not is_classic:
            yield from run
        while is_classic and (entries := tuple(islice(run, _BLOCK_SIZE))):
            yield _PuzzleBlock.of(cast(tuple[Entry, ...], entries))


def _suits_block(item: Item) -> bool:
    return isinstance(item, Entry) and item.puzzle.is_classic and not item.puzzle.notes.doubtful


def _until_bad(items: Iterable[Item]) -> Iterator[Item]:
    try:
        yield from items
    except SudokuError as error:
        yield BadEntry.of(_NAME, error)


def to_puzzle(value: Any) -> Puzzle:
    if isinstance(value, Puzzle | str) or not isinstance(value, Iterable):
        return as_puzzle(value)
    cells = value.tolist() if hasattr(value, "tolist") else list(value)
    if not isinstance(cells, list):
        return as_puzzle(cells)
    if getattr(value, "ndim", 0) > 2:
        raise InputError("expected one puzzle; solve_array, rate_array and dedupe_array take many")
    if cells and isinstance(cells[0], list | tuple):
        return Puzzle.from_rows(cells)
    side = isqrt(len(cells))
    if not cells or side * side != len(cells):
        raise InputError(f"{len(cells)} cells do not fill a square board")
    return Puzzle.from_rows([cells[start : start + side] for start in range(0, len(cells), side)])
