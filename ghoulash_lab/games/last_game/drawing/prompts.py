"""The line above the picture, for everyone who is not choosing now."""

from collections.abc import Iterable, Sequence

from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import counted, marked, say

_DOING = {
    "tokens": marked("{who} is saying where the tokens lie."),
    "start": marked("{who} is choosing where the next player starts."),
    "replenish": marked("{who} is replenishing."),
    "turn": marked("{who} is on the move."),
    "aim": marked("{who} is taking aim."),
    "inaction": marked("{who} may stop this Action."),
    "parry": marked("{who} may parry the Value card."),
    "lay": marked("{who} faces a Ghoul."),
    "challenge": marked("{who} may challenge."),
    "answer": marked("{who} must answer the challenge."),
    "kit": marked("{who} may use the First-Aid Kit."),
    "pad": marked("{who} may take the pad."),
    "reveal": marked("{who} may turn up a token."),
}


def prompt(view: LastGameView, names: Sequence[str]) -> str:
    if view.actor is not None:
        return say(_DOING[view.phase], who=names[view.actor])
    assert view.result is not None
    winners = view.result.winners
    if view.result.truncated:
        return say("The turn cap stopped the game. Nobody wins.")
    if not winners:
        return say("Everyone is dead. Nobody wins.")
    points = counted(view.table.players[winners[0]].points, "Victory Point")
    won = say(
        "{who} wins, with {points}."
        if len(winners) == 1
        else "{who} share the win, with {points}.",
        who=players(names, winners),
        points=points,
    )
    return f"{say('The board is cleared.')} {won}" if view.result.reason == "exhausted" else won


def players(names: Sequence[str], seats: Iterable[int]) -> str:
    return f" {say('and')} ".join(names[seat] for seat in seats)
