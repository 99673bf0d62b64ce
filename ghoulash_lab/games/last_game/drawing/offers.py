"""What a person is offered in each phase: cards to pick, squares to click, and buttons."""

from collections.abc import Callable

from ghoulash_lab.engine.protocol import ASIDE
from ghoulash_lab.games.last_game import movement
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.box import STOLEN_FROM, Cards
from ghoulash_lab.games.last_game.drawing import art
from ghoulash_lab.games.last_game.drawing.field import stack_words
from ghoulash_lab.games.last_game.drawing.menu import (
    ANY_TOKEN,
    SPECIALTY_CARD,
    Menu,
    as_pick,
    players,
    unknown_in,
)
from ghoulash_lab.games.last_game.effects import EFFECTS, PLAYED_IN, Effect, target_of
from ghoulash_lab.games.last_game.legal import has_enough, landings, objection_to_lay
from ghoulash_lab.games.last_game.state import (
    CONCEDE,
    END,
    KEEP,
    LEAVE_KIT,
    PASS,
    RESOLVE,
    STAY,
    USE_KIT,
    Action,
)
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Circle, Group, Paint, Point, Rect, Shape, Text
from ghoulash_lab.scene.theme import seat_colour, text_width

# For each phase that names a square: the instruction, and the label of a square.
_NAMING = {
    "tokens": (
        marked("pick each square that has a face-down token: {left} to go."),
        marked("A token lies on {square}"),
    ),
    "pads": (marked("pick each square that has a pad."), marked("A pad lies on {square}")),
    "start": (
        marked("pick a lit square: that is where {who} starts."),
        marked("Start {who} on {square}"),
    ),
    "aim": (marked("pick the square that you are aiming at."), marked("Aim at {square}")),
    "pad": (marked("pick another pad to go there, or stay."), marked("Transport to {square}")),
    "reveal": (
        marked("pick a token on your tile to turn it up."),
        marked("Reveal the token on {square}"),
    ),
}
_CHOOSING = {
    "player": marked("choose a rival, or pass."),
    "token": marked("pick a face-down token, or pass."),
    "square": marked("pick a square, or pass."),
}


def fill(menu: Menu) -> None:
    match menu.view.phase:
        case _ if menu.picked.aside:
            _specialty(menu)
        case "turn":
            _turn(menu)
        case "replenish":
            _replenish(menu)
        case "lay" | "answer":
            _fight(menu)
        case "challenge":
            _challenge(menu)
        case "inaction" | "parry":
            _rescue(menu)
        case "kit":
            _kit(menu)
        case "discard":
            _discard(menu)
        case "target":
            _choose_a_target(menu)
        case _:
            _name_a_square(menu)
    if menu.view.phase != "turn" and not menu.picked:
        _offer_specialties(menu)
    menu.cancel()


def _offer_specialties(menu: Menu) -> None:
    """By a click on the card, unless that click discards it or the card is not laid out."""
    cards, view = {play.cards[0] for play in menu.plays(aside=True)}, menu.view
    if cards and (view.phase in ("replenish", "discard") or unknown_in(view.hand)):
        menu.button(say(SPECIALTY_CARD), (ASIDE,), "s")
        return
    for place, card in enumerate(menu.picked.hand):
        if card in cards:
            menu.card(marked("Play {card}"), place, (place,), aside=True)


def _specialty(menu: Menu) -> None:
    if menu.picked.places:
        _targets(menu)
    else:
        menu.instruction = say("pick the Specialty card to play.")
        _offer_cards(menu)


def _pick_among(menu: Menu, label: str, fits: Callable[[Cards], bool]) -> Cards:
    """Offer each card that `fits` with those picked, and return those, as an action lists them.

    The list of actions is no guide: it leaves out the larger sets of a large or unknown hand.
    """
    picked = menu.picked
    for place, card in enumerate(picked.hand):
        more = (*picked.cards, card)
        if place in picked.places or (has_enough(menu.view.hand, more) and fits(more)):
            menu.card(label, place, sorted({*picked.places} ^ {place}))
    return tuple(sorted(picked.cards))


