"""The wound meter as a Markov chain, battle by battle, and when a First-Aid Kit is best used."""

import functools
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.numerals import percent
from ghoulash_lab.provenance import Assumption, Provenance
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import Axis, Box, Categories, Reading, SvgChart
from ghoulash_lab.widgets.explorers import parts
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series
from ghoulash_lab.widgets.explorers.controls import Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, stacked
from ghoulash_lab.widgets.explorers.parts import HIDDEN, LIMIT, ZONES

GHOULS, KITS = parts.PRINTED.number("ghouls"), parts.PRINTED.number("kits")
THRESHOLDS = range(1, LIMIT)
KITS_AT_HAND = Assumption(
    marked("the kits are already found, and there is no Debris on the way"), Provenance.STAND_IN
)


@dataclass(frozen=True)
class Meter:
    """Where the chain stands. `states` gives the chance of each (wounds, kits left), if alive."""

    states: Mapping[tuple[int, int], Fraction]

    @property
    def alive(self) -> Chance:
        return Chance(sum(self.states.values(), Fraction(0)))

    def __repr__(self) -> str:
        return f"Meter(alive {percent(self.alive.exact)})"


@functools.lru_cache(4096)
def _ways(battles: int, wounds: int, kits: int, use_at: int) -> Counter[tuple[int, int]]:
    if not battles:
        return Counter({(wounds, kits): 1})
    after: Counter[tuple[int, int]] = Counter()
    for (had, left), count in _ways(battles - 1, wounds, kits, use_at).items():
        start, kept = (0, left - 1) if left and had >= use_at else (had, left)
        for total in range(start, min(start + ZONES, LIMIT)):
            after[total, kept] += count
    return after


def _meter(values: Values, battles: int, use_at: int) -> Meter:
    ways = _ways(battles, values["wounds"], values["kits"], use_at)
    return Meter({state: Fraction(n, ZONES**battles) for state, n in sorted(ways.items())})


def _show(values: Values) -> Display:
    battles, use_at, exact = values["battles"], values["use_at"], values["exact"]
    answer = _meter(values, battles, use_at)
    box, top, upper, lower = stacked(3, wide=(238, 200), phone=(230, 200))
    lasting = [_meter(values, values["ghouls"], n).alive.exact for n in THRESHOLDS]
    every = counted(values["ghouls"], "battle")
    figures = [
        chance_reading(say("Alive now"), answer.alive.exact, "accent"),
        chance_reading(say("Alive after {battles}", battles=every), lasting[use_at - 1]),
        chance_reading(say("With the best threshold"), max(lasting)),
    ]
    if not exact:
        figures[1:] = [Reading(figure.title, HIDDEN) for figure in figures[1:]]
    choices = charts.bars(
        lower,
        say("Alive after {battles}", battles=every),
        Categories(say("Use a kit at this many wounds or more"), list(map(str, THRESHOLDS))),
        Axis(step=0.5),
        [chance_series(say("Alive"), lasting if exact else [], "seat-0", labelled=True)],
    )
    strips = parts.strips(choices)
    offers = [
        *parts.battle_buttons(battles, 0, values["ghouls"]),
        *(
            parts.area_offer(say("Use a kit at {wounds}", wounds=n), f"use_at {n}", strip)
            for n, strip in zip(THRESHOLDS, strips, strict=True)
        ),
    ]
    finding = say(
        "After {battles}, {chance} of players are alive.",
        battles=counted(battles, "battle"),
        chance=percent(answer.alive.exact, 1),
    )
    drawn = [charts.readings(top, figures), _states(upper, answer), choices]
    assumed = (KITS_AT_HAND, *parts.FAIR_PLAY)
    return Display.of(
        box, finding, drawn, answer, assumed, [parts.chosen(strips[use_at - 1])], offers
    )


def _states(box: Box, meter: Meter) -> SvgChart:
    def holding(any_left: bool) -> list[Fraction]:
        chances = [Fraction(0)] * LIMIT
        for (wounds, kits), chance in meter.states.items():
            chances[wounds] += chance * (bool(kits) == any_left)
        return chances

    series = [
        chance_series(say("No kit left"), holding(False), "seat-1"),
        chance_series(say("A kit left, on top"), holding(True), "heat-good"),
        chance_series(say("Dead"), [*[None] * LIMIT, 1 - meter.alive.exact], "ink", labelled=True),
    ]
    across = Categories(say("Wounds"), [*map(str, range(LIMIT)), f"{LIMIT}+"])
    return charts.bars(box, say("Where the meter stands"), across, Axis(high=0.3, step=0.1), series)


_START, _PLAN = marked("At the start"), marked("The plan")

EXHIBIT = Exhibit(
    "chain",
    marked("Wounds and kits"),
    [
        Slider("ghouls", marked("Ghouls"), GHOULS, 1, GHOULS, group=_START),
        Slider("wounds", marked("Wounds"), 0, 0, LIMIT - 1, group=_START),
        Slider("kits", marked("First-Aid Kits"), 2, 0, KITS, group=_START),
        Slider("use_at", marked("Use a kit at"), 5, 1, LIMIT - 1, group=_PLAN),
        Slider("battles", marked("Battles"), 0, 0, GHOULS, lambda v: v["ghouls"], group=_PLAN),
        parts.EXACT,
    ],
    _show,
    lambda values, action: {action.split()[0]: int(action.split()[1])},
    marked("Keys: + and - for a battle; arrows and Enter choose a bar."),
    lesson=True,
)
