"""The textbook's other ways to say that at most one of some literals is true.

Each helper variable is defined in both directions, so a solution still has just one assignment.
"""

from collections.abc import Sequence

from .circuit import Circuit

_PART_SIZE = 3


class Sequential(Circuit):
    """Sinz's counter: a helper says that one of the literals so far is true."""

    def at_most_one(self, groups: Sequence[Sequence[int]]) -> None:
        for literals in groups:
            self.deadline.check()
            if len(literals) < 2:
                continue
            seen, *middle, last = literals
            for literal in middle:
                self.clauses.append((-seen, -literal))
                seen = self.any_of([seen, literal])
            self.clauses.append((-seen, -last))


class Commander(Circuit):
    """Klieber and Kwon's: pairs within parts of three, then the same among their commanders."""

    def at_most_one(self, groups: Sequence[Sequence[int]]) -> None:
        for literals in groups:
            self.deadline.check()
            while len(literals) > _PART_SIZE:
                parts = [
                    literals[at : at + _PART_SIZE] for at in range(0, len(literals), _PART_SIZE)
                ]
                self.exclusive += parts
                literals = [self.any_of(part) for part in parts]
            self.exclusive.append(literals)


CIRCUITS: dict[str, type[Circuit]] = {"sequential": Sequential, "commander": Commander}
