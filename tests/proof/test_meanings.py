"""A certificate's formula must admit exactly the grids that the checker does."""

from random import Random

import pytest
from pysat.solvers import Minisat22
from random_rules import BOARDS, blank, checked_solutions, random_rule

from sudoku_cp import rules as r
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.proof.formula import Formula


def admitted(puzzle):
    size, count = puzzle.size, len(puzzle.board.variables)
    clauses = Formula(puzzle, (), 2, Deadline()).clauses[:-1]
    used = {
        abs(literal) for clause in clauses for literal in clause if abs(literal) <= size * count
    }
    found = []
    with Minisat22() as solver:
        for clause in clauses:
            solver.add_clause(clause)
        while solver.solve():
            chosen = [literal for literal in solver.get_model()[: size * count] if literal in used]
            found.append(tuple((variable - 1) % size + 1 for variable in chosen))
            solver.add_clause([-variable for variable in chosen])
    return sorted(found)


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.slow_except("boxed", "shaded")
def test_random_rules(name):
    rng, board = Random(name), BOARDS[name]
    # Listing the solutions is what takes time, and one board has 46,656.
    for _ in range(2 if name == "regions" else 15):
        puzzle = blank(board, *(random_rule(rng, board) for _ in range(rng.randint(1, 2))))
        puzzle = puzzle.with_given(*rng.choice(board.cells), rng.choice(board.values))
        assert admitted(puzzle) == checked_solutions(puzzle), puzzle.rules


@pytest.mark.parametrize("negated", [False, True])
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("regions", r.UnknownRegions()),
        ("no lines", r.SumLine("r1c1 r1c2 r2c2 r2c1 r1c1", 3)),
        ("no lines", r.Pattern("r1c1 r1c2 r1c3 r2c1 r2c2", "((0?1?)*2){2,}(0|1{0})")),
        ("no lines", r.Relation("r1c1 r1c2 r1c1", [(0, 1), (1, 0)], "all")),
        ("no lines", r.Palindrome("r1c1 r1c2 r2c2 r2c1 r1c1")),
        ("from 0", r.Arrow("r1c1 r1c2", "r2c1 r3c1")),
        ("from 0", r.XV("r1c1 r1c2", 3)),
        ("shaded", r.Clone("r1c1 r1c2", "shade:r1c1 r1c2")),
    ],
)
def test_cases_that_chance_seldom_draws(name, rule, negated):
    puzzle = blank(BOARDS[name], r.Not(rule) if negated else rule)
    puzzle = puzzle.with_given(2, 3, 1).with_given(1, 3, 2)
    assert admitted(puzzle) == checked_solutions(puzzle)
