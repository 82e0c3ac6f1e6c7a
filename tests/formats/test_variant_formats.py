"""Our JSON form, f-puzzles files and links."""

import copy
import json
from dataclasses import replace
from urllib.parse import quote

import pytest
from hypothesis import given, strategies as st
from support import ROOT, SEVENTEEN, cli, public, records

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.board import Board
from sudoku_cp.core.errors import InputError, UsageError
from sudoku_cp.core.notes import Notes
from sudoku_cp.formats import lzstring
from sudoku_cp.formats.document import puzzle_fields, read_document, write_document
from sudoku_cp.formats.fpuzzles import read_fpuzzles, write_fpuzzles
from sudoku_cp.formats.links import is_link, read_link, write_link
from sudoku_cp.puzzle import Puzzle
from sudoku_cp.translate import translate

SAMPLE = json.loads((ROOT / "tests/samples/document-v1.json").read_text())
JIGSAW = Board.from_regions("aaabcabbccdbcddd")
SHAPES = [
    Puzzle.empty("3x2").with_given(1, 2, 6),
    Puzzle.empty(16).with_given(1, 2, 12),
    Puzzle(JIGSAW, (1,) + (0,) * 15, candidates=(15, 6) + (15,) * 14),
    Puzzle(Board(5), (0,) * 25),
    Puzzle(Board(10), (10,) + (0,) * 99),
    Puzzle(Board.from_regions([0, 0, None, None, 0, 0] + [None] * 10), (0,) * 16),
    Puzzle(Board.from_regions([(at + 1) % 121 // 11 for at in range(121)]), (0,) * 121),
]


def document(**fields):
    return read_document(fields, "test")


def fpuzzles(size=9, **keys):
    grid = [[{} for _ in range(size)] for _ in range(size)]
    return read_fpuzzles({"size": size, "grid": grid, **keys}, "test")


def test_the_frozen_sample_holds_every_rule_of_version_1_and_is_written_back_unchanged():
    puzzle = document(**SAMPLE).puzzle
    assert len({type(rule) for rule in puzzle.rules}) == 39
    assert write_document(puzzle) == SAMPLE


def test_a_plain_puzzle_has_only_its_line():
    assert puzzle_fields(scp.parse(SEVENTEEN)) == {"puzzle": SEVENTEEN}


@pytest.mark.parametrize("puzzle", SHAPES, ids=repr)
def test_every_shape_of_board_survives_both_forms(puzzle):
    assert document(**json.loads(json.dumps(puzzle_fields(puzzle)))).puzzle == puzzle
    assert read_link(write_link(puzzle), "test").puzzle == puzzle


@pytest.mark.parametrize(
    "grid",
    [
        "1.....2........4",
        "1000 0020 0000 0004",
        "1_____2--------4",
        ["1...", "..2.", "....", ". . . 4"],
        [[1, 0, 0, 0], [0, None, 2, 0], [0] * 4, [0, 0, 0, 4]],
        [1, 0, 0, 0, 0, 0, 2, *[0] * 8, 4],
    ],
)
def test_ways_to_write_the_givens(grid):
    assert document(puzzle=grid).puzzle.to_line() == "1.....2........4"


def test_a_document_states_oblong_boxes():
    assert "size" not in puzzle_fields(Puzzle.empty(6))
    assert puzzle_fields(Puzzle.empty(6).with_rules("diagonal"))["size"] == "2x3"


def test_negative_rules_need_not_repeat_the_dots():
    dot = {"type": "black-dot", "cells": "r1c1 r1c2"}
    puzzle = document(size=9, rules=["non-consecutive", dot]).puzzle
    assert puzzle.rules[0] == r.NonConsecutive(exempt=["r1c1 r1c2"])
    assert puzzle_fields(puzzle)["rules"][0] == {"type": "non-consecutive"}
    dotless = replace(puzzle, rules=puzzle.rules[:1])
    assert document(**puzzle_fields(dotless)).puzzle == dotless
    with pytest.raises(UsageError, match="cannot express the non-consecutive rule"):
        write_fpuzzles(dotless)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": 3, "size": 9}, "version 3 .* upgrade"),
        ({"size": 9, "rule": []}, "unknown key 'rule'; did you mean 'rules'"),
        ({"version": 1, "size": 9, "cages": []}, "unknown key 'cages'"),
        ({"size": 9, "rules": ["thermometre"]}, "rule 1: unknown .* did you mean 'thermometer'"),
        ({"size": 9, "rules": [{"type": "killer", "sum": 3}]}, "no key 'sum'; it takes cells"),
        ({"size": 9, "rules": ["diagonal", "killer"]}, "rule 2: killer needs the key 'cells'"),
        ({"rules": []}, "expected a 'puzzle', or a 'size'"),
        ({"puzzle": "12x4" * 4}, "puzzle: r1c3: 'x' is not a digit"),
        ({"puzzle": ["1234", "123", "1234", "1234"]}, "row 2 has 3 cells"),
        ({"puzzle": "." * 80}, "80 cells do not fill a square"),
        ({"regions": ["aaab", "aabb", "ccdd", "ccdd"]}, "region at r1c1 has 5 cells"),
        ({"size": 4, "pencil_marks": {"r1c1": [5]}}, "pencil_marks: r1c1: .* from 1 to 4"),
    ],
)
def test_faults_in_a_document_are_named(fields, message):
    with pytest.raises(InputError, match=message):
        document(**fields)


def test_other_programs_keys_are_tolerated_with_a_warning_where_they_might_be_rules():
    assert document(puzzle=SEVENTEEN, id=7, game={"answers": []}).warnings == ()
    assert document(puzzle=SEVENTEEN, cages=[[1, 2]]).warnings == ("the key 'cages' was ignored",)
    assert document(puzzle=SEVENTEEN, diagonal=True).warnings
    assert document(puzzle=SEVENTEEN, source="a book", type="Killer").warnings
    assert document(version=1, puzzle=SEVENTEEN, name="mine", diagonal=False).warnings == ()


def test_rules_may_be_one_name_or_text():
    for rules in "Anti Knight", ["antiknight"], [{"type": "AntiKnight"}]:
        assert document(size=9, rules=rules).puzzle.rules == (r.AntiKnight(),)
    assert not document(size=9, rules="Normal sudoku rules apply.").puzzle.notes.doubtful
    assert document(size=9, rules="Bishops differ.").puzzle.notes.doubtful


def test_records_pipe_back_with_their_rules():
    first = cli("check", ROOT / "examples/killer.json", "--format", "jsonl")
    [before], [after] = (
        records(first),
        records(cli("solve", "--format", "jsonl", stdin=first.stdout)),
    )
    assert before["status"] == after["status"] == "unique"
    assert before["rules"] == after["rules"]


def test_the_broken_killer_has_no_solution():
    [puzzle] = scp.read(ROOT / "examples/broken-killer.json")
    assert scp.solve(puzzle).status == "none"


def test_every_rule_survives_fpuzzles():
    puzzle = document(**SAMPLE).puzzle
    entry = read_fpuzzles(json.loads(write_fpuzzles(puzzle)), "test")
    windows = map(r.ExtraRegion, r.Windoku().windows(puzzle.board))
    assert set(entry.puzzle.rules) == {*puzzle.rules, *windows} - {r.Windoku()}
    assert entry.puzzle.notes == Notes()


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ({"diagonal+": True, "antiking": False, "newfangled": []}, [r.Diagonal(rising=True)]),
        (
            {"whispers": [{"lines": [["R1C1", "R1C2"], ["R2C1", "R2C2"], ["R5C5"]], "value": "4"}]},
            [r.Whisper("r1c1 r1c2", 4), r.Whisper("r2c1 r2c2", 4)],
        ),
        (
            {"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C2"]]}]},
            [r.Arrow("r1c1 r1c2", "r2c2 r3c2")],
        ),
        (
            {"negative": ["ratio"], "ratio": [{"cells": ["R1C2", "R1C1"], "value": "3"}]},
            [r.BlackDot("r1c1 r1c2", 3), r.NegativeRatio(3, exempt=["r1c1 r1c2"])],
        ),
        (
            {"nonconsecutive": True, "xv": [{"cells": ["R1C1", "R1C2"], "value": "v"}]},
            [r.NonConsecutive(), r.XV("r1c1 r1c2", 5)],
        ),
        (
            {"maximum": [{"cell": "R1C1"}, {"cell": "R5C5"}, {"cell": "R1C2"}]},
            [r.Maximum("r1c1 r1c2"), r.Maximum("r5c5")],
        ),
        (
            {"sandwichsum": [{"cell": "R3C10", "value": "0"}, {"cell": "R0C1", "value": ""}]},
            [r.Sandwich("right", 3, 0)],
        ),
        (
            {"littlekillersum": [{"cell": "R10C3", "direction": "UL", "value": 9}]},
            [r.LittleKiller("r9c2", "up-left", 9)],
        ),
        ({"lockout": [{"lines": [["R1C1", "R1C2", "R1C3"]]}]}, [r.LockoutLine("r1c1 r1c2 r1c3")]),
        (
            {"killercage": [{"cells": ["R1C1", "R2C4"], "value": "4", "unique": False}]},
            [r.RepeatingCage("r1c1 r2c4", 4)],
        ),
        ({"metadata": {"author": "me", "antiking": True}, "id": "a1"}, [r.AntiKing()]),
        ({"negative": ["foglight"], "killercage": [{"cells": []}]}, []),
        ({"dutchwhispers": [{"lines": [["R1C1", "R1C2"]]}]}, [r.Whisper("r1c1 r1c2", 4)]),
        ({"quadruple": [{"cells": ["R1C1"], "values": ["2"]}]}, [r.Quadruple("r1c1", [2])]),
        (
            {"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C1", "R1C2", "R1C3"]]}]},
            [r.Arrow("r1c1 r1c2", "r1c3")],
        ),
        (
            {"regionsumline": [{"lines": [["R2C4", "R1C4", "R1C3", "R2C3", "R2C4"]]}]},
            [r.RegionSumLine("r1c3 r2c3 r2c4 r1c4")],
        ),
    ],
)
def test_fpuzzles_keys(keys, rules):
    assert list(fpuzzles(**keys).puzzle.rules) == rules


