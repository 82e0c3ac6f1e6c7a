"""What a clue excludes, given the candidates of its cells."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property, reduce
from math import inf, prod
from operator import or_
from typing import TYPE_CHECKING

from ...core.errors import LimitError
from ...core.masks import bit
from ...kernel import trials as kernel
from ...model import Automaton, Constraint, Sum
from ...model.propagation import supported
from ..position import Position
from . import long_sums
from .clues import Clue, is_among_peers

if TYPE_CHECKING:
    from .tables import Table

Masks = tuple[int, ...]

SHORT_SUM = 4
"""The most empty cells of a derived sum that a player would pencil in."""
_MOST_ROWS = 20_000
_MOST_ROWS_OF_A_LINE = 150_000
"""For a machine, such as a sandwich clue, which is slow and weak without its table."""
_MOST_ROWS_DERIVED = 3000
_MOST_REMEMBERED = 20_000


class Filter:
    """A clue at one position. Exact while it has a table; without, it asks each constraint."""

    def __init__(self, clue: Clue, position: Position) -> None:
        self.clue, self.cells, self.layout = clue, clue.cells, position.layout
        self.masks: Masks = ()
        self.seen_at: Masks = ()
        """All masks of the position that it was last moved to."""
        self.table: Table | None = None
        self.fillings = 0
        """Those of the table that fit the masks."""
        self.kept: dict[int, int] = {}
        """For the cells that it narrows, what it leaves them."""
        self.in_vain: set[Hashable] = set()
        """Searches that found nothing with these fillings, each with all else that it read."""
        self._holding: dict[tuple[int, int], int] = {}
        self._deadline = position.budget.deadline
        self._too_many: float = inf
        self._native: object = None
        self._known: dict[Masks, Masks | None] = {}

    def move_to(self, masks: Masks) -> None:
        if masks == self.masks:
            return
        self.masks, self.in_vain, self._holding, self._native = masks, set(), {}, None
        self._update_table()
        left = self.table.masks_of(self.fillings) if self.table else self._narrowed(masks)
        changes = zip(self.cells, masks, left if left and all(left) else ())
        self.kept = {cell: new for cell, old, new in changes if new != old}

    def _update_table(self) -> None:
        masks, table = self.masks, self.table
        self.table, self.fillings = None, 0
        if table and table.covers(masks):
            self.table, self.fillings = table, table.fitting(masks)
            # A large table is listed anew once few of its rows fit.
            if table.count < 2000 or 4 * self.fillings.bit_count() > table.count:
                return
        ways = prod(map(int.bit_count, masks))
        if self._wants_table and ways * 3 < self._too_many:
            # Imported here, so that classic puzzles start without numpy.
            from .tables import table_of

            self.table = table_of(self.clue, masks, self.layout.peers, self._most, self._deadline)
            self.fillings = (1 << self.table.count) - 1 if self.table else 0
            self._too_many = inf if self.table else ways

    @property
    def _wants_table(self) -> bool:
        """A player sees a long derived sum only by the totals of its parts."""
        return not self.clue.origin or sum(mask.bit_count() > 1 for mask in self.masks) <= SHORT_SUM

    @property
    def _most(self) -> int:
        if self.clue.rule is None:
            return _MOST_ROWS_DERIVED
        has_machine = any(isinstance(part, Automaton) for part in self.clue.parts)
        return _MOST_ROWS_OF_A_LINE if has_machine else _MOST_ROWS

    @cached_property
    def sight(self) -> int:
        """Its cells and their peers."""
        return reduce(or_, (self.layout.peers[cell] for cell in self.cells), self.clue.bits)

    def holding(self, cells: int, digit: int) -> int:
        """The fillings that have the digit in one of the cells."""
        if (cells, digit) not in self._holding:
            assert self.table
            found = 0
            for cell, having in zip(self.cells, self.table.having):
                if cells >> cell & 1:
                    found |= having.get(1 << digit - 1, 0)
            self._holding[cells, digit] = found & self.fillings
        return self._holding[cells, digit]

    def for_kernel(self, position: Position, cells: Sequence[int]) -> object:
        """`cells` are the numbers by which the kernel knows its cells, the same at every call."""
        budget = position.budget

        def narrowed(masks: Masks) -> Masks | None:
            budget.spend(1)
            return self._narrowed(masks)

        if self.table:
            if not self._native:
                self._native = kernel.table(cells, self.table.rows(self.fillings).tobytes())
            return self._native
        if len(self.clue.parts) == 1:
            return kernel.asking(cells, narrowed)
        pieces, place = [filter_of(position, each) for each in self._pieces], self.cells.index
        return kernel.parts(cells, [p.for_kernel(position, [*map(place, p.cells)]) for p in pieces])

    @cached_property
    def _pieces(self) -> list[Clue]:
        parts = (p for p in self.clue.parts if not is_among_peers(p, self.layout.peers))
        return [Clue(self.clue.name, (part,)) for part in parts]

    def _narrowed(self, masks: Masks) -> Masks | None:
        """Without a table. None if the cells cannot be filled."""
        if masks not in self._known:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            self._known[masks] = self._part_by_part(masks)
        return self._known[masks]

    def _part_by_part(self, masks: Masks) -> Masks | None:
        left, parts = dict(zip(self.cells, masks)), self.clue.parts
        while True:
            if not all(self._narrow(part, left) for part in parts):
                return None
            before, masks = masks, tuple(left.values())
            if masks == before or len(parts) == 1:
                return masks
            parts = parts[::-1]

    @cached_property
    def groups(self) -> dict[int, list[long_sums.Group]]:
        """Those of each sum, by its `id`."""
        return {
            id(part): long_sums.groups_of(part, self.layout)
            for part in self.clue.parts
            if isinstance(part, Sum) and long_sums.fits(self.layout, part)
        }

    def _narrow(self, part: Constraint, left: dict[int, int]) -> bool:
        if isinstance(part, Sum) and id(part) in self.groups:
            return long_sums.narrow_sum(part, self.groups[id(part)], left, self.layout.board.size)
        try:
            kept = supported(part, [left[cell] for cell in part.cells], self._deadline)
        except LimitError:
            self._deadline.check()
            # Too many cases as yet. There will be fewer once more of its cells are filled.
            return True
        for cell, mask in zip(part.cells, kept):
            left[cell] &= mask
        return all(left[cell] for cell in part.cells)


def all_masks(position: Position) -> list[int]:
    """With its digit for a filled cell."""
    return [m or (digit and bit(digit)) for m, digit in zip(position.masks, position.digits)]


def empty_cells(position: Position) -> int:
    return position.cells_with(1, position.board.size)


def filter_of(position: Position, clue: Clue) -> Filter:
    """Ready for this position. Tables are kept from step to step."""
    memory = position.budget.memory
    if clue not in memory:
        memory[clue] = Filter(clue, position)
    found: Filter = memory[clue]
    if found.seen_at is not position.masks:
        masks = position.shared(all_masks)
        found.move_to(tuple([masks[cell] for cell in clue.cells]))
        found.seen_at = position.masks
    return found
