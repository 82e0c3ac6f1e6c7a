import shutil
import subprocess

import pytest
from support import CLASHING, ROOT, TWO_SOLUTIONS, cli, records

import sudoku_cp as scp
from sudoku_cp.rules import Killer

PARTNERS = {
    "rotate180": lambda rows: [row[::-1] for row in rows[::-1]],
    "rotate90": lambda rows: [list(row) for row in zip(*rows[::-1])],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "flip": lambda rows: rows[::-1],
    "diagonal": lambda rows: [list(row) for row in zip(*rows)],
}


def without_each_clue(puzzle):
    cells = [puzzle.board.cell(at) for at, digit in enumerate(puzzle.givens) if digit]
    return [puzzle.with_given(*cell, 0) for cell in cells]


def is_unique(puzzle):
    return scp.solve(puzzle, backend="sat").status == "unique"


def is_minimal(puzzle):
    return is_unique(puzzle) and not any(map(is_unique, without_each_clue(puzzle)))


@pytest.mark.parametrize("backend", ["auto", "sat", "cadical", "cpsat", "csp", "mrv", "propagate"])
def test_any_complete_back_end_drives_it(backend):
    size = 6 if backend in ("csp", "cpsat", "propagate") else 9
    [made] = scp.generate_many(1, seed=1, size=size, minimal=True, backend=backend)
    assert is_minimal(made.puzzle)
    assert made.solution == scp.solve(made.puzzle).solution
    assert made.backend == backend.replace("auto", "native")


@pytest.mark.parametrize(
    "order", [{"n": 300}, {"n": 4, "backend": "sat"}, {"n": 9, "difficulty": "hard"}]
)
@pytest.mark.slow_except("order0")
def test_a_seed_fixes_the_puzzles_whatever_the_workers(order):
    runs = [list(scp.generate_many(**order, seed=5, jobs=jobs)) for jobs in (1, 3)]
    assert runs[0] == runs[1]
    assert runs[0] != list(scp.generate_many(**order, seed=6, jobs=1))


def test_without_a_seed_runs_differ_and_the_seed_is_reported():
    one, other = cli("generate"), cli("generate")
    assert one.stdout != other.stdout
    assert cli("generate", "--seed", one.stderr.split()[-1]).stdout == one.stdout


@pytest.mark.parametrize(("symmetry", "size"), [*((name, 9) for name in PARTNERS), ("flip", 6)])
def test_minimal_means_no_single_clue_with_a_symmetry_too(symmetry, size):
    puzzle = scp.generate(seed=1, size=size, symmetry=symmetry, minimal=True)
    pattern = [[bool(digit) for digit in row] for row in puzzle.rows]
    assert PARTNERS[symmetry](pattern) == pattern
    assert is_minimal(puzzle)


@pytest.mark.parametrize(
    ("order", "counts"),
    [
        ({"clues": 20}, {20}),
        ({"clues": 45, "symmetry": "rotate90"}, {45}),
        ({"clues": "28-29", "minimal": True}, {28, 29}),
        ({"clues": (30, 33), "backend": "mrv"}, {30, 31, 32, 33}),
        ({"clues": 9, "size": 6}, {9}),
    ],
)
def test_clue_counts(order, counts):
    for made in scp.generate_many(3, seed=1, **order):
        assert made.puzzle.clue_count in counts
        assert (is_minimal if order.get("minimal") else is_unique)(made.puzzle)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "diabolical", "extreme"])
def test_levels(level):
    for made in scp.generate_many(2, seed=1, difficulty=level, symmetry="rotate180"):
        rated = scp.rate(made.puzzle)
        assert (rated.level, rated.rating) == (level, made.rating)


def test_rating_bounds_are_inclusive():
    assert scp.rate(scp.generate(seed=1, min_rating=7.2, max_rating=7.2)).rating == 7.2


@pytest.mark.parametrize("technique", ["x-wing", "xy-wing", "unique-rectangle"])
def test_a_required_technique_is_the_hardest_step(technique):
    assert scp.rate(scp.generate(seed=1, requires=technique)).technique == technique


def test_a_required_technique_may_be_one_step_of_a_harder_puzzle():
    puzzle = scp.generate(seed=1, requires="x-wing", difficulty="diabolical")
    assert "x-wing" in {step.technique for step in scp.explain(puzzle).steps}
    assert scp.rate(puzzle).level == "diabolical"


@pytest.mark.parametrize("rule", ["diagonal", "windoku", "anti-knight", "anti-king"])
def test_whole_board_rules(rule):
    puzzle = scp.generate(seed=1, rules=[rule])
    assert puzzle.rules == scp.Puzzle.empty().with_rules(rule).rules
    assert is_unique(puzzle)


@pytest.mark.parametrize("size", [7, 9])
def test_jigsaw_regions_are_irregular_and_connected(size):
    puzzle = scp.generate(seed=1, rules="jigsaw", size=size)
    assert is_unique(puzzle)
    assert puzzle.board.jigsaw not in ((), puzzle.board.rows)
    for region in puzzle.board.regions:
        cells = {puzzle.board.cell(at) for at in region}
        reached = [cells.pop()]
        for row, column in reached:
            near = cells & {
                (row + 1, column),
                (row - 1, column),
                (row, column + 1),
                (row, column - 1),
            }
            cells -= near
            reached += near
        assert not cells


