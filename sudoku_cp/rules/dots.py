"""Marks between two cells (Kropki dots, X and V), and the rules that say that all are shown."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, Self

from ..core.board import Board, Cell
from ..core.masks import full_mask
from ..core.rows import GAP
from ..model import Pair
from .base import Caption, Parts, Rows, Rule, pairs_apart, read_digits
from .constraints import related
from .fields import Edge, Edges, OrderedPair, Positive, TwoCells

__all__ = [
    "XV",
    "BlackDot",
    "GreaterThan",
    "NegativeRatio",
    "NegativeXV",
    "NonConsecutive",
    "WhiteDot",
]


class _Relation(Rule):
    """Says how two digits may be related, once as a test and once as a list."""

    @abstractmethod
    def relates(self, low: int, high: int) -> bool:
        """For the check."""

    @abstractmethod
    def partners(self, digit: int) -> tuple[float, ...]:
        """For the translation: the numbers that `digit` is related to."""

    def table(self, board: Board) -> tuple[int, ...]:
        """The mask of each digit's partners."""
        return _table(tuple(map(self.partners, board.values)), board.values)


@lru_cache(maxsize=64)
def _table(partners: tuple[tuple[float, ...], ...], values: range) -> tuple[int, ...]:
    return tuple(sum(1 << at for at, b in enumerate(values) if b in each) for each in partners)


@dataclass(frozen=True)
class Mark(_Relation):
    """The digits of two cells are related."""

    cells: TwoCells

    def _named(self, noun: str, note: str = "") -> str:
        return f"the {noun} between {self.cells[0]} and {self.cells[1]}" + (note and f" ({note})")

    def violation(self, rows: Rows, board: Board) -> str | None:
        low, high = sorted(read_digits(rows, self.cells))
        return None if self.relates(low, high) else f"{self} joins {low} and {high}"

    def translate(self, board: Board) -> Parts:
        yield Pair(board.indices(self.cells), self.table(board))


@dataclass(frozen=True)
class WhiteDot(Mark):
    """The two digits differ by `difference`."""

    difference: Positive = 1

    def __str__(self) -> str:
        return self._named("white dot", f"difference {self.difference}" * (self.difference != 1))

    def caption(self, board: Board) -> Caption:
        if self.difference == 1:
            return Caption("White dots", "The two digits differ by 1.")
        return Caption("Numbered white dots", "The two digits differ by the number in the dot.")

    def relates(self, low: int, high: int) -> bool:
        return high - low == self.difference

    def partners(self, digit: int) -> tuple[float, ...]:
        return digit - self.difference, digit + self.difference


@dataclass(frozen=True)
class BlackDot(Mark):
    """One digit is `ratio` times the other."""

    ratio: Positive = 2

    def __str__(self) -> str:
        return self._named("black dot", f"ratio {self.ratio}" * (self.ratio != 2))

    def caption(self, board: Board) -> Caption:
        if self.ratio == 2:
            return Caption("Black dots", "One digit is twice the other.")
        return Caption("Numbered black dots", "One digit is the other times the number in the dot.")

    def relates(self, low: int, high: int) -> bool:
        return high == low * self.ratio

    def partners(self, digit: int) -> tuple[float, ...]:
        return digit * self.ratio, digit / self.ratio


@dataclass(frozen=True)
class XV(Mark):
    """The two digits add up to `total`: 10 for an X, 5 for a V."""

    total: Positive

    words = Caption(
        "X and V", "The two digits add up to the numeral between them: X is 10, V is 5."
    )

    def __str__(self) -> str:
        return self._named({10: "X", 5: "V"}.get(self.total, f"sum of {self.total}"))

    def relates(self, low: int, high: int) -> bool:
        return low + high == self.total

    def partners(self, digit: int) -> tuple[float, ...]:
        return (self.total - digit,)


@dataclass(frozen=True)
class GreaterThan(Rule):
    """The first cell holds a larger digit than the second."""

    cells: OrderedPair

    words = Caption("Inequality signs", "A sign between two cells points at the smaller digit.")

    def __str__(self) -> str:
        return f"the sign that {self.cells[0]} is greater than {self.cells[1]}"

    def violation(self, rows: Rows, board: Board) -> str | None:
        first, second = read_digits(rows, self.cells)
        return None if first > second else f"{self} stands between {first} and {second}"

    def translate(self, board: Board) -> Parts:
        first, second = board.indices(self.cells)
        return related([(first, second)], board, int.__gt__)


