import builtins
import cProfile
import sys
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import language
from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.games.vast.bots import BLOCK, around
from tests.games.paper.positions import hunt, play


@pytest.mark.parametrize("name", gl.list_games())
def test_the_actions_of_a_quiet_game_reopen_it_without_bots(name):
    game, played = gl.game(name), []
    result, state = play_game(game, [as_bot(game, "greedy")] * game.players, 7, played)
    match = gl.Match(game, seed=7)
    for action in played:
        match.play(game.text(action))
    if name.startswith("last-game"):  # nobody reads its history in a quiet game, so none is kept
        state.table.history = match.state.table.history
    assert (match.result, match.view("all")) == (result, game.view(state, "all"))


def test_a_quiet_last_game_words_nothing():
    game = gl.game("last-game")
    bots = [as_bot(game, name) for name in ("greedy", "random")] * 2
    with cProfile.Profile() as profile:
        for seed in range(10):
            play_game(game, bots[: game.players], seed)
    files = {getattr(entry.code, "co_filename", "") for entry in profile.getstats()}
    assert play_game.__code__.co_filename in files
    assert language.__file__ not in files


def test_a_users_bot_gets_a_view_of_its_own_to_keep_or_spoil():
    def vandal(view, actions):
        view.stacks.clear()
        return actions[0]

    game = gl.game("last-game", players=2)
    spoilt, plain = (
        play_game(game, [as_bot(game, bot), as_bot(game, "greedy")], 1)
        for bot in (vandal, lambda view, actions: actions[0])
    )
    assert spoilt == plain


def test_an_illegal_answer_raises_and_leaves_the_actions_so_far():
    game, played = gl.game("last-game", players=2), []
    with pytest.raises(gl.IllegalActionError):
        play_game(game, [as_bot(game, "greedy"), as_bot(game, lambda *_: "end")], 1, played)
    assert [action.verb for action in played] == ["start"]


@pytest.fixture
def sums_of_floats(monkeypatch):
    """Where the package adds up floats with `sum`, and not with `math.fsum`."""
    places, plain_sum = set(), sum

    def watched(terms, start=0):
        terms = list(terms)
        total = plain_sum(terms, start)
        # Two terms round alike either way.
        if type(total) is float and len(terms) + bool(start) > 2:
            caller = sys._getframe(1)
            if caller.f_globals["__name__"].startswith("ghoulash_lab"):
                places.add(f"{caller.f_globals['__name__']}:{caller.f_lineno}")
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    return places


@pytest.mark.parametrize("name", gl.list_games())
def test_no_choice_rests_on_how_sum_rounds(name, sums_of_floats):
    match = gl.Match(name, seed=2)
    for step in range(150):
        if match.result is None:
            for bot in [*match.game.bots.named, "search:24"] if step % 30 == 29 else []:
                match.ask(bot)
            match.play(match.ask("greedy"))
    assert sums_of_floats == set()


def test_equal_worths_tie_in_whatever_order_they_lie():
    one_way = dict(zip(BLOCK, [0.1, 0.2, 0.3], strict=False))
    other_way = dict(zip(BLOCK, [0.3, 0.2, 0.1], strict=False))
    assert around(one_way, 0) == around(other_way, 0) == 0.6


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
    guesses = [match.game.bots.prospects(state) for state, _ in match.replay.positions()]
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
    as_bot(match.game, f"search:{budget}")(match.view(0), match.legal, Random(0))
    assert budget / 2 < len(playouts) <= budget


@pytest.mark.parametrize("bot", ["search:", "search:many", "search:3"])
def test_a_bad_budget_is_explained(bot):
    with pytest.raises(gl.OptionError, match="playouts after 'search:' must be"):
        gl.Match("house-hunter").ask(bot)
