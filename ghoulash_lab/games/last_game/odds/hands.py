"""Cards, hands and decks, cut down to what counts in a battle."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from ghoulash_lab.games.last_game.box import MARK, Card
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


def kind_name(kind: Kind) -> str:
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
        return joined(joined([count, kind_name(kind)], " ") for kind, count in ordered) or say(
            "no cards"
        )


class Draw(NamedTuple):
    """Some cards taken at random from a deck. Known cards are a whole deck of their own."""

    deck: Deck
    size: int

    @classmethod
    def known(cls, kinds: Iterable[Kind]) -> "Draw":
        deck = Deck().plus(kinds)
        return cls(deck, deck.size)
