"""The bots of The Last Game, by name and with their habits."""

from collections.abc import Mapping
from functools import partial
from random import Random

from ghoulash_lab.engine.protocol import AnyGame, Bot, Bots, Hint
from ghoulash_lab.games.last_game.bots import greedy
from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.games.last_game.expert.learner import LastGameLearner
from ghoulash_lab.games.last_game.habits import STYLES
from ghoulash_lab.games.last_game.playouts import Playouts
from ghoulash_lab.games.last_game.secrets import is_on_record
from ghoulash_lab.games.last_game.state import Action, LastGameState
from ghoulash_lab.games.last_game.view import LastGameView


def bots_of(game: AnyGame, box: Box) -> Bots[LastGameState, Action, LastGameView]:
    learner = LastGameLearner(box)

    def with_habits(name: str, habits: Mapping[str, str]) -> Bot:
        if name == "expert":
            return learner.bot(learner.shipped(), habits)
        return partial(greedy, STYLES[name].changed(habits))

    def prospects(state: LastGameState) -> list[float] | None:
        if state.table.phase != "replenish":
            return None
        return learner.chances(game.glance(state, "all"))

    return Bots(
        {name: with_habits(name, {}) for name in ("expert", *STYLES)},
        prospects,
        _hint,
        playouts=800 // game.players,  # a larger table makes a longer game
        is_on_record=is_on_record,
        with_habits=with_habits,
        estimate=learner.chances,
        learner=learner,
        play_on=Playouts(game, box).play_on,
    )


def _hint(view: LastGameView, rng: Random) -> Hint:
    from ghoulash_lab.games.last_game.hints import hint  # bots never need the odds

    return hint(view, rng)
