import subprocess
import sys
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.games.last_game.odds import live
from tests.games.last_game.odds.small import every_way, fight_it_out, small
from tests.games.last_game.positions import Position, mixed_play

EVERYTHING = gl.game("last-game", briefings="all", seats="gray cornealius zone gray")


def challenged(hand="3 3 2", **rivals):
    rivals = rivals or {"gray": "k2: 2 1 hole", "zone": "m2: 3 3"}
    return Position({"c2": "ghoul-5"}, lake=f"b2: {hand}", **rivals).play("go c2")


def all_that_is_said(view):
    said = [live.battle_chance(view), live.best_discard(view)]
    said += [live.token_worth(view, square) for square in sorted(view.stacks)[:2]]
    if view.actor == view.viewer:
        said.append(view.game.bots.hint(view, Random(0)))
    return said


def test_the_chance_follows_a_battle():
    position = challenged()
    before = live.battle_chance(position.view(0))
    assert 0 < before.challenged < before.chance < before.unchallenged == 1
    assert live.battle_chance(position.play("lay 3 2").view(0)).challenged == before.challenged
    answer, now = odds.beat_ghoul(position.view(0)), live.battle_chance(position.view(0))
    assert (answer, answer.forecast) == (now.challenged, now.chance)
    assert live.battle_chance(position.view("all")).challenged == 0
    after_a_pass = live.battle_chance(challenged().play("lay 3 2", "pass").view(0)).challenged
    assert before.challenged < after_a_pass < 1
    assert live.battle_chance(position.play("challenge 2 1").view(0)).chance == 1
    assert live.battle_chance(position.play("lay 3").view(0)) is None


def test_nothing_is_said_without_the_hand():
    position = challenged()
    for viewer in (1, "public"):
        assert live.battle_chance(position.view(viewer)) is None
    assert live.token_worth(position.view("public"), "c2") is None
    assert live.token_worth(position.view(0), "d4") is None
    assert live.best_discard(position.view(0)) is None
    position.state.hands[0] = ("?", "3", "3")
    assert live.battle_chance(position.view(0)) is None


def test_cards_seen_played_are_in_nobodys_hand():
    position = challenged(gray="k2: 1 1 1 1 1 1 1")
    deck = {1: 10, 2: 8, 3: 6, 4: 1, "other": 25}
    assert odds.beat_ghoul(position.view(0)) == odds.beat_ghoul("3 3 2", 5, deck=deck)
    position.table.played[1] = ("3", "3", "3*", "4", "hole")
    deck |= {3: 3, 4: 0, "other": 24}
    assert odds.beat_ghoul(position.view(0)) == odds.beat_ghoul("3 3 2", 5, deck=deck)


def test_one_in_a_hole_cannot_challenge():
    position = challenged(gray="k2: 3 3")
    position.table.set_player(1, position.table.players[1]._replace(in_hole=True))
    assert live.battle_chance(position.view(0)).chance == 1


def test_a_stolen_card_is_known_to_its_owner_alone():
    position = Position(lake="b2: steal", gray="k2: 3", zone="m2: 3 2")
    position.play("play steal gray", "pass")
    assert position.view(0).hand == ("3@gray",)
    assert odds.beat_ghoul(position.view(1), 0, challenge="first") == 0
    # To Zone, the one card that Lake holds is any of Gray's fifty. Only a 3 or a 4 is too much.
    assert odds.beat_ghoul(position.view(2), 3) == Fraction(50 - 7, 50)


def test_a_peeked_token_is_known_to_the_one_who_looked():
    position = Position({"c2": "ghoul-6"}, lake="b2: field-survey", gray="k2")
    position.play("play field-survey c2")
    assert live.token_worth(position.view(0), "c2").wounds == 3
    assert live.token_worth(position.view(0), "p16").wounds == Fraction(35, 23)
    assert live.token_worth(position.view(1), "c2").wounds == Fraction(38, 24)


def test_the_engine_agrees_on_a_battle_with_two_opponents():
    position = small({"c2": "!ghoul-4"}, gray="b2: 3 2 1*", lake="k2: 1", zone="m2: 1 2")
    position.play("go c2", "lay 3 2")
    wins = every_way(position, lambda play, state: fight_it_out(position.game, state, play))
    assert odds.beat_ghoul(position.view(0), challenge="first") == wins[True] < 1


def test_the_engine_agrees_on_the_chance_to_stop_a_fighter():
    position = small({"c2": "ghoul-4"}, lake="b2: 2 1", gray="c2: 3 1 hole parry")
    position.until_turn_of(1).play("resolve", "lay 3 1")
    position.table.history = ()  # so that every hand is as likely, as it is for the engine here
    wins = every_way(position, lambda play, state: fight_it_out(position.game, state, play))
    assert 0 < live.challenge_chance(position.view(0), ("1", "2")) == wins[False] < 1


def test_the_quick_discard_is_the_first_of_all_the_choices():
    compared = 0
    for seed in range(2):
        for match in islice(mixed_play(EVERYTHING, seed), 150):
            if quick := live.best_discard(view := match.view(match.actor)):
                full = odds.best_discard(view)
                assert (match.game.text(quick.action), quick.chance) == (full.action, full)
                assert full.action in match.actions()
                compared += 1
    assert compared > 25


def test_twin_games_get_the_same_odds_and_hints():
    phases, rng = set(), Random(0)
    for match in islice(mixed_play(EVERYTHING, 3), 0, 150):
        view = match.view(match.actor)
        twin = match.game.view(match.game.sample(view, rng), view.viewer)
        said = all_that_is_said(view)
        for cached in (live._worth, live._discard):
            cached.cache_clear()
        assert all_that_is_said(twin) == said
        if said[0]:
            assert odds.beat_ghoul(twin).explain() == odds.beat_ghoul(view).explain()
        phases.add(view.phase)
    assert phases >= {"replenish", "turn", "lay", "challenge", "answer"}


def test_an_answer_keeps_to_its_view_as_play_goes_on():
    position = challenged()
    answer = odds.beat_ghoul(position.view(0))
    working = answer.explain()
    position.play("lay 3 2", "challenge 2 1")
    assert answer.explain() == working
    assert "random draw from the cards unseen" in " ".join(working.split())


@pytest.mark.parametrize(
    ("viewer", "options", "message"),
    [
        ("public", {}, "shows no hand"),
        (1, {}, "cannot see the fighter's hand"),
        (0, {"opponents": 2}, "The view settles 'opponents'"),
        (0, {"strength": "d4"}, "no token to meet on 'd4'"),
    ],
)
def test_bad_input(viewer, options, message):
    with pytest.raises(gl.OptionError, match=message):
        odds.beat_ghoul(challenged().view(viewer), **options)


def test_no_heavy_library_is_loaded():
    code = """
import sys
import ghoulash_lab as gl
match = gl.Match("last-game", seed=1)
for _ in range(40):
    match.play(match.hint().action)
for answer in gl.odds.fresh_hand(), gl.odds.best_discard("3"), gl.odds.token_worth("3"):
    repr(answer), answer._repr_html_(), answer.explain()
print(sorted({"numpy", "polars", "scipy", "matplotlib", "anywidget"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
