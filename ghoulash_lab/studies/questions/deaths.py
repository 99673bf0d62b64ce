"""What kills the players, and how long do they stay alive?"""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ghoulash_lab.engine.scoring import Hazards
from ghoulash_lab.probability.numerals import how_many, round_stride
from ghoulash_lab.probability.page import PageTable, Part, Quiet
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import (
    INTERVAL,
    SHARE,
    Deals,
    Interval,
    Key,
    Mean,
    clear_gaps,
    frame,
    means,
    tabulated,
)
from ghoulash_lab.studies.report import Axes, Chart, Finding, allowing_for
from ghoulash_lab.studies.verdicts import CANNOT_TELL, UNDECIDED, amount_text

ANY = "any"
# A curve ends where fewer deals than this still have a player in the game.
FEWEST_AT_RISK = 20
MOST_ROWS_SHOWN = 8


class CausesOfDeath(Finding):
    def __init__(self, study: StudyData, factor: str | None) -> None:
        by = _one_factor(study, factor)
        super().__init__("What kills the players?", study)
        deaths = study.tables["deaths"].select("game", "seat", "cause")
        rows = study.games.join(deaths, on=["game", "seat"], how="left")
        counts = deaths.group_by("cause").len().sort(-pl.col("len").cast(int), "cause")
        flags = {cause: pl.col("cause").eq_missing(cause) for cause in counts["cause"]}
        self._causes = {cause: means(rows, flag, (), SHARE)[()] for cause, flag in flags.items()}
        self._dead = means(rows, pl.col("dead"), (), SHARE)[()]
        self._by, self._keys = by, {name: rows.schema[name] for name in by} | {"cause": pl.String}
        found = {
            cause: means(rows, flag, by, SHARE)
            for cause, flag in ({ANY: pl.col("dead")} | flags).items()
        }
        self._groups = {verdicts.label(by, key): mean for key, mean in found[ANY].items()}
        self._found: dict[Key, Mean] = {
            (*key, cause): found[cause][key] for key in found[ANY] for cause in found
        }
        self._caveat = study.design.caveat(by)
        self._cause_pairs = math.comb(len(self._causes), 2)
        self._group_pairs = math.comb(len(self._groups), 2)

    def _verdict(self) -> str:
        dead = self._dead.interval(self._risk)
        if not self._causes:
            most = verdicts.percent_text(dead.high, verdicts.places_for(dead, scale=100))
            return f"Nobody died, so at most {most} of players do."
        said = [f"{verdicts.share_text(dead)} of players die.", self._chief_cause()]
        return " ".join([*said, self._who_dies() + self._caveat] if self._group_pairs else said)

    def to_polars(self) -> pl.DataFrame:
        deaths = (pl.col("estimate") * pl.col("count")).round().cast(pl.Int64)
        return tabulated(self._found, self._keys, self._risk).with_columns(deaths=deaths)

    def _clear(self, found: dict[str, Mean], pairs: int) -> dict[tuple[str, str], Any]:
        return clear_gaps(found, self._risk * pairs / (self._cause_pairs + self._group_pairs))

    def _chief_cause(self) -> str:
        chief, *others = self._causes
        if not others:
            return f"The only cause seen is {chief!r}."
        gaps = self._clear(self._causes, self._cause_pairs)
        if not all((chief, other) in gaps for other in others):
            return f"We {UNDECIDED} which cause is chief."
        lead = verdicts.points_text(gaps[chief, others[0]])
        return f"The chief cause is {chief!r}, ahead of {others[0]!r} by {lead}."

    def _who_dies(self) -> str:
        gaps = self._clear(self._groups, self._group_pairs)
        if not gaps:
            return f"No {self._by[0]} clearly dies more than another."
        (most, least), gap = max(gaps.items(), key=lambda item: item[1].estimate)
        return f"{verdicts.opening(most)} dies more than {least}, by {verdicts.points_text(gap)}."

    def _details(self) -> Iterator[Part]:
        rows = [
            [
                *([verdicts.label(self._by, key[:-1])] if self._by else []),
                key[-1],
                f"{round(mean.value * mean.count):,} of {mean.count:,}",
                verdicts.share_text(mean.interval(self._risk)),
            ]
            for key, mean in self._found.items()
        ]
        head = [*map(str.capitalize, self._by), "Cause", "Deaths", "Share of players"]
        yield PageTable(head, rows, "<" * len(self._keys))

    def _method(self) -> str:
        comparisons = allowing_for(self._cause_pairs + self._group_pairs)
        return f"The cause is what dealt the last wound. {comparisons}"

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        rows = []
        for (*key, cause), mean in self._found.items():
            who, share = verdicts.label(self._by, tuple(key)), mean.interval(self._risk)
            what = "any cause" if cause == ANY else cause
            look = charts.CALM if cause == ANY else charts.HOLLOW
            label = f"{who}: {what}" if who else what
            rows.append(charts.Row(label, share, f"{share.estimate:.1%}", look, group=who))
        panel = charts.Panel(rows, "Share of players who die", charts.percents, from_zero=True)
        return charts.forest(ax, self._title, f"{self._setup} Lines are 95% intervals.", [panel])


