"""What became of a finding under other stand-ins and other bots."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.bots import as_bot
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.facts import Value
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, shown, unboxed, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable, Part, Quiet
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import STOPS, Bots, Design, looks_up_to, read_games
from ghoulash_lab.studies.estimates import INTERVAL, RISK, frame
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.measures import (
    FAILS,
    HOLDS,
    Reading,
    Target,
    differences,
    label_of,
    target_for,
    weakest,
)
from ghoulash_lab.studies.report import Axes, Chart, Report, bots_text, with_caveat
from ghoulash_lab.studies.runs import Run
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.sweep import Grid, options_text, value_text
from ghoulash_lab.studies.verdicts import CANNOT_TELL, UNDECIDED
from ghoulash_lab.workers import Pool

MOST_LOOKS = 5
# One trial of these could take longer than all the others, so they play only when named.
SLOW_BOTS = ("solver",)
DRAWS_FOR_A_MIX = 20

BASE, OPTION, MIX, BOTS = "as it stands", "option", "mix", "bots"
REFUSED = "refused by the rules"

MOST_SHOWN = 14
MOST_NAMED = 5


@known_keywords
def sensitivity(
    game: catalog.GameLike,
    finding: object,
    bots: Bots = "expert",
    games: int = 4000,
    *,
    change: Mapping[str, Any] | None = None,
    options: object = None,
    other_bots: Sequence[Bots] | None = None,
    mixes: int = 4,
    seed: int | None = None,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Sensitivity:
    """Test a `finding`, such as `{"cornealius": "favoured"}`, across the stand-ins and the bots.

    Each stand-in goes to both ends of its plausible range, and to the values between if an end
    does not hold. The other arguments are as for `simulate`.

    Args:
        finding: Written as a target is for `tune`.
        games: The most that a trial plays. It stops sooner when it is settled.
        change: Options to change. The finding is then about their effect: `{"turns": "lower"}`.
        options: What to vary, as for `sweep`. By default, every stand-in in play.
        other_bots: By default, `random` and each of the game's own but the slow `solver`.
        mixes: How many trials draw all the options at once.
    """
    games, mixes = read_games(games), whole_number("mixes", mixes, 0, MAX_COUNT)
    if change is not None and (not isinstance(change, Mapping) or not change):
        raise OptionError(f"change must be options, as in {{'goal': 8}}, not {shown(change)}.")
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    design = lab.run(game, bots, rotate).design
    target = target_for("finding", finding, design, paired=change is not None)
    inquiry = _Inquiry(lab, design, target, dict(change or {}))
    inquiry.enter(_Trial(BASE), design.game, design.bots)

    ranges = _ranges(design, options, inquiry.changed())
    inquiry.enter_bots(other_bots)
    inquiry.enter_mixes(ranges, mixes if len(ranges) > 1 else 0)
    between = inquiry.enter_ranges(ranges)
    # Every trial that might be made has its share of the risk, at every look.
    looks = looks_up_to(max(games, design.least_games), design.block, MOST_LOOKS)
    risk = RISK / len(looks) / len(inquiry.runs)
    held_back = {trial for trials in between.values() for trial in trials}
    with lab.interruptible():
        inquiry.settle([trial for trial in inquiry.runs if trial not in held_back], looks, risk)
        doubted = [end for end in between if end.reading and end.reading.verdict != HOLDS]
        inquiry.settle([trial for end in doubted for trial in between[end]], looks, risk)
    trials = [trial for trial in inquiry.trials if trial.reading or trial not in held_back]
    return Sensitivity(design, target, inquiry.change, trials, lab.stopped)


@dataclass
class _Inquiry:
    lab: Lab
    design: Design
    target: Target
    change: dict[str, Any]
    trials: list[_Trial] = field(default_factory=list)
    # For each trial still to be settled: its run, and with a change, the run after it.
    runs: dict[_Trial, list[Run]] = field(default_factory=dict)

    def changed(self) -> set[str]:
        before = self.design.game
        after = before.overridden(self.change)
        return {name for name, fact in after.facts.items() if fact is not before.facts.get(name)}

    def enter(self, trial: _Trial, game: AnyGame, bots: Bots) -> None:
        sides = [game, game.overridden(self.change)] if self.change else [game]
        runs = [self.lab.run(side, bots, self.design.rotate) for side in sides]
        if not all(self.target.fits(run.design) for run in runs):
            raise OptionError(f"{trial.label(True)} lacks a player that the finding speaks of.")
        self.trials.append(trial)
        self.runs[trial] = runs

    def enter_bots(self, others: Sequence[Bots] | None) -> None:
        game = self.design.game
        if others is None:
            about_bots = any(band.figure.startswith("bot ") for band in self.target.bands)
            usual = [] if about_bots else [*game.bots.named, "random"]
            # In some games `expert` is `greedy` under another name.
            ours = {as_bot(game, bot) for bot in self.design.bots if isinstance(bot, str)}
            is_alone = len(set(self.design.names)) == 1
            others = [
                n
                for n in usual
                if n not in SLOW_BOTS and not (is_alone and as_bot(game, n) in ours)
            ]
        if not isinstance(others := unboxed(others), list | tuple):
            raise OptionError(f"other_bots must be a list such as ['random'], not {shown(others)}.")
        for bots in others:
            names = self.lab.run(game, bots).design.names
            self.enter(_Trial(BOTS, value=" and ".join(dict.fromkeys(names))), game, bots)

    def enter_mixes(self, ranges: Mapping[str, list[Value]], count: int) -> None:
        rng, made = Random(stream_seed(self.lab.seed, "mixes")), 0
        for _ in range(count * DRAWS_FOR_A_MIX):
            if made == count:
                return
            drawn = {name: each[int(rng.random() * len(each))] for name, each in ranges.items()}
            try:
                game = self.design.game.overridden(drawn)
                self.enter(_Trial(MIX, value=made + 1, options=drawn), game, self.design.bots)
            except OptionError:
                continue  # the rules refuse this mix
            made += 1

    def enter_ranges(self, ranges: Mapping[str, list[Value]]) -> dict[_Trial, list[_Trial]]:
        """Gives the trial at each end of a range, with those between it and the usual value."""
        between = {}
        for name, values in ranges.items():
            usual = self.design.game.options.get(name)
            for side in _sides(values, usual):
                trials = [_Trial(OPTION, name, value, usual, {name: value}) for value in side]
                for trial in trials:
                    try:
                        game = self.design.game.overridden(trial.options)
                        self.enter(trial, game, self.design.bots)
                    except OptionError as error:
                        trial.refusal = str(error)
                        self.trials.append(trial)
                if legal := [trial for trial in trials if not trial.refusal]:
                    between[legal[-1]] = legal[:-1]
        return between

    def settle(self, trials: list[_Trial], looks: list[int], risk: float) -> None:
        for games in looks:
            if not trials or self.lab.stopped:
                return
            runs = [run for trial in trials for run in self.runs[trial]]
            studies = iter(self.lab.studies(runs, games, label=f"{len(trials)} trials"))
            for trial in trials:
                sides = [next(studies) for _ in self.runs[trial]]
                figures = [study.figures for study in sides]
                found = differences(*figures) if self.change else figures[0]
                trial.games, trial.reading = len(sides[0]), weakest(self.target.read(found, risk))
                if trial.reading.verdict != UNDECIDED:
                    del self.runs[trial]  # to free its games
            trials = [trial for trial in trials if trial in self.runs]


def _ranges(design: Design, options: object, changed: set[str]) -> dict[str, list[Value]]:
    game = design.game
    if options is None:
        in_play = {name for table in design.tables for name in table.scorer().in_play(table.facts)}
        in_play -= changed
        options = [name for name, fact in game.facts.items() if fact.plausible and name in in_play]
    if isinstance(options, list | tuple | Mapping) and not options:
        return {}
    ranges = Grid.of(game, options).values
    for name in changed & ranges.keys():
        raise OptionError(f"{name} is both in options and in change. Keep one.")
    return ranges


def _sides(values: list[Value], usual: Value | None) -> list[list[Value]]:
    """Numbers run outwards from the usual one. Values with no order each stand alone."""
    numbers = [value for value in values if type(value) is int]
    if type(usual) is not int or len(numbers) < len(values):
        return [[value] for value in values if value != usual]
    below = sorted((number for number in numbers if number < usual), reverse=True)
    return [[*below], [*sorted(number for number in numbers if number > usual)]]


@dataclass(eq=False, slots=True)
class _Trial:
    """One variation, and the figure that comes nearest to breaking the finding there."""

    kind: str
    option: str | None = None
    value: Value | None = None
    usual: Value | None = None
    options: dict[str, Value] = field(default_factory=dict)
    games: int = 0
    reading: Reading | None = None
    refusal: str = ""

    @property
    def verdict(self) -> str:
        return self.reading.verdict if self.reading else REFUSED if self.refusal else UNDECIDED

    def label(self, opening: bool = False) -> str:
        if self.kind == OPTION:
            return options_text(self.options)
        other = f"mix {self.value}" if self.kind == MIX else f"{self.value} bots"
        words = "the game as it stands" if self.kind == BASE else other
        return verdicts.opening(words) if opening else words


class Sensitivity(Report):
    """`holds` is True if the finding holds throughout, False if a trial refutes it, or else None.

    `flips` maps each option that can refute it to the nearest values that do.
    """

    def __init__(
        self,
        design: Design,
        target: Target,
        change: dict[str, Any],
        trials: list[_Trial],
        stopped: str | None,
    ) -> None:
        self.assumptions = design.assumptions
        self._game, self._target = design.game, target
        changed = f"with {options_text(change)}, " if change else ""
        self._title = f"Does “{changed}{target.words}” depend on what we guessed?"
        games = how_many(sum(trial.games for trial in trials) * (2 if change else 1), "game")
        setup = f"{design.game.title}. {bots_text(design)}; {games}; seed {design.seed}."
        self._setup = f"{setup} {STOPS[stopped]}" if stopped else setup
        self._caveat, self._bots = design.caveat(), design.names
        self._trials, self._base = trials, trials[0]
        self._failed = [trial for trial in trials[1:] if trial.verdict == FAILS]
        self._doubted = [trial for trial in trials if trial.verdict == UNDECIDED]
        self._varied = {trial.kind for trial in trials[1:] if not trial.refusal}
        self.holds: bool | None = None if self._doubted or stopped or not self._varied else True
        if self._failed or self._base.verdict == FAILS:
            self.holds = False
        self.flips: dict[str, list[Value]] = {}
        for trial in self._nearest_flips() if self._base.verdict != FAILS else ():
            if trial.option and trial.value is not None:
                self.flips.setdefault(trial.option, []).append(trial.value)

    def to_polars(self) -> pl.DataFrame:
        """A row for each trial. The intervals hold together at 95%."""
        texts = dict.fromkeys(("kind", "option", "value", "verdict", "measure"), str)
        rows = []
        for trial in self._trials:
            value, reading = None if trial.value is None else value_text(trial.value), trial.reading
            found = (reading.band.figure, *reading.interval) if reading else (None,) * 4
            deals = len(reading.figure.mean.deals) if reading else 0
            note = options_text(trial.options) if trial.kind == MIX else trial.refusal or None
            rows.append(
                (trial.kind, trial.option, value, trial.verdict, *found, trial.games, deals, note)
            )
        return frame(rows, {**texts, **INTERVAL, "games": int, "deals": int, "note": str})

    def _verdict(self) -> str:
        reading = self._base.reading
        return self._outcome() + (self._caveat if reading and reading.figure.factor else "")

    def _outcome(self) -> str:
        base, made = self._base, [trial for trial in self._trials if not trial.refusal]
        if base.reading and base.verdict == FAILS:
            figure = base.reading.label
            return f"It fails even as the game stands, with {figure} at {base.reading.text()}."
        if not self._varied:
            return (
                f"{CANNOT_TELL}: nothing was varied. Give values that the rules "
                "allow in options=, or bots in other_bots=."
            )
        if self.holds:
            only = " Only the bots were varied, and no stand-in." * (self._varied == {BOTS})
            return f"It holds throughout: in all {how_many(len(made), 'trial')}.{only}"
        doubts = f"in {len(self._doubted):,} of {how_many(len(made), 'trial')}"
        if base.verdict == UNDECIDED:
            doubts += ", among them the game as it stands"
        if not self._failed:
            return (
                f"{CANNOT_TELL}: nothing clearly flips it, but it is in doubt "
                f"{doubts}. More games would tell."
            )
        flips = [
            trial.label() + (f" (not {value_text(trial.usual)})" if trial.usual is not None else "")
            for trial in self._nearest_flips()
        ]
        more = f"; and {len(flips) - MOST_NAMED} more" if len(flips) > MOST_NAMED else ""
        advice = f" Look up {_some(list(self.flips))}." if self.flips else ""
        if any(trial.kind == MIX for trial in self._failed):
            advice += " The values of each mix are in to_polars()."
        rest = f" It is in doubt {doubts}." if self._doubted else ""
        return f"It flips with {'; '.join(flips[:MOST_NAMED])}{more}.{advice}{rest}"

    def summary(self) -> Page:
        shown, several = self._shown(), len(self._target.bands) > 1
        rows = [
            [t.label(), f"{r.label} " * several + r.text(), f"{t.games:,}", t.verdict]
            for t, r in shown
        ]
        heading = verdicts.opening(label_of(self._target.bands[0].figure))
        head = ["Trial", "The measure nearest to failing" if several else heading]
        parts: list[Part] = [PageTable([*head, "Games", "Verdict"], rows, "<>><")]
        refused = sum(bool(trial.refusal) for trial in self._trials)
        if hidden := len(self._trials) - len(shown) - refused:
            parts.append(Quiet(f"to_polars() has {how_many(hidden, 'more trial')}, none closer."))
        if refused:
            parts.append(Quiet(f"The rules refused {how_many(refused, 'value')}."))
        method = (
            "The intervals hold together at 95%, and allow for stopping early. A stand-in is "
            "tried at the ends of its range, and between them where an end does not hold. Only a "
            "mix changes more than one. Stand-ins with no range, such as maps, stay as they are."
        )
        return self._page(parts, method)

    @with_caveat
    @known_keywords
    def plot(self, ax: Axes | None = None) -> Chart:
        """The trials that come nearest to flipping the finding."""
        from ghoulash_lab.studies import charts

        shown, several = self._shown(), len(self._target.bands) > 1
        labelled = [(t.label() + f": {r.label}" * several, r) for t, r in shown]
        some = f"The closest {len(shown)} of {len(self._trials)} trials are shown. "
        subtitle = (
            f"{self._setup} {some * (len(shown) < len(self._trials))}The finding holds in the "
            "shaded part, and the intervals hold together at 95%."
        )
        return charts.forest(ax, self._title, subtitle, charts.against_bands(labelled))

    def __repr__(self) -> str:
        return (
            f"Sensitivity({self._game.id!r}, {self._target.words!r}, trials={len(self._trials)}, "
            f"holds={self.holds})"
        )

    def _nearest_flips(self) -> list[_Trial]:
        """Trials run outwards, so the first failure on each side of the usual value is nearest."""
        nearest: dict[object, _Trial] = {}
        for trial in self._failed:
            value, usual = trial.value, trial.usual
            ordered = isinstance(value, int) and isinstance(usual, int)
            nearest.setdefault((trial.option, value > usual) if ordered else trial, trial)  # type: ignore[operator]
        return sorted(nearest.values(), key=lambda trial: trial.kind != OPTION)

    def _shown(self) -> list[tuple[_Trial, Reading]]:
        read = [(trial, trial.reading) for trial in self._trials if trial.reading]
        order = {FAILS: 0, UNDECIDED: 1, HOLDS: 2}
        read.sort(key=lambda p: (p[0].kind != BASE, order[p[1].verdict], -p[1].strain))
        return read[:MOST_SHOWN]


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (" and the rest" if len(names) > MOST_NAMED else "")
