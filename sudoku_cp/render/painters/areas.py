"""Cages, shaded cells, and the rules that cover the whole board."""

from dataclasses import replace

from ... import rules
from ...rules.marked import sides_of
from ..geometry import arrowhead, centre, outlines, rectangle, towards
from ..shapes import Circle, Polyline
from ..sheet import FINE, Plane, Sheet
from .marks import cage, join_parts, shade, tag
from .registry import paint

_INDEXERS = {
    rules.ColumnIndexer: ("C", "pink"),
    rules.RowIndexer: ("R", "blue"),
    rules.BoxIndexer: ("B", "green"),
}


@paint.register
def _cage(rule: rules.Killer | rules.RepeatingCage, sheet: Sheet) -> None:
    join_parts(sheet, rule.cells)
    text = "" if rule.total is None else str(rule.total)
    cage(sheet, rule.cells, text, is_dashed=isinstance(rule, rules.Killer))


@paint.register
def _extra_region(rule: rules.ExtraRegion, sheet: Sheet) -> None:
    shade(sheet, rule.cells)
    for corners in outlines(rule.cells, 0.05):
        sheet.add(Plane.FIGURES, Polyline(corners, stroke="grid", width=FINE / 2, closed=True))
    tag(sheet, rule.cells, _letters(sheet.claim("extra region")).lower())


@paint.register
def _windoku(rule: rules.Windoku, sheet: Sheet) -> None:
    for window in rule.windows(sheet.board):
        shade(sheet, window)


@paint.register
def _clone(rule: rules.Clone, sheet: Sheet) -> None:
    if sheet.claim(frozenset(map(frozenset, zip(rule.cells, rule.copy)))):
        return  # Some files list each clone in both directions.
    name = _letters(sheet.claim("clone"))
    for cells in (rule.cells, rule.copy):
        shade(sheet, cells)
        for number, cell in enumerate(cells, 1):
            tag(sheet, [cell], f"={name}{number}")


@paint.register
def _parity(rule: rules.Odd | rules.Even, sheet: Sheet) -> None:
    """Outlined, and smaller than a bulb or a ring, so that it shows on whatever else is there."""
    for middle in map(centre, rule.cells):
        square = Polyline(rectangle(middle, 0.6, 0.6), closed=True)
        shape = Circle(middle, 0.3) if isinstance(rule, rules.Odd) else square
        sheet.add(Plane.LINES, replace(shape, fill="grey"))
        sheet.add(Plane.FIGURES, replace(shape, stroke="figure", width=FINE))


@paint.register
def _counting_circles(rule: rules.CountingCircles, sheet: Sheet) -> None:
    rings = (Circle(centre(cell), 0.4, stroke="blue", width=0.07) for cell in rule.cells)
    sheet.add(Plane.FIGURES, *rings)
    if earlier := sheet.claim("counting circles"):
        sheet.explain("Sets of circles", "Circles are counted only with those of the same label.")
        tag(sheet, rule.cells, f"set {earlier + 1}")


@paint.register
def _extreme(rule: rules.Minimum | rules.Maximum, sheet: Sheet) -> None:
    reach = (0.0, 0.45) if isinstance(rule, rules.Maximum) else (0.5, 0.36)
    shade(sheet, rule.cells)
    for cell in rule.cells:
        for other in sides_of(cell):
            if other in sheet.board and other not in rule.cells:
                tail, tip = (towards(centre(cell), centre(other), far) for far in reach)
                sheet.add(
                    Plane.FIGURES, Polyline(arrowhead(tail, tip, 0.09), stroke="soft", width=FINE)
                )


@paint.register
def _indexer(rule: rules.ColumnIndexer | rules.RowIndexer | rules.BoxIndexer, sheet: Sheet) -> str:
    letter, ink = _INDEXERS[type(rule)]
    frames = (rectangle(centre(cell), 0.88, 0.88) for cell in rule.cells)
    sheet.add(Plane.LINES, *(Polyline(each, stroke=ink, width=0.1, closed=True) for each in frames))
    tag(sheet, rule.cells, letter)
    return letter


@paint.register
def _unmarked(rule: rules.AntiKnight | rules.AntiKing | rules.DisjointGroups, sheet: Sheet) -> None:
    """Players know these by their names."""


def _letters(number: int) -> str:
    """A to Z, then AA to ZZ and so on."""
    rounds, letter = divmod(number, 26)
    return chr(ord("A") + letter) * (rounds + 1)
