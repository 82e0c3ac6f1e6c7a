"""ISS's notation as a format: detection, files, links, errors and limits."""

import json
from urllib.parse import quote

import pytest
from support import invoke, public

import sudoku_cp as scp
from sudoku_cp import rules
from sudoku_cp.formats.iss import is_iss, read_iss

CAGE = ".Cage~7~R1C1~R1C2.AntiKnight"
SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/"


def read_file(tmp_path, text):
    path = tmp_path / "puzzle.iss"
    path.write_text(text)
    return list(scp.read(path))


@pytest.mark.parametrize(
    "text",
    [
        CAGE,
        CAGE + ".",
        ".cage~7~r1c1~r1c2 .antiknight",
        "# A title\n.Cage~7~R1C1~R1C2\n\n.AntiKnight\n",
        f"{SITE}?q={CAGE}",
        f"<{SITE}index.html?debug=1&q={quote(CAGE).replace('~', '%7E')}#top>",
        json.dumps({"name": "Knight", "text": CAGE}),
    ],
)
def test_forms_of_one_puzzle(text):
    expected = scp.Puzzle.empty().with_rules(rules.Killer("r1c1 r1c2", 7), "anti-knight")
    assert scp.parse(text) == expected


def test_a_link_keeps_the_escapes_inside_its_text():
    text = ".Pair~-~_a%2Eb~R1C1~R1C2"
    assert scp.parse(f"{SITE}?q={quote(text)}").rules[0].name == "a.b"


@pytest.mark.parametrize(
    "text", [".A..B...C.D..A.B", "." * 80 + "5", f"{SITE}?q=..5...", ".gitignore"]
)
def test_other_text_is_not_taken_for_it(text):
    assert not is_iss(text)


def test_a_file_has_a_puzzle_a_line_or_a_constraint_a_line(tmp_path):
    givens = ".~R1C1_1~R2C2_2~R3C3_3~R4C4_4"
    assert len(read_file(tmp_path, f"{givens}\n{CAGE}\n{givens}\n")) == 3
    [one] = read_file(tmp_path, f"{givens}\n.Or\n  .~R9C9_1\n  .~R9C8_1\n.End\n")
    assert one == scp.parse(f"{givens}.Or.~R9C9_1.~R9C8_1.End")


def test_a_long_line_that_the_start_of_a_file_cuts_is_no_fragment(tmp_path):
    assert len(read_file(tmp_path, f"{CAGE}\n.AllDifferent{'~R1C1' * 1000}.AntiKing\n")) == 2


def test_an_argument_is_not_taken_for_a_file_name():
    assert invoke("count", ".Shape~4x4.Windoku").stdout.split() == ["168"]


def test_other_keys_of_a_json_object_leave_the_board_alone():
    text = ".Shape~4x6~0-5.~R1C1_5"
    assert scp.parse(json.dumps({"name": "Oblong", "text": text})) == scp.parse(text)


def test_givens_and_candidates():
    puzzle = scp.parse(".Shape~4x4~0-3.~R1C1_0~R1C2_1_2_3~R1C3_1_3.~R1C2_1_2.Given~R1C3_3")
    assert puzzle.givens[:4] == (1, 0, 4, 0)
    assert puzzle.candidates[:4] == (0b1111, 0b0110, 0b1111, 0b1111)
    assert scp.parse(".~R1C1_5").is_classic


def test_rows_past_nine_are_letters():
    assert scp.parse(".Shape~16x16.~RgCa_16").rows[15][9] == 16


def test_extra_cells_become_a_layer_with_the_digits_that_they_may_hold():
    text = ".Shape~4x4.Var~S~my%20shading~4x4.Replicate~__P~VS1.~VS1_1_2.End"
    puzzle = scp.parse(text)
    [layer] = puzzle.board.layers
    assert (layer.name, layer.size, layer.sentence, puzzle.rules) == ("s", 2, "my shading", ())


def test_a_later_clue_replaces_an_earlier_one_with_a_warning():
    entry = read_iss(".Sandwich~13~R1.Sandwich~17~R1", "")
    assert entry.puzzle.rules == (rules.Sandwich("left", 1, 17),)
    assert "constraint 1 ('.Sandwich~13~R1') is replaced" in entry.warnings[0]


def test_a_rule_on_the_numbers_of_regions_is_warned_of():
    assert not read_iss(".ChaosConstruction.AllDifferent~CC1~CC2", "").warnings
    assert "regions' numbers" in read_iss(".ChaosConstruction.~CC5_2", "").warnings[0]


