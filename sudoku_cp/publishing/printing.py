"""`book`: a PDF of numbered puzzles with their levels and an answer key."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from ..core.arguments import file_name, one_or_several, require
from ..core.errors import UsageError
from ..core.notes import is_plain
from ..core.results import Result
from ..formats import as_puzzle
from ..formats.files import atomic_write
from ..parallel.workers import Workers
from ..puzzle import Puzzle
from ..render.book.design import Chapter, Design, NumberedPuzzle
from ..render.book.paper import INCH, LEAST_EDGE, Paper, least_gutter
from ..render.book.story import write_pdf
from ..render.book.typeface import FontFile, Typeface
from ..render.picture import artwork
from ..rules import Automaton, Rule
from ..rules.combined import Combined
from .chapters import arrange, example_for
from .examining import Examined, examine
from .repeats import repeats


@dataclass(frozen=True)
class BookResult(Result):
    path: Path
    pages: int
    levels: tuple[str | None, ...]
    """For each puzzle in order; None if time ran out, or if it is a variant with no rating."""
    numbers: tuple[int, ...] = ()
    """What each puzzle is numbered in the book, which chapters and a rising order change."""
    warnings: tuple[str, ...] = ()
    """Of repeats, of puzzles without a level, and of margins that a printer may refuse."""


def book(
    puzzles: Iterable[Puzzle | str] | Puzzle | str,
    path: str | os.PathLike[str],
    *,
    title: str = "Sudoku",
    author: str = "",
    copyright: str = "",
    introduction: str = "",
    chapters: bool = False,
    rising: bool = False,
    level_names: Mapping[str, str] | None = None,
    per_page: int = 4,
    answers_per_page: int | None = None,
    large_print: bool = False,
    paper: str = "a4",
    margins: str | Mapping[str, str] | None = None,
    font: FontFile | None = None,
    bold_font: FontFile | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> BookResult:
    """Write a book. Raises UsageError, and writes nothing, if a puzzle is not unique.

    `copyright` and `introduction` are text. `timeout` is for each puzzle.
    """
    texts = {"title": title, "author": author, "copyright": copyright, "introduction": introduction}
    for name, text in texts.items():
        require(name, text, str, "text")
    require("level_names", level_names, Mapping | None, "a mapping")
    for text in chain(*(level_names or {}).items()):
        require("each level and name in level_names", text, str, "text")
    design = Design(
        title=title,
        author=author,
        copyright=copyright,
        introduction=introduction,
        chapters=chapters,
        rising=rising,
        level_names={level.lower(): name for level, name in (level_names or {}).items()},
        per_page=per_page,
        answers_per_page=answers_per_page,
        large_print=large_print,
        paper=Paper.of(paper, margins),
        typeface=Typeface.of(font, bold_font),
    )
    sourced = [("", as_puzzle(puzzle)) for puzzle in one_or_several(puzzles)]
    return write_book(sourced, file_name("path", path), design, timeout, Workers(jobs))


def write_book(
    sourced: Sequence[tuple[str, Puzzle]],
    path: str | os.PathLike[str],
    design: Design,
    timeout: float | None,
    workers: Workers,
    on_puzzle: Callable[[], object] = lambda: None,
) -> BookResult:
    """`book` for puzzles that come with their file and line, which messages then name."""
    if not sourced:
        raise UsageError("a book needs at least one puzzle")
    named = [(_name(at + 1, at, source), puzzle) for at, (source, puzzle) in enumerate(sourced)]
    for name, puzzle in named:
        _check_words(name, puzzle, design)
    examined = []
    with atomic_write(path) as file:
        with closing(workers.map(partial(examine, timeout, design.rising), named)) as outcomes:
            for outcome in outcomes:
                examined.append(outcome)
                on_puzzle()
        arranged = arrange(examined, design)
        order = [at for members in arranged.values() for at in members]
        numbers = {at: number for number, at in enumerate(order, 1)}
        chapters = [_chapter(*each, examined, numbers, design) for each in arranged.items()]
        pages = write_pdf(file, design, chapters)
    names = {at: _name(number, at, sourced[at][0]) for at, number in numbers.items()}
    warnings = (
        *repeats((names[at], examined[at].likenesses) for at in order),
        *(
            f"{names[at]} could not be rated, so it shows no level"
            for at in order
            if not examined[at].level
        ),
        *_narrow_margins(design.paper, pages),
    )
    levels = tuple(each.level for each in examined)
    return BookResult(
        Path(path), pages, levels, tuple(numbers[at] for at in sorted(order)), warnings
    )


def _name(number: int, at: int, source: str) -> str:
    """By its number in the book and, if that does not say it, by its place in the input."""
    if source or number != at + 1:
        return f"puzzle {number} ({source or f'input {at + 1}'})"
    return f"puzzle {number}"


def _check_words(name: str, puzzle: Puzzle, design: Design) -> None:
    """Refuses a puzzle that a reader could not make out from the page."""
    design.typeface.check(puzzle.title, f"the title of {name}")
    design.typeface.check(puzzle.symbols, f"the alphabet of {name}")
    words = artwork(puzzle, design.sizes.lettering).text
    design.typeface.check(words, f"a rule or a label of {name}")
    if is_plain(puzzle.notes.text) and (rule := next(_undescribed(puzzle.rules), None)):
        raise UsageError(f"{name}: a reader cannot tell what {rule} asks; give it a `sentence`")


def _undescribed(rules: Iterable[Rule]) -> Iterator[Rule]:
    """An automaton is the one rule for which no sentence can be made up."""
    for rule in rules:
        if isinstance(rule, Automaton) and not rule.sentence:
            yield rule
        elif isinstance(rule, Combined) and not rule.sentence:
            yield from _undescribed(rule.inner)


def _chapter(
    title: str,
    members: Sequence[int],
    examined: Sequence[Examined],
    numbers: Mapping[int, int],
    design: Design,
) -> Chapter:
    puzzles = [
        NumberedPuzzle(numbers[at], examined[at].solution, examined[at].level) for at in members
    ]
    if not design.chapters:
        return Chapter(title, puzzles)
    own, seed = [examined[at] for at in members], puzzles[0].number
    return Chapter(title, puzzles, example_for(own, seed, pencil_marks=not design.large_print))


def _narrow_margins(paper: Paper, pages: int) -> Iterator[str]:
    for name, margin in paper.chosen_margins.items():
        least = least_gutter(pages) if name == "inner" else LEAST_EDGE
        if margin < least - 0.01:
            yield (
                f"the {name} margin is below {least / INCH:g}in, the least that "
                f"print-on-demand services take for {pages} pages"
            )
