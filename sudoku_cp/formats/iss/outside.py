"""Clues about a whole row, column or diagonal."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ... import rules
from ...core.board import Cell
from ...core.errors import InputError
from .building import Lowering, Rules, along, described, machine, never
from .cages import lunchbox
from .layout import Layout
from .lines import pointer
from .notation import Arguments


class Sight(NamedTuple):
    """A row or column as seen from one side."""

    side: str
    line: int

    def __str__(self) -> str:
        kind = "row" if self.side in ("left", "right") else "column"
        return f"{kind} {self.line} from the {self.side}"

    def cells(self, layout: Layout) -> tuple[Cell, ...]:
        cells, width, at = layout.board.cells, layout.board.width, self.line - 1
        is_row = self.side in ("left", "right")
        cells = cells[at * width : (at + 1) * width] if is_row else cells[at::width]
        return cells if self.side in ("left", "top") else cells[::-1]


def sight(name: str, end: str, layout: Layout) -> Sight:
    match = re.fullmatch(r"([RC])([1-9][0-9]?)", name.upper())
    is_row = bool(match and match[1] == "R")
    if not match or int(match[2]) > (layout.board.height if is_row else layout.board.width):
        raise InputError(f"{name[:20]!r} is not a row or column of the grid, such as R1 or C1")
    return Sight((("left", "right") if is_row else ("top", "bottom"))[end != "1"], int(match[2]))


def _named_clue(kind: Callable[[str, int, int], rules.Rule], least: int) -> Lowering:
    def clue(given: Arguments, layout: Layout) -> Rules:
        seen = sight(given.word("a line"), given.word("an end"), layout)
        yield layout.fitting(kind, *seen, given.number(least)) or never(layout)

    return clue


def _skyscraper(given: Arguments, layout: Layout) -> Rules:
    seen, count = sight(given.word("a line"), given.word("an end"), layout), given.number(1)
    if layout.values[0]:
        yield rules.Skyscraper(*seen, count)
    else:
        rule = along(seen.cells(layout), _skyline(min(count, len(layout.values)), layout.values))
        sentence = f"In {seen}, {count} digits are larger than 0 and than all before them."
        yield from described([rule], "skyscraper clue", sentence, "text", count)


@lru_cache(maxsize=32)
def _skyline(count: int, values: range) -> rules.Automaton:
    """The state is the highest digit so far, and how many are still to be seen."""

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        highest, unseen = state
        if value > highest:
            return (value, unseen - 1) if unseen else None
        return state if value < highest or value == 0 else None

    return machine(values, [(0, count)], step, lambda state: state[1] == 0)


def _sandwich(given: Arguments, layout: Layout) -> Rules:
    """In a line that lacks some digits, the crusts are the smallest and largest that it has."""
    total, seen = given.number(0), sight(given.word("a row or column"), "1", layout)
    if len(cells := seen.cells(layout)) == len(layout.values):
        yield rules.Sandwich(*seen, total)
    else:
        yield from lunchbox(total, cells, layout)


def _little_killer(given: Arguments, layout: Layout) -> Rules:
    """Each edge has one direction, which turns with the edge."""
    total, start, board = given.number(), given.cell(), layout.board
    ways = {
        "down-right": start.column == 1 and start.row < board.height,
        "down-left": start.row == 1,
        "up-left": start.column == board.width and start.row < board.height,
        "up-right": start.row == board.height and 1 < start.column < board.width,
    }
    way = next((way for way, fits in ways.items() if fits and not start.layer), None)
    if way is None:
        raise InputError(f"no diagonal starts at {start}")
    yield layout.fitting(rules.LittleKiller, start, way, total) or never(layout)


def _indexing(given: Arguments, layout: Layout) -> Rules:
    way, cells = given.word("R or C"), tuple(dict.fromkeys(given.cells()))
    if way not in ("R", "C") or any(cell.layer for cell in cells):
        raise InputError("expected R or C, then cells of the grid")
    if layout.values[0]:
        yield (rules.RowIndexer if way == "R" else rules.ColumnIndexer)(cells)
        return
    # Our indexers count places from the lowest digit, and those of ISS from 1.
    for cell in cells:
        seen = Sight("top", cell.column) if way == "R" else Sight("left", cell.row)
        place = cell.row if way == "R" else cell.column
        rule = along((cell, *seen.cells(layout)), pointer(layout.values, place))
        sentence = f"The digit in {cell} tells where {place} stands in {seen}."
        yield from described([rule], "indexer", sentence, "none")


LOWERINGS: dict[str, Lowering] = {
    "XSum": _named_clue(rules.XSum, 1),
    "HiddenSkyscraper": _named_clue(rules.HiddenSkyscraper, 0),
    "NumberedRoom": _named_clue(rules.NumberedRoom, 0),
    "Skyscraper": _skyscraper,
    "Sandwich": _sandwich,
    "LittleKiller": _little_killer,
    "Indexing": _indexing,
}
