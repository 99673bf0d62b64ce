"""The win estimate in NumPy, for fitting it. `learning.Network` is the same sum, for play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ghoulash_lab.engine.learning import Network

Array = NDArray[Any]

UNITS = 24
BATCH = 256
DIGITS = 4


@dataclass(slots=True)
class Positions:
    SEATS: ClassVar = 4

    # By position and seat: the features, whether the seat can win, and its chance as it turned out.
    features: Array
    living: Array
    targets: Array

    @classmethod
    def of(cls, positions: Sequence[Sequence[Sequence[float] | None]], size: int) -> "Positions":
        padded = [[*seats, *[None] * (cls.SEATS - len(seats))] for seats in positions]
        blank = [0.0] * size
        features = np.array([[row or blank for row in seats] for seats in padded], np.float32)
        living = np.array([[row is not None for row in seats] for seats in padded])
        return cls(features, living, np.zeros(living.shape))

    @classmethod
    def joined(cls, parts: "Sequence[Positions]") -> "Positions":
        full = [(part.features, part.living, part.targets) for part in parts if len(part.living)]
        return (
            cls(*map(np.concatenate, zip(*full, strict=True))) if full else cls(*np.zeros((3, 0)))
        )

    def some(self, rows: Any) -> "Positions":
        return Positions(self.features[rows], self.living[rows], self.targets[rows])


class Estimator:
    def __init__(self, hidden: Array, output: Array) -> None:
        self._weights = [hidden.astype(np.float32), output.astype(np.float32)]
        self._moments = [[np.zeros_like(each) for _ in range(2)] for each in self._weights]
        self._steps = 0

    @classmethod
    def of(cls, network: Network, features: Sequence[str]) -> "Estimator":
        blank = (0.0,) * len(network.output)
        return cls(
            np.array([network.hidden.get(name, blank) for name in features]),
            np.array(network.output),
        )

    @classmethod
    def untaught(cls, features: int, rng: np.random.Generator) -> "Estimator":
        return cls(rng.normal(0, 0.15, (features, UNITS)), rng.normal(0, 0.1, UNITS))

    def network(self, features: Sequence[str]) -> Network:
        hidden, output = (each.astype(float).round(DIGITS).tolist() for each in self._weights)
        return Network(dict(zip(features, map(tuple, hidden), strict=True)), tuple(output))

    def chances(self, positions: Positions) -> Array:
        return self._forward(positions.features, positions.living)[1]

    def _forward(self, features: Array, living: Array) -> tuple[Array, Array]:
        units = np.tanh(features.reshape(-1, features.shape[2]) @ self._weights[0])
        ratings = np.where(living, (units @ self._weights[1]).reshape(living.shape), -np.inf)
        odds = np.exp(ratings)  # against 1, that nobody wins in good time
        return units, odds / (1 + odds.sum(axis=1, keepdims=True))

    def fit(
        self, positions: Positions, secrets: int, rate: float, rng: np.random.Generator
    ) -> None:
        """One pass of Adam. A position is shown as to all, to one seat or to the public."""
        order = rng.permutation(len(positions.living))
        for start in range(0, len(order), BATCH):
            batch = positions.some(order[start : start + BATCH])
            viewer = rng.integers(-3, Positions.SEATS + 2, len(batch.living))[:, None]
            sees = (viewer < 0) | (viewer == np.arange(Positions.SEATS))
            batch.features[:, :, -secrets:] *= sees[:, :, None]
            units, chances = self._forward(batch.features, batch.living)
            errors = chances - batch.targets
            errors = (errors * batch.living).reshape(-1).astype(np.float32) / len(batch.living)
            inner = np.outer(errors, self._weights[1]) * (1 - units**2)
            self._step([batch.features.reshape(len(errors), -1).T @ inner, units.T @ errors], rate)

    def _step(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        for weights, (mean, square), gradient in zip(
            self._weights, self._moments, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            scale = np.sqrt(square / (1 - 0.999**self._steps)) + 1e-6
            weights -= rate * (mean / (1 - 0.9**self._steps) / scale + 0.01 * weights)
