"""Pictures as SVG."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from math import ceil, sqrt
from typing import NamedTuple

from ..puzzle import Puzzle, Solution, puzzle_of
from .picture import draw
from .shapes import HALF_DIGIT_HEIGHT, INKS, Circle, Picture, Polyline, Shape, Text, split_colour

UNIT = 100
"""SVG units to a cell. Browsers set text badly at sizes below one unit."""

_PIXELS = 40
_MARGIN = 0.3
_MOST_ACROSS = 4
_FONTS = "'Fira Sans', 'Helvetica Neue', Helvetica, Arial, sans-serif"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    text: str = ""


def svg_document(grids: Sequence[Puzzle | Solution]) -> str:
    """One picture of all the grids, in rows."""
    pictures = [draw(grid) for grid in grids]
    across = min(_MOST_ACROSS, ceil(sqrt(len(grids)))) or 1
    width = max((picture.width for picture in pictures), default=0) + 2 * _MARGIN
    height = max((picture.height for picture in pictures), default=0) + 2 * _MARGIN
    whole = (width * across, height * (ceil(len(grids) / across) or 1))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{whole[0] * _PIXELS:.0f}" '
        f'height="{whole[1] * _PIXELS:.0f}" viewBox="0 0 {_units(*whole)}" font-family="{_FONTS}">',
        f'<rect width="100%" height="100%" fill="{INKS["paper"]}"/>',
    ]
    for number, (grid, picture) in enumerate(zip(grids, pictures)):
        row, column = divmod(number, across)
        lines += _group(grid, picture, column * width + _MARGIN, row * height + _MARGIN)
    return "\n".join([*lines, "</svg>\n"])


def element(shape: Shape, colour: Callable[[str], str] = INKS.__getitem__) -> Element:
    """A shape in SVG's terms. `colour` gives the paint for the name of an ink."""
    style = _paint("fill", shape.fill, colour)
    if isinstance(shape, Text):
        x, y = shape.anchor
        style |= {"font-size": _units(shape.size)}
        style |= {"text-anchor": "middle"} if shape.centred else {}
        style |= {"transform": f"rotate({shape.angle:g} {_units(x, y)})"} if shape.angle else {}
        style |= {"font-weight": "600"} if shape.bold else {}
        baseline = y + HALF_DIGIT_HEIGHT * shape.size
        return Element("text", {"x": _units(x), "y": _units(baseline), **style}, shape.text)
    if shape.stroke:
        style |= _paint("stroke", shape.stroke, colour) | {"stroke-width": _units(shape.width)}
    if isinstance(shape, Circle):
        x, y = shape.centre
        return Element(
            "circle", {"cx": _units(x), "cy": _units(y), "r": _units(shape.radius), **style}
        )
    return _path(shape, style)


def _paint(attribute: str, ink: str | None, colour: Callable[[str], str]) -> dict[str, str]:
    if not ink or ink in INKS:
        return {attribute: colour(ink) if ink else "none"}
    # Many editors do not know colours of eight figures.
    opaque, opacity = split_colour(ink)
    return {attribute: opaque} | ({f"{attribute}-opacity": f"{opacity:.2f}"} if opacity < 1 else {})


def _path(path: Polyline, style: dict[str, str]) -> Element:
    if path.rounded:
        style |= {"stroke-linecap": "round", "stroke-linejoin": "round"}
    if path.dash:
        style |= {"stroke-dasharray": _units(path.dash)}
    points = " ".join(_units(*point) for point in path.points)
    return Element("polygon" if path.closed else "polyline", {"points": points, **style})


def _group(grid: Puzzle | Solution, picture: Picture, left: float, top: float) -> Iterator[str]:
    puzzle = puzzle_of(grid)
    yield f'<g transform="translate({_units(left - picture.left, top - picture.top)})">'
    yield _markup(Element("title", {}, puzzle.title or f"{puzzle.board} Sudoku"))
    if picture.description:
        yield _markup(Element("desc", {}, picture.description))
    yield from map(_markup, map(element, picture.shapes))
    yield "</g>"


def _markup(element: Element) -> str:
    tag, attributes, text = element
    opening = " ".join([tag, *(f'{name}="{value}"' for name, value in attributes.items())])
    return (
        f"<{opening}>{escape(_NOT_XML.sub(' ', text), quote=False)}</{tag}>"
        if text
        else f"<{opening}/>"
    )


def _units(*lengths: float) -> str:
    return " ".join(f"{length * UNIT:.1f}".removesuffix(".0") for length in lengths)
