"""Colouring, case splits and chains through any rule: assumptions that fail, the shortest first."""

from collections.abc import Iterator

from ...core.masks import bit, digits_in
from ..chains.finder import length_increment
from ..layout import bits_of, cells_in
from ..position import Position
from .cases import refute
from .colours import palettes
from .findings import Finding
from .open_clues import open_clues
from .trials import ANY_LENGTH, Network, Proof, Trial

SPLIT, SHORT_CHAIN, LONG_CHAIN, NESTED_CHAIN = 6.0, 7.6, 8.5, 9.5
"""Base difficulties."""
_LONGEST_SPLIT, _LONGEST_SHORT_CHAIN, _LONGEST_COLOURING = 4, 8, 10
"""In deductions, counting the contradiction."""
_MOST_CASES = (2, 4, 8, 16, 32, 64)


def _difficulty(length: int) -> float:
    """A long chain is scored as a dynamic one, in which each deduction would be two links."""
    if length <= _LONGEST_SPLIT:
        return round(SPLIT + 0.1 * length, 1)
    if length <= _LONGEST_SHORT_CHAIN:
        return round(SHORT_CHAIN + 0.2 * (length - _LONGEST_SPLIT - 1), 1)
    return round(LONG_CHAIN + min(length_increment(2 * length), 0.9), 1)


def _finding(proof: Proof, extra: float) -> Finding:
    cell = proof.trial.cell
    return Finding({cell: ~proof.trial.mask}, 1 << cell, extra=extra, proof=proof)


def colouring(position: Position) -> Iterator[Finding]:
    """Suppose that a cell is odd, or high, and follow only such colours through the rules."""
    clues, proofs = position.shared(open_clues), []
    marked = bits_of(cell for count, clue in clues if count > 1 for cell in clue.cells)
    for palette in palettes(position.board):
        for cell in cells_in(marked):
            mask = position.masks[cell]
            # With one digit of the colour, it would be a case split by another name.
            for colour in (c for c in palette if (mask & c).bit_count() > 1 and mask & ~c):
                trial = Trial(position.shared(Network), cell, colour, colours=tuple(palette))
                if trial.follow(3 * _LONGEST_COLOURING):
                    proofs.append(Proof.of(trial, _LONGEST_COLOURING, palette))
    for proof in sorted(proofs, key=lambda proof: proof.length):
        if proof.length <= _LONGEST_COLOURING:
            yield _finding(proof, 0.1 * proof.length)


def case_split(position: Position) -> Iterator[Finding]:
    return _shortest(position, SPLIT, _LONGEST_SPLIT)


def short_chain(position: Position) -> Iterator[Finding]:
    return _shortest(position, SHORT_CHAIN, _LONGEST_SHORT_CHAIN)


def long_chain(position: Position) -> Iterator[Finding]:
    return _shortest(position, LONG_CHAIN, ANY_LENGTH)


def _trials(position: Position) -> list[Trial]:
    """Of every candidate, followed to the end."""
    cells = position.cells_with(2, position.board.size) if position.shared(open_clues) else 0
    trials = []
    for cell in cells_in(cells):
        for digit in digits_in(position.masks[cell]):
            trials.append(Trial(position.shared(Network), cell, bit(digit)))
            trials[-1].follow()
    return trials


def _proofs(position: Position, longest: int) -> list[Proof]:
    proofs = (Proof.of(trial, longest) for trial in position.shared(_trials) if trial.has_failed)
    return [proof for proof in proofs if proof.length <= longest]


def _shortest(position: Position, lowest: float, longest: int) -> Iterator[Finding]:
    """Of the easiest proofs, the one whose conclusion leads the furthest."""
    if proofs := _proofs(position, longest):
        least = _difficulty(min(proof.length for proof in proofs))
        easiest = [proof for proof in proofs if _difficulty(proof.length) == least]
        best = min(easiest, key=lambda proof: (_left_after(proof.trial), proof.length))
        yield _finding(_widened(best), max(least - lowest, 0))


def _left_after(failed: Trial) -> int:
    """How many candidates remain once its conclusion has been followed up."""
    opposite = Trial(failed.network, failed.cell, ~failed.mask)
    opposite.follow()
    return opposite.candidate_count


def _widened(proof: Proof) -> Proof:
    """The cell's other digits that fail as soon go in the same step."""
    network, cell = proof.trial.network, proof.trial.cell
    for digit in digits_in(network.masks[cell] & ~proof.trial.mask):
        trial = Trial(network, cell, proof.trial.mask | bit(digit))
        if trial.follow() and (wider := Proof.of(trial)).length <= proof.length:
            proof = wider
    return proof


def all_chains(position: Position, hardest: float) -> Iterator[Finding]:
    """Every split and chain up to a difficulty at once, with no proof to show."""
    kept = dict[int, int]()
    too_long = (length for length in range(1, 99) if _difficulty(length) > hardest)
    for proof in _proofs(position, next(too_long, ANY_LENGTH) - 1):
        kept[proof.trial.cell] = kept.get(proof.trial.cell, -1) & ~proof.trial.mask
    yield Finding(kept, 0)


def nested_chain(position: Position) -> Iterator[Finding]:
    """An assumption that fails in each of some further cases, as few as can be found."""
    trials = [trial for trial in position.shared(_trials) if not trial.has_failed]
    # The more that follows from an assumption, the less is left for its cases to do.
    trials.sort(key=lambda trial: trial.candidate_count)
    for most in _MOST_CASES:
        for trial in trials[: max(4, 128 // most)]:
            if cases := refute(trial, most):
                yield _finding(Proof.of(trial), 0.2 * ((cases - 1).bit_length() - 1))
                return
