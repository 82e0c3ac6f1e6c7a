"""What a puzzle carries beside its givens and rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .text import listed

if TYPE_CHECKING:
    from .drawings import Drawn

UNSTATED = "?"
"""In a stored solution, a cell that may hold anything."""

_PLAIN_PHRASES = (
    r"\b1 ?(?:-|–|to|through) ?\d+|\b\d+ ?[x×] ?\d+|\b\d+.cell|\bi\.? ?e\b|that.s it|have fun"
    r"|good luck|(?:without|with no|no) (?:repe\w+|digit repeats)|not repeat|cannot repeat"
)
_PLAIN_WORDS = """a all and any appear appears apply applies are be block blocks box boxes cell
    cells classic column columns contain contains digit digits each empty enjoy every exactly fill
    from grid in into irregular is it marked may must normal number numbers of once or ordinary
    outlined place placed region regions regular row rows rule rules same so standard such sudoko
    sudoku that the usual with within"""


def is_plain(text: str) -> bool:
    """Whether a rule text says no more than that normal rules apply."""
    words = re.findall(r"\w+", re.sub(_PLAIN_PHRASES, " ", text.lower()))
    if "same" in words and "repeat" not in text.lower():
        return False
    return set(words) <= set(_PLAIN_WORDS.split())


@dataclass(frozen=True)
class Reading:
    """What some drawings, or some words of the rule text, were taken to mean."""

    subject: str
    """As in "4 purple lines"."""
    meaning: str
    """As in "renban"."""
    rules: tuple[Any, ...] = ()
    """The puzzle's rules that come from it. The setter's drawings show them already."""
    drawings: tuple[int, ...] = ()
    """Positions in `Notes.drawings`."""

    def __str__(self) -> str:
        return f"{self.subject} as {self.meaning}"


@dataclass(frozen=True)
class Notes:
    """What the setter wrote and drew, and what we made of it. No solver reads it."""

    author: str = ""
    text: str = ""
    """The rules in the setter's own words."""
    drawings: tuple[Drawn, ...] = ()
    """From back to front."""
    solution: tuple[str, ...] = ()
    """Each cell's value as it was stored. It is only ever compared, never used as an answer."""
    extras: tuple[tuple[str, str], ...] = ()
    """Keys that only a player's program uses, such as fog, each with its value as JSON."""
    readings: tuple[Reading, ...] = ()
    corrections: tuple[str, ...] = ()
    """The readings that the user dictated."""
    not_enforced: tuple[str, ...] = ()
    """Drawings and sentences that no rule stands for, in words."""
    is_trusted: bool = False
    """Whether the user asked for verdicts on the puzzle as it was read. No file says so."""

    @property
    def doubtful(self) -> bool:
        """Whether the puzzle's rules may differ from those that its setter meant."""
        return bool(self.drawings or self.not_enforced or (self.text and not is_plain(self.text)))

    @property
    def holds_back(self) -> bool:
        """Whether a verdict against the puzzle is to be reported as `unknown`."""
        return self.doubtful and not self.is_trusted

    def summary(self) -> Iterator[str]:
        if self.readings:
            yield f"read {listed(self.readings)}"
        if self.not_enforced:
            yield f"not enforced: {'; '.join(self.not_enforced)}"

    def shows(self, rule: object) -> bool:
        """Whether the rule was read from the setter's drawings or text, and needs no painting."""
        return any(rule in reading.rules for reading in self.readings)

    def contradicts(self, values: Sequence[int]) -> bool:
        """Whether the stored solution differs from the cells' values."""
        return any(each not in (UNSTATED, str(value)) for each, value in zip(self.solution, values))
