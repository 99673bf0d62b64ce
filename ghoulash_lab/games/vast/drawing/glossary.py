"""What each thing on the solo game's board is."""

from collections.abc import Iterator

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.state import Action, Phase
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import marked, say
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene.glossary import explain_common
from ghoulash_lab.scene.guide import Entry, Line

_TOPICS = {
    "cave": "cave",
    "panels": "goal",
    "heading": "goal",
    "ghoul": "you",
    "crystals": "goal smash",
    "fury": "fury smash collect",
    "treasures": "collect",
    "stack": "placing collapse",
    "collapse": "collapse",
    "falling": "collapse",
    "dice": "dice",
    "pairs": "dice placing",
    "chart": "dice",
    "points": "points move",
    "flare": "flare",
    "way": "escape",
    "spare": "cards",
}
_WORDS = {
    "rulers": marked(
        "A tile is named by how far it lies from the Entrance: 2N1E is two north and one east."
    ),
    "stack": marked("The Dark tiles that are still to be placed. The top one shows its symbol."),
    "spare": marked("The Terror cards that you draw will lie here."),
    "on": marked("Blue marks show the tiles that you can choose now."),
}
_TURNING = marked(
    "You choose which way a tile faces as it is revealed. If it can be open towards the Entrance, "
    "by way of Lit tiles, it must be."
)
_PLAIN = marked("When you play alone, nothing happens on an Ambush or an Event tile.")
_PHASES = {
    **dict.fromkeys((Phase.ROLL, Phase.REROLL, Phase.CHOOSE), "dice"),
    **dict.fromkeys((Phase.DRAW, Phase.KEEP), "cards"),
    **dict.fromkeys((Phase.REMOVE, Phase.PUSH), "collapse"),
    Phase.ACT: "deeds",
    Phase.SKITTER: "smash",
    Phase.PLACE: "placing",
}
_TOKENS = {Room.CRYSTAL: "smash", Room.TREASURE: "collect"}


def explain(view: VastView, stage: Stage[Action], key: str) -> Iterator[Entry]:
    kind, _, name = key.partition(" ")
    yield from explain_common(kind if kind in ("hint", "ending") else "")
    if kind in _WORDS:
        yield Line(say(_WORDS[kind]))
    yield from _TOPICS.get(kind, "").split()
    if kind == "tile":
        yield from _tile(view, int(name))
    elif kind == "turning" or (kind == "prompt" and view.phase == Phase.TURN):
        yield from (Line(say(_TURNING), ruling=Provenance.INFERRED), "lit")
    elif kind == "card":
        yield from (f"card:{name}", "cards")
    elif kind == "prompt":
        yield _PHASES.get(view.table.phase, "goal")
    elif kind == "on" and view.phase == Phase.ACT:
        yield "price"
    elif key == "spare 0" and len(view.table.hand) < 2:  # it holds the key to the Cave's figures
        yield from ("dark", "price", "shards")
    elif kind == "dice" and view.table.dragon is not None:
        yield "flare"


def _tile(view: VastView, serial: int) -> Iterator[Entry]:
    tile = next(tile for tile in view.table.cave.values() if tile.serial == serial)
    if tile.symbol is None:
        yield "escape"
        return
    yield "lit" if tile.lit else "dark"
    if tile.lit and tile.face and tile.face.room in _TOKENS:
        if tile.token:
            yield _TOKENS[tile.face.room]
        elif tile.face.room is Room.CRYSTAL:
            yield "shards"
    elif tile.lit:
        yield Line(say(_PLAIN), ruling=Provenance.INFERRED)
