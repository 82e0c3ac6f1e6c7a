"""The flags that several commands share. Each group reaches the command as one value."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, wraps
from typing import Any

import click

from ..backends import backend_class, built_in, command_in
from ..formats.detect import INPUT_FORMATS
from ..formats.entry import ReadOptions
from ..parallel.workers import Workers
from ..publishing.conversion import FORMATS
from .destination import Destination
from .help import INPUT, OUTPUT, WORKERS, SharedOption
from .inputs import Inputs

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

_input_option = partial(click.option, cls=SharedOption, heading=INPUT)
_output_option = partial(click.option, cls=SharedOption, heading=OUTPUT)
_workers_option = partial(click.option, cls=SharedOption, heading=WORKERS)

SIZE_HELP = "The board: a side (9, 16), or a box as rows x columns (2x3)."


def grouped(name: str, build: Callable[..., Any], *flags: Decorator) -> Decorator:
    """Add `flags` to a command, which receives `build(<their values>)` as the argument `name`."""
    fields = build.__code__.co_varnames[: build.__code__.co_argcount]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gather(**values: Any) -> Any:
            group = build(*(values.pop(field) for field in fields))
            return command(**values, **{name: group})

        decorated: Command = gather
        for flag in reversed(flags):
            decorated = flag(decorated)
        return decorated

    return decorate


class _BackendName(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if command_in(value) is None:
            return super().convert(value, param, ctx)
        backend_class(value)  # Refuses a command that cannot run, before any puzzle is read.
        return str(value)


backend = click.option(
    "--backend",
    type=_BackendName(["auto", *built_in()]),
    default="auto",
    metavar="NAME",
    help=f"The solver: auto (the default), {', '.join(built_in())}; "
    "or dimacs:COMMAND for any SAT solver.",
)
encoding = click.option(
    "--encoding",
    type=click.Choice(
        ["minimal", "extended", "reduced", "sequential", "commander", "boolean", "integer"]
    ),
    metavar="NAME",
    help="For SAT: minimal, extended, reduced (the default), sequential or commander. "
    "For CP-SAT: boolean (the default) or integer.",
)
first = click.option("--first", is_flag=True, help="Skip the search for a second solution.")
seed = click.option("--seed", type=int, metavar="N", help="Makes the run repeatable.")


def timeout_for(what: str) -> Decorator:
    help = f"Time limit for {what}."
    return click.option("--timeout", type=click.FloatRange(0), metavar="SECONDS", help=help)


timeout = timeout_for("each puzzle")

inputs = grouped(
    "inputs",
    lambda sources, size, symbols, input_format, rules, readings, as_read, fetch: Inputs(
        sources,
        replace(
            ReadOptions.of(size, symbols, input_format, rules),
            readings=readings,
            as_read=as_read,
            fetch=fetch,
        ),
    ),
    click.argument("sources", metavar="[INPUT]...", nargs=-1),
    _input_option("--size", metavar="SIZE", help=SIZE_HELP),
    _input_option(
        "--symbols", metavar="TEXT", help="The input's digits in order: 0-F, 1-9A-G, A-I."
    ),
    _input_option(
        "--input-format",
        type=click.Choice(INPUT_FORMATS),
        metavar="NAME",
        help="Instead of detecting it: line, grid, csv, json, xml and so on.",
    ),
    _input_option(
        "--rule",
        "rules",
        metavar="NAME",
        multiple=True,
        help="Add a whole-board rule, such as diagonal or anti-knight; repeatable.",
    ),
    _input_option(
        "--read",
        "readings",
        metavar="TEXT",
        multiple=True,
        help="Say what a setter's drawings mean: 'purple lines as renban'; repeatable.",
    ),
    _input_option(
        "--as-read",
        is_flag=True,
        help="Take a setter's puzzle as it was read, even if a rule may have been missed.",
    ),
    _input_option("--fetch", is_flag=True, help="Get short links from SudokuPad's server."),
)


def output(help: str, metavar: str = "FILE", required: bool = False) -> Decorator:
    return _output_option("-o", "--output", "path", metavar=metavar, required=required, help=help)


def format_among(formats: Sequence[str]) -> Decorator:
    help = f"One of {', '.join(formats)}."
    return _output_option("--format", type=click.Choice(formats), metavar="NAME", help=help)


destination = grouped(
    "destination",
    lambda path, format: Destination.of(path, format),
    output("Write to a file, in the format that its extension names."),
    format_among(FORMATS),
)


def keep(command: Command) -> Command:
    """Goes below `inputs` and `destination`, and changes both."""

    @wraps(command)
    def apply(keep: bool, inputs: Inputs, destination: Destination, **values: Any) -> Any:
        if keep:
            inputs.options = replace(inputs.options, keep=True)
            destination = destination.for_records("--keep")
        return command(inputs=inputs, destination=destination, **values)

    help = "Carry the input's other columns into the records."
    return _output_option("--keep", is_flag=True, help=help)(apply)


workers = grouped(
    "workers",
    lambda jobs, scheduler: Workers(jobs, scheduler),
    _workers_option(
        "--jobs",
        type=click.IntRange(1),
        metavar="N",
        help="Cores to use (default: all, once the work is worth it).",
    ),
    _workers_option(
        "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."
    ),
)
