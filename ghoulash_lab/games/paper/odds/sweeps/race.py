"""Two hunts side by side. The first player to finish or die decides the game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ghoulash_lab.engine.viewers import default_names
from ghoulash_lab.errors import OptionError, known_keywords, shown
from ghoulash_lab.games.paper.odds.sweeps.answers import (
    Question,
    Shares,
    Turns,
    rising_curve,
)
from ghoulash_lab.games.paper.odds.sweeps.endings import Number, Timeline, check_turns, positions
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.games.paper.odds.sweeps.sweep import FEW_POSITIONS, Sweep
from ghoulash_lab.probability import Chance, Curve, Deferred, Distribution
from ghoulash_lab.probability.numerals import FLOAT_TOLERANCE, percent, percentage
from ghoulash_lab.probability.page import Bar, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

    from ghoulash_lab.games.paper.odds.sweeps.plan import Plan
    from ghoulash_lab.games.paper.odds.sweeps.tables import ReplyTable
    from ghoulash_lab.probability.model import Outcomes


NAMES = default_names(2)
BLIND = Assumption("a reply that does not watch the opponent", Provenance.STAND_IN)


class Deciders(NamedTuple):
    """For one player: the chance that each thing decides the race on each turn. Wins come first."""

    finishes: list[Number]
    opponent_dies: list[Number]
    dies: list[Number]
    opponent_finishes: list[Number]

    def wins(self) -> list[Number]:
        return [sum(pair) for pair in zip(self.finishes, self.opponent_dies, strict=True)]

    def losses(self) -> list[Number]:
        return [sum(pair) for pair in zip(self.dies, self.opponent_finishes, strict=True)]


def deciders(own: Timeline, other: Timeline, seat: int) -> Deciders:
    turns = min(len(own.died), len(other.died))

    def while_hunting(chances: list[Number], rival: Timeline, moves_second: bool) -> list[Number]:
        still_on = rival.still_on()
        return [chances[turn] * still_on[turn + moves_second] for turn in range(turns)]

    return Deciders(
        while_hunting(own.finished, other, seat == 1),
        while_hunting(other.died, own, seat == 0),
        while_hunting(own.died, other, seat == 1),
        while_hunting(other.finished, own, seat == 0),
    )


class Race(Chance):
    """The chance that one player wins, with the distributions behind it."""

    model: RaceModel

    def __init__(self, model: RaceModel) -> None:
        for outlook in (model.own, model.other):
            check_turns(outlook.hunt, outlook.policy.returns)
        self._ways = Shares(model.totals, model.rarest)
        super().__init__(self._ways.between(0, 2), model)

    def __repr__(self) -> str:
        return f"Race({NAMES[self.model.seat]} wins {percentage(self.value)})"

    @property
    def win(self) -> Chance:
        """The chance to win, by itself."""
        return Chance(self.value, self.model)

    @property
    def by_goal(self) -> Chance:
        """The chance to win by finishing first."""
        return self._won(finishing=True)

    @property
    def by_death(self) -> Chance:
        """The chance to win by the opponent's death."""
        return self._won(finishing=False)

    @cached_property
    def sweeps(self) -> tuple[Sweep, Sweep]:
        """Each player's hunt by itself, in the order of the seats."""
        first, second = (Sweep(outlook, self.assumptions) for outlook in self.model.by_seat)
        return first, second

    @cached_property
    def turns(self) -> Distribution:
        """The turn on which the game ends, as the player who ends it counts."""
        model = self.model

        def parts(exact: bool) -> list[Number]:
            return list(map(sum, zip(*model.deciders(exact), strict=True)))

        shares = Shares(parts, model.rarest)
        return Turns(model, "Turn that ends the race", shares, lambda *run: model.races(*run).turn)

    @cached_property
    def won_by_turn(self) -> Curve:
        """`curve[n]`: the player has won by the time both have had `n` turns."""
        return self._by_turn("having won", winning=True)

    @cached_property
    def lost_by_turn(self) -> Curve:
        """`curve[n]`: the player has lost by the time both have had `n` turns."""
        return self._by_turn("having lost", winning=False)

    @known_keywords
    def best_reply(self, *, waiting: bool = True) -> Reply:
        """The most that the player could win against this opponent, whatever their own policy.

        The reply chooses on its own position and the turn number. With `waiting`, it may step
        back onto a known kit or Hole, and hope that the opponent dies.
        """
        if not isinstance(waiting, Hashable) or waiting not in {True, False}:
            raise OptionError(f"waiting must be True or False, not {shown(waiting)}.")

        return Reply(self.model, bool(waiting))

    def _won(self, finishing: bool) -> Chance:
        model = self.model

        def play(rng: np.random.Generator, trials: int) -> Outcomes:
            races = model.races(rng, trials)
            counts: Outcomes = (races.won & (races.by_goal == finishing)).astype("int64")
            return counts

        how, part = ("finishing first", 0) if finishing else ("the opponent's death", 1)
        question = Question(model, f"{model.question()} by {how}", play)
        return Chance(self._ways.between(part, part + 1), question)

    def _by_turn(self, event: str, winning: bool) -> Curve:
        model = self.model
        steps = len(model.deciders(False).dies)

        def parts(exact: bool) -> list[Number]:
            ways = model.deciders(exact)
            this, other = (ways.wins(), ways.losses()) if winning else (ways.losses(), ways.wins())
            return [*this[:steps], sum(this[steps:]) + sum(other)]

        def play(rng: np.random.Generator, trials: int) -> Outcomes:
            races = model.races(rng, trials)
            races.turn[races.won != winning] = -1
            return races.turn

        event = f"{NAMES[model.seat]} {event}"
        return rising_curve(model, event, "turn", Shares(parts, model.rarest), play)

    def _findings(self) -> Iterable[Part]:
        return [self._headline(), self.model.table()]

    def _draw(self, ax: Axes) -> None:
        from ghoulash_lab.games.paper.odds.sweeps.charts import two_fates

        ways, seat = self.model.deciders(False), self.model.seat
        labels = (f"{NAMES[seat]} has won", f"{NAMES[1 - seat]} has won", "Still racing")
        two_fates(ax, ways.wins(), ways.losses(), labels)


