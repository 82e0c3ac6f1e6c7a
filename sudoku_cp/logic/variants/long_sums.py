"""What a sum excludes when it has too many fillings to list.

Its cells are split into groups that cannot repeat a digit, and each group offers the totals that
different digits can make. A family of digit sets is an integer: bit s stands for the set s.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ...core.masks import digits_in
from ...model import Sum
from ..layout import Layout, bits_of, cells_in

_MOST_DIGITS = 16
"""Beyond this, families are too large."""


class Group(NamedTuple):
    weight: int
    cells: tuple[int, ...]


def groups_of(part: Sum, layout: Layout) -> list[Group]:
    """Cells of one weight that see each other, the largest groups first."""
    groups = []
    for weight in sorted(set(part.weights) - {0}, reverse=True):
        left = bits_of(cell for cell, each in zip(part.cells, part.weights) if each == weight)
        while left:
            best = max((z.bits & left for z in layout.all_zones), key=int.bit_count, default=0)
            if all(left & ~layout.peers[cell] == 1 << cell for cell in cells_in(left)):
                best = left
            best = best or left & -left
            groups.append(Group(weight, tuple(cells_in(best))))
            left ^= best
    return groups


def fits(layout: Layout, part: Sum) -> bool:
    return layout.board.size <= _MOST_DIGITS and sum(map(abs, part.weights)) < 2000


def totals_of(masks: Sequence[int], size: int) -> list[int]:
    """What different digits from these masks can add up to."""
    return _forward(tuple(masks), size)[1]


def narrow_sum(part: Sum, groups: list[Group], masks: dict[int, int], size: int) -> bool:
    """Narrows `masks` in place. False if the sum cannot be met."""
    locals_ = [tuple([masks[cell] for cell in cells]) for _, cells in groups]
    all_totals = [totals_of(local, size) for local in locals_]
    if not all(all_totals):
        return False
    ends = [sorted((w * each[0], w * each[-1])) for (w, _), each in zip(groups, all_totals)]
    if part.total is not None and _has_slack(ends, part.total):
        return True
    # Sets of running totals are bit sets, so each term is counted from its least value.
    floor, reached, terms = 0, [1], []
    for (weight, _), totals, (least, _) in zip(groups, all_totals, ends):
        floor += least
        terms.append([(total, weight * total - least) for total in totals])
        after = 0
        for _, shift in terms[-1]:
            after |= reached[-1] << shift
        reached.append(after)
    last = reached.pop()
    wanted = last & sum(1 << t - floor for t in part.totals if 0 <= t - floor < last.bit_length())
    if not wanted:
        return False
    for (_, cells), local, options in zip(groups[::-1], locals_[::-1], terms[::-1]):
        before, earlier, kept = reached.pop(), 0, []
        for total, shift in options:
            if fitting := wanted >> shift & before:
                earlier |= fitting
                kept.append(total)
        wanted = earlier
        masks.update(zip(cells, _backward(local, tuple(kept), size)))
    return True


def _has_slack(ends: list[list[int]], total: int) -> bool:
    """Whether any group can take its least or greatest total, with the others making up for it."""
    widest = max((most - least for least, most in ends), default=0)
    return sum(least for least, _ in ends) + widest <= total <= sum(m for _, m in ends) - widest


@cache
def _families(size: int) -> tuple[list[int], dict[int, int]]:
    """The sets that lack each digit, and the sets with each total."""
    lacking, by_total = [0], {0: 1}
    for digit in range(1, size + 1):
        width = 1 << digit - 1
        lacking = [family | family << width for family in lacking] + [(1 << width) - 1]
        for total, family in list(by_total.items()):
            by_total[total + digit] = by_total.get(total + digit, 0) | family << width
    return lacking, dict(sorted(by_total.items()))


@lru_cache(maxsize=1 << 14)
def _forward(masks: tuple[int, ...], size: int) -> tuple[list[int], list[int]]:
    """The sets that the first cells can hold, for each number of cells; and the totals of all."""
    lacking, by_total = _families(size)
    layers = [1]
    for mask in masks:
        family = 0
        for digit in digits_in(mask):
            family |= (layers[-1] & lacking[digit]) << (1 << digit - 1)
        layers.append(family)
    return layers, [total for total, family in by_total.items() if family & layers[-1]]


@lru_cache(maxsize=1 << 14)
def _backward(masks: tuple[int, ...], totals: tuple[int, ...], size: int) -> list[int]:
    lacking, by_total = _families(size)
    layers = _forward(masks, size)[0]
    alive, kept = layers[-1] & sum(by_total[total] for total in totals), []
    for mask, layer in zip(masks[::-1], layers[-2::-1]):
        earlier = left = 0
        for digit in digits_in(mask):
            if sets := alive >> (1 << digit - 1) & lacking[digit] & layer:
                earlier |= sets
                left |= 1 << digit - 1
        alive = earlier
        kept.append(left)
    return kept[::-1]
