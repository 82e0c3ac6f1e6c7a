"""How `generate` and `hunt` show a new puzzle."""

from typing import Any

from ..core.results import Status
from ..formats.document import puzzle_fields, solution_field
from ..generator import Generated
from ..generator.isomorphism import is_plain
from ..puzzle import Puzzle
from ..render.terminal import coloured_grid
from ..solving.stream import BlockResults
from .view import VARIANT_ADVICE, View

_GRADE_FIELDS = ("rating", "level", "technique", "estimated")


class GeneratedView(View[Generated]):
    array_field = "puzzle"
    has_grid = True

    def __init__(self, graded: bool, with_depth: bool = False) -> None:
        self.columns = ("puzzle", "solution", *(_GRADE_FIELDS if graded else ()))
        self.last_columns = ("depth",) if with_depth else ()
        self._fields = (*self.columns[2:], *self.last_columns)

    def record(self, result: Generated) -> dict[str, Any]:
        return {
            **puzzle_fields(result.puzzle),
            "solution": solution_field(result.solution),
            "status": Status.UNIQUE,
            **{name: getattr(result, name) for name in self._fields},
            "backend": result.backend,
            "seed": result.seed,
        }

    def line(self, result: Generated) -> str:
        return result.puzzle.to_line()

    def block_lines(self, results: BlockResults[Generated]) -> bytes:
        return results.block.to_lines()

    def pretty(self, result: Generated) -> str:
        puzzle = result.puzzle
        if not is_plain(puzzle):
            # A line of digits would lose the board and its rules.
            return f"{coloured_grid(puzzle)}\n{caption(result)}; {VARIANT_ADVICE}"
        return f"{coloured_grid(puzzle)}\n{caption(result)}\n{puzzle.to_line()}"

    def grid(self, result: Generated) -> Puzzle:
        return result.puzzle


def caption(made: Generated) -> str:
    clues = f"{made.puzzle.clue_count} clues"
    if made.rating is None:
        return clues
    rating = f"rating {'about ' if made.estimated else ''}{made.rating:.1f} ({made.level})"
    return f"{clues}, {rating}" + ("" if made.depth is None else f", depth {made.depth}")
