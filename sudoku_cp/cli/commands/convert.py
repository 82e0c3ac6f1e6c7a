from dataclasses import replace
from functools import partial

import click

from ...core.errors import UsageError
from ...core.results import Status
from ...formats.entry import Entry
from ...parallel.workers import Workers
from ...publishing.conversion import WITH_NOTES, WRITERS
from ...solving import solve
from ...solving.stream import PASS_ON, Job
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..runner import run
from ..verdicts import in_words
from ..view import EntryView


class _SolvedView(EntryView):
    def supersedes(self, name: str) -> bool:
        return False


def _with_stored_solution(entry: Entry) -> Entry:
    """A table has its solutions beside the puzzles, and a link inside."""
    if not entry.stored_solution or not all(entry.stored_solution):
        return entry
    return replace(entry, puzzle=entry.puzzle.with_stored_solution(entry.stored_solution))


def _with_own_solution(entry: Entry, timeout: float | None) -> Entry:
    result = solve(entry.puzzle, timeout=timeout)
    if result.status is not Status.UNIQUE or result.solution is None:
        cause = result.stats.reason or click.unstyle(in_words(result.status))
        raise UsageError(f"there is no single solution to store: {cause}")
    return _with_stored_solution(replace(entry, stored_solution=result.solution.digits))


@with_example("convert examples/puzzles.txt -o puzzles.csv")
@click.option("--store-solution", is_flag=True, help="Solve, and keep the solution in the file.")
@options.timeout_for("solving each puzzle, with --store-solution")
@options.inputs
@options.destination
@options.keep
def command(
    store_solution: bool, timeout: float | None, inputs: Inputs, destination: Destination
) -> Exit:
    """Rewrite puzzles in another format."""
    format = destination.chosen_format()
    job = PASS_ON
    if store_solution:
        if format not in (*WITH_NOTES, "csv", "parquet"):
            raise click.UsageError(f"the {format} format cannot store a solution")
        job = Job(partial(_with_own_solution, timeout=timeout))
    elif format in WITH_NOTES and format in WRITERS:
        job = Job(_with_stored_solution)
    return run(
        job, _SolvedView() if store_solution else EntryView(), inputs, destination, Workers(1)
    )
