"""From options and data to a `Box`, with every value checked."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import cast, get_args

from ghoulash_lab.engine.facts import Fact, Facts
from ghoulash_lab.errors import OptionError, one_of, shown, suggest
from ghoulash_lab.games.last_game.board import (
    SQUARE,
    Board,
    join_tiles,
    read_arrangement,
    read_face,
)
from ghoulash_lab.games.last_game.box import (
    HIDDEN,
    MARK,
    STOLEN_FROM,
    Box,
    Card,
    Character,
    Effect,
    Encounter,
    Face,
    Specialty,
)
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Provenance

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_HAND = 12
MAX_DECK = 500
MAX_ENTRIES = 100
MAX_NUMBER = 99
MAX_TITLE = 40

# The fields of each table that a user may add entries to.
_FIELDS = {
    "cards": ("title", "effect", "amount"),
    "characters": ("name", "combat", "movement", "health", "specialty", "cards.*", "marked.*"),
    "ghouls": ("tokens", "points"),
    "items": ("briefing", "title", "effect", "amount", "tokens"),
}
MAY_ADD = ("deck.*", *(f"{table}.*.{field}" for table in _FIELDS for field in _FIELDS[table]))

_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_NUMBER = re.compile(r"[1-9][0-9]?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_CARD_EFFECTS = [effect for effect in get_args(Effect) if effect != "hidden"]
_ITEM_EFFECTS = ("firepower", "charm", "pad")
# The least amount of each effect that has one. Only Debris may leave it out.
_LEAST_AMOUNT = {"value": 1, "sprint": 1, "draw": 1, "debris": 0, "firepower": 1, "charm": 1}


def read_box(facts: Facts) -> Box:
    hand_size = facts.number("hand_size", 1, MAX_HAND)
    cards = _read_cards(facts)
    everyone = {
        name: _read_character(facts, name, cards, hand_size)
        for name in _entries(facts, "characters", "name")
    }
    _check_dealt(facts, cards, everyone)
    characters = _seated(facts, everyone)
    faces, counts = _read_tokens(facts)
    pads = [name for name in counts if faces[name].effect == "pad"]
    box = Box(
        board=_read_board(facts),
        characters=characters,
        cards=_cards_in_play(facts, cards, characters),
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
    _check_room(box)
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
    players, named = facts["players"], len(_words(facts["seats"]))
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


# Cards and characters


def _read_cards(facts: Facts) -> dict[str, Card]:
    cards = {}
    for name in _entries(facts, "cards", "effect"):
        effect = cast(Effect, _word(facts, f"cards.{name}.effect", _CARD_EFFECTS))
        amount = _amount(facts, f"cards.{name}", effect)
        cards[name] = Card(name, _title(facts, f"cards.{name}.title", name), effect, amount)
    return cards


def _check_dealt(facts: Facts, cards: Iterable[str], characters: Iterable[str]) -> None:
    """A count of 0 is a choice, but a card with no count at all is an oversight."""
    decks = ["deck", *(f"characters.{name}.cards" for name in characters)]
    for name in cards:
        if not any(f"{deck}.{name}" in facts for deck in decks):
            raise OptionError(
                f"The card {shown(name)} ({facts[f'cards.{name}.effect'].place}) is in no deck. "
                f"Give it a count: deck.{name} = 2 for everyone, or {decks[1]}.{name} = 2."
            )


def _card_counts(facts: Facts, table: str, cards: Collection[str]) -> dict[str, int]:
    counts = {}
    for fact in _below(facts, table):
        name = fact.name.removeprefix(f"{table}.")
        if name not in cards and not _NUMBER.fullmatch(name):
            raise OptionError(
                f"Unknown card {shown(name)} at {fact.place}. {suggest(name, cards)} "
                "A new card needs a table under [cards], with its effect."
            )
        counts[name] = facts.number(fact.name, 0, MAX_NUMBER)
    return counts


def _read_character(facts: Facts, name: str, cards: dict[str, Card], hand_size: int) -> Character:
    table = f"characters.{name}"
    common = _card_counts(facts, "deck", cards)
    marked = _card_counts(facts, f"{table}.marked", cards)
    for card in marked:
        if not card.isdecimal():
            place = facts[f"{table}.marked.{card}"].place
            raise OptionError(f"{place}: only Value cards are marked. Name them by number.")
    # Each marked card takes the place of a plain one, so that decks dealt alike stay alike.
    deck: Counter[str] = Counter()
    for card, count in common.items():
        starred = min(marked.get(card, 0), count)
        deck.update({card: count - starred, card + MARK: starred})
    for card, count in marked.items():
        fact = facts[f"{table}.marked.{card}"]
        if count > common.get(card, 0) and fact.provenance is Provenance.YOURS:
            raise OptionError(
                f"{fact.place} is {count}, but the deck has {common.get(card, 0)} such cards."
            )
    deck.update(_card_counts(facts, f"{table}.cards", cards))
    specialty = "none"
    if f"{table}.specialty" in facts:
        specialty = _word(facts, f"{table}.specialty", get_args(Specialty))
    health = facts.number(f"{table}.health", 1, MAX_NUMBER)
    if not hand_size + health <= deck.total() <= MAX_DECK:
        raise OptionError(
            f"The deck of {name} has {deck.total()} cards. It needs from {hand_size + health} "
            f"(a hand, and a card for each point of Health) to {MAX_DECK}."
        )
    return Character(
        id=name,
        name=str(_title(facts, f"{table}.name", name)),  # plain: a name is never translated
        combat=facts.number(f"{table}.combat", 0, MAX_NUMBER),
        movement=facts.number(f"{table}.movement", 1, MAX_NUMBER),
        health=health,
        specialty=cast(Specialty, specialty),
        deck={sys.intern(card): count for card, count in deck.items() if count},
    )


def _seated(facts: Facts, everyone: dict[str, Character]) -> tuple[Character, ...]:
    seats = facts.need("seats")
    names = [one_of(f"character ({seats.place})", word, everyone) for word in _words(seats)]
    players = facts.number("players", MIN_PLAYERS, MAX_PLAYERS)
    if not players <= len(names) <= MAX_PLAYERS:
        raise OptionError(
            f"{seats.place} is {shown(seats.value)}, and there are {players} players. "
            f"Name a character for each seat, from {MIN_PLAYERS} to {MAX_PLAYERS}."
        )
    seated: dict[str, Character] = {}
    for name in names[:players]:
        spellings = (name, *(f"{name}-{n}" for n in range(2, MAX_PLAYERS + 1)))
        free = next(spelling for spelling in spellings if spelling not in seated)
        seated[free] = replace(everyone[name], id=free)
    return tuple(seated.values())


def _cards_in_play(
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


# Tokens and tiles


def _read_tokens(facts: Facts) -> tuple[dict[str, Face], dict[str, int]]:
    faces = [Face(HIDDEN, marked("a face-down token"), "hidden")]
    counts = {}
    for strength in _entries(facts, "ghouls", "points", _NUMBER):
        points = facts.number(f"ghouls.{strength}.points", 1, MAX_NUMBER)
        name, title = (
            f"ghoul-{strength}",
            marked("a Ghoul of strength {strength}", strength=strength),
        )
        faces.append(Face(name, title, "ghoul", int(strength), points))
        counts[name] = facts.number(f"ghouls.{strength}.tokens", 0, MAX_NUMBER)
    if not any(counts.values()):
        raise OptionError("There is no Ghoul to hunt. Raise ghouls.4.tokens or another count.")
    for option, face in (
        ("holes", Face("hole", marked("a Hole"), "hole")),
        ("kits", Face("first-aid", marked("a First-Aid Kit"), "first-aid")),
        ("debris", Face("debris", marked("Debris"), "debris")),
    ):
        faces.append(face)
        counts[face.name] = facts.number(option, 0, MAX_NUMBER)

    items = _entries(facts, "items", "effect")
    briefing_of = {name: facts.text(f"items.{name}.briefing").strip().casefold() for name in items}
    chosen = _chosen_briefings(facts.need("briefings"), briefing_of.values())
    for name in items:
        table = f"items.{name}"
        if name in counts:
            raise OptionError(f"{table} has the name of a core token. Give it another.")
        effect = cast(Encounter, _word(facts, f"{table}.effect", _ITEM_EFFECTS))
        title = marked("the {item}", item=_title(facts, f"{table}.title", name))
        faces.append(Face(name, title, effect, _amount(facts, table, effect)))
        tokens = facts.number(f"{table}.tokens", 0, MAX_NUMBER)
        counts[name] = tokens if briefing_of[name] in chosen else 0
    return {face.name: face for face in faces}, counts


def _chosen_briefings(fact: Fact, known: Iterable[str]) -> list[str]:
    names = list(dict.fromkeys(known))
    chosen = [
        one_of(f"Briefing ({fact.place})", word, [*names, "all", "none"]) for word in _words(fact)
    ]
    return names if "all" in chosen else chosen


def _read_board(facts: Facts) -> Board:
    grids = {
        fact.name: read_face(facts.text(fact.name), fact.place) for fact in _below(facts, "tiles")
    }
    tiles = read_arrangement(facts.text("board"), facts["board"].place)
    board = join_tiles(tiles, tuple(grids[facts.need(f"tiles.{t.face}").name] for t in tiles))
    reached = board.distances(board.squares[0])
    for square in board.squares:
        if square not in reached:
            face = facts[f"tiles.{tiles[board.tile_of[square]].face}"]
            raise OptionError(
                f"Walls part {square} (on {face.place}) from {board.squares[0]}. Leave a way in."
            )
    return board


def _check_room(box: Box) -> None:
    board = box.board
    shaded = Counter(board.tile_of[square] for square in board.shaded)
    tokens = Counter(box.token_tiles())
    for tile, count in tokens.items():
        if count > shaded[tile]:
            raise OptionError(
                f"Tile {board.tiles[tile].face} has {shaded[tile]} shaded squares for {count} "
                "tokens. Use fewer tokens, or shade more squares."
            )
    if len(board.rim) - min(tokens.total(), len({*board.rim} & {*board.shaded})) < MAX_PLAYERS:
        raise OptionError("Tokens could fill the board's rim. Leave room for the Start tokens.")


# Values of any table


def _below(facts: Facts, table: str) -> list[Fact]:
    return [fact for name, fact in facts.items() if name.startswith(f"{table}.")]


def _entries(facts: Facts, table: str, needed: str, spelling: re.Pattern[str] = _NAME) -> list[str]:
    """The names under a table. One that lacks the `needed` field is most likely misspelt."""
    names = facts.under(table)
    if len(names) > MAX_ENTRIES:
        raise OptionError(f"[{table}] has {len(names):,} entries; the limit is {MAX_ENTRIES}.")
    whole = [name for name in names if f"{table}.{name}.{needed}" in facts]
    for fact in _below(facts, table):
        _, name, field = fact.name.split(".", 2)
        if name not in whole:
            raise OptionError(
                f"Unknown name {shown(name)} at {fact.place}. {suggest(name, whole)} "
                f"A new one needs its {needed}."
            )
        if not spelling.fullmatch(name) or SQUARE.fullmatch(name) or len(name) > MAX_TITLE:
            wanted = "a number from 1 to 99" if spelling is _NUMBER else "a name such as 'air-raid'"
            raise OptionError(f"{fact.place}: {shown(name)} must be {wanted}.")
        if re.sub(r"\..*", ".*", field) not in _FIELDS[table]:
            raise OptionError(f"Unknown option {fact.place}. {suggest(field, _FIELDS[table])}")
    return names


def _amount(facts: Facts, table: str, effect: str) -> int:
    fact = facts.get(f"{table}.amount")
    if effect not in _LEAST_AMOUNT:
        if fact and fact.provenance is Provenance.YOURS:
            raise OptionError(f"{fact.place}: the effect {effect!r} takes no amount. Remove it.")
        return 0
    if fact is None and not _LEAST_AMOUNT[effect]:
        return 0
    if fact is None:
        raise OptionError(
            f"{facts[f'{table}.effect'].place} is {effect!r}, which needs an amount. "
            f"Add one, as in {table}.amount = 2."
        )
    return facts.number(f"{table}.amount", _LEAST_AMOUNT[effect], MAX_NUMBER)


def _title(facts: Facts, option: str, name: str) -> str:
    if option not in facts:
        return name.replace("-", " ").title()
    title = " ".join(facts.text(option).split())
    if not 1 <= len(title) <= MAX_TITLE or _CONTROL.search(title):
        raise OptionError(
            f"{facts[option].place} must be 1 to {MAX_TITLE} printable characters, "
            f"not {shown(title)}."
        )
    return facts.words(option) if title == facts.text(option) else title


def _word(facts: Facts, option: str, known: Iterable[str]) -> str:
    """Interned, as the cards' names are: the rules compare them all the time."""
    return sys.intern(facts.choice(option, known))


def _words(fact: Fact) -> tuple[object, ...]:
    """A list, which people also type as one text: "lake, gray"."""
    if isinstance(fact.value, str):
        return tuple(re.findall(r"[^\s,;]+", fact.value))
    if not isinstance(fact.value, tuple):
        raise OptionError(f"{fact.place} must be a list of names, not {shown(fact.value)}.")
    return fact.value
