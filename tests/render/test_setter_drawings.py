"""A setter's own drawings and rule text."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.board import Cell
from sudoku_cp.core.drawings import Cage, Label, Patch, Stroke
from sudoku_cp.core.notes import Notes, Reading
from sudoku_cp.render.picture import artwork, draw
from sudoku_cp.render.svg import svg_document

RED, BLUE, GREEN = "#ff0000", "#0000ff", "#00ff00"
BLANK = scp.Puzzle.empty(4)


def drawn(*drawings, **notes):
    return replace(BLANK, notes=Notes(drawings=drawings, **notes))


def elements(puzzle):
    return list(ElementTree.fromstring(svg_document([puzzle]))[1])[1:]


def test_drawings_lie_under_or_over_the_grid_and_digits_on_top():
    puzzle = drawn(
        Patch((1, 1), 1, 1, fill=GREEN, over=True),
        Stroke(((0, 0), (2, 2)), RED),
        Patch((1, 1), 1, 1, rounded=True, fill=BLUE),
    ).with_given(1, 1, 3)
    first, second, *_, over, digit = elements(puzzle)
    assert (first.get("stroke"), second.get("fill"), over.get("fill")) == (RED, BLUE, GREEN)
    assert (second.get("r"), digit.text) == ("50", "3")


def test_a_pill_is_turned_about_its_centre():
    pill, *_ = artwork(drawn(Patch((2, 2), 2, 1, rounded=True, fill=RED, angle=90))).shapes
    xs, ys = zip(*pill.points)
    assert (min(xs), max(xs), min(ys), max(ys)) == pytest.approx((1.5, 2.5, 1, 3))


def test_a_label_keeps_its_lines_angle_and_opacity_and_stays_text():
    *_, upper, lower = elements(drawn(Label((2, 2), "<b>\n&", 0.4, "#ff000080", angle=90)))
    assert (upper.text, lower.text) == ("<b>", "&")
    assert (upper.get("fill"), upper.get("fill-opacity")) == (RED, "0.50")
    assert upper.get("transform") == "rotate(90 220 200)"


def test_only_a_colour_reaches_an_attribute():
    assert "onload" not in svg_document([drawn(Stroke(((0, 0), (1, 1)), '#000000" onload="x'))])


def test_a_hidden_cage_is_not_shown():
    cage = Cage((Cell(1, 1), Cell(1, 2)), "7?")
    assert artwork(drawn(cage)).text == "7?"
    assert draw(drawn(replace(cage, hidden=True))) == draw(BLANK)


def test_the_picture_holds_a_margin_but_not_what_lies_far_outside():
    assert draw(drawn(Label((-1.5, 2), "12"))).left == pytest.approx(-1.8, abs=0.1)
    assert draw(drawn(Label((5000, 2), "12"))).width < 11
    assert draw(drawn(Patch((-3, 2), 1, 1, fill="#ffffff"))).left == draw(BLANK).left


def test_a_rule_that_was_read_from_a_drawing_is_not_painted_again():
    read, added = r.Thermometer("r1c1 r1c2"), r.Killer("r4c1 r4c2", 5)
    puzzle = drawn(Stroke(((0, 0), (1, 1))), readings=(Reading("a line", "thermo", (read,)),))
    assert draw(puzzle.with_rules(read, added)) == draw(puzzle.with_rules(added))


def test_the_setters_text_is_the_caption_unless_it_says_nothing():
    assert "The setter's rules: Foxes hide." in svg_document([drawn(text="Foxes hide.")])
    assert draw(drawn(text="Normal sudoku rules apply.")) == draw(BLANK)


def test_a_cage_that_is_both_rule_and_drawing_is_outlined_once():
    cells = ["r1c1", "r1c2"]
    document = {"version": 2, "size": 4, "rules": [{"type": "killer", "cells": cells, "total": 7}]}
    drawn = {"drawings": [{"type": "cage", "cells": cells, "text": "7"}], "readings": []}
    once, both = (scp.convert(json.dumps(it), "svg") for it in (document, document | drawn))
    assert both.count("dasharray") == once.count("dasharray") > 0
    assert both.count(">7<") == 1
