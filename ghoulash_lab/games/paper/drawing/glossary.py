"""What each thing on the paper games' boards is."""

from collections.abc import Iterator

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.games.paper.state import Action, Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene.glossary import explain_common
from ghoulash_lab.scene.guide import Entry, Line

_TOPICS = {
    **dict.fromkeys(("house", "walls", "floor", "town"), "map"),
    "tally": "goal",
    "meter": "wounds",
    "starts": "start",
    "exit": "exit",
    "finish": "finish",
}
_PHASES: dict[str, str] = {
    Phase.HIDE: "hiding",
    Phase.START: "start",
    Phase.MOVE: "turn",
    Phase.SPOT: "battle",
    Phase.FIRE: "battle",
    Phase.KIT: "thing:kit",
    Phase.OVER: "ending",
}
_NO_MAP = marked(
    "We can solve a simpler game exactly: each turn brings one of the things not yet found, at "
    "random, and both players do their best. On a real map, its chances are only a guide."
)


def explain(view: PaperView, stage: Stage[Action], key: str) -> Iterator[Entry]:
    kind, *rest = key.split()
    if kind == "token":
        yield from _token(view, *map(int, rest))
    elif kind == "odds":
        fighting = view.mover == int(rest[0]) and view.phase in (Phase.SPOT, Phase.FIRE)
        yield "shot" if fighting else "unfound"
        yield Line(say("How many turns that player took.")) if view.result else "risk"
        if not fighting:
            yield "things"
    elif kind == "places":
        yield Line(say("The thing that you hold may be hidden in any of the green places."))
    elif kind == "lit":
        yield from (Line(say("Squares light up as this player explores them.")), "map")
    elif kind == "prompt":
        hunter = view.hunters[view.mover]
        yield _PHASES.get(view.phase) or f"thing:{hunter.chart[hunter.room or 0]}"
    elif kind == "hint" and _is_solved(view):
        yield Line(say(_NO_MAP), title=say("A simpler game with no map"))
    elif kind in _TOPICS:
        yield _TOPICS[kind]
    else:
        yield from explain_common(kind)
        if kind == "tray":
            yield "things"


def _is_solved(view: PaperView) -> bool:
    from ghoulash_lab.games.paper.odds.sweeps.hunt import uncounted

    return bool(view.game.bots.solver) and not uncounted(view.scenario)


def _token(view: PaperView, seat: int, room: int) -> Iterator[Entry]:
    hunter = view.hunters[seat]
    if room in hunter.chart:
        thing, extras = hunter.chart[room], hunter.extras
    else:
        thing, extras = (view.layouts[seat] or {})[room], view.extras[seat]
        yield Line(say("It has not been found yet, so the searcher cannot see it."))
    yield f"thing:{thing}"
    if room in extras.shared:
        slain = any(battle.won and battle.room == room for battle in hunter.battles)
        yield f"thing:{Mark.DESTROYED if slain else Mark.GHOUL}"
