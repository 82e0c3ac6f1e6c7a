"""SudokuPad's two short spellings of its JSON: compact text, and `scf` for classic puzzles."""

import json
import re
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from ...core.errors import InputError
from ..json_parts import Object, check_size, plain_values

_KEYS = {
    "ce": "cells",
    "cs": "cellSize",
    "re": "regions",
    "ca": "cages",
    "v": "value",
    "l": "lines",
    "a": "arrows",
    "u": "underlays",
    "o": "overlays",
    "vd": "videos",
    "wp": "wayPoints",
    "th": "thickness",
    "hl": "headLength",
    "d": "duration",
    "d2": "d",
    "ct": "center",
    "w": "width",
    "h": "height",
    "r": "rounded",
    "fs": "fontSize",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "t": "title",
    "te": "text",
}
_WORDS = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'}
_TOKEN = re.compile(
    r"""(?P<quote>['"])(?P<string>(?:\\.|(?!(?P=quote))[^\\])*+)(?P=quote)?"""
    r"|(?P<key>\w++)\s*:|(?P<word>[\w#.+-]+)|(?P<gap>\[(?=\s*,)|,(?=\s*[,\]]))",
    re.DOTALL,
)
_SCF_LETTERS = digits + ascii_uppercase + ascii_lowercase
_SCF_RULES = {"x": "diagonal+ diagonal-", "w": "windoku"}


def expanded(text: str) -> Any:
    """The value of JSON, or of compact text: JSON with short keys, few quotes and no `{}`."""
    try:
        try:
            value = json.loads(text)
        except ValueError:
            value = json.loads(_TOKEN.sub(_as_json, text), strict=False)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is too large").lower()
        if cause == "extra data":
            raise InputError(
                "other text follows SudokuPad's; give that a line of its own"
            ) from None
        raise InputError(f"SudokuPad's text is cut short or damaged: {cause}") from None
    check_size(value)
    value = plain_values(value)
    return with_long_keys(value) if isinstance(value, dict) and "ce" in value else value


def with_long_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {_KEYS.get(key, key): with_long_keys(part) for key, part in value.items()}
    return list(map(with_long_keys, value)) if isinstance(value, list) else value


def _as_json(token: re.Match[str]) -> str:
    if token["quote"]:
        inner = re.sub(
            r"""\\.|\"""", lambda m: {"\\'": "'", '"': '\\"'}.get(m[0], m[0]), token["string"]
        )
        return f'"{inner}"'
    if token["key"]:
        return f'"{token["key"]}":'
    if token["gap"]:
        return token["gap"] + "{}"
    word = token["word"]
    return f'"{word}"' if re.fullmatch(r"[0-9a-fA-F]{6}", word) else _WORDS.get(word, word)


def from_scf(data: str) -> Object:
    """Each letter is a digit and up to five blanks. Rules, title and author follow the 81 cells."""
    values: list[int] = []
    at = 0
    while at < len(data) and len(values) < 81 and data[at] != "*":
        if data[at] not in _SCF_LETTERS[:60]:
            raise InputError(f"{data[at]!r} does not belong among the digits of an scf link")
        blanks, digit = divmod(_SCF_LETTERS.index(data[at]), 10)
        values += [digit] + [0] * blanks
        at += 1
    if len(values) < 81:
        raise InputError(f"the link is cut short: it has {len(values)} of 81 cells")
    cells = [{"value": value} if value else {} for value in values]
    obj: Object = {"cells": [cells[row : row + 9] for row in range(0, 81, 9)], "metadata": {}}
    for letter, words in re.findall(r"([^*])((?<=[at])(?:\*\*|[^*])*+)?", data[at:]):
        if letter in "at":
            obj["metadata"]["author" if letter == "a" else "title"] = words.replace("**", "*")
        elif letter in _SCF_RULES:
            obj |= dict.fromkeys(_SCF_RULES[letter].split(), True)
        else:
            raise InputError(f"the scf link has a rule {letter!r}, which is not supported")
    return obj
