"""The things that a diagnosis names. Each prints as a setter would write it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..core.board import Board, Cell
from ..rules import Rule


class Clue(NamedTuple):
    """A digit for a cell, as players see it: `puzzle.with_given(*clue)` applies it."""

    row: int
    column: int
    digit: int

    @staticmethod
    def at(index: int, digit: int, board: Board) -> "Clue":
        """From a cell and a digit as the package numbers them."""
        return Clue(*board.cell(index), board.values[digit - 1])

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.column)

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"


@dataclass(frozen=True)
class PencilMarks:
    """The limit that a pencil-mark puzzle puts on one cell."""

    cell: Cell

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        return (self.cell,)

    def __str__(self) -> str:
        return f"the pencil marks in {self.cell}"


Removable = Cell | PencilMarks | Rule
"""Something that a setter could take out. A Cell stands for its given."""


def cells_of(parts: Iterable[Removable], board: Board) -> Iterator[Cell]:
    for part in parts:
        yield from [part] if isinstance(part, Cell) else part.cells_on(board)
