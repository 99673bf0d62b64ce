import cProfile

import pytest

import ghoulash_lab as gl
from ghoulash_lab import language
from ghoulash_lab.bots import as_bot, play_game


@pytest.mark.parametrize("name", gl.list_games())
def test_the_actions_of_a_quiet_game_reopen_it_without_bots(name):
    game, played = gl.game(name), []
    result, state = play_game(game, [as_bot(game, "greedy")] * game.players, 7, played)
    match = gl.Match(game, seed=7)
    for action in played:
        match.play(game.text(action))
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
