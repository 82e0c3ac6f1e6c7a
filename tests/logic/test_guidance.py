import pickle
import re
import runpy
from dataclasses import replace

import pytest
from rated_puzzles import before, needing
from support import CLASHING, ROOT, TWO_SOLUTIONS

import sudoku_cp as scp
from sudoku_cp.core.board import Cell
from sudoku_cp.logic import Candidate, Step, Technique
from sudoku_cp.logic.catalog import UNRATED, chosen
from sudoku_cp.rules import Killer

PUZZLE = scp.parse(needing("x-wing"))
SOLUTION = scp.solve(PUZZLE).solution
BLANKS = [PUZZLE.board.cell(at) for at, digit in enumerate(PUZZLE.givens) if not digit]


def right(cell):
    return SOLUTION.rows[cell.row - 1][cell.column - 1]


def wrong(cell):
    return right(cell) % 9 + 1


def as_played(position):
    return scp.Puzzle(position.board, position.digits, candidates=position.masks)


def test_a_hint_is_the_first_step_of_the_explanation():
    assert scp.hint(PUZZLE).steps == scp.explain(PUZZLE).steps[:1]


def test_a_hint_starts_from_the_players_digits():
    explanation = scp.explain(PUZZLE)
    played = PUZZLE.with_givens(explanation.positions[3].digits)
    assert scp.hint(PUZZLE, position=played).steps == explanation.steps[3:4]


def test_a_hint_uses_the_players_pencil_marks():
    position, step = before("x-wing")
    assert scp.hint(PUZZLE, position=as_played(position)).steps == (step,)


def test_the_position_may_leave_out_the_givens():
    played = scp.Puzzle.empty().with_given(*BLANKS[0], right(BLANKS[0]))
    both = PUZZLE.with_given(*BLANKS[0], right(BLANKS[0]))
    assert scp.hint(PUZZLE, position=played) == scp.hint(PUZZLE, position=both)


def test_wrong_entries_come_first_and_alone():
    given = PUZZLE.board.cell(next(at for at, digit in enumerate(PUZZLE.givens) if digit))
    played = PUZZLE.with_given(*BLANKS[0], right(BLANKS[0]))
    for cell in (given, BLANKS[5], BLANKS[-1]):
        played = played.with_given(*cell, wrong(cell))
    result = scp.hint(PUZZLE, position=played)
    assert result.mistakes == tuple(sorted([given, BLANKS[5], BLANKS[-1]]))
    assert (result.steps, result.stalled, result.solved) == ((), False, False)


def test_pencil_marks_without_the_right_digit_are_a_mistake():
    marks = [0] * 81
    marks[PUZZLE.board.index(BLANKS[2])] = 1 << wrong(BLANKS[2]) - 1
    played = replace(PUZZLE, candidates=tuple(marks))
    assert scp.hint(PUZZLE, position=played).mistakes == (BLANKS[2],)


def test_with_several_solutions_only_what_fits_none_is_wrong():
    puzzle = scp.parse(TWO_SOLUTIONS)
    first, second = scp.solutions(puzzle)
    assert scp.hint(puzzle).stalled
    for solution in (first, second):
        assert scp.hint(puzzle, position=solution.to_line()).solved
    at = next(at for at in range(81) if first.digits[at] != second.digits[at])
    cell = puzzle.board.cell(at)
    assert scp.hint(puzzle, position=puzzle.with_given(*cell, second.digits[at])).steps
    assert scp.hint(puzzle, position=puzzle.with_given(*cell, 9)).mistakes == (cell,)


def test_a_position_of_another_size_is_refused():
    with pytest.raises(scp.InputError, match="position is 4x4"):
        scp.hint(PUZZLE, position=scp.Puzzle.empty(4))


@pytest.mark.parametrize("technique", ["hidden-single", "naked-single", "xy-wing", "y-cycle"])
@pytest.mark.parametrize("reveal", ["where", "technique"])
def test_held_back_hints_give_no_digit_away(technique, reveal):
    played = as_played(before(technique)[0])
    [step] = scp.hint(
        needing(technique), position=played, techniques=technique, reveal=reveal
    ).steps
    assert not (step.placements or step.eliminations or step.pattern or step.links)
    assert step.cells or step.houses
    assert not re.search(r"\d", re.sub(r"r\dc\d|(box|row|column) \d", "", step.text))
    assert (technique in step.text + step.technique) == (reveal == "technique")


def test_hints_offer_patterns_that_the_rating_leaves_out():
    position, _ = before("x-chain")
    [step] = scp.hint(needing("x-chain"), position=as_played(position)).steps
    assert step.technique in [each.name for each in UNRATED]


def test_chosen_techniques_stall_honestly():
    result = scp.explain(PUZZLE, techniques=["singles"])
    assert (result.status, result.stalled, result.solved) == ("unique", True, False)
    assert {step.technique for step in result.steps} <= {t.name for t in chosen("singles")}
    assert result.positions[-1].candidate_count


