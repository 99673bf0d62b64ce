"""What a hidden hand is likely to be, from all that everyone saw its player do.

A crowd of guesses follows each player's deck through the game (a particle filter). Each guess has a
style, and loses weight whenever that style's bot, holding that hand, would have chosen otherwise.
The guesses depend on public history alone, so they tell nobody a secret.
"""

import functools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from random import Random
from typing import Any, Final, NamedTuple

from ghoulash_lab.bots import BotLike, Trained, as_bot
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.games.last_game.box import HIDDEN, STOLEN_FROM, Box, Cards
from ghoulash_lab.games.last_game.effects import PLAYED_IN
from ghoulash_lab.games.last_game.expert.situation import Strength, strength_of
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
# The weight that a guess keeps when its bot would have chosen otherwise: if the style is known, and
# if it is not. A move in the turn counts for less, as it is judged more roughly.
SURPRISE: Final = (0.002, 0.02)
ODD_MOVE: Final = (0.03, 0.1)
USUAL_VALUES: Final = 3
# And when it lacks a card that was played.
IMPOSSIBLE: Final = 1e-6
PARRY_WORTH: Final = 2
STRETCHES_KEPT: Final = 64
CHOICES_KEPT: Final = 64
TRIES: Final = 8


class Guess(NamedTuple):
    weight: float
    style: BotLike
    # The player's own cards. The deck is in no order, and `discards` are those that went face down.
    hand: Cards
    deck: Cards
    discards: Cards
    wounds: Cards
    # Those that others have stolen.
    away: Cards
    played: Cards


Crowd = Sequence[Guess]


def style_of(view: LastGameView, seat: int) -> BotLike | None:
    """A user's own function is never run on made-up hands, so it counts as unknown."""
    style = view.styles[seat] if view.styles else None
    if isinstance(style, str):
        return None if style.partition(":")[0] in ("random", "careless", "search") else style
    return style if isinstance(style, Trained) else None


def has_chosen(view: LastGameView, seat: int) -> bool:
    """Until then, every hand is as likely as chance made it."""
    return any(sight[0] == seat and sight[1] == "chooses" for sight in view.table.history)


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
        blank = (), deck, (), (), (), ()
        return [Guess(1.0, styles[n % len(styles)], *blank) for n in range(GUESSES)]

    def _follow(self, crowd: Crowd, sights: Sequence[Sight], rng: Random) -> Crowd:
        # The cards that it is yet to be seen playing must be in the hand until then.
        to_play = [card for _, seen, cards in sights if seen == "plays" for card in own(cards)]
        chosen: Callable[[Guess], Action] | None = None
        surprise, odd = SURPRISE[not self._style], ODD_MOVE[not self._style]
        for _, seen, detail in sights:
            if seen == "draws":
                crowd = [_draws(each, detail, to_play, rng) for each in self._renewed(crowd, rng)]
            elif seen == "chooses":
                verb, cards, backdrop = detail
                played = () if isinstance(cards, int) else cards
                choose = _chooser(self._game, self._seat, backdrop, played)
                if verb != "return":
                    crowd = [
                        each if _agree(choose(each), verb, cards) else _weighed(each, surprise)
                        for each in crowd
                    ]
                chosen = choose if verb == "discard" else None
            elif seen == "moves":
                if detail[0].verb != "play":
                    faults = _faults_of_move(self._game, self._seat, *detail)
                    crowd = [
                        _weighed(each, odd**count)
                        if (count := faults(each.style, each.hand))
                        else each
                        for each in crowd
                    ]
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
            elif seen == "gets back":
                crowd = [_gets_back(each, detail, rng) for each in crowd]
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


@functools.lru_cache(CHOICES_KEPT)
def _chooser(game: Any, seat: int, backdrop: Backdrop, played: Cards) -> Callable[[Guess], Action]:
    """The tokens are not on record, so the bot is shown a board without any."""
    box: Box = game.box
    table = _table_of(box, seat, backdrop)
    stolen = tuple([card for card in played if STOLEN_FROM in card])

    @functools.cache
    def choose(style: BotLike, hand: Cards) -> Action:
        return choice_of(game, box, table, style, hand + stolen)

    if table.phase == "replenish":
        return lambda guess: choose(guess.style, guess.hand)
    # Other cards do not count there, and without them far fewer hands differ.
    counts = {name for name, card in box.cards.items() if card.effect in PLAYED_IN[table.phase]}
    return lambda guess: choose(guess.style, tuple([c for c in guess.hand if c in counts]))


def _table_of(box: Box, seat: int, backdrop: Backdrop) -> Table:
    phase, players, squares, sizes, mover, waiting, battle = backdrop
    blank: list[Any] = [()] * len(players)
    table = Table(players, list(squares), blank, list(sizes), list(sizes), blank, {})
    table.phase, table.actor, table.mover, table.waiting = phase, seat, mover, waiting
    table.battle = battle and Battle(*battle)
    table.steps = box.characters[mover].movement
    return table


