"""Each rule's translation, on every back end, against the checker's filter of all grids."""

from functools import cache
from itertools import permutations, product
from random import Random

import pycosat
import pytest

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.checker import violation
from sudoku_cp.core.board import Board
from sudoku_cp.encode.cnf import ENCODINGS, Cnf
from sudoku_cp.puzzle import Puzzle
from sudoku_cp.rules.general import General
from sudoku_cp.translate import translate

LATIN, BOXED = Board(4), Board.of(4)
JIGSAW = Board.from_regions("aaabcabbccdbcddd")
EDGE = "r2c2 r2c3"
CASES = [
    (LATIN, r.Diagonal()),
    (LATIN, r.Diagonal(rising=True)),
    (LATIN, r.ExtraRegion("r1c1 r2c2 r3c4")),
    (LATIN, r.ExtraRegion("r1c1 r2c2 r3c4 r4c4")),
    (BOXED, r.Windoku()),
    (BOXED, r.DisjointGroups()),
    (BOXED, r.AntiKnight()),
    (LATIN, r.AntiKnight()),
    (LATIN, r.Odd("r1c1 r2c2")),
    (LATIN, r.Even("r1c1")),
    (LATIN, r.Minimum("r1c1 r1c2")),
    (LATIN, r.Maximum("r2c2")),
    (LATIN, r.Killer("r1c1 r1c2 r2c2", 7)),
    (LATIN, r.Killer("r1c1 r2c2")),
    (BOXED, r.Killer("r1c1 r1c2 r1c3", 8)),
    (LATIN, r.LittleKiller("r1c2", "down-right", 7)),
    (LATIN, r.LittleKiller("r4c1", "up-right", 6)),
    (LATIN, r.LittleKiller("r3c4", "up-left", 9)),
    (LATIN, r.LittleKiller("r1c2", "down-left", 4)),
    (LATIN, r.Arrow("r1c1", "r1c2 r2c3")),
    (LATIN, r.Arrow("r1c1 r1c2", "r2c3 r2c4 r3c2 r3c1 r4c2")),
    (LATIN, r.DoubleArrow("r1c1 r2c1 r2c2 r3c3")),
    (BOXED, r.RegionSumLine("r1c1 r2c1 r3c2 r4c2 r4c3")),
    (BOXED, r.RegionSumLine("r1c1 r1c2 r1c3 r1c4 r2c2 r2c1")),
    (JIGSAW, r.RegionSumLine("r1c1 r1c2 r2c3 r2c4")),
    (LATIN, r.ZipperLine("r1c1 r2c2 r2c3 r3c3 r4c4")),
    (LATIN, r.ZipperLine("r1c1 r2c2 r2c3 r3c3")),
    (LATIN, r.Thermometer("r1c1 r2c2 r3c2")),
    (LATIN, r.SlowThermometer("r1c1 r2c2 r3c3 r3c4")),
    (LATIN, r.Palindrome("r1c1 r2c1 r3c2 r4c2 r4c3")),
    (LATIN, r.Renban("r1c1 r2c2 r2c3")),
    (LATIN, r.Nabner("r1c1 r2c2")),
    (LATIN, r.Whisper("r1c1 r1c2 r2c2 r2c1 r1c1")),
    (LATIN, r.Whisper("r1c1 r2c2 r3c3", gap=3)),
    (LATIN, r.BetweenLine("r1c1 r2c2 r3c3 r3c4")),
    (LATIN, r.EntropicLine("r1c1 r2c2 r2c3 r3c3 r4c4")),
    (LATIN, r.ModularLine("r1c1 r2c2 r2c1 r1c1")),
    (LATIN, r.ModularLine("r1c1 r2c2")),
    (LATIN, r.WhiteDot(EDGE)),
    (LATIN, r.WhiteDot(EDGE, 2)),
    (LATIN, r.BlackDot(EDGE)),
    (LATIN, r.BlackDot(EDGE, 3)),
    (LATIN, r.XV(EDGE, 5)),
    (
        LATIN,
        r.NonConsecutive(
            exempt=[f"r{n}c2 r{n}c3" for n in range(1, 5)] + [f"r2c{n} r3c{n}" for n in range(1, 5)]
        ),
    ),
    (LATIN, r.NegativeRatio(3)),
    (LATIN, r.NegativeXV(exempt=[EDGE])),
    (LATIN, r.Clone("r1c1 r1c2", "r3c3 r3c4")),
    (LATIN, r.Quadruple("r1c1 r1c2 r2c1 r2c2", (1, 1, 3))),
    (LATIN, r.RowIndexer("r1c1 r2c1 r3c4")),
    (LATIN, r.ColumnIndexer("r1c1 r2c1 r3c4")),
    (BOXED, r.BoxIndexer("r1c2 r4c4")),
    (JIGSAW, r.BoxIndexer("r2c2")),
    (LATIN, r.Sandwich("left", 2, 0)),
    (LATIN, r.Sandwich("bottom", 1, 3)),
    (LATIN, r.XSum("right", 2, 6)),
    (LATIN, r.XSum("top", 3, 1)),
    (LATIN, r.Skyscraper("top", 2, 2)),
    (LATIN, r.Skyscraper("right", 4, 3)),
    (LATIN, r.HiddenSkyscraper("left", 2, 2)),
    (LATIN, r.NumberedRoom("bottom", 3, 4)),
    (LATIN, r.GreaterThan("r2c2 r1c2")),
    (LATIN, r.LockoutLine("r1c1 r2c2 r3c3")),
    (LATIN, r.ParityLine("r1c1 r1c2 r2c3")),
    (LATIN, r.SumLine("r1c1 r2c2 r2c3 r3c4", 5)),
    (LATIN, r.SumLine("r1c1 r1c2 r2c2 r2c1 r1c1", 5)),
    (LATIN, r.CountingCircles("r1c1 r2c2 r2c3")),
    (LATIN, r.RepeatingCage("r1c1 r1c2 r2c2", 5)),
    (LATIN, r.Palindrome("r1c1 r1c2 r2c2 r2c1 r1c1")),
    (JIGSAW, r.DisjointGroups()),
]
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


@cache
def latin_squares():
    squares = [()]
    for _ in range(4):
        squares = [
            square + row
            for square, row in product(squares, permutations(range(1, 5)))
            if all(digit not in square[at::4] for at, digit in enumerate(row))
        ]
    return squares


@cache
def filtered(puzzle):
    return sorted(grid for grid in latin_squares() if violation(puzzle, grid) is None)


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
