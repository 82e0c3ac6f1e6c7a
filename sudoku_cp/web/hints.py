"""The actions that help a player: hints, and runs to watch."""

from functools import partial

from ..backends.teaching.watch import watch
from ..core.board import Board
from ..core.deadline import Deadline
from ..core.masks import full_mask
from ..core.results import Status
from ..formats.game import Game
from ..logic import Position, Step, explain, hint
from .judging import played, withheld
from .messages import VERDICTS, Message, layers_message, mistakes_message, step_message
from .wording import sentence

_WITHOUT_MARKS = "singles, direct-pointing, direct-claiming, direct-hidden-pair"
_WATCH_SECONDS = 3
_EXPLAIN_SECONDS = 60


def give_hint(game: Game, reveal: str) -> Message:
    puzzle, board = game.puzzle, game.puzzle.board
    if refusal := withheld(puzzle):
        return refusal
    ask = partial(hint, puzzle, reveal=reveal)
    if mistakes := ask(position=played(game), techniques="full-house").mistakes:
        return mistakes_message(mistakes, game)
    # Marks may be mere notes, so a step that holds without them comes first.
    is_all_marked = all(digit or mask for digit, mask in zip(game.digits, game.marks))
    easy = "singles" if is_all_marked else _WITHOUT_MARKS
    found, lines = ask(position=puzzle.with_givens(game.digits), techniques=easy), []
    if not found.steps:
        found = ask(position=played(game))
        if any(mask and not digit for digit, mask in zip(game.digits, game.marks)):
            lines = ["This takes a cell's pencil marks to be all of its candidates."]
    if found.position is None:
        return VERDICTS[found.status]
    if not found.steps:
        text = "The grid is full." if found.solved else _stalled(found.status)
        return {"title": "No hint", "text": text}
    message = _step(found.steps[0], found.position, board)
    return {**message, "title": message["title"] or "Hint", "lines": message["lines"] + lines}


def record(game: Game, solver: str) -> Message:
    """Frames to play back: each has the `digits` to show and something to say."""
    if refusal := withheld(game.puzzle):
        return refusal
    return _explanation(game) if solver == "explanation" else _search(game, solver)


def _explanation(game: Game) -> Message:
    run, board = explain(game.puzzle, timeout=_EXPLAIN_SECONDS), game.puzzle.board
    if not run.positions:
        return VERDICTS[run.status]
    count = board.cell_count
    frames = [
        {**_step(step, position, board), "digits": position.digits[:count]}
        for step, position in zip(run.steps, run.positions)
    ]
    end = {"tone": "good", "title": "Finished", "text": f"It took {len(frames)} steps."}
    if not run.solved:
        text = _stalled(run.status) if run.stalled else "The next step took too long to find."
        end = {"title": "Stopped", "text": text}
    return {"frames": [*frames, {**end, "digits": run.positions[-1].digits[:count]}]}


def _search(game: Game, solver: str) -> Message:
    run = watch(game.puzzle, solver, Deadline(_WATCH_SECONDS))
    frames: list[Message] = []
    before = game.puzzle.givens
    for frame in run.frames:
        digits = frame.digits[: len(before)]
        changed = [at for at, digit in enumerate(digits) if digit != before[at]]
        text = f"Attempts so far: {frame.attempts:,}."
        frames.append({"title": solver, "text": text, "digits": digits, "cells": changed})
        before = digits
    end: Message = {**VERDICTS[Status.NONE], "digits": before}
    if run.solution:
        end = {"tone": "good", "title": "Finished", "digits": run.solution.digits}
        end |= layers_message(run.solution)
    elif run.stopped:
        end |= {"tone": "plain", "title": "Stopped", "lines": [sentence(run.stopped)]}
    end["text"] = f"Attempts in all: {run.attempts:,}."
    if run.steps > len(frames):
        end["text"] += f" You saw the first {len(frames):,} of {run.steps:,} steps."
    return {"frames": [*frames, end]}


def _step(step: Step, position: Position, board: Board) -> Message:
    """A step that argues from candidates comes with them, less other cells' full sets."""
    message = step_message(step, board)
    if not (step.eliminations or step.links):
        return {**message, "marks": None}
    named = {at for key in ("pattern", "placements", "eliminations") for at, _ in message[key]}
    marks = [
        mask if at in named or mask != full_mask(board.size) else 0
        for at, mask in enumerate(position.masks[: board.cell_count])
    ]
    return {**message, "marks": marks}


def _stalled(status: Status) -> str:
    if status is Status.MULTIPLE:
        return "There is more than one solution, so no further step is certain."
    return "None of the known techniques finds a step here."
