"""How exploitable a recorded habit is, set beside what a random player would seem to give away."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ghoulash_lab.errors import OptionError, known_keywords, one_of, whole_number
from ghoulash_lab.games.paper.habits import Habits, firing_order, hiding_place
from ghoulash_lab.games.paper.odds import defaults, records
from ghoulash_lab.games.paper.odds.duel import Order, likeliest_first
from ghoulash_lab.games.paper.odds.records import Choices, Record
from ghoulash_lab.probability.charts import legend
from ghoulash_lab.probability.model import Answer, Stated
from ghoulash_lab.probability.numerals import how_many, listed
from ghoulash_lab.probability.page import ACCENT, SECOND, Bar, Headline, PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes


SIDES = ("hider", "shooter")

Floats = NDArray[np.float64]

RANDOM_PLAYERS = 3999
LEVEL = 0.05
Z = 1.96
# The learner is tried on no more than the first of the battles, to keep the answer quick.
MOST_LEARNT = 500


@known_keywords
def habit(
    record: Any = None,
    *,
    counts: Any = None,
    side: str = "hider",
    player: int | str | None = None,
    zones: int | None = None,
    seed: int = 0,
) -> Habit:
    """Whether a player's choices can be exploited, and by how many misses a battle.

    Args:
        record: The choices in the order made: a hider's weak spots, or a shooter's shots as a
            list for each battle. Or a replay, match or board, or a list of those. In these
            only won battles count, since the others never showed their weak spot.
        counts: In place of a record, how often each zone was the weak spot or the first shot.
            These are counts, not percentages: their total decides how sure the answer is.
            A dict, a `Counter` or `value_counts()` is read by its labels.
        side: "hider" or "shooter".
        player: In replays, the seat or the name of the player to study.
        zones: How many zones the Ghoul has. By default, House Hunter's.
        seed: For the random players that the record is compared with.

    >>> habit(counts=[3, 1, 0, 1, 1, 0]).exploitable
    False
    >>> habit(counts=[30, 10, 0, 10, 10, 0]).exploitable
    True
    """
    side = one_of("side", side, SIDES)
    if (record is None) == (counts is None):
        raise OptionError("Give either a record, as in habit([3, 1, 4]), or counts=[...].")
    if counts is not None and player is not None:
        raise OptionError("player picks a seat in replays. With counts, leave it out.")
    if counts is None:
        seen = records.from_record(record, side, player, zones)
    else:
        seen = records.from_counts(counts, zones)
    return Habit(seen, side, whole_number("seed", seed, 0, 2**128))


@dataclass(frozen=True)
class _Study(Stated):
    record: Record
    side: str

    def question(self) -> str:
        return f"How exploitable is this {self.side}?"

    def given(self) -> str:
        battles = how_many(len(self.record.battles), "battle")
        return f"{battles}, {how_many(self.record.zones, 'zone')}."

    def assumptions(self) -> Iterator[Assumption]:
        yield from defaults.departures({"zones": self.record.zones})
        yield Assumption("the player goes on as in this record", Provenance.YOURS)
        if self.side == "shooter" and min(map(len, self.record.battles)) < self.record.zones - 1:
            yield Assumption("shots that were never fired are random", Provenance.STAND_IN)


class Habit(Answer):
    """Two tests of a record: for favourite zones (`bias`), and for any pattern (`pattern`).

    Each has a `gain` in misses a battle, a cautious 95% `interval` and a `p_value`. `bias` is what
    the best fixed `reply` gains, and `by_luck` is its mean for a random player. `pattern` is what
    the learner gains as it meets the first 500 battles in turn; counts have no order, and so none.
    Shots that were never fired count as random, so a shooter's `gain` understates a fixed order.
    """

    def __init__(self, record: Record, side: str, seed: int) -> None:

        measure = _hider_bias if side == "hider" else _shooter_bias
        self.model = _Study(record, side)
        self._side = side
        self._bias = measure(record, np.random.default_rng(seed))
        self.battles = len(record.battles)
        self.bias = self._bias.edge
        self.by_luck = self._bias.by_luck
        self.pattern = None if record.others is None else _learnt(record, side, Random(seed))
        order = likeliest_first(self._bias.profile)
        self.reply: Order | int = order if side == "hider" else order[0]
        # Two tests are two chances to be fooled, so they share the 5%.
        self._level = LEVEL / len(self._tests())

    @property
    def exploitable(self) -> bool:
        """Whether luck is an unlikely cause. False does not show that the player is random."""
        return any(edge.p_value <= self._level for edge in self._tests().values())

    def to_polars(self) -> pl.DataFrame:
        """A row for each `test`, with its `gain`, `low`, `high` and `p_value`."""
        import polars as pl

        rows = [(name, e.gain, *e.interval, e.p_value) for name, e in self._tests().items()]
        return pl.DataFrame(rows, ["test", "gain", "low", "high", "p_value"], orient="row")

    def __repr__(self) -> str:
        return f"Habit({self._side}, {how_many(self.battles, 'battle')}, {self._verdict().lower()})"

    def __str__(self) -> str:
        return str(self.summary())

    def _tests(self) -> dict[str, Edge]:
        return {"bias": self.bias} | ({"pattern": self.pattern} if self.pattern else {})

    def _verdict(self) -> str:
        return "Exploitable" if self.exploitable else "Could be luck"

    def _findings(self) -> Iterable[Part]:
        reply = self.reply
        advice = (
            f"Hiding in zone {reply}" if isinstance(reply, int) else f"Firing at {listed(reply)}"
        )
        names = {"bias": "The best fixed reply", "pattern": "The learner, battle by battle"}
        rows = [
            [
                names[name],
                f"{edge.gain:.2f}",
                "{:.2f} to {:.2f}".format(*edge.interval),
                "<0.001" if edge.p_value < 0.001 else f"{edge.p_value:.3f}",
            ]
            for name, edge in self._tests().items()
        ]
        note = "more than luck explains" if self.exploitable else "this record proves no habit"
        return [
            Headline(self._verdict(), note),
            Text(
                f"{advice} would have gained {self.bias.gain:.2f} misses a battle on fair play. "
                "But a reply chosen afterwards always looks good: over as many battles, a random "
                f"{self._side} seems to give away {self.by_luck:.2f}, and 1 in 20 of them more "
                f"than {self._bias.rarely:.2f}."
            ),
            PageTable(["Reply", "Gain", "95% interval", "p-value"], rows, align="<"),
        ]

    def _conclusion(self) -> Iterable[Part]:

        profile = self._bias.profile
        rows: list[list[str | Bar]] = [
            [str(zone), f"{value:.3f}", Bar(value / (max(profile) or 1), track=False)]
            for zone, value in enumerate(profile, 1)
        ]
        yield Step("Tally the record")
        yield PageTable(["Zone", self._measure(), ""], rows, align=">><")
        yield Step("Do the same for random players")
        yield Text(
            f"{RANDOM_PLAYERS:,} random players each made a record as long as this one, and each "
            "record got its own best reply. The p-value is the share that gave away as much."
        )
        if self.pattern:
            yield Step("Look for patterns")
            yield Text(
                "A player who goes round the zones in turn has no favourite, and is still easy to "
                f"read. So the learner met {how_many(min(self.battles, MOST_LEARNT), 'battle')} in "
                "order, knowing only the earlier ones. Against a random player it gains 0."
            )
        yield Step("The verdict")
        yield Text(f"A p-value of {self._level:g} or less counts as a habit.")
        yield from self._findings()

    def _measure(self) -> str:
        return "Share of weak spots" if self._side == "hider" else "Shots fired before it"

    def _title(self) -> str:
        return f"This {self._side}'s record: {self._verdict().lower()}"

    def _draw(self, ax: Axes) -> None:
        profile = self._bias.profile
        zones, even = range(1, len(profile) + 1), sum(profile) / len(profile)
        ax.bar(zones, profile, color=ACCENT)
        ax.axhline(even, color=SECOND, ls="--", label="A random player, in the long run")
        ax.set(
            xticks=zones, xlabel="Zone", ylabel=self._measure(), ylim=(0, max(profile) * 1.1 or 1)
        )
        if self._side == "hider":
            ax.yaxis.set_major_formatter(lambda share, _: f"{share * 100:.6g}%")
        legend(ax)


@dataclass(frozen=True, slots=True)
class Edge:
    """A gain in misses a battle, its 95% interval, and the chance that luck gives as much."""

    gain: float
    interval: tuple[float, float]
    p_value: float


@dataclass(frozen=True, slots=True)
class Bias:
    edge: Edge
    # For each zone: a hider's share, or the shots that a shooter fires before it.
    profile: list[float]
    # The gain that random players seem to give away: its mean, and what 1 in 20 of them pass.
    by_luck: float
    rarely: float


def _hider_bias(record: Record, rng: np.random.Generator) -> Bias:
    zones, size = record.zones, len(record.battles)
    counts = np.bincount([spot - 1 for (spot,) in record.battles], minlength=zones)

    def gain(counts: NDArray[np.int64]) -> Floats:
        gains: Floats = np.sort(counts) @ np.arange(zones) / size - _fair(zones)
        return gains

    seen = float(gain(counts))
    luck = gain(rng.multinomial(size, [1 / zones] * zones, RANDOM_PLAYERS))
    return _judged(record, seen, seen, luck, counts / size)


def _shooter_bias(record: Record, rng: np.random.Generator) -> Bias:
    """Shots after the hit were never fired. They count as random, and for the top end, as last."""
    zones, size = record.zones, len(record.battles)
    places = np.array(
        [_places(shots, zones, (len(shots) + zones - 1) / 2) for shots in record.battles]
    )
    latest = np.array([_places(shots, zones, zones - 1) for shots in record.battles])
    seen, most = (float(table.mean(axis=0).max()) - _fair(zones) for table in (places, latest))

    # Random shooters meet the same weak spots. Lists of one length did not stop at a hit.
    lengths = {len(shots) for shots in record.battles}
    totals = np.zeros((RANDOM_PLAYERS, zones))
    orders = np.tile(np.arange(zones), (RANDOM_PLAYERS, 1))
    for shots in record.battles:
        rng.permuted(orders, axis=1, out=orders)
        fired = orders[:, [shots[-1] - 1]] + 1 if len(lengths) > 1 else len(shots)
        totals += np.where(orders < fired, orders, (fired + zones - 1) / 2)
    return _judged(
        record, seen, most, totals.max(axis=1) / size - _fair(zones), places.mean(axis=0)
    )


def _judged(record: Record, seen: float, most: float, luck: Floats, profile: Floats) -> Bias:
    """The low end takes off all that luck could add. The high end allows the widest spread."""
    fair, size = _fair(record.zones), len(record.battles)
    rarely = float(np.quantile(luck, 1 - LEVEL, method="higher"))
    p_value = (1 + int((luck >= seen - 1e-9).sum())) / (1 + len(luck))
    interval = max(0.0, seen - rarely), min(fair, most + Z * fair / math.sqrt(size))
    return Bias(Edge(seen, interval, p_value), profile.tolist(), float(luck.mean()), rarely)


def _learnt(record: Record, side: str, rng: Random) -> Edge:
    """What the learner gains when it meets the battles in turn, knowing only the earlier ones."""
    assert record.others is not None
    zones, habits, gains = record.zones, Habits(record.zones), []
    for choices, other in zip(record.battles[:MOST_LEARNT], record.others, strict=False):
        if side == "hider":
            gains.append(_fair(zones) - firing_order(habits, rng).index(choices[0]))
        else:
            places = _places(choices, zones, (len(choices) + zones - 1) / 2)
            gains.append(places[hiding_place(habits, rng) - 1] - _fair(zones))
        habits.watch(choices, other)
    # Against a random player each gain has mean 0 and at most this spread, whatever came before.
    fair, mean = _fair(zones), float(np.mean(gains))
    by_luck = math.sqrt((zones**2 - 1) / 12 / len(gains))
    margin = Z * max(by_luck, float(np.std(gains)) / math.sqrt(len(gains)))
    p_value = math.erfc(mean / by_luck / math.sqrt(2)) / 2 if by_luck else 1.0
    return Edge(mean, (max(-fair, mean - margin), min(fair, mean + margin)), p_value)


def _places(shots: Choices, zones: int, unfired: float) -> list[float]:
    return [shots.index(zone) if zone in shots else unfired for zone in range(1, zones + 1)]


def _fair(zones: int) -> float:
    return (zones - 1) / 2
