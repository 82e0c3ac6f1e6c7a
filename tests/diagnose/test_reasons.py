from dataclasses import replace
from itertools import count
from random import Random

import pytest
from support import CLASHING, SEVENTEEN, TWO_SOLUTIONS

import sudoku_cp as scp
from sudoku_cp.core.board import Board, Cell
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.core.errors import LimitError
from sudoku_cp.core.masks import full_mask, mask_of
from sudoku_cp.diagnose import Clue, PencilMarks, report
from sudoku_cp.diagnose.wording import reasons
from sudoku_cp.rules import Killer, NonConsecutive, Rule, Thermometer, WhiteDot

SPARSE = "001000000200000000003000000400000005005000600600000040007103000800000000009020000"


def status(puzzle):
    """A second opinion, from a solver that `check` does not choose."""
    return scp.solve(puzzle, backend="sat").status


def only(puzzle, parts):
    board = puzzle.board
    cells = list(map(board.cell, range(board.cell_count)))
    marks = puzzle.candidates and tuple(
        mask if PencilMarks(cell) in parts else full_mask(board.size)
        for cell, mask in zip(cells, puzzle.candidates)
    )
    givens = tuple(digit if cell in parts else 0 for cell, digit in zip(cells, puzzle.givens))
    rules = tuple(part for part in parts if isinstance(part, Rule))
    return scp.Puzzle(board, givens, rules, marks)


def assert_minimal_conflict(result):
    assert (result.status, result.passed) == ("none", False)
    conflict = set(result.conflict)
    assert status(only(result.puzzle, conflict)) == "none"
    for part in conflict:
        assert status(only(result.puzzle, conflict - {part})) != "none", part


def givens_of(puzzle):
    return [puzzle.board.cell(at) for at, digit in enumerate(puzzle.givens) if digit]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (CLASHING, ["r1c1", "r1c2"]),
        (
            ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..",
            ["r1c2", "r1c3"],
        ),
    ],
)
def test_clashing_givens_are_the_conflict(text, names):
    assert list(map(str, scp.check(text).conflict)) == names


@pytest.mark.parametrize("seed", range(8))
def test_a_mistyped_given_gets_a_minimal_conflict_and_its_repair(seed):
    rng, sound = Random(seed), scp.generate(seed=seed, minimal=True)
    while True:
        cell = rng.choice(givens_of(sound))
        result = scp.check(sound.with_given(*cell, rng.randint(1, 9)))
        if len(result.conflict) > 2:
            break
    assert_minimal_conflict(result)
    assert Clue(*cell, sound.givens[sound.board.index(cell)]) in result.repairs
    assert {status(result.puzzle.with_given(*clue)) for clue in result.repairs} == {"unique"}


@pytest.mark.parametrize("seed", range(25))
def test_conflicts_among_givens_marks_and_rules_are_minimal(seed):
    rng, puzzle = Random(seed), scp.Puzzle.empty(4)
    while status(puzzle) != "none":
        row, column = rng.randint(1, 3), rng.randint(1, 3)
        cells = [(row, column), rng.choice([(row + 1, column), (row, column + 1)])]
        marks = list(puzzle.candidates or [15] * 16)
        marks[rng.randrange(16)] = mask_of(rng.sample([1, 2, 3, 4], 2))
        puzzle = rng.choice(
            [
                puzzle.with_given(row, column, rng.randint(1, 4)),
                puzzle.with_rules(Killer(cells, rng.randint(3, 7))),
                puzzle.with_rules(Thermometer(cells)),
                replace(puzzle, candidates=tuple(marks)),
            ]
        )
    result = scp.check(puzzle)
    assert_minimal_conflict(result)
    changes = [Clue(*cell, digit) for cell in givens_of(puzzle) for digit in range(1, 5)]
    assert list(result.repairs) == [c for c in changes if status(puzzle.with_given(*c)) == "unique"]


def test_a_conflict_is_told_in_the_setters_words():
    cage, thermometer = Killer("r1c1 r1c2", 17), Thermometer("r1c2 r2c2 r3c2")
    result = scp.check(scp.Puzzle.empty().with_rules(cage, Killer("r9c1 r9c2", 5), thermometer))
    assert list(reasons(result)) == [f"{cage} and {thermometer} cannot hold together"]


@pytest.mark.slow
def test_a_dot_that_exempts_its_cells_is_not_blamed():
    puzzle = scp.Puzzle.empty().with_rules(WhiteDot("r1c1 r1c2"), NonConsecutive())
    result = scp.check(puzzle.with_given(1, 1, 1).with_given(1, 2, 2).with_given(1, 3, 3))
    assert_minimal_conflict(result)
    assert result.conflict[:2] == (Cell(1, 2), Cell(1, 3))


