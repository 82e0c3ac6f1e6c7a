"""Puzzles written a row to a line."""

import re
from dataclasses import replace

import pytest
from specimens import ONE, THREE, TWO, dug, entries, filled, grid_of, outcomes, rows_of

from sudoku_cp import convert
from sudoku_cp.core.masks import bit

ROWS = rows_of(ONE)
SPARSE = ONE.with_givens(
    0 if at // 9 in (0, 4, 8) or at % 9 == 8 else digit for at, digit in enumerate(ONE.givens)
)
"""Its first, middle and last rows are empty, and so is its last column."""
WIDE = replace(dug("4x3"), symbols="123456789ABC")


def framed(puzzle, blank, row_form, rule, thin_rule=None):
    """`row_form` has a {} for each cell."""
    lines = [rule]
    for number, row in enumerate(puzzle.rows, 1):
        lines.append(row_form.format(*(digit or blank for digit in row)))
        lines.append(rule if number % puzzle.board.box[0] == 0 else thin_rule)
    return "\n".join(filter(None, lines)) + "\n"


def table(puzzle, header="", label="", blank="", gap=",", end=""):
    rows = rows_of(puzzle, blank, gap)
    body = [label.format(at, at + 1, chr(65 + at)) + row + end for at, row in enumerate(rows)]
    return "\n".join([header, *body]).lstrip("\n") + "\n"


