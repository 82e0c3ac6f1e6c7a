"""Rules about marked cells: parity, minima and maxima, clones, quadruples and indexers."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from ..core.board import Board, Cell
from ..core.masks import bit, full_mask
from ..model import Automaton, Only, Pair
from ..model.machines import Tally
from .base import (
    Caption,
    Parts,
    Rows,
    Rule,
    filled_cells,
    outside_regions,
    read_digits,
    region_around,
    stray_value,
    unless_one_grid,
)
from .constraints import mask_for, read_by, related
from .fields import Cells, DigitList, GridCells

__all__ = [
    "BoxIndexer",
    "Clone",
    "ColumnIndexer",
    "CountingCircles",
    "Even",
    "Maximum",
    "Minimum",
    "Odd",
    "Quadruple",
    "RowIndexer",
]


@dataclass(frozen=True)
class Marked(Rule):
    """Cells that all carry the same mark."""

    cells: Cells

    def __str__(self) -> str:
        noun = self.kind().replace("-", " ")
        if len(self.cells) == 1:
            return f"the {noun} cell {self.cells[0]}"
        return f"the {len(self.cells)} {noun} cells from {min(self.cells)}"


class _Parity(Marked):
    remainder: ClassVar[int]

    def violation(self, rows: Rows, board: Board) -> str | None:
        for cell, digit in zip(self.cells, read_digits(rows, self.cells)):
            if digit % 2 != self.remainder:
                return f"{cell} holds {digit}, which is not {self.kind()}"
        return None

    def translate(self, board: Board) -> Parts:
        mask = mask_for(range(self.remainder, board.size + 1, 2), board)
        return (Only(cell, mask) for cell in board.indices(self.cells))


class Odd(_Parity):
    """The cells hold odd digits."""

    words = Caption("Odd cells", "A grey disc holds an odd digit.")
    remainder = 1


class Even(_Parity):
    """The cells hold even digits."""

    words = Caption("Even cells", "A grey square holds an even digit.")
    remainder = 0


def sides_of(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (
        Cell(row - 1, column),
        Cell(row, column - 1),
        Cell(row, column + 1),
        Cell(row + 1, column),
    )


@dataclass(frozen=True)
class _Extreme(Marked):
    cells: GridCells

    sign: ClassVar[int]

    def violation(self, rows: Rows, board: Board) -> str | None:
        grid = filled_cells(rows)
        for cell in self.cells:
            for other, digit in grid.items():
                beside = abs(cell.row - other.row) + abs(cell.column - other.column) == 1
                if beside and other not in self.cells and self.sign * (grid[cell] - digit) <= 0:
                    return f"{grid[cell]} at {cell} is no {self.kind()} beside {digit} at {other}"
        return None

    def translate(self, board: Board) -> Parts:
        pairs = [
            (board.index(cell), board.index(other))
            for cell in self.cells
            for other in sides_of(cell)
            if other in board and other not in self.cells
        ]
        return related(pairs, board, int.__gt__ if self.sign > 0 else int.__lt__)


class Minimum(_Extreme):
    """Each cell is smaller than those that share a side with it and are not in `cells`."""

    words = Caption("Minimum cells", "A shaded cell is smaller than the neighbours that point in.")
    sign = -1


class Maximum(_Extreme):
    """Each cell is larger than those that share a side with it and are not in `cells`."""

    words = Caption(
        "Maximum cells", "A shaded cell is larger than the neighbours that it points to."
    )
    sign = 1


@dataclass(frozen=True)
class Clone(Rule):
    """`copy` holds the same digits as `cells`, in the same order."""

    cells: Cells
    copy: Cells

    words = Caption("Clones", "Shaded cells with the same label, such as =A1, hold the same digit.")

    def __str__(self) -> str:
        return f"the clone of {self.cells[0]} at {self.copy[0]}"

    def misfit(self, board: Board) -> str | None:
        cells, copies = len(self.cells), len(self.copy)
        return None if cells == copies else f"copies {cells} cells into {copies}"

    def violation(self, rows: Rows, board: Board) -> str | None:
        same = read_digits(rows, self.cells) == read_digits(rows, self.copy)
        return None if same else f"{self} differs from its original"

    def translate(self, board: Board) -> Parts:
        pairs = zip(board.indices(self.cells), board.indices(self.copy))
        return related(pairs, board, int.__eq__)


@dataclass(frozen=True)
class Quadruple(Rule):
    """The cells around a corner hold each of `digits`, as often as it is listed."""

    cells: Cells
    digits: DigitList

    words = Caption("Quadruples", "The digits in a circle all stand in the cells that it touches.")

    def __str__(self) -> str:
        return f"the quadruple at {min(self.cells)} ({', '.join(map(str, self.digits))})"

    def misfit(self, board: Board) -> str | None:
        if len(self.cells) > 4 or not 1 <= len(self.digits) <= 4:
            return "takes up to four cells and one to four digits"
        return stray_value(self.digits, board)

    def violation(self, rows: Rows, board: Board) -> str | None:
        missing = Counter(self.digits) - Counter(read_digits(rows, self.cells))
        return f"{self} lacks a {min(missing)}" if missing else None

    def translate(self, board: Board) -> Parts:
        yield read_by(_Collect(self.digits), board.indices(self.cells), board)


@dataclass(frozen=True)
class _Collect:
    """The state is the digits still to be found."""

    start: tuple[int, ...]

    def step(self, wanted: tuple[int, ...], digit: int) -> tuple[int, ...]:
        if digit not in wanted:
            return wanted
        at = wanted.index(digit)
        return wanted[:at] + wanted[at + 1 :]

    def accepts(self, wanted: tuple[int, ...]) -> bool:
        return not wanted


class CountingCircles(Marked):
    """A digit in a circle tells in how many of these circles it stands."""

    words = Caption(
        "Counting circles", "A digit in a circle tells in how many circles that digit stands."
    )

    def __str__(self) -> str:
        return f"the {len(self.cells)} counting circles from {min(self.cells)}"

    def violation(self, rows: Rows, board: Board) -> str | None:
        for digit, times in Counter(read_digits(rows, self.cells)).items():
            if digit != times:
                return f"{digit} stands in {times} of {self}"
        return None

    def translate(self, board: Board) -> Parts:
        cells = board.indices(self.cells)
        for value in board.values:
            yield Automaton(cells, Tally(mask_for([value], board), frozenset({0, value})))


@dataclass(frozen=True)
class _Indexer(Marked):
    """If the p-th cell of a house holds the d-th digit, then the d-th cell holds the p-th."""

    cells: GridCells

    def misfit(self, board: Board) -> str | None:
        return unless_one_grid(board, with_lines=True)

    @abstractmethod
    def house_of(self, cell: Cell, board: Board) -> tuple[Cell, ...]:
        """For the check."""

    @abstractmethod
    def houses(self, board: Board) -> tuple[tuple[int, ...], ...]:
        """For the translation."""

    def violation(self, rows: Rows, board: Board) -> str | None:
        for cell in self.cells:
            house = self.house_of(cell, board)
            digit, place = rows[cell.row - 1][cell.column - 1], house.index(cell) + board.lowest
            if digit - board.lowest >= len(house):
                return f"the indexer {cell} holds {digit}, which points off the board"
            target = house[digit - board.lowest]
            if rows[target.row - 1][target.column - 1] != place:
                return f"the indexer {cell} holds {digit}, but {target} is not {place}"
        return None

    def translate(self, board: Board) -> Parts:
        marked = set(board.indices(self.cells))
        for house in self.houses(board):
            for place, cell in enumerate(house, 1):
                if cell in marked:
                    yield Only(cell, full_mask(len(house)))
                    for target, allowed in zip(house, _pointing(place, board.size)):
                        if target != cell:
                            yield Pair((cell, target), allowed)


@lru_cache(maxsize=64)
def _pointing(place: int, size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell of a house, a Pair's table: it holds `place` just if the indexer says so."""
    other = full_mask(size) ^ bit(place)
    return tuple((other,) * at + (bit(place),) + (other,) * (size - at - 1) for at in range(size))


