"""Cards on their way between decks, hands and piles.

At a real table a card is "?" until it is shown. It may then be any that is not accounted for.
"""

from collections import Counter
from functools import partial

from ghoulash_lab.engine.chance import UNKNOWN
from ghoulash_lab.games.last_game.box import HIDDEN, STOLEN_FROM, Box, Cards
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import LastGameState, Reshuffle, Theft
from ghoulash_lab.games.last_game.tasks import tasks_of
from ghoulash_lab.language import counted, marked, say


def cards_of(box: Box, state: LastGameState, owner: int) -> Counter[str]:
    """Every card of one deck, wherever it is now."""
    cards = Counter(state.decks[owner] + state.discards[owner] + state.table.played[owner])
    for holder, (hand, wounds) in enumerate(zip(state.hands, state.wounds, strict=True)):
        for card in (box.cards[name] for name in hand + wounds):
            if (holder if card.owner is None else card.owner) == owner:
                cards[card.plain] += 1
    return cards


def unaccounted(box: Box, state: LastGameState, owner: int) -> Counter[str]:
    """What the "?" cards of one deck can be."""
    return Counter(box.characters[owner].deck) - cards_of(box, state, owner)


def unshown(name: str) -> str:
    """A card's name before it is shown: "?" for "3", and "?@gray" for "3@gray"."""
    _, sign, owner = name.partition(STOLEN_FROM)
    return HIDDEN + sign + owner


# Decks


def shuffled(referee: Referee, seat: int, cards: dict[str, int]) -> Cards:
    """The stream is the seat's, so characters rotated over a deal get the same luck there."""
    names = list(cards)
    order = referee.chance.shuffle(f"deck of player {seat + 1}", list(cards.values()), names)
    return tuple([HIDDEN if kind == UNKNOWN else names[kind] for kind in reversed(order)])


def off_the_deck(referee: Referee, seat: int, count: int, piles: list[Cards]) -> Cards:
    """Move cards from the top of a deck to one of the seat's piles, reshuffling if need be."""
    state = referee.state
    short = count - len(state.decks[seat])
    if short <= 0:
        return _deal(referee, seat, count, piles)
    last = _deal(referee, seat, count - short, piles)
    if state.discards[seat] or referee.table.played[seat]:
        _reshuffle(referee, seat)
    return last + _deal(referee, seat, min(short, len(state.decks[seat])), piles)


def _deal(referee: Referee, seat: int, count: int, piles: list[Cards]) -> Cards:
    decks = referee.state.decks
    left = len(decks[seat]) - count
    cards = decks[seat][left:]
    if HIDDEN in cards:
        cards = _named(referee, seat, cards)
    decks[seat] = decks[seat][:left]
    referee.table.deck_sizes[seat] = left
    piles[seat] = tuple(sorted(piles[seat] + cards))
    if referee.is_watched:
        referee.shows(
            seat, "draws" if piles is referee.state.hands else "loses from the deck", count
        )
    return cards


def _named(referee: Referee, seat: int, cards: Cards) -> Cards:
    """Whoever enters a real game may know what was drawn, and may say so."""
    possible = unaccounted(referee.box, referee.state, seat)
    named = []
    for card in cards:
        if card == HIDDEN:
            card = _secretly(referee, f"player {seat + 1} draws", possible)
            possible -= Counter([card])
        named.append(card)
    return tuple(named)


def _secretly(referee: Referee, purpose: str, weights: dict[str, int]) -> str:
    names = list(weights)
    kind = referee.chance.draw(purpose, list(weights.values()), names, True)
    return HIDDEN if kind == UNKNOWN else names[kind]


def _reshuffle(referee: Referee, seat: int) -> None:
    state, table = referee.state, referee.table
    played = table.played[seat]
    state.decks[seat] = shuffled(referee, seat, Counter(sorted(played + state.discards[seat])))
    state.discards[seat] = table.played[seat] = ()
    referee.shows(seat, "reshuffles", None)

    player = table.players[seat]
    wounds = len(state.wounds[seat]) - len(table.stolen_by(seat, "wounds"))
    telling = [earlier for earlier in player.reshuffles if earlier.wounds]
    latest = Reshuffle(played, len(state.decks[seat]), wounds)
    table.set_player(seat, player._replace(reshuffles=(*telling, latest)))
    for theft in table.thefts:
        if theft.owner == seat and theft.place == "deck":
            _forget(referee, theft)
        elif theft.owner == seat and theft.place == "discards":
            _update(referee, theft._replace(place="deck"))
    if referee.log:
        referee.log.tell("{who} shuffles the discard pile into a new deck.", seat)


