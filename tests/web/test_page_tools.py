"""A player's tools, on any screen and in several tabs, in a real browser."""

import json

import pytest
from playwright.sync_api import expect
from support import SEVENTEEN

import sudoku_cp as scp

SMALL = "1.....2..3.....2"


@pytest.mark.slow
def test_several_cells_take_marks_and_colours_which_a_saved_game_keeps(player):
    player.load(SMALL)
    player.drag((1, 1), (1, 2), (1, 3))
    player.cell(4, 1).click(modifiers=["Shift"])
    player.keys("Shift+Digit4", "Control+Digit3", "Shift+Space", "Shift+Space", "Shift+Space", "2")
    everything = "empty, pencil marks 4, corner marks 3, green"
    assert [player.label(1, 1), player.label(4, 1)] == ["given 1, green", everything]
    saved = player.save("json").read_text()
    player.press("Erase")
    assert player.label(1, 3) == "empty, pencil marks 4, corner marks 3"
    player.load(saved)
    assert player.label(1, 3) == everything


@pytest.mark.slow
def test_the_timer_runs_hides_and_is_saved(player_with_clock):
    player = player_with_clock
    player.visit(player.page.url)
    player.load(SMALL)
    player.keys("ArrowRight", "2")
    player.page.clock.run_for(65_000)
    player.press("Undo", "01:05", "Show the timer")
    assert json.loads(player.save("json").read_text())["game"]["seconds"] == 65


@pytest.mark.slow
def test_keys_reach_the_board_after_a_click_and_never_during_a_run(player):
    player.load(SMALL)
    player.keys("ArrowRight", "2")
    player.press("Clear answers")
    player.keys("Control+z", "Space")
    expect(player.button("Pencil")).to_have_attribute("aria-pressed", "true")
    player.press("Watch")
    player.button("Close").wait_for()
    player.keys("Control+z", "Escape")
    assert player.line() == "12" + SMALL[2:]


@pytest.mark.slow
def test_the_newest_game_of_any_tab_is_kept(player, second_tab):
    player.load(SMALL)
    second_tab.visit(player.page.url)
    second_tab.cell(1, 2).click()
    second_tab.keys("2")
    expect(player.cell(1, 2)).to_have_text("2")
    second_tab.load(SEVENTEEN)
    player.visit(player.page.url)
    assert player.line() == SEVENTEEN
    player.press("Undo")
    assert player.line() == "12" + SMALL[2:]


@pytest.mark.slow
def test_a_second_paste_starts_afresh_and_solve_finds_the_level(player):
    player.paste(SMALL)
    player.press("Paste…")
    expect(player.page.get_by_role("textbox")).to_be_empty()
    player.press("Cancel", "Solve")
    expect(player.page.locator("#level")).to_have_text("Easy")


@pytest.mark.slow
def test_a_loaded_full_grid_is_judged_and_can_be_pictured(player):
    answers = scp.solve(SMALL).solution.to_line()[:-2] + "22"
    player.load(json.dumps({"version": 1, "puzzle": SMALL, "game": {"answers": answers}}))
    player.hears("Not quite")
    expect(player.message).not_to_contain_text("Your move")
    assert player.save("svg", with_answers=True).read_text().count("<text") == 16
    assert player.save("png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("width", "height"), [(667, 375), (375, 667)])
@pytest.mark.slow
def test_a_phone_shows_the_board_and_the_pad_and_can_zoom(player, width, height):
    player.page.set_viewport_size({"width": width, "height": height})
    player.paste(SEVENTEEN)
    expect(player.page.get_by_role("grid")).to_be_in_viewport(ratio=0.99)
    player.press("Set", "Fill marks")
    player.page.evaluate("scrollTo(0, 0)")
    for part in (player.page.get_by_role("grid"), player.button("9"), player.button("Undo")):
        expect(part).to_be_in_viewport(ratio=0.99)
    small = player.cell(1, 1).bounding_box()["width"]
    player.press("Zoom")
    assert player.cell(1, 1).bounding_box()["width"] > 2 * small
    assert player.page.evaluate("document.documentElement.scrollWidth") <= width
