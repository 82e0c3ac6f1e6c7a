"""Regular expressions over digits: their syntax, a matcher for the checker, and their arcs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

from ..core.board import MAX_SIZE
from ..core.errors import InputError

MOST_MOVES = 100_000
MOST_PLACES = 10_000
"""Digits and classes in an expression, once its repeats are written out."""
_DEEPEST = 30
_ANY = frozenset(range(MAX_SIZE + 1))
_TOKEN = re.compile(r"\[[^]\[]*]|\{[^{}]*}|\S")


@dataclass(frozen=True, eq=False)
class Either:
    options: tuple[tuple["Node", ...], ...]


@dataclass(frozen=True, eq=False)
class Repeat:
    body: "Node"
    least: int
    most: int | None


Node = frozenset[int] | Either | Repeat
"""A set stands for one digit."""
Move = tuple[int, tuple[int, ...], int]
"""A state, the values that may be read in it, and the state that follows."""


@lru_cache(maxsize=256)
def parse(expression: str) -> Node:
    """Digits are 0 to 9, then A for 10 and so on. Spaces do not count."""
    tokens = _TOKEN.findall(expression.strip().removeprefix("^").removesuffix("$"))[::-1]
    node = _either(tokens, 0)
    if tokens:
        raise InputError("a ) closes no group")
    if _places(node) > MOST_PLACES:
        raise InputError(f"with its repeats written out, it has over {MOST_PLACES:,} digits")
    return node


def _either(tokens: list[str], depth: int) -> Node:
    if depth > _DEEPEST:
        raise InputError(f"groups nest more than {_DEEPEST} deep")
    options: list[list[Node]] = [[]]
    while tokens and tokens[-1] != ")":
        token = tokens.pop()
        if token == "|":
            options.append([])
        elif token == "(":
            options[-1].append(_either(tokens, depth + 1))
            if not tokens:
                raise InputError("a ( is never closed")
            tokens.pop()
        elif token[0] in "*+?{":
            if not options[-1] or isinstance(options[-1][-1], Repeat):
                raise InputError(f"{token} must follow a digit, a class or a group")
            options[-1].append(Repeat(options[-1].pop(), *_bounds(token)))
        else:
            options[-1].append(_values(token))
    return Either(tuple(map(tuple, options)))


def _bounds(token: str) -> tuple[int, int | None]:
    spelt = {"*": "{0,}", "+": "{1,}", "?": "{0,1}"}.get(token, token.replace(" ", ""))
    if match := re.fullmatch(r"\{([0-9]{1,4})(,([0-9]{0,4}))?}", spelt):
        least = int(match[1])
        most = int(match[3]) if match[3] else None if match[2] else least
        if most is None or least <= most:
            return least, most
    raise InputError(f"{token} is not a repeat; write {{3}}, {{2,}} or {{2,4}}")


def _values(token: str) -> frozenset[int]:
    if token == ".":
        return _ANY
    match = re.fullmatch(r"(?ai)(\[\^?)?((?:[0-9a-z](?:-[0-9a-z])?)+)]?", token.replace(" ", ""))
    if not match:
        raise InputError(f"{token} is not a digit, a dot or a class such as [1-3] or [^5]")
    spans = re.findall(r"(\w)(?:-(\w))?", match[2])
    values = frozenset(v for a, b in spans for v in range(int(a, 36), int(b or a, 36) + 1))
    return _ANY - values if match[1] == "[^" else values


def _places(node: Node) -> int:
    if isinstance(node, Repeat):
        return max(1, _places(node.body)) * max(1, node.least, node.most or 0)
    if isinstance(node, Either):
        return sum(_places(each) for option in node.options for each in option)
    return 1


def matches(root: Node, values: Sequence[int]) -> bool:
    """Unlike `re`, this cannot take exponential time."""

    def after(node: Node, starts: set[int]) -> set[int]:
        return {end for start in starts for end in ends(node, start)}

    @cache
    def ends(node: Node, start: int) -> set[int]:
        found: set[int] = set()
        if isinstance(node, Either):
            for option in node.options:
                reached = {start}
                for each in option:
                    reached = after(each, reached)
                found |= reached
        elif isinstance(node, Repeat):
            reached = {start}
            for times in range(1 + (node.least + len(values) if node.most is None else node.most)):
                found |= reached if times >= node.least else set()
                if not (reached := after(node.body, reached) - found):
                    break
        elif start < len(values) and values[start] in node:
            found.add(start + 1)
        return found

    return len(values) in ends(root, 0)


@lru_cache(maxsize=64)
def arcs_of(root: Node) -> tuple[list[Move], set[int]]:
    """Glushkov's automaton: state 0 starts, and each other is a place in the expression."""
    reads: list[tuple[int, ...]] = [()]
    before: list[set[int]] = [set()]
    marks, arcs = count(-1, -1), 0

    def join(sources: set[int], more: set[int]) -> None:
        nonlocal arcs
        if (arcs := arcs + len(more)) > MOST_MOVES:
            raise InputError(f"it needs an automaton of more than {MOST_MOVES:,} arcs")
        sources |= more

    def walk(node: Node, entries: set[int]) -> set[int]:
        """Add the node's places after `entries`, and return the states in which it may end."""
        if isinstance(node, Either):
            exits: set[int] = set()
            for option in node.options:
                reached = entries
                for each in option:
                    reached = walk(each, reached)
                exits |= reached
            return exits
        if isinstance(node, Repeat):
            return repeat(node, entries)
        reads.append(tuple(sorted(node)))
        before.append(set())
        join(before[-1], entries)
        return {len(reads) - 1}

    def repeat(node: Repeat, entries: set[int]) -> set[int]:
        copies = max(1, node.least) if node.most is None else node.most
        exits = set() if node.least else set(entries)
        for copy in range(1, copies + 1):
            # A mark that is no state finds the places at which the last copy can begin again.
            first, mark = len(reads), next(marks)
            entries = walk(node.body, entries | {mark}) - {mark}
            for sources in before[first:]:
                if mark in sources:
                    sources.remove(mark)
                    join(sources, entries if node.most is None and copy == copies else set())
            exits |= entries if copy >= node.least else set()
        return exits

    accepting = walk(root, {0})
    return [
        (s, reads[at], at) for at, sources in enumerate(before) for s in sorted(sources)
    ], accepting
