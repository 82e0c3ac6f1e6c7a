"""What is written reads back."""

from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st
from specimens import ONE, dug, outcomes
from support import solved_lines

import sudoku_cp as scp
from sudoku_cp import convert
from sudoku_cp.core.board import Board

PLAIN = ["line", "grid", "semicolon", "sdk", "ss"]
WHOLE = ["csv", "json", "jsonl", "fpuzzles", "link"]

SIZES = st.sampled_from([4, 6, 8, 9, 9, 9, 10, 12, 16, 25])
PUZZLES = st.builds(dug, SIZES, st.integers(0, 999), st.sampled_from([0, 0.05, 0.3, 0.6, 1]))
ANY_CLASSIC = st.lists(st.integers(0, 9), min_size=81, max_size=81).map(ONE.with_givens)

SPECIAL = {
    "rules": ONE.with_rules("diagonal"),
    "regions": replace(dug(4), board=Board.from_regions("aaabacbbccdbcddd")),
    "box shape": dug("3x2"),
    "candidates": replace(ONE, candidates=(0b111111110,) * 81),
}


@pytest.mark.parametrize("format", [*PLAIN, "csv", "json", "jsonl"])
@settings(max_examples=40)
@given(puzzle=PUZZLES | ANY_CLASSIC)
def test_a_puzzle_reads_back(format, puzzle):
    text = convert(puzzle, format)
    assert scp.parse(text) == puzzle
    assert scp.parse(text, format=format) == puzzle


@pytest.mark.parametrize("format", PLAIN)
@pytest.mark.parametrize("symbols", ["ABCDEFGHI", "0123456789abcdef", "123456789ABCDEFG"])
def test_text_keeps_the_symbols(format, symbols):
    puzzle = replace(dug(len(symbols)), symbols=symbols)
    back = scp.parse(convert(puzzle, format))
    assert (back, back.symbols) == (puzzle, symbols)


@pytest.mark.parametrize("format", PLAIN + WHOLE)
@pytest.mark.parametrize("extra", SPECIAL)
def test_a_format_holds_a_puzzle_or_refuses_it(format, extra):
    if format in WHOLE or (extra == "box shape" and format in ("grid", "ss")):
        assert scp.parse(convert(SPECIAL[extra], format)) == SPECIAL[extra]
    else:
        with pytest.raises(scp.UsageError, match=extra):
            convert(SPECIAL[extra], format)


def test_a_candidate_string_reads_back():
    line = "1.3......" + "....5...." + "123456789" * 79
    assert convert(line) == line


def test_many_framed_grids_are_not_taken_for_a_table():
    grids = [scp.parse(solution) for _, solution in solved_lines(20)]
    text = "\n\n".join(map(str, grids))
    for length in range(0, 400, 20):
        assert outcomes(f"#{' ' * length}\n{text}") == grids
