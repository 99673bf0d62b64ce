"""A small, good file of each kind, and what reading one gives."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import ghoulash_lab as gl
from ghoulash_lab.classroom import pool, read_choices
from ghoulash_lab.files import bundled, read_text
from ghoulash_lab.replay.format import dumps
from tests.rule_sets import RULE_SETS

NAMES = ("Zoë", "Iñigo", "Renée", "Søren")

HOUSE = """\
# Zoë's flat
+---+---+---+---+
| S     |       |
+   +   +   +   +
|   |         S |
+---+---+---+---+
"""
FEW_THINGS = {"ghouls": 2, "kits": 1, "holes": 1, "debris": 1}

SCENARIO = f"""\
game = "house-hunter"
title = "Zoë's flat"
ghouls = 2
kits = 1
holes = 1
debris = 1
goal = "all"
wound_limit = 9
drawing = '''
{HOUSE}'''
"""

GRID_SCENARIO = """\
game = "rescue"
title = "Zoë's rescue"
map = "plaza"
finish = "start"
goal = "victim"

[where]
ghouls = "buildings"

[obstacles.fire]
count = 3
wounds = 1
"""

BOX = """\
game = "last-game"
goal = 8
seats = ["gray", "zone"]
briefings = ["firepower"]
board = "1a 2b 3a@90 / . 4a"

[deck]
1 = 9
first-aid = 1

[cards.field-promotion]
title = "Zoë's Promotion"
effect = "draw"
amount = 3

[characters.zone]
combat = 2
cards = { field-promotion = 2 }
"""

CITY_SCENARIO = """\
game = "city"
title = "Zoë's City"
speed = 3
cut_corners = false
map = "downtown"
"""

VAST_SCENARIO = """\
game = "vast-ghoul"
level = "hard"
turn_cap = 50
"""

CODES = """\
Zoë's: GH-62DQ-0Z81-Z
3 1 4
"""

SHEET = """\
Name,Zone,Note
Zoë,3,"said ""hello"", twice"
Iñigo,1,
Renée,6,late
Søren,GH-62DQ-0Z81-Z,
"""


@dataclass(frozen=True)
class Sample:
    suffix: str
    write: Callable[[], str]
    read: Callable[[Path], object]

    @property
    def text(self):
        return self.write()


@functools.cache
def short_game(game_id, steps=14):
    """A game's opening, with a note of each common kind. Set-up is cut short where it is long."""
    options = {"house-hunter": FEW_THINGS}.get(game_id, {})
    game = gl.game(game_id, **options)
    match = gl.Match(game, seed=1, names=NAMES[: game.players])
    for step in range(steps):
        if legal := list(islice(match.actions(), 50)):
            match.play(legal[step * 7 % len(legal)])
    replay = match.replay
    replay.comment(2, "Zoë's first try")
    replay.mark(3, "?!")
    replay.set_time(3, "1:05")
    return replay


def replay_text(game_id):
    return dumps(short_game(game_id).record)


def game_in(path):
    """Its options, and the start of a game by them."""
    game = gl.game(path)
    match = gl.Match(game, seed=1)
    for _ in range(4):
        match.play(match.actions()[-1])
    return game.options, match.replay.actions, match.replay.log("all")


def map_in(game_id, **options):
    return lambda path: gl.game(game_id, map=str(path), **options).options["drawing"]


def replay_in(path):
    return gl.Replay.load(path).transcript("all")


def choices_in(path):
    return read_choices(path).rows()


def bundled_map(name):
    return lambda: (bundled("data") / "maps" / name).read_text(encoding="utf-8")


SAMPLES = {
    "scenario": Sample(".toml", lambda: SCENARIO, game_in),
    "grid scenario": Sample(".toml", lambda: GRID_SCENARIO, game_in),
    "box": Sample(".toml", lambda: BOX, game_in),
    "map": Sample(".txt", lambda: HOUSE, map_in("house-hunter", **FEW_THINGS)),
    "grid map": Sample(".txt", bundled_map("grid/plaza.txt"), map_in("rescue")),
    "city map": Sample(".txt", bundled_map("city/downtown.txt"), map_in("city")),
    "city scenario": Sample(".toml", lambda: CITY_SCENARIO, game_in),
    "vast scenario": Sample(".toml", lambda: VAST_SCENARIO, game_in),
    "pasted codes": Sample(".txt", lambda: CODES, lambda file: pool(read_text(file)).rows()),
    "class sheet": Sample(".csv", lambda: SHEET, choices_in),
    **{
        f"{game_id} transcript": Sample(
            ".txt", lambda game_id=game_id: short_game(game_id).transcript("all"), replay_in
        )
        for game_id in RULE_SETS
    },
    **{
        f"{game_id} replay": Sample(
            ".ghoul.json", functools.partial(replay_text, game_id), replay_in
        )
        for game_id in RULE_SETS
    },
}
