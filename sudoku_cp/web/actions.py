"""What the page may ask for. Each action runs in a child process and returns a message.

An action that says something gives a `tone` (good, bad or plain), a `title` and a `text`.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any

from ..backends import built_in
from ..core.board import CLASSIC, Board
from ..core.errors import InputError, LimitError, UsageError
from ..core.results import Status
from ..formats.game import Game, read_game
from ..generator import generate
from ..generator.boards import BOARD_RULES, DRAWN_RULES, board_for
from ..puzzle import Puzzle
from ..solving import solve
from . import editing, feedback, files, hints, judging
from .alphabets import with_true_symbols
from .messages import VERDICTS, Message, game_message, layers_message
from .wording import sentence

_SECONDS_PER_CELL, _MOST_SECONDS = 0.12, 30
"""How long to look for a puzzle of the level that was asked for."""
_UNNAMED = (*BOARD_RULES, *DRAWN_RULES)
"""An empty grid has these in its board, or leaves them for the setter to draw."""


def perform(name: str, options: dict[str, str], body: bytes) -> bytes:
    """Run an action. The body is a file for `open`, and otherwise the game in its saved form."""
    action = ACTIONS[name]
    subject, texts = (body, {}) if name == "open" else _game(body)
    options = options | texts
    try:
        signature(action).bind(subject, **options)
    except TypeError as error:
        raise UsageError(f"{name}: {error}") from None
    return json.dumps(action(subject, **options), separators=(",", ":")).encode()


def warm_up() -> None:
    """Load what an edit needs, so that the first one in this process is as quick as any."""
    game = Game.of(Puzzle.empty().with_rules("anti-king"))
    editing.use_tool(game, "killer", cells="r1c1 r1c2", total="3")
    feedback.assess(game)


def _game(body: bytes) -> tuple[Game, dict[str, str]]:
    """The game, and the options that came with it since they may be too long for an address."""
    try:
        document = json.loads(body)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or not isinstance(document.setdefault("options", {}), dict):
        raise InputError("the request is not a JSON object")
    options = {key: str(value) for key, value in document.pop("options").items()}
    # No file can ask for verdicts as read, so the page says it beside the saved form.
    is_trusted = document.pop("as_read", False)
    game = read_game(document)
    return replace(game, puzzle=game.puzzle.as_read()) if is_trusted else game, options


def _blank(game: Game, size: str = "", rule: str = "") -> Message:
    """An empty board: of this size, or else like the present one without its rules."""
    old = game.puzzle
    board = board_for(size, [rule]) if rule in BOARD_RULES else Board.of(size or _bare(old.board))
    blank = Puzzle(board, (0,) * board.cell_count)
    blank = blank.with_rules(*(name for name in rule.split() if name not in _UNNAMED))
    return {"game": game_message(Game.of(_lettered(blank, old), editing=True))}


def _bare(board: Board) -> Board:
    return CLASSIC if board.jigsaw and board.is_ordinary else replace(board, jigsaw=(), layers=())


def _generate(game: Game, size: str, level: str = "", rule: str = "") -> Message:
    make = partial(generate, size=size, rules=rule.split(), symmetry="rotate180", jobs=1)
    puzzle, warnings = None, []
    if level:
        # Some levels are rare or impossible, such as a hard 4x4.
        seconds = min(_MOST_SECONDS, _SECONDS_PER_CELL * board_for(size, rule.split()).cell_count)
        try:
            puzzle = make(difficulty=level, timeout=seconds)
        except LimitError:
            warnings.append(f"No {level} one of this kind turned up, so its level is another.")
    game = Game.of(_lettered(puzzle or make(), game.puzzle))
    return {"game": game_message(game), "warnings": warnings}


def _lettered(new: Puzzle, old: Puzzle) -> Puzzle:
    is_alike = new.board.values == old.board.values
    return with_true_symbols(replace(new, symbols=old.symbols)) if is_alike else new


def _solve(game: Game, backend: str) -> Message:
    if backend not in ("auto", *built_in()):
        # Any other name could hold a command, which no request may run.
        raise UsageError(f"unknown back end {backend!r}")
    result = solve(game.puzzle, backend=backend)
    lines = [sentence(result.stats.reason)] if result.stats.reason else []
    if result.status is Status.MULTIPLE:
        lines.append("This is one of them.")
    solution = None if result.doubt else result.solution
    layers = layers_message(solution) if solution else {"lines": []}
    return {
        **VERDICTS[result.status],
        **layers,
        "text": f"The {result.stats.backend} back end took {_duration(result.stats.seconds)}.",
        "lines": lines + layers["lines"],
        "digits": solution and solution.digits,
    }


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{1000 * seconds:.2f} ms" if seconds < 0.01 else f"{1000 * seconds:.0f} ms"


ACTIONS: dict[str, Callable[..., Any]] = {
    "open": files.open_file,
    "save": files.save,
    "refusals": files.refusals,
    "blank": _blank,
    "generate": _generate,
    "verdict": judging.give_verdict,
    "level": feedback.give_level,
    "finish": judging.judge_full_grid,
    "solve": _solve,
    "check": judging.check_answers,
    "hint": hints.give_hint,
    "watch": hints.record,
    "use-tool": editing.use_tool,
    "remove-rule": editing.remove_rule,
    "show-rule": editing.show_rule,
    "correct": editing.correct_reading,
    "symbols": editing.choose_symbols,
    "assess": feedback.assess,
    "count": feedback.count_solutions,
    "candidates": feedback.true_candidates,
    "clues": feedback.find_clues,
}
