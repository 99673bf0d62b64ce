from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import layouts, odds
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.grid.layout import Plot
from ghoulash_lab.games.paper.state import Extras, Fire, Go, Hunter, PaperState, Phase
from tests.engine.enumerating import enumerate_chance
from tests.games.paper.grid.towns import alone, search, village
from tests.games.paper.positions import play

# No kit or item is hidden, so that the model holds. 2-B is crossed twice.
GAME = village(
    ghouls=2,
    zones=2,
    goal="all",
    finish="start",
    items={"isotope": {"count": 0}},
    obstacles={"fire": {"count": 1, "wounds": 2, "lost_turns": 1}},
    debris=1,
    where={"fire": "buildings"},
    per_building={"ghouls": 1},
)
ROUTE = "1-A 2-A 2-B 2-C 2-B 3-B 3-C 3-D 3-E 3-F 2-F"


def every_layout(scenario):
    things = [thing for thing, count in scenario.briefing.items() for _ in range(count)]
    places = [list(Plot(scenario, {}, ()).squares_for(thing)) for thing in things]
    for squares in product(*places):
        plot = Plot(scenario, {}, ())
        for thing, square in zip(things, squares, strict=True):
            if square not in plot.squares_for(thing):
                break
            plot.put(thing, square)
        else:
            yield plot


def walked(game, plot, chance):
    """The route by the real rules, with the other player's turns skipped."""
    start, *steps = (game.scenario.town.numbers[name] for name in ROUTE.split())
    hunter, lost = Hunter(start, {start: "nothing"}, (start,)), 0
    extras = Extras(frozenset(plot.shared))
    state = PaperState((hunter, Hunter()), [plot.layout, None], extras=(extras, extras))
    for step in steps:
        state.mover, state.phase = 0, Phase.MOVE
        game.apply(state, Go((step,)), chance)
        if state.phase is Phase.SPOT:
            game.apply(state, Spot(None), chance)
        while state.phase is Phase.FIRE:
            game.apply(state, Fire(len(hunter.battles[-1].shots) + 1), chance)
        if state.result:
            break
        lost, hunter.turns_to_lose = lost + hunter.turns_to_lose, 0
    return hunter.wounds, lost, bool(state.result)


def by_the_rules(game):
    total, plots = Counter(), list(every_layout(game.scenario))
    for plot in plots:
        for outcome, share in enumerate_chance(lambda c, p=plot: walked(game, p, c)).items():
            total[outcome] += share / len(plots)
    return total


def test_a_route_agrees_with_the_rules_over_every_layout():
    wounds, turns = Counter(), Counter()
    for (hurt, lost, _), share in by_the_rules(GAME).items():
        wounds[hurt] += share
        turns[lost] += share
    answer = odds.route(ROUTE, game=GAME)
    assert {n: chance.exact for n, chance in answer.wounds.items()} == wounds
    assert {n: chance.exact for n, chance in answer.lost_turns.items()} == turns


@pytest.mark.parametrize("each", [1, 2])
def test_death_agrees_with_the_rules(each):
    game = gl.game(GAME, wound_limit=4, wounds_per_miss=each)
    deaths = sum(share for (_, _, dead), share in by_the_rules(game).items() if dead)
    assert 0 < odds.route(ROUTE, game=game).death.exact == deaths


def test_the_isotope_agrees_with_a_battle_by_the_rules():
    def dies(spot):
        match = search("ghoul 2-B", "isotope 2-B", wound_limit=5)
        play(match, "go 2-B", "take item", f"spot {spot}")
        for zone in range(1, spot + 1):
            if not match.result:
                match.play(f"fire {zone}")
        return bool(match.result)

    answer = odds.isotope(ghouls=1, wounds=10)
    assert answer.carrying.exact == Fraction(sum(map(dies, range(1, 7))), 6) == Fraction(1, 2)
    assert (answer.without.exact, answer.exact) == (Fraction(1, 6), Fraction(1, 3))
    assert answer.extra_wounds.mean() == Fraction(5, 2)


