"""Rules that are drawn along a line of cells."""

from math import dist

from ... import rules
from ...rules.lines import Line
from ..geometry import arrowhead, centre, diamond, towards
from ..shapes import Circle, Polyline
from ..sheet import Plane, Sheet
from .marks import badge, on_line
from .registry import paint

_RING = 0.39

_COLOURED: dict[type[rules.Rule], tuple[str, str]] = {
    rules.Palindrome: ("P", "tan"),
    rules.Renban: ("R", "purple"),
    rules.Nabner: ("N", "yellow"),
    rules.Whisper: ("W", "green"),
    rules.EntropicLine: ("E", "orange"),
    rules.ModularLine: ("M", "teal"),
    rules.RegionSumLine: ("S", "blue"),
    rules.ZipperLine: ("Z", "pink"),
    rules.ParityLine: ("OE", "red"),
    rules.SumLine: ("", "olive"),
}
"""Lines of one shape: each has a letter and an ink."""


def _coloured(rule: Line, sheet: Sheet) -> str | None:
    letter, ink = _COLOURED[type(rule)]
    points = tuple(map(centre, rule.cells))
    sheet.add(Plane.LINES, Polyline(points, stroke=ink, width=0.19, rounded=True))
    if isinstance(rule, rules.Palindrome) and points[0] == points[-1]:
        sheet.add(Plane.LINES, Circle(points[0], 0.3, fill=ink))
    if isinstance(rule, rules.SumLine):
        badge(sheet, on_line(sheet, rule.cells), str(rule.total), ink)
        return None
    if isinstance(rule, rules.Whisper) and rule.gap not in (None, (sheet.board.size + 1) // 2):
        letter += str(rule.gap)
    elif len(sheet.rule_classes & {*_COLOURED, rules.Thermometer}) == 1:
        return None
    # The letter keeps the lines apart in black and white.
    badge(sheet, on_line(sheet, rule.cells), letter, ink)
    return letter


for _kind in _COLOURED:
    paint.register(_kind, _coloured)


@paint.register
def _diagonal(rule: rules.Diagonal, sheet: Sheet) -> None:
    size = min(sheet.board.extent)
    ends = ((0, size), (size, 0)) if rule.rising else ((0, 0), (size, size))
    sheet.add(Plane.LINES, Polyline(ends, stroke="blue", width=0.05, rounded=True))


@paint.register
def _thermometer(rule: rules.Thermometer | rules.SlowThermometer, sheet: Sheet) -> None:
    points = tuple(map(centre, rule.cells))
    tube = Polyline(points, stroke="grey", width=0.27, rounded=True)
    sheet.add(Plane.LINES, tube, Circle(points[0], 0.37, fill="grey"))
    if isinstance(rule, rules.Thermometer):
        return
    hollow = Polyline(points, stroke="paper", width=0.1, rounded=True)
    sheet.add(Plane.LINES, hollow, Circle(points[0], 0.28, fill="paper"))


@paint.register
def _arrow(rule: rules.Arrow, sheet: Sheet) -> None:
    pill, shaft = tuple(map(centre, rule.circle)), list(map(centre, rule.cells))
    root = min(pill, key=lambda point: dist(point, shaft[0]))
    before = [root, *shaft][-2]
    tip = towards(shaft[-1], before, -0.12)
    points = (towards(root, shaft[0], _RING), *shaft[:-1], tip)
    for part in (points, arrowhead(before, tip, 0.19)):
        sheet.add(Plane.FIGURES, Polyline(part, stroke="figure", width=0.04, rounded=True))
    if len(pill) == 1:
        sheet.add(Plane.FIGURES, Circle(root, _RING, stroke="figure", width=0.04))
    else:
        for ink, width in (("figure", 2 * _RING + 0.04), ("paper", 2 * _RING - 0.04)):
            sheet.add(Plane.LINES, Polyline(pill, stroke=ink, width=width, rounded=True))


@paint.register
def _between(rule: rules.BetweenLine | rules.DoubleArrow, sheet: Sheet) -> None:
    first, *inner, last = points = list(map(centre, rule.cells))
    line = (towards(first, points[1], _RING), *inner, towards(last, points[-2], _RING))
    sheet.add(Plane.LINES, Polyline(line, stroke="grey", width=0.09, rounded=True))
    sheet.add(
        Plane.FIGURES, *(Circle(end, _RING, stroke="figure", width=0.04) for end in (first, last))
    )
    if isinstance(rule, rules.BetweenLine):
        return
    for end, neighbour in ((first, points[1]), (last, points[-2])):
        if inner:
            head = arrowhead(end, towards(end, neighbour, 0.72), 0.15)
        else:
            # Two heads that point away from such near circles would cross, like an X.
            head = arrowhead(neighbour, towards(end, neighbour, _RING), 0.09)
        sheet.add(Plane.FIGURES, Polyline(head, stroke="figure", width=0.04, rounded=True))


@paint.register
def _lockout(rule: rules.LockoutLine, sheet: Sheet) -> str | None:
    first, *_, last = points = tuple(map(centre, rule.cells))
    sheet.add(Plane.LINES, Polyline(points, stroke="blue", width=0.1, rounded=True))
    for end in (first, last):
        corners = diamond(end, 0.45)
        sheet.add(
            Plane.FIGURES,
            Polyline(corners, fill="paper", stroke="answer", width=0.035, closed=True),
        )
    if rule.gap in (None, sheet.board.size // 2):
        return None
    badge(sheet, on_line(sheet, rule.cells), f"L{rule.gap}", "blue")
    return f"L{rule.gap}"
