import re
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.games.last_game.hints import reason_for
from tests.games.last_game.positions import Position, mixed_play
from tests.games.last_game.tables import random_table


def hint(position):
    return position.game.bots.hint(position.view(position.table.actor), Random(0))


def why(position, text):
    action = position.game.parse(position.state, text)
    return reason_for(position.view(position.table.actor), action)


@pytest.mark.parametrize("options", [{"players": 2, "challenge_size": 1}, {"briefings": "all"}])
def test_every_hint_is_legal_and_has_a_reason(options):
    for match in mixed_play(gl.game("last-game", turn_cap=24, **options), seed=2):
        advice = match.hint()
        match.play(advice.action)
        match.undo()
        assert advice.reason.endswith(".")


def test_a_hint_at_a_real_table_where_cards_are_unknown():
    position = Position({"c2": "!ghoul-4"}, lake="b2: 3 3", gray="k2: 1")
    position.state.hands[0] = ("3", "?")
    assert hint(position).reason.startswith("The expert bot’s idea")


@pytest.mark.parametrize(
    ("action", "idea"),
    [
        ("play steal gray", "play Steal on a rival"),
        ("play field-survey h8", "play Field Survey to see the token"),
        ("play hole m12", "on the token that a rival would go for"),
        ("shift h8 e6", "nearer to you, for your next turn"),
        ("shift h2 c2", "bring it within reach"),
        ("shift m12 p12", "away from the rival"),
        ("shift m12 k12", "onto a rival"),
        ("go b5", "get nearer to a token"),
        ("end", "replenish before you meet a token"),
    ],
)
def test_an_action_that_the_odds_do_not_explain_still_has_its_reason(action, idea):
    tokens = dict.fromkeys(["h8", "h2", "m12"], "ghoul-4")
    assert idea in why(Position(tokens, lake="b2: steal field-survey hole", gray="k12: 1"), action)


def test_a_discard_is_weighed_by_the_forecast():
    position = Position(lake="b2: 3 1 1 hole steal first-aid 2", gray="k2: 1 1 1")
    position.table.phase = "replenish"
    best = odds.best_discard(position.view(0))
    assert f"a chance of {best:.0%} to beat" in why(position, best.action)


def test_the_better_of_two_tokens():
    position = Position({"c2": "!ghoul-4", "b5": "!ghoul-6"}, lake="b2: 3 3", gray="k2")
    advice = hint(position)
    assert advice.action == "go b5"
    assert "3.0 points and 0.0 wounds" in advice.reason


def test_a_likely_death_is_avoided_and_named():
    position = Position({"c2": "ghoul-4"}, lake="b2: 3 1", gray="k2: 1").wound(0, 8)
    assert hint(position).action != "go c2"
    assert "with a risk of death of 5" in why(position, "go c2")


def test_through_a_battle():
    position = Position({"c2": "ghoul-5"}, lake="b2: 3 2", gray="k2: 2 1").play("go c2")
    assert "That makes 6, and it takes 6" in hint(position).reason
    assert "100% to stop the fighter" in why(position.play("lay 3 2"), "challenge 2 1")


def test_a_hopeless_hand_concedes_and_a_hopeless_challenge_passes():
    position = Position({"c2": "ghoul-5"}, lake="b2: 3 parry", gray="k2: 1").play("go c2")
    assert hint(position).reason == "All your cards make only 4, and it takes 6 to win."
    position = Position({"c2": "ghoul-4"}, lake="b2: 3 3", gray="k2: 1").play("go c2", "lay 3 3")
    assert hint(position).action == "pass"
    assert "No challenge of yours can stop the fighter" in hint(position).reason


def test_on_random_tables_a_hint_is_legal_and_its_sums_are_the_engines():
    phases = set()
    for seed in range(6):
        for match in mixed_play(gl.game(random_table(seed), turn_cap=15), seed):
            advice, before = match.hint(), match.view("all")
            match.play(advice.action)
            battle = match.view("all").battle
            match.undo()
            phases.add(before.phase)
            if sums := re.search(r"makes (-?\d+), and it takes (\d+)", advice.reason):
                assert int(sums[1]) >= int(sums[2]) == before.battle.needed
            if "so you win" in advice.reason and battle:
                assert battle.won
            if "All your cards make only" in advice.reason:
                assert not any(action.startswith("lay") for action in match.actions())
    assert phases >= {"discard", "target", "inaction", "lay", "challenge", "answer"}


BOOST = {"cards": {"boost": {"effect": "combat", "amount": 2}}, "deck": {"boost": 2}}


@pytest.mark.parametrize(("card", "options"), [("resupply", {}), ("boost", BOOST)])
def test_a_specialty_card_is_tried_before_conceding(card, options):
    position = Position({"c2": "ghoul-5"}, options, zone=f"b2: 3 {card}", gray="k2: 1")
    advice = hint(position.play("go c2"))
    assert advice.action == f"play {card}"
    assert advice.reason.startswith("You can lay only 4, and it takes 6 to win.")


def test_a_tie_that_wins():
    position = Position({"c2": "ghoul-5"}, {"ties_win": True}, lake="b2: 3 1", gray="k2: 1")
    assert "That makes 5, and it takes 5" in hint(position.play("go c2")).reason


def test_a_sure_thing_is_sure_only_if_nobody_draws():
    position = Position({"c2": "ghoul-5"}, zone="b2: 3 2 resupply", gray="k2: 3 3")
    advice = hint(position.play("go c2", "lay 3 2"))
    assert advice.reason.endswith("That is if no card is played to draw.")


def test_several_challengers():
    hands = {"lake": "b2: 3 2", "gray": "k2: 2 1", "cornealius": "m2: 3"}
    position = Position({"c2": "ghoul-5"}, {"challengers": 2}, **hands).play("go c2")
    assert hint(position).reason.startswith("The expert bot’s idea")
    assert hint(position.play("lay 3 2")).reason.startswith("The expert bot’s idea")
    assert "100% to stop the fighter" in why(position.play("challenge 1"), "challenge 3")


def test_the_leaders_large_first_aid_is_cancelled():
    position = (
        Position(lake="b2: first-aid", gray="k2: inaction").wound(0, 8).step("play first-aid")
    )
    position.table.set_player(0, position.table.players[0]._replace(points=8))
    assert hint(position).action == "play inaction"
