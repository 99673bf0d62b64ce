"""One battle of The Last Game: click a hand together, and see what it beats."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from typing import Any

from ghoulash_lab.errors import OptionError, one_of, shown
from ghoulash_lab.games.last_game.box import MARK, default_facts
from ghoulash_lab.games.last_game.drawing.art import card_face
from ghoulash_lab.games.last_game.odds.battle import Battle, BattleChance
from ghoulash_lab.games.last_game.odds.cards import MATCH, OTHER, PARRY
from ghoulash_lab.games.last_game.odds.discards import FreshChance
from ghoulash_lab.games.last_game.odds.position import FACE_DOWN
from ghoulash_lab.games.last_game.odds.typed import (
    DEFAULT_CHARACTER,
    MAX_OPPONENTS,
    Typed,
    cards_of,
)
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.probability.numerals import percent
from ghoulash_lab.scene import cards, charts
from ghoulash_lab.scene.charts import (
    PADDING,
    Axis,
    Box,
    Categories,
    DataTable,
    SvgChart,
    aside,
    card,
)
from ghoulash_lab.scene.model import Group, Layer, Offer, Paint, Shape, Sprite, Text
from ghoulash_lab.scene.theme import wrapped
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series, short
from ghoulash_lab.widgets.explorers.controls import Choice, Control, Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, column, stage

FACTS = default_facts()
CHARACTERS = {name: FACTS.text(f"characters.{name}.name") for name in FACTS.under("characters")}
GHOULS = {strength: strength for strength in FACTS.under("ghouls")} | {
    FACE_DOWN: marked("Face down")
}
CHALLENGERS = {
    "strongest": marked("The strongest"),
    "first": marked("The first"),
    "none": marked("Nobody"),
}
LARGEST_CHALLENGE = FACTS.number("challenge_size") * max(cards_of(FACTS).default_deck.values)
# Enough to beat any Ghoul and any challenge, even with no Initial Combat.
MOST_VALUE = max(map(int, FACTS.under("ghouls"))) + LARGEST_CHALLENGE + 1
PALETTE_PLACES = 9
KEYS = {PARRY: "p", MATCH: "m"}


def _position(values: Values, **changes: object) -> Typed:
    options = {name: values[name] for name in ("character", "opponents", "challenge")} | changes
    return Typed("explore", options.pop("hand", values["hand"]), options)


def _show(values: Values) -> Display:
    position = _position(values)
    battle = Battle(position, position.ghoul(_strength(values["strength"])))
    answer = BattleChance(battle)
    fresh = FreshChance(_position(values, hand=()), battle.target)

    if charts.narrow():
        box, top, table, left, right, lower = column(3, 480, 204, 204, 420)
    else:
        box = stage(686)
        top, table, middle, lower = box.rows(62, 236, 194, 166)
        left, right = middle.columns(1, 1)
    figures = [
        chance_reading(say("This hand wins"), answer.exact, "accent"),
        chance_reading(say("If nobody challenges"), answer.unchallenged.exact),
        chance_reading(say("A fresh hand wins"), fresh.exact),
    ]
    hand, offers = _cards(table, position)
    return Display.of(
        box,
        say(
            "Holding {hand}, {who} wins {share} of battles with {ghoul}.",
            hand=str(position.hand),
            who=position.who,
            share=percent(answer.exact, 1),
            ghoul=battle.target.title,
        ),
        [
            charts.readings(top, figures),
            hand,
            _by_table(left, values),
            _taken_off(right, battle),
            _by_hand(lower, battle),
        ],
        answer,
        dict.fromkeys([*answer.assumptions, *position.deck_assumed(battle.target)]),
        offers=offers,
    )


def _heat(
    box: Box,
    title: str,
    across: Categories,
    down: Categories,
    chances: list[list[Fraction]],
    ringed: tuple[int, int],
) -> SvgChart:
    if charts.narrow() and len(across.labels) > len(down.labels):
        across, down, ringed = down, across, (ringed[1], ringed[0])
        chances = [list(line) for line in zip(*chances, strict=True)]
    shares = [[float(chance) for chance in row] for row in chances]
    texts = [[short(chance) for chance in row] for row in chances]
    return charts.heat_map(box, title, across, down, shares, texts, ringed=ringed)


def _by_table(box: Box, values: Values) -> SvgChart:
    tables = [_position(values, opponents=count) for count in range(MAX_OPPONENTS + 1)]
    power = tables[0].hand.power
    chances = [
        [table.fight(table.ghoul(_strength(ghoul))).chance(power) for table in tables]
        for ghoul in GHOULS
    ]
    return _heat(
        box,
        say("This hand against each Ghoul"),
        Categories(say("Opponents"), [str(count) for count in range(len(tables))]),
        Categories(say("Strength"), list(map(again, GHOULS.values()))),
        chances,
        (list(GHOULS).index(values["strength"]), values["opponents"]),
    )


def _by_hand(box: Box, battle: Battle) -> SvgChart:
    value, parries, matches = battle.power
    totals, counts = range(MOST_VALUE + 1), range(battle.fight.challenge.size + 1)
    return _heat(
        box,
        say(
            "Every hand with a matching card against {ghoul}"
            if matches
            else "Every hand against {ghoul}",
            ghoul=battle.target.title,
        ),
        Categories(say("Value in hand"), [*map(str, totals[:-1]), f"{MOST_VALUE}+"]),
        Categories(say("Parries"), [*map(str, counts[:-1]), f"{counts[-1]}+"]),
        [[battle.fight.chance((total, count, matches)) for total in totals] for count in counts],
        (min(parries, counts[-1]), min(value, MOST_VALUE)),
    )


def _taken_off(box: Box, battle: Battle) -> SvgChart:
    """Each size of challenge, split by whether the hand survives it."""
    fight, power = battle.fight, battle.power
    law = fight.challenge.law(power[1])
    sizes = range(LARGEST_CHALLENGE + 1)
    wins = []
    for points in sizes:
        beaten = sum(n for ghoul, n in fight.ghouls if points <= fight.spare(power, ghoul.amount))
        wins.append(Fraction(law.ways.get(points, 0) * beaten, fight.cases))
    every = [Fraction(law.ways.get(points, 0), law.total) for points in sizes]
    series = [
        chance_series(say("You win"), wins),
        chance_series(say("All battles"), every, "ink", labelled=True, dashed=True),
    ]
    across = Categories(say("Points taken off, after Parries"), list(map(str, sizes)))
    return charts.bars(box, say("The challenge"), across, Axis(step=0.5), series)


def _cards(box: Box, position: Typed) -> tuple[SvgChart, list[Offer]]:
    """The hand, over the cards that can be added to it."""
    inner = box.inset(PADDING, 72 if charts.narrow() else 34, PADDING, 8)
    upper, lower = inner.rows(82 if charts.narrow() else 104, 82)
    hand, deck = position.hand, position.character.deck
    left = Counter(deck) - Counter(held.name for held in hand)
    note = say("Pick a card to take it out, or one below to add it.")
    sprites = [card(box, say("{who}'s hand", who=position.who), *aside(box, note))]
    offers = []
    for place, area in enumerate(_places(upper, position.hand_size)):
        shape: Shape = area.rect(Paint("", "line", 2, dashed=True), 9)
        if place < len(hand):
            face = card_face(position.box, hand[place].name, 0)
            shape = Group((cards.card(face, round(area.width), area.height),), area.x, area.y)
            if charts.narrow():  # a whole card's lettering would be too small
                shape = Group(tuple(_chip(face, face.title, area, "ink")))
            offers.append(
                _offer(say("Take out {card}", card=face.title), f"remove {hand[place].name}", area)
            )
        sprites.append(Sprite(f"hand {place}", (shape,), Layer.PANELS))

    palette = [held for held in map(position.held, deck) if held.kind != OTHER]
    palette.sort(key=lambda held: (-min(held.kind, 0), held.name))
    areas = _places(lower, max(len(palette), PALETTE_PLACES))
    for held, area in zip(palette, areas, strict=False):
        face = card_face(position.box, held.name, 0)
        free = left[held.name] > 0 and len(hand) < position.hand_size
        caption = again(held.title) if held.kind < 0 else say("{count} left", count=left[held.name])
        shapes = Group(tuple(_chip(face, caption, area)), opacity=1 if free else 0.35)
        sprites.append(
            Sprite(
                f"palette {area.x:.0f}" + f" {area.y:.0f}" * charts.narrow(),
                (shapes,),
                Layer.PANELS,
            )
        )
        if free:
            key = KEYS.get(held.kind, "" if held.name.endswith(MARK) else held.name)
            offers.append(_offer(say("Add {card}", card=face.title), f"add {held.name}", area, key))
    if hand:
        offers.append(Offer(say("Empty the hand"), "empty"))
    rows = [(again(held.title), str(hand.count(held)), str(left[held.name])) for held in palette]
    return SvgChart(
        tuple(sprites),
        DataTable(say("The cards"), (say("Card"), say("In hand"), say("In deck")), rows),
    ), offers


def _places(box: Box, count: int) -> list[Box]:
    """A row of places for cards, or two rows in the narrow form."""
    rows = box.rows(1, 1) if charts.narrow() else [box]
    return [place for row in rows for place in row.columns(*[1] * -(-count // len(rows)))][:count]


def _chip(face: cards.CardFace, title: str, area: Box, edge: str = "line") -> Iterator[Shape]:
    middle = area.x + area.width / 2
    yield area.rect(Paint("paper", edge), 9)
    lines = wrapped(title.removeprefix("The "), area.width + 4, 12)[:2]
    yield cards.small_card(face, middle, area.y + (27 if len(lines) > 1 else 32))
    for n, line in enumerate(reversed(lines)):
        y = area.bottom - (7 if len(lines) > 1 else 11) - 12 * n
        yield Text(middle, y, line, 12, anchor="middle")


def _offer(label: str, action: str, area: Box, key: str = "") -> Offer:
    outline = f"M{area.x:.0f} {area.y:.0f}h{area.width:.0f}v{area.height:.0f}h-{area.width:.0f}Z"
    centre = round(area.x + area.width / 2), round(area.y + area.height / 2)
    return Offer(label, action, outline=outline, centre=centre, shortcut=key)


def _act(values: Values, action: str) -> Values:
    verb, _, name = action.partition(" ")
    hand = [] if verb == "empty" else list(values["hand"])
    if verb == "add":
        hand.append(name)
    elif verb == "remove":
        hand.remove(name)
    return {"hand": hand}


def _strength(word: str) -> int | str:
    return int(word) if word.isdecimal() else word


@dataclass(frozen=True)
class GhoulChoice(Choice):
    """A strength may be given as a number too."""

    def checked(self, value: Any, earlier: Values) -> str:
        word = str(value) if isinstance(value, Integral) and abs(int(value)) < 1000 else value
        return one_of(self.name, word, self.options)


@dataclass(frozen=True)
class HandOfCards(Control):
    """Cards of the chosen character's deck."""

    def checked(self, value: Any, earlier: Values) -> tuple[str, ...]:
        position = Typed("explore", value, {"character": earlier["character"]})
        hand = position.hand
        strangers = any(held.stolen or held.name not in position.character.deck for held in hand)
        if strangers or len(hand) > position.hand_size:
            raise OptionError(
                f"hand must be up to {position.hand_size} cards of {position.who}'s deck, not "
                f"{shown(value)}. For any other hand, ask odds.beat_ghoul."
            )
        position.supply()  # refuses more of a card than the deck has
        return tuple(held.name for held in hand)

    def carried(self, before: Values, earlier: Values) -> list[str]:
        """Another character keeps what its own deck has, and loses any marks."""
        left = Counter(Typed("explore", (), {"character": earlier["character"]}).character.deck)
        kept = []
        for name in before[self.name]:
            if spelling := next((s for s in (name, name.removesuffix(MARK)) if left[s]), None):
                left[spelling] -= 1
                kept.append(spelling)
        return kept


EXHIBIT = Exhibit(
    "battle",
    marked("A Ghoul battle"),
    [
        Choice("character", marked("Character"), DEFAULT_CHARACTER, CHARACTERS),
        GhoulChoice("strength", marked("The Ghoul's strength"), "5", GHOULS),
        Slider(
            "opponents", marked("Opponents"), 1, 0, MAX_OPPONENTS, group=marked("Who challenges")
        ),
        Choice(
            "challenge",
            marked("Who challenges"),
            "strongest",
            CHALLENGERS,
            enabled=lambda values: values["opponents"] > 0,
        ),
        HandOfCards("hand", "Hand", ("3", "3", "2")),
    ],
    _show,
    _act,
    marked("Keys: Tab and arrows; 1 to 4, P and M add a card."),
)
