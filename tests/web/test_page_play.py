"""Playing in a real browser: moves, marks, history and looks."""

import json
import re

import pytest
from playwright.sync_api import expect
from support import ROOT

import sudoku_cp as scp

SMALL = "1.....2..3.....2"
EASY = "1..7.6..88..9.15.4....5891...5.83..168........2.5..8...6.8.4..5...6.2....7.....92"


@pytest.mark.slow
def test_a_puzzle_is_entered_set_and_solved_by_keyboard_alone(player):
    player.load(json.dumps({"version": 1, "size": 4, "game": {"editing": True}}), until="Enter")
    expect(player.cells).to_have_count(16)
    type_in(player, SMALL)
    for _ in range(20):
        player.keys("Tab")
        if player.page.evaluate("document.activeElement.id") == "set":
            break
    player.keys("Enter")
    player.hears("Exactly one solution")
    solution = scp.solve(SMALL).solution.to_line()
    expect(player.page.get_by_text("Solved!")).to_be_hidden()
    type_in(player, solution)
    expect(player.page.get_by_text("Solved!")).to_be_visible()
    assert player.line() == solution


def type_in(player, line):
    for at, digit in enumerate(line, 1):
        player.keys(digit, "ArrowRight", *["ArrowDown"] * (at % 4 == 0))


def test_digits_come_and_go_but_givens_stay(player):
    player.load(EASY)
    player.cell(1, 2).click()
    for keys, expected in [("5", "5"), ("0", "empty"), ("3 Delete", "empty"), ("3 x", "3")]:
        player.keys(*keys.split())
        assert player.label(1, 2) == expected
    player.press("4")
    assert player.label(1, 2) == "4"
    player.press("Erase")
    player.keys("ArrowLeft", "9", "Delete")
    player.hears("locked")
    assert player.line() == EASY
    assert player.label(1, 1) == "given 1"
    expect(player.cell(1, 1).locator(".digit")).to_have_css("font-weight", "600")
    expect(player.cell(1, 2).locator(".digit")).to_have_css("font-weight", "400")


@pytest.mark.slow
def test_peers_and_clashes_follow_the_rules(player):
    player.load(
        json.dumps({"puzzle": "1" + "." * 80, "rules": [{"type": "diagonal"}]}), until="More"
    )
    player.cell(9, 9).click()
    player.keys("1")
    assert len(player.cells_marked("peer")) == 20 + 6
    assert player.cells_marked("clash") == [0, 80]
    assert player.label(9, 9) == "1, clashes, the falling diagonal"
    expect(player.cell(9, 9).locator(".digit")).to_have_css("text-decoration-line", "underline")


@pytest.mark.slow
def test_pencil_marks_undo_and_redo(player):
    player.load(EASY)
    player.cell(1, 2).click()
    player.keys("Shift+Digit3", "Space", "5", "9", "9", "Space")
    assert player.label(1, 2) == "empty, pencil marks 3 5"
    player.press("Pencil", "4", "Pencil")
    player.cell(1, 3).click()
    player.keys("3")
    assert player.label(1, 2) == "empty, pencil marks 4 5"
    player.keys("Control+z")
    assert (player.label(1, 2), player.label(1, 3)) == ("empty, pencil marks 3 4 5", "empty")
    player.press("Redo")
    assert player.label(1, 3) == "3"
    player.press("Undo", "Fill marks")
    assert player.label(1, 2) == "empty, pencil marks 3 4 5 9"
    expect(player.button("Redo")).to_be_disabled()


@pytest.mark.slow
def test_clearing_can_be_undone(player):
    player.load(EASY)
    player.cell(1, 2).click()
    player.keys("5")
    played = player.line()
    player.press("Clear answers")
    assert player.line() == EASY
    player.press("Clear all")
    player.hears("Enter a puzzle")
    assert player.line() == "." * 81
    player.press("Undo", "Undo")
    assert player.line() == played


@pytest.mark.slow
def test_a_full_grid_that_breaks_a_variant_rule_is_not_solved(player):
    game = {
        "version": 1,
        "puzzle": "." * 16,
        "rules": [{"type": "thermometer", "cells": "r1c2 r1c1"}],
        "game": {"answers": "123434122143432."},
    }
    player.load(json.dumps(game), until="More than one")
    player.cell(4, 4).click()
    player.keys("1")
    player.hears("thermometer")
    expect(player.page.get_by_text("Solved!")).to_be_hidden()


@pytest.mark.slow
def test_a_large_board_takes_two_digit_numbers_and_letters(player):
    player.press("Generate…")
    player.choose(Size="16")
    player.press("Empty grid")
    expect(player.cells).to_have_count(256)
    # However slow the machine, the second key follows the first at once.
    player.page.evaluate("void Object.defineProperty(Event.prototype, 'timeStamp', {value: 0})")
    player.keys("1", "2", "ArrowRight", "1", "0", "ArrowRight", "1", "7")
    assert [player.label(1, column) for column in (1, 2, 3)] == ["given 12", "given 10", "given 7"]
    player.choose(Symbols="0123456789ABCDEF")
    player.button("F").wait_for()
    player.cell(1, 4).click()
    player.keys("f", "ArrowRight", "0")
    assert player.line().startswith("B96F0.")


@pytest.mark.slow
def test_rules_are_drawn_and_explained(player):
    player.load((ROOT / "examples/mixed.json").read_text())
    expect(player.page.get_by_text("Digits rise from the bulb.")).to_be_in_viewport()
    clue = player.page.locator("#artwork text", has_text="7").bounding_box()
    cell = player.cell(1, 3).bounding_box()
    assert cell["x"] < clue["x"] < clue["x"] + clue["width"] < cell["x"] + cell["width"]
    assert clue["y"] + clue["height"] < cell["y"]


@pytest.mark.slow
def test_the_page_fits_a_phone(player):
    player.page.set_viewport_size({"width": 360, "height": 640})
    player.load(EASY)
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 360
    board, key = player.page.get_by_role("grid").bounding_box(), player.button("9").bounding_box()
    assert board["width"] > 320
    assert key["y"] + key["height"] - board["y"] < 500
    for button, words in [("Watch", "single"), ("Solve", "took")]:
        player.button("Clear all").scroll_into_view_if_needed()
        player.press(button)
        player.hears(words)
        expect(player.page.get_by_role("grid")).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_dark_follows_the_system_and_the_switch(player):
    def is_dark():
        colour = player.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0]) < 128

    assert not is_dark()
    player.page.emulate_media(color_scheme="dark")
    assert is_dark()
    player.press("Light or dark")
    player.visit(player.page.url)
    assert not is_dark()
