"""What a hidden hand is likely to be, from all that everyone saw its player do.

A crowd of guesses follows each player's deck through the game (a particle filter). Each guess has a
style, and loses weight whenever that style's bot, holding that hand, would have chosen otherwise.
The guesses depend on public history alone, so they tell nobody a secret.
"""

import functools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import Any, Final, NamedTuple

from ghoulash_lab.bots import BotLike, Trained, as_bot
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.games.last_game.box import HIDDEN, STOLEN_FROM, Box, Cards
from ghoulash_lab.games.last_game.effects import PLAYED_IN
from ghoulash_lab.games.last_game.piles import own
from ghoulash_lab.games.last_game.secrets import sample_world
from ghoulash_lab.games.last_game.state import Action, Backdrop, Battle, LastGameState, Sight, Table
from ghoulash_lab.games.last_game.view import LastGameView

GUESSES: Final = 300
# The styles of a player of whom nothing is known yet, and how likely each is.
MIX: Final = {
    "expert": 3,
    "greedy": 2,
    "casual": 2,
    "spoiler": 1,
    "bully": 1,
    "cautious": 1,
    "friendly": 1,
}
# The chance that such a player changes style between turns, which also keeps every style in mind.
DRIFT: Final = 0.03
# The weight that a guess keeps when its bot would have chosen otherwise, or it lacks a played card.
SURPRISE: Final = 0.02
IMPOSSIBLE: Final = 1e-6
STRETCHES_KEPT: Final = 64


class Guess(NamedTuple):
    weight: float
    style: BotLike
    # The player's own cards. The deck is in no order, and what was played face up is in `discards`.
    hand: Cards
    deck: Cards
    discards: Cards
    wounds: Cards


Crowd = Sequence[Guess]


def style_of(view: LastGameView, seat: int) -> BotLike | None:
    """A user's own function is never run on made-up hands, so it counts as unknown."""
    style = view.styles[seat] if view.styles else None
    if isinstance(style, str):
        return None if style.partition(":")[0] in ("random", "careless", "search") else style
    return style if isinstance(style, Trained) else None


def known_cards(view: LastGameView, seat: int) -> Cards:
    """Those of a seat's own cards in hand that the viewer can see."""
    return tuple([c for c in own(view.piles[seat][0]) if c != HIDDEN]) if seat in view.piles else ()


def guesses(view: LastGameView, seat: int) -> Crowd:
    """For a seat's own cards. They fit the cards that this viewer has seen, wherever any does."""
    sights = tuple([sight for sight in view.table.history if sight[0] == seat])
    crowd = _follower(view.game, seat, style_of(view, seat)).after(sights)
    unseen, known, size = (
        view.unseen_cards(seat),
        known_cards(view, seat),
        view.table.own_cards(seat),
    )
    fitting = [
        guess
        for guess in ([] if known else crowd)
        if len(guess.hand) == size
        and all(guess.hand.count(card) <= unseen[card] for card in guess.hand)
    ]
    if fitting:
        return fitting
    rng, cards = Random(0), sorted(unseen.elements())
    return [guess._replace(hand=(*known, *rng.sample(cards, size - len(known)))) for guess in crowd]


def choice_of(game: AnyGame, box: Box, table: Table, style: BotLike, hand: Cards) -> Action:
    """What a style would do as the actor with this hand. It is asked only where cards decide."""
    assert table.actor is not None
    seat = table.actor
    view = LastGameView(game, seat, seat, table.phase, None, box, table, hand, {}, {}, {})
    action: Action = as_bot(game, style)(view, list, _NO_LUCK)
    return action


_NO_LUCK: Final = Random(0)


@functools.lru_cache(16)
def _follower(game: Any, seat: int, style: BotLike | None) -> "_Follower":
    return _Follower(game, game.box, seat, style)


