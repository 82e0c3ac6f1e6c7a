"""SudokuPad's spellings of a puzzle, short links, and the links that we write."""

import copy
import json
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from hypothesis import given, settings, strategies as st
from random_rules import BOARDS
from setters import GREY, PURPLE, cage, file, line, read, shape, text
from support import ROOT, SEVENTEEN, invoke

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.formats.links import packed
from sudoku_cp.formats.lzstring import compress, decompress
from sudoku_cp.formats.sudokupad import fetching

COMPACT = (
    "{id:'a',cs:50,ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:'4'}]],"
    "ca:[{ce:[[0,1],[0,2]],v:5},,{v:'title: Ann\\'s “best”, it’s {ce:[,]}'}],"
    "o:[{ct:[3.5,1],w:0.3,h:0.3,c1:#0,c2:#F,r:t,te:''}],u:[{ct:[1.5,1.5],w:1,h:1,c2:123456,r:f}]}"
)
SETTERS = file(
    "Purple lines are renbans. Bishops differ.",
    size=4,
    givens="1",
    solution="1234341221434321",
    lines=[line("r1c1 r1c3", PURPLE)],
    cages=[cage("r2c1 r2c2", 7), {"value": "author: Ann"}, {"value": "msgcorrect: Yes!"}],
    underlays=[shape("r3c2", 0.7, GREY)],
    overlays=[text("r0c1", "?")],
    foglight=[[0, 0]],
)
RULES = (
    *(r.AntiKnight(), r.SlowThermometer("r1c1 r1c2"), r.DoubleArrow("r2c1 r2c2 r2c3")),
    *(r.XSum("left", 1, 9), r.Skyscraper("top", 1, 2), r.RowIndexer("r9c9")),
    *(r.Whisper("r3c1 r3c2", 3), r.ExtraRegion("r4c1 r5c2 r6c4"), r.LockoutLine("r7c1 r7c2 r7c3")),
    *(r.SumLine("r8c1 r8c2", 7), r.ParityLine("r9c1 r9c2"), r.NumberedRoom("right", 1, 2)),
)
WITHOUT_A_KEY = (
    *(r.GreaterThan("r1c2 r1c1"), r.CountingCircles("r5c5 r6c6"), r.RepeatingCage("r3c3 r4c4", 4)),
    r.Sum("r8c8 r9c9", [7, 11], name="Primes", sentence="The line sums to a prime.", look="line"),
)


def data_of(link):
    return json.loads(decompress(link.partition("load=")[2] or link.partition("/scl")[2]))


@pytest.mark.parametrize("form", ["{}", "scl{}", "https://sudokupad.app/ctc{}?setting-nogrid=1"])
def test_compact_text(form):
    puzzle = scp.parse(COMPACT if form == "{}" else form.format(compress(COMPACT)))
    assert puzzle.to_line() == "1..............4"
    assert set(puzzle.rules) == {r.Killer("r1c2 r1c3", 5), r.WhiteDot("r4c1 r4c2")}
    assert puzzle.title == "Ann's “best”, it’s {ce:[,]}"
    assert puzzle.notes.drawings[0].fill == "#12345680"


def test_scf():
    puzzle = scp.parse("https://sudokupad.app/scfp" + "o" * 12 + "A9*xtA**B*aAnn")
    assert puzzle.to_line() == "1" + "." * 79 + "9"
    assert set(puzzle.rules) == {r.Diagonal(), r.Diagonal(rising=True)}
    assert (puzzle.title, puzzle.notes.author, puzzle.notes.doubtful) == ("A*B", "Ann", False)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (COMPACT[:-9], "cut short or damaged"),
        ("scl" + compress('{"cells":[[{}]],"x":' + "[" * 99 + "]" * 99 + "}"), "nested deeper"),
        (
            json.dumps(file(overlays=[{"center": [1e99, 0]}])),
            "overlays: entry 1: expected a number",
        ),
        (
            json.dumps(file(underlays=[shape("r5c5", 9, rounded=False)] * 400)),
            "at most 5,000 drawings",
        ),
        (json.dumps(file("a" * 20_001)), "at most 20,000 characters"),
    ],
    ids=range(5),
)
def test_faults_are_named(written, message):
    with pytest.raises(scp.InputError, match=message):
        scp.parse(written)


