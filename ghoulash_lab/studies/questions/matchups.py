"""Which character has the better of which?"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError, known_keywords, whole_number
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import MAX_GAMES, seatings
from ghoulash_lab.studies.estimates import Mean
from ghoulash_lab.studies.questions import pairs, rerun
from ghoulash_lab.studies.questions.finding import Finding, in_words, need_rotation
from ghoulash_lab.studies.verdicts import FAVOURED, UNDECIDED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

    from ghoulash_lab.studies.study import Study


@known_keywords
def matchups(study: Study, duels: int | None = None) -> Finding:
    """How often each character finishes ahead of each other one.

    With `duels`, each pair plays that many new games at a table for two.
    """
    names = list(dict.fromkeys(study._design.characters))
    if not names:
        raise OptionError(f"{study.game.title} has no characters. To compare bots, use gl.ladder.")
    if len(names) == 1:
        raise OptionError(f"Every seat is {names[0]}. Seat different characters to compare them.")
    if duels is None:
        need_rotation(study, "matchups")
        return _Matchups([study], names, duels=False)
    games = whole_number("duels", duels, 1, MAX_GAMES)
    if len(set(study.bots)) > 1:
        raise OptionError("Duels need one bot in every seat, and this study has several.")
    bot, lab = rerun.bots_of(study, "matchups")[0], rerun.lab_of(study)
    tables = seatings(catalog.game(study.game, players=2))
    runs = [lab.run(tables[pair], bot) for pair in itertools.combinations(names, 2)]
    played = lab.studies(runs, games, margin=study.margin, label="duels")
    return _Matchups(played, names, duels=True)


class _Matchups(Finding):
    def __init__(self, studies: list[Study], names: list[str], duels: bool) -> None:
        super().__init__("Who has the better of whom?", studies[0])
        standing = [pl.col("share")]
        if duels:
            self._setup = self._setup.replace(". Bots", " a pair, alone at the table. Bots", 1)
            self._games *= len(studies)
            self.assumptions = tuple(dict.fromkeys(a for s in studies for a in s.assumptions))
        else:
            standing += [~pl.col("dead"), pl.col("points")]
        found: dict[pairs.Pair, Mean] = {}
        for study in studies:
            found |= pairs.head_to_head(study.games, "character", standing)
        self._deed = "beats" if duels else "finishes ahead of"
        self._duels, self._names = duels, pairs.ranked(found, names)
        self._records = pairs.records(found, self._names, self._risk, self._margin)

    def verdict(self) -> str:
        said = []
        for name in self._names:
            own = (r for r in self._records.values() if r.one == name)
            if beaten := [record.other for record in own if record.verdict == FAVOURED]:
                said.append(f"{verdicts.opening(name)} is favoured against {in_words(beaten)}.")
        fair = sum(r.edge.within(self._margin) for r in self._records.values()) // 2
        clear = sum(record.verdict == FAVOURED for record in self._records.values())
        doubted = pairs.count_pairs(self._names) - fair - clear
        if fair:
            some = how_many(fair, "pair is", "pairs are") if said or doubted else "Every pair is"
            said.append(f"{some} {verdicts.fair_within(self._margin)} points.")
        if doubted and not said:
            return f"{verdicts.opening(UNDECIDED)}: nobody clearly has the better of anybody."
        if doubted:
            said.append(f"For {how_many(doubted, 'other pair')}, we {UNDECIDED}.")
        return " ".join(said)

    def to_polars(self) -> pl.DataFrame:
        return pairs.table_of(self._records.values(), "character")

    def _details(self) -> Iterator[Part]:
        listed = map(self._records.get, itertools.combinations(self._names, 2))
        rows = [
            [r.one, r.other, verdicts.share_text(r.interval), f"{r.ahead.count:,}", r.verdict]
            for r in listed
            if r
        ]
        yield PageTable(["Character", self._deed, "How often", "Of", "Verdict"], rows, "<<>><")

    def _method(self) -> str:
        rule = "Ahead means winning, or else living, or else having more points. "
        return (
            f"{pairs.allowance(self._names)}"
            f"{'' if self._duels else rule}Level and truncated games are not among the counts."
        )

    def _chart(self, ax: Axes | None) -> Chart | Axes:
        from ghoulash_lab.studies.questions import pictures

        key = f"How often the row {self._deed} the column. Only a clear edge has an arrow."
        size = 1.9 + 0.62 * len(self._names)
        return pictures.chart(ax, self._title, f"{self._setup} {key}", self._draw, size)

    def _draw(self, ax: Axes) -> None:
        from ghoulash_lab.studies.questions import pictures

        pictures.crosstable(ax, self._names, self._records)
