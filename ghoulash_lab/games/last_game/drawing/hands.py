"""The cards: the viewer's own hand in full, or a row for each player as onlookers see it."""

from collections.abc import Iterator, Sequence

from ghoulash_lab.games.last_game.drawing.faces import SPECIALTIES, card_face
from ghoulash_lab.games.last_game.drawing.menu import Menu
from ghoulash_lab.games.last_game.drawing.selection import in_order
from ghoulash_lab.games.last_game.view import LastGameView, Standing
from ghoulash_lab.language import counted, say
from ghoulash_lab.scene import cards, parts
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Circle, Group, Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.theme import seat_colour, wrapped


def draw_hand(menu: Menu, me: Standing) -> Iterator[Sprite]:
    hand = menu.picked.hand
    places = menu.layout.places(len(hand))
    for place, area in enumerate(places):
        if place < len(hand):
            yield _card(menu, me.seat, place, area)
        elif place == len(places) - 1:
            yield _profile(me, area)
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
        shapes += _tick(area, discarding=menu.view.phase == "replenish")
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


def _stats(player: Standing) -> tuple[str, str]:
    return say("Combat {combat}", combat=player.combat), say(
        "Move {steps}", steps=player.character.movement
    )


def _profile(me: Standing, area: Area) -> Sprite:
    character, middle = me.character, area.width / 2
    stats = _stats(me)
    specialty = say(SPECIALTIES[character.specialty])
    lines = [(line, "ink") for line in stats]
    lines += [(line, "muted") for line in wrapped(specialty, 104, 12)]
    words = (
        Text(0, 18, character.name, 14, seat_colour(me.seat), True, "middle", 100),
        *(
            Text(0, 35 + 14.5 * n + 4 * (n > 1), line, 12, colour, n < 2, "middle")
            for n, (line, colour) in enumerate(lines)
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
        stats = " · ".join(_stats(player))
        shapes = (
            Rect(0, 0, row.width, row.height, Paint("panel", "line"), 10),
            parts.piece(seat, 19, middle - 9, 17),
            Text(33, middle - 4, names[seat], 14, bold=True, fit=108),
            Text(10, middle + 15, stats, 12.5, "muted"),
            Group(tuple(held), row.width - 6 - room / 2, middle, round(scale, 2)),
        )
        yield Sprite(
            f"hand {seat}",
            shapes,
            Layer.PANELS,
            row.x,
            row.y,
            say("{who} holds {cards}", who=names[seat], cards=label),
        )