def test_only_givens_count_and_a_stored_solution_is_only_kept():
    grid = [[{"value": 1, "given": True}, {"value": 2}], [{"centerPencilMarks": [1]}, {}]]
    entry = fpuzzles(2, grid=grid, solution=[2, 2, 2, 2])
    assert entry.puzzle == Puzzle(Board(2), (1, 0, 0, 0))
    assert entry.stored_solution == (2, 2, 2, 2)


@pytest.mark.parametrize(
    ("keys", "unenforced"),
    [
        ({"ruleset": "Bishops differ."}, '"Bishops differ."'),
        ({"line": [{"lines": [["R1C1", "R1C2"]]}]}, "1 black line"),
        ({"line": [{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban"}]}, "1 black line"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<5"}]}, "1 text"),
        ({"metadata": {"rules": "Bishops differ."}}, '"Bishops differ."'),
        ({"metadata": {"antibishop": True}}, "the key 'antibishop'"),
        ({"bgimage": "data:image/png;base64,AAAA"}, "a background image"),
        ({"size": 2, "grid": [[{"cArray": ["#FF0000"]}, {}], [{}, {}]]}, "1 red cell"),
    ],
)
def test_what_is_not_enforced_is_listed(keys, unenforced):
    assert fpuzzles(**keys).puzzle.notes.not_enforced == (unenforced,)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"size": 2, "grid": [[{"value": 1}, {}], [{}, {}]]}, "not marked as given"),
        ({"solution": "123"}, "stored solution is not a full 9x9 grid"),
    ],
)
def test_what_is_ignored_gets_a_warning(keys, warning):
    [found] = fpuzzles(**keys).warnings
    assert warning in found


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"bishops": [{"lines": []}]}, "unsupported f-puzzles constraint: 'bishops'"),
        ({"negative": ["knight"]}, "negative: 'knight' is not supported"),
        ({"killercage": [{"value": "3"}]}, "killercage: entry 1: the key 'cells' is missing"),
        ({"odd": [{"cell": "R1C11"}]}, "odd: .* r1c11 is outside"),
    ],
)
def test_faults_in_fpuzzles_are_named(keys, message):
    with pytest.raises(InputError, match=message):
        fpuzzles(**keys)


