"""The best reply to a known opponent, as an answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from ghoulash_lab.errors import no_other_options, whole_number
from ghoulash_lab.games.paper.odds.sweeps.acting import Move, act_out, first_player_wins
from ghoulash_lab.games.paper.odds.sweeps.answers import Heading
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt
from ghoulash_lab.games.paper.odds.sweeps.meters import Array
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.games.paper.odds.sweeps.plan import Plan, Stakes
from ghoulash_lab.games.paper.odds.sweeps.race import NAMES, RaceModel
from ghoulash_lab.games.paper.odds.sweeps.table import wound_runs
from ghoulash_lab.probability import Chance, Deferred, Model
from ghoulash_lab.probability.model import Result
from ghoulash_lab.probability.numerals import FLOAT_TOLERANCE, how_many, percent, percentage
from ghoulash_lab.probability.page import PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes

    from ghoulash_lab.probability.model import Outcomes

BLIND = Assumption("a reply that does not watch the opponent", Provenance.STAND_IN)
MOVE_NAMES = ("hunt", "go back", "wait on a kit", "wait in a Hole")


def best_plan(hunt: Hunt, opponent: Outlook, seat: int, waiting: bool, exact: bool = False) -> Plan:
    return Plan(hunt, Stakes.against(opponent.timeline(exact), seat, hunt.turn), waiting, exact)


class Reply(Chance):
    """The most that a player can win against the opponent's policy. `.policy` says how."""

    model: _Model

    def __init__(self, race: RaceModel, waiting: bool) -> None:
        def solve(exact: bool) -> Plan:
            return best_plan(race.own.hunt, race.other, race.seat, waiting, exact)

        plan, spare_kits = solve(False), race.own.hunt.spare_kits
        chance = min(1.0, plan.worth(spare_kits))
        inside = 0 < chance < 1 - FLOAT_TOLERANCE
        value = Deferred(chance, lambda: Fraction(solve(True).worth(spare_kits)), inside)
        super().__init__(value, _Model(race, plan))

    def __repr__(self) -> str:
        return f"Reply({NAMES[self.model.race.seat]} wins {percentage(self.value)})"

    @property
    def policy(self) -> ReplyTable:
        """The choices in one position by turn and wounds: half-way through, or as `at()` says."""
        hunt = self.model.plan.hunt
        halves = ((hunt.needed + 1) // 2, hunt.kits // 2, hunt.holes // 2, hunt.debris // 2)
        return ReplyTable(self.model.plan, self.model, _Position(*halves, 0))


@dataclass(frozen=True, slots=True)
class _Position:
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

    def __init__(self, plan: Plan, reply: Model, shown: _Position) -> None:
        self._plan, self._reply, self._shown = plan, reply, shown
        self.model = Heading(reply, "The best reply, turn by turn", str(shown))

    def __repr__(self) -> str:
        return "Policy(best reply)"

    def __str__(self) -> str:
        return str(self.summary())

    def at(self, **counts: int) -> ReplyTable:
        """With other `ghouls_needed`, `spare_kits`, or `kits`, `holes` or `debris` to find."""
        no_other_options("at", set(counts) - set(_Position.__slots__), _Position.__slots__)
        hunt, wanted = self._plan.hunt, replace(self._shown, **counts)
        kits = whole_number("kits", wanted.kits, 0, hunt.kits)
        shown = _Position(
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
            return [str(turns[index]), wound_runs(moves[index] == Move.GO_BACK), wound_runs(waits)]

        return [PageTable.of(["Turn", "Go back at", "Wait at"], range(len(turns)), row)]

    def _draw(self, ax: Axes) -> None:
        from ghoulash_lab.games.paper.odds.sweeps.pictures import BLANK, FETCH, PAUSE, choice_map

        turns, moves = self._grid()
        key = {"Hunt": BLANK, "Go back for a kit": FETCH, "Wait": PAUSE}
        choice_map(ax, turns, np.minimum(moves, Move.WAIT_ON_KIT), key, "Turn")


@dataclass(frozen=True, slots=True)
class _Model:
    race: RaceModel
    plan: Plan

    def question(self) -> str:
        return f"{self.race.question()} with the best reply"

    def given(self) -> str:
        habits = [self.race.other.policy.habit()] * 2
        waits = "may wait on a known kit or Hole" if self.plan.waiting else "never waits"
        habits[self.race.seat] = f"knows the other's policy and {waits}"
        return self.race.setting(*habits)

    def assumptions(self) -> Iterable[Assumption]:
        return (*self.race.assumptions(), BLIND)

    def working(self) -> Iterator[Part]:
        stakes, first = self.plan.stakes, self.plan.hunt.turn

        def row(turns: int) -> list[str]:
            worths = (stakes.finishing[turns], stakes.dying[turns])
            return [str(first + turns), *(percent(min(1, worth)) for worth in worths)]

        yield Step("Price each ending")
        yield Text(
            "A finish wins unless the opponent has finished already. A death wins only if the "
            "opponent has died already. The opponent's sweep gives both chances, turn by turn."
        )
        head = ["Turn", "A finish wins", "A death wins"]
        yield PageTable.of(head, range(1, stakes.horizon + 1), row)
        yield Step("Choose, working backwards")
        yield Text(
            "After the last row nothing matters any more. Going back from there a turn at a time, "
            "each position is worth the best of its choices: to hunt on, which is worth the "
            "average over what can be found, to go back for a kit"
            f"{', or to wait' if self.plan.waiting else ''}. The result is in .policy."
        )

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        own = act_out(self.plan.hunt, self.plan, rng, trials)
        other = self.race.other.act_out(rng, trials)
        won = ~first_player_wins(other, own) if self.race.seat else first_player_wins(own, other)
        return won.astype("int64")

    def effort(self) -> int:
        return self.race.effort()
