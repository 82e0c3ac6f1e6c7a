"""The opposite of a list of constraints."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from ..core.errors import InputError
from ..core.masks import full_mask
from .constraints import AllDifferent, AnyOf, Automaton, Connected, Only, Pair, Part, Sum
from .machines import Opposite


def negated(parts: Iterable[Part], size: int) -> tuple[Part, ...]:
    """Parts that hold just when at least one of these does not."""
    return AnyOf.of(option for part in parts for option in _ways_to_break(part, size))


def _ways_to_break(part: Part, size: int) -> list[tuple[Part, ...]]:
    anything = full_mask(size)
    match part:
        case Only():
            return [(Only(part.cell, anything ^ part.mask),)]
        case AllDifferent():
            equal = tuple(1 << at for at in range(size))
            return [(same,) for same in Pair.each(combinations(part.cells, 2), equal)]
        case Pair():
            return [(Pair(part.cells, tuple(anything ^ mask for mask in part.allowed)),)]
        case Sum():
            least = sum(min(weight, weight * size) for weight in part.weights)
            most = sum(max(weight, weight * size) for weight in part.weights)
            others = sorted(set(range(least, most + 1)).difference(part.totals))
            return [(Sum(part.cells, part.weights, tuple(others)),)]
        case Automaton():
            return [(Automaton(part.cells, Opposite(part.machine)),)]
        case Connected():
            return [(replace(part, apart=not part.apart),)]
        case AnyOf():
            return [tuple(each for option in part.options for each in negated(option, size))]
    raise InputError("unknown regions cannot be negated")
