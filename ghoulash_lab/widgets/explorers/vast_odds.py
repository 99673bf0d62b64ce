"""The companion's page of odds: this turn's attack, the Defense after it, and the way ahead."""

import functools
from fractions import Fraction
from typing import Any

from ghoulash_lab.games.vast.odds.attack import Strike, attack, smash
from ghoulash_lab.games.vast.odds.defense import Defense, defense
from ghoulash_lab.games.vast.odds.fury import Turns, turns_to_goal
from ghoulash_lab.games.vast.odds.gem import gem_trap
from ghoulash_lab.games.vast.odds.ghoul import read_ghoul
from ghoulash_lab.games.vast.odds.terror import terror
from ghoulash_lab.games.vast.options import FEWEST_DICE, MOST_DICE, Card
from ghoulash_lab.language import say
from ghoulash_lab.probability.numerals import percent
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import Axis, Box, Categories, Series, SvgChart
from ghoulash_lab.widgets.controls import Values
from ghoulash_lab.widgets.exhibit import Display, column, stage
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series, short
from ghoulash_lab.widgets.explorers.vast_sheets import game_of, table_of

HIGHEST_DEFENSE, FARTHEST, STRONGEST, TURNS = 6, 10, 6, 40
CARDS = (Card.CHASE, Card.HUNT, Card.CHEAT)


def show(values: Values) -> Display:
    table, game = table_of(values), game_of(values)
    cards = tuple(card for card in CARDS for _ in range(values[card]))
    spend = tuple(dict.fromkeys(cards)) if values["effects"] == "once" else ()
    held: dict[str, Any] = {"cards": cards, "spend": spend, "game": game}
    route = values["defense"], values["movement"]
    answer = attack(*route, table.dice, **held)
    gem = gem_trap(**held)
    figures = [
        chance_reading(say("This attack"), answer.exact, "accent"),
        chance_reading(say("A Crystal as far off"), smash(route[1], table.dice, **held).exact),
        chance_reading(say("A Gem is a trap"), gem.exact),
    ]

    if charts.narrow():
        box, top, middle, left, right = column(3 if table.fury_goal is None else 4, 290, 210, 230)
    else:
        box = stage(640)
        top, middle, bottom = box.rows(62, 290, 268)
        left, right = bottom.columns(1, 1.15)
    assumptions = [*answer.assumptions, *gem.assumptions, *table.assumptions]
    if table.fury_goal is None:
        waits = [attack(*route, table.dice, wait=wait, **held) for wait in range(table.dice)]
        ahead = _boosts(right, [chance.exact for chance in waits])
        assumptions += waits[-1].assumptions
    else:
        figures.insert(2, chance_reading(say("A Terror card"), terror(table.dice, **held).exact))
        hunts = {
            dice: turns_to_goal(
                table.fury_goal,
                *route,
                dice,
                rate=Fraction(values["rate"], 100),
                turns=TURNS,
                cards=cards,
            )
            for dice in (MOST_DICE, FEWEST_DICE)
        }
        ahead = _fury(right, table.fury_goal, hunts, table.dice)
        assumptions += hunts[table.dice].assumptions

    finding = say(
        "On a stand-in chart, {dice} dice allow this attack {chance} of the time."
        if table.fury_goal is None
        else "{dice} dice allow this attack {chance} of the time.",
        dice=table.dice,
        chance=percent(answer.exact, 1),
    )
    drawn = [
        charts.readings(top, figures, say("The answer")),
        _reach(middle, _grid(game, table.dice, cards, spend), route),
        _exposure(left, defense(*route, table.dice, **held)),
        ahead,
    ]
    return Display.of(box, finding, drawn, answer, dict.fromkeys(assumptions))


@functools.lru_cache(maxsize=64)
def _grid(
    game: str, dice: int, cards: tuple[Card, ...], spend: tuple[Card, ...]
) -> list[list[Fraction]]:
    """The chance of an attack, for each defence and each cost of the way there."""
    ghoul = read_ghoul(game, dice, cards, spend)
    return [
        [Strike(ghoul, target, movement).chance().exact for movement in range(FARTHEST + 1)]
        for target in range(HIGHEST_DEFENSE + 1)
    ]


def _reach(box: Box, grid: list[list[Fraction]], route: tuple[int, int]) -> SvgChart:
    return charts.heat_map(
        box,
        say("Chance to reach a piece and attack it"),
        Categories(say("Movement"), [str(n) for n in range(FARTHEST + 1)]),
        Categories(say("Its Strength, Armor or Stealth"), [str(n) for n in range(len(grid))]),
        [[float(chance) for chance in row] for row in grid],
        [[short(chance) if chance else "–" for chance in row] for row in grid],
        ringed=route,
    )


def _exposure(box: Box, left: Defense) -> SvgChart:
    statistics = range(1, STRONGEST + 1)
    chances = [left.lets_in(statistic).exact for statistic in statistics]
    return charts.bars(
        box,
        say("Who can then attack you"),
        Categories(say("Its Strength, Armor or Stealth"), [str(n) for n in statistics]),
        Axis(),
        [chance_series(say("Can enter"), chances, "danger", labelled=True)],
    )


def _fury(box: Box, goal: int, hunts: dict[int, Turns], dice: int) -> SvgChart:
    def series(count: int) -> Series:
        chances = [chance.exact for _, chance in hunts[count].items()]
        name, other = say("{dice} dice", dice=count), count != dice
        return chance_series(name, chances, "muted" if other else "accent", dashed=other)

    return charts.lines(
        box,
        say("{fury} Fury by each turn", fury=goal),
        Axis(say("Turns"), TURNS, 10, "{:g}"),
        Axis(),
        [series(count) for count in sorted(hunts, key=lambda count: count != dice)],
    )


def _boosts(box: Box, chances: list[Fraction]) -> SvgChart:
    return charts.bars(
        box,
        say("This attack, with Boost dice"),
        Categories(say("Turns spent waiting"), [str(n) for n in range(MOST_DICE)]),
        Axis(),
        [chance_series(say("This attack"), chances, labelled=True)],
    )
