"""SudokuPad's lines, arrows, underlays, overlays and cages, to our drawings and back.

It counts rows and columns from 0, puts the row first, and measures widths in pixels.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...core.board import Cell
from ...core.drawings import BLACK, WHITE, Cage, Drawn, Label, Patch, Point, Stroke
from ...core.errors import InputError, inside
from ..colours import read_colour
from ..interpretation.figures import centre_of
from ..json_parts import Object, as_list, as_text, measure, objects_in
from ..metadata import seen_from

_PIXELS = 64
"""To a cell's side."""
_FONT_GROWTH = 4
"""SudokuPad adds this many pixels to a stated font size."""
_UNSTATED_FONT = 14
_OPAQUE = ("", BLACK, WHITE, "#cfcfcf")
"""Any other fill lets half the paper through, unless it states its opacity."""
_SHADES = {
    "extraregion": "#e0e0e0",
    "fpRowIndexer": "#7cc77c55",
    "fpColumnIndexer": "#c77c7c55",
    "fpBoxIndexer": "#7c7cc755",
}
"""Styles of cage that show as shading."""


def cells_of(pairs: Any) -> tuple[Cell, ...]:
    """Compact text writes an empty list as one with an empty object."""
    points = (_point(pair, Cell(1, 1)) for pair in as_list(pairs) if pair)
    return tuple(dict.fromkeys(Cell(int(y) + 1, int(x) + 1) for x, y in points))


def read_drawings(obj: Object, cages: list[Object], corner: Cell) -> Iterator[Drawn]:
    """`corner` is the cell of the grid at which the board starts."""
    for key, read in (
        ("underlays", _shape),
        ("lines", _line),
        ("arrows", _line),
        ("overlays", _shape),
    ):
        for number, item in enumerate(objects_in(obj, key), 1):
            with inside(f"{key}: entry {number}"):
                yield from read(item, key, corner)
    for cage in cages:
        yield from _cage(cage, corner)


def _point(pair: Any, corner: Cell) -> Point:
    if not isinstance(pair, list) or len(pair) < 2:
        raise InputError(f"expected a row and a column, not {str(pair)[:40]!r}")
    y, x = measure(pair[0]) - corner.row + 1, measure(pair[1]) - corner.column + 1
    return round(x, 4), round(y, 4)


def _pixels(value: Any, default: float) -> float:
    return round(measure(value, default) / _PIXELS, 4)


def _line(item: Object, key: str, corner: Cell) -> Iterator[Drawn]:
    pairs = as_list(item.get("wayPoints") or [])
    points = tuple(_point(pair, corner) for pair in pairs if pair)
    colour, fill = read_colour(item.get("color", item.get("stroke"))), read_colour(item.get("fill"))
    width = _pixels(item.get("thickness", item.get("stroke-width")), 1)
    head = (measure(item.get("headLength"), 0.0) or 0.15) if key == "arrows" else 0.0
    if len(points) > 1 and (colour or fill):
        yield Stroke(
            points, colour, width, head, fill, item.get("target") in ("overlay", "cell-grids")
        )


def _shape(item: Object, key: str, corner: Cell) -> Iterator[Drawn]:
    if "center" not in item:
        return
    centre, angle = _point(item["center"], corner), measure(item.get("angle"), 0.0)
    width, height = (abs(measure(item.get(each), 0.0)) for each in ("width", "height"))
    fill, outline = read_colour(item.get("backgroundColor")), read_colour(item.get("borderColor"))
    if fill not in _OPAQUE and re.fullmatch(r"#?[0-9a-fA-F]{6}", str(item["backgroundColor"])):
        fill += "80"
    if width and height and (fill or outline):
        border = _pixels(item.get("borderSize", item.get("thickness")), 2)
        over = key == "overlays" or item.get("target") == "overlay"
        yield Patch(
            centre, width, height, bool(item.get("rounded")), fill, outline, border, angle, over
        )
    if (text := as_text(item.get("text"))).strip():
        size = _pixels(measure(item.get("fontSize"), _UNSTATED_FONT) + _FONT_GROWTH, 0)
        colour = read_colour(item.get("textColor") or item.get("color") or BLACK)
        yield Label(centre, text, size, colour, angle)


def _cage(cage: Object, corner: Cell) -> Iterator[Drawn]:
    cells = tuple(seen_from(corner, cell) for cell in cells_of(cage["cells"]))
    shade = _SHADES.get(str(cage.get("style")))
    if shade:
        yield from (Patch(centre_of(cell), 1, 1, fill=shade) for cell in cells)
    if shade or cage.get("hidden") or cage.get("style", "killer") in (None, "", "hidden"):
        if cage.get("unique") and cage.get("type") != "rowcol":
            yield Cage(cells, hidden=True)
    else:
        colour = read_colour(cage.get("borderColor") or cage.get("outlineC") or BLACK)
        yield Cage(cells, as_text(cage.get("value")), colour)


def write_cells(cells: Iterable[Cell]) -> list[list[int]]:
    return [[row - 1, column - 1] for row, column in cells]


def write_drawing(drawing: Drawn) -> tuple[str, Object]:
    """The key of the list that holds it, and its entry there."""
    match drawing:
        case Stroke(points, colour, width, head, fill, over):
            line = {"wayPoints": list(map(_pair, points)), "color": colour or "none"}
            line |= _stated(
                thickness=_in_pixels(width), headLength=head, fill=fill, target=over and "overlay"
            )
            return "arrows" if head else "lines", line
        case Patch(centre, width, height, rounded, fill, outline, border, angle, over):
            fill = fill.upper() if fill in _OPAQUE else fill.ljust(9, "f")
            shape = {"center": _pair(centre), "width": _short(width), "height": _short(height)}
            shape |= _stated(
                rounded=rounded, backgroundColor=fill, borderColor=outline, angle=angle
            )
            return "overlays" if over else "underlays", shape | {"borderSize": _in_pixels(border)}
        case Label(centre, text, size, colour, angle):
            font = _short(_in_pixels(size) - _FONT_GROWTH)
            shape = {"center": _pair(centre), "width": 0.25, "height": 0.25, "text": text}
            return "overlays", shape | {"fontSize": font, "color": colour or "none"} | _stated(
                angle=angle
            )
    cage = _stated(value=drawing.text, hidden=drawing.hidden, unique=drawing.hidden)
    ink = {} if drawing.colour == BLACK else {"borderColor": drawing.colour or "none"}
    return "cages", {"cells": write_cells(drawing.cells), **cage, **ink}


def _stated(**keys: Any) -> Object:
    return {key: value for key, value in keys.items() if value}


def _short(number: float) -> float:
    return int(number) if round(number, 4) == int(number) else round(number, 4)


def _in_pixels(length: float) -> float:
    return _short(round(length * _PIXELS, 3))


def _pair(point: Point) -> list[float]:
    return [_short(point[1]), _short(point[0])]
