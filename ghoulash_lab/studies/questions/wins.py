"""Who wins? By seat, and each character against each other one."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part, Text
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import read_games, seatings
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.league import League
from ghoulash_lab.studies.report import (
    ADJUSTED,
    Axes,
    Chart,
    Finding,
    allowing_for,
    assumptions_of,
    in_words,
    rates_page_table,
)
from ghoulash_lab.studies.verdicts import CANNOT_TELL, FAVOURED, UNDECIDED


class SeatAdvantage(Finding):
    def __init__(self, study: StudyData) -> None:
        if study.game.players < 2:
            raise OptionError(
                f"{study.game.title} has one seat, so there is none to compare it with."
            )
        _need_rotation(study, "seat_advantage")
        super().__init__("Does the seat matter?", study)
        self._rates, self._comparisons = study.rates(["seat"]), study.comparisons()
        self._table = verdicts.rates_table(study.games, ["seat"], self._rates)
        self._shown = rates_page_table(study, "seat")
        self._caveat = study.rates_caveat(["seat"])

    def _verdict(self) -> str:
        return verdicts.sentence(self._rates, "seat", self._margin) + self._caveat

    def to_polars(self) -> pl.DataFrame:
        return self._table.clone()

    def _details(self) -> Iterator[Part]:
        yield self._shown
        if self.is_real:  # whose last seat may differ from game to game
            return
        first, *_, last = self._rates
        gap = first.wins.minus(last.wins).interval(self._risk)
        yield Text(f"Moving first, less moving last: {verdicts.points_text(gap)}.")

    def _method(self) -> str:
        adjusted = f"{ADJUSTED} " * self.is_real
        return (
            f"{adjusted}An edge is a win rate less a fair share. {allowing_for(self._comparisons)}"
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        rates = [("seat", rate) for rate in self._rates]
        return charts.win_rates(ax, self._title, self._setup, rates, self._margin)


def matchups(study: StudyData, lab: Lab, duels: int | None) -> Finding:
    names = list(dict.fromkeys(study.design.characters))
    if not names:
        raise OptionError(f"{study.game.title} has no characters. To compare bots, use gl.ladder.")
    if len(names) == 1:
        raise OptionError(f"Every seat is {names[0]}. Seat different characters to compare them.")
    if duels is None:
        _need_rotation(study, "matchups")
        return _Matchups([study], names, duels=False)
    games = read_games(duels, "duels")
    if len(set(study.design.names)) > 1:
        raise OptionError("Duels need one bot in every seat, and this study has several.")
    bot = lab.bots_of(study, "matchups")[0]
    tables = seatings(catalog.game(study.game, players=2))
    alone = replace(study.design, rotate=True, cast=())
    runs = [lab.run_like(alone, tables[pair], bot) for pair in itertools.combinations(names, 2)]
    played = lab.studies(runs, games, margin=study.margin, label="duels")
    return _Matchups(played, names, duels=True)


class _Matchups(Finding):
    def __init__(self, studies: list[StudyData], names: list[str], duels: bool) -> None:
        super().__init__("Who has the better of whom?", studies[0])
        standing = [pl.col("share")]
        if duels:
            self._setup = self._setup.replace(". Bots", " a pair, alone at the table. Bots", 1)
            self._games *= len(studies)
            self.assumptions = assumptions_of(studies)
        else:
            standing += [~pl.col("dead"), pl.col("points")]
        self._deed = "beats" if duels or self.is_real else "finishes ahead of"
        self._duels = duels
        if isinstance(league := studies[0], League):
            found = league.strengths.pairs("character") if league.strengths else {}
        else:
            found = verdicts.head_to_head([study.games for study in studies], "character", standing)
        self._names, self._records = verdicts.ranking(found, names, self._risk, self._margin)

    def _verdict(self) -> str:
        said = []
        for name in self._names:
            own = (r for r in self._records.values() if r.one == name)
            if beaten := [record.other for record in own if record.verdict == FAVOURED]:
                said.append(f"{verdicts.opening(name)} is favoured against {in_words(beaten)}.")
        fair = sum(r.edge.within(self._margin) for r in self._records.values()) // 2
        clear = sum(record.verdict == FAVOURED for record in self._records.values())
        doubted = verdicts.count_pairs(self._names) - fair - clear
        if fair:
            some = how_many(fair, "pair is", "pairs are") if said or doubted else "Every pair is"
            said.append(f"{some} {verdicts.fair_within(self._margin)} points.")
        if doubted and not said:
            return f"{CANNOT_TELL}: nobody clearly has the better of anybody."
        if doubted:
            said.append(f"For {how_many(doubted, 'other pair')}, we {UNDECIDED}.")
        return " ".join(said)

    def to_polars(self) -> pl.DataFrame:
        return verdicts.pairs_table(self._records.values(), "character")

    def _details(self) -> Iterator[Part]:
        listed = map(self._records.get, itertools.combinations(self._names, 2))
        rows = [
            [r.one, r.other, verdicts.share_text(r.interval), f"{r.ahead.count:,}", r.verdict]
            for r in listed
            if r
        ]
        yield PageTable(["Character", self._deed, "How often", "Of", "Verdict"], rows, "<<>><")

    def _method(self) -> str:
        if self.is_real:
            return (
                f"{verdicts.allowing_for_pairs(self._names)}Each figure is a share of the games "
                "that either would win, with equal players and seats. A pair is left out if the "
                "games cannot tell its characters from those."
            )
        rule = "Ahead means winning, or else living, or else having more points. "
        return (
            f"{verdicts.allowing_for_pairs(self._names)}"
            f"{'' if self._duels else rule}Level and truncated games are not among the counts."
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        key = f"How often the row {self._deed} the column. Only a clear edge has an arrow."
        size = 1.9 + 0.62 * len(self._names)

        def draw(on: Axes) -> None:
            charts.crosstable(on, self._names, self._records)

        return charts.chart(ax, self._title, f"{self._setup} {key}", draw, size)


def _need_rotation(study: StudyData, question: str) -> None:
    design = study.design
    if study.is_real:
        return  # its win rates allow for who sat where
    if not design.rotate and max(len(set(design.names)), len(set(design.characters))) > 1:
        raise OptionError(
            f"{question} cannot tell a seat from who sat in it, since nobody changed seats. "
            "Simulate again without rotate=False."
        )
