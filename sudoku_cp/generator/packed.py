"""New and nearby classic puzzles for an order, packed and in bulk."""

from collections.abc import Sequence
from random import Random

from ..core.deadline import Deadline
from ..core.masks import given_masks
from ..kernel import classic
from .order import Order
from .patterns import Pattern, settle

CROWDED_FROM = 34
"""A walk that adds clues and digs again seldom gets this far."""
_MOST_CHILDREN = 200
_MOST_COUNTED = 50_000
_CLIMBING_MOVES = ((1, 1, 6), (2, 2, 6), (1, 2, 3))
"""Clues to drop, clues to add, and tries: those that reach hard puzzles soonest."""


class PackedMoves:
    """Each puzzle is unique, and has the order's symmetry or pattern."""

    def __init__(
        self, order: Order, rng: Random, deadline: Deadline, crowded_from: int = CROWDED_FROM
    ) -> None:
        self.order, self.rng, self.deadline = order, rng, deadline
        if order.pattern:
            leaders = {cell: cell for cell in order.pattern}
        else:
            leaders = {cell: orbit[0] for orbit in order.orbits for cell in orbit}
        self._orbits = bytes(leaders.get(cell, classic.NO_ORBIT) for cell in range(81))
        self.is_free = self._orbits == classic.EACH_CELL
        fewest = order.clues[0] if order.clues else 0
        self.crowds = order.minimal and self.is_free and fewest >= crowded_from

    def fresh(self, count: int) -> bytes:
        """Up to `count` puzzles from new random grids."""
        grids = classic.fill(count, self._seed())
        return (
            self._on_pattern(self.order.pattern, grids) if self.order.pattern else self.dug(grids)
        )

    def near(self, parents: Sequence[bytes]) -> bytes:
        """Puzzles that differ from one of these in a few clues."""
        if self.crowds:
            return b"".join(map(self._crowded, parents))
        if self.is_free:
            # The kernel tries the last new clue in every way.
            incomplete = b"".join(self._varied(parent, short=1, tries=6) for parent in parents)
            children = classic.each_of(classic.complete(incomplete))
        else:
            tries = 1000 if self.order.pattern else 250
            children = _unique(b"".join(self._varied(parent, 0, tries) for parent in parents))
        return self.dug(b"".join(self.rng.sample(children, min(len(children), _MOST_CHILDREN))))

    def dug(self, starts: bytes) -> bytes:
        """With as few clues as the order allows."""
        if self.order.pattern:
            return starts
        floors = bytes(self.order.fewest_clues(self.rng) for _ in range(len(starts) // 81))
        return classic.dig(starts, self._orbits, floors, self._seed())

    def redundant(self, puzzles: bytes) -> list[int]:
        """For each, how many clues stand between it and minimality, if the order asks for that."""
        count = len(puzzles) // 81
        if self.is_free or not self.order.minimal:
            return [0] * count
        barest = classic.dig(puzzles, classic.EACH_CELL, bytes(count), self._seed())
        pairs = zip(classic.each_of(barest), classic.each_of(puzzles))
        return [bare.count(b".") - cells.count(b".") for bare, cells in pairs]

    def _varied(self, parent: bytes, short: int, tries: int) -> bytes:
        if self.order.pattern:
            drop = add = self.rng.choice([2, 3, 3, 4])
        elif self.is_free and not self.order.clues:
            drop, add, tries = self.rng.choice(_CLIMBING_MOVES)
        else:
            drop, add = self.rng.choice([(1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (2, 2)])
            if self.order.clues and classic.clue_count(parent) < self.order.clues[0]:
                add = drop + self.rng.choice([1, 2, 3])
        return classic.vary(parent, self._orbits, drop, add - short, tries, self._seed())

    def _crowded(self, parent: bytes) -> bytes:
        drop = self.rng.choice([1, 1, 2])
        barer = classic.vary(parent, self._orbits, drop, 0, 50, self._seed())
        children = classic.each_of(self.dug(classic.crowd(barer, drop)))
        fewest = classic.clue_count(parent) - 1
        # In canonical form, or the walk would circle among copies of one puzzle.
        return classic.canonical(b"".join(c for c in children if classic.clue_count(c) >= fewest))

    def _on_pattern(self, pattern: Pattern, grids: bytes) -> bytes:
        each = classic.each_of(grids)
        masked = bytearray(b"." * len(grids))
        for cell in pattern:
            masked[cell::81] = grids[cell::81]
        if by_luck := _unique(bytes(masked)):
            return b"".join(by_luck)
        settled = settle(pattern, classic.digits_of(each[0]), self._count, _MOST_COUNTED, self.rng)
        return classic.text_of(settled or ())

    def _count(self, givens: Sequence[int], most: int) -> int:
        self.deadline.check()
        return sum(count for count, *_ in classic.explore(given_masks(givens, 9), most, False))

    def _seed(self) -> int:
        return self.rng.getrandbits(64)


def _unique(puzzles: bytes) -> list[bytes]:
    counts = classic.solve_block(puzzles, 2).counts
    return [puzzle for puzzle, count in zip(classic.each_of(puzzles), counts) if count == 1]
