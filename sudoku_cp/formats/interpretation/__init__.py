"""From a setter's drawings and rule text to rules.

Drawings become figures (`marks`, `paths`, `margins`), the text becomes claims about figures
(`sentences`, by the table in `phrases`), and each claim becomes rules (`meanings`). Whatever is
left over is listed as not enforced.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import shorten

from ...core.board import Board, Cell
from ...core.drawings import Cage, Drawn, Label, Patch
from ...core.errors import InputError, UsageError
from ...core.notes import Notes, Reading, is_plain
from ...core.rows import Rows
from ...puzzle import Puzzle
from ...rules import XV, Rule
from ...rules.general import General
from ..colours import colour_name
from ..metadata import stored_digits
from .corrections import NOTHING, meanings_for, read_correction
from .figures import Figure, Picture
from .groups import Group, board_claims, claims_on, grouped
from .margins import margins
from .marks import is_backing, marks
from .meanings import MEANINGS
from .paths import paths
from .phrases import BOARD, PHRASES, TWISTS
from .sentences import Claim, Clause, clauses, tidied

_LONGEST_QUOTE = 200
_TEXT = Group(BOARD, "")
_ORDER = {phrase.noun: None for phrase in PHRASES}
_LARGER = {"thermometer", "arrow", "circled line", "diamond line"}
"""Figures that a player sees only if the text gives them a meaning."""
_OF_DIGITS = {BOARD, "hidden cage", "diagonal"}
"""Nouns whose meanings hold however cells are valued."""
_UNSEEN = {"bgimage": "a background image", "paths": "curved lines, which are not drawn either"}


def interpreted(puzzle: Puzzle) -> Puzzle:
    """The puzzle with the rules that its notes show, in place of any that were read before."""
    notes = puzzle.notes
    stated = tuple(rule for rule in puzzle.rules if not notes.shows(rule))
    reader = _Reader(replace(puzzle, rules=stated))
    rules = reader.rules
    readings = tuple(
        replace(each, rules=tuple(dict.fromkeys(rule.among(rules) for rule in each.rules)))
        for each in reader.readings
    )
    notes = replace(notes, readings=readings, not_enforced=tuple(reader.unenforced()))
    return replace(puzzle, rules=rules, notes=notes)


def readable(puzzle: Puzzle) -> dict[str, list[str]]:
    """The subjects that a correction may name, each with the meanings that it may be given."""
    groups = _grouped(puzzle)
    return {
        group.name(2, groups): [
            name for name in meanings_for(group.noun) if name in MEANINGS or name == NOTHING
        ]
        for group in groups
    }


def _grouped(puzzle: Puzzle) -> dict[Group, list[Figure]]:
    picture = Picture(puzzle.notes.drawings, puzzle.board)
    figures = list(marks(picture))
    figures += [*paths(picture, figures), *margins(picture)]
    return grouped([*figures, Figure(BOARD, (), frozenset())])


def untold(puzzle: Puzzle, rules: Iterable[Rule]) -> list[Rule]:
    """Those of the rules that a link must put into words, since the setter's text does not."""
    board, text = puzzle.board, puzzle.notes.text
    if is_plain(text):
        return list(rules)
    bare = Puzzle(board, puzzle.givens, notes=Notes(text=text))
    told = {rule.kind() for rule in interpreted(bare).rules}
    told |= {claim.phrase.meaning for clause in clauses(text) for claim in clause.claims}
    read = {rule for each in puzzle.notes.readings for rule in each.rules}
    is_corrected = bool(puzzle.notes.corrections)
    return [
        rule
        for rule in rules
        if rule.kind() not in told and (is_corrected if rule in read else _needs_words(rule, board))
    ]


def _needs_words(rule: Rule, board: Board) -> bool:
    """A setter's text may speak of a drawn rule in words that we do not know."""
    return isinstance(rule, General) or not rule.cells_on(board)


