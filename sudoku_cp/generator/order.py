"""What the user asked for, checked before any work starts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from math import inf
from random import Random
from typing import TYPE_CHECKING, SupportsFloat, TypedDict

from ..backends import FASTEST, Trait, backend_class, having
from ..core.arguments import one_or_several, require
from ..core.errors import UsageError
from ..puzzle import Puzzle, Size
from ..translate import translate
from .boards import BOARD_RULES, CLUE_RULES, DRAWN_RULES, board_for
from .filling import is_shuffled
from .isomorphism import is_plain
from .patterns import Pattern, pattern_for
from .symmetry import Orbits, images_of, orbits_of, possible_counts

if TYPE_CHECKING:
    from ..rules import Rule

_FEWEST_CLUES = {4: 4, 6: 8, 9: 17}
"""Proved by exhaustive search, for plain boards."""
_MOST_MINIMAL_CLUES = {4: 6, 9: 40}
"""Proved for 4x4; for 9x9, the most that anyone has found."""
_HARDEST_USUAL = {16: 2.4, 25: 4.9, 36: 4.9}
"""With drawn clues, by the number of cells."""
_RATINGS = (1.0, 11.9)


@dataclass(frozen=True)
class Grading:
    """The difficulty that is wanted. Both bounds are inclusive."""

    lowest: float
    highest: float
    technique: str | None
    """A technique that the rating must use, or the hints if ratings leave it out."""
    as_hardest: bool
    """Whether it must also be the hardest step."""


@dataclass(frozen=True)
class Order:
    blank: Puzzle
    """The board and its fixed rules."""
    drawn: frozenset[str]
    backend: str
    filler: str
    """The back end that finishes random grids."""
    orbits: Orbits
    images: tuple[int, ...]
    """Where the symmetry takes each cell."""
    minimal: bool
    clues: tuple[int, ...] | None
    """The numbers of clues that will do, in rising order."""
    grading: Grading | None
    pattern: Pattern | None = None

    @property
    def is_plain(self) -> bool:
        return is_plain(self.blank) and not self.drawn

    @property
    def suits_kernel(self) -> bool:
        is_classic = self.blank.is_classic and not self.drawn
        return is_classic and self.backend in having(Trait.CLASSIC_KERNEL)

    @property
    def draws_clues(self) -> bool:
        return not self.drawn.isdisjoint(CLUE_RULES)

    @property
    def is_long_shot(self) -> bool:
        """Whether it asks drawn clues for a rating that they seldom reach on so small a board."""
        hardest = _HARDEST_USUAL.get(self.blank.board.cell_count, inf)
        return self.draws_clues and self.grading is not None and self.grading.lowest > hardest

    @property
    def salt(self) -> str:
        """Joins the seed, so that orders which differ in grade or clues draw different grids."""
        if self.grading is None:
            return f"/{sorted(self.drawn)}" if self.draws_clues else ""
        rules = sorted([*map(str, self.blank.rules), *self.drawn])
        return f"/{astuple(self.grading)}/{rules}/{self.orbits}/{self.minimal}/{self.clues}"

    def clue_fault(self, count: int) -> int:
        """How many clues too many or too few this is."""
        return min(abs(count - wanted) for wanted in self.clues) if self.clues else 0

    def fewest_clues(self, rng: Random) -> int:
        """Where digging stops, for one sample."""
        board = self.blank.board
        if self.minimal:
            return 0
        if self.clues:
            return rng.choice(self.clues)
        if board.size == 4 and board.is_square and not self.blank.rules:
            # Digging to the end gives only a few dozen different puzzles.
            return rng.randint(4, 8)
        # On a large board the last few clues take nearly all the time.
        share = (0.26 if board.regions else 0.39) + 0.009 * board.size
        return round(board.cell_count * share) if board.size > 12 else 0


class Demands(TypedDict, total=False):
    """The options of `place_order`, for the functions that pass them on."""

    size: Size
    rules: Iterable[Rule | str] | str
    backend: str
    symmetry: str
    minimal: bool
    clues: int | str | tuple[int, int] | None
    difficulty: str | None
    min_rating: float | None
    max_rating: float | None
    requires: str | None
    pattern: Puzzle | str | None


def place_order(
    *,
    size: Size = 9,
    rules: Iterable[Rule | str] | str = (),
    backend: str = "auto",
    symmetry: str = "none",
    minimal: bool = False,
    clues: int | str | tuple[int, int] | None = None,
    difficulty: str | None = None,
    min_rating: float | None = None,
    max_rating: float | None = None,
    requires: str | None = None,
    pattern: Puzzle | str | None = None,
) -> Order:
    """Raises UsageError for an order that is known to be impossible."""
    wanted = [*map(_known, one_or_several(rules))]
    require("symmetry", symmetry, str, "a name")
    drawn = frozenset(name for name in DRAWN_RULES if name in wanted)
    board = board_for(size, [name for name in wanted if isinstance(name, str)])
    fixed = [rule for rule in wanted if rule not in (*DRAWN_RULES, *BOARD_RULES)]
    blank = Puzzle.empty(board).with_rules(*fixed)
    orbits = orbits_of(symmetry, board)
    counts = None if clues is None else _clue_counts(clues, orbits)
    cells = None if pattern is None else pattern_for(pattern, blank, not drawn, orbits)
    if cells is not None:
        if counts and len(cells) not in counts:
            raise UsageError(f"the pattern has {len(cells)} clues, not {clues}")
        counts = (len(cells),)
    if "killer" in drawn and counts and counts[0] > 0:
        raise UsageError("a generated killer has no givens, so it takes no pattern or clue count")
    if cells is not None and (names := drawn.intersection(CLUE_RULES)):
        raise UsageError(f"a generated {min(names)} puzzle takes no pattern of givens")
    if "sandwich" in drawn and not (len(board.grids) == 1 and board.lines and board.is_square):
        raise UsageError("sandwich sums can be generated only on one square grid")
    if counts and not drawn and not fixed:
        counts = _within_known_bounds(counts, blank, minimal)
    grading = _grading(difficulty, min_rating, max_rating, requires)
    if grading and grading.technique and not (drawn or fixed or board.jigsaw):
        _refuse_variant_technique(grading.technique)
    return Order(
        blank,
        drawn,
        backend_for(backend, _with_a_cage(blank) if drawn else blank),
        backend if drawn else _filler(backend, blank),
        orbits,
        images_of(symmetry, board),
        minimal,
        counts,
        grading,
        cells,
    )


def _refuse_variant_technique(name: str) -> None:
    from ..logic.catalog import FAMILIES

    if name in FAMILIES["variants"]:
        raise UsageError(f"{name} is a technique for variants, so the order needs a rule")


def _known(rule: Rule | str) -> Rule | str:
    """A name in our spelling."""
    if not isinstance(rule, str):
        return rule
    from ..rules import KINDS, WHOLE_BOARD, kind_named

    choices = [*WHOLE_BOARD, *DRAWN_RULES, *BOARD_RULES]
    if (name := kind_named(rule).lower()) not in choices:
        fault = f"cannot generate the {name} rule" if name in KINDS else f"unknown rule {rule!r}"
        raise UsageError(f"{fault}; choose from {', '.join(choices)}")
    return name


def backend_for(backend: str, puzzle: Puzzle) -> str:
    """The back end that will answer the second-solution questions."""
    if backend == "auto":
        return FASTEST
    chosen = backend_class(backend)
    if not chosen.complete:
        raise UsageError(f"the {backend} back end can stall, so it cannot prove a puzzle unique")
    if reason := chosen.refusal(translate(puzzle)):
        raise UsageError(f"the {backend} back end {reason}")
    return backend


def _filler(backend: str, blank: Puzzle) -> str:
    """A small board's grid depends on the solver that finishes it, and seeds are known by mrv's."""
    return "mrv" if backend == "auto" and blank.size < 9 and is_shuffled(blank) else backend


def _with_a_cage(blank: Puzzle) -> Puzzle:
    """Stands in for the variants that are yet to be drawn."""
    from ..rules import Killer

    return blank.with_rules(Killer(blank.board.cells[:2], 3))


def _clue_counts(clues: int | str | tuple[int, int], orbits: Orbits) -> tuple[int, ...]:
    text = "-".join(map(str, clues)) if isinstance(clues, tuple) else str(clues)
    match = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", text.replace(" ", ""))
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise UsageError(f"clues must be a number or a rising range such as 24-28, not {text!r}")
    possible = possible_counts(orbits)
    counts = tuple(n for n in possible if int(match[1]) <= n <= int(match[2] or match[1]))
    if not counts:
        cause = "symmetry" if int(match[1]) <= possible[-1] else "board"
        raise UsageError(f"no puzzle with this {cause} has {text} clues")
    return counts


def _within_known_bounds(counts: tuple[int, ...], blank: Puzzle, minimal: bool) -> tuple[int, ...]:
    board = blank.board
    plain_size = board.size if is_plain(blank) else 0
    # Two digits that are never given could be swapped, whatever the size.
    fewest = _FEWEST_CLUES.get(plain_size, board.size - 1)
    if counts[-1] < fewest:
        raise UsageError(f"a {board} puzzle needs at least {fewest} clues to have one solution")
    # In a minimal puzzle no house that holds every digit is full.
    full_rows = board.size if board.is_square else 0
    most = _MOST_MINIMAL_CLUES.get(plain_size, board.cell_count - full_rows)
    if minimal and counts[0] > most:
        raise UsageError(f"no minimal {board} puzzle with more than {most} clues is known")
    return tuple(count for count in counts if count >= fewest)


def _grading(
    difficulty: str | None, lowest: float | None, highest: float | None, requires: str | None
) -> Grading | None:
    if (difficulty, lowest, highest, requires) == (None,) * 4:
        return None
    from ..logic.catalog import RATED, technique_named
    from ..logic.rating import LEVELS
    from ..logic.tridagon import TRIDAGON

    require("difficulty", difficulty, str | None, "a name")
    require("min_rating", lowest, SupportsFloat | None, "a number")
    require("max_rating", highest, SupportsFloat | None, "a number")
    require("requires", requires, str | None, "the name of one technique")
    if difficulty is not None and difficulty not in LEVELS:
        raise UsageError(f"unknown difficulty {difficulty!r}; choose from {', '.join(LEVELS)}")
    floor, ceiling = LEVELS[difficulty] if difficulty else (0.0, inf)
    # With the user's value first, a NaN survives and is refused below.
    floor, ceiling = max(lowest or 0.0, floor), min(inf if highest is None else highest, ceiling)
    name, as_hardest = None, False
    if requires is not None:
        technique = technique_named(requires)
        if technique.name == TRIDAGON:
            raise UsageError("a tridagon is too rare to generate; `hunt --aim depth` breeds them")
        name, floor = technique.name, max(floor, technique.lowest)
        if difficulty is None and highest is None and floor <= technique.highest:
            # The scale may need chains in place of a technique that it leaves out.
            ceiling = technique.highest if technique in RATED else LEVELS["diabolical"][1]
            as_hardest = True
    tenths = (tenth / 10 for tenth in range(round(10 * _RATINGS[0]), round(10 * _RATINGS[1]) + 1))
    if not any(floor <= rating <= ceiling for rating in tenths):
        raise UsageError(
            "no rating meets all of these demands; ratings run from {} to {}".format(*_RATINGS)
        )
    return Grading(float(floor), float(ceiling), name, as_hardest)
