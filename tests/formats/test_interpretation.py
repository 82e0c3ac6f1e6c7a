"""From a setter's drawings and rule text to rules."""

import json

import pytest
from setters import BLUE, GREEN, GREY, PURPLE, at, cage, file, line, read, shape, text
from support import public

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.notes import is_plain
from sudoku_cp.formats.interpretation.meanings import MEANINGS
from sudoku_cp.formats.interpretation.phrases import PHRASES

ROW = "r1c1 r1c2 r1c3"
PAIR = "r1c1 r1c2"
SQUARE = "r1c1 r1c2 r2c1 r2c2"


def arrow(*points):
    return {"wayPoints": list(points), "color": GREY, "thickness": 5, "headLength": 0.3}


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ({"cages": [cage(PAIR, 7), {"value": "title: T"}]}, [r.Killer(PAIR, 7)]),
        (
            {
                "lines": [line("r1c3 r1c1"), line("r1c2 r2c2")],
                "underlays": [shape("r1c1", 0.8, GREY)],
            },
            [r.Thermometer(ROW), r.Thermometer("r1c1 r1c2 r2c2")],
        ),
        (
            {"arrows": [arrow([0.8, 1.8], at("r3c4"))], "overlays": [shape(PAIR, 1.8, height=0.8)]},
            [r.Arrow(PAIR, "r2c3 r3c4")],
        ),
        (
            {
                "arrows": [arrow([0.5, 1], at("r1c3")), arrow(at("r1c2"), at("r2c2"))],
                "overlays": [shape("r1c1", 0.85)],
            },
            [r.Arrow("r1c1", "r1c2 r1c3"), r.Arrow("r1c1", "r1c2 r2c2")],
        ),
        (
            {
                "overlays": [
                    shape(PAIR, 0.3),
                    shape("r2c1 r3c1", 0.3, "#000"),
                    text("r5c5 r5c6", "X"),
                ]
            },
            [r.WhiteDot(PAIR), r.BlackDot("r2c1 r3c1"), r.XV("r5c5 r5c6", 10)],
        ),
        ({"overlays": [text(PAIR, "<")]}, [r.GreaterThan("r1c2 r1c1")]),
        (
            {"lines": [{"wayPoints": [[0.9, 0.3], [1.1, 0.5], [0.9, 0.7]], "color": "#000"}]},
            [r.GreaterThan("r1c1 r2c1")],
        ),
        ({"overlays": [shape(SQUARE, 0.7, text="1 2\n2")]}, [r.Quadruple(SQUARE, [1, 2, 2])]),
        (
            {"underlays": [shape("r1c1", 0.7, GREY), shape("r2c2", 0.7, GREY, rounded=False)]},
            [r.Odd("r1c1"), r.Even("r2c2")],
        ),
        (
            {"arrows": [arrow([-0.2, 2.2], [0, 2])], "overlays": [text("r0c3", 9)]},
            [r.LittleKiller("r1c2", "down-left", 9)],
        ),
        ({"overlays": [text("r10c7", "12↗")]}, [r.LittleKiller("r9c8", "up-right", 12)]),
        ({"lines": [{"wayPoints": [[0, 9], [9, 0]], "color": BLUE}]}, [r.Diagonal(rising=True)]),
    ],
)
def test_the_usual_drawings_need_no_text(lists, expected):
    puzzle = read(**lists)
    assert set(puzzle.rules) == set(expected)
    assert puzzle.notes.not_enforced == ()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Each pink line holds a set of consecutive digits in any order.", r.Renban(ROW)),
        ("PURPLE LINES:\nAdjacent digits differ by at least three.", r.Whisper(ROW, 3)),
        ("Digits on the line read the same forwards and backwards.", r.Palindrome(ROW)),
        ("Box borders divide the line into segments with the same sum.", r.RegionSumLine(ROW)),
        ("The line splits into groups that each sum to 10.", r.SumLine(ROW, 10)),
        ("Along a magenta line, digits alternate between odd and even.", r.ParityLine(ROW)),
        ("No two digits on a line are equal or consecutive.", r.Nabner(ROW)),
        ("Green lines are renbans.", None),
        ("Digits on a line must not differ by 5 or more.", None),
        ("Lines are renbans, whispers or palindromes.", None),
        ("One cell of each row is a doubler. Lines are renbans.", None),
        ("", None),
    ],
)
def test_the_text_says_what_a_line_means(words, expected):
    puzzle = read(words, lines=[line("r1c1 r1c3", PURPLE)])
    assert puzzle.rules == ((expected,) if expected else ())
    assert ("1 purple line" in puzzle.notes.not_enforced) == (expected is None)


def test_each_colour_gets_its_own_clause():
    lines = [line(ROW, PURPLE), line("r2c1 r2c2", GREEN), line("r3c1 r3c2", "#cdb1ec")]
    words = "Green lines are whispers, pink lines are renbans, and lavender lines are zipper lines."
    puzzle = read(words, lines=lines)
    assert set(puzzle.rules) == {r.Renban(ROW), r.Whisper("r2c1 r2c2"), r.ZipperLine("r3c1 r3c2")}
    assert "1 green line as whisper" in map(str, puzzle.notes.readings)


