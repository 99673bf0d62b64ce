"""A policy, or a best reply, as something to read: a table and a picture."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from ghoulash_lab.errors import known_keywords, no_other_options, whole_number
from ghoulash_lab.games.paper.odds.sweeps.answers import Heading
from ghoulash_lab.games.paper.odds.sweeps.arrays import Array
from ghoulash_lab.games.paper.odds.sweeps.endings import check_size
from ghoulash_lab.games.paper.odds.sweeps.hunt import Stock
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.games.paper.odds.sweeps.plan import Plan
from ghoulash_lab.games.paper.odds.sweeps.simulation import Move
from ghoulash_lab.probability import Model
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.model import Result
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes

MAX_ROWS = 10_000_000
MOVE_NAMES = ("hunt", "go back", "wait on a kit", "wait in a Hole")


@dataclass(frozen=True, slots=True)
class Slice:
    """The positions that a page shows. With no number, a count falls in step with the Ghouls."""

    kits: int | None = None
    debris: int | None = None
    spare_kits: int = 0

    def __str__(self) -> str:
        counts = {"kits": self.kits, "Debris": self.debris}
        fixed = [f"{name}: {count}" for name, count in counts.items() if count is not None]
        free = [name for name, count in counts.items() if count is None]
        sentences = [f"With a kit at hand, and {how_many(self.spare_kits, 'other')} spare."]
        if fixed:
            sentences.append(f"Still to find, {', '.join(fixed)}.")
        if free:
            sentences.append(
                f"The {' and '.join(free)} still to find fall in step with the Ghouls."
            )
        return " ".join(sentences)


class PolicyTable(Result):
    """A policy's choices by the Ghouls still needed and the wounds. `at()` picks other cases."""

    def __init__(self, outlook: Outlook, sweep: Model, shown: Slice | None = None) -> None:
        self._outlook, self._sweep, self._shown = outlook, sweep, shown or Slice()
        self.model = Heading(sweep, f"The policy {outlook.policy.name!r}", str(self._shown))

    def __repr__(self) -> str:
        return f"Policy({self._outlook.policy.name})"

    def __str__(self) -> str:
        return str(self.summary())

    @known_keywords
    def at(
        self,
        *,
        kits: int | None = None,
        debris: int | None = None,
        spare_kits: int = 0,
    ) -> PolicyTable:
        """The same policy, with so many kits and Debris still to find, and so many kits spare.

        The spare kits are those beside the one that is found or fetched.
        """
        hunt = self._outlook.hunt
        others = max(0, hunt.kit_supply - 1)
        spare = whole_number("spare_kits", spare_kits, 0, others)
        if kits is not None:
            kits = whole_number("kits", kits, 0, min(hunt.kits, others - spare))
        if debris is not None:
            debris = whole_number("debris", debris, 0, hunt.debris)
        return PolicyTable(self._outlook, self._sweep, Slice(kits, debris, spare))

    def to_polars(self) -> pl.DataFrame:
        """Every position in which a kit is at hand, whatever `at()` shows.

        The columns are `ghouls_needed`, `kits` and `debris` still to find, other `spare_kits`,
        `wounds`, and whether to `use` that kit if just found, and to `go_back` for it if not.
        """
        import polars as pl

        hunt = self._outlook.hunt
        shape = (hunt.needed, hunt.kits + 1, hunt.debris + 1, hunt.kit_supply, hunt.wound_limit)
        check_size("This policy's table", int(np.prod(shape)), MAX_ROWS)
        cells = np.indices(shape).reshape(len(shape), -1)
        fewer, kits, debris, spare, wounds = cells[:, cells[1] + cells[3] < hunt.kit_supply]
        use, go_back = self._choices(Stock(fewer + 1, kits, debris, spare), wounds)
        return pl.DataFrame(
            {
                "ghouls_needed": fewer + 1,
                "kits": kits,
                "debris": debris,
                "spare_kits": spare,
                "wounds": wounds,
                "use": use,
                "go_back": go_back,
            }
        )

    def _choices(self, stock: Stock, wounds: Array) -> tuple[Array, Array]:
        policy, shape = self._outlook.policy, np.broadcast(stock.needed, wounds).shape
        if not self._outlook.hunt.kit_supply:
            return np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool)
        going = policy.goes_back(stock._replace(spare_kits=stock.spare_kits + 1), wounds)
        return np.broadcast_to(policy.uses(stock, wounds), shape), np.broadcast_to(going, shape)

    def _grid(self) -> tuple[Stock, Array, Array]:
        """The slice: a row for each number of Ghouls needed, from the most, and the choices."""
        hunt, shown = self._outlook.hunt, self._shown
        needed = np.arange(hunt.needed, 0, -1)[:, None]

        def count(fixed: int | None, most: int) -> Array:
            in_step = np.rint(most * (needed + hunt.surplus) / max(1, hunt.ghouls)).astype(int)
            return in_step if fixed is None else np.full_like(needed, fixed)

        most_kits = max(0, min(hunt.kits, hunt.kit_supply - 1 - shown.spare_kits))
        kits, debris = count(shown.kits, most_kits), count(shown.debris, hunt.debris)
        stock = Stock(needed, kits, debris, shown.spare_kits)
        return stock, *self._choices(stock, np.arange(hunt.wound_limit))

    def _findings(self) -> Iterable[Part]:
        stock, use, go_back = self._grid()

        def row(index: int) -> list[str]:
            counts = (str(part[index, 0]) for part in stock[:3])
            return [*counts, _wound_runs(use[index]), _wound_runs(go_back[index])]

        head = ["Ghouls needed", "Kits", "Debris", "Use it if found, at", "Go back for it at"]
        return [PageTable.of(head, range(len(use)), row)]

    def _draw(self, ax: Axes) -> None:
        from ghoulash_lab.games.paper.odds.sweeps.charts import BLANK, FETCH, HEAL, choice_map

        stock, use, go_back = self._grid()
        key = {"Leave it": BLANK, "Use it if found": HEAL, "Go back for it": FETCH}
        choice_map(ax, stock.needed[:, 0], np.where(go_back, 2, use), key, "Ghouls still needed")


