"""Does a finding depend on what we guessed? Try it again with other stand-ins and other bots."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.facts import Value
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, known_keywords, shown, unboxed, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.studies import stopping
from ghoulash_lab.studies.design import MAX_GAMES, Bots, Design
from ghoulash_lab.studies.estimates import RISK
from ghoulash_lab.studies.figures import differences
from ghoulash_lab.studies.grids import Grid
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.running import Run
from ghoulash_lab.studies.sensitivity import BASE, BOTS, MIX, OPTION, Sensitivity, Trial
from ghoulash_lab.studies.targets import HOLDS, Target, target_for, weakest
from ghoulash_lab.studies.verdicts import UNDECIDED

MOST_LOOKS = 5
# One trial of these could take longer than all the others, so they play only when named.
SLOW_BOTS = ("solver",)
MOST_MIXES = 200
DRAWS_FOR_A_MIX = 20


@known_keywords
def sensitivity(
    game: catalog.GameLike,
    finding: object,
    bots: Bots = "greedy",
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

    Each stand-in in play, or each of `options`, goes to both ends of its plausible range, and to
    the values between if an end is in doubt. `mixes` draws them all at once. With `change`, the
    finding is about what those options change, as in `{"turns": "lower"}`. Each trial stops when
    it is settled, or after `games`.
    """
    games, mixes = (
        whole_number("games", games, 1, MAX_GAMES),
        whole_number("mixes", mixes, 0, MOST_MIXES),
    )
    if change is not None and (not isinstance(change, Mapping) or not change):
        raise OptionError(f"change must be options, as in {{'goal': 8}}, not {shown(change)}.")
    lab = Lab(seed, workers, progress, checkpoint)
    design = lab.run(game, bots, rotate).design
    target = target_for("finding", finding, design, paired=change is not None)
    inquiry = _Inquiry(lab, design, target, dict(change or {}))
    inquiry.enter(Trial(BASE), design.game, design.bots)

    ranges = _ranges(design.game, options, inquiry.changed())
    inquiry.enter_bots(other_bots)
    inquiry.enter_mixes(ranges, mixes if len(ranges) > 1 else 0)
    between = inquiry.enter_ranges(ranges)
    # Every trial that might be made has its share of the risk, at every look.
    looks = stopping.looks_up_to(games, design.block, MOST_LOOKS)
    risk = RISK / len(looks) / len(inquiry.runs)
    held_back = {trial for trials in between.values() for trial in trials}
    with lab.keeping_what_is_done():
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
    trials: list[Trial] = field(default_factory=list)
    # For each trial still to be settled: its run, and with a change, the run after it.
    runs: dict[Trial, list[Run]] = field(default_factory=dict)

    def changed(self) -> set[str]:
        before = self.design.game
        after = before.overridden(self.change)
        return {name for name, fact in after.facts.items() if fact is not before.facts.get(name)}

    def enter(self, trial: Trial, game: AnyGame, bots: Bots) -> None:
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
            others = [n for n in usual if {n} != set(self.design.names) and n not in SLOW_BOTS]
        if not isinstance(others := unboxed(others), list | tuple):
            raise OptionError(f"other_bots must be a list such as ['random'], not {shown(others)}.")
        for bots in others:
            names = self.lab.run(game, bots).design.names
            self.enter(Trial(BOTS, value=" and ".join(dict.fromkeys(names))), game, bots)

    def enter_mixes(self, ranges: Mapping[str, list[Value]], count: int) -> None:
        rng, made = Random(stream_seed(self.lab.seed, "mixes")), 0
        for _ in range(count * DRAWS_FOR_A_MIX):
            if made == count:
                return
            drawn = {name: each[int(rng.random() * len(each))] for name, each in ranges.items()}
            try:
                game = self.design.game.overridden(drawn)
                self.enter(Trial(MIX, value=made + 1, options=drawn), game, self.design.bots)
            except OptionError:
                continue  # the rules refuse this mix
            made += 1

    def enter_ranges(self, ranges: Mapping[str, list[Value]]) -> dict[Trial, list[Trial]]:
        """Gives the trial at each end of a range, with those between it and the usual value."""
        between = {}
        for name, values in ranges.items():
            usual = self.design.game.options.get(name)
            for side in _sides(values, usual):
                trials = [Trial(OPTION, name, value, usual, {name: value}) for value in side]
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

    def settle(self, trials: list[Trial], looks: list[int], risk: float) -> None:
        for games in looks:
            if not trials or self.lab.stopped:
                return
            runs = [run for trial in trials for run in self.runs[trial]]
            studies = iter(self.lab.studies(runs, games, label=f"{len(trials)} trials"))
            for trial in trials:
                sides = [next(studies) for _ in self.runs[trial]]
                figures = [study._figures for study in sides]
                found = differences(*figures) if self.change else figures[0]
                trial.games, trial.reading = len(sides[0]), weakest(self.target.read(found, risk))
                if trial.reading.verdict != UNDECIDED:
                    del self.runs[trial]  # to free its games
            trials = [trial for trial in trials if trial in self.runs]


def _ranges(game: AnyGame, options: object, changed: set[str]) -> dict[str, list[Value]]:
    if options is None:
        in_play = game.scorer().in_play(game.facts)
        options = [name for name, fact in in_play.items() if fact.plausible and name not in changed]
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
