import copy
import itertools
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import ghoulash_lab as gl
from ghoulash_lab import rl
from ghoulash_lab.rl.codec import Choice

MAIN_GAMES = ["house-hunter", "last-game"]
CROWDED = gl.game("last-game", briefings="all", board="1a 2b 3a@90 / . 4a", seats="gray lake lake")


def positions(env, seed, steps=10_000):
    """Presses keys at random, and stops before each."""
    env.reset(seed=seed)
    rng = Random(seed)
    for agent in env.agent_iter(steps):
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            return
        yield agent, observation
        env.step(rng.choice(np.flatnonzero(observation["action_mask"])))


def first_key(observation):
    return observation["action_mask"].argmax()


# PettingZoo's own masked games get these too, and are let off by name.
@pytest.mark.filterwarnings("error", "ignore:Observation (is not a NumPy|space for each)")
@pytest.mark.parametrize("game", MAIN_GAMES)
def test_pettingzoos_api_test(game, capsys):
    env = rl.env(gl.game(game, turn_cap=60), render_mode="ansi")
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=1000)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("game", MAIN_GAMES)
def test_pettingzoos_seed_test(game):
    seed_test(lambda: rl.env(game), num_cycles=100)


@pytest.mark.parametrize("game", [*MAIN_GAMES, CROWDED], ids=[*MAIN_GAMES, "crowded"])
def test_the_masks_reach_every_legal_action_and_no_other(game):
    env = rl.env(game)

    def reached(choice):
        for key in choice.open_keys():
            branch = copy.copy(choice)
            action = branch.press(key)
            yield from reached(branch) if action is None else [env.game.text(action)]

    for _ in itertools.islice(positions(env, 1, 300), 0, None, 3):
        legal = env.game.actions(env._state)
        assert sorted(reached(Choice(env._codec, legal))) == sorted(map(env.game.text, legal))


@pytest.mark.parametrize("game", [*MAIN_GAMES, CROWDED], ids=[*MAIN_GAMES, "crowded"])
def test_what_a_seat_cannot_know_changes_nothing_that_it_observes(game):
    env, rng, differed = rl.env(game), Random(0), 0
    for _ in itertools.islice(positions(env, 2, 300), 0, None, 7):
        for seat, agent in enumerate(env.possible_agents):
            twin = copy.copy(env)
            twin.state = env.game.sample(env.game.view(env._state, seat), rng)
            if agent != env.agent_selection:
                twin._choice = None
            differed += twin.state != env._state
            for name, ours in env.observe(agent).items():
                assert np.array_equal(ours, twin.observe(agent)[name])
    assert differed > 20


def test_the_hider_sees_the_layout_and_the_seeker_does_not():
    env = rl.env("house-hunter")
    env.reset(seed=0)
    env.step(env.keys.index("hide kit 23"))
    hider, seeker = (env.unpack(env.observe(agent)) for agent in env.agents)
    assert np.argwhere(hider["layout"]).tolist() == [[1, 2, 2]]
    assert not seeker["layout"].any()
    assert not env.observe("player_1")["action_mask"].any()


def test_a_set_of_cards_is_spelt_a_card_at_a_time():
    env = rl.env("last-game")
    agent, seen = next(p for p in positions(env, 3) if p[1]["action_mask"][env.keys.index("keep")])
    hand = gl.Match.from_replay(env.replay).view(0).hand
    assert env.unpack(seen)["hand"].sum() * 10 == pytest.approx(len(hand))
    steps, key = len(env.replay), env.keys.index(f"discard {min(hand)}")
    env.step(key)
    assert (env.agent_selection, len(env.replay)) == (agent, steps)
    assert np.flatnonzero(env.unpack(env.observe(agent))["pressed"]).tolist() == [key]
    assert not env.unpack(env.observe("player_1"))["pressed"].any()
    env.step(env.keys.index("done"))
    assert len(gl.Match.from_replay(env.replay).view(0).me.discards) == 1


@pytest.mark.parametrize("game", ["house-hunter", gl.game("last-game", goal=2)], ids=MAIN_GAMES)
def test_the_winner_of_the_replay_is_paid_by_the_others(game):
    env = rl.env(game, render_mode="ansi")
    for _ in positions(env, 4):
        assert not any(env.rewards.values())
    assert env.rewards[f"player_{env.replay.result.winner}"] == 1
    assert sum(env.rewards.values()) == pytest.approx(0)
    assert all(env.terminations.values())
    assert env.render().splitlines() == gl.Match.from_replay(env.replay).log()


def test_the_turn_cap_truncates_and_pays_nobody():
    env = rl.env(gl.game("last-game", turn_cap=2))
    list(positions(env, 0))
    assert all(env.truncations.values())
    assert not any([*env.terminations.values(), *env.rewards.values()])
    with pytest.raises(gl.IllegalActionError, match="takes None"):
        env.step(0)


def test_one_seed_fixes_the_deals_that_follow():
    def deals(env):
        for seed in (5, None, None):
            env.reset(seed=seed)
            yield env.observe("player_0")["observation"].tobytes()

    first, second = (list(deals(rl.env("last-game"))) for _ in range(2))
    assert first == second
    assert len(set(first)) == 3


@pytest.mark.parametrize("key", [-1, 10**6, 1.0, None, "go 3", 330])
def test_a_refused_key_changes_nothing(key):
    env = rl.env("house-hunter")
    env.reset(seed=0)
    before = env.observe("player_0")
    with pytest.raises(gl.GhoulashError, match=r"The action must be|Cannot press 330 \('go 7'\)"):
        env.step(key)
    assert all(np.array_equal(part, env.observe("player_0")[name]) for name, part in before.items())


def test_a_batch_unpacks_into_planes():
    env = rl.env("last-game")
    batch = np.stack([seen["observation"] for _, seen in positions(env, 0, 3)])
    assert env.unpack(batch)["pieces"].sum(axis=(1, 2, 3)).tolist() == [0, 1, 2]
    with pytest.raises(gl.OptionError, match="has the shape"):
        env.unpack(batch.T)


@pytest.mark.parametrize("game", MAIN_GAMES)
def test_a_policy_plays_alike_as_a_bot(game):
    def policy(seen):
        keys = np.flatnonzero(seen["action_mask"])
        return keys[np.flatnonzero(seen["observation"]).sum() % len(keys)]

    game = gl.game(game, turn_cap=10)
    env, match = rl.env(game), gl.Match(game, seed=6)
    env.reset(seed=6)
    while not env.infos[env.agent_selection]:
        env.step(policy(env.last()[0]))
    match.play_out([rl.bot(policy)] * game.players)
    assert match.log("all") == gl.Match.from_replay(env.replay).log("all")


def test_a_policy_takes_a_seat_in_a_study():
    study = gl.simulate("house-hunter", [rl.bot(first_key), "greedy"], 2, seed=0, workers=1)
    assert study.bots == ("first_key", "greedy")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: rl.env("last-game", players=2), "an option of the game"),
        (lambda: rl.env("last-game", render_mode="rgb_array"), "Unknown render_mode"),
        (lambda: rl.env("last-game").step(0), r"Call reset\(\) first"),
        (lambda: rl.env("last-game").observe("player_4"), "Unknown agent"),
        (lambda: rl.bot("greedy"), "A policy is a function"),
    ],
)
def test_bad_input_is_refused(ask, message):
    with pytest.raises(gl.GhoulashError, match=message):
        ask()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(rl, "find_spec", lambda name: None)
    with pytest.raises(gl.GhoulashError, match="pip install pettingzoo"):
        rl.env("last-game")
