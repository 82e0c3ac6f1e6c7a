"""The encodings that are there to be compared with the usual ones."""

from itertools import product
from random import Random

import pycosat
import pytest
from random_rules import BOARDS, blank, checked_solutions, fillings, random_rule
from support import CLASHING, SEVENTEEN

import sudoku_cp as scp
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.encode.at_most_one import CIRCUITS


@pytest.mark.parametrize(("name", "size"), list(product(CIRCUITS, [2, 3, 4, 9, 10, 17])))
def test_at_most_one_has_one_assignment_per_choice(name, size):
    circuit = CIRCUITS[name](size, Deadline())
    circuit.at_most_one([range(1, size + 1)])
    pairs = [(-a, -b) for group in circuit.exclusive for a, b in product(group, group) if a < b]
    found = [
        [v for v in each[:size] if v > 0] for each in pycosat.itersolve(circuit.clauses + pairs)
    ]
    assert sorted(found) == [[], *([v] for v in range(1, size + 1))]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.slow_except("boxed", "shaded")
def test_the_integer_model_has_the_checkers_solutions(board):
    rng = Random(board)
    for _ in range(4):
        puzzle = blank(BOARDS[board], random_rule(rng, BOARDS[board]))
        # A few givens keep the list short.
        grid = rng.choice(fillings(puzzle.board))[: puzzle.board.cell_count]
        puzzle = puzzle.with_givens(digit * (rng.random() < 0.4) for digit in grid)
        found = scp.solutions(puzzle, encoding="integer")
        assert sorted(s.digits + s.layer_digits for s in found) == checked_solutions(puzzle)


def test_an_encoding_picks_its_solver_or_is_refused():
    result = scp.solve(SEVENTEEN, encoding="integer")
    assert (result.stats.backend, result.status) == ("cpsat", "unique")
    assert scp.check(CLASHING, encoding="integer").status == "none"
    for backend, encoding in (("sat", "integer"), ("cpsat", "sequential"), ("auto", "tiny")):
        with pytest.raises(scp.UsageError, match=encoding):
            scp.solve(SEVENTEEN, backend=backend, encoding=encoding)
