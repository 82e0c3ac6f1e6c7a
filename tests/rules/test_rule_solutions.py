"""Each rule's translation, on every back end, against the checker's filter of all grids."""

from itertools import permutations
from random import Random

import pycosat
import pytest
from rule_cases import BOXED, CASES, LATIN, filtered, latin_squares

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.checker import violation
from sudoku_cp.core.board import Board
from sudoku_cp.encode.cnf import ENCODINGS, Cnf
from sudoku_cp.puzzle import Puzzle
from sudoku_cp.rules.general import General
from sudoku_cp.translate import translate

IMPOSSIBLE = [
    (LATIN, r.AntiKnight(), r.AntiKing()),
    (LATIN, r.Killer("r1c1 r1c2", 8)),
    (LATIN, r.Killer("r1c1 r1c2 r2c2 r3c3 r4c4")),
    (LATIN, r.Renban("r1c1 r1c2 r2c2 r3c3 r4c4")),
    (LATIN, r.Thermometer("r1c1 r1c2 r2c2 r3c3 r4c4")),
    (LATIN, r.EntropicLine("r1c1 r1c2 r1c1")),
    (LATIN, r.LittleKiller("r1c1", "down-right", 999_999)),
    (LATIN, r.Sandwich("left", 1, 2), r.Sandwich("right", 1, 3)),
    (LATIN, r.XSum("left", 1, 0)),
    (LATIN, r.DoubleArrow("r1c1 r1c2")),
    (BOXED, r.Killer("r1c1 r1c2", 3), r.Killer("r1c3 r1c4", 6)),
]
BACKENDS = ["sat", "cadical", "cpsat", "csp", "mrv", "native"]


def blank(board, *rules):
    return Puzzle(board, (0,) * board.cell_count, rules)


def found(puzzle, backend):
    return sorted(each.digits for each in scp.solutions(puzzle, backend=backend))


def assignments(puzzle, encoding="reduced"):
    cnf = Cnf(translate(puzzle), encoding)
    assert cnf.clause_count == len(cnf.clauses)
    return sorted(map(cnf.decode, pycosat.itersolve(cnf, vars=cnf.variable_count)))


def test_the_cases_cover_every_named_rule():
    assert len(latin_squares()) == 576
    # Anti-king leaves no 4x4 with boxes, and has a test of its own on a 6x6.
    assert {type(rule) for _, rule in CASES} | {r.AntiKing} == {
        kind for kind in r.KINDS.values() if not issubclass(kind, General)
    }


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("board", "rule"), CASES, ids=lambda each: getattr(each, "kind", str)())
@pytest.mark.slow_except("-sat", "-native")
def test_solution_set_equals_the_checkers_filter(board, rule, backend):
    puzzle = blank(board, rule)
    assert 0 < len(filtered(puzzle)) < len(filtered(blank(board)))
    assert found(puzzle, backend) == filtered(puzzle)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.slow_except("reduced")
def test_a_formula_has_one_assignment_per_solution(encoding):
    for board, rule in CASES:
        puzzle = blank(board, rule).with_given(4, 3, 2)
        assert assignments(puzzle, encoding) == filtered(puzzle), rule


@pytest.mark.parametrize("backend", BACKENDS)
def test_impossible_rules_have_no_solution(backend):
    for case in IMPOSSIBLE:
        assert found(blank(*case), backend) == filtered(blank(*case)) == [], case


@pytest.mark.parametrize("backend", BACKENDS)
def test_anti_king(backend):
    plain = scp.parse("123456" + "456123" + "2" + "." * 23)
    puzzle = plain.with_rules("anti-king")
    everything = found(plain, "mrv")
    wanted = [grid for grid in everything if violation(puzzle, grid) is None]
    assert 0 < len(wanted) < len(everything)
    assert found(puzzle, backend) == wanted


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_implied_sums_lose_no_solution(seed):
    random = Random(seed)
    grid = random.choice(filtered(blank(BOXED)))
    cages = []
    for _ in range(4):
        near = random.choice(BOXED.houses).cells + tuple(random.sample(range(16), 1))
        cells = {grid[at]: BOXED.cell(at) for at in random.sample(near, 3)}
        cages.append(r.Killer(cells.values(), sum(cells)))
    puzzle = blank(BOXED, *cages)
    assert grid in filtered(puzzle)
    assert assignments(puzzle) == filtered(puzzle)


@pytest.mark.parametrize(
    "kind", [r.Sandwich, r.XSum, r.Skyscraper, r.HiddenSkyscraper, r.NumberedRoom]
)
@pytest.mark.parametrize(
    "board", [Board(5), Board(5, lowest=0), Board(5, height=3, width=3)], ids=repr
)
def test_outside_clues_accept_exactly_their_lines(kind, board):
    lines = list(permutations(board.values, board.width))
    for value in range(17):
        rule = kind("left", 1, value)
        machine = rule.machine(board)
        for line in lines:
            state = machine.start
            for digit in line:
                state = None if state is None else machine.step(state, digit)
            is_accepted = state is not None and machine.accepts(state)
            assert is_accepted == (rule.measure(list(line), board) == value), (value, line)


def test_the_hidden_windows_follow_from_the_four_that_are_drawn():
    board = Board.of(9)
    drawn = [r.ExtraRegion(window) for window in r.Windoku().windows(board)]
    assert [(str(each.cells[0]), len(each.cells)) for each in drawn] == [
        (corner, 9) for corner in ("r2c2", "r2c6", "r6c2", "r6c6")
    ]
    grid = scp.solve(blank(board, *drawn), first=True).solution.digits
    groups = list(r.Windoku().translate(board))
    assert [len({grid[at] for at in group.cells}) for group in groups] == [9] * 9
