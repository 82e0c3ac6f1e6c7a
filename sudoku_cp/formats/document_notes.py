"""A puzzle's notes in our JSON form."""

import json
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from ..core.board import Board, Cell
from ..core.drawings import Cage, Drawn, Label, Patch, Stroke
from ..core.errors import InputError, inside
from ..core.notes import Notes, Reading
from .colours import read_colour
from .json_parts import Object, as_list, as_text, check_keys, measure, objects_in
from .metadata import FOG, read_solution

if TYPE_CHECKING:
    from ..rules import Rule

_KINDS: dict[str, type[Drawn]] = {"stroke": Stroke, "patch": Patch, "label": Label, "cage": Cage}


def write_notes(notes: Notes, rules: "tuple[Rule, ...]") -> Object:
    places = {rule: at for at, rule in enumerate(rules)} if notes.readings else {}
    readings = [
        {
            "subject": reading.subject,
            "meaning": reading.meaning,
            "rules": [places[rule] for rule in reading.rules if rule in places],
            "drawings": list(reading.drawings),
        }
        for reading in notes.readings
    ]
    gap = " " * any(len(value) != 1 for value in notes.solution)
    written = {
        "author": notes.author,
        "rule_text": notes.text,
        "stored_solution": gap.join(notes.solution),
        "drawings": list(map(_written, notes.drawings)),
        "extras": {key: json.loads(value) for key, value in notes.extras},
        "corrections": list(notes.corrections),
    }
    outcome = {"readings": readings, "not_enforced": list(notes.not_enforced)}
    return {key: each for key, each in written.items() if each} | (
        outcome if notes.doubtful else {}
    )


def read_notes(obj: Object, board: Board, rules: "tuple[Rule, ...]") -> Notes:
    drawings = []
    for number, item in enumerate(objects_in(obj, "drawings"), 1):
        with inside(f"drawing {number}"):
            drawings.append(_drawing(item))
    with inside("readings"):
        readings = [_reading(each, rules, len(drawings)) for each in objects_in(obj, "readings")]
    extras = obj.get("extras") or {}
    if not isinstance(extras, dict):
        raise InputError("extras: expected an object")
    if FOG in extras:
        with inside(FOG):
            extras = extras | {FOG: [str(Cell.of(name)) for name in as_list(extras[FOG])]}
    return Notes(
        as_text(obj.get("author")),
        as_text(obj.get("rule_text")),
        tuple(drawings),
        read_solution(obj.get("stored_solution"), board.cell_count),
        tuple((key, json.dumps(value)) for key, value in extras.items()),
        tuple(readings),
        tuple(map(as_text, as_list(obj.get("corrections") or []))),
        tuple(map(as_text, as_list(obj.get("not_enforced") or []))),
    )


def _written(drawing: Drawn) -> Object:
    stated = {
        f.name: getattr(drawing, f.name)
        for f in fields(drawing)
        if getattr(drawing, f.name) != f.default
    }
    cells = {"cells": list(map(str, drawing.cells))} if isinstance(drawing, Cage) else {}
    return {"type": type(drawing).__name__.lower(), **stated, **cells}


def _drawing(item: Object) -> Drawn:
    kind = _KINDS.get(str(item.get("type")))
    if kind is None:
        raise InputError(f"expected a 'type' out of {', '.join(_KINDS)}")
    check_keys(item, kind, item["type"])
    return kind(**{key: _value(key, value) for key, value in item.items() if key != "type"})


def _value(key: str, value: Any) -> Any:
    with inside(key):
        match key:
            case "points" | "cells" if not as_list(value):
                raise InputError("the list is empty")
            case "points":
                return tuple(_value("centre", each) for each in value)
            case "cells":
                return tuple(map(_cell, value))
            case "centre" if len(as_list(value)) != 2:
                raise InputError("expected x and y")
            case "centre":
                return tuple(map(measure, value))
            case "colour" | "fill" | "outline":
                return read_colour(value)
            case "text":
                return as_text(value)
            case "rounded" | "over" | "hidden":
                return bool(value)
        return measure(value)


def _cell(name: Any) -> Cell:
    """A cage may lie in a margin, where rows and columns count down past 0."""
    row, _, column = str(name).removeprefix("r").partition("c")
    return Cell(int(measure(row)), int(measure(column)))


def _reading(item: Object, rules: "tuple[Rule, ...]", drawing_count: int) -> Reading:
    places = {key: as_list(item.get(key, [])) for key in ("rules", "drawings")}
    for key, count in ("rules", len(rules)), ("drawings", drawing_count):
        if not all(type(at) is int and 0 <= at < count for at in places[key]):
            raise InputError(
                f"{key}: expected positions below {count}; after editing a list, delete 'readings'"
            )
    subject, meaning = as_text(item.get("subject")), as_text(item.get("meaning"))
    return Reading(
        subject, meaning, tuple(rules[at] for at in places["rules"]), tuple(places["drawings"])
    )
