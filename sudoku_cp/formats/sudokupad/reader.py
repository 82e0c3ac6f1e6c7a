"""From SudokuPad's JSON to a puzzle."""

from collections.abc import Iterator
from typing import Any

from ... import rules
from ...core.board import MAX_SIZE, Cell
from ...core.drawings import Label
from ...core.errors import InputError, inside
from ...core.notes import UNSTATED
from ...puzzle import Puzzle
from ..embedding import embedded_puzzle
from ..interpretation import interpreted
from ..interpretation.figures import centre_of
from ..interpretation.layout import board_of, without_margin
from ..json_parts import Object, as_list, as_text, objects_in
from ..metadata import FOG, Metadata, read_solution, seen_from
from .drawings import cells_of, read_drawings

SWITCHES = {
    "antiknight": rules.AntiKnight(),
    "antiking": rules.AntiKing(),
    "nonconsecutive": rules.NonConsecutive(),
    "diagonal-": rules.Diagonal(),
    "diagonal+": rules.Diagonal(rising=True),
    "windoku": rules.Windoku(),
}
_READ = {
    *("id", "cellSize", "cells", "regions", "cages", "lines", "arrows", "underlays", "overlays"),
    *("metadata", "metaData", "global", FOG, *SWITCHES),
}
_GIVEN_SIZE, _MARK_SIZE = 0.625, 0.25


def read_puzzle(obj: Object) -> Puzzle:
    if puzzle := embedded_puzzle(obj):
        return puzzle
    grid = _grid(obj.get("cells"))
    height, width = max(grid)[0], max(column for _, column in grid)
    metadata, cages = _metadata(obj)
    with inside("regions"):
        regions = [frozenset(cells_of(each or [])) for each in as_list(obj.get("regions") or [])]
    regions = [each for each in dict.fromkeys(regions) if each and each <= grid.keys()]
    corner, height, width = without_margin(height, width, regions)
    regions = [frozenset(seen_from(corner, cell) for cell in region) for region in regions]
    grid = {seen_from(corner, cell): text for cell, text in grid.items()}
    has_zero = any(
        text == "0" for (r, c), text in grid.items() if 0 < r <= height and 0 < c <= width
    )
    board, walls = board_of(height, width, regions, metadata.text("rules"), has_zero)
    digit_of = {str(value): digit for digit, value in enumerate(board.values, 1)}
    givens = tuple(digit_of.get(grid.get(cell, ""), 0) for cell in board.cells)
    labels = [
        Label(centre_of(cell), text, _GIVEN_SIZE)
        for cell, text in grid.items()
        if text and not (cell in board and text in digit_of)
    ]
    stored = dict(zip(grid, read_solution(metadata.values.get("solution"), len(grid))))
    solution = tuple(stored.get(cell, UNSTATED) for cell in board.cells) if stored else ()
    stated = tuple(_switched_on(obj, metadata))
    drawings = (*read_drawings(obj, cages, corner), *walls, *labels, *_pencil_marks(obj, corner))
    notes = metadata.notes(board, corner, drawings=drawings, solution=solution)
    return interpreted(Puzzle(board, givens, stated, title=metadata.text("title"), notes=notes))


def _grid(rows: Any) -> dict[Cell, str]:
    """The text that is given in each cell."""
    if not isinstance(rows, list) or not all(isinstance(row, list) and row for row in rows or [0]):
        raise InputError("cells: expected a list of rows")
    if max(len(rows), *map(len, rows)) > MAX_SIZE:
        raise InputError(f"cells: a grid has at most {MAX_SIZE} rows and columns")
    if not all(isinstance(cell, dict | None) for row in rows for cell in row):
        raise InputError("cells: expected an object for each cell")
    return {
        Cell(r, c): as_text((cell or {}).get("value")).strip()
        for r, row in enumerate(rows, 1)
        for c, cell in enumerate(row, 1)
    }


def _pencil_marks(obj: Object, corner: Cell) -> Iterator[Label]:
    """Setters use them for clues of all kinds, so they are shown and no more."""
    for row, cells in enumerate(obj["cells"], 1):
        for column, cell in enumerate(cells, 1):
            x, y = centre_of(seen_from(corner, Cell(row, column)))
            for key, up in ("pencilMarks", 0.3), ("centremarks", 0):
                marks = (cell or {}).get(key)
                if text := "".join(map(as_text, marks if isinstance(marks, list) else ())):
                    yield Label((x, round(y - up, 4)), text, _MARK_SIZE)


def _metadata(obj: Object) -> tuple[Metadata, list[Object]]:
    """With the cages that are more than a hiding place for it."""
    metadata, cages = Metadata(obj), []
    for number, cage in enumerate(objects_in(obj, "cages"), 1):
        with inside(f"cages: entry {number}"):
            cells = cells_of(cage.get("cells") or [])
        if not metadata.take_cage(cage.get("value"), cells, not cage.get("hidden")) and cells:
            cages.append(cage)
    if FOG in obj:
        with inside(FOG):
            metadata.light(cells_of(obj[FOG]))
    for key in sorted(obj.keys() - _READ):
        metadata.add(key, obj[key])
    with inside("global"):
        for key in filter(None, as_list(obj.get("global") or [])):
            metadata.add(str(key), True)
    if paths := [line for line in objects_in(obj, "lines") if line.get("d")]:
        metadata.add("paths", paths)
    return metadata, cages


def _switched_on(obj: Object, metadata: Metadata) -> Iterator[rules.Rule]:
    for key, rule in SWITCHES.items():
        if metadata.take_switch(key) or obj.get(key) is True:
            yield rule
