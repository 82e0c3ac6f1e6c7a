"""The members of one kind, and the choice of parents among them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from .breeding import Breeder

KEPT = 1000
"""A population that is cut down keeps this many by priority, and as many by score."""
_TRIED_PER_FINALIST = 20


class Member(NamedTuple):
    puzzle: bytes
    score: float
    turns: int = 0
    """As a parent."""


@dataclass(frozen=True)
class Population:
    members: Mapping[bytes, Member] = field(default_factory=dict)
    """By canonical form."""

    def by_priority(self, decay: float) -> list[bytes]:
        priority = {form: score * decay**turns for form, (_, score, turns) in self.members.items()}
        return sorted(priority, key=priority.__getitem__, reverse=True)

    def finalists(self, count: int, breeder: Breeder) -> list[bytes]:
        """The highest scorers, as minimal puzzles."""
        best = (self.members[form] for form in self._by_score()[: _TRIED_PER_FINALIST * count])
        puzzles = (breeder.finalist(member.puzzle, member.score) for member in best)
        return list(islice(filter(None, puzzles), count))

    def after_turn_of(self, parents: Iterable[bytes]) -> "Population":
        members = dict(self.members)
        for form in parents:
            members[form] = members[form]._replace(turns=members[form].turns + 1)
        return Population(members)

    def joined_by(self, new: Mapping[bytes, Member], decay: float) -> "Population":
        joined = Population({**self.members, **new})
        if len(joined.members) < 3 * KEPT:
            return joined
        # Much-used high scorers stay too, or they would be found again and start afresh.
        kept = [*joined.by_priority(decay)[:KEPT], *joined._by_score()[:KEPT]]
        return Population({form: joined.members[form] for form in kept})

    def _by_score(self) -> list[bytes]:
        return sorted(self.members, key=lambda form: -self.members[form].score)
