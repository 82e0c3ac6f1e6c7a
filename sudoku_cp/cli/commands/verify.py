import os
from typing import Any

import click

from ...core.results import Status
from ...formats.document import puzzle_fields, solution_fields
from ...proof import VerifyResult, verify
from ...proof.certificate import FILES
from ...render.terminal import coloured_grid
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..output import Output
from ..overwrite import refuse_overwrite
from ..view import View


class VerifyView(View[VerifyResult]):
    columns = ("puzzle", "status", "solution", "valid", "minimal", "fault")

    def record(self, result: VerifyResult) -> dict[str, Any]:
        return {
            **(puzzle_fields(result.puzzle) if result.puzzle else {"puzzle": None}),
            "status": Status.UNIQUE if result.valid else Status.UNKNOWN,
            **solution_fields("solution", result.solution),
            "valid": result.valid,
            "minimal": result.minimal,
            "fault": result.fault,
        }

    def line(self, result: VerifyResult) -> str:
        if result.valid:
            claim = " and needs every given" if result.minimal else ""
            return f"verified: the puzzle has exactly one solution{claim}"
        return f"failed: {result.fault}" if result.fault else f"unknown: {result.reason}"

    def pretty(self, result: VerifyResult) -> str:
        words = click.style(self.line(result), fg="green" if result.valid else "red")
        return f"{coloured_grid(result.solution)}\n{words}" if result.solution else words

    def exit_code(self, result: VerifyResult) -> Exit:
        return {True: Exit.DONE, False: Exit.NEGATIVE, None: Exit.LIMIT}[result.valid]


@with_example("verify proof")
@click.argument("directory", metavar="DIR")
@options.timeout_for("the check")
@options.destination
def command(directory: str, timeout: float | None, destination: Destination) -> Exit:
    """Check a certificate from `prove`, with no solver."""
    files = (os.path.join(directory, name) for name in FILES)
    refuse_overwrite(destination.file, files, "part of the certificate")
    with Output(destination, VerifyView()) as output:
        output.add(verify(directory, timeout=timeout), directory)
    return output.exit_code
