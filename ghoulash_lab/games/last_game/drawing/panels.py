"""Each player's panel, with points, wounds and piles; and the cards in their hands."""

from collections.abc import Iterator, Sequence

from ghoulash_lab.games.last_game.drawing import art
from ghoulash_lab.games.last_game.drawing.art import SPECIALTIES, card_face
from ghoulash_lab.games.last_game.drawing.menu import Menu, in_order
from ghoulash_lab.games.last_game.view import LastGameView, Standing
from ghoulash_lab.language import again, counted, language, marked, say
from ghoulash_lab.scene import cards, curves, parts
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Circle, Group, Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import seat_colour, text_width

LEFT = 66
# From this width there is room for words beside the sizes of the piles.
ROOMY = 400

_PILES = {
    marked("{count} in hand"): "M-7 -3L-2 -5L1 5L-4 7ZM1 -6L7 -4L4 6",
    marked("{count} in deck"): curves.box(-6, -4, 8, 11, 1.5) + "M-3 -7H5V4",
    marked("{count} in discards"): curves.box(-5, -6, 10, 13, 1.5) + "M-2 -2L2 3M2 -2L-2 3",
}


def draw_panel(area: Area, view: LastGameView, seat: int, name: str) -> Iterator[Sprite]:
    player, at = view.player(seat), (area.x, area.y)
    won = view.result is not None and seat in view.result.winners
    edge = Paint("panel", "gold", 3) if won else Paint("panel", "line")
    if seat == view.actor:
        edge = Paint("panel", seat_colour(seat), 3)
    frame = Rect(0, 0, area.width, area.height, edge, 10)
    yield Sprite(f"panel {seat}", (frame,), Layer.BACKDROP, *at)

    character, goal = player.character, view.box.goal
    score = f"{player.points}/{goal}"
    score_width = text_width(score, 17, bold=True)
    stricken = player.dead or player.in_hole
    room = area.width - LEFT - score_width - 28
    # A default name is longer in other languages, and must not lose its number.
    tight = language() != "en" and text_width(name, 15, bold=True) > room
    shapes: list[Shape] = [
        art.portrait(character, seat, 32, 27, 44, player.dead),
        Text(
            33, 61, _state(view, player), 11, "danger" if stricken else "muted", False, "middle", 66
        ),
        Text(LEFT, 20, name, 13 if tight else 15, bold=True, fit=room),
        *_wounds(player, area.width),
        *_piles(view, player, area.width),
    ]
    if player.in_hole:
        shapes.append(icon("hole", 22, 40, 32))
    yield Sprite(f"player {seat}", tuple(shapes), Layer.PANELS, *at, _label(view, player, name))
    tally = (
        icon("crown" if won else "splat", -score_width / 2 - 11, -6, 19),
        Text(score_width / 2, 0, score, 17, bold=True, anchor="end"),
    )
    x = area.x + area.width - 8 - score_width / 2
    label = say("{who} has {points} of {goal} points", who=name, points=player.points, goal=goal)
    yield Sprite(f"points {seat}", tally, Layer.OVERLAYS, x, area.y + 21, label, "pop")


def _state(view: LastGameView, player: Standing) -> str:
    if player.dead:
        return say("Dead" if view.box.dead_play_on else "Out")
    return say("In a Hole") if player.in_hole else player.character.name


def _wounds(player: Standing, width: float) -> list[Shape]:
    health = player.character.health
    wounds = health if player.dead else player.wounds
    # Not "3/10", which is how the points above it read.
    left = say("{count} left", count=health - wounds)
    return [
        icon("wound", LEFT + 5, 34, 14),
        parts.meter(wounds, health, LEFT + 14, 28, width - LEFT - 66, 12),
        Text(width - 8, 39, left, 12.5, "danger" if wounds else "muted", True, "end"),
    ]


def _piles(view: LastGameView, player: Standing, width: float) -> list[Shape]:
    shapes: list[Shape] = []
    x: float = LEFT + 7
    sizes = player.hand_size, player.deck_size, player.discard_size
    for (pile, picture), size in zip(_PILES.items(), sizes, strict=True):
        words = say(pile, count=size) if width >= ROOMY else str(size)
        shapes += [
            Group((Path(picture, Paint("", "muted", 1.4)),), x, 53),
            Text(x + 10, 58, words, 13, "muted"),
        ]
        x += text_width(words, 13) + 21
    pitch = min(17, (width - x - 10) / max(len(player.items), 1))
    for index, item in enumerate(player.items):
        shapes.append(art.token(view.box.faces[item], width - 16 - index * pitch, 53, 18))
    return shapes


def _label(view: LastGameView, player: Standing, name: str) -> str:
    health = counted(player.character.health, "wound")
    wounds = say("{wounds} of {health}", wounds=player.wounds, health=health)
    facts = [
        say("{who} plays {character}", who=name, character=player.character.name),
        say("dead" if view.box.dead_play_on else "out of the game") if player.dead else wounds,
        *([say("in a Hole")] if player.in_hole else []),
        say("{count} in hand", count=counted(player.hand_size, "card")),
        say("{count} in the deck", count=player.deck_size),
        say("{count} discarded", count=player.discard_size),
        *(say("carries {item}", item=view.box.faces[item].title) for item in player.items),
    ]
    return ", ".join(facts)


# The viewer's own hand in full, or a row for each player as onlookers see it


