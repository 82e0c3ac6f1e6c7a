"""A link that plays in SudokuPad. It shows our own picture of the rules, with their captions."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from math import dist
from typing import Any

from .. import rules
from ..core.board import Board, Cell
from ..core.drawings import WHITE, Cage, Drawn, Label, Patch, Stroke
from ..core.masks import digits_in, full_mask
from ..core.notes import UNSTATED, Notes
from ..core.text import symbol
from ..formats.embedding import survives, with_embedded
from ..formats.interpretation import untold
from ..formats.interpretation.figures import centre_of
from ..formats.json_parts import Object
from ..formats.links import packed
from ..formats.metadata import FOG, basic_rule, solution_values
from ..formats.sudokupad.drawings import write_cells, write_drawing
from ..formats.sudokupad.reader import read_puzzle
from ..puzzle import Puzzle, Solution, puzzle_of
from ..render.boards import PENCIL_MARKS
from ..render.geometry import towards
from ..render.painters import paint_puzzle
from ..render.shapes import INKS, Circle, Polyline, Shape, Text
from ..render.sheet import Plane, Sheet

_CHECKED = {"antiknight": rules.AntiKnight(), "antiking": rules.AntiKing()}
"""Rules by which SudokuPad marks a player's clashes, if told."""
_BESIDE_METADATA = ("videos", "settings", "triggereffect")
_ARROW = "#a1a1a1"


def write_sudokupad(grid: Puzzle | Solution) -> str:
    """A solution is stored, for SudokuPad to check the player's against."""
    puzzle = puzzle_of(grid)
    puzzle = replace(puzzle, notes=replace(puzzle.notes, solution=solution_values(grid)))
    obj = _object(puzzle)
    is_whole = False
    if puzzle.notes.doubtful or puzzle.is_classic:
        read_back = read_puzzle(obj)
        is_whole = read_back == puzzle and survives(puzzle, read_back)
    return f"https://sudokupad.app/scl{packed(obj if is_whole else with_embedded(obj, puzzle))}"


def _object(puzzle: Puzzle) -> Object:
    board, notes = puzzle.board, puzzle.notes
    ours = [rule for rule in puzzle.rules if not notes.shows(rule)]
    sheet = Sheet(replace(puzzle, rules=tuple(r for r in ours if not _is_native(r)), notes=Notes()))
    paint_puzzle(sheet)
    regions = [write_cells(map(board.cell, region)) for region in board.regions]
    obj: Object = {"cellSize": 50, "cells": _cells(puzzle), "regions": regions}
    entries = [
        *map(write_drawing, (*notes.drawings, *_gaps(board), *_unseen(puzzle, ours))),
        *(entry for rule in ours if _is_native(rule) for entry in _native(rule)),
        *(_entry(shape, plane) for plane in Plane for shape in _uncovered(sheet.shapes_at(plane))),
    ]
    for key, entry in entries:
        obj.setdefault(key, []).append(entry)
    metadata = {
        "title": puzzle.title,
        "author": notes.author,
        "rules": _rule_text(puzzle, ours, sheet),
        "solution": _solution(puzzle),
        "norowcol": not board.lines or len(board.grids) > 1,
        **{key: rule in ours for key, rule in _CHECKED.items()},
    }
    obj["metadata"] = {key: value for key, value in metadata.items() if value}
    for key, text in notes.extras:
        _add_extra(obj, key, json.loads(text))
    return obj


def _rule_text(puzzle: Puzzle, ours: list[rules.Rule], painted: Sheet) -> str:
    """The setter's text, then a line for each rule that it does not tell of."""
    board, notes = puzzle.board, puzzle.notes
    unpainted = (r for r in untold(puzzle, puzzle.rules) if _is_native(r) or notes.shows(r))
    captions: list[tuple[str, str]] = [rule.caption(board) for rule in unpainted]
    said = {rule.caption(board) for rule in ours} - {r.caption(board) for r in untold(puzzle, ours)}
    captions += (caption for caption in painted.captions if caption not in said)
    captions += [(f"Layer {each.name}", each.sentence) for each in board.layers if each.sentence]
    if puzzle.candidates is not None:
        captions.append(PENCIL_MARKS)
    lines = [notes.text or basic_rule(board), *(f"{name}: {words}" for name, words in captions)]
    return "\n".join(dict.fromkeys(lines))


def _add_extra(obj: Object, key: str, value: Any) -> None:
    if key == FOG:
        obj[key] = write_cells(map(Cell.of, value))
    elif key == "paths" and isinstance(value, list):
        obj.setdefault("lines", []).extend(value)
    else:
        (obj if key in _BESIDE_METADATA else obj["metadata"]).setdefault(key, value)


def _places(board: Board) -> list[list[Cell]]:
    height, width = board.extent
    return [[Cell(row, column) for column in range(1, width + 1)] for row in range(1, height + 1)]


