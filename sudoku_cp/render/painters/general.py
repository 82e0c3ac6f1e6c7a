"""General rules by their `look`, and a plain default for every other rule that has no painter."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count, cycle, pairwise
from math import inf
from typing import NamedTuple

from ... import rules
from ...core.board import Board, Cell
from ...rules import Rule
from ...rules.combined import Combined
from ...rules.dots import Mark
from ...rules.general import COLOURS, General
from ...rules.lines import Line
from ..geometry import centre, moved, outlines, pill
from ..layers import lies_on_board
from ..shapes import Circle, Polyline, Text
from ..sheet import FINE, Plane, Sheet
from . import marks
from .registry import paint

_LETTERS = "αβγδεζηθλμξπστφψω"
"""Named rules have taken the Latin letters."""
_MOST_CHARACTERS = 1200
"""Of the sentences that are made up for rules that have none."""
_ORDERED = (rules.Relation, rules.Pattern, rules.Automaton)
_LOOKALIKES: dict[str, tuple[type[Rule], ...]] = {
    "line": (Line,),
    "cage": (rules.Killer, rules.RepeatingCage),
    "dot": (Mark, rules.Quadruple),
    "shading": (rules.ExtraRegion, rules.Windoku, rules.Clone, rules.Minimum, rules.Maximum),
}


class _Kind(NamedTuple):
    """What makes rules one entry of the caption. All but the name is as the setter wrote it."""

    name: str
    sentence: str = ""
    look: str = ""
    colour: str = ""


class _Mark(NamedTuple):
    look: str
    """A general rule's, or one of the defaults: `outline` and `tags`."""
    cells: tuple[Cell, ...]
    label: str


def paint_by_look(others: Iterable[Rule], sheet: Sheet) -> None:
    board = sheet.board
    members: dict[_Kind, list[Rule]] = {}
    for rule in others:
        members.setdefault(_kind(rule, board), []).append(rule)
    planned = {kind: _marks(kind, members[kind], board) for kind in members}
    keys, chosen = _keys(planned, sheet), {kind.colour for kind in members}
    spare = cycle([ink for ink in COLOURS if ink not in (*chosen, "grey")] or COLOURS)
    most = inf if sheet.lettering.is_unabridged else _MOST_CHARACTERS
    room = most / max(2, sum(not kind.sentence for kind in members))
    for kind, own in planned.items():
        key = keys.get(kind, "")
        ink = kind.colour or (next(spare) if any(mark.look == "line" for mark in own) else "")
        for look, cells, label in own:
            _PAINTERS[look](sheet, cells, key if label == key else f"{label} {key}".strip(), ink)
        sentence = kind.sentence or _summary(members[kind], board, room)
        if sheet.lettering.is_unabridged:
            sentence += _places(kind, members[kind], own, board)
        elif not kind.sentence and len(sentence) > 2 * _MOST_CHARACTERS:
            sentence = f"{sentence[:_MOST_CHARACTERS].rpartition(' ')[0]} …"
        sheet.explain(kind.name, sentence, key=key, is_familiar=False)


def _keys(planned: dict[_Kind, list[_Mark]], sheet: Sheet) -> dict[_Kind, str]:
    """For each kind that could pass for another in black and white: its label, or a letter."""
    uses = Counter(look for own in planned.values() for look in set(map(_family, own)))
    painted = sheet.rule_classes & paint.registry.keys()
    for look, classes in _LOOKALIKES.items():
        uses[look] += any(issubclass(each, classes) for each in painted)
    labels = Counter(label for own in planned.values() for label in {mark.label for mark in own})
    letters = (f"{letter}{rounds or ''}" for rounds in count() for letter in _LETTERS)
    keys = {}
    for kind, own in planned.items():
        if any(mark.look == "tags" or uses[_family(mark)] > 1 for mark in own):
            label, *others = {mark.label for mark in own}
            # A number could be a named rule's, such as a killer cage's.
            is_telling = label and not others and labels[label] == 1 and not label.isdigit()
            keys[kind] = label if is_telling else next(letters)
    return keys


def _kind(rule: Rule, board: Board) -> _Kind:
    name = rule.caption(board).name
    if isinstance(rule, General):
        return _Kind(name, rule.sentence, rule.look, rule.colour)
    return _Kind(name)


def _summary(members: Sequence[Rule], board: Board, room: float) -> str:
    """The rules' own sentences, until those would flood the caption."""
    sentences: dict[str, None] = {}
    for number, rule in enumerate(members):
        own = dict.fromkeys([rule.caption(board).sentence])
        if not isinstance(rule, General) and rule.cells_on(board):
            # Its sentence counts on a mark that says where it starts, or in which layer.
            own[f"It applies to {rule}."] = None
        if room < inf and own.keys() - sentences.keys() and sum(map(len, sentences)) > room:
            return f"{' '.join(sentences)} And {len(members) - number:,} more of this kind."
        sentences |= own
    return " ".join(sentences)


def _places(kind: _Kind, members: Sequence[Rule], own: Sequence[_Mark], board: Board) -> str:
    """The cells of each rule, where neither a mark nor a made-up sentence gives them in order."""
    is_drawn = own and all(mark.look not in ("tags", "outline") for mark in own)
    is_ordered = any(isinstance(rule, _ORDERED) for rule in members)
    is_plain_to_see = own and (len(own) == 1 or all(mark.look != "tags" for mark in own))
    if kind.look or is_drawn or not (is_ordered or (kind.sentence and not is_plain_to_see)):
        return ""
    places = "; ".join(" ".join(map(str, rule.cells_on(board))) for rule in members)
    return f" Its cells, in order: {places}." if places.strip("; ") else ""


