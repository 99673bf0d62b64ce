"""What each thing on the City's board is."""

from collections.abc import Iterator

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.city.state import Action, Phase
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene.glossary import explain_common
from ghoulash_lab.scene.guide import Entry, Line

_TOPICS = {
    **dict.fromkeys(("ground", "walls", "light", "searched"), "map"),
    "heading": "squares",
    "box": "boxes",
    "ghoul": "ghouls",
    "scavengers": "scavengers",
    "pockets": "pockets",
    "arms": "arms",
    "wounds": "wounds",
    "food": "bar",
    "tray": "things",
}
_WORDS = {
    "trodden": marked("A brown dot marks a square on which this player has already stepped."),
    "choices": marked("The squares with a green edge are those that you can choose now."),
}
_PHASES: dict[str, str] = {
    Phase.HIDE: "hiding",
    Phase.MOVE: "turn",
    Phase.BOX: "boxes",
    Phase.OVER: "ending",
}


def explain(view: CityView, stage: Stage[Action], key: str) -> Iterator[Entry]:
    kind, *rest = key.split()
    yield from explain_common(kind)
    if kind == "thing":
        seat, square = map(int, rest)
        found, layout = view.players[seat].found, view.layouts[seat]
        things = layout.things if layout and square not in found else found
        yield f"thing:{things[square].kind}"
    elif kind == "prompt":
        yield _PHASES.get(view.phase, "battle")
    elif kind in _WORDS:
        yield Line(say(_WORDS[kind]))
    elif kind in _TOPICS:
        yield _TOPICS[kind]
