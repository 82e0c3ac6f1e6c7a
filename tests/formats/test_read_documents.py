"""JSON, XML and workbooks."""

import json
import zipfile

import openpyxl
import pytest
from specimens import (
    A_SOLVED,
    B_SOLVED,
    ONE,
    THREE,
    TWO,
    A,
    B,
    C,
    dug,
    entries,
    filled,
    outcomes,
    rows_of,
)

import sudoku_cp as scp
from sudoku_cp.formats.entry import ReadOptions
from sudoku_cp.formats.opening import scan_text

SHAPES = {
    "string": lambda p: p.to_line(),
    "flat": lambda p: list(p.givens),
    "rows": lambda p: p.rows,
    "nulls": lambda p: [[digit or None for digit in row] for row in p.rows],
    "cell strings": lambda p: [list(row) for row in rows_of(p)],
    "row strings": rows_of,
    "one text": lambda p: str(p),
    "object": lambda p: {"id": 7, "puzzle": p.to_line(), "level": "easy"},
    "other key": lambda p: {"Board": p.rows, "difficulty": 3},
    "dated": lambda p: {"made": "2024-01-15T10:00:00", "note": "a\n1\nb\nc", "data": p.rows},
    "any key": lambda p: {"kind": "rows", "data": p.rows},
    "nested": lambda p: {"new": {"grids": [{"value": p.rows, "solution": filled(p.size).rows}]}},
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [4, 9])
def test_json_shapes(shape, size):
    puzzles = [dug(size, seed) for seed in range(4)]
    values = list(map(SHAPES[shape], puzzles))
    if not isinstance(values[0], str):
        assert outcomes(json.dumps(values[0], indent=1)) == puzzles[:1]
        assert outcomes("\n".join(map(json.dumps, values))) == puzzles
    assert outcomes(json.dumps(values)) == puzzles
    assert outcomes(json.dumps({"puzzles": values, "tags": ["a", "b"]}, indent=2)) == puzzles
    assert outcomes(json.dumps({f"p{at}": value for at, value in enumerate(values)})) == puzzles


@pytest.mark.parametrize(
    "value",
    [
        {"puzzle": [A, B] * 8, "solution": [A_SOLVED, B_SOLVED] * 8},
        {"index": list(range(16)), "data": [[A, A_SOLVED], [B, B_SOLVED]] * 8},
        {"version": 1, "size": 9, "puzzles": [A, B] * 8},
    ],
)
def test_json_tables(value):
    assert outcomes(json.dumps(value)) == [ONE, TWO] * 8


def test_a_malformed_document_is_one_error():
    [error] = outcomes(f'{{\n"size": 9,,\n"title": "a",\n"puzzle": "{A}"\n}}')
    assert error.startswith("in:2: malformed JSON")


def test_json_may_be_fenced_or_commented():
    text = json.dumps({"data": ONE.rows}, indent=1)
    assert outcomes(f"```json\n{text}\n```") == outcomes(f"// made by hand\n{text}") == [ONE]


