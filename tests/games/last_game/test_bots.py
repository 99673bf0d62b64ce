from collections import Counter

import pytest
from scipy.stats import binomtest

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.games.last_game.habits import STYLES
from tests.games.last_game.positions import Position, mixed_play
from tests.games.last_game.tables import random_table

CHARACTERS = ["lake", "gray", "zone", "cornealius"]


def choice(game):
    view = game.view(game.table.actor)
    return game.game.text(game.game.bots.greedy(view, list, None))


def at_least(successes, trials):
    return binomtest(successes, trials).proportion_ci(method="wilson").low


def test_it_wins_nine_games_in_ten_against_random_play():
    wins = 0
    for turn in range(4):
        game = gl.game("last-game", seats=(CHARACTERS * 2)[turn : turn + 2])
        for seed in range(40):
            bots = [as_bot(game, "greedy" if seat == seed % 2 else "random") for seat in (0, 1)]
            wins += play_game(game, bots, seed)[0].winner == seed % 2
    assert at_least(wins, 160) > 0.9


@pytest.mark.parametrize("options", [{"players": 2}, {"briefings": "all"}, {"goal": 40}])
def test_its_games_end_before_the_turn_cap(options):
    game = gl.game("last-game", **options)
    bots = [as_bot(game, "greedy")] * game.players
    ended = sum(not play_game(game, bots, seed)[0].truncated for seed in range(400))
    assert at_least(ended, 400) > 0.99


@pytest.mark.parametrize("bot", ["expert", *STYLES])
def test_each_bot_plays_legally_wherever_it_finds_itself(bot):
    for game in (gl.game("last-game", briefings="all", turn_cap=40), random_table(1)):
        for match in mixed_play(game, 0):
            match.game.parse(match.state, match.ask(bot))


@pytest.mark.parametrize("character", CHARACTERS)
def test_every_character_drags_a_token_into_reach_across_the_edge_of_a_tile(character):
    game = Position(
        {"m2": "ghoul-4"},
        **{character: "g2: 3 3", "lake" if character != "lake" else "gray": "a16"},
    )
    assert choice(game) == "shift m2 i2"
    assert choice(game.play(choice(game))).startswith("go ")


def test_it_cancels_the_leaders_drag_and_a_large_first_aid():
    hands = {"lake": "g2: first-aid", "gray": "a16: inaction"}
    assert choice(Position({"m2": "ghoul-4"}, **hands).step("shift m2 i2")) == "play inaction"
    assert choice(Position({"m2": "ghoul-4"}, **hands).step("shift m2 p2")) == "pass"
    assert choice(Position(**hands).wound(0, 6).step("play first-aid")) == "play inaction"
    assert choice(Position(**hands).wound(0, 1).step("play first-aid")) == "pass"


def test_it_uses_every_card_and_specialty():
    game, used = gl.game("last-game"), Counter()
    for seed in range(100):
        played = []
        play_game(game, [as_bot(game, "greedy")] * 4, seed, played)
        used.update(action.verb for action in played)
        used.update(card for a in played if a.verb in ("play", "lay") for card in a.cards)
    cards = {card for character in game.box.characters for card in character.deck}
    cards = {card for card in cards if game.box.cards[card].effect != "hop"}  # seldom of use
    assert cards | {"shift", "reveal", "challenge", "use kit", "resolve"} <= set(used)


def test_it_hops_when_tokens_bar_the_way():
    tokens = {"b1": "!hole", "a2": "!hole", "c1": "!ghoul-4"}
    game = Position(tokens, zone="a1: 3 3 strategic-intel", lake="k2")
    assert choice(game) == "play strategic-intel"
    assert choice(game.play("play strategic-intel")) == "go c1"


def test_it_builds_a_hand():
    assert choice(Position(lake="b2", gray="k2: 3 hole parry steal").play("end")) == (
        "discard hole steal"
    )


def test_it_picks_a_fight_that_it_can_win():
    tokens = {"c2": "!ghoul-6", "b5": "!ghoul-4"}
    assert choice(Position(tokens, lake="b2: 3 1", gray="k2")) == "go b5"
    assert choice(Position(tokens, lake="b2: 3 3", gray="k2")) == "go c2"
    assert choice(Position(tokens, lake="b2: 1", gray="k2")) == "end"


def test_it_challenges_only_a_leader():
    def facing(goal):
        game = Position({"c2": "ghoul-5"}, {"goal": goal}, lake="b2: 3 2", gray="k2: 3 2 1")
        return game.play("go c2", "lay 3 2")

    assert choice(facing(4)) == "challenge 2 3"
    behind = facing(4)
    behind.table.set_player(1, behind.table.players[1]._replace(points=3))
    assert choice(behind) == choice(facing(10)) == "pass"


def test_it_heals():
    assert choice(Position(lake="b2: first-aid", gray="k2").wound(0, 4)) == "play first-aid"
    assert choice(Position({"b4": "!first-aid"}, lake="b2", gray="k2").wound(0, 6)) == "go b4"


def test_zone_plays_a_second_card_when_he_has_no_use_for_his_move():
    game = Position({"c2": "!ghoul-6"}, zone="b2: debris hole", lake="k2")
    assert choice(game.play(choice(game))) == "play hole k2"


CIRCULAR = gl.game(
    "last-game",
    cards={"resupply": {"amount": 10}},
    characters={"zone": {"cards": {"resupply": 6}}},
    seats=["zone", "lake"],
)


def test_it_stops_drawing_in_a_circle_and_a_swollen_hand_can_still_be_listed():
    match, largest = gl.Match(CIRCULAR, seed=0), 0
    while match.result is None:
        if (hand := len(match.view(0).hand)) > largest and match.view().phase == "replenish":
            largest = hand
            assert len(match.actions()) < 20_000
        match.play(match.ask("greedy"))
    assert (match.result.reason, largest > 25) == ("goal", True)


def test_a_bot_that_draws_for_ever_is_stopped(tmp_path):
    match = gl.Match(CIRCULAR, seed=0)
    while match.result is None:
        drawing = match.view().phase == "turn" and "resupply" in match.view(match.actor).hand
        match.play("play resupply" if drawing else match.ask("greedy"))
    assert match.result.truncated
    assert set(match.replay.actions[-1000:]) == {"play resupply"}
    assert gl.Replay.load(match.replay.save(tmp_path / "game.ghoul.json")).result == match.result
