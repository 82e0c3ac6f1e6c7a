"""Every way to fill a clue's cells. A set of fillings is an integer, with a bit for each."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...core.deadline import Deadline
from ...core.errors import LimitError
from ...core.masks import bit, digits_in
from ...model import AllDifferent, AnyOf, Automaton, Only, Pair, Part, Sum
from ...model.propagation import unroll
from .clues import Clue, is_among_peers

_SMALL = 4

_Cells = tuple[tuple[int, int, int], ...]
"""Each with its candidates and its peers."""
Columns = Mapping[int, NDArray[np.int8]]
"""For each cell so far, its digit in each filling."""


class Table:
    def __init__(self, columns: NDArray[np.int8], masks: Sequence[int]) -> None:
        self._columns, self._masks = columns, masks
        self.count: int = columns.shape[1]
        self.having = [_by_digit(column, mask) for column, mask in zip(columns, masks)]
        """For each cell, the fillings that give it each digit, by the digit's mask."""

    def covers(self, masks: Sequence[int]) -> bool:
        return not any(mask & ~first for mask, first in zip(masks, self._masks))

    def fitting(self, masks: Sequence[int]) -> int:
        fillings = (1 << self.count) - 1
        for having, mask, first in zip(self.having, masks, self._masks):
            if mask != first:
                allowed = 0
                for digit, those in having.items():
                    if digit & mask:
                        allowed |= those
                fillings &= allowed
        return fillings

    def masks_of(self, fillings: int) -> tuple[int, ...]:
        return tuple(
            [sum([d for d, those in having.items() if those & fillings]) for having in self.having]
        )

    def rows(self, fillings: int) -> NDArray[np.int8]:
        packed = np.frombuffer(fillings.to_bytes(self.count // 8 + 1, "little"), np.uint8)
        chosen = np.flatnonzero(np.unpackbits(packed, bitorder="little"))
        return self._columns[:, chosen].T


def _by_digit(column: NDArray[np.int8], mask: int) -> dict[int, int]:
    if mask.bit_count() == 1:
        return {mask: (1 << len(column)) - 1}
    digits = [*digits_in(mask)]
    sets = np.packbits(column == np.array(digits, np.int8)[:, None], axis=1, bitorder="little")
    return {bit(d): int.from_bytes(each.tobytes(), "little") for d, each in zip(digits, sets)}


def table_of(
    clue: Clue, masks: Sequence[int], peers: Sequence[int], most: int, deadline: Deadline
) -> Table | None:
    """None if it would take more than `most` rows on the way. Peers never share a digit."""
    cells = tuple(zip(clue.cells, masks, [peers[cell] & clue.bits for cell in clue.cells]))
    if len(cells) <= _SMALL:
        return _small_table(clue.parts, cells, most)
    return _table(clue.parts, cells, most, deadline)


@lru_cache(maxsize=512)
def _small_table(parts: tuple[Part, ...], cells: _Cells, most: int) -> Table | None:
    """The generator rates many puzzles that share most of their clues."""
    return _table(parts, cells, most, Deadline())


def _table(parts: tuple[Part, ...], own: _Cells, most: int, deadline: Deadline) -> Table | None:
    allowed, peers = {cell: mask for cell, mask, _ in own}, {cell: seen for cell, _, seen in own}
    masks = [*allowed.values()]
    try:
        tests = [
            (part.cells, _test(part, allowed, deadline))
            for part in parts
            if not is_among_peers(part, peers)
        ]
    except LimitError:
        deadline.check()
        return None
    # Cells with one digit are laid down together, and tested with the first of the others.
    order = sorted(allowed, key=lambda cell: allowed[cell].bit_count() != 1)
    first = min(sum(mask.bit_count() == 1 for mask in masks), len(order) - 1)
    columns = np.array([allowed[cell].bit_length() for cell in order[:first]], np.int8)[:, None]
    for at, cell in enumerate(order[first:], first):
        deadline.check()
        digits = np.array([*digits_in(allowed[cell])], np.int8)
        free = np.ones((len(digits), columns.shape[1]), bool)
        for other, column in zip(order, columns):
            if peers[cell] >> other & 1 and allowed[other] & allowed[cell]:
                free &= column != digits[:, None]
        chosen, rows = free.nonzero()
        columns = np.concatenate([columns.take(rows, axis=1), digits[None, chosen]])
        for cells, test in tests:
            if (at == first or cell in cells) and (
                kept := test(dict(zip(order, columns)))
            ) is not True:
                columns = columns.compress(kept, axis=1)
        if columns.shape[1] > most:
            return None
    return Table(columns[[*map(order.index, allowed)]], masks)


Test = Callable[[Columns], NDArray[np.bool_] | bool]
"""Which partial fillings may still meet a constraint; exact once they cover its cells."""


def _test(part: Part, masks: dict[int, int], deadline: Deadline) -> Test:
    match part:
        case Only():
            fits = np.array([bool(part.mask << 1 >> d & 1) for d in range(_top(part, masks))])
            return lambda columns: part.cell not in columns or fits[columns[part.cell]]
        case Pair():
            digits = range(_top(part, masks))
            pairs = np.array([[row << 1 >> d & 1 for d in digits] for row in (0, *part.allowed)])
            a, b = part.cells
            return lambda known: a not in known or b not in known or pairs[known[a], known[b]] > 0
        case AllDifferent():
            return lambda columns: _differ([columns[c] for c in part.cells if c in columns])
        case Sum():
            return lambda columns: _in_reach(part, masks, columns)
        case Automaton():
            return _machine_test(part, masks, deadline)
        case AnyOf():
            options = [[_test(each, masks, deadline) for each in opt] for opt in part.options]
            return lambda columns: _meets_any(options, columns)
    raise LimitError("connected groups are not listed")


def _top(part: Part, masks: dict[int, int]) -> int:
    return max(masks[cell] for cell in part.cells).bit_length() + 1


def _differ(columns: list[NDArray[np.int8]]) -> NDArray[np.bool_] | bool:
    kept: NDArray[np.bool_] | bool = True
    for at, column in enumerate(columns):
        for other in columns[:at]:
            kept = kept & (column != other)
    return kept


def _in_reach(part: Sum, masks: dict[int, int], columns: Columns) -> NDArray[np.bool_]:
    so_far = np.zeros(len(next(iter(columns.values()))), np.int64)
    least = most = 0
    for cell, weight in zip(part.cells, part.weights):
        mask = masks[cell]
        if cell in columns and mask & mask - 1:
            so_far += columns[cell] * np.int64(weight)
        else:
            ends = weight * (mask & -mask).bit_length(), weight * mask.bit_length()
            least, most = least + min(ends), most + max(ends)
    if part.total is not None:
        return (so_far >= part.total - most) & (so_far <= part.total - least)
    totals = np.array(part.totals, np.int64)
    return totals.searchsorted(so_far + least) < totals.searchsorted(so_far + most, "right")


def _machine_test(part: Automaton, masks: dict[int, int], deadline: Deadline) -> Test:
    layers = unroll(part, [masks[cell] for cell in part.cells], deadline)
    if not all(layers):
        return lambda columns: np.zeros(len(next(iter(columns.values()))), bool)
    # The last state of each layer, -1, is the dead end.
    moves, states = [], 1
    for arcs in layers:
        sources, digits, targets = np.array(arcs).T
        moves.append(np.full((states + 1, _top(part, masks)), -1, np.int32))
        moves[-1][sources, digits] = targets
        states = targets.max() + 1

    def test(columns: Columns) -> NDArray[np.bool_]:
        state = np.zeros(len(next(iter(columns.values()))), np.int32)
        for cell, move in zip(part.cells, moves):
            if cell not in columns:
                break
            state = move[state, columns[cell]]
        return state >= 0

    return test


def _meets_any(options: list[list[Test]], columns: Columns) -> NDArray[np.bool_]:
    kept = np.zeros(len(next(iter(columns.values()))), bool)
    for tests in options:
        met = ~kept
        for test in tests:
            met &= test(columns)
        kept |= met
    return kept
