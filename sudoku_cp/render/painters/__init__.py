"""How each rule looks. What it is called and what it means is the rule's own `caption`."""

from collections.abc import Iterable, Iterator

from ...core.drawings import Cage, Drawn
from ...rules import AllOf, Killer, Rule
from ..sheet import Sheet
from . import areas, clues, lines
from .general import paint_by_look
from .registry import has_painter, paint
from .setter import paint_drawings

__all__ = ["areas", "clues", "lines", "paint_puzzle"]


def paint_puzzle(sheet: Sheet) -> None:
    """The setter's drawings, and the rules that those do not show."""
    notes, others = sheet.puzzle.notes, []
    rules = list(_unbundled(rule for rule in sheet.puzzle.rules if not notes.shows(rule)))
    paint_drawings(_beside_cages(notes.drawings, rules), sheet)
    sheet.rule_classes.update(map(type, rules))
    for rule in rules:
        if has_painter(rule, sheet.board):
            sheet.explain(*rule.caption(sheet.board), key=paint(rule, sheet))
        else:
            others.append(rule)
    paint_by_look(others, sheet)


def _beside_cages(drawings: Iterable[Drawn], rules: Iterable[Rule]) -> Iterator[Drawn]:
    """A cage that is both a rule and a drawing is outlined once."""
    cages = {(frozenset(it.cells), str(it.total or "")) for it in rules if isinstance(it, Killer)}
    for drawn in drawings:
        if not (isinstance(drawn, Cage) and (frozenset(drawn.cells), drawn.text) in cages):
            yield drawn


def _unbundled(rules: Iterable[Rule]) -> Iterator[Rule]:
    """An all-of that has no words or look of its own is just its rules."""
    for rule in rules:
        if isinstance(rule, AllOf) and not (rule.name or rule.sentence or rule.look or rule.label):
            yield from _unbundled(rule.rules)
        else:
            yield rule
