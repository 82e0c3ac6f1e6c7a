"""Every technique with its difficulty, and how the next step is chosen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import partial

from ..core.arguments import one_or_several
from ..core.errors import UsageError
from ..kernel import chains as kernel
from .budget import OutOfWork
from .chains.finder import ChainFinder
from .chains.nested import NESTED, NESTED_BASE, nested_chain
from .chains.net import Means
from .chains.search import Form
from .patterns import Matcher
from .patterns.aligned import aligned_exclusion
from .patterns.almost_locked import als_xz, sue_de_coq
from .patterns.colours import empty_rectangle, simple_colouring
from .patterns.fins import finned_fish
from .patterns.grave import bug
from .patterns.locks import fish, hidden_sets, intersections, naked_sets
from .patterns.loops import unique_loop, unique_rectangle
from .patterns.singles import direct, full_house, hidden_single, naked_single
from .patterns.wings import skyscraper, two_string_kite, w_wing, wing
from .position import Position
from .step import Step
from .technique import Technique
from .tridagon import TRIDAGON, TRIDAGON_DIFFICULTY, tridagon
from .variants.scale import RIVAL_OF_ALL_CHAINS, VARIANT_GROUPS, VARIANT_TECHNIQUES
from .words import deduction

Choice = str | Iterable[str | Technique]
"""Techniques by name or as objects; one string may hold several names, parted by commas."""


def _pattern(
    name: str, lowest: float, matcher: Matcher, highest: float = 0.0, needs_unique: bool = False
) -> Technique:
    in_kernel = name in kernel.PATTERNS

    def find(position: Position) -> Iterator[Step]:
        # Most searches find nothing, and the kernel can say so far sooner.
        if in_kernel and position.layout.is_classic and not kernel.apply(position.packed, name):
            return
        for reason, pattern, zones, place, remove, extra in matcher(position):
            yield deduction(
                position, name, lowest + extra, reason, pattern, zones, place=place, remove=remove
            )

    return Technique(name, lowest, find, highest=highest or lowest, needs_unique=needs_unique)


def _chain(name: str, lowest: float, highest: float, means: Means, forms: Form) -> Technique:
    return Technique(name, lowest, ChainFinder(name, lowest, means, forms), highest=highest)


_POINTING = partial(intersections, from_lines=False)
_CLAIMING = partial(intersections, from_lines=True)
_STATIC = Means.IN_CELLS | Means.IN_HOUSES
_DYNAMIC = _STATIC | Means.DYNAMIC
_NETS = Form.CLASH | Form.BOTH_WAYS | Form.BY_CELL | Form.BY_HOUSE

_CLASSIC = (
    _pattern("full-house", 1.0, full_house),
    _pattern("hidden-single", 1.2, hidden_single, 1.5),
    _pattern("direct-pointing", 1.7, direct(_POINTING)),
    _pattern("direct-claiming", 1.9, direct(_CLAIMING)),
    _pattern("direct-hidden-pair", 2.0, direct(partial(hidden_sets, size=2))),
    _pattern("naked-single", 2.3, naked_single),
    _pattern("direct-hidden-triple", 2.5, direct(partial(hidden_sets, size=3))),
    _pattern("pointing", 2.6, _POINTING),
    _pattern("claiming", 2.8, _CLAIMING),
    _pattern("naked-pair", 3.0, partial(naked_sets, size=2)),
    _pattern("x-wing", 3.2, partial(fish, size=2)),
    _pattern("hidden-pair", 3.4, partial(hidden_sets, size=2)),
    _pattern("naked-triple", 3.6, partial(naked_sets, size=3)),
    _pattern("swordfish", 3.8, partial(fish, size=3)),
    _pattern("hidden-triple", 4.0, partial(hidden_sets, size=3)),
    _pattern("xy-wing", 4.2, partial(wing, pivot_size=2)),
    _pattern("xyz-wing", 4.4, partial(wing, pivot_size=3)),
    _pattern("unique-rectangle", 4.5, unique_rectangle, 4.8, needs_unique=True),
    _pattern("unique-loop", 4.6, unique_loop, 5.3, needs_unique=True),
    _pattern("naked-quad", 5.0, partial(naked_sets, size=4)),
    _pattern("jellyfish", 5.2, partial(fish, size=4)),
    _pattern("hidden-quad", 5.4, partial(hidden_sets, size=4)),
    _pattern("bug", 5.6, bug, 6.2, needs_unique=True),
    _pattern("aligned-pair-exclusion", 6.2, partial(aligned_exclusion, size=2)),
    _chain("x-cycle", 6.5, 7.0, Means.IN_HOUSES, Form.CYCLE),
    _chain("y-cycle", 6.5, 7.2, Means.IN_CELLS, Form.CYCLE),
    _chain("x-chain", 6.6, 7.1, Means.IN_HOUSES, Form.REVERSAL),
    _chain("forcing-chain", 7.0, 7.8, _STATIC, Form.CYCLE | Form.REVERSAL),
    _pattern("aligned-triple-exclusion", 7.5, partial(aligned_exclusion, size=3)),
    _chain("nishio", 7.5, 8.4, Means.IN_HOUSES | Means.DYNAMIC, Form.CLASH),
    _chain("cell-chain", 8.0, 9.0, _STATIC, Form.BY_CELL),
    _chain("region-chain", 8.0, 9.0, _STATIC, Form.BY_HOUSE),
    _chain("dynamic-chain", 8.5, 10.0, _DYNAMIC, _NETS),
    _chain("dynamic-chain-plus", 9.0, 10.5, _DYNAMIC | Means.WITH_PATTERNS, _NETS),
    # Sound on any puzzle, but with several solutions it would search long and in vain.
    Technique(NESTED, NESTED_BASE, nested_chain, highest=11.9, needs_unique=True),
)
"""Sudoku Explainer's scale."""

