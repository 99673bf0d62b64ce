"""The measures by which rule sets are compared, and targets that say where they must lie."""

import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from ghoulash_lab.errors import OptionError, one_of, shown, suggest, unboxed
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import FACTORS, Design
from ghoulash_lab.studies.estimates import SHARE, UNBOUNDED, Interval, Mean, means
from ghoulash_lab.studies.verdicts import DISFAVOURED, FAVOURED, MARGIN, UNDECIDED

_OF_THE_GAME = {
    "turns": (pl.col("turns").first(), UNBOUNDED),
    "deaths": (pl.col("dead").mean(), SHARE),
    "ties": ((pl.col("outcome") == "tie").any(), SHARE),
    "truncated": ((pl.col("outcome") == "truncated").any(), SHARE),
}
GENERAL = tuple(_OF_THE_GAME)
# A lone player's win rate, which needs no seat to name it.
WINS = "wins"


HOLDS, FAILS = "holds", "fails"

# No change at all is neither higher nor lower.
_ABOVE, _BELOW = (1e-12, math.inf), (-math.inf, -1e-12)


def _general(seats: int) -> list[str]:
    """Nobody ties with a lone player."""
    return [name for name in GENERAL if seats > 1 or name != "ties"]


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    mean: Mean
    # For a win rate: "seat", "character" or "bot", and the rate less a fair share.
    factor: str | None = None
    edge: Mean | None = None
    # The share of the games that had a winner.
    decided: float = 1

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def is_share(self) -> bool:
        return self.mean.bounds != UNBOUNDED

    def minus(self, other: "Measure") -> "Measure":
        edge = self.edge and other.edge and self.edge.minus(other.edge)
        return replace(self, mean=self.mean.minus(other.mean), edge=edge)

    def text(self, interval: Interval) -> str:
        if self.is_share:
            return verdicts.share_text(interval)
        return verdicts.amount_text(interval)

    def gap_text(self, gap: Interval) -> str:
        if self.is_share:
            return verdicts.points_text(gap)
        ends = (verdicts.signed(end, verdicts.places_for(gap)) for end in gap)
        return "{} {name} ({} to {})".format(*ends, name=self.name)


def measures_of(games: pl.DataFrame, factors: Sequence[str]) -> dict[str, Measure]:
    """Turns a game, the share of players who die, of games tied or truncated, and win rates."""
    columns = {name: value for name, (value, _) in _OF_THE_GAME.items()}
    by_game = games.group_by("game", "deal").agg(**columns)
    seats = games["seat"].n_unique()
    found = {
        name: Measure(name, means(by_game, pl.col(name), (), _OF_THE_GAME[name][1])[()])
        for name in _general(seats)
    }
    decided = verdicts.share_decided(games)
    for factor in factors:
        edges = verdicts.edges(games, [factor])
        for key, wins in means(games, pl.col("share"), [factor], SHARE).items():
            name = name_of(factor, key[0], seats)
            found[name] = Measure(name, wins, factor, edges[key], decided)
    return found


def name_of(factor: str, who: object, seats: int) -> str:
    if factor == "seat" and seats == 1:
        return WINS
    plain = factor == "character" and who not in (*GENERAL, WINS, *FACTORS)
    return str(who) if plain else f"{factor} {who}"


def label_of(name: str) -> str:
    """A figure as people read it: "seat 0" is Player 1."""
    factor, _, who = name.partition(" ")
    return verdicts.player(int(who)) if factor == "seat" and who.isdecimal() else name


def differences(first: dict[str, Measure], second: dict[str, Measure]) -> dict[str, Measure]:
    """The second less the first, for each figure that both have."""
    return {name: second[name].minus(figure) for name, figure in first.items() if name in second}


@dataclass(frozen=True, slots=True)
class Band:
    """Where one figure must lie."""

    figure: str
    low: float
    high: float
    # Whether it is of a win rate's edge over a fair share, or of the figure itself.
    of_edge: bool = False

    def mean(self, figures: Mapping[str, Measure]) -> Mean:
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
    figure: Measure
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

    def read(self, figures: Mapping[str, Measure], risk: float) -> list[Reading]:
        """The bands' intervals run `risk` together."""
        each = risk / len(self.bands)
        return [
            Reading(band, figures[band.figure], band.mean(figures).interval(each), self.paired)
            for band in self.bands
        ]

    def fits(self, design: Design) -> bool:
        """Whether the design has every seat, character and bot that this speaks of."""
        known = set(_general(design.game.players)).union(*_players(design).values())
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
    known = [*_general(design.game.players), *players]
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