def _suit_the_phase(menu: Menu, cards: Cards) -> bool:
    return all(menu.view.box.cards[card].effect in PLAYED_IN[menu.view.phase] for card in cards)


def _replenish(menu: Menu) -> None:
    view, picked = menu.view, menu.picked
    assert view.actor is not None
    cards = _pick_among(
        menu,
        marked("Discard {card}"),
        lambda cards: len(cards) == 1 or STOLEN_FROM not in "".join(cards),
    )
    missing = max(0, view.box.characters[view.actor].hand_size - view.table.own_cards(view.actor))
    if cards and STOLEN_FROM in cards[0]:
        menu.instruction = say("a stolen card goes back to its owner, and is not replaced.")
        menu.button(say("Give it back"), Action("return", cards), primary=True)
    elif cards:
        menu.instruction = say("pick more cards to discard, or confirm.")
        count = len(picked.places)
        label = say("Discard {count}, draw {drawn}", count=count, drawn=count + missing)
        menu.button(label, Action("discard", cards), primary=True)
    else:
        menu.instruction = say("pick any cards to discard, then draw.")
        label = say("Keep all, draw {drawn}" if missing else "Keep all", drawn=missing)
        menu.button(label, KEEP, primary=True)
    best = menu.advice.discard
    if best and best.action.cards and not picked:
        menu.button(say("Pick the best discard"), as_pick(picked.places_of(best.action.cards)), "b")


def _discard(menu: Menu) -> None:
    count = menu.view.table.tasks[0].deed.amount
    cards = _pick_among(
        menu,
        marked("Discard {card}"),
        lambda cards: len(cards) <= count and STOLEN_FROM not in "".join(cards),
    )
    if len(cards) < count:
        menu.instruction = say(
            "pick {cards} to discard.", cards=counted(count - len(cards), "card")
        )
    else:
        menu.instruction = say("discard {cards}?", cards=menu.view.box.titles(cards))
        label = say("Discard {cards}", cards=counted(count, "card"))
        menu.button(label, Action("discard", cards), primary=True)


def _choose_a_target(menu: Menu) -> None:
    deed = menu.view.table.tasks[0].deed
    for action in menu.with_verb("aim"):
        if action.victim is not None:
            label = say("Choose {whom}", whom=menu.names[action.victim])
            menu.button(label, action)
            menu.panel(label, action, action.victim)
        elif target_of(deed) == "token":
            (square,) = action.squares
            menu.square(say("Choose the token on {square}", square=square), action, square)
        else:
            (square,) = action.squares
            label = say("Aim at {square}", square=square)
            _aim(menu, label, action, square, _landing(menu, EFFECTS[deed.effect], square))
    menu.instruction = say(_CHOOSING[target_of(deed)])
    menu.button(say("Pass"), PASS, "p")


def _fight(menu: Menu) -> None:
    view, battle = menu.view, menu.view.battle
    assert battle
    may_win = bool(menu.with_verb("lay") or unknown_in(view.hand))

    def fits(cards: Cards) -> bool:
        parries = sum(view.box.cards[card].effect == "parry" for card in cards)
        return may_win and _suit_the_phase(menu, cards) and parries <= len(battle.challenge)

    cards = _pick_among(menu, marked("Lay {card}"), fits)
    chosen = None if objection_to_lay(view.box, battle, cards) else Action("lay", cards)
    _, total = with_cards(view.box, battle, cards)
    short = battle.needed - total
    if not may_win:
        menu.instruction = say("your cards cannot make up the {short} that you need.", short=short)
    elif chosen is None:
        gain = _parry_gain(menu, total)
        menu.instruction = say(
            "pick cards to lay. You need {short} more, and a Parry gives {gain}."
            if gain
            else "pick cards to lay. You need {short} more.",
            short=short,
            gain=gain,
        )
    elif view.phase == "lay" and view.box.challenge_size and view.box.challengers:
        menu.instruction = say("that is enough, unless someone challenges.")
    else:
        menu.instruction = say("that wins the battle.")
    if chosen:
        label = marked("Attack with {total}" if view.phase == "lay" else "Answer with {total}")
        menu.button(say(label, total=total), chosen, primary=True)
    if not menu.picked:
        menu.button(_conceding(menu), CONCEDE, "c", not may_win)


