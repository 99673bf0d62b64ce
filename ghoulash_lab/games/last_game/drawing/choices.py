"""The offers of every phase but the turn: sets of cards to confirm, squares and buttons."""

from collections.abc import Callable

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
from ghoulash_lab.games.last_game.box import STOLEN_FROM, Cards
from ghoulash_lab.games.last_game.drawing.menu import Menu
from ghoulash_lab.games.last_game.drawing.selection import IN_SETS, as_pick, unknown_in
from ghoulash_lab.games.last_game.drawing.turn import offer_turn
from ghoulash_lab.games.last_game.holdings import has_enough
from ghoulash_lab.games.last_game.legal import objection_to_lay
from ghoulash_lab.games.last_game.odds.live import best_discard
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene import parts

# For each phase that names a square: the instruction, and the label of a square.
_NAMING = {
    "tokens": (
        marked("click each square that has a face-down token: {left} to go."),
        marked("A token lies on {square}"),
    ),
    "pads": (marked("click each square that has a pad."), marked("A pad lies on {square}")),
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
    return all(menu.view.box.cards[card].effect in IN_SETS[menu.view.phase] for card in cards)


def _replenish(menu: Menu) -> None:
    view, picked = menu.view, menu.picked
    assert view.actor is not None
    cards = _pick_among(
        menu,
        marked("Discard {card}"),
        lambda cards: len(cards) == 1 or STOLEN_FROM not in "".join(cards),
    )
    missing = max(0, view.box.hand_size - view.table.own_cards(view.actor))
    if cards and STOLEN_FROM in cards[0]:
        menu.instruction = say("a stolen card goes back to its owner, and is not replaced.")
        menu.button(say("Give it back"), Action("return", cards), primary=True)
    elif cards:
        menu.instruction = say("click more cards to discard, or confirm.")
        count = len(picked.places)
        menu.button(
            say("Discard {count}, draw {drawn}", count=count, drawn=count + missing),
            Action("discard", cards),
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
    may_win = bool(menu.with_verb("lay") or unknown_in(view.hand))

    def fits(cards: Cards) -> bool:
        parries = sum(view.box.cards[card].effect == "parry" for card in cards)
        return may_win and _suit_the_phase(menu, cards) and parries <= len(battle.challenge)

    cards = _pick_among(menu, marked("Lay {card}"), fits)
    chosen = None if objection_to_lay(view.box, battle, cards) else Action("lay", cards)
    _, total = with_cards(view.box, battle, cards)
    short = battle.strength + 1 - total
    if not may_win:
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
    cards = _pick_among(
        menu,
        marked("Challenge with {card}"),
        lambda cards: len(cards) <= box.challenge_size and _suit_the_phase(menu, cards),
    )
    if cards:
        chosen, amount = Action("challenge", cards), sum(box.cards[card].amount for card in cards)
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
    cards = _pick_among(menu, marked("Play {card}"), lambda cards: Action("play", cards) in rescues)
    deed = say("stop this Action" if menu.view.phase == "inaction" else "ignore the Value card")
    menu.instruction = say(
        "{deed}? Click your Rescue card." if rescues else "you cannot {deed}.", deed=deed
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
    menu.button(
        say("Heal {wounds}", wounds=counted(menu.view.me.wounds, "wound")), USE_KIT, primary=True
    )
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
        if action in (PASS, STAY):
            menu.button(say("Pass") if action == PASS else say("Stay here"), action, "p")
            continue
        (square,) = action.squares
        ghost = parts.piece(neighbour, *layout.centre(square), layout.cell * 0.8)
        preview = (ghost,) if view.phase == "start" else ()
        menu.square(say(label, who=rival, square=square), action, square, preview=preview)
