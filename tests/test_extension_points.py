"""A rule and a back end are each added in one place."""

import json
import subprocess
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from shutil import copytree

import pytest

import sudoku_cp as scp
from sudoku_cp import backends, rules
from sudoku_cp.backends.mrv import Mrv
from sudoku_cp.core.board import Cell
from sudoku_cp.model import Only, Sum
from sudoku_cp.rules.constraints import related
from sudoku_cp.rules.lines import Line

NEW_RULE = '''

__all__ += ["DoublingLine"]


class DoublingLine(Line):
    """Each digit is twice the one before."""

    noun = "doubling line"

    def fault(self, digits, board):
        return None if all(b == 2 * a for a, b in pairwise(digits)) else "does not double"

    def constrain(self, cells, board):
        return related(pairwise(cells), board, lambda a, b: b == 2 * a)
'''
USING_IT = """
import sys
import sudoku_cp as scp
from sudoku_cp.rules import DoublingLine

puzzle = scp.parse("." * 6 + "122143432.").with_rules(DoublingLine("r1c1 r1c2 r1c4"))
text = scp.convert(puzzle, "json")
assert '"doubling-line"' in text and scp.parse(text) == puzzle
assert "Each digit is twice the one before." in scp.convert(puzzle, "svg")
assert scp.prove(puzzle, sys.argv[1]).status == "unique" and scp.verify(sys.argv[1]).valid
print(scp.solve(puzzle).solution.to_line()[:4])
"""


def test_a_rule_is_one_class_in_one_file(tmp_path):
    copy = copytree(Path(scp.__file__).parent, tmp_path / "sudoku_cp")
    with (copy / "rules/lines.py").open("a") as file:
        file.write(NEW_RULE)
    command = [sys.executable, "-c", USING_IT, "certificate"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (run.stderr, run.stdout) == ("", "1234\n")


@dataclass(frozen=True)
class Steps(Line):
    """Digits go up by one."""

    noun = "staircase"

    def fault(self, digits, board):
        return None if digits == list(range(digits[0], digits[0] + len(digits))) else "stumbles"

    def constrain(self, cells, board):
        return related(pairwise(cells), board, lambda a, b: b == a + 1)


def test_a_users_own_class_is_saved_as_general_rules():
    puzzle = scp.Puzzle.empty(4).with_rules(Steps("r1c1 r2c3 r3c4"))
    text = scp.convert(puzzle, "json")
    [saved] = scp.parse(text).rules
    assert json.loads(text)[0]["version"] == 2
    assert isinstance(saved, rules.AllOf)
    assert (saved.name, saved.sentence) == ("Steps", "Digits go up by one.")
    assert set(scp.solutions(text)) == set(scp.solutions(puzzle)) != set()


@dataclass(frozen=True)
class Corner(rules.Rule):
    """Written straight against the model, as version 1.0 allowed."""

    def __str__(self):
        return "the corner"

    def violation(self, rows, board):
        (a, b, c, d), *_ = rows
        return None if a < 3 and a < b and a + b == c + d else "the corner is wrong"

    def translate(self, board):
        yield Only(0, 0b11)
        yield from related([(0, 1)], board, lambda a, b: a < b)
        yield Sum.equating([0, 1], [2, 3])
        yield Sum.of([(0, 1), (1, 1)], 5)
        yield Sum((2, 3), (1, 1), 5)


@pytest.mark.parametrize("backend", ["auto", "sat", "mrv"])
def test_a_rule_that_yields_the_models_own_constraints(backend):
    # Row 1 is one of 1423, 1432, 2314 and 2341, and each row starts 12 of the 288 grids.
    assert scp.count(scp.Puzzle.empty(4).with_rules(Corner()), backend=backend).count == 48


class Newcomer(Mrv):
    pass


def test_a_back_end_is_one_listing(monkeypatch):
    listing = backends.Listing(f"{__name__}:Newcomer", backends.Trait.LEARNS)
    monkeypatch.setitem(backends.BACKENDS, "newcomer", listing)
    puzzle = scp.Puzzle.empty(4).with_rules("diagonal")
    assert scp.count(puzzle, backend="newcomer").count == 48
    assert "newcomer" in scp.crosscheck(puzzle).results
    assert "newcomer" not in scp.crosscheck(scp.Puzzle.empty(4)).results
    assert scp.solve(scp.generate(size=4, seed=1, backend="newcomer")).status == "unique"


def test_a_field_may_hold_other_things_beside_its_cells():
    @dataclass(frozen=True)
    class Tagged(rules.AntiKing):
        tags: tuple

    cell, board = Cell(1, 2), scp.Puzzle.empty().board
    assert Tagged((cell, 5)).cells_on(board) == Tagged((5, cell)).cells_on(board) == (cell,)
