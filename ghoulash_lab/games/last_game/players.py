"""The bots of The Last Game, by name and with their habits."""

from collections.abc import Mapping
from functools import partial
from random import Random

from ghoulash_lab.engine.learning import Trace
from ghoulash_lab.engine.protocol import AnyGame, Bot, Bots, Hint, SearchPlan
from ghoulash_lab.games.last_game.bots import greedy
from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.games.last_game.expert.learner import LastGameLearner
from ghoulash_lab.games.last_game.habits import STYLES
from ghoulash_lab.games.last_game.playouts import Playouts
from ghoulash_lab.games.last_game.secrets import is_on_record
from ghoulash_lab.games.last_game.state import Action, LastGameState
from ghoulash_lab.games.last_game.view import LastGameView

# For `search`: how often the expert is asked for another idea, and how far it strays.
TRIES, BOLDER = 8, 2.0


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

    def candidates(view: LastGameView, rng: Random) -> list[Action]:
        """What the expert tries when it explores, and what `greedy` would do."""
        explorer = learner.bot(learner.shipped(), {}, Trace(rng, temperature=BOLDER))
        tries = [*[explorer] * TRIES, with_habits("greedy", {})]
        return list(dict.fromkeys(bot(view, lambda: game.legal(view), rng) for bot in tries))

    return Bots(
        {name: with_habits(name, {}) for name in ("expert", *STYLES)},
        prospects,
        _hint,
        SearchPlan(120, ("replenish", "turn", "challenge", "inaction"), 0, game.players, 0.5, 1.0),
        playouts=400 // game.players,  # a larger table makes a longer round
        candidates=candidates,
        is_on_record=is_on_record,
        with_habits=with_habits,
        estimate=learner.chances,
        learner=learner,
        play_on=Playouts(game, box).play_on,
    )


def _hint(view: LastGameView, rng: Random) -> Hint:
    from ghoulash_lab.games.last_game.hints import hint  # bots never need the odds

    return hint(view, rng)
