"""The odds in the board's dark panel."""

from collections import Counter
from fractions import Fraction

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.last_game.drawing.advice import Advice, percent
from ghoulash_lab.games.last_game.odds import live
from tests.games.last_game.positions import Position

UNCOUNTED = {"house_rules": [{"when": "challenge-made", "do": "discard", "who": "fighter"}]}


def replenishing(**options):
    match = gl.Match(gl.game("last-game", players=2, **options), seed=1)
    while match.view().phase != "replenish" or match.view().table.turns < 2:
        match.play(match.ask("greedy"))
    return match


def spoken(view, actions=()):
    scene = view.game.drawing.draw(view, Stage(["Al", "Bo"], actions))
    return {sprite.key: sprite.label for sprite in scene.sprites}


def test_each_seat_is_shown_the_win_chances_from_its_own_view():
    match = replenishing()
    for seat in (0, 1):
        first, second = map(percent, match.game.bots.estimate(match.view(seat)))
        assert spoken(match.view(seat))["stage chances"].endswith(f"Al {first}, Bo {second}")


def test_only_a_certainty_reads_as_0_or_100():
    assert [percent(chance) for chance in (0, 1e-9, Fraction(1, 3), 1)] == [
        *("<1%", "<1%", "33%", ">99%")
    ]
    assert (percent(0, sure=True), percent(1, sure=True)) == ("0%", "100%")


def battle(lake, style):
    view = Position({"c2": "ghoul-5"}, lake=f"b2: {lake}", gray="k2: 1 2 3").play("go c2").view(0)
    view.styles = (None, style)
    return view


def test_a_battle_leads_with_the_forecast_for_the_bot_that_is_seated():
    friendly, spoiler = (Advice(battle("3 3", s)).battle_lines() for s in ("friendly", "spoiler"))
    worst = percent(odds.beat_ghoul(battle("3 3", "friendly")).exact)
    likely = percent(odds.beat_ghoul(battle("3 3", "friendly")).forecast.exact)
    assert friendly == [f"{likely} to win", f"{worst} at the strongest challenge"]
    assert int(spoiler[0].partition("%")[0]) < 50 < int(likely.strip(">%"))


def test_a_battle_that_no_hand_could_turn_is_certain():
    assert Advice(battle("3 3 3 3 3 3", "spoiler")).battle_lines() == ["100% to win"]
    assert Advice(battle("1", "friendly")).battle_lines() == ["0% to win"]


def test_a_hand_that_every_guess_missed_still_makes_a_battle_uncertain(monkeypatch):
    monkeypatch.setattr(live, "battle_chance", lambda view: live.BattleOdds(1, 1, 1))
    assert Advice(battle("3 3", "friendly")).battle_lines() == [">99% to win"]


def test_the_panels_say_why_they_have_no_figure():
    match = replenishing(**UNCOUNTED)
    moving = Position({"c2": "ghoul-5"}, UNCOUNTED, lake="b2: 3 3 2", gray="k2: 1")
    for view in (match.view(match.actor), moving.view(0)):
        assert spoken(view)["stage no odds"] == "No odds: a house rule"


def test_a_drawing_asks_for_each_figure_once(monkeypatch):
    asked, match = Counter(), replenishing()

    def count(name):
        answer = getattr(live, name)
        monkeypatch.setattr(live, name, lambda v, *a: asked.update([(name, *a)]) or answer(v, *a))

    count("best_discard"), count("token_worth")
    for name in ("best_discard", "token_worth"):
        asked.clear()
        spoken(match.view(match.actor), match.legal())
        assert set(asked.values()) == {1}
        assert name in {question[0] for question in asked}
        match.play(match.actions()[0])


def test_fresh_hand_says_that_it_takes_no_view():
    with pytest.raises(gl.OptionError, match=r"takes no view.*best_discard\(view\)"):
        odds.fresh_hand(replenishing().view(0))
