"""The state of a hunt between two rounds, and the round itself."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import NamedTuple

from ...parallel.workers import WorkerPool
from .breeding import Breeder, Child
from .goal import Goal
from .population import Member, Population
from .ranking import Rated, deadline_at

# A short hunt needs many quick rounds. Later rounds are wide, so that their uneven jobs even out on
# a large machine. The number of workers plays no part, so it cannot change the puzzles.
FIRST_JOBS, _MORE_JOBS, MOST_JOBS = 64, 4, 1024
FEWEST_JOBS = 24
"""The start of a hunt for rating alone, which needs some 40 generations to pass 10."""


class _Job(NamedTuple):
    breeder: Breeder
    parent: bytes | None
    seed: str


@dataclass(frozen=True)
class HuntState:
    """Every step returns a new state, so an interrupt always finds a whole one to save."""

    seed: int
    demands: str = ""
    """The options that decide which puzzles belong, as they would be typed."""
    rounds: int = 0
    populations: Mapping[str, Population] = field(default_factory=dict)
    """By kind."""
    ratings: Mapping[bytes, Rated] = field(default_factory=dict)
    origins: tuple[str, ...] = ()
    """A digest of each set of starting puzzles that it has taken in."""
    jobs: int = FIRST_JOBS
    """In the next round."""

    @staticmethod
    def new(seed: int, goal: Goal) -> "HuntState":
        return HuntState(
            seed, goal.demands, jobs=FIRST_JOBS if goal.breeds_for_depth else FEWEST_JOBS
        )

    def population(self, kind: str) -> Population:
        return self.populations.get(kind, Population())

    def after_round(self, goal: Goal, pool: WorkerPool, until: float) -> "HuntState":
        """Raises LimitError if it is not done by the time `until`."""
        populations, jobs = dict(self.populations), list[_Job]()
        for breeder, count in self._shares(goal):
            population = self.population(breeder.kind)
            parents = population.by_priority(breeder.decay)[:count]
            populations[breeder.kind] = population.after_turn_of(parents)
            for at in range(count):
                parent = population.members[parents[at]].puzzle if at < len(parents) else None
                jobs.append(_Job(breeder, parent, f"{self.seed}/{self.rounds}/{len(jobs)}"))
        born = pool.map(partial(_breed, until), jobs, _in_kernel)
        wider = self.jobs + 1 if self.jobs < FIRST_JOBS else min(self.jobs + _MORE_JOBS, MOST_JOBS)
        bred = replace(self, rounds=self.rounds + 1, populations=populations, jobs=wider)
        return bred.joined_by((child for each in born for child in each), goal, pool, until)

    def joined_by(
        self, children: Iterable[Child], goal: Goal, pool: WorkerPool, until: float
    ) -> "HuntState":
        known = {kind: self.population(kind).members for kind in goal.breeders}
        new = {child[:2]: child for child in children if child.form not in known[child.kind]}
        unscored = [child for child in new.values() if child.score is None]
        count = min(len(unscored), self.jobs)
        shares = [unscored[at::count] for at in range(count)]
        for scored in pool.map(partial(_score, goal.breeders, until), shares, _in_kernel):
            new.update((child[:2], child) for child in scored)
        members: dict[str, dict[bytes, Member]] = {kind: {} for kind in goal.breeders}
        for kind, form, puzzle, score in new.values():
            if score:
                members[kind][form] = Member(puzzle, score)
        joined = {
            kind: self.population(kind).joined_by(members[kind], breeder.decay)
            for kind, breeder in goal.breeders.items()
        }
        return replace(self, populations={**self.populations, **joined})

    def unrated(self, count: int, goal: Goal) -> Iterator[bytes]:
        """Those of each breeder's `count` finalists that have no rating yet."""
        for kind, breeder in goal.breeders.items():
            finalists = self.population(kind).finalists(count, breeder)
            yield from (puzzle for puzzle in finalists if puzzle not in self.ratings)

    def _shares(self, goal: Goal) -> list[tuple[Breeder, int]]:
        """How many jobs each breeder gets. The longest kind comes first, to end with the rest."""
        frames, depth = (int(self.jobs * share) for share in goal.shares)
        depth = min(depth, len(self.population("depth").members))
        counts = {"frames": frames, "depth": depth, "rating": self.jobs - frames - depth}
        return [(goal.breeders[kind], count) for kind, count in counts.items() if count]


def _breed(until: float, job: _Job) -> list[Child]:
    deadline = deadline_at(until)
    deadline.check()
    return job.breeder.breed(job.parent, Random(job.seed), deadline)


def _score(breeders: Mapping[str, Breeder], until: float, children: list[Child]) -> list[Child]:
    deadline_at(until).check()
    return [each._replace(score=breeders[each.kind].slow_score(each.puzzle)) for each in children]


def _in_kernel(item: object) -> bool:
    return True
