"""A statement about figures, which games can bear out or refute: a target, or a finding."""

import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ghoulash_lab.errors import OptionError, one_of, shown, suggest, unboxed
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.estimates import Interval, Mean
from ghoulash_lab.studies.figures import GENERAL, WINS, Figure, general, label_of, name_of
from ghoulash_lab.studies.verdicts import DISFAVOURED, FAVOURED, MARGIN, UNDECIDED

HOLDS, FAILS = "holds", "fails"

# No change at all is neither higher nor lower.
_ABOVE, _BELOW = (1e-12, math.inf), (-math.inf, -1e-12)


@dataclass(frozen=True, slots=True)
class Band:
    """Where one figure must lie."""

    figure: str
    low: float
    high: float
    # Whether it is of a win rate's edge over a fair share, or of the figure itself.
    of_edge: bool = False

    def mean(self, figures: Mapping[str, Figure]) -> Mean:
        figure = figures[self.figure]
        return figure.edge if self.of_edge and figure.edge else figure.mean

    def judge(self, interval: Interval) -> str:
        if self.low <= interval.low and interval.high <= self.high:
            return HOLDS
        return FAILS if interval.high < self.low or self.high < interval.low else UNDECIDED

    def strain(self, value: float) -> float:
        """1 at an end, more outside and less inside."""
        if math.isfinite(self.high - self.low):
            return abs(2 * value - self.low - self.high) / (self.high - self.low)
        end, side = (self.low, -1) if math.isfinite(self.low) else (self.high, 1)
        return 1 + side * (value - end) / max(abs(end) / 10, MARGIN)


@dataclass(frozen=True, slots=True)
class Reading:
    band: Band
    figure: Figure
    interval: Interval
    # Whether the figure is a change from one rule set to another.
    paired: bool

    @property
    def verdict(self) -> str:
        verdict, band = self.band.judge(self.interval), self.band
        if verdict == HOLDS and band.of_edge and math.isfinite(band.high - band.low):
            # Games that nobody wins must not pass for fair ones.
            return HOLDS if self.interval.within(band.high * self.figure.decided) else UNDECIDED
        return verdict

    @property
    def strain(self) -> float:
        return self.band.strain(self.interval.estimate)

    @property
    def label(self) -> str:
        return self.figure.label

    @property
    def is_gap(self) -> bool:
        return self.paired or self.band.of_edge

    def text(self) -> str:
        return (self.figure.gap_text if self.is_gap else self.figure.text)(self.interval)


@dataclass(frozen=True, slots=True)
class Target:
    bands: tuple[Band, ...]
    words: str
    paired: bool = False

    def read(self, figures: Mapping[str, Figure], risk: float) -> list[Reading]:
        """The bands' intervals run `risk` together."""
        each = risk / len(self.bands)
        return [
            Reading(band, figures[band.figure], band.mean(figures).interval(each), self.paired)
            for band in self.bands
        ]

    def fits(self, design: Design) -> bool:
        """Whether the design has every seat, character and bot that this speaks of."""
        known = set(general(design.game.players)).union(*_players(design).values())
        return all(band.figure in known for band in self.bands)


def weakest(readings: list[Reading]) -> Reading:
    """The one that decides the whole: a failure before a doubt, and then the most strained."""
    return max(readings, key=lambda r: (r.verdict == FAILS, r.verdict == UNDECIDED, r.strain))


def target_for(place: str, given: object, design: Design, paired: bool = False) -> Target:
    if not isinstance(given, Mapping) or not given:
        raise OptionError(
            f"{place} must say where figures lie, as in {{'seat': 0.02}}, {{'seat 0': 'favoured'}} "
            f"or {{'turns': (20, 30)}}, not {shown(given)}."
        )
    players = _players(design)
    rivals = [name for names in players.values() if len(names) > 1 for name in names]
    known = [*general(design.game.players), *players]
    known += [name for names in players.values() for name in names]
    spellings = {name.casefold(): name for name in known}
    bands, words = [], []
    for typed, wanted in given.items():
        name = typed if typed in known else spellings.get(str(typed).strip().casefold())
        if name is None:
            raise OptionError(f"Unknown measure {shown(typed)} in {place}. {suggest(typed, known)}")
        where = f"{place}[{name!r}]"
        if name in players:
            if paired or len(players[name]) < 2:
                raise OptionError(f"{where} has no fair share to be near here. Name one measure.")
            margin = MARGIN if _is(wanted, "fair") else verdicts.fraction(where, wanted)
            # Of two, the gain of one is the loss of the other.
            each = players[name][:1] if len(players[name]) == 2 else players[name]
            bands += [Band(one, -margin, margin, of_edge=True) for one in each]
            words.append(f"every {name} is {verdicts.fair_within(margin)} points")
        elif isinstance(wanted, str) and (paired or name in rivals):
            sides = _sides(paired)
            word = one_of(f"word in {where}", wanted, sides)
            bands.append(Band(name, *sides[word], of_edge=not paired))
            words.append(f"{label_of(name)} {'are' if name in (*GENERAL, WINS) else 'is'} {word}")
        else:
            bands.append(Band(name, *_ends(where, wanted, is_share=name != "turns")))
            words.append(_band_words(bands[-1], paired))
    return Target(tuple(bands), " and ".join(words), paired)


def _is(value: object, word: str) -> bool:
    return isinstance(value, str) and value.strip().casefold() == word


def _sides(paired: bool) -> dict[str, tuple[float, float]]:
    if paired:
        return {"higher": _ABOVE, "lower": _BELOW}
    return {FAVOURED: _ABOVE, DISFAVOURED: _BELOW, "fair": (-MARGIN, MARGIN)}


def _players(design: Design) -> dict[str, list[str]]:
    return {
        factor: [name_of(factor, who, design.game.players) for who in everyone]
        for factor, everyone in design.sitters.items()
        if everyone
    }


def _ends(where: str, wanted: Any, is_share: bool) -> tuple[float, float]:
    most, wanted = 1 if is_share else 10**9, unboxed(wanted)
    is_pair = isinstance(wanted, list | tuple) and len(wanted) == 2
    ends = [end for end in wanted if end is not None] if is_pair else []
    are_numbers = all(isinstance(end, numbers.Real) for end in ends)
    if ends and are_numbers and all(abs(end) <= most for end in ends):
        low = -math.inf if wanted[0] is None else float(wanted[0])
        high = math.inf if wanted[1] is None else float(wanted[1])
        if low < high:
            return low, high
    example = "(0.1, 0.25) for 10% to 25%" if is_share else "(20, 30)"
    raise OptionError(
        f"{where} must be a lowest and a highest value, such as {example}, not {shown(wanted)}. "
        "None leaves an end open."
    )


def _band_words(band: Band, paired: bool) -> str:
    unit = " points" if paired else "%"
    low, high = (
        f"{end:g}" if band.figure == "turns" else f"{100 * end:g}{unit}"
        for end in (band.low, band.high)
    )
    label = label_of(band.figure)
    subject = label if band.figure in (*GENERAL, WINS) else f"wins for {label}"
    span = f"{low} to {high}"
    if not math.isfinite(band.high - band.low):
        span = f"{low} or more" if math.isfinite(band.low) else f"{high} or less"
    return f"{subject} {'change by' if paired else 'average'} {span}"
