"""Pages of grids, with as many on each as stay legible."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import ceil

from reportlab.platypus import Flowable, PageBreak, Paragraph

from ...core.errors import UsageError
from .design import LARGE
from .document import Document, Piece
from .panels import Panel
from .paper import INCH, MM
from .pen import Rectangle
from .typeface import Style

_ARRAYS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
"""Columns and rows for each number of grids on an upright page."""
_HEADING_SIZES = {1: 15, 2: 13, 4: 11, 6: 11, 9: 9, 12: 9}


def grid_pages(document: Document, panels: Sequence[Panel], most: int) -> Iterator[Flowable]:
    """Each page is followed by a break. `most` grids share one, unless that makes one too small."""
    start = 0
    limits = [_most_on_its_page(document, panel, most) for panel in panels]
    while start < len(panels):
        end = start + 1
        while end < len(panels) and end - start < min(limits[start : end + 1]):
            end += 1
        count, first = min(limits[start:end]), panels[start]
        if count == 1 and not _Slot(document, first, 1).is_legible:
            yield from _oversized(document, first)
        else:
            yield _Page(document, [_Slot(document, panel, count) for panel in panels[start:end]])
        yield PageBreak()
        start = end


def _most_on_its_page(document: Document, panel: Panel, most: int) -> int:
    counts = (count for count in _ARRAYS if 1 < count <= most)
    return max(takewhile(lambda count: _Slot(document, panel, count).is_legible, counts), default=1)


def _oversized(document: Document, panel: Panel) -> Iterator[Flowable]:
    """A panel that is too small even on a page of its own, where its notes may be the cause."""
    whole = _Slot(document, panel, 1)
    bare = _Slot(document, panel._replace(notes=(), rule_names="See the next page"), 1)
    slot = bare if bare.scale > whole.scale and (panel.notes or panel.rule_names) else whole
    if document.design.large_print and not slot.is_legible:
        side = ceil(10 * panel.least_scale * panel.picture.width / INCH) / 10
        raise UsageError(
            f"{panel.name.lower()} is too large for large print on this paper: with digits of "
            f"{LARGE.puzzles.digit} pt and cage sums of {LARGE.puzzles.cage_sum} pt its grid is "
            f"{side}in wide; choose larger paper or narrower margins"
        )
    yield _Page(document, [slot])
    if slot is bare:
        style = Style(document.design.sizes.text + 2, bold=True)
        yield document.design.typeface.paragraph(f"{panel.name}, continued", style, spaceAfter=6)
        yield from whole.notes


class _Slot:
    """A panel in one of `count` equal parts of a page."""

    def __init__(self, document: Document, panel: Panel, count: int) -> None:
        self.document, self.panel, self.count = document, panel, count
        self.width, self.room = _boxes(document.area, count)[0][2:]
        sizes, typeface = document.design.sizes, document.design.typeface
        self.strong = Style(max(_HEADING_SIZES[count], sizes.small_text), bold=True)
        self.plain = Style(max(0.8 * self.strong.size, sizes.small_text), ink="soft")
        note_size = min(self.plain.size, sizes.text)
        self.notes: list[Paragraph] = [
            typeface.paragraph(sentence, Style(note_size), f"{name}: ", spaceAfter=3)
            for name, sentence in panel.notes
        ]
        if panel.rule_names:
            centred = self.plain._replace(size=note_size, centred=True)
            self.notes.insert(0, typeface.paragraph(panel.rule_names, centred, spaceAfter=3))
        self.above = 1.45 * self.strong.size
        self.pointer = 1.5 * self.plain.size if panel.answer else 0
        below = self.pointer + sum(3 + each.wrap(self.width, self.room)[1] for each in self.notes)
        picture = panel.picture
        self.scale = min(
            self.width / picture.width, (self.room - self.above - below) / picture.height
        )
        self.height = self.above + self.scale * picture.height + below

    @property
    def is_legible(self) -> bool:
        return self.scale >= self.panel.least_scale

    def put(self, box: Rectangle) -> None:
        pen, panel, picture, scale = self.document.pen, self.panel, self.panel.picture, self.scale
        typeface, strong, plain = pen.typeface, self.strong, self.plain
        left = box.left + (box.width - scale * picture.width) / 2 - scale * picture.left
        right, baseline = left + scale * panel.columns, box.top + strong.size
        title_left = left + typeface.width(panel.name, strong) + strong.size / 2
        level = typeface.shorten(panel.level, plain, right - title_left)
        room = right - title_left - typeface.width(level, plain) - strong.size
        pen.write((left, baseline), panel.name, strong)
        pen.write((title_left, baseline), typeface.shorten(panel.title, plain, room), plain)
        pen.write((right, baseline), level, plain, 1)
        pen.draw(picture, (left, box.top + self.above - scale * picture.top), scale)
        y = box.top + self.above + scale * picture.height + self.pointer
        if panel.answer:
            pointer = f"Answer on page {self.document.places[panel.answer]}"
            pen.write((right, y - 0.3 * plain.size), pointer, plain, 1)
        for note in self.notes:
            y += 3 + pen.place(note, (box.left, y + 3), box.width)


class _Page(Piece):
    def __init__(self, document: Document, slots: Sequence[_Slot]) -> None:
        super().__init__(document, document.area.height)
        self._slots = slots

    def put(self, box: Rectangle) -> None:
        document, first = self.document, self._slots[0]
        document.has_head = True
        # The same for all, so that a note does not lift a grid out of line with the next.
        drop = (first.room - max(slot.height for slot in self._slots)) / 3
        for slot, part in zip(self._slots, _boxes(box, first.count)):
            document.places[slot.panel.name] = document.page
            if not document.is_draft:
                slot.put(part._replace(top=part.top + drop))


class Illustration(Piece):
    """A grid among paragraphs, with cells of `scale` points if there is room."""

    def __init__(self, document: Document, panel: Panel, scale: float) -> None:
        area, self._picture = document.area, panel.picture
        most = min(area.width / panel.picture.width, 0.8 * area.height / panel.picture.height)
        self._scale = min(most, scale)
        super().__init__(document, self._scale * panel.picture.height)
        self.spaceBefore = self.spaceAfter = 8

    def put(self, box: Rectangle) -> None:
        picture, scale = self._picture, self._scale
        left = box.left + (box.width - scale * picture.width) / 2
        origin = left - scale * picture.left, box.top - scale * picture.top
        self.document.pen.draw(picture, origin, scale)


def _boxes(area: Rectangle, count: int) -> list[Rectangle]:
    columns, rows = _ARRAYS[count][:: 1 if area.height >= area.width else -1]
    gap = min(8 * MM, area.width / 22)
    across, down = (area.width + gap) / columns, (area.height + gap) / rows
    return [
        Rectangle(area.left + column * across, area.top + row * down, across - gap, down - gap)
        for row in range(rows)
        for column in range(columns)
    ]
