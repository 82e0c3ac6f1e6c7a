"""Small clues: between cells, on corners, and outside the board."""

from ... import rules
from ...core.board import Cell
from ...core.text import symbol
from ...rules.fields import Edge
from ..geometry import arrowhead, centre, diamond, moved, rectangle, towards
from ..shapes import Circle, Point, Polyline, Text
from ..sheet import FINE, Plane, Sheet
from .marks import on_corner, on_edge
from .registry import paint


@paint.register
def _white_dot(rule: rules.WhiteDot, sheet: Sheet) -> None:
    text = "" if rule.difference == 1 else str(rule.difference)
    _dot(sheet, rule.cells, "white", "black", text)


@paint.register
def _black_dot(rule: rules.BlackDot, sheet: Sheet) -> None:
    text = "" if rule.ratio == 2 else str(rule.ratio)
    _dot(sheet, rule.cells, "black", "white", text)


def _dot(sheet: Sheet, cells: Edge, fill: str, ink: str, text: str) -> None:
    at = on_edge(sheet, cells)
    sheet.add(Plane.LABELS, Circle(at, 0.15 if text else 0.11, fill=fill, stroke="ink", width=FINE))
    if text:
        sheet.add(Plane.LABELS, Text(at, text, 0.22, fill=ink, bold=True))


@paint.register
def _xv(rule: rules.XV, sheet: Sheet) -> None:
    at, text = on_edge(sheet, rule.cells), {10: "X", 5: "V"}.get(rule.total, str(rule.total))
    sheet.add(Plane.LABELS, Circle(at, 0.17, fill="paper"), Text(at, text, 0.3, bold=True))


@paint.register
def _greater_than(rule: rules.GreaterThan, sheet: Sheet) -> None:
    at, (larger, smaller) = on_edge(sheet, rule.cells), map(centre, rule.cells)
    ahead = moved(at, smaller[0] - larger[0], smaller[1] - larger[1])
    sign = arrowhead(at, towards(at, ahead, 0.08), 0.16)
    sheet.add(Plane.LABELS, Circle(at, 0.17, fill="paper"))
    sheet.add(Plane.LABELS, Polyline(sign, stroke="ink", width=0.04, rounded=True))


@paint.register
def _negative(
    rule: rules.NonConsecutive | rules.NegativeRatio | rules.NegativeXV, sheet: Sheet
) -> None:
    name = rule.caption(sheet.board).name.lower()
    for cells in sorted(set(rule.exempt) - rule.marked(sheet.puzzle.rules)):
        sheet.explain(f"Diamonds ({name})", "A diamond frees its two cells from that rule.")
        corners = diamond(on_edge(sheet, cells), 0.1)
        sheet.add(
            Plane.LABELS, Polyline(corners, fill="paper", stroke="soft", width=FINE, closed=True)
        )


@paint.register
def _quadruple(rule: rules.Quadruple, sheet: Sheet) -> None:
    at = on_corner(sheet, rule.cells)
    texts = [symbol(sheet.board.digit_of(value), sheet.puzzle.symbols) for value in rule.digits]
    sheet.add(Plane.LABELS, Circle(at, 0.27, fill="paper", stroke="ink", width=FINE))
    rows = [texts] if len(texts) < 3 else [texts[:2], texts[2:]]
    size = 0.21 if max(map(len, texts)) == 1 else 0.16
    for number, row in enumerate(rows):
        down = 0.2 * number - 0.1 * (len(rows) - 1)
        sheet.add(Plane.LABELS, Text(moved(at, 0, down), " ".join(row), size))


@paint.register
def _outside(
    rule: rules.Sandwich
    | rules.XSum
    | rules.Skyscraper
    | rules.HiddenSkyscraper
    | rules.NumberedRoom,
    sheet: Sheet,
) -> None:
    at = _outside_place(sheet, rule.clue_cell(sheet.board), rule.cells_on(sheet.board)[0])
    if isinstance(rule, rules.XSum):
        sheet.add(Plane.LABELS, Circle(at, 0.36, stroke="soft", width=FINE))
    elif not isinstance(rule, rules.Sandwich):
        is_room = isinstance(rule, rules.NumberedRoom)
        frame = diamond(at, 0.44) if is_room else rectangle(at, 0.64, 0.64)
        dash = 0.064 if isinstance(rule, rules.HiddenSkyscraper) else 0
        sheet.add(Plane.LABELS, Polyline(frame, stroke="soft", width=FINE, closed=True, dash=dash))
    sheet.add(Plane.LABELS, Text(at, str(rule.value), 0.42 if rule.value < 100 else 0.34))


@paint.register
def _little_killer(rule: rules.LittleKiller, sheet: Sheet) -> None:
    at, target = _outside_place(sheet, rule.clue_cell, rule.start), centre(rule.start)
    tail, tip = towards(at, target, 0.34), towards(target, at, 0.78)
    sheet.add(Plane.LABELS, Text(at, str(rule.total), 0.38))
    for part in ((tail, tip), arrowhead(tail, tip, 0.11)):
        sheet.add(Plane.LABELS, Polyline(part, stroke="ink", width=FINE, rounded=True))


def _outside_place(sheet: Sheet, place: Cell, first: Cell) -> Point:
    """The clue's own place, or further out on its line if that is taken."""
    while sheet.claim(("outside", place)):
        place, first = Cell(2 * place.row - first.row, 2 * place.column - first.column), place
    return centre(place)
