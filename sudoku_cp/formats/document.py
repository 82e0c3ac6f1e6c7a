"""A puzzle as the fields of a JSON object: our own file form, and the start of every record."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..core.board import Board, Cell
from ..core.errors import InputError, inside, suggestion
from ..core.masks import digits_in, full_mask, mask_of
from ..core.notes import Notes
from ..core.text import as_number
from ..puzzle import Puzzle, Solution
from .document_board import (
    board_fields,
    digits_text,
    read_board,
    read_digits,
)
from .entry import Entry, Omission

if TYPE_CHECKING:
    from ..rules import Rule

VERSION = 2
"""The newest. A document is written with the oldest version that can hold it."""

_OWN_KEYS = ("version", "title", "size", "puzzle", "regions", "pencil_marks", "rules")
_KEYS_SINCE_2 = {
    "shape": r"\d+ *[x×] *\d+",
    "digits": r"\d+ *- *\d+",
    "grids": r"samurai|\W*r\d+c\d+.*",
    "lines": "false",
    "layers": r"\[.*]",
}
"""With the values by which we know them in an older document, where any other is a user's note."""
NOTE_KEYS = ("author", "rule_text", "stored_solution")
NOTE_KEYS_SINCE_2 = ("drawings", "extras", "corrections", "readings", "not_enforced")
_OTHER_KEYS = {
    *(*NOTE_KEYS, "comment", "game"),
    *("solution", "second_solution", "status", "source", "backend", "error", "count", "complete"),
    *("minimal", "redundant", "conflict", "ambiguous", "agree", "results", "rating", "level"),
    *("reason", "status_as_read"),
    *("technique", "estimated", "pearl", "diamond", "depth", "bxb", "steps", "mistakes"),
    *("solution_layers", "second_solution_layers", "candidates_layers"),
}
"""Notes, the web page's saved game, and the fields of records."""
_NO_NOTES = Notes()
_VARIANT = r"(?i)diagonal|killer|cages|jigsaw|windoku|anti.?(king|knight)|consecutive|disjoint"


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    """Only `puzzle` if that says it all, and otherwise the whole versioned document."""
    board = puzzle.board
    fields: dict[str, Any] = {"puzzle": digits_text(puzzle.givens, board)}
    if puzzle.title:
        fields["title"] = puzzle.title
    version = 1
    if not puzzle.is_classic:
        fields |= board_fields(board)
        version = 1 if fields.keys().isdisjoint(_KEYS_SINCE_2) else 2
    if puzzle.candidates is not None:
        fields["pencil_marks"] = {
            str(board.cell(at)): [board.values[digit - 1] for digit in digits_in(mask)]
            for at, mask in enumerate(puzzle.candidates)
            if mask != full_mask(board.size)
        }
    if puzzle.rules:
        from .document_rules import fits_version_1, write_rules

        fields["rules"] = write_rules(puzzle.rules, board)
        version = version if all(fits_version_1(rule, board) for rule in puzzle.rules) else 2
    if puzzle.notes != _NO_NOTES:
        from .document_notes import write_notes

        fields |= write_notes(puzzle.notes, puzzle.rules)
        version = version if fields.keys().isdisjoint(NOTE_KEYS_SINCE_2) else 2
    height, width = board.box or (0, 0)
    # A document never leaves the reader to guess which way oblong boxes lie.
    if height != width and (len(fields) > 1 or board != Board.of(board.size)):
        fields = {"size": f"{height}x{width}", **fields}
    return fields if len(fields) == 1 else {"version": version, **fields}


def solution_field(solution: Solution | None) -> str | None:
    return None if solution is None else digits_text(solution.digits, solution.puzzle.board)


def solution_fields(key: str, solution: Solution | None) -> dict[str, Any]:
    """A record's field for a solution, and another for its layers if it has any."""
    layers = {f"{key}_layers": solution.layers} if solution and solution.layer_digits else {}
    return {key: solution_field(solution), **layers}


def write_document(puzzle: Puzzle) -> dict[str, Any]:
    return {"version": 1, **puzzle_fields(puzzle)}


def is_document(obj: dict[str, Any]) -> bool:
    has_grid = "puzzle" in obj or "regions" in obj or "pencil_marks" in obj
    is_marked = ("version" in obj or "rules" in obj) and "puzzles" not in obj
    is_empty_board = is_marked and {"size", "shape", "grids"} & obj.keys()
    return has_grid or isinstance(obj.get("rules"), list) or bool(is_empty_board)


