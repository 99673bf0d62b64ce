"""`survey`: different games side by side, on length, luck and deadliness."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.bots import SLIPS_ONE_IN
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, known_keywords, one_of, shown
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Footnote, Page, PageTable, Quiet, Text, Title
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import STOPS, read_games
from ghoulash_lab.studies.estimates import RISK, Interval, Mean, clear_gaps, tabulated
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.report import (
    FEW_DEALS,
    OF_BOTS,
    Axes,
    Chart,
    Report,
    assumptions_of,
    in_words,
    played_by,
    with_caveat,
)
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.verdicts import EVEN, amount_text
from ghoulash_lab.workers import Pool

RIVALS = ("careless", "greedy")


@dataclass(frozen=True, slots=True)
class _Wording:
    question: str
    axis: str
    more: str


_MEASURES = {
    "length": _Wording("How long is each game?", "Length: turns, of all players", "longer"),
    "luck": _Wording(
        "How often does the worse player win?", "Luck: wins of the worse bot", "luckier"
    ),
    "deadliness": _Wording("How many players die?", "Deadliness: players who die", "deadlier"),
}


@known_keywords
def survey(
    rules: Sequence[catalog.GameLike] | Mapping[str, catalog.GameLike],
    games: int = 400,
    *,
    seed: int | None = None,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Survey:
    """Measure the length, luck and deadliness of each game in a list, or in a mapping by name.

    Each plays `games` between `greedy` bots, and as many between `greedy` and `careless`. Luck is
    the share of those that `careless` wins: 50% where choices count for nothing.
    """
    named, games = _named(rules), read_games(games)
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    runs = [
        lab.run(game, [bots[seat % 2] for seat in range(game.players)])
        for game in named.values()
        for bots in (("greedy", "greedy"), RIVALS)
    ]
    studies = lab.studies(runs, games, label="survey")
    return Survey(dict(zip(named, studies[::2], strict=True)), studies[1::2])


def _named(rules: object) -> dict[str, AnyGame]:
    if not isinstance(rules, list | tuple | Mapping) or len(rules) < 2:
        raise OptionError(f"survey takes a list of 2 or more games, not {shown(rules)}.")
    games = [catalog.game(it) for it in (rules.values() if isinstance(rules, Mapping) else rules)]
    names = list(map(str, rules)) if isinstance(rules, Mapping) else [it.title for it in games]
    for name, game in zip(names, games, strict=True):
        if names.count(name) > 1:
            raise OptionError(
                f"Two of the games are called {shown(name)}. Name each, as in "
                "survey({'short': ..., 'long': ...})."
            )
        if game.players == 1:
            raise OptionError(f"{shown(name)} is for one player, and luck takes two. Leave it out.")
    return dict(zip(names, games, strict=True))


class Survey(Report):
    """`studies` holds each game's study between `greedy` bots, by name."""

    def __init__(self, studies: dict[str, StudyData], uneven: Sequence[StudyData]) -> None:
        self.studies = {name: Study(data) for name, data in studies.items()}
        self.assumptions = assumptions_of(studies.values())
        records = (
            verdicts.head_to_head([study.games], "bot", [pl.col("share")]) for study in uneven
        )
        self._found: dict[str, dict[str, Mean]] = {
            "length": {name: study.figures["turns"].mean for name, study in studies.items()},
            # A game that nobody ever won has none.
            "luck": {n: won[RIVALS] for n, won in zip(studies, records, strict=True) if won},
            "deadliness": {name: study.figures["deaths"].mean for name, study in studies.items()},
        }
        first = uneven[0]
        self._games, self._deals = len(first), min(study.deals for study in uneven)
        self._setup = (
            f"{how_many(len(first), 'game')} for each figure; seed {first.design.seed}. "
            f"{STOPS[first.stopped]}"
        ).strip()

    def verdict(self, measure: str | None = None) -> str:
        """The clear differences in `"length"`, `"luck"` or `"deadliness"`, or in all three."""
        return self._verdict(measure) + played_by(RIVALS[::-1])

    def _verdict(self, measure: str | None = None) -> str:
        if measure is None:
            return " ".join(map(self._verdict, _MEASURES))
        measure = one_of("measure", measure, _MEASURES)
        below: dict[str, list[str]] = {}
        for higher, lower in clear_gaps(self._found[measure], RISK / len(_MEASURES)):
            below.setdefault(higher, []).append(lower)
        more = _MEASURES[measure].more
        said = [f"{name} is {more} than {in_words(others)}." for name, others in below.items()]
        return " ".join(said) or f"No game is clearly {more} than another."

    def summary(self) -> Page:
        rows = [[name, *(self._text(it, name) for it in _MEASURES)] for name in self.studies]
        comparisons = len(_MEASURES) * math.comb(len(self.studies), 2)
        method = (
            "Turns and deaths are between greedy bots. Luck is the share of wins that careless "
            f"takes from greedy; it plays as greedy does, but one choice in {SLIPS_ONE_IN} is at "
            "random. Intervals are at 95%, and take a deal as one trial. Verdicts allow for "
            f"{how_many(comparisons, 'comparison')}."
        )
        if self._deals < FEW_DEALS:
            method += " With so few deals, the intervals are rough."
        lines = ((name, quiet_line(study.assumptions)) for name, study in self.studies.items())
        return Page(
            [
                Title("Length, luck and deadliness"),
                Quiet(self._setup),
                PageTable(["Game", "Turns", "Luck", "Players who die"], rows, "<>>>"),
                *(Text(self._verdict(measure)) for measure in _MEASURES),
                Footnote(f"{method} {OF_BOTS}"),
                *(Footnote(f"{name}. {line}") for name, line in lines if line),
            ]
        )

    def to_polars(self) -> pl.DataFrame:
        found = {(n, it): mean for it, means in self._found.items() for n, mean in means.items()}
        return tabulated(found, {"game": pl.String, "measure": pl.String}, RISK)

    @with_caveat
    @known_keywords
    def plot(self, measure: str | None = None, *, ax: Axes | None = None) -> Chart:
        """One measure, or all three. Given `ax`, draw one measure there."""
        from ghoulash_lab.studies import charts

        if measure is None and ax is not None:
            raise OptionError("One ax holds one measure. Say which, as in plot('luck', ax=ax).")
        measures = list(_MEASURES) if measure is None else [one_of("measure", measure, _MEASURES)]
        panels = [
            charts.Panel(
                [
                    charts.Row(name, self._interval(it, name), self._text(it, name), charts.CALM)
                    for name in self._found[it]
                ],
                _MEASURES[it].axis,
                charts.plain if it == "length" else charts.shares,
                EVEN if it == "luck" else None,
                from_zero=True,
            )
            for it in measures
            if self._found[it]
        ]
        if not panels:
            raise OptionError("No game had a winner, so there is nothing to plot.")
        title = _MEASURES[measures[0]].question if measure else "Length, luck and deadliness"
        key = " With a luck of 50%, choices would count for nothing." * ("luck" in measures)
        return charts.forest(ax, title, f"{self._setup} Lines are 95% intervals.{key}", panels)

    def _interval(self, measure: str, name: str) -> Interval:
        return self._found[measure][name].interval()

    def _text(self, measure: str, name: str) -> str:
        if name not in self._found[measure]:
            return "no winner"
        interval = self._interval(measure, name)
        return amount_text(interval) if measure == "length" else verdicts.share_text(interval)

    def __repr__(self) -> str:
        return f"Survey({list(self.studies)!r}, games={self._games})"
