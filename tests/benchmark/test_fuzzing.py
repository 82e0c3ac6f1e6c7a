from collections import defaultdict
from itertools import islice

import click
import pytest
from support import SEVENTEEN, invoke, records

import sudoku_cp as scp
from sudoku_cp.backends.mrv import Mrv


def cases(seed, **options):
    return list(scp.fuzz(35, seed=seed, backends="sat,native", **options))


@pytest.mark.parametrize("size", [4, 9])
@pytest.mark.slow_except("4")
def test_cases_are_seeded_and_what_they_say(size):
    results, statuses = cases(1, size=size), defaultdict(set)
    assert results == cases(1, size=size) != cases(2, size=size)
    for result in results:
        statuses[result.case].add(result.status)
        givens, houses = result.puzzle.givens, result.puzzle.board.houses
        digits = [[givens[at] for at in house.cells if givens[at]] for house in houses]
        assert any(len(set(d)) < len(d) for d in digits) == (result.case == "clashing givens")
    assert (len(results), {each.agree for each in results}) == (35, {True})
    assert statuses["several solutions"] == statuses["nearly empty"] == {"multiple"}
    assert statuses["no solution"] == statuses["clashing givens"] == {"none"}
    assert statuses["unique"] == {"unique"}
    assert statuses["very hard"] == ({"unique"} if size == 9 else set())


def test_a_solver_that_misses_clashes_is_shown_two_givens():
    flags = ["--peer", "p=sed s/.*/solved/", "--size", "4", "--format", "jsonl"]
    done = invoke("crosscheck", "--fuzz", "18", *flags)
    [shrunk] = filter(None, (each["results"]["p"].get("shrunk") for each in records(done)))
    assert (done.return_value, scp.solve(shrunk).status) == (1, "none")
    assert scp.parse(shrunk).clue_count <= 3
    assert shrunk in done.stderr


def test_a_fault_that_needs_givens_is_shrunk_to_few_blanks():
    def careless(line):
        return "unique" if line.count(".") < 70 else "unknown"

    puzzle = scp.parse(SEVENTEEN[:-1] + ".")
    simpler = scp.crosscheck(puzzle, peers={"p": careless}, shrink=True).shrunk["p"]
    assert (simpler.peers["p"].fault, simpler.puzzle.givens.count(0) < 12) == (
        "wrong verdict",
        True,
    )


def test_a_disagreement_among_back_ends_is_shrunk(monkeypatch):
    honest = Mrv.solutions
    monkeypatch.setattr(Mrv, "solutions", lambda *each: (s for s in islice(honest(*each), 1)))
    result = scp.crosscheck("12.." + "." * 12, backends="mrv,native", shrink=True)
    assert result.shrunk["back ends"].puzzle.clue_count == 0


def test_a_peer_that_hangs_is_spared_the_rest_of_a_kind():
    results = list(scp.fuzz(18, size=4, peers={"p": "sleep 600"}, timeout=0.05))
    assert [each.peers["p"].fault for each in results if each.peers] == ["timeout"] * 6


@pytest.mark.parametrize("more", [[SEVENTEEN], ["--rule", "diagonal"]])
def test_fuzz_takes_no_other_puzzles(more):
    with pytest.raises(click.UsageError, match="its own"):
        invoke("crosscheck", "--fuzz", "5", *more)


def test_the_cases_do_not_depend_on_the_cores():
    one, two = (list(scp.fuzz(6, size=4, backends="mrv,native", jobs=jobs)) for jobs in (1, 2))
    assert one == two
