"""`convert`, and the list of every output format."""

from collections.abc import Sequence
from warnings import warn

from ..core.errors import UsageError
from ..core.text import listed
from ..formats import as_puzzle, writers
from ..formats.document import puzzle_fields
from ..formats.tables import BINARY_TABLES, TABLES, TableSpec
from ..puzzle import Puzzle, Solution


def _svg(grids: Sequence[Puzzle | Solution]) -> str:
    from ..render.svg import svg_document

    return svg_document(grids).rstrip("\n")


def _sudokupad(grid: Puzzle | Solution) -> str:
    from .sudokupad import write_sudokupad

    return write_sudokupad(grid)


WRITERS = writers.WRITERS | {
    "sudokupad": writers.Writer("sudokupad", _sudokupad, writers.EVERYTHING)
}
"""Formats that hold one grid after another."""

WITH_NOTES = (
    *(name for name, writer in WRITERS.items() if "notes" in writer.holds),
    "json",
    "jsonl",
)
"""Formats that hold all that a setter wrote, drew and stored."""

DRAWINGS = {"svg": _svg}
"""Formats that make one document of all grids."""

FORMATS = ("pretty", *WRITERS, *TABLES, *DRAWINGS)


def lost(puzzle: Puzzle, format: str) -> str | None:
    """A warning about what the format leaves out of the puzzle's notes."""
    notes = puzzle.notes
    if format in ("fpuzzles", "link") and notes.drawings:
        from ..formats.fpuzzles.writer import unplaced

        if count := len(unplaced(puzzle)):
            return f"f-puzzles cannot show {count} of the setter's drawings; --format sudokupad can"
    has_columns = format in ("csv", "parquet")
    if format in (*WITH_NOTES, "pretty", *DRAWINGS) or (has_columns and notes.doubtful):
        return None
    parts = {
        "author": notes.author,
        "rule text": notes.text,
        "drawings": notes.drawings,
        "stored solution": not has_columns and notes.solution,
    }
    if names := [name for name, part in parts.items() if part]:
        return f"the {format} format cannot hold the {listed(names)}; json and links can"
    return None


def convert(puzzle: Puzzle | Solution | str, format: str = "line") -> str:
    """The text of a puzzle in a format. `parse` reads it back, unless it is only for show.

    Raises UsageError if the format cannot hold the puzzle's rules, regions or candidates. Warns if
    it cannot hold what the setter wrote, drew or stored.
    """
    grid = puzzle if isinstance(puzzle, Solution) else as_puzzle(puzzle)
    if format not in FORMATS:
        raise UsageError(f"no format {format!r}; there are {', '.join(FORMATS)}")
    if format in BINARY_TABLES:
        raise UsageError(f"{format} is not text; the command line writes it, with -o")
    if isinstance(grid, Puzzle) and (loss := lost(grid, format)):
        warn(loss, stacklevel=2)
    if format == "pretty":
        return str(grid)
    if format in DRAWINGS:
        return DRAWINGS[format]([grid])
    if format in WRITERS:
        return WRITERS[format].write(grid)
    if isinstance(grid, Solution):
        grid = grid.puzzle.with_givens(grid.digits)
    fields = puzzle_fields(grid)
    if format == "csv" and grid.notes.solution:
        fields["solution"] = fields["stored_solution"]
    # With one column, nothing would show that a JSON document stands in a CSV.
    columns = ["puzzle", "solution"] if {"version", "solution"} & fields.keys() else ["puzzle"]
    table = TABLES[format](TableSpec(columns))
    table.check(grid)
    return b"".join([table.row(fields), *table.end()]).decode().rstrip("\n")
