"""Marks that several painters use: cages, shading, small labels and places on edges."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from math import dist

from ...core.board import Cell
from ..geometry import centre, moved, outlines, pill, rectangle
from ..shapes import Circle, Point, Polyline, Text
from ..sheet import FINE, Plane, Sheet

_TAGS_DOWN, _MOST_TAGS = 4, 12
"""More would leave the cell, so the last is an ellipsis."""


def cage(
    sheet: Sheet,
    cells: Collection[Cell],
    text: str,
    *,
    ink: str = "soft",
    width: float = FINE,
    is_dashed: bool = True,
    text_ink: str = "ink",
) -> None:
    """An outline, broken at its top left corner for the text."""
    sheet.has_cages = True
    inset = 0.085 + 0.05 * min(4, sheet.claim(*(("cage", cell) for cell in cells)))
    first, size = min(cells), sheet.lettering.cage_sum
    length = 0.56 * size * len(text)
    corner = moved(centre(first), inset - 0.5, inset - 0.5)
    for points in outlines(cells, inset):
        at = min(range(len(points)), key=lambda at: dist(points[at], corner))
        has_gap = bool(text) and dist(points[at], corner) < 0.01
        if has_gap:
            top = min(length + 0.05, dist(corner, points[(at + 1) % len(points)]))
            points = moved(corner, top, 0), *points[at + 1 :], *points[:at], moved(corner, 0, size)
        dash = 0.06 if is_dashed else 0
        sheet.add(
            Plane.LABELS, Polyline(points, stroke=ink, width=width, closed=not has_gap, dash=dash)
        )
    if text:
        left = -0.43 + 1.4 * size * sheet.claim(("sum", first))
        at_corner = moved(centre(first), left + length / 2, 0.35 * size - 0.41)
        sheet.add(Plane.LABELS, Text(at_corner, text, size, fill=text_ink))


def join_parts(sheet: Sheet, cells: Collection[Cell]) -> None:
    """Label the cells of a cage that has several outlines."""
    if len(list(outlines(cells))) > 1:
        sheet.explain("Split cages", "Parts with the same label, such as #1, are one cage.")
        tag(sheet, cells, f"#{sheet.claim('split cage') + 1}")


def shade(sheet: Sheet, cells: Iterable[Cell], ink: str = "shade") -> None:
    """A cell that has another colour already gets a smaller square within it."""
    # Cell by cell, because an outline would fill a region's holes too.
    for cell in cells:
        if not sheet.claim(("shade", cell, ink)):
            side = 0.8 ** sheet.claim(("shade", cell))
            square = rectangle(centre(cell), side, side)
            sheet.add(Plane.SHADING, Polyline(square, fill=ink, closed=True))


def tag(sheet: Sheet, cells: Iterable[Cell], text: str) -> None:
    """A small label in each cell's bottom right corner, or above the labels already there."""
    for cell in cells:
        if not text or sheet.claim(("tag", cell, text)):
            continue
        sheet.tagged.add(cell)
        if (earlier := sheet.claim(("tag", cell))) < _MOST_TAGS:
            column, row = divmod(earlier, _TAGS_DOWN)
            shown = text if earlier < _MOST_TAGS - 1 else "…"
            at = moved(centre(cell), 0.4 - 0.055 * len(shown) - 0.24 * column, 0.33 - 0.19 * row)
            sheet.add(Plane.LABELS, Text(at, shown, 0.2, fill="soft"))


def badge(sheet: Sheet, at: Point, text: str, ink: str, fill: str = "paper") -> None:
    """A text in a ring, or in a pill if it is long."""
    label = Text(at, text, 0.24 - 0.04 * min(2, len(text)), bold=True)
    if len(text) <= 2:
        sheet.add(Plane.LABELS, Circle(at, 0.16, fill=fill, stroke=ink, width=0.04), label)
    else:
        ring = pill(at, 1.15 * label.width + 0.16, 0.32)
        sheet.add(Plane.LABELS, Polyline(ring, fill=fill, stroke=ink, width=0.04, closed=True))
        sheet.add(Plane.LABELS, label)


def on_edge(sheet: Sheet, cells: Collection[Cell]) -> Point:
    """A free place between two cells. If they do not touch, a thin line joins them."""
    first, second = sorted(cells)
    if max(abs(first.row - second.row), abs(first.column - second.column)) > 1:
        ends = (centre(first), centre(second))
        sheet.add(Plane.FIGURES, Polyline(ends, stroke="figure", width=FINE))
    aside = 0.28 * (0, 1, -1)[sheet.claim((first, second)) % 3]
    return moved(centre(*cells), *((0, aside) if first.row == second.row else (aside, 0)))


def on_line(sheet: Sheet, cells: Sequence[Cell]) -> Point:
    """The middle of a line's first step that has no badge yet."""
    places = [centre(*step) for step in pairwise(cells)]
    return next((at for at in places if not sheet.claim(("badge", at))), places[0])


def on_corner(sheet: Sheet, cells: Collection[Cell]) -> Point:
    """The corner that four cells share, or else a place from which thin lines lead to each."""
    at = centre(*cells)
    if len(cells) < 4 or any(dist(at, centre(cell)) > 1 for cell in cells):
        spokes = ((at, centre(cell)) for cell in cells)
        sheet.add(Plane.FIGURES, *(Polyline(each, stroke="figure", width=FINE) for each in spokes))
    return moved(at, -0.5, -0.5) if len(cells) == 1 else at
