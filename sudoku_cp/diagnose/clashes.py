"""The plainest fault: one digit twice where all must differ."""

from collections.abc import Iterator
from typing import NamedTuple

from ..core.board import Digits
from ..model import AllDifferent
from ..puzzle import Puzzle
from ..rules import Rule


class Clash(NamedTuple):
    cells: tuple[int, int]
    place: str | Rule
    """The name of a house, or the rule that forbids it."""


def find_clash(puzzle: Puzzle, digits: Digits) -> Clash | None:
    """Clashes in houses come before those that only a rule forbids. Layers play no part."""
    for place, cells in differing_cells(puzzle):
        seen: dict[int, int] = {}
        for cell in (at for at in cells if at < puzzle.board.cell_count):
            if digits[cell] and seen.setdefault(digits[cell], cell) != cell:
                return Clash((seen[digits[cell]], cell), place)
    return None


def differing_cells(puzzle: Puzzle) -> Iterator[tuple[str | Rule, tuple[int, ...]]]:
    """Each group of cells that must differ, after its house's name or its rule."""
    yield from puzzle.board.houses
    for rule in puzzle.rules:
        parts = rule.translate(puzzle.board)
        yield from ((rule, part.cells) for part in parts if isinstance(part, AllDifferent))
