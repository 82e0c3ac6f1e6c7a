"""Tell one grid from a list of them in JSON, and get at its cells."""

from typing import Any

from ...core.board import MAX_SIZE
from ..symbols import plain_text
from .blocks import LONG_FIELD
from .fields import Cells, clean_cell, fits_small_board, square_cells
from .rows import split_row


def is_cell_or_row(value: Any) -> bool:
    return _is_cell(value) or 0 < len(_row(value)) <= MAX_SIZE


def is_collection(value: Any) -> bool:
    """Whether it is a list but no grid, by the majority: one odd element is an error in a grid."""
    if not isinstance(value, list):
        return False
    if _is_flat(value) and len(value) >= 16:
        return value[1:] == list(range(1, len(value)))
    sample = value[: MAX_SIZE + 1]
    rows = [row for row in map(_row, sample) if 3 < len(row) <= MAX_SIZE]
    are_rows = sum(not "".join(row).isalpha() for row in rows) > max(3, len(sample) // 2)
    # Sixteen cells are a row of a 16x16 or a whole 4x4; only the symbols can tell.
    used = [row for row in rows if set(row) - {"0", "", "."}]
    is_grid = are_rows and 2 * sum(map(fits_small_board, used)) <= len(used)
    return not is_grid and not _table_row(value)


def fields_of(values: list[Any]) -> list[Cells]:
    """The one grid of a list that is no collection, or the grids of a table's row."""
    if row := _table_row(values):
        return row
    return [list(map(_cell, values)) if _is_flat(values) else square_cells(list(map(_row, values)))]


def _table_row(values: list[Any]) -> list[Cells]:
    """The grids of a row such as [id, puzzle, solution]; none if the list is something else."""
    if not 1 < len(values) < 16 or any(isinstance(value, list | dict) for value in values):
        return []
    grids = [it for it in values if isinstance(it, str) and len(it) >= LONG_FIELD and " " not in it]
    has_one_puzzle = sum(not grid.isalnum() or "0" in grid for grid in grids) == 1
    is_row = not isinstance(values[0], str) or len(values) == len(grids) == 2
    return list(grids) if has_one_puzzle and is_row and "/" not in "".join(grids) else []


def _is_flat(values: list[Any]) -> bool:
    sample = values[: MAX_SIZE + 1]
    return 2 * sum(map(_is_cell, sample)) > len(sample)


def _is_cell(value: Any) -> bool:
    return not isinstance(value, list | dict) and not (isinstance(value, str) and len(value) > 3)


def _row(value: Any) -> list[str]:
    if isinstance(value, list):
        is_row = _is_flat(value) and not _table_row(value)
        return list(map(_cell, value[: MAX_SIZE + 1])) if is_row else []
    row = split_row(0, plain_text(value)) if isinstance(value, str) and "\n" not in value else None
    return list(row.cells) if row and max(map(len, row.cells), default=0) < 4 else []


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return "" if value is None else clean_cell(plain_text(str(value)))
