"""Text formats that hold one grid after another."""

from collections.abc import Callable, Collection
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from ..core.board import Board
from ..core.errors import UsageError
from ..core.text import symbol
from ..puzzle import Puzzle, Solution


class Writer(NamedTuple):
    write: Callable[[Puzzle | Solution], str]
    """One grid's text, with no final newline. Raises UsageError if the format cannot hold it."""
    extensions: tuple[str, ...] = ()
    gap: str = ""
    """What stands between two grids."""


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


def _grid(grid: Puzzle | Solution) -> str:
    refuse_extras(grid, "grid", holds=["box shape", "samurai"])
    return str(grid)


def _rows(grid: Puzzle | Solution) -> tuple[list[list[str]], str]:
    """The text of each cell by row, and what must stand between cells."""
    puzzle = grid if isinstance(grid, Puzzle) else grid.puzzle
    board = puzzle.board
    if not board.is_square:
        raise UsageError("this format holds only square boards; line, grid and json hold this one")
    digits = grid.givens if isinstance(grid, Puzzle) else grid.digits
    rows = [[symbol(digits[at], puzzle.symbols) for at in row] for row in board.rows]
    return rows, " " if puzzle.size > 9 and not puzzle.symbols else ""


def _semicolon(grid: Puzzle | Solution) -> str:
    refuse_extras(grid, "semicolon")
    rows, space = _rows(grid)
    return "".join(f"{space.join(row)};" for row in rows)


def _sdk(grid: Puzzle | Solution) -> str:
    refuse_extras(grid, "sdk")
    rows, space = _rows(grid)
    return "\n".join(["[Puzzle]", *map(space.join, rows)])


def _ss(grid: Puzzle | Solution) -> str:
    refuse_extras(grid, "ss", holds=["box shape"])
    rows, space = _rows(grid)
    if space:
        return str(grid)
    board = grid.board if isinstance(grid, Puzzle) else grid.puzzle.board
    height, width = board.box or (board.size, board.size)
    lines = []
    for number, row in enumerate(rows):
        line = "|".join("".join(row[at : at + width]) for at in range(0, board.size, width))
        lines += ["-" * len(line), line] if number and number % height == 0 else [line]
    return "\n".join(lines)


def _from(module: str, name: str) -> Callable[[Puzzle | Solution], str]:
    """A writer in a file of its own, loaded on first use."""
    return lambda grid: getattr(import_module(module, __package__), name)(grid)


WRITERS = {
    "line": Writer(_line, (".txt", ".sdm")),
    "grid": Writer(_grid, gap="\n"),
    "semicolon": Writer(_semicolon),
    "sdk": Writer(_sdk, (".sdk",)),
    "ss": Writer(_ss, (".ss",), gap="\n"),
    "fpuzzles": Writer(_from(".fpuzzles", "write_fpuzzles")),
    "link": Writer(_from(".links", "write_link")),
    "sudokuwiki": Writer(_from(".sudokuwiki_writer", "write_sudokuwiki")),
}