def test_no_solution_and_timeouts():
    assert (scp.explain(CLASHING).status, scp.explain(CLASHING).steps) == ("none", ())
    assert scp.hint(CLASHING).status == "none"
    for result in (scp.hint(PUZZLE, timeout=0), scp.explain(PUZZLE, timeout=0)):
        assert (result.status, result.stalled) == ("unknown", False)


def test_names_may_be_spelt_loosely():
    names = [each.name for each in chosen("XWing, Naked Pairs,hidden_triplet,2-string kite")]
    assert names == ["naked-pair", "x-wing", "hidden-triple", "two-string-kite"]
    with pytest.raises(scp.UsageError, match="did you mean swordfish"):
        chosen("sordfish")
    with pytest.raises(scp.UsageError, match="did you mean singles"):
        chosen("sigles")
    assert chosen("x-wing,") == chosen("x-wing")
    with pytest.raises(scp.UsageError, match="reveal must be"):
        scp.hint(PUZZLE, reveal="all")


@pytest.mark.parametrize(
    "technique", ["y-cycle", "forcing-chain", "nishio", "cell-chain", "dynamic-chain-plus"]
)
@pytest.mark.slow_except("forcing", "nishio")
def test_chains_list_their_links(technique):
    position, step = before(technique)
    assert len(step.text.splitlines()) == 1 + len(step.links)
    assert not step.links[0].causes
    for index, link in enumerate(step.links):
        assert all(cause < index for cause in link.causes)
        assert link.candidate.digit in position.candidates(link.candidate.cell)
        assert f"({index + 1}) {link.text}" in step.text
        assert str(link.candidate.cell) in link.text


def test_a_cage_uses_different_digits():
    puzzle = scp.Puzzle.empty().with_rules(Killer(["r1c1", "r1c2"], 4))
    [step] = scp.hint(puzzle).steps
    assert {digit for _, digit in step.pattern} == {1, 3}
    assert "the cage at r1c1 (sum 4). r1c1 and r1c2 can only hold 1+3." in step.text


def test_the_text_uses_the_puzzles_symbols():
    [step] = scp.hint(replace(PUZZLE, symbols="ABCDEFGHI")).steps
    [(cell, digit)] = step.placements
    assert step.text.endswith(f"{cell} is {'ABCDEFGHI'[digit - 1]}.")


def test_a_position_is_read_in_the_puzzles_symbols():
    puzzle = replace(PUZZLE, symbols="ABCDEFGHI")
    backwards = [10 - digit for digit in SOLUTION.digits]
    played = replace(PUZZLE.with_givens(backwards), symbols="IHGFEDCBA")
    assert scp.hint(puzzle, position=played).solved
    with pytest.raises(scp.InputError, match="'Z', which is not a symbol"):
        scp.hint(puzzle, position=replace(played, symbols="IHGFEDCBZ"))


def test_the_example_technique_finishes_its_puzzle(capsys):
    example = runpy.run_path(str(ROOT / "examples/custom_technique.py"))
    assert capsys.readouterr().out.endswith("solved\n")
    assert scp.explain(example["PUZZLE"], techniques=example["techniques"][:-1]).stalled


def technique_placing(cell, digit):
    step = Step("guess", 1.0, "A guess.", placements=(Candidate(cell, digit),))
    return Technique("guess", 1.0, lambda position: [step])


def test_an_unsound_technique_of_the_users_is_named():
    with pytest.raises(scp.UsageError, match=f"guess is wrong about {BLANKS[0]}"):
        scp.explain(PUZZLE, techniques=[technique_placing(BLANKS[0], wrong(BLANKS[0]))])
    with pytest.raises(scp.InputError, match="outside"):
        scp.explain(PUZZLE, techniques=[technique_placing(Cell(0, 0), 1)])


def test_a_step_that_changes_nothing_is_passed_over():
    result = scp.explain(PUZZLE, techniques=[technique_placing(BLANKS[0], right(BLANKS[0]))])
    assert (len(result.steps), result.stalled) == (1, True)


def test_results_can_be_pickled():
    result = scp.explain(needing("forcing-chain"))
    assert pickle.loads(pickle.dumps(result)) == result
    result = scp.hint(needing("y-cycle"), position=as_played(before("y-cycle")[0]))
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_rule_of_45_finds_the_cell_that_no_cage_covers():
    puzzle = scp.Puzzle.empty(4).with_rules(scp.rules.Killer("r1c1 r1c2 r1c3", 7))
    [step] = scp.hint(puzzle, techniques="rule-of-45").steps
    assert "total of row 1" in step.text
    assert "r1c4 = 3" in step.text
    assert step.placements == (((1, 4), 3),)


def test_a_digit_that_a_cage_needs_leaves_the_cells_that_see_it():
    puzzle = scp.Puzzle.empty(4).with_rules(scp.rules.Killer("r2c2 r2c3", 3))
    [step] = scp.hint(puzzle, techniques="rule-lookahead").steps
    assert "1 and 2 each go in r2c2 or r2c3" in step.text
    assert sorted(step.eliminations) == [((2, c), digit) for c in (1, 4) for digit in (1, 2)]