def draw(referee: Referee, seat: int, count: int) -> None:
    cards = off_the_deck(referee, seat, count, referee.state.hands)
    referee.table.hand_sizes[seat] += len(cards)
    if referee.log and cards:
        confide(referee, seat, marked("{who} draws {cards}."), cards)


def confide(referee: Referee, seat: int, sentence: str, cards: Cards) -> None:
    """Name `{cards}` to their holder, and give everyone else the count."""
    assert referee.log
    count = counted(len(cards), "card")
    titles = count if HIDDEN in cards else partial(_told, referee.box, tuple(sorted(cards)))
    referee.log.confide(
        [seat], sentence, seat, otherwise=sentence, openly={"cards": count}, cards=titles
    )


def _told(box: Box, cards: Cards) -> str:
    """A lone Value card gets an article, or "draws 2" would read as two cards."""
    titles = box.titles(cards)
    return say("a {value}", value=titles) if titles.isdecimal() else titles


# Hands


def _take(referee: Referee, seat: int, cards: Cards) -> None:
    hands = referee.state.hands
    hand = hands[seat] = _without(hands[seat], cards)
    referee.table.hand_sizes[seat] = len(hand)


def _without(pile: Cards, cards: Cards) -> Cards:
    left = list(pile)
    for card in cards:
        try:
            left.remove(card)
        except ValueError:
            left.remove(unshown(card))
    return tuple(left)


def spend(referee: Referee, seat: int, cards: Cards) -> None:
    """Play cards face up. Each goes to the discard pile of its own deck."""
    box, table = referee.box, referee.table
    _take(referee, seat, cards)
    if referee.is_watched:
        referee.shows(seat, "plays", cards)
    for name in cards:
        card = box.cards[name]
        if card.owner is None:
            table.played[seat] += (name,)
        else:
            table.played[card.owner] += (card.plain,)
            referee.shows(card.owner, "gets back", card.plain)
            _forget(referee, _bring_to_front(referee, seat, name))
        if card.specialty and box.characters[seat].specialty == "reveal":
            table.reveals += (seat,)
        if card.riders:
            table.tasks += tasks_of(table, card.riders, seat)


def discard(referee: Referee, seat: int, cards: Cards) -> None:
    _take(referee, seat, cards)
    referee.state.discards[seat] += cards
    referee.shows(seat, "discards", len(cards))
    if referee.log:
        confide(referee, seat, marked("{who} discards {cards}."), cards)


def own(pile: Cards) -> Cards:
    """The cards that were not stolen."""
    return tuple([card for card in pile if STOLEN_FROM not in card])


def _at_random(referee: Referee, seat: int, piles: list[Cards], purpose: str) -> str:
    """Take one of a seat's own cards out of its hand or its wound pile."""
    cards = own(piles[seat]) if referee.table.thefts else piles[seat]
    if HIDDEN in cards:
        possible = unaccounted(referee.box, referee.state, seat)
        weights = Counter({card: count * cards.count(HIDDEN) for card, count in possible.items()})
        for known in cards:
            weights[known] += 0 if known == HIDDEN else possible.total()
        card = _secretly(referee, purpose, weights)
    else:
        index = referee.chance.draw(purpose, [1] * len(cards), cards, True)
        card = HIDDEN if index == UNKNOWN else cards[index]
    if card == HIDDEN:
        # Any of them may have gone, so none is known to be there any more.
        piles[seat] = tuple(sorted(HIDDEN if name in cards else name for name in piles[seat]))
    piles[seat] = _without(piles[seat], (card,))
    return card


def _own_card_at_random(referee: Referee, seat: int, purpose: str) -> str:
    referee.table.hand_sizes[seat] -= 1
    return _at_random(referee, seat, referee.state.hands, purpose)


def heal_one(referee: Referee, seat: int) -> None:
    """A stolen card goes home first. After those, the face-down pile gives any of its cards."""
    state = referee.state
    if stolen := referee.table.stolen_by(seat, "wounds"):
        name = referee.box.stolen_name(state.loot[seat][stolen[0].number], stolen[0].owner)
        state.wounds[seat] = _without(state.wounds[seat], (name,))
        _send_home(referee, stolen[0])
    else:
        state.discards[seat] += (
            _at_random(referee, seat, state.wounds, f"player {seat + 1} heals"),
        )