# A variant's technique goes before a classic one of the same difficulty.
RATED = tuple(sorted(VARIANT_TECHNIQUES + _CLASSIC, key=lambda technique: technique.lowest))
"""The scale behind a rating, in order. A change here changes ratings."""

UNRATED = (
    _pattern("finned-x-wing", 3.5, partial(finned_fish, size=2, sashimi=False)),
    _pattern("skyscraper", 4.0, skyscraper),
    _pattern("two-string-kite", 4.1, two_string_kite),
    _pattern("sashimi-x-wing", 4.1, partial(finned_fish, size=2, sashimi=True)),
    _pattern("simple-colouring", 4.2, simple_colouring),
    _pattern("empty-rectangle", 4.3, empty_rectangle),
    _pattern("w-wing", 4.4, w_wing),
    _pattern("finned-swordfish", 4.7, partial(finned_fish, size=3, sashimi=False)),
    _pattern("sashimi-swordfish", 4.8, partial(finned_fish, size=3, sashimi=True)),
    _pattern("finned-jellyfish", 5.4, partial(finned_fish, size=4, sashimi=False)),
    _pattern("sashimi-jellyfish", 5.5, partial(finned_fish, size=4, sashimi=True)),
    _pattern("sue-de-coq", 5.8, sue_de_coq),
    _pattern("als-xz", 6.8, als_xz),
    Technique(TRIDAGON, TRIDAGON_DIFFICULTY, tridagon, highest=TRIDAGON_DIFFICULTY),
)
"""Add a new technique here: hints and `--techniques` then offer it, and no rating changes."""

TECHNIQUES = tuple(sorted(RATED + UNRATED, key=lambda technique: technique.lowest))

EXPLAINING = (*RATED[:-1], *(each for each in UNRATED if each.name == TRIDAGON), RATED[-1])
"""An explanation follows the rating, but prefers a tridagon to pages of nested chains."""

