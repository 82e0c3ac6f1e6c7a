"""The clues that a position has yet to finish."""

from collections.abc import Callable
from operator import itemgetter

from ..layout import Layout
from ..position import Position
from .clues import Clue, clues_of
from .filters import SHORT_SUM, empty_cells
from .sums import derived_sums

_MOST_PENCILLED = 40


def open_clues(position: Position) -> list[tuple[int, Clue]]:
    """Each unfinished clue after its number of empty cells, the fewest first."""
    return _by_empty_cells(position, clues_of)


def open_sums(position: Position) -> list[tuple[int, Clue]]:
    return _by_empty_cells(position, derived_sums)


def _by_empty_cells(
    position: Position, source: Callable[[Layout], list[Clue]]
) -> list[tuple[int, Clue]]:
    empty = position.shared(empty_cells)
    memory = position.budget.memory
    # Most steps fill no cell.
    if memory.get(source, (None,))[0] != empty:
        counted = [
            (count, clue)
            for clue in source(position.layout)
            if (count := (clue.bits & empty).bit_count())
        ]
        memory[source] = empty, sorted(counted, key=itemgetter(0))
    found: list[tuple[int, Clue]] = memory[source][1]
    return found


def short_clues(position: Position) -> list[Clue]:
    """The rules, and the derived sums that a player would pencil in beside them."""
    sums = [clue for count, clue in position.shared(open_sums) if count <= SHORT_SUM]
    return [clue for _, clue in position.shared(open_clues)] + sums[:_MOST_PENCILLED]
