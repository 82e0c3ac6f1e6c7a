"""What a technique has found, as a step: bare for a rating, and in words for a player."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..chains.finder import with_links
from ..layout import Zone, cells_in
from ..position import Position
from ..step import Candidate, Step
from .cases import example
from .clues import Clue
from .proof_words import links_of, summary
from .trials import Proof
from .wording import combinations, limits, premise, ranges, starting_points


class Finding(NamedTuple):
    kept: Mapping[int, int]
    """For some cells, the digits that are left to them."""
    cells: int
    """Those to look at."""
    clue: Clue | None = None
    """The text begins with what this says and allows."""
    reason: str = ""
    zones: tuple[Zone, ...] = ()
    extra: float = 0.0
    """Added to the technique's base difficulty."""
    proof: Proof | None = None


def narrowed(position: Position, kept: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Only the cells that lose a candidate."""
    masks = position.masks
    return {cell: masks[cell] & mask for cell, mask in kept if masks[cell] & ~mask}


def bare_step(position: Position, technique: str, lowest: float, finding: Finding) -> Step:
    placements, eliminations = list[Candidate](), list[Candidate]()
    for cell, mask in narrowed(position, finding.kept.items()).items():
        if mask.bit_count() == 1:
            placements.append(position.mark(cell, mask.bit_length()))
        else:
            eliminations += position.marks(1 << cell, ~mask)
    return Step(
        technique,
        round(lowest + finding.extra, 1),
        "",
        placements=tuple(placements),
        eliminations=tuple(eliminations),
        length=finding.proof.length if finding.proof else 0,
    )


def worded_step(position: Position, technique: str, lowest: float, finding: Finding) -> Step:
    kept, clue, proof = narrowed(position, finding.kept.items()), finding.clue, finding.proof
    said = [summary(position, proof)] if proof else []
    if clue:
        evidence = combinations(position, clue)
        if not evidence and not finding.reason:
            proof = example(position, clue, kept)
            evidence = "" if proof else ranges(position, clue) or starting_points(position, clue)
        said += [premise(position, clue), evidence]
    said += [finding.reason, f"So {limits(position, kept, position.masks)}."]
    if proof and not finding.proof:
        lost = sum((position.masks[cell] ^ mask).bit_count() for cell, mask in kept.items())
        said.append("Step by step:" if lost == 1 else "Step by step, for one of those digits:")
    links = links_of(position, proof) if proof else []
    looked_at = [*cells_in(finding.cells)]
    pattern = [mark for at in looked_at for mark in position.marks(1 << at, kept.get(at, -1))]
    step = replace(
        bare_step(position, technique, lowest, finding),
        text=" ".join(filter(None, said)),
        pattern=tuple(
            dict.fromkeys([link.candidate for link in links] if finding.proof else pattern)
        ),
        houses=tuple(zone.house for zone in finding.zones),
        cells=tuple(map(position.board.cell, looked_at)),
    )
    return with_links(step, links)