_GROUPS = {
    "unique-loop": "unique-rectangle",
    "y-cycle": "x-cycle",
    "x-chain": "x-cycle",
    "forcing-chain": "x-cycle",
    "region-chain": "cell-chain",
} | VARIANT_GROUPS
"""Techniques that the scale searches together, taking the easiest step of any of them."""

_NAMES = [technique.name for technique in TECHNIQUES]
FAMILIES = {
    "singles": ["full-house", "hidden-single", "naked-single"],
    "locked-candidates": ["pointing", "claiming"],
    "subsets": [f"{a}-{b}" for a in ("naked", "hidden") for b in ("pair", "triple", "quad")],
    "fish": ["x-wing", "swordfish", "jellyfish"],
    "finned-fish": [name for name in _NAMES if name.startswith("finned")],
    "sashimi-fish": [name for name in _NAMES if name.startswith("sashimi")],
    "wings": ["xy-wing", "xyz-wing", "w-wing"],
    "uniqueness": ["unique-rectangle", "unique-loop", "bug"],
    "chains": [name for name in _NAMES if re.search("chain|cycle|nishio", name)],
    "variants": [technique.name for technique in VARIANT_TECHNIQUES],
    "all": _NAMES,
}


def _spelling(name: str) -> str:
    """Case, spaces, hyphens and plurals make no difference."""
    name = name.lower().replace("triplet", "triple").replace("2", "two").replace("+", "plus")
    name = re.sub("colou?r(ing)?", "colour", name)
    return re.sub("[^a-z0-9]", "", name).removesuffix("s")


_BY_SPELLING = {_spelling(technique.name): technique for technique in TECHNIQUES}
_FAMILY_BY_SPELLING = {_spelling(family): names for family, names in FAMILIES.items()}


def technique_named(name: str, families: Iterable[str] = ()) -> Technique:
    """`families` are further names to suggest for a misspelt one."""
    if _spelling(name) in _BY_SPELLING:
        return _BY_SPELLING[_spelling(name)]
    close = get_close_matches(name.lower(), [*_NAMES, *families], 1)
    guess = f"did you mean {close[0]}? " if close else ""
    raise UsageError(f"unknown technique {name!r}; {guess}choose from {', '.join(_NAMES)}")


def chosen(choice: Choice) -> tuple[Technique, ...]:
    """The techniques, easiest first."""
    wanted: list[Technique] = []
    for item in one_or_several(choice):
        if isinstance(item, Technique):
            wanted.append(item)
        elif isinstance(item, str):
            for name in map(str.strip, item.strip(", ").split(",")):
                members = _FAMILY_BY_SPELLING.get(_spelling(name), [name])
                wanted += (technique_named(member, FAMILIES) for member in members)
        else:
            raise UsageError(f"expected a Technique or its name, not {item!r}")
    ours = [technique for technique in TECHNIQUES if technique in wanted]
    theirs = [technique for technique in wanted if technique not in TECHNIQUES]
    return tuple(sorted(ours + theirs, key=lambda technique: technique.lowest))


def easiest(position: Position, techniques: Sequence[Technique]) -> Step | None:
    """The first step of the first technique that has one, or an easier one from the same group.

    None if the puzzle is done, if no technique applies, or if the position's budget runs out.
    """
    best: Step | None = None
    best_group = None
    with suppress(OutOfWork):
        for technique in () if position.is_solved else techniques:
            group = _GROUPS.get(technique.name, technique.name)
            if best and technique.lowest > best.difficulty:
                break
            if best and group != best_group and technique.name != RIVAL_OF_ALL_CHAINS:
                continue
            position.budget.spend(len(position.masks) // 2)
            step = next(filter(position.is_changed_by, technique.find(position)), None)
            if step and (not best or _effort(step) < _effort(best)):
                best, best_group = step, group
    return best


def _effort(step: Step) -> tuple[float, int]:
    return step.difficulty, step.length
