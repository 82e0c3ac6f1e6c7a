"""Rules that users define as data: sums, tables, relations and counts."""

from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Annotated, ClassVar

from .. import model
from ..core.board import Board, Cell
from ..core.masks import bit
from ..core.text import listed
from ..model.diagrams import spelling
from ..model.machines import Tally
from .base import Caption, Parts, Rows, Rule, read_digits, stray_value
from .constraints import allowing, mask_for, weighted_sum
from .fields import (
    CellList,
    Flag,
    Integers,
    IntegerSet,
    MaybeCell,
    NaturalSet,
    Path,
    Text,
    Tuples,
    one_of,
)

__all__ = ["Count", "Relation", "Sum", "Table"]

LOOKS = ("line", "cage", "dot", "shading", "text", "none")
COLOURS = ("grey", "blue", "green", "orange", "pink", "purple", "tan", "teal", "yellow")


@dataclass(frozen=True)
class General(Rule):
    """A rule whose setter says what it is called and how it looks."""

    name: Text = field(default="", kw_only=True)
    sentence: Text = field(default="", kw_only=True)
    look: Annotated[str, one_of("", *LOOKS)] = field(default="", kw_only=True)
    """Empty leaves it to whoever draws the rule."""
    label: Text = field(default="", kw_only=True)
    """A short text to show on the board, such as a total."""
    colour: Annotated[str, one_of("", *COLOURS)] = field(default="", kw_only=True)

    noun: ClassVar[str]

    def __str__(self) -> str:
        place = self.place()
        return f"the {self.name or self.noun}" + (f" at {place}" if place else "")

    def place(self) -> Cell | None:
        cells: tuple[Cell, ...] = getattr(self, "cells", ())
        return cells[0] if cells else None

    def caption(self, board: Board) -> Caption:
        name = self.name or self.noun
        return Caption(name[:1].upper() + name[1:], self.sentence or self.meaning(board))

    def meaning(self, board: Board) -> str:
        """A sentence that will do where the setter gave none."""
        return f"The digits fit {self}."


@dataclass(frozen=True)
class Sum(General):
    """The digits, each times its weight (by default 1), add up to one of `totals`."""

    cells: CellList
    totals: IntegerSet
    weights: Integers = ()

    noun = "sum"

    def meaning(self, board: Board) -> str:
        weights = self.weights or [1] * len(self.cells)
        terms = (
            f"{'-' if weight < 0 else '+'} {f'{abs(weight)}×' * (abs(weight) != 1)}{cell}"
            for cell, weight in zip(self.cells, weights)
        )
        return f"{' '.join(terms).removeprefix('+ ')} is {_alternatives(self.totals)}."

    def misfit(self, board: Board) -> str | None:
        if self.weights and len(self.weights) != len(self.cells):
            return f"has {len(self.weights)} weights for {len(self.cells)} cells"
        return None

    def violation(self, rows: Rows, board: Board) -> str | None:
        digits = read_digits(rows, self.cells)
        total = sum(map(int.__mul__, digits, self.weights)) if self.weights else sum(digits)
        return None if total in self.totals else f"{self} comes to {total}"

    def translate(self, board: Board) -> Parts:
        terms = zip(board.indices(self.cells), self.weights or [1] * len(self.cells))
        yield weighted_sum(terms, board, *self.totals)


@dataclass(frozen=True)
class Table(General):
    """The digits of the cells, in order, are one of `rows`."""

    cells: CellList
    rows: Tuples

    noun = "table"

    def meaning(self, board: Board) -> str:
        rows = ["-".join(map(str, row)) for row in self.rows]
        return f"{listed(self.cells)} hold{'s' * (len(self.cells) == 1)} {_alternatives(rows)}."

    def misfit(self, board: Board) -> str | None:
        for length in set(map(len, self.rows)) - {len(self.cells)}:
            return f"has a row of {length} digits for {len(self.cells)} cells"
        return stray_value(set[int]().union(*self.rows), board)

    def violation(self, rows: Rows, board: Board) -> str | None:
        digits = tuple(read_digits(rows, self.cells))
        return None if digits in self.rows else f"{self} does not allow {listed(digits)}"

    def translate(self, board: Board) -> Parts:
        cells = board.indices(self.cells)
        if len(cells) == 1:
            yield model.Only(cells[0], mask_for((value for (value,) in self.rows), board))
        elif len(cells) == 2:
            yield from model.Pair.each([(cells[0], cells[1])], allowing(self.rows, board.values))
        else:
            words = (list(map(board.digit_of, row)) for row in self.rows)
            yield model.Automaton(cells, spelling(words))


