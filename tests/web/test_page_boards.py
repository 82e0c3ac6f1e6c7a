"""Boards that are not the usual square, in a real browser."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import ROOT

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.drawings import Label
from sudoku_cp.core.notes import Notes


def nearly_full(puzzle, *blanks):
    full = puzzle.with_givens(scp.solve(puzzle, first=True).solution.digits)
    digits = [0 if at in blanks else digit for at, digit in enumerate(full.givens)]
    return scp.convert(full.with_givens(digits), "json"), full


@pytest.mark.slow
def test_a_samurai_from_0_is_played_across_its_gaps_and_saved(player):
    text, full = nearly_full(scp.Puzzle.empty(6, digits="0-5", grids="samurai"), 0)
    player.load(text)
    assert full.board.extent == (14, 12)
    first, last = (player.cell(*at).bounding_box() for at in [(1, 1), (14, 12)])
    assert round((last["y"] - first["y"]) / first["height"]) == 13
    player.cell(6, 1).click()
    player.keys("ArrowDown")
    expect(player.cell(9, 1)).to_be_focused()
    player.keys("ArrowLeft")
    expect(player.cell(9, 12)).to_be_focused()
    player.cell(1, 1).click()
    player.keys("Shift+Digit0", full.to_line()[0])
    expect(player.page.get_by_text("Solved!")).to_be_visible()
    saved = player.save("json").read_text()
    assert json.loads(saved)["game"]["pencil_marks"] == {"r1c1": [0]}
    player.press("Clear all")
    player.hears("Enter a puzzle")
    assert player.line() == "." * full.board.cell_count
    player.load(saved)
    assert player.line() == full.to_line()


@pytest.mark.slow
def test_a_solution_shows_its_shading(player):
    puzzle = scp.Puzzle.empty(4).with_layer("shade", look="shading")
    pairs = [(digit, 1 + (digit == 1)) for digit in range(1, 5)]
    words = {"name": "<b>ones</b>", "sentence": "Each 1 is shaded."}
    rules = [r.Table(f"{cell} shade:{cell}", pairs, **words) for cell in puzzle.board.cells]
    player.load(nearly_full(puzzle.with_rules(*rules), 0)[0])
    expect(player.page.locator("#rules")).to_have_text("<b>ones</b>Each 1 is shaded.")
    player.press("Solve")
    expect(player.page.locator("#layers polygon")).to_have_count(4)


def test_a_game_that_the_first_page_stored_still_opens(player, server):
    stored = (ROOT / "tests/samples/browser-storage-v1.json").read_text()
    player.page.goto(server.address + "icon.svg")
    player.page.evaluate(
        """text => {
          for (const store of [localStorage, sessionStorage]) store.clear();
          localStorage["sudoku-cp/1/game"] = text;
        }""",
        stored,
    )
    player.visit(server.address)
    assert player.line() == "AB....B..C..D..."
    assert player.label(2, 1) == "empty, pencil marks C"
    player.press("Undo", "Edit puzzle")
    player.hears("Exactly one solution")
    player.has_clues("Killer", "Thermometer")
    assert player.line() == "AB....B..C......"


@pytest.mark.slow
def test_a_setters_puzzle_is_shown_and_gets_a_verdict_only_as_read(player, start_server, tmp_path):
    notes = Notes(text="<b>Foxes</b> hide.", drawings=(Label((-0.5, 0.5), "<i>fox"),))
    path = tmp_path / "foxes.json"
    path.write_text(scp.convert(replace(scp.Puzzle.empty(4), notes=notes), "json"))
    player.load(path, until="No verdict")
    expect(player.button("Not all enforced")).to_be_visible()
    expect(player.page.locator("#rules dd").first).to_have_text("<b>Foxes</b> hide.")
    expect(player.page.locator("#artwork text")).to_have_text("<i>fox")
    player.visit(start_server(path, "--as-read").address)
    player.hears("More than one solution")
