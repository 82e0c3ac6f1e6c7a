import os
import pty
import re
import subprocess

import pytest
from support import CLASHING, COMMAND, SEVENTEEN, TWO_SOLUTIONS, cli, cli_process, records

import sudoku_cp as scp
from sudoku_cp.cli import COMMANDS

SOLUTION = scp.solve(SEVENTEEN, backend="mrv").solution.to_line()


def on_terminal(*args, **env):
    ours, theirs = pty.openpty()
    clean = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run([*COMMAND, *args], stdout=theirs, env={**clean, **env}, check=True)
    try:
        return os.read(ours, 65536).decode()
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("backend", ["auto", "sat"])
def test_a_batch_has_one_line_per_puzzle(backend):
    lines = [SEVENTEEN] * 40 + [CLASHING, TWO_SOLUTIONS, SEVENTEEN[:-1], SEVENTEEN]
    done = cli("solve", "--backend", backend, stdin="\n".join(lines) + "\n")
    second = scp.solve(TWO_SOLUTIONS, backend=backend).solution.to_line()
    assert done.stdout.splitlines() == [SOLUTION] * 40 + ["no solution", second, "error", SOLUTION]
    assert ":42: the puzzle has more than one solution" in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "code", "output"),
    [
        (["solve", TWO_SOLUTIONS, "--first"], 0, None),
        (["solve", CLASHING], 1, "no solution\n"),
        (["solve", SEVENTEEN, CLASHING, "--timeout", 0], 3, "unknown\nunknown\n"),
        (["solve", "." * 36**2, "--backend", "textbook"], 2, "error\n"),
        (["solve", SEVENTEEN, "--backend", "mrv", "--encoding", "minimal"], 2, "error\n"),
        (["solve", SEVENTEEN, "--backend", "magic"], 2, ""),
        (["count", "." * 16], 0, "288\n"),
        (["count", "." * 16, "--rule", "diagonal"], 0, "48\n"),
        (["count", "." * 81, CLASHING], 3, "1000000+\n0\n"),
        (["count", CLASHING, "--list"], 1, ""),
        (["count", SEVENTEEN, "--list"], 0, SOLUTION + "\n"),
    ],
)
def test_exit_codes(arguments, code, output):
    done = cli(*arguments)
    assert done.returncode == code
    assert output in (None, done.stdout)


def test_the_solve_record():
    [record] = records(cli("solve", SEVENTEEN.replace(".", "0"), "--format", "jsonl"))
    assert record.pop("source")
    assert record == {
        "puzzle": SEVENTEEN,
        "status": "unique",
        "solution": SOLUTION,
        "second_solution": None,
        "backend": "native",
    }


def test_givens_and_filled_digits_differ_in_colour():
    cells = re.findall(r"\x1b\[(\d+)m(\d)\x1b\[0m", on_terminal("solve", SEVENTEEN))
    assert "".join(digit for _, digit in cells) == SOLUTION
    assert len({(style, given == ".") for (style, _), given in zip(cells, SEVENTEEN)}) == 2
    assert len({style for style, _ in cells}) == 2
    assert "\x1b" not in on_terminal("solve", SEVENTEEN, NO_COLOR="1")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example(name):
    assert re.search(rf"Example.*sudoku-cp {name}", cli(name, "--help").stdout, re.DOTALL)


def test_shell_completion():
    words = {"COMP_WORDS": "sudoku-cp solve --backend cp", "COMP_CWORD": "3"}
    done = cli_process(env={"_SUDOKU_CP_COMPLETE": "bash_complete", **words})
    assert done.stdout == "plain,cpsat\n"


def test_a_plain_solve_loads_no_heavy_library():
    loaded = cli_process("solve", SEVENTEEN, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "sudoku_cp.kernel.classic" in loaded
    assert not re.search(r"\b(numpy|ortools|rich|pysat|cloudpickle|sudoku_cp\.rules)\b", loaded)
