"""Other programs' notations, and the forms that carry rules, regions or a larger board."""

import csv
import io
import json
from dataclasses import replace
from string import ascii_uppercase

import pytest
from specimens import ONE, TWO, A, dug, entries, filled, grid_of, outcomes, rows_of
from support import cli

import sudoku_cp as scp
from sudoku_cp.core.board import Board
from sudoku_cp.formats import scan
from sudoku_cp.formats.entry import ReadOptions
from sudoku_cp.rules import Killer

ZEROS = A.replace(".", "0")
REGIONS = "112222333111222333111122333" + "444555666" * 3 + "777888999" * 3
JIGSAW = replace(ONE, board=Board.from_regions(REGIONS))
TOTALS = [sum(filled(9, 1).givens[at : at + 3]) for at in range(0, 81, 3)]
KILLER = scp.Puzzle.empty().with_rules(
    *(Killer(ONE.board.cells[3 * at : 3 * at + 3], total) for at, total in enumerate(TOTALS))
)
"""Each row of each box is a cage."""
COLOURS = "111222111222111222" * 4 + "111222111"
WIKI = "https://www.sudokuwiki.org"
DIGITS = "0123456789" + ascii_uppercase


def pairs(numbers, base):
    return "".join(DIGITS[number // base] + DIGITS[number % base] for number in numbers).lower()


def solo(numbers):
    return "".join(f"{number}_" if number else "a" for number in numbers)


BY_CELL = [total * (at == 0) for total in TOTALS for at in range(3)]
SOLO_CAGES = "bb" + "db" * 8 + "b" + "_" * 72
"""The last cage of a row and the first of the next make one run of open edges."""
NOTATIONS = {
    "arrows": ("".join(f">{DIGITS[total]}<" for total in TOTALS), KILLER),
    "sumocue": (
        "3x3:d:k:" + "".join(f"{256 * total + at}:" * 3 for at, total in enumerate(TOTALS)),
        scp.Puzzle.empty().with_rules("diagonal", *KILLER.rules),
    ),
    "solo": (f"3x3:{solo(ONE.givens)}", ONE),
    "solo x": (f"3x3x:{solo(ONE.givens)}", ONE.with_rules("diagonal")),
    "solo 3x2": (f"3x2:{solo(dug('3x2').givens)}", dug("3x2")),
    "solo jigsaw": (
        "4j:1o,l" + "_" * 12,
        scp.Puzzle(Board.from_regions("aaaabbbbccccdddd"), (1, *[0] * 15)),
    ),
    "solo killer": (f"3x3k:zzzc,{SOLO_CAGES},{solo(BY_CELL)}", KILLER),
    "wiki": (f"{WIKI}/sudoku.htm?bd={ZEROS}", ONE),
    "wiki x": (f"{WIKI}/SudokuX.aspx?bd={ZEROS}", ONE.with_rules("diagonal")),
    "wiki packed": (f"{WIKI}/sudoku.htm?bd=S9B{pairs((d or 14 for d in ONE.givens), 36)}", ONE),
    "wiki jigsaw": (f"{WIKI}/jigsaw.aspx?shape=33&bd={ZEROS}&jigmap={REGIONS}", JIGSAW),
    "wiki marks": (
        f"{WIKI}/sudoku.htm?bd={pairs((1 << d | 1 if d else 12 for d in ONE.givens), 32)}",
        ONE,
    ),
    "wiki killer": (f"{WIKI}/killersudoku.htm?bd={COLOURS},{pairs(BY_CELL, 10)}", KILLER),
    "exchange": (f"https://sudokuexchange.com/play/?s={','.join(ZEROS)}&d=2", ONE),
    "shortened": (
        "https://sudokuexchange.com/play/?s=1Mx" + "o" * 11 + "U3",
        ONE.with_givens([1, 2, 0, 0, 9, *[0] * 75, 3]),
    ),
    "regions beside": (f"{A} {REGIONS}", JIGSAW),
    "regions behind": (A + REGIONS, JIGSAW),
    "iss": (
        ".~R1C1_5.AntiKnight",
        scp.Puzzle.empty().with_given(1, 1, 5).with_rules("anti-knight"),
    ),
}


@pytest.mark.parametrize("name", NOTATIONS)
def test_a_notation_is_read_wherever_it_stands(name):
    text, puzzle = NOTATIONS[name]
    table = io.StringIO()
    csv.writer(table).writerows([["id", "puzzle"], [1, text], [2, A]])
    assert outcomes(text) == [entry.puzzle for entry in scan(text, ReadOptions())] == [puzzle]
    assert outcomes(f"7 {A}\n{text}\n{text}\n") == [ONE, puzzle, puzzle]
    assert outcomes(table.getvalue()) == [puzzle, ONE]
    assert outcomes(json.dumps([{"puzzle": text}, {"puzzle": A}])) == [puzzle, ONE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (">" + "<" * 8 + "^" * 72, "in a circle"),
        ("A" + "^" * 80, "outside"),
        ("3x3::k:" + "257:" * 80, "81 numbers"),
        ("3x3:w:k:" + "257:" * 81, "may be a rule"),
        ("3x3::k:513:" + "257:" * 80, "2 different totals"),
        ("3x3:a5c3", "6 cells"),
        (f"3x3k:{solo(ONE.givens)}", "3 parts"),
        (f"{WIKI}/jigsaw.aspx?shape=4&bd={ZEROS}", "jigmap"),
        (f"{WIKI}/Str8ts.aspx?bd={ZEROS}", "not read"),
        (f"{WIKI}/sudoku.htm?bd={ZEROS[:80]}", "cut off"),
        (f"https://example.org/killer?grid={ZEROS}", "killer"),
        (json.dumps({"board": A, "type": "Killer9x9"}), "may be a rule"),
        (json.dumps({"cages": [[1, 2]], "boards": [A, A]}), "may be a rule"),
        (f"puzzle,cages\n{A},r1c1 r1c2 = 7", "may be a rule"),
        (f'<a><cage sum="3">0 1</cage><grid>{A}</grid></a>', "may be a rule"),
        (f"[Puzzle]\n{grid_of(ONE)}[Cages]\n1 2 3", "may be a rule"),
    ],
    ids=lambda value: value[:20],
)
def test_what_might_be_a_rule_is_read_or_refused(text, cause):
    [error] = outcomes(text)
    assert cause in error


def test_a_later_row_may_be_the_first_with_a_rule():
    assert "may be a rule" in outcomes(f"puzzle,type\n{A},classic\n{A},diagonal\n")[1]
    records = [{"board": A, "diagonal": flag} for flag in (False, False, True)]
    assert "may be a rule" in outcomes(json.dumps(records))[2]
    assert outcomes(json.dumps(records[2]), rules=("diagonal",)) == [ONE.with_rules("diagonal")]


def test_columns_give_rule_text_and_regions():
    [entry] = entries(f"author,puzzle,rules,regions\nme,{A},No twins.,{REGIONS}\n")
    assert entry.puzzle == JIGSAW
    assert (entry.puzzle.notes.author, entry.puzzle.notes.text) == ("me", "No twins.")


@pytest.mark.parametrize("labels", ["123456789", "012345678", "abcdefghi"])
def test_a_grid_of_labels_below_a_puzzle_is_its_regions(labels):
    rows = rows_of(ONE.with_givens(map(int, REGIONS)), gap=" ", symbols=labels)
    assert outcomes("\n".join([grid_of(ONE), *rows, "", grid_of(TWO)])) == [JIGSAW, TWO]


def test_a_players_progress_is_no_second_puzzle():
    played = ONE.with_given(1, 2, filled(9, 1).givens[1])
    marks = "\n".join(rows_of(played, "123456789", " "))
    views = [f"*{'-' * 11}*\n{grid_of(ONE)}", grid_of(played), f"*{'-' * 70}*\n{marks}"]
    assert outcomes("\n\n".join(views)) == [ONE]
    backup = {"boards": [{"initialBoard": A}], "savedGames": [{"currentBoard": played.to_line()}]}
    assert outcomes(json.dumps(backup)) == [ONE]


def test_ksudoku_goes_down_the_columns():
    values = "".join("_bcdefghij"[digit] for column in zip(*ONE.rows) for digit in column)
    game = '<ksudoku><graph type="{}"/><values>{}</values></ksudoku>'
    assert outcomes(game.format("sudoku", values)) == [ONE]
    assert "only plain" in outcomes(game.format("roxdoku", values))[0]


def samurai_rows(puzzle, blank, gap, between=""):
    texts = {cell: str(digit or blank) for cell, digit in zip(puzzle.board.cells, puzzle.givens)}
    places = range(1, 22)
    return [between.join(texts.get((r, c), gap) for c in places).rstrip(" ") for r in places]


SAMURAI = scp.Puzzle.empty("samurai").with_givens((ONE.givens * 5)[:369])


@pytest.mark.parametrize(
    "form",
    [("0", "."), (".", "."), (".", " "), (".", ""), ("0", "", " "), (".", " ", " "), ("", "", ",")],
)
def test_a_samurai_is_read_with_or_without_its_gaps(form):
    rows = samurai_rows(SAMURAI, *form)
    text = "\n".join(rows) + "\n"
    bands = "\n\n".join("\n".join(rows[at : at + 3]) for at in range(0, 21, 3))
    assert outcomes(f"Mine\n{text}\n{text}") == [SAMURAI] * 2
    assert outcomes(bands) == [SAMURAI]
    assert all(isinstance(found, str) for found in outcomes("\n".join(rows[:20])))


@pytest.mark.parametrize("format", ["line", "grid", "json"])
def test_a_samurai_reads_back(format):
    assert scp.parse(scp.convert(SAMURAI, format), format=format) == SAMURAI


@pytest.mark.parametrize("size", [4, 6, 9])
def test_digits_from_zero_are_not_taken_for_blanks(size):
    puzzle = scp.Puzzle(replace(Board.of(size), lowest=0), dug(size, 2, 0.7).givens)
    assert outcomes(str(puzzle)) == outcomes(puzzle.to_line()) == [puzzle]
    assert scp.parse(puzzle.to_line()) == puzzle


@pytest.mark.parametrize(
    "puzzle", [ONE, ONE.with_rules("diagonal"), ONE.with_rules("windoku"), JIGSAW, KILLER]
)
def test_a_sudokuwiki_link_reads_back(puzzle):
    assert scp.parse(scp.convert(puzzle, "sudokuwiki"), format="sudokuwiki") == puzzle


@pytest.mark.parametrize(
    "puzzle",
    [
        dug(6),
        ONE.with_rules("anti-king"),
        JIGSAW.with_rules("diagonal"),
        KILLER.with_given(1, 1, 3),
        KILLER.with_rules("diagonal"),
        replace(KILLER, rules=KILLER.rules[1:]),
    ],
)
def test_sudokuwiki_refuses_what_it_cannot_hold(puzzle):
    with pytest.raises(scp.UsageError, match="holds only"):
        scp.convert(puzzle, "sudokuwiki")


def test_a_typing_error_does_not_turn_a_samurai_into_another_board():
    [error] = outcomes("\n".join(samurai_rows(SAMURAI, ".", ".")).replace("3", "B", 1))
    assert "r1c1: 'B' is neither a digit" in error


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Samurai", "." * 369),
        ("Jigsaw", "1...\n....\n....\n...2\n\n1112\n3122\n3342\n3444"),
        ("KILLER", ".Cage~7~R1C1~R1C2.Cage~8~R2C1~R2C2"),
    ],
    ids=["samurai", "jigsaw", "killer"],
)
def test_a_title_warns_only_if_it_names_more_than_was_read(title, text):
    assert not cli("convert", "--format", "json", stdin=f"{title}\n{text}").stderr
    more = cli("convert", "--format", "json", stdin=f"{title} with anti-knight\n{text}")
    assert "'anti-knight', and took no rule" in more.stderr