def lose_as_wound(referee: Referee, seat: int) -> str:
    """Move a random card of a hand to the wound pile. Everyone sees whose deck it is from."""
    table = referee.table
    theft = _stolen_card_at_random(referee, seat) if table.thefts else None
    if theft is None:
        card = _own_card_at_random(referee, seat, f"player {seat + 1} loses")
        referee.shows(seat, "loses", 1)
    else:
        card = referee.box.stolen_name(referee.state.loot[seat][theft.number], theft.owner)
        _take(referee, seat, (card,))
        _update(referee, theft._replace(place="wounds"))
    referee.state.wounds[seat] += (card,)
    return card


# Stolen cards


def _stolen_card_at_random(referee: Referee, seat: int) -> Theft | None:
    held = referee.table.stolen_by(seat)
    if not held:
        return None
    names, owners = ["own"], []
    for theft in held:
        owners.append(theft.owner)
        nth = owners.count(theft.owner)
        names.append(referee.box.characters[theft.owner].id + (f" {nth}" if nth > 1 else ""))
    counts = [referee.table.hand_sizes[seat] - len(held)] + [1] * len(held)
    index = referee.chance.draw(f"whose card player {seat + 1} loses", counts, names)
    return held[index - 1] if index else None


def steal(referee: Referee, thief: int, owner: int) -> None:
    state, table = referee.state, referee.table
    card = _own_card_at_random(referee, owner, f"stolen from player {owner + 1}")
    referee.shows(owner, "is robbed", 1)
    number = table.thefts[-1].number + 1 if table.thefts else 0
    table.thefts += (Theft(number, owner, thief, "hand"),)
    state.loot[thief][number] = state.loot[owner][number] = card
    state.hands[thief] = tuple(sorted((*state.hands[thief], referee.box.stolen_name(card, owner))))
    table.hand_sizes[thief] += 1
    if referee.log:
        referee.log.confide(
            [thief, owner],
            "{who} steals {card} from {whom}.",
            thief,
            otherwise="{who} steals a card from {whom}.",
            whom=owner,
            card=partial(_told, referee.box, (card,)),
        )


def hand_back(referee: Referee, thief: int, name: str) -> None:
    """Discard a stolen card, face down, to its owner's pile."""
    theft = _bring_to_front(referee, thief, name)
    _take(referee, thief, (name,))
    for party in (thief, theft.owner):
        referee.state.loot[party][theft.number] = referee.box.cards[name].plain
    _send_home(referee, theft)


def put_hand_away(referee: Referee, seat: int) -> None:
    """Each card goes face down to the discard pile of its own deck."""
    state = referee.state
    for theft in referee.table.stolen_by(seat):
        _send_home(referee, theft)
    state.discards[seat] += own(state.hands[seat])
    referee.shows(seat, "discards", len(own(state.hands[seat])))
    state.hands[seat], referee.table.hand_sizes[seat] = (), 0


def return_stolen_wounds(referee: Referee, thief: int) -> None:
    for theft in referee.table.stolen_by(thief, "wounds"):
        _send_home(referee, theft)
    wounds = referee.state.wounds
    wounds[thief] = own(wounds[thief])


def _send_home(referee: Referee, theft: Theft) -> None:
    referee.state.discards[theft.owner] += (referee.state.loot[theft.owner][theft.number],)
    _update(referee, theft._replace(place="discards"))
    referee.shows(theft.owner, "gets back", HIDDEN)


def _bring_to_front(referee: Referee, thief: int, name: str) -> Theft:
    """Make a card the first of those held from its owner, and return that theft.

    Thefts are public, so giving up a later one would show that the earlier cards differ from it.
    """
    card, loot = referee.box.cards[name], referee.state.loot
    held = [theft for theft in referee.table.stolen_by(thief) if theft.owner == card.owner]
    kinds = [loot[thief][theft.number] for theft in held]
    kinds.insert(0, kinds.pop(kinds.index(card.plain if card.plain in kinds else HIDDEN)))
    for theft, kind in zip(held, kinds, strict=True):
        loot[thief][theft.number] = loot[theft.owner][theft.number] = kind
    return held[0]


def _update(referee: Referee, theft: Theft) -> None:
    table = referee.table
    table.thefts = tuple([theft if old.number == theft.number else old for old in table.thefts])


def _forget(referee: Referee, theft: Theft) -> None:
    table = referee.table
    table.thefts = tuple([other for other in table.thefts if other.number != theft.number])
    del referee.state.loot[theft.owner][theft.number], referee.state.loot[theft.thief][theft.number]