def places_in(value):
    keys = value if isinstance(value, dict) else range(min(len(value), 50))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@given(
    st.booleans(),
    st.integers(0, 9999),
    st.sampled_from([None, True, -1, 2.5, "", "x", "r1c1", [], [[]], [{}], {"a": 1}]),
)
@pytest.mark.slow
def test_any_wrong_value_is_read_or_refused_cleanly(ours, at, junk):
    data = copy.deepcopy(SAMPLE) if ours else json.loads(write_fpuzzles(document(**SAMPLE).puzzle))
    places = list(places_in(data))
    holder, key = places[at % len(places)]
    holder[key] = junk
    try:
        puzzle = (read_document if ours else read_fpuzzles)(data, "test").puzzle
    except InputError as error:
        assert str(error)
    else:
        assert translate(puzzle).board == puzzle.board


@pytest.mark.parametrize(
    "form",
    [
        "https://f-puzzles.com/?load={}",
        "www.f-puzzles.com/?load={}#top",
        "<https://sudokupad.app/fpuzzles{}?setting-nogrid=1>",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{}&x=1",
        "fpuzzles{}",
        "{}",
    ],
)
def test_forms_of_link(form):
    [puzzle] = scp.read(ROOT / "examples/killer.json")
    data = write_link(puzzle).partition("load=")[2]
    assert "+" in data
    for spelt in data, quote(data, safe=""), data.replace("+", " "):
        assert is_link(form.format(spelt))
        assert read_link(form.format(spelt), "test").puzzle == puzzle


