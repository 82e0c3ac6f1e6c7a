"""Cross-checking other people's solvers."""

import os
import shlex
import time

import pytest
from support import CLASHING, SEVENTEEN, TWO_SOLUTIONS, installed, invoke, records

import sudoku_cp as scp
from sudoku_cp.solving.peers import judge

GRID = scp.solve(SEVENTEEN).solution.to_line()
ONE_OF_TWO = scp.solve(TWO_SOLUTIONS).solution.to_line()
EMPTY = "." * 16


def shell(script):
    return shlex.join(["sh", "-c", script])


def faults(script, *puzzles):
    """The exit code, and what is said of each puzzle."""
    flags = ["--peer", f"p={shell(script)}", "--timeout", "1", "--format", "jsonl", "--jobs", "1"]
    done = invoke("crosscheck", *puzzles, *flags)
    return done.return_value, [each["results"]["p"]["fault"] for each in records(done)], done.stderr


@pytest.mark.parametrize(
    ("puzzle", "answer", "fault"),
    [
        (SEVENTEEN, GRID, None),
        (SEVENTEEN, f"{SEVENTEEN}:1:{GRID}", None),
        (SEVENTEEN, f"{SEVENTEEN},{GRID}\r", None),
        (SEVENTEEN, f"{GRID} UNIQUE in 0.25 s", None),
        (SEVENTEEN, str([list(GRID[at : at + 9]) for at in range(0, 81, 9)]), None),
        (SEVENTEEN, f"{GRID} multiple", "wrong verdict"),
        (SEVENTEEN, "No solution.", "wrong verdict"),
        (SEVENTEEN, SEVENTEEN, "wrong verdict"),
        (SEVENTEEN, "", "wrong verdict"),
        (SEVENTEEN, f"{GRID} 0", "wrong verdict"),
        (SEVENTEEN, ONE_OF_TWO, "wrong grid"),
        (SEVENTEEN, "0" + GRID[1:], "wrong grid"),
        (SEVENTEEN, GRID[1:], "nonsense"),
        (SEVENTEEN, GRID + "1", "nonsense"),
        (SEVENTEEN, "unique 3", "wrong count"),
        (TWO_SOLUTIONS, ONE_OF_TWO, None),
        (TWO_SOLUTIONS, "not unique", None),
        (TWO_SOLUTIONS, "There are 2 solutions to the puzzle.", None),
        (TWO_SOLUTIONS, f"{ONE_OF_TWO}\tmultiple\t2", None),
        (TWO_SOLUTIONS, "1+", None),
        (TWO_SOLUTIONS, f"{ONE_OF_TWO} unique", "wrong verdict"),
        (TWO_SOLUTIONS, "count=3", "wrong count"),
        (TWO_SOLUTIONS, "3+", "wrong count"),
        (EMPTY, "288", None),
        (EMPTY, "2+", None),
        (EMPTY, "287", "wrong count"),
        (EMPTY, "123412341234123", "nonsense"),
        (CLASHING, "0", None),
        (CLASHING, CLASHING, None),
        (CLASHING, "Unsolvable", None),
        (CLASHING, GRID, "wrong grid"),
        (CLASHING, "solved", "wrong verdict"),
        (CLASHING, "hello", "nonsense"),
    ],
)
def test_every_claim_is_judged(puzzle, answer, fault):
    result = scp.solve(puzzle)
    assert judge(result.puzzle, answer, result.status, 10).fault == fault


def test_a_large_board_is_read_as_numbers():
    full = scp.solve(scp.Puzzle.empty(16)).solution
    puzzle, line = full.puzzle.with_givens((0, *full.digits[1:])), full.to_line()
    answers = [line, f"1 {line}", f"{line}\t1", f"{line}\t2", line[line.index(" ") :]]
    found = [judge(puzzle, each, scp.Status.UNIQUE, 10).fault for each in answers]
    assert found == [None, None, None, "wrong verdict", "nonsense"]


