"""What every complete back end must do."""

import subprocess
import sys
from functools import cache
from itertools import permutations

import pytest
from hypothesis import given, settings, strategies as st
from support import CLASHING, SEVENTEEN, TWO_SOLUTIONS, public

import sudoku_cp as scp
from sudoku_cp.backends import Trait, built_in, having, open_backend
from sudoku_cp.backends.base import Stop
from sudoku_cp.checker import violation
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.core.masks import bit
from sudoku_cp.rules import Killer
from sudoku_cp.solving.verdicts import verdict
from sudoku_cp.translate import translate

every_backend = pytest.mark.parametrize(
    "backend", [name for name in built_in() if name not in having(Trait.TEACHES)]
)


@cache
def latin_squares():
    rows = list(permutations(range(1, 5)))
    squares = [()]
    for _ in range(4):
        squares = [
            s + r for s in squares for r in rows if all(r[c] not in s[c::4] for c in range(4))
        ]
    assert len(squares) == 576
    return squares


@every_backend
@pytest.mark.parametrize(
    ("text", "status"),
    [
        (TWO_SOLUTIONS, "multiple"),
        (CLASHING, "none"),
        (SEVENTEEN, "unique"),
        (SEVENTEEN[:-1] + ".", "multiple"),
        (
            ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..",
            "none",
        ),
        (
            "001000000200000000003000000400000005005000600600000040007103000800000000009020000",
            "multiple",
        ),
        ("." * 81, "multiple"),
    ],
)
def test_verdicts(backend, text, status):
    result = scp.solve(text, backend=backend)
    assert (result.status, result.stats.backend) == (status, backend)
    assert (result.solution is None) == (status == "none")
    assert (result.second_solution is None) == (status != "multiple")


@every_backend
def test_first_claims_no_uniqueness(backend):
    assert scp.solve(TWO_SOLUTIONS, backend=backend, first=True).status == "solved"


@every_backend
def test_a_full_grid_is_judged_too(backend):
    grid = scp.solve(TWO_SOLUTIONS).solution.to_line()
    assert scp.solve(grid, backend=backend).status == "unique"
    assert scp.solve(grid[1] + grid[0] + grid[2:], backend=backend).status == "none"


@every_backend
@pytest.mark.parametrize(
    ("limit", "expected"),
    [(1, (1, False, "unknown")), (2, (2, False, "multiple")), (0, (2, True, "multiple"))],
)
def test_a_count_says_whether_it_is_complete(backend, limit, expected):
    result = scp.count(TWO_SOLUTIONS, backend=backend, limit=limit)
    assert (result.count, result.complete, result.status) == expected


@every_backend
def test_no_time_means_unknown(backend):
    for text in (SEVENTEEN, CLASHING):
        assert scp.solve(text, backend=backend, timeout=0).status == "unknown"


@every_backend
def test_an_endless_search_ends_at_its_timeout(backend):
    assert not scp.count(scp.Puzzle.empty(), backend=backend, limit=0, timeout=0.2).complete
    with pytest.raises(scp.LimitError):
        for _ in scp.solutions(scp.Puzzle.empty(), backend=backend, timeout=0.2):
            pass


@every_backend
def test_a_search_cut_short_after_one_solution_is_not_unique(backend):
    deadline = Deadline()
    with open_backend(backend, translate(scp.parse(TWO_SOLUTIONS))) as solver:
        solutions = solver.solutions

        def cut_short(*arguments):
            for digits in solutions(*arguments):
                deadline.cancel()
                yield digits

        solver.solutions = cut_short
        search = solver.search(deadline, 2)
    assert (search.count, verdict(search)) == (1, "unknown")


@every_backend
@pytest.mark.parametrize(
    ("rules", "count"), [((), 288), (("diagonal",), 48), ((Killer("r2c2 r2c3 r3c3", 7),), 54)]
)
def test_solution_sets_equal_the_checkers_filter(backend, rules, count):
    puzzle = scp.Puzzle.empty(4).with_rules(*rules)
    found = sorted(solution.digits for solution in scp.solutions(puzzle, backend=backend))
    assert found == sorted(grid for grid in latin_squares() if not violation(puzzle, grid))
    assert len(found) == count


@every_backend
@pytest.mark.parametrize("box", ["2x3", "3x2", "2x4", "3x4", "4x4", "5x6", "7x7"])
@pytest.mark.slow_except("2x3", "3x2", "-sat", "native")
def test_any_box_shape(backend, box):
    blank = scp.Puzzle.empty(box)
    size, (height, width) = blank.size, blank.board.box
    grid = [
        (r % height * width + r // height + c) % size + 1 for r in range(size) for c in range(size)
    ]
    holes = {r * size + (3 * r) % size for r in range(size)} | set(range(size // 2))
    puzzle = blank.with_givens(0 if cell in holes else digit for cell, digit in enumerate(grid))
    result = scp.solve(puzzle, backend=backend)
    assert (result.status, list(result.solution.digits)) == ("unique", grid)


@cache
def loose_puzzle():
    """A 9x9 with a few dozen solutions, and those solutions."""
    grid = scp.solve(SEVENTEEN).solution.digits
    puzzle = scp.Puzzle.empty().with_givens([0] * 27 + list(grid[27:]))
    return puzzle, [each.digits for each in scp.solutions(puzzle, backend="mrv")]


bans = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9)), max_size=12)
calls = st.lists(st.tuples(bans, st.sets(st.integers(0, 20)), st.sampled_from([1, 2, 5, None])))


@every_backend
@settings(max_examples=8)
@given(calls.map(lambda each: each[:5]))
def test_each_call_stands_alone(backend, calls):
    puzzle, everything = loose_puzzle()
    with open_backend(backend, translate(puzzle)) as solver:
        for banned, skipped, limit in calls:
            masks = [0x1FF] * 81
            for cell, digit in banned:
                masks[cell] &= ~bit(digit)
            exclude = [everything[index] for index in skipped]
            expected = {g for g in everything if all(g[c] != d for c, d in banned)} - set(exclude)
            search = solver.search(Deadline(), limit, masks, exclude)
            assert set(search.solutions) <= expected
            assert len(set(search.solutions)) == min(len(expected), limit or len(expected))
            assert (search.stop is Stop.EXHAUSTED) == (search.count != limit)


@every_backend
@pytest.mark.slow_except("native", "cadical")
def test_the_public_counts(backend):
    cases = [
        line.split(":") for line in public("classic/tdoku_test_puzzles.txt").read_text().split()
    ]
    assert len(cases) == 43
    if backend == "csp":
        cases = cases[::5]  # All of them take it a minute.
    counts = [scp.count(case[0], backend=backend).count for case in cases]
    assert counts == [int(case[1]) for case in cases]


@pytest.mark.parametrize("backend", ["sat", "cadical", "cpsat"])
def test_python_ends_quietly_with_a_listing_unfinished(backend):
    script = f"import sudoku_cp as s; it = s.solutions('.' * 81, backend={backend!r}); next(it)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, b"")