def test_a_killer_has_cages_everywhere_and_no_givens_and_survives_a_pipe():
    made = cli("generate", "--rule", "killer", "--seed", 1).stdout
    puzzle = scp.parse(made)
    assert puzzle.clue_count == 0
    assert all(isinstance(rule, Killer) for rule in puzzle.rules)
    assert sum(len(rule.cells) for rule in puzzle.rules) == 81
    assert records(cli("solve", "--format", "jsonl", stdin=made))[0]["status"] == "unique"


@pytest.mark.parametrize("size", ["3x2", 12, 16])
def test_other_sizes(size):
    puzzle = scp.generate(seed=1, size=size)
    assert puzzle.board == scp.Puzzle.empty(size).board
    assert is_unique(puzzle)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"clues": 16}, "at least 17"),
        ({"clues": 82}, "this board"),
        ({"clues": "30-20"}, "rising"),
        ({"clues": 26, "symmetry": "rotate90"}, "this symmetry"),
        ({"clues": 50, "minimal": True}, "more than 40"),
        ({"difficulty": "easy", "min_rating": 3}, "no rating"),
        ({"difficulty": "easy", "requires": "x-wing"}, "no rating"),
        ({"min_rating": 12.5}, "no rating"),
        ({"min_rating": float("nan")}, "no rating"),
        ({"difficulty": "brutal"}, "unknown difficulty"),
        ({"requires": "tridagon"}, "too rare"),
        ({"size": 36}, "4 to 25"),
        ({"backend": "prune"}, "can stall"),
        ({"rules": "nonsense"}, "unknown rule 'nonsense'; choose from diagonal.*jigsaw, killer"),
        ({"rules": "renban"}, "cannot generate the renban rule"),
        ({"rules": "killer", "clues": 20}, "no givens"),
    ],
)
def test_an_impossible_order_is_refused_before_any_work(order, message):
    with pytest.raises(scp.UsageError, match=message):
        scp.generate_many(1, **order)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_an_unmet_order_ends_with_what_was_made(jobs):
    done = cli("generate", "-n", 100, "--size", 4, "--minimal", "--seed", 1, "--jobs", jobs)
    assert done.returncode == 3
    # The number of essentially different minimal 4x4 puzzles.
    assert len(set(done.stdout.split())) == 36
    assert "made 36 of 100 puzzles: every further puzzle repeats" in done.stderr


def test_a_timeout_follows_the_puzzles_made_so_far():
    run = scp.generate_many(10**9, seed=1, timeout=1, jobs=1)
    made = [next(run)]
    with pytest.raises(scp.LimitError, match="time limit") as ending:
        made.extend(run)
    assert f"made {len(made)} of {10**9}" in str(ending.value)


def test_csv_has_the_solution_beside_the_puzzle():
    header, row = cli("generate", "--seed", 1, "--format", "csv").stdout.split()
    record = dict(zip(header.split(","), row.split(",")))
    assert record["solution"] == scp.solve(record["puzzle"]).solution.to_line()


def test_minimize_keeps_a_subset_with_the_same_solution():
    [puzzle] = scp.read(ROOT / "examples/easy.txt")
    bare = scp.minimize(puzzle, seed=1)
    assert is_minimal(bare)
    assert all(kept in (0, given) for kept, given in zip(bare.givens, puzzle.givens))
    assert bare == scp.minimize(puzzle, seed=1, backend="sat") != scp.minimize(puzzle, seed=2)


def test_minimize_claims_nothing_that_it_did_not_prove():
    done = cli("minimize", TWO_SOLUTIONS, CLASHING)
    assert (done.returncode, done.stdout) == (1, "multiple solutions\nno solution\n")
    done = cli("minimize", ROOT / "examples/easy.txt", "--timeout", 0)
    assert (done.returncode, done.stdout) == (3, "unknown\n")


@pytest.mark.skipif(not shutil.which("qqwing"), reason="needs qqwing")
def test_qqwing_confirms_uniqueness_and_minimality():
    def qqwing_calls_unique(puzzles):
        text = "".join(puzzle.to_line() + "\n" for puzzle in puzzles)
        command = ["qqwing", "--solve", "--count-solutions", "--nosolution"]
        lines = subprocess.run(command, input=text, capture_output=True, text=True).stdout
        assert len(lines.splitlines()) == len(puzzles)
        return {"is unique" in line for line in lines.splitlines()}

    made = [each.puzzle for each in scp.generate_many(10, seed=1, minimal=True)]
    assert qqwing_calls_unique(made) == {True}
    assert qqwing_calls_unique([less for each in made for less in without_each_clue(each)]) == {
        False
    }


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_killer_can_be_ordered_by_level_and_explained(level):
    puzzle = scp.generate(seed=1, rules="killer", difficulty=level)
    explanation = scp.explain(puzzle)
    assert explanation.solved
    assert scp.rate(puzzle).level == level
    assert any(step.technique == "rule-of-45" for step in explanation.steps) == (level == "hard")
