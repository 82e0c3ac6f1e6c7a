"""Lines of text and pictures on a PDF page, measured in points from its top left corner."""

from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from ..shapes import HALF_DIGIT_HEIGHT, Circle, Picture, Point, Polyline, Text
from .typeface import Style, Typeface, colour


class Rectangle(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Pen(NamedTuple):
    canvas: Canvas
    page_height: float
    typeface: Typeface

    def write(self, start: Point, text: str, style: Style, align: float = 0.0) -> None:
        """Set text on a baseline. `align` is 0 to begin at `start`, 0.5 to centre, 1 to end."""
        x, y = start
        line = self.canvas.beginText(
            x - align * self.typeface.width(text, style), self.page_height - y
        )
        line.setFillColor(colour(style.ink))
        for font, run in self.typeface.runs(text, style.bold):
            line.setFont(font, style.size)
            line.textOut(run)
        self.canvas.drawText(line)

    def place(self, paragraph: Paragraph, corner: Point, width: float) -> float:
        """Returns the paragraph's height."""
        _, height = paragraph.wrap(width, self.page_height)
        paragraph.drawOn(self.canvas, corner[0], self.page_height - corner[1] - height)
        return float(height)

    def draw(self, picture: Picture, origin: Point, scale: float) -> None:
        """Put the board's top left corner at `origin`, with cells of `scale` points."""

        def placed(point: Point) -> Point:
            return origin[0] + scale * point[0], origin[1] + scale * point[1]

        canvas, frame, height = self.canvas, self.canvas.beginPath(), self.page_height
        pen = self._replace(typeface=self.typeface.for_grids)
        left, bottom = placed((picture.left, picture.top + picture.height))
        frame.rect(left, height - bottom, scale * picture.width, scale * picture.height)
        canvas.saveState()
        canvas.clipPath(frame, stroke=0)
        for shape in picture.shapes:
            canvas.saveState()
            if isinstance(shape, Text):
                pen._text(shape, placed(shape.anchor), scale)
            else:
                points = shape.points if isinstance(shape, Polyline) else (shape.centre,)
                pen._figure(shape, [(x, height - y) for x, y in map(placed, points)], scale)
            canvas.restoreState()
        canvas.restoreState()

    def _text(self, shape: Text, anchor: Point, scale: float) -> None:
        (x, y), canvas = anchor, self.canvas
        style = Style(scale * shape.size, shape.bold, shape.fill)
        if shape.angle:
            canvas.translate(x, self.page_height - y)
            canvas.rotate(-shape.angle)
            canvas.translate(-x, y - self.page_height)
        baseline = y + HALF_DIGIT_HEIGHT * style.size
        self.write((x, baseline), shape.text, style, 0.5 if shape.centred else 0)

    def _figure(self, shape: Polyline | Circle, points: list[Point], scale: float) -> None:
        canvas, path = self.canvas, self.canvas.beginPath()
        if isinstance(shape, Circle):
            path.circle(*points[0], scale * shape.radius)
        else:
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
            if shape.closed:
                path.close()
            if shape.rounded:
                canvas.setLineCap(1)
                canvas.setLineJoin(1)
            if shape.dash:
                canvas.setDash([scale * shape.dash])
        if shape.fill:
            canvas.setFillColor(colour(shape.fill))
        if shape.stroke:
            canvas.setStrokeColor(colour(shape.stroke))
            canvas.setLineWidth(scale * shape.width)
        canvas.drawPath(path, stroke=int(bool(shape.stroke)), fill=int(bool(shape.fill)))
