"""The options `map`, a name, and `drawing`, the walls themselves, kept in step."""

from collections.abc import Callable, Collection
from dataclasses import replace

from ghoulash_lab.engine.facts import Fact, Facts
from ghoulash_lab.engine.geometry import drawing_lines
from ghoulash_lab.errors import OptionError, shown, suggest
from ghoulash_lab.files import MAX_TOML_BYTES, bundled, bundled_names, read_text
from ghoulash_lab.provenance import Provenance

# Given a drawing's lines and where they come from, it raises if they are no map of its game.
MapReader = Callable[[list[str], str], object]


def resolve_map(facts: Facts, changed: Collection[str], folder: str, read: MapReader) -> Facts:
    """`folder` holds the game's bundled maps, under `data/`."""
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
            f"Unknown map {shown(name)}. {suggest(name, names)} "
            "A file may not name another. To use your own map, paste it into the file as "
            "drawing = '''...''', or give it beside the file: map=... in Python, --map to check."
        )
    elif "." in name:
        text = read_text(name, MAX_TOML_BYTES)
        chosen = replace(chosen, value=name.replace("\\", "/").rpartition("/")[2])
    else:
        raise OptionError(f"Unknown map {shown(name)}. {suggest(name, names)}")
    return _with_map(facts, chosen, text.splitlines(), name, read)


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
