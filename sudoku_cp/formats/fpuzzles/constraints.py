"""From the constraint keys of f-puzzles to rules."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any

from ... import rules
from ...core.board import Board, Cell
from ...core.drawings import Drawn, Label, Patch
from ...core.errors import InputError, inside
from ...rules import Rule
from ...rules.fields import read_cells
from ...rules.marked import sides_of
from ...rules.sums import DIRECTIONS
from ..components import components
from ..interpretation.building import opened
from ..interpretation.figures import centre_of
from ..json_parts import as_list
from .keys import (
    COMPASS,
    EXTREMES,
    INDEXERS,
    LINES,
    OUTSIDE,
    PARITIES,
    SMALL_REGION,
    SWITCHES,
    XV_TOTALS,
)

_WHISPERS = ("whispers", "germanwhispers", "dutchwhispers")
KEYS = {
    *(*SWITCHES, *LINES, *_WHISPERS, *OUTSIDE, *PARITIES, *EXTREMES, *INDEXERS),
    *("killercage", "extraregion", "littlekillersum", "arrow", "clone", "quadruple"),
    *("difference", "ratio", "xv", "negative", "sumline"),
}


class RuleReader:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.unread: list[Drawn] = []
        """Clues that make no rule, as the player sees them."""

    def read(self, constraints: dict[str, Any]) -> tuple[Rule, ...]:
        if unknown := [repr(key) for key in constraints if key not in KEYS]:
            raise InputError(f"unsupported f-puzzles constraint: {', '.join(unknown)}")
        found: list[Rule] = []
        # The negative ratio rule takes its ratios from the dots, so it is read last.
        for key in sorted(constraints, key="negative".__eq__):
            with inside(key):
                for rule in list(self._rules(key, constraints[key], found)):
                    rule.validate(self.board)
                    found.append(rule)
        return tuple(rule.among(found) for rule in found)

    def _rules(self, key: str, value: Any, earlier: list[Rule]) -> Iterator[Rule]:
        if key in SWITCHES:
            if value is not True:
                raise InputError(f"expected true or false, not {value!r}")
            yield SWITCHES[key]
        elif key == "negative":
            for name in as_list(value):
                yield from _negative(name, earlier)
        elif key in EXTREMES:
            cells = {Cell.of(_field(entry, "cell")) for entry in as_list(value)}
            yield from map(EXTREMES[key], _connected(cells))
        else:
            for number, entry in enumerate(as_list(value), 1):
                with inside(f"entry {number}"):
                    if not isinstance(entry, dict):
                        raise InputError(f"expected an object, not {entry!r}")
                    yield from self._entry(key, entry)

    def _entry(self, key: str, entry: dict[str, Any]) -> Iterator[Rule]:
        if key in LINES or key in _WHISPERS or key == "sumline":
            yield from self._lines(key, entry)
        elif key in OUTSIDE:
            cell = Cell.of(_field(entry, "cell"))
            if (value := self._clue(cell, entry, least=0)) is not None:
                yield OUTSIDE[key](*self._side(cell), value)
        elif key in PARITIES:
            yield PARITIES[key]((_field(entry, "cell"),))
        elif key == "littlekillersum":
            yield from self._little_killer(entry)
        elif _field(entry, "cells") != []:
            yield from self._on_cells(key, read_cells(_field(entry, "cells")), entry)

    def _on_cells(self, key: str, cells: Any, entry: dict[str, Any]) -> Iterator[Rule]:
        match key:
            case "killercage":
                total = self._clue(min(cells), entry)
                if entry.get("fromConstraint") == SMALL_REGION and not total:
                    yield rules.ExtraRegion(cells)
                elif entry.get("unique") is not False:
                    yield rules.Killer(cells, total)
                elif total:
                    yield rules.RepeatingCage(cells, total)
            case "extraregion":
                yield rules.ExtraRegion(cells)
            case "arrow":
                yield from self._arrows(cells, entry)
            case "difference":
                yield rules.WhiteDot(cells, _setting(entry) or 1)
            case "ratio":
                yield rules.BlackDot(cells, _setting(entry) or 2)
            case "xv":
                letter = _text(entry).upper()
                if letter in XV_TOTALS:
                    yield rules.XV(cells, XV_TOTALS[letter])
                elif letter:
                    raise InputError(f"expected X or V, not {entry['value']!r}")
            case "clone":
                yield rules.Clone(cells, _field(entry, "cloneCells"))
            case "quadruple":
                if entry.get("values"):
                    yield rules.Quadruple(cells, entry["values"])
            case _:
                yield from (INDEXERS[key]((cell,)) for cell in cells)

    def _lines(self, key: str, entry: dict[str, Any]) -> Iterator[Rule]:
        for line in as_list(_field(entry, "lines")):
            # A click without a drag leaves a line of one cell, which says nothing.
            if len(as_list(line)) < 2:
                continue
            if key in _WHISPERS:
                usual = (self.board.size - 1) // 2 if key == "dutchwhispers" else None
                yield rules.Whisper(line, _setting(entry) or usual)
            elif key == "regionsumline" and line[0] == line[-1]:
                loop = rules.RegionSumLine(line[1:])
                loop.validate(self.board)
                yield rules.RegionSumLine(opened(loop.cells, self.board))
            elif key == "lockout":
                yield rules.LockoutLine(line, _setting(entry))
            elif key == "sumline":
                yield rules.SumLine(line, _setting(entry) or 10)
            elif key in ("renban", "nabner"):
                # Order means nothing on these, so setters double back to draw a branch.
                yield LINES[key](tuple(dict.fromkeys(map(Cell.of, line))))
            else:
                yield LINES[key](line)

    def _arrows(self, circle: tuple[Cell, ...], entry: dict[str, Any]) -> Iterator[Rule]:
        shafts = [line for line in as_list(entry.get("lines") or []) if len(as_list(line)) > 1]
        if not shafts:
            self.unread += (Patch(centre_of(c), 0.8, 0.8, True, outline="#a1a1a1") for c in circle)
        for start, *shaft in shafts:
            if Cell.of(start) not in circle:
                raise InputError(f"the line from {Cell.of(start)} does not start in its circle")
            outside = dropwhile(circle.__contains__, map(Cell.of, shaft))
            # A pill is read left to right or downwards, however it was drawn.
            yield rules.Arrow(tuple(sorted(circle)), tuple(outside))

    def _little_killer(self, entry: dict[str, Any]) -> Iterator[Rule]:
        cell, compass = Cell.of(_field(entry, "cell")), str(_field(entry, "direction"))
        if compass not in COMPASS:
            raise InputError(f"expected a direction out of {', '.join(COMPASS)}, not {compass!r}")
        down, right = DIRECTIONS[COMPASS[compass]]
        if total := self._clue(cell, entry):
            start = Cell(cell.row + down, cell.column + right)
            yield rules.LittleKiller(start, COMPASS[compass], total)

    def _clue(self, cell: Cell, entry: dict[str, Any], least: int = 1) -> int | None:
        """A clue's number. Setters also leave it blank, or write a riddle such as "<10"."""
        text = _text(entry)
        if re.fullmatch(r"[0-9]{1,9}", text) and int(text) >= least:
            return int(text)
        if text:
            x, y = centre_of(cell)
            in_corner = Label((x - 0.25, y - 0.3), text, 0.25)
            self.unread.append(in_corner if cell in self.board else Label((x, y), text))
        return None

    def _side(self, cell: Cell) -> tuple[str, int]:
        beyond = self.board.size + 1
        if cell.column in (0, beyond):
            return "right" if cell.column else "left", cell.row
        if cell.row in (0, beyond):
            return "bottom" if cell.row else "top", cell.column
        raise InputError(f"{cell} is not just outside the {self.board} board")


