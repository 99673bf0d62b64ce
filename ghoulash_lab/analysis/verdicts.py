"""What a choice cost, on what its player knew. Noise never becomes a verdict.

Short playouts are quick and steady, but they end in a guess, and the best of many actions is often
the one that fools it. So they only propose an action, and whole games decide.
Where a game has a learned expert, it proposes the action instead, and short playouts decide.
"""

import math
from random import Random
from typing import Any

from ghoulash_lab.analysis.playouts import Estimate, Worlds
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import View
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.replay.nodes import PLACES, Judgement

# The least cost that earns each mark, and the least gain on the usual play that earns a "!".
GRADES = (("??", 0.15), ("?", 0.07), ("?!", 0.03))
STRONG = 0.07
# A game has a hundred choices, so a gain must be this many 95% margins: about 3 standard errors.
SURENESS = 1.5
# A smaller gain in a quick look is not worth a full test.
PROMISING = 0.03


def graded(view: Viewer, cost: Estimate, better: str, aim: str = "") -> Judgement:
    mean, margin = round(cost.mean, PLACES), round(cost.margin, PLACES)
    if mean <= margin:
        return Judgement(view)
    verdict = next((mark for mark, least in GRADES if mean >= least), "")
    return Judgement(view, mean, margin, verdict, better, aim)


class Decision:
    """The actor's choice. The best action is found before the one that was played is known."""

    def __init__(self, view: View, step: int, playouts: int) -> None:
        game, rng = view.game, Random(stream_seed(step, "choices"))
        self._view, self._step, self.viewer = view, step, view.viewer
        short = game.bots.estimate is not None
        self._looks = (
            Worlds(view, f"first look at {step}", max(4, playouts // 16), short=True),
            Worlds(view, f"second look at {step}", max(4, playouts // 8), short=short),
        )
        self._test = Worlds(view, f"test at {step}", playouts * 2 // 3, short=short)
        legal = game.actions(game.deal(view, rng))
        self._usual = self._best = game.bots.playout_bot(view, lambda: legal, rng)
        rivals = [action for action in legal if action != self._usual]
        self._forced = not rivals
        # How much the best action adds to the chance that the usual play would have.
        self.lift = 0.0
        if rivals and not short:
            rival = self._best_of(rivals, playouts // 2, rng)
            if gain := self._sure_gain(rival, self._usual):
                self._best, self.lift = rival, gain.mean

    def judge(self, played: Any) -> Judgement | None:
        view = self._view
        if self._forced and played == self._usual:
            return None
        if cost := self._sure_gain(self._best, played):
            return graded(view.viewer, cost, view.game.text(self._best))
        gain = self._sure_gain(played, self._usual)
        return Judgement(view.viewer, verdict="!" if gain and gain.mean >= STRONG else "")

    def _sure_gain(self, action: Any, over: Any) -> Estimate | None:
        """Measured in worlds that had no say in picking the action. None if it could be noise."""
        if action == over or any(look.gain(action, over).mean < PROMISING for look in self._looks):
            return None
        gain = self._test.gain(action, over)
        return gain if gain.mean > SURENESS * gain.margin else None

    def _best_of(self, actions: list[Any], budget: int, rng: Random) -> Any:
        """Sequential halving: the worse half is dropped after each round."""
        totals = dict.fromkeys(rng.sample(actions, min(len(actions), budget // 3)), 0.0)
        rounds = math.ceil(math.log2(len(totals)))
        for number in range(rounds):
            count = max(1, budget // max(rounds, 3) // len(totals))
            worlds = Worlds(self._view, f"round {number} at {self._step}", count, short=True)
            totals = {
                action: totals[action] + math.fsum(worlds.worths(action)) for action in totals
            }
            ranked = sorted(totals.items(), key=lambda standing: -standing[1])
            totals = dict(ranked[: (len(ranked) + 1) // 2])
        return next(iter(totals))