@dataclass(frozen=True)
class Negative(_Relation):
    """The digits of cells that share a side are not related, unless the pair is exempt.

    A puzzle's marks are copied into `exempt`, so that taking a mark away forbids nothing new.
    """

    exempt: Edges = field(default=(), kw_only=True)

    lifted_by: ClassVar[tuple[type[Mark], ...]] = (WhiteDot, BlackDot)

    def _caption(self, name: str, never: str) -> Caption:
        marks = "an X or a V" if XV in self.lifted_by else "a dot"
        unless = f", unless {marks} joins them" if self.exempt else ""
        return Caption(name, f"Digits that share a side {never}{unless}.")

    def marked(self, rules: Iterable[Rule]) -> set[Edge]:
        marks = (rule.cells for rule in rules if isinstance(rule, self.lifted_by))
        return {cells for cells in marks if not (cells[0].layer or cells[1].layer)}

    def among(self, rules: Iterable[Rule]) -> Self:
        missing = self.marked(rules).difference(self.exempt)
        return replace(self, exempt=(*self.exempt, *missing)) if missing else self

    def misfit(self, board: Board) -> str | None:
        strays = (cell for edge in self.exempt for cell in edge if cell not in board)
        return next((f"exempts {cell}, outside the {board} board" for cell in strays), None)

    def violation(self, rows: Rows, board: Board) -> str | None:
        for r, (row, below) in enumerate(zip(rows, [*rows[1:], []]), 1):
            for down, others in enumerate((row[1:], below)):
                for c, (a, b) in enumerate(zip(row, others), 1):
                    if self.relates(a, b) if a < b else self.relates(b, a):
                        cell, other = Cell(r, c), Cell(r + down, c + 1 - down)
                        if a != GAP != b and (cell, other) not in self.exempt:
                            return f"{a} at {cell} and {b} at {other} break {self}"
        return None

    def translate(self, board: Board) -> Parts:
        exempt = set(map(board.indices, self.exempt))
        # Saying that neighbours differ, where they must, lets one digit rule out more of the other.
        must_differ = board.lines and len(board.grids) == 1
        allowed = tuple(
            full_mask(board.size) & ~(partners | must_differ << at)
            for at, partners in enumerate(self.table(board))
        )
        edges = pairs_apart(board, (0, 1), (1, 0))
        return (Pair(edge, allowed) for edge in edges if edge not in exempt)


class NonConsecutive(Negative):
    """Cells that share a side and no dot do not hold consecutive digits."""

    def __str__(self) -> str:
        return "the non-consecutive rule"

    def caption(self, board: Board) -> Caption:
        return self._caption("Non-consecutive", "are never consecutive")

    def relates(self, low: int, high: int) -> bool:
        return high - low == 1

    def partners(self, digit: int) -> tuple[float, ...]:
        return digit - 1, digit + 1


@dataclass(frozen=True)
class NegativeRatio(Negative):
    """Of cells that share a side and no dot, neither holds `ratio` times the other's digit."""

    ratio: Positive = 2

    def __str__(self) -> str:
        note = "" if self.ratio == 2 else f" (ratio {self.ratio})"
        return f"the rule that all black dots are shown{note}"

    def caption(self, board: Board) -> Caption:
        ratio = f"1:{self.ratio}"
        return self._caption(f"No unmarked {ratio} pairs", f"are never in the ratio {ratio}")

    def relates(self, low: int, high: int) -> bool:
        return high == low * self.ratio

    def partners(self, digit: int) -> tuple[float, ...]:
        return digit * self.ratio, digit / self.ratio


class NegativeXV(Negative):
    """Cells that share a side and no X or V add up to neither 10 nor 5."""

    lifted_by = (XV,)

    def __str__(self) -> str:
        return "the rule that every X and V is shown"

    def caption(self, board: Board) -> Caption:
        return self._caption("Every X and V is shown", "never add up to 5 or 10")

    def relates(self, low: int, high: int) -> bool:
        return low + high in (5, 10)

    def partners(self, digit: int) -> tuple[float, ...]:
        return 5 - digit, 10 - digit
