"""Which cards a player can put down. A "?" in the hand can be any card not accounted for."""

from collections import Counter
from collections.abc import Container
from itertools import accumulate

from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards
from ghoulash_lab.games.last_game.piles import unaccounted, unshown
from ghoulash_lab.games.last_game.state import LastGameState

# Lists stop at this many cards from an unknown hand. More can be typed.
MOST_UNKNOWN_LISTED = 4
# Cards that draw can swell a hand until its sets run to billions. Larger sets can be typed.
MOST_SETS_LISTED = 2**14


def lacking(box: Box, state: LastGameState, seat: int, cards: Cards) -> str | None:
    """The first of `cards` that the hand cannot supply."""
    hand, claimed = list(state.hands[seat]), Counter[str]()
    for name in cards:
        if name in hand:
            hand.remove(name)
            continue
        if unshown(name) not in hand:
            return name
        hand.remove(unshown(name))
        claimed[name] += 1
        card = box.cards[name]
        owner = seat if card.owner is None else card.owner
        if claimed[name] > unaccounted(box, state, owner)[card.plain]:
            return name
    return None


def playable(box: Box, state: LastGameState, seat: int, effects: Container[str]) -> list[str]:
    """Each card with one of these effects that the player could play, once."""
    cards, _ = _candidates(box, state, seat, effects)
    return sorted(set(cards))


def selections(
    box: Box, state: LastGameState, seat: int, effects: Container[str], most: int | None = None
) -> list[Cards]:
    """Every set of such cards that the player could put down together, the empty one first."""
    cards, guessing = _candidates(box, state, seat, effects)
    if not guessing:
        return subsets(cards, len(cards) if most is None else most)
    known = sum(box.cards[name].effect in effects for name in state.hands[seat])
    limit = max(known, MOST_UNKNOWN_LISTED)
    chosen = subsets(cards, limit if most is None else min(most, limit))
    return [some for some in chosen if has_enough(state.hands[seat], some)]


def has_enough(hand: Cards, cards: Cards) -> bool:
    """Whether the hand has each of the cards, or a "?" from the same deck to stand for it."""
    left = list(hand)
    for name in cards:
        held = name if name in left else unshown(name)
        if held not in left:
            return False
        left.remove(held)
    return True


def subsets(cards: list[str], most: int) -> list[Cards]:
    """The distinct sets of up to `most` cards, the smallest first."""
    if 2 ** len(cards) > MOST_SETS_LISTED:
        most = min(most, _largest_listed(cards))
    found: list[Cards] = [()]
    for name in sorted(set(cards)):
        copies = range(cards.count(name) + 1)
        found = [some + (name,) * n for some in found for n in copies if len(some) + n <= most]
    return sorted(found, key=lambda some: (len(some), some))


def _largest_listed(cards: list[str]) -> int:
    """The size up to which all sets of these cards can be listed."""
    by_size = [1] + [0] * len(cards)
    for copies in Counter(cards).values():
        by_size = [sum(by_size[max(0, n - copies) : n + 1]) for n in range(len(by_size))]
    return sum(total <= MOST_SETS_LISTED for total in accumulate(by_size)) - 1


def _candidates(
    box: Box, state: LastGameState, seat: int, effects: Container[str]
) -> tuple[list[str], bool]:
    """The cards to choose among, and whether any of them is a guess at a "?"."""
    hand = state.hands[seat]
    cards = [name for name in hand if box.cards[name].effect in effects]
    unknown = {name for name in hand if name[0] == HIDDEN}
    for name in unknown:
        owner = box.cards[name].owner
        for card, count in unaccounted(box, state, seat if owner is None else owner).items():
            if box.cards[card].effect in effects:
                cards += [name.replace(HIDDEN, card)] * min(count, hand.count(name))
    return cards, bool(unknown)
