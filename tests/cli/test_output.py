"""The command line's output: formats, files, pipes and the terminal."""

import csv
import gzip
import io
import json
import os
import pty
import resource
import select
import subprocess
from dataclasses import replace

import pytest
from specimens import ONE, TWO, A, B, dug, grid_of, outcomes
from support import CLASHING, COMMAND, SEVENTEEN, TWO_SOLUTIONS, cli, cli_process, invoke

import sudoku_cp as scp
from sudoku_cp import convert
from sudoku_cp.formats.files import atomic_write

WITH_BAD = f"{A}\n{A[:80]}\n{B}\n"


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read_within(stream, seconds=60):
    assert select.select([stream], [], [], seconds)[0], "nothing came"
    return os.read(stream if isinstance(stream, int) else stream.fileno(), 1 << 16)


@pytest.mark.parametrize(
    "format", ["line", "grid", "semicolon", "sdk", "ss", "csv", "json", "jsonl"]
)
def test_a_bad_record_keeps_its_place_through_a_pipe(format):
    done = invoke("convert", "--format", format, stdin=WITH_BAD)
    assert done.return_value == 2
    assert done.stderr == "error: <stdin>:2: found 80 cells, but a 9x9 puzzle has 81\n"
    first, error, last = outcomes(done.stdout)
    assert (first, type(error), last) == (ONE, str, TWO)


@pytest.mark.parametrize("command", [["solve"], ["solve", "--first"], ["convert"]])
@pytest.mark.parametrize("format", ["line", "grid", "csv", "json", "jsonl"])
def test_blocks_are_written_like_single_puzzles(tmp_path, format, command):
    lines = [SEVENTEEN] * 3 + [CLASHING, TWO_SOLUTIONS, SEVENTEEN.replace(".", "0")] * 2
    name = '-a, "b" é%s.txt'
    (tmp_path / name).write_text("\n".join(lines * 20))
    fast = invoke(*command, "--format", format, "--", name)
    slow = invoke(*command, "--format", format, "--symbols", "1-9", "--", name)
    assert len(fast.stdout.splitlines()) >= 180
    assert (fast.stdout, fast.stderr) == (slow.stdout, slow.stderr)
    assert fast.return_value == slow.return_value == (command != ["convert"])


@pytest.mark.parametrize("format", ["csv", "json", "jsonl"])
def test_results_pipe_back_with_their_rules(format):
    puzzle = dug(4, share=0.1).with_rules("diagonal")
    done = invoke("count", "--format", format, convert(puzzle, "json"))
    assert outcomes(done.stdout) == [puzzle]


@pytest.mark.parametrize("command", ["convert", "dedupe"])
def test_a_csv_of_puzzles_holds_variants(command):
    puzzle = replace(dug(4, share=0.1).with_rules("diagonal"), title="Cross, small")
    done = invoke(command, "--format", "csv", convert(puzzle, "json"))
    [read] = outcomes(done.stdout)
    assert (read, read.title) == (puzzle, "Cross, small")
    assert outcomes(convert(puzzle, "csv")) == [puzzle]


def test_rules_are_not_dropped_in_silence():
    done = invoke("convert", "--rule", "diagonal", A)
    assert (done.stdout, done.return_value) == ("error\n", 2)
    assert "cannot hold this puzzle's rules" in done.stderr


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    (tmp_path / "=1+1").write_text(A)
    [row] = csv.DictReader(io.StringIO(invoke("convert", "=1+1", "--format", "csv").stdout))
    assert row == {"puzzle": A, "solution": "", "source": "'=1+1:1", "error": ""}


def test_the_pretty_form_names_puzzles_only_if_there_are_several():
    assert invoke("convert", "--format", "pretty", A).stdout == f"{ONE}\n"
    several = invoke("convert", "--format", "pretty", stdin=f"{grid_of(ONE)}\n{B}")
    assert several.stdout == f"<stdin>:1\n{ONE}\n\n<stdin>:11\n{TWO}\n"


def test_the_extension_picks_the_format(tmp_path):
    invoke("convert", A, "-o", "out.JSON")
    assert json.loads((tmp_path / "out.JSON").read_text())[0]["puzzle"] == A
    invoke("convert", A, "-o", "out.sdk.gz")
    assert gzip.decompress((tmp_path / "out.sdk.gz").read_bytes()).startswith(b"[Puzzle]")
    with pytest.raises(scp.UsageError, match="xlsx"):
        invoke("convert", A, "-o", "out.xlsx")


