"""The actions that judge a puzzle or a player's digits. None is sure of a misread puzzle."""

from dataclasses import replace

from ..checker import violation
from ..core.board import Cell
from ..core.masks import bit
from ..core.results import Status
from ..core.text import listed
from ..formats.game import Game
from ..logic import hint
from ..puzzle import Puzzle
from ..solving import solve
from .messages import VERDICTS, Message, layers_message, mistakes_message
from .wording import sentence

_STORED = "This goes by the solution that the setter stored."


def give_verdict(game: Game) -> Message:
    result = solve(game.puzzle)
    text = sentence(result.stats.reason) if result.stats.reason else ""
    return {"status": result.status, **VERDICTS[result.status], "text": text}


def withheld(puzzle: Puzzle) -> Message | None:
    """What to say in place of any help, if the puzzle may have been misread."""
    if puzzle.notes.holds_back and (doubt := solve(puzzle).doubt):
        return {**VERDICTS[Status.UNKNOWN], "text": sentence(doubt.reason)}
    return None


def played(game: Game) -> Puzzle:
    """The position, in which a cell's centre marks stand for all its candidates."""
    return replace(game.puzzle, givens=game.digits, candidates=game.marks)


def check_answers(game: Game) -> Message:
    puzzle, lines = game.puzzle, []
    if refusal := withheld(puzzle):
        if not _has_stored_solution(puzzle):
            return refusal
        mistakes, lines = _unlike_stored(game), [_STORED]
    else:
        # The cheapest technique will do, because only the mistakes are wanted.
        found = hint(puzzle, position=played(game), techniques=["naked-single"])
        if found.status is Status.NONE:
            return VERDICTS[found.status]
        mistakes = found.mistakes
    if mistakes:
        return {**mistakes_message(mistakes, game), "lines": lines}
    left = game.digits.count(0)
    text = f"{left} {'cell is' if left == 1 else 'cells are'} still empty." if left else ""
    return {"tone": "good", "title": "No mistakes", "text": text, "lines": lines}


def judge_full_grid(game: Game) -> Message:
    """By the rules alone where they are known, which gives nothing away."""
    puzzle = game.puzzle
    if puzzle.notes.holds_back and _has_stored_solution(puzzle):
        return _not_quite(_STORED) if _unlike_stored(game) else {"solved": True, "text": _STORED}
    judgement = _by_the_rules(game)
    if refusal := withheld(puzzle):
        outcome = judgement.get("text", "Every rule that was read holds.")
        return {**refusal, "lines": [f"As read: {outcome}"]}
    return judgement


def _by_the_rules(game: Game) -> Message:
    puzzle, layers = game.puzzle, game.puzzle.board.layers
    if not layers:
        fault = violation(puzzle, game.digits)
        return _not_quite(sentence(fault)) if fault else {"solved": True}
    # The player does not enter the layers, so the digits are right if the layers can be filled.
    if solution := solve(puzzle.with_givens(game.digits), first=True).solution:
        return {"solved": True, **layers_message(solution)}
    names = listed(layer.name for layer in layers)
    return _not_quite(f"These digits break a rule, whatever stands in {names}.")


def _not_quite(text: str) -> Message:
    return {"tone": "bad", "title": "Not quite", "text": text}


def _has_stored_solution(puzzle: Puzzle) -> bool:
    """Whether the setter stored a digit for every cell, and the givens still agree with them."""
    stored, board = puzzle.notes.solution, puzzle.board
    is_whole = len(stored) == board.cell_count and set(stored) <= set(map(str, board.values))
    return is_whole and not _unlike_stored(Game.of(puzzle))


def _unlike_stored(game: Game) -> tuple[Cell, ...]:
    board = game.puzzle.board
    stored = (board.digit_of(int(value)) for value in game.puzzle.notes.solution)
    allowed = (bit(digit) if digit else mask for digit, mask in zip(game.digits, game.marks))
    entries = zip(board.cells, allowed, stored)
    return tuple(cell for cell, mask, digit in entries if mask and not mask & bit(digit))
