"""A sum of battles, built one at a time, against the wound limit and the normal curve."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

from ghoulash_lab.errors import whole_number
from ghoulash_lab.language import counted, figure, marked, say
from ghoulash_lab.probability.numerals import percent, whole
from ghoulash_lab.scene import charts, curves
from ghoulash_lab.scene.charts import Axis, Box, Categories, DataTable, Reading, SvgChart
from ghoulash_lab.scene.model import Layer, Offer, Paint, Path, Point, Shape, Sprite, Text
from ghoulash_lab.widgets.explorers import parts
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series
from ghoulash_lab.widgets.explorers.controls import Choice, Held, Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, stacked
from ghoulash_lab.widgets.explorers.experiments import Careful
from ghoulash_lab.widgets.explorers.parts import HIDDEN, ZONES, ways_to_total

MOST_BATTLES = parts.PRINTED.number("ghouls")
HIGHEST_LIMIT = 30
CURVES = {
    "none": marked("No curve"),
    "plain": marked("Uncorrected"),
    "corrected": marked("Corrected by ½"),
}
UP = Axis(high=0.2, step=0.1)


def _show(values: Values) -> Display:
    battles, limit, total, exact = (values[n] for n in ("battles", "wound_limit", "total", "exact"))
    answer = Careful(battles).exact
    mean, dead = answer.mean(), answer.at_least(limit).exact
    normal = NormalDist(float(mean), float(answer.variance()) ** 0.5)
    cut = limit - 0.5 * (values["normal"] == "corrected")
    guess = 1 - normal.cdf(cut)

    box, top, upper, lower = stacked(3, wide=(262, 176), phone=(250, 230))
    deaths = say("{limit} wounds or more", limit=limit)
    figures = [
        Reading(say("Exact mean"), figure(f"{float(mean):g}"), figure(f"σ = {normal.stdev:.2f}")),
        chance_reading(deaths, dead, "danger") if exact else Reading(deaths, HIDDEN),
        Reading(say("Normal area from {cut}", cut=figure(f"{cut:g}")), "–"),
    ]
    labels = list(map(str, range(max(HIGHEST_LIMIT, battles * (ZONES - 1)) + 1)))
    now, before = _totals(upper, values, labels), _before(lower, values, labels)
    marks = _limit(now, limit)
    if values["normal"] != "none":
        off = say("off by {points}", points=figure(f"{(guess - dead) * 100:+.1f}")) if exact else ""
        figures[-1] = Reading(figures[-1].title, percent(guess, 1), off, "seat-0")
        marks += _curve(now, normal, cut)
        heights = [percent(normal.cdf(n + 0.5) - normal.cdf(n - 0.5)) for n in range(len(labels))]
        rows = [(*row, height) for row, height in zip(now.table.rows, heights, strict=True)]
        head = (*now.table.head, say("Normal curve"))
        now = replace(now, table=DataTable(now.table.caption, head, rows))
    sprites = [Sprite("normal", tuple(marks), Layer.PIECES)]
    finding = say(
        "After {battles}, {chance} of players have {limit} wounds or more.",
        battles=counted(battles, "battle"),
        limit=limit,
        chance=percent(dead, 1) if exact else HIDDEN,
    )
    if total is not None and exact:
        sprites.append(parts.chosen(parts.strips(now)[total]))
        ways = ways_to_total(battles - 1)[max(0, total - ZONES + 1) : total + 1]
        finding = say(
            "Ways to {total}: {terms} = {ways} of {all}",
            total=total,
            terms=" + ".join(whole(n) for n in ways),
            ways=whole(sum(ways)),
            all=whole(ZONES**battles),
        )
    drawn = [charts.readings(top, figures), now, before]
    return Display.of(box, finding, drawn, answer, parts.FAIR_PLAY, sprites, _offers(values, now))


def _chances(values: Values, battles: int, among: range) -> list[Fraction | None]:
    ways = ways_to_total(battles) if values["exact"] else []
    return [Fraction(count, ZONES**battles) if n in among else None for n, count in enumerate(ways)]


def _totals(box: Box, values: Values, labels: Sequence[str]) -> SvgChart:
    battles, limit = values["battles"], values["wound_limit"]
    series = [
        chance_series(say("Alive"), _chances(values, battles, range(limit)), "heat-good"),
        chance_series(
            say("Dead"), _chances(values, battles, range(limit, len(labels))), "heat-bad"
        ),
    ]
    title = say(
        "Wounds after {battles}, if death stopped nobody", battles=counted(battles, "battle")
    )
    return charts.bars(box, title, Categories(say("Wounds"), labels), UP, series)


def _before(box: Box, values: Values, labels: Sequence[str]) -> SvgChart:
    """The sum one battle earlier. A bar above is the mean of the bars here that can reach it."""
    battles, total = values["battles"] - 1, values["total"]
    every = _chances(values, battles, range(len(labels)))
    near = range(0) if total is None else range(total - ZONES + 1, total + 1)
    rest = [None if n in near else chance for n, chance in enumerate(every)]
    series = [
        chance_series(say("Can reach the chosen bar"), _chances(values, battles, near), "gold"),
        chance_series(say("The rest"), rest, "stone"),
    ]
    title = say("One battle earlier. Pick a bar above to see where it comes from.")
    return charts.bars(box, title, Categories(say("Wounds"), labels), UP, series)


def _at(chart: SvgChart, wounds: float, chance: float) -> Point:
    area = chart.area
    x = area.x + area.width * (wounds + 0.5) / len(chart.table.rows)
    return round(x, 1), round(area.bottom - area.height * UP.share(chance), 1)


def _limit(chart: SvgChart, limit: int) -> list[Shape]:
    foot, (x, y) = _at(chart, limit - 0.5, 0), _at(chart, limit - 0.5, UP.high)
    words = say("dead at {limit}", limit=limit)
    last = 18 if charts.narrow() else 24
    return [
        Path(curves.line([foot, (x, y)]), Paint("", "danger", 2, dashed=True)),
        Text(x + 6, y - 6, words, 14, "danger", True, "end" if limit > last else "start"),
    ]


def _curve(chart: SvgChart, normal: NormalDist, cut: float) -> list[Shape]:
    places = [n / 4 for n in range(-2, 4 * len(chart.table.rows) - 1)]
    points = {x: _at(chart, x, normal.pdf(x)) for x in places}
    tail = [_at(chart, cut, 0), *(points[x] for x in places if x >= cut), _at(chart, places[-1], 0)]
    return [
        Path(curves.line(tail) + "Z", Paint("seat-0", opacity=0.35)),
        Path(curves.line(tail[:2]) + curves.line(list(points.values())), Paint("", "seat-0", 2.6)),
    ]


def _offers(values: Values, chart: SvgChart) -> Iterator[Offer]:
    battles, total = values["battles"], values["total"]
    yield from parts.battle_buttons(battles, 1, MOST_BATTLES)
    totals = battles * (ZONES - 1) + 1
    for n, strip in enumerate(parts.strips(chart)[:totals] if values["exact"] else ()):
        yield parts.area_offer(say("Count the ways to total {total}", total=n), f"total {n}", strip)
    if total is not None:
        yield Offer(say("← Bar"), f"total {(total - 1) % totals}")
        yield Offer(say("Bar →"), f"total {(total + 1) % totals}")


def _act(values: Values, action: str) -> Values:
    name, number = action.split()
    return {name: None if name == "total" and values[name] == int(number) else int(number)}


class Total(Held):
    """The chosen bar, or None. It is let go when the number of battles changes."""

    def checked(self, value: object, earlier: Values) -> int | None:
        return None if value is None else whole_number(self.name, value, 0, self.read(earlier))

    def carried(self, before: Values, earlier: Values) -> object:
        return before[self.name] if before["battles"] == earlier["battles"] else None


EXHIBIT = Exhibit(
    "sum",
    marked("A sum of battles"),
    [
        Slider("battles", marked("Battles"), 1, 1, MOST_BATTLES, group=marked("The sum")),
        Slider(
            "wound_limit", marked("Dead at"), parts.LIMIT, 1, HIGHEST_LIMIT, group=marked("The sum")
        ),
        Choice("normal", marked("Normal curve"), "none", CURVES),
        parts.EXACT,
        Total("total", "", None, lambda values: values["battles"] * (ZONES - 1)),
    ],
    _show,
    _act,
    marked("Keys: + and - for a battle; arrows and Enter choose a bar."),
    lesson=True,
)
