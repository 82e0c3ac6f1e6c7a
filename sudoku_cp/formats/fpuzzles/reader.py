"""From the JSON of f-puzzles to a puzzle."""

import re
from collections.abc import Iterator
from typing import Any

from ...core.board import MAX_SIZE, Board
from ...core.drawings import Drawn, Stroke
from ...core.errors import InputError, inside
from ...core.masks import full_mask
from ...core.notes import is_plain
from ...core.text import as_number
from ...puzzle import Puzzle
from ..colours import read_colour
from ..document import digit_mask
from ..embedding import embedded_puzzle
from ..entry import Entry
from ..interpretation import interpreted
from ..interpretation.layout import board_of
from ..json_parts import Object, objects_in
from ..metadata import FOG, Metadata, read_solution, stored_digits
from .constraints import KEYS, RuleReader
from .cosmetics import KINDS, cells_of, read_cosmetic, read_shading
from .keys import SWITCHES, default_regions
from .wording import sentences

_OF_THE_EDITOR = {
    "size",
    "grid",
    "id",
    "metadata",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
}
_MADE_FOR_A_RULE = ("fromConstraint", "isNewConstraint", "fromRangskSolver")
"""Editors add such drawings so that players without their extensions can see a rule."""


def read_entry(obj: Object, source: str) -> Entry:
    warnings: list[str] = []
    puzzle = embedded_puzzle(obj) or _puzzle(obj, warnings)
    return Entry(source, puzzle, stored_digits(puzzle.notes, puzzle.board), tuple(warnings))


def _puzzle(obj: Object, warnings: list[str]) -> Puzzle:
    cells = _cells(obj)
    metadata, constraints = _sorted_keys(obj)
    board, walls = _board(cells, len(obj["grid"]), metadata.text("rules"))
    reader = RuleReader(board)
    rules = reader.read(constraints)
    shading = (each for pair in zip(board.cells, cells) for each in read_shading(*pair))
    drawings = (
        *shading,
        *_cosmetics(obj, metadata, _cell_names(constraints)),
        *reader.unread,
        *walls,
    )
    if all(cell.get("value") for cell in cells) and not all(cell.get("given") for cell in cells):
        metadata.add("solution", [cell["value"] for cell in cells])
    ours = sentences(rules, board)
    lines = metadata.text("rules").split("\n")
    metadata.values["rules"] = "\n".join(line for line in lines if line not in ours)
    solution = read_solution(metadata.values.get("solution"), len(cells))
    notes = metadata.notes(board, drawings=drawings, solution=solution)
    entered = [cell for cell in cells if cell.get("value") and not cell.get("given")]
    if "solution" not in metadata.values and entered:
        warnings.append(
            f"digits that are not marked as given were ignored ({len(entered)} of them)"
        )
    if "solution" in metadata.values and not notes.solution:
        warnings.append(f"the stored solution is not a full {board} grid and was ignored")
    givens, candidates = _digits(cells, board)
    title = metadata.text("title")
    return interpreted(Puzzle(board, givens, rules, candidates, title=title, notes=notes))


def _sorted_keys(obj: Object) -> tuple[Metadata, Object]:
    """Words and numbers are about the puzzle. A list or a switch may be a rule."""
    metadata, constraints = Metadata(obj), {}
    for key, value in obj.items():
        if key in _OF_THE_EDITOR or key in KINDS or not value:
            continue
        if key in (FOG, "fogofwar"):
            with inside(key):
                metadata.take_cage("FOGLIGHT" if key == FOG else "FOW", cells_of(value), False)
        elif key in ("solution", "triggereffect", "rules") or _is_a_note(key, value):
            metadata.add(key, value)
        else:
            constraints[key] = value
    constraints |= {key: True for key in SWITCHES if metadata.take_switch(key)}
    for key in KEYS.intersection(metadata.values):
        constraints.setdefault(key, metadata.values.pop(key))
    if FOG in str(constraints.get("negative")):
        metadata.light(())
    return metadata, constraints


def _is_a_note(key: str, value: Any) -> bool:
    return key not in KEYS and not isinstance(value, list | dict | bool)


def _cosmetics(obj: Object, metadata: Metadata, ruled: set[str]) -> Iterator[Drawn]:
    for kind in KINDS:
        for number, item in enumerate(objects_in(obj, kind), 1):
            with inside(f"{kind}: entry {number}"):
                if kind == "cage":
                    cells = cells_of(item.get("cells") or [])
                    is_seen = any(read_colour(item.get(key)) for key in ("fontC", "outlineC"))
                    if metadata.take_cage(item.get("value"), cells, is_seen):
                        continue
                if item.keys().isdisjoint(_MADE_FOR_A_RULE) or not _cell_names(item) <= ruled:
                    yield from read_cosmetic(kind, item)


def _cells(obj: Object) -> list[Object]:
    rows = obj.get("grid")
    if not isinstance(rows, list) or not 2 <= len(rows) <= MAX_SIZE:
        raise InputError(f"grid: expected a list of 2 to {MAX_SIZE} rows")
    if as_number(obj.get("size", len(rows))) != len(rows):
        raise InputError(f"the size is {obj['size']!r}, but the grid has {len(rows)} rows")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or [type(cell) for cell in row] != [dict] * len(rows):
            raise InputError(f"grid: row {number} is not a list of {len(rows)} cell objects")
    return [cell for row in rows for cell in row]


def _board(cells: list[Object], size: int, text: str) -> tuple[Board, tuple[Stroke, ...]]:
    """Regions of the wrong size are a mistake, unless a rule text may explain them."""
    numbers = (cell.get("region", usual) for cell, usual in zip(cells, default_regions(size)))
    labels = [None if number in (None, -1) else str(number) for number in numbers]
    try:
        board = Board.from_regions(labels)
    except InputError:
        if is_plain(text):
            raise
        places = list(zip(Board(size).cells, labels))
        names = filter(None, dict.fromkeys(labels))
        regions = [frozenset(cell for cell, label in places if label == name) for name in names]
        return board_of(size, size, regions, text)
    return Board(size) if board.jigsaw == board.rows else board, ()


def _digits(cells: list[Object], board: Board) -> tuple[tuple[int, ...], tuple[int, ...] | None]:
    """The givens, and the candidates if any cell has some."""
    givens, marks = [], []
    for at, cell in enumerate(cells):
        with inside(str(board.cell(at))):
            # A value that is not marked as given is the player's own entry.
            value = cell.get("given") and cell.get("value")
            givens.append(digit_mask([value], board).bit_length() if value else 0)
            marks.append(digit_mask(cell.get("givenPencilMarks") or [], board))
    anything = full_mask(board.size)
    return tuple(givens), tuple(mask or anything for mask in marks) if any(marks) else None


def _cell_names(value: Any) -> set[str]:
    return set(re.findall(r"R\d+C\d+", str(value).upper()))
