"""From options and data to a `Box`, with every value checked."""

from collections.abc import Collection
from dataclasses import replace

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.games.last_game.options.characters import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    cards_in_play,
    check_dealt,
    read_cards,
    read_character,
    seated_characters,
)
from ghoulash_lab.games.last_game.options.layout import check_room, read_board, read_tokens
from ghoulash_lab.games.last_game.options.tables import FIELDS, MAX_NUMBER, entries, read_words
from ghoulash_lab.provenance import Provenance

MAX_HAND = 12

MAY_ADD = ("deck.*", *(f"{table}.*.{field}" for table in FIELDS for field in FIELDS[table]))


def read_box(facts: Facts) -> Box:
    hand_size = facts.number("hand_size", 1, MAX_HAND)
    cards = read_cards(facts)
    everyone = {
        name: read_character(facts, name, cards, hand_size)
        for name in entries(facts, "characters", "name")
    }
    check_dealt(facts, cards, everyone)
    characters = seated_characters(facts, everyone)
    faces, counts = read_tokens(facts)
    pads = [name for name in counts if faces[name].effect == "pad"]
    box = Box(
        board=read_board(facts),
        characters=characters,
        cards=cards_in_play(facts, cards, characters),
        faces=faces,
        mix={name: count for name, count in counts.items() if count and name not in pads},
        pads=tuple(name for name in pads for _ in range(counts[name])),
        goal=facts.number("goal", 1, 1000),
        hand_size=hand_size,
        challenge_size=facts.number("challenge_size", 0, MAX_HAND),
        token_steps=facts.number("token_steps", 0, MAX_NUMBER),
        card_reach=_card_reach(facts),
        debris_wounds=facts.number("debris_wounds", 0, MAX_NUMBER),
        marked_bonus=facts.number("marked_bonus", 0, MAX_NUMBER),
        turn_cap=facts.number("turn_cap", 1, 100_000),
    )
    check_room(box)
    return box


def _card_reach(facts: Facts) -> int | None:
    if isinstance(facts.need("card_reach").value, str):
        facts.choice("card_reach", ["anywhere"])
        return None
    return facts.number("card_reach", 0, MAX_NUMBER)


def resolve_seats(facts: Facts, changed: Collection[str]) -> Facts:
    """Naming the `seats` says how many play, unless `players` is given too."""
    if "seats" not in changed or "players" in changed:
        return facts
    players, named = facts["players"], len(read_words(facts["seats"]))
    if named == players.value or not MIN_PLAYERS <= named <= MAX_PLAYERS:
        return facts
    return facts.plus(replace(players, value=named, provenance=Provenance.YOURS))


def in_use(facts: Facts, box: Box) -> Facts:
    """The facts without those of the characters, cards, faces and items that stay in the box."""
    used = {
        "characters": {character.id for character in box.characters},
        "cards": set(box.cards),
        "tiles": {tile.face for tile in box.board.tiles},
        "items": {*box.mix, *box.pads},
    }

    def matters(name: str) -> bool:
        if name == "marked_bonus":
            return any(card.marked for card in box.cards.values())
        table, _, rest = name.partition(".")
        return table not in used or rest.partition(".")[0] in used[table]

    return Facts(fact for name, fact in facts.items() if matters(name))
