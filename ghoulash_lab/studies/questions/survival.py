"""How long does a player stay alive?"""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from ghoulash_lab.errors import known_keywords
from ghoulash_lab.probability.numerals import how_many, round_stride
from ghoulash_lab.probability.page import PageTable, Part, Quiet
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import Interval, Key, Mean
from ghoulash_lab.studies.questions.finding import (
    Finding,
    allowing_for,
    clear_gaps,
    one_factor,
)
from ghoulash_lab.studies.questions.kaplan_meier import kaplan_meier
from ghoulash_lab.studies.verdicts import UNDECIDED, amount_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

    from ghoulash_lab.studies.study import Study

# A curve ends where fewer deals than this still have a player in the game.
FEWEST_AT_RISK = 20
MOST_ROWS_SHOWN = 8


@known_keywords
def survival(study: Study, by: str | None = None) -> Finding:
    """The Kaplan-Meier curve of staying alive: of all, or by "seat", "character" or "bot".

    A player who wins, or whose game ends otherwise, is censored. Where an exact model holds, its
    curve is shown too.
    """
    return _Survival(study, one_factor(study, by))


def lives_of(study: Study) -> pl.DataFrame:
    """A row a player. `turn` is how many of their own turns had begun when they were last seen."""
    seats = study.game.players
    deaths = study.deaths.select("game", "seat", died="turn")
    last_seen = pl.coalesce("died", "turns")
    return study.games.join(deaths, on=["game", "seat"], how="left").with_columns(
        turn=(last_seen - pl.col("seat") + seats - 1) // seats
    )


class _Point(NamedTuple):
    alive: Interval
    # Wider, so as to hold at every turn of every curve at once.
    band: Interval
    at_risk: int
    deaths: int
    deals: int


class _Survival(Finding):
    def __init__(self, study: Study, by: list[str]) -> None:
        super().__init__("How long does a player stay alive?", study)
        lives, design = lives_of(study), study._design
        self._by, self._keys = by, {name: lives.schema[name] for name in by}
        groups = lives.sort(by).partition_by(by, as_dict=True) if by else {(): lives}
        ends = {key: _last_sound_turn(group) for key, group in groups.items()}
        # One curve is quoted at the median game's end. Several are compared as far as all go.
        rounds = math.ceil(lives["turns"].sort()[lives.height // 2] / study.game.players)
        self._horizon = min(ends.values()) if len(ends) > 1 else min(rounds, *ends.values())
        self._turns_checked = sum(ends.values()) or 1
        self._caveat = design.caveat(by)
        self._heights: dict[str, Mean] = {}
        self._curves = {key: self._follow(key, groups[key], end) for key, end in ends.items()}

        hazards = study.game.scorer().hazards(design.bots or design.names)
        self._advice, self._exact = hazards.advice, list[float]()
        if hazards.chances:
            chances = itertools.chain(hazards.chances, itertools.repeat(0.0))
            exact = itertools.accumulate((1 - chance for chance in chances), operator.mul)
            self._exact = list(itertools.islice(exact, max(ends.values()) + 1))

    def _follow(self, key: Key, lives: pl.DataFrame, end: int) -> list[_Point]:
        """The curve. Its mean height up to the horizon is noted on the way."""
        points, area, pulls = [], 0.0, np.zeros(lives["deal"].n_unique())
        for turn, alive, *counts in itertools.islice(kaplan_meier(lives), end + 1):
            band = alive.interval(self._risk / self._turns_checked)
            points.append(_Point(alive.interval(self._risk), band, *counts))
            if 0 < turn <= self._horizon:
                area, pulls = area + alive.value, pulls + alive.pulls
                height = replace(alive, value=area / turn, pulls=pulls / turn)
                self._heights[self._label(key)] = height
        return points

    def verdict(self) -> str:
        turns = how_many(self._horizon, "turn")
        if len(self._curves) == 1:
            (curve,) = self._curves.values()
            alive = verdicts.share_text(curve[self._horizon].alive)
            said = f"After {turns} of their own, {alive} of players are alive."
        elif gaps := clear_gaps(self._heights, self._risk):
            (most, least), gap = max(gaps.items(), key=lambda item: item[1].estimate)
            longer = amount_text(Interval(*(self._horizon * end for end in gap)), "turns", 2)
            said = f"Of the first {turns}, {most} lives through {longer} more than {least}."
        else:
            said = f"{verdicts.opening(UNDECIDED)} whether one {self._by[0]} outlives another."
        said += self._caveat * (len(self._curves) > 1)
        return f"{said} {self._agreement()}" if self._exact else said

    def to_polars(self) -> pl.DataFrame:
        rows = [
            (*key, turn, *point.alive, self._exact[turn] if self._exact else None, *point[2:])
            for key, curve in self._curves.items()
            for turn, point in enumerate(curve)
        ]
        shares = dict.fromkeys((*Interval._fields, "exact"), pl.Float64)
        counts = dict.fromkeys(("at_risk", "deaths", "deals"), pl.Int64)
        return pl.DataFrame(
            rows, {**self._keys, "turn": pl.Int64, **shares, **counts}, orient="row"
        )

    def _agreement(self) -> str:
        strays = sorted(
            turn
            for curve in self._curves.values()
            for turn, (point, exact) in enumerate(zip(curve, self._exact, strict=False))
            if not point.band.low <= exact <= point.band.high
        )
        if strays:
            return (
                f"The games part from the exact curve at turn {strays[0]}. Luck alone does that in "
                "up to 1 study in 20: try another seed."
            )
        return "The games agree with the exact curve, allowing for a look at every turn."

    def _label(self, key: Key) -> str:
        return verdicts.label(self._by, key) or "simulated"

    def _details(self) -> Iterator[Part]:
        rows = []
        for key, curve in self._curves.items():
            last = len(curve) - 1
            stride = round_stride(last, max(2, MOST_ROWS_SHOWN // len(self._curves)))
            for turn in sorted({*range(stride, last + 1, stride), self._horizon}):
                point = curve[turn]
                row = [str(turn), f"{point.at_risk:,}", verdicts.share_text(point.alive)]
                exact = [verdicts.percent_text(share) for share in self._exact[turn : turn + 1]]
                rows.append([*[self._label(key)] * len(self._by), *row, *exact])
        head = [*map(str.capitalize, self._by), "Own turn", "At risk", "Alive after it"]
        yield PageTable([*head, "Exact"] if self._exact else head, rows, "<" * len(self._by))
        if self._advice:
            yield Quiet(self._advice)

    def _method(self) -> str:
        return (
            "This is the Kaplan-Meier estimate. A player is censored on winning, or when the game "
            "ends otherwise, so late turns describe those who are still hunting. "
            f"{allowing_for(math.comb(len(self._curves), 2))}"
        ).strip()

    def _chart(self, ax: Axes | None) -> Chart | Axes:
        from ghoulash_lab.studies.questions import pictures

        curves = {self._label(k): [point.alive for point in c] for k, c in self._curves.items()}
        subtitle = f"{self._setup} Kaplan-Meier, with a win as censoring, and 95% intervals."
        return pictures.chart(
            ax, self._title, subtitle, lambda on: pictures.survival(on, curves, self._exact), 4.3
        )


def _last_sound_turn(lives: pl.DataFrame) -> int:
    """In a small study, a quarter of the deals must do."""
    ends = lives.group_by("deal").agg(pl.col("turn").max())["turn"].sort(descending=True)
    return int(ends[min(FEWEST_AT_RISK - 1, len(ends) // 4)])
