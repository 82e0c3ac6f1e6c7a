"""From the grids that one record holds to its puzzle, its solution and its regions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import isqrt
from operator import eq

from ...core.board import Board
from ...core.errors import InputError
from ..alphabet import BLANKS, read_candidates, read_cells, side_for, with_solution
from ..entry import Entry, Omission, ReadOptions
from ..symbols import plain_text

Cells = Sequence[str]
"""A string with a character for each cell, or a list of the cells' texts."""

PLAIN_CELLS = "0123456789._*xX-"
MANGLED = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?[eE]\+?(?:[5-7]\d|80)(?![\w.])")
"""What a spreadsheet makes of 81 digits."""

_NO_VALUE = ("nan", "null", "none", "na", "n/a", "<na>")
_DECIMAL = re.compile(r"-?[0-9]{1,2}(?:[.,]0*|(?:[.,][0-9]{1,20})?[eE]\+0?[01])")
_WITHOUT_PLAIN = str.maketrans("", "", PLAIN_CELLS)


def clean_cell(text: str) -> str:
    """A cell as spreadsheets and data frames write it: quoted, as 5.0, or as NaN."""
    text = text.strip().strip("\"'").strip()
    if len(text) < 2:
        return text
    if _DECIMAL.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return "" if text.lower() in _NO_VALUE else text


def solution_cells(text: str) -> Cells:
    """The cells of a full grid, however they are parted or framed."""
    tokens = re.findall(r"[^\W_]+", plain_text(text))
    return tokens if side_for(len(tokens)) and max(map(len, tokens)) < 3 else "".join(tokens)


def strays(text: str) -> str:
    """The characters that are neither a digit nor a blank."""
    return text.translate(_WITHOUT_PLAIN)


def is_full(cells: Cells) -> bool:
    zeros_allowed = isqrt(len(cells)) if len(cells) > 81 else 0
    return BLANKS.isdisjoint(cells) and cells.count("0") <= zeros_allowed


def small_share(cells: Cells, size: int) -> float:
    """The share of the symbols that a 4x4 or 6x6 board knows, as digits or as letters."""
    used = [cell.upper() for cell in cells if cell not in BLANKS and cell not in ("0", "x", "X")]
    known = (sum(map(used.count, alphabet[:size])) for alphabet in ("123456", "ABCDEF"))
    return max(known) / len(used) if used else 1


def fits_small_board(cells: Cells) -> bool:
    return len(cells) in (16, 36) and small_share(cells, isqrt(len(cells))) == 1


def square_cells(rows: Sequence[Cells]) -> Cells:
    """The cells of rows that make a square."""
    widths = [len(row) for row in rows[:99]]
    size = max(widths, key=widths.count)
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise InputError(f"row {number} has {len(row)} cells, not {size}")
    if len(rows) != size:
        raise InputError(f"found {len(rows)} rows of {size} cells, which is not a square")
    cells = [cell for row in rows for cell in row]
    return "".join(cells) if isinstance(rows[0], str) else cells


def has_no_clash(entry: Entry) -> bool:
    """Whether no givens clash, as they nearly always do in a misread grid."""
    givens, houses = entry.puzzle.givens, entry.puzzle.board.houses
    clues = ([givens[cell] for cell in house.cells if givens[cell]] for house in houses)
    return all(len(set(digits)) == len(digits) for digits in clues)


def is_region_map(labels: Sequence[object]) -> bool:
    """Each label comes as often as a digit in a solution, but most stand next to their equals."""
    size = side_for(len(labels)) or 0
    if not size or len(set(labels)) != size or any(labels.count(it) != size for it in set(labels)):
        return False
    beside = sum(labels[at] == labels[at - 1] for at in range(len(labels)) if at % size)
    return beside + sum(map(eq, labels, labels[size:])) >= size * (size - 1)


def with_regions(entry: Entry, labels: Sequence[object]) -> Entry:
    return replace(entry, puzzle=replace(entry.puzzle, board=Board.from_regions(labels)))


def read_fields(source: str, fields: Sequence[Cells], options: ReadOptions) -> Entry:
    """Where no name says which is which, the puzzle is the field with blanks."""
    fields = list(fields)
    regions = next((field for field in fields[1:] if is_region_map(field)), None)
    if regions:
        fields.remove(regions)
    length = max((len(field) for field in fields if side_for(len(field))), default=-1)
    whole = [field for field in fields if len(field) == length]
    broken = [field for field in fields if not side_for(len(field))]
    puzzles = [field for field in whole if not is_full(field)]
    # A broken field comes before a full one, or a damaged puzzle would yield to its solution.
    puzzle = [*puzzles, *broken, *whole][0]
    entry = _read(source, puzzle, options)
    if regions:
        entry = with_regions(entry, regions)
    if len(puzzles) > 1:
        entry = entry.with_warning(Omission("the line holds several puzzles; read the first"))
    damaged = [f for f in broken if abs(len(f) - length) < 9 or MANGLED.fullmatch(str(f))]
    solutions = [field for field in whole if is_full(field) and field is not puzzle] + damaged
    if others := [field for field in fields if len(field) != length and field not in damaged]:
        entry = entry.with_warning(Omission(f"passed over a field of {len(others[0])} cells"))
    return with_solution(entry, solutions[0]) if solutions else entry


def _read(source: str, cells: Cells, options: ReadOptions) -> Entry:
    text = cells if isinstance(cells, str) else ""
    if MANGLED.fullmatch(text):
        cause = f"a spreadsheet turned the digits into the number {text}"
        raise InputError(f"{cause}; import the column as text instead")
    is_8x8 = len(text) == 64 and "9" not in text
    if 36 < len(text) < 81 and text.isdigit() and text.find("0") > 0 and not is_8x8:
        cause = f"found {len(text)} cells, but a 9x9 puzzle has 81"
        raise InputError(f"{cause}; did a spreadsheet drop its leading zeros?")
    # A 27x27 board has 729 cells too, but it needs letters.
    if len(text) == 729 and len(strays(text)) < 9:
        kept = ("".join(c for c in text[at:][:9] if c not in "0._*xX-") for at in range(0, 729, 9))
        return read_candidates(source, list(kept), options)
    return read_cells(source, cells, options)