class ColumnIndexer(_Indexer):
    """A digit d in column c says that this row has its c in column d, as in "159" puzzles."""

    words = Caption("Column indexers", "A digit d in column c says that its row has c in column d.")

    def house_of(self, cell: Cell, board: Board) -> tuple[Cell, ...]:
        return board.cells[(cell.row - 1) * board.width : cell.row * board.width]

    def houses(self, board: Board) -> tuple[tuple[int, ...], ...]:
        return board.rows


class RowIndexer(_Indexer):
    """A digit d in row r says that this column has its r in row d."""

    words = Caption("Row indexers", "A digit d in row r says that its column has r in row d.")

    def house_of(self, cell: Cell, board: Board) -> tuple[Cell, ...]:
        return board.cells[cell.column - 1 :: board.width]

    def houses(self, board: Board) -> tuple[tuple[int, ...], ...]:
        return board.columns


class BoxIndexer(_Indexer):
    """A digit d in the p-th cell of a box says that the box has its p in the d-th cell."""

    words = Caption(
        "Box indexers", "A digit d in cell p of a box says that the box has p in cell d."
    )

    def misfit(self, board: Board) -> str | None:
        return unless_one_grid(board) or outside_regions(self.cells, board)

    def house_of(self, cell: Cell, board: Board) -> tuple[Cell, ...]:
        return region_around(cell, board)

    def houses(self, board: Board) -> tuple[tuple[int, ...], ...]:
        return board.regions
