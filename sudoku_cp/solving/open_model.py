"""What the models that users extend have in common: a size, and our verdicts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from html import escape
from typing import Any, ClassVar

from ..backends.base import Backend
from ..checker import violation
from ..core.board import Cell, Digits
from ..core.errors import InputError
from ..puzzle import Puzzle
from .verdicts import DEFAULT_COUNT_LIMIT, CountResult, SolveResult, count_on, solve_on

Choice = tuple[Any, ...]
"""A row, a column and a digit's value; in a layer, with the layer's name before them."""


class OpenModel(ABC):
    puzzle: Puzzle
    _unit: ClassVar[str] = "constraints"

    @property
    @abstractmethod
    def sizes(self) -> dict[str, int]:
        """The number of clauses or constraints of each kind, the user's additions included."""

    def solve(self, *, first: bool = False, timeout: float | None = None) -> SolveResult:
        """Like `solve`, with the additions. Solutions are the same if their cells are."""
        return solve_on(self.puzzle, self._backend, first, timeout)

    def count(
        self, *, limit: int | None = DEFAULT_COUNT_LIMIT, timeout: float | None = None
    ) -> CountResult:
        """Like `count`, with the additions."""
        return count_on(self.puzzle, self._backend, limit, timeout)

    @abstractmethod
    def _backend(self) -> Backend: ...

    @abstractmethod
    def _variable_count(self) -> int: ...

    def _heading(self) -> str:
        size = f"{self._variable_count():,} variables, {sum(self.sizes.values()):,} {self._unit}"
        return f"{type(self).__name__} {self.puzzle.board}: {size}"

    def __repr__(self) -> str:
        return f"<{self._heading()}>"

    def _repr_html_(self) -> str:
        rows = (f"<tr><td>{escape(kind)}</td><td>{n:,}</td></tr>" for kind, n in self.sizes.items())
        head = f"<tr><th>kind</th><th>{self._unit}</th></tr>"
        return f"<table><caption>{escape(self._heading())}</caption>{head}{''.join(rows)}</table>"


def place_of(cell: Cell) -> tuple[Any, ...]:
    return (cell.layer, *cell) if cell.layer else cell


def checked_digits(puzzle: Puzzle, chosen: Iterable[Choice]) -> Digits:
    board, reason = puzzle.board, None
    indices = {place_of(cell): at for at, cell in enumerate(board.variables)}
    digits = [0] * len(indices)
    for *place, value in chosen:
        at = indices[*place]
        if digits[at]:
            reason = f"{board.cell(at)} holds both {board.values[digits[at] - 1]} and {value}"
        digits[at] = board.digit_of(value)
    if reason := reason or violation(puzzle, digits):
        raise InputError(f"the solver's answer does not solve this puzzle's model: {reason}")
    return tuple(digits)
