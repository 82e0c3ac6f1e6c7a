"""Judge the solution that a data set stores beside a puzzle."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from ..checker import violation
from ..core.board import Board, Digits
from ..core.errors import InputError, SudokuError
from ..core.text import listed, symbol
from ..formats import parse
from ..puzzle import Puzzle, Solution
from .ambiguity import differences
from .clashes import find_clash
from .conflict import conflicting_rules
from .searching import SearchSettings


def stored_digits(puzzle: Puzzle, stored: Any) -> Digits | None:
    """A stored solution in any form as digits: None if it is empty, blanks if it is no grid."""
    if stored is None:
        return None
    if isinstance(stored, Solution):
        return stored.digits + stored.layer_digits
    if isinstance(stored, Puzzle):
        return stored.givens
    if isinstance(stored, bytes) and min(stored, default=0) > 9:
        stored = stored.decode(errors="replace")
    if isinstance(stored, str):
        return _from_text(puzzle, stored) if stored.strip() else None
    try:
        cells = list(stored.tolist() if hasattr(stored, "tolist") else stored)
        if cells and isinstance(cells[0], Iterable) and not isinstance(cells[0], str):
            cells = list(chain.from_iterable(cells))
        if all(int(cell) == float(cell) for cell in cells if cell):
            values = [None if cell in (None, "") else int(cell) for cell in cells]
            return _from_values(values, puzzle.board) or None
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError("stored_solution must be a Solution, its text, or whole numbers")


def _from_values(values: list[int | None], board: Board) -> Digits:
    """The gaps between grids may be left out, or be filled with blanks."""
    height, width = board.extent
    if len(values) == height * width:
        kept = [values[(row - 1) * width + column - 1] for row, column in board.cells]
        values = kept if sum(map(bool, kept)) == sum(map(bool, values)) else values
    return tuple(0 if value is None else board.digit_of(value) for value in values)


def _from_text(puzzle: Puzzle, text: str) -> Digits:
    board = puzzle.board
    if board.is_ordinary:
        for symbols in (puzzle.symbols or None, None):
            with suppress(SudokuError):
                return parse(text, symbols=symbols).givens
        return (0,) * board.cell_count
    # Text alone does not tell any other board, so it is read as a list of this one's values.
    without_layer_names = re.sub(r"(?m)^[\w-]+:", "", text)
    words = re.findall(r"[^\s,;|+-]+", without_layer_names.upper())
    if len(words) < board.cell_count:
        words = list("".join(words))
    values: dict[str, int | None] = {".": None, **{str(n): n for n in range(board.size + 1)}}
    values |= zip(puzzle.symbols.upper(), board.values)
    if not set(words) <= values.keys():
        return (0,) * board.cell_count
    return _from_values([values[word] for word in words], board)


def stored_fault(
    puzzle: Puzzle, stored: Digits, only: Solution | None, settings: SearchSettings
) -> str | None:
    """What is wrong with `stored`, or None if it is a solution. `only` is the unique one.

    It may leave out the layers. It is then right if they can be filled in, which may take a search.
    """
    if not any(stored):
        return "it is not a grid of digits"
    board = puzzle.board
    lacks_layers = len(stored) != len(board.variables) and bool(board.layers)
    judged = replace(puzzle, board=replace(board, layers=()), rules=()) if lacks_layers else puzzle
    reason = violation(judged, stored)
    is_grid = len(stored) in (board.cell_count, len(board.variables))
    if not (is_grid and 0 <= min(stored) <= max(stored) <= board.size):
        return reason
    if only:
        return _difference(stored, only)
    if clash := find_clash(puzzle, stored):
        one, other = map(board.cell, clash.cells)
        return f"{one} and {other} both hold {symbol(stored[clash.cells[0]], puzzle.symbols)}"
    if reason or not lacks_layers:
        return reason
    filled = puzzle.with_givens(stored)
    with settings.open(filled) as searcher:
        if searcher.find():
            return None
    return f"with it, {listed(conflicting_rules(filled, settings))} cannot hold"


def _difference(stored: Digits, solution: Solution) -> str | None:
    puzzle, right = solution.puzzle, solution.digits + solution.layer_digits
    if not (cells := differences(stored, right)):
        return None
    held, wanted = (symbol(grid[cells[0]], puzzle.symbols) for grid in (stored, right))
    held = f"holds {held}" if stored[cells[0]] else "holds no digit of this board"
    more = f" ({len(cells)} cells differ)" if len(cells) > 1 else ""
    return f"{puzzle.board.cell(cells[0])} {held}, but should be {wanted}{more}"
