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
from ghoulash_lab.games.last_game.box import HIDDEN, MARK, Box, Card, Character, default_facts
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
from ghoulash_lab.games.last_game.odds.fight import MODELS, TABLE, Challenge, Opponent, Supply
from ghoulash_lab.games.last_game.odds.position import IN_PLAY, NEEDS_A_VIEW, Position, Question
from ghoulash_lab.games.last_game.odds.reach import Reach, Thing, uncounted
from ghoulash_lab.language import marked
from ghoulash_lab.probability.numerals import listed
from ghoulash_lab.provenance import Assumption, Provenance

DEFAULT_CHARACTER = "lake"  # whose Initial Combat the rulebook prints
MAX_OPPONENTS = 3
OPTIONS = (
    *("character", "combat", "opponents", "challenge", "deck"),
    *("hand_size", "challenge_size", "seen", "game", "table"),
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
    place: str,
    hand: object,
    options: Options,
    own: Iterable[str],
    fighting: bool = False,
    usual: str = "strongest",
) -> Position:
    """From typed cards or a view. `own` names the caller's own options, for suggestions.

    `usual` is who challenges in a view, unless the options say.
    """
    no_other_options(place, options, (*own, *OPTIONS))
    if options.get("challenge", "") is None:
        raise OptionError("challenge=None is unclear. Say 'none', or leave it out for 'strongest'.")
    given = {name: value for name, value in options.items() if value is not None}
    if hasattr(hand, "undo"):
        raise OptionError("A match holds secrets, and odds go by a view. Pass match.view(seat).")
    if not hasattr(hand, "viewer"):
        if "table" in given or str(given.get("challenge")).strip().casefold() == TABLE:
            raise OptionError(NEEDS_A_VIEW)
        return Typed(place, hand, given)

    # A typed question should not wait for the rules to load.
    from ghoulash_lab.bots import read_styles
    from ghoulash_lab.games.last_game.odds.viewed import Viewed
    from ghoulash_lab.games.last_game.view import LastGameView

    if not isinstance(hand, LastGameView):
        raise OptionError(f"{place} is for a view of 'last-game', not {shown(hand)}.")
    for name in given.keys() - {"challenge", "table"}:
        raise OptionError(f"The view settles {name!r}. Leave it out, or type the hand instead.")
    size = hand.box.challenge_size * hand.box.challengers
    if "table" in given:
        hand = replace(hand, styles=read_styles(hand.game, given["table"]))
    challenge = _read_challenge(cards_of(hand.game.facts), {"challenge": usual} | given, size)
    position = Viewed(hand, challenge if isinstance(challenge, str) else "none", fighting)
    if isinstance(challenge, Challenge):
        position.challenge = challenge
    return position


@functools.lru_cache(16)
def cards_of(facts: Facts) -> Cards:
    if facts is default_facts():
        return Cards(facts)
    from ghoulash_lab.games.last_game.deeds import read_card

    return Cards(facts, read_card)


@functools.cache
def _bundled() -> tuple[Facts, Cards]:
    return default_facts(), Cards(default_facts())


