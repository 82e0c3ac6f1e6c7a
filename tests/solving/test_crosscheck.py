from itertools import islice

import pytest
from click.testing import CliRunner
from support import CLASHING, ROOT, SEVENTEEN, TWO_SOLUTIONS, cli, public, records

import sudoku_cp as scp
from sudoku_cp.backends.mrv import Mrv
from sudoku_cp.cli import group


def misbehave(monkeypatch, change):
    """Pass what the mrv back end finds through `change`."""
    honest = Mrv.solutions

    def faulty(self, *arguments):
        yield from change(honest(self, *arguments))

    monkeypatch.setattr(Mrv, "solutions", faulty)


def run_here(text):
    arguments = ["crosscheck", text, "--backends", "sat,mrv,native", "--jobs", "1"]
    return CliRunner().invoke(group, arguments, standalone_mode=False)


def give_up(found):
    yield from islice(found, 1)
    raise scp.LimitError("out of time")


def test_five_back_ends_agree():
    result = scp.crosscheck(TWO_SOLUTIONS)
    assert (result.agree, result.status) == (True, "multiple")
    assert list(result.results) == ["sat", "cpsat", "csp", "mrv", "native"]


def test_a_variant_goes_to_the_solvers_that_learn():
    [killer] = scp.read(ROOT / "examples/killer.json")
    result = scp.crosscheck(killer)
    assert (result.agree, list(result.results)) == (True, ["sat", "cadical", "cpsat", "native"])


def test_a_back_end_that_cannot_take_the_puzzle_is_refused():
    with pytest.raises(scp.UsageError, match="at most"):
        scp.crosscheck(scp.Puzzle.empty(49), backends="sat,textbook")


@pytest.mark.parametrize(("text", "kept"), [(TWO_SOLUTIONS, 1), (SEVENTEEN, 0)])
def test_a_back_end_that_loses_solutions_is_caught(monkeypatch, text, kept):
    misbehave(monkeypatch, lambda found: islice(found, kept))
    assert scp.crosscheck(text, backends="sat,mrv").disagree
    done = run_here(text)
    assert done.return_value == 1
    assert f"disagree on {text}\n" in done.stderr
    assert scp.solve(text).solution.to_line() in done.stderr


def test_a_wrong_grid_is_an_internal_fault(monkeypatch):
    misbehave(monkeypatch, lambda found: (digits[::-1] for digits in found))
    with pytest.raises(scp.InternalError, match="fails the checker"):
        scp.solve(SEVENTEEN, backend="mrv")
    assert run_here(SEVENTEEN).return_value == 4


def test_a_repeated_grid_is_no_second_solution(monkeypatch):
    misbehave(monkeypatch, lambda found: list(found) * 2)
    with pytest.raises(scp.InternalError, match="twice"):
        scp.solve(SEVENTEEN, backend="mrv")


def test_a_limit_is_not_agreement(monkeypatch):
    misbehave(monkeypatch, give_up)
    result = scp.crosscheck(SEVENTEEN, backends=["sat", "mrv", "native"])
    assert (result.agree, result.disagree, result.unfinished) == (False, False, ("mrv",))
    assert run_here(SEVENTEEN).return_value == 3


@pytest.mark.parametrize("backends", ["sat", "sat,sat", "sat,auto", "sat,magic"])
def test_a_cross_check_needs_two_real_back_ends(backends):
    assert cli("crosscheck", SEVENTEEN, "--backends", backends).returncode == 2


def test_records_and_table():
    done = cli("crosscheck", CLASHING, "--backends", "sat,native", "--format", "jsonl")
    [record] = records(done)
    assert (done.returncode, record["agree"], record["status"]) == (0, True, "none")
    assert record["results"]["sat"]["seconds"] > 0
    assert "1 of 1 agree" in done.stderr


@pytest.mark.slow
def test_the_public_hard_sets_agree():
    files = [public(f"classic/{name}.txt") for name in ("top95", "forum_hardest_1106")]
    sample = [puzzle.to_line() for file in files for puzzle in scp.read(file)][::5]
    done = cli("crosscheck", *sample, "--backends", "sat,cpsat,mrv,native", "--format", "jsonl")
    assert [(each["agree"], each["status"]) for each in records(done)] == [(True, "unique")] * 94


def test_encodings_are_named_as_in_a_race():
    result = scp.crosscheck(TWO_SOLUTIONS, backends="sat, sat:extended")
    sizes = {name: each.stats.variables for name, each in result.results.items()}
    assert result.agree
    assert sizes["sat"] < sizes["sat:extended"] == 729
    with pytest.raises(scp.UsageError, match="mrv back end takes no encoding 'minimal'"):
        scp.crosscheck(TWO_SOLUTIONS, backends="sat,mrv:minimal")
