"""A position as people type it, and the options that every battle question shares."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from itertools import islice

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.errors import (
    MAX_COUNT,
    OptionError,
    no_other_options,
    one_of,
    shown,
    unboxed,
    whole_number,
)
from ghoulash_lab.games.last_game.box import HIDDEN, MARK, Box, Character, default_facts
from ghoulash_lab.games.last_game.odds.cards import (
    ANY_OTHER,
    MAX_HAND,
    Cards,
    Deck,
    Draw,
    Hand,
    challenge_deck,
    plain,
    words,
)
from ghoulash_lab.games.last_game.odds.fight import MODELS, Challenge, Opponent, Supply
from ghoulash_lab.games.last_game.odds.position import Position
from ghoulash_lab.language import marked
from ghoulash_lab.probability.numerals import listed
from ghoulash_lab.provenance import Assumption, Provenance

DEFAULT_CHARACTER = "lake"  # whose Initial Combat the rulebook prints
MAX_OPPONENTS = 3
OPTIONS = (
    *("character", "combat", "opponents", "challenge", "deck"),
    *("hand_size", "challenge_size", "seen", "game"),
)

Options = Mapping[str, object]

_CHALLENGERS = {
    "none": marked("nobody challenges"),
    "first": marked(
        "the first opponent with a Value card plays its best challenge from a fresh hand"
    ),
    "strongest": marked(
        "the opponent who can take off most plays its best challenge from a fresh hand"
    ),
}


def read_position(
    place: str, hand: object, options: Options, own: Iterable[str], fighting: bool = False
) -> Position:
    """From typed cards or a view. `own` names the caller's own options, for suggestions."""
    no_other_options(place, options, (*own, *OPTIONS))
    if options.get("challenge", "") is None:
        raise OptionError("challenge=None is unclear. Say 'none', or leave it out for 'strongest'.")
    given = {name: value for name, value in options.items() if value is not None}
    if hasattr(hand, "undo"):
        raise OptionError("A match holds secrets, and odds go by a view. Pass match.view(seat).")
    if not hasattr(hand, "viewer"):
        return Typed(place, hand, given)

    # A typed question should not wait for the rules to load.
    from ghoulash_lab.games.last_game.odds.viewed import Viewed
    from ghoulash_lab.games.last_game.view import LastGameView

    if not isinstance(hand, LastGameView):
        raise OptionError(f"{place} is for a view of 'last-game', not {shown(hand)}.")
    for name in given.keys() - {"challenge"}:
        raise OptionError(f"The view settles {name!r}. Leave it out, or type the hand instead.")
    challenge = _read_challenge(cards_of(hand.game.facts), given, hand.box.challenge_size)
    position = Viewed(hand, challenge if isinstance(challenge, str) else "none", fighting)
    if isinstance(challenge, Challenge):
        position.challenge = challenge
    return position


@functools.lru_cache(16)
def cards_of(facts: Facts) -> Cards:
    return Cards(facts)


@functools.cache
def _bundled() -> tuple[Facts, Cards]:
    return default_facts(), Cards(default_facts())


@functools.lru_cache(32)
def _box_seating(facts: Facts, character: str) -> Box:
    """The box as the rules read it, with one character in every seat."""
    from ghoulash_lab.games.last_game.options import read_box

    seats = replace(facts["seats"], value=(character,) * (MAX_OPPONENTS + 1))
    return read_box(facts.plus(seats))


def _facts_and_cards(game: object) -> tuple[Facts, Cards]:
    if game is None:
        return _bundled()
    facts = getattr(game, "facts", None)
    if not isinstance(facts, Facts) or not isinstance(getattr(game, "box", None), Box):
        raise OptionError(f"game must be 'last-game' or a box of it, not {shown(game)}.")
    return facts, cards_of(facts)


def _read_challenge(
    cards: Cards, options: Options, size: int, values: Iterable[int] = ()
) -> str | Challenge:
    """The name of a model, or the cards that were played."""
    typed = options.get("challenge", "strongest")
    if isinstance(typed, str) and (typed in MODELS or not cards.begins_with_card(typed)):
        return one_of("challenge", typed, MODELS)
    played = cards.read(typed, "the challenge", values=values)
    if not 0 < len(played) <= size or any(card.kind <= 0 for card in played):
        raise OptionError(
            f"A challenge is 1 to {size} Value cards, not {shown(typed)}. "
            f"Or name who challenges: {listed(map(repr, MODELS))}."
        )
    return Challenge.named(tuple(card.kind for card in played))


