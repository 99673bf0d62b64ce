"""Cards, hands and decks, cut down to what counts in a battle; and as people type them."""

import numbers
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Final, NamedTuple

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.errors import MAX_COUNT, NotationError, OptionError, shown, suggest, whole_number
from ghoulash_lab.games.last_game.box import MARK, STOLEN_FROM, Box, Card, Deed
from ghoulash_lab.language import counted, joined, marked, say, together

# What a card does in a battle. A Value card's kind is the points that it adds.
Kind = int
OTHER: Final = 0
PARRY: Final = -1
MATCH: Final = -2  # raises Initial Combat to the Ghoul's strength

# What some cards bring together: Value, Parries, and whether one matches the Ghoul's strength.
Power = tuple[int, int, bool]


def kind_of(card: Card, marked_bonus: int = 0) -> Kind:
    if card.effect == "value":
        return card.amount + marked_bonus * card.marked
    return PARRY if card.effect == "parry" else MATCH if card.effect == "match" else OTHER


_KIND_NAMES = {OTHER: marked("other"), PARRY: marked("Parry"), MATCH: marked("matching")}


def _kind_name(kind: Kind) -> str:
    return _KIND_NAMES.get(kind) or marked("of Value {number}", number=kind)


def power_of(kinds: Iterable[Kind]) -> Power:
    cards = list(kinds)
    return sum([kind for kind in cards if kind > 0]), cards.count(PARRY), MATCH in cards


class Held(NamedTuple):
    """A card in a hand. `name` is its name in its own deck."""

    name: str
    title: str
    kind: Kind
    stolen: bool = False


def _place_in_hand(card: Held) -> tuple[bool, int, bool, str]:
    return card.kind == OTHER, -card.kind, card.name.endswith(MARK), card.name


class Hand(tuple[Held, ...]):
    """In the order that people say it: the highest Value first, and idle cards last."""

    __slots__ = ()

    @classmethod
    def of(cls, cards: Iterable[Held]) -> "Hand":
        return cls(sorted(cards, key=_place_in_hand))

    @property
    def power(self) -> Power:
        return power_of([card.kind for card in self])

    @property
    def own(self) -> "Hand":
        return Hand(card for card in self if not card.stolen)

    def titles(self) -> str:
        titles = [card.title for card in self]
        plain = all(card.kind != OTHER and " " not in card.title for card in self)
        return joined(titles, " " if plain else ", ")

    def __str__(self) -> str:
        useful = Hand(card for card in self if card.kind != OTHER)
        idle = len(self) - len(useful)
        parts = (useful.titles(), counted(idle, "other card") if idle else "")
        return str(together([*filter(None, parts)] or [marked("no cards")]))


class Deck(NamedTuple):
    """How many cards of each kind, the highest Value first. Make one with `of`."""

    counts: tuple[tuple[Kind, int], ...] = ()
    size: int = 0

    @classmethod
    def of(cls, counts: Iterable[tuple[Kind, int]]) -> "Deck":
        """A kind may come more than once, and a negative count takes cards away."""
        merged: dict[Kind, int] = {}
        for kind, count in counts:
            merged[kind] = merged.get(kind, 0) + count
        kinds = sorted([pair for pair in merged.items() if pair[1]], reverse=True)
        return cls(tuple(kinds), sum(merged.values()))

    @property
    def values(self) -> dict[int, int]:
        return {kind: count for kind, count in self.counts if kind > 0}

    @property
    def others(self) -> int:
        """How many are not Value cards."""
        return sum([count for kind, count in self.counts if kind <= 0])

    def plus(self, kinds: Iterable[Kind], each: int = 1) -> "Deck":
        return Deck.of([*self.counts, *((kind, each) for kind in kinds)])

    def for_challenges(self) -> "Deck":
        """Only Value cards can challenge."""
        return Deck.of((max(kind, OTHER), count) for kind, count in self.counts)

    def __str__(self) -> str:
        return str(self.in_words())

    def in_words(self) -> str:
        ordered = sorted(
            self.counts, key=lambda pair: (pair[0] == OTHER, pair[0] < 0, abs(pair[0]))
        )
        return joined(joined([count, _kind_name(kind)], " ") for kind, count in ordered) or say(
            "no cards"
        )


def challenge_deck(box: Box, seat: int) -> Deck:
    """A seat's whole deck, as a challenger."""
    counts = box.characters[seat].deck.items()
    return Deck.of((kind_of(box.cards[name]), count) for name, count in counts).for_challenges()


