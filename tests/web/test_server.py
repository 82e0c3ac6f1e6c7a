"""The server on its own: what it refuses, how it starts and how it ends."""

import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import httpx
import pytest
from support import ROOT, SEVENTEEN, cli

import sudoku_cp as scp
from sudoku_cp.formats.entry import ReadOptions
from sudoku_cp.formats.game import Game, open_game, read_game, write_game
from sudoku_cp.render.shapes import INKS
from sudoku_cp.web.actions import ACTIONS
from sudoku_cp.web.app import MOST_BYTES, STATIC
from sudoku_cp.web.messages import game_message
from sudoku_cp.web.processes import MOST_PROCESSES

GAME = json.dumps({"puzzle": SEVENTEEN})
SAVED = ROOT / "tests/samples/game-v1.json"


def ask(server, path, content=None, headers=None):
    method = "GET" if content is None else "POST"
    url = server.address + path
    return httpx.request(
        method, url, content=content, headers=headers, timeout=120, trust_env=False
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"host": "localhost.example.test"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    assert ask(server, "", headers=headers).status_code == 403
    assert ask(server, "api/verdict", GAME, headers).status_code == 403


def test_the_page_may_load_only_its_own_files(server):
    assert "default-src 'self'" in ask(server, "").headers["content-security-policy"]
    for weight in ("regular", "bold", "regular"):
        assert ask(server, f"fonts/{weight}.ttf").content.startswith(b"\0\1\0\0")


def test_an_oversized_request_is_refused_with_or_without_its_length(server):
    body = b"." * (MOST_BYTES + 1)
    for content in (body, iter([body])):
        assert ask(server, "api/open?name=big", content).status_code == 413


def test_no_file_that_a_request_names_is_read(server, tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(SEVENTEEN)
    assert ask(server, "api/open?name=text", str(path)).status_code == 400
    assert "empty" in ask(server, f"api/open?name={path}", "").json()["error"]
    assert ask(server, "%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    ("path", "content", "status", "words"),
    [
        ("api/verdict", "[", 400, "not a JSON object"),
        ("api/verdict", "[" * 5000, 400, "not a JSON object"),
        ("api/verdict", "{}", 400, "xpected a 'puzzle'"),
        ("api/verdict?colour=red", GAME, 400, "colour"),
        ("api/solve?backend=magic", GAME, 400, "nknown back end"),
        ("api/generate?size=6&rule=windoku", GAME, 400, "square boxes"),
        ("api/blank?size=36", GAME, 400, "up to 25 digits"),
        ("api/dance", GAME, 404, "no such action"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_told_why(server, path, content, status, words):
    answer = ask(server, path, content)
    assert answer.status_code == status
    assert words in answer.json()["error"]


@pytest.mark.slow
def test_a_busy_server_answers_and_ctrl_c_leaves_no_process(start_server):
    own = start_server()
    with ThreadPoolExecutor(MOST_PROCESSES + 2) as threads:
        for _ in range(MOST_PROCESSES + 2):
            threads.submit(ask, own, "api/solve?backend=enumerate", GAME)
        own.wait_until(lambda: len(own.workers()) >= MOST_PROCESSES)
        assert ask(own, "api/start").status_code == 200
        workers = own.workers()
        assert own.stop() == (130, "")
    assert len(workers) == MOST_PROCESSES
    own.wait_until_gone(workers)


def test_bad_input_or_a_taken_port_stops_the_command(server):
    port = httpx.URL(server.address).port
    for arguments, words in [(["--port", port], "is in use"), (["missing.txt"], "no such file")]:
        done = cli("gui", "--no-browser", *arguments)
        assert done.returncode == 2
        assert words in done.stderr


def test_the_frozen_saved_game_still_opens():
    game, warnings = open_game("game", SAVED.read_bytes(), ReadOptions())
    assert (game.puzzle.to_line(), len(game.puzzle.rules)) == ("A.....B..C......", 2)
    assert (game.answers[:3], game.marks[4], game.editing, warnings) == ((0, 2, 0), 12, False, [])
    assert write_game(game)["game"] == json.loads(SAVED.read_text())["game"]


@pytest.mark.parametrize("packed", [bytes, gzip.compress, b"```json\n%s```".__mod__])
def test_the_frozen_game_of_version_2_still_opens(packed):
    data = SAVED.with_name("game-v2.json").read_bytes()
    game, _ = open_game("game", packed(data), ReadOptions())
    assert (game.answers[1], game.marks[4], game.corners[5]) == (2, 12, 8)
    assert (game.colours[:2], game.seconds) == ((0b10001, 0), 75)
    assert write_game(game)["game"] == json.loads(data)["game"]


@pytest.mark.parametrize(
    ("progress", "words"),
    [
        ([], "game: expected an object"),
        ({"answer": ""}, "game: expected an object"),
        ({"answers": "123"}, "81 cells"),
        ({"answers": "." * 80 + "x"}, "r9c9: 'x'"),
        ({"pencil_marks": {"r10c1": [1]}}, "r10c1 is outside"),
        ({"symbols": "AAAAAAAAA"}, "9 different characters"),
        ({"version": 3}, "version 3"),
        ({"seconds": -1}, "seconds: expected"),
        ({"colours": {"r1c1": ["url(x)"]}}, "colours: r1c1: expected a list out of blue"),
        ({"editing": 1}, "true or false"),
    ],
)
def test_a_damaged_saved_game_is_refused(progress, words):
    with pytest.raises(scp.InputError, match=words):
        read_game({"puzzle": SEVENTEEN, "game": progress})


def test_another_programs_game_key_is_not_a_saved_game():
    text = json.dumps({"game": "Sudoku", "puzzle": SEVENTEEN})
    assert open_game("file", text.encode(), ReadOptions())[0].puzzle.to_line() == SEVENTEEN


def test_windoku_peers_are_only_those_that_the_player_sees():
    board = game_message(Game.of(scp.Puzzle.empty().with_rules("windoku")))["board"]
    assert len(board["groups"]) == 27 + 4


def test_the_page_has_a_colour_for_every_ink():
    assert set(re.findall(r"--ink-(\w+):", (STATIC / "theme.css").read_text())) == set(INKS)


def test_only_a_classic_level_has_a_number_and_an_estimate_says_so(monkeypatch):
    monkeypatch.setattr("sudoku_cp.web.feedback._SECONDS", None)

    def label(puzzle):
        return ACTIONS["level"](Game.of(scp.parse(puzzle)))["level"]

    assert label(SEVENTEEN) == "Medium 2.3"
    assert label((ROOT / "examples/hard.txt").read_text()) == "Extreme about 10.7"
    assert label("1.....2..3.....2") == "Easy"


def test_a_hint_does_not_take_a_few_notes_for_all_the_candidates():
    def noted(puzzle, is_right):
        game, digit = Game.of(puzzle), scp.solve(puzzle).solution.digits[0]
        note = 1 << (digit - 1 if is_right else digit % 9)
        return replace(game, marks=(note, *game.marks[1:]))

    hint = partial(ACTIONS["hint"], reveal="full")
    easy, [hard] = scp.parse(SEVENTEEN), scp.read(ROOT / "examples/hard.txt")
    assert hint(noted(easy, True)) == hint(Game.of(easy))
    assert "all of its candidates" in hint(noted(hard, True))["lines"][0]
    for action in (hint, ACTIONS["check"]):
        answer = action(noted(hard, False))
        assert answer["flagged"] == [0]
        assert "marks in r1c1 leave out the right digit" in answer["text"]