class Races(NamedTuple):
    """How each of many simulated races went."""

    won: Outcomes
    by_goal: Outcomes
    turn: Outcomes


@dataclass(frozen=True, slots=True)
class RaceModel:
    own: Outlook
    other: Outlook
    seat: int
    rests_on: tuple[Assumption, ...]

    @property
    def by_seat(self) -> tuple[Outlook, Outlook]:
        return (self.other, self.own) if self.seat else (self.own, self.other)

    @property
    def rarest(self) -> float:
        return self.own.rarest * self.other.rarest

    def deciders(self, exact: bool) -> Deciders:
        return deciders(self.own.timeline(exact), self.other.timeline(exact), self.seat)

    def totals(self, exact: bool) -> list[Number]:
        """The chance of each decider on any turn. A small race is counted, and needs no NumPy."""
        sizes = (positions(each.hunt, each.policy.returns, timed=True) for each in self.by_seat)
        ways = self.deciders(exact or max(sizes) <= FEW_POSITIONS)
        return [sum(turns) if exact else float(sum(turns)) for turns in ways]

    def question(self) -> str:
        return f"Chance that {NAMES[self.seat]} wins"

    def given(self) -> str:
        first, second = (outlook.policy.habit() for outlook in self.by_seat)
        return self.setting(first, second)

    def setting(self, *habits: str) -> str:
        """The two positions, and what each seat does."""
        first, second = (str(outlook.hunt) for outlook in self.by_seat)
        where = (
            f"Each: {first}." if first == second else f"{NAMES[0]}: {first}. {NAMES[1]}: {second}."
        )
        if habits[0] == habits[1]:
            return f"{where} Each {habits[0]}."
        return f"{where} {NAMES[0]} {habits[0]}. {NAMES[1]} {habits[1]}."

    def assumptions(self) -> Iterable[Assumption]:
        return self.rests_on

    def table(self) -> PageTable:
        own, other = NAMES[self.seat], NAMES[1 - self.seat]
        events = (f"{own} finishes", f"{other} dies", f"{own} dies", f"{other} finishes")
        chances = (min(1, total) for total in self.totals(False))
        rows = zip(events, (own, own, other, other), chances, strict=True)
        return PageTable(
            ["What comes first", "Winner", "Chance", ""],
            [[event, winner, percent(chance), Bar(chance)] for event, winner, chance in rows],
            align="<<><",
        )

    def working(self) -> Iterator[Part]:
        yield Step("Follow each hunt by itself")
        yield Text(
            "Each player searches a layout of their own, so the two hunts are independent. "
            "A sweep gives the chance that each ends on each turn, in a finish or in death."
        )
        lines = [outlook.timeline(False) for outlook in self.by_seat]
        rows = [
            [name, percent(min(1, sum(line.finished))), percent(min(1, sum(line.died)))]
            for name, line in zip(NAMES, lines, strict=True)
        ]
        yield PageTable(["Alone", "Finishes", "Dies"], rows, align="<")
        yield Step("See which ends first")
        yield Text(
            "An ending decides the race if the other hunt is still on. Multiply the two chances, "
            f"and add over the turns. {NAMES[0]} takes each turn before {NAMES[1]} does."
        )
        yield self.table()
        finishes, outlives, *_ = (min(1, total) for total in self.totals(False))
        both = percent(min(1, finishes + outlives))
        yield Sum(f"{NAMES[self.seat]}: {percent(finishes)} + {percent(outlives)} = {both}")

    def races(self, rng: np.random.Generator, trials: int) -> Races:
        import numpy as np

        from ghoulash_lab.games.paper.odds.sweeps.simulation import first_player_wins

        first, second = (outlook.act_out(rng, trials) for outlook in self.by_seat)
        by_goal = np.where(first.turn <= second.turn, first.needed, second.needed) == 0
        won = first_player_wins(first, second) != bool(self.seat)
        return Races(won, by_goal, np.minimum(first.turn, second.turn))

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        return self.races(rng, trials).won.astype("int64")

    def effort(self) -> int:
        return self.own.effort() + self.other.effort()


