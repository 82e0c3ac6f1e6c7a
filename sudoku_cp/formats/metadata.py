"""What f-puzzles and SudokuPad both keep beside the grid: words, the solution, fog and the like."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..core.board import Board, Cell, Digits
from ..core.notes import UNSTATED, Notes
from ..core.text import listed
from ..puzzle import Puzzle, Solution
from .json_parts import Object, as_text, check_size

EMBEDDED = "sudokucp"
"""The key under which we put our own JSON form."""
FOG = "foglight"
"""The cells that are lit at the start. Among a puzzle's extras, a list of names such as "r1c1"."""

FIRST = Cell(1, 1)

_NO_TEXT = "No rules provided for this puzzle."


class Metadata:
    def __init__(self, obj: Object) -> None:
        check_size(obj)
        self.values: Object = {}
        self.lit: list[Cell] | None = None
        for holder in "metadata", "metaData":
            for key, value in obj[holder].items() if isinstance(obj.get(holder), dict) else ():
                self.add(key, value)

    def add(self, key: str, value: Any) -> None:
        key = {"ruleset": "rules"}.get(key.lower(), key.lower() if key.istitle() else key)
        if key == "rules":
            parts = [self.text(key), *(value if isinstance(value, list) else [value])]
            self.values[key] = "\n".join(dict.fromkeys(str(part) for part in parts if part))
        elif key == FOG and isinstance(value, str):
            self.light(map(Cell.of, re.findall(r"(?i)r\d{1,3}c\d{1,3}", value)))
        elif value not in (None, "", [], False) and key != EMBEDDED:
            self.values.setdefault(key, value)

    def take_cage(self, value: Any, cells: Sequence[Cell], is_seen: bool) -> bool:
        """Whether it is a cage only in form. Both editors hide keys and lamps in cages."""
        word = str(value).upper()
        if word == "FOW":
            steps = (-1, 0, 1)
            self.light(
                Cell(r + down, c + right) for r, c in cells for down in steps for right in steps
            )
        elif word == "FOGLIGHT":
            self.light(cells)
        elif match := re.match(r"([^: ]+):\s*(.*)", str(value), re.DOTALL):
            if cells and is_seen and not re.fullmatch(r"[a-z]{3,}", match[1]):
                return False
            self.add(match[1], match[2])
        return word in ("FOW", "FOGLIGHT") or match is not None

    def light(self, cells: Iterable[Cell]) -> None:
        self.lit = [*(self.lit or ()), *cells]

    def text(self, key: str) -> str:
        text = as_text(self.values.get(key))
        return "" if text.startswith(_NO_TEXT) else text

    def take_switch(self, key: str) -> bool:
        return str(self.values.pop(key, "")).lower() == "true"

    def notes(self, board: Board, corner: Cell = FIRST, **others: Any) -> Notes:
        """`corner` is where the board starts in the file's grid."""
        own = "title", "author", "rules", "solution"
        extras = {key: value for key, value in self.values.items() if key not in own}
        if self.lit is not None:
            lit = (seen_from(corner, cell) for cell in self.lit)
            extras[FOG] = [str(cell) for cell in sorted(set(lit)) if cell in board]
        pairs = tuple((key, json.dumps(value)) for key, value in sorted(extras.items()))
        text = self.text("rules") if self.text("rules") != basic_rule(board) else ""
        return Notes(self.text("author"), text, extras=pairs, **others)


def seen_from(corner: Cell, cell: Cell) -> Cell:
    """A cell of the file's grid, as one of the board that starts at `corner`."""
    return Cell(cell.row - corner.row + 1, cell.column - corner.column + 1)


def read_solution(stored: Any, cell_count: int) -> tuple[str, ...]:
    """Nothing unless it has a value for each cell."""
    if not isinstance(stored, list):
        text = as_text(stored).strip()
        stored = re.split(r"[,\s]+", text)
        stored = stored if len(stored) == cell_count else list("".join(text.split()))
    values = tuple(UNSTATED if each in (".", "", None) else as_text(each) for each in stored)
    return values if len(values) == cell_count and set(values) - {UNSTATED, "0"} else ()


def stored_digits(notes: Notes, board: Board) -> Digits | None:
    """The stored solution, if it is a full grid of the board's digits."""
    digit_of = {str(value): digit for digit, value in enumerate(board.values, 1)}
    is_full = len(notes.solution) == board.cell_count and digit_of.keys() >= set(notes.solution)
    return tuple(map(digit_of.__getitem__, notes.solution)) if is_full else None


def solution_values(grid: Puzzle | Solution) -> tuple[str, ...]:
    """The solution to store with a grid, if there is one."""
    if isinstance(grid, Puzzle):
        return grid.notes.solution
    return tuple(str(grid.puzzle.board.values[digit - 1]) for digit in grid.digits)


def basic_rule(board: Board) -> str:
    """The first sentence of a rule text that we write."""
    if board.is_ordinary and board.box:
        return "Normal sudoku rules apply."
    houses = ["row", "column"] * board.lines + ["box" if board.box else "region"] * bool(
        board.regions
    )
    digits = f"Fill the cells with digits from {board.values[0]} to {board.values[-1]}"
    grids = " of a grid" * (len(board.grids) > 1)
    return (
        f"{digits} so that no digit repeats in any {listed(houses, 'or')}{grids}."
        if houses
        else f"{digits}."
    )
