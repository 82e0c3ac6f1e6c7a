"""What stands in one place of a page: a grid, with its heading and its notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...logic.worked_example import WorkedExample
from ...puzzle import Puzzle, Solution
from ...rules.base import Caption
from ..painters.marks import shade
from ..picture import artwork, filled, framed
from ..shapes import Picture, Text
from ..sheet import Plane, Sheet
from .design import Least, NumberedPuzzle, Sizes


class Panel(NamedTuple):
    picture: Picture
    columns: int
    least_scale: float
    """The side of the smallest cell in which its digits and sums are legible, in points."""
    name: str = ""
    title: str = ""
    level: str = ""
    rule_names: str = ""
    notes: Sequence[Caption] = ()
    """What is spelled out under the grid."""
    answer: str = ""
    """The name of the panel whose page it points to."""


def question(numbered: NumberedPuzzle, sheet: Sheet, sizes: Sizes) -> Panel:
    """Familiar rules are only named, since the book explains them once."""
    puzzle = numbered.solution.puzzle
    return _panel(filled(puzzle, sheet), sheet, sizes.puzzles)._replace(
        name=f"Puzzle {numbered.number}",
        title=puzzle.title,
        rule_names=sheet.familiar_names,
        notes=sheet.unfamiliar,
    )


def answer(numbered: NumberedPuzzle, sizes: Sizes) -> Panel:
    """Its only notes are the layers that have no place on the board."""
    sheet = artwork(numbered.solution.puzzle, sizes.lettering)
    sheet.captions.clear()
    panel = _panel(filled(numbered.solution, sheet), sheet, sizes.answers)
    return panel._replace(name=f"Answer {numbered.number}", notes=sheet.unfamiliar)


def illustration(example: WorkedExample, sizes: Sizes) -> Panel:
    """The grid with its rows and columns numbered, and the cells that the moves change shaded."""
    puzzle, start = example.puzzle, example.start
    sheet = artwork(puzzle, sizes.lettering)
    changed = (mark.cell for step in example.steps for mark in step.placements + step.eliminations)
    shade(sheet, [cell for cell in dict.fromkeys(changed) if not cell.layer], "grey")
    grid: Puzzle | Solution = Solution(puzzle, example.end.grid_digits)
    if example.needs_candidates:
        grid = replace(puzzle, givens=start.grid_digits, candidates=start.masks)
    height, width = puzzle.board.extent
    # Beyond any clues that stand outside the grid.
    frame, size = framed(sheet.shapes, puzzle.board), 0.7 * sheet.digit_size
    edges = [((at - 0.5, frame.top - 0.35), at) for at in range(1, width + 1)]
    edges += [((frame.left - 0.35, at - 0.5), at) for at in range(1, height + 1)]
    sheet.add(Plane.LABELS, *(Text(at, str(number), size, fill="soft") for at, number in edges))
    panel = _panel(filled(grid, sheet), sheet, sizes.puzzles)
    return panel._replace(least_scale=max(panel.least_scale, sizes.small_text / size))


def _panel(picture: Picture, sheet: Sheet, least: Least) -> Panel:
    for_sums = least.cage_sum / sheet.lettering.cage_sum if sheet.has_cages else 0
    return Panel(picture, sheet.board.extent[1], max(least.digit / sheet.digit_size, for_sums))
