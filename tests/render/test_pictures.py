"""What is drawn for each rule, and the SVG that is made of it."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from support import SEVENTEEN, cli

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.board import Board, Cell
from sudoku_cp.puzzle import puzzle_of
from sudoku_cp.render.geometry import outlines
from sudoku_cp.render.painters.registry import paint
from sudoku_cp.render.picture import artwork, draw, filled
from sudoku_cp.render.shapes import Circle, Polyline, Text
from sudoku_cp.render.svg import svg_document

SVG = "{http://www.w3.org/2000/svg}"
BLANK = scp.Puzzle.empty()
LINE, EDGE = "r2c2 r2c3 r3c4", "r5c5 r5c6"
UNMARKED = [
    r.AntiKing(),
    r.AntiKnight(),
    r.DisjointGroups(),
    r.NegativeRatio(),
    r.NegativeXV(),
    r.NonConsecutive(),
]
MARKED = [
    *(kind(LINE) for kind in (r.BetweenLine, r.DoubleArrow, r.EntropicLine, r.ModularLine)),
    *(kind(LINE) for kind in (r.Nabner, r.Palindrome, r.RegionSumLine, r.Renban, r.Whisper)),
    *(kind(LINE) for kind in (r.SlowThermometer, r.Thermometer, r.ZipperLine)),
    *(kind(LINE) for kind in (r.BoxIndexer, r.ColumnIndexer, r.RowIndexer, r.ExtraRegion)),
    *(kind(LINE) for kind in (r.Even, r.Odd, r.Maximum, r.Minimum)),
    *(kind("top", 3, 7) for kind in (r.Sandwich, r.Skyscraper, r.XSum)),
    *(kind("top", 3, 7) for kind in (r.HiddenSkyscraper, r.NumberedRoom)),
    *(kind(LINE) for kind in (r.CountingCircles, r.LockoutLine, r.ParityLine)),
    *(kind(LINE, 12) for kind in (r.RepeatingCage, r.SumLine)),
    *(kind(EDGE) for kind in (r.BetweenLine, r.DoubleArrow, r.GreaterThan)),
    r.GreaterThan("r5c6 r5c5"),
    r.LockoutLine(LINE, 6),
    r.Palindrome("r2c2 r2c3 r3c3 r3c2 r2c2"),
    r.Palindrome("r2c3 r3c3 r3c2 r2c2 r2c3"),
    r.Arrow("r1c1", LINE),
    r.Arrow("r1c1 r1c2", LINE),
    r.BlackDot(EDGE),
    r.BlackDot(EDGE, 3),
    r.Clone("r1c1", "r5c5"),
    r.Diagonal(),
    r.Diagonal(rising=True),
    r.Killer(LINE),
    r.Killer(LINE, 12),
    r.LittleKiller("r1c3", "down-left", 9),
    r.NonConsecutive(exempt=[EDGE]),
    r.Quadruple("r1c1 r1c2 r2c1 r2c2", [1, 2, 3]),
    r.Whisper(LINE, gap=4),
    r.WhiteDot(EDGE),
    r.WhiteDot(EDGE, 2),
    r.Windoku(),
    r.XV(EDGE, 5),
    r.XV(EDGE, 10),
]


def texts(grid):
    return [
        shape for shape in filled(grid, artwork(puzzle_of(grid))).shapes if isinstance(shape, Text)
    ]


def test_every_rule_with_a_painter_has_a_case_here():
    assert set(map(type, MARKED + UNMARKED)) == paint.registry.keys() - {object}


def test_no_two_marked_rules_look_alike():
    looks = {artwork(BLANK.with_rules(rule)).shapes for rule in MARKED}
    assert len(looks | {artwork(BLANK).shapes}) == len(MARKED) + 1


@pytest.mark.parametrize("rule", MARKED + UNMARKED, ids=str)
def test_a_rule_is_explained_and_named_in_the_caption(rule):
    puzzle = BLANK.with_rules(rule)
    *_, (name, meaning) = artwork(puzzle).captions
    words = " ".join(ElementTree.fromstring(svg_document([puzzle])).itertext()).split()
    assert name in " ".join(words)
    assert (name.split(" (")[0], meaning) == rule.caption(puzzle.board)


def test_lines_of_several_kinds_differ_without_colour():
    puzzle = BLANK.with_rules(r.Renban(LINE), r.Whisper(EDGE))
    assert [text.text for text in texts(puzzle)] == ["R", "W"]


def test_the_parts_of_a_split_cage_share_a_label():
    puzzle = BLANK.with_rules(r.Killer("r1c1 r2c2", 5))
    assert [text.text for text in texts(puzzle)] == ["#1", "#1", "5"]


def test_clues_that_share_a_place_do_not_cover_each_other():
    outside = (
        r.Sandwich("left", 2, 7),
        r.XSum("left", 2, 8),
        r.Killer("r2c2 r2c3", 9),
        r.Killer("r2c2", 1),
    )
    assert len({text.anchor for text in texts(BLANK.with_rules(*outside))}) == 4
    dots = draw(BLANK.with_rules(r.WhiteDot(EDGE), r.BlackDot(EDGE))).shapes
    assert len({dot.centre for dot in dots if isinstance(dot, Circle)}) == 2


@pytest.mark.parametrize(
    ("side", "place"),
    [("left", (-0.5, 1.5)), ("right", (9.5, 1.5)), ("top", (1.5, -0.5)), ("bottom", (1.5, 9.5))],
)
def test_an_outside_clue_stands_at_its_line_and_inside_the_picture(side, place):
    puzzle = BLANK.with_rules(r.Sandwich(side, 2, 17))
    [clue], drawing = texts(puzzle), filled(puzzle, artwork(puzzle))
    assert (clue.text, clue.anchor) == ("17", place)
    assert drawing.left < place[0] < drawing.left + drawing.width
    assert drawing.top < place[1] < drawing.top + drawing.height


def test_outlines_follow_corners_and_holes():
    [corners] = outlines([Cell(1, 1), Cell(2, 1), Cell(2, 2)], 0.25)
    near, far = 0.25, 1.75
    expected = {(near, near), (0.75, near), (0.75, 1.25), (far, 1.25), (far, far), (near, far)}
    assert set(corners) == expected
    ring = {Cell(row, column) for row in (1, 2, 3) for column in (1, 2, 3)} - {Cell(2, 2)}
    assert sorted(map(min, outlines(ring))) == [(0, 0), (1, 1)]


def test_a_jigsaw_has_its_own_borders():
    puzzle = scp.Puzzle(Board.from_regions("aaabcabbccdbcddd"), (0,) * 16)
    borders = [set(path.points) for path in draw(puzzle).shapes if isinstance(path, Polyline)]
    assert {(0, 0), (3, 0), (3, 1), (2, 1), (2, 2), (1, 2), (1, 1), (0, 1)} in borders


def test_digits_use_the_puzzles_symbols_and_givens_stand_out():
    puzzle = replace(scp.parse("1.....2..3.....2"), symbols="WXYZ")
    solution = scp.solve(puzzle).solution
    drawn = texts(solution)
    assert "".join(text.text for text in drawn) == solution.to_line()
    assert [text.bold for text in drawn] == list(map(bool, puzzle.givens))


def test_pencil_marks_lie_in_their_cell():
    puzzle = replace(BLANK, candidates=(511, 0b100000011, *[511] * 79))
    marks = texts(puzzle)
    assert [mark.text for mark in marks] == ["1", "2", "9"]
    assert all(1 < x < 2 and 0 < y < 1 for x, y in (mark.anchor for mark in marks))


def test_a_title_stays_text():
    picture = svg_document([replace(BLANK, title="<script>&\x00")])
    assert ElementTree.fromstring(picture).find(f".//{SVG}title").text == "<script>& "


@pytest.mark.parametrize(("command", "digits"), [("convert", 17), ("solve", 81)])
def test_the_command_line_puts_all_grids_in_one_picture(command, digits):
    done = cli(command, "--format", "svg", stdin=f"{SEVENTEEN}\n" * 3)
    groups = ElementTree.fromstring(done.stdout).findall(f"{SVG}g")
    assert [len(group.findall(f"{SVG}text")) for group in groups] == [digits] * 3
    assert len({group.get("transform") for group in groups}) == 3
