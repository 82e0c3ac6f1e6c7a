"""Gather rows into grids, and account for every row that does not end up in one."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from math import isqrt

from ...core.board import MAX_SIZE
from ...core.errors import InputError
from ..alphabet import SIZES, CellError, read_candidates, read_cells, wrong_length
from ..entry import BadEntry, Entry, ReadOptions
from .fields import has_no_clash, small_share
from .layout import Layout, layouts, usual_width, with_spaces_as_blanks, without_titles
from .rows import Kind, Row
from .samurai import starts_samurai

_MOST_ROWS = 1024
_CANDIDATES = re.compile(r"[^\d._]{0,2}([1-9]+)[^\d._]{0,2}")
"""Forums mark the cells of a pattern, as in "#256" or "48*"."""
_UNEVEN = "blank lines at uneven places inside the grid were ignored"
_UNPARTED = "a grid near this one is incomplete and no line parts them; check the rows"
_MARGIN = "some of the empty rows were taken as a margin, and the others as rows of the grid"


class Grids:
    """A paragraph is the rows between blank lines. Short ones are held, as bands of one grid."""

    def __init__(
        self, name: str, options: ReadOptions, emit: Callable[[Entry | BadEntry], object]
    ) -> None:
        self._name, self._options, self._emit = name, options, emit
        self._held: list[list[Row]] = []
        self._paragraph: list[Row] = []
        self._size = 0
        """Of the grid just read."""

    def add(self, row: Row) -> None:
        width = len(self._paragraph[-1].cells) if self._paragraph else 0
        if len(row.cells) != width and row.is_number:
            self.pause()
        self._paragraph.append(row)
        if len(rows := self._paragraph) >= _MOST_ROWS:
            # A cut that is out of step with the grids shows itself by a clash.
            cuts = range(len(rows), len(rows) - 2 * width * (width <= MAX_SIZE + 3), -1)
            cut = next(
                (at for at in cuts if self._have_no_clash(self._grids(rows[:at])[-3:])), None
            )
            self._paragraph = rows[:cut]
            self.close()
            self._paragraph = rows[cut:] if cut else []

    def continues(self, row: Row) -> bool:
        last = self._paragraph[-1:]
        return any(it.kind is Kind.CELLS and len(it.cells) == len(row.cells) for it in last)

    def take_number(self) -> Row | None:
        """If all that is pending is one bare number, give it up."""
        pending = self._pending()
        if len(pending) != 1 or not pending[0].is_number:
            return None
        self._held, self._paragraph = [], []
        return pending[0]

    def pause(self) -> None:
        """Read what is complete without waiting for its end."""
        rows = self._paragraph
        if rows and (self._are_small_puzzles(rows) or self._grids(self._pending())):
            self.gap()

    def gap(self) -> None:
        rows, self._paragraph = self._paragraph, []
        if not rows:
            return
        if not self._continues_held(rows):
            self._release()
        self._held.append(rows)
        rows = self._pending()
        if self._are_small_puzzles(rows):
            self._held = []
            self._read_small_puzzles(rows)
        elif grids := self._grids(rows):
            heading, body = _heading_and_body(rows)
            lengths = {len(band) for band in self._held if band[0].number > body[0].number}
            is_even = not lengths or (len(lengths) == 1 and not len(body) % min(lengths))
            has_margin = len(body) > sum(map(len, grids)) and len(layouts(body)) > 1
            doubt = _MARGIN if has_margin else None if is_even else _UNEVEN
            self._held = []
            for grid in grids:
                self._emit(self._entry(grid, heading, doubt))

    def close(self) -> None:
        """Something that no grid can span."""
        self.gap()
        self._release()
        self._size = 0

    def _pending(self) -> list[Row]:
        return [row for band in (*self._held, self._paragraph) for row in band]

    def _grids(self, rows: list[Row]) -> Layout:
        """The rows as whole grids, if that is beyond doubt."""
        body = _heading_and_body(rows)[1]
        found = [] if 6 < len(body) < 21 and starts_samurai(body) else layouts(body)
        if len(found) > 1 and not any(row.cells[0] for row in body if row.cells):
            # A sheet with a margin on the left has one above, and is saved down to its last row.
            found = [grids for grids in found if self._have_no_clash(grids)]
            found = [grids for grids in found if grids[-1][-1].number == body[-1].number] or found
        return found[0] if len(found) == 1 else []

    def _have_no_clash(self, grids: Layout) -> bool:
        entries = map(self._entry, grids)
        return bool(grids) and all(isinstance(it, Entry) and has_no_clash(it) for it in entries)

    def _continues_held(self, rows: list[Row]) -> bool:
        held = self._pending()
        # Numbers head what follows, unless they could be rows of a 4x4 themselves.
        are_numbers = len(held) <= 2 and all(row.is_number for row in held)
        if are_numbers and (usual_width(rows) > 5 or all(len(row.cells) < 4 for row in held)):
            return True
        is_titled = rows[0].kind is Kind.CELLS and _are_titles(held)
        if is_titled or len(self._held) > MAX_SIZE + 20 or self._grids(rows):
            return False
        body = _heading_and_body(held + rows)[1]
        is_one_frame = all("|" in row.text and len(row.text) == len(rows[0].text) for row in body)
        if is_one_frame or starts_samurai(body):
            return True
        width = usual_width(_heading_and_body(held)[1])
        solid = sum(row.kind is not Kind.EMPTY for row in body)
        return abs(usual_width(rows) - width) <= 2 and (solid <= width or bool(layouts(body)))

    def _are_small_puzzles(self, rows: list[Row]) -> bool:
        """Sixteen cells are a 4x4 puzzle, and not a row of a 16x16, if their symbols say so."""
        rows = list(filter(_has_cells, rows))
        board, width = self._options.board, usual_width(rows)
        if width not in (16, 36) or self._options.format in ("grid", "ss"):
            return False
        if board:
            return board.cell_count == width
        used = [row for row in rows if len(row.cells) == width and set(row.cells) - set(".0")]
        if len(rows) == width and (len(used) < width / 2 or not rows[0].packed):
            return False
        return small_share([cell for row in used for cell in row.cells], isqrt(width)) >= 0.8

    def _read_small_puzzles(self, rows: list[Row]) -> None:
        rows = list(filter(_has_cells, _heading_and_body(rows)[1]))
        small = ReadOptions.of(isqrt(usual_width(rows)))
        for row in rows:
            try:
                options = self._options if len(row.cells) in (16, 36) else small
                self._emit(read_cells(f"{self._name}:{row.number}", row.cells, options))
            except InputError as error:
                self._emit(self._bad(row, str(error)))

    def _release(self) -> None:
        """What is still held can no longer become a whole grid."""
        held, self._held = self._pending(), []
        is_caption = len(held) == 1 and held[0].is_number and 0 != self._size != len(held[0].cells)
        if is_caption or _are_titles(held):
            return
        held = with_spaces_as_blanks(_heading_and_body(held)[1])
        size = usual_width(held)
        rows = without_titles(held, size, tolerance=1) or held
        front: Layout = []
        back: Layout = []
        if size in SIZES and len(rows) >= size + 2:
            # Nothing marks the short grid, so take grids from both ends while nothing clashes.
            while len(rows) >= size and self._have_no_clash([rows[:size]]):
                front, rows = [*front, rows[:size]], rows[size:]
            while len(rows) > size and self._have_no_clash([rows[-size:]]):
                back, rows = [rows[-size:], *back], rows[:-size]
        found = [self._entry(grid, doubt=_UNPARTED) for grid in front + back]
        found[len(front) : len(front)] = self._faults(rows, size)
        for entry in found:
            self._emit(entry)

    def _faults(self, rows: list[Row], size: int) -> list[BadEntry]:
        if len(rows) < 2 or (size > 16 and size not in SIZES and len(rows) < size / 2):
            return [self._bad(row, wrong_length(len(row.cells), self._options)) for row in rows]
        cause = f"rows of {size} cells need {size} rows, not {len(rows)}"
        if size not in SIZES:
            cause = f"{len(rows)} rows of {size} cells do not make a board"
            cause += f"; the largest is {MAX_SIZE}x{MAX_SIZE}" if size > MAX_SIZE else ""
        elif len(rows) >= 9 and size in (2 * len(rows), 3 * len(rows)):
            cause += "; if these are grids side by side, put one below the other"
        elif layouts(rows):
            cause = "empty rows above and below leave it open where the grid starts"
        else:
            fault = "is cut off" if len(rows) < size else "has rows missing or to spare"
            cause = f"the grid {fault}: {cause}"
        return [self._bad(rows[0], f"{cause} (lines {rows[0].number} to {rows[-1].number})")]

    def _entry(
        self, rows: list[Row], heading: list[Row] | None = None, doubt: str | None = None
    ) -> Entry | BadEntry:
        self._size = size = len(rows)
        source, options = f"{self._name}:{rows[0].number}", self._options
        for number, row in enumerate(rows, 1):
            if len(row.cells) != size:
                return self._bad(row, f"row {number} has {len(row.cells)} cells, not {size}")
        cells = [cell for row in rows for cell in row.cells]
        try:
            if size <= 9 and (marks := _pencil_marks(cells)):
                entry = read_candidates(source, marks, options)
            else:
                written = "".join(cells) if all(row.packed for row in rows) else cells
                entry = read_cells(source, written, options, _box(rows, heading or []))
        except InputError as error:
            return self._bad(rows[error.row if isinstance(error, CellError) else 0], str(error))
        return entry.with_warning(doubt) if doubt else entry

    def _bad(self, row: Row, message: str) -> BadEntry:
        return BadEntry(f"{self._name}:{row.number}", message)


def _heading_and_body(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Bare numbers may introduce a grid: its index, or the shape of its boxes."""
    width = max(4, usual_width(rows))
    heading = list(takewhile(lambda row: row.is_number and len(row.cells) < width, rows[:2]))
    return heading, rows[len(heading) :]


