"""`simulate`, and the `Study` that it gives: many games between bots, as users handle them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.bots import name_and_habits
from ghoulash_lab.errors import OptionError, known_keywords, one_of, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable, Part, Quiet, Step, Text, Title
from ghoulash_lab.provenance import Assumption
from ghoulash_lab.replay import Replay
from ghoulash_lab.studies import storage, verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import (
    COMPLETE,
    LIMIT,
    PRECISE,
    SETTLED,
    STOPS,
    Bots,
    first_look,
    looks_up_to,
    read_games,
    whole_blocks,
)
from ghoulash_lab.studies.estimates import RISK, By, frame, means_of, tabulated
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.league import FILES, League, read_league, tally, troubles
from ghoulash_lab.studies.questions.calibration import Calibration
from ghoulash_lab.studies.questions.cards import card_worth
from ghoulash_lab.studies.questions.deaths import CausesOfDeath, Survival
from ghoulash_lab.studies.questions.heat_map import heat_map
from ghoulash_lab.studies.questions.pace import Comebacks, GameLength
from ghoulash_lab.studies.questions.styles import Styles
from ghoulash_lab.studies.questions.wins import SeatAdvantage, matchups
from ghoulash_lab.studies.recorded import Sources
from ghoulash_lab.studies.report import (
    ADJUSTED,
    FEW_DEALS,
    Axes,
    Chart,
    Finding,
    page,
    played_by,
    rates_page_table,
    setup_line,
    with_caveat,
)
from ghoulash_lab.studies.runs import Run
from ghoulash_lab.studies.tables import TABLES
from ghoulash_lab.studies.verdicts import MARGIN
from ghoulash_lab.workers import Pool

USUAL_GAMES = 1000
USUAL_LIMIT = 100_000
LEAST_PILOT = 10  # deals
MOST_CHANGES_NAMED = 8


@known_keywords
def simulate(
    game: catalog.GameLike,
    bots: Bots = "expert",
    games: int | None = None,
    *,
    seed: int | None = None,
    precision: float | None = None,
    until: str | None = None,
    margin: float = MARGIN,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Study:
    """Let bots play many games, with seats and characters rotated over shared deals.

    Args:
        bots: One bot for every seat, or a list with one a seat. A list says how many play.
        games: How many to play (1,000). With `precision` or `until`, it is the limit (100,000).
        seed: Fixes every game. With none, one is drawn and kept as `study.seed`.
        precision: Play until every win rate is known this closely: 0.01 is ±1 point.
        until: Play until the verdict on "seat", "character" or "bot" is in.
        margin: How near an equal share counts as fair.
        rotate: With fewer seats than characters, all take turns, or all whom `seats` names. False
            keeps each bot and character in its seat, with a new deal for every game.
        workers: A number of processes, None for one a core, or a Dask client.
        checkpoint: A folder in which finished games are kept, and from which a run resumes. Runs
            can share one. With no `seed`, a run takes that of the last one there.
        progress: Whether to show a bar. By default, one shows in a notebook or a terminal.
    """
    if precision is not None and until is not None:
        raise OptionError("precision and until are two ways to stop. Keep one.")
    games, margin = most_games(games, precision, until), verdicts.fraction("margin", margin)
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    run = lab.run(game, bots, rotate)
    if precision is not None:
        return _until_precise(lab, run, games, verdicts.fraction("precision", precision), margin)
    if until is not None:
        return _until_settled(lab, run, games, until, margin)
    return Study(lab.studies([run], games, margin=margin)[0])


def most_games(games: int | None, precision: float | None, until: str | None) -> int:
    if games is None:
        return USUAL_GAMES if precision is None and until is None else USUAL_LIMIT
    return read_games(games)


def _until_precise(lab: Lab, run: Run, limit: int, precision: float, margin: float) -> Study:
    """Stopping on a width, and not on a result, needs no wider intervals."""
    block = run.design.block
    games, widest = min(limit, first_look(block)), 1.0
    with lab.interruptible():
        while True:
            (study,) = lab.studies([run], games, margin=margin)
            rates = [rate for factor in study.varied for rate in study.rates([factor])]
            widest = max(rate.interval.half_width for rate in rates)
            if lab.stopped or widest <= precision or games == limit:
                break
            # A width falls with the root of the games. Early guesses are rough, so go by steps.
            growth = min(4, 1.02 * (widest / precision) ** 2)
            games = min(limit, whole_blocks(games * growth, block))
    study.stopped = lab.stopped or (PRECISE if widest <= precision else LIMIT)
    return Study(study)


def _until_settled(lab: Lab, run: Run, limit: int, until: str, margin: float) -> Study:
    """The looks are fixed beforehand and share the risk, so stopping at any of them is sound."""
    factors = run.design.factors(until, "until")
    if any(len(run.design.sitters[factor]) < 2 for factor in factors):
        raise OptionError(f"until={until!r} has only one to compare. Use precision= instead.")
    looks, is_settled = looks_up_to(limit, run.design.block), False
    with lab.interruptible():
        for games in looks:
            (study,) = lab.studies([run], games, margin=margin, looks=len(looks))
            is_settled = verdicts.is_settled(study.rates(factors))
            if lab.stopped or is_settled:
                break
    study.stopped = lab.stopped or (SETTLED if is_settled else LIMIT)
    return Study(study)


class Study:
    """Games from `simulate` or `from_replays`. Every figure from it has an interval and a count."""

    def __init__(self, data: StudyData) -> None:
        self.game = data.game
        self.bots = data.design.names
        self.seed = None if data.is_real else data.design.seed
        self.data = data

    def __len__(self) -> int:
        return len(self.data)

    @property
    def is_real(self) -> bool:
        """Whether it is of recorded games. Then `bots` is empty, and `seed` is None."""
        return self.data.is_real

    @property
    def habits(self) -> dict[str, dict[str, str]]:
        """The habits that were changed, for each of `bots` that has any."""
        return {name: name_and_habits(full)[1] for name, full in self.data.design.habits}

    @property
    def margin(self) -> float:
        """How near an equal share counts as fair."""
        return self.data.margin

    @property
    def stopped(self) -> str:
        """Why the run ended.

        It is "complete", "precise", "settled" or "limit"; or, for a run that was cut short,
        "interrupted", "worker died" or "bot failed".
        """
        return self.data.stopped

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What the games rest on that no rulebook prints."""
        return self.data.design.assumptions

    # Files

    @classmethod
    @known_keywords
    def from_replays(
        cls,
        sources: Sources,
        *,
        game: str | None = None,
        workers: Any = None,
        progress: bool | None = None,
    ) -> Study:
        """Recorded games as a study. Its tables gain `player`, `file`, `players` and `rules`.

        Args:
            sources: A folder, a pattern such as "games/*.txt", or a list of those, of files and of
                replays. "bot-league" is a bundled sample, which bots played.
            game: Which game to read, such as "last-game", if there are several.
            workers: As for `simulate`. So is `progress`.
        """
        return cls(read_league(sources, game, Pool.of(workers, progress)))

    @property
    def files(self) -> pl.DataFrame:
        """For recorded games: a row for each file, with its `game` in the other tables.

        `status` is "counted", "unfinished", "copy", "unreadable" or "ignored", and `note` says why.
        """
        return self.data.files.clone() if isinstance(self.data, League) else frame([], FILES)

    @known_keywords
    def where(
        self,
        *,
        players: int | Sequence[int] | None = None,
        rules: By | None = None,
        player: By | None = None,
    ) -> Study:
        """For recorded games: those with so many players, by these rules, or with this player.

        Each may be a list, of which any will do. The games are numbered afresh.
        """
        wanted = {"players": players, "rules": rules, "player": player}
        if not isinstance(self.data, League):
            raise OptionError("where is for recorded games. Filter this study's tables instead.")
        return Study(self.data.where({k: v for k, v in wanted.items() if v is not None}))

    @classmethod
    def load(cls, path: FilePath) -> Study:
        """Open a saved study. It runs no code, and needs neither the bots nor the data files."""
        return cls(storage.read(path))

    def save(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write the games, their logs and how they were played, as one Parquet file.

        Without `overwrite`, it replaces only the same study or a shorter run of it.
        """
        return storage.save(path, self.data, overwrite)

    def to_csv(
        self, path: FilePath, table: str | pl.DataFrame = "games", *, overwrite: bool = False
    ) -> Path:
        """Write a table, by name, or any frame. No text in it can become a formula."""
        return storage.write_csv(path, self._table(table), overwrite)

    # Tables

    @property
    def games(self) -> pl.DataFrame:
        """A row for each game and seat.

        `outcome` is "win", "tie", "loss" or "truncated", and `reason` is why the game ended.
        `turns` counts every player's. `points` are Victory Points, destroyed Ghouls on paper, the
        goal's items on a grid that has some, or pounds in the City.
        """
        return self.data.games

    @property
    def turns(self) -> pl.DataFrame:
        """A row for each seat at the end of each turn. Made from the logs when first asked for."""
        return self.data.tables["turns"]

    @property
    def battles(self) -> pl.DataFrame:
        """A row for each battle that was decided."""
        return self.data.tables["battles"]

    @property
    def cards(self) -> pl.DataFrame:
        """A row for each card that entered or left a hand.

        `event` is "drawn", "stolen" (the thief's gain), "played", "discarded", or "lost" (to a
        wound or a thief).
        """
        return self.data.tables["cards"]

    @property
    def deaths(self) -> pl.DataFrame:
        """A row for each death, with its cause."""
        return self.data.tables["deaths"]

    @property
    def visits(self) -> pl.DataFrame:
        """A row for each square that a piece entered; in The Last Game, where a move ended."""
        return self.data.tables["visits"]

    @property
    def actions(self) -> pl.DataFrame:
        """A row for each action, on the seat that took it. `mover` is whose turn it was.

        `kind` is the action's first word, such as "go", "shift" (a token's move) or "challenge".
        `phase` is what the seat was being asked, as in a view.
        """
        return self.data.tables["actions"]

    def replay(self, number: int) -> Replay:
        """The game with that number in the tables. It needs no bot."""
        number = whole_number("game", number, 0, len(self) - 1)
        return self.data.tables.replay(number)

    # Figures

    @known_keywords
    def win_rates(self, by: By = "seat", *, margin: float | None = None) -> pl.DataFrame:
        """A row for each "seat", "character" or "bot", or for each mix of a list of them.

        A win that is shared counts as its share. `low` and `high` bound `win_rate` at 95%. `edge`
        is the win rate less a `fair` one, and `edge_low` and `edge_high` decide the `verdict`,
        which is null with nobody to compare. The counts are `games`, `deals`, `wins` (alone),
        `ties`, `deaths` and `truncated`.

        Recorded games have "player" in place of "bot". There `win_rate` is what would be won if the
        other factors were even, or null if they cannot be told apart. `observed` is what was won.
        """
        factors = self.data.design.factors(by)
        return verdicts.rates_table(
            self.data.games, factors, self.data.rates(factors, self._margin(margin))
        )

    @known_keywords
    def verdict(self, by: By = "seat", *, margin: float | None = None) -> str:
        """In words: somebody is favoured, all are fair within the margin, or we cannot tell yet."""
        factors = self.data.design.factors(by)
        return _verdict(self.data, factors, self._margin(margin)) + played_by(self.bots)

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
        return tabulated(found, keys, self.data.risk)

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
        if self.data.deals < LEAST_PILOT:
            least = LEAST_PILOT * self.data.design.block
            raise OptionError(f"A pilot needs {least} games or more, and this has {len(self)}.")
        factors, chance = (
            self.data.design.factors(by),
            verdicts.fraction("power", power, 0.5, 0.999),
        )
        found = self.data.rates(factors)
        if any(rate.tangle for rate in found):
            raise OptionError(f"More games like these will not do. {self.verdict(by)}")
        if edge is None:
            reach = verdicts.fraction("precision", precision)
            growth = max(rate.wins.growth_for(reach, RISK) for rate in found)
        elif found[0].verdict is None:
            raise OptionError(f"There is only one {factors[0]}, so no edge. Use precision=.")
        else:
            reach, risk = verdicts.fraction("edge", edge), RISK / self.data.comparisons(factors)
            growth = max(rate.edge.growth_for(reach, risk, chance) for rate in found)
        return whole_blocks(growth * len(self), self.data.design.block)

    # Questions

    @known_keywords
    def seat_advantage(self) -> Finding:
        """Each seat's win rate against a fair share. Seat 0, who is Player 1, moves first."""
        return SeatAdvantage(self.data)

    @known_keywords
    def matchups(self, duels: int | None = None) -> Finding:
        """How often each character finishes ahead of each other one.

        Args:
            duels: Let each pair play this many new games at a table for two.
        """
        return matchups(self.data, self._lab(), duels)

    @known_keywords
    def game_length(self) -> Finding:
        """The turns that a game takes, counting every player's, for each way that it can end."""
        return GameLength(self.data)

    @known_keywords
    def causes_of_death(self, by: str | None = None) -> Finding:
        """The share of players killed by each cause: all, or by "seat", "character" or "bot"."""
        return CausesOfDeath(self.data, by)

    @known_keywords
    def survival(self, by: str | None = None) -> Finding:
        """The Kaplan-Meier curve of staying alive: of all, or by "seat", "character" or "bot".

        A player who wins, or whose game ends otherwise, is censored. With one player to a deal,
        the variance is Greenwood's. A curve stops when fewer than 20 deals (a quarter, in a small
        study) have a player at risk. Groups are compared by the area under their curves.
        """
        return Survival(self.data, by)

    @known_keywords
    def comebacks(self) -> Finding:
        """How often the lead changes hands, and the win rate of those who fell so far behind.

        In the table, `level` is the number of changes for "games with lead changes", and the
        deficit for "wins from behind". Halfway is half of that game's turns.
        """
        return Comebacks(self.data)

    @known_keywords
    def heat_map(
        self,
        of: str = "visits",
        *,
        seat: int | None = None,
        character: str | None = None,
        bot: str | None = None,
        player: str | None = None,
    ) -> Finding:
        """For each square, the share of players with "visits", "battles" or "deaths" there.

        A square is "hot" or "cold" if it clearly differs from the board's average. Name a `seat`,
        `character`, `bot` or `player` to count only those players.
        """
        return heat_map(self.data, of, seat, character, bot, player)

    @known_keywords
    def card_worth(
        self, cards: str | int | Sequence[str | int] | None = None, games: int | None = None
    ) -> Finding:
        """The win rate when a card is drawn, beside an experiment that takes the card away.

        Args:
            cards: One card or a list. By default, all.
            games: How many of the study's games to play again, for each card and each character
                who has it. By default, all.
        """
        return card_worth(self.data, self._lab(), cards, games)

    @known_keywords
    def styles(self, by: str | None = None) -> Finding:
        """Which named style the players are most like: all together, or by "player" or the like.

        It goes by public choices, such as how often they challenge. Each style plays some games at
        the same tables for comparison, which takes a few seconds.
        """
        return Styles(self.data, by)

    @known_keywords
    def calibration(self, games: int = 200) -> Finding:
        """Whether the live odds came true: stated against observed by fifths, and Brier scores.

        Args:
            games: The most to use, from the first on. Each takes a good part of a second.
        """
        return Calibration(self.data, games)

    # Faces

    def summary(self) -> Page:
        """The verdicts, the figures and what they rest on: what a notebook shows, for `print`."""
        return _summary(self.data)

    @with_caveat
    @known_keywords
    def plot(self, by: By | None = None, *, ax: Axes | None = None) -> Chart:
        """Win rates against a fair share, by everything that varies or by what is named."""
        from ghoulash_lab.studies import charts

        groupings = (
            [[name] for name in self.data.varied] if by is None else [self.data.design.factors(by)]
        )
        found = [(str(factors), rate) for factors in groupings for rate in self.data.rates(factors)]
        title = self.game.title
        return charts.win_rates(
            ax,
            f"Who wins {title}?" if self.game.players > 1 else f"How often is {title} won?",
            f"{how_many(len(self), 'game')}. {_setup_and_changes(self.data)}",
            found,
            self.margin,
        )

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def __repr__(self) -> str:
        if self.is_real:
            return f"Study({self.game.id!r}, recorded, games={len(self)})"
        short = "" if self.stopped == COMPLETE else f", stopped={self.stopped!r}"
        return (
            f"Study({self.game.id!r}, bots={list(self.bots)}, games={len(self)}, "
            f"seed={self.seed}{short})"
        )

    def _margin(self, margin: float | None) -> float:
        return self.margin if margin is None else verdicts.fraction("margin", margin)

    def _table(self, name: object) -> pl.DataFrame:
        if isinstance(name, pl.DataFrame):
            return name
        return self.data.tables[one_of("table", name, TABLES)]

    def _lab(self) -> Lab:
        """For new games on the same deals, with the same workers."""
        return Lab(Study, self.seed, self.data.tables.pool.reopened())