def _marks(kind: _Kind, members: Sequence[Rule], board: Board) -> list[_Mark]:
    own = [mark for rule in members if (mark := _mark(rule, board)).cells and mark.look != "none"]
    if kind.look or any(isinstance(rule, General) and rule.label for rule in members):
        return own
    # Marks that would cover the board, or lie on it many deep, single out nothing.
    tagged = {cell for mark in own if mark.look == "tags" for cell in mark.cells}
    is_crowded = sum(len(mark.cells) for mark in own) > 1.5 * board.cell_count
    return [] if is_crowded or len(tagged) > 0.75 * board.cell_count else own


def _mark(rule: Rule, board: Board) -> _Mark:
    cells = rule.cells_on(board)
    on_grid = tuple(cell for cell in cells if not cell.layer)
    if not isinstance(rule, General):
        return _Mark("line" if isinstance(rule, Line) and on_grid == cells else "tags", on_grid, "")
    if rule.look or rule.label:
        behind = {"", *(layer.name for layer in board.layers if lies_on_board(layer, board))}
        places = tuple(Cell(*cell) for cell in cells if cell.layer in behind)
        return _Mark(rule.look or _default_look(rule, cells), places, rule.label)
    look, label = _default_look(rule, cells), ""
    if look == "outline" and isinstance(rule, rules.Sum) and len(rule.totals) <= 3:
        is_plain = set(rule.weights) <= {1} and len(set(cells)) == len(cells)
        label = "/".join(map(str, rule.totals)) if is_plain else ""
    return _Mark(look, on_grid, label)


def _default_look(rule: General, cells: Sequence[Cell]) -> str:
    """Tags claim nothing, so they suit rules whose parts need not hold or lie in a layer."""
    if isinstance(rule, Combined) or any(cell.layer for cell in cells):
        return "tags"
    steps = [max(abs(a.row - b.row), abs(a.column - b.column)) for a, b in pairwise(cells)]
    if set(steps) == {1} and isinstance(rule, _ORDERED):
        return "line"
    return "outline" if len(list(outlines(cells))) == 1 else "tags"


def _family(mark: _Mark) -> str:
    return "cage" if mark.look == "outline" else mark.look


def _line(sheet: Sheet, cells: Sequence[Cell], text: str, ink: str) -> None:
    points = tuple(map(centre, cells))
    if len(set(points)) == 1:
        sheet.add(Plane.LINES, Circle(points[0], 0.3, fill=ink))
    else:
        sheet.add(Plane.LINES, Polyline(points, stroke=ink, width=0.19, rounded=True))
    if text and len(set(cells)) > 1:
        marks.badge(sheet, marks.on_line(sheet, cells), text, ink)
    else:
        marks.tag(sheet, cells[:1], text)


def _cage(sheet: Sheet, cells: Sequence[Cell], text: str, ink: str, is_dashed: bool = True) -> None:
    width = 2 * FINE if ink else FINE
    marks.cage(sheet, cells, text, ink=ink or "soft", width=width, is_dashed=is_dashed)
    marks.join_parts(sheet, cells)


def _outline(sheet: Sheet, cells: Sequence[Cell], text: str, ink: str) -> None:
    """Not dashed, or it would pass for a killer cage, in which no digit repeats."""
    _cage(sheet, cells, text, ink, is_dashed=False)


def _dot(sheet: Sheet, cells: Sequence[Cell], text: str, ink: str) -> None:
    places = list(dict.fromkeys(cells))
    if len(places) == 1:
        sheet.add(Plane.LINES, Circle(centre(*places), 0.36, fill=ink or "grey"))
        marks.tag(sheet, places, text)
        return
    at = (marks.on_edge if len(places) == 2 else marks.on_corner)(sheet, places)
    if text:
        marks.badge(sheet, at, text, "soft", fill=ink or "grey")
    else:
        sheet.add(Plane.LABELS, Circle(at, 0.12, fill=ink or "grey", stroke="soft", width=FINE))


def _shading(sheet: Sheet, cells: Sequence[Cell], text: str, ink: str) -> None:
    marks.shade(sheet, cells, ink or "shade")
    marks.tag(sheet, cells, text)


def _text(sheet: Sheet, cells: Sequence[Cell], text: str, ink: str) -> None:
    """Between two cells or at the corner of four, and otherwise at the top of each cell."""
    places = list(dict.fromkeys(cells))
    rows, columns = (max(each) - min(each) for each in zip(*places))
    if (len(places), rows + columns) in ((2, 1), (4, 2)):
        spots = [(marks.on_edge if len(places) == 2 else marks.on_corner)(sheet, places)]
    else:
        spots = [moved(centre(cell), 0, 0.3 * sheet.claim(("top", cell)) - 0.32) for cell in places]
    for at in spots:
        label = Text(at, text or "*", 0.28, bold=True)
        backing = pill(at, 1.1 * label.width + 0.12, 0.3)
        sheet.add(Plane.LABELS, Polyline(backing, fill=ink or "paper", closed=True), label)


def _tags(sheet: Sheet, cells: Sequence[Cell], text: str, ink: str) -> None:
    if ink:
        marks.shade(sheet, cells, ink)
    marks.tag(sheet, cells, text)


_PAINTERS: dict[str, Callable[[Sheet, Sequence[Cell], str, str], None]] = {
    "line": _line,
    "cage": _cage,
    "outline": _outline,
    "dot": _dot,
    "shading": _shading,
    "text": _text,
    "tags": _tags,
}
