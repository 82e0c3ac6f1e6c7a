import pytest
from support import cli

import sudoku_cp as scp
from sudoku_cp.generator.patterns import as_pattern

PUZZLE = "........1....23.....45........6...78.5....14.8.7..15.6.4....6...857.....6.1.8.7.5"
MARKS = "".join("." if each == "." else "x" for each in PUZZLE)
ROWS = [MARKS[start : start + 9] for start in range(0, 81, 9)]


def marks(puzzle):
    return "".join(".x"[bool(digit)] for digit in puzzle.givens)


@pytest.mark.parametrize(
    "text",
    [
        PUZZLE,
        PUZZLE.replace(".", "x"),
        MARKS,
        "\n".join(ROWS),
        "Game six\r\n\r\n" + "\r\n".join(ROWS).upper(),
        "\n".join(ROWS).replace("x", "#"),
        "\n".join(ROWS).replace("x", "1").replace(".", "0"),
        "\n".join(map(",".join, ROWS)).replace(".", ""),
        "*-----------*\n"
        + "\n".join(f"|{r[:3]}|{r[3:6]}|{r[6:]}|" for r in ROWS).replace("x", "*"),
    ],
)
def test_a_pattern_reads_however_it_is_typed(text):
    assert marks(as_pattern(text)) == MARKS


@pytest.mark.parametrize(
    "demands",
    [{}, {"minimal": True, "min_rating": 7}, {"max_rating": 2}, {"rules": "diagonal"}],
)
def test_givens_stand_on_the_pattern(demands):
    puzzle = scp.generate(pattern=MARKS, seed=1, jobs=1, **demands)
    checked = scp.check(puzzle, minimal=True)
    assert (marks(puzzle), checked.status) == (MARKS, "unique")
    assert checked.minimal or "minimal" not in demands


def test_the_command_takes_the_size_from_the_file(tmp_path):
    (file := tmp_path / "pattern.txt").write_text("x..x\n.x..\n..x.\nx..x\n", "utf-16")
    assert marks(scp.parse(cli("generate", "--pattern", file).stdout)) == "x..x.x....x.x..x"
    assert "also the pattern" in cli("generate", "--pattern", file, "-o", file).stderr


@pytest.mark.parametrize(
    ("demands", "message"),
    [
        ({"symmetry": "mirror"}, "does not have that symmetry"),
        ({"clues": 30}, "has 26 clues"),
        ({"size": 6}, "is for a 9x9"),
        ({"rules": "killer"}, "no givens"),
        ({"pattern": "." * 18 + "x" * 63}, "rows 1 and 2 empty"),
        ({"pattern": ("x" + "." * 9) * 8 + "x"}, "at least 17"),
        ({"pattern": "." * 81}, "no givens"),
    ],
)
def test_an_impossible_pattern_is_refused(demands, message):
    with pytest.raises(scp.SudokuError, match=message):
        scp.generate(**{"pattern": MARKS, **demands})


@pytest.mark.slow
def test_minimal_puzzles_can_have_very_many_clues():
    puzzle = scp.generate(minimal=True, clues=34, seed=1, jobs=1)
    assert puzzle.clue_count == 34
    assert scp.check(puzzle, minimal=True, backend="sat").minimal
