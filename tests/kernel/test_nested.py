"""The kernel's nested chains against the same search on the plain Python nets."""

from functools import cache, partial
from typing import NamedTuple

import pytest
from rated_puzzles import before

import sudoku_cp as scp
from sudoku_cp.core.errors import LimitError
from sudoku_cp.logic import Position
from sudoku_cp.logic.chains.finder import length_increment
from sudoku_cp.logic.chains.graph import Graph, Unit, kernel_graph, off, without
from sudoku_cp.logic.chains.net import Means, Net
from sudoku_cp.logic.chains.search import ChainSearch, Form
from sudoku_cp.logic.easiest_steps import EasiestSteps, count_up_to

STATIC = Means.IN_CELLS | Means.IN_HOUSES
DYNAMIC = STATIC | Means.DYNAMIC
PATHS = [Form.REVERSAL, Form.CYCLE]
BRANCHES = [Form.BY_CELL, Form.BY_HOUSE]
NETS = [Form.CLASH, Form.BOTH_WAYS, *BRANCHES]

# The searches of a stage are pooled, each with the base of its cycles and of its other chains.
FORCING = [
    (STATIC, PATHS, 7.0, 7.0),
    (Means.IN_HOUSES, PATHS, 6.5, 6.6),
    (Means.IN_CELLS, [Form.CYCLE], 6.5, None),
]
STAGES = {
    1: [FORCING],
    2: [FORCING, [(STATIC, BRANCHES, None, 8.0)]],
    3: [[(DYNAMIC, NETS, None, 8.5)]],
}


class Inner(NamedTuple):
    size: int
    claims: tuple


def every_chain(search, graph, forms):
    for form in forms:
        for candidate in graph.units:
            yield from search._start_at(candidate, form)


def links(search, chain):
    """Each claim of a chain's proofs, with its fact."""
    for net in map(search._net, chain.assumptions):
        ends = net.opposites if chain.form == Form.CLASH else chain.closing[:1] or chain.conclusions
        for end in ends:
            yield from ((claim, net.facts[claim]) for claim in sorted(net.proof(end)))


class NestedNet(Net):
    def __init__(self, stages, graph, assumption):
        self.stages = stages
        super().__init__(graph, DYNAMIC | Means.WITH_PATTERNS, assumption)

    def _add_patterns(self):
        return super()._add_patterns() or any(map(self.add_chains, self.stages))

    def add_chains(self, stage):
        graph, options = Graph(without(self.graph.position, self._gone)), []
        for means, forms, cycle_base, base in stage:
            search = ChainSearch(graph, means)
            for chain in every_chain(search, graph, forms):
                lowest = cycle_base if chain.form == Form.CYCLE else base
                difficulty = round(lowest + length_increment(chain.size), 1)
                options.append(((difficulty, chain.size, chain.form), chain, search))
        for _, chain, search in sorted(options, key=lambda option: option[0]):
            for claim in chain.conclusions:
                cell = graph.units[claim // 2][0].members
                for victim in [claim // 2] if claim & 1 else set(cell) - {claim // 2}:
                    if off(victim) not in self.facts:
                        self.add_chain(victim, chain, search)
        return bool(options)

    def add_chain(self, victim, chain, search):
        proof = list(links(search, chain))
        units = [fact.why for claim, fact in proof if fact.causes and not claim & 1]
        ends = {claim // 2 for claim in (*chain.assumptions, *chain.closing[1:])}
        if chain.form in (*BRANCHES, Form.CYCLE):
            around = search._graph.units[min(ends)]
            units.append(next(unit for unit in around if set(unit.members) == ends))
        causes = {off(each) for unit in units for each in self.gone_from(unit)}
        self.add(off(victim), tuple(causes), Inner(chain.size, tuple(claim for claim, _ in proof)))

    def gone_from(self, inner: Unit):
        [unit] = [each for each in self.graph.units[inner.members[0]] if each.zone is inner.zone]
        return self._gone.intersection(unit.members)


def plain_sizes(position, nesting):
    graph = Graph(position.with_full_budget(endless=True))
    search, sizes = ChainSearch(graph, DYNAMIC), {}
    search._net = cache(partial(NestedNet, STAGES[nesting], graph))
    for chain in every_chain(search, graph, NETS):
        inner = {fact.why for _, fact in links(search, chain) if isinstance(fact.why, Inner)}
        size = chain.size + sum(each.size for each in inner)
        [claim] = chain.conclusions
        sizes[claim] = min(size, sizes.get(claim, size))
    return sizes


def kernel_sizes(position, nesting):
    chains = kernel_graph(position).nested(nesting, lambda: None)
    return {claim: size for size, _, _, (claim,), _ in chains}


@pytest.mark.parametrize("nesting", STAGES)
@pytest.mark.parametrize(
    "puzzle", ["5..2.66..1..4...1...2......3....4...", "6.....52..4.......41.5..1....6..4.5."]
)
@pytest.mark.slow
def test_each_conclusion_has_the_same_size(puzzle, nesting):
    position = EasiestSteps(Position.of(scp.parse(puzzle)), count_up_to(4.4)).to_the_end()
    sizes = plain_sizes(position, nesting)
    assert sizes and kernel_sizes(position, nesting) == sizes


def test_what_the_check_raises_ends_the_search():
    def check():
        raise LimitError("stop")

    with pytest.raises(LimitError, match="stop"):
        kernel_graph(before("dynamic-chain-plus")[0]).nested(1, check)
