"""Clauses for the constraints that variants add."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

from ..core.board import Digits, Groups
from ..core.errors import LimitError
from ..core.masks import bit, mask_of
from ..model import (
    AllDifferent,
    AnyOf,
    Automaton,
    Connected,
    Constraint,
    Model,
    Only,
    Pair,
    Part,
    Partition,
    Sum,
    presolve,
)
from ..model.limits import MOST_ARCS, TOO_MANY_ARCS
from ..model.machines import Tally
from ..model.propagation import arc_count, unroll
from .circuit import Circuit
from .connection import joined, partitioned

FEWEST_IN_PARTS = 6
"""A shorter sum gains less from its parts than they cost."""
_MOST_SETS = 252


def add_variants(
    model: Model,
    masks: Sequence[int],
    literals: Sequence[dict[int, int]],
    circuit: Circuit,
    with_implied: bool,
) -> None:
    """Everything but the AllDifferent constraints."""
    others: list[Constraint] = [
        each for each in model.constraints if not isinstance(each, AllDifferent)
    ]
    if with_implied:
        others += presolve.for_clauses(model, circuit.deadline)
    VariantClauses(masks, literals, circuit).require_all(others, model.groups)


class VariantClauses:
    """`literals` has, for each cell, the variable of each digit in its mask."""

    def __init__(
        self, masks: Sequence[int], literals: Sequence[dict[int, int]], circuit: Circuit
    ) -> None:
        self._masks, self._literals, self._circuit = list(masks), list(literals), circuit
        self._totals: dict[tuple[int, ...], int] = {}
        self._truths: dict[Part, int] = {}
        self._arc_count = 0

    def require_all(self, constraints: Iterable[Constraint], different: Groups) -> None:
        """The cells of each group in `different` differ, by other clauses."""
        groups = list(map(frozenset, different))
        sums: list[tuple[str, Sum]] = []
        for each in constraints:
            self._circuit.deadline.check()
            self._circuit.begin(kind := "implied " * each.implied + type(each).__name__)
            if (sets := presolve.digit_sets(each, groups, self._masks)) is not None:
                self._one_set(each.cells, sets)
            elif isinstance(each, Sum) and len(each.cells) >= FEWEST_IN_PARTS:
                parts = presolve.different_parts(each, groups)
                terms = [(term, weight) for cells, weight in parts for term in self._terms(cells)]
                sums.append((kind, Sum.of(terms, *each.totals)))
            elif isinstance(each, Sum):
                sums.append((kind, each))
            else:
                self.require(each)
        self._refuse_too_many_arcs({each for _, each in sums})
        for kind, each in sums:
            self._circuit.begin(kind)
            self.require(each)

    def _refuse_too_many_arcs(self, sums: set[Sum]) -> None:
        """Before any is unrolled: the clauses of a million arcs take half a gigabyte."""
        count = self._arc_count
        for each in sums.difference(self._truths):
            self._circuit.deadline.check()
            count += arc_count(each, [self._masks[cell] for cell in each.cells])
            if count > MOST_ARCS:
                raise LimitError(TOO_MANY_ARCS)

    def _terms(self, cells: tuple[int, ...]) -> tuple[int, ...]:
        """In place of cells that differ, one further variable whose digit is their total."""
        digits = sorted(self._places(cells))
        if len(cells) == 1 or not 0 < comb(len(digits), len(cells)) <= _MOST_SETS:
            return cells
        if cells not in self._totals:
            by_total = defaultdict(list)
            for chosen, variable in self._one_set(cells, combinations(digits, len(cells))).items():
                by_total[sum(chosen)].append(variable)
            self._totals[cells] = len(self._masks)
            self._masks.append(mask_of(by_total))
            self._literals.append({t: self._circuit.any_of(sets) for t, sets in by_total.items()})
            self._circuit.at_most_one([list(self._literals[-1].values())])
        return (self._totals[cells],)

    def require(self, part: Part) -> None:
        self._circuit.deadline.check()
        if isinstance(part, Pair):
            self._circuit.clauses += self._partner_clauses(part)
        else:
            self._circuit.clauses.append((self.truth(part),))

    def _one_set(
        self, cells: tuple[int, ...], sets: Iterable[tuple[int, ...]]
    ) -> dict[tuple[int, ...], int]:
        """Cells that all differ hold one of the sets: a cage, as a player thinks of it."""
        circuit = self._circuit
        present = {digit: circuit.any_of(places) for digit, places in self._places(cells).items()}
        chosen = {digits: circuit.new_variable() for digits in sets}
        circuit.clauses.append(list(chosen.values()))
        for digits, variable in chosen.items():
            circuit.clauses.append([variable, *(-present[digit] for digit in digits)])
        for digit, literal in present.items():
            circuit.define_or(literal, [v for digits, v in chosen.items() if digit in digits])
        return chosen

    def truth(self, part: Part) -> int:
        """A literal that is true just when the constraint holds."""
        if part not in self._truths:
            self._circuit.deadline.check()
            self._truths[part] = self._define(part)
        return self._truths[part]

    def _define(self, part: Part) -> int:
        circuit = self._circuit
        match part:
            case Only():
                return self._holds(part.cell, part.mask)
            case Pair():
                return self._pair(part)
            case AllDifferent():
                twins = (combinations(places, 2) for places in self._places(part.cells).values())
                return -circuit.any_of(circuit.all_of(pair) for pairs in twins for pair in pairs)
            case Sum() | Automaton():
                return self._paths(part)
            case AnyOf():
                return circuit.any_of(
                    circuit.all_of(map(self.truth, each)) for each in part.options
                )
            case Connected():
                members = [self._holds(cell, part.mask) for cell in part.cells]
                is_joined = joined(circuit, members, part.neighbours, len(members))
                return -is_joined if part.apart else is_joined
            case Partition():
                labels = range(1, part.region_count + 1)
                tallies = (Tally(bit(label), frozenset({part.size})) for label in labels)
                sizes = [self.truth(Automaton(part.labels, tally)) for tally in tallies]
                return partitioned(circuit, part, self._literals, sizes)

    def _holds(self, cell: int, mask: int) -> int:
        inside = [v for digit, v in self._literals[cell].items() if mask & bit(digit)]
        outside = [v for digit, v in self._literals[cell].items() if not mask & bit(digit)]
        if len(outside) < 2 <= len(inside):
            return -self._circuit.any_of(outside)
        literal = self._circuit.any_of(inside)
        if len(inside) > 1 and Only(cell, mask) not in self._truths:
            # These follow from one digit to a cell, but not by unit propagation.
            self._circuit.clauses += [(literal, *outside), *((-literal, -v) for v in outside)]
            self._truths[Only(cell, mask)] = literal
        return literal

    def _places(self, cells: Sequence[int]) -> dict[int, list[int]]:
        places = defaultdict(list)
        for cell in cells:
            for digit, variable in self._literals[cell].items():
                places[digit].append(variable)
        return places

    def _partner_clauses(self, pair: Pair) -> list[list[int]]:
        """A digit in either cell needs a partner in the other."""
        first, second = (self._literals[cell] for cell in pair.cells)
        forth, back = _partners(pair.allowed, tuple(first), tuple(second))
        return [
            *([-first[a], *map(second.__getitem__, digits)] for a, digits in forth),
            *([-second[b], *map(first.__getitem__, digits)] for b, digits in back),
        ]

    def _pair(self, pair: Pair) -> int:
        circuit = self._circuit
        truth = circuit.new_variable()
        circuit.clauses += [(-truth, *clause) for clause in self._partner_clauses(pair)]
        opposite = Pair(pair.cells, tuple(~mask for mask in pair.allowed))
        circuit.clauses += [(truth, *clause) for clause in self._partner_clauses(opposite)]
        return truth

    def _paths(self, constraint: Sum | Automaton) -> int:
        """A variable per state and per arc, true on the path that the cells' digits take.

        Only accepting paths are kept. Once the result is true, unit propagation prunes every
        candidate that lies on none.
        """
        circuit = self._circuit
        masks = [self._masks[cell] for cell in constraint.cells]
        layers = unroll(constraint, masks, circuit.deadline)
        self._arc_count += sum(map(len, layers))
        if self._arc_count > MOST_ARCS:
            raise LimitError(TOO_MANY_ARCS)
        truth, states = circuit.new_variable(), {0: circuit.true}
        for cell, arcs in zip(constraint.cells, layers):
            circuit.deadline.check()
            literals = self._literals[cell]
            moves: dict[tuple[int, int], list[int]] = defaultdict(list)
            for state, digit, target in arcs:
                moves[state, target].append(literals[digit])
            uses: dict[int, list[int]] = {each: [] for each in literals.values()}
            leaving: dict[int, list[int]] = {state: [] for state in states}
            entering: dict[int, list[int]] = defaultdict(list)
            for (state, target), digits in moves.items():
                arc = circuit.new_variable()
                circuit.clauses += [(-arc, states[state]), (-arc, *digits)]
                for literal in digits:
                    circuit.clauses.append((arc, -states[state], -literal))
                    uses[literal].append(arc)
                leaving[state].append(arc)
                entering[target].append(arc)
            circuit.clauses += [(-truth, -literal, *through) for literal, through in uses.items()]
            circuit.clauses += [(-truth, -states[s], *through) for s, through in leaving.items()]
            states = {target: circuit.any_of(through) for target, through in entering.items()}
        circuit.define_or(truth, list(states.values()))
        return truth


_Partners = list[tuple[int, list[int]]]


@lru_cache(maxsize=1024)
def _partners(
    allowed: tuple[int, ...], first: Digits, second: Digits
) -> tuple[_Partners, _Partners]:
    """For each of a pair's cells, the digits that limit the other cell, and to what."""
    forth = [(a, [b for b in second if allowed[a - 1] >> b - 1 & 1]) for a in first]
    back = [(b, [a for a in first if allowed[a - 1] >> b - 1 & 1]) for b in second]
    return (
        [(a, digits) for a, digits in forth if len(digits) < len(second)],
        [(b, digits) for b, digits in back if len(digits) < len(first)],
    )
