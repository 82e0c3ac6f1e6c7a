"""What several test files share."""

import json
import os
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from sudoku_cp.cli import _run, group
from sudoku_cp.kernel import classic

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "sudoku_cp"]

TWO_SOLUTIONS = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
SEVENTEEN = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
CLASHING = "11" + "." * 79


def public(path):
    """A file or folder of the public data. Skips the test if there is none."""
    folder = os.environ.get("SUDOKU_CP_PUZZLES")
    if not folder:
        pytest.skip("set SUDOKU_CP_PUZZLES to the folder of public puzzles")
    return Path(folder, path)


def installed(program):
    """The name of an outside program. Skips the test if it is missing."""
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return program


def cli(*args, stdin=""):
    """Run the command line in this process, and give its exit code and output."""
    command = ["sudoku-cp", *map(str, args)]
    source = BytesIO(stdin.encode())
    source.name = "<stdin>"
    with (
        patch("sys.argv", command),
        CliRunner().isolation(source) as (output, errors, _),
    ):
        code = _run()
        sys.stdout.flush()
        sys.stderr.flush()
        texts = (stream.getvalue().decode() for stream in (output, errors))
        return subprocess.CompletedProcess(command, code, *texts)


def cli_process(*args, stdin="", env=None):
    """In a new process, for what depends on its start, its environment or its pipes."""
    done = subprocess.run(
        [*COMMAND, *map(str, args)],
        input=stdin,
        capture_output=True,
        text=True,
        env={**os.environ, **(env or {})},
        timeout=300,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def invoke(*args, stdin=""):
    """Like `cli`, but errors are raised. The exit code is the `return_value`."""
    return CliRunner().invoke(group, args, stdin, catch_exceptions=False, standalone_mode=False)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def solved_lines(count):
    """Different minimal puzzles, each with its solution."""
    grids = classic.fill(count, 7)
    puzzles = classic.dig(grids, classic.EACH_CELL, bytes(count), 7)
    pairs = zip(classic.each_of(puzzles), classic.each_of(grids))
    return [(puzzle.decode(), grid.decode()) for puzzle, grid in pairs]


def digit_array(lines):
    import numpy as np

    return np.array([classic.digits_of(line.encode()) for line in lines], np.uint8)
