"""A puzzle's rules, in the pieces that a player considers at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...core.text import listed
from ...model import AllDifferent, Constraint, Only, Part
from ...rules import Rule
from ..layout import Layout, Zone, bits_of

_MOST_CELLS = 40
"""A rule over more cells, or over the whole board, is taken one constraint at a time."""


@dataclass(frozen=True, eq=False)
class Clue:
    name: str
    parts: tuple[Constraint, ...]
    rule: Rule | None = None
    origin: str = ""
    """For a sum that follows from others, how: the start of a sentence."""
    zones: tuple[Zone, ...] = ()
    sources: tuple["Clue", ...] = ()
    """For clues taken together, those clues."""
    is_everywhere: bool = False
    """Whether it is a piece of a rule over the whole board, which nothing marks."""

    @property
    def is_joint(self) -> bool:
        return bool(self.sources)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def cells(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(cell for part in self.parts for cell in part.cells))

    @cached_property
    def bits(self) -> int:
        return bits_of(self.cells)


def is_among_peers(part: Part, peers: Mapping[int, int] | Sequence[int]) -> bool:
    """Whether it says only that peers differ."""
    cells = bits_of(part.cells)
    return isinstance(part, AllDifferent) and all(cells & ~peers[c] == 1 << c for c in part.cells)


def together(clues: Iterable[Clue]) -> Clue:
    sources = tuple(clues)
    parts = tuple(part for clue in sources for part in clue.parts)
    return Clue(listed(dict.fromkeys(clue.name for clue in sources)), parts, sources=sources)


@lru_cache(maxsize=16)
def clues_of(layout: Layout) -> list[Clue]:
    """Those that say more than that digits differ, which the layout's peers say already."""
    clues = (clue for rule in layout.rules for clue in _pieces(rule, layout))
    return [clue for clue in clues if not all(isinstance(p, AllDifferent) for p in clue.parts)]


def _pieces(rule: Rule, layout: Layout) -> Iterator[Clue]:
    name = str(rule)
    parts = tuple(part for part in rule.translate(layout.board) if not isinstance(part, Only))
    whole = Clue(name, parts, rule)
    is_marked = bool(rule.cells_on(layout.board))
    if is_marked and len(whole.cells) <= _MOST_CELLS:
        yield whole
    else:
        yield from (Clue(name, (part,), rule, is_everywhere=not is_marked) for part in parts)
