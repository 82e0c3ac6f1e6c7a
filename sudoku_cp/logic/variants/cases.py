"""Making a trial fail by splitting it into cases."""

from collections.abc import Mapping

from ...core.masks import bit, digits_in
from ..position import Position
from .clues import Clue
from .trials import Network, Proof, Trial

_CELLS_COMPARED = 24
_LONGEST_EXAMPLE = 12


def refute(trial: Trial, most: int) -> int:
    """How many cases make the trial fail, or 0 if more than `most` would be needed."""
    if trial.follow():
        return 1
    cases = _best_split(trial) if most > 1 else []
    count = 0
    for at, case in enumerate(cases, 1):
        room = most - count - (len(cases) - at)
        if room < 1 or not (more := refute(case, room)):
            return 0
        count += more
    trial.cases = cases
    return count


def _best_split(trial: Trial) -> list[Trial]:
    """A case for each digit of one cell: that whose cases leave the least to do."""
    masks, best, least = trial.masks, list[Trial](), float("inf")
    cells = [cell for cell in trial.network.cells if masks[cell].bit_count() > 1]
    before = trial.candidate_count
    for cell in sorted(cells, key=lambda cell: masks[cell].bit_count())[:_CELLS_COMPARED]:
        cases, to_do = [], 0.0
        for digit in digits_in(masks[cell]):
            cases.append(case := Trial(trial.network, cell, bit(digit), trial))
            to_do += 0.01 if case.follow() else 0.97 ** (before - case.candidate_count) + 0.05
            if to_do >= least:
                break
        else:
            best, least = cases, to_do
            if all(case.has_failed for case in cases):
                break
    return best


def example(position: Position, clue: Clue, kept: Mapping[int, int]) -> Proof | None:
    """For clues taken together, the shortest proof from them that one of the lost digits fails."""
    if not clue.is_joint:
        return None
    network, proofs = Network(position, clue.sources), []
    for cell, mask in kept.items():
        for digit in digits_in(position.masks[cell] & ~mask):
            if refute(trial := Trial(network, cell, bit(digit)), 6):
                proofs.append(Proof.of(trial))
    shortest = min(proofs, key=lambda proof: proof.length, default=None)
    return shortest if shortest and shortest.length <= _LONGEST_EXAMPLE else None
