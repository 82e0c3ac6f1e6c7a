"""Repeats, rising difficulty and the examples of a book."""

from random import Random

import pytest
from pypdf import PdfReader
from support import SEVENTEEN

import sudoku_cp as scp
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.generator.isomorphism import scramble
from sudoku_cp.logic.effort import search_effort
from sudoku_cp.publishing.chapters import example_for
from sudoku_cp.publishing.examining import examine
from sudoku_cp.rules import NegativeRatio

PUZZLE = scp.parse(SEVENTEEN)
GRID = PUZZLE.with_givens(scp.solve(PUZZLE).solution.digits)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.pdf"


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (PUZZLE, "are the same puzzle"),
        (scramble(PUZZLE, Random(1)), "are isomorphic"),
        (GRID, "have the same solution grid"),
        (scramble(GRID, Random(1)), "have the same solution grid, turned"),
    ],
)
def test_a_repeat_is_named_with_its_original(path, other, words):
    [warning] = scp.book([PUZZLE, scp.generate(seed=1), other], path, jobs=1).warnings
    assert warning.startswith(f"puzzle 1 and puzzle 3 {words}")


def test_a_jigsaw_that_was_turned_with_its_regions_is_a_repeat(path):
    jigsaw = scp.generate(seed=1, rules="jigsaw", difficulty="easy", jobs=1)
    labels = {80 - at: label for label, cells in enumerate(jigsaw.board.regions) for at in cells}
    board = jigsaw.board.with_regions([labels[at] for at in range(81)])
    [warning] = scp.book([jigsaw, scp.Puzzle(board, jigsaw.givens[::-1])], path, jobs=1).warnings
    assert warning.startswith("puzzle 1 and puzzle 2 have the same solution grid, turned")


def test_a_moved_puzzle_is_named_by_both_of_its_numbers(path):
    [warning] = scp.book([PUZZLE, GRID], path, rising=True, jobs=1).warnings
    assert warning.startswith("puzzle 1 (input 2) and puzzle 2 (input 1) have")


def effort(puzzle):
    return search_effort(puzzle, Deadline(None))


def test_effort_counts_the_empty_cells_for_each_open_move():
    assert effort(GRID) == 0
    assert effort(GRID.with_given(1, 1, None).with_given(9, 9, None)) == 2 / 2 + 1 / 1
    assert effort(PUZZLE) == pytest.approx(effort(scramble(PUZZLE, Random(1))))


def test_easy_puzzles_of_one_rating_rise_by_effort(path):
    easy = [each.puzzle for each in scp.generate_many(6, seed=2, difficulty="easy", jobs=1)]
    assert {scp.rate(puzzle).rating for puzzle in easy} == {1.2}
    hard = scp.generate(seed=1, difficulty="hard", jobs=1)
    first, *numbers = scp.book([hard, *easy], path, rising=True, jobs=1).numbers
    efforts = [effort(easy[numbers.index(number)]) for number in range(1, 7)]
    assert first == 7
    assert efforts == sorted(set(efforts)) != [*map(effort, easy)]


@pytest.mark.parametrize(
    "order", [{"difficulty": "hard"}, {"rules": "windoku"}, {"rules": "killer", "size": 6}]
)
def test_an_example_is_sound_and_is_no_puzzle_of_the_book(order):
    puzzle = scp.generate(seed=1, jobs=1, **order)
    example = example_for([examine(None, False, ("", puzzle))], seed=1)
    assert example.puzzle != puzzle
    assert set(map(type, example.puzzle.rules)) == set(map(type, puzzle.rules))
    rows = scp.solve(example.puzzle).solution.rows
    for step in example.steps:
        assert all(rows[r - 1][c - 1] == digit for (r, c), digit in step.placements)
        assert all(rows[r - 1][c - 1] != digit for (r, c), digit in step.eliminations)


def test_a_chapter_is_named_by_its_marks_even_if_all_are_shown(path):
    kropki = scp.generate(seed=1, size=6, rules="kropki", jobs=1)
    scp.book(kropki.with_rules("non-consecutive", NegativeRatio()), path, chapters=True, jobs=1)
    opening = PdfReader(path).pages[4].extract_text()
    assert opening.startswith("6x6 Black dots, White dots: ")
    assert "holds the digits 1 to 6 once each" in " ".join(opening.split())
