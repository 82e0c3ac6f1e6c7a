"""A cell as people name it: by row and column, counted from 1."""

import re
from collections.abc import Sequence
from itertools import product, starmap
from operator import index
from typing import Any, NamedTuple, Self

from .errors import InputError


class Cell(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}"

    @property
    def layer(self) -> str:
        return ""

    @staticmethod
    def of(name: "str | Sequence[int]") -> "Cell":
        """Read "r2c7", (2, 7) or, in a layer, "shade:r2c7"."""
        try:
            if not isinstance(name, str):
                return name if isinstance(name, Cell) else Cell(*map(index, name))
            if match := re.fullmatch(r"(?:([\w-]+):)?r(\d{1,3})c(\d{1,3})", name.strip().lower()):
                row, column = int(match[2]), int(match[3])
                return LayerCell(row, column, match[1]) if match[1] else Cell(row, column)
        except TypeError:
            pass
        raise InputError(f"{name!r} is not a cell; write it as 'r2c7' or (2, 7)")


class LayerCell(Cell):
    """A cell of a layer. It unpacks as a row and a column, but equals no cell of the grid."""

    _layer: str
    _hash: int

    def __new__(cls, row: int, column: int, layer: str) -> Self:
        cell = tuple.__new__(cls, (row, column))
        cell._layer, cell._hash = layer, hash((row, column, layer))
        return cell

    @property
    def layer(self) -> str:
        return self._layer

    def __reduce__(self) -> tuple[Any, ...]:
        return LayerCell, (*self, self.layer)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LayerCell) and self._layer == other._layer and self[:] == other[:]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> str:
        return f"{self.layer}:{super().__str__()}"


def block(top: int, left: int, rows: int, columns: int) -> tuple[Cell, ...]:
    """The cells of a rectangle, in reading order."""
    return tuple(starmap(Cell, product(range(top, top + rows), range(left, left + columns))))
