"""A grid of cells, each shaded by its value and carrying it in figures."""

from collections.abc import Sequence
from dataclasses import dataclass

from ghoulash_lab.scene.charts.card import (
    LABEL_SIZE,
    PADDING,
    Box,
    DataTable,
    SvgChart,
    card,
    key_of,
    probe,
    under,
    unsigned,
)
from ghoulash_lab.scene.charts.form import narrow
from ghoulash_lab.scene.lettering import text_width
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text

KEY_STEPS = 10


@dataclass(frozen=True, slots=True)
class Categories:
    title: str
    labels: Sequence[str]


def heat_paint(share: float, colour: str = "heat-good") -> Paint:
    """The shade of a value from 0 to 1. Ink can be read on all of them."""
    return Paint(colour, opacity=round(0.05 + 0.95 * min(max(share, 0), 1), 2))


def heat_key(x: float, y: float, low: str, high: str, colour: str = "heat-good") -> list[Shape]:
    """The range of shades between two words, on the baseline `y`."""
    left = x + text_width(low, LABEL_SIZE) + 5
    shades = [
        Rect(left + 10 * step, y - 10, 10, 11, heat_paint(step / (KEY_STEPS - 1), colour))
        for step in range(KEY_STEPS)
    ]
    after = Text(left + 10 * KEY_STEPS + 5, y, high, LABEL_SIZE, "muted")
    return [Text(x, y, low, LABEL_SIZE, "muted"), *shades, after]


def heat_map(
    box: Box,
    title: str,
    across: Categories,
    down: Categories,
    shares: Sequence[Sequence[float]],
    texts: Sequence[Sequence[str]],
    *,
    ringed: tuple[int, int] | None = None,
    colour: str = "heat-good",
) -> SvgChart:
    """`shares`, from 0 to 1, and `texts` go row by row. `ringed` is a row and a column."""
    margin = PADDING + max(text_width(label, LABEL_SIZE) for label in down.labels) + 8
    width = (box.width - margin - PADDING) / len(across.labels)
    crowded = narrow() and width < text_width("100%", LABEL_SIZE)
    heading = f"{title} (%)" if crowded else title
    inner = under(box, heading)
    area = inner.inset(margin, 52, PADDING, 44)
    height = area.height / len(down.labels)

    def cell(row: int, column: int) -> Box:
        return Box(area.x + column * width, area.y + row * height, width, height)

    def words(x: float, y: float, text: str, ink: str = "muted") -> Text:
        return Text(round(x, 1), round(y, 1), text, LABEL_SIZE, ink, anchor="middle")

    fixed: list[Shape] = [
        Text(box.x + PADDING, inner.y + 44, down.title, LABEL_SIZE, "muted"),
        words(area.x + area.width / 2, box.bottom - 9, across.title),
    ]
    for column, label in enumerate(across.labels):
        fixed.append(words(cell(0, column).x + width / 2, area.bottom + 16, label))

    shapes: list[Shape] = []
    probes = []
    for row, name in enumerate(down.labels):
        baseline = cell(row, 0).y + height / 2 + 4.5
        fixed.append(Text(area.x - 7, baseline, name, LABEL_SIZE, "muted", anchor="end"))
        for column, label in enumerate(across.labels):
            place, text = cell(row, column), texts[row][column]
            shapes.append(place.inset(1, 1, 1, 1).rect(heat_paint(shares[row][column], colour), 3))
            written = unsigned(text) if crowded else text
            if text_width(written, LABEL_SIZE) <= width and height >= LABEL_SIZE:
                shapes.append(words(place.x + width / 2, baseline, written, "ink"))
            said = f"{down.title}: {name}\n{across.title}: {label}\n{text}"
            probes.append(probe(box, f"{row} {column}", place, said))
    if ringed is not None:
        shapes.append(cell(*ringed).rect(Paint("", "ink", 2.5), 4))

    head = (down.title, *(f"{across.title} {label}" for label in across.labels))
    table = DataTable(
        title, head, [(name, *row) for name, row in zip(down.labels, texts, strict=True)]
    )
    cells = Sprite(key_of(box, "cells"), tuple(shapes), Layer.CELLS)
    return SvgChart((card(box, heading, *fixed), cells, *probes), table)
