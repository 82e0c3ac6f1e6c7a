"""Rules in our JSON form: a `type` and the fields of the rule's class."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from .. import rules as r
from ..core.board import Board, Cell
from ..core.errors import InputError, inside, suggestion
from ..puzzle import check_rule_count
from ..rules import KINDS, WHOLE_BOARD, Rule, kind_named
from ..rules.combined import DEEPEST, Combined
from ..rules.compiling import as_general
from ..rules.dots import Negative
from .json_parts import check_keys

_TYPES_OF_VERSION_1 = """
    anti-king anti-knight arrow between-line black-dot box-indexer clone column-indexer diagonal
    disjoint-groups double-arrow entropic-line even extra-region killer little-killer maximum
    minimum modular-line nabner negative-ratio negative-xv non-consecutive odd palindrome quadruple
    region-sum-line renban row-indexer sandwich skyscraper slow-thermometer thermometer whisper
    white-dot windoku x-sum xv zipper-line
"""


def fits_version_1(rule: Rule, board: Board) -> bool:
    """Whether a reader of version 1 takes the rule, on a board that it takes."""
    match rule:
        case r.Palindrome() if len(set(rule.cells)) < len(rule.cells):
            return False
        case r.DoubleArrow() if len(rule.cells) < 3:
            return False
        case r.Arrow() if len(rule.circle) > 1 and board.size > 9:
            return False
        case r.DisjointGroups() if board.box is None:
            return False
    return rule.kind() in _TYPES_OF_VERSION_1.split() and _is_built_in(rule)


def write_rules(rules: Sequence[Rule], board: Board) -> list[dict[str, Any]]:
    written = []
    for rule in rules:
        if isinstance(rule, Negative) and _is_built_in(rule):
            # Reading puts these exemptions back.
            rule = replace(rule, exempt=tuple(set(rule.exempt) - rule.marked(rules)))
        written.append(_plain(rule, board))
    return written


def read_rules(items: Any, board: Board) -> tuple[Rule, ...]:
    """Text in place of the list gives no rules, unless it is the name of one."""
    if isinstance(items, str):
        items = [items] if kind_named(items) in WHOLE_BOARD else []
    if not isinstance(items, list):
        raise InputError(f"rules: expected a list, not {items!r}")
    check_rule_count(_count(items))
    rules: list[Rule] = []
    for number, item in enumerate(items, 1):
        with inside(f"rule {number}"):
            for rule in _read(item):
                rule.validate(board)
                rules.append(rule)
    return tuple(rules)


def _count(items: Any, depth: int = 0) -> int:
    """Nested rules included. It runs before any is built, so that a refusal is quick."""
    if depth > 2 * DEEPEST + 1:
        raise InputError(f"rules nest at most {DEEPEST} deep")
    if isinstance(items, list):
        return sum(_count(item, depth + 1) for item in items)
    if not isinstance(items, dict) or not (inner := items.get("rules") or items.get("rule")):
        return 1
    return 1 + _count(inner, depth + 1)


def _read(item: Any) -> tuple[Rule, ...]:
    if isinstance(item, str):
        return WHOLE_BOARD.get(kind_named(item)) or _read({"type": item})
    if not isinstance(item, dict) or "type" not in item:
        raise InputError(f"expected a rule's name or an object with a 'type', not {item!r}")
    values = dict(item)
    name = kind_named(str(values.pop("type")))
    if name not in KINDS:
        hint = suggestion(name, list(KINDS)) or f"; choose from {', '.join(sorted(KINDS))}"
        raise InputError(f"unknown rule type {name!r}{hint}")
    check_keys(values, KINDS[name], name)
    if issubclass(KINDS[name], Combined):
        values |= _inner(values)
    return (KINDS[name](**values),)


def _inner(values: dict[str, Any]) -> dict[str, Any]:
    if "rule" in values:
        with inside("its rule"):
            return {"rule": _as_one(values["rule"])}
    if not isinstance(values["rules"], list):
        raise InputError(f"rules: expected a list, not {values['rules']!r}")
    rules = []
    for number, item in enumerate(values["rules"], 1):
        with inside(f"its rule {number}"):
            rules.append(_as_one(item))
    return {"rules": rules}


def _as_one(item: Any) -> Rule:
    rules = _read(item)
    return rules[0] if len(rules) == 1 else r.AllOf(rules)


def _is_built_in(rule: Rule) -> bool:
    return KINDS.get(rule.kind()) is type(rule)


def _plain(value: Any, board: Board) -> Any:
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, tuple):
        return [_plain(item, board) for item in value]
    if not isinstance(value, Rule):
        return value
    rule = value if _is_built_in(value) else as_general(value, board)
    stated = (
        (f.name, getattr(rule, f.name)) for f in fields(rule) if getattr(rule, f.name) != f.default
    )
    return {"type": rule.kind(), **{name: _plain(each, board) for name, each in stated}}
