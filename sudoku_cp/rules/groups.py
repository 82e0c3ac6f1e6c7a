"""Rules that only forbid a digit to repeat."""

from dataclasses import dataclass
from itertools import product, starmap
from math import isqrt
from typing import ClassVar

from ..core.board import Board, Cell
from ..core.rows import GAP
from ..model import AllDifferent
from .base import (
    Caption,
    Parts,
    Rows,
    Rule,
    filled_cells,
    pairs_apart,
    read_digits,
    region_around,
    repeated,
    unless_one_grid,
)
from .fields import Cells, Flag

__all__ = ["AntiKing", "AntiKnight", "Diagonal", "DisjointGroups", "ExtraRegion", "Windoku"]


@dataclass(frozen=True)
class Diagonal(Rule):
    """No digit repeats on the diagonal from r1c1, or with `rising` on the one from bottom left."""

    rising: Flag = False

    words = Caption("Diagonals", "No digit repeats on a marked diagonal.")

    def __str__(self) -> str:
        return f"the {'rising' if self.rising else 'falling'} diagonal"

    def misfit(self, board: Board) -> str | None:
        return unless_one_grid(board) if board.height == board.width else "needs a square grid"

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        rows = range(1, min(board.height, board.width) + 1)
        return tuple(map(Cell, rows, reversed(rows) if self.rising else rows))

    def violation(self, rows: Rows, board: Board) -> str | None:
        digit = repeated([row[-1 - at if self.rising else at] for at, row in enumerate(rows)])
        return None if digit is None else f"{digit} repeats on {self}"

    def translate(self, board: Board) -> Parts:
        yield AllDifferent(board.indices(self.cells_on(board)))


@dataclass(frozen=True)
class ExtraRegion(Rule):
    """No digit repeats in these cells."""

    cells: Cells

    words = Caption("Extra regions", "No digit repeats in the shaded cells that share a letter.")

    def __str__(self) -> str:
        return f"the extra region at {min(self.cells)}"

    def violation(self, rows: Rows, board: Board) -> str | None:
        digit = repeated(read_digits(rows, self.cells))
        return None if digit is None else f"{digit} repeats in {self}"

    def translate(self, board: Board) -> Parts:
        yield AllDifferent(board.indices(self.cells))


@dataclass(frozen=True)
class Windoku(Rule):
    """No digit repeats in a window: box-sized squares from r2c2, one cell apart."""

    words = Caption("Windoku", "No digit repeats in a shaded window.")

    def __str__(self) -> str:
        return "the windoku rule"

    def misfit(self, board: Board) -> str | None:
        if not board.is_square:
            return "needs one square grid with as many digits as rows"
        return None if board.box == (board.size**0.5,) * 2 else "needs square boxes"

    def windows(self, board: Board) -> list[tuple[Cell, ...]]:
        side = isqrt(board.size)
        spans = [range(first, first + side) for first in range(2, board.size, side + 1)]
        return [tuple(starmap(Cell, product(*span))) for span in product(spans, spans)]

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        return () if self.misfit(board) else sum(self.windows(board), ())

    def violation(self, rows: Rows, board: Board) -> str | None:
        for window in self.windows(board):
            if (digit := repeated(read_digits(rows, window))) is not None:
                return f"{digit} repeats in the window at {window[0]}"
        return None

    def translate(self, board: Board) -> Parts:
        # The lines between the windows count as one more band. What the windows leave of any band
        # holds each digit once too, so a 9x9 has nine groups and not just four.
        period = isqrt(board.size) + 1
        bands = [line // period + 1 if line % period else 0 for line in range(board.size)]
        places = list(product(bands, bands))
        for place in dict.fromkeys(places):
            yield AllDifferent(tuple(cell for cell, each in enumerate(places) if each == place))


@dataclass(frozen=True)
class DisjointGroups(Rule):
    """No digit stands at the same place in two boxes; in jigsaw regions, by reading order."""

    words = Caption("Disjoint groups", "No digit stands at the same place in two boxes.")

    def __str__(self) -> str:
        return "the disjoint-groups rule"

    def misfit(self, board: Board) -> str | None:
        is_even = len(set(map(len, board.regions))) == 1
        return unless_one_grid(board) if is_even else "needs a board with boxes or regions"

    def violation(self, rows: Rows, board: Board) -> str | None:
        seen: dict[tuple[int, int], Cell] = {}
        for cell, digit in filled_cells(rows).items():
            region = region_around(cell, board)
            first = seen.setdefault((region.index(cell), digit), cell) if region else cell
            if first != cell:
                return f"{digit} stands at the same place in two boxes, at {first} and {cell}"
        return None

    def translate(self, board: Board) -> Parts:
        return map(AllDifferent, zip(*board.regions))


class _AntiChess(Rule):
    piece: ClassVar[str]
    leap: ClassVar[tuple[int, int]]

    def __str__(self) -> str:
        return f"the anti-{self.piece} rule"

    def violation(self, rows: Rows, board: Board) -> str | None:
        moves = [m for m in product((1, 2), (-2, -1, 1, 2)) if {m[0], abs(m[1])} == {*self.leap}]
        for (r, row), (down, right) in product(enumerate(rows, 1), moves):
            below = rows[r + down - 1] if r + down <= len(rows) else []
            skipped = max(0, -right)
            for c, (digit, leapt) in enumerate(zip(row[skipped:], below[skipped + right :])):
                if digit == leapt != GAP:
                    cell = Cell(r, skipped + c + 1)
                    other = Cell(r + down, cell.column + right)
                    return f"{digit} at {cell} and {other} is a {self.piece}'s move apart"
        return None

    def translate(self, board: Board) -> Parts:
        near, far = self.leap
        steps = dict.fromkeys([(near, far), (near, -far), (far, near), (far, -near)])
        region = {cell: cells[0] for cells in board.regions for cell in cells}
        for first, second in pairs_apart(board, *steps):
            if region.get(first, first) != region.get(second, second):
                yield AllDifferent((first, second))


class AntiKnight(_AntiChess):
    """Cells a knight's move apart hold different digits."""

    words = Caption("Anti-knight", "Cells a chess knight's move apart differ.")
    piece, leap = "knight", (1, 2)


class AntiKing(_AntiChess):
    """Cells that touch at a corner hold different digits."""

    words = Caption("Anti-king", "Cells a chess king's move apart differ.")
    piece, leap = "king", (1, 1)
