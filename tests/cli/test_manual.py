"""The `sh` and `python` blocks of the manual, and the example jobs, run as they stand."""

import os
import re
import shutil
import subprocess
import sys
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from pathlib import Path

import pytest
from support import ROOT, invoke

from sudoku_cp.cli.destination import Destination

BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
JOBS = {
    "hunter": ",extreme,",
    "player": "r1c2",
    "publisher": "book.pdf",
    "researcher": "all ten leaks were dropped",
    "setter": "the cage at r1c3 (sum 15)",
    "teacher": "verified: the puzzle has exactly one solution",
}


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "COUNT": "5000", "PER_CHAPTER": "1"}

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=env, input="", capture_output=True, text=True
        )
        assert done.returncode == 0, f"{command[-1]}\n{done.stderr}"
        return done.stdout + done.stderr

    return run


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
@pytest.mark.slow_except("api.md", "own-rules.md")
def test_snippets(page, run):
    for language, code in BLOCK.findall(page.read_text()):
        run(*(["bash", "-eo", "pipefail"] if language == "sh" else [sys.executable]), "-c", code)


def test_the_tutorial_shows_what_its_commands_print(run, tmp_path, monkeypatch):
    def untimed(text):
        return re.sub(r"\d+\.\d\d\b", "TIME", text)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(Destination, "is_terminal", property(lambda self: not self.is_file))
    page = (ROOT / "docs/tutorial.md").read_text()
    sessions = re.findall(r"^\$ sudoku-cp (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(sessions) == page.count("\n$ ") > 0
    for command, shown in sessions:
        printed = untimed(invoke(*command.split()).output)
        flags = ELLIPSIS | NORMALIZE_WHITESPACE
        assert OutputChecker().check_output(untimed(shown), printed, flags), printed


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.slow_except("player")
def test_jobs(job, run):
    assert JOBS[job] in run("sh", f"examples/jobs/{job}.sh")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("baseline", ["textbook_sat", "textbook_itersolve", "textbook_cpsat"])
@pytest.mark.slow
def test_the_route_race_runs(baseline, run):
    script = ["examples/race_routes.py", "examples/puzzles.txt", "sat", baseline, "-n", "2"]
    assert "x as fast" in run(sys.executable, *script)
