"""How large a model may grow. Each limit is far above what setters bring, and bounds memory."""

from .constraints import AllDifferent, AnyOf, Automaton, Connected, Only, Pair, Part, Partition, Sum

MOST_COMBINATIONS = 50_000_000
"""Of a whole model, by `combinations_in`. Past it the translator refuses the puzzle."""
MOST_ARCS = 1_000_000
"""What sums and machines may unroll to in a solver. Past it the verdict is unknown."""
TOO_MANY_ARCS = (
    f"the puzzle's sums and patterns need more than {MOST_ARCS:,} steps in this back end"
)


def combinations_in(part: Part, size: int) -> int:
    """About how many cases a solver must tell apart. A 9x9 killer has some 30,000 in all."""
    if isinstance(part, (Pair, AllDifferent, Only)):
        return size * size
    cells = len(part.cells)
    match part:
        case Sum():
            return cells * size * sum(map(abs, part.weights)) * size // 2
        case Automaton():
            return cells * size * size
        case Connected() | Partition():
            return 10 * cells * cells
        case AnyOf():
            return sum(combinations_in(each, size) for option in part.options for each in option)
