"""From options and data to a `Box`, with every value checked."""

import functools
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any, cast, get_args

from ghoulash_lab.engine.facts import Entry, Fact, Facts, bundled_facts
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
    MAX_HAND,
    MAX_NUMBER,
    NUMBERS,
    STOLEN_FROM,
    SWITCHES,
    Box,
    Card,
    Character,
    Deed,
    Encounter,
    Face,
    HouseRule,
    Specialty,
    default_facts,
)
from ghoulash_lab.games.last_game.deeds import (
    DEED_KEYS,
    RuleReader,
    card_words,
    items_of,
    read_amount,
    read_card,
    read_word,
)
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Assumption, Provenance

BALANCED = "last-game-balanced"
MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_DECK = 500
LEFT_OUT = "left_out"
MAX_TITLE = 40
# The fields of each table that a user may add entries to.
_FIELDS = {
    "cards": ("title", *DEED_KEYS, "effects", "type"),
    "characters": (
        *("name", "combat", "movement", "health", "specialty", "hand_size", "points"),
        *("cards.*", "marked.*"),
    ),
    "ghouls": ("tokens", "points"),
    "items": ("briefing", "title", "effect", "amount", "tokens"),
}
MAY_ADD = (
    "deck.*",
    *(f"{table}.*.{field}" for table in _FIELDS for field in _FIELDS[table]),
    f"{LEFT_OUT}.*",
)
_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_NUMBER = re.compile(r"[1-9][0-9]?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
# The effects of a Briefing's items, each with its least amount if it takes one.
_ITEM_EFFECTS = {"firepower": 1, "charm": 1, "pad": None}


@functools.cache
def balanced_facts() -> Facts:
    """The second box. Its stand-ins are no surer than the usual ones, so they keep the ranges."""
    usual, own = default_facts(), bundled_facts(f"boxes/{BALANCED}.toml").values()
    return usual.plus(*(replace(fact, plausible=usual[fact.name].plausible) for fact in own))


def read_box(facts: Facts) -> Box:
    numbers = {name: facts.number(name, *bounds) for name, bounds in NUMBERS.items()}
    cards = _read_cards(facts)
    everyone = {
        name: _read_character(facts, name, cards, numbers["hand_size"], numbers["goal"])
        for name in _entries(facts, "characters", "name")
    }
    _check_dealt(facts, cards, everyone)
    characters = _seated_characters(facts, everyone)
    faces, counts = _read_tokens(facts)
    pads = [name for name in counts if faces[name].effect == "pad"]
    box = Box(
        board=_read_board(facts),
        characters=characters,
        cards=_cards_in_play(facts, cards, characters),
        faces=faces,
        mix={name: count for name, count in counts.items() if count and name not in pads},
        pads=tuple(name for name in pads for _ in range(counts[name])),
        card_reach=_number_or(facts, "card_reach", "anywhere"),
        loss_wounds=_number_or(facts, "loss_wounds", "points"),
        house_rules=_read_house_rules(facts, everyone, characters),
        **dict[str, Any](numbers | {name: facts.flag(name) for name in SWITCHES}),
    )
    _check_room(box)
    return _leave_out(box, facts)


def _number_or(facts: Facts, option: str, word: str) -> int | None:
    value = facts.need(option).value
    if isinstance(value, str) and not value.isdecimal():
        if value.strip().casefold() != word:
            raise facts[option].error(
                marked(
                    "{option} must be a number or {word}, not {value}.",
                    option=option,
                    word=repr(word),
                    value=shown(value),
                )
            )
        return None
    return facts.number(option, 0, MAX_NUMBER)


def _read_house_rules(
    facts: Facts, everyone: dict[str, Character], seated: tuple[Character, ...]
) -> tuple[HouseRule, ...]:
    names = {character.id: character.name for character in everyone.values()}
    reader = RuleReader(names, [each.id if each.id in names else each.id[:-2] for each in seated])
    rules = reader.rules(facts.need("house_rules"))
    for name in everyone:
        entries = [each for each in _specialties(facts, name) if isinstance(each.value, Entry)]
        rules += reader.specialties(name, entries)
    return tuple(rules)


# Cards, characters and seats


def _read_cards(facts: Facts) -> dict[str, Card]:
    return {
        name: read_card(facts, name, read_title(facts, f"cards.{name}.title", name))
        for name in _entries(facts, "cards", "effect")
    }


def _check_dealt(facts: Facts, cards: Iterable[str], characters: Iterable[str]) -> None:
    """A count of 0 is a choice, but a card with no count at all is an oversight."""
    decks = ["deck", *(f"characters.{name}.cards" for name in characters)]
    for name in cards:
        if not any(f"{deck}.{name}" in facts for deck in decks):
            effect = facts.get(f"cards.{name}.effect") or facts[f"cards.{name}.effects"]
            raise effect.error(
                marked(
                    "The card {card} ({option}) is in no deck. Give it a count: deck.{key} = 2 "
                    "for everyone, or {deck}.{key} = 2.",
                    card=shown(name),
                    option=effect.name,
                    key=name,
                    deck=decks[1],
                )
            )


def _read_character(
    facts: Facts, name: str, cards: dict[str, Card], hand_size: int, goal: int
) -> Character:
    table = f"characters.{name}"
    common = _card_counts(facts, "deck", cards)
    stars = _card_counts(facts, f"{table}.marked", cards)
    for card in stars:
        if not card.isdecimal():
            fact = facts[f"{table}.marked.{card}"]
            raise fact.error(
                marked("{name}: only Value cards are marked. Name them by number.", name=fact.name)
            )
    # Each marked card takes the place of a plain one, so that decks dealt alike stay alike.
    deck: Counter[str] = Counter()
    for card, count in common.items():
        starred = min(stars.get(card, 0), count)
        deck.update({card: count - starred, card + MARK: starred})
    for card, count in stars.items():
        fact = facts[f"{table}.marked.{card}"]
        if count > common.get(card, 0) and fact.provenance is Provenance.YOURS:
            raise fact.error(
                marked(
                    "{name} is {count}, but the deck has {held} such cards.",
                    name=fact.name,
                    count=count,
                    held=common.get(card, 0),
                )
            )
    deck.update(_card_counts(facts, f"{table}.cards", cards))
    if f"{table}.hand_size" in facts:
        hand_size = facts.number(f"{table}.hand_size", 1, MAX_HAND)
    points = facts.number(f"{table}.points", 0, goal - 1) if f"{table}.points" in facts else 0
    health = facts.number(f"{table}.health", 1, MAX_NUMBER)
    if not hand_size + health <= deck.total() <= MAX_DECK:
        raise facts.error(
            marked(
                "The deck of {name} has {count} cards. It needs from {least} (a hand, and a "
                "card for each point of Health) to {most}.",
                name=name,
                count=deck.total(),
                least=hand_size + health,
                most=MAX_DECK,
            ),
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
        specialty=_named_specialty(facts, name),
        deck={sys.intern(card): count for card, count in deck.items() if count},
        hand_size=hand_size,
        points=points,
    )


def _specialties(facts: Facts, character: str) -> list[Fact]:
    """One of the rulebook's by name, house rules, or a list with both."""
    fact = facts.get(f"characters.{character}.specialty")
    return items_of(fact) if fact else []


def _named_specialty(facts: Facts, character: str) -> Specialty:
    named = [each for each in _specialties(facts, character) if not isinstance(each.value, Entry)]
    if len(named) > 1:
        raise named[1].error(
            marked("{name}: only one specialty can be named. Keep one.", name=named[1].name)
        )
    word = read_word(Facts(named), named[0].name, get_args(Specialty)) if named else "none"
    return cast(Specialty, word)


def _card_counts(facts: Facts, table: str, cards: Collection[str]) -> dict[str, int]:
    counts = {}
    for fact in _below(facts, table):
        name = fact.name.removeprefix(f"{table}.")
        if name not in cards and not _NUMBER.fullmatch(name):
            raise fact.error(
                marked(
                    "Unknown card {name} at {option}. {mend} A new card needs a table under "
                    "[cards], with its effect.",
                    name=shown(name),
                    option=fact.name,
                    mend=suggest(name, cards),
                )
            )
        counts[name] = facts.number(fact.name, 0, MAX_NUMBER)
    return counts


def _named_in(seats: Fact, everyone: Collection[str]) -> list[str]:
    with seats.reading():
        return [
            one_of(marked("character ({name})", name=seats.name), word, everyone)
            for word in _read_words(seats)
        ]


def cast_of(facts: Facts) -> tuple[str, ...]:
    """Those whom `seats` names if someone has chosen them, and otherwise every character."""
    seats, everyone = facts["seats"], facts.under("characters")
    named = _named_in(seats, everyone)
    if seats.provenance is Provenance.YOURS or seats.value != default_facts()["seats"].value:
        return tuple(named)
    return tuple(dict.fromkeys([*named, *everyone]))


def _seated_characters(facts: Facts, everyone: dict[str, Character]) -> tuple[Character, ...]:
    seats = facts.need("seats")
    names = _named_in(seats, everyone)
    players = facts.number("players", MIN_PLAYERS, MAX_PLAYERS)
    if len(names) < players or len(names) > max(MAX_PLAYERS, len(everyone)):
        raise seats.error(
            marked(
                "{name} is {value}, and there are {players} players. Name a character for "
                "each seat, from {least} to {most}.",
                name=seats.name,
                value=shown(seats.value),
                players=players,
                least=MIN_PLAYERS,
                most=MAX_PLAYERS,
            )
        )
    seated: dict[str, Character] = {}
    for name in names[:players]:
        spellings = (name, *(f"{name}-{n}" for n in range(2, MAX_PLAYERS + 1)))
        free = next(spelling for spelling in spellings if spelling not in seated)
        seated[free] = replace(everyone[name], id=free)
    return tuple(seated.values())


def resolve_seats(facts: Facts, changed: Collection[str]) -> Facts:
    """Naming the `seats` says how many play, unless `players` is given too."""
    if "seats" not in changed or "players" in changed:
        return facts
    players, named = facts["players"], len(_read_words(facts["seats"]))
    if named == players.value or not MIN_PLAYERS <= named <= MAX_PLAYERS:
        return facts
    return facts.plus(replace(players, value=named, provenance=Provenance.YOURS))


def _cards_in_play(
    facts: Facts, defined: dict[str, Card], characters: tuple[Character, ...]
) -> dict[str, Card]:
    cards = {HIDDEN: Card(HIDDEN, marked("a card"), "hidden")}
    for seat, character in enumerate(characters):
        for name in character.deck:
            number = name.removesuffix(MARK)
            card = defined.get(name) or _value_card(name, int(number))
            common = facts.get(f"deck.{number}")
            specialty = common is None or not common.value
            cards[name] = replace(card, specialty=specialty, marked=name != number)
        for name in (*character.deck, HIDDEN):
            stolen = f"{name}{STOLEN_FROM}{character.id}"
            template = marked("{owner}'s card" if name == HIDDEN else "{owner}'s {card}")
            title = marked(template, owner=character.name, card=cards[name].title)
            cards[stolen] = replace(cards[name], name=stolen, title=title, owner=seat)
    return cards


def _value_card(name: str, number: int) -> Card:
    return Card(name, name, "value", number, type="Value", deed=Deed("value", number))


# `left_out.lake = "parry"`: one character plays without a card, and the other decks stay whole.


def _leave_out(box: Box, facts: Facts) -> Box:
    named = [name for name in facts if name.startswith(f"{LEFT_OUT}.")]
    for name in named:
        owner = name.removeprefix(f"{LEFT_OUT}.")
        with facts[name].reading():
            one_of(marked("character ({name})", name=name), owner, facts.under("characters"))
    if not named:
        return box
    return replace(box, characters=tuple(_thinned(box, each, facts) for each in box.characters))


def _thinned(box: Box, character: Character, facts: Facts) -> Character:
    owner = kind_of(character, facts)
    option, cards = f"{LEFT_OUT}.{owner}", []
    for card in left_out_by(owner, facts):
        with facts[option].reading():
            cards.append(
                one_of(marked("card ({option})", option=option), card, kinds_in(character))
            )
    deck = {name: n for name, n in character.deck.items() if name.removesuffix(MARK) not in cards}
    if (size := sum(deck.values())) < (needed := character.hand_size + character.health):
        raise facts.error(
            marked(
                "Without {cards}, the deck of {who} has {size} cards, and it needs "
                "{needed}. Add others to it.",
                cards=", ".join(cards),
                who=character.id,
                size=size,
                needed=needed,
            ),
            option,
        )
    return replace(character, deck=deck)


def left_out_by(character: str, facts: Facts) -> tuple[str, ...]:
    """The option is one card, or a list of them."""
    fact = facts.get(f"{LEFT_OUT}.{character}")
    value = () if fact is None else fact.value
    return tuple(map(str, value if isinstance(value, tuple) else [value]))


def kind_of(character: Character, facts: Facts) -> str:
    """A second Lake is "lake-2" at the table, and is the same character."""
    defined = character.id in facts.under("characters")
    return character.id if defined else character.id.rpartition("-")[0]


def kinds_in(character: Character) -> list[str]:
    """A marked card is of the same kind as a plain one."""
    return list(dict.fromkeys(name.removesuffix(MARK) for name in character.deck))


# Tokens and tiles


def _read_tokens(facts: Facts) -> tuple[dict[str, Face], dict[str, int]]:
    faces = [Face(HIDDEN, marked("a face-down token"), "hidden")]
    counts = {}
    for strength in _entries(facts, "ghouls", "points", _NUMBER):
        points = facts.number(f"ghouls.{strength}.points", 1, MAX_NUMBER)
        name = f"ghoul-{strength}"
        title = marked("a Ghoul of strength {strength}", strength=strength)
        faces.append(Face(name, title, "ghoul", int(strength), points))
        counts[name] = facts.number(f"ghouls.{strength}.tokens", 0, MAX_NUMBER)
    if not any(counts.values()):
        raise facts.error(
            marked("There is no Ghoul to hunt. Raise ghouls.4.tokens or another count."), "ghouls.*"
        )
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
            raise facts.error(
                marked("{table} has the name of a core token. Give it another.", table=table),
                f"{table}.*",
            )
        effect = cast(Encounter, read_word(facts, f"{table}.effect", _ITEM_EFFECTS))
        title = marked("the {item}", item=read_title(facts, f"{table}.title", name))
        faces.append(
            Face(name, title, effect, read_amount(facts, table, effect, _ITEM_EFFECTS[effect]))
        )
        tokens = facts.number(f"{table}.tokens", 0, MAX_NUMBER)
        counts[name] = tokens if briefing_of[name] in chosen else 0
    return {face.name: face for face in faces}, counts


def _chosen_briefings(fact: Fact, known: Iterable[str]) -> list[str]:
    names = list(dict.fromkeys(known))
    with fact.reading():
        chosen = [
            one_of(marked("Briefing ({name})", name=fact.name), word, [*names, "all", "none"])
            for word in _read_words(fact)
        ]
    return names if "all" in chosen else chosen


def _read_board(facts: Facts) -> Board:
    grids = {}
    for fact in _below(facts, "tiles"):
        drawing = facts.text(fact.name)
        with fact.reading():
            grids[fact.name] = read_face(drawing, fact.name)
    arrangement = facts.text("board")
    with facts["board"].reading():
        tiles = read_arrangement(arrangement, "board")
    board = join_tiles(tiles, tuple(grids[facts.need(f"tiles.{t.face}").name] for t in tiles))
    reached = board.distances(board.squares[0])
    for square in board.squares:
        if square not in reached:
            face = facts[f"tiles.{tiles[board.tile_of[square]].face}"]
            raise face.error(
                marked(
                    "Walls part {square} (on {tile}) from {other}. Leave a way in.",
                    square=square,
                    tile=face.name,
                    other=board.squares[0],
                )
            )
    return board


def _check_room(box: Box) -> None:
    board = box.board
    shaded = Counter(board.tile_of[square] for square in board.shaded)
    tokens = Counter(box.token_tiles())
    for tile, count in tokens.items():
        if count > shaded[tile]:
            raise OptionError(
                marked(
                    "Tile {face} has {shaded} shaded squares for {count} tokens. Use fewer "
                    "tokens, or shade more squares.",
                    face=board.tiles[tile].face,
                    shaded=shaded[tile],
                    count=count,
                )
            )
    if len(board.rim) - min(tokens.total(), len({*board.rim} & {*board.shaded})) < MAX_PLAYERS:
        raise OptionError(
            marked("Tokens could fill the board's rim. Leave room for the Start tokens.")
        )


# What a game rests on


_FIRST = ("deck", "tiles", "characters", "cards", "items")
# A single battle names these one by one. For a game, one wording covers them.
_SHARED = {
    "characters.*.combat": marked("the characters' profiles"),
    "ghouls.*.points": marked("some Ghouls' points"),
}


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


def rests_on(facts: Facts, box: Box) -> tuple[Assumption, ...]:
    """Said briefly, with the house rules first and then the largest guesses."""
    others = (fact for fact in facts.values() if not _is_worded_apart(fact))
    listed = (card for name, card in box.cards.items() if f"cards.{name}.effects" in facts)
    words = (
        marked("the card {card}: “{text}”", card=c.title, text=card_words(box, c)) for c in listed
    )
    cards = (Assumption(each, Provenance.YOURS) for each in words)
    return (
        *house_rules_of(box),
        *cards,
        *Facts(map(_in_brief, sorted(others, key=_rank))).assumptions(),
    )


def house_rules_of(box: Box) -> tuple[Assumption, ...]:
    once, often = (
        marked("the house rule “{rule}”"),
        marked("the house rule “{rule}”, {times} times over"),
    )
    rules = Counter(rule.text for rule in box.house_rules).items()
    words = (marked(often if n > 1 else once, rule=rule, times=n) for rule, n in rules)
    return tuple(Assumption(each, Provenance.YOURS) for each in words)


def _is_worded_apart(fact: Fact) -> bool:
    return (
        fact.name == "house_rules"
        or fact.name.endswith(".effects")
        or (fact.name.endswith(".specialty") and isinstance(fact.value, Entry))
    )


def _rank(fact: Fact) -> int:
    table = fact.name.partition(".")[0]
    return _FIRST.index(table) if table in _FIRST else len(_FIRST)


def _in_brief(fact: Fact) -> Fact:
    for pattern, wording in _SHARED.items():
        if fact.provenance is not Provenance.YOURS and fnmatchcase(fact.name, pattern):
            return replace(fact, wording=wording)
    return fact


# The names and values in any table of a box file


def _below(facts: Facts, table: str) -> list[Fact]:
    return [fact for name, fact in facts.items() if name.startswith(f"{table}.")]


def _entries(facts: Facts, table: str, needed: str, spelling: re.Pattern[str] = _NAME) -> list[str]:
    """The names under a table. One that lacks the `needed` field is most likely misspelt."""
    names = facts.under(table)
    whole = [
        n for n in names if f"{table}.{n}.{needed}" in facts or f"{table}.{n}.effects" in facts
    ]
    for fact in _below(facts, table):
        _, name, field = fact.name.split(".", 2)
        if name not in whole:
            raise fact.error(
                marked(
                    "Unknown name {name} at {option}. {mend} A new one needs its {needed}.",
                    name=shown(name),
                    option=fact.name,
                    mend=suggest(name, whole),
                    needed=needed,
                )
            )
        if not spelling.fullmatch(name) or SQUARE.fullmatch(name) or len(name) > MAX_TITLE:
            wanted = (
                marked("a number from 1 to 99")
                if spelling is _NUMBER
                else marked("a name such as 'air-raid'")
            )
            raise fact.error(
                marked(
                    "{option}: {word} must be {wanted}.",
                    option=fact.name,
                    word=shown(name),
                    wanted=wanted,
                )
            )
        if re.sub(r"\..*", ".*", field) not in _FIELDS[table]:
            raise fact.error(
                marked(
                    "Unknown option {name}. {mend}",
                    name=fact.name,
                    mend=suggest(field, _FIELDS[table]),
                )
            )
    return names


def read_title(facts: Facts, option: str, name: str) -> str:
    if option not in facts:
        return name.replace("-", " ").title()
    title = " ".join(facts.text(option).split())
    if not 1 <= len(title) <= MAX_TITLE or _CONTROL.search(title):
        raise facts[option].error(
            marked(
                "{option} must be 1 to {most} printable characters, not {title}.",
                option=option,
                most=MAX_TITLE,
                title=shown(title),
            )
        )
    return facts.words(option) if title == facts.text(option) else title


def _read_words(fact: Fact) -> tuple[object, ...]:
    """A list, which people also type as one text: "lake, gray"."""
    if isinstance(fact.value, str):
        return tuple(re.findall(r"[^\s,;]+", fact.value))
    if not isinstance(fact.value, tuple):
        raise fact.error(
            marked(
                "{name} must be a list of names, not {value}.",
                name=fact.name,
                value=shown(fact.value),
            )
        )
    return fact.value
