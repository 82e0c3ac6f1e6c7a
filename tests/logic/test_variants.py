"""The setter's repertoire. test_open_model.py also checks its soundness under random rules."""

from itertools import islice, pairwise, product
from random import Random

import pytest
from random_rules import BOARDS, blank, checked_solutions, random_rule
from rated_puzzles import HARD
from rule_cases import CASES, filtered

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.backends.base import Backend
from sudoku_cp.core.board import Board, Cell
from sudoku_cp.core.masks import digits_in
from sudoku_cp.logic.catalog import EXPLAINING, easiest, technique_named
from sudoku_cp.logic.layout import Zone
from sudoku_cp.logic.variants import splits
from sudoku_cp.logic.variants.scale import VARIANT_TECHNIQUES
from sudoku_cp.model import Sum


def first(technique, *rules):
    position = scp.Position.of(scp.Puzzle.empty(9).with_rules(*rules))
    return next(technique_named(technique).find(position))


def test_a_thermometer_takes_one_step():
    puzzle = scp.Puzzle.empty(9).with_rules(r.Thermometer("r1c1 r1c2 r1c3 r1c4 r1c5"))
    [step] = scp.explain(puzzle, techniques="rule").steps
    assert "digits rise from the bulb" in step.text
    assert (len(step.cells), len(step.eliminations)) == (5, 20)


def test_arrows_in_one_box_are_bounded_together():
    arrows = r.Arrow("r1c4", "r1c3 r1c2 r1c1"), r.Arrow("r4c1", "r3c1 r2c1")
    step = first("sum-bounds", *arrows)
    assert "The total of box 1 is 45" in step.text
    assert {((1, 4), 5), ((4, 1), 5)} <= set(step.eliminations)


def test_equal_cells_share_their_candidates():
    step = first("equal-cells", r.Palindrome("r3c3 r4c3 r4c4"), r.Odd("r3c3"))
    assert set(step.eliminations) == {((4, 4), digit) for digit in (2, 4, 6, 8)}


def without(position, digits, cells):
    gone = tuple(scp.Candidate(Cell(*cell), digit) for cell in cells for digit in digits)
    return position.after(scp.Step("", 0, "", eliminations=gone))


@pytest.mark.parametrize(
    ("rule", "digits", "evidence"),
    [
        (r.Killer("r1c1 r1c2", 5), [1, 5, 6, 7, 8, 9], "can only read 2-3, 3-2 or 4-1."),
        (r.Killer("r1c1 r1c2 r1c3 r1c4 r1c5", 16), [2, 3, 4, 6], "4+6, and not every order fits"),
        (r.Killer("r1c1 r1c2", 5), [], "can only hold 1+4 or 2+3."),
        (r.ParityLine("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9"), [], "must also differ."),
        (r.EntropicLine("r1c1 r2c2 r3c3 r4c4"), [7, 8, 9], "Start from r1c1 (1 to 6)."),
    ],
)
def test_a_step_shows_what_it_takes_from_the_candidates(rule, digits, evidence):
    position = without(scp.Position.of(scp.Puzzle.empty(9).with_rules(rule)), digits, [(1, 1)])
    assert evidence in next(technique_named("rule").find(position)).text


def test_one_combination_is_easy_only_if_no_digit_can_repeat():
    assert "can only hold 1+2+4" in first("sole-combination", r.Killer("r1c1 r1c2 r1c3", 7)).text
    # 1+1+3 and 1+2+2 are three digits in three cells, but two combinations.
    with pytest.raises(StopIteration):
        first("sole-combination", r.RepeatingCage("r1c1 r4c4 r7c7", 5))


def test_leftovers_match_a_row_with_the_region_that_nearly_fills_it():
    puzzle = scp.Puzzle(Board.from_regions("aaabcabbccdbcddd"), (0,) * 16).with_given(2, 2, 3)
    step = next(technique_named("leftovers").find(scp.Position.of(puzzle)))
    assert step.placements == (((1, 4), 3),)
    assert "row 1" in step.text


