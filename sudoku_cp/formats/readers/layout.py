"""Find the grids in adjacent rows, among titles, labels, margins and spacers."""

import re
from collections import Counter
from collections.abc import Iterator

from ..alphabet import SIZES
from .rows import Kind, Row, are_labels
from .samurai import with_gaps

Layout = list[list[Row]]
"""The rows of each grid."""

_LIKELIEST_FIRST = tuple(dict.fromkeys((9, 16, 25, 6, 4, 12, *SIZES)))


def layouts(rows: list[Row]) -> list[Layout]:
    """The ways to see the rows as whole grids. Only empty rows can make it more than one.

    A row of the wrong width still counts, so that the error can name it.
    """
    for seen in _views(rows) if len(rows) >= 4 else ():
        for size, narrow in _without_margins(seen):
            if found := _stacked(without_titles(narrow, size), size):
                return found
    return []


def usual_width(rows: list[Row]) -> int:
    solid = [row for row in rows if row.kind is not Kind.EMPTY] or rows
    counts = Counter(len(row.cells) for row in solid)
    return max(counts, key=lambda n: (counts[n], n == 9, n in SIZES, n), default=0)


def without_titles(rows: list[Row], size: int, tolerance: int = 0) -> list[Row]:
    """Drop the words and the frame lines that cannot be rows of a grid of this size."""
    used = {cell for row in rows if row.kind is not Kind.EMPTY for cell in row.cells}

    def belongs(row: Row) -> bool:
        if row.kind is Kind.EMPTY:
            return len(row.cells) == size > 0 and (row.cells[0] in ("", *used) or not used)
        return row.kind is Kind.CELLS or abs(len(row.cells) - size) <= tolerance

    kept = list(filter(belongs, rows))
    sure = [row for row in kept if row.kind is not Kind.LETTERS]
    return sure if 4 * len(sure) >= 3 * len(kept) and not len(sure) % max(1, size) else kept


