"""The expert, habits and styles. tests/benchmarks/bench_expert.py measures how strong it is."""

import math
from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.games.last_game.expert.features import OPTIONS
from ghoulash_lab.games.last_game.expert.policy import Policy
from tests.games.last_game.positions import Position, mixed_play
from tests.games.last_game.tables import random_table
from tests.games.last_game.test_bots import at_least

DUEL = gl.game("last-game", players=2)


def choice(position, bot):
    view = position.view(position.table.actor)
    return position.game.text(as_bot(position.game, bot)(view, list, Random(0)))


def test_it_beats_greedy_clearly():
    wins = 0
    for seed in range(150):
        bots = [as_bot(DUEL, "expert" if seat == seed % 2 else "greedy") for seat in (0, 1)]
        wins += play_game(DUEL, bots, seed // 2)[0].winner == seed % 2
    assert at_least(wins, 150) > 0.58


def test_it_plays_legally_on_random_tables_and_each_option_has_its_features(monkeypatch):
    choose, met = Policy.choose, set()

    def checked(self, seat, context, options):
        for name, features, _ in options:
            assert len(features) == len(OPTIONS.get(name, ())), name
            met.add(name)
        return choose(self, seat, context, options)

    monkeypatch.setattr(Policy, "choose", checked)
    for seed in range(24):
        match = gl.Match(random_table(seed), seed=seed)
        while match.result is None:
            match.play(match.ask("expert"))
    assert met == {"", *OPTIONS}


def test_it_knows_cards_by_their_effects_and_never_by_their_names():
    renamed = gl.game(
        DUEL,
        cards={"holf": {"effect": "hole"}, "steam": {"effect": "steal"}},
        deck={"hole": 0, "steal": 0, "holf": 3, "steam": 3},
    )
    for hand in ("hole 3 2", "steal 1", "hole steal"):
        other = hand.replace("hole", "holf").replace("steal", "steam")
        one = Position({"c2": "ghoul-5"}, lake=f"b2: {hand}", gray="k2: 1 1 1 1 1 1 1")
        options = {
            name: value
            for name, value in renamed.options.items()
            if name.startswith(("cards", "deck"))
        }
        two = Position({"c2": "ghoul-5"}, options, lake=f"b2: {other}", gray="k2: 1 1 1 1 1 1 1")
        assert choice(two, "expert") == choice(one, "expert").replace("hole", "holf").replace(
            "steal", "steam"
        )


def test_the_quick_loop_plays_the_game_that_whole_views_give():
    for seed, game in enumerate([DUEL, random_table(2), random_table(3)]):
        played = []
        play_game(game, [as_bot(game, "expert")] * game.players, seed, played)
        match = gl.Match(game, seed=seed)
        match.play_out(["expert"] * game.players)
        assert match.replay.actions == list(map(game.text, played))


def test_the_estimate_is_a_chance_for_every_view_and_follows_the_points():
    for match in mixed_play(gl.game(random_table(5), turn_cap=20), 0):
        for viewer in ("public", 0, "all"):
            chances = match.game.bots.estimate(view := match.view(viewer))
            assert math.isclose(sum(chances), 1)
            assert all(
                chance == 0 for chance, p in zip(chances, view.players, strict=True) if p.dead
            )
    ahead = Position({"c2": "ghoul-5", "k3": "ghoul-5"}, lake="b2: 3", gray="k2: 3")
    level = DUEL.bots.estimate(ahead.view("public"))[1]
    ahead.table.set_player(1, ahead.table.players[1]._replace(points=8))
    assert DUEL.bots.estimate(ahead.view("public"))[1] > level + 0.2


def deeds_of(bot, games=6):
    """What one bot does among greedy ones."""
    game, deeds = gl.game("last-game", players=3), Counter()
    for seed in range(games):
        match = gl.Match(game, seed=seed)
        match.play_out([bot, "greedy", "greedy"])
        for node in match.line[1:]:
            verb, *words = node.action.split()
            if node.seat == 0:
                deeds[verb] += 1
                deeds["attacks"] += verb == "play" and words[0] in ("hole", "debris", "steal")
                deeds["laid"] += len(words) * (verb == "lay")
    return deeds


@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_each_habit_changes_what_it_names(name):
    usual = deeds_of(name)
    assert usual["challenge"] and usual["attacks"] and usual["discard"]
    meek = deeds_of(gl.bot(name, challenge="never", hinder="nobody", keep="all"))
    assert not meek["challenge"] + meek["attacks"] + meek["discard"]
    assert deeds_of(gl.bot(name, challenge="always"))["challenge"] > usual["challenge"]
    wild = deeds_of(gl.bot(name, lay="all"))
    assert wild["laid"] / wild["lay"] > usual["laid"] / usual["lay"]


@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_boldness_is_how_weak_a_hand_turns_up_a_token(name):
    def table(hand):
        return Position({"c2": "ghoul-5"}, lake=f"b2: {hand}", gray="k12")

    assert choice(table("1"), gl.bot(name, boldness="reckless")) == "go c2"
    assert choice(table("3 2"), gl.bot(name, boldness="cautious")) != "go c2"


def test_hinder_names_the_victim():
    position = Position(lake="b2: steal", gray="k2: 1", zone="k3: 1", cornealius="k4: 1").wound(
        3, 5
    )
    position.table.set_player(2, position.table.players[2]._replace(points=3))
    victims = [choice(position, f"greedy:hinder={whom}") for whom in ("next", "leader", "weakest")]
    assert victims == ["play steal gray", "play steal zone", "play steal cornealius"]
