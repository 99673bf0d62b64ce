"""What a person has picked on the way to an action: cards, or a token to move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.last_game.actions import Action
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards
from ghoulash_lab.games.last_game.legal import BATTLE_CARDS
from ghoulash_lab.games.last_game.view import LastGameView

# Picked in place of a square while the token to move is still to be chosen.
ANY_TOKEN = "token"

# The effects of the cards that are put down in sets, by phase.
IN_SETS = {**BATTLE_CARDS, "challenge": ("value",)}

_TYPES = ("Value", "Rescue", "Action", "")


@dataclass(frozen=True, slots=True)
class Selection:
    # The cards as they are laid out, and the places of those picked, in the order of picking.
    hand: Cards
    places: tuple[int, ...]
    token: str | None

    @classmethod
    def of(cls, view: LastGameView, stage: Stage[Action]) -> "Selection":
        hand = in_order(view.box, _with_guesses(view, stage.actions))
        places = tuple(int(word) for word in stage.picked if word.isdecimal())
        token = next((word for word in stage.picked if not word.isdecimal()), None)
        return cls(hand, places, token)

    def __bool__(self) -> bool:
        return bool(self.places or self.token)

    @property
    def cards(self) -> Cards:
        return tuple(self.hand[place] for place in self.places)

    def places_of(self, cards: Cards) -> tuple[int, ...]:
        """Where those cards lie, taking the last of any that are alike."""
        places: list[int] = []
        for card in cards:
            places.append(max(p for p, c in enumerate(self.hand) if c == card and p not in places))
        return tuple(sorted(places))


def as_pick(places: Sequence[int]) -> tuple[str, ...]:
    return tuple(map(str, places))


def picks_for(view: LastGameView, action: Action) -> tuple[str, ...]:
    if action.verb == "shift":
        return action.squares[:1]
    if unknown_in(view.hand):
        return ()  # the cards laid out are guesses, with no fixed places
    hand = in_order(view.box, view.hand)
    places = Selection(hand, (), None).places_of(action.cards)
    if action.verb == "play":  # the card itself is picked before a Value card that goes with it
        return as_pick(sorted(places, key=lambda place: action.cards.index(hand[place])))
    return as_pick(places)


def in_order(box: Box, cards: Cards) -> Cards:
    """Values first and the highest of them first, then Rescues, Actions and the rest."""

    def rank(name: str) -> tuple[int, int, str]:
        card = box.cards[name]
        kind = card.label.removeprefix("Specialty").strip()
        return _TYPES.index(kind), -card.amount, name

    return tuple(sorted(cards, key=rank))


def unknown_in(hand: Cards) -> Counter[str]:
    return Counter(name for name in hand if name.startswith(HIDDEN))


def _with_guesses(view: LastGameView, actions: Sequence[Action]) -> Cards:
    """A card never shown at a real table could be any that may be played, so lay those out."""
    cards, unknown, box = Counter(view.hand), unknown_in(view.hand), view.box
    if not (unknown and actions):
        return view.hand
    if view.phase not in IN_SETS:
        for action in actions:
            cards |= Counter(action.cards)
        return tuple(cards.elements())
    # The list of actions leaves out the larger sets.
    for name, held in unknown.items():
        owner = box.cards[name].owner
        assert view.actor is not None
        for card, left in view.unseen_cards(view.actor if owner is None else owner).items():
            if box.cards[card].effect in IN_SETS[view.phase]:
                cards[name.replace(HIDDEN, card)] += min(left, held)
    return tuple((cards - unknown).elements())
