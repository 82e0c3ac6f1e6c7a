"""What a technique is."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from math import inf

from .position import Position
from .step import Step

Finder = Callable[[Position], Iterable[Step]]


@dataclass(frozen=True)
class Technique:
    name: str
    lowest: float
    """The difficulty of its easiest step, which decides when it is tried."""
    find: Finder
    """Reports steps, the easiest first, and changes nothing. Only the first is asked for."""
    _: KW_ONLY
    highest: float = inf
    """The most that one of its steps scores on a 9x9."""
    needs_unique: bool = False
    """Whether to leave it out for a puzzle with several solutions."""
