"""An exact tool counts each option of a pencil game, or refuses it by name.

Each tool lists the options that have no bearing on its question, so a new one must be put to it.
"""

import functools
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import layouts, odds
from ghoulash_lab.games.paper.solver import win_chance
from tests.games.test_laws import INERT

HOUSE = gl.game("house-hunter", map="open", ghouls=4, kits=2, holes=2, debris=2, wound_limit=9)
TOWN = gl.game("ghoul-and-plenty", holes=2, debris=2, wound_limit=6)
CITY = gl.game("city", clip_size=2, wound_limit=8)

# Where "one less" or "the opposite" will not do.
VALUES = {"kit_heals": 1, "turn_cap": 3, "wounds_per_miss": 2, "player1.wounds": 3}
OWN_VALUES = {
    HOUSE: {"goal": 2, "map": "house"},
    TOWN: {"goal": 2, "finish": "start", "where.ghouls": "anywhere", "items.isotope.count": 2},
    CITY: {"map": "village", "scavengers_take": "all", "box_size": 1, "bandages_a_turn": 1}
    | {"pockets": 13},
}
LATE = {"player1.lost_turns", "player2.lost_turns"}
# The sweep model has no map, and says so. The cap is no rule.
UNMAPPED = {"map", "turn_cap"}


def changed(game, option):
    value = game.options[option]
    if option in (given := VALUES | OWN_VALUES[game]):
        value = given[option]
    else:
        value = not value if isinstance(value, bool) else abs(value - 1)
    return gl.game(game, **{option: value})


def hidden(game):
    match = gl.Match(game, seed=0)
    while match.view().phase == "hide":
        match.play(match.ask("greedy"))
    return match


def sweeps(game):
    answers = [odds.sweep(game, seat=seat) for seat in (0, 1)]
    return [(float(answer), float(answer.turns.mean())) for answer in answers]


def solver(game):
    match = hidden(game)
    match.ask("solver")
    return win_chance(match.view(), 0)


def danger(game):
    return layouts.danger(game, searches=5, seed=0).to_polars().rows()


def route(game):
    answer = odds.route("14-A 14-M", game=game, carrying="isotope")
    bare = odds.route("14-A 14-M", game=game)
    return answer.exact, bare.exact, answer.lost_turns.mean()


def only(game, *counted):
    return set(game.options) - set(counted)


# A tool, its game, and the options that have no bearing on it.
TOOLS = {
    "sweep": (sweeps, HOUSE, UNMAPPED),
    "race": (lambda game: float(odds.race(game)), HOUSE, UNMAPPED),
    "race from a view": (lambda game: float(odds.race(hidden(game).view())), HOUSE, UNMAPPED),
    "solver": (solver, HOUSE, UNMAPPED),
    # A searcher who is alone has all the time in the world.
    "layouts": (danger, HOUSE, {*LATE, "hole_turns", "kit_ends_turn"}),
    # On a route nothing is used or picked up, and the way is open.
    "route": (
        route,
        TOWN,
        {*LATE, "kits", "kit_heals", "kit_ends_turn", "may_leave_items", "items.isotope.count"}
        | {"blocked_exits", "goal", "finish", "turn_cap"},
    ),
    "isotope": (
        lambda game: odds.isotope(ghouls=1, game=game).exact,
        TOWN,
        only(TOWN, "zones", "wound_limit", "wounds_per_miss", "items.isotope.wounds_per_miss")
        - {"player1.wounds", "player2.wounds"},
    ),
    "fight": (
        lambda game: odds.city.fight(game=game).mean(),
        CITY,
        only(CITY, "zones", "clip_size", "wounds_per_miss", "wounds_per_stab", "wound_limit"),
    ),
    "caches": (lambda game: odds.city.caches(game=game).mean(), CITY, only(CITY, "caches", "goal")),
    "crossing": (
        lambda game: odds.city.crossing(game=game).exact,
        CITY,
        only(CITY, "map", "building_ghouls", "cut_corners"),
    ),
}


@functools.cache
def usual(tool):
    ask, game, _ = TOOLS[tool]
    return ask(game)


@pytest.mark.parametrize(
    ("tool", "option"),
    [
        (tool, option)
        for tool, (_, game, _) in TOOLS.items()
        for option in game.options
        if option not in INERT[game.id]
    ],
)
def test_an_option_is_counted_or_refused_or_has_no_bearing(tool, option):
    ask, game, no_bearing = TOOLS[tool]
    other = changed(game, option)
    try:
        answer = ask(other)
    except gl.OptionError as error:
        answer = str(error)
        assert "cannot count" in answer
        assert option in answer
    assert (answer == usual(tool)) == (option in no_bearing)


@pytest.mark.parametrize(
    "tool", [odds.duel, odds.sweep, odds.race, lambda **o: gl.explore("race", **o)]
)
@pytest.mark.parametrize("option", ["kit_heals", "kit_ends_turn", "player1"])
def test_a_tool_refuses_a_dial_that_it_has_no_argument_for(tool, option):
    with pytest.raises(gl.OptionError, match=option):
        tool(**{option: 1})


def test_a_handicap_in_the_sweep_model_is_the_one_that_is_played():
    game = gl.game(HOUSE, player1={"lost_turns": 1}, player2={"wounds": 5})
    exact = odds.race(game)
    assert float(exact) == pytest.approx(float(odds.race(hidden(game).view(), seat=0)))
    played = gl.simulate(game, bots="sweeper", games=600, seed=0, workers=1, progress=False)
    wins = sum(played.replay(n).result.winner == 0 for n in range(len(played)))
    assert wins / len(played) == pytest.approx(float(exact), abs=0.06)
    assert abs(float(exact) - float(odds.race(HOUSE))) > 0.06


def test_a_hint_says_which_dial_it_cannot_count():
    match = hidden(gl.game(HOUSE, kit_heals=2))
    while match.view().phase != "move":
        match.play(match.ask("greedy"))
    hint = match.game.bots.hint(match.view(match.actor), Random(0))
    assert "cannot count kit_heals = 2" in hint.reason


@pytest.mark.parametrize(
    ("game", "option", "values"),
    [
        (HOUSE, "kit_heals", [2, "all"]),
        (HOUSE, "kit_ends_turn", [False, True]),
        (HOUSE, "player1.wounds", [3, 0]),
        (TOWN, "may_leave_items", [False, True]),
        (gl.game("city", map="village", goal=9), "player2.lost_turns", [4, 0]),
    ],
)
def test_a_dial_is_studied_and_named_as_yours(game, option, values):
    quickly = {"games": 4, "seed": 0, "workers": 1, "progress": False}
    study = gl.sweep(game, {option: values}, **quickly).studies[values[0],]
    assert game.overridden({option: values[0]}).facts[option].assumption() in study.assumptions
    assert study.game.facts[option].provenance == "yours"
    assert option in str(gl.compare(game, {option: values[0]}, **quickly))
    assert gl.tune(game, {option: values}, {"seat": 0.5}, **quickly).options[option] in values
