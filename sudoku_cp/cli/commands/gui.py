import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from ...formats.game import Game, first_game, open_game
from ...puzzle import Puzzle
from ...web.server import USUAL_PORT, serve
from .. import options
from ..help import with_example
from ..inputs import Inputs


@with_example("gui examples/killer.json")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 for any free port (default: {USUAL_PORT} if it is free).",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.inputs
def command(inputs: Inputs, port: int | None, no_browser: bool) -> None:
    """Play and edit in the browser. INPUT is a puzzle or a saved game."""
    serve(*_opening(inputs), port, not no_browser)


def _opening(inputs: Inputs) -> tuple[Game | None, list[str]]:
    settings = inputs.options
    if not inputs.sources:
        if not settings.board and not settings.rules:
            return None, []
        blank = Puzzle.empty(settings.board or 9).with_rules(*settings.rules)
        return Game.of(replace(blank, symbols=settings.symbols or ""), editing=True), []
    source, *others = inputs.sources
    if others:
        raise click.UsageError("the page opens one INPUT")
    # A saved game's answers are no part of its puzzle, so it is read as a whole.
    if source == "-":
        return open_game("<stdin>", sys.stdin.buffer.read(), settings)
    if os.path.isfile(source):
        return open_game(source, Path(source).read_bytes(), settings)
    return first_game(inputs)
