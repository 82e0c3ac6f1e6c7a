"""Ratings, hints and explanations on every kind of board, and with every kind of rule."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from random_rules import BOARDS, blank, checked_solutions, random_rule
from support import invoke, records

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.board import Board, Cell
from sudoku_cp.logic.catalog import TECHNIQUES, technique_named

FROM_ZERO = Board(6, (2, 3), lowest=0)
WIDE = Board(6, (2, 3), height=4, width=6)
SPARE_DIGITS = Board(7, (2, 3), height=6, width=6)


def assert_sound(position, solutions, techniques):
    """Of each technique's first few steps, whether or not one would be taken."""
    board = position.board
    truths = [
        {(cell, board.values[digit - 1]) for cell, digit in zip(board.variables, digits)}
        for digits in solutions
    ]
    for technique in techniques:
        if len(solutions) == 1 or not technique.needs_unique:
            for step in islice(technique.find(position.with_full_budget()), 5):
                for truth in truths:
                    assert truth.issuperset(step.placements), step
                    assert truth.isdisjoint(step.eliminations), step


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "regions"])
@pytest.mark.slow_except("spare", "counters")
def test_no_step_loses_a_solution_under_random_rules(name):
    rng, board, steps = Random(name), BOARDS[name], 0
    for _ in range(25):
        puzzle = blank(board, random_rule(rng, board), random_rule(rng, board))
        if not (solutions := checked_solutions(puzzle)):
            continue
        # Givens from one solution, until few solutions are left or that one alone.
        wanted, most = rng.choice(solutions), rng.choice([1, 1, 4])
        for at in rng.sample(range(board.cell_count), board.cell_count):
            if len(solutions) > most:
                solutions = [each for each in solutions if each[at] == wanted[at]]
                puzzle = puzzle.with_given(*board.cell(at), board.values[wanted[at] - 1])
        explanation = scp.explain(puzzle)
        assert len(solutions) == 1 or explanation.stalled
        assert explanation.stalled or explanation.positions[-1].digits == wanted
        for position in explanation.positions[:-1:4]:
            assert_sound(position, solutions[:20], TECHNIQUES[:-1])
        steps += len(explanation.steps)
    assert steps > 5


@pytest.mark.parametrize(
    "order",
    [
        {"rules": "samurai", "size": 4},
        {"rules": "samurai", "size": 6},
        {"rules": "latin", "size": 7},
        {"size": FROM_ZERO},
        {"size": FROM_ZERO, "rules": "killer"},
        {"size": WIDE},
        {"size": SPARE_DIGITS},
    ],
    ids=["samurai 4", "samurai 6", "latin", "from 0", "killer from 0", "wide", "spare digits"],
)
@pytest.mark.slow_except("4", "latin", "wide")
def test_other_boards_are_explained_to_the_end(order):
    for made in scp.generate_many(2, seed=1, jobs=1, minimal=True, **order):
        explanation = scp.explain(made.puzzle)
        assert explanation.positions[-1].digits == made.solution.digits
        assert scp.rate(made.puzzle).rating == max(step.difficulty for step in explanation.steps)
        for position in explanation.positions[: -1 : made.puzzle.board.cell_count // 3]:
            assert_sound(position, [made.solution.digits], TECHNIQUES[:-1])


def test_digits_from_0_are_shown_as_their_values():
    ones = scp.generate(seed=2, size=6, minimal=True, min_rating=6.5)
    zeros = replace(ones, board=FROM_ZERO)
    for one, zero in zip(scp.explain(ones).steps, scp.explain(zeros).steps, strict=True):
        lowered = [(cell, digit - 1) for cell, digit in one.placements + one.eliminations]
        assert [*zero.placements, *zero.eliminations] == lowered
        assert all(f"{cell} is {value}" in zero.text for cell, value in zero.placements)
    result = scp.hint(zeros)
    [(cell, value)] = result.steps[0].placements
    assert value in result.position.candidates(cell) <= set(range(6))
    [record] = records(invoke("hint", "--format", "jsonl", stdin=scp.convert(zeros, "json")))
    assert record["steps"][0]["placements"] == [f"{cell}={value}"]


def test_a_players_entries_are_read_as_values():
    puzzle = scp.generate(seed=1, size=FROM_ZERO)
    solution = scp.solve(puzzle).solution.to_line()
    assert scp.hint(puzzle, position=solution).solved
    at = puzzle.givens.index(0)
    wrong = "." * at + ("1" if solution[at] == "0" else "0") + "." * (35 - at)
    assert scp.hint(puzzle, position=wrong).mistakes == (puzzle.board.cell(at),)
    document = scp.convert(puzzle, "json")
    assert "wrong:" in invoke("hint", "--position", wrong, stdin=document).stdout


def test_the_rule_of_45_counts_in_values():
    puzzle = scp.Puzzle.empty(4, digits="0-3").with_rules(r.Killer(["r1c1", "r1c2", "r1c3"], 6))
    step = next(technique_named("rule-of-45").find(scp.Position.of(puzzle)))
    assert "r1c4 = 0." in step.text


def test_a_short_house_need_not_hold_every_digit():
    puzzle = scp.Puzzle.empty(shape="2x2", digits="1-3", boxes=False)
    puzzle = puzzle.with_given(1, 1, 1).with_given(2, 2, 1)
    explanation = scp.explain(puzzle, techniques="all")
    assert (explanation.status, explanation.steps) == ("multiple", ())


def test_a_fish_is_found_in_the_last_grid_of_a_samurai():
    position = scp.Position.of(scp.Puzzle.empty("samurai"))
    cells = [Cell(row, column) for row in (17, 20) for column in range(13, 22)]
    gone = tuple(scp.Candidate(cell, 5) for cell in cells if cell.column not in (16, 20))
    [step] = technique_named("x-wing").find(position.after(scp.Step("", 0, "", eliminations=gone)))
    rows = {13, 14, 15, 16, 18, 19, 21}
    assert set(step.eliminations) == {((row, column), 5) for row in rows for column in (16, 20)}


def test_a_layer_is_part_of_the_solution():
    grid = scp.generate(seed=1, size=4).with_layer("shade")
    shaded_if_even = [(1, 1), (2, 2), (3, 1), (4, 2)]
    rules = [r.Table([cell, f"shade:{cell}"], shaded_if_even) for cell in grid.board.cells]
    puzzle = grid.with_rules(*rules)
    solution = scp.solve(puzzle).solution
    assert scp.explain(puzzle).positions[-1].digits == solution.digits + solution.layer_digits
    assert scp.rate(puzzle).technique == "last-cell"
    assert scp.explain(puzzle, techniques="singles").stalled
    shown = invoke("explain", "--format", "pretty", stdin=scp.convert(puzzle, "json")).stdout
    assert "shade:r1c1" in shown
    assert "\nshade:\n" in shown


def test_regions_that_the_solver_must_find():
    chaos = scp.Puzzle.empty(4, boxes=False).with_layer("region", 4)
    chaos = chaos.with_rules(r.UnknownRegions("region"))
    first = next(scp.solutions(chaos))
    puzzle = chaos.with_givens(first.digits[:12] + (0,) * 4)
    solutions = [each.digits + each.layer_digits for each in scp.solutions(puzzle)]
    explanation = scp.explain(puzzle)
    assert explanation.stalled
    assert any(step.technique == "long-rule" for step in explanation.steps)
    for position in explanation.positions:
        assert_sound(position, solutions, TECHNIQUES[:-1])
