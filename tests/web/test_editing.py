"""A setter's actions, without a browser."""

import json
from dataclasses import replace
from random import Random

import pytest
from random_rules import BOARDS, blank, random_rule
from support import SEVENTEEN

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.drawings import Stroke
from sudoku_cp.core.notes import Notes
from sudoku_cp.formats.game import Game, read_game, write_game
from sudoku_cp.logic.catalog import TECHNIQUES
from sudoku_cp.render.names import spoken
from sudoku_cp.web.actions import perform, warm_up
from sudoku_cp.web.alphabets import alphabets
from sudoku_cp.web.tools import CHANGES, tools
from sudoku_cp.web.wording import without_flags

SMALL = scp.parse("1.....2..3.....2")


def act(puzzle, action, **options):
    body = {**write_game(Game.of(puzzle)), "options": options}
    return json.loads(perform(action, {}, json.dumps(body).encode()))


def edited(puzzle, action="use-tool", **options):
    return read_game(act(puzzle, action, **options)["game"]["board"]["document"]).puzzle


def test_every_rule_has_a_tool():
    assert {tool["key"] for tool in tools()} == {*r.KINDS, *CHANGES}
    warm_up()


@pytest.mark.parametrize("name", ["from 0", "shaded"])
def test_a_rules_form_makes_the_same_rule_again(name):
    rng, board = Random(name), BOARDS[name]
    for _ in range(60):
        puzzle = blank(board, random_rule(rng, board))
        form = act(puzzle, "show-rule", at=0)
        assert edited(blank(board), tool=form["tool"], **form["texts"]) == puzzle


def test_a_rule_is_changed_in_its_place_and_a_dot_takes_its_exemption_along():
    puzzle = SMALL.with_rules(r.WhiteDot("r1c1 r1c2"), "non-consecutive")
    assert edited(puzzle, "remove-rule", at=0).rules == (r.NonConsecutive(),)
    moved = edited(puzzle, tool="white-dot", at=0, cells="R2C1, r2c2")
    assert moved == SMALL.with_rules(r.WhiteDot("r2c1 r2c2"), "non-consecutive")


def test_a_combined_rule_takes_in_the_rules_that_it_names():
    inner = json.dumps({"type": "odd", "cells": "r1c2"})
    puzzle = edited(SMALL.with_rules(r.Odd("r1c2")), tool="not", rule=inner)
    assert puzzle.rules == (r.Not(r.Odd("r1c2")),)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tool": "killer"}, "cells: this must be filled in"),
        ({"tool": "killer", "cells": "r9c9"}, "r9c9 is outside"),
        ({"tool": "killer", "cells": "r1c1", "total": "ten"}, "total: expected a whole number"),
        ({"tool": "odd", "cells": "r1c1", "at": "4"}, "no rule number"),
        ({"tool": "not", "rule": "{"}, "rule: this is not JSON"),
        ({"tool": "region", "cells": "r1c1 r1c2"}, "has 2 cells, not 4"),
        ({"tool": "board", "size": "49"}, "up to 25 digits"),
        ({"tool": "eval"}, "no tool"),
    ],
)
def test_a_bad_form_is_told_why(options, words):
    with pytest.raises(scp.SudokuError, match=words):
        act(SMALL, "use-tool", **options)


def test_boards_regions_and_layers():
    jigsaw = edited(SMALL, tool="region", cells="r1c1 r1c2 r1c3 r2c1")
    assert jigsaw.board.regions[:2] == ((0, 1, 2, 4), (3, 5, 6, 7))
    assert len(edited(jigsaw, tool="region", cells="r1c1", remove="on").board.regions) == 3
    assert edited(SMALL, tool="board", layout="samurai") == scp.Puzzle.empty("samurai")
    assert edited(SMALL, tool="board", size="6", digits="0-5").board.values == range(6)
    shaded = edited(SMALL, tool="layer", name="Shade")
    assert shaded == SMALL.with_layer("shade", look="shading")
    assert edited(shaded, tool="layer", remove="on") == SMALL


