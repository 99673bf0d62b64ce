"""Games between our own quick bots, with nothing made afresh for a step that can be used again."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, Final

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.protocol import AnyGame, Bot
from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.games.last_game.effects import PLAYED_IN
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.rules import carry_out
from ghoulash_lab.games.last_game.secrets import build_view
from ghoulash_lab.games.last_game.state import PASS, LastGameState, Phase

_WINDOWS: Final[tuple[Phase, ...]] = ("inaction", "challenge")


class Playouts:
    def __init__(self, game: AnyGame, box: Box) -> None:
        self._game, self._box = game, box
        # With none of a phase's cards in hand, a player who is asked there can only pass.
        self._answers = {
            phase: frozenset(
                [
                    n
                    for n, card in box.cards.items()
                    if card.effect in PLAYED_IN[phase] or not card.type
                ]
            )
            for phase in _WINDOWS
        }

    def play_on(
        self,
        state: LastGameState,
        bots: Sequence[Bot],
        rngs: Sequence[Random],
        chance: ChanceSource,
        played: list[Any],
        judgings: int,
    ) -> None:
        game, box, table, answers = self._game, self._box, state.table, self._answers
        referee, legal = Referee(box, state, chance, None), partial(game.actions, state)
        referee.is_watched = False
        # These bots read only the table, their hand and the tokens that they have looked under.
        views = [build_view(game, box, state, table, PUBLIC) for _ in bots]
        hands, faces, note = state.hands, state.faces, played.append
        while (seat := table.actor) is not None:
            phase = table.phase
            if judgings and phase == "replenish":
                judgings -= 1
                if not judgings:
                    return
            if phase in answers and answers[phase].isdisjoint(hands[seat]):
                action = PASS
            else:
                view = views[seat]
                view.viewer = view.actor = seat
                view.phase, view.hand = phase, hands[seat]
                if peeked := table.players[seat].peeked:
                    view.peeked = {number: faces[number] for number in peeked if number in faces}
                action = bots[seat](view, legal, rngs[seat])
            note(action)
            # Until the last of them, a pass only hands the question on.
            if not (
                action is PASS and phase in answers and referee.ask_who_can(table.waiting, phase)
            ):
                carry_out(referee, action)
