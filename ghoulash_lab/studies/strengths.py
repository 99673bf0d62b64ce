"""Player, character and seat, estimated together from games in which nothing was rotated.

This is the conditional logit model, or Luce's: a seat's strength is the sum of an effect for each
factor, and it wins in proportion to e to that strength. A shared win counts as its share.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.special import expit, logsumexp, ndtri, softmax

from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import SHARE, Interval, Key, Mean
from ghoulash_lab.studies.verdicts import INSEPARABLE, Pair, Rate

Vector = NDArray[np.float64]

# Of a normal prior on each effect, which keeps that of an unbeaten player finite. It is weak: two
# players who are one such step apart win 82% and 18% of their duels.
SPREAD = 1.5
# A figure is withheld if more than this much of its slope lies where the games say nothing.
_MOST_UNSEEN = 0.15
_NO_INFORMATION = 1e-8
_STRONGEST = 300  # e to this is still a float


class _Lead(NamedTuple):
    """A difference in strength, and how it changes with each effect."""

    value: float
    slope: Vector


class Strengths:
    def __init__(self, games: pl.DataFrame, factors: Sequence[str]) -> None:
        """`games` is in order of game and seat, and has a game that one of several players won."""
        self._games = games = games.with_columns(players=pl.len().over("game"))
        self._contests = games.filter(pl.col("players") > 1)
        self._decided = verdicts.share_decided(self._contests)
        levels = [(f, level) for f in factors for level in games[f].unique(maintain_order=True)]
        self._places = {level: place for place, level in enumerate(levels)}
        self._factor_of = np.array([factor for factor, _ in levels])

        rows, numbers = np.arange(games.height), games["game"].rle_id().to_numpy()
        places = [self._places[factor, level] for factor in factors for level in games[factor]]
        sitting = sparse.csr_array((np.ones(len(places)), (np.tile(rows, len(factors)), places)))
        tables = sparse.csr_array((np.ones(games.height), (numbers, rows)))
        self._sitting, self._numbers, self._shares = sitting, numbers, games["share"].to_numpy()
        self._appearances: Vector = sitting.sum(axis=0)
        won = (tables @ self._shares)[numbers]  # 0 in a game with no winner, which says nothing

        def gradient(effects: Vector) -> Vector:
            surprises = self._shares - won * np.exp(self._log_chances(effects))
            return np.asarray(effects / SPREAD**2 - sitting.T @ surprises)

        best = optimize.minimize(
            self._cost,
            np.zeros(len(levels)),
            method="L-BFGS-B",
            jac=gradient,
            options={"ftol": 1e-14, "gtol": 1e-7},
        )
        self._effects: Vector = best.x
        self._least_cost = float(best.fun)

        expected = won * np.exp(self._log_chances(self._effects))
        weighted = sitting.multiply(expected[:, None])
        by_game = tables @ weighted
        information = (sitting.T @ weighted - by_game.T @ by_game).toarray()
        amounts, directions = np.linalg.eigh(information)
        self._covariance = directions / (amounts + SPREAD**-2) @ directions.T
        self._unseen = directions[:, amounts < _NO_INFORMATION]
        self._surprises = tables @ sitting.multiply((self._shares - expected)[:, None])

    def _log_chances(self, effects: Vector) -> Vector:
        strengths = np.asarray(self._sitting @ effects).clip(-_STRONGEST, _STRONGEST)
        totals = np.bincount(self._numbers, np.exp(strengths))
        return np.asarray(strengths - np.log(totals)[self._numbers])

    def _cost(self, effects: Vector) -> float:
        """Minus the logarithm of the likelihood and the prior."""
        return float(effects @ effects / SPREAD**2 / 2 - self._shares @ self._log_chances(effects))

    def rates(self, by: Sequence[str], risk: float, comparisons: int, margin: float) -> list[Rate]:
        """How often each would win against the usual rivals, if all else were even."""
        groups = self._games.sort(by).partition_by(by, as_dict=True)
        return [self._rate(by, *group, risk, comparisons, margin) for group in groups.items()]

    def pairs(self, factor: str) -> dict[Pair, Mean]:
        """Of the games that either would win, if all else were even: the first one's share."""
        found, met = {}, self._games.select("game", factor).unique()
        counts = met.join(met, on="game").group_by(factor, f"{factor}_right").len()
        together = {(one, other): count for one, other, count in counts.iter_rows()}
        for pair in itertools.permutations(met[factor].unique().sort(), 2):
            slope = np.zeros(len(self._effects))
            slope[[self._places[factor, level] for level in pair]] = 1, -1
            lead = _Lead(float(slope @ self._effects), slope)
            if not self._tangle(lead, [factor]):
                share = float(expit(lead.value))
                pulls = self._pulls(lead, share * (1 - share) * self._error(lead))
                deals = np.arange(len(pulls))
                found[pair] = Mean(share, together.get(pair, 0), deals, pulls, SHARE)
        return found

    def _rate(
        self,
        by: Sequence[str],
        key: Key,
        own: pl.DataFrame,
        risk: float,
        comparisons: int,
        margin: float,
    ) -> Rate:
        leads = [self._lead(*level) for level in zip(by, key, strict=True)]
        lead = _Lead(sum(each.value for each in leads), np.sum([e.slope for e in leads], axis=0))
        # Anybody can sit at any table, but only a table for four has a fourth seat.
        seated = self._contests
        if "seat" in by:
            seated = seated.filter(seat=key[by.index("seat")])
        sizes, counts = np.unique(seated["players"].to_numpy(), return_counts=True)

        def wins(strength: float) -> float:
            chances = expit(strength - np.log(sizes - 1))
            return self._decided * float(np.average(chances, weights=counts))

        def interval(risk: float) -> Interval:
            return Interval(*(wins(lead.value + step) for step in (0, *self._reach(lead, risk))))

        fair, observed = wins(0), float(own["share"].to_numpy().mean())
        rate, wide = interval(risk), interval(risk / comparisons)
        pulls = self._pulls(lead, rate.half_width / float(ndtri(1 - risk / 2)))
        if tangle := self._tangle(lead, by):
            rate = wide = Interval(observed, 0, 1)
        edge, deals = Interval(*(end - fair for end in wide)), np.arange(len(pulls))
        return Rate(
            key,
            verdicts.label(by, key),
            Mean(rate.estimate, own.height, deals, pulls, SHARE),
            Mean(edge.estimate, own.height, deals, pulls, (-fair, 1 - fair)),
            rate,
            edge,
            INSEPARABLE if tangle else verdicts.judge(edge, margin, self._decided),
            self._decided,
            observed,
            tangle,
        )

    def _lead(self, factor: str, level: object) -> _Lead:
        """Over the others of its kind, each counted as often as it played."""
        slope = np.zeros(len(self._effects))
        if (place := self._places.get((factor, level))) is None:  # it never varied
            return _Lead(0, slope)
        weights = self._appearances * (self._factor_of == factor)
        if factor == "seat":
            weights = np.minimum(weights, weights[place])  # the games that have both seats
        weights[place] = 0
        rivals = np.flatnonzero(weights)
        strengths = self._effects[rivals] + np.log(weights[rivals] / weights.sum())
        slope[rivals], slope[place] = -softmax(strengths), 1
        return _Lead(self._effects[place] - float(logsumexp(strengths)), slope)

    def _error(self, lead: _Lead) -> float:
        return math.sqrt(lead.slope @ self._covariance @ lead.slope)

    def _reach(self, lead: _Lead, risk: float) -> list[float]:
        """How far a lead can fall and rise before the games become too unlikely.

        The other effects follow it in a straight line. Unlike so many standard errors each way,
        this takes a long run of losses for the strong evidence that it is.
        """
        error, most = self._error(lead), float(ndtri(1 - risk / 2))
        step = self._covariance @ lead.slope / error

        def excess(steps: float) -> float:
            rise = self._cost(self._effects + steps * step) - self._least_cost
            return math.sqrt(2 * max(rise, 0)) - most

        # The prior alone makes the cost rise enough by there.
        far = 1.1 * most * SPREAD / float(np.linalg.norm(step))
        return [error * optimize.brentq(excess, 0, end, xtol=1e-4) for end in (-far, far)]

    def _pulls(self, lead: _Lead, error: float) -> Vector:
        """How far each game moves a figure, scaled to the model's own standard error."""
        pulls = self._surprises @ (self._covariance @ lead.slope)
        pulls = pulls - pulls.mean()
        size = np.linalg.norm(pulls)
        return np.asarray(error * (pulls / size if size else pulls + len(pulls) ** -0.5))

    def _tangle(self, lead: _Lead, by: Sequence[str]) -> tuple[str, ...]:
        """The factors that could stand in for a lead, and leave every game as likely as before."""
        unseen = self._unseen @ (lead.slope @ self._unseen)
        if (size := np.linalg.norm(unseen)) <= _MOST_UNSEEN:
            return ()
        others = (str(factor) for factor in dict.fromkeys(self._factor_of) if factor not in by)
        mixed = (f for f in others if np.linalg.norm(unseen[self._factor_of == f]) > size / 4)
        return tuple(mixed) or tuple(by)
