"""Rows one after another on a line: each ends in ";", or has brackets or another mark around it."""

import re
from functools import lru_cache
from itertools import groupby

from ..alphabet import SIZES
from ..entry import Entry
from . import Context
from .fields import Cells, clean_cell, read_fields, square_cells, strays
from .rows import IN_BRACKETS, are_labels

_PACKED = re.compile(r"""[^\s,;:|/"'\[\]]+""")
_LETTER_ROW = re.compile(r"[A-Z\d._]+|[a-z]{8,}|[a-z]*[\d._][a-z\d._]*")


def recognises(text: str) -> bool:
    return bool(_rows(text))


def read(text: str, source: str, context: Context) -> Entry:
    rows = _rows(text)
    size = len(rows[0])
    grids = [rows[:size], rows[size:]] if len(rows) == 2 * size else [rows]
    return read_fields(source, list(map(square_cells, grids)), context.options)


@lru_cache(maxsize=1)
def _rows(text: str) -> list[Cells]:
    if not 18 < len(text) < 20_000:
        return []
    parts = IN_BRACKETS.findall(text)
    parts = parts if len(parts) > 3 else text.split(";")
    listed = [part.split(",") if part.count(",") > 2 else part.split() for part in parts]
    rows: list[Cells] = [list(map(clean_cell, row)) for row in listed if len(row) > 3]
    if len(rows) > 3 and all(len(cell) < 4 for row in rows for cell in row):
        return rows
    return _packed_rows(text)


def _packed_rows(text: str) -> list[Cells]:
    runs = groupby(_PACKED.findall(text), _could_be_row)
    rows = max((list(run) for is_row, run in runs if is_row), key=len, default=[])
    lengths = list(map(len, rows[:99]))
    size = max(lengths, key=lengths.count, default=0)
    are_marks = all(row.isdigit() and list(row) == sorted(set(row) - {"0"}) for row in rows)
    if lengths == [3] * 27 and not are_marks:
        return ["".join(rows[at : at + 3]) for at in range(0, 27, 3)]
    if size not in SIZES or lengths.count(size) < 3 or are_labels(rows):
        return []
    # Without semicolons, a few short groups may be the boxes or the pencil marks of one row.
    is_small_square = lengths == [size] * size and size - 1 in (text.count("/"), text.count(","))
    if text.count(";") < 3 and not is_small_square and (len(text) < 64 or size < 8 or are_marks):
        return []
    return [row for row in rows if len(row) == size or lengths.count(size) != size]


def _could_be_row(text: str) -> bool:
    if len(text) < 3 or (text[:-2].isdigit() and text.endswith(".0") and len(text) < 5):
        return False
    return len(strays(text)) <= 1 or bool(_LETTER_ROW.fullmatch(text))