def test_a_sandwich_from_zero_may_hold_just_a_one():
    entry = read_iss(".Shape~4x4~0-3.Sandwich~1~R1.~R1C1_0", "")
    assert scp.solve(entry.puzzle, first=True).solution.rows[0] == [0, 1, 3, 2]
    assert "ISS misses some fillings" in entry.warnings[0]


def test_many_required_digits():
    text = ".Shape~1x9~~Raw.ContainExact~1_2_3_4_5_6_7_8~" + "~".join(
        f"R1C{c}" for c in range(1, 10)
    )
    givens = "".join(f"~R1C{digit}_{digit}" for digit in range(1, 7))
    assert scp.count(scp.parse(f"{text}.{givens}")).count == 6


EVERY_CELL = "_____________H"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".AntiKing.Termo~R1C1~R1C2", r"constraint 2 .*'Termo'; did you mean Thermo\?"),
        (".Or.And.Wobble~R1C1.End.End", r"^[^(]*constraint 3 \('.Wobble~R1C1'\): we know no"),
        (".Cage~7~R1C1~RaC1", "'RaC1' is not a cell"),
        (".Cage~seven~R1C1", "expected a whole number"),
        (".Cage~7", "expected at least 1 cell"),
        (".~R1C1_0", "0 at R1C1 is not a digit from 1 to 9"),
        (".AntiKing~2", "did not expect '2'"),
        (".Or.~R1C1_1", "has no .End"),
        (".AntiKing.End", "no group to end"),
        (".Or.AntiKing.End", "AntiKing cannot stand in Or"),
        (".Shape~4x4.Shape~6x6", "the shape differs"),
        (".Shape~17x17", "1 to 16 rows"),
        (".Shape~4x4~~Raw.AntiKing", "needs a Sudoku grid"),
        (".Shape~4x4.Jigsaw~0000011122223333", "each piece needs 4 cells"),
        (".WhiteDot~R1C1~R2C2", "no two of its cells share a side"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "no meaning under StrictXV"),
        (".PairX~C~R1C1~R1C2", "in both orders"),
        (".NFA~UA~_~R1C1", "cut short"),
        (".ChaosCount~R1C1", "needs .ChaosConstruction"),
        (f".Replicate~{EVERY_CELL}.Thermo~R1C1~R1C2.End", "a copy of R1C2 falls off the edge"),
        (".Var~A~~999", "at most 1,000 cells"),
        (".And" * 40 + ".End" * 40, "nest at most 32 deep"),
        (f".Replicate~{EVERY_CELL}" * 9 + ".And.End" + ".End" * 9, "limit of 500,000 parts"),
        (".AntiKing" * 50_001, "50,000 constraints"),
    ],
    ids=lambda text: text[:30],
)
def test_errors_name_the_constraint_and_the_cause(text, message):
    with pytest.raises(scp.InputError, match=message):
        scp.parse(text)


def test_public_examples():
    """All are read. Every eighth is solved, with most of its solution given to save time."""
    lines = public("iss/examples.jsonl").read_text().splitlines()
    for number, example in enumerate(map(json.loads, lines)):
        puzzle, digits = scp.parse(example["text"]), example.get("solution")
        board = puzzle.board
        if number % 8 or example["status"] != "unique" or len(digits) != board.cell_count:
            continue
        known = [int(digit) + 1 - board.lowest for digit in digits]
        givens = [*puzzle.givens[: 2 * board.width], *known[2 * board.width :]]
        result = scp.solve(puzzle.with_givens(givens), timeout=30)
        assert (result.status, result.solution.digits) == ("unique", tuple(known)), example["name"]


@pytest.mark.parametrize(
    "above", ["My puzzle", "No. 5, by Ann\n\n# set in 2024", "2024\n----", "```"]
)
def test_a_title_does_not_split_a_puzzle_into_its_lines(tmp_path, above):
    text = ".Shape~4x4\n.Cage~7~R1C1~R1C2\n.AntiKnight\n"
    below = "```" if above == "```" else ""
    assert read_file(tmp_path, f"{above}\n{text}{below}") == [scp.parse(text)]


def test_a_header_or_a_grid_above_constraints_is_no_title(tmp_path):
    assert len(read_file(tmp_path, "puzzle,id\n.Cage~7~R1C1~R1C2,a\n.Cage~8~R1C1~R1C2,b")) == 2
    assert len(read_file(tmp_path, "1..4\n4.1.\n2...\n3..1\n.Cage~7~R1C1~R1C2")) == 2
