"""A view of a position, built up from nothing."""

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import ALL, Viewer
from ghoulash_lab.games.last_game.box import Box, Cards
from ghoulash_lab.games.last_game.state import LastGameState, Table
from ghoulash_lab.games.last_game.view import LastGameView, Piles


def build_view(
    game: AnyGame, box: Box, state: LastGameState, table: Table, viewer: Viewer
) -> LastGameView:
    hand: Cards
    piles: dict[int, Piles]
    if isinstance(viewer, int):
        hand = state.hands[viewer]
        piles = {viewer: (hand, state.discards[viewer], state.wounds[viewer])}
        peeked, loot = {}, state.loot[viewer].copy()
        for number in table.players[viewer].peeked:
            if number in state.faces:
                peeked[number] = state.faces[number]
    elif viewer == ALL:
        hand = ()
        piles = dict(enumerate(zip(state.hands, state.discards, state.wounds, strict=True)))
        peeked = state.faces.copy()
        loot = {theft.number: state.loot[theft.owner][theft.number] for theft in table.thefts}
    else:
        hand, piles, peeked, loot = (), {}, {}, {}
    return LastGameView(
        game,
        viewer,
        table.actor,
        table.phase,
        table.result,
        box,
        table,
        hand,
        piles,
        peeked,
        loot,
    )