def test_a_count_beyond_ours_is_neither_right_nor_wrong():
    result = scp.crosscheck("." * 81, peers={"p": "echo 6670903752021072936960"})
    assert (result.agree, result.disagree, result.unfinished) == (False, False, ("p",))


@pytest.mark.parametrize(
    ("deed", "code", "fault"),
    [
        ("echo none", 0, None),
        ("kill -s SEGV $$", 1, "crash"),
        ("echo oops >&2; exit 1", 1, "crash"),
        ("sleep 600", 3, "timeout"),
        ("yes", 1, "nonsense"),
        ("printf 'a\\033b\\n'", 1, "nonsense"),
        (":", 1, "no answer"),
    ],
)
@pytest.mark.slow_except("None", "crash", "answer")
def test_only_the_puzzle_at_fault_is_blamed(deed, code, fault):
    script = f"while read p; do case $p in 11*) {deed};; *) echo {GRID};; esac; done"
    *found, said = faults(script, SEVENTEEN, CLASHING, SEVENTEEN)
    assert found == [code, [None, fault, None]]
    assert (f"p: {fault} on {CLASHING}" in said) == bool(fault)
    assert "\033" not in said


@pytest.mark.parametrize(
    ("second", "fault"), [(f"echo {ONE_OF_TWO}", "wrong grid"), ("kill -s ABRT $$", "crash")]
)
def test_a_fault_that_needs_an_earlier_puzzle_is_not_lost(second, fault):
    script = f"read p; echo {GRID}; if read p; then {second}; fi"
    code, found, said = faults(script, SEVENTEEN, SEVENTEEN)
    assert (code, found, "alone" in said) == (1, [None, fault], True)


def test_qqwing_with_its_two_lines_a_puzzle_agrees():
    peer = f"qq={installed('qqwing')} --solve --one-line --count-solutions"
    done = invoke("crosscheck", SEVENTEEN, TWO_SOLUTIONS, CLASHING, "--peer", peer, "--jobs", "1")
    assert (done.return_value, "qq: 3 right" in done.stderr) == (0, True)


def test_a_function_is_a_peer():
    peers = {
        "result": scp.solve,
        "count": scp.count,
        "rows": lambda line: (scp.solve(line).solution.rows, 2),
        "cocky": lambda line: (ONE_OF_TWO, "unique"),
        "gloomy": lambda line: None,
        "raises": lambda line: 1 / 0,
        "dies": lambda line: os._exit(3),
        "hangs": lambda line: time.sleep(600),
    }
    result = scp.crosscheck(TWO_SOLUTIONS, peers=peers, timeout=1.5)
    found = [each.fault for each in result.peers.values()]
    assert found == [None] * 3 + ["wrong verdict"] * 2 + ["crash", "crash", "timeout"]
    assert (result.disagree, result.status) == (True, "multiple")


def test_a_peer_can_prove_a_back_end_wrong():
    liar = "dimacs:echo s UNSATISFIABLE"
    assert scp.crosscheck(SEVENTEEN, backends=[liar], peers={"p": ["echo", GRID]}).status == "error"


def test_a_broken_dimacs_solver_is_its_fault_and_not_ours():
    done = invoke("crosscheck", SEVENTEEN, "--backends", "native,dimacs:echo 'v 1, 2'")
    assert (done.return_value, "where a literal should be" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("puzzle", "peers", "cause"),
    [
        (scp.Puzzle.empty(4).with_rules("diagonal"), {"p": "cat"}, "plain puzzles"),
        (EMPTY, {"p": "./no-such-solver"}, "cannot run"),
        (EMPTY, {"sat": "cat"}, "another name"),
        (EMPTY, ["cat"], "by name"),
    ],
)
def test_what_cannot_be_checked_is_refused(puzzle, peers, cause):
    with pytest.raises(scp.UsageError, match=cause):
        scp.crosscheck(puzzle, peers=peers)
