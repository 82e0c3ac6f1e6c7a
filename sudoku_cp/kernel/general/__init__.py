"""A search for any model, which `encode.table` writes out as numbers."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from .. import _general

Numbers: TypeAlias = "int | tuple[Numbers, ...]"


class Kind(IntEnum):
    """What starts each constraint in a table."""

    ONLY = 0
    ALL_DIFFERENT = 1
    SUM = 2
    PAIR = 3
    AUTOMATON = 4
    ANY_OF = 5
    CONNECTED = 6
    PARTITION = 7


class Goal(IntEnum):
    COUNT = 0
    LIST = 1
    COVER = 2
    """Solutions that between them hold every digit that any solution holds in each cell."""


class Progress(NamedTuple):
    found: int
    digits: bytes
    """The solutions one after another, unless they are only counted."""
    exhausted: bool
    choices: int
    work: int


class Engine:
    """Serves one search at a time. A thorough one takes longer over each step, and needs fewer."""

    def __init__(self, table: Sequence[Numbers], thorough: bool) -> None:
        self._engine = _general.build(table, thorough)

    def start(self, candidates: Sequence[int], goal: Goal) -> None:
        _general.start(self._engine, candidates, goal)

    def run(self, work: int, most: int) -> Progress:
        """Go on until `most` more solutions are found, or after `work` steps of some 10 ns."""
        return Progress(*_general.run(self._engine, work, most))
