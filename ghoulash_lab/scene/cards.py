"""Playing cards: a face that says what it does, a small face, a back, and a hand laid out."""

import functools
import math
from dataclasses import dataclass

from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Rect, Shape, Text
from ghoulash_lab.scene.theme import wrapped

GAP = 6
# A card is drawn at least this large, and then scaled down if its place is smaller.
LEAST_WIDTH, LEAST_HEIGHT = 104, 104
SMALL_WIDTH, SMALL_HEIGHT = 32, 44
SMALLEST_TYPE = 8


@dataclass(frozen=True, slots=True)
class CardFace:
    title: str
    # Its type, and what it does.
    kind: str
    rule: str
    colour: str
    # Drawn in a box from -50 to 50.
    art: tuple[Shape, ...]


@dataclass(frozen=True, slots=True)
class Area:
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def split(self, columns: int, rows: int) -> list["Area"]:
        """Equal parts with gaps between them, row by row."""
        across, down = (self.width + GAP) / columns, (self.height + GAP) / rows
        return [
            Area(self.x + column * across, self.y + row * down, across - GAP, down - GAP)
            for row in range(rows)
            for column in range(columns)
        ]


def places_for(count: int, area: Area) -> list[Area]:
    """At least `count` places, in two rows of four or as many more as it takes."""
    rows = max(2, math.ceil(math.sqrt(count / 2.5)))
    return area.split(max(4, math.ceil(count / rows)), rows)


@functools.lru_cache(maxsize=512)
def card(face: CardFace, width: float, height: float, opacity: float = 1) -> Group:
    scale = min(1, width / LEAST_WIDTH, height / LEAST_HEIGHT)
    width, height = width / scale, height / scale
    middle = width / 2
    head, band = _head(face, width, height)
    small, rule = set_in(face.rule, width - 3, 46, 12.5)
    if small < 11:  # so many words take the picture's place
        small, rule = set_in(face.rule, width - 5, height - band - 19, 11.5)
        words = (
            Text(middle, band + 12, face.kind, 10.5, face.colour, anchor="middle", fit=width - 3),
            *_lines(rule, middle, band + 14 + small, small, "white", pitch=small * 1.12),
        )
        return Group((*head, *words), scale=scale, opacity=opacity)
    foot = height - small * 1.12 * len(rule) - 6
    # A title such as "Value 3" has said the type already, which leaves the middle to the art.
    kind = [] if face.title.startswith(face.kind) else face.kind.split()
    art_size, art_y = min(foot - band - 5, 38 if kind else 60), (band + foot) / 2 + 1
    shapes: tuple[Shape, ...] = (
        *head,
        Group(face.art, width * 0.23 if kind else middle, art_y, art_size / 100),
        *_lines(kind, width * 0.7, art_y + 11 - 6.75 * len(kind), 12, face.colour),
        *_lines(rule, middle, foot + small - 0.5, small, "white", pitch=small * 1.08),
    )
    return Group(shapes, scale=scale, opacity=opacity)


def _head(face: CardFace, width: float, height: float) -> tuple[tuple[Shape, ...], int]:
    """The blank card with its title, and the height of the title's band."""
    title, size = _title(face.title, width - 2)
    band = 23 if len(title) == 1 else 31
    return (
        Rect(0, 0, width, height, Paint("night", face.colour, 1.5), 9),
        Path(f"M0 {band}V9Q0 0 9 0H{width - 9:g}q9 0 9 9V{band}Z", Paint(face.colour)),
        *_lines(title, width / 2, 16.5 if len(title) == 1 else 13.5, size, "outline", bold=True),
    ), band


def set_in(text: str, width: float, height: float, size: float) -> tuple[float, list[str]]:
    """The largest type up to `size` in which a text fits a box, and its lines."""
    while True:
        lines, most = wrapped(text, width, size), int(height / (size * 1.12))
        if len(lines) <= most or size <= SMALLEST_TYPE:
            return size, _at_most(most, lines)
        size -= 0.5


def small_card(face: CardFace, x: float, y: float, opacity: float = 1) -> Group:
    """Only the picture, centred on a point."""
    return Group((_blank(face.colour), Group(face.art, scale=0.28)), x, y, 1, opacity)


def card_back(colour: str, x: float, y: float) -> Group:
    pattern = Path("M0 -13L9 0L0 13L-9 0Z", Paint("", colour, 2))
    return Group((_blank(colour), pattern, Circle(0, 0, 2.5, Paint(colour))), x, y)


def fanned(count: int, width: float) -> list[float]:
    """The middles of small cards in a row about 0, overlapping if they must."""
    pitch = min(SMALL_WIDTH + 4, (width - SMALL_WIDTH) / max(count - 1, 1))
    return [round((index - (count - 1) / 2) * pitch, 1) for index in range(count)]


def _blank(colour: str) -> Rect:
    paint = Paint("night", colour, 2)
    return Rect(-SMALL_WIDTH / 2, -SMALL_HEIGHT / 2, SMALL_WIDTH, SMALL_HEIGHT, paint, 5)


def _title(words: str, width: float) -> tuple[list[str], float]:
    """On one line if it fits, or else on two and as large as it can be."""
    for size, most in ((14, 1), (12.5, 2), (11.5, 2)):
        lines = wrapped(words, width, size, bold=True)
        if len(lines) <= most and " ".join(lines) == words:
            break
    return _at_most(2, lines), size


def _at_most(count: int, lines: list[str]) -> list[str]:
    return lines if len(lines) <= count else [*lines[: count - 1], lines[count - 1] + "…"]


def _lines(
    lines: list[str],
    x: float,
    y: float,
    size: float,
    colour: str,
    bold: bool = False,
    pitch: float = 13.5,
) -> list[Text]:
    return [
        Text(x, y + index * pitch, line, size, colour, bold, "middle")
        for index, line in enumerate(lines)
    ]
