"""One view's analysis, as users handle it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer
from ghoulash_lab.probability.page import Footnote, Page, PageTable, Part, Quiet, Step, Text, Title
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.replay.moments import Swing, best_moments

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, slots=True)
class Moment:
    """A step worth showing, and a line to read aloud over it."""

    step: int
    line: str

    def __str__(self) -> str:
        return f"Step {self.step}: {self.line}"


@dataclass(frozen=True, slots=True)
class _Account:
    seat: int
    name: str
    start: float
    choices: float
    others_choices: float
    luck: float
    outcome: float
    judged: int
    start_margin: float
    choices_margin: float
    others_choices_margin: float
    luck_margin: float
    outcome_margin: float


class Analysis:
    """Win chances, luck, verdicts and moments, as one view may know them.

    Get one from `replay.analysis(view)`. Chances run from 0 to 1, and a margin is half of a 95%
    interval.
    """

    def __init__(self, game: AnyGame, view: Viewer, swings: Sequence[Swing]) -> None:
        self.view = view
        self._game, self._swings, self._names = game, swings, swings[0].names

    @property
    def moments(self) -> list[Moment]:
        """The five best, in the order of play. A quiet game may have fewer."""
        return [Moment(swing.step, swing.line) for swing in best_moments(self._swings)]

    @property
    def steps(self) -> pl.DataFrame:
        """A row for each step and seat. `swing` is `choice` plus `luck`."""
        rows = [
            (swing.step, seat, *figures)
            for swing in self._swings
            for seat, figures in enumerate(
                zip(
                    swing.after.chances,
                    swing.after.margins,
                    swing.changes,
                    swing.choices,
                    swing.luck,
                    strict=True,
                )
            )
        ]
        figures = dict.fromkeys(("chance", "margin", "swing", "choice", "luck"), float)
        return _frame(rows, {"step": int, "seat": int, **figures})

    @property
    def verdicts(self) -> pl.DataFrame:
        """A row for each action that earned a mark, with the better move."""
        rows = [
            (s.step, s.actor, s.played, j.verdict, j.cost, j.margin, j.better or None)
            for s in self._swings
            if (j := s.judgement) and j.verdict
        ]
        marks = {"step": int, "seat": int, "played": str, "verdict": str}
        return _frame(rows, {**marks, "cost": float, "margin": float, "better": str})

    @property
    def ledger(self) -> pl.DataFrame:
        """A row a seat: `start`, `choices`, `others_choices` and `luck` add up to `outcome`."""
        return _frame([asdict(account) for account in self._accounts()])

    def plot(self, ax: Axes | None = None) -> Figure | Axes:
        """The win chances, with any intervals, the verdicts and the moments."""
        from ghoulash_lab.probability.style import chart
        from ghoulash_lab.replay.chart import draw_chances

        title = f"Chance to win, {self._whose()}"
        return chart(ax, title, self._method(), lambda axes: draw_chances(axes, self._swings))

    def _accounts(self) -> list[_Account]:
        first, last = self._swings[0].after, self._swings[-1].after
        accounts = []
        for seat, name in enumerate(self._names):
            own = [s for s in self._swings if s.judgement and s.actor == seat]
            others = [s for s in self._swings if s.judgement and s.actor != seat]
            margins = (first.margins[seat], _margin(own, seat), _margin(others, seat))
            accounts.append(
                _Account(
                    seat,
                    name,
                    first.chances[seat],
                    math.fsum(swing.choices[seat] for swing in own),
                    math.fsum(swing.choices[seat] for swing in others),
                    math.fsum(swing.luck[seat] for swing in self._swings),
                    last.chances[seat],
                    len(own),
                    *margins,
                    math.hypot(*margins, last.margins[seat]),
                    last.margins[seat],
                )
            )
        return accounts

    def _whose(self) -> str:
        if isinstance(self.view, int):
            return f"as {self._names[self.view]} saw it"
        return {PUBLIC: "as the public saw it", ALL: "with every secret shown"}[self.view]

    def _method(self) -> str:
        methods = dict.fromkeys(swing.method for swing in self._swings if swing.method)
        return " ".join(methods) or "From the solver, in its model of the game."

    def summary(self) -> Page:
        """The moments and the ledger: what a notebook shows, for `print`."""
        accounts = self._accounts()
        head = ("", "Start", "Own choices", "Others’ choices", "Luck", "End")
        rows = [list(head), *(_ledger_row(account, accounts) for account in accounts)]
        if len(accounts) == 1:  # there are no others
            rows = [row[:3] + row[4:] for row in rows]
        parts: list[Part] = [
            Title(f"{self._game.title}, {self._whose()}"),
            PageTable(rows[0], rows[1:], "<"),
        ]
        if not all(account.judged for account in accounts):
            parts.append(Quiet("A choice that this view cannot judge (–) counts with the luck."))
        rulings = [f"Step {s.step}: {s.ruling}" for s in self._swings if s.ruling]
        for heading, lines in (("Moments", self.moments), ("Verdicts", rulings)):
            parts += [Step(heading), *(Text(str(line)) for line in lines or ["None."])]
        return Page([*parts, Footnote(f"{self._method()} {quiet_line(self._game.assumptions)}")])

    def __repr__(self) -> str:
        return f"Analysis({self._game.id!r}, view={self.view!r}, steps={self._swings[-1].step})"

    def __str__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def _margin(judged: Sequence[Swing], seat: int) -> float:
    costly = (
        (s.judgement.margin, s.choices[seat] / s.cost) for s in judged if s.judgement and s.cost
    )
    return math.hypot(*(margin * share for margin, share in costly))


def _ledger_row(account: _Account, everyone: Sequence[_Account]) -> list[str]:
    def cell(value: float, margin: float, sign: str = "+") -> str:
        figure = f"{round(value, 2) + 0.0:{sign}.0%}"
        return f"{figure} ± {max(margin, 0.01):.0%}" if margin else figure

    others_judged = any(other.judged for other in everyone if other is not account)
    return [
        account.name,
        cell(account.start, account.start_margin, ""),
        cell(account.choices, account.choices_margin) if account.judged else "–",
        cell(account.others_choices, account.others_choices_margin) if others_judged else "–",
        cell(account.luck, account.luck_margin),
        cell(account.outcome, account.outcome_margin, ""),
    ]


def _frame(rows: Sequence[Any], schema: dict[str, Any] | None = None) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame(rows, schema, orient="row")