class Draw(NamedTuple):
    """Some cards taken at random from a deck. Known cards are a whole deck of their own."""

    deck: Deck
    size: int

    @classmethod
    def known(cls, kinds: Iterable[Kind]) -> "Draw":
        deck = Deck().plus(kinds)
        return cls(deck, deck.size)


# As people type them


MAX_HAND = 50
MAX_DECK = 10_000
LONGEST_NAME = 20  # words

# Stands for any card that does nothing in a battle.
ANY_OTHER = Card("other", "other", "hidden")

# A dash joins cards ("3-3-2"), but before a card it is a minus sign, and an error.
_DASH = re.compile(r"(?<=[\w*])[-–_](?=\w)")
_WORD = re.compile(r"""[^\s,;+&/|\[\]()'"]+""")
_OWNER = re.compile(STOLEN_FROM + r"([a-z][\w-]*)?")


def _bundled_card(facts: Facts, name: str, title: str) -> Card:
    """Read without loading the rules. Of our own cards, only one that draws is free in a battle."""
    effect = facts.text(f"cards.{name}.effect")
    card = Card(name, title, effect)
    return replace(card, deed=Deed(effect)) if effect == "draw" else card


class Cards:
    """The cards that a box knows, whoever holds them."""

    def __init__(
        self, facts: Facts, read_card: Callable[[Facts, str, str], Card] = _bundled_card
    ) -> None:
        self.characters = facts.under("characters")
        specialties = {name: facts.get(f"characters.{name}.specialty") for name in self.characters}
        self.mark_readers = [
            name
            for name, fact in specialties.items()
            if fact and any(plain(str(each.value)) == "marked-cards" for each in fact.listed())
        ]
        self.named = {
            name: read_card(facts, name, _title(facts, name)) for name in facts.under("cards")
        }
        self.named.setdefault(ANY_OTHER.name, ANY_OTHER)
        self._spellings = {"firstaidkit": self.named["first-aid"]} | {
            "".join(words(plain(spelling))): card
            for card in self.named.values()
            for spelling in (card.title, card.name)
        }
        common = _counts(facts, "deck")
        own = [_counts(facts, f"characters.{name}.cards") for name in self.characters]
        self.values = {
            int(name)
            for counts in (common, *own)
            for name, count in counts.items()
            if count and name.isdecimal()
        }
        self._numbered = {str(n): Card(str(n), str(n), "value", n) for n in self.values}
        # The first character's Specialty cards stand for any opponent's, and do not challenge.
        kinds = [(kind_of(self.card(name)), count) for name, count in common.items()]
        self.default_deck = Deck.of([*kinds, (OTHER, sum(own[0].values()))]).for_challenges()
        self.default_cards = [self.card(name) for name, n in (common | own[0]).items() if n]

    def card(self, name: str) -> Card:
        """A card by the name that the rules give it."""
        if card := self._numbered.get(name) or self.named.get(name):
            return card
        number = name.removesuffix(MARK)
        return Card(name, name, "value", int(number), marked=name != number)

    def read(
        self,
        typed: object,
        place: str = "the hand",
        *,
        marked_bonus: int = 0,
        values: Iterable[int] = (),
        most: int = MAX_HAND,
    ) -> Hand:
        """From "3 3 2", "3,2*,Parry", "3+Heavy Artillery" or a list. `values` are allowed too."""
        known = self.values.union(values)
        held = []
        for card, stolen in self._cards(typed, place, most):
            if card.name not in self.named and card.amount not in known:
                raise NotationError(
                    f"There is no Value card {card.amount}, in {place} {shown(typed)}. The Values "
                    f"are {', '.join(map(str, sorted(known)))}, with a space between cards: "
                    "'3 3 2'."
                )
            title = f"stolen {card.title}" if stolen else card.title
            held.append(Held(card.name, title, kind_of(card, marked_bonus), stolen))
        return Hand.of(held)

    def read_deck(self, deck: object) -> Deck:
        """An opponent's, from `{"1": 10, "2": 8, "3": 6, "other": 26}`."""
        if not isinstance(deck, Mapping):
            raise OptionError(
                "deck must give a count for each card, such as {'1': 10, '2': 8, 'other': 26}, "
                f"not {shown(deck)}."
            )
        counts: dict[str, tuple[Kind, int]] = {}
        for name, count in deck.items():
            card, _ = self.one_card(name, "deck")
            label = card.name if card.name in self.named else card.amount
            if card.name in counts:
                raise OptionError(f"The card {label!r} stands twice in deck. Keep one count.")
            if card.effect == "value" and card.name not in self._numbered:
                whole_number("A Value in deck", card.amount, 1, MAX_COUNT)
            copies = whole_number(f"The count of {label!r} in deck", count, 0, MAX_DECK)
            counts[card.name] = max(kind_of(card), OTHER), copies
        return Deck.of(counts.values())

    def begins_with_card(self, text: str) -> bool:
        return self._first_card(words(_OWNER.sub("", plain(text)))) is not None

    def _cards(self, typed: object, place: str, most: int) -> list[tuple[Card, bool]]:
        """Each card, and whether it is a stolen one."""
        found: Iterable[tuple[Card, bool]]
        if isinstance(typed, str):
            found = self._in_text(typed, place)
        else:
            found = (self.one_card(item, place) for item in _items(typed, place))
        cards = list(islice(found, most + 1))
        if len(cards) > most:
            raise NotationError(f"{place.capitalize()} has more cards than the limit of {most}.")
        return cards

    def one_card(self, item: object, place: str) -> tuple[Card, bool]:
        if isinstance(item, str):
            if card := self._numbered.get(item) or self.named.get(item):
                return card, False
            if len(cards := list(self._in_text(item, place))) == 1:
                return cards[0]
        elif isinstance(item, numbers.Integral) and not isinstance(item, bool):
            return self.card(str(whole_number(f"A Value card in {place}", item, 1, 10**9))), False
        raise self._unknown(item, place)

    def _in_text(self, text: str, place: str) -> Iterator[tuple[Card, bool]]:
        if all(word in self._numbered for word in text.split()):  # the usual hand, read at once
            yield from ((self._numbered[word], False) for word in text.split())
            return
        text = plain(text)
        if STOLEN_FROM in text:
            text = _OWNER.sub(lambda owner: self._theft(owner[1], place), text)
        left = words(text)
        while left:
            if (first := self._first_card(left)) is None:
                raise self._unknown(left[0], place)
            card, length = first
            stolen = left[length : length + 1] == [STOLEN_FROM]
            yield card, stolen
            left = left[length + stolen :]

    def _theft(self, owner: str | None, place: str) -> str:
        """Whose deck a stolen card is from changes no odds, so only the sign is kept."""
        if not {owner, re.sub(r"-\d$", "", owner or "")}.intersection(self.characters):
            raise NotationError(
                f"Unknown owner {shown(owner or '')} of a stolen card in {place}. "
                f"{suggest(owner, self.characters)}"
            )
        return f" {STOLEN_FROM} "

    def _first_card(self, left: list[str]) -> tuple[Card, int] | None:
        """The card that some words begin with, and how many of them name it."""
        if left and left[0] in self._numbered:
            return self._numbered[left[0]], 1
        number = left[0].removesuffix(MARK) if left else ""
        if number.isdecimal() and len(number) <= 9:
            return self.card(str(int(number)) + MARK * (number != left[0])), 1
        for length in range(min(len(left), LONGEST_NAME), 0, -1):
            if card := self._spellings.get("".join(left[:length])):
                return card, length
        return None

    def _unknown(self, item: object, place: str) -> NotationError:
        known = [*map(str, sorted(self.values)), *self.named]
        return NotationError(f"Unknown card {shown(item)} in {place}. {suggest(item, known)}")


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def words(text: str) -> list[str]:
    return [word for word in _WORD.findall(_DASH.sub(" ", text)) if word != "and"]


def _title(facts: Facts, card: str) -> str:
    if (option := f"cards.{card}.title") in facts:
        return " ".join(facts.text(option).split())
    return card.replace("-", " ").title()


def _counts(facts: Facts, table: str) -> dict[str, int]:
    return {name: facts.number(f"{table}.{name}") for name in facts.under(table)}


def _items(typed: object, place: str) -> Iterable[object]:
    if isinstance(typed, numbers.Integral) or getattr(typed, "ndim", None) == 0:
        return [typed]
    if isinstance(typed, Iterable) and not isinstance(typed, Mapping | set | frozenset | bytes):
        return typed
    raise NotationError(
        f"{place.capitalize()} is text such as '3 3 2 parry' or a list of cards, "
        f"not {shown(typed)}."
    )