def _negative(name: Any, earlier: list[Rule]) -> list[Rule]:
    if name == "foglight":
        return []
    if name == "xv":
        return [rules.NegativeXV()]
    if name == "ratio":
        ratios = {rule.ratio for rule in earlier if isinstance(rule, rules.BlackDot)}
        return [rules.NegativeRatio(ratio) for ratio in sorted(ratios or {2})]
    raise InputError(f"{name!r} is not supported; only 'ratio' and 'xv' are")


def _connected(cells: set[Cell]) -> list[tuple[Cell, ...]]:
    """Marked cells that touch are not compared with each other, so they make one rule."""
    areas = components({cell, *cells.intersection(sides_of(cell))} for cell in cells)
    return sorted(tuple(sorted(area)) for area in areas)


def _text(entry: dict[str, Any]) -> str:
    return "" if entry.get("value") is None else str(entry["value"]).strip()


def _setting(entry: dict[str, Any]) -> int | None:
    """A number that replaces a rule's usual one."""
    text = _text(entry)
    if text and not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise InputError(f"expected a whole number from 1 up as the value, not {text!r}")
    return int(text) if text else None


def _field(entry: Any, key: str) -> Any:
    if not isinstance(entry, dict) or key not in entry:
        raise InputError(f"the key {key!r} is missing")
    return entry[key]
