from contextlib import closing
from typing import TextIO

import click

from ...core.results import Status
from ...puzzle import Puzzle, Solution
from ...solving.doubts import judged
from ...solving.exporting import TARGETS, model_for
from .. import options
from ..destination import Destination, OpenDestination
from ..exits import Exit
from ..extensions import MODEL_EXTENSIONS, format_for
from ..help import with_example
from ..inputs import Inputs
from ..overwrite import refuse_overwrite
from ..verdicts import doubt_in_words


def _decoded(puzzle: Puzzle, solution: Solution | None) -> tuple[str, Exit]:
    _, doubt = judged(puzzle, Status.SOLVED if solution else Status.NONE, solution)
    if doubt:
        click.echo(f"warning: {doubt_in_words(doubt)}", err=True)
        return "unknown\n", Exit.LIMIT
    return (solution.to_line() + "\n", Exit.DONE) if solution else ("no solution\n", Exit.NEGATIVE)


@with_example("export examples/hard.txt -o hard.cnf")
@click.option(
    "--to",
    type=click.Choice(TARGETS),
    metavar="NAME",
    help="dimacs (the default), cpsat or minizinc. -o with .cnf, .pbtxt or .mzn chooses too.",
)
@options.encoding
@click.option(
    "--decode",
    "answer",
    type=click.File(errors="replace"),
    metavar="FILE",
    help="Read a solver's output for this same export (- for standard input); print the grid.",
)
@options.inputs
@options.output("Write to a file.")
def command(
    to: str | None, encoding: str | None, answer: TextIO | None, inputs: Inputs, path: str | None
) -> Exit:
    """Write a puzzle's model for outside solvers."""
    if answer is not None and not inputs.sources:
        raise click.UsageError("--decode needs the puzzle as an INPUT")
    destination = Destination(path)
    refuse_overwrite(destination.file, inputs.files)
    if answer is None:
        to = format_for(path, MODEL_EXTENSIONS, to)
    else:
        format_for(path, {".txt": "line", ".sdm": "line"})
        answers = 0 if answer.name == "<stdin>" else answer.name
        refuse_overwrite(destination.file, [answers], "the solver's answer")
    model = model_for(inputs.only_puzzle(), to or "dimacs", encoding)
    if answer is None:
        text, code = str(model), Exit.DONE
    else:
        text, code = _decoded(model.puzzle, model.decode(answer.read()))
    with closing(OpenDestination(destination)) as file:
        file.write(text.encode())
        file.commit()
    return code