def test_json_keeps_letters_and_solutions():
    letters = "".join(rows_of(ONE, symbols="ABCDEFGHI"))
    assert outcomes(json.dumps({"puzzle": letters}))[0].to_line() == letters
    for value in (
        {"quiz": A, "answer": A_SOLVED},
        {"input": A, "output": A_SOLVED},
        {"puzzle": 12, "grid": A, "solution": A_SOLVED},
        [[1, A, A_SOLVED]],
        {"puzzle": A, "solution": filled(9, 1).rows},
    ):
        [entry] = entries(json.dumps(value))
        assert (entry.puzzle, entry.stored_solution) == (ONE, filled(9, 1).givens)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (json.dumps({"puzzle": A[:80]}), "80 cells"),
        (json.dumps({"puzzle": A[:80], "solution": A_SOLVED}), "80 cells"),
        (json.dumps({"puzzle": "", "solution": A_SOLVED}), "puzzle"),
        (json.dumps({"puzzle": None, "other": A_SOLVED}), "puzzle"),
        (json.dumps({"name": "none here"}), "no puzzle"),
        (json.dumps(ONE.rows[:8]), "8 rows"),
        (json.dumps([*ONE.rows[:8], [1, 2]]), "row 9 has 2 cells"),
        (json.dumps([True, *ONE.givens[1:]]), "r1c1"),
        (json.dumps([1.5, *ONE.givens[1:]]), "r1c1"),
        (json.dumps([10, *ONE.givens[1:]]), "r1c1: 10 is too large"),
        (json.dumps({"puzzle": int(A_SOLVED)}), "as a number"),
        (json.dumps({"status": "error", "error": "why", "source": "a:1"}), "a:1: why"),
        (json.dumps({"grid": A, "rules": [{"type": "unheard of"}]}), "unheard of"),
        (json.dumps({"puzzle": A})[:50], "JSON"),
        (f'{{"puzzle": "{A}", "rules": ["diagonal"], "rules": []}}', "'rules' stands twice"),
        ('{"puzzle": ', "JSON"),
        ("[" * 5000, "nested deeper"),
        ("[" * 40 + "]" * 40, "nested deeper"),
        ("9" * 5000, "digits"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_json_line_is_one_error_in_its_place(bad, cause):
    first, error, last = outcomes(f'{{"puzzle": "{B}"}}\n{bad}\n{{"puzzle": "{C}"}}\n')
    assert (first, last) == (TWO, THREE)
    assert error.startswith("in:2: ")
    assert cause in error


def test_a_cut_off_array_gives_what_it_has():
    assert outcomes(f'[\n "{A}",\n "{B}",\n "{C[:9]}')[:2] == [ONE, TWO]
    assert "cut off" in outcomes(f'["{A}", "{B}"')[2]


def test_a_long_array_streams_but_a_long_value_is_refused(monkeypatch):
    monkeypatch.setattr("sudoku_cp.formats.readers.json_syntax.RECORD_BYTES", 1 << 20)
    padded = {"puzzle": A, "note": "n" * 100_000}
    assert outcomes(json.dumps([padded] * 40)) == [ONE] * 40
    assert "larger than the limit" in outcomes(json.dumps({"all": [padded] * 40}))[0]


@pytest.mark.parametrize(("text", "cause"), [("9" * 5000, "digits"), ("[" * 100_000, "deeper")])
def test_a_streamed_value_has_limits_too(text, cause):
    first, error = outcomes(f'[\n "{A}",\n {text}\n]')
    assert (first, cause in error) == (ONE, True)


def test_opensudoku():
    games = "\n".join(f'<game data="{line}"/>' for line in (A, B[:80], "", C))
    first, short, empty, last = outcomes(f"<opensudoku><name>1</name>\n{games}</opensudoku>")
    assert (first, last) == (ONE, THREE)
    assert short.startswith("in:3: found 80 cells")
    assert empty.startswith("in:4: ")


@pytest.mark.parametrize(("version", "notes"), [(1, "1,2,"), (2, "6|"), (3, "6"), (5, "6|0|0")])
def test_an_opensudoku_export_gives_the_givens_and_not_the_progress(version, notes):
    cells = "".join(f"{digit or 5}|{notes}|{int(not digit)}|" for digit in ONE.givens)
    game = '<opensudoku><folder><game data="version: {}&#10;{}"/></folder></opensudoku>'
    assert outcomes(game.format(version, cells)) == [ONE]
    assert "81 cells" in outcomes(game.format(version, cells[:-2]))[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'<a><game data="{A}"/>\n<game', "in:2: malformed XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("<a>" * 100, "nested deeper"),
        ("<a/>", "no puzzle"),
    ],
)
def test_bad_xml(text, cause):
    assert cause in outcomes(text)[-1]


def workbook(path, *sheets, corner=(1, 1)):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        for row, values in enumerate(rows, corner[0]):
            for column, value in enumerate(values, corner[1]):
                if value:
                    sheet.cell(row, column, value)
    book.save(path)
    return path


@pytest.mark.parametrize("corner", [(1, 1), (3, 2)])
def test_workbooks_hold_grids_and_tables(tmp_path, corner):
    table = [["id", "solution", "puzzle"], [1, A_SOLVED, A], [], [2, None, C]]
    path = workbook(tmp_path / "book", TWO.rows, [["notes"]], table, corner=corner)
    assert list(scp.read(path)) == [TWO, ONE, THREE]


def test_a_sheet_does_not_store_an_empty_last_column(tmp_path):
    puzzle = filled(9).with_givens(d * (at % 9 < 8) for at, d in enumerate(filled(9).givens))
    assert list(scp.read(workbook(tmp_path / "book", puzzle.rows))) == [puzzle]


