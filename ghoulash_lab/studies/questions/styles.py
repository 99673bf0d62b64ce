"""How do they play? Their habits, and the named style whose habits are nearest."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.engine.protocol import AnyGame, Bot
from ghoulash_lab.engine.scoring import Habit
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import SHARE, Interval, Mean, frame, means
from ghoulash_lab.studies.report import Axes, Chart, Finding
from ghoulash_lab.studies.verdicts import CANNOT_TELL, in_words, percent_text

GAMES_A_STYLE = 40
RESAMPLES = 1000
# From fewer games, resampling sees too little of the spread to rule any style out.
FEWEST_GAMES = 5
# A habit this far from the nearest style's is worth a remark.
FAR = 0.1
MOST_IN_VERDICT = 6
EVERYONE = "everyone"

# For each deal and habit: how often it was shown, and how often it could have been.
Tally = NDArray[np.float64]


def habits_of(study: StudyData) -> dict[str, Mean]:
    """Each habit that anybody had the chance to show."""
    found = {
        name: means(study.tables["actions"].filter(phase=habit.phase), _shows(habit), (), SHARE)
        for name, habit in study.game.scorer().habits().items()
    }
    return {name: mean[()] for name, mean in found.items() if mean}


def has_styles(game: AnyGame) -> bool:
    return game.bots.with_habits is not None


def _shows(habit: Habit) -> pl.Expr:
    return (pl.col("phase") == habit.phase) & (pl.col("kind") == habit.kind)


def _tally(actions: pl.DataFrame, habits: Mapping[str, Habit]) -> Tally:
    counts = [(_shows(h).sum(), (pl.col("phase") == h.phase).sum()) for h in habits.values()]
    named = (count.alias(str(n)) for n, count in enumerate(sum(counts, ())))
    sums = actions.group_by("deal", maintain_order=True).agg(named).drop("deal")
    return sums.to_numpy().astype(float).reshape(-1, len(habits), 2)


@functools.lru_cache(maxsize=32)
def _tally_of_style(style: str, tables: tuple[AnyGame, ...]) -> Tally:
    """With that style in every seat, one game at each table."""
    counts: list[list[tuple[int, int]]] = []
    for seed, game in enumerate(tables):
        chosen: Counter[tuple[str, str]] = Counter()
        play_game(game, [_watched(game, as_bot(game, style), chosen)] * game.players, seed)
        asked = Counter(phase for phase, _ in chosen.elements())
        habits = game.scorer().habits().values()
        counts.append([(chosen[each.phase, each.kind], asked[each.phase]) for each in habits])
    return np.array(counts, dtype=float)


def _watched(game: AnyGame, bot: Bot, chosen: Counter[tuple[str, str]]) -> Bot:
    def choose(view: Any, *rest: Any) -> Any:
        action = bot(view, *rest)
        text = action if isinstance(action, str) else game.text(action)
        chosen[view.phase, text.partition(" ")[0]] += 1
        return action

    return choose


def _rates(tally: Tally, rng: np.random.Generator) -> NDArray[np.float64]:
    """A row of shares for the games as they were, and then one for each resampling of them."""
    deals = len(tally)
    draws = rng.multinomial(deals, np.full(deals, 1 / deals), RESAMPLES)
    sums = np.tensordot(np.vstack([np.ones(deals), draws]), tally, 1)
    with np.errstate(invalid="ignore"):
        return np.asarray(sums[..., 0] / sums[..., 1])


class _Likeness(NamedTuple):
    games: int
    habits: NDArray[np.float64]
    # By style, from the nearest: the distance, and the share of resamplings in which it is nearest.
    styles: dict[str, tuple[Interval, float]]
    # The nearest, and any that cannot be ruled out.
    likely: list[str]


class Styles(Finding):
    def __init__(self, study: StudyData, factor: str | None) -> None:
        if not has_styles(study.game):
            raise OptionError(
                f"{study.game.title} has no named styles. To set these games beside a bot's, use "
                "gl.compare(study, gl.simulate(study.game, bot))."
            )
        self._by = by = [] if factor is None else study.design.factors([factor])
        super().__init__("Which style do they play like?", study)
        self._habits, actions = study.game.scorer().habits(), study.tables["actions"]
        self._keys = {name: actions.schema[name] for name in by}
        rng, names = np.random.default_rng(0), list(study.game.bots.named)
        tables = tuple(study.tables.sample(GAMES_A_STYLE))
        self._styles = {}
        with study.tables.pool.bar(len(names) * len(tables), label="styles") as advance:
            for name in names:
                self._styles[name] = _rates(_tally_of_style(name, tables), rng)
                advance(len(tables))
        groups = actions.sort(by).partition_by(by, as_dict=True) if by else {(): actions}
        self._found = {key: self._liken(rows, rng) for key, rows in groups.items()}

    def _liken(self, actions: pl.DataFrame, rng: np.random.Generator) -> _Likeness:
        tally = _tally(actions, self._habits)
        own, names = _rates(tally, rng), list(self._styles)
        # On this scale, a share near 0 is as noisy as one near a half.
        gaps = np.arcsin(np.sqrt(list(self._styles.values()))) - np.arcsin(np.sqrt(own))
        distances = np.sqrt(np.nansum(gaps**2, axis=2))
        nearest = np.bincount(distances[:, 1:].argmin(axis=0), minlength=len(names)) / RESAMPLES
        styles, likely, order = {}, [], np.argsort(distances[:, 0], kind="stable")
        for place in order:
            value, *again = distances[place]
            low, high = np.quantile(again, [self._risk / 2, 1 - self._risk / 2])
            interval = Interval(float(value), float(min(low, value)), float(max(high, value)))
            styles[names[place]] = interval, float(nearest[place])
            behind = distances[place, 1:] - distances[order[0], 1:]
            if len(tally) < FEWEST_GAMES or np.quantile(behind, self._risk / 2) <= 0:
                likely.append(names[place])
        return _Likeness(actions["game"].n_unique(), own[0], styles, likely)

    def _label(self, key: tuple[Any, ...]) -> str:
        return verdicts.label(self._by, key) or EVERYONE

    def sentence(self) -> str:
        """Of all the players together."""
        (found,) = self._found.values()
        if len(found.likely) == len(found.styles):
            return f"We {verdicts.UNDECIDED} which style they play most like."
        nearest, *others = found.likely
        said = f"They play most like {nearest}"
        said += f", though {in_words(others)} cannot be ruled out." if others else "."
        theirs = self._styles[nearest][0]
        gaps = np.nan_to_num(abs(found.habits - theirs))
        if gaps[place := int(gaps.argmax())] > FAR:
            said += (
                f" Even so, over tables of every size, their {list(self._habits)[place]} run at "
                f"{found.habits[place]:.0%}. In their seats, {nearest}'s run at "
                f"{theirs[place]:.0%}."
            )
        return said

    def _verdict(self) -> str:
        if not self._by:
            return self.sentence()
        clear = {key: found.likely for key, found in self._found.items() if len(found.likely) <= 2}
        said = [
            f"{verdicts.opening(self._label(key))} plays most like {' or '.join(likely)}."
            for key, likely in list(clear.items())[:MOST_IN_VERDICT]
        ]
        if rest := len(self._found) - len(said):
            said.append(f"For {rest} more, see the table." if said else f"{CANNOT_TELL} for any.")
        return " ".join(said)

    def to_polars(self) -> pl.DataFrame:
        rows = [
            (*key, style, *distance, nearest, style in found.likely, found.games)
            for key, found in self._found.items()
            for style, (distance, nearest) in found.styles.items()
        ]
        figures = dict.fromkeys(("distance", "low", "high", "nearest"), float)
        return frame(rows, {**self._keys, "style": str, **figures, "likely": bool, "games": int})

    def _details(self) -> Iterator[Part]:
        def cells(shares: NDArray[np.float64]) -> list[str]:
            return ["" if np.isnan(share) else percent_text(share, 0) for share in shares]

        head = list(map(str.capitalize, self._habits))
        rows = [
            [self._label(key), *cells(found.habits), self._like(found)]
            for key, found in self._found.items()
        ]
        yield PageTable(["Who", *head, "Most like"], rows, f"<{'>' * len(head)}<")
        rows = [[style, *cells(shares[0])] for style, shares in self._styles.items()]
        yield PageTable(["Style", *head], rows, "<")

    def _like(self, found: _Likeness) -> str:
        few = len(found.likely) < len(found.styles)
        return " or ".join(found.likely) if few else verdicts.UNDECIDED

    def _method(self) -> str:
        shares = "; ".join(f"{name}, of {habit.among}" for name, habit in self._habits.items())
        return (
            f"The figures are shares: {shares}. Each style played {GAMES_A_STYLE} games against "
            "itself, at these tables. A distance is between the arcsine roots of the shares, and "
            "its interval comes from resampling the games."
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        rows = [
            charts.Row(
                f"{who}: {style}" if self._by else style,
                distance,
                f"nearest {nearest:.0%} of the time" if style in found.likely else "",
                charts.CALM if style in found.likely else charts.HOLLOW,
                group=who,
            )
            for key, found in self._found.items()
            for who in [self._label(key)]
            for style, (distance, nearest) in list(found.styles.items())[: 2 if self._by else None]
        ]
        panel = charts.Panel(rows, "Distance from the style's habits", charts.plain, from_zero=True)
        key = "Lines are 95% intervals, from resampling the games. A ring is ruled out."
        return charts.forest(ax, self._title, f"{self._setup} {key}", [panel])
