"""Patterns along a line, as data: a regular expression or an automaton."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from typing import Annotated, Any

from .. import model
from ..core.board import Board
from ..core.errors import InputError
from ..core.text import listed
from . import regex
from .base import Parts, Rows, read_digits
from .constraints import mask_for
from .fields import CellList, Checked, NaturalSet, Text, at_least, items_of, read_values, sorted_set
from .general import General
from .regex import MOST_MOVES as MOST_MOVES, Move

__all__ = ["Automaton", "Pattern"]


_state = at_least(0)


def _expression(text: str) -> str:
    regex.arcs_of(regex.parse(text))
    return text


def _moves(arcs: Any) -> tuple[Move, ...]:
    if isinstance(arcs, Checked):
        return arcs
    moves: list[Move] = []
    for arc in items_of(arcs, "arcs"):
        if not isinstance(arc, list | tuple) or len(arc) != 3:
            raise InputError(f"an arc is a state, its digits and the next state, not {arc!r}")
        if len(moves) == MOST_MOVES:
            raise InputError(f"an automaton has at most {MOST_MOVES:,} arcs")
        moves.append((_state(arc[0]), sorted_set(read_values(arc[1])), _state(arc[2])))
    return Checked(moves)


@dataclass(frozen=True)
class Pattern(General):
    """The digits along the cells match a regular expression."""

    cells: CellList
    regex: Annotated[Text, _expression]

    noun = "pattern"

    def meaning(self, board: Board) -> str:
        return f"The digits from {self.cells[0]} to {self.cells[-1]} match {self.regex}."

    def violation(self, rows: Rows, board: Board) -> str | None:
        digits = read_digits(rows, self.cells)
        is_met = regex.matches(regex.parse(self.regex), digits)
        return None if is_met else f"{self} does not match {listed(digits)}"

    def translate(self, board: Board) -> Parts:
        yield model.Automaton(board.indices(self.cells), _compiled(self.regex, board))


@dataclass(frozen=True)
class Automaton(General):
    """Some path of arcs leads from a `start` state, over the digits, to an `accepting` one.

    `digits`, if given, are those that the arcs were made for; a board with others is refused.
    """

    cells: CellList
    arcs: Annotated[tuple[Move, ...], _moves]
    accepting: NaturalSet
    start: NaturalSet = (0,)
    digits: NaturalSet = ()

    noun = "pattern"

    def meaning(self, board: Board) -> str:
        return "Its digits follow a pattern that is not described."

    def misfit(self, board: Board) -> str | None:
        if self.digits and not set(self.digits).issuperset(board.values):
            return (
                f"was made for the digits {self.digits[0]} to {self.digits[-1]}; "
                f"make it with digits=range({board.lowest}, {board.values.stop})"
            )
        return None

    def violation(self, rows: Rows, board: Board) -> str | None:
        digits = read_digits(rows, self.cells)
        states = reduce(_stepper(self.arcs), digits, frozenset(self.start))
        is_met = states.intersection(self.accepting)
        return None if is_met else f"{self} does not allow {listed(digits)}"

    def translate(self, board: Board) -> Parts:
        machine = _tabled(self.arcs, self.start, self.accepting, board)
        yield model.Automaton(board.indices(self.cells), machine)


@lru_cache(maxsize=64)
def _stepper(arcs: Iterable[Move]) -> Callable[[frozenset[int], int], frozenset[int]]:
    """For the check: from some states and a digit to the states that follow."""
    leaving: dict[int, list[Move]] = defaultdict(list)
    for arc in arcs:
        leaving[arc[0]].append(arc)

    @lru_cache(maxsize=1024)
    def step(states: frozenset[int], digit: int) -> frozenset[int]:
        return frozenset(
            [to for each in states for _, reads, to in leaving[each] if digit in reads]
        )

    return step


@lru_cache(maxsize=64)
def _compiled(expression: str, board: Board) -> model.Arcs:
    moves, accepting = regex.arcs_of(regex.parse(expression))
    return _tabled(tuple(moves), (0,), frozenset(accepting), board)


@lru_cache(maxsize=64)
def _tabled(
    arcs: Iterable[Move], start: Collection[int], accepting: Collection[int], board: Board
) -> model.Arcs:
    """States are numbered afresh, with a state 0 that stands for all those that start."""
    numbers: dict[int, int] = defaultdict(lambda: len(numbers) + 1)
    if len(start) == 1:
        numbers = defaultdict(lambda: len(numbers), dict.fromkeys(start, 0))
    masks: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    mask_of = cache(lambda values: mask_for(values, board))
    for state, values, target in arcs:
        if mask := mask_of(values):
            for source in {numbers[state], 0} if state in start else [numbers[state]]:
                masks[source][numbers[target]] |= mask
    states = range(max(numbers.values(), default=0) + 1)
    moves = tuple(tuple((mask, target) for target, mask in masks[s].items()) for s in states)
    return model.Arcs(moves, frozenset(numbers[state] for state in accepting if state in numbers))
