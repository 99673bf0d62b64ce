"""`left_out.lake = "parry"`: one character plays without a card, and the other decks stay whole."""

from dataclasses import replace

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.errors import one_of
from ghoulash_lab.games.last_game.box import MARK, Box, Character

LEFT_OUT = "left_out"


def kind_of(character: Character, facts: Facts) -> str:
    """A second Lake is "lake-2" at the table, and is the same character."""
    defined = character.id in facts.under("characters")
    return character.id if defined else character.id.rpartition("-")[0]


def kinds_in(character: Character) -> list[str]:
    """A marked card is of the same kind as a plain one."""
    return list(dict.fromkeys(name.removesuffix(MARK) for name in character.deck))


def left_out_by(character: str, facts: Facts) -> tuple[str, ...]:
    """The option is one card, or a list of them."""
    fact = facts.get(f"{LEFT_OUT}.{character}")
    value = () if fact is None else fact.value
    return tuple(map(str, value if isinstance(value, tuple) else [value]))


def leave_out(box: Box, facts: Facts) -> Box:
    named = [name for name in facts if name.startswith(f"{LEFT_OUT}.")]
    for name in named:
        owner = name.removeprefix(f"{LEFT_OUT}.")
        with facts[name].reading():
            one_of(f"character ({name})", owner, facts.under("characters"))
    if not named:
        return box
    return replace(box, characters=tuple(_thinned(box, each, facts) for each in box.characters))


def _thinned(box: Box, character: Character, facts: Facts) -> Character:
    owner = kind_of(character, facts)
    option, cards = f"{LEFT_OUT}.{owner}", []
    for card in left_out_by(owner, facts):
        with facts[option].reading():
            cards.append(one_of(f"card ({option})", card, kinds_in(character)))
    deck = {name: n for name, n in character.deck.items() if name.removesuffix(MARK) not in cards}
    if (size := sum(deck.values())) < (needed := box.hand_size + character.health):
        raise facts.error(
            f"Without {', '.join(cards)}, the deck of {character.id} has {size} cards, and it "
            f"needs {needed}. Add others to it.",
            option,
        )
    return replace(character, deck=deck)
