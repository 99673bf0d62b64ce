"""A whole game of House Hunter in the sweep model: who wins, how, and when."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ghoulash_lab import odds
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.sweeps.endings import Number
from ghoulash_lab.games.paper.odds.sweeps.hunt import PolicyLike
from ghoulash_lab.language import marked, say
from ghoulash_lab.probability.numerals import percentage
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import Axis, Categories, Reading
from ghoulash_lab.scene.theme import seat_colour
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series
from ghoulash_lab.widgets.explorers.controls import Choice, Control, Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, stacked

# The sliders stop where the best policy can still be solved while the hand moves.
MOST_GHOULS, HIGHEST_LIMIT, MOST_TURNS = 14, 18, 50
PRINTED = defaults.house_hunter()
NAMES = [marked("Player {number}", number=number) for number in (1, 2)]
# Each seat's control, as `odds.race` names it, and how the names of its thresholds begin.
SEATS = {"policy": "", "opponent": "opponent_"}
POLICIES = {
    "never": marked("Never"),
    "on-sight": marked("On sight"),
    "best": marked("Best"),
    "threshold": marked("Set"),
}
RULES = ("ghouls", "goal", "kits", "holes", "debris", "wound_limit")
NEARLY_CERTAIN = 1 - 1e-12


def _policy(values: Values, seat: str) -> PolicyLike:
    name: str = values[seat]
    thresholds = values[f"{SEATS[seat]}use_at"], values[f"{SEATS[seat]}back_at"]
    return thresholds if name == "threshold" else name


def _show(values: Values) -> Display:
    first, second = (_policy(values, seat) for seat in SEATS)
    rules = {name: values[name] for name in RULES}
    race = odds.race(policy=first, opponent=second, seat=0, **rules)
    # In floats throughout: the fractions are slow, and come only if the answer is asked for them.
    ways = race.model.deciders(False)
    alone = [outlook.timeline(False) for outlook in race.model.by_seat]

    box, top, upper, lower = stacked(3, wide=(270, 208), phone=(230, 240))
    wins = percentage(race.value, 1)
    figures = [Reading(say("{who} wins", who=NAMES[0]), wins, colour=seat_colour(0))] + [
        chance_reading(say("Alone, {who} finishes", who=name), _share(sum(line.finished)))
        for name, line in zip(NAMES, alone, strict=True)
    ]
    by_turn = [
        chance_series(say(name), _running(turns), seat_colour(seat), dashed=bool(seat))
        for seat, (name, turns) in enumerate(zip(NAMES, (ways.wins(), ways.losses()), strict=True))
    ]
    endings = [_share(sum(turns)) for turns in ways]
    events = (
        say("{who} finishes", who=NAMES[0]),
        say("{who} dies", who=NAMES[1]),
        say("{who} dies", who=NAMES[0]),
        say("{who} finishes", who=NAMES[1]),
    )
    by_winner = [
        chance_series(
            say("{who} wins", who=name),
            [chance if index // 2 == seat else None for index, chance in enumerate(endings)],
            seat_colour(seat),
            labelled=True,
        )
        for seat, name in enumerate(NAMES)
    ]
    turns = Axis(say("Turn"), MOST_TURNS, 5, "{:g}")
    plots = [
        charts.lines(upper, say("Has won by each turn"), turns, Axis(), by_turn),
        charts.bars(
            lower,
            say("What ends the race"),
            Categories(say("Ending"), events),
            Axis(step=0.5),
            by_winner,
        ),
    ]
    finding = say("{who} moves first and wins {share} of races.", who=NAMES[0], share=wins)
    return Display.of(box, finding, [charts.readings(top, figures), *plots], race, race.assumptions)


def _share(total: Number) -> float:
    """A sum of floats can miss 1 by a rounding error, either way."""
    return 1.0 if total > NEARLY_CERTAIN else float(total)


def _running(turns: Sequence[Number]) -> list[float]:
    padded = [*turns, *[0.0] * (MOST_TURNS + 1 - len(turns))]
    return list(map(_share, accumulate(padded)))


def _briefing(name: str, label: str, low: int, high: int) -> Slider:
    return Slider(name, label, PRINTED.number(name), low, high, group=marked("The Briefing"))


def _player(seat: str, name: str) -> Iterator[Control]:
    group = marked("{who} uses kits", who=name)

    def threshold(suffix: str, label: str, wounds: int) -> Slider:
        return Slider(
            SEATS[seat] + suffix,
            label,
            wounds,
            1,
            HIGHEST_LIMIT,
            group=group,
            enabled=lambda values: values[seat] == "threshold",
        )

    yield Choice(seat, group, "on-sight", POLICIES, group=group)
    yield threshold("use_at", marked("Use one at"), 5)
    yield threshold("back_at", marked("Go back at"), 10)


EXHIBIT = Exhibit(
    "race",
    marked("The race"),
    [
        _briefing("ghouls", marked("Ghouls"), 1, MOST_GHOULS),
        Slider(
            "goal",
            marked("Goal"),
            PRINTED.number("ghouls"),
            1,
            MOST_GHOULS,
            lambda values: values["ghouls"],
            clings=True,
            group=marked("The Briefing"),
        ),
        _briefing("kits", marked("Kits"), 0, 6),
        _briefing("holes", marked("Holes"), 0, 8),
        _briefing("debris", marked("Debris"), 0, 8),
        _briefing("wound_limit", marked("Dead at"), 1, HIGHEST_LIMIT),
        *_player("policy", NAMES[0]),
        *_player("opponent", NAMES[1]),
    ],
    _show,
    help=marked("Keys: Tab and arrows."),
)
