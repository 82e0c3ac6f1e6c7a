"""From a puzzle to the JSON of f-puzzles."""

import json
from collections.abc import Iterator, Sequence
from math import dist
from typing import Any

from ... import rules
from ...core.board import Board, Cell
from ...core.drawings import Drawn
from ...core.errors import UsageError
from ...core.masks import digits_in, full_mask
from ...puzzle import Puzzle, Solution, digits_of, puzzle_of
from ...rules import Rule
from ...rules.dots import Negative
from ...rules.lines import Line
from ...rules.outside import OutsideClue
from ..embedding import survives, with_embedded
from ..interpretation import untold
from ..json_parts import Object
from ..metadata import FOG, basic_rule, solution_values
from . import keys
from .constraints import RuleReader
from .cosmetics import as_shading, names, write_cosmetic, write_cosmetics
from .looks import EXTENSION_NAMES, look, usual_gaps
from .reader import read_entry
from .wording import sentence, sentences

_TABLES = keys.SWITCHES, keys.LINES, keys.OUTSIDE, keys.PARITIES, keys.EXTREMES, keys.INDEXERS
_KEYS: dict[object, str] = {
    value: key for table in (*_TABLES, keys.COMPASS, keys.XV_TOTALS) for key, value in table.items()
}
_DRAWN_BY_EXTENSIONS = {
    *EXTENSION_NAMES,
    *("lockout", "parityline", "sumline", "hiddenskyscraper", "numberedroom"),
}

Entries = Iterator[tuple[str, Any]]


def fpuzzles_object(grid: Puzzle | Solution) -> Object:
    puzzle = puzzle_of(grid)
    board, notes = puzzle.board, puzzle.notes
    if not board.is_ordinary:
        raise UsageError(
            "f-puzzles holds only one square grid of digits from 1, with no layers; "
            "sudokupad and json hold this puzzle"
        )
    native, keyless = _split(puzzle)
    constraints = _constraints(native, board)
    read_back = RuleReader(board).read(constraints)
    _refuse_changes(native, read_back, board)
    lines = [notes.text or basic_rule(board), *sentences(untold(puzzle, read_back), board)]
    lines += dict.fromkeys(_located(rule, board) for rule in untold(puzzle, keyless))
    drawings = _still_needed(puzzle, native)
    shades = dict(filter(None, map(as_shading, drawings)))
    solution = [int(each) if each.isdecimal() else each for each in solution_values(grid)]
    extras = {key: json.loads(value) for key, value in notes.extras}
    obj = {
        "size": board.size,
        **{key: text for key, text in (("title", puzzle.title), ("author", notes.author)) if text},
        "ruleset": "\n".join(lines),
        "grid": _grid(grid, puzzle, shades),
        **constraints,
        **write_cosmetics(
            [*((each, {}) for each in drawings if not as_shading(each)), *_looks(puzzle)]
        ),
        **({"solution": solution} if solution else {}),
        **_extras(extras),
    }
    if obj.get(FOG) == []:
        obj.setdefault("negative", []).append(FOG)
    is_whole = not keyless and survives(puzzle, read_entry(obj, "").puzzle)
    return obj if is_whole else with_embedded(obj, puzzle)


def unplaced(puzzle: Puzzle) -> list[Drawn]:
    """The setter's drawings that a player of the link will not see."""
    drawings = _still_needed(puzzle, _split(puzzle)[0])
    return [
        each for each in drawings if not write_cosmetic(each) and not getattr(each, "hidden", 0)
    ]


def _split(puzzle: Puzzle) -> tuple[list[Rule], list[Rule]]:
    """The rules that get a key, and those that only text and drawings can show."""
    native: list[Rule] = []
    keyless: list[Rule] = []
    for rule in puzzle.rules:
        (native if any(_entries(rule, puzzle.board)) else keyless).append(rule)
    return native, keyless


def _grid(grid: Puzzle | Solution, puzzle: Puzzle, shades: dict[Cell, str]) -> list[list[Object]]:
    board = puzzle.board
    cells: list[Object] = [{"value": digit} if digit else {} for digit in digits_of(grid)]
    regions = {at: number for number, members in enumerate(board.regions) for at in members}
    for at, (cell, usual) in enumerate(zip(cells, keys.default_regions(board.size))):
        if puzzle.givens[at]:
            cell["given"] = True
        if shade := shades.get(board.cell(at)):
            cell["c"] = shade
        if regions.get(at) != usual:
            cell["region"] = regions.get(at)
        if puzzle.candidates and puzzle.candidates[at] != full_mask(board.size):
            if not puzzle.candidates[at]:
                raise UsageError(f"f-puzzles cannot say that {board.cell(at)} has no pencil marks")
            cell["givenPencilMarks"] = list(digits_in(puzzle.candidates[at]))
            cell["centerPencilMarks"] = cell["givenPencilMarks"]
    return [[cells[at] for at in row] for row in board.rows]


def _extras(extras: Object) -> Object:
    found = {key: extras.pop(key) for key in (FOG, "triggereffect") if key in extras}
    if FOG in found:
        found[FOG] = [name.upper() for name in found[FOG]]
    return found | ({"metadata": extras} if extras else {})


def _constraints(native: Sequence[Rule], board: Board) -> Object:
    found: Object = {}
    for key, entry in (each for rule in native for each in _entries(rule, board)):
        if entry is True:
            found[key] = True
        elif entry not in found.setdefault(key, []):
            found[key].append(entry)
    return found


