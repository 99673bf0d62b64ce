"""The offers of every phase but the turn: sets of cards to confirm, squares and buttons."""

from collections import Counter
from collections.abc import Sequence

from ghoulash_lab.games.last_game.actions import (
    CONCEDE,
    KEEP,
    LEAVE_KIT,
    PASS,
    STAY,
    USE_KIT,
    Action,
)
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.drawing.menu import Menu
from ghoulash_lab.games.last_game.drawing.selection import as_pick
from ghoulash_lab.games.last_game.drawing.turn import offer_turn
from ghoulash_lab.games.last_game.odds.live import best_discard
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene import parts

# For each phase that names a square: the instruction, and the label of a square.
_NAMING = {
    "tokens": (marked("click each square that has a token."), marked("A token lies on {square}")),
    "start": (
        marked("click a lit square: that is where {who} starts."),
        marked("Start {who} on {square}"),
    ),
    "aim": (marked("click the square that you are aiming at."), marked("Aim at {square}")),
    "pad": (marked("click another pad to go there, or stay."), marked("Transport to {square}")),
    "reveal": (
        marked("click a token on your tile to turn it up."),
        marked("Reveal the token on {square}"),
    ),
}


def fill(menu: Menu) -> None:
    match menu.view.phase:
        case "turn":
            offer_turn(menu)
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
        case _:
            _name_a_square(menu)
    menu.cancel()


def _pick_among(menu: Menu, label: str, actions: Sequence[Action]) -> Action | None:
    """Offer each card that leads on to one of `actions`. Returns the one that is complete."""
    picked = menu.picked
    held = Counter(picked.cards)
    onward = [cards for action in actions if (cards := Counter(action.cards)) >= held]
    wanted = {card for cards in onward for card in cards if cards[card] > held[card]}
    for place, card in enumerate(picked.hand):
        if place in picked.places or card in wanted:
            menu.card(label, place, sorted({*picked.places} ^ {place}))
    return next((action for action in actions if Counter(action.cards) == held), None)


def _replenish(menu: Menu) -> None:
    view, picked = menu.view, menu.picked
    assert view.actor is not None
    chosen = _pick_among(menu, marked("Discard {card}"), menu.actions)
    missing = max(0, view.box.hand_size - view.table.own_cards(view.actor))
    if chosen and chosen.verb == "return":
        menu.instruction = say("a stolen card goes back to its owner, and is not replaced.")
        menu.button(say("Give it back"), chosen, primary=True)
    elif chosen and picked:
        menu.instruction = say("click more cards to discard, or confirm.")
        count = len(picked.places)
        menu.button(
            say("Discard {count}, draw {drawn}", count=count, drawn=count + missing),
            chosen,
            primary=True,
        )
    else:
        menu.instruction = say("click any cards to discard, then draw.")
        menu.button(
            say("Keep all, draw {drawn}" if missing else "Keep all", drawn=missing),
            KEEP,
            primary=True,
        )
    best = best_discard(view)
    if best and best.action.cards and not picked:
        menu.button(say("Pick the best discard"), as_pick(picked.places_of(best.action.cards)), "b")


def _fight(menu: Menu) -> None:
    view, battle = menu.view, menu.view.battle
    assert battle
    lays = menu.with_verb("lay")
    chosen = _pick_among(menu, marked("Lay {card}"), lays)
    _, total = with_cards(view.box, battle, menu.picked.cards)
    short = battle.strength + 1 - total
    if not lays:
        menu.instruction = say("your cards cannot make up the {short} that you need.", short=short)
    elif chosen is None:
        gain = _parry_gain(menu, total)
        menu.instruction = say(
            "click cards to lay. You need {short} more, and a Parry gives {gain}."
            if gain
            else "click cards to lay. You need {short} more.",
            short=short,
            gain=gain,
        )
    elif view.phase == "lay" and view.box.challenge_size:
        menu.instruction = say("that is enough, unless someone challenges.")
    else:
        menu.instruction = say("that wins the battle.")
    if chosen:
        label = say(
            "Attack with {total}" if view.phase == "lay" else "Answer with {total}", total=total
        )
        menu.button(label, chosen, primary=True)
    if not menu.picked:
        menu.button(_conceding(menu), CONCEDE, "c", not lays)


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
    wounds = max(0, battle.points - charm)
    if fighter.wounds + wounds >= fighter.character.health:
        return say("Concede: you die")
    return say(
        "Concede: {wounds}, with the charm" if charm else "Concede: {wounds}",
        wounds=counted(wounds, "wound"),
    )


def _challenge(menu: Menu) -> None:
    box, battle = menu.view.box, menu.view.battle
    assert battle
    challenges, fighter = menu.with_verb("challenge"), menu.names[battle.fighter]
    if chosen := _pick_among(menu, marked("Challenge with {card}"), challenges):
        amount = sum(box.cards[card].amount for card in chosen.cards)
        enough = battle.total - amount <= battle.strength
        menu.instruction = say(
            "{who} would have to answer." if enough else "{who} would still win.", who=fighter
        )
        menu.button(say("Challenge for {amount}", amount=amount), chosen, primary=True)
        return
    most = counted(box.challenge_size, "Value card")
    menu.instruction = say("challenge {who}? Click up to {cards}.", who=fighter, cards=most)
    if not challenges:
        menu.instruction = say("you hold no Value card to challenge with.")
    menu.button(say("Pass"), PASS, "p", primary=True)


def _rescue(menu: Menu) -> None:
    rescues = menu.with_verb("play")
    chosen = _pick_among(menu, marked("Play {card}"), rescues)
    deed = say("stop this Action" if menu.view.phase == "inaction" else "ignore the Value card")
    menu.instruction = say(
        "{deed}? Click your Rescue card." if rescues else "you cannot {deed}.", deed=deed
    )
    if chosen:
        menu.instruction = say("{deed}?", deed=deed)
        menu.button(
            say("Play {card}", card=menu.view.box.titles(chosen.cards)), chosen, primary=True
        )
    else:
        menu.button(say("Pass"), PASS, "p", primary=True)


def _kit(menu: Menu) -> None:
    assert menu.view.me
    menu.instruction = say("use the First-Aid Kit, or leave it for later?")
    menu.button(
        say("Heal {wounds}", wounds=counted(menu.view.me.wounds, "wound")), USE_KIT, primary=True
    )
    menu.button(say("Leave it"), LEAVE_KIT)


def _name_a_square(menu: Menu) -> None:
    view, layout = menu.view, menu.layout
    assert view.actor is not None
    neighbour = view.table.after(view.actor)[0]
    rival = menu.names[neighbour]
    instruction, label = _NAMING[view.phase]
    menu.instruction = say(instruction, who=rival)
    for action in menu.actions:
        if action in (PASS, STAY):
            menu.button(say("Pass") if action == PASS else say("Stay here"), action, "p")
            continue
        (square,) = action.squares
        ghost = parts.piece(neighbour, *layout.centre(square), layout.cell * 0.8)
        preview = (ghost,) if view.phase == "start" else ()
        menu.square(say(label, who=rival, square=square), action, square, preview=preview)
