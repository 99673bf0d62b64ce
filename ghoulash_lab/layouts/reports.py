"""What a trial of a layout found, as figures with intervals, a table and a map."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import known_keywords, one_of
from ghoulash_lab.games.paper.drawing.floor_plan import draw_plan, sheet_in
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.odds.defaults import FAIR_HIDER
from ghoulash_lab.language import marked
from ghoulash_lab.layouts.layout import PICTURE, Layout
from ghoulash_lab.layouts.tally import MEASURES, Share, Tally
from ghoulash_lab.probability.answer import Result
from ghoulash_lab.probability.charts import legend
from ghoulash_lab.probability.model import Stated
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Bar, Headline, PageTable, Part
from ghoulash_lab.probability.palette import ACCENT, GRID, SECOND
from ghoulash_lab.provenance import Assumption, Provenance
from ghoulash_lab.scene import model
from ghoulash_lab.scene.charts import heat_key
from ghoulash_lab.scene.svg import still

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes

BARS: dict[str, Any] = {"capsize": 3, "clip_on": False}
ALONE = Assumption(marked("model searchers, each alone and in no hurry"), Provenance.STAND_IN)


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
        yield from (ALONE, FAIR_HIDER)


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
        self._tally = tally
        self._model = Trial(
            f"The danger of {'this layout' if layout else 'random layouts'}",
            f"{how_many(self.finishes.trials, 'search', 'searches')} by "
            f"{how_many(len(self.by_searcher), 'searcher')}, with seed {seed}.",
            game,
        )

    @known_keywords
    def map(self, measure: str = "carried", *, theme: str = "light") -> Svg:
        """The house with each room shaded by "carried", "wounds", "deaths" or "entered"."""
        measure, scenario = one_of("measure", measure, MEASURES), self._game.scenario
        dark = one_of("theme", theme, ("light", "dark")) == "dark"
        heat, rooms = self._tally.heat(measure), self.layout._rooms if self.layout else {}
        baseline = PICTURE.bottom + 24
        error = f"95% intervals within {self._tally.margin(measure)}"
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

        rooms, tally = self._game.scenario.grid.squares, self._tally
        things = self.layout._rooms if self.layout else {}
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
            [name, share._figure(), share._span(), Bar(float(share), ems=6)]
            for name, share in self.by_searcher.items()
        ]
        return [
            Headline(
                self.finishes._figure(), f"finish alive; 95% interval {self.finishes._span()}"
            ),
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
        ax.errorbar(values, rows, xerr=errors, fmt=marker, color=colour, label=label, **BARS)
    ax.set_yticks(range(len(shares)), list(shares), parse_math=False)
    ax.set(xlim=(0, 1), ylim=(len(shares) - 0.5, -0.5), xlabel="Finish alive, with 95% interval")
    ax.xaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    ax.grid(visible=False)
    ax.grid(axis="x", color=GRID)
    if len(groups) > 1:
        legend(ax)
