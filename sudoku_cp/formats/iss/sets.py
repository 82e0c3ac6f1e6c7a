"""Constraints that count the digits in a set of cells."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod

from ... import rules
from ...core.errors import InputError
from ...core.text import listed
from .building import (
    Cells,
    Lowering,
    Rules,
    along,
    described,
    machine,
    never,
)
from .layout import Layout
from .notation import Arguments, whole_number

_MOST_JOINT_STATES = 128
"""One automaton for all listed digits prunes more than one for each, but grows as their product."""


def _contain_at_least(given: Arguments, layout: Layout) -> Rules:
    digits = _digit_list(given)
    return _at_least(digits, given.cells(), layout)


def _at_least(digits: list[int], cells: Cells, layout: Layout) -> Rules:
    parts = _containing(Counter(digits), False, cells, layout)
    sentence = "The cells hold each listed digit at least as often as it is listed."
    return described(parts, "required digits", sentence, "cage", _label(digits))


def _contain_exact(given: Arguments, layout: Layout) -> Rules:
    digits = _digit_list(given)
    parts = _containing(Counter(digits), True, given.cells(), layout)
    sentence = "The cells hold each listed digit exactly as often as it is listed."
    return described(parts, "counted digits", sentence, "cage", _label(digits))


def _look_and_say(given: Arguments, layout: Layout) -> Rules:
    clue, cells = given.word("a clue"), given.cells()
    if not re.fullmatch("(?:[0-9][0-9])+", clue):
        raise InputError("expected pairs of figures, each a count and a digit")
    said = {(int(digit), int(times)) for times, digit in zip(clue[::2], clue[1::2])}
    is_consistent = len(said) == len(dict(said))
    parts = _containing(dict(said), True, cells, layout) if is_consistent else [never(layout)]
    sentence = "Read the clue aloud: 23 means that the cage holds exactly two 3s."
    return described(parts, "look-and-say cage", sentence, "cage", clue)


def _quad(given: Arguments, layout: Layout) -> Rules:
    corner, digits = given.cell(), [whole_number(word, 0) for word in given.rest()]
    around = (layout.beside(corner, down, right) for down in (0, 1) for right in (0, 1))
    cells = tuple(filter(None, around))
    if len(cells) < 4:
        raise InputError(f"{corner} is not the top left cell of a 2x2 square")
    if rule := layout.fitting(rules.Quadruple, cells, digits):
        yield rule
    elif digits:
        yield from _at_least(digits, cells, layout)


def _digit_list(given: Arguments) -> list[int]:
    return [whole_number(word, 0) for word in given.word("digits").split("_")]


def _label(digits: list[int]) -> str:
    counts = Counter(digits).items()
    return ",".join(f"{n}×{digit}" if n > 3 else ",".join([str(digit)] * n) for digit, n in counts)


def _containing(
    times: dict[int, int], is_exact: bool, cells: Cells, layout: Layout
) -> list[rules.Rule]:
    wanted = tuple(sorted(each for each in times.items() if each[0] in layout.values))
    total = sum(times.values())
    if total > len(cells) or total > sum(count for _, count in wanted):
        return [never(layout)]
    if len(wanted) < 2 or prod(count + 1 for _, count in wanted) <= _MOST_JOINT_STATES:
        return [along(cells, _collector(wanted, is_exact, layout.values))]
    in_all = range(total, (total if is_exact else len(cells)) + 1)
    apart = [along(cells, _collector((each,), is_exact, layout.values)) for each in wanted]
    return [*apart, rules.Count(tuple(cells), tuple(dict(wanted)), tuple(in_all))]


@lru_cache(maxsize=64)
def _collector(
    wanted: tuple[tuple[int, int], ...], is_exact: bool, values: range
) -> rules.Automaton:
    """The state is how many of each wanted digit are still to come."""
    places = {digit: at for at, (digit, _) in enumerate(wanted)}

    def step(left: tuple[int, ...], value: int) -> tuple[int, ...] | None:
        if (at := places.get(value)) is None:
            return left
        if not left[at]:
            return None if is_exact else left
        return *left[:at], left[at] - 1, *left[at + 1 :]

    return machine(values, [tuple(count for _, count in wanted)], step, lambda left: not any(left))


def _same_values(given: Arguments, layout: Layout) -> Rules:
    count, cells = given.number(1), given.cells()
    length, rest = divmod(len(cells), min(count, len(cells)))
    if rest:
        raise InputError(f"{len(cells)} cells do not make {count} sets of one size")
    sets = [cells[at : at + length] for at in range(0, len(cells), length)]
    sentence = f"These hold the same digits: {listed(' '.join(map(str, each)) for each in sets)}."
    return described(same_digits(sets, layout), "matching sets", sentence, "shading")


def same_digits(sets: Sequence[Cells], layout: Layout) -> Rules:
    """The sets, all of one size, hold each digit equally often."""
    for other in sets[1:]:
        left, right = Counter(sets[0]), Counter(other)
        pairs = list(zip((left - right).elements(), (right - left).elements()))
        if len(pairs) == 1:
            yield rules.Clone(pairs[0][:1], pairs[0][1:])
        elif pairs:
            in_turn = [cell for pair in pairs for cell in pair]
            for digit in layout.values:
                yield along(in_turn, _as_often(digit, len(pairs), layout.values))
            # This follows, but a solver that looks at one digit at a time cannot tell.
            yield rules.Sum(tuple(in_turn), (0,), (1, -1) * len(pairs))


@lru_cache(maxsize=64)
def _as_often(digit: int, length: int, values: range) -> rules.Automaton:
    """Reads two sets in turn. The state is whose turn it is, and the first one's lead."""

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        sign, lead = state
        lead += sign * (value == digit)
        return (-sign, lead) if abs(lead) <= (length + 1) // 2 else None

    return machine(values, [(1, 0)], step, lambda state: state[1] == 0)


def _counting_circles(given: Arguments, layout: Layout) -> Rules:
    yield rules.CountingCircles(given.cells())


def _count_distinct(given: Arguments, layout: Layout) -> Rules:
    counter, cells = given.cell(), tuple(dict.fromkeys(given.cells()))
    yield rules.Count(cells, counter=counter, distinct=True, name="count of different digits")


def _connected_values(given: Arguments, layout: Layout) -> Rules:
    group, digits, size = given.word("a group"), tuple(_digit_list(given)), given.optional()
    if group not in layout.groups:
        raise InputError(f"no .Var declares the group {group[:20]!r}")
    cells = layout.groups[group]
    # ISS, unlike us, does not count an empty set as connected.
    count = rules.Count(cells, digits, (whole_number(size, 1) if size else 0,))
    parts = [rules.Connected(digits, cells), count if size else rules.Not(count)]
    where = f" in the layer {cells[0].layer}" if group else ""
    sentence = f"The cells that hold {listed(digits, 'or')}{where} form one connected group"
    return described(parts, "connected group", f"{sentence}{size and f' of {size}'}.", "none")


LOWERINGS: dict[str, Lowering] = {
    "ContainAtLeast": _contain_at_least,
    "ContainExact": _contain_exact,
    "LookAndSay": _look_and_say,
    "Quad": _quad,
    "SameValues": _same_values,
    "CountingCircles": _counting_circles,
    "CountDistinct": _count_distinct,
}
OUTERMOST: dict[str, Lowering] = {"ConnectedValues": _connected_values}
