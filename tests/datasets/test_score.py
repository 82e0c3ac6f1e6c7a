import json
from random import Random

import pytest
from support import ROOT, invoke, records, solved_lines

import sudoku_cp as scp

PAIRS = solved_lines(70)
PUZZLE, SOLUTION = PAIRS[0]
BLANKS = PUZZLE.count(".")
AMBIGUOUS = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"


def changed(grid, at, cell):
    return grid[:at] + cell + grid[at + 1 :]


def scored(rows, header="puzzle,guess"):
    table = "\n".join([header, *map(",".join, rows)])
    return invoke("score", "--column", "guess", "--format", "jsonl", stdin=table)


def test_one_blank_left_open():
    at = PUZZLE.index(".")
    result = scp.score(PUZZLE, changed(SOLUTION, at, "."))
    assert (result.correct, result.blanks_right) == (False, round(1 - 1 / BLANKS, 4))
    assert result.violation == f"r1c{at + 1} holds no digit from 1 to 9"


def test_another_puzzles_solution_breaks_a_given():
    assert "is given" in scp.score(PUZZLE, PAIRS[1][1]).violation


@pytest.mark.parametrize("prediction", [None, "", float("nan"), "sorry", SOLUTION[1:], 1.2e80, []])
def test_what_is_no_grid_is_wrong(prediction):
    result = scp.score(PUZZLE, prediction)
    assert (result.correct, result.blanks_right) == (False, 0)
    assert result.violation.startswith("the prediction")


def test_a_grid_may_be_written_in_any_way():
    solution = scp.solve(PUZZLE).solution
    floats = [float(digit) for digit in solution.digits]
    forms = [solution, str(solution), solution.rows, floats, int(SOLUTION), " ".join(SOLUTION)]
    assert [scp.score(PUZZLE, form).correct for form in forms] == [True] * 6


def test_any_solution_is_right_whatever_is_stored():
    first, second = (each.to_line() for each in scp.solutions(AMBIGUOUS))
    done = scored([(AMBIGUOUS, first, guess) for guess in (first, second) * 2], "quiz,answer,guess")
    assert [(r["correct"], r["blanks_right"]) for r in records(done)] == [(True, 1)] * 4


def test_a_wrong_stored_solution_is_not_believed():
    at = PUZZLE.index(".")
    wrong = changed(SOLUTION, at, str(int(SOLUTION[at]) % 9 + 1))
    done = scored([(PUZZLE, wrong, wrong)] * 3, "puzzle,solution,guess")
    share = round(1 - 1 / BLANKS, 4)
    assert [(r["correct"], r["blanks_right"]) for r in records(done)] == [(False, share)] * 3


def test_the_kernel_judges_as_the_checker_does():
    rng, rows = Random(1), []
    for puzzle, guess in PAIRS * 6:
        for _ in range(rng.randrange(4)):
            at = rng.choice([at for at in range(81) if puzzle[at] == "." or rng.random() < 0.1])
            guess = changed(guess, at, rng.choice("123456789123456789.0x"))
        rows.append((puzzle, guess[: rng.choice([81] * 20 + [0, 80])]))
    latin = "".join(str((row + column) % 9 + 1) for row in range(9) for column in range(9))
    rows += [("." * 81, latin), ("." * 81, "123456789" * 9), ("11" + "." * 79, SOLUTION)]
    # A swap within a box, along one line, breaks only the two lines that cross it.
    for a, b in [(at, at + 1) for at in range(0, 81, 3)] + [(at, at + 9) for at in range(54, 63)]:
        rows.append(("." * 81, changed(changed(SOLUTION, a, SOLUTION[b]), b, SOLUTION[a])))
    fields = "correct", "blanks_right", "violation"
    for row, record in zip(rows, records(scored(rows)), strict=True):
        assert [record[name] for name in fields] == [getattr(scp.score(*row), n) for n in fields]


def test_the_summary_goes_by_level():
    rows = [(PUZZLE, SOLUTION, "hard")] * 3 + [(PUZZLE, "", "Hard"), (PUZZLE, SOLUTION, "easy")]
    done = scored(rows, "Puzzle,Guess,Level")
    assert done.return_value == 0
    assert [line.split() for line in done.stderr.splitlines()[1:]] == [
        ["easy", "1", "1", "100.00%", "100.00%"],
        ["hard", "4", "3", "75.00%", "75.00%"],
        ["all", "5", "4", "80.00%", "80.00%"],
    ]


def test_json_predictions_of_any_type_or_none():
    guesses = [SOLUTION, SOLUTION, None, {"a": 1}, list(map(int, SOLUTION)), PUZZLE]
    rows = [{"puzzle": PUZZLE, "answer": guess} for guess in guesses] + [{"puzzle": PUZZLE}]
    done = invoke("score", "--column", "answer", stdin="\n".join(map(json.dumps, rows)))
    verdicts = [line.split("\t")[0] == "correct" for line in done.stdout.splitlines()]
    assert verdicts == [True, True, False, False, True, False, False]


def test_a_misspelt_column_is_an_error():
    assert "did you mean 'guesses'" in scored([(PUZZLE, SOLUTION)], "puzzle,guesses").stderr
    with pytest.raises(scp.UsageError, match="no record has a column 'guess'"):
        invoke("score", "--column", "guess", stdin=json.dumps({"puzzle": PUZZLE}))


def test_running_out_of_time_is_no_verdict():
    record = json.loads((ROOT / "examples/killer.json").read_text()) | {"guess": SOLUTION}
    done = invoke("score", "--column", "guess", "--timeout", "0", stdin=json.dumps(record))
    assert (done.return_value, done.stdout) == (3, "error\n")


def test_a_variant_names_its_own_rule():
    [killer] = scp.read(ROOT / "examples/killer.json")
    blank = killer.with_givens([0] * 81)
    assert scp.score(killer, scp.solve(killer).solution).correct
    assert "cage" in scp.score(blank, SOLUTION).violation


@pytest.mark.parametrize(
    "blank",
    [
        scp.Puzzle.empty(16),
        scp.Puzzle.empty(9, digits="0-8"),
        scp.Puzzle.empty(4).with_layer("shade"),
    ],
)
def test_other_boards(blank):
    solution = scp.solve(blank, first=True).solution
    assert scp.score(blank, solution.to_line()).correct
    assert scp.score(blank, solution.rows).correct
    assert "repeats" in scp.score(blank, [solution.rows[0]] * blank.size).violation


def test_the_gaps_between_grids_may_be_filled():
    puzzle = scp.Puzzle.empty(4, grids=["r1c1", "r3c3"])
    rows = scp.solve(puzzle, first=True).solution.rows
    line = "".join(str(value or 0) for row in rows for value in row)
    assert scp.score(puzzle, rows).correct
    assert scp.score(puzzle, line).correct
    assert not scp.score(puzzle, "0" + line[1:]).correct
