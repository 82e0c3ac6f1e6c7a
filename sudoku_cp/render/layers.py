"""The layers of a solution: as shading, as small digits, or as the borders of found regions."""

from collections.abc import Iterator

from ..core.board import Board, Cell, Layer
from ..puzzle import Solution
from ..rules import UnknownRegions
from .geometry import centre, moved, outlines, rectangle
from .shapes import Polyline, Text
from .sheet import Plane, Sheet

_SHADES = ("grey", "blue", "yellow", "green", "pink")
_MOST_SMALL_DIGITS = 4
"""Layers that fit along the left side of a cell. Further ones are written out."""


def lies_on_board(layer: Layer, board: Board) -> bool:
    """Whether it has one unknown behind each cell."""
    return layer.shape is None or (layer.shape == board.extent and len(board.grids) == 1)


def paint_layers(solution: Solution, sheet: Sheet) -> None:
    """A layer that has no place on the board is written out in the caption."""
    board = sheet.board
    regional = {rule.layer for rule in sheet.puzzle.rules if isinstance(rule, UnknownRegions)}
    for layer in board.layers:
        rows = solution.layers.get(layer.name)
        if layer.look == "none" or not rows:
            continue
        if lies_on_board(layer, board):
            values = {cell: rows[cell.row - 1][cell.column - 1] for cell in board.cells}
            if layer.name in regional:
                sheet.add(Plane.GRID, *_borders(values))
                continue
            if layer.look == "shading":
                _shade(sheet, [cell for cell in values if values[cell] == _highest(layer, board)])
                continue
            if (place := sheet.claim("small digits")) < _MOST_SMALL_DIGITS:
                sheet.add(Plane.LABELS, *_small_digits(values, place))
                continue
        text = " / ".join(" ".join(str(each) for each in row if each is not None) for row in rows)
        sheet.explain(f"Found in the layer {layer.name}", text, is_familiar=False)


def _borders(labels: dict[Cell, int]) -> Iterator[Polyline]:
    for label in set(labels.values()):
        for corners in outlines(cell for cell in labels if labels[cell] == label):
            yield Polyline(corners, stroke="answer", width=0.07, closed=True)


def _highest(layer: Layer, board: Board) -> int:
    return board.values[layer.size - 1]


def _shade(sheet: Sheet, cells: list[Cell]) -> None:
    """Each further layer has a smaller square, so that the earlier ones show around it."""
    earlier = sheet.claim("shaded layer")
    ink, side = _SHADES[earlier % len(_SHADES)], 0.8**earlier
    squares = (rectangle(centre(cell), side, side) for cell in cells)
    sheet.add(Plane.SHADING, *(Polyline(square, fill=ink, closed=True) for square in squares))


def _small_digits(values: dict[Cell, int], place: int) -> Iterator[Text]:
    for cell, value in values.items():
        yield Text(moved(centre(cell), -0.36, 0.33 - 0.2 * place), str(value), 0.21, fill="answer")
