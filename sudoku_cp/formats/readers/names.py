"""What the name of a column, a key or an element says about its content."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...core.errors import InputError
from ..entry import Entry, Omission, ReadOptions

RULE_WORDS = re.compile(
    r"killer|(?<![a-z])cage|jigsaw|irregular|nonomino|squiggl|diagonal(?![a-z ]*symm)|windoku"
    r"|anti.?(?:king|knight)|consecutive|disjoint|thermo|kropki|sandwich|renban|whisper|samurai"
    r"|hyper.?sudoku|sudoku.?x(?![a-z])|(?<![a-z])x.?sudoku|skyscrapers|greater.?than|inequalit"
)
"""In lower case."""
KINDS = ("type", "variant", "kind", "mode", "specific-type", "gametype", "game_type")
DOCUMENT_KEYS = (
    "version",
    "title",
    "author",
    "rule_text",
    "size",
    "pencil_marks",
    "rules",
    "regions",
)
BOARD_KEYS = ("regions", "shape", "digits", "grids", "lines", "layers")

_LABEL_KEYS = ("output", "target", "label", "completion", "y")
"""Data sets for machine learning have their own words for a solution."""
_NOTHING = ("", "0", "false", "no", "none", "null", "nan", "[]", "{}")
_PUZZLE = re.compile(r"puzzle|quiz|question|problem|sudoku|board|grid|givens|unsolved|\bmission")
_SOLUTION = re.compile(r"solution|answer|(?<!un)solved|^sol[_\d]*$")
_PROGRESS = re.compile(r"current|progress|saved.?game|history|undo")
_ABOUT_ONE = re.compile(r"second|count|(?:\b|_)(?:id|no|number|name|type|size)$")


@lru_cache
def role(name: str) -> str | None:
    """One of "solution", "progress" (a player's), "puzzle" and "rule"."""
    name = name.strip().lower()
    roles = {"solution": _SOLUTION, "progress": _PROGRESS, "rule": RULE_WORDS, "puzzle": _PUZZLE}
    found = (role for role, words in roles.items() if words.search(name))
    return None if _ABOUT_ONE.search(name) else next(found, None)


def key_role(key: str) -> str | None:
    return "solution" if key.lower() in _LABEL_KEYS else role(key)


def may_matter(key: str) -> bool:
    """Whether another value under this key could change what a JSON object is read as."""
    return key in DOCUMENT_KEYS + BOARD_KEYS or may_hold_rule(key) or key_role(key) is not None


def may_hold_rule(name: str) -> bool:
    return role(name) == "rule" or name.lower() in (*KINDS, "regions", "constraints")


def rule_warning(text: str, options: ReadOptions) -> Omission | None:
    """For text that is passed over, if it names a variant and the user has named no rules."""
    words = [] if options.rules else RULE_WORDS.findall(text.lower())
    return _passed_over(*list(dict.fromkeys(words))[:3]) if words else None


def without_needless_warnings(entry: Entry) -> Entry:
    """A title that calls a Samurai a Samurai hides no rule."""
    from ...rules import Killer

    puzzle = entry.puzzle
    words = ["samurai"] if len(puzzle.board.grids) > 1 else []
    words += [] if puzzle.board.box else ["jigsaw", "irregular"]
    words += ["killer"] if any(isinstance(rule, Killer) for rule in puzzle.rules) else []
    needless = set(map(_passed_over, words))
    return replace(entry, warnings=tuple(it for it in entry.warnings if it not in needless))


def _passed_over(*words: str) -> Omission:
    said = " and ".join(map(repr, words))
    return Omission(f"passed over text that says {said}, and took no rule from it; see --rule")


def refuse_rules(fields: dict[str, Any], options: ReadOptions) -> None:
    """A field that we do not read may state a rule, unless the user has named the rules."""
    for name, value in fields.items():
        text = str(value).strip().lower() if may_hold_rule(name) else ""
        if name.lower() in KINDS:
            text = text if RULE_WORDS.search(text) or text == "x" else ""
        is_name = isinstance(value, str | bool) and len(text) < 30
        if text not in _NOTHING and not (is_name and options.rules):
            raise InputError(
                f"{name!r} holds {str(value)[:30]!r}, which may be a rule that is not read here; "
                "remove it, and give any rule with --rule or in the JSON form"
            )
