from typing import Any

import click

from ...core.board import Board
from ...core.errors import LimitError
from ...generator import Generated
from ...generator.order import place_order
from ...generator.runs import deliver_packed
from ...parallel.workers import Workers
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..generated import GeneratedView
from ..givens import givens_options, read_pattern
from ..help import with_example
from ..output import Output
from ..seeds import reported


@with_example("generate -n 10 --difficulty hard --minimal --seed 1")
@click.option("-n", type=click.IntRange(0), default=1, metavar="N", help="How many (default: 1).")
@options.seed
@click.option("--minimal", is_flag=True, help="Make each clue needed.")
@givens_options
@click.option(
    "--difficulty", metavar="LEVEL", help="One of easy, medium, hard, diabolical, extreme."
)
@click.option(
    "--min-rating", type=float, metavar="R", help="The lowest rating, as `rate` gives it."
)
@click.option("--max-rating", type=float, metavar="R", help="The highest.")
@click.option("--requires", metavar="TECHNIQUE", help="A technique that solving must call for.")
@click.option("--size", metavar="SIZE", help=options.SIZE_HELP)
@click.option(
    "--rule",
    "rules",
    metavar="NAME",
    multiple=True,
    help="A variant: diagonal, jigsaw, killer, thermometer, arrow, kropki, xv, sandwich, "
    "greater-than, samurai, latin...; repeatable.",
)
@options.backend
@options.timeout_for("all the puzzles together")
@options.destination
@options.workers
def command(
    n: int,
    seed: int | None,
    size: str | None,
    pattern: str | None,
    timeout: float | None,
    destination: Destination,
    workers: Workers,
    **demands: Any,
) -> Exit:
    """Make new puzzles, each with exactly one solution."""
    marked = read_pattern(pattern, destination)
    order = place_order(size=size or (marked.size if marked else 9), pattern=marked, **demands)
    board = order.blank.board
    is_variant = not order.is_plain or board != Board.of(board.size)
    if is_variant and not (destination.format or destination.is_file or destination.is_terminal):
        # A bare line of digits would lose the rules on its way down the pipe.
        destination = Destination(destination.path, "jsonl")
    with Output(destination, GeneratedView(graded=order.grading is not None), total=n) as output:
        try:
            for made in deliver_packed(order, n, reported(seed), timeout, workers):
                if isinstance(made, Generated):
                    output.add(made)
                else:
                    output.add_outcome(made)
        except LimitError as error:
            output.warn(str(error))
            output.note(Exit.LIMIT)
    return output.exit_code