def test_a_puzzle_stored_as_a_number_is_named(tmp_path):
    with pytest.raises(scp.InputError, match=r"\[S0\]:2: a spreadsheet turned"):
        list(scp.read(workbook(tmp_path / "book", [["puzzle"], [4.3e78]])))


@pytest.mark.parametrize(
    ("part", "size", "cause"),
    [("a.txt", 1, "not an .xlsx"), ("xl/a", 1, "damaged"), ("xl/a", 2 << 20, "limit")],
)
def test_bad_archives(tmp_path, monkeypatch, part, size, cause):
    monkeypatch.setattr("sudoku_cp.formats.readers.workbook.WORKBOOK_BYTES", 1 << 20)
    with zipfile.ZipFile(tmp_path / "book", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(part, b" " * size)
    with pytest.raises(scp.InputError, match=cause):
        list(scp.read(tmp_path / "book"))


@pytest.mark.slow
def test_far_cells_of_a_sheet_lose_nothing(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "book.xlsx", ONE.rows, [[B]]))
    book["S0"].cell(1 << 20, 12).number_format = "0.0"
    book["S1"].cell(2, 16_000, C)
    book.save(tmp_path / "book.xlsx")
    assert list(scp.read(tmp_path / "book.xlsx")) == [ONE, TWO, THREE]


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("shape", ["string", "flat", "rows", "object", "other key"])
def test_classic_json_comes_in_blocks_that_keep_their_lines(shape, indent):
    values = [SHAPES[shape](puzzle) for puzzle in (ONE, TWO)] * 20
    text = json.dumps(values, indent=indent)
    items = list(scan_text("in", text, ReadOptions()))
    assert len(items) == 2
    assert outcomes(text) == [ONE, TWO] * 20
    assert len(list(scan_text("in", f'{{"puzzles": {text}}}', ReadOptions()))) == 2
    step = text.count("\n") // 40
    lines = [1 + bool(step) + step * at for at in range(40)]
    assert [entry.source for entry in entries(text)] == [f"in:{line}" for line in lines]


def test_a_solution_that_is_no_answer_is_kept_and_an_empty_one_is_none():
    stored = [A_SOLVED, "no idea", "", A_SOLVED, A, "", "?"]
    expected = [filled(9, 1).givens, (0,) * 81, None]
    for text in (
        "puzzle,solution\n" + "".join(f"{A},{it}\n" for it in stored),
        json.dumps([{"puzzle": A, "solution": it} for it in stored]),
        "\n".join(json.dumps({"version": 1, "puzzle": A, "solution": it}) for it in stored),
    ):
        found = [entry.stored_solution for entry in entries(text)]
        assert found == [expected[at] for at in (0, 1, 2, 0, 1, 2, 1)]


@pytest.mark.parametrize("indent", [0, 2])
def test_json_values_of_several_lines_follow_each_other(indent):
    values = [[A, B], {"board": THREE.rows}, ONE.rows, [{"puzzle": B, "score": float("nan")}]]
    text = "\n".join(json.dumps(value, indent=indent) for value in values)
    assert outcomes(text) == [ONE, TWO, THREE, ONE, TWO]
    assert outcomes(f'[\n "{A}",\n "{B}",\n]\n') == outcomes(f'["{A}", "{B}",]') == [ONE, TWO]
    first, error, last = outcomes(f'[\n "{A}", oops\n "{B}"]\n{{"puzzle": "{C}"}}')
    assert (first, error[:20], last) == (ONE, "in:2: malformed JSON", THREE)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("cage", [[13, [[1, 1], [1, 2]]], {"sum": 13, "cells": [0, 1]}])
def test_a_list_of_something_else_is_one_error(cage, indent):
    [error] = outcomes(json.dumps([cage] * 27, indent=indent))
    assert "none of the 27 values holds a puzzle" in error
    *errors, last = outcomes(json.dumps([cage, cage, A], indent=indent))
    assert (len(errors), last) == (2, ONE)


@pytest.mark.parametrize("cell", [True, 1.5, 10, 49, 300, -2, [1]])
def test_an_odd_cell_does_not_slip_into_a_block(cell):
    odd = [[cell, *ONE.rows[0][1:]], *ONE.rows[1:]]
    *good, error = outcomes(json.dumps([ONE.rows, TWO.rows, odd]))
    assert good == [ONE, TWO]
    assert "r1c1" in error


