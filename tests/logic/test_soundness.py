"""No step of any technique, taken or not, may contradict a solution."""

import random
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings, strategies as st
from rated_puzzles import RATED, before, needing

import sudoku_cp as scp
from sudoku_cp.logic import Position
from sudoku_cp.logic.catalog import TECHNIQUES, technique_named
from sudoku_cp.rules import Killer


def assert_sound(step, solution):
    rows = solution.rows
    assert step.placements or step.eliminations
    assert all(rows[row - 1][column - 1] == digit for (row, column), digit in step.placements), step
    assert all(rows[row - 1][column - 1] != digit for (row, column), digit in step.eliminations), (
        step
    )


def assert_all_sound(position, solutions, techniques):
    for technique in techniques:
        for step in islice(
            technique.find(position.with_full_budget()), 1 if technique.lowest >= 7.5 else 20
        ):
            for solution in solutions:
                assert_sound(step, solution)


@pytest.mark.parametrize("rated", RATED[::2], ids=lambda each: f"{each.rating}-{each.technique}")
@pytest.mark.slow_except("single", "wing", "loop")
def test_classic_puzzles(rated):
    explanation, solution = scp.explain(rated.puzzle), scp.solve(rated.puzzle).solution
    assert explanation.positions[-1].digits == solution.digits
    hardest = max(explanation.steps, key=lambda step: step.difficulty)
    assert (hardest.difficulty, hardest.technique) == (rated.rating, rated.technique)
    position = explanation.positions[explanation.steps.index(hardest)]
    assert_all_sound(position, [solution], [each for each in TECHNIQUES if each.lowest < 9.5])


@settings(max_examples=30)
@given(
    seed=st.integers(0, 10**6),
    rules=st.sampled_from([(), ("diagonal",), ("jigsaw",), ("killer",), ("anti-king",),
                           ("anti-knight",), ("non-consecutive",)]),
)  # fmt: skip
@pytest.mark.slow
def test_small_variants(seed, rules):
    puzzle = scp.generate(seed=seed, size=6, rules=rules)
    solution = scp.solve(puzzle).solution
    techniques = [each for each in TECHNIQUES if each.lowest < 9.5]
    for position in scp.explain(puzzle, techniques=techniques).positions[::12]:
        assert_all_sound(position, [solution], techniques)


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
@pytest.mark.slow
def test_pencil_marks_with_several_solutions(seed):
    rng = random.Random(seed)
    grid = scp.solve(scp.generate(seed=seed, size=6)).solution
    marks = tuple(1 << digit - 1 | rng.getrandbits(6) for digit in grid.digits)
    puzzle = replace(scp.Puzzle.empty(6), candidates=marks)
    solutions = list(scp.solutions(puzzle, limit=50))
    techniques = [each for each in TECHNIQUES if len(solutions) == 1 or not each.needs_unique]
    assert_all_sound(Position.of(puzzle), solutions, techniques)
    for step in scp.explain(puzzle).steps:
        for solution in solutions:
            assert_sound(step, solution)


def test_sixteen_by_sixteen():
    puzzle = scp.generate(seed=1, size=16, clues=130)
    assert scp.explain(puzzle).positions[-1].digits == scp.solve(puzzle).solution.digits


def test_nested_chains():
    position, _ = before("dynamic-chain-plus")
    step = next(technique_named("nested-chain").find(position.with_full_budget()))
    assert_sound(step, scp.solve(needing("dynamic-chain-plus")).solution)
    assert "if it were" in step.text


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda each: each.name)
def test_each_technique_alone_copes_with_the_singles_that_it_leaves(technique):
    puzzle = scp.generate(seed=3, size=6)
    result = scp.explain(puzzle, techniques=[technique])
    solution, last = scp.solve(puzzle).solution, result.positions[-1]
    for step in result.steps:
        assert step.technique == technique.name
        assert_sound(step, solution)
    # It stops only when it has nothing more to say, and has lost no digit of the solution.
    assert not any(map(last.is_changed_by, technique.find(last.with_full_budget())))
    for placed, mask, digit in zip(last.digits, last.masks, solution.digits):
        assert placed == digit or mask >> digit - 1 & 1


@pytest.mark.parametrize("technique", ["unique-rectangle", "unique-loop", "bug"])
def test_a_rule_on_its_cells_switches_a_uniqueness_pattern_off(technique):
    puzzle = scp.parse(next(each.puzzle for each in RATED if each.technique == technique))
    explanation = scp.explain(puzzle)
    at = [step.technique for step in explanation.steps].index(technique)
    position, step = explanation.positions[at], explanation.steps[at]
    cell = step.cells[0]
    digit = scp.solve(puzzle).solution.rows[cell.row - 1][cell.column - 1]
    layout = Position.of(puzzle.with_rules(Killer([cell], digit))).layout
    assert step not in technique_named(technique).find(replace(position, layout=layout))