@functools.lru_cache(32)
def _box_seating(facts: Facts, characters: tuple[str, ...]) -> Box:
    """The box as the rules read it, with these characters in its seats."""
    from ghoulash_lab.games.last_game.options import read_box

    seats = replace(facts["seats"], value=characters)
    return read_box(facts.plus(seats, replace(facts["players"], value=len(characters))))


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
        return one_of("challenge", typed, (*MODELS, TABLE))
    played = cards.read(typed, "the challenge", values=values)
    if not size:
        raise OptionError("Nobody may challenge in this game. Leave out challenge.")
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
        self._usual_hand = self._number("hand_size", "hand_size", 1, MAX_HAND)
        self.hand_size = self._hand_size(self._id)
        marks = self._id in self.cards.mark_readers
        self.marked_bonus = self.facts.number("marked_bonus") if marks else 0
        self._deck = self.cards.default_deck
        if "deck" in options:
            self._deck = self.cards.read_deck(options["deck"])
        self.hand = self._read(hand, "the hand", MAX_HAND)
        self._rivals: tuple[str, ...] = ()
        self.challenge = self._challenge()
        rules = self.box.house_rules if "game" in options else ()
        self.reach = Reach(rules, 0, len(self._seated()), {})
        start = () if "combat" in options else self.every("setup")
        self.combat += self.reach.combat([*start, ("battle-start", 0)])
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

    def _hand_size(self, character: str) -> int:
        own = f"characters.{character}.hand_size"
        has_own = own in self.facts and "hand_size" not in self._options
        return self.facts.number(own) if has_own else self._usual_hand

    def _seated(self) -> tuple[str, ...]:
        """The player, and the opponents named or else those that the game seats."""
        if self._rivals or "game" not in self._options:
            return (self._id, *(self._rivals or [self._id]))
        from ghoulash_lab.games.last_game.options import kind_of

        box: Box = getattr(self._options["game"], "box")  # noqa: B009 (its type is checked above)
        seated = [kind_of(character, self.facts) for character in box.characters]
        seated.remove(self._id if self._id in seated else seated[0])
        return (self._id, *seated)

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
        most = size * self.facts.number("challengers")
        challenge = _read_challenge(self.cards, self._options, most, self._deck.values)
        opponents = self._opponents(self._options.get("opponents", 1))
        if isinstance(challenge, str):
            return Challenge(challenge, opponents, min(size, most))
        if not opponents:
            raise OptionError("A challenge needs an opponent. Leave out opponents or challenge.")
        return challenge

    def _opponents(self, typed: object) -> tuple[Opponent, ...]:
        """A number of them with the usual deck, or characters with their own."""
        names = re.findall(r"[^\s,;]+", typed) if isinstance(typed, str) else typed
        if not isinstance(names := unboxed(names), list | tuple):
            count = whole_number("opponents", typed, 0, MAX_OPPONENTS)
            return (Opponent((Draw(self._deck, self._usual_hand),)),) * count
        if len(names) > MAX_OPPONENTS:
            raise OptionError(f"opponents names {len(names)}, and the most is {MAX_OPPONENTS}.")
        if names and "deck" in self._options:
            raise OptionError("Named opponents have their own decks. Leave out deck, or the names.")
        self._rivals = tuple(one_of("opponent", name, self.cards.characters) for name in names)
        opponents = []
        for seat, name in enumerate(self._rivals, 1):
            draw = Draw(challenge_deck(self.box, seat), self._hand_size(name))
            opponents.append(Opponent((draw,), self.box.characters[seat].name))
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
        return _box_seating(self.facts, self._seated())

    @property
    def character(self) -> Character:
        return self.box.characters[0]

    @property
    def who(self) -> str:
        return self.character.name if self.named else "You"

    def card(self, name: str) -> Card:
        return self.cards.card(name)

    def rival_cards(self) -> Iterator[tuple[int, Card]]:
        if self._rivals:
            for seat, rival in enumerate(self.box.characters[1:], 1):
                yield from ((seat, self.card(name)) for name in rival.deck)
        elif isinstance(deck := self._options.get("deck"), Mapping):
            yield from ((1, self.cards.one_card(name, "deck")[0]) for name in deck if deck[name])
        elif self.challenge.opponents:
            yield from ((1, card) for card in self.cards.default_cards)

    def refuse_unsettled(self, question: Question, things: Set[Thing]) -> None:
        if "game" not in self._options:
            return
        given, refuse = self._options, self.reach.refuse_rules
        if "combat" not in given:
            mend = "Give combat= as it stands before the battle" * (question != "run")
            refuse(self.every("setup", *IN_PLAY), things & {"combat"}, again=True, mend=mend)
        if "wounds" not in given:
            refuse(self.every("setup"), things & {"wounds"}, mend="Give wounds=")
        if "hand_size" not in given and "challenge" in things:
            mend = "Give the opponents' hand_size=" * (question != "run")
            refuse(self.every("setup", "turn-start", "turn-end"), {"challenge"}, mend=mend)
            for rival in () if self._rivals else self.box.characters[1:]:
                if rival.hand_size != self._usual_hand:
                    mend = "Name the characters in opponents="
                    raise uncounted(f"{rival.name}'s own hand_size", "", mend)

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
        combat = self._number(f"{self.profile}.combat", "combat", 0, MAX_COUNT)
        return [
            Assumption(marked("Initial Combat {combat}", combat=combat), one.provenance)
            for one in assumed
        ]

    def opponents_assumed(self) -> Iterator[Assumption]:
        challenge = self.challenge
        if challenge.opponents and challenge.size:
            yield Assumption(_CHALLENGERS[challenge.model], Provenance.STAND_IN)
        if challenge.possible:
            yield from self.hands_assumed()

    def hands_assumed(self) -> Iterator[Assumption]:
        """What the opponents' fresh hands rest on."""
        if self._rivals:
            yield Assumption(
                marked("the opponents' decks"), self.source("deck.*", "characters.*.cards.*")
            )
        else:
            usual = self.source("deck.*", f"characters.{self.cards.characters[0]}.cards.*")
            source = Provenance.YOURS if "deck" in self._options else usual
            yield Assumption(marked("decks with {cards}", cards=self._deck.in_words()), source)
        own = () if "hand_size" in self._options else self._rivals
        sizes = (f"characters.{name}.hand_size" for name in own)
        yield from self.assumed("hand_size", "challenge_size", *sizes)