def _summary(study: StudyData) -> Page:
    parts: list[Part] = [Title(f"{study.game.title}: {how_many(len(study), 'game')}")]
    parts.append(Quiet(f"{_setup_and_changes(study)} {STOPS[study.stopped]}".strip()))
    if isinstance(study, League):
        parts += _files(study.files)
    if study.game.players == 1:
        parts.append(Text(_verdict(study, study.varied, study.margin)))
    else:
        for factor in study.varied:
            verdict = Text(_verdict(study, [factor], study.margin))
            parts += [Step(f"By {factor}"), verdict, rates_page_table(study, factor)]
    parts += [Step("How the games ended"), *_endings(study)]
    unit = "game" if study.is_real else "deal"
    method = f"Intervals are at 95%, and take a {unit} as one trial."
    if study.is_real and study.game.players > 1:
        method += f" {ADJUSTED}"
    if study.game.players > 1:
        method += f" Edges and verdicts allow for {how_many(study.comparisons(), 'comparison')}."
    if study.looks > 1:
        method += f" All are widened for {study.looks} looks at the figures."
    if not (study.design.rotate or study.is_real) and len(study.varied) > 1:
        method += " Without rotation, a seat cannot be told apart from whoever sits in it."
    if study.deals < FEW_DEALS:
        method += f" With so few {unit}s the intervals are rough."
    return page(parts, method, study.design.assumptions, study.is_real)