BOXES = "| {} {} {} | {} {} {} | {} {} {} |"
LAYOUTS = {
    "bare": grid_of,
    "zeros": lambda p: grid_of(p, "0"),
    "underscores": lambda p: grid_of(p, "_"),
    "dashes": lambda p: grid_of(p, "-"),
    "spaced dashes": lambda p: grid_of(p, "-", " "),
    "stars": lambda p: grid_of(p, "*", " "),
    "crosses": lambda p: grid_of(p, "x"),
    "minus one": lambda p: grid_of(p, "-1", " "),
    "tabs": lambda p: grid_of(p, "", "\t"),
    "commas": lambda p: grid_of(p, "", ","),
    "semicolons": lambda p: grid_of(p, " ", ";"),
    "no-break spaces": lambda p: grid_of(p, ".", "\u00a0"),
    "row ends": lambda p: grid_of(p).replace("\n", ";\n"),
    "double spaced": lambda p: grid_of(p).replace("\n", "\n\n"),
    "bands": lambda p: framed(p, ".", "{}{}{} {}{}{} {}{}{}", " "),
    "letters": lambda p: grid_of(p, symbols="ABCDEFGHI"),
    "spaced letters": lambda p: grid_of(p, gap=" ", symbols="abcdefghi"),
    "our own": lambda p: f"{p}\n",
    "simple sudoku": lambda p: framed(p, ".", "|{}{}{}|{}{}{}|{}{}{}|", "*-----------*"),
    "exclamations": lambda p: framed(p, ".", "{}{}{}!{}{}{}!{}{}{}", "---!---!---"),
    "dashes in a frame": lambda p: framed(p, "-", BOXES, "+-------+-------+-------+"),
    "spaces in a frame": lambda p: framed(p, " ", BOXES, "+-------+-------+-------+"),
    "spaces in a tight frame": lambda p: framed(p, " ", "|{}{}{}|{}{}{}|{}{}{}|", "+---+---+---+"),
    "spaces between bars": lambda p: framed(p, " ", BOXES[2:-2], "------+-------+------"),
    "hodoku frame": lambda p: framed(p, ".", BOXES, ":-------+-------+-------:"),
    "unicode": lambda p: framed(p, "·", BOXES.replace("|", "│"), "├───────┼───────┼───────┤"),
    "unicode cells": lambda p: framed(
        p, " ", "║ {} │ {} │ {} " * 3 + "║", "╠═══╪═══╪═══" * 3 + "╣", "╟───┼───┼───" * 3 + "╢"
    ),
    "markdown": lambda p: table(p, "|   " * 9 + "|\n" + "|---" * 9 + "|", "| ", " ", " | ", " |"),
    "floats": lambda p: "".join(
        ",".join(f"{digit:.1f}" if digit else "NaN" for digit in row) + "\n" for row in p.rows
    ),
    "savetxt": lambda p: "".join(" ".join(f"{d:.18e}" for d in row) + "\n" for row in p.rows),
    "quoted": lambda p: table(p, label='"', gap='","', end='"'),
    "trailing comma": lambda p: table(p, blank="0", end=","),
    "data frame": lambda p: table(p, ",0,1,2,3,4,5,6,7,8", "{0},"),
    "data frame header": lambda p: table(p, "0,1,2,3,4,5,6,7,8"),
    "printed data frame": lambda p: table(p, "   0  1  2  3  4  5  6  7  8", "{0}  ", "0", "  "),
    "named columns": lambda p: table(p, ",".join(f"c{n}" for n in range(1, 10))),
    "long column names": lambda p: table(p, ",".join(f"Column {n}" for n in range(1, 10))),
    "lettered columns": lambda p: table(p, ",A,B,C,D,E,F,G,H,I", "{1},"),
    "title cell": lambda p: table(p, "My puzzle,,,,,,,,"),
    "labelled frame": lambda p: (
        "    1 2 3   4 5 6   7 8 9\n"
        + "".join(f"{chr(65 + at)} {BOXES.format(*row)}\n" for at, row in enumerate(rows_of(p)))
    ),
    "prefixed columns": lambda p: table(p, ",".join(f"col{n}" for n in range(1, 10))),
    "R": lambda p: table(p, '""' + "".join(f',"V{n}"' for n in range(1, 10)), '"{1}",', "NA"),
    "C": lambda p: "{" + table(p, label="{{", blank="0", end="},")[:-2] + "};\n",
    "tuples": lambda p: "".join(f"{tuple(row)},\n" for row in p.rows),
    "yaml": lambda p: "".join(f"  - {row}\n" for row in p.rows),
    "quoted mail": lambda p: table(p, label="> ", blank=".", gap=" "),
    "forum": lambda p: f"[code]{p}[/code]\n",
    "moves": lambda p: f"{grid_of(p)}\nI014\nE02005\nE03007\n",
    "python": lambda p: "grid = [\n" + "".join(f"    {row},\n" for row in p.rows) + "]\n",
    "numpy": lambda p: "[[" + "]\n [".join(rows_of(p, "0", " ")) + "]]\n",
    "strings": lambda p: "[" + ",\n ".join(str(list(row)) for row in rows_of(p)) + "]\n",
    "lists": lambda p: "".join(f"{row}\n" for row in p.rows),
    "prolog": lambda p: f"problem(1, {p.rows}).\n".replace("0", "_").replace("], ", "],\n  "),
    "latex": lambda p: f"\\begin{{sudoku}}{table(p, '', '|', ' ', '|', '|.')}\\end{{sudoku}}\n",
    "tabular": lambda p: table(p, r"\begin{tabular}{|c|c|c|}", gap=" & ", end=r" \\ \hline"),
    "fenced": lambda p: f"```\n{p}\n```\n",
    "sadman": lambda p: f"#A Someone\n[Puzzle]\n{grid_of(p)}[State]\n{grid_of(filled(9))}",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_read(name):
    write = LAYOUTS[name]
    for puzzle in ONE, SPARSE, filled(9), ONE.with_givens([0] * 45 + [*ONE.givens[45:]]):
        assert outcomes(write(puzzle)) == [puzzle]
    assert outcomes(f"{write(ONE)}\n{write(TWO)}") == [ONE, TWO]
    assert outcomes(f"Grid 01\n{write(ONE)}Grid 02\n{write(TWO)}") == [ONE, TWO]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_with_a_row_missing_is_refused(name):
    lines = LAYOUTS[name](ONE).splitlines(keepends=True)
    other = LAYOUTS[name](ONE.with_given(6, 1, 0 if ONE.givens[45] else 1)).splitlines(True)
    [error] = outcomes("".join(line for line, changed in zip(lines, other) if line == changed))
    assert re.search("cut off|rows|'c1'", error)


@pytest.mark.parametrize(
    "between",
    [
        "",
        "\n\n",
        "7\n",
        "1207\n",
        "1207\n\n",
        "No. 2\n",
        "EASY\n",
        "education\n",
        "=====\n",
        "---\n",
        "2024-01-15\n",
        "Sudoku 9 x 9\n",
        "9x9\n",
        "12/100\n",
        "Puzzle 1 of 3 (easy, 30 clues)\n",
    ],
)
def test_grids_follow_each_other(between):
    text = "".join(between + grid_of(puzzle) for puzzle in (ONE, TWO, THREE))
    assert outcomes(text) == [ONE, TWO, THREE]


def test_empty_csv_rows_are_spacers_or_rows_as_the_grids_need():
    spacer = ",,,,,,,,\n"
    one, two, sparse = (grid_of(puzzle, "", ",") for puzzle in (ONE, TWO, SPARSE))
    assert outcomes(spacer + one + spacer * 2) == [ONE]
    assert outcomes(one + spacer + two + spacer) == [ONE, TWO]
    assert outcomes(one + spacer + sparse + spacer + two) == [ONE, SPARSE, TWO]
    assert isinstance(outcomes(sparse + spacer)[0], str)


@pytest.mark.slow
def test_many_grids_stream_without_losing_step():
    puzzles = [dug(9, seed) for seed in range(600)]
    assert outcomes("".join(map(grid_of, puzzles))) == puzzles
    assert outcomes(",,,,,,,,\n".join(grid_of(p, "", ",") for p in puzzles)) == puzzles


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        (ROWS[:8], "in:11: the grid is cut off"),
        (ROWS[:6], "in:11: the grid is cut off"),
        ([*ROWS, ROWS[0]], "in:11: the grid has rows missing or to spare"),
        ([ROWS[0][:8], *ROWS[1:]], "in:11: row 1 has 8 cells"),
        ([*ROWS[:8], ROWS[8] + "1"], "in:19: row 9 has 10 cells"),
        ([*ROWS[:8], "12"], "in:19: row 9 has 2 cells"),
        ([*ROWS[:4], "?" + ROWS[4][1:], *ROWS[5:]], "in:15: r5c1: '?'"),
        ([*ROWS[:4], "Q" + ROWS[4][1:], *ROWS[5:]], "in:15: r5c1: 'Q'"),
        ([*rows_of(ONE, gap=" ")[:8], "12 . . . . . . . ."], "in:19: r9c1: 12 is too large"),
        ([row[:8] for row in ROWS], "in:11: the grid has rows missing or to spare"),
        ([row[:7] for row in ROWS], "in:11: 9 rows of 7 cells"),
    ],
)
@pytest.mark.parametrize("between", ["\n", "Grid\n"])
def test_a_bad_grid_is_one_error_in_its_place(rows, error, between):
    text = grid_of(TWO) + between + "\n".join(rows) + "\n" + between + grid_of(THREE)
    first, found, last = outcomes(text)
    assert (first, last) == (TWO, THREE)
    assert found.startswith(error)


