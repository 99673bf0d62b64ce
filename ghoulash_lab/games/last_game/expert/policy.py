"""From an option's features to a choice."""

import math
from collections.abc import Mapping
from operator import mul
from typing import Any

from ghoulash_lab.engine.learning import Choice, Numbers, Trace
from ghoulash_lab.games.last_game.expert.features import OPTIONS, SIZES, STARTS

# A key of `OPTIONS`, its features in that order, and what to do. Doing nothing has no key.
Option = tuple[str, Numbers, Any]


class Policy:
    def __init__(self, weights: Mapping[str, Numbers], trace: Trace | None) -> None:
        self._weights, self._trace = weights, trace
        self._known: dict[tuple[str, Numbers], Numbers] = {}

    def choose(self, seat: int, context: Numbers, options: list[Option]) -> Any:
        if len(options) == 1:
            return options[0][2]
        scores = []
        for name, features, _ in options:
            weights = self._known.get((name, context))
            if weights is None:
                weights = self._known[name, context] = self._in_context(name, context)
            scores.append(math.fsum(map(mul, weights, features)))
        if self._trace is None:
            return options[scores.index(max(scores))][2]
        return options[_explore(self._trace, seat, context, options, scores)][2]

    def _in_context(self, option: str, context: Numbers) -> Numbers:
        rows = [self._weights[f"{option}.{feature}"] for feature in OPTIONS.get(option, {})]
        return tuple([math.fsum(map(mul, row, context)) for row in rows])


def _explore(
    trace: Trace, seat: int, context: Numbers, options: list[Option], scores: list[float]
) -> int:
    best = max(scores)
    odds = [math.exp((score - best) / trace.temperature) for score in scores]
    (taken,), total = trace.rng.choices(range(len(odds)), odds), math.fsum(odds)
    decision = options[-1][0].partition(".")[0]
    surprise = [0.0] * SIZES[decision]
    for index, (name, features, _) in enumerate(options):
        if name:
            share, place = (index == taken) - odds[index] / total, STARTS[name]
            for number in features:
                surprise[place] += share * number
                place += 1
    trace.choices.append(Choice(decision, trace.step, seat, context, surprise))
    return taken
