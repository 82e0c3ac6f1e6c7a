"""The candidate grid for a terminal, with a step marked on it."""

from collections.abc import Sequence
from itertools import product
from shutil import get_terminal_size
from sys import maxsize

from click import style, unstyle

from ..core.board import Cell
from ..core.masks import digits_in
from ..core.text import grid_text
from ..logic import Position, Step

_Texts = dict[tuple[int, int], str]
"""By row and column."""


def candidate_grid(position: Position, step: Step | None = None) -> str:
    """Filled cells are bold. A lone candidate stands in brackets, so as not to pass for one.

    The step's cells carry a sign too, so the grid reads without colour; see `legend`. A grid that
    is wider than the terminal comes in parts, since wrapped lines could not be read.
    """
    board, marks = position.board, _Marks(step or Step("", 0.0, ""))

    def drawn(cells: Sequence[Cell], box: tuple[int, int] | None) -> list[str]:
        texts = {(cell.row, cell.column): _cell_text(position, cell, marks) for cell in cells}
        return _in_parts(texts, box)

    lines = drawn(board.cells, board.box)
    if board.jigsaw:
        numbers = {at: number for number, cells in enumerate(board.jigsaw, 1) for at in cells}
        regions = grid_text([numbers.get(at, 0) for at in range(board.cell_count)], board)
        lines += ["", "regions:", _faint(regions)]
    for layer in board.layers:
        lines += ["", f"{layer.name}:", *drawn(board.cells_of(layer), None)]
    return "\n".join(lines)


def _in_parts(texts: _Texts, box: tuple[int, int] | None) -> list[str]:
    room = get_terminal_size((maxsize, 0)).columns
    height, width = map(max, zip(*texts))
    stack = box[1] if box else 1
    lines: list[str] = []
    start = 0
    while start < width:
        # The most whole boxes that fit, or else the most columns.
        ends = sorted(range(width, start, -1), key=lambda end: end % stack > 0)
        for end, gap in product(ends, ("  ", " ")):
            part = _table(texts, range(height), range(start, end), box or (height, width), gap)
            if max(len(unstyle(line)) for line in part) <= room:
                break
        lines += ["", *part] if start else part
        start = end
    return lines


def _table(texts: _Texts, rows: range, columns: range, box: tuple[int, int], gap: str) -> list[str]:
    """`rows` and `columns` count from 0."""
    labels = [_faint(f"c{column + 1}") for column in columns]
    table = [[texts.get((row + 1, column + 1), "") for column in columns] for row in rows]
    widths = [max(len(unstyle(text)) for text in column) for column in zip(labels, *table)]
    height, across = box
    margin = len(f"r{len(rows)}")

    def line(label: str, cells: list[str], fill: str = " ", wall: str = " | ") -> str:
        text = _faint(label.ljust(margin))
        for column, cell, width in zip(columns, cells, widths):
            text += gap if column == columns[0] else fill * len(gap) if column % across else wall
            text += cell + fill * (width - len(unstyle(cell)))
        return text.rstrip()

    lines = [line("", labels, wall="   ")]
    for number, row in enumerate(table):
        if number and number % height == 0:
            lines.append(line("", [""] * len(row), "-", "-+-"))
        lines.append(line(f"r{number + 1}", row))
    return lines


def legend() -> str:
    keys = [("*", "pattern", "cyan"), ("+", "placed", "green"), ("-", "removed", "red")]
    return "   ".join(f"{sign} {style(meaning, fg=colour)}" for sign, meaning, colour in keys)


class _Marks:
    def __init__(self, step: Step) -> None:
        # Later entries win: an effect matters more than the pattern.
        kinds = [
            (step.pattern, "*", "cyan"),
            (step.eliminations, "-", "red"),
            (step.placements, "+", "green"),
        ]
        self.colours = {mark: colour for marks, _, colour in kinds for mark in marks}
        self.signs: dict[Cell, str] = dict.fromkeys(step.cells, "*")
        self.signs.update((cell, sign) for marks, sign, _ in kinds for cell, _ in marks)


def _cell_text(position: Position, cell: Cell, marks: _Marks) -> str:
    at = position.board.index(cell)
    if position.digits[at]:
        return style(position.symbol(position.digits[at]), bold=True)
    digits = []
    for digit in digits_in(position.masks[at]):
        text, colour = position.symbol(digit), marks.colours.get(position.mark(at, digit))
        digits.append(style(text, fg=colour, reverse=True) if colour else _faint(text))
    joined = ("," if len(position.symbol(position.board.size)) > 1 else "").join(digits)
    return (f"({joined})" if len(digits) == 1 else joined) + marks.signs.get(cell, "")


def _faint(text: str) -> str:
    return style(text, dim=True)
