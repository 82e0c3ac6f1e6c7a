import json
import shutil
import signal
import subprocess
import time
from math import inf

import pytest
from support import COMMAND, ROOT, TWO_SOLUTIONS, cli

import sudoku_cp as scp
from sudoku_cp.generator.hunting import checkpoint, run
from sudoku_cp.generator.hunting.goal import Goal
from sudoku_cp.generator.hunting.ranking import Rated, hardest
from sudoku_cp.generator.hunting.state import HuntState
from sudoku_cp.parallel.workers import WorkerPool, Workers

SAMPLE = ROOT / "tests/samples/hunt-v1.json"
DEEP = "........1.....2.......3..45..6.23...27.81.6..3.87..1...32.67..81.7.8....6........"


def test_a_hunt_delivers_hard_minimal_distinct_puzzles():
    found = scp.hunt(rounds=6, seed=1, n=4, aim="rating")
    ratings = [each.rating for each in found]
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] == scp.rate(found[0].puzzle, exact=True).rating >= 9.0
    assert len({scp.canonical(each.puzzle) for each in found}) == 4
    assert all(scp.check(each.puzzle, backend="sat").minimal for each in found)


@pytest.mark.slow
def test_rounds_repeat_whatever_the_workers_and_across_a_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(run._Run, "rate_finalists", lambda *_: None)
    straight, resumed = tmp_path / "straight.json", tmp_path / "resumed.json"
    scp.hunt(rounds=2, seed=2, jobs=1, checkpoint=straight)
    scp.hunt(rounds=1, seed=2, jobs=2, checkpoint=resumed)
    scp.hunt(rounds=2, jobs=3, checkpoint=resumed)
    assert resumed.read_text() == straight.read_text()
    assert all(json.loads(straight.read_text())["members"].values())


@pytest.mark.slow
def test_rounds_grow_from_64_jobs_to_1024():
    sizes = []

    class Counting:
        def map(self, job, tasks, in_kernel):
            tasks = list(tasks)
            sizes.append(len(tasks))
            return map(job, tasks)

    first = HuntState(1).after_round(Goal.of("rating"), Counting(), inf)
    wide = HuntState(1, jobs=1024).after_round(Goal.of("rating"), Counting(), inf)
    assert (sizes[::2], first.jobs, wide.jobs) == ([64, 1024], 68, 1024)


def test_a_hunt_for_rating_alone_starts_narrow_and_resumes_so(tmp_path):
    path = tmp_path / "hunt.json"
    for rounds in 1, 2:
        scp.hunt(rounds=rounds, n=1, seed=1, jobs=1, aim="rating", checkpoint=path)
    assert json.loads(path.read_text())["jobs"] == 26


def test_a_round_ends_when_time_is_up():
    with WorkerPool(Workers(1)) as pool, pytest.raises(scp.LimitError):
        HuntState(1).after_round(Goal.of(), pool, time.time())


@pytest.mark.slow
def test_a_hunt_from_nothing_reaches_depth_3_and_an_exact_11_6():
    [best] = scp.hunt(rounds=4, seed=2, n=1)
    assert (best.depth, best.estimated) == (3, False)
    assert best.rating >= 11.6
    assert scp.check(best.puzzle, backend="sat").minimal


@pytest.mark.slow
def test_a_depth_3_finalist_gets_its_exact_rating():
    [best] = scp.hunt(rounds=0, n=1, seed=1, start=[DEEP], jobs=1, aim="depth")
    rated = scp.rate(best.puzzle, depth=True)
    assert (best.depth, rated.depth, best.estimated, rated.estimated) == (3, 3, False, True)
    assert best.rating >= 11
    assert scp.check(best.puzzle, minimal=True).minimal


def test_either_aim_reports_the_deepest_and_the_highest():
    ratings = {
        name: Rated(rating, "", False, depth)
        for name, rating, depth in [(b"deep", 10.9, 3), (b"high", 11.8, 2), (b"next", 11.7, 2)]
    }
    assert hardest(ratings, 2, ["rating", "depth"]) == [b"high", b"deep"]
    assert hardest(ratings, 2, ["rating"]) == [b"high", b"next"]
    assert hardest(ratings, 2, ["depth"]) == [b"deep", b"high"]


@pytest.mark.parametrize(
    ("demand", "holds"),
    [
        ({"clues": "22", "aim": "rating"}, lambda given: sum(given) == 22),
        ({"symmetry": "rotate180"}, lambda given: given == given[::-1]),
        ({"pattern": DEEP}, lambda given: given == [each != "." for each in DEEP]),
    ],
)
@pytest.mark.slow_except("demand0")
def test_a_hunt_meets_its_demands(demand, holds):
    found = scp.hunt(rounds=3, seed=1, n=2, jobs=1, min_rating=5, **demand)
    assert len(found) == 2
    for each in found:
        assert holds([bool(digit) for digit in each.puzzle.givens])
        assert each.rating >= 5
        assert scp.check(each.puzzle, minimal=True).minimal


