"""Boards that are not the usual square, and the layers of their solutions."""

from dataclasses import replace

import pytest
from click import unstyle

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.puzzle import puzzle_of
from sudoku_cp.render.picture import artwork, draw, filled
from sudoku_cp.render.shapes import Polyline, Text
from sudoku_cp.render.terminal import coloured_grid

SMALL = scp.Puzzle.empty(shape="2x2", digits="1-2", boxes=False)


def shapes(grid, kind):
    return [
        shape for shape in filled(grid, artwork(puzzle_of(grid))).shapes if isinstance(shape, kind)
    ]


def solution_of(puzzle, *layer_digits):
    return scp.Solution(puzzle, (1, 2, 2, 1), layer_digits)


@pytest.mark.parametrize(
    ("puzzle", "names"),
    [
        (scp.Puzzle.empty(), []),
        (scp.Puzzle.empty("samurai"), ["Samurai"]),
        (scp.Puzzle.empty(4, grids="r1c1 r3c3"), ["Overlapping grids"]),
        (scp.Puzzle.empty(shape="6x8"), ["Digits 1 to 8"]),
        (scp.Puzzle.empty(4, digits="0-3"), ["Digits 0 to 3"]),
        (scp.Puzzle.empty(5, boxes=False), ["No boxes"]),
    ],
)
def test_each_digit_stands_in_its_cell_and_the_caption_says_what_is_unusual(puzzle, names):
    solution = scp.solve(puzzle, first=True).solution
    assert {text.anchor: int(text.text) for text in shapes(solution, Text)} == {
        (column + 0.5, row + 0.5): value
        for row, values in enumerate(solution.rows)
        for column, value in enumerate(values)
        if value is not None
    }
    picture = filled(puzzle, artwork(puzzle))
    assert (round(picture.height), round(picture.width)) == puzzle.board.extent
    assert [name for name, _ in artwork(puzzle).captions] == names


def test_no_line_crosses_a_gap_of_a_samurai():
    for line in shapes(scp.Puzzle.empty("samurai"), Polyline):
        xs, ys = zip(*line.points)
        assert min(xs) >= 12 or max(xs) <= 9 or min(ys) >= 6


def test_clues_show_values_where_digits_start_at_0():
    rules = r.Killer("r4c4", 0), r.Quadruple("r1c1 r1c2 r2c1 r2c2", [0, 3])
    puzzle = scp.Puzzle.empty(4, digits="0-3").with_rules(*rules)
    assert [text.text for text in shapes(puzzle, Text)] == ["0", "0 3"]


def test_a_shading_layer_shades_the_cells_of_its_highest_digit():
    solution = solution_of(SMALL.with_layer("shade", look="shading"), 1, 2, 1, 1)
    assert [min(each.points) for each in shapes(solution, Polyline) if each.fill] == [(1, 0)]


def test_other_layers_are_small_digits_or_written_out_or_hidden():
    puzzle = SMALL.with_layer("a").with_layer("b", shape="1x2").with_layer("c", look="none")
    solution = solution_of(puzzle, 2, 2, 1, 2, 2, 1, 1, 1, 1, 1)
    texts = [text.text for text in shapes(solution, Text)]
    assert texts == [*"2212", *"1221"]
    assert draw(solution).description == "Found in the layer b: 2 1"
    assert unstyle(coloured_grid(solution)) == "1 2\n2 1\n\na:\n2 2\n1 2\n\nb:\n2 1"


def test_found_regions_are_borders():
    puzzle = SMALL.with_layer("region").with_rules(r.UnknownRegions())
    solution = solution_of(puzzle, 1, 2, 1, 2)
    borders = [set(each.points) for each in shapes(solution, Polyline) if each.stroke == "answer"]
    assert borders == [{(x + dx, y) for dx in (0, 1) for y in (0, 2)} for x in (0, 1)]
    assert len(shapes(solution, Text)) == 4


def test_a_board_whose_lines_may_repeat_says_so():
    puzzle = replace(SMALL, board=replace(SMALL.board, lines=False))
    assert "A digit may repeat in a row or a column." in artwork(puzzle).text
