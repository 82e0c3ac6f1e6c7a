"""What cages and jigsaw regions leave of an area that whole houses fill."""

from collections.abc import Iterator

from ...core.deadline import Deadline
from ...core.masks import bit
from ..constraints import AnyOf, Constraint, Model, Pair, Sum
from .areas import Areas, bits_of, cells_in, houses_of, runs_of
from .cages import is_plain_sum

_Cage = tuple[int, int]
"""The cells of a plain sum, and its total."""
_MOST_CELLS = 3


def leftover_sums(model: Model, deadline: Deadline) -> list[Sum]:
    """The rule of 45 as a player uses it: on a house, up to half of the lines, or the board.

    The general engine, to which sums come cheap, finds more and longer ones for itself.
    """
    half, whole = model.size**2 // 2, model.size**2
    runs = runs_of(model.board).items()
    areas = {area: name for area, name in runs if not half < area.bit_count() < whole}
    areas = houses_of(model) | areas
    found = [_as_sum(*each) for each in _leftovers(_cages(model), areas, model.size, deadline)]
    return [each for each in found if not any(each.weights)][:1] or found


def leftover_digits(model: Model, deadline: Deadline) -> list[Constraint]:
    """The law of leftovers. Some lines and as many regions hold the same digits, so the cells
    that only the lines have match those that only the regions have."""
    size, found = model.size, []
    regions = [bits_of(region) for region in model.board.jigsaw if len(region) == size]
    same = tuple(map(bit, range(1, size + 1)))
    for area, name in (houses_of(model) | runs_of(model.board)).items() if regions else ():
        deadline.check()
        chosen = sum(region for region in regions if 2 * (region & area).bit_count() > size)
        if chosen.bit_count() == area.bit_count() and (area & ~chosen).bit_count() <= _MOST_CELLS:
            sides = cells_in(area & ~chosen), cells_in(chosen & ~area)
            for cells, others in sides, sides[::-1]:
                for cell in cells:
                    options = tuple((Pair((cell, other), same),) for other in others)
                    found.append(AnyOf((cell, *others), options, source=name, implied=True))
    return list(dict.fromkeys(found))


def _cages(model: Model) -> list[_Cage]:
    return [
        (bits_of(each.cells), each.totals[0]) for each in model.constraints if is_plain_sum(each)
    ]


def _leftovers(
    cages: list[_Cage], areas: Areas, size: int, deadline: Deadline
) -> Iterator[tuple[int, int, int, str]]:
    """The cells that cages leave of an area, those by which they stick out, the difference of the
    two sums, and the area's name.

    It tries the cages inside; with those that cross its edge; and with those that are mostly in.
    """
    known = {(cells, 0, total) for cells, total in cages} | {(0, 0, 0)}
    cages = sorted(cages, key=lambda cage: -cage[0].bit_count())
    for area, name in areas.items() if cages else ():
        deadline.check()
        left, rest, crossing, mostly = area, area.bit_count() * (size + 1) // 2, [], []
        for cells, total in cages:
            if not (shared := cells & left):
                continue
            if shared == cells:
                left, rest = left ^ cells, rest - total
            else:
                crossing.append((cells, total))
                if 2 * shared.bit_count() > cells.bit_count():
                    mostly.append((cells, total))
        for taken in (), crossing, mostly:
            covered, total = area ^ left, rest
            for cells, cage_total in taken:
                if not cells & covered:
                    covered, total = covered | cells, total - cage_total
            if covered and (covered ^ area).bit_count() <= _MOST_CELLS:
                inside, outside = area & ~covered, covered & ~area
                if outside and not inside:
                    inside, outside, total = outside, 0, -total
                if (inside, outside, total) not in known:
                    known |= {(inside, outside, total), (outside, inside, -total)}
                    yield inside, outside, total, name


def _as_sum(inside: int, outside: int, total: int, name: str) -> Sum:
    cells = cells_in(inside | outside)
    if not cells:
        # A mistyped sum: the cages fill the area, but not with its total.
        return Sum((0,), (0,), (total,), source=name, implied=True)
    if outside >> cells[0] & 1:
        inside, total = outside, -total
    weights = [1 if inside >> cell & 1 else -1 for cell in cells]
    return Sum(tuple(cells), tuple(weights), (total,), source=name, implied=True)
