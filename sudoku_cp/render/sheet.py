"""What the rules of one puzzle are drawn on."""

from collections import Counter
from collections.abc import Hashable
from enum import IntEnum
from typing import NamedTuple

from ..core.board import Cell
from ..puzzle import Puzzle
from ..rules.base import Caption
from .shapes import Shape, Text

FINE = 0.022
"""The width of a cage, a ring or a small arrow."""


class Plane(IntEnum):
    """From back to front."""

    SHADING = 0
    LINES = 1
    FIGURES = 2
    GRID = 3
    LABELS = 4


class Lettering(NamedTuple):
    """How a picture is written on. Sizes are shares of a cell's side."""

    digit: float = 0.62
    caged_digit: float = 0.62
    """On a board with cages, where a digit must leave room for a sum."""
    cage_sum: float = 0.26
    is_unabridged: bool = False
    """Whether a caption describes every rule, however many there are."""


ON_SCREEN = Lettering()


class Sheet:
    def __init__(self, puzzle: Puzzle, lettering: Lettering = ON_SCREEN) -> None:
        self.puzzle = puzzle
        self.lettering = lettering
        self.board = puzzle.board
        self.rule_classes = set(map(type, puzzle.rules))
        self.has_cages = False
        """Whether pencil marks must keep clear of the cells' edges."""
        self.tagged: set[Cell] = set()
        """The cells in which they must keep clear of a label at the bottom."""
        self.captions: dict[Caption, bool] = {}
        """What a player is told, and whether players know it by its name alone."""
        self._shapes: list[list[Shape]] = [[] for _ in Plane]
        self._claims: Counter[Hashable] = Counter()

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(shape for shapes in self._shapes for shape in shapes)

    @property
    def familiar(self) -> list[Caption]:
        """The captions whose names are enough for a player."""
        return [caption for caption, is_familiar in self.captions.items() if is_familiar]

    @property
    def unfamiliar(self) -> list[Caption]:
        return [caption for caption, is_familiar in self.captions.items() if not is_familiar]

    @property
    def familiar_names(self) -> str:
        """As a list in which no name can be broken across lines."""
        names = dict.fromkeys(caption.name for caption in self.familiar)
        return ", ".join(name.replace(" ", "\N{NO-BREAK SPACE}") for name in names)

    @property
    def text(self) -> str:
        """All its labels and captions."""
        labels = (shape.text for shape in self.shapes if isinstance(shape, Text))
        return " ".join([*labels, *map(" ".join, self.captions)])

    @property
    def digit_size(self) -> float:
        size = self.lettering.caged_digit if self.has_cages else self.lettering.digit
        has_two_figures = self.puzzle.size > 9 and not self.puzzle.symbols
        return size - 0.08 if has_two_figures else size

    def shapes_at(self, plane: Plane) -> tuple[Shape, ...]:
        return tuple(self._shapes[plane])

    def add(self, plane: Plane, *shapes: Shape) -> None:
        self._shapes[plane] += shapes

    def explain(
        self, name: str, sentence: str, *, key: str | None = None, is_familiar: bool = True
    ) -> None:
        """`key` is the letter by which its marks can be told from others."""
        self.captions[Caption(f"{name} ({key})" if key else name, sentence)] = is_familiar

    def claim(self, *places: Hashable) -> int:
        """Tell how many marks came to these places first, so that this one can step aside."""
        earlier = max(self._claims[place] for place in places)
        for place in places:
            self._claims[place] = earlier + 1
        return earlier
