"""No output destroys an input, belies its name, or loses what a run had finished."""

import csv
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from support import CLASHING, COMMAND, SEVENTEEN, TWO_SOLUTIONS, invoke

import sudoku_cp as scp
from sudoku_cp.cli.commands import hunt
from sudoku_cp.parallel.workers import Workers


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(f"{SEVENTEEN}\n")
    Path("soft.txt").symlink_to("in.txt")
    Path("here").symlink_to(".")
    os.link("in.txt", "hard.txt")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(line, reason):
    before = contents()
    with pytest.raises(Exception, match=reason) as raised:
        invoke(*line.split())
    assert type(raised.value).__name__ == "UsageError"
    assert contents() == before


@pytest.mark.parametrize("name", ["in.txt", "here/./in.txt", "soft.txt", "hard.txt"])
@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} in.txt" for name in ("export", "count", "check", "hint", "explain", "book")),
        "crosscheck in.txt",
        "neighbours in.txt",
        "bench in.txt --format csv",
        "convert in.txt --format svg",
        "solve in.txt --format pretty",
        f"dedupe {SEVENTEEN} --against in.txt",
        f"hint {SEVENTEEN} --position in.txt",
        f"export {SEVENTEEN} --decode in.txt",
        "hunt --checkpoint in.txt",
    ],
)
def test_an_input_is_not_replaced_by_something_else(command, name):
    refused(f"{command} -o {name}", "is also")


@pytest.mark.parametrize(
    "line",
    [
        "hunt --checkpoint new.json -o here/new.json",
        "hunt --checkpoint soft.txt --from in.txt",
        "bench --plot new.svg -o new.svg --format line",
    ],
)
def test_two_files_of_a_run_are_not_one(line):
    refused(line, "is also")


def test_a_certificate_is_not_written_over():
    assert invoke("prove", "in.txt", "-o", "proof").return_value == 0
    refused("verify proof -o proof/solution.txt", "part of the certificate")
    refused("prove proof/solution.txt -o here/proof", "is also an input")
    assert invoke("prove", "proof/puzzle.json", "-o", "proof").return_value == 0


@pytest.mark.parametrize("command", ["convert", "rate", "count --format jsonl", "dedupe"])
def test_output_that_holds_the_puzzle_may_replace_it(command):
    assert invoke(*command.split(), "in.txt", "-o", "in.txt").return_value == 0
    assert list(scp.read("in.txt")) == [scp.parse(SEVENTEEN)]


@pytest.mark.parametrize("command", ["rate", "solve", "solve --format grid", "count --list"])
def test_bare_grids_do_not_replace_the_rules(command):
    puzzle = scp.generate(size=4, rules="diagonal", seed=1)
    Path("in.txt").write_text(text := scp.convert(puzzle, "json"))
    assert invoke(*command.split(), "in.txt", "-o", "in.txt").return_value == 2
    assert Path("in.txt").read_text() == text


@pytest.mark.parametrize("command", ["convert", "solve", "rate --format csv"])
def test_what_a_setter_wrote_is_not_replaced(command):
    Path("in.txt").write_text(
        text := json.dumps({"version": 1, "puzzle": SEVENTEEN, "author": "A"})
    )
    done = invoke(*command.split(), "in.txt", "-o", "in.txt")
    assert (done.return_value, Path("in.txt").read_text()) == (2, text)
    assert "cannot hold the author" in done.stderr


@pytest.mark.parametrize("command", ["convert", "solve", "count", "minimize --seed 1"])
def test_a_table_that_is_replaced_keeps_its_other_columns(command):
    Path("set.csv").write_text(f"id,puzzle\n007,{SEVENTEEN}\n")
    assert invoke(*command.split(), "set.csv", "-o", "set.csv").return_value == 0
    [row] = csv.DictReader(Path("set.csv").read_text().splitlines())
    assert (row["id"], row["puzzle"]) == ("007", SEVENTEEN)


