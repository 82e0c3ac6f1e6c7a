"""Bring a variant with one solution to the difficulty that was ordered.

The candidates that remain where the allowed techniques stall show where it needs more clues.
"""

from collections.abc import Iterable

from ..logic.position import Position
from ..logic.rating import Grade, attempt
from ..logic.step import Step
from .clues import Clues, Loosening, lone_cells
from .order import Grading
from .setting import Setter

_QUICK_BELOW = 2.5
"""Under this ceiling a stall comes so soon that many changes can be compared."""
_SLOW_ABOVE = 4.9
"""Over this, each step is a search, so a range of ratings is served from its lower part."""
_HARDEST_CHAIN = 9.4
_GUESSES = {9.5: (100, 300), 8.5: (40, 90), _SLOW_ABOVE: (23, 33)}
"""From each rating up, the guesses that our engine tends to need on 9x9."""
_MOST_MOVES = {"cages": 200, "lines": 24}
"""Against a stall on 9x9. A grid has few places for a line, so moving one helps less."""
_PATIENCE = {"cages": 40, "lines": 8}
"""After so many moves in vain, a digit is given."""
_GIVENS_COMPARED = 40
_MOST_LOOSENINGS = 14
"""Looks at the difficulty while making a puzzle harder."""


class Leveller:
    def __init__(self, setter: Setter, grading: Grading) -> None:
        self._setter, self._lowest = setter, grading.lowest
        aims = _SLOW_ABOVE, _HARDEST_CHAIN, grading.highest
        self._ceiling = min(grading.highest, *(aim for aim in aims if aim >= grading.lowest))
        self._kind = "cages" if setter.drawer.has_cages else "lines"

    def grade(self) -> Grade | None:
        """Changes the setter's puzzle. It may stay too easy; None if it stays too hard."""
        setter = self._setter
        is_slow = self._lowest > _SLOW_ABOVE
        # Elsewhere the usual guesses are only a rough guide, and new clues cost too much.
        is_choosy = is_slow and len(setter.grid) == 81 and not setter.order.minimal
        if is_slow and not self._steer() and is_choosy:
            return None
        found, end = self._attempt(setter.clues, setter.given)
        if is_choosy and setter.drawer.has_cages:
            return found  # New cages are as likely to do as changed ones, and cost less.
        found = found or self._make_easier(end)
        return found and self._make_harder(found)

    def _steer(self) -> bool:
        """Before any slow rating, bring the engine's guesses into the usual range, if it can."""
        setter = self._setter
        usual = next(_GUESSES[rating] for rating in _GUESSES if self._lowest >= rating)
        least, most = (guesses * min(len(setter.grid) / 81, 1) ** 2 for guesses in usual)
        guesses = setter.guesses(setter.clues, setter.given)
        while guesses > most:
            if not self._may_give() or setter.drawer.has_cages:
                return False
            empty = [cell for cell in range(len(setter.grid)) if cell not in setter.given]
            tries = [self._giving(cell)[1] for cell in setter.rng.choices(empty, k=6)]
            counts = [setter.guesses(setter.clues, given) for given in tries]
            guesses = min(counts, key=lambda count: abs(count - least))
            setter.given = tries[counts.index(guesses)]
        spare = setter.drawer.loosenings(setter.clues)
        while spare and guesses < least:
            looser, _ = self._loosened(spare, max(1, len(setter.clues) // 30))
            if (count := setter.guesses(looser, setter.given)) <= most:
                setter.clues, guesses = looser, count
        return guesses >= (least if setter.drawer.has_cages else least / 2)

    def _make_easier(self, stall: Position) -> Grade | None:
        """Move clues where that takes the techniques further; failing that, give digits."""
        setter, is_quick = self._setter, self._ceiling < _QUICK_BELOW
        has_cages = setter.drawer.has_cages
        moves = _MOST_MOVES[self._kind] * setter.scale * setter.can_move
        moves, in_vain = moves if is_quick else moves // 12 * (self._ceiling <= _SLOW_ABOVE), 0
        while not stall.is_solved:
            if moves and (in_vain < _PATIENCE[self._kind] or not self._may_give()):
                before, stall = stall, self._after_a_move(stall)
                is_gain = stall.digits.count(0) < before.digits.count(0)
                moves, in_vain = moves - 1, 0 if is_gain else in_vain + 1
            elif self._may_give() and (moves or not has_cages):
                stall, in_vain = self._after_a_given(stall, _GIVENS_COMPARED if is_quick else 3), 0
            else:
                return None
        self._take_back_givens()
        is_spoilt = lone_cells(setter.clues) > setter.most_lone_cells
        if is_spoilt or setter.second_solution(setter.clues, setter.given):
            return None
        return self._attempt(setter.clues, setter.given)[0]

    def _after_a_move(self, stall: Position) -> Position:
        setter = self._setter
        moved = setter.moved(self._open_cells(stall, 1)[0])
        if moved == setter.clues or setter.second_solution(moved, setter.given):
            return stall
        tried = self._attempt(moved, setter.given)[1]
        if tried.candidate_count > stall.candidate_count:
            return stall
        setter.clues = moved
        return tried

    def _after_a_given(self, stall: Position, count: int) -> Position:
        """Of some digits, give the one that takes the techniques furthest."""
        setter = self._setter

        def after(cell: int) -> Position:
            marks = tuple(stall.mark(at, setter.grid[at]) for at in setter.orbit_of[cell])
            start = stall.after(Step("", 0, "", placements=marks)).with_full_budget()
            return attempt(start, self._ceiling)[1]

        ends = {cell: after(cell) for cell in dict.fromkeys(self._open_cells(stall, count))}
        best = min(ends, key=lambda cell: ends[cell].candidate_count)
        setter.clues, setter.given = self._giving(best)
        return (
            self._attempt(setter.clues, setter.given)[1] if setter.drawer.has_cages else ends[best]
        )

    def _open_cells(self, stall: Position, count: int) -> list[int]:
        """Drawn at random; the more candidates, the likelier."""
        sizes = [mask.bit_count() for mask in stall.masks]
        return self._setter.rng.choices(range(len(sizes)), sizes, k=count)

    def _may_give(self) -> bool:
        setter = self._setter
        if setter.drawer.has_cages:
            return lone_cells(setter.clues) < setter.most_lone_cells
        return not setter.order.minimal

    def _giving(self, cell: int) -> tuple[Clues, set[int]]:
        """The clues and givens with one more digit told: in a killer, by a cage of one cell."""
        setter = self._setter
        if setter.drawer.has_cages:
            return setter.drawer.moved(setter.clues, cell, alone=True), setter.given
        return setter.clues, setter.given.union(setter.orbit_of[cell])

    def _take_back_givens(self) -> None:
        setter = self._setter
        for orbit in sorted({setter.orbit_of[cell] for cell in setter.given}):
            fewer = setter.given.difference(orbit)
            if len(fewer) < setter.fewest_givens or setter.second_solution(setter.clues, fewer):
                continue
            if self._attempt(setter.clues, fewer)[0]:
                setter.given = fewer

    def _make_harder(self, found: Grade) -> Grade:
        """Loosen several clues at a time, and fewer once that overshoots."""
        setter = self._setter
        spare, stride = setter.drawer.loosenings(setter.clues), max(1, len(setter.clues) // 8)
        for _ in range(_MOST_LOOSENINGS):
            if found.rating >= self._lowest:
                break
            looser, taken = self._loosened(spare, stride)
            if not taken:
                break
            if tried := self._attempt(looser, setter.given)[0]:
                setter.clues, found = looser, tried
            elif len(taken) > 1:
                spare[:0], stride = taken, len(taken) // 2
        return found

    def _loosened(self, spare: list[Loosening], count: int) -> tuple[Clues, list[Loosening]]:
        """Use up `spare` until `count` of them have kept the puzzle unique."""
        setter = self._setter
        clues, taken = setter.clues, list[Loosening]()
        while spare and len(taken) < count:
            loosening = spare.pop(0)
            looser = loosening(clues)
            if looser != clues and not setter.second_solution(looser, setter.given):
                clues = looser
                taken.append(loosening)
        return clues, taken

    def _attempt(self, clues: Clues, given: Iterable[int]) -> tuple[Grade | None, Position]:
        puzzle = self._setter.drawer.puzzle(clues, given)
        return attempt(Position.of(puzzle, self._setter.deadline), self._ceiling)
