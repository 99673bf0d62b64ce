"""Terror cards: drawing them, and the two ways to use one."""

from ghoulash_lab.engine.chance import UNKNOWN, ChanceSource
from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.state import Phase, without
from ghoulash_lab.games.vast.words import CARDS

KINDS = tuple(Card)
# Their once per game effects last the turn, so they leave the game only when it ends.
DURING_THIS_TURN = (Card.SNEAK, Card.SEIZE, Card.SCOUR)


def shuffle(cards: tuple[Card, ...], chance: ChanceSource) -> tuple[Card, ...] | None:
    """The cards from the top down, or None unless the source knows them all."""
    if not cards:
        return ()
    order = chance.shuffle("terror deck", [cards.count(card) for card in KINDS], KINDS)
    return None if UNKNOWN in order else tuple(KINDS[kind] for kind in order)


def use(ref: Referee, card: Card) -> None:
    """A once per turn effect."""
    ref.table.used += (card,)
    ref.tell("{who} uses {card}.", card=CARDS[card])


def trigger(ref: Referee, card: Card) -> None:
    """A persistent effect, which applies every time."""
    if card not in ref.table.used:
        ref.table.used += (card,)


def spend(ref: Referee, card: Card) -> None:
    """A once per game effect. The card leaves the hand for good."""
    table = ref.table
    table.hand, table.spent = without(table.hand, card), (*table.spent, card)
    ref.tell("{who} spends {card}, once for the whole game.", card=CARDS[card])


def draw_what_is_due(ref: Referee) -> bool:
    """False if the player has a choice to make first."""
    table = ref.table
    while table.draws:
        if not table.shuffled and not table.under:
            table.draws = 0
            ref.tell("The Terror deck is empty.")
        elif table.can_spend(Card.ADAPT):
            table.phase = Phase.DRAW
            return False
        elif not draw(ref):
            return False
    return True


def draw(ref: Referee) -> bool:
    """One draw, which Adapt turns into a choice. False if that choice is still to be made."""
    table, count = ref.table, 1
    if Card.ADAPT in table.hand:
        trigger(ref, Card.ADAPT)
        count = min(ref.rules.terror.adapt_draws, len(table.shuffled) + len(table.under))
    for _ in range(count):
        table.drawn += (_top_card(ref),)
        if count > 1:
            ref.tell("Adapt turns up {card}.", card=CARDS[table.drawn[-1]])
    if len(set(table.drawn)) > 1:
        table.phase = Phase.KEEP
        return False
    keep(ref, table.drawn[0])
    return True


def keep(ref: Referee, card: Card) -> None:
    table = ref.table
    table.under, table.drawn = table.under + without(table.drawn, card), ()
    _take(ref, card)


def pick(ref: Referee, card: Card) -> None:
    """Adapt, once: any card in place of a draw, and then the deck is shuffled."""
    table = ref.table
    spend(ref, Card.ADAPT)
    table.shuffled, table.under = without(tuple(sorted(table.shuffled + table.under)), card), ()
    ref.state.deck = shuffle(table.shuffled, ref.chance)
    _take(ref, card)


def _take(ref: Referee, card: Card) -> None:
    ref.table.hand = tuple(sorted((*ref.table.hand, card)))
    ref.table.draws -= 1
    ref.tell("{who} gains the Terror card {card}.", Topic.GAIN, card=CARDS[card])


def _top_card(ref: Referee) -> Card:
    table, state = ref.table, ref.state
    if not table.shuffled:
        card, table.under = table.under[0], table.under[1:]
        return card
    if state.deck:
        card, state.deck = state.deck[0], state.deck[1:]
    else:
        counts = [table.shuffled.count(card) for card in KINDS]
        card = KINDS[ref.chance.draw("terror card", counts, KINDS)]
    table.shuffled = without(table.shuffled, card)
    return card
