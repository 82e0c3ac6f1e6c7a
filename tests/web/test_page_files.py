"""Getting puzzles in and out of the page, in a real browser."""

import gzip
import json

import pytest
from playwright.sync_api import expect
from support import CLASHING, ROOT, SEVENTEEN, TWO_SOLUTIONS, cli

import sudoku_cp as scp

SAVED = ROOT / "tests/samples/game-v1.json"


@pytest.mark.slow
def test_set_locks_a_pasted_grid_and_rates_it(player):
    player.paste(str(scp.parse(SEVENTEEN)))
    player.press("Set")
    player.hears("Exactly one solution")
    assert player.line() == SEVENTEEN
    expect(player.page.locator("#level")).to_contain_text(scp.rate(SEVENTEEN).level.capitalize())
    player.press("Edit puzzle", "9")
    assert player.line() == "9" + SEVENTEEN[1:]


@pytest.mark.slow
def test_set_shows_a_conflict_or_the_ambiguous_cells(player):
    player.paste(CLASHING)
    player.press("Set")
    player.hears("1 repeats in row 1")
    assert player.cells_marked("flagged") == [0, 1]
    expect(player.button("Set")).to_be_visible()
    player.paste(TWO_SOLUTIONS)
    player.press("Set")
    player.hears("Two solutions differ")
    ambiguous = [(row - 1) * 9 + column - 1 for row, column in scp.check(TWO_SOLUTIONS).ambiguous]
    assert player.cells_marked("flagged") == ambiguous
    player.hears("still open")
    empty = TWO_SOLUTIONS.index(".")
    player.cells.nth(empty).click()
    player.keys("1")
    assert empty in player.cells_marked("given")
    player.press("Undo", "Set", "Play anyway", "1")
    assert empty not in player.cells_marked("given")


@pytest.mark.slow
def test_the_clipboard_pastes_onto_the_board(player):
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.page.evaluate("text => navigator.clipboard.writeText(text)", SEVENTEEN)
    player.keys("ControlOrMeta+v")
    player.hears("Pasted")
    assert player.line() == SEVENTEEN


@pytest.mark.slow
def test_text_is_saved_with_a_semicolon_after_each_row(player):
    player.load(gzip.compress(f"{SEVENTEEN}\n{CLASHING}\n".encode()), until="this is the first")
    text = player.save("txt").read_text()
    assert text == "".join(f"{SEVENTEEN[at : at + 9]};" for at in range(0, 81, 9)) + "\n"
    assert player.save("svg").read_text().count("<text") == 17
    player.press("Clear all")
    player.hears("Enter a puzzle")
    player.load(text)
    assert player.line() == SEVENTEEN


def test_a_saved_game_keeps_rules_answers_and_marks(player):
    player.load(SAVED.read_text())
    assert player.line() == "AB....B..C......"
    expect(player.cell(2, 1)).to_have_accessible_name("Row 2, column 1, empty, pencil marks C D")
    saved = player.save("json")
    progress = json.loads(saved.read_text())["game"]
    assert progress.items() >= json.loads(SAVED.read_text())["game"].items()
    assert list(scp.read(saved)) == list(scp.read(SAVED))
    assert cli("solve", saved).stdout == "1243342123144132\n"
    player.press("Save or share…")
    expect(player.page.get_by_role("button", name="save this one as JSON")).to_be_disabled()


@pytest.mark.slow
def test_a_reload_or_restart_loses_nothing_even_if_the_server_was_given_a_game(
    player, start_server
):
    first = start_server(SAVED)
    address = first.address
    player.visit(address)
    player.hears("Exactly one solution")
    player.cell(4, 1).click()
    player.keys("d", "ArrowRight", "Shift+KeyA")
    player.visit(address)
    assert player.line() == "AB....B..C..D..."
    first.stop()
    player.visit(start_server(SAVED, "--port", first.address.split(":")[2].strip("/")).address)
    assert player.line() == "AB....B..C..D..."
    expect(player.cell(4, 2)).to_have_accessible_name("Row 4, column 2, empty, pencil marks A")
    player.press("Undo", "Undo")
    assert player.line() == "AB....B..C......"


@pytest.mark.slow
def test_a_bad_file_leaves_the_game_as_it_was(player, tmp_path):
    player.load(SEVENTEEN)
    player.keys("9")
    (large := tmp_path / "large.txt").write_bytes(b"1" * 5_000_000)
    for content, words in [
        (SEVENTEEN[1:], "puzzle.txt:1"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "Reading failed"),
        (SAVED.read_text().replace("[3, 4]", "[7]"), "game: pencil_marks"),
        (large, "up to 4 MB"),
    ]:
        player.load(content, until=words)
        assert player.line() == "9" + SEVENTEEN[1:]


@pytest.mark.slow
def test_titles_and_file_names_are_shown_as_text(player):
    markup = "<img src=x><b>bold</b>"
    player.load(json.dumps({"puzzle": SEVENTEEN, "title": markup}))
    expect(player.page.get_by_role("heading", level=1)).to_have_text(markup)
    player.load("nonsense", name="<i>.txt", until="<i>.txt")
