import sys
from collections.abc import Iterator
from contextlib import nullcontext
from time import monotonic
from typing import Any

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from ...core.errors import InputError
from ...formats.entry import ReadOptions
from ...generator import Generated
from ...generator.hunting import Progress, hunt
from ...generator.hunting.goal import AIMS, Goal
from ...generator.hunting.run import DEFAULT_SECONDS
from ...parallel.workers import Workers
from ...puzzle import Puzzle
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..generated import GeneratedView, caption
from ..givens import givens_options, read_pattern
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..overwrite import refuse_overwrite


@with_example("hunt --time 60 --checkpoint hunt.json")
@click.option(
    "--time",
    type=click.FloatRange(0),
    metavar="SECONDS",
    help=f"How long to search (default: {DEFAULT_SECONDS}).",
)
@click.option(
    "--rounds",
    type=click.IntRange(0),
    metavar="N",
    help="Stop once N rounds are done in all. With --seed, the result then repeats.",
)
@click.option("-n", type=click.IntRange(1), default=5, metavar="N", help="How many (default: 5).")
@click.option(
    "--aim",
    type=click.Choice(AIMS),
    default=AIMS[0],
    help="Hardest by rating, by trial-and-error depth, or by either (default).",
)
@givens_options
@click.option("--min-rating", type=float, metavar="R", help="Leave out what rates lower.")
@options.seed
@click.option("--checkpoint", metavar="FILE", help="Save the hunt here, and resume it from here.")
@click.option("--from", "sources", metavar="INPUT", multiple=True, help="Start from these puzzles.")
@options.destination
@options.workers
def command(
    sources: tuple[str, ...], destination: Destination, workers: Workers, **settings: Any
) -> Exit:
    """Search for the hardest minimal puzzles. Ctrl-C prints the best so far."""
    settings["pattern"] = read_pattern(settings["pattern"], destination)
    goal = Goal.of(symmetry=settings["symmetry"], pattern=settings["pattern"])
    shown = _BestSoFar(announce_seed=settings["seed"] is None)
    starts = Inputs(sources, ReadOptions()) if sources else None
    if checkpoint := settings["checkpoint"]:
        refuse_overwrite(destination.file, [checkpoint], "the checkpoint")
        refuse_overwrite(checkpoint, starts.files if starts else ())
    with Output(destination, GeneratedView(graded=True, with_depth=True), inputs=starts) as output:
        output.progress.stop()
        try:
            with shown.live if sys.stderr.isatty() else nullcontext():
                best = hunt(
                    start=_starts(starts, goal),
                    jobs=workers.jobs,
                    scheduler=workers.scheduler,
                    progress=shown.show,
                    **settings,
                )
        except KeyboardInterrupt:
            if not shown.best:
                raise
            best = list(shown.best)
            output.note(Exit.INTERRUPTED)
        else:
            if len(best) < settings["n"]:
                output.warn(f"found {len(best)} of {settings['n']} puzzles; a longer hunt may help")
                output.note(Exit.LIMIT)
        for made in best:
            output.add(made)
    return output.exit_code


class _BestSoFar:
    """The best so far, live on standard error."""

    def __init__(self, announce_seed: bool) -> None:
        self.best: tuple[Generated, ...] = ()
        self.live = Live(console=Console(stderr=True), transient=True, redirect_stdout=False)
        self._announce_seed = announce_seed
        self._start = monotonic()

    def show(self, progress: Progress) -> None:
        if self._announce_seed:
            self.live.console.print(f"seed: {progress.seed}", highlight=False)
            self._announce_seed = False
        self.best = progress.best
        lines = [f"round {progress.rounds}, {monotonic() - self._start:.0f} s; best so far:"]
        lines += [f"{caption(made):<47} {made.puzzle.to_line()}" for made in self.best[:10]]
        self.live.update(Text("\n".join(lines), no_wrap=True, overflow="ellipsis"))


def _starts(inputs: Inputs | None, goal: Goal) -> Iterator[Puzzle]:
    for entry in inputs.entries() if inputs else ():
        if reason := goal.unfit_to_start(entry.puzzle):
            raise InputError(f"{entry.source}: {reason}")
        yield entry.puzzle
