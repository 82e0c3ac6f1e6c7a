"""The drawings of f-puzzles, to ours and back. It places everything by naming cells."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import ceil, floor
from typing import Any

from ...core.board import Cell
from ...core.drawings import BLACK, Cage, Drawn, Label, Patch, Point, Stroke
from ..colours import read_colour
from ..interpretation.figures import cell_at, centre_of
from ..json_parts import Object, as_list, as_text, measure

KINDS = ("line", "rectangle", "circle", "text", "cage")
_PALETTE = "a8a8a8 000000 ffa0a0 ffdf61 feffaf b0ffb0 61d060 d0d0ff 8180f0 ff08ff ffd0d0"
"""Older files number a cell's colour."""
_INSCRIPTION = 0.5
"""The size of a text inside a circle or a rectangle."""


def cells_of(names: Any) -> tuple[Cell, ...]:
    return tuple(Cell.of(str(name)) for name in as_list(names))


def read_shading(cell: Cell, item: Object) -> Iterator[Drawn]:
    colours = item.get("cArray")
    colour = item.get("c") or (colours[0] if isinstance(colours, list) and colours else None)
    numbered = {str(number): each for number, each in enumerate(_PALETTE.split())}
    if (fill := read_colour(numbered.get(str(colour), colour))) not in ("", "#ffffff"):
        yield Patch(centre_of(cell), 1, 1, fill=fill)


def read_cosmetic(kind: str, item: Object) -> Iterator[Drawn]:
    outline, text = read_colour(item.get("outlineC", BLACK)), as_text(item.get("value"))
    if kind == "line":
        for cells in map(cells_of, as_list(item.get("lines"))):
            if len(cells) > 1:
                yield Stroke(
                    tuple(map(centre_of, cells)), outline, measure(item.get("width"), 0.3) / 2
                )
        return
    cells = cells_of(item.get("cells") or ([item["cell"]] if "cell" in item else []))
    if not cells:
        return
    if kind == "cage":
        yield Cage(tuple(dict.fromkeys(cells)), text, outline)
        return
    centre, angle = centre_of(*cells), measure(item.get("angle"), 0.0)
    if kind != "text":
        width, height = (abs(measure(item.get(key), 0.5)) for key in ("width", "height"))
        fill = read_colour(item.get("baseC"))
        yield Patch(centre, width, height, kind == "circle", fill, outline, 0.02, angle, over=True)
    if text.strip():
        size = measure(item.get("size"), 1.0 if kind == "text" else _INSCRIPTION) / 2
        yield Label(centre, text, size, read_colour(item.get("fontC") or BLACK), angle)


def as_shading(drawing: Drawn) -> tuple[Cell, str] | None:
    """The cell and its colour, if that is all there is to a drawing."""
    match drawing:
        case Patch(centre, 1, 1, False, fill, outline, angle=0, over=False) if fill:
            if (
                outline in ("", fill[:7])
                and centre == centre_of(cell_at(centre))
                and min(centre) > 0
            ):
                return cell_at(centre), _written(fill)
    return None


def write_cosmetics(marked: Iterable[tuple[Drawn, Object]]) -> Object:
    """The lists of f-puzzles, from drawings with the further keys that each is to have."""
    found: Object = {}
    last: Object = {}
    for drawing, mark in marked:
        if not (written := write_cosmetic(drawing)):
            continue
        kind, entry = written
        is_inscription = kind == "text" and entry["size"] == _INSCRIPTION and "baseC" in last
        if is_inscription and last["cells"] == entry["cells"] and "value" not in last:
            last |= {"value": entry["value"], "fontC": entry["fontC"]}
        else:
            found.setdefault(kind, []).append(last := entry | mark)
    return found


def write_cosmetic(drawing: Drawn) -> tuple[str, Object] | None:
    """The key and the entry. None for what lies where no cells can place it."""
    match drawing:
        case Stroke(points, colour, width, head=0, fill=""):
            stops = list(map(_around, points))
            if all(len(stop) == 1 for stop in stops):
                line = [stop[0] for stop in stops]
                return "line", {"lines": [line], "outlineC": _written(colour), "width": 2 * width}
        case Patch(centre, width, height, rounded, fill, outline, _, angle) if _around(centre):
            shape = {"cells": _around(centre), "width": width, "height": height, "angle": angle}
            colours = {"baseC": _written(fill), "outlineC": _written(outline), "fontC": BLACK}
            return "circle" if rounded else "rectangle", shape | colours
        case Label(centre, text, size, colour, angle) if _around(centre):
            look = {"fontC": _written(colour), "size": 2 * size, "angle": angle}
            return "text", {"cells": _around(centre), "value": text, **look}
        case Cage(cells, text, colour, hidden=False) if min(map(min, cells)) >= 0:
            colours = {"outlineC": _written(colour), "fontC": BLACK}
            return "cage", {"cells": names(cells), **({"value": text} if text else {}), **colours}
    return None


def _written(colour: str) -> str:
    return colour.upper() or "#00000000"


def _around(point: Point) -> list[str]:
    """The one, two or four cells whose middle is the point."""
    x, y = (round(2 * part + 1) / 2 for part in point)
    if max(abs(x - 0.5 - point[0]), abs(y - 0.5 - point[1])) > 0.05 or min(x, y) < 0:
        return []
    spans = sorted({floor(y), ceil(y)}), sorted({floor(x), ceil(x)})
    return names(Cell(row, column) for row, column in product(*spans))


def names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell).upper() for cell in cells]