def lives_of(study: StudyData) -> pl.DataFrame:
    """A row a player. `turn` is how many of their own turns had begun when they were last seen."""
    seats = pl.len().over("game")
    deaths = study.tables["deaths"].select("game", "seat", died="turn")
    last_seen = pl.coalesce("died", "turns")
    return study.games.join(deaths, on=["game", "seat"], how="left").with_columns(
        turn=(last_seen - pl.col("seat") + seats - 1) // seats,
        rounds=(pl.col("turns") + seats - 1) // seats,
    )


class _Point(NamedTuple):
    alive: Interval
    # Wider, so as to hold at every turn of every curve at once.
    band: Interval
    at_risk: int
    deaths: int
    deals: int


class Survival(Finding):
    def __init__(self, study: StudyData, factor: str | None) -> None:
        by = _one_factor(study, factor)
        super().__init__("How long does a player stay alive?", study)
        lives, design = lives_of(study), study.design
        self._by, self._keys = by, {name: lives.schema[name] for name in by}
        groups = lives.sort(by).partition_by(by, as_dict=True) if by else {(): lives}
        ends = {key: _last_sound_turn(group) for key, group in groups.items()}
        # One curve is quoted at the median game's end. Several are compared as far as all go.
        rounds = lives["rounds"].sort()[lives.height // 2]
        self._horizon = min(ends.values()) if len(ends) > 1 else min(rounds, *ends.values())
        self._turns_checked = sum(ends.values()) or 1
        self._caveat = design.caveat(by)
        self._heights: dict[str, Mean] = {}
        self._curves = {key: self._follow(key, groups[key], end) for key, end in ends.items()}

        bots = design.bots or design.names
        hazards = Hazards() if study.is_real else study.game.scorer().hazards(bots)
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

    def _verdict(self) -> str:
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
            said = f"{CANNOT_TELL} whether one {self._by[0]} outlives another."
        said += self._caveat * (len(self._curves) > 1)
        return f"{said} {self._agreement()}" if self._exact else said

    def to_polars(self) -> pl.DataFrame:
        rows = [
            (*key, turn, *point.alive, self._exact[turn] if self._exact else None, *point[2:])
            for key, curve in self._curves.items()
            for turn, point in enumerate(curve)
        ]
        counts = {"at_risk": int, "deaths": int, "deals": int}
        return frame(rows, {**self._keys, "turn": int, **INTERVAL, "exact": float, **counts})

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
        return verdicts.label(self._by, key) or ("recorded" if self.is_real else "simulated")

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

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        curves = {self._label(k): [point.alive for point in c] for k, c in self._curves.items()}
        subtitle = f"{self._setup} Kaplan-Meier, with a win as censoring, and 95% intervals."
        return charts.chart(
            ax, self._title, subtitle, lambda on: charts.survival(on, curves, self._exact), 4.3
        )


def _last_sound_turn(lives: pl.DataFrame) -> int:
    """In a small study, a quarter of the deals must do."""
    ends = lives.group_by("deal").agg(pl.col("turn").max())["turn"].sort(descending=True)
    return int(ends[min(FEWEST_AT_RISK - 1, len(ends) // 4)])


class _Turn(NamedTuple):
    turn: int
    alive: Mean
    at_risk: int
    deaths: int
    deals_at_risk: int


def kaplan_meier(lives: pl.DataFrame) -> Iterator[_Turn]:
    """`lives` has a row a player: the `deal`, the last `turn` seen, and whether then `dead`.

    A deal's pull is its part in the first-order change of the product. With one player to a deal,
    the pulls' squares add up to Greenwood's variance.
    """
    deals = Deals(lives)
    at_risk, alive, drift = deals.sizes.copy(), 1.0, np.zeros(len(deals.numbers))
    leaving = lives.partition_by("turn", as_dict=True)
    for turn in range(max(lives["turn"]) + 1):
        last_seen = leaving.get((turn,), lives.clear())
        dying = deals.count(last_seen.filter("dead")["deal"])
        players, deaths = int(at_risk.sum()), int(dying.sum())
        alive *= 1 - deaths / players
        if 0 < deaths < players:
            drift -= (dying - at_risk * deaths / players) / (players - deaths)
        mean = Mean(alive, lives.height, deals.numbers, alive * drift, SHARE)
        yield _Turn(turn, mean, players, deaths, int(np.count_nonzero(at_risk)))
        at_risk -= deals.count(last_seen["deal"])


def _one_factor(study: StudyData, by: object) -> list[str]:
    """`by` as columns to group on: none, or one."""
    return [] if by is None else study.design.factors([by])
