"""A failed trial in words, with a line for each deduction."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from ...core.masks import digits_in
from ...core.text import listed
from ..layout import Zone, bits_of
from ..position import Position
from ..step import Candidate, Link
from ..words import name_cells, name_digits
from .clues import Clue
from .colours import Palette
from .trials import Line, Proof
from .wording import either, limits, premise

Masks = dict[int, int]


def summary(position: Position, proof: Proof) -> str:
    trial, lines = proof.trial, proof.trial.lines()
    sources = dict.fromkeys(line.source for line in lines)
    said = [premise(position, each) for each in sources if isinstance(each, Clue) and each.origin]
    if proof.palette:
        key = (f"{name} ({either(position, mask)})" for mask, name in proof.palette.items())
        said.append(f"Colour the digits {listed(key, 'or')}.")
    left = {trial.cell: position.masks[trial.cell] & trial.mask}
    ending = "every case below fails" if trial.cases else _contradiction(position, proof, lines[-1])
    return " ".join([*said, f"If {_supposed(position, proof.palette, left)}, then {ending}."])


def links_of(position: Position, proof: Proof) -> list[Link]:
    links: list[Link] = []
    removers: dict[tuple[int, int], set[int]] = {}
    supposed = position.marks(1 << proof.trial.cell, proof.trial.mask)[0]
    for line, masks in _replayed(proof):
        causes: set[int] = set()
        for cell, lost in line.rests_on.items():
            causes.update(*(removers[cell, digit] for digit in digits_in(lost)))
        if not line.is_silent:
            mark, holds = _candidate(position, line, masks) if line.losses else (supposed, False)
            text = _text(position, proof, line, masks)
            if causes - {len(links) - 1}:
                text = f"From {listed(f'({cause + 1})' for cause in sorted(causes))}: {text}"
            elif line.source is not None:
                text = f"Then {text}"
            links.append(Link(mark, holds, tuple(sorted(causes)), f"{text}."))
            causes = {len(links) - 1}
        for cell, lost in line.losses.items():
            removers |= {(cell, digit): causes for digit in digits_in(lost)}
    return links


def _replayed(proof: Proof) -> Iterator[tuple[Line, list[int]]]:
    """Each line with the candidates after it, for a reader who knows only the lines."""
    by_case: dict[tuple[int, ...], list[int]] = {(): list(proof.trial.network.masks)}
    for line in proof.trial.lines():
        masks = by_case.setdefault(line.case, by_case[line.case[:-1]].copy())
        for cell, lost in line.losses.items():
            masks[cell] &= ~lost
        if isinstance(line.source, Zone):
            # A hidden single is stated whole, even if the proof needs only part of it.
            singles = _last_places(_masks_behind(proof, line.source, line))
            for cell in line.losses:
                masks[cell] = masks[cell] & singles.get(cell, 0) or masks[cell]
        yield line, masks


def _candidate(position: Position, line: Line, masks: list[int]) -> tuple[Candidate, bool]:
    """The one that stands for the line on the board, and whether it is true."""
    if isinstance(line.source, int):
        return position.mark(line.source, masks[line.source].bit_length()), True
    cell = min(line.losses, key=lambda cell: masks[cell].bit_count() != 1)
    holds = masks[cell].bit_count() == 1
    return position.mark(cell, (masks if holds else line.losses)[cell].bit_length()), holds


def _text(position: Position, proof: Proof, line: Line, masks: list[int]) -> str:
    source, left = line.source, {cell: masks[cell] for cell in line.losses}
    if source is None:
        opening = f"Case {'.'.join(map(str, line.case))}:" if line.case else "Suppose"
        return f"{opening} {_supposed(position, proof.palette, left)}"
    if not left:
        text = _contradiction(position, proof, line)
        if isinstance(source, Clue) and (left := {cell: masks[cell] for cell in line.rests_on}):
            text += f" when {limits(position, left, position.masks)}"
        return text
    if isinstance(source, int):
        digit = either(position, masks[source])
        return f"{position.board.cell(source)} is {digit} (its last candidate)"
    if proof.palette and all(left.values()):
        claim = _colours(position, proof.palette, left)
    else:
        claim = limits(position, left, {cell: left[cell] | line.losses[cell] for cell in left})
    return f"{claim} ({_ground(position, proof, source, line)})"


def _supposed(position: Position, palette: Palette, left: Masks) -> str:
    [(cell, mask)] = left.items()
    if palette:
        return _colours(position, palette, left)
    return f"{position.board.cell(cell)} is {either(position, mask)}"


def _colours(position: Position, palette: Palette, left: Masks) -> str:
    alike: dict[str, list[int]] = {}
    for cell, mask in left.items():
        alike.setdefault(_colour_of(palette, mask), []).append(cell)
    return "; ".join(
        f"{name_cells(position, bits_of(cells))} {'are' if cells[1:] else 'is'} {names}"
        for names, cells in alike.items()
    )


def _colour_of(palette: Palette, mask: int) -> str:
    return listed((name for colour, name in palette.items() if colour & mask), "or")


def _masks_behind(proof: Proof, source: Clue | Zone, line: Line) -> Masks:
    """The candidates of a source's cells, less just the losses that the line rests on."""
    cells = source.cells if isinstance(source, Clue) else source.house.cells
    return {cell: proof.trial.network.masks[cell] & ~line.rests_on.get(cell, 0) for cell in cells}