def _cells(puzzle: Puzzle) -> list[list[Object]]:
    board, anything = puzzle.board, full_mask(puzzle.size)
    cells: dict[Cell, Object] = {}
    for at, cell in enumerate(board.cells):
        if digit := puzzle.givens[at]:
            text = symbol(digit, puzzle.symbols)
            cells[cell] = {"value": int(text) if text.isdecimal() else text}
        elif puzzle.candidates and puzzle.candidates[at] != anything:
            marks = digits_in(puzzle.candidates[at])
            cells[cell] = {"centremarks": [symbol(digit, puzzle.symbols) for digit in marks]}
    return [[cells.get(cell, {}) for cell in row] for row in _places(board)]


def _solution(puzzle: Puzzle) -> str:
    """One character for each place, which is all that a player can enter."""
    board = puzzle.board
    shown = {str(value): symbol(at, puzzle.symbols) for at, value in enumerate(board.values, 1)}
    texts = {cell: shown.get(each, each) for cell, each in zip(board.cells, puzzle.notes.solution)}
    places = (texts.get(cell, UNSTATED) for row in _places(board) for cell in row)
    return "".join(text if len(text) == 1 else UNSTATED for text in places) if texts else ""


def _gaps(board: Board) -> Iterator[Drawn]:
    """SudokuPad's grid is a rectangle, so the places between overlapping grids are covered."""
    for cell in (cell for row in _places(board) for cell in row if cell not in board):
        yield Patch(centre_of(cell), 1, 1, fill=WHITE, over=True)


def _unseen(puzzle: Puzzle, ours: list[rules.Rule]) -> Iterator[Drawn]:
    """Hidden cages let SudokuPad mark a digit that repeats."""
    board = puzzle.board
    groups = [
        rule.cells_on(board) for rule in ours if type(rule) in (rules.Diagonal, rules.ExtraRegion)
    ]
    if board.lines and len(board.grids) > 1:
        groups += [tuple(map(board.cell, line)) for line in (*board.rows, *board.columns)]
    return (Cage(cells, hidden=True) for cells in groups if not any(c.layer for c in cells))


def _is_native(rule: rules.Rule) -> bool:
    """Whether SudokuPad has a figure of its own for it."""
    if type(rule) is rules.Arrow:
        return len(rule.circle) == 1 and not any(c.layer for c in (*rule.circle, *rule.cells))
    return type(rule) is rules.Killer and not any(cell.layer for cell in rule.cells)


def _native(rule: rules.Rule) -> Iterator[tuple[str, Object]]:
    if isinstance(rule, rules.Killer):
        key, cage = write_drawing(Cage(rule.cells, str(rule.total or "")))
        yield key, cage | {"unique": True} | ({"sum": rule.total} if rule.total else {})
    elif isinstance(rule, rules.Arrow):
        root, *shaft = map(centre_of, (*rule.circle, *rule.cells))
        yield write_drawing(Stroke((towards(root, shaft[0], 0.4), *shaft), _ARROW, 0.05, head=0.3))
        yield write_drawing(Patch(root, 0.83, 0.83, True, WHITE, _ARROW, 0.05, over=True))


def _uncovered(shapes: tuple[Shape, ...]) -> Iterator[Shape]:
    """Without a blank disc that lies behind a line, since SudokuPad would put it in front."""
    for shape, following in zip_longest(shapes, shapes[1:]):
        match shape, following:
            case Circle(centre, radius, fill="paper", stroke=None), Polyline(points):
                if all(dist(centre, point) < 2 * radius for point in points):
                    continue
        yield shape


def _entry(shape: Shape, plane: Plane) -> tuple[str, Object]:
    def colour(ink: str | None) -> str:
        return INKS.get(ink or "", ink or "")

    # SudokuPad puts every line above every underlay, so what clears a line must be an overlay.
    over = plane > Plane.LINES or shape.fill == "paper"
    if isinstance(shape, Text):
        x, y = shape.anchor
        centre = (x if shape.centred else x + shape.width / 2, y)
        return write_drawing(Label(centre, shape.text, shape.size, colour(shape.fill), shape.angle))
    fill, ink = colour(shape.fill), colour(shape.stroke)
    if isinstance(shape, Circle):
        side = 2 * shape.radius
        return write_drawing(Patch(shape.centre, side, side, True, fill, ink, shape.width, 0, over))
    if box := _as_rectangle(shape):
        return write_drawing(
            replace(box, fill=fill, outline=ink, outline_width=shape.width, over=over)
        )
    points = (*shape.points, shape.points[0]) if shape.closed else shape.points
    key, line = write_drawing(Stroke(points, ink, shape.width, 0, fill, plane > Plane.GRID))
    return key, line | ({"stroke-dasharray": "4 4"} if shape.dash else {})


def _as_rectangle(shape: Polyline) -> Patch | None:
    xs, ys = (sorted(set(parts)) for parts in zip(*shape.points))
    if not shape.closed or shape.dash or (len(xs), len(ys), len(shape.points)) != (2, 2, 4):
        return None
    return Patch((sum(xs) / 2, sum(ys) / 2), xs[1] - xs[0], ys[1] - ys[0])
