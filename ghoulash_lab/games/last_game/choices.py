"""What a table settles before The Last Game: how many play, as whom, and with which Briefings."""

from ghoulash_lab.engine.choices import Choice, Item, has_stand_in
from ghoulash_lab.engine.facts import Facts, Value
from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.games.last_game.options import MAX_PLAYERS, MIN_PLAYERS, kind_of, read_title
from ghoulash_lab.language import again, say

_PROFILE = ("combat", "movement", "health")


def choices(facts: Facts, box: Box) -> list[Choice]:
    counts: dict[Value, Item] = {n: Item(str(n)) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    cast: dict[Value, Item] = {name: _character(facts, name) for name in facts.under("characters")}
    seated = [kind_of(character, facts) for character in box.characters]
    seats = (*seated, *(name for name in cast if name not in seated))
    items: dict[str, list[str]] = {}
    for name in facts.under("items"):
        items.setdefault(facts.text(f"items.{name}.briefing").strip().casefold(), []).append(name)
    briefings: dict[Value, Item] = {name: _briefing(facts, name, items[name]) for name in items}
    in_play = tuple(name for name in items if {*items[name]} & {*box.mix, *box.pads})
    tiles = say("Rows of tile faces, 1a to 4b, parted by /. A dot is a gap, and @90 turns a face.")
    return [
        Choice("players", say("Number of players"), len(seated), counts),
        Choice("seats", say("Character"), seats, cast, "seats"),
        Choice(
            "briefings",
            say("Briefings"),
            in_play,
            briefings,
            "some",
            say("Optional. Each adds tokens to the board."),
        ),
        Choice(
            "board",
            say("Tiles"),
            facts.text("board"),
            {},
            "text",
            tiles,
            has_stand_in(facts, "tiles.*"),
        ),
    ]


def _character(facts: Facts, name: str) -> Item:
    table = f"characters.{name}"
    line = say(
        "Initial Combat {combat}, Movement {movement}, Health {health}.",
        **{field: facts.number(f"{table}.{field}") for field in _PROFILE},
    )
    guessed = has_stand_in(facts, *(f"{table}.{field}" for field in _PROFILE))
    return Item(facts.text(f"{table}.name"), line, guessed)


def _briefing(facts: Facts, name: str, items: list[str]) -> Item:
    titles = (again(read_title(facts, f"items.{item}.title", item)) for item in items)
    counts = (facts.number(f"items.{item}.tokens") for item in items)
    line = ", ".join(f"{title} × {count}" for title, count in zip(titles, counts, strict=True))
    return Item(name, line, has_stand_in(facts, *(f"items.{item}.*" for item in items)))
