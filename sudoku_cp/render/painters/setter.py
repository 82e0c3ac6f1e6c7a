"""A setter's own drawings, as they were drawn."""

import re
from collections.abc import Iterable, Iterator

from ...core.drawings import BLACK, Cage, Drawn, Label, Patch, Stroke
from ..geometry import arrowhead, moved, pill, rectangle, turned
from ..shapes import Circle, Polyline, Shape, Text
from ..sheet import Plane, Sheet
from .marks import cage


def paint_drawings(drawings: Iterable[Drawn], sheet: Sheet) -> None:
    for drawn in drawings:
        match drawn:
            case Stroke():
                sheet.add(Plane.LABELS if drawn.over else Plane.SHADING, *_stroke(drawn))
            case Patch():
                sheet.add(Plane.LABELS if drawn.over else Plane.SHADING, _patch(drawn))
            case Label():
                sheet.add(Plane.LABELS, *_label(drawn))
            case Cage() if drawn.cells and not drawn.hidden:
                ink = _colour(drawn.colour)
                cage(sheet, drawn.cells, drawn.text, ink=ink or BLACK, text_ink=ink or BLACK)


def _stroke(stroke: Stroke) -> Iterator[Polyline]:
    points, ink = stroke.points, _colour(stroke.colour)
    if len(points) < 2:
        return
    yield Polyline(points, stroke=ink, width=stroke.width, fill=_colour(stroke.fill), rounded=True)
    if stroke.head:
        head = arrowhead(points[-2], points[-1], stroke.head)
        yield Polyline(head, stroke=ink, width=stroke.width, rounded=True)


def _patch(patch: Patch) -> Shape:
    fill, ink, line = _colour(patch.fill), _colour(patch.outline), patch.outline_width
    if patch.rounded and patch.width == patch.height:
        return Circle(patch.centre, abs(patch.width) / 2, fill=fill, stroke=ink, width=line)
    corners = (pill if patch.rounded else rectangle)(patch.centre, patch.width, patch.height)
    points = tuple(turned(corner, patch.centre, patch.angle) for corner in corners)
    return Polyline(points, fill=fill, stroke=ink, width=line, closed=True)


def _label(label: Label) -> Iterator[Text]:
    lines, ink = label.text.splitlines(), _colour(label.colour)
    for number, line in enumerate(lines):
        at = moved(label.centre, 0, label.size * (number - (len(lines) - 1) / 2))
        if ink and line.strip():
            at = turned(at, label.centre, label.angle)
            yield Text(at, line, label.size, fill=ink, angle=label.angle)


def _colour(text: str) -> str | None:
    """Nothing but a colour may reach an SVG attribute."""
    return text if re.fullmatch(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?", text) else None