def test_lines_that_meet_are_one_and_lines_that_cross_are_two():
    strokes = ROW, "r1c2 r2c2", "r4c1 r4c3", "r3c2 r5c2"
    puzzle = read("Renban rules apply.", lines=[line(each, PURPLE) for each in strokes])
    assert sorted(len(rule.cells) for rule in puzzle.rules) == [3, 3, 4]


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("A clue outside the grid is the sum of the digits between the 1 and the 9.", r.Sandwich),
        ("Outside clues give the sum of the first X digits, where X is the first.", r.XSum),
        ("Skyscraper rules apply.", r.Skyscraper),
    ],
)
def test_the_text_says_what_an_outside_clue_means(words, kind):
    assert read(words, overlays=[text("r2c10", 7)]).rules == (kind("right", 2, 7),)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Cells a knight’s move apart can't hold the same digit.", {r.AntiKnight}),
        ("Cells a knight's move apart must not sum to 5.", set()),
        ("Orthogonal neighbors may not be consecutive.", {r.NonConsecutive}),
        ("White dots join consecutive digits. All dots are given.", {r.NonConsecutive}),
        ("White dots join consecutive digits. Not all dots are given.", set()),
        ("All Xs and Vs are shown.", {r.NegativeXV}),
    ],
)
def test_rules_of_the_whole_board(words, expected):
    assert set(map(type, read(words).rules)) == expected


@pytest.mark.parametrize(
    ("words", "lists", "count"),
    [
        ("Cages show their products.", {"cages": [cage(PAIR, 12)]}, 48),
        ("", {"cages": [cage(PAIR, "<4")]}, 48),
        ("Neighbours on a line sum to 5.", {"lines": [line(PAIR)]}, 96),
        ("Grey lines are thermometers.", {"lines": [line(ROW)]}, 96),
        (
            "Shaded regions are clones.",
            {"underlays": [shape(c, 1, GREY, rounded=False) for c in ("r1c1", "r2c3")]},
            144,
        ),
    ],
)
def test_meanings_that_become_general_rules(words, lists, count):
    assert scp.count(read(words, size=4, **lists).as_read()).count == count


def test_a_margin_is_cut_off_and_its_digits_are_clues():
    obj = file(
        "Sandwich rules apply.", size=4, solution="?" * 6 + "?1234??3412??2143??4321?" + "?" * 6
    )
    obj["cells"] = [[{} for _ in range(6)] for _ in range(6)]
    obj["cells"][1][0], obj["cells"][1][1] = {"value": 5}, {"value": 1}
    obj["regions"] = [[[row + 1, column + 1] for row, column in box] for box in obj["regions"]]
    puzzle = scp.parse(json.dumps(obj))
    assert puzzle == scp.Puzzle.empty(4).with_given(1, 1, 1).with_rules(r.Sandwich("left", 1, 5))
    assert "".join(puzzle.notes.solution) == "1234341221434321"


def test_the_text_gives_the_digits_and_odd_grids_still_open():
    assert read("Place the digits 0 to 3 in each row.", size=4).board.lowest == 0
    wide = scp.parse(
        json.dumps(file("Normal sudoku rules apply.", cells=[[{}] * 12] * 9, regions=[]))
    )
    assert wide.board.extent == (9, 12)
    assert "any rule about rows and columns" in wide.notes.not_enforced


def test_a_stored_solution_vetoes_a_reading_but_not_a_correction():
    puzzle = read(size=4, solution="1234341221434321", cages=[cage(PAIR, 7)])
    assert puzzle.rules == ()
    assert puzzle.notes.not_enforced[0] == "1 cage as killer, which the stored solution breaks"
    assert scp.reread(puzzle, "cages as killer").rules == (r.Killer(PAIR, 7),)


def test_what_is_left_over_is_listed():
    words = "Digits in cages sum to the clue and all such dominoes are shown. Bishops differ. Fog."
    assert read(words, cages=[cage(PAIR, 7)], overlays=[shape("r5c5", 0.8)]).notes.not_enforced == (
        "1 white circle",
        '"Bishops differ"',
        'perhaps part of "Digits in cages sum to the clue and all such dominoes are shown"',
    )


def test_corrections_replace_and_add_and_survive_json():
    puzzle = read("Lines are renbans. Anti-king.", lines=[line(ROW, PURPLE)])
    puzzle = scp.reread(puzzle, "Purple Lines = whisper 3", "purple lines as palindrome")
    puzzle = scp.reread(scp.parse(scp.convert(puzzle, "json")), "text as anti-knight")
    expected = {r.Whisper(ROW, 3), r.Palindrome(ROW), r.AntiKing(), r.AntiKnight()}
    assert set(puzzle.rules) == expected
    assert r.AntiKing() not in scp.reread(puzzle, "text as nothing").rules


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ("renban", "write a reading as in"),
        ("red lines as renban", "has no red lines; it has purple lines and the text"),
        ("lines as killer", "cannot read lines as 'killer'; try .*renban"),
        ("lines as total", "needs a number"),
    ],
)
def test_faults_in_a_correction_are_named(correction, message):
    with pytest.raises(scp.UsageError, match=message):
        scp.reread(read(lines=[line(ROW, PURPLE)]), correction)


def test_only_a_bare_statement_of_the_normal_rules_is_plain():
    for words in "", "Normal rules apply.", "Place the digits 1-9 once each in every row and box.":
        assert is_plain(words)
    for words in "Normal sudoku rules do not apply.", "Each row contains the same digit.", "0-8":
        assert not is_plain(words)


def test_every_phrase_has_a_meaning():
    assert {phrase.meaning for phrase in PHRASES} <= MEANINGS.keys()


def test_public_puzzles_open_and_get_no_wrong_solution():
    lines = public("sudokupad/sample.jsonl").read_text().splitlines()[:240:8]
    results = [scp.solve(scp.parse(json.loads(each)["input"]), timeout=0.2) for each in lines]
    assert sum(result.status == "unique" for result in results) >= len(results) / 4
    assert {result.status for result in results} == {"unique", "unknown"}