def _box(rows: list[Row], heading: list[Row]) -> tuple[int, int] | None:
    size, stack = len(rows), rows[0].stack
    if stack and size % stack == 0 and stack < size and all(row.stack == stack for row in rows):
        return size // stack, stack
    match [int(number) for row in heading for number in re.findall(r"\d+", row.text)]:
        case [*_, height, width] if height * width == size and min(height, width) > 1:
            return height, width
    return None


def _has_cells(row: Row) -> bool:
    return row.kind is Kind.CELLS or (row.kind is Kind.LETTERS and len(row.cells) >= 15)


def _are_titles(rows: list[Row]) -> bool:
    """Whether rows that made no grid are only words, and not the remains of a grid of letters."""
    lettered = [row for row in rows if row.kind is Kind.LETTERS]
    alike = max(Counter(len(row.cells) for row in lettered).values(), default=0)
    has_blanks = any(".." in "".join(row.cells).replace("_", ".") for row in lettered)
    return alike < 3 and not has_blanks and all(row.kind is not Kind.CELLS for row in rows)


def _pencil_marks(cells: list[str]) -> list[str] | None:
    """Every cell is filled and several hold lists. One long cell alone is a digit too large."""
    if sum(len(cell) > 1 and cell != "-1" for cell in cells) < 2:
        return None
    marks = [found[1] for cell in cells if (found := _CANDIDATES.fullmatch(cell))]
    return marks if len(marks) == len(cells) else None
