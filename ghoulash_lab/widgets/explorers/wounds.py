"""Battle after battle with no kit: when do the wounds kill?"""

from dataclasses import replace
from fractions import Fraction

from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.weak_spot import death_chance
from ghoulash_lab.games.paper.odds.wounds import Gauntlet, wounds_to_death
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.language import cached_by_language, counted, marked, say
from ghoulash_lab.probability.numerals import decimal, percent
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import Axis, Box, Categories, Reading, Series, SvgChart
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series, exactly
from ghoulash_lab.widgets.explorers.controls import Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, stacked

MOST_GHOULS, HIGHEST_LIMIT, MOST_WOUNDS = 20, 30, 48
PRINTED = defaults.house_hunter()
RULES = ("wounds", "wound_limit", "wounds_per_miss", "zones")


def _show(values: Values) -> Display:
    ghouls, rules = values["ghouls"], {name: values[name] for name in RULES}
    answer = wounds_to_death(ghouls, **rules)
    dead = [chance.exact for _, chance in wounds_to_death(MOST_GHOULS, **rules).items()]
    run = Gauntlet(ghouls, *(values[name] for name in RULES))
    mean = run.wounds + Fraction(ghouls * (run.zones - 1) * run.wounds_per_miss, 2)

    box, top, upper, lower = stacked(3, wide=(222, 206), phone=(222, 222))
    next_one = death_chance(run.zones, run.wounds, run.limit, run.wounds_per_miss)
    figures = [
        chance_reading(say("Dead by Ghoul {number}", number=ghouls), dead[ghouls], "danger"),
        chance_reading(say("Dies in the next battle"), next_one),
        Reading(say("Wounds in all, on average"), decimal(mean), exactly(mean)),
    ]
    curve = charts.lines(
        upper,
        say("Dead by each Ghoul"),
        Axis(say("Ghouls fought"), MOST_GHOULS, 2, "{:g}"),
        Axis(),
        [chance_series(say("These sliders"), dead, "danger"), _as_printed()],
        ringed=ghouls,
    )
    return Display.of(
        box,
        say(
            "From {wounds}, {ghouls} in a row kills {share} of players."
            if ghouls == 1
            else "From {wounds}, {ghouls} in a row kill {share} of players.",
            wounds=counted(run.wounds, "wound"),
            ghouls=counted(ghouls, "Ghoul"),
            share=percent(dead[ghouls], 1),
        ),
        [charts.readings(top, figures), curve, _totals(lower, run)],
        answer,
        answer.assumptions,
    )


@cached_by_language()
def _as_printed() -> Series:
    dead = [chance.exact for _, chance in wounds_to_death(MOST_GHOULS).items()]
    return chance_series(say("Unhurt, by the printed rules"), dead, "muted", dashed=True)


def _totals(box: Box, run: Gauntlet) -> SvgChart:
    """The sum of the battles' wounds, as if a full meter stopped nothing."""
    ways = list(replace(run, limit=MOST_WOUNDS).survivors())[-1]
    chances = [Fraction(0)] * MOST_WOUNDS
    for misses, count in enumerate(ways):
        chances[run.wounds + misses * run.wounds_per_miss] = Fraction(count, run.zones**run.ghouls)
    chances.append(1 - sum(chances, Fraction(0)))

    def part(name: str, colour: str, wounds: range) -> Series:
        own = [chance if n in wounds else None for n, chance in enumerate(chances)]
        return chance_series(name, own, colour)

    series = [
        part(say("Alive: under {limit}", limit=run.limit), "accent", range(run.limit)),
        part(
            say("Dead: {limit} or more", limit=run.limit), "danger", range(run.limit, len(chances))
        ),
    ]
    across = Categories(say("Wounds"), [*map(str, range(MOST_WOUNDS)), f"{MOST_WOUNDS}+"])
    title = say("Wounds in all after Ghoul {number}, if death stopped nobody", number=run.ghouls)
    return charts.bars(box, title, across, Axis(high=0.2, step=0.1), series)


EXHIBIT = Exhibit(
    "wounds",
    marked("Wounds to death"),
    [
        Slider(
            "wound_limit",
            marked("Dead at"),
            PRINTED.number("wound_limit"),
            1,
            HIGHEST_LIMIT,
            group=marked("Rules"),
        ),
        Slider(
            "zones", marked("Zones"), PRINTED.number("zones"), 1, MAX_ZONES, group=marked("Rules")
        ),
        Slider(
            "wounds_per_miss",
            marked("A miss costs"),
            PRINTED.number("wounds_per_miss"),
            1,
            3,
            group=marked("Rules"),
        ),
        Slider("ghouls", marked("Ghouls"), 6, 1, MOST_GHOULS, group=marked("The player")),
        Slider(
            "wounds",
            marked("Wounds now"),
            0,
            0,
            HIGHEST_LIMIT - 1,
            lambda values: values["wound_limit"] - 1,
            group=marked("The player"),
        ),
    ],
    _show,
    help=marked("Keys: Tab and arrows."),
)
