"""Check and unpack the parts of a JSON value, for every format that is built on JSON."""

import json
from dataclasses import MISSING, fields
from math import isfinite
from typing import Any

from ..core.errors import InputError, suggestion
from .limits import NESTING

Object = dict[str, Any]

TOO_DEEP = f"the JSON is nested deeper than the limit of {NESTING} levels"

_FARTHEST = 1000
_MOST_VALUES = 200_000


def plain_values(value: Any) -> Any:
    """Without what no reader should have to know: a Decimal, or half of a surrogate pair.

    Raises any InputError that the parser has left in place of a value.
    """
    text = json.dumps(value, default=_as_float, ensure_ascii=False)
    return json.loads(text.encode(errors="replace"))


def _as_float(value: Any) -> float:
    if isinstance(value, InputError):
        raise value
    return float(value)


def as_list(value: Any) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list, not {repr(value)[:40]}")
    return list(value)


def check_keys(obj: Object, kind: Any, name: str) -> None:
    """Beside its `type`, the object must hold just the fields of the dataclass `kind`."""
    known = [field.name for field in fields(kind)]
    for key in obj:
        if key not in ("type", *known):
            hint = suggestion(key, known) or f"; it takes {', '.join(known) or 'none'}"
            raise InputError(f"{name} has no key {key!r}{hint}")
    for field in fields(kind):
        if field.default is MISSING and field.name not in obj:
            raise InputError(f"{name} needs the key {field.name!r}")


def check_size(value: Any) -> None:
    """Refuse what no editor writes, before any work is spent on it."""
    level, count = [value], 0
    for _ in range(NESTING):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [part for it in holders for part in (it.values() if isinstance(it, dict) else it)]
        if (count := count + len(level)) > _MOST_VALUES:
            raise InputError(f"a puzzle has at most {_MOST_VALUES:,} JSON values")
    if level:
        raise InputError(TOO_DEEP)


def objects_in(obj: Object, key: str) -> list[Object]:
    items = obj.get(key) or []
    if not isinstance(items, list) or not all(isinstance(each, dict | None) for each in items):
        raise InputError(f"{key}: expected a list of objects")
    return [each for each in items if each]


def measure(value: Any, default: float | None = None) -> float:
    """A length, a position or an angle. Editors write some as text, or leave them empty."""
    if value in (None, "") and default is not None:
        return default
    try:
        number = float(str(value).removesuffix("px"))
    except ValueError:
        number = float("nan")
    if not isfinite(number) and default is not None:
        return default
    if not abs(number) <= _FARTHEST:
        raise InputError(
            f"expected a number from -{_FARTHEST} to {_FARTHEST}, not {str(value)[:40]!r}"
        )
    return round(number, 4)


def as_text(value: Any) -> str:
    return "" if value in (None, {}) else str(value)
