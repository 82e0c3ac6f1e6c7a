"""The page's actions on every kind of board, without a browser."""

import json
from dataclasses import replace
from random import Random

import pytest
from random_rules import BOARDS, blank, checked_solutions, random_rule

import sudoku_cp as scp
from sudoku_cp.core.notes import Notes
from sudoku_cp.formats.game import Game, read_game, write_game
from sudoku_cp.web.actions import perform
from sudoku_cp.web.messages import game_message

KINDS = ["from 0", "spare digits", "no lines", "overlapping", "shaded"]


def act(game, action, **options):
    return json.loads(perform(action, options, json.dumps(write_game(game)).encode()))


def games(name):
    """Games with a rule and a few givens, each with all its solutions."""
    rng, board = Random(name), BOARDS[name]
    for _ in range(4):
        puzzle = blank(board, random_rule(rng, board))
        if solutions := checked_solutions(puzzle):
            digits = rng.choice(solutions)[: board.cell_count]
            puzzle = puzzle.with_givens(digit * (rng.random() < 0.5) for digit in digits)
        yield Game.of(puzzle), checked_solutions(puzzle)


@pytest.mark.parametrize("name", KINDS)
def test_a_game_is_judged_solved_and_saved(name):
    for game, solutions in games(name):
        count = game.puzzle.board.cell_count
        assert (
            act(game, "verdict")["status"] == ("none", "unique", "multiple")[min(2, len(solutions))]
        )
        assert all(at < count for at in act(game, "clues")["flagged"])
        assert all(at < count for each in game_message(game)["board"]["groups"] for at in each)
        digits = tuple(act(game, "solve", backend="auto")["digits"] or (1,) * count)
        answers = tuple(0 if given else digit for given, digit in zip(game.puzzle.givens, digits))
        played = replace(game, answers=answers, marks=(5,) * count)
        assert ("solved" in act(played, "finish")) == bool(solutions)
        assert read_game(json.loads(act(played, "save", format="json")["text"])) == played


@pytest.mark.parametrize("name", KINDS)
def test_hints_and_runs_speak_only_of_the_cells_on_the_page(name):
    for game, solutions in games(name):
        count = game.puzzle.board.cell_count
        for at, digit in act(game, "hint", reveal="full").get("placements", ()):
            assert at < count
            assert {solution[at] for solution in solutions} == {digit}
        assert act(game, "check")["title"] == ("No mistakes" if solutions else "No solution")
        for frame in act(game, "watch", solver="explanation").get("frames", ()):
            assert len(frame["digits"]) == count


@pytest.mark.parametrize(
    ("puzzle", "copies"),
    [
        (scp.Puzzle.empty("samurai"), 41),
        (scp.Puzzle.empty(shape="6x8"), 6),
        (scp.Puzzle.empty(5, boxes=False), 5),
        (scp.Puzzle.empty(4, digits="1-6"), None),
    ],
)
def test_the_pad_counts_digits_only_where_their_number_is_known(puzzle, copies):
    assert game_message(Game.of(puzzle))["board"]["copies"] == copies


SOLVED = "1234341221434321"


def doubtful(answers, stored=""):
    """A game whose rule text is not enforced, so that it has many solutions as read."""
    notes = Notes(author="<i>", text="Foxes hide in even cells.", solution=tuple(stored))
    puzzle = replace(scp.parse("1" + "." * 15), notes=notes)
    return Game(puzzle, (0, *(int(digit) for digit in answers[1:].ljust(15, "0"))), (0,) * 16)


@pytest.mark.parametrize(
    ("action", "options"),
    [
        ("verdict", {}),
        ("solve", {"backend": "auto"}),
        ("hint", {"reveal": "full"}),
        ("watch", {"solver": "explanation"}),
        ("check", {}),
        ("finish", {}),
    ],
)
def test_a_puzzle_that_may_be_misread_gets_no_verdict(action, options):
    answer = act(doubtful(SOLVED), action, **options)
    assert (answer["title"], answer.get("digits"), answer.get("solved")) == (
        "No verdict",
        None,
        None,
    )
    assert "may have been misread" in str(answer)


def test_a_stored_solution_judges_the_players_digits_but_is_never_shown():
    assert act(doubtful("1243", SOLVED), "check")["flagged"] == [2, 3]
    assert act(doubtful(SOLVED, SOLVED), "finish")["solved"]
    assert act(doubtful("1243341221344321", SOLVED), "finish")["title"] == "Not quite"
    assert act(doubtful("", SOLVED), "solve", backend="auto")["digits"] is None


def test_a_saved_game_keeps_the_setters_words_and_what_is_not_enforced():
    text = act(doubtful("12"), "save", format="json")["text"]
    game = json.loads(perform("open", {"name": "game.json"}, text.encode()))["game"]
    notes = dict(game["board"]["notes"])
    assert (notes["The setter's rules"], notes["Set by"]) == ("Foxes hide in even cells.", "<i>")
    assert "Foxes hide" in notes["Not enforced"]
    assert game["answers"][:3] == [0, 2, 0]


@pytest.mark.parametrize(("rule", "name"), [("samurai", "Samurai"), ("latin", "No boxes")])
@pytest.mark.parametrize("action", ["generate", "blank"])
def test_generate_offers_other_boards(action, rule, name):
    game = act(Game.of(scp.Puzzle.empty()), action, size="4", rule=rule)["game"]
    assert [note[0] for note in game["board"]["notes"]] == [name]
    assert any(game["givens"]) == (action == "generate")


def test_a_request_cannot_name_a_command(tmp_path):
    with pytest.raises(scp.UsageError, match="unknown back end"):
        act(Game.of(scp.Puzzle.empty(4)), "solve", backend=f"dimacs:touch {tmp_path / 'ran'}")
    assert not (tmp_path / "ran").exists()


def test_a_hint_pencils_in_no_cell_of_which_nothing_is_known():
    puzzle = scp.Puzzle.empty().with_rules(scp.rules.Killer("r1c1 r1c2", 3))
    marks = act(Game.of(puzzle), "hint", reveal="full")["marks"]
    assert marks == [0b111111111] * 2 + [0] * 79


def test_many_spare_rules_are_counted_and_not_listed():
    cages = [scp.rules.Killer([(1, column)], column) for column in range(1, 5)]
    puzzle = scp.parse("12343412..434321").with_rules(*cages)
    assert act(Game.of(puzzle), "clues")["lines"][-1] == "Any one of the 4 rules could go."
    open_pair = scp.parse("..343412..434321").with_rules(*cages[2:], scp.rules.Odd("r1c1"))
    found = act(
        Game.of(open_pair.with_rules(scp.rules.Odd("r2c1"), scp.rules.Even("r2c2"))), "clues"
    )
    assert found["lines"][-1] == "4 rules are spare, and any one of them could go."
    assert found["spareRules"] == [0, 1, 3, 4]