def test_the_isotope_on_a_route_is_the_difference_of_two_routes():
    laden, bare = (odds.route("14-A 14-M", wounds=6, carrying=it) for it in ("isotope", None))
    assert odds.isotope("14-A 14-M", wounds=6).exact == laden.exact - bare.exact > 0


def test_a_view_counts_what_the_player_has_found():
    match = play(search("debris 1-B", "hole 1-E"), "go 1-B")
    answer = odds.route("1-A 1-D", game=match.view(0))
    assert answer.wounds[1].exact == 1
    assert answer.lost_turns[1].exact == Fraction(2, 15)
    assert odds.route("1-A 1-D", game=match.view(), seat=0, wounds=14).exact == 1


ON_A_ROUTE = odds.route("1-A 4-G 4-N", game="rescue", wounds=11)
ISOTOPE = odds.isotope("14-A 14-M", wounds=5)


@pytest.mark.parametrize(
    "answer",
    [ON_A_ROUTE, ON_A_ROUTE.wounds, ON_A_ROUTE.lost_turns, ISOTOPE, ISOTOPE.extra_wounds],
    ids=repr,
)
def test_every_answer_explains_plots_and_checks_itself(answer):
    assert "the route model" in answer._repr_html_()
    assert "\n1. " in answer.explain()
    assert answer.plot().axes[0].has_data()
    assert answer.simulate(1000, seed=1).agrees


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: odds.route("1-A"), "somewhere to go"),
        (lambda: odds.route(""), "somewhere to go"),
        (lambda: odds.route("1-A north"), "'north' is not a square"),
        (lambda: odds.route("1-A 18-A"), "no square 18-A; they run from 1-A to 17-U"),
        (lambda: odds.route([1, 2]), "A route is squares"),
        (lambda: odds.route("1-A 2-A", wound=1), "Did you mean 'wounds'"),
        (lambda: odds.route("1-A 2-A", carrying="isotop"), "Did you mean 'isotope'"),
        (lambda: odds.route("1-A 2-A", game="house-hunter"), "not 'house-hunter'"),
        (lambda: odds.isotope(), "one of the two"),
        (lambda: odds.isotope(ghouls=1, game="rescue"), "hides no isotope"),
        (lambda: odds.sweep("rescue"), "like 'house-hunter', not 'rescue'"),
        (lambda: odds.race(gl.Match("food-run").view()), "like 'house-hunter'"),
        (lambda: gl.Match("rescue").ask("solver"), "Unknown bot 'solver'"),
        (lambda: gl.Match("rescue").ask("sweeper"), "Unknown bot 'sweeper'"),
        (lambda: layouts.Layout("rescue"), "is a grid scenario"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(ask, message):
    with pytest.raises(gl.GhoulashError, match=message):
        ask()


def test_a_route_to_an_explored_square_is_the_way_that_go_takes():
    match = alone(search("debris 1-B", "kit 3-E"), "go 1-B", "go 1-C 1-D 2-D")
    # Round by 3-D and 3-A is unexplored, so the way home crosses the Debris again.
    assert odds.route("1-A", game=match.view(0)).wounds[1].exact == 1
    assert play(match, "go 1-A").view().hunters[0].wounds == 2


def test_no_ghoul_waits_on_the_square_where_a_route_began():
    there_and_back = odds.route("2-B 2-A 2-B", game=village(ghouls=3))
    assert there_and_back.wounds[0].exact == 1
    stretch = there_and_back._trip.stretch
    assert {stretch.act_out(Random(seed)) for seed in range(20)} == {(0, 0, 0)}


def test_the_isotopes_chart_shows_the_two_chances_of_death():
    cost = odds.isotope(ghouls=3)
    widths = [bar.get_width() for bar in cost.plot().axes[0].patches]
    assert widths == [float(cost.carrying), float(cost.without)]


def test_a_routes_chart_marks_the_wounds_that_kill():
    risk = odds.route("10-J 10-K", wounds=12)
    fatal = risk.plot().axes[0].containers[0]
    assert risk > 0
    assert fatal.get_label() == "You die"
    assert sum(bar.get_height() for bar in fatal) == pytest.approx(float(risk))
