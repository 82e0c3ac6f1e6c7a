"""One puzzle a line, alone or in a table."""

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

from sudoku_cp.core.masks import bit, full_mask

ZEROS = A.replace(".", "0")
FLAT = ",".join(ZEROS)


@pytest.mark.parametrize(
    "line",
    [
        *(A.replace(".", blank) for blank in ".0_*xX-"),
        f"  {A}\t",
        f"17 {A}",
        f"#17 {A}",
        f"1. {A}",
        f"0a1b2c3d4e5f {A}  7.2",
        f"{'9f86d081884c7d65' * 4},{A}",
        f"1234123412341234,{A}",
        f"{A} # by José, 2019",
        f"{A}#easy",
        f"{A} ED=1.2/1.2/1.2",
        f'"{A}","easy, really"',
        f"'{ZEROS}",
        f'="{ZEROS}"',
        f"| 3 | {A} |",
        f"puzzle: {A}",
        f"https://example.org/play?bd={ZEROS}",
        f"https://sudokupad.app/{ZEROS}",
        f"{A}//easy",
        f"| 3 | `{A}` |",
        "".join(rows_of(ONE, "-", symbols="ABCDEFGHI")),
        f"board = {[list(row) for row in rows_of(ONE)]}",
        f"problem(1, {ONE.rows}).".replace("0", "_"),
        '7,"[[' + "] [".join(rows_of(ONE, "0", " ")) + ']]"',
        A.replace("...", "…"),
        A.replace(".", "·"),
        A.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
        f"\u00a0{A}\u200b",
        *(gap.join(rows_of(ONE)) for gap in ";/| ,"),
        ";".join(rows_of(ONE)) + "; # a note",
        "1234 " + ";".join(rows_of(ONE, "0")) + ";",
        " ".join(A[at : at + 3] for at in range(0, 81, 3)),
        " ".join(A),
        FLAT,
        ",".join(A).replace(".", ""),
        "\t".join(A).replace(".", "-1"),
        f"easy,{FLAT},3.5",
        f"{FLAT},{','.join(A_SOLVED)}",
        str(ONE.rows).replace("0", "None"),
    ],
)
def test_a_line_holds_its_puzzle(line):
    assert outcomes(line) == [ONE]
    assert outcomes(f"{B}\n{line}\n{line}\n{C}\n") == [TWO, ONE, ONE, THREE]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (A[:80], "found 80 cells"),
        (A + "1", "found 82 cells"),
        (A[:80] + " 5", "found 80 cells"),
        (A[:40], "found 40 cells"),
        (A[:9], "found 9 cells"),
        (A + B, "found 162 cells"),
        (A + B[:19], "found 100 cells"),
        (f"id7 {A[:30]} easy", "found 30 cells"),
        (A[:10] + "?" + A[11:], "r2c2: '?'"),
        (A[:80] + "Q", "r9c9: 'Q'"),
        ("#" + A[1:], "found 80 cells"),
        (A[:40] + " " + A[41:], "cells"),
        (A[:10] + "\0" + A[11:], "r2c2"),
        (f"{A[:80]},{A_SOLVED}", "found 80 cells"),
        (f"#NUM!,{A_SOLVED}", "no puzzle"),
        ("4.3E+78", "spreadsheet"),
        ("4,30021E+78;8,64371E+80", "spreadsheet"),
        (f"4.3e+78,{A_SOLVED}", "spreadsheet"),
        ("43" + ZEROS[4:], "leading zeros"),
        (";".join([A[:8], A[8:18], *rows_of(ONE)[2:]]), "row 1 has 8 cells"),
        (";".join(rows_of(ONE)[:8]) + ";", "found 8 rows"),
        (" ".join(A[:80]), "found 80 cells"),
        (" ".join(["12", *A[1:]]), "r1c1: 12 is too large"),
        (FLAT + ",1", "found 82 cells"),
        ("123", "found 3 cells"),
        ("not a puzzle", "is not a puzzle"),
        ("garbage", "is not a puzzle"),
        ("no solution", "in place of a puzzle"),
        ("1" * (1 << 21), "longer than the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_line_is_one_error_in_its_place(line, cause):
    first, error, last = outcomes(f"{B}\n{line}\n{C}\n")
    assert (first, last) == (TWO, THREE)
    assert error.startswith("in:2: ")
    assert cause in error


def test_unknown_blanks_are_errors_and_no_comments():
    [error] = outcomes(A.replace(".", "?"))
    assert "'?' is neither a digit" in error
    first, error = outcomes(f"{B}\n#{A[1:].replace('.', '#')}")
    assert (first, error[:5]) == (TWO, "in:2:")


def test_a_number_on_the_first_line_must_be_the_count():
    assert outcomes("1465\n" + f"{A}\n" * 1465) == [ONE] * 1465
    assert outcomes(f"12345\n{A}\n")[1].startswith("in:1: 12345 is neither a puzzle nor")


def test_oddly_grouped_cells_are_no_title():
    assert outcomes(f"Title\n{A[:9]};{A[9:14]}\n{B}")[1:] == [TWO]
    line = f"{A[:11]} {A[11:20]} " + " ".join(A[at : at + 7] for at in range(20, 81, 7))
    assert outcomes(f"Title\n{line}\n{B}")[1:] == [TWO]


def test_no_shortened_line_passes_unremarked():
    for length in range(1, 81):
        _, middle, _ = entries(f"{B}\n{A[:length]}\n{C}\n")
        assert getattr(middle, "message", None) or middle.warnings, length


@pytest.mark.parametrize(
    "text",
    [
        f"Easy ones\n{A}\nHard ones\n{B}\n",
        f"EASY\n{A}\nHARD\n{B}\n",
        f"{A}\n\nHard ones\n{B}\n",
        f"# comment\n{A}\n# {C}\n#{C}\n// note\n{B}\n",
        f"2\n{A}\n{B}\n",
        f"1.\n{A}\n2.\n{B}\n",
        f"2024-01-15\n{A}\n{'-' * 80}\n{B}\n{'=' * 81}\n",
        f"{A}\nNumber of Givens: 25\nDifficulty: Easy\n{B}\n2 puzzles generated in 0.1 seconds.\n",
        f"{A},x\n,\n,,,,,\n{B},y\n",
        f"{A}\n\ufeff{B}\n\x1a",
    ],
)
def test_titles_and_comments_are_passed_over(text):
    assert outcomes(text) == [ONE, TWO]


@pytest.mark.parametrize(
    "text",
    [
        f"{A},{A_SOLVED}\n{B},{B_SOLVED}\n",
        f"{A_SOLVED};{A}\n{B_SOLVED};{B}\n",
        f"{A}:1:{A_SOLVED}\n{B}:1:{B_SOLVED}\n",
        f"quizzes,solutions\n{A},{A_SOLVED}\n{B},{B_SOLVED}\n",
        f"My set,,\n\n,Solution,Puzzle\n0,{A_SOLVED},{A}\n,,\n1,{B_SOLVED},{B}\n",
        f"sep=;\npuzzle;grid;answer\n1;{A};{A_SOLVED}\n2;{B};{B_SOLVED}\n",
        f"minlex\tpuzzle\tsolution\n{C}\t{A}\t{A_SOLVED}\n{C}\t{B}\t{B_SOLVED}\n",
        f'note,puzzle,solution\n"two\nlines",{A},{A_SOLVED}\n"a ""b""",{B},{B_SOLVED}\n',
        f'puzzle,solution,note\n{A},{A_SOLVED},5" wide\n{B},{B_SOLVED},"two\n12345"\n',
        'puzzle,solution\n"{}",{}\n"{}",{}\n'.format(
            "\n".join(rows_of(ONE)), A_SOLVED, ",".join(B), B_SOLVED
        ),
        "\n".join(
            [
                ",".join(["id", *(f"{kind}{at}" for kind in ("sol", "cell") for at in range(81))]),
                ",".join(["1", *A_SOLVED, *A]),
                ",".join(["2", *B_SOLVED, *B]),
            ]
        ),
    ],
)
def test_a_solution_column_is_recognised(text):
    found = entries(text)
    assert [entry.puzzle for entry in found] == [ONE, TWO]
    assert [entry.stored_solution for entry in found] == [filled(9, n).givens for n in (1, 2)]


@pytest.mark.parametrize("header", ["", "," + ",".join(map(str, range(81))) + "\n"])
def test_a_column_for_each_cell_may_follow_an_index(header):
    assert outcomes(f"{header}0,{FLAT}\n1,{','.join(B)}\n") == [ONE, TWO]


@pytest.mark.parametrize("header", ["", "puzzle,solution\n"])
def test_a_row_without_its_puzzle_does_not_yield_the_solution(header):
    text = f"{header}{A},{A_SOLVED}\n,{B_SOLVED}\n{B},{B_SOLVED}\n"
    first, error, last = outcomes(text)
    assert (first, last) == (ONE, TWO)
    assert isinstance(error, str)


@pytest.mark.parametrize("solution", [A_SOLVED[:80], "8.64371E+80"])
def test_a_damaged_solution_is_kept_as_wrong(solution):
    [entry] = entries(f"puzzle,solution\n{A},{solution}\n")
    assert (entry.puzzle, entry.stored_solution) == (ONE, (0,) * 81)
    assert "stored solution" in entry.warnings[0]


@pytest.mark.parametrize(
    ("size", "symbols"),
    [
        (4, "1234"),
        (4, "ABCD"),
        (6, "123456"),
        (8, "12345678"),
        (9, "ABCDEFGHI"),
        (9, "abcdefghi"),
        (9, "AEGILNRST"),
        (12, "123456789ABC"),
        (16, "123456789ABCDEFG"),
        (16, "0123456789abcdef"),
        (16, "ABCDEFGHIJKLMNOP"),
        (25, "123456789ABCDEFGHIJKLMNOP"),
        (25, "ABCDEFGHIJKLMNOPQRSTUVWXY"),
        (36, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ],
)
@pytest.mark.parametrize("form", ["{}", "{}\t2.3", "id1,{}"])
def test_size_and_alphabet_are_inferred_and_kept(size, symbols, form):
    for puzzle in dug(size, 5, 0.7), filled(size):
        line = "".join(rows_of(puzzle, symbols=symbols))
        [found] = outcomes(form.format(line))
        assert (found, found.to_line()) == (puzzle, line)


def test_sixteen_small_puzzles_are_not_one_large_grid():
    puzzles = [dug(4, seed) for seed in range(16)]
    lines = [puzzle.to_line() for puzzle in puzzles]
    assert outcomes("\n".join(lines)) == puzzles
    lines[3] = "5" + lines[3][1:]
    assert outcomes("\n".join(lines))[3] == "in:4: r1c1: 5 is too large for a 4x4 puzzle"
    assert outcomes(lines[3]) == ["in:1: r1c1: 5 is too large for a 4x4 puzzle"]


def test_a_convention_is_stated_once_and_can_be_overridden():
    line = dug("3x2").to_line()
    first, second = entries(f"{line}\n{line}\n")
    assert first.puzzle.board.box == (2, 3)
    assert "--size 3x2" in first.warnings[0]
    assert not second.warnings
    [turned] = entries(line, size="3x2")
    assert (turned.puzzle, turned.warnings) == (dug("3x2"), ())


def test_zero_is_a_blank_or_a_digit():
    large = dug(16)
    assert outcomes("".join(rows_of(large, "0", symbols="123456789ABCDEFG"))) == [large]
    no_sixteens = large.with_givens(digit % 16 for digit in filled(16).givens)
    assert outcomes(no_sixteens.to_line()) == [no_sixteens]
    from_zero = "".join(rows_of(ONE, symbols="012345678"))
    assert outcomes(from_zero, symbols="0-8") == [ONE]
    assert outcomes(A, size=16) == ["in:1: found 81 cells, but a 16x16 puzzle has 256"]


def test_candidate_strings_keep_their_candidates():
    [puzzle] = outcomes("1.3......" + "....5...." + "123456789" * 79)
    assert puzzle.candidates == (bit(1) | bit(3), bit(5), *[full_mask(9)] * 79)
    assert puzzle.givens == (0, 5, *[0] * 79)


def test_hodoku_lines_keep_placements_and_deletions():
    cells = "".join(f"+{cell}" if cell == "5" else cell for cell in A)
    plain, marked, bad = outcomes(
        f":0000:1:{cells}:::182:\n:0101-x:5:{cells}:412 912:574::\n:0101:5:{cells}:41:::\n"
    )
    assert plain == ONE
    assert (marked.givens, marked.candidates[1]) == (ONE.givens, full_mask(9) - bit(4) - bit(9))
    assert bad.startswith("in:3: '41'")


def test_lines_of_81_numbers_are_read_below_a_header_that_is_not_understood():
    header = ",".join("c" * (at < 80) + str(at % 10) for at in range(81))
    assert outcomes("\n".join([header, *[",".join(A.replace(".", "0"))] * 3]))[-3:] == [ONE] * 3


def test_a_column_that_says_whether_it_was_solved_holds_no_solution():
    [entry] = entries(f"puzzle,solved\n{A},false\n")
    assert (entry.stored_solution, entry.warnings) == (None, ())
