"""The offers of a turn: a square to walk to, a card and its target, a token and its destination."""

from ghoulash_lab.games.last_game import movement
from ghoulash_lab.games.last_game.actions import END, RESOLVE, Action
from ghoulash_lab.games.last_game.drawing import advice, art
from ghoulash_lab.games.last_game.drawing.field import stack_words
from ghoulash_lab.games.last_game.drawing.menu import Menu
from ghoulash_lab.games.last_game.drawing.prompts import players
from ghoulash_lab.games.last_game.drawing.selection import ANY_TOKEN
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Circle, Group, Paint, Point, Rect, Shape, Text
from ghoulash_lab.scene.theme import seat_colour, text_width


def offer_turn(menu: Menu) -> None:
    picked = menu.picked
    if picked.token == ANY_TOKEN:
        menu.instruction = say("click the face-down token that you want to move.")
        for origin in _movable(menu):
            menu.square(say("Move the token on {square}", square=origin), (origin,), origin, "gold")
    elif picked.token:
        _destinations(menu, picked.token)
    elif picked.places:
        _targets(menu)
    else:
        _anything(menu)


def _movable(menu: Menu) -> list[str]:
    return list(dict.fromkeys(action.squares[0] for action in menu.with_verb("shift")))


def _offer_cards(menu: Menu, besides: tuple[int, ...] = ()) -> None:
    playable = {action.cards[0] for action in menu.with_verb("play")}
    for place, card in enumerate(menu.picked.hand):
        if card in playable and place not in besides:
            menu.card(marked("Play {card}"), place, (place,))


def _anything(menu: Menu) -> None:
    view, table = menu.view, menu.view.table
    walks = [action.squares[0] for action in menu.with_verb("go")]
    for square in walks:
        _walk(menu, square)
    if RESOLVE in menu.actions:
        token = table.next_layer(view.mover)
        assert token
        face = view.face(token)
        label = say(
            "Battle the Ghoul here" if face.effect == "ghoul" else "Face {token} here",
            token=face.title,
        )
        menu.button(label, RESOLVE, "f")
    _offer_cards(menu)
    movable = _movable(menu)
    for origin in movable:
        if origin not in walks:
            note = _tip(menu, origin, [say("Move this token, as your Action")])
            menu.square(
                say("Move the token on {square}", square=origin), (origin,), origin, "", note
            )
    if movable:
        menu.button(say("Move a token"), (ANY_TOKEN,), "t")
    menu.button(say("End turn"), END, "e", primary=not walks)

    if walks:
        menu.instruction = say(
            "click a lit square to walk, or a card to play."
            if menu.live
            else "click a lit square to walk."
        )
    elif menu.live:
        menu.instruction = say("click a card to play it, or end your turn.")
    else:
        menu.instruction = (
            say("move a token, or end your turn.") if movable else say("end your turn.")
        )


def _walk(menu: Menu, square: str) -> None:
    view, layout, table = menu.view, menu.layout, menu.view.table
    here = table.squares[view.mover]
    assert here
    way = view.box.board.way(here, square, {*filter(None, movement.stops(table))})
    label = brief = say("Walk to {square}, {steps}", square=square, steps=counted(len(way), "step"))
    points = _way_out(menu, here, way)
    preview: tuple[Shape, ...] = (parts.trail(points, seat_colour(view.mover)),)
    if square in view.stacks:
        words = stack_words(view, square)
        lines = [words[0].upper() + words[1:], *filter(None, [advice.outlook(view, square)])]
        label = ". ".join([label, *lines])
        preview += _tip(menu, square, lines)
    else:
        preview += (Circle(*points[-1], layout.cell * 0.22, Paint(seat_colour(view.mover))),)
    menu.square(label, Action("go", (), (square,)), square, preview=preview, brief=brief)


def _way_out(menu: Menu, start: str, way: list[str]) -> list[Point]:
    """A route from the edge of its first square, so that it does not cross what stands there."""
    (x, y), *onward = map(menu.layout.centre, (start, *way))
    return [((x + onward[0][0]) / 2, (y + onward[0][1]) / 2), *onward]