class _Follower:
    def __init__(self, game: AnyGame, box: Box, seat: int, style: BotLike | None) -> None:
        self._game, self._box, self._seat, self._style = game, box, seat, style
        self._known: dict[tuple[Sight, ...], Crowd] = {}

    def after(self, sights: tuple[Sight, ...]) -> Crowd:
        """Each stretch from one draw to the next is worked out once, and kept for later steps."""
        ends = [n for n, sight in enumerate(sights) if sight[1] == "draws"] + [len(sights)]
        start = next((end for end in reversed(ends) if sights[:end] in self._known), 0)
        crowd = self._known[sights[:start]] if start else self._first()
        for end in ends:
            if end > start:
                crowd = self._follow(crowd, sights[start:end], Random(stream_seed(start, "belief")))
                if len(self._known) > STRETCHES_KEPT:
                    del self._known[next(iter(self._known))]
                self._known[sights[:end]], start = crowd, end
        return crowd

    def _first(self) -> Crowd:
        deck = tuple(sorted(Counter(self._box.characters[self._seat].deck).elements()))
        styles = [self._style] if self._style else list(Counter(MIX).elements())
        return [Guess(1.0, styles[n % len(styles)], (), deck, (), ()) for n in range(GUESSES)]

    def _follow(self, crowd: Crowd, sights: Sequence[Sight], rng: Random) -> Crowd:
        # The cards that it is yet to be seen playing must be in the hand until then.
        to_play = [card for _, seen, cards in sights if seen == "plays" for card in own(cards)]
        chosen: Callable[[Guess], Action] | None = None
        for _, seen, detail in sights:
            if seen == "draws":
                crowd = [_draws(each, detail, to_play, rng) for each in self._renewed(crowd, rng)]
            elif seen == "chooses":
                verb, cards, backdrop = detail
                choose = self._chooser(backdrop, () if isinstance(cards, int) else cards)
                if verb != "return":
                    crowd = [
                        each if _agree(choose(each), verb, cards) else _weighed(each, SURPRISE)
                        for each in crowd
                    ]
                chosen = choose if verb == "discard" else None
            elif seen == "discards":
                crowd = [
                    _discards(
                        each, detail, chosen(each).cards if chosen else (), to_play, self._box, rng
                    )
                    for each in crowd
                ]
                chosen = None
            elif seen == "plays":
                crowd = [_plays(each, own(detail), rng) for each in crowd]
                to_play = _without(to_play, own(detail))
            else:
                crowd = [_by_chance(each, seen, detail, to_play, rng) for each in crowd]
        return crowd

    def _renewed(self, crowd: Crowd, rng: Random) -> Iterator[Guess]:
        """The likelier guesses are copied and the rest dropped, by systematic resampling."""
        totals, place, offset = list(accumulate(each.weight for each in crowd)), 0, rng.random()
        for number in range(GUESSES):
            while (
                place < len(crowd) - 1 and totals[place] < (number + offset) / GUESSES * totals[-1]
            ):
                place += 1
            _, style, *piles = crowd[place]
            if not self._style and rng.random() < DRIFT:
                style = rng.choices(list(MIX), list(MIX.values()))[0]
            yield Guess(1.0, style, *piles)

    def _chooser(self, backdrop: Backdrop, played: Cards) -> Callable[[Guess], Action]:
        """The tokens are not on record, so the bot is shown a board without any."""
        phase, players, squares, sizes, mover, waiting, battle = backdrop
        blank: list[Any] = [()] * len(players)
        table = Table(players, list(squares), blank, list(sizes), list(sizes), blank, {})
        table.phase, table.actor, table.mover, table.waiting = phase, self._seat, mover, waiting
        table.battle = battle and Battle(*battle)
        table.steps = self._box.characters[mover].movement
        stolen = tuple([card for card in played if STOLEN_FROM in card])

        @functools.cache
        def choose(style: BotLike, hand: Cards) -> Action:
            return choice_of(self._game, self._box, table, style, hand + stolen)

        if phase == "replenish":
            return lambda guess: choose(guess.style, guess.hand)
        # Other cards do not count there, and without them far fewer hands differ.
        counts = {name for name, card in self._box.cards.items() if card.effect in PLAYED_IN[phase]}
        return lambda guess: choose(guess.style, tuple([c for c in guess.hand if c in counts]))


def _agree(action: Action, verb: str, cards: Cards | int) -> bool:
    if isinstance(cards, int):
        return len(action.cards) == cards
    return action.verb == verb and action.cards == cards


def _weighed(guess: Guess, factor: float) -> Guess:
    weight, style, hand, deck, discards, wounds = guess
    return Guess(weight * factor, style, hand, deck, discards, wounds)


def _without(cards: Sequence[str], gone: Sequence[str]) -> list[str]:
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return left


def _draws(guess: Guess, count: int, to_play: list[str], rng: Random) -> Guess:
    """The cards that it needs are dealt on purpose, and the weight makes up for the favour."""
    weight, deck = guess.weight, list(guess.deck)
    if len(deck) < count:  # a stolen card came home by a way that nobody saw
        deck += guess.discards
    needed = _without(to_play, guess.hand)[:count]
    for place, card in enumerate(needed):
        if card in deck:
            weight *= deck.count(card) * (count - place) / len(deck)
            deck.remove(card)
        else:
            weight *= IMPOSSIBLE
    drawn = needed + [
        deck.pop(int(rng.random() * len(deck))) for _ in range(min(len(deck), count - len(needed)))
    ]
    for card in set(needed):
        weight /= math.perm(drawn.count(card), needed.count(card))
    return Guess(
        weight,
        guess.style,
        tuple(sorted([*guess.hand, *drawn])),
        tuple(deck),
        guess.discards,
        guess.wounds,
    )


