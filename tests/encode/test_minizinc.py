"""Exported models, run by MiniZinc itself."""

import subprocess
from random import Random

import pytest
from random_rules import BOARDS, blank, checked_solutions, fillings, random_rule
from support import CLASHING, ROOT, installed, invoke

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.solving.exporting import model_for


def minizinc(text, *flags):
    command = [installed("minizinc"), "--solver", "gecode", *flags, "-"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_same_solutions(puzzle):
    model = model_for(puzzle, "minizinc", None)
    *found, end = minizinc(str(model), "--all-solutions", "--non-unique").split("----------")
    assert end.strip() == ("==========" if found else "=====UNSATISFIABLE=====")
    digits = sorted(each.digits + each.layer_digits for each in map(model.decode, found))
    assert digits == checked_solutions(puzzle), puzzle.rules


def with_some_givens(puzzle, rng):
    grid = rng.choice(checked_solutions(puzzle) or fillings(puzzle.board))
    return puzzle.with_givens(d * (rng.random() < 0.3) for d in grid[: puzzle.board.cell_count])


KINDS = [
    r.Killer("r1c1 r2c2 r1c3", 4),
    r.GreaterThan("r1c1 r2c2"),
    r.Pattern("r1c1 r2c2 r1c3", "(1|2.)*0?"),
    r.Connected([1, 2]),
]


@pytest.mark.parametrize("rule", [*KINDS, r.AnyOf(KINDS[:2]), r.AnyOf(map(r.Not, KINDS))], ids=str)
def test_each_kind_alone_and_negated(rule):
    assert_same_solutions(blank(BOARDS["from 0"], rule).with_given(1, 2, 3))


def test_unknown_regions():
    assert_same_solutions(blank(BOARDS["regions"], r.UnknownRegions("region")).with_given(1, 1, 1))


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.slow_except("boxed")
def test_random_rules(name):
    rng, board = Random(name), BOARDS[name]
    assert_same_solutions(with_some_givens(blank(board, random_rule(rng, board)), rng))


def test_a_file_is_solved_and_decoded(tmp_path):
    killer, file = str(ROOT / "examples/killer.json"), tmp_path / "killer.mzn"
    invoke("export", killer, "-o", str(file))
    answer = tmp_path / "answer.txt"
    decode = ["--to", "minizinc", "--decode", str(answer)]
    answer.write_text(minizinc(file.read_text()))
    assert invoke("export", killer, *decode).stdout == invoke("solve", killer).stdout
    answer.write_text(minizinc(scp.export(CLASHING, to="minizinc")))
    done = invoke("export", CLASHING, *decode)
    assert (done.return_value, done.stdout) == (1, "no solution\n")


def test_a_rules_name_stays_a_comment():
    rule = r.Sum("r1c1 r1c2", 3, name="x\nconstraint false;\r")
    assert_same_solutions(blank(BOARDS["boxed"], rule))


@pytest.mark.parametrize("answer", ["", "Error: 1", "1 2 3", "1 " * 16, "9 " * 16])
def test_a_bad_answer_is_refused(answer):
    with pytest.raises(scp.InputError):
        model_for("." * 16, "minizinc", None).decode(answer)
