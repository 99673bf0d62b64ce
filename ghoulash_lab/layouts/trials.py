"""Sends searchers through a layout, and maps what befalls them in each room."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import GENERAL_BOTS, BotLike, as_bot, bot_name
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import Bot
from ghoulash_lab.errors import OptionError, known_keywords, one_of, shown, unboxed, whole_number
from ghoulash_lab.games.paper.drawing.rooms import draw_plan, sheet_in
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.odds.defaults import FAIR_HIDER
from ghoulash_lab.games.paper.searchers import STYLES, Search, Searcher, filled, search
from ghoulash_lab.language import figure, marked, say
from ghoulash_lab.layouts.layout import PICTURE, Layout, paper_game
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.probability.charts import legend
from ghoulash_lab.probability.estimates import CONFIDENCE, binomial_interval
from ghoulash_lab.probability.model import Result, Stated
from ghoulash_lab.probability.numerals import how_many, percent
from ghoulash_lab.probability.page import ACCENT, GRID, SECOND, Bar, Headline, PageTable, Part
from ghoulash_lab.provenance import Assumption, Provenance
from ghoulash_lab.scene import model
from ghoulash_lab.scene.charts import heat_key
from ghoulash_lab.scene.svg import still

TUNING = ("greedy", "rows", "middle", "dead-ends", "depth-first")
HELD_OUT = ("columns", "spiral", "ripple", "wanderer")
MAX_SEARCHES = 200_000

_BARS: dict[str, Any] = {"capsize": 3, "clip_on": False}
_ALONE = Assumption(marked("model searchers, each alone and in no hurry"), Provenance.STAND_IN)
MEASURES = {
    "carried": marked("Mean wounds on first entering"),
    "wounds": marked("Mean wounds taken here in a search"),
    "deaths": marked("Searches that end in death here"),
    "entered": marked("Searches that enter the room"),
}
_SHARES = ("deaths", "entered")

# A way to make a fresh bot for each search, by the searcher's name.
Team = Mapping[str, Callable[[], Bot]]


@known_keywords
def danger(
    layout: Layout | catalog.GameLike = "house-hunter",
    *,
    searchers: Sequence[BotLike] = (*TUNING, *HELD_OUT),
    searches: int = 100,
    seed: int | None = None,
) -> Danger:
    """How often searchers finish alive, and where they are wounded and die.

    Any bot can search. So can these, which start in a random corner, cross known Debris only when
    they must, and go back for a kit when the next battle could kill. "rows", "dead-ends" (fewest
    doors first), "depth-first", "spiral" (inwards) and "ripple" (out from the start) save their
    kits. "columns", "middle" (outwards) and "wanderer" (a random order) use them on sight.

    Args:
        layout: A layout; or a game, to hide things afresh at random for every search.
        searchers: Names of searchers or bots, or functions of a view and the legal actions.
        searches: How many searches each of them makes.
    """
    game = layout.game if isinstance(layout, Layout) else paper_game(layout)
    team = read_team(game, "searchers", searchers)
    size = whole_number("searches", searches, 1, MAX_SEARCHES)
    return send(team, game, layout if isinstance(layout, Layout) else None, size, chosen_seed(seed))


def read_team(game: HouseHunter, place: str, given: object) -> Team:
    listed = [given] if isinstance(given, str) or callable(given) else unboxed(given)
    if not isinstance(listed, list | tuple) or not listed:
        raise OptionError(f"{place} must be a list such as ['rows', 'greedy'], not {shown(given)}.")
    team: dict[str, Callable[[], Bot]] = {}
    for searcher in listed:
        if isinstance(searcher, str):
            searcher = one_of("searcher", searcher, [*STYLES, *game.bots.named, *GENERAL_BOTS])
        if (name := bot_name(searcher)) in team:
            raise OptionError(f"{name!r} stands twice in {place}. Give each searcher its own name.")
        team[name] = _maker(game, searcher)
    return team


def _maker(game: HouseHunter, searcher: BotLike) -> Callable[[], Bot]:
    if isinstance(searcher, str) and searcher in STYLES:
        return lambda: Searcher(STYLES[searcher])
    bot = as_bot(game, searcher)
    return lambda: bot


def send(
    team: Team,
    game: HouseHunter,
    layout: Layout | None,
    searches: int,
    seed: int,
    purpose: str = "",
) -> Danger:
    """Each `purpose` has streams of its own, so that a score shares no luck with the tuning."""
    tally, hidden = Tally(game.scenario.wound_limit), layout.rooms if layout else None
    for name, make in team.items():
        for number in range(searches):
            rng = Random(stream_seed(seed, f"{purpose} search by {name}", number))
            rooms = filled(game.scenario, {}, rng) if hidden is None else hidden
            tally.add(name, search(game, rooms, make(), rng))
    return Danger(game, layout, tally, seed)


if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Trial(Stated):
    title: str
    particulars: str
    game: HouseHunter

    def question(self) -> str:
        return self.title

    def given(self) -> str:
        return self.particulars

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.game.assumptions
        yield from (_ALONE, FAIR_HIDER)


class Svg(str):
    """An SVG document, which a notebook shows as a picture."""

    def __repr__(self) -> str:
        return "Svg(a danger map)"

    def _repr_svg_(self) -> str:
        return str(self)


class Danger(Result):
    """`finishes` is the share of searches that reach the goal alive, also `by_searcher`."""

    def __init__(self, game: HouseHunter, layout: Layout | None, tally: Tally, seed: int) -> None:
        self.layout = layout
        self.seed = seed
        self.finishes = Share(tally.finishes.total(), tally.searches.total())
        self.by_searcher = {
            name: Share(tally.finishes[name], n) for name, n in tally.searches.items()
        }
        self._game = game
        self.tally = tally
        self.model = Trial(
            f"The danger of {'this layout' if layout else 'random layouts'}",
            f"{how_many(self.finishes.trials, 'search', 'searches')} by "
            f"{how_many(len(self.by_searcher), 'searcher')}, with seed {seed}.",
            game,
        )

    @known_keywords
    def map(self, measure: str = "carried", *, theme: str = "light") -> Svg:
        """The house as an SVG, with each room shaded.

        Args:
            measure: "carried" is the mean wounds on first entering, and "wounds" the mean taken
                there. "entered" and "deaths" are shares of the searches; "deaths" needs thousands.
        """
        measure, scenario = one_of("measure", measure, MEASURES), self._game.scenario
        dark = one_of("theme", theme, ("light", "dark")) == "dark"
        heat, rooms = self.tally.heat(measure), self.layout.rooms if self.layout else {}
        baseline = PICTURE.bottom + 24
        error = f"95% intervals within {self.tally.margin(measure)}"
        key = (
            *heat_key(
                PICTURE.x, baseline, "0", max(heat.values(), default=(0, "0"))[1], "heat-bad"
            ),
            model.Text(PICTURE.right, baseline, error, 13, "muted", anchor="end"),
        )
        plan = draw_plan(sheet_in(PICTURE, scenario.grid), scenario, rooms, heat)
        sprites = (*plan, model.Sprite("key", key, model.Layer.PANELS))
        scene = model.Scene(PICTURE.right + PICTURE.x, baseline + 14, sprites, MEASURES[measure])
        return Svg(still(scene, "dark" if dark else "light"))

    def to_polars(self) -> pl.DataFrame:
        """A row for each `room`: what it `holds`, and each measure with its `_low` and `_high`."""
        import polars as pl

        rooms, tally = self._game.scenario.grid.squares, self.tally
        things = self.layout.rooms if self.layout else {}
        holds = [str(things[room]) if room in things else None for room in rooms]
        columns = {"room": pl.Series(list(rooms)), "holds": pl.Series(holds, dtype=pl.String)}
        for measure in MEASURES:
            figures = (tally.at(measure, room) for room in rooms)
            rows = [(None,) * 3 if f is None else (float(f), *f.interval) for f in figures]
            for suffix, column in zip(("", "_low", "_high"), zip(*rows, strict=True), strict=True):
                columns[measure + suffix] = pl.Series(column, dtype=pl.Float64)
        return pl.DataFrame(columns)

    def __repr__(self) -> str:
        return f"Danger({self.finishes} finish alive)"

    def __str__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return beside(self.map(), super()._repr_html_())

    def _findings(self) -> Iterable[Part]:
        rows: list[list[str | Bar]] = [
            [name, share.figure(), share.span(), Bar(float(share), ems=6)]
            for name, share in self.by_searcher.items()
        ]
        return [
            Headline(self.finishes.figure(), f"finish alive; 95% interval {self.finishes.span()}"),
            PageTable(["Searcher", "Finishes", "Interval", ""], rows, align="<>><"),
        ]

    def _draw(self, ax: Axes) -> None:
        draw_shares(ax, {"": self.by_searcher})


def beside(picture: str, page: str) -> str:
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">'
        f'<div>{picture}</div><div style="flex:1 1 24em">{page}</div></div>'
    )


def draw_shares(ax: Axes, groups: Mapping[str, Mapping[str, Share]]) -> None:
    """A row for each searcher, with a mark and an interval for each of one or two groups."""
    for index, (label, shares) in enumerate(groups.items()):
        values = [float(share) for share in shares.values()]
        ends = zip(*(share.interval for share in shares.values()), strict=True)
        errors = [[abs(end - v) for end, v in zip(side, values, strict=True)] for side in ends]
        rows = [row + 0.2 * index - 0.1 * (len(groups) - 1) for row in range(len(values))]
        marker, colour = (("o", ACCENT), ("s", SECOND))[index]
        ax.errorbar(values, rows, xerr=errors, fmt=marker, color=colour, label=label, **_BARS)
    ax.set_yticks(range(len(shares)), list(shares), parse_math=False)
    ax.set(xlim=(0, 1), ylim=(len(shares) - 0.5, -0.5), xlabel="Finish alive, with 95% interval")
    ax.xaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    ax.grid(visible=False)
    ax.grid(axis="x", color=GRID)
    if len(groups) > 1:
        legend(ax)


@dataclass(frozen=True, slots=True)
class Share:
    """A simulated share: `float(share)`, and its 95% `interval`."""

    successes: int
    trials: int

    @property
    def interval(self) -> tuple[float, float]:
        return binomial_interval(self.successes, self.trials, CONFIDENCE)

    def __float__(self) -> float:
        return self.successes / self.trials

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __str__(self) -> str:
        return f"{self.figure()} ({self.span()})"

    def __repr__(self) -> str:
        return f"Share({self})"

    def figure(self) -> str:
        return percent(Fraction(self.successes, self.trials), 1)

    def span(self) -> str:
        low, high = (percent(end, 1) for end in self.interval)
        return say("{low} to {high}", low=low, high=high)


@dataclass(slots=True)
class Mean:
    """A simulated mean of wounds, which cannot be below 0 or above `ceiling`."""

    trials: int = 0
    total: int = 0
    squares: int = 0
    ceiling: float = math.inf
    # How far from the rest a search that was never seen might lie.
    spread: int = 0

    def add(self, wounds: int) -> None:
        self.trials += 1
        self.total += wounds
        self.squares += wounds * wounds

    @property
    def interval(self) -> tuple[float, float]:
        from scipy.special import stdtrit

        if self.trials < 2:
            return 0.0, self.ceiling
        mean, freedom = float(self), self.trials - 1
        error = math.sqrt(max(0, self.squares / self.trials - mean**2) / freedom)
        margin = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * error
        if not margin:
            # Searches that all agree do not show that every search would.
            margin = self.spread * binomial_interval(0, self.trials, CONFIDENCE)[1]
        return max(0.0, mean - margin), min(self.ceiling, mean + margin)

    def __float__(self) -> float:
        return self.total / self.trials

    def __str__(self) -> str:
        mean, low, high = (figure(f"{each:.2f}") for each in (float(self), *self.interval))
        return f"{mean} ({say('{low} to {high}', low=low, high=high)})"


@dataclass(slots=True)
class Tally:
    wound_limit: int
    # By searcher.
    searches: Counter[str] = field(default_factory=Counter)
    finishes: Counter[str] = field(default_factory=Counter)
    # By room.
    deaths: Counter[int] = field(default_factory=Counter)
    carried: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))
    wounds: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))

    def add(self, searcher: str, search: Search) -> None:
        self.searches[searcher] += 1
        self.finishes[searcher] += search.finished
        for room, wounds in search.carried.items():
            self.carried[room].add(wounds)
        for room, wounds in search.wounds.items():
            self.wounds[room].add(wounds)
        if search.died_in is not None:
            self.deaths[search.died_in] += 1

    def at(self, measure: str, room: int) -> Share | Mean | None:
        """None for the wounds carried into a room that nobody entered."""
        size, carried = self.searches.total(), self.carried.get(room, Mean())
        if measure == "carried":
            most = self.wound_limit - 1
            return replace(carried, ceiling=most, spread=most) if carried.trials else None
        if measure == "wounds":
            return replace(self.wounds.get(room, Mean()), trials=size, spread=self.wound_limit)
        return Share(self.deaths[room] if measure == "deaths" else carried.trials, size)

    def by_room(self, measure: str) -> dict[int, Share | Mean]:
        """The rooms that were entered, in order."""
        found = ((room, self.at(measure, room)) for room in sorted(self.carried))
        return {room: value for room, value in found if value is not None}

    def margin(self, measure: str) -> str:
        """The farthest that any room's interval reaches from its figure."""
        figures = self.by_room(measure).values()
        widest = max(abs(end - float(each)) for each in figures for end in each.interval)
        return f"±{widest * 100:.1f} points" if measure in _SHARES else figure(f"±{widest:.1f}")

    def heat(self, measure: str) -> dict[int, tuple[float, str]]:
        """Each room's shade beside the worst room's, and its figure."""
        means = {room: float(value) for room, value in self.by_room(measure).items()}
        most = max(means.values())
        return {
            room: (mean / most, figure(_short(measure, mean)))
            for room, mean in means.items()
            if mean
        }


def _short(measure: str, mean: float) -> str:
    if measure not in _SHARES:
        return f"{mean:.1f}" if mean >= 0.05 else "<0.1"
    return "<1%" if mean <= 0.005 else ">99%" if 0.995 <= mean < 1 else f"{mean:.0%}"