def _discards(
    guess: Guess, count: int, wanted: Cards, to_play: list[str], box: Box, rng: Random
) -> Guess:
    """Where the bot would let go of more or fewer, the Values are the last to go."""
    if len(wanted) != count:

        def worth(card: str) -> float:
            return box.cards[card].amount * (box.cards[card].type == "Value") + 1.5 * rng.random()

        others = _without(_without(guess.hand, wanted), to_play)
        wanted = tuple([*sorted(wanted, key=worth), *sorted(others, key=worth), *to_play][:count])
    hand = tuple(_without(guess.hand, wanted))
    return Guess(guess.weight, guess.style, hand, guess.deck, guess.discards + wanted, guess.wounds)


def _plays(guess: Guess, cards: Cards, rng: Random) -> Guess:
    weight, hand, deck = guess.weight, list(guess.hand), guess.deck
    for card in cards:
        if card in hand:
            hand.remove(card)
        elif hand:
            weight *= IMPOSSIBLE
            deck = (*_without(deck, [card]), hand.pop(int(rng.random() * len(hand))))
    return Guess(weight, guess.style, tuple(hand), deck, guess.discards + cards, guess.wounds)


def _by_chance(guess: Guess, seen: str, count: int, to_play: list[str], rng: Random) -> Guess:
    weight, style, hand, deck, discards, wounds = guess
    if seen == "reshuffles":
        return Guess(weight, style, hand, deck + discards, (), wounds)
    pile = wounds if seen == "heals" else deck if seen == "loses from the deck" else hand
    free = _without(pile, to_play) if pile is hand else list(pile)
    if pile is hand and hand:
        weight *= len(free) / len(hand) or IMPOSSIBLE
        free = free or list(hand)
    taken = tuple(rng.sample(free, min(count, len(free))))
    left = tuple(_without(pile, taken))
    if seen == "heals":
        return Guess(weight, style, hand, deck, discards + taken, left)
    if seen == "loses from the deck":
        return Guess(weight, style, hand, left, discards, wounds + taken)
    if seen == "is robbed":  # it goes to the discards in the end
        return Guess(weight, style, left, deck, discards + taken, wounds)
    return Guess(weight, style, left, deck, discards, wounds + taken)


# Worlds


class Worlds:
    """Positions that fit one view, with each hidden hand and pile as a guess has them."""

    def __init__(self, view: LastGameView) -> None:
        self._view, self._crowds = view, {}
        for seat in range(len(view.table.players)):
            if seat not in view.piles and view.table.turns:
                crowd = guesses(view, seat)
                self._crowds[seat] = crowd, list(accumulate(each.weight for each in crowd))

    def __call__(self, rng: Random) -> LastGameState:
        state = sample_world(self._view, rng)
        for seat, (crowd, totals) in self._crowds.items():
            _rearrange(state, seat, rng.choices(crowd, cum_weights=totals)[0], rng)
        return state


def _rearrange(state: LastGameState, seat: int, guess: Guess, rng: Random) -> None:
    """The same hidden cards change places, so the position fits the view whatever the guess."""
    table = state.table
    returned = sum(theft.owner == seat and theft.place == "discards" for theft in table.thefts)
    face_down = state.discards[seat][: len(state.discards[seat]) - returned]
    piles = own(state.hands[seat]), own(state.wounds[seat]), face_down
    pool = [card for pile in (*piles, state.decks[seat]) for card in pile]
    rng.shuffle(pool)
    dealt: list[list[str]] = []
    for pile, wanted in zip(
        piles, (guess.hand, guess.wounds, _without(guess.discards, table.played[seat])), strict=True
    ):
        dealt.append([])
        for card in wanted:
            if len(dealt[-1]) < len(pile) and card in pool:
                pool.remove(card)
                dealt[-1].append(card)
    rng.shuffle(pool)
    for pile, cards in zip(piles, dealt, strict=True):
        cards += [pool.pop() for _ in range(len(pile) - len(cards))]
    hand, wounds, discards = dealt
    state.hands[seat] = tuple(sorted([*hand, *_without(state.hands[seat], piles[0])]))
    state.wounds[seat] = (*wounds, *_without(state.wounds[seat], piles[1]))
    state.discards[seat] = (*discards, *state.discards[seat][len(face_down) :])
    state.decks[seat] = tuple(pool)
