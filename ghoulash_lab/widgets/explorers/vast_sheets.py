"""The companion's pages of words: the line-up, and the rules to look up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ghoulash_lab.games.vast.table import line_up as line_ups
from ghoulash_lab.games.vast.table.look_ups import look_up
from ghoulash_lab.games.vast.table.printed import number
from ghoulash_lab.games.vast.table.roles import GHOUL, LEVELS, ROLES, VILE_GHOUL
from ghoulash_lab.games.vast.table.sheet import Section, Sheet
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.charts import Box, DataTable, SvgChart, narrow
from ghoulash_lab.scene.charts.card import GAP, PADDING, card, key_of, under
from ghoulash_lab.scene.lettering import wrapped
from ghoulash_lab.scene.model import Layer, Offer, Paint, Path, Shape, Sprite, Text
from ghoulash_lab.widgets.controls import Values
from ghoulash_lab.widgets.exhibit import EDGE, Display, stage

CHIP_HEIGHT = 38
SIZE, LEADING = 13, 17.5
TERM_WIDTH = 136
HEADING_HEIGHT, ENTRY_SPACE = 34, 11

TABS = {
    "attacking": marked("Attacking"),
    "attacked": marked("Being attacked"),
    "skitter": marked("Skittering"),
    "terrain": marked("Terrain"),
}


@dataclass(frozen=True, slots=True)
class Chip:
    title: str
    chosen: bool
    # What a click does and is called. With no action it cannot be clicked.
    action: str = ""
    label: str = ""


def table_of(values: Values) -> line_ups.LineUp:
    level = None if values["opponents"] else values["level"]
    roles = [values["ghoul"], *values["opponents"]]
    return line_ups.line_up(roles, values["difficulty"], level=level)


def game_of(values: Values) -> str:
    return f"vast-{values['ghoul']}"


def line_up(values: Values) -> Display:
    table = table_of(values)
    rows = [[_role(role, table.roles) for role in ROLES if role not in (GHOUL, VILE_GHOUL)]]
    if not values["opponents"]:
        rows.append(_one_of("level", LEVELS, values))
    finding = say("{roles}. {setting}", roles=table.title, setting=table.subtitle)
    return _page(table, finding, rows)


def rules(values: Values) -> Display:
    sheet = look_up(values["topic"], game=game_of(values))
    finding = say("{topic}. {whose}", topic=sheet.title, whose=sheet.subtitle).strip()
    return _page(sheet, finding, [_one_of("topic", TABS, values)])


def _role(role: str, seated: Sequence[str]) -> Chip:
    title = ROLES[role]
    if role in seated:
        return Chip(title, True, f"remove {role}", say("Unseat: {role}", role=title))
    if len(seated) == number("table.most_players") or (role == "goblins" and VILE_GHOUL in seated):
        return Chip(title, False)
    return Chip(title, False, f"add {role}", say("Seat: {role}", role=title))


def _one_of(name: str, titles: dict[str, str], values: Values) -> list[Chip]:
    return [
        Chip(title, word == values[name], f"{name} {word}", again(title))
        for word, title in titles.items()
    ]


def _page(sheet: Sheet, finding: str, rows: Iterable[Sequence[Chip]]) -> Display:
    """Rows of chips over a card for each section. The page is as tall as its words need."""
    room, y = stage(0), float(EDGE)
    sprites, offers, charts = [], [], []
    if narrow():
        rows = [row[n : n + 2] for row in rows for n in range(0, len(row), 2)]
    for row in rows:
        places = Box(room.x, y, room.width, CHIP_HEIGHT).columns(*[1] * len(row))
        for chip, place in zip(row, places, strict=True):
            sprites.append(_chip(chip, place))
            offers += [_offer(chip, place)] if chip.action else []
        y += CHIP_HEIGHT + GAP
    for section in sheet.sections:
        chart, height = _section(section, Box(room.x, y, room.width, 0))
        charts.append(chart)
        y += height + GAP
    box = stage(y - GAP + EDGE)
    return Display.of(box, finding, charts, sheet, sheet.assumptions, sprites, offers)


def _chip(chip: Chip, box: Box) -> Sprite:
    if chip.chosen:
        paint, ink, words = Paint("accent", "accent"), "on-accent", f"✓ {again(chip.title)}"
    elif chip.action:
        paint, ink, words = Paint("panel", "line"), "ink", again(chip.title)
    else:
        paint, ink, words = Paint("", "line", dashed=True), "muted", again(chip.title)
    middle = round(box.x + box.width / 2, 1)
    title = Text(middle, box.y + 24, words, SIZE, ink, True, "middle", box.width - 2)
    return Sprite(key_of(box, "chip"), (box.rect(paint, 9), title), Layer.PANELS)


def _offer(chip: Chip, box: Box) -> Offer:
    outline = curves.box(round(box.x, 1), box.y, round(box.width, 1), box.height, 9)
    centre = round(box.x + box.width / 2), round(box.y + box.height / 2)
    return Offer(chip.label, chip.action, outline=outline, centre=centre)


def _section(section: Section, top: Box) -> tuple[SvgChart, float]:
    left, right = top.x + PADDING, top.right - PADDING
    rows = [(again(entry.term), again(entry.rule)) for entry in section.entries]
    entries, y = [], under(top, again(section.heading)).y + HEADING_HEIGHT
    # In the narrow form a rule stands under its term.
    indent = 0 if narrow() else TERM_WIDTH
    for term, rule in rows:
        terms = wrapped(term, (indent or right - left) - GAP, SIZE, bold=True)
        lines = wrapped(rule, right - left - indent, SIZE)
        skipped = 0 if indent else len(terms)
        shapes: list[Shape] = [Path(curves.line([(left, y), (right, y)]), Paint("", "line"))]
        for n, line in enumerate(terms, 1):
            shapes.append(Text(left, y + 1 + n * LEADING, line, SIZE, "accent", bold=True))
        for n, line in enumerate(lines, 1 + skipped):
            shapes.append(Text(left + indent, y + 1 + n * LEADING, line, SIZE))
        key = key_of(Box(left, y, 0, 0), "entry")
        entries.append(Sprite(key, tuple(shapes), Layer.PANELS, label=f"{term}: {rule}"))
        y += max(len(terms), skipped + len(lines)) * LEADING + ENTRY_SPACE
    heading, height = again(section.heading), y + 2 - top.y
    backdrop = card(Box(top.x, top.y, top.width, height), heading)
    table = DataTable(heading, (say("Subject"), say("Rule")), rows)
    return SvgChart((backdrop, *entries), table), height
