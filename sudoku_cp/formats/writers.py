"""Text formats that hold one grid after another."""

from collections.abc import Callable, Collection
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.errors import UsageError
from ..core.text import symbol
from ..puzzle import Puzzle, Solution, digits_of, puzzle_of

EVERYTHING = ("rules", "board", "regions", "box shape", "candidates", "notes")
"""What a puzzle may have beside the givens of a square grid with the usual boxes."""


class Writer(NamedTuple):
    name: str
    text: Callable[[Puzzle | Solution], str]
    """One grid's text, with no final newline. It may raise UsageError."""
    holds: Collection[str] = ()
    """Out of `EVERYTHING`, or of all boards only "samurai". Puzzles with more are refused."""
    extensions: tuple[str, ...] = ()
    gap: str = ""
    """What stands between two grids."""

    def write(self, grid: Puzzle | Solution) -> str:
        refuse_extras(grid, self.name, self.holds)
        return self.text(grid)


def refuse_extras(grid: Puzzle | Solution, format: str, holds: Collection[str] = ()) -> None:
    """Refuse a puzzle that would read back as another. A solution is whole without its rules."""
    if isinstance(grid, Solution) or grid.is_classic:
        return
    board = grid.board
    extras = {
        "rules": grid.rules,
        "board": not board.is_ordinary
        and not ("samurai" in holds and board == Board.of("samurai")),
        "regions": board.is_ordinary and board.box is None,
        "box shape": board.is_ordinary and board.box and board != Board.of(board.size),
        "candidates": grid.candidates is not None,
    }
    if lost := [name for name, has in extras.items() if has and name not in holds]:
        what = " and ".join(lost)
        raise UsageError(
            f"the {format} format cannot hold this puzzle's {what}; json and jsonl can"
        )


def _line(grid: Puzzle | Solution) -> str:
    if isinstance(grid, Puzzle) and (marks := _candidate_line(grid)):
        return marks
    # These are candidates that a line cannot hold after all.
    refuse_extras(grid, "line", holds=["samurai"])
    return grid.to_line()


def _candidate_line(puzzle: Puzzle) -> str | None:
    """The 729-character form, which knows a given only as a lone candidate."""
    masks = puzzle.candidates
    if masks is None or not replace(puzzle, candidates=None).is_classic:
        return None
    if puzzle.givens != tuple(mask.bit_length() * (mask.bit_count() == 1) for mask in masks):
        return None
    return "".join(str(at + 1) if mask >> at & 1 else "." for mask in masks for at in range(9))


def _rows(grid: Puzzle | Solution) -> tuple[list[list[str]], str]:
    """The text of each cell by row, and what must stand between cells."""
    puzzle, digits = puzzle_of(grid), digits_of(grid)
    board = puzzle.board
    if not board.is_square:
        raise UsageError("this format holds only square boards; line, grid and json hold this one")
    rows = [[symbol(digits[at], puzzle.symbols) for at in row] for row in board.rows]
    return rows, " " if puzzle.size > 9 and not puzzle.symbols else ""


def _semicolon(grid: Puzzle | Solution) -> str:
    rows, space = _rows(grid)
    return "".join(f"{space.join(row)};" for row in rows)


def _sdk(grid: Puzzle | Solution) -> str:
    rows, space = _rows(grid)
    return "\n".join(["[Puzzle]", *map(space.join, rows)])


def _ss(grid: Puzzle | Solution) -> str:
    rows, space = _rows(grid)
    if space:
        return str(grid)
    board = puzzle_of(grid).board
    height, width = board.box or (board.size, board.size)
    lines = []
    for number, row in enumerate(rows):
        line = "|".join("".join(row[at : at + width]) for at in range(0, board.size, width))
        lines += ["-" * len(line), line] if number and number % height == 0 else [line]
    return "\n".join(lines)


def imported_on_use(module: str, name: str) -> Callable[..., Any]:
    """For a writer in a file of its own, which most runs never need."""
    return lambda *arguments: getattr(import_module(module, __package__), name)(*arguments)


_WRITERS = (
    Writer("line", _line, ("samurai", "candidates"), (".txt", ".sdm")),
    Writer("grid", str, ("samurai", "box shape"), gap="\n"),
    Writer("semicolon", _semicolon),
    Writer("sdk", _sdk, extensions=(".sdk",)),
    Writer("ss", _ss, ("box shape",), (".ss",), gap="\n"),
    Writer("fpuzzles", imported_on_use(".fpuzzles", "write_fpuzzles"), EVERYTHING),
    Writer("link", imported_on_use(".links", "write_link"), EVERYTHING),
    Writer(
        "sudokuwiki",
        imported_on_use(".sudokuwiki_writer", "write_sudokuwiki"),
        ("rules", "regions"),
    ),
)
WRITERS = {writer.name: writer for writer in _WRITERS}
