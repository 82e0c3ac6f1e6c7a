from collections.abc import Iterator
from typing import Any

import click

from ...core.masks import digits_in
from ...core.results import Status
from ...formats.document_board import digits_text
from ...logic import Explanation, Position, explain
from ...parallel.workers import Workers
from ...puzzle import Solution
from ...render.candidates import candidate_grid, legend
from ...render.terminal import coloured_grid
from ...solving.stream import on_puzzle
from .. import options, steps
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..runner import run
from ..verdicts import exit_for, in_words
from ..view import View


class ExplainView(View[Explanation]):
    columns = ("puzzle", "status", "solved", "stalled", "steps")
    json_only = ("mistakes", "remaining")

    def __init__(self, trace: bool) -> None:
        self._trace = trace

    def record(self, result: Explanation) -> dict[str, Any]:
        record = steps.record(result, result.positions[-1] if result.positions else None)
        for step, position in zip(record["steps"], result.positions) if self._trace else ():
            step |= _before(position)
        return record

    def line(self, result: Explanation) -> str:
        if result.stalled:
            end = steps.stalled_line(result.positions[-1])
        else:
            end = "solved" if result.solved else click.unstyle(in_words(result.status))
        return " | ".join([*map(steps.one_line, result.steps), end])

    def pretty(self, result: Explanation) -> str:
        parts = [coloured_grid(result.puzzle) + "\n"]
        drawn = False
        for number, (step, position) in enumerate(zip(result.steps, result.positions), 1):
            if steps.is_single(step):
                parts.append(f"{number}. {click.style(step.technique, bold=True)}: {step.text}")
            else:
                key = "" if drawn else f"{legend()}\n"
                parts.append(
                    f"\n{steps.block(step, number)}\n\n{candidate_grid(position, step)}\n{key}"
                )
                drawn = True
        if result.stalled:
            parts.append(f"\n{steps.stalled_block(result.positions[-1])}")
        if result.solved:
            solved = Solution.of(result.puzzle, result.positions[-1].digits)
            parts.append(f"\n{coloured_grid(solved)}\n{click.style('solved', fg='green')}")
        if result.status is not Status.UNIQUE:
            parts.append(in_words(result.status))
        return "\n".join(parts)

    def exit_code(self, result: Explanation) -> Exit:
        return exit_for(result.status, needs_unique=True)

    def warnings(self, result: Explanation) -> Iterator[str]:
        yield from steps.warnings(result.status)
        if result.stalled:
            yield steps.STALLED


def _before(position: Position) -> dict[str, Any]:
    board = position.board
    return {
        "grid": digits_text(position.digits[: board.cell_count], board),
        "candidates": [
            [board.values[digit - 1] for digit in digits_in(mask)] for mask in position.masks
        ],
    }


@with_example("explain --format pretty examples/hard.txt")
@click.option(
    "--trace", is_flag=True, help="In records, give each step the grid and candidates before it."
)
@steps.techniques
@options.timeout
@options.inputs
@options.destination
@options.keep
@options.workers
def command(
    trace: bool, inputs: Inputs, destination: Destination, workers: Workers, **settings: Any
) -> Exit:
    """Solve a puzzle step by step, in words."""
    if trace:
        destination = destination.for_records("--trace")
    return run(on_puzzle(explain, **settings), ExplainView(trace), inputs, destination, workers)
