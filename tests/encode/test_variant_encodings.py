import json
from itertools import combinations

import pycosat
import pytest
from support import ROOT, SEVENTEEN, public

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.backends import open_backend
from sudoku_cp.core.board import Board
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.core.errors import LimitError
from sudoku_cp.core.masks import full_mask
from sudoku_cp.encode import variants
from sudoku_cp.encode.cnf import Cnf
from sudoku_cp.formats.links import read_link
from sudoku_cp.model import AllDifferent, Model, Sum
from sudoku_cp.model.presolve import digit_sets, leftover_sums
from sudoku_cp.model.propagation import arc_count, unroll
from sudoku_cp.puzzle import Puzzle
from sudoku_cp.translate import translate


def test_the_reduced_formula_repeats_no_exclusion_and_mentions_a_given_once():
    puzzle = scp.parse(SEVENTEEN)
    cnf = Cnf(translate(puzzle))
    exclusions = [frozenset(clause) for clause in cnf if clause[0] < 0]
    assert len(exclusions) == len(set(exclusions))
    given = {cnf.literals[cell][digit] for cell, digit in enumerate(puzzle.givens) if digit}
    assert sum(abs(literal) in given for clause in cnf for literal in clause) == 17


def test_a_long_at_most_one_has_one_assignment_per_choice():
    size = 18
    model = Model(Board(size), (full_mask(size),) * 2, (AllDifferent((0, 1)),))
    cnf = Cnf(model)
    assert cnf.variable_count > 2 * size
    found = list(map(cnf.decode, pycosat.itersolve(cnf, vars=cnf.variable_count)))
    assert len(found) == len(set(found)) == size * (size - 1)


def test_digit_sets_are_all_the_combinations():
    cells, masks = (0, 1, 2, 3), [full_mask(9)] * 4
    for total in range(8, 33):
        wanted = [each for each in combinations(range(1, 10), 4) if sum(each) == total]
        assert digit_sets(Sum(cells, (1,) * 4, total), [frozenset(cells)], masks) == wanted
    assert digit_sets(Sum(cells, (1,) * 4, 20), [frozenset(cells[1:])], masks) is None


def test_the_rule_of_45():
    cages = r.Killer("r1c1 r1c2 r1c3 r1c4", 10), r.Killer("r1c5 r1c6 r1c7 r1c8 r1c9 r2c9", 36)
    model = translate(Puzzle.empty().with_rules(*cages))
    assert leftover_sums(model, Deadline()) == [Sum((17,), (1,), 1)]


def test_cages_that_fill_the_board_with_the_wrong_total_need_no_search():
    [puzzle] = scp.read(ROOT / "examples/broken-killer.json")
    [impossible] = leftover_sums(translate(puzzle), Deadline())
    assert (impossible.weights, impossible.total) == ((0,), -1)


def test_a_cage_with_too_many_combinations_is_still_enforced():
    cells = [(row, column) for row in (1, 2) for column in (1, 2, 3, 4)]
    puzzle = Puzzle.empty(16).with_rules(r.Killer(cells, 68))
    rows = scp.solve(puzzle, backend="cadical", first=True).solution.rows
    assert sum(rows[0][:4] + rows[1][:4]) == 68


class Polls(Deadline):
    """Runs out after a number of looks at it."""

    def __init__(self, count):
        super().__init__()
        self.left = count

    def check(self):
        self.left -= 1
        if self.left < 0:
            raise LimitError("out of polls")


@pytest.mark.parametrize("backend", ["cadical", "cpsat", "csp", "mrv"])
def test_the_clock_is_read_inside_one_huge_constraint(backend):
    size = 49
    [automaton] = r.XSum("left", 1, 600).translate(Board(size))
    model = Model(Board(size), (full_mask(size),) * size, (automaton,))
    with open_backend(backend, model) as solver:
        assert solver.search(Polls(500)).reason == "out of polls"


def test_cadical_forgets_the_solutions_that_an_earlier_call_blocked():
    with open_backend("cadical", translate(Puzzle.empty(4).with_rules("diagonal"))) as solver:
        assert [solver.search(Deadline(), limit).count for limit in (5, None, None)] == [5, 48, 48]


@pytest.mark.parametrize("backend", ["auto", "sat"])
@pytest.mark.slow_except("auto")
def test_the_public_variants_are_unique_with_the_published_solution(backend):
    lines = public("variants/expected.jsonl").read_text().splitlines()
    assert len(lines) == 40
    for expected in map(json.loads, lines):
        puzzle = read_link(expected["link"], "").puzzle
        result = scp.solve(puzzle, backend=backend, timeout=60)
        assert result.status == "unique", expected["file"]
        assert list(result.solution.digits) == expected["solution"]


@pytest.mark.parametrize("backend", ["sat", "cadical", "cpsat"])
def test_too_many_arcs_are_refused_before_any_is_made(backend, monkeypatch):
    monkeypatch.delattr(variants, "unroll")
    snake = [(row, c if row % 2 else 26 - c) for row in range(1, 26) for c in range(1, 26)]
    result = scp.solve(Puzzle.empty(25).with_rules(r.RegionSumLine(snake)), backend=backend)
    assert result.status == "unknown" and "1,000,000 steps" in result.stats.reason


@pytest.mark.parametrize("totals", [(0,), (3, 11), (99,)])
def test_arcs_are_counted_as_they_are_unrolled(totals):
    each, masks = Sum((0, 1, 2, 3), (2, -3, 1, 1), totals), [0b10111, 0b11010, 0b1, 0b111111]
    assert arc_count(each, masks) == sum(map(len, unroll(each, masks)))