def test_a_hunt_that_falls_short_says_so():
    done = cli("hunt", "--rounds", 1, "--aim", "rating", "--min-rating", 11.5, "--seed", 1)
    assert (done.returncode, done.stdout) == (3, "")
    assert "found 0 of 5" in done.stderr


@pytest.mark.parametrize(
    ("demands", "message"),
    [
        ({"aim": "deep"}, "unknown aim"),
        ({"aim": "depth", "symmetry": "mirror"}, "no pattern or symmetry"),
        ({"clues": 16}, "at least 17"),
        ({"symmetry": "mirror", "start": [DEEP]}, "do not have the symmetry"),
    ],
)
def test_impossible_hunts_are_refused(demands, message):
    with pytest.raises(scp.UsageError, match=message):
        scp.hunt(rounds=1, **demands)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_a_stopped_hunt_resumes(tmp_path, ending):
    file = tmp_path / "hunt.json"
    command = [*COMMAND, "hunt", "--time", "200", "--seed", "3", "--checkpoint", file]
    command += ["--aim", "rating"]
    hunter = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        deadline = time.monotonic() + 60
        while not (file.exists() and json.loads(file.read_text())["rated"]):
            assert hunter.poll() is None
            assert time.monotonic() < deadline, "no rated puzzle was saved"
            time.sleep(0.1)
        hunter.send_signal(ending)
        printed = hunter.communicate(timeout=30)[0].split()
    finally:
        hunter.kill()
    if ending == signal.SIGINT:
        assert hunter.returncode == 130
        assert scp.solve(printed[0]).status == "unique"
    rounds = json.loads(file.read_text())["rounds"] + 1
    resumed = scp.hunt(rounds=rounds, n=1, aim="rating", checkpoint=file)
    assert resumed == scp.hunt(rounds=rounds, n=1, aim="rating", seed=3)


def test_a_hunt_starts_from_the_users_puzzles():
    hard = ROOT / "examples/hard.txt"
    [best] = scp.hunt(start=[hard.read_text()], rounds=1, n=1, aim="rating")
    assert best.rating >= scp.rate(hard.read_text(), exact=True).rating
    done = cli("hunt", "--from", TWO_SOLUTIONS, "--rounds", 1)
    assert done.returncode == 2
    assert "exactly one solution" in done.stderr


@pytest.mark.parametrize("version", [1, 2])
def test_a_frozen_checkpoint_opens_whole_and_resumes(tmp_path, version):
    file = shutil.copy(SAMPLE.with_name(f"hunt-v{version}.json"), tmp_path / "hunt.json")
    stored = json.loads(file.read_text())
    checkpoint.save(checkpoint.resume(file, None, ""), tmp_path / "copy.json")
    copy = json.loads((tmp_path / "copy.json").read_text())
    if version == 1:
        copy["members"] = [member[:3] for member in copy["members"]["rating"]]
        copy["rated"] = [rated[:4] for rated in copy["rated"]]
    assert all(copy[key] == stored[key] for key in stored if key != "version")
    found = scp.hunt(rounds=stored["rounds"] + 1, checkpoint=file, n=1, aim="rating")
    assert found[0].rating >= 9
    assert json.loads(file.read_text())["rounds"] == stored["rounds"] + 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: "my notes", "not a hunt checkpoint"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer"),
        (lambda text: text.replace('"members"', '"other"'), "damaged"),
        (lambda text: text.replace('["..', '["11', 1), "not unique"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left_alone(tmp_path, damage, message):
    file, text = tmp_path / "hunt.json", damage(SAMPLE.read_text())
    file.write_text(text)
    with pytest.raises(scp.InputError, match=message):
        scp.hunt(rounds=1, checkpoint=file)
    assert file.read_text() == text


def test_another_seed_does_not_take_over_a_checkpoint(tmp_path):
    with pytest.raises(scp.UsageError, match="seed"):
        scp.hunt(rounds=1, seed=99, checkpoint=shutil.copy(SAMPLE, tmp_path))


def test_other_demands_do_not_take_over_a_checkpoint(tmp_path):
    with pytest.raises(scp.UsageError, match="resume it with the same"):
        scp.hunt(rounds=1, clues=24, checkpoint=shutil.copy(SAMPLE, tmp_path))
