"""The package's words, as the page says them."""

import re

_FLAG = r"--(?:rule|symbols|size|fetch|format|read|as-read)\b"
_ADVICE = re.compile(rf" \([^()]*{_FLAG}[^()]*\)|, (?:or|and) [^;,]*{_FLAG}[^;]*")
_ADVISING_CLAUSE = re.compile(rf"; [^;]*{_FLAG}[^;]*")


def sentence(text: str) -> str:
    """Our messages are written to follow "error: ". A cell's or file's name keeps its case."""
    first = text.split(" ")[0].removesuffix(":")
    return (text[0].upper() + text[1:] if first.isalpha() else text).rstrip(".") + "."


def without_flags(message: str) -> str:
    """An error or a warning, less any advice that only the command line could follow."""
    return sentence(_ADVISING_CLAUSE.sub("", _ADVICE.sub("", message)))
