"""The one interface to every solver."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum
from typing import TYPE_CHECKING, ClassVar, Self

from ..core.board import Digits
from ..core.deadline import Deadline
from ..core.errors import LimitError
from ..core.masks import bit

if TYPE_CHECKING:
    from ..model import Model

Solutions = Generator[Digits, None, None]
Tallies = Generator[int, None, None]


class Stop(Enum):
    """Why a search ended."""

    EXHAUSTED = "exhausted"
    ENOUGH = "enough"
    LIMIT = "limit"


@dataclass(frozen=True)
class Search:
    stop: Stop
    count: int
    solutions: tuple[Digits, ...] = ()
    reason: str | None = None
    """Which limit was hit."""


class Backend(ABC):
    """A solver that has opened one model, and can then be asked about it again and again."""

    name: str
    """As it was chosen, which `open_backend` notes."""
    complete: ClassVar[bool] = True
    """Whether, given time, it always finds every solution."""
    encodings: ClassVar[tuple[str, ...]] = ()
    encoding = "reduced"
    """The one in use, if it has `encodings`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.attempts: int | None = None
        """Digits tried so far, if the solver counts them."""
        self.effort: Counter[str] = Counter()
        """Those of the conflicts, decisions, propagations and guesses that it reports."""
        self.formula_size: tuple[int, int] | None = None
        """Variables and clauses of the latest formula, if the solver takes one."""

    @classmethod
    def refusal(cls, model: Model) -> str | None:
        """Why this back end cannot take the model, if it cannot."""
        return None

    @abstractmethod
    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        """Yield each solution within `candidates` once, and return only when none is left.

        `candidates` lies within the model's own. The caller takes no more than `limit` solutions.
        A search that cannot finish raises LimitError.
        """

    def tallies(self, candidates: Sequence[int], limit: int | None, deadline: Deadline) -> Tallies:
        """Like `solutions`, but yields how many more it found, so a solver can count in bulk."""
        with closing(self.solutions(candidates, limit, deadline)) as found:
            yield from (1 for _ in found)

    def covering(self, known: Iterable[Digits], deadline: Deadline) -> Solutions:
        """Solutions that, with those `known`, show each digit that a cell has in any solution."""
        masks = list(self.model.candidates)
        seen = [0] * len(masks)

        def note(digits: Digits) -> Digits:
            seen[:] = (mask | bit(digit) for mask, digit in zip(seen, digits))
            return digits

        for digits in known:
            note(digits)
        for cell in range(len(masks)):
            while unseen := masks[cell] & ~seen[cell]:
                search = self.search(deadline, 1, [*masks[:cell], unseen, *masks[cell + 1 :]])
                if search.stop is Stop.LIMIT:
                    raise LimitError(search.reason)
                yield from map(note, search.solutions)
                if not search.solutions:
                    masks[cell] = seen[cell]

    def search(
        self,
        deadline: Deadline,
        limit: int | None = 1,
        candidates: Sequence[int] | None = None,
        exclude: Collection[Digits] = (),
    ) -> Search:
        """Look for `limit` solutions. `candidates` and `exclude` narrow this one call."""
        masks = self.model.candidates
        if candidates is not None:
            masks = tuple(map(int.__and__, masks, candidates))
        kept: list[Digits] = []

        def keeping() -> Tallies:
            with closing(self.solutions(masks, limit and limit + len(exclude), deadline)) as found:
                for digits in found:
                    if digits not in exclude:
                        kept.append(digits)
                        yield 1

        stop, count, reason = _add_up(keeping(), limit, deadline)
        return Search(stop, count, tuple(kept), reason)

    def count(self, deadline: Deadline, limit: int | None) -> Search:
        """A search that keeps no solutions."""
        tallies = self.tallies(self.model.candidates, limit, deadline)
        stop, count, reason = _add_up(tallies, limit, deadline)
        return Search(stop, count, reason=reason)

    def narrowed(self, candidates: Sequence[int]) -> Model:
        return replace(self.model, candidates=tuple(candidates))

    def close(self) -> None:  # noqa: B027 (most back ends hold nothing)
        """Release what the solver holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _add_up(
    tallies: Tallies, limit: int | None, deadline: Deadline
) -> tuple[Stop, int, str | None]:
    count = 0
    with closing(tallies):
        try:
            deadline.check()
            for more in tallies:
                count += more
                if count == limit:
                    return Stop.ENOUGH, count, None
                deadline.check()
        except LimitError as error:
            return Stop.LIMIT, count, str(error)
    return Stop.EXHAUSTED, count, None
