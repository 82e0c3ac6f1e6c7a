"""Arrays of puzzles as items of a stream."""

from collections.abc import Callable, Iterator
from math import isqrt
from typing import Any

import numpy as np

from ..core.board import MAX_SIZE
from ..core.errors import InputError, SudokuError
from ..core.text import as_number
from ..kernel.classic import text_of
from ..puzzle import Puzzle
from .alphabet import with_solution
from .entry import BadEntry, Block, Entry, Item, ReadOptions

_SHAPES = "(N, 81), (N, 9, 9), or (N, 2, 9, 9) with solutions"


def as_several(array: Any) -> Any:
    """A view with a puzzle, or a puzzle and its solution, at each first index."""
    shape = array.shape
    if array.dtype.kind in "US" and len(shape) == 1:
        return array
    if array.dtype.kind not in "iuf":
        raise InputError(f"the array holds {array.dtype}, not numbers or a text for each puzzle")
    if len(shape) == 4 and shape[3] == 1:
        return as_several(array[..., 0])
    # Sixteen rows of sixteen are one 16x16 or sixteen 4x4s; only the digits can tell.
    if _side(shape) and not (_side(shape[1:]) and array.max() <= isqrt(shape[1])):
        return array[np.newaxis]
    if _side(shape[1:]) or _has_solutions(array):
        return array
    if len(shape) == 4 and shape[1] == 1:
        return as_several(array[:, 0])
    raise InputError(f"the array has the shape {shape}; expected one such as {_SHAPES}")


def items_in(
    rows: Any,
    name: str,
    first: int,
    options: ReadOptions,
    read_text: Callable[[str, str], Entry | BadEntry],
) -> Iterator[Item]:
    """From a part of `as_several`, whose first row has the number `first`."""
    is_text = rows.dtype.kind in "US"
    grids = _digits_in(rows) if is_text else rows.reshape(len(rows), 1 + _has_solutions(rows), -1)
    fits = np.zeros(len(rows), bool)
    if grids.shape[2] == 81 and options.allow_classic:
        with np.errstate(invalid="ignore"):
            digits = grids.astype(np.uint8)
        fits = ((digits == grids) & (digits <= 9)).all(axis=(1, 2)) & digits[:, 1:].all(axis=(1, 2))
    start = 0
    for at in [*np.flatnonzero(~fits).tolist(), len(rows)]:
        if start < at:
            cells, *stored = (text_of(each.tobytes()) for each in digits[start:at].swapaxes(0, 1))
            yield Block(name, first + start, cells, stored[0] if stored else None)
        if at < len(rows):
            place = f"{name}:{first + at}"
            try:
                if is_text:
                    yield read_text(_text(rows[at : at + 1]), place)
                else:
                    yield _entry(grids[at], place, options)
            except SudokuError as error:
                yield BadEntry.of(place, error)
        start = at + 1


def _side(shape: tuple[int, ...]) -> int:
    """Of the board that an array of this shape fills, or 0."""
    side = isqrt(shape[0]) if len(shape) == 1 else shape[0] if shape else 0
    return side if 4 <= side <= MAX_SIZE and shape in ((side * side,), (side, side)) else 0


def _has_solutions(array: Any) -> bool:
    return array.shape[1:2] == (2,) and bool(_side(array.shape[2:]))


def _codes(texts: Any) -> Any:
    unit = texts.dtype.str[0] + ("u4" if texts.dtype.kind == "U" else "u1")
    return np.ascontiguousarray(texts).view(unit)


def _text(row: Any) -> str:
    """NumPy itself would make a broken string of a number that is no character."""
    if row.dtype.kind == "U":
        return str(_codes(row).astype("<u4"), "utf-32-le", "replace").rstrip("\0")
    return str(row.item(), errors="replace")


def _digits_in(texts: Any) -> Any:
    """The digits of plain lines. Any other text gets a number that is no digit."""
    codes = _codes(texts).reshape(len(texts), 1, -1).astype(np.int64)
    is_dot = codes == ord(".")
    may_count_from_zero = (is_dot.any(axis=2) & (codes == ord("0")).any(axis=2))[..., np.newaxis]
    return np.where(may_count_from_zero, -1, np.where(is_dot, 0, codes - ord("0")))


def _entry(grids: Any, place: str, options: ReadOptions) -> Entry:
    side = isqrt(grids.shape[1])
    givens, *stored = grids.reshape(-1, side, side).tolist()
    puzzle = Puzzle.from_rows(givens)
    if not stored:
        return Entry(place, puzzle)
    cells = [str(as_number(cell or ".")) for row in stored[0] for cell in row]
    return with_solution(Entry(place, puzzle), cells)
