"""The search for the hardest layout, and its score on searchers that it has never met."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError, known_keywords, whole_number
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.searchers import STYLES, filled, search
from ghoulash_lab.layouts.layout import Layout, layout_of, paper_game
from ghoulash_lab.layouts.trials import (
    HELD_OUT,
    MAX_SEARCHES,
    TUNING,
    Danger,
    Team,
    Trial,
    beside,
    draw_shares,
    read_team,
    send,
)
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.probability.model import Result
from ghoulash_lab.probability.numerals import how_many, listed
from ghoulash_lab.probability.page import Headline, PageTable, Part, Text

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes

MAX_ROOMS = 400
FINALISTS = 3
# A longer search needs more routes, or it learns their accidents.
TRIES_PER_ROUTE, MOST_ROUTES = 40, 500


@known_keywords
def hardest(
    game: catalog.GameLike = "house-hunter",
    *,
    searchers: Sequence[BotLike] = TUNING,
    held_out: Sequence[BotLike] = HELD_OUT,
    tries: int = 6000,
    searches: int = 200,
    seed: int | None = None,
) -> Hardest:
    """The hardest layout that a search finds. A harder one may exist.

    It anneals layouts in a quick model, and the real rules pick among three finalists. It lowers
    the searchers' mean chance to finish and the best one's chance, in equal parts.

    Args:
        searchers: Those that the layout is tuned against, as for `danger`.
        held_out: Those that score it, and have no say in choosing it.
        tries: How many changes to try.
        searches: How many searches each held-out searcher makes, here and in random layouts.
    """
    rules = paper_game(game)
    tuning = read_team(rules, "searchers", searchers)
    judges = read_team(rules, "held_out", held_out)
    if both := [name for name in tuning if name in judges]:
        raise OptionError(
            f"{both[0]!r} is in both searchers and held_out, which would flatter the score. "
            "Take it out of one."
        )
    if (rooms := len(rules.scenario.grid.squares)) > MAX_ROOMS:
        raise OptionError(f"This map has {rooms:,} rooms, and the search's limit is {MAX_ROOMS}.")
    tries = whole_number("tries", tries, FINALISTS, MAX_SEARCHES)
    searches, seed = whole_number("searches", searches, 1, MAX_SEARCHES), chosen_seed(seed)

    layout = _tuned(rules, tuning, tries, seed)
    score = send(judges, rules, layout, searches, seed, "score")
    return Hardest(
        layout, score, send(judges, rules, None, searches, seed, "baseline"), list(tuning)
    )


def _tuned(game: HouseHunter, team: Team, tries: int, seed: int) -> Layout:
    """The quick model proposes a few layouts, and searches by the rules choose among them."""
    from ghoulash_lab.games.paper.annealing import Model, Routes, anneal, hardness

    scenario, rng = game.scenario, Random(stream_seed(seed, "tuning"))
    size = min(MOST_ROUTES, 4 + tries // TRIES_PER_ROUTE)
    routes = [
        Routes(
            [list(search(game, {}, make(), rng).carried) for _ in range(size)],
            thrifty=name in STYLES and STYLES[name].thrifty,
        )
        for name, make in team.items()
    ]
    finalists = []
    for _ in range(FINALISTS):
        model, start = Model(scenario, routes, rng.getrandbits(64)), filled(scenario, {}, rng)
        found = anneal(model, scenario.grid.squares, start, tries // FINALISTS, rng)
        finalists.append(layout_of(game, found))

    def by_the_rules(layout: Layout) -> float:
        trial = send(team, game, layout, size // 2, seed, "final")
        return hardness([float(share) for share in trial.by_searcher.values()])

    return min(finalists, key=by_the_rules)


class Hardest(Result):
    """The `layout`, its `danger` to the held-out searchers, and their `baseline` in random ones."""

    def __init__(self, layout: Layout, danger: Danger, baseline: Danger, tuning: list[str]) -> None:
        self.layout = layout
        self.danger = danger
        self.baseline = baseline
        self.seed = danger.seed
        searches = how_many(danger.finishes.trials, "search", "searches")
        self.model = Trial(
            "The hardest layout found",
            f"Tuned against {listed(tuning)}. Scored in {searches} by others, "
            f"with seed {self.seed}.",
            layout.game,
        )

    def to_polars(self) -> pl.DataFrame:
        """A row for each `searcher` and `layout` ("hardest" or "random"), with its interval."""
        import polars as pl

        rows = [
            (name, kind, share.trials, float(share), *share.interval)
            for kind, trial in (("hardest", self.danger), ("random", self.baseline))
            for name, share in trial.by_searcher.items()
        ]
        columns = ["searcher", "layout", "searches", "finishes", "low", "high"]
        return pl.DataFrame(rows, columns, orient="row")

    def __repr__(self) -> str:
        return f"Hardest({self.danger.finishes} finish, against {self.baseline.finishes} at random)"

    def __str__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return beside(self.layout._repr_svg_(), super()._repr_html_())

    def _findings(self) -> Iterable[Part]:
        found, usual = self.danger, self.baseline
        rows = [
            [name, str(s), str(usual.by_searcher[name])] for name, s in found.by_searcher.items()
        ]
        return [
            Headline(
                found.finishes.figure(), f"finish alive; 95% interval {found.finishes.span()}"
            ),
            Text(f"In random layouts, {usual.finishes} do."),
            PageTable(["Held out", "This layout", "Random layouts"], rows, align="<"),
        ]

    def _draw(self, ax: Axes) -> None:
        groups = {"This layout": self.danger, "Random layouts": self.baseline}
        draw_shares(ax, {label: trial.by_searcher for label, trial in groups.items()})