def _looks(puzzle: Puzzle) -> Iterator[tuple[Drawn, Object]]:
    """Our drawings of the rules that f-puzzles does not draw, with the mark that each must bear."""
    board = puzzle.board
    for rule in (each for each in puzzle.rules if not puzzle.notes.shows(each)):
        key = _key(rule, board)
        if not key or key in _DRAWN_BY_EXTENSIONS:
            mark = {"fromConstraint": _made_for(rule, key, board)} if key else {}
            yield from ((drawing, mark) for drawing in look(rule, board))


def _still_needed(puzzle: Puzzle, native: Sequence[Rule]) -> list[Drawn]:
    """The setter's drawings, less those that f-puzzles makes itself from our keys."""
    drawn = {rule for rule in native if _key(rule, puzzle.board) not in _DRAWN_BY_EXTENSIONS}
    readings = (each for each in puzzle.notes.readings if each.rules and drawn >= set(each.rules))
    replaced = {at for reading in readings for at in reading.drawings}
    return [each for at, each in enumerate(puzzle.notes.drawings) if at not in replaced]


def _key(rule: Rule, board: Board) -> str:
    return next(_entries(rule, board), ("",))[0]


def _made_for(rule: Rule, key: str, board: Board) -> str:
    if isinstance(rule, rules.Whisper) and rule.gap not in (None, usual_gaps(board)[0]):
        # The userscript deletes whispers of other gaps, so their drawings must not bear its names.
        return "Dutch Whispers" if rule.gap == usual_gaps(board)[1] else f"Whispers {rule.gap}"
    return EXTENSION_NAMES.get(key, key)


def _located(rule: Rule, board: Board) -> str:
    """The rule's sentence, with its cells where no drawing marks them."""
    cells = rule.cells_on(board)
    if not cells or any(map(write_cosmetic, look(rule, board))):
        return sentence(rule, board)
    return f"{sentence(rule, board)} Its cells: {' '.join(map(str, cells))}."


def _refuse_changes(given: Sequence[Rule], read_back: Sequence[Rule], board: Board) -> None:
    """In f-puzzles these rules take their exemptions from what else is drawn."""
    for kind in Negative, rules.Minimum, rules.Maximum:
        before, after = (
            {
                part: rule
                for rule in each
                if isinstance(rule, kind)
                for part in rule.translate(board)
            }
            for each in (given, read_back)
        )
        if changed := [(before | after)[part] for part in before.keys() ^ after.keys()]:
            raise UsageError(
                f"f-puzzles cannot express {min(changed, key=str)} as this puzzle has it; "
                "write sudokupad or json instead"
            )


def _entries(rule: Rule, board: Board) -> Entries:
    """Nothing for a rule that has no key."""
    key, cells = _KEYS.get(type(rule), ""), names(rule.cells_on(board))
    match rule:
        case rules.NonConsecutive():
            yield "nonconsecutive", True
        case _ if rule in _KEYS:
            yield _KEYS[rule], True
        case rules.Whisper(gap=int(gap)) | rules.LockoutLine(gap=int(gap)):
            yield key, {"lines": [cells], "value": str(gap)}
        case rules.SumLine():
            yield "sumline", {"lines": [cells], "value": str(rule.total)}
        case Line() if key:
            yield key, {"lines": [cells]}
        case OutsideClue() if key:
            yield key, {"cell": names([rule.clue_cell(board)])[0], "value": str(rule.value)}
        case _ if key in keys.INDEXERS:
            yield key, {"cells": cells}
        case _ if key:
            yield from ((key, {"cell": cell}) for cell in cells)
        case rules.ExtraRegion() if len(cells) == board.size:
            yield "extraregion", {"cells": cells}
        case rules.ExtraRegion():
            # SudokuPad would give a smaller region the sum of the digits from 1 up.
            yield "killercage", {"cells": cells, "fromConstraint": keys.SMALL_REGION}
        case rules.Killer():
            yield "killercage", {"cells": cells, **_value(rule.total, None)}
        case rules.Windoku():
            yield from (("extraregion", {"cells": names(each)}) for each in rule.windows(board))
        case rules.LittleKiller():
            place = {"cell": names([rule.clue_cell])[0], "direction": _KEYS[rule.direction]}
            yield "littlekillersum", {**place, "cells": cells, "value": str(rule.total)}
        case rules.Arrow(circle, shaft) if list(circle) == sorted(circle):
            start = min(circle, key=lambda cell: dist(cell, shaft[0]))
            yield "arrow", {"cells": names(circle), "lines": [names([start, *shaft])]}
        case rules.WhiteDot():
            yield "difference", {"cells": cells, **_value(rule.difference, 1)}
        case rules.BlackDot():
            yield "ratio", {"cells": cells, **_value(rule.ratio, 2)}
        case rules.XV() if rule.total in _KEYS:
            yield "xv", {"cells": cells, "value": _KEYS[rule.total]}
        case rules.NegativeRatio():
            yield "negative", "ratio"
        case rules.NegativeXV():
            yield "negative", "xv"
        case rules.Clone():
            yield "clone", {"cells": names(rule.cells), "cloneCells": names(rule.copy)}
        case rules.Quadruple():
            yield "quadruple", {"cells": cells, "values": list(rule.digits)}


def _value(number: int | None, usual: int | None) -> dict[str, str]:
    return {} if number == usual else {"value": str(number)}
