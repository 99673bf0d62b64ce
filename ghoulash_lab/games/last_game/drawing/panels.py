"""Each player's panel: points, wounds, the sizes of the piles, and what they carry."""

from collections.abc import Iterator

from ghoulash_lab.games.last_game.drawing import art
from ghoulash_lab.games.last_game.view import LastGameView, Standing
from ghoulash_lab.language import counted, language, marked, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Group, Layer, Paint, Path, Rect, Shape, Sprite, Text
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
        Text(33, 61, _state(player), 11, "danger" if stricken else "muted", False, "middle", 66),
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
    x, label = (
        area.x + area.width - 8 - score_width / 2,
        say("{who} has {points} of {goal} points", who=name, points=player.points, goal=goal),
    )
    yield Sprite(f"points {seat}", tally, Layer.OVERLAYS, x, area.y + 21, label, "pop")


def _state(player: Standing) -> str:
    return (
        say("Dead")
        if player.dead
        else say("In a Hole")
        if player.in_hole
        else player.character.name
    )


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
    facts = [
        say("{who} plays {character}", who=name, character=player.character.name),
        say("dead")
        if player.dead
        else say(
            "{wounds} of {health}",
            wounds=player.wounds,
            health=counted(player.character.health, "wound"),
        ),
        *([say("in a Hole")] if player.in_hole else []),
        say("{count} in hand", count=counted(player.hand_size, "card")),
        say("{count} in the deck", count=player.deck_size),
        say("{count} discarded", count=player.discard_size),
        *(say("carries {item}", item=view.box.faces[item].title) for item in player.items),
    ]
    return ", ".join(facts)
