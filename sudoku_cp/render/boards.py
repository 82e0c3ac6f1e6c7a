"""A board's lines, and what a player must be told about a board that is not the usual one."""

from collections.abc import Iterator
from math import sqrt

from ..core.board import Board
from ..rules import UnknownRegions
from ..rules.base import Caption
from .geometry import centre, moved, outlines, rectangle
from .shapes import Polyline
from .sheet import Plane, Sheet

PENCIL_MARKS = Caption("Pencil marks", "A cell with small digits holds one of them.")

_THIN, _THICK = 0.005, 0.019
"""Grid lines, times the root of the side: the small cells of a large board need heavier ones."""


def paint_board(sheet: Sheet) -> None:
    board = sheet.board
    sheet.add(Plane.GRID, *_lines(board))
    # Under a setter's drawings the board may be only our nearest guess, and their text has the say.
    if not (sheet.puzzle.notes.drawings and sheet.puzzle.notes.text):
        _explain_shape(sheet)
    for layer in board.layers:
        if layer.sentence:
            sheet.explain(f"Layer {layer.name}", layer.sentence, is_familiar=False)
    if sheet.puzzle.candidates is not None:
        sheet.explain(*PENCIL_MARKS)


def _explain_shape(sheet: Sheet) -> None:
    board = sheet.board
    if len(board.grids) > 1:
        sheet.explain(
            "Samurai" if _is_samurai(board) else "Overlapping grids",
            f"Each of the {len(board.grids)} grids of {board.height}x{board.width} has its own "
            "rows and columns. A shared cell counts in all of its grids.",
        )
    if board.jigsaw:
        sheet.explain("Jigsaw", "Each outlined region takes the place of a box.")
    elif not board.box and UnknownRegions not in sheet.rule_classes:
        sheet.explain("No boxes", "The grid has no boxes or regions.")
    if not board.lines:
        sheet.explain("Repeats in rows and columns", "A digit may repeat in a row or a column.")
    if not board.lowest or board.size != board.width or board.size != board.height:
        sentence = "Each cell holds one of these."
        if any(len(house.cells) < board.size for house in board.houses):
            sentence += " A row, column or box with fewer cells leaves some out."
        sheet.explain(f"Digits {board.lowest} to {board.values[-1]}", sentence)


def _is_samurai(board: Board) -> bool:
    down, right = board.box or (0, 0)
    return len(board.grids) == 5 and board.extent == (
        3 * board.height - 2 * down,
        3 * board.width - 2 * right,
    )


def _lines(board: Board) -> Iterator[Polyline]:
    height, width, weight = board.height, board.width, sqrt(max(board.extent))
    corners = [moved(centre(cell), -0.5, -0.5) for cell in board.grids]
    for corner in corners:
        across = ((moved(corner, 0, at), moved(corner, width, at)) for at in range(1, height))
        down = ((moved(corner, at, 0), moved(corner, at, height)) for at in range(1, width))
        for ends in (*across, *down):
            yield Polyline(ends, stroke="grid", width=_THIN * weight)
    frames = [rectangle(moved(each, width / 2, height / 2), width, height) for each in corners]
    regions = [each for region in board.regions for each in outlines(map(board.cell, region))]
    for border in (*regions, *frames):
        yield Polyline(border, stroke="frame", width=_THICK * weight, closed=True)