def _views(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows without labels if they seem to have any, and as they are."""
    if samurai := with_gaps(rows):
        yield samurai
    if rows[0].kind is Kind.EMPTY and re.fullmatch(r"(?:\| ?:?--+:? ?){4,}\|", rows[1].text):
        # Markdown needs a header, which a grid leaves empty.
        rows = rows[2:]
    body = [row for row in rows if row.kind is not Kind.EMPTY or "-" not in row.text]
    labels = [cell for cell in body[0].cells if cell] if len(body) > 4 else []
    # A packed "123456789" above a grid is more likely a row too many than a heading.
    has_heading = are_labels(labels) and not (body[0].packed and len(labels) == usual_width(body))
    for labelled in (body[1:], body) if has_heading else (body,):
        if are_labels([row.cells[0] if len(row.cells) > 4 else "" for row in labelled]):
            yield [row._replace(cells=row.cells[1:]) for row in labelled]
    if not (has_heading and labels[0] == "0" and all("0" not in row.cells for row in body[1:])):
        yield with_spaces_as_blanks(rows)
    if has_heading:
        yield body[1:]


def with_spaces_as_blanks(rows: list[Row]) -> list[Row]:
    """In a frame that leaves blanks empty, a cell is known only by its place in its box."""
    framed = [row for row in rows if "|" in row.text and "--" not in row.text]
    if len(framed) < 4 or any(mark in row.text for row in framed for mark in "._*:-"):
        return rows
    width = len(framed[0].cells)
    if width in SIZES and all(len(row.cells) == width for row in framed):
        return rows
    boxes = _boxes([row.text.rstrip().replace("||", "|") for row in framed])
    # A space too few or too many would shift the cells of its box.
    if len({len(row) for row in boxes}) > 1 or len({len(box) for row in boxes for box in row}) > 1:
        return rows
    across, room = len(boxes[0]), len(boxes[0][0])
    for size in sorted(_LIKELIEST_FIRST, key=lambda size: len(framed) % size > 0):
        stack = size // across
        has_room = room == stack or room >= 2 * stack
        if not size % across and stack > 1 and has_room and (cells := _placed(boxes, stack, room)):
            placed = {
                row.number: Row(row.number, row.text, tuple(its), Kind.CELLS, stack)
                for row, its in zip(framed, cells)
            }
            return [placed.get(row.number, row) for row in rows]
    return rows


def _boxes(lines: list[str]) -> list[list[str]]:
    """The text between the bars, padded as if there were an outer frame."""
    if all(line.lstrip()[0] == line[-1] == "|" and line.count("|") > 2 for line in lines):
        return [line.strip()[1:-1].split("|") for line in lines]
    boxes = [line.split("|") for line in lines]
    is_spaced = all(row[0].endswith(" ") for row in boxes)
    room = len(boxes[0][1]) if len(boxes[0]) > 2 else len(boxes[0][0]) | is_spaced
    return [[row[0].lstrip().rjust(room), *row[1:-1], row[-1].ljust(room)] for row in boxes]


def _placed(boxes: list[list[str]], stack: int, room: int) -> list[list[str]] | None:
    """Each row's cells, if their places suit boxes of this many cells."""
    rows = []
    columns: dict[int, int] = {}
    for row in boxes:
        cells = [""] * (stack * len(row))
        for number, box in enumerate(row):
            for found in re.finditer(r"\S+" if room >= 3 * stack else r"\S", box):
                column = (found.end() - 1) * stack // room
                if columns.setdefault(column, found.end()) != found.end():
                    return None
                cells[number * stack + column] = found[0]
        rows.append(cells)
    return rows


def _without_margins(rows: list[Row]) -> Iterator[tuple[int, list[Row]]]:
    """Each size that the rows have, or reach without empty columns, those on the right first."""
    width = usual_width(rows)
    if not any("" in row.cells for row in rows):
        yield from [(width, rows)] if width in SIZES else []
        return
    wide = [row for row in rows if len(row.cells) == width and row.kind is not Kind.LETTERS] or rows
    used = {(at, cell) for row in wide for at, cell in enumerate(row.cells) if cell}
    columns = [at for at, _ in used]
    highest = max((int(cell) for _, cell in used if cell.isdecimal()), default=0)
    for size in _LIKELIEST_FIRST:
        left = max(0, max(columns, default=width) + 1 - size)
        is_too_small = width in SIZES and size < highest <= width
        if size == width:
            yield size, rows
        elif size < width and min(columns, default=-1) >= left and not is_too_small:
            yield size, [_narrowed(row, left, left + size) for row in rows]


def _narrowed(row: Row, left: int, right: int) -> Row:
    if len(row.cells) < right or any(row.cells[:left] + row.cells[right:]):
        return row
    return row._replace(cells=row.cells[left:right])


def _stacked(rows: list[Row], size: int) -> list[Layout]:
    """Cut into grids. An empty row is a row of blanks only where a grid needs it."""
    solid = [at for at, row in enumerate(rows) if row.kind is not Kind.EMPTY]
    if len(rows) == size:
        return [[rows]]
    # Spacers at regular places are strong evidence, so layouts that have them come first.
    for spacers in (1, 2, 3, 0) if solid and len(solid) not in (size, len(rows)) else ():
        step, found = size + spacers, []
        for top in range(max(0, solid[0] - size + 1), solid[0] + 1):
            starts = range(top, solid[-1] + 1, step)
            fits = starts[-1] + size <= len(rows) and all((at - top) % step < size for at in solid)
            if fits and (len(starts) > 1 or not spacers):
                found.append([rows[start : start + size] for start in starts])
                if (top, starts[-1] + size) == (0, len(rows)):
                    break
        if found:
            return found
    grids = [[rows[at] for at in solid[top : top + size]] for top in range(0, len(solid), size)]
    return [grids] if grids and not len(solid) % size else []