@pytest.mark.parametrize("args", [["soft.txt"], [], ["in.txt", "-o", "/dev/stdout"]])
def test_output_does_not_feed_the_input(args):
    with open("in.txt") as stdin, open("in.txt", "a") as stdout:
        streams = {"stdin": stdin, "stdout": stdout, "stderr": subprocess.PIPE}
        done = subprocess.run([*COMMAND, "convert", *args], **streams, timeout=20)
    assert (done.returncode, Path("in.txt").read_text()) == (2, f"{SEVENTEEN}\n")
    assert b"standard output is also an input" in done.stderr


@pytest.mark.parametrize("name", ["x.feather", "x.NPZ", "x.csv.xz", "x.zip", "x.pb", "x.png.gz"])
@pytest.mark.parametrize("command", ["solve in.txt", "generate", "export in.txt", "book in.txt"])
def test_a_foreign_extension_is_refused(command, name):
    refused(f"{command} -o {name}", name)


@pytest.mark.parametrize(
    "line",
    [
        "export in.txt -o x.json",
        "export in.txt --decode hard.txt -o x.cnf",
        "solve in.txt -o x.cnf",
        "book in.txt -o x.svg",
        "prove in.txt -o x.zip",
    ],
)
def test_the_extension_of_another_command_is_refused(line):
    refused(line, line.split()[-1])


def test_export_follows_the_extension():
    invoke("export", "in.txt", "-o", "x.pbtxt")
    assert Path("x.pbtxt").read_text() == scp.export(SEVENTEEN, to="cpsat")


def test_a_stated_format_is_obeyed_with_a_warning():
    assert "despite" in invoke("solve", "in.txt", "-o", "x.csv", "--format", "json").stderr
    assert json.loads(Path("x.csv").read_text())[0]["status"] == "unique"
    assert not invoke("solve", "in.txt", "-o", "x.txt", "--format", "json").stderr


def test_a_run_that_ends_early_keeps_what_it_finished(monkeypatch):
    def first_only(self, job, items, *_):
        yield job(next(iter(items)))
        raise scp.LimitError("the workers are gone")

    monkeypatch.setattr(Workers, "map", first_only)
    for name in ("out.json", "out.json.partial", "out.json.partial2"):
        with pytest.raises(scp.LimitError):
            invoke("solve", SEVENTEEN, TWO_SOLUTIONS, "-o", "out.json")
        assert [row["puzzle"] for row in json.loads(Path(name).read_text())] == [SEVENTEEN]


def test_an_interrupted_hunt_keeps_the_old_file(monkeypatch):
    def interrupted(progress, **settings):
        scp.hunt(rounds=0, n=1, aim="rating", seed=1, start=[SEVENTEEN], jobs=1, progress=progress)
        raise KeyboardInterrupt

    monkeypatch.setattr(hunt, "hunt", interrupted)
    Path("old.txt").write_text("old")
    assert invoke("hunt", "-o", "old.txt").return_value == 130
    assert Path("old.txt").read_text() == "old"
    assert scp.solve(Path("old.txt.partial").read_text()).status == "unique"


def test_an_order_that_gave_nothing_keeps_the_old_file():
    assert invoke("generate", "--timeout", "0", "-o", "in.txt").return_value == 3
    assert Path("in.txt").read_text() == f"{SEVENTEEN}\n"


def test_nothing_to_draw_leaves_no_empty_picture():
    assert invoke("solve", CLASHING, "-o", "x.svg").return_value == 1
    assert not Path("x.svg").exists()


@pytest.mark.parametrize(("term", "coloured"), [("xterm", True), ("dumb", False)])
def test_colour_needs_a_terminal_that_shows_it(term, coloured):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": term, "NO_COLOR": ""}
    subprocess.run([*COMMAND, "solve", "in.txt"], stdout=terminal, env=environment, timeout=60)
    os.close(terminal)
    assert (b"\x1b" in os.read(screen, 1 << 16)) == coloured
    os.close(screen)
