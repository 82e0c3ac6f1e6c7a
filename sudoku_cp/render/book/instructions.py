"""The rules that a book explains once, for all of its puzzles or for a chapter's."""

from collections.abc import Mapping, Sequence

from ...core.text import listed
from ...puzzle import Puzzle
from ...rules.base import Caption
from ..sheet import Sheet


def instructions(sheets: Mapping[int, Sheet], *, has_notes: bool) -> list[Caption]:
    """From each puzzle's sheet, by its number. `has_notes`: whether any grid has words below."""
    meanings: dict[str, dict[str, list[int]]] = {}
    for number, sheet in sheets.items():
        puzzle, sentences = sheet.puzzle, dict[str, list[str]]()
        for name, sentence in sheet.familiar:
            sentences.setdefault(name, []).append(sentence)
        if puzzle.symbols and not puzzle.symbols.isdigit():
            sentences[f"Symbols on a {puzzle.board} grid"] = [" ".join(puzzle.symbols)]
        for name, own in sentences.items():
            meanings.setdefault(name, {}).setdefault(" ".join(own), []).append(number)
    puzzles = [sheet.puzzle for sheet in sheets.values()]
    basics = _basics(puzzles)
    if has_notes:
        may_differ = any(each.notes.text or not each.board.is_ordinary for each in puzzles)
        which = "further or different" if may_differ else "further"
        basics += f" Any {which} rules that apply to it are named under its grid."
    named = [Caption(name, _told_apart(meanings[name])) for name in sorted(meanings)]
    return [Caption("Sudoku", basics), *named]


def _basics(puzzles: Sequence[Puzzle]) -> str:
    size = puzzles[0].size
    are_alike = all(
        each.board.is_ordinary and each.size == size and not each.symbols for each in puzzles
    )
    digits = (
        f"the digits 1 to {size} once each."
        if are_alike
        else "every digit once. A grid has as many digits as it has rows."
    )
    return (
        f"Fill every empty cell so that each row, each column and each outlined box holds {digits} "
        "Every puzzle has exactly one solution."
    )


def _told_apart(numbers: dict[str, list[int]]) -> str:
    """A rule's meaning. Where that varies, as with the board's size, the rarer ones say where."""
    usual, *others = sorted(numbers, key=lambda meaning: -len(numbers[meaning]))
    for meaning in others:
        noun = "puzzles" if len(numbers[meaning]) > 1 else "puzzle"
        usual += f" But in {noun} {listed(numbers[meaning])}: {meaning}"
    return usual
