"""A puzzle part-way through: the digits placed so far and the candidates that are left."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from ..core.board import Board, Cell, Digits
from ..core.deadline import Deadline
from ..core.errors import UsageError
from ..core.masks import bit, digits_in, full_mask
from ..core.text import symbol
from ..kernel import chains as kernel
from ..puzzle import Puzzle
from ..translate import translate
from .budget import Budget
from .layout import Layout, cells_in, layout_of
from .step import Candidate, Step

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Position:
    """What a technique looks at. Its public face is the methods down to `candidates`.

    Those, like a `Candidate`, speak of the values that players see. `digits` and `masks` count
    from 1 on every board, and go on through the cells of any layers.
    """

    layout: Layout = field(compare=False)
    digits: Digits
    masks: tuple[int, ...]
    """The candidates of each cell, with 0 for a filled one."""
    symbols: str = field(compare=False)
    budget: Budget = field(compare=False)

    @property
    def board(self) -> Board:
        return self.layout.board

    @property
    def empty_cells(self) -> list[Cell]:
        return [self.board.cell(at) for at, digit in enumerate(self.digits) if not digit]

    @property
    def houses(self) -> dict[str, list[Cell]]:
        """The cells of each house that holds every digit, by its name."""
        cell = self.board.cell
        return {str(zone): [*map(cell, zone.house.cells)] for zone in self.layout.zones}

    def peers(self, cell: Cell) -> set[Cell]:
        """The cells that may not hold the same digit as this one."""
        return set(map(self.board.cell, cells_in(self.layout.peers[self.board.index(cell)])))

    def candidates(self, cell: Cell) -> set[int]:
        """Empty for a filled cell."""
        return {mark.digit for mark in self.marks(1 << self.board.index(cell))}

    @staticmethod
    def of(puzzle: Puzzle, deadline: Deadline | None = None) -> Position:
        """The start of a puzzle. Raises UsageError if a given is not a candidate of its cell.

        Techniques rely on that: they take every placed digit to be right.
        """
        board, layout = puzzle.board, layout_of(puzzle.board, puzzle.rules)
        if puzzle.is_classic:
            masks = [full_mask(board.size)] * board.cell_count
        else:
            masks = list(translate(puzzle).candidates)
        # A layer's givens are rules that leave a cell one digit.
        in_layers = (m.bit_length() * (m.bit_count() == 1) for m in masks[board.cell_count :])
        digits = (*puzzle.givens, *in_layers)
        for cell, digit in enumerate(digits):
            if digit:
                if not masks[cell] & bit(digit):
                    place = board.cell(cell)
                    raise UsageError(f"the given in {place} clashes with another given or a rule")
                _place(layout, masks, cell, digit)
        return Position(layout, digits, tuple(masks), puzzle.symbols, Budget(board, deadline))

    def __repr__(self) -> str:
        return f"<Position {self.board} with {self.candidate_count} candidates>"

    @property
    def is_solved(self) -> bool:
        return 0 not in self.digits

    @cached_property
    def candidate_count(self) -> int:
        return sum(map(int.bit_count, self.masks))

    @cached_property
    def packed(self) -> bytes:
        """The masks as the kernel takes them."""
        return kernel.packed(self.masks)

    @cached_property
    def places(self) -> list[int]:
        """For each digit, the set of cells that have it as a candidate."""
        places = [0] * (self.board.size + 1)
        for cell, mask in enumerate(self.masks):
            while mask:
                places[(mask & -mask).bit_length()] |= 1 << cell
                mask &= mask - 1
        return places

    def cells_with(self, fewest: int, most: int) -> int:
        """The set of cells with so many candidates."""
        return sum(self._by_size[fewest : most + 1])

    @cached_property
    def _by_size(self) -> list[int]:
        found = [0] * (self.board.size + 1)
        for cell, mask in enumerate(self.masks):
            found[mask.bit_count()] |= 1 << cell
        return found

    @property
    def grid_digits(self) -> Digits:
        """Without those of the layers."""
        return self.digits[: self.board.cell_count]

    def mark(self, cell: int, digit: int) -> Candidate:
        board = self.layout.board
        return Candidate(board.variables[cell], digit + board.lowest - 1)

    def unpack(self, mark: Candidate) -> tuple[int, int]:
        """The cell's index and the digit: the opposite of `mark`."""
        board = self.layout.board
        return board.index(mark[0]), board.digit_of(mark[1])

    def marks(self, cells: int, digits: int = -1) -> tuple[Candidate, ...]:
        """The candidates of a set of cells that are among a mask of digits."""
        return tuple(
            self.mark(cell, digit)
            for cell in cells_in(cells)
            for digit in digits_in(self.masks[cell] & digits)
        )

    def shared(self, work: Callable[[Position], T]) -> T:
        """`work(self)`, done once however many techniques ask for it."""
        if work not in self._shared:
            self._shared[work] = work(self)
        result: T = self._shared[work]
        return result

    @cached_property
    def _shared(self) -> dict[Any, Any]:
        return {}

    def symbol(self, digit: int) -> str:
        return symbol(digit, self.symbols)

    def value_symbol(self, value: int) -> str:
        return self.symbol(self.board.digit_of(value))

    def changed(self, masks: Iterable[int], digits: Iterable[int] | None = None) -> Position:
        digits = self.digits if digits is None else tuple(digits)
        return Position(self.layout, digits, tuple(masks), self.symbols, self.budget)

    def with_full_budget(self, *, endless: bool = False) -> Position:
        """The same position with a full budget, and without what techniques `shared`."""
        budget = Budget(self.board, self.budget.deadline, endless=endless)
        budget.memory = self.budget.memory
        return Position(self.layout, self.digits, self.masks, self.symbols, budget)

    def is_changed_by(self, step: Step) -> bool:
        placed, removed = map(self.unpack, step.placements), map(self.unpack, step.eliminations)
        return any(not self.digits[cell] for cell, _ in placed) or any(
            self.masks[cell] & bit(digit) for cell, digit in removed
        )

    def after(self, step: Step) -> Position:
        masks, digits = list(self.masks), list(self.digits)
        for cell, digit in map(self.unpack, step.eliminations):
            masks[cell] &= ~bit(digit)
        for cell, digit in map(self.unpack, step.placements):
            digits[cell] = digit
            _place(self.layout, masks, cell, digit)
        return self.changed(masks, digits)


def _place(layout: Layout, masks: list[int], cell: int, digit: int) -> None:
    masks[cell] = 0
    others = ~bit(digit)
    for peer in layout.peer_lists[cell]:
        masks[peer] &= others
