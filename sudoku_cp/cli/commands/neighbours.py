from typing import Any

import click

from ...core.errors import InputError, LimitError
from ...formats.entry import Entry
from ...generator.neighbourhood import MOST_CHANGES, neighbours
from ...parallel.workers import Workers
from ...puzzle import Puzzle
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..overwrite import refuse_overwrite
from ..view import EntryView

_CHANGES = click.IntRange(0, MOST_CHANGES)


@with_example("neighbours --drop 2 --add 2 examples/hard.txt")
@click.option("--drop", type=_CHANGES, default=1, metavar="N", help="Clues to drop (default: 1).")
@click.option("--add", type=_CHANGES, default=1, metavar="M", help="Clues to add (default: 1).")
@click.option("--minimal", is_flag=True, help="Only those in which every clue is needed.")
@options.timeout_for("the whole search")
@options.inputs
@options.destination
@options.workers
def command(inputs: Inputs, destination: Destination, workers: Workers, **settings: Any) -> Exit:
    """List the unique puzzles that are a few clues away.

    They come of dropping N clues and adding M, written {-N+M}. No two are the same puzzle shuffled
    or relabelled.
    """
    refuse_overwrite(destination.file, inputs.files)
    with Output(destination, EntryView(), inputs=inputs) as output:
        starts = [*map(_classic, inputs.entries())]
        found = neighbours(starts, jobs=workers.jobs, scheduler=workers.scheduler, **settings)
        try:
            for puzzle in found:
                output.add(Entry("", puzzle))
        except LimitError as error:
            output.warn(f"the list is not complete: {error}")
            output.note(Exit.LIMIT)
    return output.exit_code


def _classic(entry: Entry) -> Puzzle:
    if not entry.puzzle.is_classic:
        raise InputError(f"{entry.source}: only classic 9x9 puzzles have their neighbours listed")
    return entry.puzzle
