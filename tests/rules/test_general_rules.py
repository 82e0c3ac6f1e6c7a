"""Random rules on boards of every kind: whole solution sets, on every back end, by the checker."""

import json
import pickle
import re
from itertools import product
from random import Random

import pycosat
import pytest
from random_rules import BOARDS, blank, checked_solutions, fillings, random_rule

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.board import Board, Layer
from sudoku_cp.encode.cnf import ENCODINGS, Cnf
from sudoku_cp.formats.document import read_document, write_document
from sudoku_cp.rules import regex
from sudoku_cp.rules.compiling import as_general
from sudoku_cp.translate import translate

BACKENDS = ["sat", "cadical", "cpsat", "csp", "mrv", "native", "textbook"]


def found(puzzle, backend):
    return sorted(
        each.digits + each.layer_digits for each in scp.solutions(puzzle, backend=backend)
    )


def assignments(puzzle, encoding):
    cnf = Cnf(translate(puzzle), encoding)
    assert cnf.clause_count == len(cnf.clauses)
    return sorted(map(cnf.decode, pycosat.itersolve(cnf, vars=cnf.variable_count)))


def random_puzzles(name, count, seed=0):
    """Givens keep the solution sets small."""
    rng, board = Random(f"{name} {seed}"), BOARDS[name]
    for _ in range(count):
        grid = rng.choice(fillings(board))
        shown = rng.sample(range(board.cell_count), 5 if name == "regions" else 2)
        givens = [digit if at in shown else 0 for at, digit in enumerate(grid[: board.cell_count])]
        yield blank(board, random_rule(rng, board)).with_givens(givens)


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.slow_except("boxed", "shaded")
def test_every_back_end_finds_what_the_checker_allows(name):
    for puzzle in random_puzzles(name, 8):
        wanted = checked_solutions(puzzle)
        for backend in BACKENDS:
            assert found(puzzle, backend) == wanted, (backend, puzzle.rules)


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.slow_except("boxed", "shaded")
def test_a_formula_has_one_assignment_per_solution(name):
    sizes = set()
    for puzzle in random_puzzles(name, 20, seed=1):
        wanted = checked_solutions(puzzle)
        sizes.add(len(wanted))
        for encoding in ENCODINGS:
            assert assignments(puzzle, encoding) == wanted, (encoding, puzzle.rules)
    assert len(sizes) > 3


@pytest.mark.parametrize("name", BOARDS)
def test_puzzles_survive_json_and_pickles(name):
    for puzzle in random_puzzles(name, 40, seed=2):
        assert read_document(json.loads(json.dumps(write_document(puzzle))), "").puzzle == puzzle
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
        assert all(puzzle.rules[0].caption(puzzle.board))


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.slow_except("boxed", "shaded")
def test_a_rule_restated_as_general_ones_keeps_its_solutions(name):
    for puzzle in random_puzzles(name, 10, seed=3):
        restated = blank(puzzle.board, as_general(puzzle.rules[0], puzzle.board))
        assert checked_solutions(restated.with_givens(puzzle.givens)) == checked_solutions(puzzle)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("regions", [2, 3])
def test_unknown_regions(backend, regions):
    board = Board(3, height=2, width=3, layers=(Layer("region", regions),))
    puzzle = blank(board, r.UnknownRegions()).with_given(1, 1, 1)
    wanted = checked_solutions(puzzle)
    assert found(puzzle, backend) == wanted
    # Two rows or two kinds of L; or three ways to lay dominoes.
    assert len({digits[6:] for digits in wanted}) == 3


def test_a_layer_counts_toward_uniqueness():
    puzzle = scp.parse("123434122143432.").with_layer("shade", shape="1x2")
    result = scp.solve(puzzle.with_rules(r.Sum("shade:r1c1 shade:r1c2", 3)))
    assert result.status == "multiple"
    assert result.solution.digits == result.second_solution.digits
    result = scp.solve(puzzle.with_rules(r.GreaterThan("shade:r1c1 shade:r1c2")))
    assert (result.status, result.solution.layers) == ("unique", {"shade": [[2, 1]]})


def random_expression(rng, depth):
    if not depth:
        return rng.choice(["1", "2", "3", ".", "[12]", "[^1]", "[2-3]"])
    first, second = (random_expression(rng, rng.randrange(depth)) for _ in range(2))
    repeat = rng.choice(["*", "+", "?", "{2}", "{0,2}", "{2,}", "{0}"])
    return rng.choice([first + second, f"({first}|{second})", f"({first}){repeat}", f"({first}|)"])


def test_patterns_agree_with_pythons_own():
    rng, board = Random(0), Board(3)
    lines = [line for length in range(1, 5) for line in product((1, 2, 3), repeat=length)]
    for _ in range(100):
        expression = random_expression(rng, 4)
        [automaton] = r.Pattern("r1c1", expression).translate(board)
        for line in lines:
            state = automaton.machine.start
            for digit in line:
                state = state and automaton.machine.step(state, digit)
            wanted = bool(re.fullmatch(expression, "".join(map(str, line))))
            assert regex.matches(regex.parse(expression), line) == wanted, (expression, line)
            assert bool(state and automaton.machine.accepts(state)) == wanted, (expression, line)


@pytest.mark.parametrize(
    "expression", ["(1", "1)", "*1", "1**", "1{3,2}", "[", "\\d", "(1{200}){99}"]
)
def test_a_bad_pattern_is_refused(expression):
    with pytest.raises(scp.InputError, match="pattern regex: "):
        r.Pattern("r1c1", expression)


def test_a_predicate_and_a_machine_become_the_same_data():
    cells, primes, digits = "r1c1 r2c2 r3c3", (2, 3, 5, 7, 11), range(4)
    tested = r.from_predicate(cells, lambda line: sum(line) in primes, digits=digits)
    stepped = r.from_machine(cells, 0, int.__add__, primes.__contains__, digits=digits)
    board = BOARDS["from 0"]
    wanted = checked_solutions(blank(board, r.Sum(cells, primes)))
    assert 0 < len(wanted) < 288
    assert found(blank(board, tested), "sat") == found(blank(board, stepped), "sat") == wanted
    assert len(tested.arcs) == len(stepped.arcs) < 40


@pytest.mark.slow
def test_python_rules_refuse_what_they_cannot_hold():
    long_line = [(1, column) for column in range(1, 10)]
    with pytest.raises(scp.UsageError, match="use from_machine"):
        r.from_predicate(long_line, any)
    with pytest.raises(scp.UsageError, match="too many states"):
        r.from_machine(long_line, 0, lambda number, digit: 10 * number + digit, bool)
    with pytest.raises(scp.InputError, match=r"digits=range\(1, 17\)"):
        scp.Puzzle.empty(16).with_rules(r.from_predicate("r1c1", any))
    with pytest.raises(scp.InputError, match="from_predicate"):
        scp.Puzzle.empty().with_rules(any)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_cell_that_is_read_twice_cannot_serve_with_two_digits(backend):
    puzzle = scp.Puzzle.empty(4).with_rules(r.Pattern("r4c4 r4c4 r1c1", "(12|34)1|222"))
    found = [each.digits for each in scp.solutions(puzzle, backend=backend)]
    assert sorted(found) == checked_solutions(puzzle) != []