@dataclass(frozen=True, slots=True)
class Position:
    ghouls_needed: int
    kits: int
    holes: int
    debris: int
    spare_kits: int

    def __str__(self) -> str:
        return (
            f"With {how_many(self.ghouls_needed, 'Ghoul')} needed and "
            f"{how_many(self.spare_kits, 'kit')} spare. "
            f"Still to find: {how_many(self.kits, 'kit')}, "
            f"{how_many(self.holes, 'Hole')} and {self.debris} Debris."
        )


class ReplyTable(Result):
    """What the best reply does with each turn, in one position. `at()` picks another."""

    def __init__(self, plan: Plan, reply: Model, shown: Position) -> None:
        self._plan, self._reply, self._shown = plan, reply, shown
        self.model = Heading(reply, "The best reply, turn by turn", str(shown))

    def __repr__(self) -> str:
        return "Policy(best reply)"

    def __str__(self) -> str:
        return str(self.summary())

    def at(self, **counts: int) -> ReplyTable:
        """With other `ghouls_needed`, `spare_kits`, or `kits`, `holes` or `debris` to find."""
        no_other_options("at", set(counts) - set(Position.__slots__), Position.__slots__)
        hunt, wanted = self._plan.hunt, replace(self._shown, **counts)
        kits = whole_number("kits", wanted.kits, 0, hunt.kits)
        shown = Position(
            whole_number("ghouls_needed", wanted.ghouls_needed, min(1, hunt.needed), hunt.needed),
            kits,
            whole_number("holes", wanted.holes, 0, hunt.holes),
            whole_number("debris", wanted.debris, 0, hunt.debris),
            whole_number("spare_kits", wanted.spare_kits, 0, hunt.kit_supply - kits),
        )
        return ReplyTable(self._plan, self._reply, shown)

    def to_polars(self) -> pl.DataFrame:
        """A row for each `turn` and `wounds` in this position, with its `move`."""
        import polars as pl

        turns, moves = self._grid()
        return pl.DataFrame(
            {
                "turn": np.repeat(turns, moves.shape[1]),
                "wounds": np.tile(np.arange(moves.shape[1]), len(turns)),
                "move": pl.Series([MOVE_NAMES[move] for move in moves.flat], dtype=pl.String),
            }
        )

    def _grid(self) -> tuple[Array, Array]:
        """The turns that can begin in this position while the race is on, and their moves."""
        plan, shown = self._plan, self._shown
        row = plan.rows.index[shown.ghouls_needed, shown.kits, shown.holes, shown.debris]
        row = row[shown.spare_kits]
        racing = range(plan.stakes.horizon - 1) if plan.choices else ()
        ahead = [turns for turns in racing if row < plan.rows.within(turns)]
        moves = np.array([plan.choices[turns][:, row] for turns in ahead], dtype=int)
        turns = np.array(ahead, dtype=int) + plan.hunt.turn + 1
        return turns, moves.reshape(len(ahead), plan.hunt.wound_limit)

    def _findings(self) -> Iterable[Part]:
        turns, moves = self._grid()

        def row(index: int) -> list[str]:
            waits = moves[index] >= Move.WAIT_ON_KIT
            return [
                str(turns[index]),
                _wound_runs(moves[index] == Move.GO_BACK),
                _wound_runs(waits),
            ]

        return [PageTable.of(["Turn", "Go back at", "Wait at"], range(len(turns)), row)]

    def _draw(self, ax: Axes) -> None:
        from ghoulash_lab.games.paper.odds.sweeps.charts import BLANK, FETCH, PAUSE, choice_map

        turns, moves = self._grid()
        key = {"Hunt": BLANK, "Go back for a kit": FETCH, "Wait": PAUSE}
        choice_map(ax, turns, np.minimum(moves, Move.WAIT_ON_KIT), key, "Turn")


def _wound_runs(chosen: Array) -> str:
    """The wounds at which a choice is made, in words: "1–3, 10–14 wounds"."""
    groups = (list(run) for made, run in groupby(range(len(chosen)), chosen.__getitem__) if made)
    runs = ", ".join(str(Band(wounds[0], wounds[-1])) for wounds in groups)
    return f"{runs} wound{'s' * (runs != '1')}" if runs else "never"