def test_a_digit_that_the_corners_lack_leaves_phistomefels_ring():
    corners = product((1, 2, 8, 9), repeat=2)
    position = scp.Position.of(scp.Puzzle.empty(9).with_rules(r.Killer("r5c5 r5c6", 10)))
    step = next(technique_named("set-equivalence").find(without(position, [5], corners)))
    ring = {cell for cell in product(range(3, 8), repeat=2) if {3, 7} & {*cell}}
    assert set(step.eliminations) == {(cell, 5) for cell in ring}
    assert "Phistomefel's ring" in step.text


def test_white_dots_through_a_box_are_coloured_by_parity():
    path = ["r1c1", "r1c2", "r1c3", "r2c3", "r2c2", "r2c1", "r3c1", "r3c2", "r3c3"]
    step = first("colouring", *(r.WhiteDot(edge) for edge in pairwise(path)))
    [cell] = {cell for cell, _ in step.eliminations}
    wrong = {1, 3, 5, 7, 9} if path.index(str(cell)) % 2 else {2, 4, 6, 8}
    assert {digit for _, digit in step.eliminations} == wrong
    assert step.text.startswith("Colour the digits odd")
    assert " digit in box 1)" in step.text


def test_a_case_split_runs_through_several_rules():
    rules = r.XV("r1c3 r1c4", 5), r.XV("r1c4 r2c4", 10), r.BlackDot("r2c4 r3c4"), r.Odd("r3c4")
    position = scp.Position.of(scp.Puzzle.empty(9).with_rules(*rules))
    position = without(position, range(5, 10), [(1, 3), (1, 4)])
    step = next(technique_named("case-split").find(position))
    assert step.links[0].text.startswith("Suppose")
    assert 6.1 <= step.difficulty <= 6.4
    solutions = {(1, 3): 1, (1, 4): 4, (2, 4): 6, (3, 4): 3}
    assert all(solutions.get(cell[:2]) != digit for cell, digit in step.eliminations)


def test_clues_with_too_many_fillings_to_list_get_a_proof_instead():
    arrows = r.Arrow("r3c5", "r2c5 r1c5"), r.Arrow("r3c3", "r3c4 r4c5 r5c5")
    result = scp.explain(scp.Puzzle.empty(9).with_rules(*arrows), techniques="rule,rules-together")
    step = next(step for step in result.steps if step.technique == "rules-together")
    assert ((3, 5), 3) in step.eliminations
    assert step.links[0].text == "Suppose r3c5 is 3."


def fillings(source, masks, peers):
    """Of a house, or of a clue that has only sums and cells that differ."""
    cells = source.house.cells if isinstance(source, Zone) else source.cells
    found = [{}]
    for cell in cells:
        found = [
            {**each, cell: digit}
            for each in found
            for digit in digits_in(masks[cell])
            if not any(peers[cell] >> other & 1 and each[other] == digit for other in each)
        ]
    for part in getattr(source, "parts", ()):
        if isinstance(part, Sum):
            terms = [*zip(part.cells, part.weights)]
            found = [f for f in found if sum(f[cell] * w for cell, w in terms) in part.totals]
    return found


def assert_each_line_follows(position, proof):
    peers, known = position.layout.peers, {(): set()}
    for source, losses, rests_on, _, case in proof.trial.lines():
        lost = known.setdefault(case, set(known[case[:-1]]))
        assert lost >= {(cell, d) for cell, mask in rests_on.items() for d in digits_in(mask)}
        claims = {(cell, d) for cell, mask in losses.items() for d in digits_in(mask)}
        lost |= claims
        masks = [mask & ~rests_on.get(at, 0) for at, mask in enumerate(proof.trial.network.masks)]
        if isinstance(source, int):
            ways = [{source: digit} for digit in digits_in(masks[source])]
        else:
            ways = fillings(source, masks, peers) if source else []
        assert claims or not ways
        for way, (cell, digit) in product(ways, claims):
            is_seen = any(peers[cell] >> other & 1 and way[other] == digit for other in way)
            assert way[cell] != digit if cell in way else is_seen


