from collections.abc import Iterator
from typing import Any

from ...core.results import Status
from ...formats.document import puzzle_fields, solution_fields
from ...parallel.workers import Workers
from ...puzzle import Solution
from ...render.terminal import coloured_grid
from ...solving.solve_job import SolvedBlock, solve_job
from ...solving.stream import BlockResults
from ...solving.verdicts import SolveResult
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..runner import run
from ..verdicts import exit_for, in_words
from ..view import View


class SolveView(View[SolveResult]):
    columns = ("puzzle", "status", "solution", "second_solution", "backend")
    array_field = "solution"
    has_grid = True

    def record(self, result: SolveResult) -> dict[str, Any]:
        return {
            **puzzle_fields(result.puzzle),
            "status": result.status,
            **solution_fields("solution", result.solution),
            **solution_fields("second_solution", result.second_solution),
            "backend": result.stats.backend,
        }

    def line(self, result: SolveResult) -> str:
        if solution := self.grid(result):
            return solution.to_line()
        return "no solution" if result.status is Status.NONE else "unknown"

    def block_lines(self, results: BlockResults[SolveResult]) -> bytes:
        assert isinstance(results, SolvedBlock)
        return results.solved.lines_with(b"no solution")

    def pretty(self, result: SolveResult) -> str:
        stats = result.stats
        details = f"{stats.backend}, {stats.seconds * 1000:.2f} ms"
        if stats.clauses is not None:
            details += f", {stats.variables:,} variables, {stats.clauses:,} clauses"
        details += "".join(f", {count:,} {name}" for name, count in stats.effort.items())
        if stats.reason:
            details += f"; {stats.reason}"
        grid = coloured_grid(result.solution or result.puzzle)
        return f"{grid}\n{in_words(result.status)} ({details})"

    def grid(self, result: SolveResult) -> Solution | None:
        # A bare grid would read as "the" solution, which a search cut short has not shown.
        return None if result.status is Status.UNKNOWN else result.solution

    def exit_code(self, result: SolveResult) -> Exit:
        return exit_for(result.status)

    def warnings(self, result: SolveResult) -> Iterator[str]:
        if result.status is Status.MULTIPLE:
            yield "the puzzle has more than one solution; this is one of them"
        elif result.stats.reason:
            yield result.stats.reason


@with_example("solve --backend sat examples/hard.txt")
@options.first
@options.backend
@options.encoding
@options.timeout
@options.inputs
@options.destination
@options.keep
@options.workers
def command(inputs: Inputs, destination: Destination, workers: Workers, **settings: Any) -> Exit:
    """Find a solution, and whether it is the only one."""
    return run(solve_job(**settings), SolveView(), inputs, destination, workers)
