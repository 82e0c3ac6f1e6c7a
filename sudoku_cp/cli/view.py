"""How a command shows one result, in each kind of output."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from ..formats.document import puzzle_fields
from ..formats.document_board import digits_text
from ..formats.entry import Entry
from ..puzzle import Puzzle, Solution
from ..render.terminal import coloured_grid
from ..solving.stream import BlockResults
from .exits import Exit

R = TypeVar("R")

VARIANT_ADVICE = "a variant: --format svg draws it, and --format jsonl keeps it"


class View(ABC, Generic[R]):
    columns: tuple[str, ...]
    """The fields of a record, in the order of a CSV's columns."""
    last_columns: tuple[str, ...] = ()
    """Those after `source` and `error`. New ones go here, since scripts count columns."""
    json_only: tuple[str, ...] = ()
    """Further fields that a record may have."""
    array_field: ClassVar[str | None] = None
    """The field that a .npy file holds."""
    has_grid: ClassVar[bool] = False
    """Whether results have a `grid`, so that the puzzle formats apply."""
    line_starts_with_puzzle: ClassVar[bool] = False
    """Whether, without a `grid`, the `line` still holds the givens of the result's `puzzle`."""

    @abstractmethod
    def record(self, result: R) -> dict[str, Any]:
        """The fields for json, jsonl and csv. The caller adds `source`."""

    @abstractmethod
    def line(self, result: R) -> str:
        """Exactly one line."""

    @abstractmethod
    def pretty(self, result: R) -> str:
        """For a person at a terminal. It may hold ANSI colour. If empty, nothing is shown."""

    def block_lines(self, results: BlockResults[R]) -> bytes:
        """The `line` of each result. A view whose job takes blocks does this more quickly."""
        indices = range(len(results.block))
        return "".join(f"{self.line(results.result(index))}\n" for index in indices).encode()

    def grid(self, result: R) -> Puzzle | Solution | None:
        """What the puzzle formats write. Without one they write the `line`."""
        return None

    def exit_code(self, result: R) -> Exit:
        return Exit.DONE

    def warnings(self, result: R) -> Iterable[str]:
        """For standard error, where the output is not the pretty form."""
        return ()

    def observe(self, result: R, times: int) -> None:
        """Told of `times` results like this, in every format: the place to tally a `summary`."""

    def observe_block(self, results: BlockResults[R], examples: dict[int, R]) -> None:
        for kind, example in examples.items():
            self.observe(example, results.kinds.count(kind))

    def supersedes(self, name: str) -> bool:
        """Whether the record speaks for the input's column of this name, which is not kept."""
        return False

    def outdates(self, value: Any) -> bool:
        """Whether an input's column that holds this no longer fits the result, and is not kept."""
        return False

    def summary(self) -> str | None:
        """A closing text about the whole run: part of the pretty form, else for standard error."""
        return None


class EntryView(View[Entry]):
    """For the commands that pass puzzles on. Records keep a stored solution, unjudged."""

    columns = ("puzzle", "solution")
    array_field = "puzzle"
    has_grid = True

    def supersedes(self, name: str) -> bool:
        return name == "solution"

    def record(self, result: Entry) -> dict[str, Any]:
        record, stored = puzzle_fields(result.puzzle), result.stored_solution
        return (
            {**record, "solution": digits_text(stored, result.puzzle.board)} if stored else record
        )

    def line(self, result: Entry) -> str:
        return result.puzzle.to_line()

    def block_lines(self, results: BlockResults[Entry]) -> bytes:
        return results.block.to_lines()

    def pretty(self, result: Entry) -> str:
        puzzle = result.puzzle
        is_whole = puzzle.board.box and not puzzle.rules
        return coloured_grid(puzzle) + ("" if is_whole else f"\n{VARIANT_ADVICE}")

    def grid(self, result: Entry) -> Puzzle:
        return result.puzzle


class MovedEntryView(EntryView):
    """For puzzles that were shuffled, and that the input's solutions no longer fit."""

    def supersedes(self, name: str) -> bool:
        from ..formats.readers.names import role

        return role(name) == "solution"

    def outdates(self, value: Any) -> bool:
        """A full grid, under whatever name: each of its digits stands equally often."""
        if len(text := str(value)) < 16:
            return False
        from ..formats.readers.fields import solution_cells

        counts = Counter(solution_cells(text))
        are_digits = len(counts) > 9 or "".join(counts).isdigit()
        return are_digits and min(counts.values()) == max(counts.values()) >= len(counts) >= 4
