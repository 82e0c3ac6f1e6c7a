"""The setter's repertoire. test_open_model.py checks its soundness under random rules."""

from random import Random

import pytest
from random_rules import BOARDS, blank, checked_solutions, random_rule

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.logic.catalog import EXPLAINING, easiest, technique_named


def first(technique, *rules):
    position = scp.Position.of(scp.Puzzle.empty(9).with_rules(*rules))
    return next(technique_named(technique).find(position))


def test_a_thermometer_takes_one_step():
    puzzle = scp.Puzzle.empty(9).with_rules(r.Thermometer("r1c1 r1c2 r1c3 r1c4 r1c5"))
    [step] = scp.explain(puzzle, techniques="rule").steps
    assert "digits rise from the bulb" in step.text
    assert (len(step.cells), len(step.eliminations)) == (5, 20)


def test_arrows_in_one_box_are_bounded_together():
    arrows = r.Arrow("r1c4", "r1c3 r1c2 r1c1"), r.Arrow("r4c1", "r3c1 r2c1")
    step = first("sum-bounds", *arrows)
    assert "The total of box 1 is 45" in step.text
    assert {((1, 4), 5), ((4, 1), 5)} <= set(step.eliminations)


def test_equal_cells_share_their_candidates():
    step = first("equal-cells", r.Palindrome("r3c3 r4c3 r4c4"), r.Odd("r3c3"))
    assert set(step.eliminations) == {((4, 4), digit) for digit in (2, 4, 6, 8)}


@pytest.mark.parametrize("name", ["boxed", "from 0", "spare digits", "shaded"])
def test_steps_come_from_the_position_alone(name):
    """Without any solver, they are the steps of `explain` and hold in every solution."""
    rng, board, count = Random(name), BOARDS[name], 0
    usable = [technique for technique in EXPLAINING if not technique.needs_unique]
    for _ in range(8):
        puzzle = blank(board, random_rule(rng, board), random_rule(rng, board))
        if len(solutions := checked_solutions(puzzle)) < 2:
            continue
        position = scp.Position.of(puzzle)
        for step in scp.explain(puzzle).steps:
            assert easiest(position.with_full_budget(), usable) == step
            position, count = position.after(step), count + 1
        for solution in solutions:
            for digit, placed, mask in zip(solution, position.digits, position.masks):
                assert digit == placed or mask >> digit - 1 & 1
    assert count