def test_a_file_converts_in_place_through_a_link_and_keeps_its_mode(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text(grid_of(ONE))
    path.chmod(0o640)
    (tmp_path / "link").symlink_to(path)
    assert invoke("convert", "in.txt", "-o", "link").return_value == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == (f"{A}\n", 0o640)
    assert (tmp_path / "link").is_symlink()


@pytest.mark.parametrize(
    ("old", "args"),
    [
        (WITH_BAD, ["convert", "old.txt"]),
        (WITH_BAD, ["convert", A, "missing.txt"]),
        (f"{A}\n{CLASHING}\n", ["solve", "old.txt"]),
    ],
)
def test_a_failed_run_leaves_the_old_file(tmp_path, old, args):
    (tmp_path / "old.txt").write_text(old)
    done = invoke(*args, "-o", "old.txt")
    assert done.return_value != 0
    assert "left as it was" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [old]


def test_a_long_failed_run_keeps_its_results_beside_the_old_file(tmp_path, monkeypatch):
    monkeypatch.setattr("sudoku_cp.cli.output._WORTH_KEEPING_SECONDS", -1)
    (tmp_path / "old.txt").write_text("old")
    invoke("convert", "-o", "old.txt", stdin=WITH_BAD)
    assert (tmp_path / "old.txt").read_text() == "old"
    assert (tmp_path / "old.txt.partial").read_text() == f"{A}\nerror\n{B}\n"


def test_a_new_file_is_written_only_if_something_succeeded(tmp_path):
    invoke("convert", "missing.txt", "-o", "new.txt")
    assert not list(tmp_path.iterdir())
    invoke("convert", "-o", "new.txt", stdin=WITH_BAD)
    assert (tmp_path / "new.txt").read_text() == f"{A}\nerror\n{B}\n"


def test_an_interrupted_write_leaves_no_trace(tmp_path):
    (tmp_path / "old").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write("old") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_standard_output_and_bad_paths_by_name():
    assert cli_process("convert", A, "-o", "/dev/stdout").stdout == f"{A}\n"
    done = cli("convert", A, "-o", "nowhere/out.txt")
    assert (done.returncode, done.stderr) == (
        2,
        "error: nowhere/out.txt: No such file or directory\n",
    )


@pytest.mark.parametrize("name", ["old.txt", "standard output"])
def test_a_full_disk_is_a_clear_error(tmp_path, name):
    (tmp_path / "old.txt").write_text("old")
    with (tmp_path / "stdout").open("wb") as stdout:
        done = subprocess.run(
            [*COMMAND, "convert", *(["-o", name] if name == "old.txt" else [])],
            input=f"{A}\n" * 1000,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert (done.returncode, done.stderr) == (2, f"error: {name}: File too large\n")
    assert sorted(os.listdir(tmp_path)) == ["old.txt", "stdout"]
    assert (tmp_path / "old.txt").read_text() == "old"


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "in").write_text(f"{SEVENTEEN}\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", "in"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("format", ["line", "grid", "jsonl"])
@pytest.mark.slow_except("line")
def test_each_answer_comes_before_the_next_puzzle(format):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "solve", "--jobs", "2"], **pipes) as process:
        for _ in range(2):
            process.stdin.write(f"{convert(SEVENTEEN, format)}\n".encode())
            assert read_within(process.stdout).startswith(b"987654321")
        process.stdin.close()
    assert process.returncode == 0


@pytest.mark.slow
def test_a_long_run_shows_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": terminal}
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80"}
    with subprocess.Popen([*COMMAND, "convert"], **streams, bufsize=0, env=environment) as process:
        process.stdin.write(f"{A}\n{B}\n".encode())
        assert any(b"2 done" in read_within(screen) for _ in range(300))
        process.stdin.close()
    os.close(terminal)
    assert read_within(screen).endswith(b"\x1b[2K")
    os.close(screen)


@pytest.mark.parametrize("command", ["convert", "dedupe"])
@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
@pytest.mark.slow_except("out.csv-convert")
def test_a_stored_solution_is_carried_along(tmp_path, command, name):
    made = cli("generate", "-n", 100, "--seed", 1, "--format", "csv").stdout
    assert cli(command, "-o", tmp_path / name, stdin=made).returncode == 0
    carried = cli("convert", tmp_path / name, "--format", "csv").stdout
    rows = [[line.split(",")[:2] for line in text.splitlines()] for text in (made, carried)]
    assert rows[0] == rows[1]


def test_a_pretty_variant_says_that_its_rules_are_not_shown():
    assert (
        "a variant" in cli("convert", "." * 16, "--rule", "diagonal", "--format", "pretty").stdout
    )
    assert "a variant" not in cli("convert", "." * 16, "--format", "pretty").stdout