def _ground(position: Position, proof: Proof, source: Clue | Zone, line: Line) -> str:
    masks, lost = _masks_behind(proof, source, line), reduce(or_, line.losses.values())
    if not source.bits & bits_of(line.losses):
        places = bits_of(cell for cell, mask in masks.items() if mask & lost)
        where = name_cells(position, places, "or")
        return f"{_name(position, source)} needs {name_digits(position, lost)} in {where}"
    if isinstance(source, Clue):
        return f"by {_name(position, source)}"
    if hidden := reduce(or_, (_last_places(masks).get(cell, 0) for cell in line.losses)):
        return f"no other place for {name_digits(position, hidden, 'or')} in {source}"
    digits, cells = next(each for each in _locked(proof, masks, 0) if not lost & ~each[0])
    taken = name_digits(position, digits)
    if proof.palette and all(digits & colour in (0, colour) for colour in proof.palette):
        taken = f"every {_colour_of(proof.palette, digits)} digit"
    return f"{name_cells(position, cells)} take{'s' * (cells.bit_count() == 1)} {taken} in {source}"


def _last_places(masks: Masks) -> Masks:
    """For a cell of a house, the digits that fit nowhere else there."""
    once = twice = 0
    for mask in masks.values():
        twice |= once & mask
        once |= mask
    return {cell: mask & ~twice for cell, mask in masks.items() if mask.bit_count() > 1}


def _locked(proof: Proof, masks: Masks, excess: int) -> list[tuple[int, int]]:
    """Sets of digits, each with the cells that hold nothing else, if those outnumber them so."""
    everything = (1 << len(masks)) - 1
    sets = [*proof.palette, *(everything ^ colour for colour in proof.palette), *masks.values()]
    found = [
        (digits, bits_of(c for c in masks if not masks[c] & ~digits))
        for digits in sorted(sets, key=int.bit_count)
    ]
    return [each for each in found if each[1].bit_count() >= each[0].bit_count() + excess]


def _contradiction(position: Position, proof: Proof, line: Line) -> str:
    source = line.source
    assert source is not None
    if isinstance(source, int):
        return f"{position.board.cell(source)} has no digit left"
    if isinstance(source, Clue):
        return f"{_name(position, source)} cannot be met"
    masks = _masks_behind(proof, source, line)
    if missing := (1 << len(masks)) - 1 & ~reduce(or_, masks.values()):
        return f"{source} has no place for {name_digits(position, missing, 'or')}"
    for cell, digits in _last_places(masks).items():
        if digits.bit_count() > 1:
            both = name_digits(position, digits)
            return f"{source} has no place but {position.board.cell(cell)} for {both}"
    digits, cells = _locked(proof, masks, 1)[0]
    crowd, shared = name_cells(position, cells), name_digits(position, digits)
    return f"{crowd} have only {shared} to share in {source}"


def _name(position: Position, source: Clue | Zone) -> str:
    if isinstance(source, Clue) and source.is_everywhere and len(source.cells) <= 4:
        return f"{source} [{name_cells(position, source.bits)}]"
    return str(source)
