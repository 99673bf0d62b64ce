"""A companion for the Ghoul of Vast, to keep open at the table: its odds, line-ups and rules."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ghoulash_lab.errors import OptionError, one_of
from ghoulash_lab.games.vast.odds.attack import Defense, Strike, attack, defense, smash
from ghoulash_lab.games.vast.odds.dice import gem_trap, terror
from ghoulash_lab.games.vast.odds.fury import Turns, turns_to_goal
from ghoulash_lab.games.vast.odds.roll import read_ghoul
from ghoulash_lab.games.vast.options import FEWEST_DICE, MOST_DICE, Card
from ghoulash_lab.games.vast.table import line_up as line_ups
from ghoulash_lab.games.vast.table.line_up import USUAL_LEVEL
from ghoulash_lab.games.vast.table.roles import (
    DIFFICULTIES,
    GHOUL,
    ROLES,
    STANDARD,
    VILE_GHOUL,
    number,
    read_roles,
    role_named,
    words_of,
)
from ghoulash_lab.games.vast.table.sheets import TOPICS, Section, Sheet, look_up
from ghoulash_lab.games.vast.words import LEVELS
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.probability.numerals import percent
from ghoulash_lab.scene import charts, curves
from ghoulash_lab.scene.charts import (
    GAP,
    PADDING,
    Axis,
    Box,
    Categories,
    DataTable,
    Series,
    SvgChart,
    card,
    key_of,
    narrow,
    under,
)
from ghoulash_lab.scene.model import Layer, Offer, Paint, Path, Shape, Sprite, Text
from ghoulash_lab.scene.theme import wrapped
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series, short
from ghoulash_lab.widgets.explorers.controls import Choice, Held, Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import EDGE, Display, Exhibit, column, stage

HIGHEST_DEFENSE, FARTHEST, STRONGEST, TURNS = 6, 10, 6, 40
TERROR_CARDS = (Card.CHASE, Card.HUNT, Card.CHEAT)
TARGET, CARDS = marked("The target"), marked("Terror cards")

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


# The page of odds


def _odds(values: Values) -> Display:
    table, game = _table(values), _game(values)
    cards = tuple(card for card in TERROR_CARDS for _ in range(values[card]))
    spend = tuple(dict.fromkeys(cards)) if values["effects"] == "once" else ()
    held: dict[str, Any] = {"cards": cards, "spend": spend, "game": game}
    route = values["defense"], values["movement"]
    answer = attack(*route, table.dice, **held)
    gem = gem_trap(**held)
    figures = [
        chance_reading(say("This attack"), answer.exact, "accent"),
        chance_reading(say("A Crystal as far off"), smash(route[1], table.dice, **held).exact),
        chance_reading(say("A Gem is a trap"), gem.exact),
    ]

    if charts.narrow():
        box, top, middle, left, right = column(3 if table.fury_goal is None else 4, 290, 210, 230)
    else:
        box = stage(640)
        top, middle, bottom = box.rows(62, 290, 268)
        left, right = bottom.columns(1, 1.15)
    assumptions = [*answer.assumptions, *gem.assumptions, *table.assumptions]
    if table.fury_goal is None:
        waits = [attack(*route, table.dice, wait=wait, **held) for wait in range(table.dice)]
        ahead = _boosts(right, [chance.exact for chance in waits])
        assumptions += waits[-1].assumptions
    else:
        figures.insert(2, chance_reading(say("A Terror card"), terror(table.dice, **held).exact))
        hunts = {
            dice: turns_to_goal(
                table.fury_goal,
                *route,
                dice,
                rate=Fraction(values["rate"], 100),
                turns=TURNS,
                cards=cards,
            )
            for dice in (MOST_DICE, FEWEST_DICE)
        }
        ahead = _fury(right, table.fury_goal, hunts, table.dice)
        assumptions += hunts[table.dice].assumptions

    finding = say(
        "On a stand-in chart, {dice} dice allow this attack {chance} of the time."
        if table.fury_goal is None
        else "{dice} dice allow this attack {chance} of the time.",
        dice=table.dice,
        chance=percent(answer.exact, 1),
    )
    drawn = [
        charts.readings(top, figures, say("The answer")),
        _reach(middle, _grid(game, table.dice, cards, spend), route),
        _exposure(left, defense(*route, table.dice, **held)),
        ahead,
    ]
    return Display.of(box, finding, drawn, answer, dict.fromkeys(assumptions))


@functools.lru_cache(maxsize=64)
def _grid(
    game: str, dice: int, cards: tuple[Card, ...], spend: tuple[Card, ...]
) -> list[list[Fraction]]:
    """The chance of an attack, for each defence and each cost of the way there."""
    ghoul = read_ghoul(game, dice, cards, spend)
    return [
        [Strike(ghoul, target, movement).chance().exact for movement in range(FARTHEST + 1)]
        for target in range(HIGHEST_DEFENSE + 1)
    ]


def _reach(box: Box, grid: list[list[Fraction]], route: tuple[int, int]) -> SvgChart:
    return charts.heat_map(
        box,
        say("Chance to reach a piece and attack it"),
        Categories(say("Movement"), [str(n) for n in range(FARTHEST + 1)]),
        Categories(say("Its Strength, Armor or Stealth"), [str(n) for n in range(len(grid))]),
        [[float(chance) for chance in row] for row in grid],
        [[short(chance) if chance else "–" for chance in row] for row in grid],
        ringed=route,
    )


def _exposure(box: Box, left: Defense) -> SvgChart:
    statistics = range(1, STRONGEST + 1)
    chances = [left.lets_in(statistic).exact for statistic in statistics]
    return charts.bars(
        box,
        say("Who can then attack you"),
        Categories(say("Its Strength, Armor or Stealth"), [str(n) for n in statistics]),
        Axis(),
        [chance_series(say("Can enter"), chances, "danger", labelled=True)],
    )


def _fury(box: Box, goal: int, hunts: dict[int, Turns], dice: int) -> SvgChart:
    def series(count: int) -> Series:
        chances = [chance.exact for _, chance in hunts[count].items()]
        name, other = say("{dice} dice", dice=count), count != dice
        return chance_series(name, chances, "muted" if other else "accent", dashed=other)

    return charts.lines(
        box,
        say("{fury} Fury by each turn", fury=goal),
        Axis(say("Turns"), TURNS, 10, "{:g}"),
        Axis(),
        [series(count) for count in sorted(hunts, key=lambda count: count != dice)],
    )


def _boosts(box: Box, chances: list[Fraction]) -> SvgChart:
    return charts.bars(
        box,
        say("This attack, with Boost dice"),
        Categories(say("Turns spent waiting"), [str(n) for n in range(MOST_DICE)]),
        Axis(),
        [chance_series(say("This attack"), chances, labelled=True)],
    )


# The pages of words


@dataclass(frozen=True, slots=True)
class Chip:
    title: str
    chosen: bool
    # What a click does and is called. With no action it cannot be clicked.
    action: str = ""
    label: str = ""


def _table(values: Values) -> line_ups.LineUp:
    level = None if values["opponents"] else values["level"]
    roles = [values["ghoul"], *values["opponents"]]
    return line_ups.line_up(roles, values["difficulty"], level=level)


def _game(values: Values) -> str:
    return f"vast-{values['ghoul']}"


def _line_up(values: Values) -> Display:
    table = _table(values)
    rows = [[_role(role, table.roles) for role in ROLES if role not in (GHOUL, VILE_GHOUL)]]
    if not values["opponents"]:
        rows.append(_one_of("level", LEVELS, values))
    finding = say("{roles}. {setting}", roles=table.title, setting=table.subtitle)
    return _page(table, finding, rows)


def _rules(values: Values) -> Display:
    sheet = look_up(values["topic"], game=_game(values))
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


# The controls


@dataclass(frozen=True)
class Opponents(Held):
    def checked(self, value: Any, earlier: Values) -> tuple[str, ...]:
        roles = read_roles([earlier["ghoul"], *self.read(value)])
        return tuple(role for role in roles if role != earlier["ghoul"])

    def carried(self, before: Values, earlier: Values) -> tuple[str, ...]:
        """The Goblins give up their place when the Vile Ghoul is chosen."""
        vile = earlier["ghoul"] == VILE_GHOUL
        return tuple(role for role in before[self.name] if not (vile and role == "goblins"))


def _read_opponents(given: Any) -> list[str]:
    roles = [role_named(word) for word in words_of("opponents", given, "knight dragon")]
    for role in {GHOUL, VILE_GHOUL}.intersection(roles):
        raise OptionError(f"opponents holds the other roles. Give ghoul={role!r} instead.")
    return roles


def _act(values: Values, action: str) -> Values:
    verb, _, name = action.partition(" ")
    if verb == "add":
        return {"opponents": [*values["opponents"], name]}
    if verb == "remove":
        return {"opponents": [role for role in values["opponents"] if role != name]}
    return {verb: name}


def _show(values: Values) -> Display:
    return {"odds": _odds, "line-up": _line_up, "rules": _rules}[values["page"]](values)


def _on_odds(values: Values) -> bool:
    return bool(values["page"] == "odds")


def _slider(name: str, label: str, default: int, high: int, group: str) -> Slider:
    return Slider(name, label, default, 0, high, group=group, enabled=_on_odds)


def _card(card: Card, title: str) -> Slider:
    return _slider(card.value, title, 0, number(f"terror.{card}.copies"), CARDS)


EXHIBIT = Exhibit(
    "vast",
    marked("Vast: the Ghoul at the table"),
    [
        Choice(
            "page",
            marked("Show"),
            "odds",
            {"odds": marked("Odds"), "line-up": marked("Line-up"), "rules": marked("Rules")},
        ),
        Choice("ghoul", marked("Your role"), GHOUL, {r: ROLES[r] for r in (GHOUL, VILE_GHOUL)}),
        Choice("difficulty", marked("Difficulty"), STANDARD, DIFFICULTIES),
        _slider("defense", marked("Defense"), 2, HIGHEST_DEFENSE, TARGET),
        _slider("movement", marked("Movement"), 4, FARTHEST, TARGET),
        Slider(
            "rate",
            marked("Percent"),
            75,
            0,
            100,
            group=marked("Turns with such a target"),
            enabled=lambda values: _on_odds(values) and values["ghoul"] == GHOUL,
        ),
        _card(Card.CHASE, marked("Chase")),
        _card(Card.HUNT, marked("Hunt")),
        _card(Card.CHEAT, marked("Cheat")),
        Choice(
            "effects",
            marked("Card effects"),
            "lasting",
            {"lasting": marked("Keep them"), "once": marked("Spend them")},
            group=CARDS,
            enabled=_on_odds,
        ),
        Opponents("opponents", "", ("knight", "dragon"), _read_opponents),
        Held("level", "", USUAL_LEVEL, lambda level: one_of("level", level, LEVELS)),
        Held("topic", "", "attacking", lambda topic: one_of("topic", topic, TOPICS)),
    ],
    _show,
    _act,
    help=marked("Keys: Tab and arrows."),
)