def places_in(value):
    for key in value if isinstance(value, dict) else range(min(len(value), 3)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@settings(max_examples=60)
@given(
    st.integers(0, 999),
    st.sampled_from(
        [None, True, -1, 2.5, 1e300, "", "x", "²", [], [[]], [{}], [[40, 0]], {"a": 1}]
    ),
)
def test_any_wrong_value_is_read_or_refused_cleanly(place, junk):
    data = copy.deepcopy(SETTERS)
    places = list(places_in(data))
    holder, key = places[place % len(places)]
    holder[key] = junk
    with suppress(scp.InputError):
        puzzle = scp.parse(json.dumps(data))
        assert scp.parse(scp.convert(puzzle, "json")).notes == puzzle.notes


@pytest.mark.parametrize("format", ["json", "jsonl", "csv", "link", "fpuzzles", "sudokupad"])
def test_what_a_setter_made_survives(format):
    puzzle = scp.parse(json.dumps(SETTERS))
    if format == "csv":
        puzzle = read("Bishops differ.", size=4)
    again = scp.parse(scp.convert(puzzle, format))
    assert (again, again.notes) == (puzzle, puzzle.notes)


def test_a_link_shows_the_setters_work_to_other_programs():
    data = data_of(scp.convert(json.dumps(SETTERS), "link"))
    assert (data["author"], data["ruleset"]) == ("Ann", SETTERS["metadata"]["rules"])
    assert data["solution"][:4] == [1, 2, 3, 4]
    assert data["grid"][0][:2] == [{"value": 1, "given": True}, {}]
    assert (data["line"][0]["outlineC"], data["text"][0]["value"]) == ("#F067F0", "?")
    assert (data["foglight"], data["metadata"]["msgcorrect"]) == (["R1C1"], "Yes!")


def test_a_format_that_cannot_hold_it_warns():
    with pytest.warns(UserWarning, match="line format cannot hold the rule text"):
        scp.convert(read("Bishops differ."), "line")
    curve = {"wayPoints": [[0.1, 0.1], [0.7, 3.3]], "color": GREY}
    done = invoke("convert", json.dumps(file(lines=[curve])), "--format", "link")
    assert "cannot show 1 of the setter's drawings" in done.stderr


@pytest.mark.parametrize("format", ["link", "sudokupad"])
@pytest.mark.parametrize("rules", [RULES, WITHOUT_A_KEY])
def test_our_own_links_read_back_without_doubt(format, rules):
    again = scp.parse(scp.convert(scp.Puzzle.empty().with_rules(*rules), format))
    assert set(again.rules) == set(rules)
    assert not again.notes.doubtful


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_sudokupad_holds_every_board(board):
    puzzle = scp.Puzzle(board, (1,) + (0,) * (board.cell_count - 1))
    assert scp.parse(scp.convert(puzzle, "sudokupad")) == puzzle


def test_an_edited_link_is_read_as_it_now_stands():
    data = data_of(
        scp.convert(scp.Puzzle.empty().with_rules(r.Killer("r1c1 r1c2", 7)), "sudokupad")
    )
    data["cages"][0]["value"] = 8
    edited = scp.parse("scl" + packed(data))
    assert edited.rules == (r.Killer("r1c1 r1c2", 8),)
    assert edited.notes.doubtful


def test_a_player_of_an_fpuzzles_link_sees_every_rule():
    data = data_of(scp.convert(scp.Puzzle.empty().with_rules(*RULES), "link"))
    assert "knight's move" in data["ruleset"]
    circles = [(each["fromConstraint"], each["cells"]) for each in data["circle"]]
    assert circles == [
        ("Slow Thermometer", ["R1C1"]),
        *(("Double Arrow", [cell]) for cell in ("R2C1", "R2C3")),
        ("X Sum", ["R1C0"]),
    ]
    assert data["cage"][0]["fromConstraint"] == "Row Indexer"
    assert "Whispers 3" in [each["fromConstraint"] for each in data["line"]]
    assert "extraregion" not in data
    assert "value" not in data["killercage"][0]


def test_a_solution_is_stored_without_filling_the_grid():
    link = invoke("convert", SEVENTEEN, "--format", "sudokupad", "--store-solution").stdout
    assert data_of(link.strip())["metadata"]["solution"] == scp.solve(SEVENTEEN).solution.to_line()
    assert scp.parse(link).to_line() == SEVENTEEN
    assert (
        "no single solution"
        in invoke("convert", "." * 16, "--format", "link", "--store-solution").stderr
    )


def test_the_frozen_samples_still_open():
    for puzzle in scp.read(ROOT / "tests/samples/setters-v2.txt"):
        assert set(puzzle.rules) == {
            r.Renban("r1c1 r1c2 r1c3"),
            r.Killer("r2c1 r2c2", 7),
            r.Odd("r3c2"),
        }
        assert puzzle.notes.not_enforced == ("1 outside clue", '"Bishops differ."')
        assert (puzzle.notes.author, len(puzzle.notes.drawings)) == ("Ann", 4)


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name = self.path.removeprefix("/api/")
        bodies = {
            "ann/one": "scl" + compress(COMPACT),
            "two": COMPACT,
            "big": "x" * 3000,
            "page": "<html>",
        }
        self.send_response(200 if name in (*bodies, "slow") else 302 if name == "moved" else 404)
        self.send_header("Location", "/api/two")
        self.end_headers()
        with suppress(OSError):
            for _ in range(20 * (name == "slow")):
                self.wfile.write(b" ")
                time.sleep(0.05)
            self.wfile.write(bodies.get(name, "").encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.asked = []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/api/"
        monkeypatch.setenv(fetching.API_VARIABLE, address)
        monkeypatch.setattr(fetching, "API", address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def test_a_short_link_is_fetched_only_on_request(server):
    assert "--fetch" in invoke("solve", "https://sudokupad.app/two").stderr
    assert "short link" in invoke("solve", "https://f-puzzles.com/?id=two", "--fetch").stderr
    assert server.asked == []
    done = invoke("convert", "sudokupad.app/ann/one?setting-x=1", "--fetch", "--format", "json")
    old = scp.parse("https://app.crackingthecryptic.com/sudoku/two", fetch=True)
    assert scp.parse(done.stdout) == old == scp.parse(COMPACT)
    assert server.asked == ["/api/ann/one", "/api/two"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("none", "no such puzzle"),
        ("moved", "the answer is 302"),
        ("page", "is not a puzzle"),
        ("big", "larger than"),
        ("slow", "no full answer within"),
    ],
)
def test_fetching_has_limits(server, monkeypatch, name, message):
    monkeypatch.setattr(fetching, "MOST_BYTES", 2000)
    monkeypatch.setattr(fetching, "SECONDS", 0.3 if name == "slow" else 10)
    with pytest.raises(scp.InputError, match=message):
        scp.parse(f"https://sudokupad.app/{name}", fetch=True)
    assert len(server.asked) == 1
