"""Full rank: every row and column, read from either end as a number, has a place in their order.

Each side has exactly one line that starts with a given digit. So a clue fixes its line's first
digit, and says how many of its three rivals, one on each other side, are smaller.
"""

from functools import lru_cache, partial
from itertools import chain, combinations, product

from ... import rules
from ...core.board import Cell
from ...core.errors import InputError
from .building import Lowering, Rules, along, described, holding, machine, never
from .layout import Layout, Workings
from .notation import Arguments
from .outside import Sight, sight

_SIDES = ("left", "right", "top", "bottom")
_SMALLER, _EQUAL, _LARGER = range(3)
_LAYER = "rank-order"


def _ties(layout: Layout) -> str:
    """Which lines may be equal: none, only those without a clue, or any."""
    if not layout.board.is_square or layout.board.size < 3:
        raise InputError("ranks need a square grid from 3x3 up, with as many digits as rows")
    stated = [each.arguments[:1] for each in layout.clauses["FullRankTies"]]
    return "any" if ["any"] in stated else "none" if ["none"] in stated else "only-unclued"


def _full_rank(given: Arguments, layout: Layout) -> Rules:
    seen, rank = sight(given.word("a line"), given.word("an end"), layout), given.number(1)
    ties, values = _ties(layout), layout.values
    if rank > 4 * len(values):
        return iter([never(layout)])
    first, below = values[(rank - 1) // 4], (rank - 1) % 4
    meaning = "Whether a ranked line's rival is smaller, equal or larger."
    layout.workings.setdefault(_LAYER, Workings(3, meaning))
    orders = tuple(
        layout.worked_out(_LAYER, (seen, first, side), partial(_order, seen, first, side, layout))
        for side in _SIDES
        if side != seen.side
    )
    parts = [
        holding(seen.cells(layout)[0], [first]),
        rules.Count(orders, (values[_SMALLER],), (below,)),
    ]
    if ties != "any":
        parts += [holding(order, [values[_SMALLER], values[_LARGER]]) for order in orders]
    sentence = (
        f"Read each row and column from either end as a number: {rank - 1} are smaller than {seen}"
        + ("." if ties == "any" else ", and none equals it.")
    )
    return described(parts, "rank clue", sentence, "text", f"#{rank}")


def _order(seen: Sight, first: int, side: str, layout: Layout, order: Cell) -> Rules:
    """`order` tells how the line on `side` that starts with `first` goes on, against `seen`."""
    own, comparer = seen.cells(layout)[1:], _comparer(first, layout.values)
    for line in range(1, len(layout.values) + 1):
        start, *rest = Sight(side, line).cells(layout)
        yield along((start, order, *chain.from_iterable(zip(rest, own))), comparer)


@lru_cache(maxsize=32)
def _comparer(first: int, values: range) -> rules.Automaton:
    """Reads a digit and, if that is `first`, a claimed order and two numbers' figures in turn."""
    State = str | tuple[int, int | None]

    def step(state: State, value: int) -> State | None:
        match state:
            case "start":
                return "claim" if value == first else "settled"
            case "claim":
                return (value - values[0], None) if value in values[:3] else None
            case int(claim), None:
                return claim, value
            case int(claim), int(rival):
                if rival == value:
                    return claim, None
                return "settled" if claim == (_SMALLER if rival < value else _LARGER) else None
        return state

    starts: list[State] = ["start"]
    return machine(values, starts, step, lambda state: state in ("settled", (_EQUAL, None)))


def _full_rank_ties(given: Arguments, layout: Layout) -> Rules:
    if given.word("none, only-unclued or any") != _ties(layout):
        raise InputError("expected none, only-unclued or any")
    if _ties(layout) == "none":
        sights = (Sight(*each) for each in product(_SIDES, range(1, len(layout.values) + 1)))
        # Two lines are equal just if they are so backwards, and never if they start side by side.
        pairs = [
            (one.cells(layout), other.cells(layout))
            for one, other in combinations(sights, 2)
            if one.side != other.side and one.side in ("left", "top")
        ]
        in_turn = ([cell for pair in zip(*two) for cell in pair] for two in pairs)
        parts = [along(cells, _unequal(layout.values)) for cells in in_turn]
        sentence = "No two rows or columns, read from either end, are the same."
        yield from described(parts, "rule against ties", sentence, "none")


@lru_cache(maxsize=8)
def _unequal(values: range) -> rules.Automaton:
    """Reads two numbers' figures in turn. The state is the figure that awaits its partner."""

    def step(state: str | int, value: int) -> str | int:
        if state == "equal":
            return value
        return "equal" if state == value else "unequal"

    starts: list[str | int] = ["equal"]
    return machine(values, starts, step, lambda state: state == "unequal")


LOWERINGS: dict[str, Lowering] = {"FullRank": _full_rank}
OUTERMOST: dict[str, Lowering] = {"FullRankTies": _full_rank_ties}
