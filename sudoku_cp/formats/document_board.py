"""The board of a JSON document, and the lines of cells that are laid out on it."""

from dataclasses import replace
from itertools import groupby
from math import isqrt
from typing import Any

from ..core.arranging import arranged, rows_by_columns
from ..core.board import MAX_SIZE, Board, Digits, Layer
from ..core.errors import InputError, inside
from ..core.text import BLANKS, as_number, line_text

SHAPING_KEYS = ("shape", "digits", "grids", "lines")
_LAYER_KEYS = ("name", "size", "shape", "sentence", "look")


def board_fields(board: Board) -> dict[str, Any]:
    """All but the `size` of a square board, which its givens often tell."""
    fields: dict[str, Any] = {}
    if not (board.is_square and board.lowest) or (board.box and not _fills_a_box(board)):
        if board.box:
            fields["size"] = "{}x{}".format(*board.box)
        fields["shape"] = f"{board.height}x{board.width}"
        fields["digits"] = f"{board.lowest}-{board.values[-1]}"
    if len(board.grids) > 1:
        fields["grids"] = list(map(str, board.grids))
    if not board.lines:
        fields["lines"] = False
    if board.box is None:
        fields["regions"] = _region_rows(board)
    if board.layers:
        fields["layers"] = list(map(_layer_fields, board.layers))
    return fields


def digits_text(digits: Digits, board: Board) -> str:
    """A line of values, which are spaced if any could have two figures."""
    if board.lowest:
        return line_text(digits, board.size)
    gap = " " if board.values[-1] > 9 else ""
    return gap.join(str(digit - 1) if digit else "." for digit in digits)


def read_board(given: dict[str, Any], default: Board | None) -> Board:
    """`default` applies where nothing but the number of givens tells the size."""
    if given.keys().isdisjoint(SHAPING_KEYS) and str(given.get("size")).lower() != "samurai":
        board = _square_board(given, default)
    else:
        board = _arranged_board(given)
    if "layers" not in given:
        return board
    with inside("layers"):
        if not isinstance(given["layers"], list):
            raise InputError('expected a list such as [{"name": "shade", "size": 2}]')
        return replace(board, layers=tuple(map(_layer, given["layers"])))


def read_digits(value: Any, board: Board) -> Digits:
    digits = []
    for cell, written in zip(board.cells, cells := _cells_on(value, board)):
        if type(number := as_number(written)) is int and number >= 0:
            digits.append(board.digit_of(number))
        elif written is None or str(written) in BLANKS:
            digits.append(0)
        else:
            raise InputError(f"{cell}: {written!r} is not a digit")
    if len(cells) != board.cell_count:
        raise InputError(f"a {board} board has {board.cell_count} cells, not {len(cells)}")
    return tuple(digits)


def _fills_a_box(board: Board) -> bool:
    return len(board.regions[0]) == board.size


def _square_board(given: dict[str, Any], default: Board | None) -> Board:
    side = None
    if "puzzle" in given:
        with inside("puzzle"):
            count = len(_square_cells(given["puzzle"]))
            if (side := isqrt(count)) ** 2 != count:
                raise InputError(f"{count} cells do not fill a square board")
    size = as_number(given.get("size", side))
    if "regions" not in given:
        if side is None and "size" not in given:
            raise InputError("expected a 'puzzle', or a 'size' for a board with no givens")
        with inside("size" if "size" in given else "puzzle"):
            return Board.of(size if "size" in given else default or size)
    with inside("regions"):
        labels = _labels(_square_cells(given["regions"]))
        if not labels and type(size) is int and 0 < size <= MAX_SIZE:
            labels = [None] * size**2
        board = Board.from_regions(labels)
        if size not in (None, board.size, str(board)):
            raise InputError(f"they make a {board} board, but its size is {size!r}")
        return board


