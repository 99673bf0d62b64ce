"""Many games between bots, as users handle them."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from ghoulash_lab.errors import OptionError, known_keywords, one_of, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page
from ghoulash_lab.provenance import Assumption
from ghoulash_lab.replay import Replay
from ghoulash_lab.studies import pages, questions, stopping, storage, verdicts
from ghoulash_lab.studies.caveats import with_caveat
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.estimates import RISK, tabulated
from ghoulash_lab.studies.figures import Figure, figures
from ghoulash_lab.studies.grouping import By, factors_of, means_of, rates_table
from ghoulash_lab.studies.replaying import derive, replay_of
from ghoulash_lab.studies.schemas import DETAILS
from ghoulash_lab.studies.spreadsheet import write_csv
from ghoulash_lab.studies.verdicts import FACTORS, MARGIN, Rate
from ghoulash_lab.workers import Pool

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

LEAST_PILOT = 10  # deals


class Study:
    """The games that `simulate` played. Every figure from it has an interval and a count."""

    def __init__(
        self,
        design: Design,
        records: pl.DataFrame,
        *,
        margin: float = MARGIN,
        looks: int = 1,
        stopped: str = stopping.COMPLETE,
        pool: Pool | None = None,
    ) -> None:
        self.game = design.game
        self.bots = design.names
        self.seed = design.seed
        self.margin = margin
        self.stopped = stopped
        self._design = design
        self._records = records
        # The looks of a sequential test, or the settings of a sweep. They share the risk.
        self._looks = looks
        self._risk = RISK / looks
        self._pool = pool or Pool(1)
        self._details: dict[str, pl.DataFrame] = {}

    def __len__(self) -> int:
        return self._records.height // self.game.players

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What the games rest on that no rulebook prints."""
        return self.game.assumptions

    # Files

    @classmethod
    def load(cls, path: FilePath) -> Study:
        """Open a saved study. It runs no code, and needs neither the bots nor the data files."""
        stored = storage.read(path)
        how: dict[str, Any] = {"margin": stored.margin, "looks": stored.looks}
        return cls(stored.design, stored.records, stopped=stored.stopped, **how)

    def save(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write the games, their logs and how they were played, as one Parquet file.

        Without `overwrite`, it replaces only the same study or a shorter run of it.
        """
        stored = storage.Stored(self._design, self._records, self.margin, self._looks, self.stopped)
        return storage.save(path, stored, overwrite)

    def to_csv(
        self, path: FilePath, table: str | pl.DataFrame = "games", *, overwrite: bool = False
    ) -> Path:
        """Write a table, by name, or any frame. No text in it can become a formula."""
        return write_csv(path, self._table(table), overwrite)

    # Tables

    @property
    def games(self) -> pl.DataFrame:
        """A row for each game and seat."""
        return self._records.drop("log")

    @property
    def turns(self) -> pl.DataFrame:
        """A row for each seat at the end of each turn. Made from the logs when first asked for."""
        return self._detail("turns")

    @property
    def battles(self) -> pl.DataFrame:
        """A row for each battle that was decided."""
        return self._detail("battles")

    @property
    def cards(self) -> pl.DataFrame:
        """A row for each card that entered or left a hand."""
        return self._detail("cards")

    @property
    def deaths(self) -> pl.DataFrame:
        """A row for each death, with its cause."""
        return self._detail("deaths")

    @property
    def visits(self) -> pl.DataFrame:
        """A row for each square that a piece entered."""
        return self._detail("visits")

    def replay(self, number: int) -> Replay:
        """The game with that number in the tables. It needs no bot."""
        number = whole_number("game", number, 0, len(self) - 1)
        return replay_of(self._design, self._records, number)

    # Figures

    @known_keywords
    def win_rates(self, by: By = "seat", *, margin: float | None = None) -> pl.DataFrame:
        """A row for each "seat", "character" or "bot", or for each mix of a list of them.

        A win that is shared counts as its share. `edge` is the win rate less a fair one.
        """
        factors = self._factors(by)
        return rates_table(self._records, factors, self._rates(factors, margin))

    @known_keywords
    def verdict(self, by: By = "seat", *, margin: float | None = None) -> str:
        """In words: somebody is favoured, all are fair within the margin, or we cannot tell yet."""
        factors = self._factors(by)
        noun = factors[0] if len(factors) == 1 else "pairing"
        said = verdicts.sentence(self._rates(factors, margin), noun, self._margin(margin))
        return said + self._design.caveat(factors)

    @known_keywords
    def estimate(
        self,
        value: str | pl.Expr,
        by: By = (),
        *,
        table: str | pl.DataFrame = "games",
    ) -> pl.DataFrame:
        """The mean of a column or an expression: `estimate`, `low`, `high`, `count`, `deals`.

        `table` is a table's name, or any frame made from one that keeps the column `deal`.
        """
        keys, found = means_of(value, by, self._table(table))
        return tabulated(found, keys, self._risk)

    @known_keywords
    def games_needed(
        self,
        *,
        edge: float | None = None,
        precision: float | None = None,
        by: By = "seat",
        power: float = 0.8,
    ) -> int:
        """With this study as a pilot: how many games in all a question needs.

        That is, to call an `edge` of that size with a chance of `power`, or to know each win rate
        to within `precision`.
        """
        if (edge is None) == (precision is None):
            raise OptionError("Give either edge= or precision=, as in edge=0.02 for two points.")
        if self._deals < LEAST_PILOT:
            least = LEAST_PILOT * self._design.block
            raise OptionError(f"A pilot needs {least} games or more, and this has {len(self)}.")
        factors, chance = self._factors(by), verdicts.fraction("power", power, 0.5, 0.999)
        found = self._rates(factors)
        if edge is None:
            reach = verdicts.fraction("precision", precision)
            growth = max(rate.wins.growth_for(reach, RISK) for rate in found)
        elif found[0].verdict is None:
            raise OptionError(f"There is only one {factors[0]}, so no edge. Use precision=.")
        else:
            reach, risk = verdicts.fraction("edge", edge), RISK / self._comparisons(factors)
            growth = max(rate.edge.growth_for(reach, risk, chance) for rate in found)
        return stopping.whole_blocks(growth * len(self), self._design.block)

    # Questions

    seat_advantage = questions.seat_advantage
    matchups = questions.matchups
    game_length = questions.game_length
    causes_of_death = questions.causes_of_death
    survival = questions.survival
    comebacks = questions.comebacks
    heat_map = questions.heat_map
    card_worth = questions.card_worth

    # Faces

    def summary(self) -> Page:
        """The verdicts, the figures and what they rest on: what a notebook shows, for `print`."""
        return pages.study_page(self)

    @with_caveat
    @known_keywords
    def plot(self, by: By | None = None, *, ax: Axes | None = None) -> Chart | Axes:
        """Win rates against a fair share, by everything that varies or by what is named."""
        from ghoulash_lab.studies import charts

        groupings = [[name] for name in self._varied] if by is None else [self._factors(by)]
        found = [(str(factors), rate) for factors in groupings for rate in self._rates(factors)]
        title = self.game.title
        return charts.win_rates(
            ax,
            f"Who wins {title}?" if self.game.players > 1 else f"How often is {title} won?",
            f"{how_many(len(self), 'game')}. {pages.setup_and_changes(self)}",
            found,
            self.margin,
        )

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def __repr__(self) -> str:
        short = "" if self.stopped == stopping.COMPLETE else f", stopped={self.stopped!r}"
        return (
            f"Study({self.game.id!r}, bots={list(self.bots)}, games={len(self)}, "
            f"seed={self.seed}{short})"
        )

    def __getstate__(self) -> dict[str, Any]:
        # Neither a bot from a cell nor a Dask client can be pickled, and neither is needed.
        design = Design(self.game, self.bots, self.seed, self._design.rotate)
        return self.__dict__ | {"_design": design, "_pool": Pool(1)}

    # For the rest of the package

    @functools.cached_property
    def _varied(self) -> list[str]:
        """The factors that differ among the players. With none, the seat stands for the player."""
        return [name for name in FACTORS if self._records[name].n_unique() > 1] or ["seat"]

    @functools.cached_property
    def _figures(self) -> dict[str, Figure]:
        return figures(self._records, self._varied)

    @property
    def _deals(self) -> int:
        return -(-len(self) // self._design.block)

    def _comparisons(self, factors: Sequence[str] = ("seat",)) -> int:
        """All that the summary makes, so that no one table gives a bolder verdict than it does."""
        usual = sum(verdicts.count_comparisons(self._records, [name]) for name in self._varied)
        return max(1, usual, verdicts.count_comparisons(self._records, factors))

    def _rates(self, factors: Sequence[str], margin: float | None = None) -> list[Rate]:
        comparisons = self._comparisons(factors)
        return verdicts.rates(self._records, factors, self._risk, comparisons, self._margin(margin))

    def _margin(self, margin: float | None) -> float:
        return self.margin if margin is None else verdicts.fraction("margin", margin)

    def _factors(self, by: By) -> list[str]:
        return factors_of(self._design, by)

    def _table(self, name: object) -> pl.DataFrame:
        if isinstance(name, pl.DataFrame):
            return name
        table = one_of("table", name, ["games", *DETAILS])
        return self.games if table == "games" else self._detail(table)

    def _detail(self, table: str) -> pl.DataFrame:
        if table not in self._details:
            self._details[table] = derive(table, self._design, self._records, self._pool)
        return self._details[table].clone()
