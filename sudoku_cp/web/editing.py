"""The actions that change a puzzle. Each answers with the game as it then is."""

from dataclasses import replace

from ..core.errors import UsageError
from ..formats import reread
from ..formats.document_rules import read_rules, write_rules
from ..formats.game import Game
from ..puzzle import Puzzle
from ..rules import KINDS, Rule
from ..rules.combined import Combined
from .alphabets import alphabets, with_true_symbols
from .forms import filled_in, read_form
from .messages import Message, game_message
from .tools import CHANGES


def use_tool(game: Game, tool: str, at: str = "", **texts: str) -> Message:
    """`texts` are those of the tool's form. A rule takes the place of number `at`, if given."""
    puzzle = game.puzzle
    if tool in CHANGES:
        change = CHANGES[tool][1]
        return _changed(change(**read_form(change, texts)).made_to(puzzle))
    if tool not in KINDS:
        raise UsageError(f"there is no tool {tool!r}")
    [new] = read_rules([{"type": tool, **read_form(KINDS[tool], texts)}], puzzle.board)
    old = _rule_at(puzzle, at) if at else None
    rules = [new if rule == old else rule for rule in puzzle.rules] if old else [*puzzle.rules, new]
    inner = new.inner if isinstance(new, Combined) else ()
    return _with_rules(puzzle, [rule for rule in rules if rule not in inner])


def remove_rule(game: Game, at: str) -> Message:
    old = _rule_at(game.puzzle, at)
    return _with_rules(game.puzzle, [rule for rule in game.puzzle.rules if rule != old])


def show_rule(game: Game, at: str) -> Message:
    """The tool that would make a rule, and the texts for its form."""
    puzzle = game.puzzle
    rule = _rule_at(puzzle, at)
    values = write_rules(puzzle.rules, puzzle.board)[puzzle.rules.index(rule)]
    return {"tool": rule.kind(), "texts": filled_in(type(rule), values)}


def correct_reading(game: Game, subject: str, meaning: str, number: str = "") -> Message:
    """What was said of the same drawings before gives way. Meanings of the text add up."""
    notes = game.puzzle.notes
    earlier = "the text as nothing" if subject == "the text" else f"{subject} as "
    kept = tuple(each for each in notes.corrections if not each.startswith(earlier))
    puzzle = replace(game.puzzle, notes=replace(notes, corrections=kept))
    return _changed(reread(puzzle, f"{subject} as {meaning} {number}".strip()))


def choose_symbols(game: Game, symbols: str) -> Message:
    if symbols not in alphabets(game.puzzle):
        raise UsageError(f"this puzzle cannot be shown in the symbols {symbols!r}")
    return _changed(replace(game.puzzle, symbols=symbols))


def _rule_at(puzzle: Puzzle, at: str) -> Rule:
    if not (at.isdecimal() and int(at) < len(puzzle.rules)):
        raise UsageError(f"the puzzle has no rule number {at!r}")
    return puzzle.rules[int(at)]


def _with_rules(puzzle: Puzzle, rules: list[Rule]) -> Message:
    notes, board = puzzle.notes, puzzle.board
    # Through their written form, so that a dot which goes takes its exemption along.
    written = dict(zip(puzzle.rules, write_rules(puzzle.rules, board)))
    kept = [read_rules([written[rule]], board)[0] if rule in written else rule for rule in rules]
    gone = [rule for rule in puzzle.rules if rule not in rules and notes.shows(rule)]
    unenforced = (*notes.not_enforced, *(f"{rule}, which was taken out" for rule in gone))
    changed = replace(puzzle, rules=tuple(kept))
    settled = dict(zip(rules, (rule.among(changed.rules) for rule in kept)))
    readings = tuple(
        replace(each, rules=tuple(settled[rule] for rule in each.rules if rule in settled))
        for each in notes.readings
    )
    changed = replace(changed, notes=replace(notes, readings=readings, not_enforced=unenforced))
    # A setter's own sentence counts as enforced once its rule is drawn.
    is_own_text = notes.doubtful and not (notes.drawings or notes.readings)
    return _changed(with_true_symbols(reread(changed) if is_own_text else changed))


def _changed(puzzle: Puzzle) -> Message:
    return {"game": game_message(Game.of(puzzle, editing=True))}