def test_each_line_of_a_chain_follows_from_those_that_it_cites():
    """On loose killers, where every length of chain turns up."""
    chains = [each for each in VARIANT_TECHNIQUES if 6 <= each.lowest < 9.5]
    found = set()
    for made in scp.generate_many(3, seed=1, jobs=1, size=6, rules="killer"):
        for fewer in range(8):
            puzzle = scp.Puzzle.empty(6).with_rules(*made.puzzle.rules[fewer:])
            position = scp.explain(puzzle, techniques="rule,long-rule").positions[-1]
            for technique in chains:
                for finding in technique.find.finder(position):
                    assert_each_line_follows(position, finding.proof)
                    found.add(technique.name)
            # The search gives only the shortest, so the longer ones are checked directly.
            for proof in splits._proofs(position, 99)[::5]:
                assert_each_line_follows(position, proof)
                assert proof.length == sum(not line.is_silent for line in proof.trial.lines()) - 1
    assert found == {each.name for each in chains}


def test_a_nested_chain_numbers_its_cases_and_each_of_them_fails():
    puzzle = scp.parse(HARD)
    cells = [cell for cell, digit in zip(puzzle.board.cells, puzzle.givens[:9]) if not digit]
    position = scp.Position.of(puzzle.with_rules(r.Whisper(cells[:2], gap=1)))
    technique = technique_named("nested-rule-chain")
    [finding] = technique.find.finder(position)
    assert_each_line_follows(position, finding.proof)
    [step] = technique.find(position)
    cases = [link.text.split(":")[0] for link in step.links if link.text.startswith("Case")]
    assert cases[0] == "Case 1"
    assert "Case 2" in cases


@pytest.mark.parametrize(("board", "rule"), CASES, ids=lambda each: getattr(each, "kind", str)())
def test_on_every_rule_steps_hold_in_all_solutions_and_ask_no_solver(board, rule, monkeypatch):
    puzzle = blank(board, rule)
    solutions = filtered(puzzle)
    wanted, rng = solutions[len(solutions) // 2], Random(1)
    monkeypatch.setattr(Backend, "__init__", None)
    for at in rng.sample(range(16), 4):
        position = scp.Position.of(puzzle)
        truths = [set(zip(board.cells, digits)) for digits in solutions]
        for technique in VARIANT_TECHNIQUES:
            for step, truth in product(islice(technique.find(position), 3), truths):
                assert truth.issuperset(step.placements), step
                assert truth.isdisjoint(step.eliminations), step
        puzzle = puzzle.with_given(*board.cell(at), wanted[at])
        solutions = [digits for digits in solutions if digits[at] == wanted[at]]


@pytest.mark.slow
def test_a_rating_in_bulk_is_that_of_the_explanation():
    [made] = scp.generate_many(1, seed=1, jobs=1, rules="killer", difficulty="diabolical")
    explanation = scp.explain(made.puzzle)
    assert explanation.positions[-1].digits == made.solution.digits
    assert made.rating == scp.rate(made.puzzle).rating
    hardest = max(step.difficulty for step in explanation.steps)
    assert hardest == pytest.approx(made.rating, abs=0.25)


@pytest.mark.parametrize("name", ["boxed", "from 0", "spare digits", "shaded"])
def test_steps_come_from_the_position_alone(name):
    """Without any solver, they are the steps of `explain` and hold in every solution."""
    rng, board, count = Random(name), BOARDS[name], 0
    usable = [technique for technique in EXPLAINING if not technique.needs_unique]
    for _ in range(8):
        puzzle = blank(board, random_rule(rng, board), random_rule(rng, board))
        if len(solutions := checked_solutions(puzzle)) < 2:
            continue
        position = scp.Position.of(puzzle)
        for step in scp.explain(puzzle).steps:
            assert easiest(position.with_full_budget(), usable) == step
            position, count = position.after(step), count + 1
        for solution in solutions:
            for digit, placed, mask in zip(solution, position.digits, position.masks):
                assert digit == placed or mask >> digit - 1 & 1
    assert count