def _arranged_board(given: dict[str, Any]) -> Board:
    lines = given.get("lines", True)
    if not isinstance(lines, bool):
        raise InputError(f"lines: expected true or false, not {lines!r}")
    size, digits = as_number(given.get("size")), as_number(given.get("digits"))
    has_boxes = "regions" not in given
    board = arranged(size, given.get("shape"), digits, given.get("grids"), lines, has_boxes)
    if not given.get("regions"):
        return board
    with inside("regions"):
        return board.with_regions(_labels(_cells_on(given["regions"], board)))


def _labels(cells: list[Any]) -> list[str | None]:
    return [None if label in (".", None) else str(label) for label in cells]


def _cells_on(value: Any, board: Board) -> list[Any]:
    """One item for each cell. The gaps between grids may be left out or filled with blanks."""
    if board.is_square and board.lowest:
        return _square_cells(value)
    rows = value if isinstance(value, list) else [value]
    words = [each for row in rows for each in (row if isinstance(row, list) else _words(row))]
    height, width = board.extent
    if len(words) not in (board.cell_count, height * width):
        words = list("".join(map(str, words)))
    if len(words) != height * width:
        return words
    kept = [words[(row - 1) * width + column - 1] for row, column in board.cells]
    if _filled(kept) != _filled(words):
        raise InputError("a gap between the grids holds something")
    return kept


def _words(row: Any) -> list[Any]:
    return [*row.split()] if isinstance(row, str) else [row]


def _filled(items: list[Any]) -> int:
    return sum(item is not None and str(item) not in BLANKS for item in items)


def _square_cells(value: Any) -> list[Any]:
    """The cells of a line, of a list of rows (strings or lists), or of a flat list."""
    if isinstance(value, str):
        words = value.split()
        # Only spaced numbers can say 12; rows of single characters may be spaced too.
        spaced = len(words) > 81 and max(map(len, words)) <= 2
        return words if spaced else list("".join(words))
    if not isinstance(value, list):
        raise InputError(f"expected a line of text or a list of rows, not {value!r}")
    if len(value) > MAX_SIZE or not any(
        isinstance(row, list) or len(str(row)) > 1 for row in value
    ):
        return value
    cells = []
    for number, row in enumerate(value, 1):
        if isinstance(row, str):
            words = row.split()
            row = words if len(value) > 9 and len(words) > 1 else list("".join(words))
        if not isinstance(row, list):
            raise InputError(f"row {number} is {row!r}, not a string or a list")
        if len(row) != len(value):
            raise InputError(f"row {number} has {len(row)} cells, but there are {len(value)} rows")
        cells += row
    return cells


def _layer(item: Any) -> Layer:
    item = {"name": item} if isinstance(item, str) else item
    if not isinstance(item, dict) or not isinstance(item.get("name"), str):
        raise InputError(f"expected a name, or an object with a 'name', not {item!r}")
    for key in item.keys() - _LAYER_KEYS:
        raise InputError(f"a layer has no key {key!r}; it takes {', '.join(_LAYER_KEYS)}")
    size = as_number(item.get("size", 2))
    if type(size) is not int:
        raise InputError(f"size: expected the number of the layer's digits, not {size!r}")
    shape = rows_by_columns(item["shape"]) if item.get("shape") else None
    sentence, look = str(item.get("sentence", "")), str(item.get("look", "text")).lower()
    return Layer(item["name"].lower(), size, shape, sentence, look)


def _layer_fields(layer: Layer) -> dict[str, Any]:
    shape = layer.shape and "{}x{}".format(*layer.shape)
    values = layer.name, layer.size, shape, layer.sentence, layer.look
    return {key: value for key, value in zip(_LAYER_KEYS, values) if value}


def _region_rows(board: Board) -> list[str]:
    if not board.jigsaw:
        return []
    numbers = {board.cell(at): n for n, cells in enumerate(board.jigsaw, 1) for at in cells}
    gap = " " if max(board.size, len(board.jigsaw)) > 9 else ""
    rows = groupby(board.cells, lambda cell: cell.row)
    return [gap.join(str(numbers.get(cell, ".")) for cell in row) for _, row in rows]
