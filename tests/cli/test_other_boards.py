"""Boards that are not square, count from 0 or have layers lose nothing on their way out."""

import json

import pytest
from random_rules import BOARDS, blank
from specimens import outcomes
from support import invoke

import sudoku_cp as scp

PUZZLES = {name: blank(board) for name, board in BOARDS.items() if not board.is_ordinary}


@pytest.mark.parametrize("name", PUZZLES)
def test_plain_formats_refuse_them(name):
    for format in ("line", "grid", "semicolon", "sdk", "ss"):
        with pytest.raises(scp.UsageError, match="cannot hold this puzzle's board"):
            scp.convert(PUZZLES[name], format)


@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize("name", PUZZLES)
def test_their_records_read_back(name, format):
    done = invoke("solve", "--format", format, scp.convert(PUZZLES[name], "json"))
    assert outcomes(done.stdout) == [PUZZLES[name]]


def test_a_record_holds_the_layers():
    done = invoke("solve", "--format", "jsonl", scp.convert(PUZZLES["shaded"], "json"))
    layers = scp.solve(PUZZLES["shaded"]).solution.layers
    assert json.loads(done.stdout)["solution_layers"] == layers


def test_a_solution_is_written_in_the_values_of_its_board():
    solution = scp.solve(PUZZLES["from 0"]).solution
    assert sorted(scp.convert(solution, "semicolon")[:4]) == list("0123")