def test_a_short_grid_among_unparted_ones_does_not_shift_the_rest():
    first, error, last = entries(grid_of(TWO) + "\n".join(ROWS[:7]) + "\n" + grid_of(THREE))
    assert (first.puzzle, error.source, last.puzzle) == (TWO, "in:10", THREE)
    assert first.warnings


@pytest.mark.parametrize("size", [4, 6, "3x2", 8, "4x2", 10, 12, "4x3", 16, 25, 49])
def test_a_frame_gives_the_boxes(size):
    [entry] = entries(str(dug(size)))
    assert (entry.puzzle, entry.warnings) == (dug(size), ())


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("3\n2\n" + grid_of(dug("3x2")), dug("3x2")),
        ("3 2\n" + grid_of(dug("3x2"), "0", " "), dug("3x2")),
        ("4\n1\n" + grid_of(dug(16), "-1", "\t").replace("\n", "\t\n"), dug(16)),
        ("6 3 2\n" + grid_of(dug("3x2"), "0", " "), dug("3x2")),
        ("16 16\n" + grid_of(dug(16), "--", " "), dug(16)),
        ("12 4 3\n" + grid_of(dug("4x3"), "..", " "), dug("4x3")),
        (convert(WIDE, "ss"), WIDE),
        (grid_of(dug(16), "", ","), dug(16)),
        (grid_of(dug(16), "00", " ", [f"{n:02}" for n in range(1, 17)]), dug(16)),
        (grid_of(dug(16), ".", " ", [str(n) for n in range(16)]), dug(16)),
        (grid_of(dug(16), symbols="0123456789ABCDEF"), dug(16)),
        (grid_of(dug(16), symbols="ABCDEFGHIJKLMNOP"), dug(16)),
        (grid_of(filled(16), symbols="123456789abcdefg"), filled(16)),
        (grid_of(dug(25), "x", symbols="ABCDEFGHIJKLMNOPQRSTUVWXY"), dug(25)),
        (grid_of(dug(10), symbols="0123456789"), dug(10)),
        (grid_of(dug(4)), dug(4)),
        (grid_of(filled(4)), filled(4)),
        (grid_of(dug(16, share=0)), dug(16, share=0)),
    ],
)
def test_other_sizes(text, puzzle):
    assert outcomes(text) == [puzzle]


