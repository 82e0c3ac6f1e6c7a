"""Write results in the chosen format, and keep track of the exit code."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any, Generic, Self, TypeVar, cast

import click

from ..core.errors import LimitError, SudokuError, UsageError
from ..core.results import Doubt, Status
from ..formats.entry import BadEntry
from ..formats.tables import BINARY_TABLES, TABLES
from ..formats.writers import refuse_extras
from ..publishing.conversion import DRAWINGS, WITH_NOTES, WRITERS, lost
from ..puzzle import Puzzle, Solution
from ..solving.stream import BlockResults, EntryResult, Outcome
from .destination import Destination, OpenDestination
from .exits import Exit, worst
from .inputs import Inputs
from .overwrite import is_same_file, refuse_overwrite
from .progress import ProgressBar
from .records import Records
from .terminal import colour_is_wanted, labelled, printable
from .verdicts import doubt_in_words
from .view import View

R = TypeVar("R")

_WORTH_KEEPING_SECONDS = 5


class Output(Generic[R]):
    """Use it in a `with` block, then return its `exit_code`.

    `total` or `inputs` lets the progress bar say how far the run is. `inputs` are also protected
    from being overwritten.
    """

    def __init__(
        self,
        destination: Destination,
        view: View[R],
        *,
        total: int | None = None,
        inputs: Inputs | None = None,
    ) -> None:
        self.view = view
        self.exit_code = Exit.DONE
        self.format = destination.chosen_format()
        if self.format not in ("pretty", "line", *TABLES) and not view.has_grid:
            raise UsageError(f"this command has no grid to write as {self.format}")
        self.progress = ProgressBar(total, inputs.fraction) if inputs else ProgressBar(total)
        self.shows_sources = False
        """Whether the pretty form names each puzzle, because there are several."""
        self._destination = destination
        self._in_place = inputs is not None and self._check_in_place(inputs)
        self._inputs = inputs
        self._on_terminal = destination.is_terminal
        self._colour = self._on_terminal and colour_is_wanted()
        if self._on_terminal and self.format in BINARY_TABLES:
            raise UsageError(f"{self.format} is not text; name a file with -o")
        if inputs and self._in_place and self.format in TABLES:
            # The input's other columns would be gone for good.
            inputs.options = replace(inputs.options, keep=True)
        keeps = inputs is not None and inputs.options.keep
        self._records = Records(self.format, view, keeps) if self.format in TABLES else None
        self._drawn: list[Puzzle | Solution] = []
        self._has_results = False
        self._gap = ""
        self._last_source: str | None = None

    def __enter__(self) -> Self:
        self._file = OpenDestination(self._destination)
        if not (self._inputs and self._inputs.is_typed):
            self.progress.start()
        return self

    def __exit__(self, _: object, failure: BaseException | None, __: object) -> None:
        with closing(self._file):
            self.progress.stop()
            ended_early = isinstance(failure, SudokuError) and self._has_results
            if failure is None or ended_early:
                self._finish()
                self._commit(ended_early or self.exit_code is Exit.INTERRUPTED)

    def add_outcome(self, outcome: Outcome[R]) -> None:
        if isinstance(outcome, BadEntry):
            self.add_bad(outcome)
        elif isinstance(outcome, EntryResult):
            for warning in outcome.warnings:
                self.warn(warning, outcome.source)
            self.add(outcome.result, outcome.source, outcome.fields)
        elif self._records or self.format == "line":
            self._add_block(outcome)
        else:
            block = outcome.block
            for index in range(len(block)):
                self.add(outcome.result(index), block.source(index) if block.name else None)

    def add(self, result: R, source: str | None = None, fields: Mapping[str, Any] = {}) -> None:
        try:
            text = self._text(result, source, fields)
        except UsageError as refusal:
            if source is None:
                raise
            self.add_bad(BadEntry.of(source, refusal, fields))
            return
        self.view.observe(result, 1)
        doubt = _doubt(result)
        self.note(Exit.LIMIT if doubt else self.view.exit_code(result))
        if self.format != "pretty":
            for warning in [doubt_in_words(doubt)] if doubt else self.view.warnings(result):
                self.warn(warning, source)
        if isinstance(grid := self.view.grid(result), Puzzle) and (loss := lost(grid, self.format)):
            self.warn(loss, source)
        self._has_results = True
        self.progress.done += 1
        self._write(text)

    def add_bad(self, entry: BadEntry) -> None:
        is_limit = isinstance(entry.error, LimitError)
        self.note(Exit.FAULT if entry.internal else Exit.LIMIT if is_limit else Exit.BAD_INPUT)
        self.progress.done += 1
        self._say([f"error: {entry.source}: {entry.message}"])
        if self._records:
            self._write(self._records.bad_row(entry))
        elif self.format in WRITERS:
            self._write(self._spaced("error", WRITERS[self.format].gap))

    def add_text(self, text: bytes, count: int) -> None:
        """`count` results that are already in the chosen format."""
        self._has_results |= count > 0
        self.progress.done += count
        self._write(text)

    def warn(self, message: str, source: str | None = None) -> None:
        self._say([labelled(message, source)])

    def note(self, code: Exit) -> None:
        if code:
            self.exit_code = worst(self.exit_code, code)

    def _check_in_place(self, inputs: Inputs) -> bool:
        """Whether the output takes the place of an input. Refused unless it holds the grids."""
        view, file = self.view, self._destination.file
        refuse_overwrite(2, inputs.files)
        if self.format in TABLES:
            fields = [view.array_field] if self.format == "npy" else view.columns
            holds_grids = "puzzle" in fields
        else:
            holds_grids = self.format in WRITERS and (view.has_grid or view.line_starts_with_puzzle)
        if not (holds_grids and isinstance(file, str) and os.path.isfile(file)):
            refuse_overwrite(file, inputs.files)
        return any(is_same_file(file, each) for each in inputs.files)

    def _refuse_loss(self, result: R) -> None:
        """What is only a warning for a copy is an error where the original would go."""
        puzzle: Puzzle = cast(Any, result).puzzle
        loss = lost(puzzle, self.format)
        is_bare = not self._records and not isinstance(self.view.grid(result), Puzzle)
        if is_bare and self.format not in WITH_NOTES:
            refuse_extras(puzzle, self.format)
        if loss:
            raise UsageError(loss)

    def _add_block(self, results: BlockResults[R]) -> None:
        """What `add` would write for each result, worked out from one example of each kind."""
        view, block, kinds, examples = self.view, results.block, results.kinds, results.examples()
        view.observe_block(results, examples)
        for example in examples.values():
            self.note(view.exit_code(example))
        warnings = {kind: list(view.warnings(example)) for kind, example in examples.items()}
        if any(warnings.values()):
            self._say(
                f"warning: {block.name}:{line}: {warning}"
                for line, kind in zip(block.line_numbers, kinds)
                for warning in warnings[kind]
            )
        if self._records:
            self.add_text(self._records.rows(results, examples), len(block))
        else:
            self.add_text(view.block_lines(results), len(block))

    def _text(self, result: R, source: str | None, fields: Mapping[str, Any]) -> str | bytes:
        view, doubt = self.view, _doubt(result)
        if self._in_place:
            self._refuse_loss(result)
        if self.format == "pretty":
            text = click.style(doubt_in_words(doubt), fg="yellow") if doubt else view.pretty(result)
            if not text:
                return ""
            if source and self.shows_sources and source != self._last_source:
                text = f"{click.style(source, underline=True)}\n{text}"
            self._last_source = source
            return self._spaced(text, "\n")
        grid = view.grid(result)
        if self._records:
            if isinstance(grid, Puzzle):
                self._records.table.check(grid)
            record = view.record(result)
            if doubt:
                record |= {"reason": doubt.reason, "status_as_read": doubt.status_as_read}
            return self._records.row({**record, "source": source} if source else record, fields)
        if self.format in DRAWINGS:
            if grid is None:
                self.warn(f"nothing to draw: {view.line(result)}", source)
            else:
                self._drawn.append(grid)
            return ""
        writer = WRITERS[self.format]
        if doubt:
            return self._spaced(Status.UNKNOWN, writer.gap)
        # The view's own line may say more than the grid, but it cannot hold a puzzle's extras.
        is_plain = not isinstance(grid, Puzzle) or grid.is_classic
        if grid is None or (self.format == "line" and is_plain):
            return self._spaced(view.line(result), writer.gap)
        text = writer.write(grid)
        if self.format == "line":
            text = view.line(result).replace(grid.to_line(), text, 1)
        return self._spaced(text, writer.gap)

    def _spaced(self, text: str, gap: str) -> str:
        before, self._gap = self._gap, gap
        if self.format == "pretty" and not self._colour:
            text = click.unstyle(text)
        return f"{before}{text}\n"

    def _write(self, text: str | bytes) -> None:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        if self._on_terminal:
            with self.progress.hidden():
                self._file.write(data)
        else:
            self._file.write(data)

    def _say(self, messages: Iterable[str]) -> None:
        text = "\n".join(map(printable, messages))
        with self.progress.hidden():
            # There is no colour in it, and `color` spares the search for some.
            click.echo(text, err=True, color=True)

    def _finish(self) -> None:
        if self._records:
            for piece in self._records.table.end():
                self._write(piece)
        elif self._drawn:
            self._write(DRAWINGS[self.format](self._drawn) + "\n")
        if summary := self.view.summary():
            if self.format == "pretty":
                self._write(self._spaced(summary, ""))
            else:
                click.echo(summary, err=True)

    def _commit(self, ended_early: bool) -> None:
        """Put the file in place, unless that would trade an old one for a failed run's."""
        failed = ended_early or self.exit_code in (Exit.BAD_INPUT, Exit.FAULT)
        if self.format in DRAWINGS and not self._drawn:
            failed, self._has_results = True, False
        if self._file.replaces:
            failed |= bool(self.exit_code) and (self._in_place or not self._has_results)
        if not failed or (self._has_results and not self._file.replaces):
            self._file.commit()
        elif self._file.replaces:
            cause = "the run ended early" if ended_early else "not every puzzle succeeded"
            note = f"it was left as it was, because {cause}"
            is_long = self.progress.seconds > _WORTH_KEEPING_SECONDS
            if self._has_results and (ended_early or is_long):
                note += f"; the results are in {self._file.commit_beside()}"
            self.warn(note, self._file.name)


def _doubt(result: object) -> Doubt | None:
    """What held a verdict back. It is said in one way, whatever the command."""
    return getattr(result, "doubt", None)
