"""The cards, the characters with their decks, and who sits where."""

import sys
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import cast, get_args

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.errors import one_of, shown, suggest
from ghoulash_lab.games.last_game.box import (
    HIDDEN,
    MARK,
    STOLEN_FROM,
    Card,
    Character,
    Effect,
    Specialty,
)
from ghoulash_lab.games.last_game.options.tables import (
    MAX_NUMBER,
    NUMBER,
    below,
    entries,
    read_amount,
    read_title,
    read_word,
    read_words,
)
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Provenance

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_DECK = 500

_CARD_EFFECTS = [effect for effect in get_args(Effect) if effect != "hidden"]


def read_cards(facts: Facts) -> dict[str, Card]:
    cards = {}
    for name in entries(facts, "cards", "effect"):
        effect = cast(Effect, read_word(facts, f"cards.{name}.effect", _CARD_EFFECTS))
        amount = read_amount(facts, f"cards.{name}", effect)
        cards[name] = Card(name, read_title(facts, f"cards.{name}.title", name), effect, amount)
    return cards


def check_dealt(facts: Facts, cards: Iterable[str], characters: Iterable[str]) -> None:
    """A count of 0 is a choice, but a card with no count at all is an oversight."""
    decks = ["deck", *(f"characters.{name}.cards" for name in characters)]
    for name in cards:
        if not any(f"{deck}.{name}" in facts for deck in decks):
            raise facts[f"cards.{name}.effect"].error(
                f"The card {shown(name)} (cards.{name}.effect) is in no deck. "
                f"Give it a count: deck.{name} = 2 for everyone, or {decks[1]}.{name} = 2."
            )


def _card_counts(facts: Facts, table: str, cards: Collection[str]) -> dict[str, int]:
    counts = {}
    for fact in below(facts, table):
        name = fact.name.removeprefix(f"{table}.")
        if name not in cards and not NUMBER.fullmatch(name):
            raise fact.error(
                f"Unknown card {shown(name)} at {fact.name}. {suggest(name, cards)} "
                "A new card needs a table under [cards], with its effect."
            )
        counts[name] = facts.number(fact.name, 0, MAX_NUMBER)
    return counts


def read_character(facts: Facts, name: str, cards: dict[str, Card], hand_size: int) -> Character:
    table = f"characters.{name}"
    common = _card_counts(facts, "deck", cards)
    marked = _card_counts(facts, f"{table}.marked", cards)
    for card in marked:
        if not card.isdecimal():
            fact = facts[f"{table}.marked.{card}"]
            raise fact.error(f"{fact.name}: only Value cards are marked. Name them by number.")
    # Each marked card takes the place of a plain one, so that decks dealt alike stay alike.
    deck: Counter[str] = Counter()
    for card, count in common.items():
        starred = min(marked.get(card, 0), count)
        deck.update({card: count - starred, card + MARK: starred})
    for card, count in marked.items():
        fact = facts[f"{table}.marked.{card}"]
        if count > common.get(card, 0) and fact.provenance is Provenance.YOURS:
            raise fact.error(
                f"{fact.name} is {count}, but the deck has {common.get(card, 0)} such cards."
            )
    deck.update(_card_counts(facts, f"{table}.cards", cards))
    specialty = "none"
    if f"{table}.specialty" in facts:
        specialty = read_word(facts, f"{table}.specialty", get_args(Specialty))
    health = facts.number(f"{table}.health", 1, MAX_NUMBER)
    if not hand_size + health <= deck.total() <= MAX_DECK:
        raise facts.error(
            f"The deck of {name} has {deck.total()} cards. It needs from {hand_size + health} "
            f"(a hand, and a card for each point of Health) to {MAX_DECK}.",
            f"{table}.*",
            "deck.*",
            "hand_size",
        )
    return Character(
        id=name,
        name=str(read_title(facts, f"{table}.name", name)),  # plain: a name is never translated
        combat=facts.number(f"{table}.combat", 0, MAX_NUMBER),
        movement=facts.number(f"{table}.movement", 1, MAX_NUMBER),
        health=health,
        specialty=cast(Specialty, specialty),
        deck={sys.intern(card): count for card, count in deck.items() if count},
    )


def seated_characters(facts: Facts, everyone: dict[str, Character]) -> tuple[Character, ...]:
    seats = facts.need("seats")
    with seats.reading():
        names = [one_of(f"character ({seats.name})", word, everyone) for word in read_words(seats)]
    players = facts.number("players", MIN_PLAYERS, MAX_PLAYERS)
    if not players <= len(names) <= MAX_PLAYERS:
        raise seats.error(
            f"{seats.name} is {shown(seats.value)}, and there are {players} players. "
            f"Name a character for each seat, from {MIN_PLAYERS} to {MAX_PLAYERS}."
        )
    seated: dict[str, Character] = {}
    for name in names[:players]:
        spellings = (name, *(f"{name}-{n}" for n in range(2, MAX_PLAYERS + 1)))
        free = next(spelling for spelling in spellings if spelling not in seated)
        seated[free] = replace(everyone[name], id=free)
    return tuple(seated.values())


def cards_in_play(
    facts: Facts, defined: dict[str, Card], characters: tuple[Character, ...]
) -> dict[str, Card]:
    cards = {HIDDEN: Card(HIDDEN, marked("a card"), "hidden")}
    for seat, character in enumerate(characters):
        for name in character.deck:
            number = name.removesuffix(MARK)
            card = defined.get(name) or Card(name, name, "value", int(number))
            common = facts.get(f"deck.{number}")
            specialty = common is None or not common.value
            cards[name] = replace(card, specialty=specialty, marked=name != number)
        for name in (*character.deck, HIDDEN):
            stolen = f"{name}{STOLEN_FROM}{character.id}"
            template = marked("{owner}'s card" if name == HIDDEN else "{owner}'s {card}")
            title = marked(template, owner=character.name, card=cards[name].title)
            cards[stolen] = replace(cards[name], name=stolen, title=title, owner=seat)
    return cards
