"""A duel against the learning bot, played out from a seed and the student's choices."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

from ghoulash_lab.classroom import codes
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.habits import Habits, firing_order, hiding_place
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.widgets.explorers.lessons.parts import ZONES, ways_to_total

FAIR = Fraction(ZONES - 1, 2)


@dataclass(frozen=True)
class Duel:
    """All that the student has seen. It never holds what the bot will do next."""

    side: str
    # The shots of each finished battle. The last of each found the weak spot.
    battles: tuple[tuple[int, ...], ...]
    # The student's misses in a battle that is still on.
    shots: tuple[int, ...]
    _habits: Habits = field(compare=False)

    @property
    def choices(self) -> list[int]:
        """The student's weak spots, or first shots."""
        return [shots[-1 if self.side == "hider" else 0] for shots in self.battles]

    @property
    def code(self) -> str:
        """The choices, to paste into the class's pool."""
        return codes.encode(self.choices) if self.battles else ""

    @property
    def misses(self) -> int:
        return sum(len(shots) - 1 for shots in self.battles)

    @property
    def lead(self) -> Fraction:
        """How many misses better than fair play the student has done."""
        return (self.misses - FAIR * len(self.battles)) * (1 if self.side == "hider" else -1)

    @property
    def by_luck(self) -> Chance:
        """The chance that a player who chose by rolling a die would do as well or better."""
        ways = ways_to_total(len(self.battles))
        good = ways[self.misses :] if self.side == "hider" else ways[: self.misses + 1]
        return Chance(Fraction(sum(good), sum(ways)))

    def __repr__(self) -> str:
        played = how_many(len(self.battles), "battle")
        return f"Duel({self.side}, {played}, lead {float(self.lead):+g})"


def play_out(side: str, choices: Sequence[int], seed: int, most: int) -> Duel:
    """The bot plans each battle from the earlier ones alone, before the choice is read."""
    habits, battles, left = Habits(ZONES), list[tuple[int, ...]](), iter(choices)
    shots: list[int] = []
    while len(battles) < most:
        rng = Random(stream_seed(seed, "duel", len(battles)))
        if side == "hider":
            order = firing_order(habits, rng)
            if (spot := next(left, None)) is None:
                break
            shots = order[: order.index(spot) + 1]
            habits.watch([spot], other=shots[0])
        else:
            spot = hiding_place(habits, rng)
            while spot not in shots and (shot := next(left, None)):
                if shot in shots:
                    raise OptionError(
                        f"In choices, zone {shot} is fired at twice in battle {len(battles) + 1}. "
                        "Name an untried zone."
                    )
                shots.append(shot)
            if spot not in shots:
                break
            habits.watch(shots, other=spot)
        battles.append(tuple(shots))
        shots = []
    if next(left, None):
        raise OptionError(f"choices goes on after the last of {most} battles. Raise battles.")
    return Duel(side, tuple(battles), tuple(shots), habits)