def _files(files: pl.DataFrame) -> Iterator[Part]:
    yield Text(tally(files))
    if (wrong := troubles(files)).height:
        rows = [list(row) for row in wrong["file", "status", "note"].rows()]
        yield PageTable.of(["File", "Status", "Note"], range(len(rows)), rows.__getitem__, "<<<")


def _verdict(study: StudyData, factors: Sequence[str], margin: float) -> str:
    noun = factors[0] if len(factors) == 1 else "pairing"
    said = verdicts.sentence(study.rates(factors, margin), noun, margin)
    return said + study.rates_caveat(factors)


def _setup_and_changes(study: StudyData) -> str:
    """The small print has every change. The bots tell how many play, and a map has a name."""
    if study.is_real:
        return setup_line(study)
    game = study.game
    changed = [
        fact.setting()
        for fact in game.facts.changed_from(game.default_facts(game.id))
        if fact.name not in ("title", "players", "drawing")
    ]
    if len(changed) > MOST_CHANGES_NAMED:
        rest = len(changed) - MOST_CHANGES_NAMED + 1
        changed[MOST_CHANGES_NAMED - 1 :] = [f"and {rest} more"]
    return setup_line(study) + f" Changed: {', '.join(changed)}." * bool(changed)


def _endings(study: StudyData) -> Iterator[Part]:
    games, figures = study.games, study.figures
    firsts = games.filter(pl.col("seat") == 0)
    reasons = Counter(firsts["reason"].sort())
    truncated = reasons.pop("truncated", 0)
    tied = games.filter(pl.col("outcome") == "tie")["game"].n_unique()
    unwon = len(study) - games.filter("won")["game"].n_unique()
    listed = "".join(f"{reason} {count:,}, " for reason, count in reasons.most_common())
    unsettled = f" Of them all, {tied:,} tied and {unwon:,} had no winner."
    yield Text(f"Endings: {listed}truncated {truncated:,}.{unsettled * (study.game.players > 1)}")
    turns, deaths = (figures[name] for name in ("turns", "deaths"))
    yield Text(
        f"Turns a game: {turns.text(turns.mean.interval(study.risk))}. Deaths: "
        f"{games['dead'].sum():,} of {how_many(games.height, 'player')}, or "
        f"{deaths.text(deaths.mean.interval(study.risk))}."
    )
