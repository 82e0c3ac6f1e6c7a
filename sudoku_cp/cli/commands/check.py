from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click

from ...core.board import Cell
from ...core.results import Status
from ...diagnose import CheckResult, check
from ...diagnose.terms import cells_of
from ...diagnose.wording import reasons, value_text
from ...formats.document import puzzle_fields, solution_fields
from ...formats.entry import Block, Entry
from ...kernel import classic
from ...parallel.workers import Workers
from ...puzzle import Solution
from ...render.terminal import coloured_grid
from ...solving.stream import BlockResults, Job, except_for
from ...solving.verdicts import suits_kernel
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..runner import run
from ..terminal import aligned
from ..verdicts import in_words
from ..view import View

_LISTS = ("redundant", "conflict", "repairs", "ambiguous", "suggestions")


class CheckView(View[CheckResult]):
    columns = (
        *("puzzle", "status", "passed", "solution", "second_solution", "minimal", *_LISTS),
        *("candidates", "stored_fault", "backend"),
    )

    def __init__(self, wants_minimal: bool, wants_candidates: bool) -> None:
        self.last_columns = ("redundant_rules",) * wants_minimal
        self._wants_minimal = wants_minimal
        self._wants_candidates = wants_candidates
        self._outcomes: Counter[bool | None] = Counter()
        self._without_stored = 0

    def observe(self, result: CheckResult, times: int) -> None:
        self._outcomes[result.passed] += times
        self._without_stored += 0 if result.has_stored_solution else times

    def record(self, result: CheckResult) -> dict[str, Any]:
        return {
            **puzzle_fields(result.puzzle),
            "status": result.status,
            "passed": result.passed,
            **solution_fields("solution", result.solution),
            **solution_fields("second_solution", result.second_solution),
            "minimal": result.minimal,
            **{field: _names(getattr(result, field)) for field in _LISTS},
            **({"redundant_rules": _names(result.redundant_rules)} if self._wants_minimal else {}),
            **(_candidate_fields(result) if self._wants_candidates else {}),
            "stored_fault": result.stored_fault,
            "backend": result.stats.backend,
        }

    def line(self, result: CheckResult) -> str:
        candidates = [" ".join(texts.values()) for texts in _candidate_texts(result).values()]
        fields = [result.status, "; ".join(reasons(result)), *candidates]
        return "\t".join(fields).rstrip("\t")

    def block_lines(self, results: BlockResults[CheckResult]) -> bytes:
        return b"unique\n" * len(results.block)

    def pretty(self, result: CheckResult) -> str:
        puzzle, board = result.puzzle, result.puzzle.board
        parts = result.conflict or result.ambiguous or result.redundant or result.redundant_rules
        marked = set(board.indices(cells_of(parts or (), board)))
        shown = result.solution if result.ambiguous else None
        lines = [coloured_grid(shown or puzzle, marked), in_words(result.status)]
        for sentence in (*reasons(result), *self.warnings(result)):
            lines.append(click.wrap_text(sentence, subsequent_indent="  "))
        for layer, texts in _candidate_texts(result).items() if result.solution else ():
            lines += [f"{layer or 'digits that occur in some solution'}:", _laid_out(texts)]
        return "\n".join(lines)

    def exit_code(self, result: CheckResult) -> Exit:
        if result.passed is None or (self._wants_candidates and result.candidates is None):
            return Exit.LIMIT
        return Exit.DONE if result.passed else Exit.NEGATIVE

    def warnings(self, result: CheckResult) -> Iterator[str]:
        if result.status is Status.UNKNOWN and result.stats.reason:
            yield result.stats.reason
        elif not result.complete:
            yield "the verdict stands, but the search for its reasons was cut short"

    def summary(self) -> str | None:
        outcomes = self._outcomes
        if outcomes.total() < 2:
            return None
        unknown = f", {outcomes[None]:,} unknown" if outcomes[None] else ""
        without = self._without_stored
        stored = f"; {without:,} had no stored solution" if without else ""
        return f"{outcomes[True]:,} passed, {outcomes[False]:,} failed{unknown}{stored}"


def _names(items: Iterable[object] | None) -> list[str] | None:
    return None if items is None else list(map(str, items))


def _by_layer(result: CheckResult) -> dict[str, dict[Cell, tuple[int, ...]]]:
    """Each cell's candidates. The grid's come first, under the empty name."""
    layers: dict[str, dict[Cell, tuple[int, ...]]] = {}
    candidates = (result.candidates or ()) + (result.layer_candidates or ())
    for cell, values in zip(result.puzzle.board.variables, candidates):
        layers.setdefault(cell.layer, {})[Cell(*cell)] = values
    return layers


def _candidate_fields(result: CheckResult) -> dict[str, Any]:
    layers = {name: list(cells.values()) for name, cells in _by_layer(result).items() if name}
    return {"candidates": result.candidates, **({"candidates_layers": layers} if layers else {})}


def _candidate_texts(result: CheckResult) -> dict[str, dict[Cell, str]]:
    puzzle = result.puzzle
    gap = "," if puzzle.size > 9 and not puzzle.symbols else ""
    return {
        name: {cell: gap.join(value_text(v, puzzle) for v in cells[cell]) or "." for cell in cells}
        for name, cells in _by_layer(result).items()
    }


def _laid_out(texts: dict[Cell, str]) -> str:
    rows, columns = (range(1, max(each) + 1) for each in zip(*texts))
    return aligned([[texts.get(Cell(r, c), "") for c in columns] for r in rows], "left")


def _check_entry(entry: Entry, **settings: Any) -> CheckResult:
    digits = entry.stored_solution
    stored = Solution(entry.puzzle, digits) if isinstance(digits, tuple) and digits else digits
    return check(entry.puzzle, stored_solution=stored, **settings)


class _PassedBlock(BlockResults[CheckResult]):
    """Puzzles that the kernel found unique, and equal to any stored solution."""

    def result(self, index: int) -> CheckResult:
        return _check_entry(self.block.entry(index), brief=True)


def _check_block(block: Block) -> Iterator[BlockResults[CheckResult] | Entry]:
    doubtful = classic.solve_block(block.cells, 2).other_than(block.stored_solutions)
    return except_for(doubtful, block, lambda span: _PassedBlock(block.part(span)))


@with_example("check --minimal examples/hard.txt")
@click.option(
    "--minimal", is_flag=True, help="Demand that every given is needed, and list spare rules."
)
@click.option(
    "--candidates", is_flag=True, help="Show each cell's digits that occur in some solution."
)
@options.backend
@options.encoding
@options.timeout
@options.inputs
@options.destination
@options.keep
@options.workers
def command(inputs: Inputs, destination: Destination, workers: Workers, **settings: Any) -> Exit:
    """Find whether a puzzle has one solution and, if not, why."""
    brief = destination.chosen_format() == "line"
    job: Job[CheckResult] = Job(partial(_check_entry, brief=brief, **settings))
    verdict_only = brief and not (settings["minimal"] or settings["candidates"])
    if verdict_only and suits_kernel(
        settings["backend"], settings["encoding"], settings["timeout"]
    ):
        job = Job(job.on_entry, _check_block)
    view = CheckView(settings["minimal"], settings["candidates"])
    return run(job, view, inputs, destination, workers)
