"""The types of rules' fields. Each is annotated with the function that reads and checks a value."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import index
from typing import Annotated, Any

from ..core.board import Cell
from ..core.cell import LayerCell
from ..core.errors import InputError
from ..core.text import as_number

Edge = tuple[Cell, Cell]
"""Two cells in reading order."""


_CELL_TYPES = {Cell, LayerCell}
_MOST = 999_999
"""Above any sum that a board can hold, and far below what overflows a solver."""


def items_of(value: Any, what: str) -> list[Any]:
    if isinstance(value, str | dict) or not isinstance(value, Iterable):
        raise InputError(f"expected a list of {what}, not {value!r}")
    return list(value)


def _cell_list(names: Any) -> tuple[Cell, ...]:
    """Cells as "r2c7" or (2, 7); one string may hold several, separated by spaces or commas."""
    if isinstance(names, Cell):
        return (names,)
    if type(names) is tuple and _CELL_TYPES.issuperset(map(type, names)):
        return names
    names = names.replace(",", " ").split() if isinstance(names, str) else items_of(names, "cells")
    return tuple(map(Cell.of, names))


def _some_cells(names: Any) -> tuple[Cell, ...]:
    cells = _cell_list(names)
    if not cells:
        raise InputError("expected at least one cell")
    return cells


def _path(names: Any) -> tuple[Cell, ...]:
    cells = _some_cells(names)
    for cell, following in pairwise(cells):
        if cell == following:
            raise InputError(f"{cell} is listed twice")
    return cells


def read_cells(names: Any) -> tuple[Cell, ...]:
    cells = _some_cells(names)
    if len(set(cells)) < len(cells):
        raise InputError(f"{Counter(cells).most_common(1)[0][0]} is listed twice")
    return cells


def _grid_cells(names: Any) -> tuple[Cell, ...]:
    cells = read_cells(names)
    for cell in cells:
        if cell.layer:
            raise InputError(f"expected cells of the grid, but {cell} lies in a layer")
    return cells


def _cells_or_none(names: Any) -> tuple[Cell, ...]:
    return read_cells(cells) if (cells := _cell_list(names)) else ()


def _two_cells(names: Any) -> Edge:
    cells = read_cells(names)
    if len(cells) != 2:
        raise InputError(f"expected two cells, not {len(cells)}")
    return cells[0], cells[1]


def _edge(names: Any) -> Edge:
    first, second = _two_cells(names)
    return (second, first) if second < first else (first, second)


def _edges(pairs: Any) -> tuple[Edge, ...]:
    return tuple(sorted(set(map(_edge, items_of(pairs, "pairs of cells")))))


def at_least(least: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        if type(value) is int and least <= value <= _MOST:
            return value
        number = as_number(value)
        if (
            isinstance(number, bool)
            or not hasattr(number, "__index__")
            or not least <= number <= _MOST
        ):
            raise InputError(f"expected a whole number from {least} to {_MOST}, not {value!r}")
        return index(number)

    return read


def _or_none(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else read(value)


def _numbers(least: int) -> Callable[[Any], tuple[int, ...]]:
    """A list of numbers, or just one."""
    read = at_least(least)

    def read_all(values: Any) -> tuple[int, ...]:
        if type(values) is tuple:
            return tuple(map(read, values))
        is_one = isinstance(values, str) or not isinstance(values, Iterable)
        return (read(values),) if is_one else tuple(map(read, items_of(values, "numbers")))

    return read_all


read_values = _numbers(0)


def sorted_set(numbers: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(sorted(set(numbers)))


def _digits(values: Any) -> tuple[int, ...]:
    return tuple(sorted(read_values(items_of(values, "digits"))))


class Checked(tuple[Any, ...]):
    """A long list that many rules may share. Taken from another rule, it is not read again."""

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash


def _tuples(rows: Any) -> tuple[tuple[int, ...], ...]:
    if isinstance(rows, Checked):
        return rows
    return Checked(sorted_set(map(read_values, items_of(rows, "lists of digits"))))


def _flag(value: Any) -> bool:
    flag = {"true": True, "false": False}.get(str(value).strip().lower())
    if flag is None:
        raise InputError(f"expected true or false, not {value!r}")
    return flag


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"expected text, not {value!r}")
    return str(value)


@dataclass(frozen=True)
class _OneOf:
    choices: tuple[str, ...]

    def __call__(self, value: Any) -> str:
        choice = str(value).strip().lower().replace(" ", "-").replace("_", "-")
        if not isinstance(value, str) or choice not in self.choices:
            named = ", ".join(filter(None, self.choices))
            raise InputError(f"expected one of {named}, not {value!r}")
        return choice


def one_of(*choices: str) -> Callable[[Any], str]:
    """Letter case does not matter, nor whether a hyphen, a space or an underscore joins words."""
    return _OneOf(choices)


OneCell = Annotated[Cell, Cell.of]
MaybeCell = Annotated[Cell | None, _or_none(Cell.of)]
Cells = Annotated[tuple[Cell, ...], read_cells]
GridCells = Annotated[tuple[Cell, ...], _grid_cells]
"""For a rule that speaks of its cells' neighbours or houses, which a layer's cells lack."""
MaybeCells = Annotated[tuple[Cell, ...], _cells_or_none]
Path = Annotated[tuple[Cell, ...], _path]
"""Cells along a line that may cross itself or close into a loop."""
CellList = Annotated[tuple[Cell, ...], _some_cells]
"""Cells in order, with any repeats."""
TwoCells = Annotated[Edge, _edge]
OrderedPair = Annotated[Edge, _two_cells]
Edges = Annotated[tuple[Edge, ...], _edges]
DigitList = Annotated[tuple[int, ...], _digits]
NaturalSet = Annotated[tuple[int, ...], read_values, sorted_set]
Integers = Annotated[tuple[int, ...], _numbers(-_MOST)]
IntegerSet = Annotated[tuple[int, ...], _numbers(-_MOST), sorted_set]
Tuples = Annotated[tuple[tuple[int, ...], ...], _tuples]
Natural = Annotated[int, at_least(0)]
Positive = Annotated[int, at_least(1)]
MaybeNatural = Annotated[int | None, _or_none(at_least(0))]
MaybePositive = Annotated[int | None, _or_none(at_least(1))]
Flag = Annotated[bool, _flag]
Text = Annotated[str, _text]
