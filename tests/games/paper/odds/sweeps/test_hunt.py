"""Positions read from real games, and the model beside the engine."""

import functools
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.bots import play_on
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.probability.estimates import binomial_interval
from tests.benchmarks.bench_solver import lone_hunts
from tests.games.paper.odds.sweeps import oracle

ROOMS = ["+---+---+---+---+", "|               |", "+   +   +   +   +"]
DRAWING = [*ROOMS, *ROOMS[1:], ROOMS[1], ROOMS[0]]
SMALL = gl.game("house-hunter", drawing=DRAWING, ghouls=4, kits=2, holes=3, debris=2, wound_limit=8)


@functools.cache
def views(seed):
    match = gl.Match(SMALL, seed=seed)
    seen = [match.view()]
    while match.result is None:
        match.play(match.ask("sweeper"))
        seen.append(match.view())
    return seen


def first_view(wanted):
    return next(view for seed in range(50) for view in views(seed) if wanted(view))


POSITIONS = {
    "hiding": lambda view: view.phase == "hide",
    "the second start": lambda view: view.phase == "start" and view.mover == 1,
    "a weak spot": lambda view: view.phase == "spot" and view.hunters[view.mover].wounds > 3,
    "mid-battle": lambda view: view.phase == "fire" and len(view.zones_left) == 3,
    "on a kit": lambda view: view.phase == "kit" and view.mover == 1,
    "a rival in a Hole": lambda view: view.phase == "move" and view.hunters[1].turns_to_lose,
}


@pytest.mark.parametrize("position", POSITIONS)
def test_the_engine_plays_out_as_the_model_says(position):
    view, rng, games = first_view(POSITIONS[position]), Random(1), 400
    bots = [SMALL.bots.named["sweeper"]] * 2
    results = [
        play_on(SMALL, SMALL.sample(view, rng), bots, [rng, rng], SeededChance(0))
        for _ in range(games)
    ]
    race = odds.race(view)
    low, high = binomial_interval(sum(result.winner == 0 for result in results), games, 0.99)
    assert low < race < high
    last_turns = [(result.turns + 1) // 2 for result in results]
    margin = 3 * (float(race.turns.variance()) / games) ** 0.5
    assert sum(last_turns) / games == pytest.approx(float(race.turns.mean()), abs=margin)


def test_a_snake_on_the_open_map_is_the_model():
    _, (low, high), (turn, margin) = lone_hunts(gl.game("house-hunter", map="open"), "sweeper", 400)
    assert low < odds.sweep() < high
    assert turn == pytest.approx(float(odds.sweep().turns.mean()), abs=margin)


def test_a_step_that_shows_nothing_leaves_the_chance_alone():
    steps = 0
    for seed in range(4):
        for before, after in zip(views(seed), views(seed)[1:], strict=False):
            if before.phase in ("hide", "spot", "kit"):
                assert odds.race(before).exact == odds.race(after).exact
                steps += before.phase == "kit"
    assert steps


@pytest.mark.parametrize("position", POSITIONS)
def test_every_policy_can_start_in_mid_game(position):
    view = first_view(POSITIONS[position])
    race = odds.race(view, "best", opponent=(2, 4), seat=view.mover)
    reply = race.best_reply()
    assert reply.exact >= race.exact
    assert float(reply) == pytest.approx(float(reply.exact))
    assert oracle.plays_out(race)
    assert oracle.plays_out(reply)


@pytest.mark.parametrize("seed", range(6))
def test_a_finished_game_is_won_or_lost(seed):
    view = views(seed)[-1]
    for seat in (0, 1):
        race = odds.race(view, "best", seat=seat)
        assert race == race.best_reply() == int(view.result.winner == seat)
        assert race.explain()


def test_the_seat_is_the_viewers_and_secrets_play_no_part():
    match = gl.Match(SMALL, seed=2)
    while match.view().phase != "fire":
        match.play(match.ask("sweeper"))
    chances = {odds.race(match.view(view), seat=1).exact for view in (0, "public", "all")}
    assert chances == {odds.race(match.view(1)).exact}


def test_what_a_view_cannot_be_asked():
    with pytest.raises(gl.OptionError, match="A view already fixes wounds"):
        odds.sweep(views(0)[0], wounds=3)
    match = gl.Match(gl.game("house-hunter", turn_cap=3), seed=1)
    with pytest.raises(gl.OptionError, match=r"Pass match.view\(\)"):
        odds.race(match)
    match.play_out(["greedy", "greedy"])
    with pytest.raises(gl.OptionError, match="The turn cap stopped this game"):
        odds.race(match.view())
