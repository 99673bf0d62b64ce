"""The balance audit: its budget, and its stages in the order in which they are played."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from ghoulash_lab.bots import BotLike, as_bot
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, one_of, shown, unboxed, whole_number
from ghoulash_lab.files import FilePath, bundled, read_toml
from ghoulash_lab.reports import experiments, method, rules, topics
from ghoulash_lab.reports.bench import Bench, CutShortError, Options
from ghoulash_lab.reports.budget import (
    FOR_EXPERIMENTS,
    LEAST_FOR_MIXES,
    Stage,
    mixes_for,
    needed,
    units,
)
from ghoulash_lab.reports.claims import (
    ABOVE,
    BELOW,
    MAIN,
    MIX,
    STYLE,
    VALUE,
    Claim,
    Trial,
    over_mixes,
)
from ghoulash_lab.reports.document import Document
from ghoulash_lab.reports.experiments import (
    CARD,
    FRESH,
    FRESH_MIX,
    MIXES_TRIED,
    PART,
    SECOND_LOOK,
    STEP,
    Lead,
)
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import COMPLETE, INTERRUPTED, MAX_GAMES
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.study import Study
from ghoulash_lab.workers import Pool

MARGIN = 0.03
FEWEST_GAMES = 100

# Weights in the budget: of the main table, each other style's, all the mixes, and each lone value.
TABLE, STYLE_TABLE, ALL_MIXES, LONE_VALUE = 5.0, 3.5, 10.0, 0.55
MOST_VALUES = 5


def audit(
    game: AnyGame,
    title: str | None,
    bots: BotLike = "expert",
    games: int | None = None,
    character: str | None = None,
    styles: Sequence[BotLike] | None = None,
    margin: float = MARGIN,
    seed: int | None = None,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Document:
    usual = read_toml(bundled("data") / "audits.toml")
    usual |= usual.get(game.id, {})
    budget = whole_number(
        "games", usual["games"] if games is None else games, FEWEST_GAMES, MAX_GAMES
    )
    margin = verdicts.fraction("margin", margin)
    players = _players(game, bots, usual["styles"] if styles is None else styles)
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    designs = [lab.run(game, bot).design for bot in players]
    names = [design.names[0] for design in designs]
    for name in (name for name in names if names.count(name) > 1):
        raise OptionError(f"Two of the bots are called {shown(name)}. Give each its own name.")
    bench = Bench(lab, designs[0], dict(zip(names, players, strict=True)), margin, budget)
    bench.aim = "" if character is None else _character(bench, character)
    work, block = _Audit(bench), bench.design.block
    stages = work.stages()
    shares = units(stages, budget, block)
    unaffordable = {
        stages[place].name: needed(stages[: place + 1], block)
        for place in range(len(shares), len(stages))
    }
    del stages[len(shares) :]
    stopped = COMPLETE
    try:
        with bench.under_one_bar(), warnings.catch_warnings():
            # A study's own warning would count only the games of its stage.
            warnings.filterwarnings("ignore", "Interrupted. The first")
            # joblib renews a worker that has held many sets of rules, and loses no game by it.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            for unit in shares:
                bench.unit = unit
                stages[0].play()
                del stages[0]
    except (KeyboardInterrupt, CutShortError):
        if not work.claims:
            raise KeyboardInterrupt from None
        stopped = lab.stopped or INTERRUPTED
        warnings.warn("The audit was cut short. The report says what is missing.", stacklevel=4)
    missing = method.missing(stopped, [stage.name for stage in stages], unaffordable)
    return method.document(bench, work.claims, work.mixes, title, stopped, missing)


def _players(game: AnyGame, main: object, styles: object) -> list[BotLike]:
    """The main bot, and each style that is not the same bot under another name."""
    if not isinstance(main, str) and not callable(main):
        raise OptionError(f"bots must be one bot, not {shown(main)}. Give the others as styles=.")
    if not isinstance(styles := unboxed(styles), list | tuple):
        raise OptionError(f"styles must be a list such as ['casual'], not {shown(styles)}.")
    players: list[BotLike] = []
    for bot in (main, *styles):
        if as_bot(game, bot) not in [as_bot(game, other) for other in players]:
            players.append(bot)
    return players


def _character(bench: Bench, given: object) -> str:
    """By id or by name."""
    ids = {rules.character_name(bench.game, who): who for who in bench.design.characters}
    if len(cast := list(dict.fromkeys(bench.design.characters))) < 2:
        raise OptionError("character= needs a game with two characters or more. Leave it out.")
    is_name = isinstance(given, str) and given in ids and given not in cast
    return ids[str(given)] if is_name else one_of("character", given, cast)


@dataclass
class _Audit:
    bench: Bench
    claims: list[Claim] = field(default_factory=list)
    # The game as it stands, by bot.
    tables: dict[str, StudyData] = field(default_factory=dict)
    mixes: list[Options] = field(default_factory=list)

    @property
    def _heft(self) -> float:
        """With no characters, the first tables are most of what there is to learn."""
        return 1 if self.bench.design.characters else 2.5

    def stages(self) -> list[Stage]:
        """Each weight is about what the stage needs, if there is something for it to do."""
        bench, game = self.bench, self.bench.game
        stages = [Stage("the main bot's games", self._main_table, TABLE * self._heft)]
        if others := len(bench.bots) - 1:
            stages.append(
                Stage("the other styles", self._styles, STYLE_TABLE * self._heft * others)
            )
        if varies := bool(rules.stand_ins(bench.design)):
            weight = ALL_MIXES + LONE_VALUE * MOST_VALUES
            stages.append(Stage("the stand-ins", self._stand_ins, weight, LEAST_FOR_MIXES))
        side = FRESH * len(bench.bots) + FRESH_MIX * MIXES_TRIED * varies
        # Cards are worth little, so theirs are the confirmations that need a second look.
        small = 2 * side * SECOND_LOOK
        cast = list(dict.fromkeys(bench.design.characters))
        first, last = (cast[0], cast[-1]) if len(cast) > 1 else (0, game.players - 1)
        steps = len([*rules.steps(game, first, True), *rules.steps(game, last, False)])
        parts = max(len(experiments.parts_of(bench, who)) for who in cast) if cast[1:] else 0
        cards = len(experiments.cards_of(bench))
        # The games without a change are shared, and are counted once.
        for name, play, tried, weight in (
            ("the best small change", self._change, steps, STEP * (steps + 1) + 3 * side),
            ("why a character wins or loses", self._why, parts, PART * parts + side),
            ("the cards", self._cards, cards, CARD * cards + small),
        ):
            stages += [Stage(name, play, weight, FOR_EXPERIMENTS, FOR_EXPERIMENTS)] if tried else []
        return stages

    def _main_table(self) -> None:
        bench = self.bench
        try:
            (study,) = bench.play([({}, bench.main, "tables")], TABLE * self._heft)
        except CutShortError as cut:
            if cut.studies[0].deals > 2:
                self._make_claims(cut.studies[0])
            raise
        self._make_claims(study)

    def _make_claims(self, study: StudyData) -> None:
        self.tables[self.bench.main] = study
        for claim in topics.claims_from(self.bench, study):
            self._try([claim], MAIN, self.bench.main, study)
            self.claims.append(claim)
        self._finish_if(len(self.bench.bots) == 1 and not rules.stand_ins(self.bench.design))

    def _styles(self) -> None:
        for bot in list(self.bench.bots)[1:]:
            (self.tables[bot],) = self.bench.play([({}, bot, "tables")], STYLE_TABLE * self._heft)
            self._try(self.claims, STYLE, bot, self.tables[bot])
        self._finish_if(not rules.stand_ins(self.bench.design))

    def _stand_ins(self) -> None:
        """Mixes hint at which stand-ins matter. Those are then tried alone."""
        bench = self.bench
        count, deals = mixes_for(ALL_MIXES * bench.unit / bench.design.block)
        rng = Random(stream_seed(bench.lab.seed, "mixes"))
        mixes = rules.mixes(bench.design, rng, count)
        names = [f"mix {number}" for number in range(1, len(mixes) + 1)]
        tables = [(mix, bench.quick, name) for mix, name in zip(mixes, names, strict=True)]
        studies = bench.play(tables, deals * bench.design.block / bench.unit)
        self.mixes += mixes
        for name, study in zip(names, studies, strict=True):
            self._try(self.claims, MIX, bench.quick, study, name)
        suspects = []
        for claim in self.claims:
            if found := [trial for trial in claim.trials if trial.kind == MIX]:
                claim.trials.append(over_mixes(found))
                drawn = dict(zip(names, mixes, strict=True))
                suspects.append(self._suspects(claim, [(drawn[t.name], t) for t in found]))
        # Each claim's likeliest comes before any claim's second.
        ranked = (each[place] for place in range(2) for each in suspects if each[place:])
        values = list(dict.fromkeys(ranked))[:MOST_VALUES]
        tables = [(dict([each]), bench.main, f"value {n}") for n, each in enumerate(values, 1)]
        studies = bench.play(tables, LONE_VALUE)
        worded = [(rules.option_name(bench.game, option), value) for option, value in values]
        for which, study in zip(worded, studies, strict=True):
            self._try(self.claims, VALUE, bench.main, study, *which)
        # So few games must not be all that keeps a label open.
        doubts = {(t.name, t.value) for c in self.claims if c.is_shown for t in c.warnings()}
        for which, table in zip(worded, tables, strict=True):
            if which in doubts and bench.can_afford([table], LONE_VALUE * SECOND_LOOK):
                (study,) = bench.play([table], LONE_VALUE * SECOND_LOOK)
                for claim in self.claims:
                    claim.trials = [t for t in claim.trials if (t.name, t.value) != which]
                self._try(self.claims, VALUE, bench.main, study, *which)
        self._finish_if(bool(mixes))

    def _suspects(
        self, claim: Claim, tried: Sequence[tuple[Options, Trial]]
    ) -> list[tuple[str, int]]:
        """The ends of ranges that, by the mixes, would do most against a claim."""
        figures = np.array([claim.interval(trial).estimate for _, trial in tried])
        (low, high), usual = claim.band, claim.interval(claim.trials[0]).estimate
        harms = {}
        for name, fact in rules.stand_ins(self.bench.design).items():
            values = np.array([mix[name] for mix, _ in tried], dtype=float)
            is_theirs = name.startswith(f"characters.{claim.character}.")
            if (claim.character and not is_theirs) or not (values.std() and figures.std()):
                continue
            fit = np.corrcoef(values, figures)[0, 1]
            # Among so many stand-ins, a loose fit is mostly chance.
            slope = fit**3 * figures.std() / values.std()
            for end in fact.plausible or ():
                shift = slope * (end - self.bench.game.facts.number(name))
                room = high - usual if shift > 0 else usual - low
                if shift and np.isfinite(room) and rules.allows(self.bench.game, {name: end}):
                    harms[name, end] = abs(shift) / max(room, 1e-9)
        return sorted(harms, key=lambda each: -round(harms[each], 9)) if claim.is_shown else []

    def _change(self) -> None:
        if faults := self._unfair(topics.CHARACTERS) or self._unfair(topics.SEATS):
            self._confirm(experiments.change(self.bench, faults, self.tables))

    def _why(self) -> None:
        aimed = [claim for claim in self.claims if self.bench.interest(claim.character) == 2]
        for standing in (aimed or self._unfair(topics.CHARACTERS))[:1]:
            self._confirm(experiments.why(self.bench, standing))

    def _cards(self) -> None:
        self._confirm(experiments.cards(self.bench, self.tables))

    def _unfair(self, topic: str) -> list[Claim]:
        return [c for c in self.claims if c.topic == topic and c.band in (ABOVE, BELOW)]

    def _confirm(self, leads: Iterable[Lead]) -> None:
        for lead in leads:
            experiments.confirm(self.bench, lead, self.mixes, self.claims)

    def _try(
        self,
        claims: Iterable[Claim],
        kind: str,
        bot: str,
        study: StudyData,
        name: str = "",
        value: int | None = None,
    ) -> None:
        for claim in claims:
            if figures := claim.read(study) if claim.read else ():
                games = min(len(study), len(figures[0].deals) * study.design.block)
                looks = 2 if kind == VALUE else 1
                claim.trials.append(Trial(kind, bot, games, figures, name, value, looks))

    def _finish_if(self, is_last: bool) -> None:
        for claim in self.claims:
            claim.is_finished = is_last
