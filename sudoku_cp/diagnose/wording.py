"""A diagnosis in the setter's words."""

from collections.abc import Iterator, Sequence
from math import inf

from ..core.board import Cell
from ..core.results import Status
from ..core.text import listed, symbol
from ..puzzle import Puzzle
from .clashes import find_clash
from .report import CheckResult
from .terms import Removable


def reasons(result: CheckResult, most_rules: float = inf) -> Iterator[str]:
    """One sentence, with no full stop, for each thing that was found.

    Spare rules are only counted if they are all the rules, or more than `most_rules`.
    """
    puzzle = result.puzzle
    if result.status is Status.NONE and result.conflict is not None:
        yield _conflict(puzzle, result.conflict)
    if result.repairs:
        changes = (f"{clue.cell} to {value_text(clue.digit, puzzle)}" for clue in result.repairs)
        yield f"changing {listed(changes, 'or')} would make it unique"
    if result.ambiguous:
        yield f"two solutions differ at {listed(result.ambiguous)}"
    if result.suggestions:
        clues = (f"{clue.cell}={value_text(clue.digit, puzzle)}" for clue in result.suggestions)
        yield f"adding {listed(clues)} would make it unique"
    if result.minimal:
        yield f"minimal: {'every given is needed' if puzzle.clue_count else 'it has no givens'}"
    elif result.redundant:
        yield f"not minimal: {_could_go(result.redundant)}"
    elif result.minimal is False:
        yield "not minimal"
    spare = result.redundant_rules or ()
    if len(spare) == len(puzzle.rules) > 1:
        yield f"any one of the {len(spare)} rules could go"
    elif len(spare) > most_rules:
        yield f"{len(spare)} rules are spare, and any one of them could go"
    elif spare:
        yield f"of the rules, {_could_go(spare)}"
    if result.stored_fault:
        yield f"the stored solution is wrong: {result.stored_fault}"


def value_text(value: int, puzzle: Puzzle) -> str:
    return symbol(puzzle.board.digit_of(value), puzzle.symbols)


def _could_go(parts: Sequence[Removable]) -> str:
    which = f"any one of {listed(parts, 'or')}" if len(parts) > 1 else parts[0]
    return f"{which} could go"


def _conflict(puzzle: Puzzle, parts: tuple[Removable, ...]) -> str:
    if not parts:
        return f"no grid fits {'these regions' if puzzle.board.jigsaw else 'this board'}"
    names = (
        f"{part}={symbol(puzzle.givens[puzzle.board.index(part)], puzzle.symbols)}"
        if isinstance(part, Cell)
        else part
        for part in parts
    )
    words = f"{listed(names)} cannot hold{' together' if len(parts) > 1 else ''}"
    clash = find_clash(puzzle, puzzle.givens)
    if clash and all(puzzle.board.cell(at) in parts for at in clash.cells):
        digit = symbol(puzzle.givens[clash.cells[0]], puzzle.symbols)
        return f"{words}: {digit} repeats in {clash.place}"
    return words
