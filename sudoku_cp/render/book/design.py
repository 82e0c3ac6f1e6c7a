"""What a book holds, and the choices that shape its pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...core.errors import UsageError
from ...core.text import listed
from ...logic.rating import LEVELS
from ...logic.worked_example import WorkedExample
from ...puzzle import Solution
from ..sheet import Lettering
from .paper import ANSWERS_PER_PAGE, PER_PAGE, Paper
from .typeface import Typeface


class Least(NamedTuple):
    """The smallest type that a grid may have, in points."""

    digit: float
    cage_sum: float


class Sizes(NamedTuple):
    text: float
    small_text: float
    puzzles: Least
    answers: Least
    lettering: Lettering


_PLAIN = Sizes(11, 9, Least(9.5, 5.5), Least(6.5, 5), Lettering(0.62, 0.5, 0.3, is_unabridged=True))
_CHAPTERED = _PLAIN._replace(puzzles=Least(12, 9))
LARGE = Sizes(16, 16, Least(16, 12), Least(16, 12), Lettering(0.72, 0.46, 0.34, is_unabridged=True))


@dataclass(frozen=True)
class Design:
    title: str
    author: str
    copyright: str
    introduction: str
    chapters: bool
    rising: bool
    level_names: Mapping[str, str]
    large_print: bool
    per_page: int
    answers_per_page: int | None
    paper: Paper
    typeface: Typeface

    def __post_init__(self) -> None:
        if self.per_page not in PER_PAGE:
            raise UsageError(
                f"a page holds {listed(PER_PAGE, 'or')} puzzles, not {self.per_page!r}"
            )
        if self.answers_per_page not in (None, *ANSWERS_PER_PAGE):
            raise UsageError(
                f"a page holds {listed(ANSWERS_PER_PAGE, 'or')} answers, "
                f"not {self.answers_per_page!r}"
            )
        for level, name in self.level_names.items():
            if level not in LEVELS:
                raise UsageError(f"a level is {listed(LEVELS, 'or')}, not {level!r}")
            if not name.strip():
                raise UsageError(f"the name of the level {level} is empty")
            self.typeface.check(name, f"the name of the level {level}")
        for text in ("title", "author", "copyright", "introduction"):
            self.typeface.check(getattr(self, text), f"the {text}")

    def level_name(self, level: str | None) -> str:
        return self.level_names.get(level, level.capitalize()) if level else ""

    @property
    def is_structured(self) -> bool:
        """Whether it has contents, right-hand openings and the page of each answer."""
        return bool(self.chapters or self.author or self.copyright or self.introduction)

    @property
    def sizes(self) -> Sizes:
        return LARGE if self.large_print else _CHAPTERED if self.chapters else _PLAIN


class NumberedPuzzle(NamedTuple):
    number: int
    solution: Solution
    level: str | None


class Chapter(NamedTuple):
    title: str
    puzzles: Sequence[NumberedPuzzle]
    example: WorkedExample | None = None
