"""The grid that a puzzle's clauses describe: its size, digits, boxes and jigsaw pieces."""

import re
from functools import lru_cache
from math import isqrt

from ...core.board import Board, Cell
from ...core.errors import InputError
from .notation import Clause

LONGEST_SIDE = 16
"""A cell's name has one character for its row: 1 to 9, then A to G."""

Region = tuple[Cell, ...]


def bare_board(clauses: list[Clause]) -> Board:
    """Without regions or layers. All of the `Shape` clauses must agree."""
    boards: list[Board] = []
    for clause in clauses:
        with clause.blamed():
            boards.append(_shaped("~".join(clause.arguments)))
        if boards[0] != boards[-1]:
            raise clause.error(f"the shape differs from that of {clauses[0]}")
    return boards[0] if boards else _shaped("9x9")


@lru_cache(maxsize=32)
def _shaped(text: str) -> Board:
    form = r"(\d\d?)x(\d\d?)(?:~(?:(?:([01])-)?(\d\d?))?(?:~(Sudoku|Raw)?)?)?"
    match = re.fullmatch(form, text, re.ASCII)
    if not match:
        raise InputError("expected a shape such as 9x9, 6x6~9, 9x9~0-8 or 9x9~~Raw")
    height, width, lowest = int(match[1]), int(match[2]), int(match[3] or 1)
    size = int(match[4]) + 1 - lowest if match[4] else max(height, width)
    if not all(1 <= each <= LONGEST_SIDE for each in (height, width, size)):
        raise InputError(f"a shape has 1 to {LONGEST_SIDE} rows, columns and digits")
    return Board(size, lowest=lowest, height=height, width=width, lines=match[5] != "Raw")


@lru_cache(maxsize=32)
def box_of(board: Board, area: int) -> tuple[int, int] | None:
    """The squarest box of this many cells that tiles the grid, wide rather than tall."""
    for short in range(isqrt(area), 1, -1):
        for rows, columns in (short, area // short), (area // short, short):
            if rows * columns == area and board.height % rows == board.width % columns == 0:
                return rows, columns
    return None


def jigsaw_pieces(clause: Clause, board: Board, area: int) -> list[Region]:
    """One character for each cell. The cells of one character may be left out of any piece."""
    if not 1 <= len(clause.arguments) <= 2 or len(clause.arguments[-1]) != board.cell_count:
        raise clause.error(f"expected one character for each of the {board.cell_count} cells")
    members: dict[str, list[Cell]] = {}
    for cell, label in zip(board.cells, clause.arguments[-1]):
        members.setdefault(label, []).append(cell)
    sizes = range(max(board.height, board.width), board.size + 1)
    pieces = [tuple(cells) for cells in members.values() if len(cells) in sizes]
    if len(members) - len(pieces) > 1 or any(len(piece) != area for piece in pieces):
        found = ", ".join(map(str, sorted(set(map(len, members.values())))))
        raise clause.error(f"each piece needs {area} cells, but they have {found}")
    return pieces