@dataclass(frozen=True)
class Relation(General):
    """Each cell and the next hold one of `pairs`; or, between "all", each and every later one."""

    cells: Path
    pairs: Tuples
    between: Annotated[str, one_of("neighbours", "all")] = "neighbours"

    noun = "relation"

    def meaning(self, board: Board) -> str:
        other = "every later one" if self.between == "all" else "the next"
        pairs = _alternatives([f"{a}-{b}" for a, b in self.pairs])
        return f"Each cell from {self.cells[0]} to {self.cells[-1]} and {other} hold {pairs}."

    def misfit(self, board: Board) -> str | None:
        for length in set(map(len, self.pairs)) - {2}:
            return f"has a pair of {length} digits"
        if len(self.cells) < 2:
            return "needs at least 2 cells"
        return stray_value(set[int]().union(*self.pairs), board)

    def violation(self, rows: Rows, board: Board) -> str | None:
        digits = read_digits(rows, self.cells)
        for at, digit in enumerate(digits, 1):
            for later in digits[at:] if self.between == "all" else digits[at : at + 1]:
                if (digit, later) not in self.pairs:
                    return f"{self} does not allow {digit} before {later}"
        return None

    def translate(self, board: Board) -> Parts:
        cells, allowed = board.indices(self.cells), allowing(self.pairs, board.values)
        if self.between == "all" and not any(mask >> at & 1 for at, mask in enumerate(allowed)):
            yield model.AllDifferent(tuple(dict.fromkeys(cells)))
        pairs = combinations(cells, 2) if self.between == "all" else pairwise(cells)
        yield from model.Pair.each(pairs, allowed)


@dataclass(frozen=True)
class Count(General):
    """The number of cells that hold one of `digits` is one of `times`, or the digit in `counter`.

    With `distinct`, the cells that hold the same digit count once. No `digits` means all.
    """

    cells: CellList
    digits: NaturalSet = ()
    times: NaturalSet = ()
    counter: MaybeCell = None
    distinct: Flag = False

    noun = "count"

    def meaning(self, board: Board) -> str:
        among = f" among {listed(self.digits)}" if self.digits else ""
        number = f"the digit in {self.counter}" if self.counter else _alternatives(self.times)
        kind = "different digits" if self.distinct else "digits"
        return f"The number of {kind}{among} in {listed(self.cells)} is {number}."

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        return (self.counter, *self.cells) if self.counter else self.cells

    def misfit(self, board: Board) -> str | None:
        if bool(self.times) == bool(self.counter):
            return "needs either `times` or a `counter`"
        return stray_value(self.digits, board)

    def violation(self, rows: Rows, board: Board) -> str | None:
        found = [d for d in read_digits(rows, self.cells) if d in (self.digits or board.values)]
        count = len(set(found) if self.distinct else found)
        wanted = read_digits(rows, [self.counter]) if self.counter else self.times
        return None if count in wanted else f"{self} comes to {count}"

    def translate(self, board: Board) -> Parts:
        cells, mask = board.indices(self.cells), mask_for(self.digits or board.values, board)
        times = frozenset(self.times or board.values)
        tally = _Variety(mask, times) if self.distinct else Tally(mask, times)
        if self.counter is None:
            yield model.Automaton(cells, tally)
        else:
            machine = _ThenCounter(tally, len(cells), board.lowest)
            yield model.Automaton((*cells, board.index(self.counter)), machine)


@dataclass(frozen=True)
class _Variety:
    """The state is the mask of the digits that have counted."""

    mask: int
    times: frozenset[int]

    start = 0

    def step(self, seen: int, digit: int) -> int | None:
        seen |= self.mask & bit(digit)
        return seen if seen.bit_count() <= max(self.times) else None

    def accepts(self, seen: int) -> bool:
        return seen.bit_count() in self.times


@dataclass(frozen=True)
class _ThenCounter:
    """Reads `length` digits, and then one whose value must be their count."""

    tally: Tally | _Variety
    length: int
    lowest: int

    start = (0, 0)

    def step(self, state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        read, tallied = state
        if read < self.length:
            following = self.tally.step(tallied, digit)
            return None if following is None else (read + 1, following)
        count = tallied.bit_count() if isinstance(self.tally, _Variety) else tallied
        return (read + 1, 0) if read == self.length and count == digit - 1 + self.lowest else None

    def accepts(self, state: tuple[int, int]) -> bool:
        return state[0] > self.length


def _alternatives(items: "tuple[int, ...] | list[str]") -> str:
    if len(items) > 12 and isinstance(items, tuple) and max(items) - min(items) == len(items) - 1:
        return f"from {min(items)} to {max(items)}"
    return listed(items, "or") if items else "nothing"
