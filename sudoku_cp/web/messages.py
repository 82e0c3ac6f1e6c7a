"""Games and steps in the form that the page's scripts use: cells as indices, marks as masks."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..core.board import Board, Cell
from ..core.results import Status
from ..core.text import listed
from ..diagnose.clashes import differing_cells
from ..formats.document import write_document
from ..formats.game import Game
from ..formats.interpretation import readable
from ..logic import Candidate, Step
from ..puzzle import Puzzle, Solution
from ..render.layers import paint_layers
from ..render.names import spoken
from ..render.picture import artwork, framed
from ..render.shapes import Shape
from ..render.sheet import Sheet
from ..render.svg import Element, element
from .alphabets import alphabets, key_to_symbols
from .wording import sentence, without_flags

Message = dict[str, Any]

_MOST_LABELS = 8
"""For one cell. A screen reader speaks them all at each move."""

VERDICTS = {
    Status.UNIQUE: {"tone": "good", "title": "Exactly one solution"},
    Status.MULTIPLE: {"tone": "bad", "title": "More than one solution"},
    Status.NONE: {"tone": "bad", "title": "No solution"},
    Status.UNKNOWN: {"tone": "plain", "title": "No verdict"},
}


def game_message(game: Game) -> Message:
    return {
        "board": _board_message(game.puzzle),
        "givens": game.puzzle.givens,
        "answers": game.answers,
        "marks": game.marks,
        "corners": game.corners,
        "colours": game.colours,
        "seconds": game.seconds,
        "editing": game.editing,
    }


def opened_message(game: Game, warnings: Iterable[str]) -> Message:
    """Without the warnings that the board's own notes repeat."""
    repeated = set(game.puzzle.notes.summary())
    lines = [without_flags(warning) for warning in warnings if warning not in repeated]
    return {"game": game_message(game), "warnings": lines}


def _board_message(puzzle: Puzzle) -> Message:
    """All that stays the same while digits come and go."""
    sheet, board = artwork(puzzle), puzzle.board
    picture = framed(sheet.shapes, board)
    return {
        "document": write_document(puzzle),
        "size": board.size,
        "lowest": board.lowest,
        "symbols": puzzle.symbols,
        "alphabets": alphabets(puzzle),
        "places": board.cells,
        "copies": _copies(board),
        "groups": list(_groups(puzzle)),
        "allowed": puzzle.candidates,
        "caged": sheet.has_cages,
        "tagged": sorted(on_grid(sheet.tagged, board)),
        "onPaper": bool(puzzle.notes.drawings),
        "doubtful": puzzle.notes.holds_back,
        "asRead": puzzle.notes.is_trusted,
        "frame": [picture.left, picture.top, picture.width, picture.height],
        "shapes": _elements(picture.shapes),
        "notes": [*sheet.captions, *_reading(puzzle)],
        "labels": _labels(puzzle),
        "rules": [(str(rule), on_grid(rule.cells_on(board), board)) for rule in puzzle.rules],
        "readable": readable(puzzle) if puzzle.notes.doubtful else {},
    }


def _elements(shapes: Iterable[Shape]) -> list[Element]:
    return [element(shape, "var(--ink-{})".format) for shape in shapes]


def _copies(board: Board) -> int | None:
    """How often each digit stands in a solution, if houses that tile the board say so."""
    for houses in board.houses_by_kind.values():
        covered = {at for house in houses for at in house.cells}
        if len(covered) == len(houses) * board.size == board.cell_count:
            return len(houses)
    return None


def _reading(puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    notes = puzzle.notes
    entries = {
        "Symbols": key_to_symbols(puzzle),
        "Set by": notes.author,
        "Read": "\n".join(sentence(str(reading)) for reading in notes.readings),
        "Not enforced": "\n".join(map(sentence, notes.not_enforced)),
    }
    return ((name, text) for name, text in entries.items() if text)


def layers_message(solution: Solution) -> Message:
    """What to draw of a solution's layers, and those that can only be written out."""
    sheet = Sheet(solution.puzzle)
    paint_layers(solution, sheet)
    return {"layers": _elements(sheet.shapes), "lines": list(map(": ".join, sheet.captions))}


def on_grid(cells: Iterable[Cell], board: Board) -> list[int]:
    """The indices of those that the page has: it shows no cell of a layer."""
    return [board.index(cell) for cell in cells if not cell.layer]


def _groups(puzzle: Puzzle) -> Iterator[tuple[int, ...]]:
    """Cells that must differ. Those that only follow from a rule are for the player to find."""
    board = puzzle.board
    for place, cells in differing_cells(puzzle):
        marked = () if isinstance(place, str) else board.indices(place.cells_on(board))
        if not marked or set(marked).issuperset(cells):
            yield tuple(at for at in cells if at < board.cell_count)


def _labels(puzzle: Puzzle) -> list[list[str]]:
    """For each cell, the marks on it in words, for those who cannot see them."""
    board = puzzle.board
    labels: list[list[str]] = [[] for _ in puzzle.givens]
    for number, region in enumerate(board.jigsaw, 1):
        for at in region:
            labels[at].append(f"region {number}")
    for rule in puzzle.rules:
        label = str(rule)
        for at in set(on_grid(rule.cells_on(board), board)):
            labels[at].append(label)
    for own in labels:
        if len(own) > _MOST_LABELS:
            own[_MOST_LABELS - 1 :] = [f"and {len(own) - _MOST_LABELS + 1} more rules"]
    return labels


def step_message(step: Step, board: Board) -> Message:
    """The step's words, and what to draw for it."""

    def pairs(candidates: Iterable[Candidate]) -> list[tuple[int, int]]:
        shown = (each for each in candidates if not each.cell.layer)
        return [(board.index(cell), board.digit_of(value)) for cell, value in shown]

    title = spoken(step.technique)
    text, *lines = step.text.splitlines()
    claims = [link.candidate for link in step.links]
    return {
        "title": title,
        "text": text.replace(f"technique {step.technique}", f"technique “{title}”"),
        "lines": [line.strip() for line in lines],
        "area": sorted({at for house in step.houses for at in house.cells}),
        "cells": on_grid(step.cells, board),
        "pattern": pairs([*step.pattern, *claims]),
        "placements": pairs(step.placements),
        "eliminations": pairs(step.eliminations),
        # For each line of a chain: its candidate (none in a layer), its truth, and its causes.
        "links": [
            (pairs([link.candidate]), link.holds, pairs(claims[at] for at in link.causes))
            for link in step.links
        ],
    }


def mistakes_message(cells: tuple[Cell, ...], game: Game) -> Message:
    board = game.puzzle.board
    marked = [cell for cell in cells if not game.digits[board.index(cell)]]
    lack = f" The pencil marks in {listed(marked)} leave out the right digit." if marked else ""
    return {
        "tone": "bad",
        "title": "1 mistake" if len(cells) == 1 else f"{len(cells)} mistakes",
        "text": f"Look again at {listed(cells)}.{lack}",
        "flagged": on_grid(cells, board),
    }
