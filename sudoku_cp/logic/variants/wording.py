"""What a clue says and allows, in words."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import chain
from operator import or_

from ...core.masks import bit, digits_in, mask_of
from ...core.text import listed
from ...model import Pair, Sum
from ..position import Position
from ..words import name_cells, name_digits
from .clues import Clue
from .filters import filter_of
from .long_sums import totals_of
from .sums import equation_text

_MOST_LISTED = 48
"""The most digits in a list of combinations."""
_MOST_ROWS_READ = 5000
_MOST_STARTS = 4


def limits(
    position: Position, kept: Mapping[int, int], before: Mapping[int, int] | Sequence[int]
) -> str:
    """What is left of each cell, or what it loses if that is less."""
    alike: dict[tuple[bool, int], int] = {}
    for cell, mask in kept.items():
        lost = before[cell] & ~mask
        names_left = mask and (
            mask.bit_count() <= lost.bit_count() or _is_run(lost) or _is_run(mask)
        )
        key = (True, mask) if names_left else (False, lost)
        alike[key] = alike.get(key, 0) | 1 << cell
    said = []
    for (is_left, mask), cells in alike.items():
        verb = "are" if cells.bit_count() > 1 else "is"
        if not is_left:
            verb += " not"
        elif cells.bit_count() > 1 and mask.bit_count() > 1:
            verb += " each"
        said.append(f"{name_cells(position, cells)} {verb} {either(position, mask)}")
    return "; ".join(said)


def _is_run(mask: int) -> bool:
    return mask.bit_count() > 3 and not mask & mask + (mask & -mask)


def either(position: Position, mask: int) -> str:
    """As in "1, 3 or 5" or "2 to 6"."""
    if _is_run(mask):
        return f"{position.symbol(next(digits_in(mask)))} to {position.symbol(mask.bit_length())}"
    return name_digits(position, mask, "or")


def premise(position: Position, clue: Clue) -> str:
    """What the clue says, in whole sentences."""
    if clue.origin:
        return f"{clue.origin} leaves {clue.name}.{_with_digits_placed(position, clue)}"
    if clue.rule is None:
        derived = [premise(position, each) for each in clue.sources if each.origin]
        return " ".join([*derived, f"Take {clue.name} together."])
    meaning = clue.rule.caption(position.board).sentence
    is_plain = "(sum " in clue.name or meaning.lower() == f"{clue.name}.".lower()
    said = f"Look at {clue.name}" + ("." if is_plain else f": {meaning[0].lower()}{meaning[1:]}")
    filled = [cell for cell in clue.cells if position.digits[cell]]
    known = (f"{position.board.cell(c)} is {position.symbol(position.digits[c])}" for c in filled)
    return f"{said} {listed(known)}." if 0 < len(filled) <= 3 else said


def _with_digits_placed(position: Position, clue: Clue) -> str:
    [part] = clue.parts
    assert isinstance(part, Sum)
    terms, digits = [*zip(part.cells, part.weights)], position.digits
    rest = [(cell, weight) for cell, weight in terms if not digits[cell]]
    if len(rest) in (1, len(terms)):
        return ""
    total = part.totals[0] - sum(digits[cell] * weight for cell, weight in terms)
    return f" With the digits placed, {equation_text(Sum.of(rest, total), position.board)}."


def combinations(position: Position, clue: Clue) -> str:
    """What the empty cells can hold, as a sentence; nothing if that would be too long."""
    source = filter_of(position, clue)
    empty = [at for at, cell in enumerate(clue.cells) if position.masks[cell]]
    if len(empty) < 2 or not source.table or source.fillings.bit_count() > _MOST_ROWS_READ:
        return ""
    rows = source.table.rows(source.fillings)[:, empty].tolist()
    sets = sorted({tuple(sorted(row)) for row in rows})
    cells = listed(position.board.cell(clue.cells[at]) for at in empty)

    def joined(ways: Sequence[Sequence[int]], glue: str) -> str:
        return listed((glue.join(map(position.symbol, way)) for way in ways), "or")

    sums = [
        part for part in clue.parts if isinstance(part, Sum) and len(part.cells) == len(clue.cells)
    ]
    is_cage = any(len({part.weights[at] for at in empty}) == 1 for part in sums)
    has_few_rows = len(rows) * len(empty) <= _MOST_LISTED
    # The sets alone do not show why a cell loses a digit that stands in one of them.
    used = mask_of(chain(*sets))
    order_tells = any(used & position.masks[cell] & ~mask for cell, mask in source.kept.items())
    if is_cage and len(sets) * len(empty) <= _MOST_LISTED and not (order_tells and has_few_rows):
        but = ", and not every order fits their candidates" * order_tells
        return f"{cells} can only hold {joined(sets, '+')}{but}."
    if has_few_rows:
        return f"{cells} can only read {joined(sorted(rows), '-')}."
    # A whole house holds its missing digits anyway, and clues together turn on their order.
    is_house = any(zone.bits == clue.bits for zone in position.layout.zones)
    if len(sets) * len(empty) <= _MOST_LISTED // 2 and not is_house and not clue.is_joint:
        return f"{cells} can only hold {joined(sets, '-')}, in some order."
    return ""


def ranges(position: Position, clue: Clue) -> str:
    """The totals that the parts of its sums can reach, as a sentence; nothing if it has none."""
    board, said = position.board, dict[str, None]()
    for _, cells in chain(*filter_of(position, clue).groups.values()):
        if empty := [cell for cell in cells if position.masks[cell]]:
            totals = totals_of([position.masks[cell] for cell in empty], board.size)
            least, most = (totals[at] + (board.lowest - 1) * len(empty) for at in (0, -1))
            span = f"{least} to {most}" if least < most else least
            said[f"{' + '.join(str(board.cell(cell)) for cell in empty)} is {span}"] = None
    return f"By their candidates, {'; '.join(said)}." if len(said) > 1 else ""


def starting_points(position: Position, clue: Clue) -> str:
    """For a clue that compares cells, what narrows them first, as a sentence; nothing if much."""
    pairs, starts = [part for part in clue.parts if isinstance(part, Pair)], dict[int, int]()
    for pair in pairs:
        a, b = (position.masks[cell] or bit(position.digits[cell]) for cell in pair.cells)
        partners = [pair.allowed[digit - 1] & b for digit in digits_in(a)]
        if reduce(or_, partners, 0) != b:
            starts[pair.cells[0]] = a
        if not all(partners):
            starts[pair.cells[1]] = b
    if not starts and len(pairs) == len(clue.parts):
        return "Those of its cells that see each other must also differ."
    said = [
        f"{position.board.cell(cell)} ({either(position, mask)})"
        for cell, mask in starts.items()
        if 0 < position.masks[cell].bit_count() < position.board.size
    ]
    return f"Start from {listed(said)}." if 0 < len(said) <= _MOST_STARTS else ""