def _parry_gain(menu: Menu, total: int) -> int:
    """What the next Parry would add, which may be less than is needed."""
    view, picked = menu.view, menu.picked
    assert view.battle
    for place, card in enumerate(picked.hand):
        if place in menu.live - {*picked.places} and view.box.cards[card].effect == "parry":
            return with_cards(view.box, view.battle, (*picked.cards, card))[1] - total
    return 0


def _conceding(menu: Menu) -> str:
    view, battle = menu.view, menu.view.battle
    assert battle
    fighter = view.player(battle.fighter)
    items = (view.box.faces[item] for item in fighter.items)
    charm = next((item.amount for item in items if item.effect == "charm"), 0)
    cost = view.box.cost_of_losing(battle.points)
    wounds = max(0, cost - charm)
    if fighter.wounds + wounds >= fighter.character.health:
        return say("Concede: you die")
    return say(
        "Concede: {wounds}, with the charm" if charm and cost else "Concede: {wounds}",
        wounds=counted(wounds, "wound"),
    )


def _challenge(menu: Menu) -> None:
    box, battle = menu.view.box, menu.view.battle
    assert battle
    challenges, fighter = menu.with_verb("challenge"), menu.names[battle.fighter]
    cards = _pick_among(
        menu,
        marked("Challenge with {card}"),
        lambda cards: len(cards) <= box.challenge_size and _suit_the_phase(menu, cards),
    )
    if cards:
        chosen, amount = Action("challenge", cards), sum(box.cards[card].amount for card in cards)
        enough = battle.total - amount < battle.needed
        is_last = len(battle.challengers) + 1 == box.challengers or not menu.view.table.waiting
        ahead = marked("{who} would still win." if is_last else "{who} would still be ahead.")
        menu.instruction = say(
            marked("{who} would have to answer.") if enough else ahead, who=fighter
        )
        menu.button(say("Challenge for {amount}", amount=amount), chosen, primary=True)
        return
    most = counted(box.challenge_size, "Value card")
    menu.instruction = say("challenge {who}? Pick up to {cards}.", who=fighter, cards=most)
    if not challenges:
        menu.instruction = say("you hold no Value card to challenge with.")
    menu.button(say("Pass"), PASS, "p", primary=True)


def _rescue(menu: Menu) -> None:
    rescues = menu.plays(aside=False)
    cards = _pick_among(menu, marked("Play {card}"), lambda cards: Action("play", cards) in rescues)
    deed = say("stop this Action" if menu.view.phase == "inaction" else "ignore the Value card")
    menu.instruction = say(
        "{deed}? Pick your Rescue card." if rescues else "you cannot {deed}.", deed=deed
    )
    if cards:
        menu.instruction = say("{deed}?", deed=deed)
        label = say("Play {card}", card=menu.view.box.titles(cards))
        menu.button(label, Action("play", cards), primary=True)
    else:
        menu.button(say("Pass"), PASS, "p", primary=True)


def _kit(menu: Menu) -> None:
    assert menu.view.me
    menu.instruction = say("use the First-Aid Kit, or leave it for later?")
    wounds = counted(menu.view.me.wounds, "wound")
    menu.button(say("Heal {wounds}", wounds=wounds), USE_KIT, primary=True)
    menu.button(say("Leave it"), LEAVE_KIT)


