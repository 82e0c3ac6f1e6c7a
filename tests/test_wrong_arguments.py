"""An argument of the wrong type gets one of our errors, which says what is wrong."""

import numpy as np
import pytest
from support import SEVENTEEN

import sudoku_cp as scp
from sudoku_cp.rules import from_machine

BLANK = scp.Puzzle.empty(4)

CALLS = [
    (lambda: scp.bench(seed=[1]), "seed must be"),
    (lambda: scp.book(None, "b.pdf"), "expected a Puzzle"),
    (lambda: scp.book(SEVENTEEN, None), "path must be a path"),
    (lambda: scp.book(SEVENTEEN, "b.pdf", title=2025), "title must be text"),
    (lambda: scp.book(SEVENTEEN, "b.pdf", level_names="easy"), "level_names must be a mapping"),
    (lambda: scp.book(SEVENTEEN, "b.pdf", level_names={"easy": 1}), "level_names must be text"),
    (lambda: scp.book(SEVENTEEN, "b.pdf", font=12), "font must be a path"),
    (lambda: scp.count(BLANK, limit="2"), "limit must be a whole number"),
    (lambda: scp.solve(SEVENTEEN, timeout="1"), "zero or more seconds"),
    (lambda: scp.solutions(BLANK, limit=2.5), "limit must be a whole number"),
    (lambda: scp.dedupe_array(SEVENTEEN), "one puzzle, not several"),
    (lambda: scp.hint(SEVENTEEN, techniques=3), "expected a Technique"),
    (lambda: scp.fuzz(seed=[1]), "seed must be"),
    (lambda: scp.generate_many("3"), "n must be a whole number"),
    (lambda: scp.generate(rules=len), "rule"),
    (lambda: scp.generate(symmetry=["rotational"]), "symmetry must be a name"),
    (lambda: scp.generate(difficulty=["easy", "hard"]), "difficulty must be a name"),
    (lambda: scp.generate(min_rating="7"), "min_rating must be a number"),
    (lambda: scp.generate(requires=["x-wing"]), "requires must be the name of one"),
    (lambda: scp.hunt(rounds="3"), "rounds must be a whole number"),
    (lambda: scp.hunt(checkpoint=True), "checkpoint must be a path"),
    (lambda: scp.hunt(progress=True), "progress must be a function"),
    (lambda: scp.hunt(start=7, jobs=1), "expected a Puzzle"),
    (lambda: scp.neighbours(None), "expected a Puzzle"),
    (lambda: scp.prove(SEVENTEEN, None), "directory must be a path"),
    (lambda: scp.verify(None), "directory must be a path"),
    (lambda: BLANK.with_givens(None), "givens must be"),
    (lambda: BLANK.with_givens([1.5] * 16), "a given must be a whole number"),
    (lambda: BLANK.with_stored_solution(None), "solution must be"),
    (lambda: BLANK.with_stored_solution([0] * 16), "1 to 4, not 0"),
    (lambda: BLANK.with_stored_solution([5] * 16), "1 to 4, not 5"),
    (lambda: from_machine("r1c1 r1c2", [], max, bool), "start must be a hashable"),
]


@pytest.mark.parametrize(("call", "message"), CALLS, ids=[message for _, message in CALLS])
def test_a_wrong_argument_is_named(call, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(scp.SudokuError, match=message):
        call()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("limit", "count"), [(1e2, 100), (np.int8(5), 5), (float("inf"), 288)])
def test_a_limit_may_be_any_whole_number(limit, count):
    assert scp.count(BLANK, limit=limit).count == count
    assert len(list(scp.solutions(BLANK, limit=limit))) == count
