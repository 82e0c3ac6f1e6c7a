"""Setting a variant, in a real browser."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.drawings import Stroke
from sudoku_cp.core.notes import Notes


def start_small(player):
    player.choose(Tool="board")
    player.fill(Size="4")
    player.press("Apply")
    expect(player.cells).to_have_count(16)


def test_rules_are_drawn_changed_removed_and_shared(player):
    start_small(player)
    player.choose(Tool="killer")
    player.drag((1, 1), (1, 2))
    player.keys("3", "Enter")
    player.hears("48 solutions")
    player.choose(Tool="arrow")
    player.drag((4, 1))
    player.drag((4, 1), (3, 2), (2, 3))
    player.press("Add")
    player.choose(Tool="x-sum")
    player.drag((4, 4), (3, 4))
    player.keys("1", "Enter")
    player.has_clues("(sum 3)", "arrow", "X-sum 1 below column 4")

    player.press("Change the cage at r1c1 (sum 3)")
    player.button("Change").wait_for()
    player.fill(Total="9")
    player.press("Change")
    player.hears("cannot hold")
    assert player.cells_marked("flagged") == [0, 1]
    expect(player.page.locator("#clues li", has_text="conflict")).to_contain_text("(sum 9)")
    player.press("Undo", "Remove the X-sum 1 below column 4")
    player.has_clues("(sum 3)", "arrow")

    player.choose(Tool="words")
    player.fill(Title="<i>Mine", Author="Me")
    player.press("Apply")
    expect(player.page.get_by_role("heading", level=1)).to_have_text("<i>Mine")
    player.press("Save or share…")
    player.page.get_by_role("button", name="SudokuPad link").click()
    link = player.page.get_by_role("textbox", name="Link").input_value()
    drawn = r.Killer("r1c1 r1c2", 3), r.Arrow("r4c1", "r3c2 r2c3")
    assert scp.parse(link) == scp.Puzzle.empty(4).with_rules(*drawn)


@pytest.mark.slow
def test_a_setter_sees_candidates_spare_clues_and_the_path(player):
    player.paste("1.....2..3......")
    player.page.get_by_label("True candidates").check()
    player.hears("3 solutions")
    expect(player.cell(4, 4)).to_have_text("234")
    player.cell(4, 1).click()
    player.keys("4", "ArrowRight", "1", "End", "2")
    player.hears("Hardest step")
    assert player.cells_marked("spare")
    player.press("Solving path")
    player.hears(". So r")


@pytest.mark.slow
def test_a_drawing_is_given_a_meaning_and_the_warning_outlives_set(player):
    line = Stroke(((0.5, 0.5), (2.5, 0.5)), "#a020f0", 0.2)
    puzzle = replace(scp.Puzzle.empty(4), notes=Notes(text="Foxes hide.", drawings=(line,)))
    player.paste(scp.convert(puzzle, "json"))
    player.hears("as read")
    player.press("Set")
    player.hears("No verdict")
    player.page.get_by_text("Was a drawing or the text misread?").click()
    player.page.locator("#correction [name=subject]").select_option("purple lines")
    player.page.locator("#correction [name=meaning]").select_option("whisper")
    player.press("Read it so")
    expect(player.page.locator("#rules")).to_contain_text("purple line as whisper")
    expect(player.page.locator("#rules")).to_contain_text('Not enforced"Foxes hide')
    assert json.loads(player.save("json").read_text())["rule_text"] == "Foxes hide."


@pytest.mark.slow
def test_a_finger_draws_a_line_and_taps_out_a_cage(player_on_phone):
    player = player_on_phone
    player.choose(Tool="thermometer")
    player.swipe((5, 1), (4, 1), (3, 2), (2, 2))
    player.button("Add").tap()
    player.has_clues("thermometer from r5c1 to r2c2")
    player.choose(Tool="killer")
    player.cell(1, 8).tap()
    player.button("Several").tap()
    player.cell(1, 9).tap()
    player.fill(Total="17")
    player.button("Add").tap()
    player.has_clues("thermometer from r5c1 to r2c2", "cage at r1c8 (sum 17)")
    assert player.label(1, 9) == "empty, the cage at r1c8 (sum 17)"


@pytest.mark.slow
def test_the_verdict_comes_into_sight_after_a_button_below_a_long_rule_text(player):
    text = "\n".join(["Normal rules apply."] + [f"Good luck, player {n}!" for n in range(40)])
    puzzle = json.dumps({"puzzle": "1.....2..3.....2", "rules": text})
    player.load(puzzle)
    player.press("Solve")
    player.hears("back end took")
    expect(player.message).to_be_in_viewport()