def test_a_lost_space_does_not_shift_a_box():
    text = LAYOUTS["spaces in a tight frame"](ONE)
    for damaged in text.replace("|3  |", "|3 |"), text.replace("|  6|", "| 6|"):
        [error] = outcomes(damaged)
        assert isinstance(error, str)


def test_a_hash_in_a_frame_is_no_comment():
    text = LAYOUTS["unicode cells"](SPARSE).replace("│   ║\n", "│ # ║\n", 1)
    [error] = outcomes(text)
    assert "r1c9: '#'" in error


def test_grids_side_by_side_are_named():
    [error] = outcomes("\n".join(f"{row}   {row}" for row in rows_of(ONE, gap=" ")))
    assert "side by side" in error


def test_pencil_marks():
    cells = [str(digit or "139") for digit in ONE.givens]
    cells[ONE.givens.index(0)] = "123456789"
    rows = [BOXES.format(*(cell.ljust(9) for cell in cells[at:][:9])) for at in range(0, 81, 9)]
    [puzzle] = outcomes("\n".join(rows))
    assert puzzle.givens == ONE.givens
    assert puzzle.candidates == tuple(sum(bit(int(digit)) for digit in cell) for cell in cells)


def test_marks_on_candidates_are_passed_over():
    cells = [str(digit or "139") for digit in ONE.givens]
    marked = [f"#{cell}" if at % 7 else f"{cell}*" for at, cell in enumerate(cells)]
    plain, found = (
        outcomes("\n".join(BOXES.format(*each[at:][:9]) for at in range(0, 81, 9)))
        for each in (cells, marked)
    )
    assert found == plain
    assert found[0].givens == ONE.givens


def test_a_sparse_frame_of_letters():
    puzzle = dug(16, share=0.2)
    rows = rows_of(puzzle, " ", symbols="abcdefghijklmnop")
    form = "| {}   {}   {}   {} " * 4 + "|\n" + "+   " * 16 + "+\n"
    assert outcomes("".join(form.format(*row) for row in rows)) == [puzzle]


def test_a_margin_does_not_make_a_larger_board():
    puzzle = ONE.with_givens([*ONE.givens[:72], *[0] * 9])
    assert outcomes(table(puzzle, "," * 9, ",")) == [puzzle]


def test_any_number_of_blank_rows():
    blank = ",,,,,,,,\n" * 200_000
    assert outcomes(blank + table(ONE) + blank + table(TWO) + blank) == [ONE, TWO]


@pytest.mark.parametrize("size", [64, 81, 100])
def test_a_grid_past_the_limit_names_it(size):
    rows = (" ".join(str((r + c) % size * (c % 3 > 0)) for c in range(size)) for r in range(size))
    [error] = outcomes("\n".join(rows))
    assert "49x49" in error


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!"])
def test_a_spreadsheets_error_in_the_first_column_is_no_comment(error):
    [message] = outcomes(error + grid_of(ONE, "0", ",")[1:])
    assert message.startswith(f"in:1: r1c1: {error!r} is neither")
