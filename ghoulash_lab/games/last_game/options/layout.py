"""The tiles, and the tokens that are laid on them."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from ghoulash_lab.engine.facts import Fact, Facts
from ghoulash_lab.errors import OptionError, one_of
from ghoulash_lab.games.last_game.board import Board, join_tiles, read_arrangement, read_face
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Encounter, Face
from ghoulash_lab.games.last_game.options.characters import MAX_PLAYERS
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

_ITEM_EFFECTS = ("firepower", "charm", "pad")


def read_tokens(facts: Facts) -> tuple[dict[str, Face], dict[str, int]]:
    faces = [Face(HIDDEN, marked("a face-down token"), "hidden")]
    counts = {}
    for strength in entries(facts, "ghouls", "points", NUMBER):
        points = facts.number(f"ghouls.{strength}.points", 1, MAX_NUMBER)
        name, title = (
            f"ghoul-{strength}",
            marked("a Ghoul of strength {strength}", strength=strength),
        )
        faces.append(Face(name, title, "ghoul", int(strength), points))
        counts[name] = facts.number(f"ghouls.{strength}.tokens", 0, MAX_NUMBER)
    if not any(counts.values()):
        raise facts.error(
            "There is no Ghoul to hunt. Raise ghouls.4.tokens or another count.", "ghouls.*"
        )
    for option, face in (
        ("holes", Face("hole", marked("a Hole"), "hole")),
        ("kits", Face("first-aid", marked("a First-Aid Kit"), "first-aid")),
        ("debris", Face("debris", marked("Debris"), "debris")),
    ):
        faces.append(face)
        counts[face.name] = facts.number(option, 0, MAX_NUMBER)

    items = entries(facts, "items", "effect")
    briefing_of = {name: facts.text(f"items.{name}.briefing").strip().casefold() for name in items}
    chosen = _chosen_briefings(facts.need("briefings"), briefing_of.values())
    for name in items:
        table = f"items.{name}"
        if name in counts:
            raise facts.error(
                f"{table} has the name of a core token. Give it another.", f"{table}.*"
            )
        effect = cast(Encounter, read_word(facts, f"{table}.effect", _ITEM_EFFECTS))
        title = marked("the {item}", item=read_title(facts, f"{table}.title", name))
        faces.append(Face(name, title, effect, read_amount(facts, table, effect)))
        tokens = facts.number(f"{table}.tokens", 0, MAX_NUMBER)
        counts[name] = tokens if briefing_of[name] in chosen else 0
    return {face.name: face for face in faces}, counts


def _chosen_briefings(fact: Fact, known: Iterable[str]) -> list[str]:
    names = list(dict.fromkeys(known))
    with fact.reading():
        chosen = [
            one_of(f"Briefing ({fact.name})", word, [*names, "all", "none"])
            for word in read_words(fact)
        ]
    return names if "all" in chosen else chosen


def read_board(facts: Facts) -> Board:
    grids = {}
    for fact in below(facts, "tiles"):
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
                f"Walls part {square} (on {face.name}) from {board.squares[0]}. Leave a way in."
            )
    return board


def check_room(box: Box) -> None:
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
