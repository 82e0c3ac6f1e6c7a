"""Against Sudoku Explainer's labels and HoDoKu's regression library."""

from statistics import mean

import pytest
from support import public

import sudoku_cp as scp
from sudoku_cp.core.board import Cell
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.logic import Position, Step
from sudoku_cp.logic.catalog import chosen, technique_named
from sudoku_cp.logic.depth import trial_depth

HODOKU_CODES = {
    "0000": "full-house",
    "0002": "hidden-single",
    "0003": "naked-single",
    "0100": "pointing",
    "0101": "claiming",
    "0200": "naked-pair",
    "0201": "naked-triple",
    "0202": "naked-quad",
    "0110-1": "naked-pair",
    "0111-1": "naked-triple",
    "0210": "hidden-pair",
    "0211": "hidden-triple",
    "0212": "hidden-quad",
    "0300": "x-wing",
    "0301": "swordfish",
    "0302": "jellyfish",
    "0310": "finned-x-wing",
    "0311": "finned-swordfish",
    "0312": "finned-jellyfish",
    "0320": "sashimi-x-wing",
    "0321": "sashimi-swordfish",
    "0322": "sashimi-jellyfish",
    "0400": "skyscraper",
    "0401": "two-string-kite",
    "0402": "empty-rectangle",
    "0402-1": "empty-rectangle",
    "0500": "simple-colouring",
    "0501": "simple-colouring",
    "0901-1": "als-xz",
    "0901-2": "als-xz",
    "1101": "sue-de-coq",
    "0800": "xy-wing",
    "0801": "xyz-wing",
    "0803": "w-wing",
    "0600-1": "unique-rectangle",
    "0601-1": "unique-rectangle",
    "0603-1": "unique-rectangle",
    "0610": "bug",
}


def rows_of(name):
    return [line.split("\t") for line in public(f"rated/{name}").read_text().splitlines()[1:]]


def errors(lowest, highest, every, exact=False):
    rows = rows_of("se_ratings.tsv")
    band = [
        (puzzle, float(label)) for puzzle, label, _ in rows if lowest <= float(label) <= highest
    ]
    ratings = ((scp.rate(puzzle, exact=exact).rating, label) for puzzle, label in band[::every])
    return [round(abs(rating - label), 1) for rating, label in ratings]


def test_ratings_below_the_chains_are_equal():
    assert errors(0, 6.1, every=1) == [0] * 1006


@pytest.mark.slow
def test_all_chain_ratings_but_one_are_equal():
    found = errors(6.2, 9.3, every=1)
    assert (found.count(0), len(found)) == (1290, 1291)


@pytest.mark.slow
def test_the_hardest_ratings_are_close():
    assert mean(errors(9.4, 12, every=40)) <= 0.25


@pytest.mark.slow
def test_exact_ratings_are_closer():
    assert mean(errors(10.3, 12, every=160, exact=True)) <= 0.05


@pytest.mark.slow
def test_pearls_and_diamonds_are_equal():
    for puzzle, label, remark in rows_of("patterns_game_by_technique.tsv"):
        if float(label) <= 9.3:
            found = scp.rate(puzzle)
            assert remark.startswith(f"{found.rating}/{found.pearl}/{found.diamond} ")


@pytest.mark.slow
def test_depths_and_classes_are_equal():
    for puzzle, depth, bxb, _ in rows_of("depth.tsv")[::22]:
        assert trial_depth(scp.parse(puzzle), Deadline()) == (int(depth), int(bxb or 0) or None)


def marks(text):
    return {(Cell(int(row), int(column)), int(digit)) for digit, row, column in text.split()}


def hodoku_cases(code):
    """The position of each case, and the candidates that it places or eliminates."""
    lines = public("rated/hodoku_reglib-1.3.txt").read_text(errors="replace").splitlines()
    cases = []
    for line in lines:
        if line.startswith(f":{code}:"):
            givens, deleted, eliminations, placements = line.split(":")[3:7]
            position = Position.of(scp.parse(givens.replace("+", "")))
            position = position.after(Step("", 0, "", eliminations=marks(deleted)))
            cases.append((position, marks(eliminations + placements)))
    assert cases
    return cases


@pytest.mark.parametrize(("code", "name"), HODOKU_CODES.items())
@pytest.mark.slow
def test_hodoku_cases_are_found(code, name):
    for position, expected in hodoku_cases(code):
        # HoDoKu counts a set that lies in two houses as one step; here it is one for each.
        effects = {}
        for step in technique_named(name).find(position):
            effects.setdefault(step.pattern, set()).update(step.placements + step.eliminations)
        assert any(expected <= found for found in effects.values()), expected


@pytest.mark.parametrize("code", ["03111", "03121", "03211", "03221"])
def test_hodoku_siamese_fish_are_two_steps(code):
    fish = chosen("finned-fish,sashimi-fish")
    for position, expected in hodoku_cases(code):
        steps = [step for technique in fish for step in technique.find(position)]
        assert any(expected == {*a.eliminations, *b.eliminations} for a in steps for b in steps)


def test_hodoku_near_misses_are_not_graves():
    for position, _ in hodoku_cases("0610-x"):
        assert not [step for step in technique_named("bug").find(position) if len(step.cells) == 1]
