"""Constraints from statements about values. A board that counts from 0 is shifted only here."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from ..core.board import Board
from ..model import Automaton, Machine, Pair, Sum
from ..model.machines import FromZero
from .base import Parts


def mask_for(values: Iterable[int], board: Board) -> int:
    """Values that the board lacks are left out."""
    held = board.values
    return sum({1 << (value - held.start) for value in values if value in held})


def related(
    pairs: Iterable[tuple[int, int]], board: Board, holds: Callable[..., bool], *more: Hashable
) -> Parts:
    """`holds(a, b, *more)` for each pair's values. Rules that pass one function share its table."""
    return Pair.each(pairs, _where(holds, more, board.values))


@lru_cache(maxsize=256)
def _where(holds: Callable[..., bool], more: Iterable[Hashable], values: range) -> tuple[int, ...]:
    return tuple(sum(1 << at for at, b in enumerate(values) if holds(a, b, *more)) for a in values)


@lru_cache(maxsize=64)
def allowing(pairs: Iterable[tuple[int, ...]], values: range) -> tuple[int, ...]:
    """A Pair's table from pairs of values, which many rules may share."""
    allowed = [0] * len(values)
    for first, second in pairs:
        if first in values and second in values:
            allowed[first - values.start] |= 1 << second - values.start
    return tuple(allowed)


def weighted_sum(terms: Iterable[tuple[int, int]], board: Board, *totals: int) -> Sum:
    """From (cell, weight) terms."""
    terms = list(terms)
    shift = 0 if board.lowest else sum(weight for _, weight in terms)
    return Sum.of(terms, *(total + shift for total in totals))


def plain_sum(cells: tuple[int, ...], board: Board, total: int) -> Sum:
    """Of cells that are each listed once."""
    return Sum(cells, (1,) * len(cells), (total if board.lowest else total + len(cells),))


def equal_sums(left: Iterable[int], right: Iterable[int], board: Board) -> Sum:
    return weighted_sum([*((cell, 1) for cell in left), *((cell, -1) for cell in right)], board, 0)


def read_by(machine: Machine, cells: Iterable[int], board: Board) -> Automaton:
    return Automaton(tuple(cells), machine if board.lowest else FromZero(machine))