class Reply(Chance):
    """The most that a player can win against the opponent's policy. `.policy` says how."""

    model: _ReplyModel

    def __init__(self, race: RaceModel, waiting: bool) -> None:
        from ghoulash_lab.games.paper.odds.sweeps.plan import Plan, Stakes

        def solve(exact: bool) -> Plan:
            stakes = Stakes.against(race.other.timeline(exact), race.seat, race.own.hunt.turn)
            return Plan(race.own.hunt, stakes, waiting, exact)

        plan, spare_kits = solve(False), race.own.hunt.spare_kits
        chance = min(1.0, plan.worth(spare_kits))
        inside = 0 < chance < 1 - FLOAT_TOLERANCE
        value = Deferred(chance, lambda: Fraction(solve(True).worth(spare_kits)), inside)
        super().__init__(value, _ReplyModel(race, plan))

    def __repr__(self) -> str:
        return f"Reply({NAMES[self.model.race.seat]} wins {percentage(self.value)})"

    @property
    def policy(self) -> ReplyTable:
        """The choices in one position by turn and wounds: half-way through, or as `at()` says."""
        from ghoulash_lab.games.paper.odds.sweeps.tables import Position, ReplyTable

        hunt = self.model.plan.hunt
        halves = ((hunt.needed + 1) // 2, hunt.kits // 2, hunt.holes // 2, hunt.debris // 2)
        return ReplyTable(self.model.plan, self.model, Position(*halves, 0))


@dataclass(frozen=True, slots=True)
class _ReplyModel:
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
        from ghoulash_lab.games.paper.odds.sweeps.simulation import act_out, first_player_wins

        own = act_out(self.plan.hunt, self.plan, rng, trials)
        other = self.race.other.act_out(rng, trials)
        won = ~first_player_wins(other, own) if self.race.seat else first_player_wins(own, other)
        return won.astype("int64")

    def effort(self) -> int:
        return self.race.effort()
