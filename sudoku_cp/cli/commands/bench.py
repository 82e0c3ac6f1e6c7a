from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, fields
from functools import partial
from typing import Any

import click

from ...benchmark import Standing, bench, plot
from ...benchmark.programs import ProgramTime, time_programs
from ...benchmark.race import puzzles_to_time, solvers_named
from ...core.results import EFFORTS
from ...formats.entry import ReadOptions
from ...formats.files import atomic_write
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..overwrite import refuse_overwrite
from ..progress import ProgressBar
from ..solvers import BACKENDS_HELP, peer_option
from ..terminal import aligned
from ..view import View

Row = Standing | ProgramTime

_HEADINGS = {
    "backend": "solver",
    "timed_out": "timed out",
    "median_seconds": "median ms",
    "worst_seconds": "worst ms",
    "seconds": "total ms",
    "startup_seconds": "start-up ms",
    "ratio": "ours/peer",
    "net_ratio": "less start-up",
}
_LAST_COLUMNS = {*EFFORTS, "failures"} - {"attempts"}


class RowView(View[Row]):
    """A row per solver. Formats that have no records get them all as one `table`."""

    def __init__(self, kind: type[Row]) -> None:
        self._names = [field.name for field in fields(kind)]
        self.columns = tuple(name for name in self._names if name not in _LAST_COLUMNS)
        self.last_columns = tuple(name for name in self._names if name in _LAST_COLUMNS)

    def record(self, result: Row) -> dict[str, Any]:
        return asdict(result)

    def line(self, result: Row) -> str:
        return self.table([result]).splitlines()[1]

    def pretty(self, result: Row) -> str:
        return self.line(result)

    def table(self, rows: Sequence[Row]) -> str:
        """A count that no solver reports gets no column."""
        names = [
            name
            for name in self._names
            if name != "failures"
            and (name not in EFFORTS or any(getattr(row, name) is not None for row in rows))
        ]
        cells = [[_HEADINGS.get(name, name) for name in names]]
        cells += [[_text(name, getattr(row, name)) for name in names] for row in rows]
        return aligned(cells) + "\n"


def _text(name: str, value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "-", True: "yes", False: "no"}[value]
    if name.endswith("seconds"):
        return f"{1000 * value:,.3f}"
    if name.endswith("ratio"):
        return f"{value:.2f}x"
    return value if isinstance(value, str) else f"{value:,}"


def _advance(bar: ProgressBar, done: int, total: int) -> None:
    bar.done, bar.total = done, total


@with_example("bench --backends ladder,mrv --plot race.png")
@click.option("--backends", metavar="A,B,...", help=BACKENDS_HELP)
@options.first
@click.option("--plot", "picture", metavar="FILE", help="Draw time against blanks (png, svg, pdf).")
@peer_option
@click.option("--scramble", is_flag=True, help="Use shuffled and relabelled copies of the puzzles.")
@click.option(
    "--seed", type=int, metavar="N", default=0, help="For the default series and --scramble."
)
@options.timeout_for("each solver on each puzzle")
@options.inputs
@options.destination
def command(
    picture: str | None,
    peers: dict[str, str],
    inputs: Inputs,
    destination: Destination,
    **settings: Any,
) -> Exit:
    """Time solvers side by side.

    Without INPUT they run on a seeded series with more and more blanks; - reads standard input.
    """
    if picture and peers:
        raise click.UsageError("--plot needs a time per puzzle, which a --peer does not give")
    if not inputs.sources and inputs.options != ReadOptions():
        raise click.UsageError("the default series is classic 9x9; these options need an INPUT")
    picture_format = plot.picture_format(picture) if picture else ""
    files = inputs.files if inputs.sources else []
    refuse_overwrite(destination.file, files)
    if picture:
        refuse_overwrite(picture, files)
        refuse_overwrite(destination.file, [picture], "the plot")
    puzzles = (entry.puzzle for entry in inputs.entries()) if inputs.sources else None
    view = RowView(ProgramTime if peers else Standing)
    rows: Sequence[Row]
    with ExitStack() as stack:
        # Both files are opened first, so that a bad path does not waste a race.
        output = stack.enter_context(Output(destination, view))
        canvas = stack.enter_context(atomic_write(picture)) if picture else None
        if peers:
            chosen = puzzles_to_time(puzzles, settings["seed"], settings["scramble"])
            ours = solvers_named(settings["backends"] or "auto", chosen)
            rows = programs = time_programs(
                chosen, ours, peers, settings["first"], settings["timeout"]
            )
            for program in programs:
                output.note(Exit.LIMIT if program.timed_out else Exit(program.wrong > 0))
                for each in program.failures:
                    output.warn(f"{each.fault} on {each.puzzle}: {each.reason}", program.backend)
                if program.wrong and not program.failures:
                    output.warn("to be timed, it must write one line per puzzle", program.backend)
        else:
            result = bench(puzzles, progress=partial(_advance, output.progress), **settings)
            rows = result.standings
            if canvas:
                canvas.write(plot.draw(result, picture_format))
        if output.format in ("pretty", "line"):
            output.add_text(view.table(rows).encode(), len(rows))
        else:
            for row in rows:
                output.add(row)
    return output.exit_code
