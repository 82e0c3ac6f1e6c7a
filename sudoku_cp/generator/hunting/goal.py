"""What a hunt is after, checked before any work starts."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...core.errors import UsageError
from ...core.results import Status
from ...puzzle import Puzzle
from ...solving import solve
from ..order import Order, place_order
from .breeding import Breeder, DepthBreeder, FrameBreeder, RatingBreeder

_SHARES = {"either": (1 / 8, 1 / 4), "rating": (0, 0), "depth": (1 / 4, 5 / 8)}
AIMS = tuple(_SHARES)


@dataclass(frozen=True)
class Goal:
    order: Order
    breeders: Mapping[str, Breeder]
    """By kind."""
    shares: tuple[float, float]
    """Of a round's jobs: for frames, and for puzzles of depth 3. The rest breed for rating."""
    aims: tuple[str, ...]
    """What the finalists are ranked by."""
    demands: str
    """The options that decide which puzzles belong, as they would be typed."""

    @classmethod
    def of(
        cls,
        aim: str = "either",
        clues: int | str | tuple[int, int] | None = None,
        symmetry: str = "none",
        pattern: Puzzle | str | None = None,
        min_rating: float | None = None,
    ) -> "Goal":
        if aim not in AIMS:
            raise UsageError(f"unknown aim {aim!r}; choose from {', '.join(AIMS)}")
        order = place_order(
            minimal=True, clues=clues, symmetry=symmetry, pattern=pattern, min_rating=min_rating
        )
        usual = DepthBreeder.USUAL_CLUES
        has_room = not (order.pattern or symmetry != "none" or all(map(order.clue_fault, usual)))
        if aim == "depth" and not has_room:
            raise UsageError(
                "a hunt for depth builds its own layouts: it takes no pattern or symmetry, "
                f"and needs from {usual[0]} to {usual[-1]} clues"
            )
        bred_for = aim if has_room else "rating"
        breeders: list[Breeder] = [RatingBreeder(order)]
        if bred_for != "rating":
            breeders += [DepthBreeder(order), FrameBreeder(DepthBreeder(order))]
        by_kind = {breeder.kind: breeder for breeder in breeders}
        aims = AIMS[1:] if aim == "either" else (aim,)
        return cls(order, by_kind, _SHARES[bred_for], aims, _demands(order, symmetry))

    @property
    def min_rating(self) -> float:
        return self.order.grading.lowest if self.order.grading else 0

    @property
    def breeds_for_depth(self) -> bool:
        return DepthBreeder.kind in self.breeders

    def unfit_to_start(self, puzzle: Puzzle) -> str | None:
        """Why the hunt cannot start from this puzzle, if it cannot."""
        if not puzzle.is_classic:
            return "a hunt takes only classic 9x9 puzzles"
        if solve(puzzle).status is not Status.UNIQUE:
            return "a hunt takes only puzzles with exactly one solution"
        given = {cell for cell, digit in enumerate(puzzle.givens) if digit}
        if self.order.pattern and given != set(self.order.pattern):
            return "its givens do not stand on the pattern"
        if not all(given.issuperset(each) or given.isdisjoint(each) for each in self.order.orbits):
            return "its givens do not have the symmetry"
        return None


def _demands(order: Order, symmetry: str) -> str:
    if order.pattern:
        return "--pattern " + "".join(".x"[cell in order.pattern] for cell in range(81))
    options = [f"--clues {order.clues[0]}-{order.clues[-1]}"] if order.clues else []
    return " ".join(options if symmetry == "none" else [*options, f"--symmetry {symmetry}"])