def draw_hand(menu: Menu, me: Standing) -> Iterator[Sprite]:
    hand = menu.picked.hand
    places = menu.layout.places(len(hand))
    for place, area in enumerate(places):
        if place < len(hand):
            yield _card(menu, me.seat, place, area)
        elif place == len(places) - 1:
            yield _profile(menu.view, me, area)
        else:
            gap = Rect(1, 1, area.width - 2, area.height - 2, Paint("", "line", 2, dashed=True), 9)
            yield Sprite(f"gap {place}", (gap,), Layer.BACKDROP, area.x, area.y)


def _card(menu: Menu, seat: int, place: int, area: Area) -> Sprite:
    face = card_face(menu.view.box, menu.picked.hand[place], seat)
    picked = place in menu.picked.places
    idle = bool(menu.actions) and place not in menu.live
    shapes: list[Shape] = [cards.card(face, area.width, area.height)]
    if idle:
        shapes.append(
            Rect(-0.5, -0.5, area.width + 1, area.height + 1, Paint("night", opacity=0.36), 9)
        )
    if picked:
        discarding = menu.view.phase in ("replenish", "discard") and not menu.picked.aside
        shapes += _tick(area, discarding)
    elif place in menu.live and place < 9:
        shapes += [
            Circle(3, -1, 7.5, Paint("ink", "paper", 1.5)),
            Text(3, 3, str(place + 1), 11, "paper", bold=True, anchor="middle"),
        ]
    label = f"{face.title}, {face.kind}: {face.rule}"
    label = say("{card}. Picked", card=label) if picked else label
    return Sprite(f"card {place}", tuple(shapes), Layer.PANELS, area.x, area.y, label)


def _tick(area: Area, discarding: bool) -> list[Shape]:
    colour = "danger" if discarding else "ink"
    sign = "M-4 -4L4 4M4 -4L-4 4" if discarding else "M-5 0L-1.5 4L5 -4"
    mark = Circle(0, 0, 11, Paint(colour, "paper", 2)), Path(sign, Paint("", "paper", 2.6))
    return [
        Rect(
            0, 0, area.width, area.height, Paint(colour if discarding else "goo", opacity=0.25), 9
        ),
        Rect(0, 0, area.width, area.height, Paint("", colour, 4), 9),
        Group(mark, 6, 6),
    ]


def _stats(view: LastGameView, player: Standing) -> tuple[str, str]:
    """For the battle under way or else the next, and for the next turn."""
    battle, boosts = view.table.fighting(player.seat), view.table.players[player.seat].boosts
    steps = player.character.movement
    if change := boosts.movement + boosts.next_move:
        steps = max(1, steps + change)
    combat = say("Combat {combat}", combat=battle.combat if battle else player.combat)
    return combat.replace("-", "−"), say("Move {steps}", steps=steps)


def _specialty(view: LastGameView, me: Standing) -> str:
    rules = (rule for rule in view.box.house_rules if rule.is_specialty and me.seat in rule.causes)
    said = [say(SPECIALTIES[me.character.specialty]), *(again(rule.text) for rule in rules)]
    return ". ".join(words[0].upper() + words[1:] for words in said if words)


def _profile(view: LastGameView, me: Standing, area: Area) -> Sprite:
    character, middle = me.character, area.width / 2
    stats, specialty = _stats(view, me), _specialty(view, me)
    size, lines = cards.set_in(specialty, 104, 44, 12)
    words = (
        Text(0, 18, character.name, 14, seat_colour(me.seat), True, "middle", 100),
        *(Text(0, 35 + 14.5 * n, line, 12, "ink", True, "middle") for n, line in enumerate(stats)),
        *(
            Text(0, 56 + size + size * 1.2 * n, line, size, "muted", anchor="middle")
            for n, line in enumerate(lines)
        ),
    )
    shapes = (
        Rect(0, 0, area.width, area.height, Paint("panel", "line"), 9),
        Group(words, middle, 0, min(1, area.width / 104, area.height / 104)),
    )
    label = f"{character.name}: {', '.join(stats)}. {specialty}"
    return Sprite("profile", shapes, Layer.PANELS, area.x, area.y, label)


def draw_rows(area: Area, view: LastGameView, names: Sequence[str]) -> Iterator[Sprite]:
    for player, row in zip(view.players, area.split(1, len(names)), strict=True):
        seat, middle, scale = player.seat, row.height / 2, min(row.height / 52, 1.3)
        room = row.width - 150
        places = cards.fanned(player.hand_size, room / scale)
        if player.hand is None:
            held = [cards.card_back(seat_colour(seat), x, 0) for x in places]
            label = counted(player.hand_size, "card")
        else:
            hand = in_order(view.box, player.hand)
            faces = (card_face(view.box, name, seat) for name in hand)
            held = [cards.small_card(face, x, 0) for face, x in zip(faces, places, strict=True)]
            label = view.box.titles(hand)
        stats = " · ".join(_stats(view, player))
        shapes = (
            Rect(0, 0, row.width, row.height, Paint("panel", "line"), 10),
            parts.piece(seat, 19, middle - 9, 17),
            Text(33, middle - 4, names[seat], 14, bold=True, fit=108),
            Text(10, middle + 15, stats, 12.5, "muted"),
            Group(tuple(held), row.width - 6 - room / 2, middle, round(scale, 2)),
        )
        label = say("{who} holds {cards}", who=names[seat], cards=label)
        yield Sprite(f"hand {seat}", shapes, Layer.PANELS, row.x, row.y, label)
