"""One player alone: will the hunt be finished alive, and when?"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.odds.sweeps.answers import Shares, Turns, rising_curve
from ghoulash_lab.games.paper.odds.sweeps.endings import Number, positions
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.probability import Chance, Curve, Distribution
from ghoulash_lab.probability.numerals import Value, how_many, percent, percentage
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

    from ghoulash_lab.games.paper.odds.sweeps.tables import PolicyTable
    from ghoulash_lab.probability.model import Outcomes

# Up to this size, counting is quicker than loading NumPy, so the fraction comes at once.
FEW_POSITIONS = 12_000
MOST_TRIES = 10**12


class Sweep(Chance):
    """The chance to finish alive, with the distributions behind it. Turns are the player's own."""

    def __init__(self, outlook: Outlook, assumptions: tuple[Assumption, ...]) -> None:
        self._outlook = outlook
        super().__init__(self._finishing(), _Model(outlook, assumptions))

    def __repr__(self) -> str:
        return f"Sweep({self._outlook.policy.name}, {percentage(self.value)} finish alive)"

    @property
    def win(self) -> Chance:
        """The chance to finish alive, by itself."""
        return Chance(self.value, self.model)

    @cached_property
    def turns(self) -> Distribution:
        """The finishing turn, given a finish."""
        outlook = self._outlook
        shares = Shares(lambda exact: outlook.timeline(exact).finished, outlook.rarest)
        if not shares.total:
            raise OptionError(
                "This sweep has no finishing turn, since a finish is impossible or too rare for a "
                "float. See dead_by_turn."
            )
        tries = math.ceil(min(1 / shares.total, MOST_TRIES))
        return Turns(self.model, "Finishing turn, given a finish", shares, self._finishes, tries)

    @cached_property
    def finished_by_turn(self) -> Curve:
        """`curve[n]`: finished on turn `n` or before."""
        return self._by_turn("having finished", finishing=True)

    @cached_property
    def dead_by_turn(self) -> Curve:
        """`curve[n]`: dead on turn `n` or before."""
        return self._by_turn("being dead", finishing=False)

    @cached_property
    def dead_by_ghoul(self) -> Curve:
        """`curve[n]`: dead without destroying the nth Ghoul, whether it or Debris was the cause."""
        outlook, goal = self._outlook, self._outlook.hunt.goal

        def parts(exact: bool) -> list[Number]:
            endings = outlook.endings(exact)
            deaths = [endings.died_at_ghoul.get(ghoul, 0) for ghoul in range(goal + 1)]
            return [*deaths, sum(endings.finished.values())]

        def play(rng: np.random.Generator, trials: int) -> Outcomes:
            # A player who finishes comes out as one more than the goal, which stands for never.
            fatal: Outcomes = goal + 1 - outlook.act_out(rng, trials).needed
            return fatal

        return rising_curve(self.model, "being dead", "Ghoul", Shares(parts, outlook.rarest), play)

    @cached_property
    def policy(self) -> PolicyTable:
        """What the policy does in each position, as a table and a picture."""
        from ghoulash_lab.games.paper.odds.sweeps.tables import PolicyTable

        return PolicyTable(self._outlook, self.model)

    def _finishing(self) -> Value:
        outlook = self._outlook

        def parts(exact: bool) -> list[Number]:
            endings = outlook.endings(exact)
            return [sum(endings.finished.values()), sum(endings.died.values())]

        if _quick(outlook):
            return Fraction(parts(True)[0])
        return Shares(parts, outlook.rarest).between(0, 1)

    def _by_turn(self, event: str, finishing: bool) -> Curve:
        outlook = self._outlook

        def parts(exact: bool) -> list[Number]:
            line = outlook.timeline(exact)
            this, other = (line.finished, line.died) if finishing else (line.died, line.finished)
            steps = len(outlook.timeline(False).died)
            return [*this[:steps], sum(this[steps:]) + sum(other)]

        def play(rng: np.random.Generator, trials: int) -> Outcomes:
            crowd = outlook.act_out(rng, trials)
            crowd.turn[(crowd.needed == 0) != finishing] = -1
            return crowd.turn

        return rising_curve(self.model, event, "turn", Shares(parts, outlook.rarest), play)

    def _finishes(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        from ghoulash_lab.probability.estimates import BATCH

        turns = np.zeros(0, dtype=np.int64)
        while len(turns) < trials:
            crowd = self._outlook.act_out(rng, BATCH)
            turns = np.append(turns, crowd.turn[crowd.needed == 0])
        return turns[:trials]

    def _draw(self, ax: Axes) -> None:
        from ghoulash_lab.games.paper.odds.sweeps.charts import two_fates

        line = self._outlook.timeline(False)
        two_fates(ax, line.finished, line.died, ("Finished", "Dead", "Still hunting"))


def _quick(outlook: Outlook) -> bool:
    return positions(outlook.hunt, outlook.policy.returns) <= FEW_POSITIONS


@dataclass(frozen=True, slots=True)
class _Model:
    outlook: Outlook
    rests_on: tuple[Assumption, ...]

    def question(self) -> str:
        return "Chance to finish alive"

    def given(self) -> str:
        hunt = str(self.outlook.hunt)
        return f"{hunt[0].upper()}{hunt[1:]}. The player {self.outlook.policy.habit()}."

    def assumptions(self) -> Iterable[Assumption]:
        return self.rests_on

    def working(self) -> Iterator[Part]:
        hunt, policy = self.outlook.hunt, self.outlook.policy
        deaths = self.outlook.endings(_quick(self.outlook)).died_at_ghoul
        dead: Number = 0
        rows = []
        for ghoul in range(hunt.kills + 1, hunt.goal + 1):
            dead += (death := deaths.get(ghoul, 0))
            rows.append([str(ghoul), percent(death), percent(min(dead, 1))])

        yield Step("Look at one encounter")
        things = hunt.ghouls + hunt.kits + hunt.debris
        yield Text(
            "A Hole costs only time, so set the Holes aside. Of the other things to find, "
            f"{hunt.ghouls:,} in {things:,} are Ghouls, and each is as likely to come "
            f"next. A battle has {how_many(hunt.zones, 'equally likely way')} to go, from 0 to "
            f"{how_many(hunt.battle_wounds(hunt.zones)[-1], 'wound')}. Debris costs "
            f"{hunt.debris_wounds}, and a kit heals them all."
        )
        if policy.name == "best":
            yield Step("Choose, working backwards")
            yield Text(
                "Start from the last Ghoul. In each position, take the choice that is likeliest "
                "to lead to a finish, and among equals the quickest. The result is in .policy."
            )
        yield Step("Carry the chances forwards")
        yield Text(
            "Hunts with the same things left to find, spare kits and wounds have the same future, "
            f"so their chances add. That leaves {positions(hunt, policy.returns):,} positions. "
            "Gather the deaths by the Ghoul that was being fought or looked for. The rest finish."
        )
        yield PageTable.of(["Ghoul", "Dies there", "Dead by then"], rows, lambda row: row)
        yield Sum(f"Finishes: 100% − {percent(min(dead, 1))} = {percent(1 - min(dead, 1))}")

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        finished: Outcomes = (self.outlook.act_out(rng, trials).needed == 0).astype("int64")
        return finished

    def effort(self) -> int:
        return self.outlook.effort()