def read_document(obj: dict[str, Any], source: str, board: Board | None = None) -> Entry:
    """Read our JSON form. `board` applies where the object gives no `size` or `regions`."""
    version = as_number(obj.get("version", 1))
    if type(version) is not int or version < 1:
        raise InputError(f"version: expected 1 or {VERSION}, not {version!r}")
    if version > VERSION:
        raise InputError(
            f"this file has version {version} and this sudoku-cp reads up to {VERSION}; upgrade it"
        )
    newer = [key for key in obj.keys() & _KEYS_SINCE_2 if version > 1 or _is_board(key, obj[key])]
    newer += obj.keys() & NOTE_KEYS_SINCE_2 if version > 1 else ()
    warnings = tuple(_check_keys({key: value for key, value in obj.items() if key not in newer}))
    given = {key: obj[key] for key in (*_OWN_KEYS, *NOTE_KEYS, *newer) if obj.get(key) is not None}
    board = read_board(given, board)
    with inside("puzzle"):
        givens = read_digits(given["puzzle"], board) if "puzzle" in given else None
    marks = None
    if "pencil_marks" in given:
        with inside("pencil_marks"):
            marks = masks_by_cell(given["pencil_marks"], board, digit_mask, full_mask(board.size))
    rules: tuple[Rule, ...] = ()
    if "rules" in given:
        from .document_rules import read_rules

        rules = read_rules(given["rules"], board)
        if not rules and isinstance(given["rules"], str):
            given.setdefault("rule_text", given["rules"])
    givens = (0,) * board.cell_count if givens is None else givens
    puzzle = Puzzle(board, givens, rules, marks, title=str(given.get("title", "")))
    stored = None
    if not given.keys().isdisjoint((*NOTE_KEYS, *NOTE_KEYS_SINCE_2)):
        from .document_notes import read_notes
        from .metadata import stored_digits

        puzzle = replace(puzzle, notes=read_notes(given, board, puzzle.rules))
        stored = stored_digits(puzzle.notes, board)
    return Entry(source, puzzle, stored, warnings)


def _check_keys(obj: dict[str, Any]) -> Iterator[Omission]:
    """A key that may hold a rule is an error in our own files, and a warning in others."""
    is_record = "source" in obj or "status" in obj
    is_ours = not is_record and ("version" in obj or isinstance(obj.get("rules"), list))
    missing = [key for key in _OWN_KEYS if key not in obj and (is_ours or key != "title")]
    for key, value in obj.items():
        if key in _OWN_KEYS or key in _OTHER_KEYS:
            continue
        hint = "" if is_record else suggestion(key, missing)
        is_compound = not is_record and isinstance(value, list | dict)
        if hint or (is_ours and (is_compound or value is True or _names_variant(key, value))):
            raise InputError(f"unknown key {key!r}" + (hint or f"; use {', '.join(_OWN_KEYS)}"))
        if _is_board(key.lower(), value):
            yield Omission(f"the key {key!r} was ignored; did you mean {key.lower()!r}?")
        elif is_compound or _names_variant(key, value):
            yield Omission(f"the key {key!r} was ignored")


def _is_board(key: str, value: Any) -> bool:
    form = _KEYS_SINCE_2.get(key)
    return bool(form and re.fullmatch(form, str(value).strip().lower()))


def _names_variant(key: str, value: Any) -> bool:
    """As in "diagonal": true, or "type": "killer"."""
    return bool(value and re.search(_VARIANT, str(value) if key in ("type", "variant") else key))


def masks_by_cell(
    marked: Any, board: Board, read: Callable[[Any, Board], int], unmarked: int
) -> tuple[int, ...]:
    """From an object such as {"r1c1": [1, 2]}. `read` makes a mask of one cell's list."""
    if not isinstance(marked, dict):
        raise InputError('expected an object with a list for each cell, such as {"r1c1": [1, 2]}')
    masks: dict[int, int] = {}
    for name, items in marked.items():
        with inside(name):
            if (cell := Cell.of(name)).layer:
                raise InputError("a layer takes no pencil marks; give the cell a table rule")
            at = board.index(cell)
            masks[at] = masks.get(at, -1) & read(items, board)
    return tuple(masks.get(at, unmarked) for at in range(board.cell_count))


def digit_mask(digits: Any, board: Board) -> int:
    values: list[Any] = list(map(as_number, digits)) if isinstance(digits, list) else [None]
    if not all(type(value) is int and value in board.values for value in values):
        span = f"{board.lowest} to {board.values[-1]}"
        raise InputError(f"expected a list of digits from {span}, not {digits!r}")
    return mask_of(map(board.digit_of, values))
