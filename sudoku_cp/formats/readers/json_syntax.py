"""From JSON text to values, one at a time, so that a long array or file needs little memory."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...core.errors import InputError
from ..json_parts import TOO_DEEP
from ..limits import MIB, RECORD_BYTES
from ..source import GivingUpError, Source
from .blocks import LONG_FIELD
from .json_grids import is_cell_or_row

Value = tuple[int, Any]
"""A line number, and the value that starts there or the InputError in its place."""

BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1a]++|(?:#|//|```).*+)++")

_TOO_MANY_DIGITS = "a number has more digits than the limit"
_NEXT_RECORD = re.compile(r'\n(?=[\[{]|"(?![^"\n]*" *:))')
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]|\\.)*+"?)|NaN|-?Infinity')
_LINES_THAT_CLOSE_NOTHING = re.compile(r"[^\]}]*\n|.*\n?")
"""Or else one line. A huge value is read faster so, and a fault in it is placed less exactly."""
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_LONG_NUMBER = b"0" * 2000
_PIECE_LENGTH = 16_384


class _Object(dict[str, Any]):
    """JSON lets the last of two equal keys win, which would lose a puzzle or its rules.

    The error takes the value's place, since ijson breaks if this raises it.
    """

    def __setitem__(self, key: str, value: Any) -> None:
        if key in self and any(map(_is_large, (self[key], value))):
            value = InputError(f"the key {key[:40]!r} stands twice in one object")
        dict.__setitem__(self, key, value)


def _is_large(value: Any) -> bool:
    return isinstance(value, list | dict | InputError) or len(str(value)) >= LONG_FIELD


def _from_pairs(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    obj = dict(pairs)
    if len(obj) < len(pairs):
        obj = _Object()
        for key, value in pairs:
            obj[key] = value
    return obj


_DECODER = json.JSONDecoder(object_pairs_hook=_from_pairs)


def parse_json(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(f"malformed JSON: {error.msg.removesuffix(' at').lower()}") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError:
        raise InputError(_TOO_MANY_DIGITS) from None


def values_in(source: Source) -> Iterator[Value]:
    """Each value, and in place of an array of puzzles its elements."""
    is_lines = False
    while source.fill():
        if source.buffer[source.at] not in '{["' and source.skip(BETWEEN_VALUES):
            continue
        number, text = source.number, source.take()
        if text.endswith("\n"):
            try:
                value = parse_json(text.rstrip(", \n"))
            except InputError as error:
                # Among JSON Lines, only a bracket on its own opens a value of several lines.
                if text[0] not in "{[" or (is_lines and text[1:].strip()):
                    yield number, error
                    continue
            else:
                is_lines = True
                is_array = isinstance(value, list) and value and not is_cell_or_row(value[0])
                yield from ((number, each) for each in value) if is_array else [(number, value)]
                continue
        source.put_back(text)
        yield from _Stream(source).values()


class _Stream:
    """One value of many lines, or of a long one, as a file that ijson reads.

    It hands out an element or a line at a time, and so knows where each value starts.
    """

    def __init__(self, source: Source) -> None:
        self._source, self._is_array = source, source.buffer[source.at] == "["
        second = source.buffer[source.at : source.at + 200].partition("\n")[2]
        indent = second.removesuffix(second.lstrip(" \t"))
        element = rf"(?=[\[{{#`]|{indent}[^\s\]}}])" if self._is_array else ""
        self._piece_end, self._piece = re.compile(rf"\n{element}"), ""
        self._first = self._start = self._number = source.number
        """The lines of the whole value, of the element that is being read, and of the piece."""
        self._length = self._depth = 0
        """Of that element."""

    def values(self) -> Iterator[Value]:
        import ijson

        grid: list[Any] = []
        found = ijson.items(self, "item" * self._is_array, map_type=_Object, allow_comments=True)
        try:
            for count, value in enumerate(found):
                if self._is_array and (grid or (not count and is_cell_or_row(value))):
                    grid.append(value)
                    continue
                self._length = self._depth = 0
                yield self._start, value
                if not self._is_array:
                    return
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            if fault := self._recover(error):
                yield fault
                return
        yield from [(self._first, grid)] if grid else []

    def read(self, size: int) -> bytes:
        source = self._source
        if not size:
            return b""
        if self._length > RECORD_BYTES:
            raise GivingUpError(
                f"the JSON value at line {self._start} is larger than the limit of "
                f"{RECORD_BYTES // MIB} MiB; write the puzzles as one array or as JSON Lines"
            )
        self._number = source.number
        self._start = self._start if self._length else self._number
        end = self._piece_end if self._length < MIB // 4 else _LINES_THAT_CLOSE_NOTHING
        piece = source.take(end, _PIECE_LENGTH) if source.fill() else ""
        if len(piece) == _PIECE_LENGTH and (cut := piece.rfind("{") + 1 or piece.rfind(",") + 1):
            # What follows looks at whole strings and numbers.
            source.put_back(piece[cut:])
            piece = piece[:cut]
        self._piece = piece
        if self._length or len(piece) >= len(_LONG_NUMBER):
            # ijson crashes on a number past Python's limit, and slows down with the depth.
            self._depth += sum(map(piece.count, "[{")) - sum(map(piece.count, "]}"))
            if self._depth > 1000 or _LONG_NUMBER in piece.encode().translate(_AS_ZEROS):
                cause = TOO_DEEP if self._depth > 1000 else _TOO_MANY_DIGITS
                raise GivingUpError(f"line {self._number}: {cause}")
        self._length += len(piece) if self._number > self._first or piece.strip() != "[" else 0
        if "NaN" in piece or "Infinity" in piece:
            # Python writes these, but they are no JSON.
            piece = _STRING_OR_NAN.sub(lambda found: found[1] or "null", piece)
        return piece.encode()

    def _recover(self, error: Exception) -> Value | None:
        """Go on to the next value, and return the fault unless it was none."""
        source, piece = self._source, self._piece
        if isinstance(error, GivingUpError):
            raise error
        if not piece:
            return self._start, InputError("the JSON is cut off")
        cause = str(error).partition("\n")[0].rpartition("error: ")[2].rstrip(".")
        fault = InputError(f"malformed JSON: {cause}")
        if self._number > self._first and piece[0] in "[{#`":
            # At the start of a line, it may only mean that the next value starts there.
            source.put_back(piece)
            return None if cause == "trailing garbage" else (self._start, fault)
        source.put_back(piece[-1])
        while source.fill() and source.take(_NEXT_RECORD) and source.at == len(source.buffer):
            pass
        has_last_comma = not self._length and "".join(piece[-40:].split()).endswith(",]")
        return None if has_last_comma else (self._number, fault)
