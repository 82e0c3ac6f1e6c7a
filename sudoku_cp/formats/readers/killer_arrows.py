"""The forum's short form of a killer: each cell has its cage's total, or points towards it."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from ...core.board import CLASSIC, Cell
from ...core.errors import InputError
from ...puzzle import Puzzle
from ..entry import Entry
from . import Context
from .cages import joined_labels, with_cages

_TOTALS = digits + ascii_uppercase + ascii_lowercase[:10]
_ARROWS = {
    mark: (down, right)
    for down, marks in enumerate(["`^'", "< >", ",v."], -1)
    for right, mark in enumerate(marks, -1)
}

recognises = re.compile(r"(?=(?:[^<^]{0,80}+[<^]){3})[0-9A-Za-j<>^v`',.]{81}(?:\s|$)").match


def read(text: str, source: str, context: Context) -> Entry:
    marks, joined = text[:81], []
    for at, (cell, mark) in enumerate(zip(CLASSIC.cells, marks)):
        down, right = _ARROWS.get(mark, (0, 0))
        joined.append((at, CLASSIC.index(Cell(cell.row + down, cell.column + right))))
    labels = joined_labels(81, joined)
    ends = {label for label, mark in zip(labels, marks) if mark not in _ARROWS}
    for cell, label in zip(CLASSIC.cells, labels):
        if label not in ends:
            raise InputError(f"the arrows from {cell} lead in a circle, and not to a total")
    totals = [max(0, _TOTALS.find(mark)) for mark in marks]
    return Entry(source, with_cages(Puzzle.empty(), labels, totals))
