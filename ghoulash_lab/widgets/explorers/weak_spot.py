"""One battle: how a hider's habit and a shooter's order decide the wounds."""

from collections.abc import Sequence
from fractions import Fraction

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.weak_spot import best_order, read_zones, weak_spot
from ghoulash_lab.language import marked, say
from ghoulash_lab.probability import Distribution
from ghoulash_lab.probability.numerals import decimal, listed
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import Axis, Box, Categories, DataTable, Reading, SvgChart
from ghoulash_lab.scene.model import Group, Layer, Offer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import CARD_WIDTH
from ghoulash_lab.scene.parts import GHOUL_FACE
from ghoulash_lab.widgets.explorers.chances import (
    chance_reading,
    chance_series,
    exactly,
    in_full,
    short,
)
from ghoulash_lab.widgets.explorers.controls import Choice, Held, Sliders, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, column, stage
from ghoulash_lab.widgets.explorers.parts import zones_in

ZONES = defaults.house_hunter().number("zones")
NUMBERS = range(1, ZONES + 1)
SHOOTERS = {
    "best": marked("Likeliest first"),
    "in-order": marked("{low} to {high}", low=1, high=ZONES),
    "forgetful": marked("Forgetful"),
}


def _show(values: Values) -> Display:
    weights, missed, shooter = values["hider"], values["missed"], values["shooter"]
    possible = [0 if zone in missed else weights[zone - 1] for zone in NUMBERS]
    if not any(possible):
        raise OptionError(marked("The weak spot must be somewhere. Keep an untried zone above 0."))
    shares = [Fraction(weight, sum(possible)) for weight in possible]
    order = best_order(weights, NUMBERS if shooter == "in-order" else ())
    left = [zone for zone in order if zone not in missed]
    forgetful = shooter == "forgetful"
    answer = weak_spot(
        hider=weights,
        missed=missed,
        order=NUMBERS if shooter == "in-order" else None,
        forgetful=forgetful,
    )
    fair = weak_spot(missed=missed)

    if charts.narrow():
        box, top, upper, portrait, lower = column(3, 222, 396, 183)
    else:
        box = stage(470)
        top, rest = box.rows(62, 396)
        portrait, plots = rest.columns(CARD_WIDTH + 16, rest.width - CARD_WIDTH - 24)
        upper, lower = plots.rows(222, 166)
    mean, fair_mean = answer.mean(), weak_spot(missed=missed, forgetful=forgetful).mean()
    figures = [
        Reading(say("Wounds on average"), decimal(mean), exactly(mean), "danger"),
        chance_reading(say("The next shot hits"), answer[0].exact),
        Reading(say("Against a fair hider"), decimal(fair_mean), exactly(fair_mean)),
    ]
    how = say(
        "at random, even at a missed zone," if forgetful else "at {zones}", zones=listed(left)
    )
    ghoul, offers = _ghoul(portrait, shares, missed)
    return Display.of(
        box,
        say(
            "Firing {how} costs {mean} wound on average."
            if mean == 1
            else "Firing {how} costs {mean} wounds on average.",
            how=how,
            mean=decimal(mean),
        ),
        [charts.readings(top, figures), ghoul, _wounds(upper, answer, fair), _shots(lower, answer)],
        answer,
        answer.assumptions,
        offers=offers,
    )


def _wounds(box: Box, answer: Distribution, fair: Distribution) -> SvgChart:
    def spread(wounds: Distribution) -> list[Fraction]:
        return [*(wounds[n].exact for n in range(ZONES)), wounds.at_least(ZONES).exact]

    series = [
        chance_series(say("This battle"), spread(answer), "blood", labelled=True),
        chance_series(say("Fair hider, careful shooter"), spread(fair), "ink", dashed=True),
    ]
    across = Categories(say("Wounds"), [*map(str, range(ZONES)), f"{ZONES}+"])
    return charts.bars(box, say("Wounds still to come"), across, Axis(step=0.5), series)


def _shots(box: Box, answer: Distribution) -> SvgChart:
    reached = [answer.at_least(misses).exact for misses in range(ZONES)]
    hits = [answer[misses].exact / chance for misses, chance in enumerate(reached) if chance]
    across = Categories(say("Shot, from now"), list(map(str, NUMBERS)))
    series = [chance_series(say("It hits"), hits, labelled=True)]
    return charts.bars(
        box, say("A shot hits, if all before it missed"), across, Axis(step=0.5), series
    )


def _ghoul(
    box: Box, shares: Sequence[Fraction], missed: Sequence[int]
) -> tuple[SvgChart, list[Offer]]:
    """The Ghoul of the board, with each zone as bright as it is likely."""
    middle = box.x + box.width / 2
    zones = zones_in(box)
    body: list[Shape] = []
    tags: list[Shape] = []
    offers = []
    for zone in zones:
        number, share, gone = str(zone.number), shares[zone.number - 1], zone.number in missed
        glow = Paint("goo", opacity=round(min(1, float(share) * 2.5) ** 0.7, 2))
        body += [
            Path(zone.outline, Paint("stone-shade" if gone else "night-line")),
            Path(zone.outline, glow),
            Path(zone.outline, Paint("", "outline", 3.5)),
        ]
        tags.append(Group(_tag(zone.number, say("miss") if gone else short(share)), *zone.centre))
        label = say(
            "Take back the miss at zone {number}, the {name}"
            if gone
            else "Miss zone {number}, the {name}",
            number=number,
            name=zone.name,
        )
        offers.append(
            Offer(label, number, outline=zone.outline, centre=zone.centre, shortcut=number)
        )
    brow = min(zone.centre[1] for zone in zones)
    shapes = (
        box.rect(Paint("night", "night-line"), 10),
        *body,
        Group(GHOUL_FACE, middle, brow + 42, 0.95),
        *tags,
        Text(
            middle, box.bottom - 56, say("Where is the weak spot?"), 15, "goo-light", True, "middle"
        ),
        Text(
            middle,
            box.bottom - 34,
            say("Pick a zone to miss it."),
            13,
            "night-ink",
            anchor="middle",
        ),
    )
    rows = [(str(n), say("missed") if n in missed else in_full(shares[n - 1])) for n in NUMBERS]
    table = DataTable(say("Where the weak spot is"), (say("Zone"), say("Chance")), rows)
    return SvgChart((Sprite("ghoul", shapes, Layer.PANELS),), table), offers


def _tag(number: int, words: str) -> tuple[Shape, ...]:
    return (
        Rect(-21, -18, 42, 36, Paint("white", "outline", 2), 9),
        Text(0, -3, str(number), 15, "outline", bold=True, anchor="middle"),
        Text(0, 12, words, 13, "outline", anchor="middle"),
    )


def _toggle(values: Values, action: str) -> Values:
    return {"missed": sorted({*values["missed"]} ^ {int(action)})}


EXHIBIT = Exhibit(
    "weak-spot",
    marked("The weak spot"),
    [
        Sliders(
            "hider",
            marked("Hider"),
            (30, 25, 15, 10, 10, 10),
            0,
            100,
            [marked("Zone {number}", number=zone) for zone in NUMBERS],
            group=marked("How often the hider picks"),
        ),
        Choice("shooter", marked("How the shooter fires"), "best", SHOOTERS),
        Held("missed", "Missed", (), lambda zones: tuple(read_zones("missed", zones, ZONES))),
    ],
    _show,
    _toggle,
    marked("Keys: Tab and arrows, 1 to {zones} to miss a zone.", zones=ZONES),
)
