"""The reference backtracker: place what is forced, then branch where the fewest choices remain."""

from collections.abc import Sequence

from ..core.board import peers_in
from ..core.deadline import Deadline
from ..core.masks import bit, digits_in, full_mask
from ..model import AllDifferent, Model
from ..model.propagation import supported
from .base import Backend, Solutions


class Mrv(Backend):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.attempts: int = 0
        self.peers = peers_in(model.groups, len(model.candidates))
        self.houses = model.houses
        self.others = [each for each in model.constraints if not isinstance(each, AllDifferent)]

    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        givens = [cell for cell, mask in enumerate(candidates) if mask.bit_count() == 1]
        # An explicit stack, because a 49x49 board is deeper than Python's recursion limit.
        stack = [(list(candidates), givens)] if all(candidates) else []
        while stack:
            masks, placed = stack.pop()
            self.attempts += 1
            if not self.propagate(masks, placed, deadline):
                continue
            choices = self.fewest_choices(masks)
            if not choices:
                yield tuple(mask.bit_length() for mask in masks)
            for cell, mask in reversed(choices):
                branch = masks.copy()
                branch[cell] = mask
                stack.append((branch, [cell]))

    def propagate(self, masks: list[int], placed: list[int], deadline: Deadline) -> bool:
        """Draw every forced conclusion from the newly `placed` cells. False on a contradiction."""
        while True:
            deadline.check()
            if not (self.clear_peers(masks, placed) and self.place_hidden(masks, placed)):
                return False
            if not placed and not self.narrow_others(masks, placed, deadline):
                return False
            if not placed:
                return True

    def clear_peers(self, masks: list[int], placed: list[int]) -> bool:
        """A placed digit leaves its peers, which may leave them with one digit in turn."""
        while placed:
            cell = placed.pop()
            digit = masks[cell]
            for peer in self.peers[cell]:
                if masks[peer] & digit:
                    masks[peer] = rest = masks[peer] ^ digit
                    if not rest:
                        return False
                    if not rest & (rest - 1):
                        placed.append(peer)
        return True

    def place_hidden(self, masks: list[int], placed: list[int]) -> bool:
        """A digit with one place left in a house goes there."""
        everything = full_mask(self.model.size)
        for house in self.houses:
            once = twice = settled = 0
            for cell in house:
                mask = masks[cell]
                if mask & (mask - 1):
                    twice |= once & mask
                    once |= mask
                else:
                    settled |= mask
            if once | settled != everything:
                return False
            for digit in digits_in(hidden) if (hidden := once & ~twice & ~settled) else ():
                cell = next((cell for cell in house if masks[cell] & bit(digit)), -1)
                if cell < 0:
                    return False
                masks[cell] = bit(digit)
                placed.append(cell)
        return True

    def narrow_others(self, masks: list[int], placed: list[int], deadline: Deadline) -> bool:
        """The other constraints keep only the candidates that can still meet them."""
        for constraint in self.others:
            kept = supported(constraint, [masks[cell] for cell in constraint.cells], deadline)
            for cell, mask in zip(constraint.cells, kept):
                if masks[cell] & ~mask:
                    masks[cell] &= mask
                    if not masks[cell]:
                        return False
                    if masks[cell].bit_count() == 1:
                        placed.append(cell)
        return True

    def fewest_choices(self, masks: list[int]) -> list[tuple[int, int]]:
        """The shortest list of (cell, digit mask) of which exactly one must hold.

        That is either the digits of one cell or the places of one digit in a house.
        """
        counts = [mask.bit_count() for mask in masks]
        fewest = min((count for count in counts if count > 1), default=0)
        if not fewest:
            return []
        # Among equals, the cell with the most open peers teaches the most.
        cell = max(
            (cell for cell, count in enumerate(counts) if count == fewest),
            key=lambda cell: sum([counts[peer] for peer in self.peers[cell]]),
        )
        choices = [(cell, bit(digit)) for digit in digits_in(masks[cell])]
        for house in self.houses if fewest > 2 else ():
            for digit in map(bit, range(1, self.model.size + 1)):
                places = [(cell, digit) for cell in house if masks[cell] & digit]
                if 1 < len(places) < len(choices):
                    choices = places
            if len(choices) == 2:
                break
        return choices
