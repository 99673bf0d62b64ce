"""One fight, with so many bullets left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ghoulash_lab.errors import whole_number
from ghoulash_lab.games.city.game import CityGame
from ghoulash_lab.probability import Distribution, Weights
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


def fight(game: CityGame, bullets: int | None, wounds: int) -> Distribution:
    size, limit = game.scenario.clip_size, game.scenario.wound_limit
    model = Fight(
        game,
        size
        if bullets is None
        else whole_number(f"With clips of {size}, bullets", bullets, 0, size),
        whole_number(f"With death at {limit}, wounds", wounds, 0, limit - 1),
    )
    ways = Counter(map(model.cost, range(game.scenario.zones)))
    return Distribution(Weights(ways), model, "wound")


@dataclass(frozen=True, slots=True)
class Fight:
    game: CityGame
    bullets: int
    wounds: int

    @property
    def fatal(self) -> int:
        return self.game.scenario.wound_limit - self.wounds

    def cost(self, misses: int) -> int:
        scenario, shots = self.game.scenario, min(misses, self.bullets)
        wounds = shots * scenario.wounds_per_miss + (misses - shots) * scenario.wounds_per_stab
        return min(wounds, self.fatal)

    def question(self) -> str:
        return f"Wounds taken in a fight with {how_many(self.bullets, 'bullet')}"

    def given(self) -> str:
        scenario = self.game.scenario
        return (
            f"The player fires until the pistol is empty, and then stabs. A missed shot costs "
            f"{how_many(scenario.wounds_per_miss, 'wound')} and a missed stab "
            f"{scenario.wounds_per_stab}. It takes {how_many(self.fatal, 'more wound')} to die."
        )

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.game.facts.assumptions("zones", "wounds_per_*", "wound_limit")
        yield Assumption("every zone is as likely to be the weak spot", Provenance.STAND_IN)
        yield Assumption("no zone is named twice", Provenance.INFERRED)

    def working(self) -> Iterator[Part]:
        def row(misses: int) -> list[str]:
            shots, cost = min(misses, self.bullets), self.cost(misses)
            dead = " (dead)" if cost == self.fatal else ""
            return [str(misses + 1), str(shots), str(misses - shots), f"{cost}{dead}"]

        zones = self.game.scenario.zones
        yield Step("List the ways that the fight can go")
        yield Text(
            f"The weak spot is as likely to be found by any try, so there are "
            f"{how_many(zones, 'equally likely way')}."
        )
        yield PageTable.of(
            ["Found by try", "Shots missed", "Stabs missed", "Wounds"], range(zones), row
        )

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        scenario = self.game.scenario
        spots, wounds = rng.integers(0, scenario.zones, trials), np.zeros(trials, dtype=np.int64)
        for zone in range(scenario.zones):
            miss = scenario.wounds_per_miss if zone < self.bullets else scenario.wounds_per_stab
            wounds += miss * (spots > zone)
        return np.minimum(wounds, self.fatal)

    def effort(self) -> int:
        return self.game.scenario.zones
