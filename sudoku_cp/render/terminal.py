"""Grids in ANSI colour. The command line strips the colour where it is not wanted."""

from collections.abc import Collection

from click import style

from ..core.text import grid_text, layer_text
from ..puzzle import Puzzle, Solution, digits_of, puzzle_of


def coloured_grid(grid: Puzzle | Solution, marked: Collection[int] = ()) -> str:
    """Givens in bold, filled digits in cyan, and the `marked` cells in reverse video.

    A solution's layers follow, each under its name.
    """
    puzzle, digits = puzzle_of(grid), digits_of(grid)

    def paint(cell: int, text: str) -> str:
        reverse = cell in marked or None
        if puzzle.givens[cell]:
            return style(text, bold=True, reverse=reverse)
        return style(text, fg="cyan" if digits[cell] else "bright_black", reverse=reverse)

    text = grid_text(digits, puzzle.board, puzzle.symbols, paint)
    if isinstance(grid, Solution) and grid.layer_digits:
        for name, rows in grid.layers.items():
            if puzzle.board.layer(name).look != "none":
                text += f"\n\n{name}:\n{style(layer_text(rows), fg='cyan')}"
    return text
