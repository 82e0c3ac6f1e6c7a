"""Implied constraints hold in the grid that a puzzle was made from, and say what a player would."""

from random import Random

import pytest

import sudoku_cp as scp
from sudoku_cp import rules
from sudoku_cp.backends.mrv import Mrv
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.core.masks import bit
from sudoku_cp.model import Sum, presolve
from sudoku_cp.model.propagation import supported
from sudoku_cp.translate import translate


def hold_in(grid, constraints):
    assert constraints and all(each.implied for each in constraints)
    return all(all(supported(each, [bit(grid[at]) for at in each.cells])) for each in constraints)


@pytest.mark.parametrize("seed", range(4))
def test_leftover_sums_hold_even_where_cages_overlap(seed):
    [made] = scp.generate_many(1, seed=seed, rules="killer", jobs=1)
    grid, board, rng = made.solution.digits, made.puzzle.board, Random(seed)
    more = [rng.sample(house.cells, 3) for house in rng.sample(board.houses, 9)]
    cages = [rules.Killer(tuple(map(board.cell, c)), sum(grid[at] for at in c)) for c in more]
    assert hold_in(
        grid, presolve.leftover_sums(translate(made.puzzle.with_rules(*cages)), Deadline())
    )


def test_the_rule_of_45_names_its_house():
    cages = rules.Killer("r1c1 r1c2 r1c3 r1c4", 10), rules.Killer("r1c5 r1c6 r1c7 r1c8", 26)
    [leftover] = presolve.leftover_sums(
        translate(scp.Puzzle.empty().with_rules(*cages)), Deadline()
    )
    assert (leftover, leftover.source) == (Sum((8,), (1,), (9,)), "row 1")


@pytest.mark.parametrize("seed", range(3))
def test_jigsaw_leftovers_hold(seed):
    [made] = scp.generate_many(1, seed=seed, size=6, rules="jigsaw", jobs=1)
    found = presolve.leftover_digits(translate(made.puzzle), Deadline())
    assert hold_in(made.solution.digits, found)


@pytest.mark.parametrize("seed", range(4))
def test_sums_that_are_high_or_low_combine(seed):
    [made] = scp.generate_many(1, seed=seed, jobs=1)
    grid, board = made.solution.digits, made.puzzle.board
    ranked = sorted(range(81), key=grid.__getitem__)
    lines = [ranked[start:30:5] for start in range(5)] + [ranked[60::3], ranked[60::4]]
    sums = [rules.Sum(tuple(map(board.cell, c)), (sum(grid[at] for at in c),)) for c in lines]
    found = presolve.extreme_combinations(translate(made.puzzle.with_rules(*sums)), Deadline())
    assert hold_in(grid, found)
    assert len(found[0].cells) > 12


def test_a_sum_splits_into_its_largest_parts_first():
    line = Sum((0, 1, 2, 3, 4, 5), (1, 1, 1, 1, 1, -1), (0,))
    groups = [frozenset({0, 1}), frozenset({1, 2, 3, 5})]
    assert presolve.different_parts(line, groups) == [
        ((1, 2, 3), 1),
        ((0,), 1),
        ((4,), 1),
        ((5,), -1),
    ]


def test_counting_circles_add_up_to_their_number():
    circles = rules.CountingCircles("r1c1 r2c3 r3c2 r4c4 r1c4")
    model = translate(scp.Puzzle.empty(4).with_rules(circles))
    implied = presolve.count_choices(model, Deadline())
    choice, total = implied
    assert (len(choice.options), total.totals) == (2, (2 * 2 + 3 * 3, 1 + 4 * 4))
    grids = Mrv(model).search(Deadline(), None).solutions
    assert grids and all(hold_in(grid, implied) for grid in grids)


def test_a_connected_group_learns_its_size_from_a_count():
    blank = scp.Puzzle.empty(shape="3x3", digits="1-4", boxes=False)
    cells = blank.board.cells
    puzzle = blank.with_rules(rules.Connected((1, 2)), rules.Count(cells, (1, 2), (5,)))
    model = translate(puzzle)
    assert presolve.size_of(model.constraints[-2], model.constraints) == 5
    puzzle = puzzle.with_given(1, 1, 1)
    assert scp.count(puzzle).count == scp.count(puzzle, backend="mrv").count > 0