class Typed(Position):
    def __init__(self, place: str, hand: object, options: Options) -> None:
        self._place, self._options = place, options
        self.facts, self.cards = _facts_and_cards(options.get("game"))
        self._numbers: dict[str, int] = {}
        self.named = "character" in options
        self._id = DEFAULT_CHARACTER
        if self.named:
            self._id = one_of("character", options["character"], self.cards.characters)
        self.profile = f"characters.{self._id}"
        self.combat = self._number(f"{self.profile}.combat", "combat", 0, MAX_COUNT)
        self.hand_size = self._number("hand_size", "hand_size", 1, MAX_HAND)
        marks = self._id in self.cards.mark_readers
        self.marked_bonus = self.facts.number("marked_bonus") if marks else 0
        self._deck = self.cards.default_deck
        if "deck" in options:
            self._deck = self.cards.read_deck(options["deck"])
        self.hand = self._read(hand, "the hand", MAX_HAND)
        self.challenge = self._challenge()
        self._seen = self._read_seen(options["seen"]) if "seen" in options else None
        if "wounds" in options:
            most = self.character.health - 1
            self.wounds = whole_number(
                f"With Health {most + 1}, wounds", options["wounds"], 0, most
            )

    def _number(self, fact: str, option: str, low: int, high: int) -> int:
        if option not in self._options:
            return self.facts.number(fact)
        self._numbers[fact] = whole_number(option, self._options[option], low, high)
        return self._numbers[fact]

    def _read(self, typed: object, place: str, most: int) -> Hand:
        bonus, values = self.marked_bonus, self._deck.values
        cards = self.cards.read(typed, place, marked_bonus=bonus, values=values, most=most)
        if not self.named and not bonus and any(card.name.endswith(MARK) for card in cards):
            reader = next(iter(self.cards.mark_readers), self._id)
            raise OptionError(
                f"What a marked card adds depends on who holds it, in {place} {shown(typed)}. "
                f"Say who does, as in character={reader!r}."
            )
        return cards

    def _challenge(self) -> Challenge:
        size = self._number("challenge_size", "challenge_size", 1, MAX_HAND)
        challenge = _read_challenge(self.cards, self._options, size, self._deck.values)
        opponents = self._opponents(self._options.get("opponents", 1))
        if isinstance(challenge, str):
            return Challenge(challenge, opponents, size)
        if not opponents:
            raise OptionError("A challenge needs an opponent. Leave out opponents or challenge.")
        return challenge

    def _opponents(self, typed: object) -> tuple[Opponent, ...]:
        """A number of them with the usual deck, or characters with their own."""
        names = re.findall(r"[^\s,;]+", typed) if isinstance(typed, str) else typed
        if not isinstance(names := unboxed(names), list | tuple):
            count = whole_number("opponents", typed, 0, MAX_OPPONENTS)
            return (Opponent((Draw(self._deck, self.hand_size),)),) * count
        if len(names) > MAX_OPPONENTS:
            raise OptionError(f"opponents names {len(names)}, and the most is {MAX_OPPONENTS}.")
        if names and "deck" in self._options:
            raise OptionError("Named opponents have their own decks. Leave out deck, or the names.")
        opponents = []
        for name in names:
            box = _box_seating(self.facts, one_of("opponent", name, self.cards.characters))
            deck = challenge_deck(box, 0)
            opponents.append(Opponent((Draw(deck, self.hand_size),), box.characters[0].name))
        return tuple(opponents)

    def _read_seen(self, typed: object) -> Counter[str]:
        """Tokens as in "4 4 6 hole first-aid", or a list."""
        names = {"".join(words(name)): name for name in self.box.faces if name != HIDDEN}
        if isinstance(typed, str):
            items: Iterable[object] = re.findall(r"first[ _]aid|[^\s,;+]+", plain(typed))
        elif isinstance(typed, Iterable) and not isinstance(typed, Mapping | Set | bytes):
            items = islice(typed, MAX_COUNT) if getattr(typed, "ndim", 1) else [typed]
        else:
            raise OptionError(f"seen lists tokens, such as '4 4 6 hole', not {shown(typed)}.")
        seen: Counter[str] = Counter()
        for item in items:
            word = "".join(words(plain(item))) if isinstance(item, str) else str(item)
            name = names.get(word) or names.get(f"ghoul{word}")
            seen[name or one_of("token in seen", item, names.values())] += 1
        for name, count in seen.items():
            if count > (there := self.box.mix.get(name, 0)):
                raise OptionError(f"seen has {count} of {name!r}, and the box has only {there}.")
        return seen

    def assumed(self, *patterns: str) -> tuple[Assumption, ...]:
        return self.facts.override(self._numbers, owner=self._place).assumptions(*patterns)

    @functools.cached_property
    def box(self) -> Box:
        return _box_seating(self.facts, self._id)

    @property
    def character(self) -> Character:
        return self.box.characters[0]

    @property
    def who(self) -> str:
        return self.character.name if self.named else "You"

    def supply(self) -> Supply:
        pile = self._read(self._options.get("discards", ()), "the discards", MAX_COUNT)
        out, whole = [*self.hand.own, *pile], self.character.deck
        deck = self.deck_of(whole).plus([card.kind for card in out], -1)
        for card, count in Counter(out).items():
            too_many = card.name != ANY_OTHER.name and count > whole.get(card.name, 0)
            if too_many or dict(deck.counts).get(card.kind, 0) < 0:
                raise OptionError(
                    f"{self.character.name}'s deck does not hold {count} of {card.name!r}. Name "
                    "the right character=, or write a stolen card with its owner, as in '3@gray'."
                )
        return Supply(deck, Deck().plus(card.kind for card in pile), self.hand_size)

    def unseen_tokens(self) -> Mapping[str, int]:
        return Counter(self.box.mix) - Counter(self._seen)

    def combat_assumed(self) -> Iterable[Assumption]:
        assumed = super().combat_assumed()
        if self.named:
            return assumed
        return [
            Assumption(marked("Initial Combat {combat}", combat=self.combat), one.provenance)
            for one in assumed
        ]

    def opponents_assumed(self) -> Iterator[Assumption]:
        challenge = self.challenge
        if challenge.opponents and challenge.size:
            yield Assumption(_CHALLENGERS[challenge.model], Provenance.STAND_IN)
        if not challenge.possible:
            return
        if challenge.opponents[0].name:
            yield Assumption(
                marked("the opponents' decks"), self.source("deck.*", "characters.*.cards.*")
            )
        else:
            usual = self.source("deck.*", f"characters.{self.cards.characters[0]}.cards.*")
            source = Provenance.YOURS if "deck" in self._options else usual
            yield Assumption(marked("decks with {cards}", cards=self._deck.in_words()), source)
        yield from self.assumed("hand_size", "challenge_size")
