"""The clues that a position has yet to finish."""

from ..position import Position
from .clues import Clue, clues_of
from .filters import SHORT_SUM, empty_cells
from .sums import derived_sums

_MOST_PENCILLED = 40


def open_clues(position: Position) -> list[tuple[int, Clue]]:
    """Each unfinished clue after its number of empty cells, the fewest first."""
    return _by_empty_cells(position, clues_of(position.layout))


def open_sums(position: Position) -> list[tuple[int, Clue]]:
    return _by_empty_cells(position, derived_sums(position.layout))


def _by_empty_cells(position: Position, clues: list[Clue]) -> list[tuple[int, Clue]]:
    empty = position.shared(empty_cells)
    counted = [((clue.bits & empty).bit_count(), clue) for clue in clues if clue.bits & empty]
    return sorted(counted, key=lambda each: each[0])


def short_clues(position: Position) -> list[Clue]:
    """The rules, and the derived sums that a player would pencil in beside them."""
    sums = [clue for count, clue in position.shared(open_sums) if count <= SHORT_SUM]
    return [clue for _, clue in position.shared(open_clues)] + sums[:_MOST_PENCILLED]