class _Reader:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.notes = puzzle, puzzle.notes
        self.groups = _grouped(puzzle)
        self.is_twisted = re.search(TWISTS, tidied(self.notes.text)) is not None
        self.text = [] if is_plain(self.notes.text) else list(clauses(self.notes.text))
        self.corrections = [read_correction(each, self.groups) for each in self.notes.corrections]
        self.readings: list[Reading] = []
        self.vetoed: list[str] = []
        self.enforced = {rule.kind() for rule in puzzle.rules}
        self.used: dict[int, str] = {}
        """The drawings that have a meaning, each with the noun under which it got it."""
        corrected = {group for each in self.corrections for group in each.groups}
        nouns = [*_ORDER, *(group.noun for group in self.groups)]
        for group in sorted(self.groups, key=lambda g: (g not in corrected, nouns.index(g.noun))):
            if group == _TEXT:
                self.groups[group] = [Figure(BOARD, (), frozenset(), branches=self._kinds())]
            for claim, is_dictated in self._claims(group):
                self._read(group, claim, is_dictated)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return *self.puzzle.rules, *(rule for each in self.readings for rule in each.rules)

    def _kinds(self) -> tuple[tuple[Cell, ...], ...]:
        cells: dict[object, set[Cell]] = {}
        for rule in self.rules:
            kind = rule.total if isinstance(rule, XV) else rule.caption(self.puzzle.board)
            cells.setdefault(kind, set()).update(rule.cells_on(self.puzzle.board))
        return tuple(tuple(sorted(each)) for each in cells.values())

    def _claims(self, group: Group) -> Iterator[tuple[Claim, bool]]:
        """Corrections replace what was read of drawings. To the text they add."""
        dictated = [each.claim(group) for each in self.corrections if group in each.groups]
        yield from ((claim, True) for claim in dictated)
        if group == _TEXT and all(claim.phrase.meaning != NOTHING for claim in dictated):
            yield from ((claim, False) for claim in board_claims(self.text))
        elif not dictated and (group.noun in _OF_DIGITS or not self.is_twisted):
            yield from ((claim, False) for claim in claims_on(group, self.groups, self.text))

    def _read(self, group: Group, claim: Claim, is_dictated: bool) -> None:
        name = claim.phrase.meaning
        meaning = MEANINGS.get(name)
        figures = [
            figure
            for figure in self.groups[group]
            if (meaning and meaning.shares) or self._is_free(figure)
        ]
        if not figures or (meaning and meaning.needs_number and not claim.numbers):
            return
        made = [(f, self._rules(f, claim)) for f in meaning.gather(figures)] if meaning else []
        figures = [figure for figure, rules in made if rules] if meaning else figures
        rules = [rule for _, rules in made for rule in rules]
        subject = self._counted(group, figures)
        words = " ".join([name, *map(str, claim.numbers)])
        if not figures:
            if is_dictated:
                raise UsageError(f"{group.name(2, self.groups)} cannot be read as {words} here")
        elif not is_dictated and self._is_vetoed(rules):
            self.vetoed.append(f"{subject} as {words}, which the stored solution breaks")
        else:
            drawings = sorted({at for figure in figures for at in figure.drawings})
            self.used |= dict.fromkeys(drawings, group.noun)
            self.enforced |= {name, *(rule.kind() for rule in rules)}
            stated = [rule.among(self.puzzle.rules) for rule in rules]
            known = set(self.rules)
            fresh = tuple(rule for rule, same in zip(rules, stated) if same not in known)
            if fresh or drawings or is_dictated:
                self.readings.append(Reading(subject, words, fresh, tuple(drawings)))

    def _is_free(self, figure: Figure) -> bool:
        """Whether some drawing of it is not yet part of another figure."""
        nouns = {self.used.get(at, figure.noun) for at in figure.drawings}
        return not nouns or figure.noun in nouns

    def _rules(self, figure: Figure, claim: Claim) -> list[Rule]:
        board = self.puzzle.board
        with suppress(InputError, UsageError):
            rules = list(MEANINGS[claim.phrase.meaning].build(figure, claim.numbers, board))
            for rule in rules:
                rule.validate(board)
            return rules
        return []

    def _is_vetoed(self, rules: Sequence[Rule]) -> bool:
        board = self.puzzle.board
        if not (stored := stored_digits(self.notes, board)) or board.layers:
            return False
        rows = Rows(board, stored)
        others = self.rules
        try:
            return any(rule.among(others).violation(rows, board) for rule in rules)
        except (ValueError, IndexError):
            # Checks take for granted that rows and columns hold every digit.
            return True

    def _counted(self, group: Group, figures: Sequence[Figure]) -> str:
        if group == _TEXT:
            return group.name(1, ())
        count = sum(len(f.cells) if f.noun in ("cell", "circle") else 1 for f in figures)
        return f"{count} {group.name(count, self.groups)}"

    def unenforced(self) -> Iterator[str]:
        yield from self.vetoed
        seen = set(self.used)
        for group, figures in self.groups.items():
            left = [figure for figure in figures if figure.drawings - seen]
            if left and group.noun not in _LARGER:
                seen.update(at for figure in left for at in figure.drawings)
                yield self._counted(group, left)
        others = (each for at, each in enumerate(self.notes.drawings) if at not in seen)
        for noun, count in Counter(filter(None, map(_noun_of, others))).items():
            yield f"{count} {noun}{'s' * (count > 1)}"
        yield from _unread_keys(self.notes)
        board, words = self.puzzle.board, self.notes.text.lower()
        if not board.lines and re.search(r"\brows?\b|sudoku", words):
            yield "any rule about rows and columns"
        if not board.regions and re.search(r"\bbox|region|irregular", words):
            yield "any rule about boxes or regions"
        unread = [clause.written for clause in self.text if not self._is_understood(clause)]
        partly = (each.written for each in self.text if each.says_more and not each.is_aside)
        for sentence in dict.fromkeys([*unread, *partly]):
            quoted = f'"{shorten(sentence, _LONGEST_QUOTE, placeholder=" …")}"'
            yield quoted if sentence in unread else f"perhaps part of {quoted}"

    def _is_understood(self, clause: Clause) -> bool:
        implied = {each.instead_of for each in PHRASES if each.meaning in self.enforced}
        meanings = {claim.phrase.meaning for claim in clause.claims}
        return clause.is_aside or not meanings.isdisjoint(self.enforced | implied)


def _noun_of(drawing: Drawn) -> str | None:
    match drawing:
        case Cage():
            return "cage"
        case Label():
            return "text"
        case Patch():
            return None if is_backing(drawing) else "shape"
    return f"{colour_name(drawing.colour)} {'arrow' if drawing.head else 'stroke'}"


def _unread_keys(notes: Notes) -> Iterator[str]:
    for key, value in notes.extras:
        if key in _UNSEEN:
            yield _UNSEEN[key]
        elif key == "videos" and not notes.text.strip():
            yield "any rule that only the puzzle's video tells"
        elif value.strip('"') == "true" and not key.startswith(
            ("setting", "hide", "show", "norowcol")
        ):
            yield f"the key {key!r}"
