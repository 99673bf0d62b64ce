"""The line above the picture, for everyone who is not choosing now."""

from collections.abc import Sequence

from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import counted

_DOING = {
    "tokens": "is saying where the tokens lie",
    "start": "is choosing where the next player starts",
    "replenish": "is replenishing",
    "turn": "is on the move",
    "aim": "is taking aim",
    "inaction": "may stop this Action",
    "parry": "may parry the Value card",
    "lay": "faces a Ghoul",
    "challenge": "may challenge",
    "answer": "must answer the challenge",
    "kit": "may use the First-Aid Kit",
    "pad": "may take the pad",
    "reveal": "may turn up a token",
}


def prompt(view: LastGameView, names: Sequence[str]) -> str:
    if view.actor is not None:
        return f"{names[view.actor]} {_DOING[view.phase]}."
    assert view.result is not None
    winners = view.result.winners
    if view.result.truncated:
        return "The turn cap stopped the game. Nobody wins."
    if not winners:
        return "Everyone is dead. Nobody wins."
    points = counted(view.table.players[winners[0]].points, "Victory Point")
    verb = "wins" if len(winners) == 1 else "share the win"
    cleared = "The board is cleared. " if view.result.reason == "exhausted" else ""
    return f"{cleared}{' and '.join(names[seat] for seat in winners)} {verb}, with {points}."
