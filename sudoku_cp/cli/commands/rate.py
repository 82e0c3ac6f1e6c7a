from collections.abc import Iterator
from typing import Any

import click

from ...core.results import Status
from ...formats.document import puzzle_fields
from ...logic import Rating, rate
from ...parallel.workers import Workers
from ...render.terminal import coloured_grid
from ...solving.stream import on_puzzle
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..runner import run
from ..verdicts import exit_for, in_words
from ..view import View

_STALLED = "no rating: the techniques cannot finish this puzzle"
_OFF_SCALE = "Sudoku Explainer rates only classic 9x9; this is its scale applied to another kind"
_NO_DEPTH = "depth is measured only on classic 9x9"


class RateView(View[Rating]):
    columns = ("puzzle", "status", "rating", "level", "technique", "estimated")
    array_field = "rating"
    line_starts_with_puzzle = True

    def __init__(self, *, exact: bool, depth: bool, triple: bool) -> None:
        self.last_columns = ("pearl", "diamond", *(("depth", "bxb") if depth else ()))
        self._exact, self._depth, self._triple = exact, depth, triple
        self._told_off_scale = False

    def record(self, result: Rating) -> dict[str, Any]:
        fields = {name: getattr(result, name) for name in (*self.columns[1:], *self.last_columns)}
        return {**puzzle_fields(result.puzzle), **fields}

    def line(self, result: Rating) -> str:
        if result.rating is None:
            verdict = "stalled" if _stalled(result) else result.status
        else:
            verdict = "~" * (self._triple and result.estimated) + self._number(result)
        return "\t".join([result.puzzle.to_line(), verdict, *_classes(result)])

    def pretty(self, result: Rating) -> str:
        lines = [coloured_grid(result.puzzle)]
        if result.rating is None:
            lines.append(_STALLED if _stalled(result) else f"no rating: {in_words(result.status)}")
        else:
            number = click.style(self._number(result), bold=True)
            estimated = " (estimated)" if result.estimated else ""
            hardest = f"; hardest technique: {result.technique}" if result.technique else ""
            lines.append(f"rating {number}{estimated}, {result.level}{hardest}")
        if classes := _classes(result):
            lines.append(f"trial and error: {', '.join(classes)}")
        return "\n".join(lines + [f"({note})" for note in self._board_notes(result)])

    def exit_code(self, result: Rating) -> Exit:
        return Exit.LIMIT if _stalled(result) else exit_for(result.status, needs_unique=True)

    def warnings(self, result: Rating) -> Iterator[str]:
        if _stalled(result):
            yield _STALLED
        if result.estimated:
            advice = "" if self._exact else "; --exact searches in full"
            yield f"the rating {result.rating} is estimated{advice}"
        if not self._told_off_scale and (notes := self._board_notes(result)):
            self._told_off_scale = True
            yield from notes

    def _number(self, result: Rating) -> str:
        parts = [result.rating, result.pearl, result.diamond] if self._triple else [result.rating]
        return "/".join("?" if part is None else f"{part:.1f}" for part in parts)

    def _board_notes(self, result: Rating) -> list[str]:
        if not result.rating or result.puzzle.is_classic:
            return []
        return [_OFF_SCALE, _NO_DEPTH] if self._depth else [_OFF_SCALE]


def _stalled(result: Rating) -> bool:
    return result.status is Status.UNIQUE and result.rating is None


def _classes(result: Rating) -> list[str]:
    if result.depth is None:
        return []
    return [f"depth {result.depth}", *([f"B{result.bxb}B"] if result.bxb else [])]


@with_example("rate examples/puzzles.txt")
@click.option(
    "--exact", is_flag=True, help="Work out ratings above 10.2 in full, not by estimate; slow."
)
@click.option("--depth", is_flag=True, help="Add how deeply trials must nest, and the BxB class.")
@click.option(
    "--er-ep-ed",
    "triple",
    is_flag=True,
    help="Add the ratings of the first placement and the first step, as in 11.8/1.2/1.2.",
)
@options.timeout
@options.inputs
@options.destination
@options.keep
@options.workers
def command(
    inputs: Inputs, destination: Destination, workers: Workers, triple: bool, **settings: Any
) -> Exit:
    """Rate puzzles on Sudoku Explainer's scale, from 1 to about 12."""
    view = RateView(exact=settings["exact"], depth=settings["depth"], triple=triple)
    return run(on_puzzle(rate, **settings), view, inputs, destination, workers)
