"""A claim of an audit, the trials that it is put to, and the label that they earn it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import ndtri

from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Part
from ghoulash_lab.reports.contents import DEPENDS, HOLDS, UNKNOWN, Conclusion, Section
from ghoulash_lab.reports.exhibits import ALARM, CALM, OPEN, POINTS, Example, Intervals, Row, Scale
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import RISK, Interval, Mean
from ghoulash_lab.studies.report import in_words
from ghoulash_lab.studies.verdicts import opening

# The kinds of trial. A claim must be shown in each of the first three. The others are many and
# short, so they can only overturn it.
MAIN, STYLE, MIXES, MIX, VALUE = "main", "style", "all mixes", "mix", "value"
SHOWN, OVERTURNED, IN_DOUBT = "confirmed", "overturned", "in doubt"
# A mix says nothing of the stand-ins if its bot disagrees with the claim even without it.
NOT_COUNTED = "not counted"

ABOVE, BELOW = (0.0, math.inf), (-math.inf, 0.0)
_LOOKS = {SHOWN: CALM, OVERTURNED: ALARM, IN_DOUBT: OPEN, NOT_COUNTED: OPEN}


@dataclass(eq=False, slots=True)
class Trial:
    kind: str
    bot: str
    games: int
    # One, or for a claim about everybody, one for each of them.
    figures: Sequence[Mean]
    # What was changed: "mix 3", or an option in words and its value.
    name: str = ""
    value: int | None = None
    # How often it could have been stopped and judged.
    looks: int = 1

    @property
    def label(self) -> str:
        if self.kind in (MAIN, STYLE):
            return self.bot
        return self.name if self.value is None else f"{self.name} at {self.value}"


def over_mixes(trials: Sequence[Trial]) -> Trial:
    """The average of some mixes. Each is one draw, so the interval allows for how they differ."""

    def average(figures: Sequence[Mean]) -> Mean:
        values = np.array([figure.value for figure in figures])
        pulls, count = (values - values.mean()) / len(values), sum(f.count for f in figures)
        if not pulls.any():
            # With no spread to go by, the doubt is that of so many deals that all agree.
            deals = sum(len(figure.deals) for figure in figures)
            return Mean(
                figures[0].value, count, np.arange(deals), np.zeros(deals), figures[0].bounds
            )
        return Mean(float(values.mean()), count, np.arange(len(values)), pulls)

    figures = [average(each) for each in zip(*(trial.figures for trial in trials), strict=True)]
    name = f"average of {how_many(len(trials), 'mix', 'mixes')}"
    games = sum(trial.games for trial in trials)
    return Trial(MIXES, trials[0].bot, games, figures, name, looks=trials[0].looks)


@dataclass(eq=False)
class Claim:
    """That a figure lies in a `band`."""

    topic: str
    headline: str
    statement: str
    figure: str
    scale: Scale
    band: tuple[float, float]
    # A trial that cannot show the claim is against it, if it is no further than this into the band.
    slack: float = 0
    # How many claims like it the main trial could have given.
    choices: int = 1
    # How to read the figures off any table's games. An experiment has its own way.
    read: Callable[[StudyData], Sequence[Mean]] | None = None
    character: str = ""
    trials: list[Trial] = field(default_factory=list)
    exhibits: list[Part] = field(default_factory=list)
    example: Example | None = None
    # The claims without which this one has no point.
    parents: Sequence["Claim"] = ()
    # Of a change that does what is claimed, and harms something else.
    backfires: bool = False
    is_finished: bool = False

    def interval(self, trial: Trial) -> Interval:
        """Of several figures, the one that is furthest out."""
        interval = max(trial.figures, key=lambda figure: abs(figure.value)).interval(
            RISK / trial.looks
        )
        if self.scale is POINTS:
            return interval
        return Interval(*(max(0, end) for end in interval))

    def verdict(self, trial: Trial) -> str:
        (low, high), main = self.band, self.trials[0]
        if trial.kind in (MIX, MIXES) and self.verdict(self._usual(trial)) == OVERTURNED:
            return NOT_COUNTED
        # To be shown in every trial is already a harder test than in one, and needs no allowance.
        risk = RISK / trial.looks / (self.choices if trial is main else 1)
        if all(low <= i.low and i.high <= high for i in (f.interval(risk) for f in trial.figures)):
            return SHOWN
        # The few long trials share half of the risk, and the many short ones the other half.
        alike = sum((t.kind in (MIX, VALUE)) == (trial.kind in (MIX, VALUE)) for t in self.trials)
        risk = RISK / 2 / alike / trial.looks / len(trial.figures)
        for place, figure in enumerate(trial.figures):
            reach = figure.interval(risk)
            is_out = reach.high < low + self.slack or reach.low > high - self.slack
            if len(trial.figures) > 1:  # a real edge is against fairness only if it seems large
                is_out = is_out and not low <= figure.value <= high
            # That one trial shows it and another does not is no sign that the two differ.
            if is_out and (trial is main or self._differs(trial, place, RISK)):
                return OVERTURNED
        return IN_DOUBT

    def _usual(self, trial: Trial) -> Trial:
        """What a trial is set against: the main one, or for a mix, its own bot's."""
        if trial.kind not in (MIX, MIXES):
            return self.trials[0]
        return next(t for t in self.trials if t.kind in (MAIN, STYLE) and t.bot == trial.bot)

    def _differs(self, trial: Trial, place: int, risk: float) -> bool:
        one, other = trial.figures[place], self._usual(trial).figures[place]
        noise = float(ndtri(1 - risk / 2)) * math.hypot(one.error, other.error)
        return abs(one.value - other.value) > noise

    def warnings(self) -> list[Trial]:
        """Short trials that fall outside the band and clearly differ, yet cannot overturn it."""
        low, high = self.band
        found = [
            trial
            for trial in self.judged(IN_DOUBT, MIX, VALUE)
            for risk in [RISK / sum(other.kind == trial.kind for other in self.trials)]
            if any(
                not low <= figure.value <= high and self._differs(trial, place, risk)
                for place, figure in enumerate(trial.figures)
            )
        ]
        # One short mix among many may be luck, and the average has counted it already.
        is_lone = sum(trial.kind == MIX for trial in found) == 1
        return [trial for trial in found if not (is_lone and trial.kind == MIX)]

    @property
    def is_shown(self) -> bool:
        return self.verdict(self.trials[0]) == SHOWN and not self.backfires

    def judged(self, verdict: str, *kinds: str) -> list[Trial]:
        return [t for t in self.trials if t.kind in kinds and self.verdict(t) == verdict]

    def _lone_values(self) -> list[Trial]:
        """Those that overturn it, with the furthest from the main trial first."""
        usual = self.interval(self.trials[0]).estimate
        against = self.judged(OVERTURNED, VALUE)
        return sorted(against, key=lambda trial: -abs(self.interval(trial).estimate - usual))

    def values_it_needs(self) -> list[str]:
        """The stand-ins that overturn it, by name if any does so alone."""
        own = [trial.name for trial in self._lone_values()]
        own += [name for parent in self.parents for name in parent.values_it_needs()]
        named = list(dict.fromkeys(own))
        if not named and self.judged(OVERTURNED, MIX, MIXES):
            return ["the stand-ins together"]
        return named

    def conclusion(self) -> Conclusion:
        causes = []
        if styles := [trial.bot for trial in self.judged(OVERTURNED, STYLE)]:
            causes.append(f"style ({', '.join(styles)})")
        causes += self.values_it_needs()
        is_tested = self.is_finished and len(self.trials) > 1
        if not self.is_shown:
            label, causes = UNKNOWN, []
        elif causes:
            label = DEPENDS
        else:
            label = (
                HOLDS
                if is_tested and not (self.judged(IN_DOUBT, STYLE, MIXES) or self.warnings())
                else UNKNOWN
            )
        evidence = Section(self.headline, [*self.exhibits, self._chart()])
        return Conclusion(
            *(self.topic, self.headline, self.statement, evidence),
            *(label, causes, self._support(label), self.example),
        )

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            (self.figure, t.kind, t.label, t.bot, *self.interval(t), self.verdict(t), t.games)
            for t in self.trials
        ]

    def _support(self, label: str) -> str:
        """The reason for the label comes first."""
        said = []
        if self.backfires:
            said.append("It is not confirmed, since it leaves the whole table no fairer.")
        if not self.is_finished and label == UNKNOWN:
            said.append("Not all of its trials were played.")
        elif self.is_finished and len(self.trials) == 1:
            said.append("There was no other style or value to try.")
        if self.is_shown and any(parent.values_it_needs() for parent in self.parents):
            said.append("With other values there may be nothing to explain or to mend.")
        first = [IN_DOUBT, OVERTURNED] if label == UNKNOWN else [OVERTURNED, IN_DOUBT]
        for verdict in (*first, SHOWN):
            places = []
            if bots := [trial.bot for trial in self.judged(verdict, MAIN, STYLE)]:
                places.append(f"under {in_words(bots)}")
            places += ["across the stand-ins, on average" for _ in self.judged(verdict, MIXES)]
            if verdict == OVERTURNED or (verdict == IN_DOUBT and not self.values_it_needs()):
                short = self.warnings()
                if verdict == OVERTURNED:
                    short = [*self._lone_values(), *self.judged(OVERTURNED, MIX)]
                if named := [trial.label for trial in short if trial.kind == VALUE]:
                    places.append(f"with {' or '.join(named)}")
                if count := len(short) - len(named):
                    places.append(f"in {count} of {sum(t.kind == MIX for t in self.trials)} mixes")
            if places:
                is_partial = verdict == SHOWN and label == UNKNOWN
                word = "So far it is borne out" if is_partial else opening(verdict)
                said.append(f"{word} {', and '.join(places)}.")
        if self.scale is not POINTS:
            for trial in self.judged(OVERTURNED, STYLE)[:1]:
                figure = self.scale.text(self.interval(trial))
                said.append(f"{self.figure}, under {trial.bot}: {figure}.")
        if not self.is_finished and label != UNKNOWN:
            said.append("Not all of its trials were played.")
        elif label == UNKNOWN and self.judged(IN_DOUBT, MAIN, STYLE, MIXES):
            said.append("More games would tell.")
        return " ".join(said)

    def _chart(self) -> Intervals:
        mixes = sorted((t for t in self.trials if t.kind == MIX), key=lambda t: self.interval(t)[0])
        labelled = [(t.label, t) for t in self.trials if t.kind in (MAIN, STYLE, MIXES)]
        if mixes and (self.read or self.judged(OVERTURNED, MIX)):
            labelled += [("lowest mix", mixes[0]), ("highest mix", mixes[-1])]
        labelled += [(trial.label, trial) for trial in self._lone_values()]
        labelled += [(trial.label, trial) for trial in self.warnings() if trial.kind == VALUE]
        rows = []
        for label, trial in labelled:
            verdict, is_style = self.verdict(trial), trial.kind in (MAIN, STYLE)
            note = f"{trial.bot}, " * (not is_style) + how_many(trial.games, "game")
            label = label if is_style else opening(label)
            rows.append(Row(label, self.interval(trial), _LOOKS[verdict], verdict, note))
        key = "The finding is true in the shaded part."
        line = 0 if self.scale is POINTS else None
        return Intervals(f"{self.figure}, in each trial.", key, self.scale, rows, line, self.band)
