import pickle

import pytest
from rated_puzzles import NESTED, RATED, needing
from support import CLASHING, TWO_SOLUTIONS

import sudoku_cp as scp
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.core.errors import LimitError
from sudoku_cp.logic import budget, catalog
from sudoku_cp.logic.catalog import technique_named
from sudoku_cp.logic.chains.finder import length_increment
from sudoku_cp.logic.rating import grade, level_of


@pytest.mark.parametrize(
    ("puzzle", "rating", "technique"), RATED, ids=lambda value: str(value)[:24]
)
def test_the_rating_is_sudoku_explainers(puzzle, rating, technique):
    result = scp.rate(puzzle)
    assert (result.rating, result.technique, result.estimated) == (rating, technique, False)
    assert technique_named(technique).lowest <= rating <= technique_named(technique).highest


@pytest.mark.parametrize(
    ("rating", "level"),
    [(0, "easy"), (1.2, "easy"), (1.5, "medium"), (2.3, "medium"), (2.5, "hard"), (4.9, "hard"),
     (5.0, "diabolical"), (8.9, "diabolical"), (9.0, "extreme")],
)  # fmt: skip
def test_levels(rating, level):
    assert level_of(rating) == level


def test_length_increments():
    sizes = [4, 6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27, 34, 35, 50, 51]
    tenths = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8]
    assert [length_increment(size) for size in sizes] == [each / 10 for each in tenths]


def test_the_scale_rises():
    assert [each.lowest for each in catalog.RATED] == sorted(each.lowest for each in catalog.RATED)


@pytest.mark.parametrize(("puzzle", "status"), [(TWO_SOLUTIONS, "multiple"), (CLASHING, "none")])
def test_no_rating_without_exactly_one_solution(puzzle, status):
    result = scp.rate(puzzle)
    assert (result.status, result.rating, result.level, result.technique) == (status, *[None] * 3)


def test_a_full_grid_needs_no_technique():
    result = scp.rate(scp.solve(needing("bug")).solution.to_line())
    assert (result.rating, result.level, result.technique) == (0.0, "easy", None)


def test_a_timeout_is_unknown():
    result = scp.rate(NESTED, timeout=0.01)
    assert (result.status, result.rating) == ("unknown", None)
    with pytest.raises(LimitError):
        grade(NESTED, deadline=Deadline(0))


@pytest.mark.slow
def test_nested_chains_are_estimated():
    result = scp.rate(NESTED)
    assert (result.technique, result.estimated, result.level) == ("nested-chain", True, "extreme")
    assert pickle.loads(pickle.dumps(result)) == result


def test_running_out_of_work_gives_a_variant_no_rating(monkeypatch):
    monkeypatch.setattr(budget, "_WORK_ON_9X9", 1000)
    result = scp.rate(NESTED)
    assert (result.status, result.rating) == ("unique", None)


def test_running_out_of_work_marks_a_classic_rating_as_estimated(monkeypatch):
    monkeypatch.setattr(budget, "_WORK_ON_9X9", 1000)
    assert scp.rate(needing("dynamic-chain")).estimated


@pytest.mark.parametrize("rated", [each for each in RATED if each.rating < 8][::3], ids=str)
def test_a_ceiling_rejects_exactly_the_harder_puzzles(rated):
    puzzle = scp.parse(rated.puzzle)
    assert grade(puzzle, ceiling=rated.rating) == grade(puzzle)
    assert grade(puzzle, ceiling=rated.rating - 0.05) is None


def test_a_position_refuses_givens_that_clash():
    with pytest.raises(scp.UsageError, match="r1c2 clashes"):
        scp.Position.of(scp.parse(CLASHING))
