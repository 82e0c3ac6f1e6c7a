import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ...core.board import Board
from ...core.errors import InputError
from ...core.text import listed
from ...formats import unpacked
from ...formats.entry import BadEntry, ReadOptions
from ...logic import Hint, hint
from ...logic.guidance import REVEALS
from ...parallel.workers import Workers
from ...puzzle import Puzzle
from ...render.candidates import candidate_grid, legend
from ...render.terminal import coloured_grid
from ...solving.stream import on_puzzle
from .. import options, steps
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..overwrite import refuse_overwrite
from ..runner import run
from ..verdicts import exit_for, in_words
from ..view import View


class HintView(View[Hint]):
    columns = ("puzzle", "status", "mistakes", "solved", "stalled", "steps")

    def record(self, result: Hint) -> dict[str, Any]:
        return steps.record(result, result.position)

    def line(self, result: Hint) -> str:
        if result.steps:
            return steps.one_line(result.steps[0])
        if result.mistakes:
            return f"wrong: {listed(result.mistakes)}; put that right before going on"
        if result.position and result.stalled:
            return steps.stalled_line(result.position)
        return "solved" if result.solved else click.unstyle(in_words(result.status))

    def pretty(self, result: Hint) -> str:
        parts = [self.line(result)]
        if result.position and result.stalled:
            parts = [steps.stalled_block(result.position)]
        elif result.position and result.steps:
            [step] = result.steps
            parts = [steps.block(step)]
            # A held-back step has no effects, and a grid would give it away.
            if step.placements and steps.is_single(step) and not step.cells[0].layer:
                after = result.puzzle.with_givens(result.position.after(step).grid_digits)
                parts += ["", coloured_grid(after, after.board.indices(step.cells))]
            elif step.placements or step.eliminations:
                parts += ["", candidate_grid(result.position, step), legend()]
        return "\n".join([*parts, *self.warnings(result)])

    def exit_code(self, result: Hint) -> Exit:
        return exit_for(result.status)

    def warnings(self, result: Hint) -> Iterator[str]:
        return steps.warnings(result.status)


@with_example("hint --reveal where examples/hard.txt")
@click.option(
    "--position",
    metavar="GRID",
    help="The player's grid so far, with or without pencil marks: text or a file.",
)
@click.option(
    "--reveal",
    type=click.Choice(REVEALS),
    default="full",
    help="How much to give away (default: full).",
)
@steps.techniques
@options.timeout
@options.inputs
@options.destination
def command(
    position: str | None, inputs: Inputs, destination: Destination, **settings: Any
) -> Exit:
    """Point out wrong entries, or else the easiest next step."""
    refuse_overwrite(destination.file, [0 if position == "-" else position], "the position")
    played = None if position is None else _Position(position, inputs.options)
    job = on_puzzle(_hint, played=played, **settings)
    return run(job, HintView(), inputs, destination, Workers(jobs=1))


class _Position:
    """What --position holds. It is read once, as it may be standard input."""

    def __init__(self, source: str, settings: ReadOptions) -> None:
        self._source = source
        self._grid: Puzzle | InputError
        try:
            self._grid = _read_position(source, settings)
        except InputError as error:
            self._grid = error

    def on(self, board: Board) -> Puzzle | str:
        """Digits typed for an unusual board make sense only on that board, so they stay text."""
        is_read = isinstance(self._grid, Puzzle) and self._grid.board == board
        if not (is_read or board.is_ordinary or self._source == "-"):
            if os.path.isfile(self._source):
                return Path(self._source).read_text("utf-8-sig", "replace")
            return self._source
        if isinstance(self._grid, InputError):
            raise self._grid
        return self._grid


def _hint(puzzle: Puzzle, played: _Position | None, **settings: Any) -> Hint:
    return hint(puzzle, position=played.on(puzzle.board) if played else None, **settings)


def _read_position(source: str, settings: ReadOptions) -> Puzzle:
    from ...formats.game import MOST_SIZE, saved_game

    entries = list(islice(unpacked(Inputs((source,), settings)), 2))
    if len(entries) != 1:
        raise InputError("--position must hold exactly one grid")
    if isinstance(entries[0], BadEntry):
        raise InputError(f"--position: {entries[0].message}")
    grid = entries[0].puzzle
    if os.path.isfile(source) and grid.size <= MOST_SIZE:
        # A saved game's answers are no part of its puzzle.
        return grid.with_givens(saved_game(source, Path(source).read_bytes(), grid).digits)
    return grid
