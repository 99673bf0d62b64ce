"""The figures by which rule sets are compared, each under the name that users call it by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import SHARE, UNBOUNDED, Interval, Mean, means

_OF_THE_GAME = {
    "turns": (pl.col("turns").first(), UNBOUNDED),
    "deaths": (pl.col("dead").mean(), SHARE),
    "ties": ((pl.col("outcome") == "tie").any(), SHARE),
    "truncated": ((pl.col("outcome") == "truncated").any(), SHARE),
}
GENERAL = tuple(_OF_THE_GAME)
# A lone player's win rate, which needs no seat to name it.
WINS = "wins"


def general(seats: int) -> list[str]:
    """Nobody ties with a lone player."""
    return [name for name in GENERAL if seats > 1 or name != "ties"]


@dataclass(frozen=True, slots=True)
class Figure:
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

    def minus(self, other: "Figure") -> "Figure":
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


def figures(games: pl.DataFrame, factors: Sequence[str]) -> dict[str, Figure]:
    """Turns a game, the share of players who die, of games tied or truncated, and win rates."""
    columns = {name: value for name, (value, _) in _OF_THE_GAME.items()}
    by_game = games.group_by("game", "deal").agg(**columns)
    seats = games["seat"].n_unique()
    found = {
        name: Figure(name, means(by_game, pl.col(name), (), _OF_THE_GAME[name][1])[()])
        for name in general(seats)
    }
    decided = verdicts.share_decided(games)
    for factor in factors:
        edges = verdicts.edges(games, [factor])
        for key, wins in means(games, pl.col("share"), [factor], SHARE).items():
            name = name_of(factor, key[0], seats)
            found[name] = Figure(name, wins, factor, edges[key], decided)
    return found


def name_of(factor: str, who: object, seats: int) -> str:
    if factor == "seat" and seats == 1:
        return WINS
    plain = factor == "character" and who not in (*GENERAL, WINS, *verdicts.FACTORS)
    return str(who) if plain else f"{factor} {who}"


def label_of(name: str) -> str:
    """A figure as people read it: "seat 0" is Player 1."""
    factor, _, who = name.partition(" ")
    return verdicts.player(int(who)) if factor == "seat" and who.isdecimal() else name


def differences(first: dict[str, Figure], second: dict[str, Figure]) -> dict[str, Figure]:
    """The second less the first, for each figure that both have."""
    return {name: second[name].minus(figure) for name, figure in first.items() if name in second}
