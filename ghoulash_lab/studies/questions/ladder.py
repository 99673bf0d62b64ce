"""How much does skill matter? Every bot plays every other."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike
from ghoulash_lab.errors import OptionError, known_keywords, shown, unboxed, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import MAX_GAMES
from ghoulash_lab.studies.estimates import Interval, Mean
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.questions import pairs
from ghoulash_lab.studies.questions.finding import Finding, in_words
from ghoulash_lab.studies.questions.solo_ladder import SoloLadder
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.verdicts import FAVOURED, MARGIN, UNDECIDED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

MOST_BOTS = 12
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

    In a game for one, each bot plays the same `games` deals alone.
    """
    rules = catalog.game(game)
    games, margin = whole_number("games", games, 1, MAX_GAMES), verdicts.fraction("margin", margin)
    bots = USUAL_BOTS if bots is None else unboxed(bots)
    if not isinstance(bots, list | tuple) or not 2 <= len(bots) <= MOST_BOTS:
        raise OptionError(f"bots must be a list of 2 to {MOST_BOTS} bots, not {shown(bots)}.")
    lab = Lab(seed, workers, progress, checkpoint)
    names = [lab.run(rules, [bot] * rules.players).design.names[0] for bot in bots]
    for name in (name for name in names if names.count(name) > 1):
        raise OptionError(f"Two of the bots are called {name!r}. Give each its own name.")
    if rules.players == 1:
        alone = [lab.run(rules, [bot]) for bot in bots]
        return SoloLadder(lab.studies(alone, games, margin=margin, label="ladder"), names)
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
    def __init__(self, studies: list[Study], names: list[str]) -> None:
        first = studies[0]
        super().__init__("How much does skill matter?", first)
        self._games *= len(studies)
        self._setup = (
            f"{first.game.title}, {how_many(len(first), 'game')} a pair; "
            f"{how_many(first._deals, 'deal')}; seed {first.seed}."
        )
        self._seats = first.game.players
        found: dict[pairs.Pair, Mean] = {}
        for study in studies:
            found |= pairs.head_to_head(study.games, "bot", [pl.col("share")])
        self._names = pairs.ranked(found, names)
        self._records = pairs.records(found, self._names, self._risk, self._margin)
        downwards = itertools.combinations(self._names, 2)
        self._listed = [self._records[pair] for pair in downwards if pair in self._records]

    def verdict(self) -> str:
        clear = [record for record in self._records.values() if record.verdict == FAVOURED]
        if not clear:
            fair = sum(record.edge.within(self._margin) for record in self._listed)
            if fair == pairs.count_pairs(self._names):
                return f"Every pair of these bots is {verdicts.fair_within(self._margin)} points."
            return f"{verdicts.opening(UNDECIDED)}: no bot clearly beats another."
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
        return pairs.table_of(self._listed, "bot").hstack(pl.DataFrame(gaps, schema, orient="row"))

    def _details(self) -> Iterator[Part]:
        rows = [
            [r.one, r.other, verdicts.share_text(r.interval), _elo_text(r.interval), r.verdict]
            for r in self._listed
        ]
        yield PageTable(["Bot", "beats", "How often", "Elo gap", "Verdict"], rows, "<<>><")

    def _method(self) -> str:
        seating = " The two take alternate seats, and are compared seat by seat." * (
            self._seats > 2
        )
        allowance = pairs.allowance(self._names)
        return f"{allowance}Only games that one of the two won are counted.{seating}"

    def _chart(self, ax: Axes | None) -> Chart | Axes:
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
        band = pairs.EVEN - self._margin, pairs.EVEN + self._margin
        panel = charts.Panel(rows, "Share of the wins", charts.shares, pairs.EVEN, band)
        key = "The bot with the best record is at the top. The intervals hold together at 95%."
        return charts.forest(ax, self._title, f"{self._setup} {key}", [panel])


def _elo_text(share: Interval) -> str:
    gap, low, high = (verdicts.signed(elo_gap(end), 0) for end in share)
    return f"{low} or more" if share.estimate == 1 else f"{gap} ({low} to {high})"
