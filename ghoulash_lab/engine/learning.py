"""What a game offers so that its expert can be learned, and the numbers that are learned.

The policy scores each option by a weighted sum of its features, and takes the best. Each weight
varies with the standings, as a weighted sum of a few *context* numbers. The win estimate is a
network with one hidden layer that rates each seat; the ratings' softmax gives the chances.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import mul
from random import Random
from typing import Any, NamedTuple, Protocol

Numbers = tuple[float, ...]


class Network(NamedTuple):
    # Each feature's weight in each hidden unit, and each unit's weight in the rating.
    hidden: Mapping[str, Numbers]
    output: Numbers

    def rater(self, features: Sequence[str]) -> Callable[[Sequence[float]], float]:
        blank = (0.0,) * len(self.output)
        units = list(zip(*(self.hidden.get(name, blank) for name in features), strict=True))

        def rate(numbers: Sequence[float]) -> float:
            sums = (math.fsum(map(mul, unit, numbers)) for unit in units)
            return math.fsum(map(mul, self.output, map(math.tanh, sums)))

        return rate


class Weights(NamedTuple):
    # For each feature, named as "decision.option.feature": a number for each of the context's.
    policy: Mapping[str, Numbers]
    estimate: Network

    def json(self) -> dict[str, Any]:
        hidden, output = self.estimate
        return {"policy": dict(self.policy), "hidden": dict(hidden), "output": output}

    @classmethod
    def of_json(cls, document: Mapping[str, Any]) -> "Weights":
        policy, hidden = (
            {k: tuple(v) for k, v in document[key].items()} for key in ("policy", "hidden")
        )
        return cls(policy, Network(hidden, tuple(document["output"])))


class Choice(NamedTuple):
    """A decision made in training."""

    decision: str
    step: int
    seat: int
    context: Numbers
    # The features of the option taken, less their mean over the options.
    surprise: list[float]


@dataclass(slots=True)
class Trace:
    """With one of these, the policy explores by `rng`, and notes what it chose."""

    rng: Random
    temperature: float = 1.0
    # How many positions have been noted in this game.
    step: int = 0
    choices: list[Choice] = field(default_factory=list)


class Learner(Protocol):
    # The features of the win estimate. Those that need a seat's secrets come last.
    features: Sequence[str]
    secret_features: int
    # The rules of thumb that training starts from, and the bots that it also practises against.
    prior: Mapping[str, Numbers]
    sparring: Sequence[str]

    def shipped(self) -> Weights: ...

    def bot(self, weights: Weights, habits: Mapping[str, str], trace: Trace | None = None) -> Any:
        """The expert with these weights."""

    def seats(self, view: Any) -> list[list[float] | None]:
        """Each seat's features. None for one that cannot win."""

    def variant(self, rng: Random) -> dict[str, Any]:
        """Options for one of the tables on which the shipped expert is trained."""
