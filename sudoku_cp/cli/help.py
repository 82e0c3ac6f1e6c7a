"""A command's --help: its own flags first, then the shared ones under headings."""

from collections.abc import Callable
from typing import Any

import click

_OWN = "Options"
INPUT = "Input (a file, a link, a puzzle's text, or - for standard input)"
OUTPUT = "Output"
WORKERS = "Cores"


class SharedOption(click.Option):
    def __init__(self, *names: Any, heading: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.heading = heading


class _Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {_OWN: [], INPUT: [], OUTPUT: [], WORKERS: []}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                # Click's own text would add ranges such as [x>=0].
                text = f"{option.help}{' Required.' * option.required}"
                rows[getattr(option, "heading", _OWN)].append((record[0], text))
        for heading in filter(rows.get, rows):
            with formatter.section(heading):
                formatter.write_dl(rows[heading], col_max=24)


def with_example(example: str) -> Callable[[Callable[..., Any]], click.Command]:
    """Makes a command of a function. `example` starts with the command's name."""
    return click.command(
        example.split()[0], cls=_Command, epilog=f"\b\nExample: sudoku-cp {example}"
    )
