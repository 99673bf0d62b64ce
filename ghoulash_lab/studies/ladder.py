"""`ladder`: how much does skill matter? Every bot plays every other, or the same deals alone."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike
from ghoulash_lab.errors import OptionError, known_keywords, shown, unboxed
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import read_games
from ghoulash_lab.studies.estimates import SHARE, Interval, clear_gaps, means
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.report import Axes, Chart, Finding, allowing_for, in_words
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.verdicts import CANNOT_TELL, EVEN, FAVOURED, MARGIN
from ghoulash_lab.workers import Pool

# Every game has these, and they are quick.
USUAL_BOTS = ("random", "greedy")


@known_keywords
def ladder(
    game: catalog.GameLike,
    bots: Sequence[BotLike] | None = None,
    games: int = 400,
    *,
    seed: int | None = None,
    margin: float = MARGIN,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Finding:
    """Rank `bots` by `games` between each pair. By default: `random` and `greedy`.

    In a game for one, each bot plays the same `games` deals alone, and the table has `bot`,
    `win_rate`, `low`, `high` and `deals`. The other arguments are as for `simulate`.
    """
    rules = catalog.game(game)
    games, margin = read_games(games), verdicts.fraction("margin", margin)
    bots = USUAL_BOTS if bots is None else unboxed(bots)
    if not isinstance(bots, list | tuple) or len(bots) < 2:
        raise OptionError(f"bots must be a list of 2 or more bots, not {shown(bots)}.")
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    names = [lab.run(rules, [bot] * rules.players).design.names[0] for bot in bots]
    for name in (name for name in names if names.count(name) > 1):
        raise OptionError(f"Two of the bots are called {name!r}. Give each its own name.")
    if rules.players == 1:
        alone = [lab.run(rules, [bot]) for bot in bots]
        return _SoloLadder(lab.studies(alone, games, margin=margin, label="ladder"), names)
    runs = [
        lab.run(rules, [pair[seat % 2] for seat in range(rules.players)])
        for pair in itertools.combinations(bots, 2)
    ]
    return _Ladder(lab.studies(runs, games, margin=margin, label="ladder"), names)


def elo_gap(share: float) -> float:
    """The difference in Elo ratings at which the stronger is expected to take this share."""
    if 0 < share < 1:
        return 400 * math.log10(share / (1 - share))
    return math.inf if share else -math.inf


class _Ladder(Finding):
    def __init__(self, studies: list[StudyData], names: list[str]) -> None:
        first = studies[0]
        super().__init__("How much does skill matter?", first)
        self._bots = ()  # its verdict is all about them
        self._games *= len(studies)
        self._setup = (
            f"{first.game.title}, {how_many(len(first), 'game')} a pair; "
            f"{how_many(first.deals, 'deal')}; seed {first.design.seed}."
        )
        self._seats = first.game.players
        found = verdicts.head_to_head([study.games for study in studies], "bot", [pl.col("share")])
        self._names, self._records = verdicts.ranking(found, names, self._risk, self._margin)
        downwards = itertools.combinations(self._names, 2)
        self._listed = [self._records[pair] for pair in downwards if pair in self._records]

    def _verdict(self) -> str:
        clear = [record for record in self._records.values() if record.verdict == FAVOURED]
        if not clear:
            fair = sum(record.edge.within(self._margin) for record in self._listed)
            if fair == verdicts.count_pairs(self._names):
                return f"Every pair of these bots is {verdicts.fair_within(self._margin)} points."
            return f"{CANNOT_TELL}: no bot clearly beats another."
        widest = max(clear, key=lambda record: record.interval.low)
        said = (
            f"Skill matters: {widest.one} beats {widest.other} "
            f"{verdicts.share_text(widest.interval)} of the time."
        )
        if len(self._names) == 2:
            return said
        beaten = {(record.one, record.other) for record in clear}
        steps = [f"{a} over {b}" for a, b in itertools.pairwise(self._names) if (a, b) in beaten]
        if len(steps) == len(self._names) - 1:
            rungs = "Every step is clear."
        elif steps:
            rungs = f"Of its steps, only {in_words(steps)} {'are' if steps[1:] else 'is'} clear."
        else:
            rungs = "No single step is clear."
        return f"{said} From the top, the ladder is {in_words(self._names)}. {rungs}"

    def to_polars(self) -> pl.DataFrame:
        gaps = [tuple(map(elo_gap, record.interval)) for record in self._listed]
        schema = dict.fromkeys(("elo", "elo_low", "elo_high"), pl.Float64)
        return verdicts.pairs_table(self._listed, "bot").hstack(
            pl.DataFrame(gaps, schema, orient="row")
        )

    def _details(self) -> Iterator[Part]:
        rows = [
            [r.one, r.other, verdicts.share_text(r.interval), _elo_text(r.interval), r.verdict]
            for r in self._listed
        ]
        yield PageTable(["Bot", "beats", "How often", "Elo gap", "Verdict"], rows, "<<>><")

    def _method(self) -> str:
        seating = " The two take alternate seats, and are compared seat by seat."
        allowance = verdicts.allowing_for_pairs(self._names)
        counted = f"{allowance}Only games that one of the two won are counted."
        return counted + seating * (self._seats > 2)

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        if not self._listed:
            raise OptionError("No game had a winner, so there is nothing to plot.")
        rows = [
            charts.Row(
                f"{record.one} over {record.other}",
                record.interval,
                f"{record.interval.estimate:.1%}  {record.verdict}",
                charts.look_for(record.edge, record.edge.within(self._margin)),
                group=record.one,
            )
            for record in self._listed
        ]
        band = EVEN - self._margin, EVEN + self._margin
        panel = charts.Panel(rows, "Share of the wins", charts.shares, EVEN, band)
        key = "The bot with the best record is at the top. The intervals hold together at 95%."
        return charts.forest(ax, self._title, f"{self._setup} {key}", [panel])


def _elo_text(share: Interval) -> str:
    gap, low, high = (verdicts.signed(elo_gap(end), 0) for end in share)
    return f"{low} or more" if share.estimate == 1 else f"{gap} ({low} to {high})"


class _SoloLadder(Finding):
    def __init__(self, studies: list[StudyData], names: list[str]) -> None:
        first = studies[0]
        super().__init__("How much does skill matter?", first)
        self._bots = ()  # its verdict is all about them
        self._games *= len(studies)
        self._setup = (
            f"{first.game.title}, {how_many(len(first), 'game')} a bot; seed {first.design.seed}."
        )
        wins = [means(study.games, pl.col("share"), (), SHARE)[()] for study in studies]
        self._wins = dict(sorted(zip(names, wins, strict=True), key=lambda pair: -pair[1].value))
        self._rates = {name: mean.interval(self._risk) for name, mean in self._wins.items()}
        self._clear = clear_gaps(self._wins, self._risk)

    def _verdict(self) -> str:
        if not self._clear:
            return f"{CANNOT_TELL}: no bot clearly wins more than another."
        (one, other), gap = max(self._clear.items(), key=lambda pair: pair[1].low)
        said = f"Skill matters: {one} wins more often than {other}, by {verdicts.points_text(gap)}."
        if len(self._wins) == 2:
            return said
        steps = [pair in self._clear for pair in itertools.pairwise(self._wins)]
        return (
            f"{said} From the top, the ladder is {in_words(self._wins)}. "
            f"Clear steps: {sum(steps)} of {len(steps)}."
        )

    def to_polars(self) -> pl.DataFrame:
        rows = [(name, *rate, len(self._wins[name].deals)) for name, rate in self._rates.items()]
        return pl.DataFrame(rows, ["bot", "win_rate", "low", "high", "deals"], orient="row")

    def _details(self) -> Iterator[Part]:
        rows = [[name, verdicts.share_text(rate)] for name, rate in self._rates.items()]
        yield PageTable(["Bot", "Wins"], rows, "<>")

    def _method(self) -> str:
        return f"Bots are compared deal by deal. {allowing_for(math.comb(len(self._wins), 2))}"

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        rows = [
            charts.Row(name, rate, f"{rate.estimate:.1%}", charts.CALM)
            for name, rate in self._rates.items()
        ]
        panel = charts.Panel(rows, "Win rate", charts.percents)
        return charts.forest(ax, self._title, f"{self._setup} Lines are 95% intervals.", [panel])