@functools.lru_cache(CHOICES_KEPT)
def _faults_of_move(
    game: Any, seat: int, action: Action, backdrop: Backdrop, turn: Backdrop
) -> Callable[[BotLike, Cards], int]:
    """How often a hand's bot would rather have played a card, or fought, or not fought.

    Asking about each whole hand would be slow, so each card is asked about alone, and so is the
    hand's strength.
    """
    box: Box = game.box
    table = _table_of(box, seat, backdrop)
    stacks, passed, table.revealed, table.turns, *left = turn
    table.stacks, table.passed = dict(stacks), list(passed)
    table.steps, table.hopping, table.can_act, table.second_card = left
    deck = Counter(box.characters[seat].deck)
    values = [name for name in deck.elements() if box.cards[name].effect == "value"]
    usual = tuple(values[:: max(1, len(values) // USUAL_VALUES)])
    in_battle = {name for name in deck if box.cards[name].effect in PLAYED_IN["lay"]}
    playable = [name for name in deck if box.cards[name].type not in ("Value", "Rescue")]
    fights: dict[tuple[BotLike, Strength], bool] = {}

    def is_a_fight(move: Action) -> bool:
        return move.verb == "resolve" or (move.verb == "go" and move.squares[-1] in table.stacks)

    @functools.cache
    def played_by(style: BotLike) -> frozenset[str]:
        """Beside Values with which the style would have moved as it did."""
        for others in (usual, 2 * usual, ()):
            move = choice_of(game, box, table, style, others)
            if move.verb == action.verb and is_a_fight(move) == is_a_fight(action):
                asked = ((c, choice_of(game, box, table, style, (*others, c))) for c in playable)
                return frozenset([card for card, move in asked if card in move.cards])
        return frozenset()

    @functools.cache
    def faults(style: BotLike, hand: Cards) -> int:
        count = len(played_by(style).intersection(hand))
        if table.steps and action.verb != "shift":
            key = style, strength_of(box, seat, hand)
            if key not in fights:
                arms = tuple([card for card in hand if card in in_battle])
                fights[key] = is_a_fight(choice_of(game, box, table, style, arms))
            count += fights[key] != is_a_fight(action)
        return count

    return faults


def _agree(action: Action, verb: str, cards: Cards | int) -> bool:
    if isinstance(cards, int):
        return len(action.cards) == cards
    return action.verb == verb and action.cards == cards


def _weighed(guess: Guess, factor: float) -> Guess:
    return Guess(guess.weight * factor, *guess[1:])


def _without(cards: Sequence[str], gone: Sequence[str]) -> list[str]:
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return left


def _mended(guess: Guess, pile: str, cards: Sequence[str], rng: Random) -> Guess:
    """A guess that lacks these cards in a pile swaps them in, in case no guess has them."""
    for card in _without(cards, getattr(guess, pile)):
        held: Cards = getattr(guess, pile)
        spare = _without(held, cards)
        source = next((o for o in _HIDDEN_PILES if o != pile and card in getattr(guess, o)), None)
        if spare and source:
            other = rng.choice(spare)
            piles: Any = {
                pile: tuple(sorted([*_without(held, [other]), card])),
                source: tuple(sorted([*_without(getattr(guess, source), [card]), other])),
            }
            guess = guess._replace(**piles)
        guess = _weighed(guess, IMPOSSIBLE)
    return guess


_HIDDEN_PILES: Final = ("deck", "discards", "wounds", "away", "hand")


def _draws(guess: Guess, count: int, to_play: list[str], rng: Random) -> Guess:
    """The cards that it needs are dealt on purpose, and the weight makes up for the favour."""
    weight, deck = guess.weight, list(guess.deck)
    drawn: list[str] = []
    for card in _without(to_play, guess.hand)[:count]:
        if card in deck:
            weight *= deck.count(card) * (count - len(drawn)) / len(deck)
            deck.remove(card)
            drawn.append(card)
    needed = drawn.copy()
    for _ in range(min(len(deck), count - len(needed))):
        drawn.append(deck.pop(int(rng.random() * len(deck))))
    for card in set(needed):
        weight /= math.perm(drawn.count(card), needed.count(card))
    hand = tuple(sorted([*guess.hand, *drawn]))
    return Guess(weight, guess.style, hand, tuple(deck), *guess[4:])


def _discards(
    guess: Guess, count: int, wanted: Cards, to_play: list[str], box: Box, rng: Random
) -> Guess:
    """Where the bot would let go of more or fewer, Values and Parries are the last to go."""
    if len(wanted) != count:

        def worth(card: str) -> float:
            kind = box.cards[card]
            use = kind.amount if kind.type == "Value" else PARRY_WORTH * (kind.effect == "parry")
            return use + 1.5 * rng.random()

        others = _without(_without(guess.hand, wanted), to_play)
        wanted = tuple([*sorted(wanted, key=worth), *sorted(others, key=worth), *to_play][:count])
    weight, style, hand, deck, discards, *rest = guess
    return Guess(weight, style, tuple(_without(hand, wanted)), deck, discards + wanted, *rest)


def _plays(guess: Guess, cards: Cards, rng: Random) -> Guess:
    left = _without(guess.hand, cards)
    if len(left) + len(cards) != len(guess.hand):
        guess = _mended(guess, "hand", cards, rng)
        left = _without(guess.hand, cards)
    weight, style, _, deck, discards, wounds, away, played = guess
    return Guess(weight, style, tuple(left), deck, discards, wounds, away, played + cards)


def _gets_back(guess: Guess, card: str, rng: Random) -> Guess:
    if card != HIDDEN:
        guess = _mended(guess, "away", [card], rng)
        away = tuple(_without(guess.away, [card]))
        return guess._replace(away=away, played=(*guess.played, card))
    back = tuple(rng.sample(guess.away, min(1, len(guess.away))))
    return guess._replace(away=tuple(_without(guess.away, back)), discards=guess.discards + back)


def _by_chance(guess: Guess, seen: str, count: int, to_play: list[str], rng: Random) -> Guess:
    if seen == "reshuffles":
        return guess._replace(
            deck=guess.deck + guess.discards + guess.played, discards=(), played=()
        )
    source, end = _MOVES[seen]
    pile, weight = getattr(guess, source), guess.weight
    free = list(pile)
    if source == "hand" and pile:
        spare = _without(pile, to_play)
        weight, free = weight * (len(spare) / len(pile) or IMPOSSIBLE), spare or free
    taken = tuple(rng.sample(free, min(count, len(free))))
    piles: Any = {source: tuple(_without(pile, taken)), end: getattr(guess, end) + taken}
    return guess._replace(weight=weight, **piles)


_MOVES: Final = {
    "loses": ("hand", "wounds"),
    "is robbed": ("hand", "away"),
    "loses from the deck": ("deck", "wounds"),
    "heals": ("wounds", "discards"),
}


class Worlds:
    """Positions that fit one view, with each hidden seat's piles as one of the guesses has them."""

    def __init__(self, view: LastGameView) -> None:
        self._view = view
        # By seat, and then by the cards that are out of its hands: guesses, and running weights.
        self._crowds: dict[int, dict[Cards, tuple[list[Guess], list[float]]]] = {}
        for seat in range(len(view.table.players)):
            if seat not in view.piles and has_chosen(view, seat):
                groups = self._crowds[seat] = {}
                for guess in guesses(view, seat):
                    crowd, totals = groups.setdefault(tuple(sorted(guess.away)), ([], [0.0]))
                    crowd.append(guess)
                    totals.append(totals[-1] + guess.weight)

    def __call__(self, rng: Random) -> LastGameState:
        state = sample_world(self._view, rng)
        for seat, groups in self._crowds.items():
            thefts = [theft for theft in state.table.thefts if theft.owner == seat]
            away = sorted(
                state.loot[seat][t.number] for t in thefts if t.place in ("hand", "wounds")
            )
            if group := groups.get(tuple(away)):
                returned = sum(theft.place == "discards" for theft in thefts)
                # If no guess fits, the cards stay as they were dealt, which always does.
                for guess in rng.choices(group[0], cum_weights=group[1][1:], k=TRIES):
                    if _rearranged(state, seat, guess, returned, rng):
                        break
        return state


def _rearranged(state: LastGameState, seat: int, guess: Guess, returned: int, rng: Random) -> bool:
    """Only if the guess has the same hidden cards, and as many in each pile."""
    hand, wounds, discards = state.hands[seat], state.wounds[seat], state.discards[seat]
    cut = len(discards) - returned
    old = own(hand), own(wounds), discards[:cut], state.decks[seat]
    face_down = tuple(_without(guess.discards, discards[cut:]))
    new = guess.hand, guess.wounds, face_down, guess.deck
    if list(map(len, old)) != list(map(len, new)) or sorted(chain(*old)) != sorted(chain(*new)):
        return False
    state.hands[seat] = tuple(sorted([*guess.hand, *_without(hand, old[0])]))
    state.wounds[seat] = (*guess.wounds, *_without(wounds, old[1]))
    state.discards[seat] = face_down + discards[cut:]
    state.decks[seat] = tuple(rng.sample(guess.deck, len(guess.deck)))
    return True
