"""The Terror cards in hand, each with both of its effects."""

from collections.abc import Iterator

from ghoulash_lab.games.vast.drawing import art
from ghoulash_lab.games.vast.drawing.layout import HAND
from ghoulash_lab.games.vast.options import Card, Terror
from ghoulash_lab.games.vast.state import VastTable
from ghoulash_lab.games.vast.terror import DURING_THIS_TURN
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.games.vast.words import CARDS
from ghoulash_lab.language import cached_by_language, counted, say
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Circle, Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.theme import wrapped

FEWEST_PLACES = 4


def effects(card: Card, terror: Terror) -> tuple[str, str]:
    """The lasting effect, and the once per game effect."""
    match card:
        case Card.CHASE:
            return say("+{n} movement a turn", n=terror.chase), say(
                "+{n} movement", n=terror.chase_once
            )
        case Card.HUNT:
            return say("+{n} attack a turn", n=terror.hunt), say("+{n} attack", n=terror.hunt_once)
        case Card.SNEAK:
            return say("One free wall a turn"), say("all walls free this turn")
        case Card.CHEAT:
            return say("Reroll one die of each roll"), say("set one die")
        case Card.BLINK:
            return say("Crystal to Crystal for {n}", n=terror.blink_cost), say(
                "Crystal to any free tile"
            )
        case Card.ADAPT:
            return say("Draw {n} cards, keep one", n=terror.adapt_draws), say("pick any card")
        case Card.SEIZE:
            return say("Collect for {n}", n=terror.seize_cost), say(
                "collect free, draw {n}", n=terror.seize_draws
            )
        case Card.SCOUR:
            return say("Look underfoot once a turn"), say("look at each tile entered")


def places(table: VastTable) -> dict[Card, Area]:
    """Copies of a card share a place."""
    kinds = sorted({*table.hand, *table.drawn, *(c for c in table.spent if c in DURING_THIS_TURN)})
    return dict(zip(kinds, _all_places(len(kinds)), strict=False))


def draw_hand(view: VastView, picked: tuple[str, ...]) -> Iterator[Sprite]:
    table, held = view.table, places(view.table)
    for card, area in held.items():
        copies = table.hand.count(card)
        if card in table.drawn:
            status = say("drawn")
        elif card in table.spent and card in DURING_THIS_TURN:
            status = say("spent")
        else:
            status = "" if table.unused(card) else say("used")
        title = say(CARDS[card]) + (f" ×{copies}" if copies > 1 else "")
        lasting, once = effects(card, view.rules.terror)
        once = say("Once: {effect}", effect=once)
        shapes = _card(card, title, status, lasting, once, area.width, card in picked)
        label = ". ".join(filter(None, (title, status, lasting, once)))
        yield Sprite(f"card {card}", shapes, Layer.PANELS, area.x, area.y, label, "fade")
    yield from _spare_room(table, len(held))


def _all_places(kinds: int) -> list[Area]:
    """An even number, so that an upright picture can cut the row in half."""
    return HAND.split(max(FEWEST_PLACES, kinds + kinds % 2), 1)


def _spare_room(table: VastTable, kinds: int) -> Iterator[Sprite]:
    """Empty places, the size of the deck, and while there is room a key to the Cave's figures."""
    spare = _all_places(kinds)[kinds:]
    if has_key := len(spare) >= 3:
        spare[-2:] = HAND.split(2, 1)[1:]
    deck = say("Terror deck: {cards}", cards=counted(len(table.shuffled + table.under), "card"))
    for number, area in enumerate(reversed(spare)):
        width = area.width
        shapes: list[Shape] = [
            Rect(1, 1, width - 2, area.height - 2, Paint("", "line", 2, dashed=True), 10)
        ]
        if not number and has_key:
            odds = say("The chance that a Dark tile hides a Crystal")
            cost = say("The movement that it takes to get there")
            shapes += [
                Rect(20, 14, 36, 20, Paint("rock"), 5),
                Text(38, 29, "%", 13, "crystal", anchor="middle"),
                Text(66, 29, odds, 14, "muted", fit=width - 72),
                Circle(38, 52, 10, Paint("sky", "void", 1.5)),
                Text(38, 56.5, "2", 13, "void", bold=True, anchor="middle"),
                Text(66, 57, cost, 14, "muted", fit=width - 72),
                art.place(art.SHARDS, 38, 79, 30),
                Text(
                    66, 85, say("A Crystal tile, its Crystal smashed"), 14, "muted", fit=width - 72
                ),
            ]
        elif number == has_key:
            lines, x = enumerate(wrapped(deck, width - 12, 14)), width / 2
            shapes += [Text(x, 50 + 17 * n, t, 14, "muted", anchor="middle") for n, t in lines]
        label = deck if number == has_key else ""
        yield Sprite(f"spare {number}", tuple(shapes), Layer.PANELS, area.x, area.y, label)


@cached_by_language()
def _card(
    card: Card, title: str, status: str, lasting: str, once: str, width: float, picked: bool
) -> art.Art:
    roomy = width > 170
    size, pitch = (14, 16) if roomy else (11.5, 13)
    shapes: list[Shape] = [
        Rect(
            0,
            0,
            width,
            HAND.height,
            Paint("cavern", "brass" if picked else "rock-ink", 3 if picked else 1),
            10,
        ),
        art.place(art.CARDS[card], 19, 19, 22),
        Text(36, 25, title, 17 if roomy else 13, "white", bold=True, fit=width - 38),
        Path(f"M10 67H{width - 10:g}", Paint("", "rock", 1.5)),
    ]
    if status and roomy:
        shapes.append(Text(width - 10, 24, status, 13, "ember", anchor="end"))
    elif status:
        shapes.append(Path(f"M{width - 17:g} 9l4 4l7 -8", Paint("", "ember", 2.5)))
    for text, middle, colour in ((lasting, 54, "white"), (once, 89, "brass")):
        first, *rest = wrapped(text, width - 12, size)
        lines = [first, " ".join(rest)] if rest else [first]
        top = middle - (len(lines) - 1) * pitch / 2
        shapes += [
            Text(9, top + index * pitch, line, size, colour, fit=width - 12)
            for index, line in enumerate(lines)
        ]
    return tuple(shapes)
