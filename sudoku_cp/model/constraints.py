"""What a solver receives: a candidate mask per variable, and a closed set of constraints.

The variables are the board's cells, then those of its layers. Constraints speak of digits, never
of values: on a board that counts from 0, the rules have made that shift already.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from ..core.board import Board, Groups
from .machines import Machine

Masks = tuple[int, ...]
"""One candidate mask per variable."""


@dataclass(frozen=True)
class _Constraint:
    cells: tuple[int, ...]
    source: str = field(default="", kw_only=True, compare=False)
    """The house or rule that this came from, in the setter's words."""
    implied: bool = field(default=False, kw_only=True, compare=False)
    """Whether presolve derived it from others, so that leaving it out changes no answer."""

    def named(self, source: str) -> Self:
        """A first name is written in place, since a copy takes as long as a translation."""
        if self.source:
            return replace(self, source=source)
        object.__setattr__(self, "source", source)
        return self


@dataclass(frozen=True)
class AllDifferent(_Constraint):
    """No digit repeats."""


@dataclass(frozen=True)
class Sum(_Constraint):
    """The digits, each times its signed weight, add up to one of `totals`."""

    weights: tuple[int, ...]
    totals: tuple[int, ...]
    """In rising order. A single total may be given as a number."""

    def __post_init__(self) -> None:
        if isinstance(self.totals, int):
            object.__setattr__(self, "totals", (self.totals,))

    @staticmethod
    def of(terms: Iterable[tuple[int, int]], *totals: int) -> "Sum":
        """From (cell, weight) terms, in which a cell may stand more than once."""
        merged: dict[int, int] = {}
        for cell, weight in terms:
            merged[cell] = merged.get(cell, 0) + weight
        return Sum(tuple(merged), tuple(merged.values()), tuple(sorted(set(totals))))

    @staticmethod
    def equating(left: Iterable[int], right: Iterable[int]) -> "Sum":
        """The digits of two sets of cells have the same sum."""
        return Sum.of([*((cell, 1) for cell in left), *((cell, -1) for cell in right)], 0)

    @property
    def total(self) -> int | None:
        """The total, if there is just one."""
        return self.totals[0] if len(self.totals) == 1 else None


@dataclass(frozen=True)
class Pair(_Constraint):
    """With digit d in the first of two cells, the second holds a digit of `allowed[d - 1]`."""

    allowed: tuple[int, ...]

    @staticmethod
    def each(pairs: Iterable[tuple[int, int]], allowed: tuple[int, ...]) -> Iterator["Pair | Only"]:
        """The same table for each pair of cells."""
        for first, second in pairs:
            if first == second:
                yield Only(first, sum(mask & 1 << at for at, mask in enumerate(allowed)))
            else:
                yield Pair((first, second), allowed)


@dataclass(frozen=True)
class Automaton(_Constraint):
    """The machine, reading the cells in order, must accept. A cell may be read more than once.

    Tables of tuples, counts and patterns all arrive in this form.
    """

    machine: Machine


@dataclass(frozen=True)
class AnyOf(_Constraint):
    """Of at least one option, every part holds. `cells` are all that the options speak of."""

    options: tuple[tuple["Part", ...], ...]

    @staticmethod
    def of(options: Iterable[Iterable["Part"]]) -> tuple["Part", ...]:
        """Parts that say so: without an AnyOf if there is no real choice."""
        listed = tuple(dict.fromkeys(map(tuple, options)))
        if len(listed) < 2 or not all(listed):
            return min(listed, key=len, default=(Only(0, 0),))
        cells = {cell for option in listed for part in option for cell in part.cells}
        return (AnyOf(tuple(sorted(cells)), listed),)


@dataclass(frozen=True)
class Connected(_Constraint):
    """The cells whose digit is in `mask` form one group, or there are none."""

    neighbours: Groups
    """For each of `cells`, the positions in `cells` of those that it touches."""
    mask: int
    apart: bool = False
    """The opposite: they form two groups or more."""


@dataclass(frozen=True)
class Partition(_Constraint):
    """The first half of `cells` are labels that split the second half into regions.

    Each region is connected, has `size` cells and repeats no digit. The regions are numbered in the
    order of their first cells, so one way to split gives one solution.
    """

    neighbours: Groups
    size: int

    @property
    def labels(self) -> tuple[int, ...]:
        return self.cells[: len(self.neighbours)]

    @property
    def members(self) -> tuple[int, ...]:
        return self.cells[len(self.neighbours) :]

    @property
    def region_count(self) -> int:
        return len(self.neighbours) // self.size


Constraint = AllDifferent | Sum | Pair | Automaton | AnyOf | Connected | Partition


@dataclass(frozen=True)
class Only:
    """A limit on one cell. Outside an AnyOf, the translator folds it into the candidates."""

    cell: int
    mask: int

    @property
    def cells(self) -> tuple[int]:
        return (self.cell,)


Part = Constraint | Only


@dataclass(frozen=True)
class Model:
    board: Board
    candidates: Masks
    constraints: tuple[Constraint, ...]

    @property
    def size(self) -> int:
        """The number of digits. No variable has more."""
        return self.board.size

    @property
    def is_plain(self) -> bool:
        """Whether it is just the rows, columns and boxes of a square board."""
        board = self.board
        has_boxes = board.box is not None and board.box[0] * board.box[1] == board.size
        is_boxed = has_boxes and board.is_square and not board.layers
        return is_boxed and len(self.constraints) == 3 * board.size

    @cached_property
    def groups(self) -> Groups:
        """The cells of each AllDifferent."""
        return tuple(each.cells for each in self.constraints if isinstance(each, AllDifferent))

    @property
    def houses(self) -> Groups:
        """The groups in which every digit must stand."""
        return tuple(group for group in self.groups if len(group) == self.size)
