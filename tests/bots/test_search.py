from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot
from tests.games.paper.positions import hunt, play


@pytest.mark.parametrize("name", gl.list_games())
def test_search_plays_legally_in_every_phase_and_a_seed_fixes_it(name):
    match, phases = gl.Match(name, seed=2), set()
    while match.result is None:
        if (phase := match.view().phase) not in phases:
            phases.add(phase)
            choice = match.ask("search:24")
            assert choice == match.ask("search:24")
            match.play(choice)
        else:
            match.play(match.ask("greedy"))
    assert len(phases) >= 4


@pytest.mark.parametrize("name", gl.list_games())
def test_prospects_are_chances(name):
    match = gl.Match(name, seed=1)
    match.play_out(["greedy"] * match.game.players)
    guesses = [match.game.bots.prospects(state) for state, _ in match.replay._positions()]
    judged = [guess for guess in guesses if guess is not None]
    assert len(judged) > 5
    assert all(min(guess) >= 0 and max(guess) <= 1 for guess in judged)
    if match.game.players > 1:  # one who plays alone can lose to nobody
        assert all(sum(guess) == pytest.approx(1) for guess in judged)


def test_search_does_not_know_the_weak_spot():
    def shot(spot):
        return play(hunt({1: "ghoul"}, wound_limit=1), "start 1", f"spot {spot}").ask("search:60")

    assert len({shot(spot) for spot in range(1, 7)}) == 1


def test_search_finds_the_one_good_action_that_greedy_misses(monkeypatch):
    def noisy_worth(view, state, action, luck):
        bonus = 0.2 if view.game.text(action) == "go 47" else 0
        return Random(luck).random() / 2 + Random(f"{luck}{action}").random() / 10 + bonus

    monkeypatch.setattr("ghoulash_lab.bots._playout", noisy_worth)
    assert play(hunt({}), "start 1").ask("search") == "go 47"


@pytest.mark.parametrize("budget", [16, 50, 333])
def test_search_keeps_to_its_budget(monkeypatch, budget):
    playouts = []
    monkeypatch.setattr("ghoulash_lab.bots._playout", lambda *args: playouts.append(args) or 0.5)
    match = play(hunt({}), "start 1")
    as_bot(match.game, f"search:{budget}")(match.view(0), match._legal, Random(0))
    assert budget / 2 < len(playouts) <= budget


@pytest.mark.parametrize("bot", ["search:", "search:many", "search:3"])
def test_a_bad_budget_is_explained(bot):
    with pytest.raises(gl.OptionError, match="playouts after 'search:' must be"):
        gl.Match("house-hunter").ask(bot)
