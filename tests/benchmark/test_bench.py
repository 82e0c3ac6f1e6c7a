import csv
import shlex

import pytest
from support import CLASHING, COMMAND, SEVENTEEN, TWO_SOLUTIONS, cli, installed, records

import sudoku_cp as scp
from sudoku_cp.backends.teaching.naive import Naive
from sudoku_cp.benchmark import plot
from sudoku_cp.benchmark.series import series

SOLVE = shlex.join([*COMMAND, "solve"])


def test_the_series_is_seeded_and_unique():
    puzzles = series(1)
    assert puzzles == series(1) != series(2)
    blanks = [puzzle.givens.count(0) for puzzle in puzzles]
    assert (blanks[0], blanks[-1], blanks) == (10, 58, sorted(blanks))
    assert {scp.solve(puzzle).status for puzzle in puzzles} == {"unique"}


def test_standings_tell_solved_from_timed_out_and_stalled():
    result = scp.bench(
        [SEVENTEEN, CLASHING], backends=["native", "enumerate", "prune"], timeout=0.5
    )
    counts = [(s.backend, s.solved, s.timed_out, s.stalled) for s in result.standings]
    assert counts == [("native", 2, 0, 0), ("enumerate", 1, 1, 0), ("prune", 1, 0, 1)]


def test_a_solver_that_loses_a_solution_is_caught(monkeypatch):
    explore = Naive.explore
    monkeypatch.setattr(Naive, "explore", lambda self, grid: iter([next(explore(self, grid))]))
    with pytest.raises(scp.InternalError, match="disagree"):
        scp.bench(TWO_SOLUTIONS, backends="mrv,naive")


@pytest.mark.parametrize("backends", ["quick", "mrv:minimal", "sat:tiny"])
def test_a_solver_that_cannot_start_is_refused_before_the_race(backends):
    with pytest.raises(scp.UsageError):
        scp.bench("." * 16, backends=f"mrv,{backends}", progress=pytest.fail)


@pytest.mark.slow
def test_table_csv_and_plot(tmp_path):
    race = ["bench", TWO_SOLUTIONS, "--backends", "sat:minimal,sat:reduced,ladder", "--scramble"]
    table = cli(*race, "--plot", tmp_path / "race.png").stdout.splitlines()
    assert (len(table), table[0].split()[:2]) == (11, ["solver", "solved"])
    assert (tmp_path / "race.png").read_bytes().startswith(b"\x89PNG")
    rows = list(csv.DictReader(cli(*race, "--format", "csv").stdout.splitlines()))
    assert [row["backend"] for row in rows] == [line.split()[0] for line in table[1:]]
    assert 0 < float(rows[0]["median_seconds"]) <= float(rows[0]["worst_seconds"])


def test_a_plot_says_what_to_install(monkeypatch):
    monkeypatch.setattr(plot, "find_spec", lambda name: None)
    with pytest.raises(scp.UsageError, match=r"sudoku-cp\[plot\]"):
        plot.picture_format("race.png")


def test_peers_are_checked_and_compared():
    peers = [f"twin={SOLVE} {{input}} -o {{output}}", "echo=cat", "mute=true"]
    flags = [word for peer in peers for word in ("--peer", peer)]
    done = cli("bench", SEVENTEEN, CLASHING, *flags, "--format", "jsonl")
    ours, twin, echo, mute = records(done)
    assert done.returncode == 1
    assert (ours["solved"], twin["solved"], echo["wrong"], mute["wrong"]) == (2, 2, 1, 2)
    assert twin["ratio"] == pytest.approx(ours["seconds"] / twin["seconds"])
    assert echo["ratio"] is None
    assert [(each["puzzle"], each["fault"]) for each in mute["failures"]] == [
        (SEVENTEEN, "no answer"),
        (CLASHING, "no answer"),
    ]
    assert f"echo: wrong verdict on {SEVENTEEN}" in done.stderr


def test_standings_add_up_what_the_solvers_count():
    names = ["sat:sequential", "cadical:commander", "cpsat:integer", "native"]
    names.append(f"dimacs:{installed('minisat')} {{input}} {{output}}:minimal")
    result = scp.bench([SEVENTEEN, TWO_SOLUTIONS], backends=",".join(names))
    assert [each.backend for each in result.standings] == names
    assert [each.decisions is None for each in result.standings] == [1, 0, 0, 1, 0]
    alone = [
        scp.solve(p, backend="cadical", encoding="commander") for p in (SEVENTEEN, TWO_SOLUTIONS)
    ]
    assert result.standings[1].propagations == sum(each.stats.propagations for each in alone)


@pytest.mark.slow
def test_a_peer_is_stopped_at_the_limit():
    done = cli(
        "bench", SEVENTEEN, "--peer", "slow=sleep 600", "--timeout", 0.1, "--format", "jsonl"
    )
    assert (done.returncode, records(done)[1]["timed_out"]) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--peer", "cat"], "NAME=COMMAND"),
        (["--peer", "ghost=./no-such-solver"], "cannot run"),
        (["--peer", "broken=false"], "status 1"),
        (["--peer", "echo=cat", "--rule", "diagonal"], "plain puzzles"),
        (["--plot", "race.gif"], ".png"),
    ],
)
def test_bad_usage(arguments, cause):
    done = cli("bench", SEVENTEEN, *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True)
