"""The three kinds of member that a hunt breeds. The methods are pure jobs on packed puzzles.

A solver's guess count says little about how hard a person finds a puzzle, so puzzles are scored by
their resistance to trial and error.
"""

from dataclasses import dataclass
from heapq import nlargest
from math import inf
from random import Random
from typing import ClassVar, NamedTuple, Protocol

from ...core.deadline import Deadline
from ...kernel import classic
from ..order import Order
from ..packed import PackedMoves


class Child(NamedTuple):
    kind: str
    """Which population it joins."""
    form: bytes
    """The canonical form, by which a repeat is known."""
    puzzle: bytes
    score: float | None
    """None if it is slow to find, and so left until the child is known to be new."""


class Breeder(Protocol):
    kind: ClassVar[str]
    decay: ClassVar[float]
    """What is left of a member's priority after a turn as a parent."""

    def breed(self, parent: bytes | None, rng: Random, deadline: Deadline) -> list[Child]:
        """Neighbours of the parent, or a fresh start if there is none."""

    def adopt(self, puzzles: bytes, rng: Random) -> list[Child]:
        """The children that these unique puzzles come to."""
        return []

    def slow_score(self, puzzle: bytes) -> float:
        """0 for one that does not belong."""
        return 0

    def finalist(self, puzzle: bytes, score: float) -> bytes | None:
        """The minimal puzzle that this member stands for, if one meets the order."""
        return None


@dataclass(frozen=True)
class RatingBreeder(Breeder):
    """Climbs from random puzzles, toward those in which every assumption leads least far."""

    order: Order
    kind = "rating"
    decay = 0.95

    NESTED_FROM = 1050
    """From about here (a rating of 10.4) only nested trials tell puzzles apart."""
    LEAST_IF_MET = 20.0
    """A puzzle that meets the order scores at least this, and any other less."""
    MOST_CHILDREN = 64
    """One core takes children in. Far fewer slow the climb, as the best are often known."""

    def breed(self, parent: bytes | None, rng: Random, deadline: Deadline) -> list[Child]:
        moves = PackedMoves(self.order, rng, deadline, crowded_from=28)
        children = self._scored(moves.near([parent]) if parent else moves.fresh(32), moves)
        return nlargest(self.MOST_CHILDREN, children, key=lambda child: child.score or inf)

    def adopt(self, puzzles: bytes, rng: Random) -> list[Child]:
        moves = PackedMoves(self.order, rng, Deadline())
        return self._scored(moves.dug(puzzles), moves)

    def slow_score(self, puzzle: bytes) -> float:
        return self.NESTED_FROM + classic.resistance(puzzle, nested=True)[0]

    def finalist(self, puzzle: bytes, score: float) -> bytes | None:
        return puzzle if score >= self.LEAST_IF_MET else None

    def _scored(self, puzzles: bytes, moves: PackedMoves) -> list[Child]:
        forms = classic.each_of(classic.canonical(puzzles))
        classes = dict(zip(forms, forms if moves.is_free else classic.each_of(puzzles)))
        kept, children = b"".join(classes.values()), []
        for (form, puzzle), redundant, resistance in zip(
            classes.items(), moves.redundant(kept), classic.resistance(kept)
        ):
            score: float | None = max(resistance, self.LEAST_IF_MET)
            if faults := redundant + self.order.clue_fault(classic.clue_count(puzzle)):
                score = self.LEAST_IF_MET * 0.9**faults
            elif resistance >= self.NESTED_FROM:
                score = None
            children.append(Child(self.kind, form, puzzle, score))
        return children


@dataclass(frozen=True)
class DepthBreeder(Breeder):
    """Climbs among puzzles of depth 3. It has no fresh starts: those come from frames.

    Members have every digit that trials one deep can place. Dozens of minimal puzzles lead to each
    such position, and would fill the population with copies of it.
    """

    order: Order
    kind = "depth"
    decay = 0.9

    USUAL_CLUES = range(23, 32)
    """Of the minimal puzzles that it finds."""
    MOST_CHILDREN = 24

    def breed(self, parent: bytes | None, rng: Random, deadline: Deadline) -> list[Child]:
        if parent is None:
            return []
        start = rng.choice([parent, parent, _minimal(parent, rng)])
        drop = rng.choice([1, 2, 3]) if start == parent else 1
        barer = classic.vary(start, classic.EACH_CELL, drop, 0, 8, rng.getrandbits(64))
        # Any clue of its solution would complete a puzzle that is still unique.
        pairs = zip(classic.each_of(barer), classic.solve_block(barer, 2).counts)
        ambiguous = b"".join(puzzle for puzzle, count in pairs if count == 2)
        near = classic.each_of(classic.complete(ambiguous))
        chosen = rng.sample(near, min(len(near), self.MOST_CHILDREN))
        return self.adopt(4 * parent + b"".join(chosen), rng)

    def adopt(self, puzzles: bytes, rng: Random) -> list[Child]:
        forms = classic.each_of(classic.canonical(classic.after_trials(_minimal(puzzles, rng))))
        return [Child(self.kind, form, form, None) for form in dict.fromkeys(forms) if b"." in form]

    def slow_score(self, puzzle: bytes) -> float:
        return classic.resistance(puzzle, nested=True)[0] if classic.depth(puzzle)[0] > 2 else 0

    def finalist(self, puzzle: bytes, score: float) -> bytes | None:
        forms = classic.each_of(classic.canonical(_minimal(32 * puzzle, Random(puzzle))))
        fitting = [form for form in forms if not self.order.clue_fault(classic.clue_count(form))]
        return min(fitting, key=classic.clue_count, default=None)


@dataclass(frozen=True)
class FrameBreeder(Breeder):
    """Climbs toward frames with many clues and no solution, and digs puzzles of depth 3 from them.

    The fuller a frame is, the fewer solutions come in when one of its clues goes.
    """

    depth_breeder: DepthBreeder
    kind = "frames"
    decay = 0.987
    """About half a clue."""

    DROPS = range(8, 24)
    """After fewer, a frame mostly fills up as it was."""
    WORTH_DIGGING = 34
    """Clues."""
    DIGS = 40

    def breed(self, parent: bytes | None, rng: Random, deadline: Deadline) -> list[Child]:
        start = parent or bytes(81)
        frame = classic.refill_frame(start, rng.choice(self.DROPS), rng.getrandbits(64))
        if classic.solve_block(frame, 2).counts[0] > 1:
            return []
        clues = classic.clue_count(frame)
        children = [Child(self.kind, classic.canonical(frame), frame, float(clues))]
        if clues >= self.WORTH_DIGGING:
            dug = classic.dig_frame(frame, self.DIGS, rng.getrandbits(64))
            children += self.depth_breeder.adopt(dug, rng)
        return children


def _minimal(puzzles: bytes, rng: Random) -> bytes:
    return classic.dig(puzzles, classic.EACH_CELL, bytes(len(puzzles) // 81), rng.getrandbits(64))
