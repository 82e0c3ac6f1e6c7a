from typing import Any, NamedTuple

import click

from ...core.errors import LimitError
from ...core.results import Doubt, Status, doubt_behind
from ...formats.document import puzzle_fields
from ...generator.runs import NotUnique, minimize
from ...parallel.workers import Workers
from ...puzzle import Puzzle
from ...render.terminal import coloured_grid
from ...solving.stream import on_puzzle
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..runner import run
from ..seeds import reported
from ..verdicts import exit_for, in_words
from ..view import View


class Minimized(NamedTuple):
    """The minimal puzzle and `unique`, or the puzzle as it came and why it stays so."""

    puzzle: Puzzle
    status: Status
    doubt: Doubt | None = None


_INSTEAD = {
    Status.NONE: "no solution",
    Status.MULTIPLE: "multiple solutions",
    Status.UNKNOWN: "unknown",
}


def _attempt(puzzle: Puzzle, **settings: Any) -> Minimized:
    try:
        return Minimized(minimize(puzzle, **settings), Status.UNIQUE)
    except NotUnique as error:
        return Minimized(puzzle, error.status)
    except LimitError as limit:
        return Minimized(puzzle, Status.UNKNOWN, doubt_behind(limit))


class MinimizeView(View[Minimized]):
    columns = ("puzzle", "status", "minimal")
    has_grid = True

    def record(self, result: Minimized) -> dict[str, Any]:
        puzzle, status, _ = result
        minimal = True if status is Status.UNIQUE else None
        return {**puzzle_fields(puzzle), "status": status, "minimal": minimal}

    def line(self, result: Minimized) -> str:
        return _INSTEAD.get(result.status) or result.puzzle.to_line()

    def pretty(self, result: Minimized) -> str:
        puzzle, status, _ = result
        if status is not Status.UNIQUE:
            return f"not minimised: {in_words(status)}"
        return f"{coloured_grid(puzzle)}\n{puzzle.clue_count} clues, each needed"

    def grid(self, result: Minimized) -> Puzzle | None:
        return result.puzzle if result.status is Status.UNIQUE else None

    def exit_code(self, result: Minimized) -> Exit:
        return exit_for(result.status, needs_unique=True)

    def warnings(self, result: Minimized) -> list[str]:
        return [] if result.status is Status.UNIQUE else [click.unstyle(self.pretty(result))]


@with_example("minimize --seed 1 examples/easy.txt")
@click.option("--drop-rules", is_flag=True, help="First drop the rules that are not needed.")
@options.seed
@options.backend
@options.timeout
@options.inputs
@options.destination
@options.workers
def command(
    seed: int | None, inputs: Inputs, destination: Destination, workers: Workers, **settings: Any
) -> Exit:
    """Drop clues until each is needed."""
    job = on_puzzle(_attempt, seed=reported(seed), **settings)
    return run(job, MinimizeView(), inputs, destination, workers)