@pytest.mark.parametrize(
    "form", ["1. {} is nice", "[play]({})", 'name,link\nmine,"{}"', '{{"url": "{}", "id": 1}}']
)
def test_a_link_among_other_text(form):
    puzzle = Puzzle.empty(4).with_rules("anti-knight")
    assert scp.parse(form.format(write_link(puzzle))) == puzzle


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("https://f-puzzles.com/?id=abcd1234", "short link.*choose Export"),
        ("https://sudokupad.app/abcd1234", "short link.*--fetch"),
        ("https://sudokupad.app/sclN4IgA", "cut short"),
        ("https://sudokumaker.app/?puzzle=N4IgA", "another editor"),
        (write_link(Puzzle.empty())[:-20], "cut short"),
        ("https://f-puzzles.com/?load=" + lzstring.compress("[]"), "does not hold"),
    ],
)
def test_links_without_a_puzzle(link, message):
    with pytest.raises(InputError, match=message):
        read_link(link, "test")


@given(st.text("ab{é€😀", max_size=200))
def test_compression_round_trip(text):
    assert lzstring.decompress(lzstring.compress(text)) == text


def test_decompression_is_bounded(monkeypatch):
    monkeypatch.setattr(lzstring, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="far more than any puzzle"):
        lzstring.decompress(lzstring.compress("a" * 501))


@pytest.mark.slow
def test_public_links_match_their_files_and_our_compression():
    for line in public("variants/expected.jsonl").read_text().splitlines():
        expected = json.loads(line)
        [puzzle] = scp.read(public("variants") / expected["file"])
        assert scp.parse(expected["link"]) == scp.parse(write_link(puzzle)) == puzzle
        data = expected["link"].partition("load=")[2]
        assert lzstring.compress(lzstring.decompress(data)) == data