def _tip(menu: Menu, square: str, lines: list[str]) -> tuple[Shape, ...]:
    """A note above or below a square, on the side away from the mover's piece."""
    layout, here = menu.layout, menu.view.table.squares[menu.view.mover]
    x, y = layout.centre(square)
    width = min(max(text_width(line, 14) for line in lines) + 16, 480)
    height = 19 * len(lines) + 10
    above = y > height + layout.cell and not (here and layout.centre(here)[1] < y)
    top = y - layout.cell * 0.7 - height if above else y + layout.cell * 0.7
    if top + height > layout.height:
        top = y - layout.cell * 0.7 - height
    shapes: tuple[Shape, ...] = (
        Rect(0, 0, width, height, Paint("night", "goo", 1.5), 8),
        *(
            Text(width / 2, 20 + 19 * n, line, 14, "white", n == 0, "middle", width * 1.05)
            for n, line in enumerate(lines)
        ),
    )
    return (Group(shapes, round(min(max(x - width / 2, 4), layout.width - width - 4)), top),)


def _destinations(menu: Menu, origin: str) -> None:
    view, table = menu.view, menu.view.table
    menu.instruction = say("click where the token on {square} should go.", square=origin)
    menu.square(say("Leave the token on {square}", square=origin), (), origin, "gold")
    stops = {*movement.barred_to_token(view.box, table, origin), *filter(None, table.squares)}
    for square in movement.token_destinations(view.box, table, origin):
        way = view.box.board.way(origin, square, stops)
        trail = parts.trail(_way_out(menu, origin, way), "gold")
        action = Action("shift", (), (origin, square))
        label = say("Move the token on {origin} to {square}", origin=origin, square=square)
        _aim(menu, label, action, square, (trail,))


def _aim(menu: Menu, label: str, action: Action, square: str, preview: tuple[Shape, ...]) -> None:
    if hit := menu.view.table.occupants(square):
        label = say("{deed}, on {whom}", deed=label, whom=players(menu.names, hit))
    menu.square(label, action, square, "danger" if hit else "accent", preview)


def _targets(menu: Menu) -> None:
    """A card is picked. It takes a square, a player, or only a confirmation."""
    view, picked = menu.view, menu.picked
    first, card = picked.places[0], view.box.cards[picked.cards[0]]
    plays = [action for action in menu.with_verb("play") if action.cards[0] == card.name]
    menu.card(marked("Play {card}"), first, ())
    _offer_cards(menu, besides=picked.places)
    if card.effect in ("hole", "debris"):
        boosts = {action.cards[1] for action in plays if len(action.cards) > 1}
        for place, name in enumerate(picked.hand):
            if name in boosts:
                menu.card(
                    marked("Add {card}"),
                    place,
                    (first,) if place in picked.places else (first, place),
                )
        menu.instruction = say(
            "click a square for the Hole."
            if card.effect == "hole"
            else "click a square for the Debris."
        )
        if boosts and len(picked.places) == 1:
            menu.instruction += " " + say("A Value card adds wounds.")
        _drop(menu, card.effect)
    elif card.effect == "steal":
        menu.instruction = say("steal from whom?")
        for action in plays:
            assert action.victim is not None
            name = menu.names[action.victim]
            menu.button(say("From {whom}", whom=name), action, primary=len(plays) == 1)
            menu.panel(say("Steal from {whom}", whom=name), action, action.victim)
    elif card.effect == "peek":
        menu.instruction = say("click a token to look under it.")
        for action in plays:
            square = action.squares[0]
            menu.square(say("Look under the token on {square}", square=square), action, square)
    else:
        menu.instruction = say("play {card} now?", card=card.title)
        menu.button(say("Play {card}", card=card.title), plays[0], primary=True)


def _drop(menu: Menu, effect: str) -> None:
    view, layout, cards = menu.view, menu.layout, menu.picked.cards
    title = view.box.titles(cards)
    for square in view.box.board.squares:
        if effect == "hole" and movement.has_hole(view.table, square):
            continue
        preview: tuple[Shape, ...] = ()
        if square in view.table.squares:
            preview = (art.token(view.box.faces[effect], *layout.centre(square), layout.cell),)
        label = say("Play {card} on {square}", card=title, square=square)
        _aim(menu, label, Action("play", cards, (square,)), square, preview)
