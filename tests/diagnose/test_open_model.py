"""Reasons on every kind of board and rule, against the checker's list of all solutions."""

import json
from dataclasses import replace
from random import Random

import pytest
from random_rules import BOARDS, blank, checked_solutions, fillings, random_rule
from support import invoke, public, records

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.checker import violation
from sudoku_cp.diagnose.searching import SearchSettings
from sudoku_cp.diagnose.wording import reasons
from sudoku_cp.formats.document import write_document

SHADED = blank(BOARDS["shaded"], *(r.Clone(f"r1c{n}", f"shade:r1c{n}") for n in (1, 2)))


def assert_reasons_hold(puzzle):
    board, result = puzzle.board, scp.check(puzzle, minimal=True, candidates=True)
    bare = checked_solutions(blank(board, *puzzle.rules))

    def solutions(changed):
        among = bare if changed.rules == puzzle.rules else fillings(board)
        fitting = (s for s in among if all(g in (0, d) for g, d in zip(changed.givens, s)))
        return [each for each in fitting if not violation(changed, each)]

    def only(parts):
        givens = (d if cell in parts else 0 for cell, d in zip(board.cells, puzzle.givens))
        return scp.Puzzle(board, tuple(givens), tuple(x for x in parts if isinstance(x, r.Rule)))

    found, given = solutions(puzzle), [c for c, d in zip(board.cells, puzzle.givens) if d]
    assert list(result.candidates + result.layer_candidates) == [
        tuple(sorted({board.values[each[at] - 1] for each in found}))
        for at in range(len(board.variables))
    ]
    if not found:
        assert not solutions(only(result.conflict))
        assert all(solutions(only(set(result.conflict) - {part})) for part in result.conflict)
        changes = [(*cell, value) for cell in given for value in board.values]
        repairs = [each for each in changes if len(solutions(puzzle.with_given(*each))) == 1]
        assert list(result.repairs) == repairs
    elif len(found) == 1:
        spare = [cell for cell in given if solutions(puzzle.with_given(*cell, None)) == found]
        assert list(result.redundant) == spare
        spare = [rule for rule in puzzle.rules if solutions(puzzle.without_rules(rule)) == found]
        assert list(result.redundant_rules) == spare
    else:
        grid = result.solution.digits
        for clue in result.suggestions or ():
            puzzle = puzzle.with_given(*clue)
        settled = solutions(puzzle if result.suggestions else puzzle.with_givens(grid))
        assert (len(settled) == 1) == bool(result.suggestions)
        assert (settled[0][: len(grid)], bool(result.ambiguous)) == (grid, True)
    return result.status


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "regions"])
def test_reasons_as_a_random_puzzle_tightens(name):
    rng, board = Random(name), BOARDS[name]
    target = rng.choice(fillings(board))
    rules = [random_rule(rng, board, 1) for _ in range(3)]
    rules = [r.Not(rule) if violation(blank(board, rule), target) else rule for rule in rules]
    puzzle = blank(board, *rules)
    statuses = {assert_reasons_hold(puzzle)}
    layer = zip(board.variables[board.cell_count :], target[board.cell_count :])
    puzzle = puzzle.with_rules(*(r.Table([cell], [board.values[d - 1]]) for cell, d in layer))
    full = puzzle.with_givens(target[: board.cell_count])
    statuses.add(assert_reasons_hold(full))
    for value in board.values:
        changed = full.with_rules(r.Count("r1c1 r1c2", full.rows[0][0], times=value))
        statuses.add(assert_reasons_hold(changed.with_given(1, 1, value).with_given(2, 3, None)))
    assert statuses >= {"unique", "none"}


def test_a_board_from_0_is_spoken_of_in_values():
    puzzle = blank(BOARDS["from 0"]).with_givens(fillings(BOARDS["from 0"])[0])
    assert list(reasons(scp.check(puzzle.with_given(1, 1, 3).with_given(4, 1, None)))) == [
        "r1c1=3 and r1c4=3 cannot hold together: 3 repeats in row 1",
        "changing r1c1 to 0 would make it unique",
    ]


def test_a_conflict_names_a_rule_as_its_setter_does():
    puzzle = SHADED.with_rules(r.ExtraRegion("r2c1 shade:r2c1"), r.Sum("r1c1", 3, name="big one"))
    assert next(reasons(scp.check(puzzle))) == (
        "the clone of r1c1 at shade:r1c1 and the big one at r1c1 cannot hold together"
    )


