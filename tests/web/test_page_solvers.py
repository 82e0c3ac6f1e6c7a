"""Generate, Check, Solve, Hint and Watch, in a real browser."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import SEVENTEEN

import sudoku_cp as scp

CHAINED = "....5.83..2...4.....9.1...2.7..3...563....7....4....18..164.5...42.....6...3....."
SMALL = "1.....2..3.....2"
SOLUTION = scp.solve(SEVENTEEN).solution.to_line()


def generate(player, **order):
    player.keys("Escape")
    player.press("Generate…")
    player.choose(**order)
    player.press("Generate")
    player.hears("A new puzzle")
    [puzzle] = scp.read(player.save("json"))
    assert scp.solve(puzzle).status == "unique"
    return puzzle


@pytest.mark.slow
def test_generate_takes_a_level_a_size_and_a_variant(player):
    assert scp.rate(generate(player, Level="medium")).level == "medium"
    killer = generate(player, Level="Any", Size="6", Variant="killer")
    assert (killer.size, {rule.kind() for rule in killer.rules}) == (6, {"killer"})
    assert player.page.locator("#artwork text").count() == len(killer.rules)


@pytest.mark.slow
def test_a_level_that_does_not_exist_is_admitted(player):
    player.press("Generate…")
    player.choose(Variant="windoku", Size="6")
    expect(player.page.get_by_role("combobox", name="Variant")).to_have_value("")
    player.choose(Level="extreme", Size="4")
    player.press("Generate")
    player.hears("No extreme one of this kind turned up")


@pytest.mark.slow
def test_check_and_hint_point_at_a_mistake(player):
    player.load(SEVENTEEN)
    player.keys(SOLUTION[0])
    player.press("Check")
    player.hears("No mistakes")
    for button in ("Check", "Hint"):
        player.cell(1, 2).click()
        player.keys("Delete", SOLUTION[2])
        player.press(button)
        player.hears("Look again at r1c2")
        assert player.cells_marked("flagged") == [1]


@pytest.mark.slow
def test_solve_names_its_back_end_and_time(player):
    player.load(SEVENTEEN)
    player.choose(Back_end="sat")
    player.press("Solve")
    player.hears(re.compile(r"The sat back end took [\d.]+ m?s"))
    assert player.line() == SOLUTION
    player.press("Undo")
    assert player.line() == SEVENTEEN


def test_a_hint_comes_in_stages(player):
    [step] = scp.hint(SEVENTEEN).steps
    [(cell, digit)] = step.placements
    player.load(SEVENTEEN)
    player.keys("?")
    player.hears("Look at")
    assert "single" not in player.message.inner_text()
    assert player.cells_marked("area") == sorted(step.houses[0].cells)
    player.press("Which technique?")
    player.hears("Hidden single")
    assert player.line() == SEVENTEEN
    player.press("Show the step")
    player.hears(step.text)
    expect(player.cell(*cell)).to_have_accessible_name(re.compile(f"hint {digit}$"))
    player.press("Apply the step")
    expect(player.cell(*cell)).to_have_accessible_name(re.compile(f", {digit}$"))


def needs_short_chain(puzzle, position):
    played = replace(puzzle, givens=position.digits, candidates=position.masks)
    return 6 <= len(scp.hint(puzzle, position=played).steps[0].links) <= 10


@pytest.mark.slow
def test_a_chain_is_drawn_and_its_eliminations_applied(player):
    run = scp.explain(CHAINED)
    chained = (at for at, step in zip(run.positions, run.steps) if step.links)
    position = next(at for at in chained if needs_short_chain(run.puzzle, at))
    marks = {str(cell): sorted(position.candidates(cell)) for cell in position.empty_cells}
    game = {"answers": "".join(map(str, position.digits)), "pencil_marks": marks}
    player.load(json.dumps({"version": 1, "puzzle": CHAINED, "game": game}))
    player.page.set_viewport_size({"width": 1366, "height": 650})
    player.press("Hint", "Which technique?", "Show the step")
    player.hears("(1) ")
    assert player.page.locator("#arrows path").count() > 2
    lines = player.message.get_by_role("listitem")
    lines.nth(2).hover()
    expect(player.page.locator("#arrows .lit text")).to_have_text("3")
    for line in lines.all():
        expect(line).to_be_in_viewport(ratio=0.9)
    assert player.page.locator(".marks .pattern").count() > 2
    shown = player.page.locator(".marks span:not(:empty)")
    left = shown.count() - player.page.locator(".marks .eliminated").count()
    assert left < shown.count()
    player.press("Apply the step")
    assert shown.count() == left


@pytest.mark.slow
def test_the_explanation_plays_pauses_and_steps(player_with_clock):
    player, run = player_with_clock, scp.explain(SMALL)
    player.load(SMALL)
    player.press("Watch")
    player.hears(run.steps[0].text)
    player.page.clock.run_for(2100)
    player.hears(run.steps[1].text)
    player.press("Pause")
    player.page.clock.run_for(10_000)
    player.press("Next", "Next", "Back")
    player.hears(run.steps[2].text)
    player.page.get_by_role("slider", name="Speed").fill("7")
    player.press("Play")
    player.page.clock.run_for(2000)
    player.hears("Finished")
    assert player.line() == scp.solve(SMALL).solution.to_line()
    player.press("Close")
    assert player.line() == SMALL


@pytest.mark.slow
def test_a_teaching_solver_runs_to_its_solution(player):
    player.load(SMALL)
    player.choose(What_to_watch="naive")
    player.press("Watch")
    player.page.get_by_role("slider", name="Step").press("End")
    player.hears("Attempts in all")
    assert player.line() == scp.solve(SMALL).solution.to_line()


@pytest.mark.slow
def test_long_work_can_be_cancelled_and_play_outlives_the_server(player, start_server):
    own = start_server(SEVENTEEN)
    player.visit(own.address)
    expect(player.page.locator("#level")).to_be_visible()
    player.choose(Back_end="enumerate")
    player.press("Solve")
    expect(player.page.get_by_role("progressbar")).to_be_visible()
    workers = own.workers()
    player.cell(1, 2).click()
    expect(player.cell(1, 2)).to_have_attribute("aria-selected", "true")
    player.press("Cancel")
    player.hears("Cancelled")
    own.wait_until(lambda: workers - own.workers())
    player.press("Solve")
    player.keys("Shift+Digit1")
    player.hears("Solving was cancelled by your move")
    player.press("Undo", "Solve", "Check")
    player.hears("Solving was cancelled by what you asked for next")
    player.hears("No mistakes")
    own.stop()
    player.press("Check")
    player.hears("The server does not answer")
    player.press("9")
    assert player.line() == ".9" + SEVENTEEN[2:]
