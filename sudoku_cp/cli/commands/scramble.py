from collections.abc import Iterator
from functools import partial

import click

from ...core.errors import UsageError
from ...datasets.scrambling import Scrambler, with_solution, with_solutions
from ...formats.entry import BadEntry, Entry
from ...formats.tables import TABLES
from ...parallel.workers import Workers
from ...solving.stream import PASS_ON, EntryBlock, EntryResult, Job, Outcome, stream
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..seeds import reported
from ..view import MovedEntryView


@with_example("scramble -n 8 --seed 1 examples/puzzles.txt")
@click.option(
    "-n", type=click.IntRange(0), default=1, metavar="N", help="Copies of each (default: 1)."
)
@options.seed
@options.timeout_for("solving each puzzle")
@options.inputs
@options.destination
@options.keep
@options.workers
def command(
    n: int,
    seed: int | None,
    timeout: float | None,
    inputs: Inputs,
    destination: Destination,
    workers: Workers,
) -> Exit:
    """Make shuffled and relabelled copies of puzzles. Records include their solutions."""
    with Output(destination, MovedEntryView(), inputs=inputs) as output:
        scrambler, job = Scrambler(n, reported(seed)), PASS_ON
        if output.format in TABLES and output.format != "npy":
            job = Job(partial(with_solution, timeout=timeout), with_solutions)
        for outcome in stream(job, inputs, Workers(1) if job is PASS_ON else workers):
            for copy in _copies(outcome, scrambler):
                output.add_outcome(copy)
    return output.exit_code


def _copies(outcome: Outcome[Entry], scrambler: Scrambler) -> Iterator[Outcome[Entry]]:
    if isinstance(outcome, BadEntry):
        yield outcome
    elif isinstance(outcome, EntryResult):
        try:
            yield from (EntryResult(copy, copy) for copy in scrambler.copies(outcome.result))
        except UsageError as error:
            yield BadEntry.of(outcome.source, error, outcome.fields)
    else:
        yield from map(EntryBlock, scrambler.block_copies(outcome.block))
