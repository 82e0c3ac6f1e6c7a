import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import pytest
from support import CLASHING, SEVENTEEN, TWO_SOLUTIONS, public

import sudoku_cp as scp
from sudoku_cp.kernel import classic

MIXED = [SEVENTEEN, TWO_SOLUTIONS, "." * 16, CLASHING, "." * 81]


@pytest.mark.parametrize(
    "options", [{}, {"jobs": 2}, {"first": True}, {"backend": "mrv", "jobs": 2}]
)
def test_many_equals_one_by_one(options):
    alone = {key: value for key, value in options.items() if key != "jobs"}
    assert list(scp.solve_many(MIXED * 3, **options)) == [scp.solve(p, **alone) for p in MIXED * 3]


@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_is_taken_as_it_is(shape):
    array = np.array([scp.parse(SEVENTEEN).givens, scp.parse(CLASHING).givens]).reshape(shape)
    assert [result.status for result in scp.solve_many(array)] == ["unique", "none"]


def test_an_endless_stream_yields_results():
    assert len(list(islice(scp.solve_many(cycle([SEVENTEEN])), 3))) == 3


def test_results_before_bad_input_are_not_lost():
    results = scp.solve_many([SEVENTEEN, [1, 2, 3]], jobs=2)
    assert next(results).status == "unique"
    with pytest.raises(scp.InputError, match="3 cells"):
        next(results)


@pytest.fixture
def mixed_file(tmp_path):
    (tmp_path / "in").write_text("\n".join([SEVENTEEN, TWO_SOLUTIONS, CLASHING, "." * 81] * 50))
    return tmp_path / "in"


def test_a_half_read_file_goes_on_where_it_was(mixed_file):
    puzzles = scp.read(mixed_file)
    begun = list(islice(puzzles, 5))
    results = [*map(scp.solve, begun), *scp.solve_many(puzzles)]
    assert results == list(map(scp.solve, scp.read(mixed_file)))


def test_statuses_from_a_file_cost_no_objects(mixed_file, monkeypatch):
    mixed_file.write_text(f"{TWO_SOLUTIONS}\n" * 2000)
    built = []
    monkeypatch.setattr(scp.Puzzle, "__post_init__", lambda puzzle: built.append(puzzle))
    statuses = [result.status for result in scp.solve_many(scp.read(mixed_file))]
    assert statuses == ["multiple"] * 2000
    assert len(built) < 200


def test_a_result_from_a_block_is_an_ordinary_value():
    puzzle = replace(scp.parse(TWO_SOLUTIONS), title="mine")
    [result], alone = scp.solve_many([puzzle]), scp.solve(puzzle)
    assert result.puzzle is puzzle
    assert (hash(result), repr(result)[:200]) == (hash(alone), repr(alone)[:200])
    assert alone == result == replace(result) == pickle.loads(pickle.dumps(result))
    with pytest.raises(AttributeError):
        result.status = "none"


def test_what_the_kernel_gives_up_on_is_searched_in_full(mixed_file, monkeypatch):
    expected, solve_block = list(scp.solve_many(scp.read(mixed_file))), classic.solve_block

    def giving_up(puzzles, limit):
        solved = solve_block(puzzles, limit)
        return solved._replace(counts=solved.counts.replace(b"\0", bytes([classic.GAVE_UP])))

    monkeypatch.setattr(classic, "solve_block", giving_up)
    assert list(scp.solve_many(scp.read(mixed_file))) == expected


def test_a_bad_line_raises_in_its_place_unless_it_is_handled(mixed_file):
    mixed_file.write_text(f"{SEVENTEEN}\n{SEVENTEEN[1:]}\n{SEVENTEEN}\n")
    results, errors = scp.solve_many(scp.read(mixed_file), jobs=2), []
    assert next(results).status == "unique"
    with pytest.raises(scp.InputError, match="in:2"):
        next(results)
    assert len(list(scp.solve_many(scp.read(mixed_file, on_error=errors.append)))) == 2
    assert len(errors) == 1


@pytest.mark.parametrize("value", [None, 5, SEVENTEEN, scp.Puzzle.empty(), [None], [np.array(3)]])
def test_what_is_no_series_of_puzzles_is_an_input_error(value):
    with pytest.raises(scp.InputError):
        list(scp.solve_many(value))


def test_threads_may_share_the_package():
    work = [
        (text, name) for text in MIXED[:2] * 3 for name in ("sat", "cadical", "cpsat", "native")
    ]
    with ThreadPoolExecutor(6) as threads:
        found = list(threads.map(lambda job: scp.solve(job[0], backend=job[1]).status, work))
    assert found == [scp.solve(text).status for text, _ in work]


@pytest.mark.slow
def test_the_public_large_boards_on_sat():
    for file in sorted(public("large/lloyd_amos").iterdir())[::5]:
        assert scp.solve(next(scp.read(file)), backend="sat", first=True).status == "solved"
    forum = [file for file in public("large/forum").iterdir() if "solution" not in file.name]
    assert [scp.solve(next(scp.read(file)), backend="sat").status for file in forum] == [
        "unique"
    ] * 10