@pytest.mark.parametrize("length", [60, None])
def test_an_id_made_from_the_link_is_no_second_puzzle(length):
    puzzle = scp.parse("1234341221434...")
    link = scp.convert(puzzle, "sudokupad").strip()
    record = {"id": link.rpartition("/")[2][:length], "input": link}
    assert scp.parse(json.dumps(record)).givens == puzzle.givens


@pytest.mark.parametrize("start", ["", "[\n"])
def test_a_key_that_stands_twice_on_separate_lines_is_one_error(start):
    twice = f'{{\n "puzzle": "{A}",\n "rules": ["diagonal"],\n "rules": null,\n "id": 1\n}}'
    error, after = outcomes(f'{start}{twice},\n{{"puzzle": "{B}"}}\n{"]" * bool(start)}')
    assert ("'rules' stands twice" in error, after) == (True, TWO)


@pytest.mark.parametrize("indent", [None, 1])
def test_nan_is_no_value_and_text_stays_text(indent):
    title = "To: Infinity, NaN, and beyond"
    record = {"puzzle": A, "title": title, "low": -float("inf"), "rating": float("nan")}
    for value in record, [record] * 3:
        assert {puzzle.title for puzzle in outcomes(json.dumps(value, indent=indent))} == {title}


def test_nan_may_stand_anywhere_in_a_very_long_line():
    gaps = dict.fromkeys("abcdefghijklmnopqrstuvwxyz", float("nan"))
    records = [{"puzzle": A, "note": "a, " * (at % 90), **gaps} for at in range(5000)]
    assert outcomes(json.dumps(records)) == [ONE] * 5000


def test_half_a_surrogate_pair_can_be_printed():
    assert scp.parse(json.dumps({"puzzle": A, "title": "a\ud800"})).title == "a?"


def test_a_link_in_a_record_keeps_its_title_and_rule_text():
    told = scp.parse(json.dumps({"puzzle": A, "title": "Mine", "rule_text": "Bishops differ."}))
    record = {"id": 1, "puzzle": scp.convert(told, "link")}
    puzzle = scp.parse(json.dumps(record))
    assert (puzzle.title, puzzle.notes.text) == ("Mine", "Bishops differ.")


def test_rules_beside_a_link_with_its_own_are_not_dropped_in_silence():
    link = scp.convert(ONE.with_rules("diagonal"), "link")
    with pytest.warns(UserWarning, match="'rules' was ignored"):
        scp.parse(json.dumps({"puzzle": link, "rules": ["anti-king"]}))


def test_our_answer_to_a_doubtful_puzzle_is_not_taken_for_the_setters():
    record = {"version": 1, "puzzle": A, "rule_text": "Bishops differ.", "solution": A_SOLVED}
    [setters], [ours] = (
        entries(json.dumps(record)),
        entries(json.dumps(record | {"status": "unique"})),
    )
    assert (setters.stored_solution, ours.stored_solution) == (filled(9, 1).givens, None)


@pytest.mark.parametrize("form", ["puzzle,solution\n{},{}", '{{"puzzle": "{}", "solution": "{}"}}'])
def test_a_stored_digit_that_is_out_of_range_is_named(form):
    [entry] = entries(form.format("1.3..4.2.1.34.2.", "1734341221434321"))
    assert entry.warnings == ("in the stored solution, r1c2: 7 is too large for a 4x4 puzzle",)


def test_a_value_that_follows_a_huge_one_is_not_lost():
    line = "1" + "." * 80
    huge = json.dumps({"times": [[1, 2]] * 20_000, "puzzle": line}, indent=1)
    assert outcomes(f'{huge}\n  "{line}"\n{huge}') == outcomes(line) * 3


def test_an_empty_board_with_a_rule_text_needs_no_version():
    text = '"size": 4, "rules": "Digits a knight\'s move apart differ."'
    assert scp.parse(f"{{{text}}}") == scp.parse(f'{{"version": 1, {text}}}')


@pytest.mark.parametrize(("key", "value"), [("Digits", "0-3"), ("LINES", False), ("Shape", "2x8")])
def test_a_board_key_in_capitals_is_not_ignored_in_silence(key, value):
    with pytest.warns(UserWarning, match=f"did you mean '{key.lower()}'"):
        scp.parse(json.dumps({"puzzle": "." * 16, key: value}))


def test_python_is_told_of_an_ignored_key():
    with pytest.warns(UserWarning, match="the key 'extra' was ignored"):
        scp.parse(json.dumps({"puzzle": "." * 16, "extra": [[1, 2]]}))
