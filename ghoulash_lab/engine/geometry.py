"""Squares with walls between them, and the text drawings that describe them.

+---+---+---+
| S     |   |      A line between two corners is a wall, and a gap is a passage.
+   +   +   +      What stands inside a square is its mark, which each game reads its own way.
|   |       |
+---+---+---+
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ghoulash_lab.engine.choices import Choice, Item, has_stand_in
from ghoulash_lab.engine.facts import Fact, Facts, Value
from ghoulash_lab.errors import NotationError, OptionError, Place, placed, shown, suggest
from ghoulash_lab.files import MAX_TOML_BYTES, bundled, bundled_names, read_text
from ghoulash_lab.language import either, marked, say
from ghoulash_lab.provenance import Provenance

MAX_SIDE = 60

# What word processors make of hyphens and spaces.
_TYPOGRAPHY = str.maketrans("–—\u00a0", "-- ", "\ufeff\u200b")

# Given a drawing's lines and where they come from, it raises if they are no map of its game.
MapReader = Callable[[list[str], str], object]


@dataclass(frozen=True, slots=True)
class Grid:
    """Squares are numbered row by row from 1, as on the charts. The tables leave place 0 empty."""

    width: int
    height: int
    neighbours: tuple[tuple[int, ...], ...]
    marks: tuple[str, ...]

    @property
    def squares(self) -> range:
        return range(1, self.width * self.height + 1)

    @property
    def corners(self) -> tuple[int, ...]:
        last = self.width * self.height
        return tuple(sorted({1, self.width, last - self.width + 1, last}))

    def column_row(self, square: int) -> tuple[int, int]:
        """Counted from 0 at the top left."""
        row, column = divmod(square - 1, self.width)
        return column, row

    def distances(self, start: int) -> dict[int, int]:
        """The fewest steps to each square that can be reached."""
        steps = {start: 0}
        queue = [start]
        for square in queue:
            for neighbour in self.neighbours[square]:
                if neighbour not in steps:
                    steps[neighbour] = steps[square] + 1
                    queue.append(neighbour)
        return steps

    def walls(self) -> Iterator[tuple[int, int, int, int]]:
        """Each inner wall as x1, y1, x2, y2, measured in squares."""
        for square in self.squares:
            x, y = self.column_row(square)
            if x + 1 < self.width and square + 1 not in self.neighbours[square]:
                yield x + 1, y, x + 1, y + 1
            if y + 1 < self.height and square + self.width not in self.neighbours[square]:
                yield x, y + 1, x + 1, y + 1


def drawing_lines(lines: Iterable[str]) -> list[tuple[int, str]]:
    """A drawing's rows with their line numbers, less blank lines, `#` comments and indents."""
    rows = (line.translate(_TYPOGRAPHY).strip() for line in lines)
    return [(number, row) for number, row in enumerate(rows, 1) if row and row[0] != "#"]


def read_drawing(lines: Sequence[str], place: str) -> Grid:
    """The grid that a drawing shows. Errors name `place` and the line."""
    rows = drawing_lines(lines)
    if not rows:
        raise NotationError(
            marked("{place} holds no drawing. It starts with a line like +---+---+.", place=place)
        )
    top = rows[0][1]
    pitch = top.find("+", 1)
    width, height = top.count("+") - 1, len(rows) // 2
    if pitch < 2 or top != ("+" + "-" * (pitch - 1)) * width + "+":
        raise _fault(place, rows[0], marked("the top wall must look like +---+---+"))
    for index, row in enumerate(rows):
        if index > 2 and index % 2 and rows[index - 1][1] == top and row[1][0] != "|":
            raise _fault(
                place, row, marked("this follows the end of the map. Delete it, or put # first")
            )
        _check_row(place, row, len(top), pitch, between_squares=index % 2 == 0)
    if max(width, height) > MAX_SIDE:
        raise NotationError(
            marked(
                "{place} is {width} by {height}; the limit is {most} a side.",
                place=place,
                width=width,
                height=height,
                most=MAX_SIDE,
            )
        )
    if len(rows) < 3 or len(rows) % 2 == 0 or rows[-1][1] != top:
        raise _fault(
            place, rows[-1], marked("the last line must be an unbroken wall, like the first")
        )

    neighbours: list[list[int]] = [[] for _ in range(width * height + 1)]
    marks = [""]
    for square in range(1, width * height + 1):
        y, x = divmod(square - 1, width)
        inside = slice(x * pitch + 1, (x + 1) * pitch)
        own, below = rows[2 * y + 1][1], rows[2 * y + 2][1]
        marks.append(own[inside].strip())
        for other, wall in ((square + 1, own[inside.stop]), (square + width, below[inside])):
            if wall.isspace():
                neighbours[square].append(other)
                neighbours[other].append(square)
    return Grid(width, height, tuple(map(tuple, neighbours)), tuple(marks))


