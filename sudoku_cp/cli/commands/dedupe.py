from dataclasses import replace

import click

from ...datasets.deduping import KEYS, Deduper
from ...parallel.workers import Workers
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..overwrite import refuse_overwrite
from ..view import EntryView, MovedEntryView


@with_example("dedupe test.txt --against train.txt")
@click.option(
    "--canonical",
    "as_canonical",
    is_flag=True,
    help="Print the one form that all of a puzzle's copies share.",
)
@click.option(
    "--against", metavar="FILE", multiple=True, help="Also drop what this file has; repeatable."
)
@click.option(
    "--by",
    type=click.Choice(KEYS),
    default="puzzle",
    help="What is compared (default: puzzle). By solution, added clues hide no repeat.",
)
@options.timeout_for("solving each puzzle, with --by solution")
@options.inputs
@options.destination
@options.keep
@options.workers
def command(
    as_canonical: bool,
    against: tuple[str, ...],
    by: str,
    timeout: float | None,
    inputs: Inputs,
    destination: Destination,
    workers: Workers,
) -> Exit:
    """Drop puzzles that are an earlier one shuffled or relabelled."""
    deduper = Deduper(by, workers, timeout)
    others = Inputs(against, replace(inputs.options, keep=False))
    refuse_overwrite(destination.file, others.files if against else (), "given to --against")
    view = MovedEntryView() if as_canonical else EntryView()
    with Output(destination, view, inputs=inputs) as output:
        deduper.exclude(others if against else ())
        for outcome in deduper.firsts(inputs, as_canonical):
            output.add_outcome(outcome)
    return output.exit_code
