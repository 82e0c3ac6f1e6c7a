"""The symbols in which a puzzle may be shown."""

from dataclasses import replace
from string import ascii_uppercase, digits

from ..puzzle import Puzzle


def alphabets(puzzle: Puzzle) -> list[str]:
    """Its own is among them. The empty one stands for numbers."""
    mixed = [digits[1:] + ascii_uppercase, digits + ascii_uppercase] if puzzle.size > 9 else []
    usual = [each[: puzzle.size] for each in ("", *mixed, ascii_uppercase) if puzzle.board.lowest]
    true = (each for each in usual if not _misleads(each, puzzle))
    return list(dict.fromkeys([*true, puzzle.symbols]))


def with_true_symbols(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, symbols="") if _misleads(puzzle.symbols, puzzle) else puzzle


def key_to_symbols(puzzle: Puzzle) -> str:
    """What the symbols count as, where rules may add them up."""
    pairs = zip(puzzle.symbols, map(str, puzzle.board.values))
    unlike = [f"{symbol} counts as {value}" for symbol, value in pairs if symbol != value]
    return ", ".join(unlike) + "." if unlike and puzzle.rules else ""


def _misleads(symbols: str, puzzle: Puzzle) -> bool:
    """Whether a numeral would stand for another number than the rules take it for."""
    pairs = zip(symbols, map(str, puzzle.board.values))
    return bool(puzzle.rules) and any(each.isdigit() and each != value for each, value in pairs)
