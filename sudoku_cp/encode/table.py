"""A model as the table of numbers that the general engine reads.

It starts with the number of digits, the number of variables and their candidates. Then each
constraint has its kind, its cells and its other fields. The model's own tuples stand in it as
they are, and the engine reads each as its length and its items.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ..core.deadline import Deadline
from ..core.errors import LimitError
from ..core.masks import bit, full_mask
from ..kernel.general import Kind, Numbers
from ..model import (
    AllDifferent,
    AnyOf,
    Arcs,
    Automaton,
    Connected,
    Machine,
    Model,
    Only,
    Pair,
    Part,
    Sum,
    presolve,
)
from ..model.diagrams import merged
from ..model.limits import MOST_ARCS
from ..model.propagation import unroll, without_clashes

_ALL_DIFFERENT, _SUM = int(Kind.ALL_DIFFERENT), int(Kind.SUM)
_PAIR, _AUTOMATON = int(Kind.PAIR), int(Kind.AUTOMATON)
_MOST_REMEMBERED, _MOST_STEPS = 500, 50_000
"""Up to so many digits times cells, and digits times states, a table is kept for later puzzles."""
_MOST_UNROLLED = 4 * MOST_ARCS
TOO_LARGE = "the puzzle's sums and patterns are too large to unroll"


class Table:
    def __init__(self, model: Model, deadline: Deadline) -> None:
        self.numbers: list[Numbers] = [model.size, len(model.candidates), model.candidates]
        self._model, self._deadline = model, deadline
        self._masks: list[int] = []
        self._unrolled = 0
        self._machines: dict[int, tuple[int, Arcs]] = {}
        self._large: dict[Automaton, Arcs] = {}
        self.add(model.constraints)

    def add(self, parts: Iterable[Part]) -> None:
        numbers = self.numbers
        for part in parts:
            if isinstance(part, AllDifferent):
                numbers += _ALL_DIFFERENT, part.cells
            elif isinstance(part, Pair):
                numbers += _PAIR, part.cells, part.allowed
            elif isinstance(part, Sum):
                numbers += _SUM, part.cells, part.weights, part.totals
            elif isinstance(part, Automaton):
                numbers += _AUTOMATON, part.cells, *self._machine(self._arcs(part))
            elif isinstance(part, Only):
                numbers += Kind.ONLY, part.cells, part.mask & full_mask(self._model.size)
            elif isinstance(part, AnyOf):
                numbers += Kind.ANY_OF, (), len(part.options)
                for option in part.options:
                    numbers.append(len(option))
                    self.add(option)
            elif isinstance(part, Connected):
                size = presolve.size_of(part, self._model.constraints)
                numbers += Kind.CONNECTED, part.cells, part.neighbours, part.mask, part.apart, size
            else:
                numbers += Kind.PARTITION, part.cells, part.neighbours, part.size

    def _machine(self, arcs: Arcs) -> tuple[Numbers, ...]:
        """Its number and, the first time, its moves and accepting states."""
        # By identity, since hashing a table would take as long as reading it again.
        if known := self._machines.get(id(arcs)):
            return (known[0],)
        number = len(self._machines)
        self._machines[id(arcs)] = number, arcs
        return number, arcs.moves, tuple(arcs.accepting)

    def _arcs(self, automaton: Automaton) -> Arcs:
        machine, size, length = automaton.machine, self._model.size, len(automaton.cells)
        if isinstance(machine, Arcs):
            return machine
        if size * length <= _MOST_REMEMBERED and (whole := _whole_table(machine, length, size)):
            return whole
        if automaton not in self._large:
            self._large[automaton] = self._reached(automaton)
        return self._large[automaton]

    def _reached(self, automaton: Automaton) -> Arcs:
        """Of a large machine, only what the candidates reach."""
        self._masks = self._masks or without_clashes(self._model, self._model.candidates)
        layers = unroll(automaton, [self._masks[cell] for cell in automaton.cells], self._deadline)
        self._unrolled += sum(map(len, layers))
        if self._unrolled > _MOST_UNROLLED:
            raise LimitError(TOO_LARGE)
        return merged(layers)


@lru_cache(maxsize=256)
def _whole_table(machine: Machine, length: int, size: int) -> Arcs | None:
    """The states that `length` digits can reach, unless they are many."""
    states, numbers, depths = [machine.start], {machine.start: 0}, [0]
    moves = []
    for state, depth in zip(states, depths):
        if len(states) * size > _MOST_STEPS:
            return None
        masks: dict[int, int] = defaultdict(int)
        for digit in range(1, size + 1) if depth < length else ():
            if (target := machine.step(state, digit)) is not None:
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                    depths.append(depth + 1)
                masks[numbers[target]] |= bit(digit)
        moves.append(tuple((mask, target) for target, mask in masks.items()))
    accepting = frozenset(at for at, state in enumerate(states) if machine.accepts(state))
    return Arcs(tuple(moves), accepting)