def test_regions_that_admit_no_grid_leave_an_empty_conflict():
    result = scp.check(scp.Puzzle(Board.from_regions("abba"), (1, 1, 0, 0)))
    assert (result.status, result.conflict) == ("none", ())
    assert list(reasons(result)) == ["no grid fits these regions"]


@pytest.mark.parametrize("text", [TWO_SOLUTIONS, SPARSE, "." * 16])
def test_suggested_clues_settle_an_ambiguous_puzzle_and_none_is_spare(text):
    result = scp.check(text)
    first, second = result.solution.rows, result.second_solution.rows
    lines = range(len(first))
    differing = [(r + 1, c + 1) for r in lines for c in lines if first[r][c] != second[r][c]]
    assert (result.status, list(result.ambiguous)) == ("multiple", differing)
    settled = result.puzzle
    for clue in result.suggestions:
        settled = settled.with_given(*clue)
    assert status(settled) == "unique"
    assert {status(settled.with_given(*c.cell, None)) for c in result.suggestions} == {"multiple"}


@pytest.mark.parametrize("text", [TWO_SOLUTIONS, SEVENTEEN, CLASHING, "12.." + "." * 11 + "1"])
def test_candidates_are_the_digits_of_all_solutions(text):
    result, grids = scp.check(text, candidates=True), [each.digits for each in scp.solutions(text)]
    expected = [tuple(sorted({grid[at] for grid in grids})) for at in range(len(text))]
    assert list(result.candidates) == expected


@pytest.mark.parametrize("backend", ["auto", "sat", "cadical", "mrv", "propagate-sorted"])
def test_redundant_givens_are_those_that_could_each_go(backend):
    puzzle = scp.generate(seed=3, size=6, minimal=True)
    row = scp.solve(puzzle).solution.digits[:6]
    puzzle = puzzle.with_givens(row + puzzle.givens[6:])
    spare = [c for c in givens_of(puzzle) if status(puzzle.with_given(*c, None)) == "unique"]
    result = scp.check(puzzle, backend=backend)
    assert 0 < len(spare) < puzzle.clue_count
    assert (result.passed, result.minimal, list(result.redundant)) == (True, False, spare)
    assert scp.check(puzzle, minimal=True, backend=backend).passed is False


def test_redundant_givens_of_a_large_board():
    grid = scp.solve(scp.Puzzle.empty(12), first=True).solution
    puzzle = grid.puzzle.with_givens(0 if digit == 12 else digit for digit in grid.digits)
    spare = [c for c in givens_of(puzzle) if status(puzzle.with_given(*c, None)) == "unique"]
    assert list(scp.check(puzzle).redundant) == spare


def test_the_last_cell_of_a_minimal_puzzle_is_needed():
    result = scp.check(SEVENTEEN, minimal=True)
    assert (result.passed, result.minimal, result.redundant) == (True, True, ())
    assert scp.check(SEVENTEEN[:-1] + ".").status == "multiple"
    assert scp.check(SEVENTEEN, brief=True).minimal is None


@pytest.mark.parametrize("text", ["1.2....3.4......", "12.." + "." * 12, "12....3.....4.1."])
def test_a_limit_at_any_moment_claims_nothing_unproved(text, monkeypatch):
    class Fuse(Deadline):
        def check(self):
            if next(ticks) >= length:
                raise LimitError("the fuse burnt down")

    full = scp.check(text, minimal=True, candidates=True)
    monkeypatch.setattr(report, "Deadline", Fuse)
    for length in count():  # noqa: B007
        ticks = count()
        cut = scp.check(text, minimal=True, candidates=True)
        if cut.complete:
            break
        for name in ("passed", "minimal", "redundant", "conflict", "suggestions", "candidates"):
            assert getattr(cut, name) in (None, getattr(full, name)), name
    assert length > 0
    assert cut == full


@pytest.mark.parametrize("options", [{"timeout": 0}, {"backend": "prune"}])
def test_without_a_verdict_there_are_no_reasons(options):
    result = scp.check(SPARSE, **options)
    assert (result.status, result.passed, result.complete) == ("unknown", None, False)
    assert list(reasons(result)) == []


def test_any_solution_may_be_stored_but_a_wrong_one_is_named():
    for solution in scp.solutions(TWO_SOLUTIONS):
        assert scp.check(TWO_SOLUTIONS, stored_solution=solution.digits).stored_fault is None
    wrong = (4, *solution.digits[1:])
    fault = scp.check(TWO_SOLUTIONS, stored_solution=wrong).stored_fault
    assert fault == "r1c1 and r1c2 both hold 4"
    right = scp.solve(SEVENTEEN).solution.digits
    result = scp.check(SEVENTEEN, stored_solution=(right[1], right[0], *right[2:]))
    assert result.passed is False
    assert result.stored_fault == "r1c1 holds 8, but should be 9 (2 cells differ)"
