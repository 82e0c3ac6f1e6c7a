from typing import Any

import click

from ...core.errors import LimitError, SudokuError
from ...core.results import DoubtError, Status
from ...formats import unpacked
from ...formats.document import puzzle_fields, solution_fields
from ...formats.entry import BadEntry, Entry
from ...parallel.workers import Workers
from ...puzzle import Solution
from ...render.terminal import coloured_grid
from ...solving.stream import on_puzzle
from ...solving.verdicts import DEFAULT_COUNT_LIMIT, CountResult, count, solutions
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..runner import run
from ..verdicts import doubt_in_words
from ..view import View


class CountView(View[CountResult]):
    columns = ("puzzle", "status", "count", "complete", "backend")

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def record(self, result: CountResult) -> dict[str, Any]:
        return {
            **puzzle_fields(result.puzzle),
            "status": result.status,
            "count": result.count,
            "complete": result.complete,
            "backend": result.stats.backend,
        }

    def line(self, result: CountResult) -> str:
        return f"{result.count}{'' if result.complete else '+'}"

    def pretty(self, result: CountResult) -> str:
        words = f"{result.count:,} solution{'' if result.count == 1 else 's'}"
        if result.complete:
            return words
        cause = "--limit" if self._reached_limit(result) else "an unfinished search"
        return f"at least {words} (cut short by {cause})"

    def exit_code(self, result: CountResult) -> Exit:
        if result.status is Status.NONE:
            return Exit.NEGATIVE
        return Exit.DONE if result.complete else Exit.LIMIT

    def _reached_limit(self, result: CountResult) -> bool:
        return 0 < self._limit <= result.count


class ListView(View[Solution]):
    columns = ("puzzle", "solution")
    has_grid = True

    def record(self, result: Solution) -> dict[str, Any]:
        return {**puzzle_fields(result.puzzle), **solution_fields("solution", result)}

    def line(self, result: Solution) -> str:
        return result.to_line()

    def pretty(self, result: Solution) -> str:
        return coloured_grid(result)

    def grid(self, result: Solution) -> Solution:
        return result


@with_example("count --limit 1000 examples/puzzles.txt")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=DEFAULT_COUNT_LIMIT,
    metavar="N",
    help="Stop at N solutions (default: 1,000,000; 0 for no limit).",
)
@click.option("--list", "listing", is_flag=True, help="Print the solutions themselves.")
@options.backend
@options.encoding
@options.timeout
@options.inputs
@options.destination
@options.workers
def command(
    listing: bool, inputs: Inputs, destination: Destination, workers: Workers, **settings: Any
) -> Exit:
    """Count the solutions."""
    if not listing:
        view = CountView(settings["limit"])
        return run(on_puzzle(count, **settings), view, inputs, destination, workers)
    if workers != Workers():
        raise click.UsageError("--list streams from one search; it takes no --jobs or --scheduler")
    with Output(destination, ListView(), inputs=inputs) as output:
        for entry in unpacked(inputs):
            if isinstance(entry, BadEntry):
                output.add_bad(entry)
            else:
                _list(entry, output, settings)
    return output.exit_code


def _list(entry: Entry, output: Output[Solution], settings: dict[str, Any]) -> None:
    for warning in entry.warnings:
        output.warn(warning, entry.source)
    listed = 0
    try:
        for solution in solutions(entry.puzzle, **settings):
            output.add(solution, entry.source)
            listed += 1
        if listed and listed == settings["limit"]:
            raise LimitError("--limit was reached")
    except DoubtError as error:
        output.warn(doubt_in_words(error.doubt), entry.source)
        output.note(Exit.LIMIT)
    except LimitError as error:
        output.warn(f"{error}; there may be more than the {listed:,} listed", entry.source)
        output.note(Exit.LIMIT)
    except SudokuError as error:
        output.add_bad(BadEntry.of(entry.source, error))
    else:
        if not listed:
            output.warn("no solution", entry.source)
            output.note(Exit.NEGATIVE)
