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
from ghoulash_lab.language import counted
from ghoulash_lab.scene import parts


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


def _pick_among(menu: Menu, verb: str, actions: Sequence[Action]) -> Action | None:
    """Offer each card that leads on to one of `actions`. Returns the one that is complete."""
    picked = menu.picked
    held = Counter(picked.cards)
    onward = [cards for action in actions if (cards := Counter(action.cards)) >= held]
    wanted = {card for cards in onward for card in cards if cards[card] > held[card]}
    for place, card in enumerate(picked.hand):
        if place in picked.places or card in wanted:
            menu.card(verb, place, sorted({*picked.places} ^ {place}))
    return next((action for action in actions if Counter(action.cards) == held), None)


def _replenish(menu: Menu) -> None:
    view, picked = menu.view, menu.picked
    assert view.actor is not None
    chosen = _pick_among(menu, "Discard", menu.actions)
    missing = max(0, view.box.hand_size - view.table.own_cards(view.actor))
    if chosen and chosen.verb == "return":
        menu.instruction = "a stolen card goes back to its owner, and is not replaced."
        menu.button("Give it back", chosen, primary=True)
    elif chosen and picked:
        menu.instruction = "click more cards to discard, or confirm."
        count = len(picked.places)
        menu.button(f"Discard {count}, draw {count + missing}", chosen, primary=True)
    else:
        menu.instruction = "click any cards to discard, then draw."
        menu.button(f"Keep all, draw {missing}" if missing else "Keep all", KEEP, primary=True)
    best = best_discard(view)
    if best and best.action.cards and not picked:
        menu.button("Pick the best discard", as_pick(picked.places_of(best.action.cards)), "b")


def _fight(menu: Menu) -> None:
    view, battle = menu.view, menu.view.battle
    assert battle
    lays = menu.with_verb("lay")
    chosen = _pick_among(menu, "Lay", lays)
    _, total = with_cards(view.box, battle, menu.picked.cards)
    short = battle.strength + 1 - total
    if not lays:
        menu.instruction = f"your cards cannot make up the {short} that you need."
    elif chosen is None:
        menu.instruction = f"click cards to lay. You need {short} more{_parry_words(menu, total)}."
    elif view.phase == "lay" and view.box.challenge_size:
        menu.instruction = "that is enough, unless someone challenges."
    else:
        menu.instruction = "that wins the battle."
    if chosen:
        verb = "Attack" if view.phase == "lay" else "Answer"
        menu.button(f"{verb} with {total}", chosen, primary=True)
    if not menu.picked:
        menu.button(f"Concede: {_cost_of_losing(menu)}", CONCEDE, "c", not lays)


def _parry_words(menu: Menu, total: int) -> str:
    """What the next Parry would add, which may be less than is needed."""
    view, picked = menu.view, menu.picked
    assert view.battle
    for place, card in enumerate(picked.hand):
        if place in menu.live - {*picked.places} and view.box.cards[card].effect == "parry":
            gain = with_cards(view.box, view.battle, (*picked.cards, card))[1] - total
            return f", and a Parry gives {gain}" if gain else ""
    return ""


def _cost_of_losing(menu: Menu) -> str:
    view, battle = menu.view, menu.view.battle
    assert battle
    fighter = view.player(battle.fighter)
    items = (view.box.faces[item] for item in fighter.items)
    charm = next((item.amount for item in items if item.effect == "charm"), 0)
    wounds = max(0, battle.points - charm)
    if fighter.wounds + wounds >= fighter.character.health:
        return "you die"
    return counted(wounds, "wound") + (", with the charm" if charm else "")


def _challenge(menu: Menu) -> None:
    box, battle = menu.view.box, menu.view.battle
    assert battle
    challenges, fighter = menu.with_verb("challenge"), menu.names[battle.fighter]
    if chosen := _pick_among(menu, "Challenge with", challenges):
        amount = sum(box.cards[card].amount for card in chosen.cards)
        enough = battle.total - amount <= battle.strength
        menu.instruction = f"{fighter} would {'have to answer' if enough else 'still win'}."
        menu.button(f"Challenge for {amount}", chosen, primary=True)
        return
    most = counted(box.challenge_size, "Value card")
    menu.instruction = f"challenge {fighter}? Click up to {most}."
    if not challenges:
        menu.instruction = "you hold no Value card to challenge with."
    menu.button("Pass", PASS, "p", primary=True)


def _rescue(menu: Menu) -> None:
    rescues = menu.with_verb("play")
    chosen = _pick_among(menu, "Play", rescues)
    deed = "stop this Action" if menu.view.phase == "inaction" else "ignore the Value card"
    menu.instruction = f"{deed}? Click your Rescue card." if rescues else f"you cannot {deed}."
    if chosen:
        menu.instruction = f"{deed}?"
        menu.button(f"Play {menu.view.box.titles(chosen.cards)}", chosen, primary=True)
    else:
        menu.button("Pass", PASS, "p", primary=True)


def _kit(menu: Menu) -> None:
    assert menu.view.me
    menu.instruction = "use the First-Aid Kit, or leave it for later?"
    menu.button(f"Heal {counted(menu.view.me.wounds, 'wound')}", USE_KIT, primary=True)
    menu.button("Leave it", LEAVE_KIT)


def _name_a_square(menu: Menu) -> None:
    view, layout = menu.view, menu.layout
    assert view.actor is not None
    neighbour = view.table.after(view.actor)[0]
    rival = menu.names[neighbour]
    menu.instruction, label = {
        "tokens": ("click each square that has a token.", "A token lies on"),
        "start": (f"click a lit square: that is where {rival} starts.", f"Start {rival} on"),
        "aim": ("click the square that you are aiming at.", "Aim at"),
        "pad": ("click another pad to go there, or stay.", "Transport to"),
        "reveal": ("click a token on your tile to turn it up.", "Reveal the token on"),
    }[view.phase]
    for action in menu.actions:
        if action in (PASS, STAY):
            menu.button("Pass" if action == PASS else "Stay here", action, "p")
            continue
        (square,) = action.squares
        ghost = parts.piece(neighbour, *layout.centre(square), layout.cell * 0.8)
        preview = (ghost,) if view.phase == "start" else ()
        menu.square(f"{label} {square}", action, square, preview=preview)
