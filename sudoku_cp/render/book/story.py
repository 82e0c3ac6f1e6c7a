"""A book from front to back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, BinaryIO

from reportlab.platypus import Flowable, KeepInFrame, KeepTogether, PageBreak, Paragraph, Spacer
from reportlab.platypus.flowables import TopPadder
from reportlab.platypus.tableofcontents import TableOfContents

from ...logic.rating import LEVELS
from ...logic.worked_example import WorkedExample
from ..names import spoken
from ..picture import artwork
from . import panels
from .design import Chapter, Design
from .document import Document, RightHand, Section
from .grids import Illustration, grid_pages
from .instructions import instructions
from .typeface import Style

_LONGEST_TYPED_LINE, _SHORTEST_WRAPPED_LINE = 100, 55


def write_pdf(file: BinaryIO, design: Design, chapters: Sequence[Chapter]) -> int:
    """Returns the number of pages."""
    story, pages = _Story(design, chapters), 1
    # A thicker book needs a wider gutter, which can make it thicker still.
    while True:
        draft = Document(BytesIO(), design, pages)
        draft.multiBuild(story.on(draft))
        if design.paper.margins(draft.page).inner <= draft.margins.inner:
            break
        pages = draft.page
    final = Document(file, design, pages, draft.places)
    final.multiBuild(story.on(final))
    return int(final.page)


class _Story:
    def __init__(self, design: Design, chapters: Sequence[Chapter]) -> None:
        self._design, self._chapters = design, chapters
        self._size = design.sizes.text
        puzzles = [numbered for chapter in chapters for numbered in chapter.puzzles]
        self._sheets = {
            numbered.number: artwork(numbered.solution.puzzle, design.sizes.lettering)
            for numbered in puzzles
        }
        self._answers = [panels.answer(numbered, design.sizes) for numbered in puzzles]
        self._questions = [self._questions_of(chapter) for chapter in chapters]
        # One for all drafts, so that each starts from the page numbers of the last.
        self._contents = self._table_of_contents()

    def on(self, document: Document) -> list[Flowable]:
        self._document = document
        story = [*self._front_matter()]
        for chapter, questions in zip(self._chapters, self._questions):
            story += self._opening(chapter, questions)
            story += grid_pages(document, questions, self._design.per_page)
        story += self._start("Answers")
        story += grid_pages(document, self._answers, self._answers_per_page())
        if self._design.is_structured:
            # A printed leaf has two sides.
            story.append(RightHand())
        return story

    def _questions_of(self, chapter: Chapter) -> list[panels.Panel]:
        design = self._design
        questions = [
            panels.question(numbered, self._sheets[numbered.number], design.sizes)._replace(
                level=design.level_name(numbered.level),
                answer=f"Answer {numbered.number}" if design.is_structured else "",
            )
            for numbered in chapter.puzzles
        ]
        if design.chapters and len({panel.rule_names for panel in questions}) == 1:
            return [panel._replace(rule_names="") for panel in questions]
        return questions

    def _answers_per_page(self) -> int:
        puzzles = (sheet.puzzle for sheet in self._sheets.values())
        is_busy = any(puzzle.rules or max(puzzle.board.extent) > 9 for puzzle in puzzles)
        return self._design.answers_per_page or (6 if is_busy else 12)

    def _front_matter(self) -> Iterator[Flowable]:
        design = self._design
        yield from self._title_page()
        if design.copyright:
            yield TopPadder(self._text(design.copyright.strip(), Style(design.sizes.small_text)))
            yield PageBreak()
        if design.is_structured:
            yield from self._start("Contents", is_listed=False)
            yield from (self._heading("Contents"), self._contents, PageBreak())
        if design.introduction:
            yield from (*self._start("Introduction"), self._heading("Introduction"))
            for block in _blocks(design.introduction):
                yield self._text(_unwrapped(block), Style(self._size), spaceAfter=0.7 * self._size)
            yield PageBreak()

    def _title_page(self) -> Iterator[Flowable]:
        design, area, count = self._design, self._document.area, len(self._answers)
        longest = max(design.title.split(), key=len, default="")
        for size in (40, 32, 24, 16):
            style = Style(size, bold=True, centred=True)
            title = self._text(design.title, style, spaceAfter=size / 2)
            is_short = title.wrap(area.width, area.height)[1] < 5 * size
            if is_short and design.typeface.width(longest, style) <= area.width:
                break
        summary = f"{count:,} puzzles with answers" if count > 1 else "One puzzle with its answer"
        soft = Style(16, ink="soft", centred=True)
        lines = [
            Spacer(0, 0.25 * area.height),
            title,
            self._text(summary, soft, spaceAfter=10),
            self._text(" · ".join(self._shares()), soft._replace(size=self._size)),
            self._text(design.author, Style(18, centred=True), spaceBefore=0.15 * area.height),
        ]
        yield from (KeepInFrame(area.width, area.height, lines), PageBreak())

    def _shares(self) -> list[str]:
        """Such as "8 easy", each kept on one line."""
        levels = [numbered.level for chapter in self._chapters for numbered in chapter.puzzles]
        names = self._design.level_names
        counts = Counter(
            names.get(each, each) for each in LEVELS for level in levels if level == each
        )
        return [f"{counts[name]:,} {name}".replace(" ", "\N{NO-BREAK SPACE}") for name in counts]

    def _table_of_contents(self) -> TableOfContents:
        typeface, size = self._design.typeface, self._size
        style = typeface.paragraph_style(Style(size), rightIndent=2.5 * size)
        cells = {"LEFTPADDING": 0, "RIGHTPADDING": 0, "FONTNAME": typeface.regular[0]}
        table = [(name, (0, 0), (-1, -1), value) for name, value in cells.items()]
        return TableOfContents(levelStyles=[style], tableStyle=table, dotsMinLevel=0)

    def _opening(self, chapter: Chapter, questions: Sequence[panels.Panel]) -> Iterator[Flowable]:
        """What comes before a chapter's puzzles, or before all those of a book without chapters."""
        title, size = chapter.title or "How to play", self._size
        yield from (*self._start(title), self._heading(title))
        if chapter.title:
            first, last = chapter.puzzles[0].number, chapter.puzzles[-1].number
            numbers = f"Puzzles {first} to {last}" if first < last else f"Puzzle {first}"
            yield self._text(numbers, Style(size, ink="soft"))
        sheets = {numbered.number: self._sheets[numbered.number] for numbered in chapter.puzzles}
        has_notes = any(panel.rule_names or panel.notes for panel in questions)
        for name, meaning in instructions(sheets, has_notes=has_notes):
            yield from (self._subheading(name), self._text(meaning, Style(size)))
        if chapter.example:
            yield KeepTogether([*self._example(chapter.example, chapter.puzzles[0].number)])
        yield PageBreak()
        if not chapter.title:
            yield Section(self._document, "Puzzles")

    def _example(self, example: WorkedExample, number: int) -> Iterator[Flowable]:
        panel, size = panels.illustration(example, self._design.sizes), self._size
        title = f"How puzzle {number} begins" if example.is_from_book else "A worked example"
        key = "Cells are named by row and column: r2c3 is in row 2 and column 3. "
        if any(re.search(r"(box|region) \d", step.text) for step in example.steps):
            key += "Boxes and regions are counted in reading order. "
        if example.needs_candidates:
            key += "Small digits are those that a cell may still hold. "
        key += f"The move{'s change' if len(example.steps) > 1 else ' changes'} the dark cells."
        scale = max(panel.least_scale, size * (2.35 if example.needs_candidates else 1.8))
        yield from (self._subheading(title), self._text(key, Style(size)))
        yield Illustration(self._document, panel, scale)
        for count, step in enumerate(example.steps, 1):
            lead = f"{count}. " if len(example.steps) > 1 else f"{spoken(step.technique)}. "
            yield self._text(step.text, Style(size), lead=lead, spaceAfter=0.3 * size)

    def _start(self, name: str, *, is_listed: bool = True) -> Iterator[Flowable]:
        if self._design.is_structured:
            yield RightHand()
        yield Section(self._document, name, is_listed=is_listed)

    def _heading(self, text: str) -> Paragraph:
        return self._text(text, Style(self._size + 11, bold=True), spaceAfter=6)

    def _subheading(self, text: str) -> Paragraph:
        style = Style(self._size, bold=True)
        return self._text(text, style, spaceBefore=style.size, spaceAfter=2, keepWithNext=True)

    def _text(self, text: str, style: Style, **more: Any) -> Paragraph:
        return self._design.typeface.paragraph(text, style, **more)


def _blocks(text: str) -> list[str]:
    """Empty lines part them."""
    return re.split(r"\n\s*\n", "\n".join(text.strip().splitlines()))


def _unwrapped(block: str) -> str:
    """Joins lines that an editor wrapped, and keeps those of a list or a signature."""
    wrapped = rf"(?m)^(.{{{_SHORTEST_WRAPPED_LINE},{_LONGEST_TYPED_LINE}}})\n(?!\s*([-*•]|\d+\.) )"
    return re.sub(wrapped, r"\1 ", block)
