"""Where an audit's games are played: within one budget, and under one progress bar."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ghoulash_lab.bots import BotLike
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.facts import Value
from ghoulash_lab.reports import rules
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.runs import Run
from ghoulash_lab.workers import Pool

# A worker keeps only so many sets of rules ready.
MOST_AT_ONCE = 16
LEAST_DEALS = 2

Options = Mapping[str, Value]
# The options that change, the bot, and the name of the deals.
Table = tuple[Options, str, str]


class CutShortError(Exception):
    """Play stopped early. `studies` holds what there is of the last games asked for."""

    def __init__(self, studies: Sequence[StudyData]) -> None:
        self.studies = studies


@dataclass(frozen=True, slots=True)
class _OneBar(Pool):
    advance: Callable[[int], object] = abs

    @contextlib.contextmanager
    def bar(self, total: int, done: int = 0, label: str = "") -> Iterator[Callable[[int], object]]:
        """Games that are only played again, for a table or a checkpoint, have a label."""
        if not label:
            self.advance(done)
        yield abs if label else self.advance


class Bench:
    def __init__(
        self, lab: Lab, design: Design, bots: Mapping[str, BotLike], margin: float, budget: int
    ) -> None:
        """`bots` are by name, with the main one first."""
        self.lab, self.design, self.game = lab, design, design.game
        self.bots, self.margin, self.budget = bots, margin, budget
        self.main = next(iter(bots))
        # The bot that searches many changes, and plays the mixes.
        self.quick = "greedy" if "greedy" in bots else self.main
        # How many games a weight of 1 stands for.
        self.unit = 0.0
        # The character whom the user asked about.
        self.aim = ""
        self.seeds: dict[str, int] = {}
        self._runs: dict[object, Run] = {}
        # How many games of each were asked for. A checkpoint may hold more.
        self._asked: Counter[object] = Counter()

    @contextlib.contextmanager
    def under_one_bar(self) -> Iterator[None]:
        pool, games = self.lab.pool, self.budget
        with pool.bar(games, label="audit") as advance:
            shown = 0

            def once(_: int) -> None:
                # Counted afresh, since stages share games.
                nonlocal shown
                before, shown = shown, min(games, self.played)
                advance(shown - before)

            self.lab.pool = _OneBar(pool.size, pool.client, False, advance=once)
            yield

    @property
    def played(self) -> int:
        return sum(run.unbroken(self._asked[key]) for key, run in self._runs.items())

    def interest(self, character: str) -> int:
        """2 if the user asked about it, 1 if they wrote or changed it, and otherwise 0."""
        if character and character == self.aim:
            return 2
        return int(character in rules.own_characters(self.game))

    def can_afford(self, tables: Sequence[Table], weight: float) -> bool:
        wanted = self._asked | Counter(dict.fromkeys(map(_key, tables), self.size(weight)))
        return wanted.total() <= self.budget

    def size(self, weight: float) -> int:
        """In whole deals."""
        block = self.design.block
        return max(LEAST_DEALS, round(weight * self.unit / block)) * block

    def seed(self, deals: str) -> int:
        """Each purpose has deals of its own. Those of the first tables are the user's seed's."""
        seed = self.lab.seed if deals == "tables" else stream_seed(self.lab.seed, deals) % 2**32
        return self.seeds.setdefault(deals, seed)

    def play(self, tables: Sequence[Table], weight: float) -> list[StudyData]:
        studies: list[StudyData] = []
        self._asked |= Counter(dict.fromkeys(map(_key, tables), self.size(weight)))
        for start in range(0, len(tables), MOST_AT_ONCE):
            runs = [self._run(*table) for table in tables[start : start + MOST_AT_ONCE]]
            distinct = list({id(run): run for run in runs}.values())
            found = self.lab.studies(distinct, self.size(weight), margin=self.margin)
            by_run = dict(zip(map(id, distinct), found, strict=True))
            studies += [by_run[id(run)] for run in runs]
            if self.lab.stopped:
                raise CutShortError(studies)
        return studies

    def _run(self, options: Options, bot: str, deals: str) -> Run:
        key = _key((options, bot, deals))
        if key not in self._runs:
            game = self.game.overridden(options) if options else self.game
            self._runs[key] = self.lab.run(game, self.bots[bot], seed=self.seed(deals))
        return self._runs[key]


def _key(table: Table) -> object:
    return frozenset(table[0].items()), *table[1:]


def first_games(study: StudyData, games: int) -> StudyData:
    """The tables that come from playing logs again cost more than the games did."""
    records = study.tables.records.head(games * study.game.players)
    return replace(study, tables=replace(study.tables, records=records, _made={}))