def _name_a_square(menu: Menu) -> None:
    view, layout = menu.view, menu.layout
    assert view.actor is not None
    neighbour = view.table.after(view.actor)[0]
    rival = menu.names[neighbour]
    left = sum(view.box.mix.values()) - view.table.tokens_made
    instruction, label = _NAMING["pads" if view.phase == "tokens" and left <= 0 else view.phase]
    menu.instruction = say(instruction, who=rival, left=left)
    for action in menu.actions:
        if action.verb == "play":
            continue
        if action in (PASS, STAY):
            menu.button(say("Pass") if action == PASS else say("Stay here"), action, "p")
            continue
        (square,) = action.squares
        ghost = parts.piece(neighbour, *layout.centre(square), layout.cell * 0.8)
        preview = (ghost,) if view.phase == "start" else ()
        menu.square(say(label, who=rival, square=square), action, square, preview=preview)


# The turn: a square to walk to, a card and its target, a token and its destination


def _turn(menu: Menu) -> None:
    picked = menu.picked
    if picked.token == ANY_TOKEN:
        menu.instruction = say("pick the face-down token that you want to move.")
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
    plays = menu.plays(aside=True) if menu.picked.aside else menu.with_verb("play")
    playable = {action.cards[0] for action in plays}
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
            label = say("Move the token on {square}", square=origin)
            menu.square(label, (origin,), origin, "", note)
    if movable:
        menu.button(say("Move a token"), (ANY_TOKEN,), "t")
    menu.button(say("End turn"), END, "e", primary=not walks)

    if walks and menu.live:
        menu.instruction = say("pick a lit square to walk, or a card to play.")
    elif walks:
        menu.instruction = say("pick a lit square to walk.")
    elif menu.live:
        menu.instruction = say("pick a card to play it, or end your turn.")
    else:
        menu.instruction = say("move a token, or end your turn." if movable else "end your turn.")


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
        lines = [words[0].upper() + words[1:], *filter(None, [menu.advice.token_words(square)])]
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
    menu.instruction = say("pick where the token on {square} should go.", square=origin)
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
    effect = EFFECTS[card.effect]
    # An effect that has no target of its own can still be meant for a rival.
    on_a_rival = card.target != effect.target
    prompt = marked("play {card} against whom?") if on_a_rival else effect.prompt
    menu.instruction = say(prompt, card=card.title)
    boosts = {action.cards[1] for action in plays if len(action.cards) > 1}
    for place, name in enumerate(picked.hand):
        if name in boosts:
            then = (first,) if place in picked.places else (first, place)
            menu.card(marked("Add {card}"), place, then)
    if boosts and len(picked.places) == 1:
        menu.instruction += " " + say("A Value card adds wounds.")
    title = view.box.titles(picked.cards)
    if effect.target == "square":
        _drop(menu, effect, title)
        return
    plays = [action for action in plays if action.cards == picked.cards]
    for action in plays:
        if action.victim is not None:
            whom = menu.names[action.victim]
            menu.button(say(effect.button, whom=whom), action, primary=len(plays) == 1)
            label = marked("Play {card} against {whom}") if on_a_rival else effect.label
            menu.panel(say(label, card=title, whom=whom), action, action.victim)
        elif action.squares:
            (square,) = action.squares
            menu.square(say(effect.label, card=title, square=square), action, square)
        else:
            menu.button(say(effect.label, card=title), action, primary=True)


def _drop(menu: Menu, effect: Effect, title: str) -> None:
    view, cards = menu.view, menu.picked.cards
    for square in landings(view.box, view.table, menu.seat, cards[0], view.box.board.squares):
        label = say(effect.label, card=title, square=square)
        _aim(menu, label, Action("play", cards, (square,)), square, _landing(menu, effect, square))


def _landing(menu: Menu, effect: Effect, square: str) -> tuple[Shape, ...]:
    """The token that would fall on a player."""
    view, layout = menu.view, menu.layout
    if not (effect.token and square in view.table.squares):
        return ()
    return (art.token(view.box.faces[effect.token], *layout.centre(square), layout.cell),)