def _check_row(
    place: str, row: tuple[int, str], length: int, pitch: int, between_squares: bool
) -> None:
    text = row[1]
    if len(text) != length:
        if not between_squares and text[0] + text[-1] != "||":
            raise _fault(
                place, row, marked("the outer wall has no gaps, so begin and end it with |")
            )
        fault = marked(
            "it is {count} characters long, and the first is {length}",
            count=len(text),
            length=length,
        )
        raise _fault(
            place,
            row,
            marked("{fault}. Line up its walls under the + signs, with spaces", fault=fault),
        )
    posts = text[::pitch]
    if between_squares:
        spans = set(text[1:-1].split("+"))
        if set(posts) != {"+"} or not spans <= {"-" * (pitch - 1), " " * (pitch - 1)}:
            raise _fault(
                place, row, marked("put + at each corner, and a whole wall or a gap between")
            )
    elif posts[0] + posts[-1] != "||" or set(posts) - {"|", " "}:
        raise _fault(place, row, marked("put | at both ends, and | or a space under each +"))
    elif text.count("|") != posts.count("|"):
        raise _fault(place, row, marked("each | must stand under a +"))


def square_fault(
    grid: Grid, square: int, lines: Iterable[str], place: str, message: str
) -> NotationError:
    """An error placed on the line of a drawing that shows a square."""
    line, _ = drawing_lines(lines)[2 * grid.column_row(square)[1] + 1]
    return placed(NotationError(message), Place(place, line))


def _fault(place: str, row: tuple[int, str], mend: str) -> NotationError:
    return placed(
        NotationError(marked("in {row}, {mend}.", row=shown(row[1], 24), mend=mend)),
        Place(place, row[0]),
    )


def resolve_map(facts: Facts, changed: Collection[str], folder: str, read: MapReader) -> Facts:
    """Keep the options `map`, a name, and `drawing`, the walls, in step.

    `folder` holds the game's bundled maps, under `data/`.
    """
    chosen = facts.need("map")
    drawing = facts["drawing"] if "drawing" in changed else None
    # A map that the caller names wins over one drawn in a file.
    if drawing and not (drawing.source and "map" in changed and not chosen.source):
        name = chosen.value if "map" in changed else "custom"
        chosen = replace(chosen, value=name, provenance=Provenance.YOURS)
        with drawing.reading():
            return _with_map(facts, chosen, lines_of(drawing), drawing.name, read)
    if "map" not in changed:
        return facts
    name, names = facts.text("map").strip(), bundled_names(folder, ".txt")
    if name.casefold() in names:
        chosen = replace(chosen, value=name.casefold(), provenance=Provenance.STAND_IN)
        text = read_text(bundled("data") / folder / f"{chosen.value}.txt")
    elif chosen.source:
        # A file that came from someone else must not make us read a path of its choosing.
        raise chosen.error(
            marked(
                "Unknown map {name}. {mend} A file may not name another. To use your own "
                "map, paste it into the file as drawing = '''...'''{beside}.",
                beside=either(
                    ", or give it beside the file: map=... in Python, --map to check", ""
                ),
                name=shown(name),
                mend=suggest(name, names),
            )
        )
    elif "." in name:
        text = read_text(name, MAX_TOML_BYTES)
        chosen = replace(chosen, value=name.replace("\\", "/").rpartition("/")[2])
    else:
        raise OptionError(
            marked("Unknown map {name}. {mend}", name=shown(name), mend=suggest(name, names))
        )
    return _with_map(facts, chosen, text.splitlines(), name, read)


def map_choice(facts: Facts, folder: str) -> Choice:
    """The bundled maps, which are all stand-ins, and the one in play."""
    maps: dict[Value, Item] = {name: Item(name, "", True) for name in bundled_names(folder, ".txt")}
    name = facts.text("map")
    maps[name] = Item(name, "", has_stand_in(facts, "map"))
    return Choice("map", say("Map"), name, maps)


def _with_map(facts: Facts, chosen: Fact, lines: list[str], place: str, read: MapReader) -> Facts:
    read(lines, place)  # now, while the comments are in and line numbers are the user's
    rows = tuple(row for _, row in drawing_lines(lines))
    # Worded as the map is, so that the two are named as one assumption.
    wording = chosen.assumption().text
    return facts.plus(chosen, Fact("drawing", rows, chosen.provenance, wording))


def lines_of(drawing: Fact) -> list[str]:
    if isinstance(drawing.value, tuple):
        return [str(line) for line in drawing.value]
    return str(drawing.value).splitlines()
