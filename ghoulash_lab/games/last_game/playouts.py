"""Games between our own bots, with nothing made afresh for a step that can be used again."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.protocol import AnyGame, Bot
from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.rules import carry_out
from ghoulash_lab.games.last_game.secrets import build_view, refresh
from ghoulash_lab.games.last_game.state import PASS, LastGameState


class Playouts:
    def __init__(self, game: AnyGame, box: Box) -> None:
        self._game, self._box = game, box
        # With none of these in hand, a player who is asked for an Inaction can only pass.
        self._answers = frozenset(
            [name for name, card in box.cards.items() if card.effect == "inaction" or not card.type]
        )

    def play_on(
        self,
        state: LastGameState,
        bots: Sequence[Bot],
        rngs: Sequence[Random],
        chance: ChanceSource,
        played: list[Any],
    ) -> None:
        game, box, table, answers = self._game, self._box, state.table, self._answers
        referee, legal = Referee(box, state, chance, None), partial(game.actions, state)
        views = [build_view(game, box, state, table, seat) for seat in range(len(bots))]
        while (seat := table.actor) is not None:
            if table.phase == "inaction" and answers.isdisjoint(state.hands[seat]):
                action = PASS
            else:
                view = views[seat]
                refresh(view, state, seat)
                action = bots[seat](view, legal, rngs[seat])
            played.append(action)
            carry_out(referee, action)
