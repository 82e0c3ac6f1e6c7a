import os
from pathlib import Path
from typing import Any

import click

from ...core.results import Status
from ...core.text import listed
from ...formats.document import puzzle_fields, solution_fields
from ...formats.tables import BINARY_TABLES, TABLES
from ...proof import ProofResult, prove
from ...proof.certificate import FILES, PUZZLE
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..extensions import is_known
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..overwrite import refuse_overwrite
from ..view import View


class ProveView(View[ProofResult]):
    columns = ("puzzle", "status", "solution", "minimal", "redundant", "directory")

    def record(self, result: ProofResult) -> dict[str, Any]:
        redundant = result.redundant
        return {
            **puzzle_fields(result.puzzle),
            "status": result.status,
            **solution_fields("solution", result.solution),
            "minimal": None if redundant is None else not redundant,
            "redundant": None if redundant is None else list(map(str, redundant)),
            "directory": result.directory and str(result.directory),
        }

    def line(self, result: ProofResult) -> str:
        if result.directory:
            claim = "unique" if result.redundant is None else "unique and minimal"
            return f"proved {claim}; the certificate is in {result.directory}"
        if result.redundant:
            return f"not minimal: {listed(result.redundant, 'or')} could go; nothing was written"
        if result.status is Status.UNKNOWN:
            return f"unknown: {result.reason}; nothing was written"
        found = "no solution" if result.status is Status.NONE else "multiple solutions"
        return f"{found} (`sudoku-cp check` says why); nothing was written"

    def pretty(self, result: ProofResult) -> str:
        return click.style(self.line(result), fg="green" if result.directory else "red")

    def exit_code(self, result: ProofResult) -> Exit:
        if result.status is Status.UNKNOWN:
            return Exit.LIMIT
        return Exit.DONE if result.directory else Exit.NEGATIVE


@with_example("prove --minimal examples/hard.txt -o proof")
@click.option("--minimal", is_flag=True, help="Also certify that every given is needed.")
@options.timeout
@options.inputs
@options.output("The certificate's folder.", "DIR", required=True)
@options.format_among(["pretty", "line", *(name for name in TABLES if name not in BINARY_TABLES)])
def command(inputs: Inputs, path: str, format: str | None, **settings: Any) -> Exit:
    """Write a certificate that a puzzle has exactly one solution."""
    if is_known(extension := Path(path).suffix.lower()) and not os.path.isdir(path):
        raise click.UsageError(f"{path}: a certificate is a folder, not a {extension} file")
    files = {name: os.path.join(path, name) for name in FILES}
    refuse_overwrite(1, files.values(), "part of the certificate")
    refuse_overwrite(1, inputs.files)
    # A certificate's own puzzle may be proved anew, since it is written back.
    for name in files.keys() - {PUZZLE}:
        refuse_overwrite(files[name], inputs.files)
    puzzle = inputs.only_puzzle()
    with Output(Destination(None, format), ProveView()) as output:
        output.add(prove(puzzle, directory=path, **settings))
    return output.exit_code