def test_feedback_counts_and_names_the_clues():
    assert act(scp.Puzzle.empty(4), "count")["title"] == "288 solutions"
    assert act(scp.Puzzle.empty(), "count")["title"] == "At least 1,000 solutions"
    assert act(scp.Puzzle.empty(4).with_given(1, 1, 1), "candidates")["marks"][:3] == [1, 14, 14]
    clash = act(SMALL.with_rules(r.Odd("r4c2"), r.Even("r1c1")), "clues")
    assert (clash["conflictRules"], set(clash["flagged"])) == ([1], {0})
    spare = act(SMALL.with_given(1, 2, 2).with_rules(r.Odd("r1c1")), "clues")
    assert (spare["spareRules"], 1 in spare["spare"]) == ([0], True)


def test_a_setters_own_text_is_not_enforced_until_its_rule_is_drawn():
    text = "Digits rise along a thermometer from its bulb."
    puzzle = edited(scp.Puzzle.empty(4), tool="words", title="<b>", author="Me", rule_text=text)
    assert (puzzle.title, puzzle.notes.author, puzzle.notes.text) == ("<b>", "Me", text)
    assert puzzle.notes.not_enforced
    assert act(puzzle, "assess")["title"] == "More than one solution, as read"
    assert not edited(puzzle, tool="thermometer", cells="r1c1 r1c2").notes.not_enforced


def test_a_drawing_gets_the_meaning_that_was_given_last():
    line = Stroke(((0.5, 0.5), (2.5, 0.5)), "#a020f0", 0.2)
    puzzle = replace(scp.Puzzle.empty(4), notes=Notes(text="Foxes.", drawings=(line,)))
    for meaning, kinds in [("renban", ["renban"]), ("nothing", []), ("whisper", ["whisper"])]:
        puzzle = edited(puzzle, "correct", subject="purple lines", meaning=meaning)
        assert [rule.kind() for rule in puzzle.rules] == kinds
    assert "taken out" in edited(puzzle, "remove-rule", at=0).notes.not_enforced[-1]


def test_no_numeral_stands_for_another_number_in_a_sum():
    from_0 = replace(scp.Puzzle.empty(16), symbols="0123456789ABCDEF")
    board = act(from_0, "use-tool", tool="killer", cells="r1c1 r1c2", total=4)["game"]["board"]
    assert board["symbols"] == ""
    assert from_0.symbols in alphabets(scp.Puzzle.empty(16))
    assert from_0.symbols not in board["alphabets"]


def test_a_quadruple_follows_the_symbols():
    puzzle = SMALL.with_rules(r.Quadruple("r1c1 r1c2 r2c1 r2c2", [1, 2]))
    board = act(puzzle, "symbols", symbols="ABCD")["game"]["board"]
    assert [text for _, _, text in board["shapes"] if text] == ["A B"]


@pytest.mark.parametrize("format", ["sudokupad", "fpuzzles"])
def test_a_link_holds_the_puzzle_and_its_solution(format):
    puzzle = SMALL.with_rules(r.Odd("r1c1"))
    linked = scp.parse(act(puzzle, "save", format=format)["text"])
    assert linked == puzzle
    assert "".join(linked.notes.solution) == scp.solve(puzzle).solution.to_line()


def test_formats_that_cannot_hold_a_puzzle_are_known_beforehand():
    assert act(SMALL, "refusals") == {}
    assert set(act(scp.Puzzle.empty("samurai"), "refusals")) == {"txt", "fpuzzles"}


def test_a_candidate_grid_gives_marks_unless_the_puzzle_needs_them():
    def opened(masks):
        text = "".join(str(at + 1) if mask >> at & 1 else "." for mask in masks for at in range(9))
        return json.loads(perform("open", {"name": "grid"}, text.encode()))["game"]

    game = opened(511 if digit == "." else 1 << int(digit) - 1 for digit in SEVENTEEN)
    assert (game["board"]["allowed"], game["marks"].count(511)) == (None, 64)
    game = opened(1 << digit - 1 | 1 << digit % 9 for digit in scp.solve(SEVENTEEN).solution.digits)
    assert game["board"]["allowed"]


def test_the_page_speaks_of_no_flag_and_no_internal_name():
    assert without_flags("took letters (--symbols overrides)") == "Took letters."
    assert without_flags("it is short; add --fetch (in Python, x) to get it") == "It is short."
    assert without_flags("it needs spaced numbers, or --symbols") == "It needs spaced numbers."
    assert [spoken(name) for name in ("xy-wing", "x-sum", "xv")] == ["XY-wing", "X-sum", "XV"]
    assert {spoken(each.name) for each in TECHNIQUES}.isdisjoint({"Bug", "Rule", "Xyz wing"})