def test_unknown_regions_may_be_all_that_is_ambiguous():
    puzzle = blank(BOARDS["regions"], r.UnknownRegions()).with_givens((1, 2, 3, 3, 2, 1))
    result = scp.check(puzzle)
    assert ({cell.layer for cell in result.ambiguous}, result.suggestions) == ({"region"}, None)


@pytest.mark.parametrize("name", BOARDS)
def test_a_stored_solution_in_any_form(name):
    puzzle = blank(BOARDS[name])
    right = scp.Solution.of(puzzle, fillings(puzzle.board)[0])
    other = puzzle.with_given(1, 1, puzzle.board.values[-1])
    flat = [value for row in right.rows for value in row if value is not None]
    for stored in (right, str(right), right.to_line(), right.rows, flat):
        assert scp.check(puzzle, stored_solution=stored, timeout=None).stored_fault is None
        fault = scp.check(other, stored_solution=stored, timeout=0).stored_fault
        assert fault.startswith(f"r1c1 holds {puzzle.board.lowest}, but ")


def test_a_stored_grid_is_right_if_the_layers_can_be_filled_in():
    assert scp.check(SHADED, stored_solution="123 231").stored_fault is None
    fault = scp.check(SHADED, stored_solution="132 213").stored_fault
    assert fault == "with it, the clone of r1c2 at shade:r1c2 cannot hold"


def test_the_command_shows_values_layers_and_gaps():
    def run(puzzle, *options, **more):
        return invoke("check", *options, stdin=json.dumps(write_document(puzzle) | more))

    [record] = records(run(SHADED, "--candidates", "--format", "jsonl"))
    assert record["candidates"][:3] == [[1, 2], [1, 2], [3]]
    assert record["candidates_layers"] == {"shade": [[1, 2]] * 6}
    assert record["solution_layers"].keys() == {"shade"}
    pretty = run(blank(BOARDS["overlapping"]), "--candidates", "--format", "pretty").stdout
    assert [len(line.split()) for line in pretty.splitlines()[-5:]] == [3, 3, 5, 3, 3]
    from_0 = blank(BOARDS["from 0"]).with_givens(fillings(BOARDS["from 0"])[0])
    assert run(from_0, solution=from_0.to_line()).stdout == "unique\n"


def test_a_spare_cage_is_listed_and_the_puzzle_still_passes():
    path = str(public("setting/spare-cage.json"))
    done = invoke("check", "--minimal", "--format", "jsonl", path)
    [record] = records(done)
    assert (done.return_value, record["minimal"]) == (0, True)
    assert record["redundant_rules"][0] == "the cage at r1c1 (sum 13)"


def test_rules_are_tested_on_request_and_in_runs(monkeypatch):
    solution = scp.solve(scp.Puzzle.empty(6), first=True).solution
    cages = [r.Killer([cell], d) for cell, d in zip(solution.puzzle.board.cells, solution.digits)]
    puzzle = replace(solution.puzzle, givens=solution.digits, rules=tuple(cages))
    assert scp.check(puzzle).redundant_rules is None
    opened, open_solver = [], SearchSettings.open
    monkeypatch.setattr(SearchSettings, "open", lambda *a: opened.append(a) or open_solver(*a))
    result = scp.check(puzzle, minimal=True)
    assert (result.redundant_rules, len(opened) < 10) == (tuple(cages), True)
    assert list(reasons(result))[-1] == "any one of the 36 rules could go"


def test_a_mark_cannot_go_while_all_marks_are_said_to_be_shown():
    puzzle = scp.parse("1234341221434321")
    edges = [
        (c, (c.row + y, c.column + x)) for c in puzzle.board.cells for y, x in ((0, 1), (1, 0))
    ]
    marks = [r.XV(edge, 5) for edge in edges if edge[1] in puzzle.board]
    marks = [mark for mark in marks if not mark.violation(puzzle.rows, puzzle.board)]
    assert scp.check(puzzle.with_rules(*marks), minimal=True).redundant_rules == tuple(marks)
    shown = puzzle.with_rules(*marks, r.NegativeXV())
    assert scp.check(shown, minimal=True).redundant_rules == shown.rules[-1:]
