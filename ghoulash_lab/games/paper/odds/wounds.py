"""Battle after battle with no First-Aid Kit and no Debris: when do the wounds kill?"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, whole_number
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.weak_spot import fatal_misses, fire_in_order
from ghoulash_lab.language import marked
from ghoulash_lab.probability import Curve
from ghoulash_lab.probability.numerals import how_many, listed, percent, ratio, whole
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes

BATTLES_SHOWN = 4


@known_keywords
def wounds_to_death(
    ghouls: int | None = None,
    *,
    wounds: int = 0,
    wound_limit: int | None = None,
    limit: int | None = None,
    wounds_per_miss: int | None = None,
    zones: int | None = None,
) -> Curve:
    """The chance of being dead by each Ghoul: `curve[n]` includes a death at any earlier one.

    Args:
        ghouls: How many battles to follow.
        wounds: The wounds already on the meter.
        wound_limit: The wound that kills.
        limit: Short for `wound_limit`.
        wounds_per_miss: What each miss costs.
        zones: How many zones a Ghoul has.

    Whatever is left out is as in House Hunter.

    >>> wounds_to_death()[4]
    Chance(7/72, 9.72%)
    """
    if limit is None:
        limit = defaults.number("wound_limit", wound_limit, MAX_COUNT)
    elif wound_limit is None:
        limit = defaults.number("wound_limit", limit, MAX_COUNT, "limit")
    else:
        raise OptionError("limit is short for wound_limit. Give one of the two.")
    run = Gauntlet(
        ghouls=defaults.number("ghouls", ghouls, MAX_COUNT),
        wounds=whole_number(f"With death at {limit}, wounds", wounds, 0, limit - 1),
        limit=limit,
        wounds_per_miss=defaults.number("wounds_per_miss", wounds_per_miss, MAX_COUNT),
        zones=defaults.number("zones", zones, MAX_COUNT),
    )
    alive = (Fraction(sum(ways), run.zones**fought) for fought, ways in enumerate(run.survivors()))
    return Curve([1 - chance for chance in alive], run, "Ghoul")


@dataclass(frozen=True, slots=True)
class Gauntlet:
    ghouls: int
    wounds: int
    limit: int
    wounds_per_miss: int
    zones: int

    @property
    def fatal(self) -> int:
        return fatal_misses(self.wounds, self.limit, self.wounds_per_miss)

    def survivors(self) -> Iterator[list[int]]:
        """At the start and after each Ghoul: the ways to be alive with 0, 1, 2, ... misses."""
        ways = [1] + [0] * (self.fatal - 1)
        yield ways
        for _ in range(self.ghouls):
            below = list(accumulate(ways, initial=0))
            ways = [below[end] - below[max(0, end - self.zones)] for end in range(1, len(below))]
            yield ways

    def question(self) -> str:
        return "Chance of being dead by each Ghoul"

    def question_at(self, step: int) -> str:
        return f"Chance of being dead by Ghoul {step}"

    def given(self) -> str:
        return (
            f"Starting with {how_many(self.wounds, 'wound')}, dead at {self.limit}. A Ghoul has "
            f"{how_many(self.zones, 'zone')}, and a miss costs "
            f"{how_many(self.wounds_per_miss, 'wound')}."
        )

    def assumptions(self) -> Iterator[Assumption]:
        yield from defaults.departures(
            {
                "zones": self.zones,
                "wound_limit": self.limit,
                "wounds_per_miss": self.wounds_per_miss,
            }
        )
        yield Assumption(marked("no First-Aid Kit or Debris on the way"), Provenance.STAND_IN)
        yield defaults.FAIR_HIDER
        yield defaults.CAREFUL_SHOOTER

    def working(self) -> Iterator[Part]:
        alive = [sum(ways) for ways in self.survivors()]

        def row(fought: int) -> list[str]:
            total = self.zones**fought
            dead = total - alive[fought]
            counts = map(whole, (fought, total, alive[fought], dead))
            return [*counts, percent(Fraction(dead, total))]

        yield from self._counting(min(self.ghouls, BATTLES_SHOWN))
        yield Step("All the other ways are deaths")
        yield Text("Add up a column for the ways to be alive, and take that from all the ways.")
        head = ["Ghouls", "All ways", "Alive", "Dead", "Dead ÷ all"]
        yield PageTable.of(head, range(1, self.ghouls + 1), row)

    def working_at(self, step: int) -> Iterator[Part]:
        ways = next(islice(self.survivors(), step, None))
        total, alive = self.zones**step, sum(ways)
        yield from self._counting(step)
        yield Step("All the other ways are deaths")
        yield Sum(f"All ways: {self.zones}^{step} = {whole(total)}")
        yield Sum(f"Alive: {listed((whole(w) for w in ways if w), ' + ')} = {whole(alive)}")
        yield Sum(f"Dead: {whole(total)} − {whole(alive)} = {whole(total - alive)}")
        yield Sum(f"Chance: {ratio(total - alive, total)}")

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        wounds = np.full(trials, self.wounds)
        fatal_ghoul = np.ones(trials, dtype=np.int64)
        for _ in range(self.ghouls):
            spots = rng.integers(1, self.zones + 1, trials)
            wounds += fire_in_order(spots, range(1, self.zones + 1)) * self.wounds_per_miss
            fatal_ghoul += wounds < self.limit
        return fatal_ghoul

    def effort(self) -> int:
        return self.ghouls * self.zones

    def _counting(self, last: int) -> Iterator[Part]:
        """The first steps of the working, with the counts for the battles up to `last`."""
        first = max(min(1, last), last - BATTLES_SHOWN + 1)
        columns = list(islice(self.survivors(), first, last + 1))

        def row(misses: int) -> list[str]:
            wounds = self.wounds + misses * self.wounds_per_miss
            return [str(misses), str(wounds), *(whole(ways[misses]) for ways in columns)]

        yield Step("Look at one battle")
        yield Text(
            f"The weak spot is as likely to be found by any shot, so a battle has "
            f"{how_many(self.zones, 'equally likely way')} to go: from 0 to {self.zones - 1} "
            f"misses. Each further Ghoul multiplies the ways by {self.zones}. "
            f"It takes {how_many(self.fatal, 'miss', 'misses')} in all to die."
        )
        yield Step("Count the ways to be alive")
        yield Text(
            f"A battle adds 0 to {self.zones - 1} misses. So each count is a sum from the column "
            f"before it: the count in the same row, and the {self.zones - 1} above that."
        )
        head = ["Misses", "Wounds", *(f"After Ghoul {n}" for n in range(first, last + 1))]
        yield PageTable.of(head, range(min(self.fatal, last * (self.zones - 1) + 1)), row)
