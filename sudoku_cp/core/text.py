"""Plain text: lists in words, numbers, and digits on one line or as a grid."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from .board import Board, Cell

BLANKS = frozenset({"", ".", "_", "*", "-", "-1"})
"""Always a blank. "0" and "x" are blanks too, unless the alphabet needs them."""


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in "a, b and c"."""
    *rest, final = map(str, items)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def as_number(value: Any) -> Any:
    """3 for "3" and for 3.0, as other programs write it. Anything else is left as it is."""
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,9}(\.0*)?\s*", value):
        value = float(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def symbol(digit: int, symbols: str = "") -> str:
    if not digit:
        return "."
    return symbols[digit - 1] if symbols else str(digit)


def line_text(digits: Sequence[int], size: int, symbols: str = "") -> str:
    """A character per cell with "." for a blank; above 9x9, spaced numbers unless symbols exist."""
    if size > 9 and not symbols:
        return " ".join(map(str, digits))
    alphabet = "." + (symbols or "123456789")
    return "".join([alphabet[digit] for digit in digits])


def grid_text(
    digits: Sequence[int],
    board: Board,
    symbols: str = "",
    style: Callable[[int, str], str] = lambda cell, text: text,
) -> str:
    """Rows with the boxes ruled off. `style(cell, text)` may colour each cell's padded text."""
    width = len(symbol(board.size, symbols))
    texts = [style(at, symbol(digit, symbols).rjust(width)) for at, digit in enumerate(digits)]
    return _ruled(dict(zip(board.cells, texts)), board.extent, board.box or board.extent, width)


def layer_text(rows: Sequence[Sequence[int | None]]) -> str:
    places = ((r, c, value) for r, row in enumerate(rows, 1) for c, value in enumerate(row, 1))
    texts = {Cell(row, column): str(value) for row, column, value in places if value is not None}
    extent = len(rows), len(rows[0])
    return _ruled(texts, extent, extent, max(map(len, texts.values())))


def _ruled(
    texts: dict[Cell, str], extent: tuple[int, int], box: tuple[int, int], width: int
) -> str:
    """A rule is drawn only between two cells, so the gaps of a Samurai stay empty."""
    stacks = [
        range(left, min(left + box[1], extent[1] + 1)) for left in range(1, extent[1] + 1, box[1])
    ]
    lines = []
    for row in range(1, extent[0] + 1):
        parts = [" ".join(texts.get(Cell(row, c), "").rjust(width) for c in s) for s in stacks]
        if row > 1 and (row - 1) % box[0] == 0:
            between = [Cell(row, s[0]) in texts and Cell(row - 1, s[0]) in texts for s in stacks]
            fills = [
                (" ", "-")[both] * (len(s) * (width + 1) - 1) for both, s in zip(between, stacks)
            ]
            lines.append(_joined(fills, "-+-"))
        lines.append(_joined(parts, " | "))
    return "\n".join(lines)


def _joined(parts: list[str], joint: str) -> str:
    joints = [joint if a.strip() and b.strip() else "   " for a, b in pairwise(parts)]
    return "".join(map(str.__add__, parts, [*joints, ""])).rstrip()
