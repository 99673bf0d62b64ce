"""The rules and rulings that the rulebook gives no example of."""

from collections import Counter

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.log import Topic
from tests.games.last_game.positions import Position

FIVE = {"c2": "ghoul-5"}
ONE_GHOUL = {"ghouls": {"4": {"tokens": 0}, "5": {"tokens": 1}, "6": {"tokens": 0}}}
NOTHING_ELSE = ONE_GHOUL | {"holes": 0, "kits": 0}
BRIEFED = {"briefings": "all"}

# Set-up


def test_six_tokens_lie_face_down_on_the_shaded_squares_of_each_tile():
    view = gl.Match("last-game", seed=1).view("all")
    board = view.box.board
    assert set(view.stacks) <= set(board.shaded)
    assert Counter(board.tile_of[square] for square in view.stacks) == dict.fromkeys(range(4), 6)
    assert {token.face for (token,) in view.stacks.values()} == {"?"}
    mix = {"ghoul-4": 8, "ghoul-5": 6, "ghoul-6": 6, "hole": 2, "first-aid": 2}
    assert Counter(view.peeked.values()) == mix


def test_each_player_starts_the_next_on_an_empty_square_of_the_rim():
    match = gl.Match("last-game", players=3, seed=1)
    match.play("start a1")
    for square in ("a1", "b2"):
        with pytest.raises(gl.IllegalActionError, match="empty square of the board's rim"):
            match.play(f"start {square}")
    match.play("start b1")
    match.play("start p16")
    players = match.view().players
    assert [player.square for player in players] == ["p16", "a1", "b1"]
    assert {(player.hand_size, player.deck_size) for player in players} == {(7, 43)}


def test_a_seed_fixes_the_deal_whatever_is_played_and_whoever_sits_there():
    def deal(seats, bot):
        match = gl.Match(gl.game("last-game", seats=seats), seed=4)
        while match.view().phase == "start":
            match.play(match.ask(bot))
        view = match.view("all")
        plain = [
            ["special" if view.box.cards[c].specialty else c.rstrip("*") for c in deck]
            for deck in match.state.decks
        ]
        return view.stacks, view.peeked, plain

    assert deal("lake gray zone", "greedy") == deal("cornealius lake gray", "random")


# Replenishment


def test_any_cards_may_be_discarded_before_drawing_up_to_seven():
    game = Position(lake="b2", gray="k2: 1 1 hole").play("end")
    assert game.actions == [
        *("keep", "discard 1", "discard hole", "discard 1 1", "discard 1 hole"),
        "discard 1 1 hole",
    ]
    game.play("discard hole 1")
    assert (game[1].hand_size, game[1].discards, game[1].deck_size) == (7, ("1", "hole"), 41)


def test_an_empty_deck_is_made_again_from_the_discards():
    game = Position(lake="b2", gray="k2: 1").thin_deck(1, 2).play("end", "keep")
    assert (game[1].hand_size, game[1].deck_size, game[1].discard_size) == (7, 43, 0)


# Movement


def test_a_move_is_orthogonal_and_no_longer_than_the_characters_movement():
    game = Position(zone="h8", lake="a16")
    assert sum(action.startswith("go") for action in game.actions) == 2 * 4 * 5
    game.refuses("go h13", "no clear way of 4").refuses("go i9 j9", "side by side")
    game.play("go h9 h10 h9 g9").refuses("go g8", "move is spent")
    assert game.view().route() == ("h8", "h9", "h10", "h9", "g9")


def test_walls_stop_pieces_and_tokens():
    walled = {"tiles": {"1a": gl.game("last-game").options["tiles.1a"]}, "token_steps": 2}
    Position(options=walled, lake="c3", gray="k2").refuses("go d3 e3", "wall")
    game = Position({"c3": "hole"}, walled, gray="k2", lake="a16")
    game.refuses("shift c3 d3", "round walls").play("shift c3 c1")


def test_tokens_and_players_end_a_move_and_a_square_can_be_shared():
    game = Position({"b1": "hole"}, zone="a1", lake="a2")
    assert game.view().destinations() == ["b1", "a2"]
    assert game.refuses("go a2 a3", "ends the move").play("go a2")[0].square == "a2"


@pytest.mark.parametrize("order", [("go c2", "play hole e5"), ("play hole e5", "go c2")])
def test_the_move_and_the_action_come_in_either_order(order):
    game = Position(lake="b2: hole hole", gray="k2: 1").play(*order)
    assert (game.asked, game[0].square, game.stack("e5")) == ((1, "replenish"), "c2", ["hole"])


def test_there_is_one_action_a_turn():
    game = Position({"k5": "hole"}, lake="b2: hole debris", gray="k2").play("shift k5 k6")
    game.refuses("play hole e5", "Action is spent").refuses("shift k6 k7", "Action is spent")


# Moving a token


def test_a_token_goes_five_steps_through_tokens_and_may_land_on_one():
    game = Position({"i1": "hole", "j1": "ghoul-4", "n1": "!debris"}, gray="b2", lake="a16")
    game.refuses("shift i1 o1", "up to 5").refuses("shift n1 o1", "no face-down token")
    assert game.play("shift i1 n1").stack("n1") == ["debris", "?"]


def test_a_token_can_be_named_first_and_aimed_after():
    game = Position({"i1": "hole"}, gray="b2", lake="k1").play("shift i1")
    assert {"aim k1", "aim i6"} <= set(game.actions)
    game.refuses("aim n1", "past a player").refuses("aim h1", "your tile").play("aim i6")
    assert game.stack("i6") == ["?"]


def test_only_lake_moves_a_token_on_his_own_tile():
    tokens = {"e5": "hole", "i5": "ghoul-4"}
    Position(tokens, gray="b2", lake="k2").refuses("shift e5 e6", "own tile")
    game = Position(tokens, lake="e3", gray="k2").refuses("shift i5 h5", "your tile")
    assert game.refuses("shift e5 e3", "cannot get").play("shift e5 e4").stack("e4") == ["?"]


def test_a_ghoul_moved_onto_players_is_fought_out_of_turn_by_the_next_of_them():
    game = Position({"k5": "ghoul-4"}, lake="b2: 1", gray="a16", zone="k2: 3 3", cornealius="k2")
    game.play("shift k5 k2", "pass")
    assert game.asked == (2, "lay")
    game.play("lay 3 3", "pass")
    assert (game[2].points, game.asked) == (1, (0, "turn"))


def test_inaction_cancels_a_token_move_and_is_offered_only_to_those_it_affects():
    game = Position({"k5": "ghoul-4"}, lake="b2", gray="a16: inaction", zone="k2: inaction")
    assert game.play("shift k5 k2").asked == (2, "inaction")
    assert game.play("play inaction").stack("k5") == ["?"]


# Battles and wounds


def test_a_tie_loses_and_only_one_opponent_challenges():
    game = Position(FIVE, lake="b2: 3 3 1", gray="k2: 2 2 2", zone="k4: 3").play("go c2")
    game.refuses("lay 3 1", "makes 5").play("lay 3 3").refuses("challenge 2 2 2", "at most 2")
    assert game.play("challenge 2").asked == (0, "answer")


def test_a_buffer_wins_without_an_answer():
    game = Position(FIVE, lake="b2: 3 3 2", gray="k2: 2 1")
    assert game.play("go c2", "lay 3 3 2", "challenge 2 1")[0].points == 2


def test_each_parry_cancels_one_card_of_the_challenge_the_highest_first():
    game = Position(FIVE, lake="b2: 3 2 1 parry parry parry", gray="k2: 3 1").play("go c2")
    game.refuses("lay 3 2 parry", "cannot be played").play("lay 3 2", "challenge 3 1")
    assert game.actions == ["lay 1 parry", "lay parry parry", "lay 1 parry parry", "concede"]
    game.refuses("lay parry parry parry", "each Parry needs")


def test_a_beaten_player_may_fight_again_or_walk_away():
    game = Position(FIVE, lake="b2", gray="k2").play("go c2").until_turn_of(0)
    assert {"resolve", "go b2"} <= set(game.actions)
    game.play("resolve", "concede").refuses("go b2", "move is spent")
    assert game[0].wounds == 4


def test_wounds_are_random_cards_and_overflow_to_the_top_of_the_deck():
    game = Position({"c2": "ghoul-6"}, lake="b2: hole", gray="k2")
    top = game.state.decks[0][-2:]
    assert sorted(game.play("go c2", "concede")[0].wound_cards) == sorted(["hole", *top])
    games = [Position({"c2": "!debris"}, seed=n, lake="b2: 1 2 3", gray="k2") for n in range(20)]
    assert {game.play("go c2")[0].wound_cards for game in games} == {("1",), ("2",), ("3",)}


# Holes, Debris and First-Aid


def test_falling_into_a_hole_ends_the_turn_and_costs_no_other():
    game = Position({"c2": "hole"}, lake="b2: debris", gray="k2: 1").play("go c2")
    assert game.asked == (1, "replenish")
    assert "go d2" in game.until_turn_of(0).actions
    assert game.table.turns == 3


def test_a_ghoul_moved_onto_a_player_in_a_hole_wounds_at_once():
    game = Position({"k5": "ghoul-6"}, lake="b2: hole", gray="b9", zone="k2: 3 3 3 inaction")
    game.play("play hole k2", "pass").until_turn_of(1).play("shift k5 k2")
    assert (game[2].wounds, game.asked) == (3, (1, "turn"))


def test_adjoining_debris_is_one_layer():
    game = Position({"c2": "!debris !hole !debris !debris"}, lake="b2", gray="k2").play("go c2")
    assert (game[0].wounds, game[0].in_hole) == (2, False)
    assert game.until_turn_of(0).play("resolve")[0].in_hole
    assert game.until_turn_of(0).play("resolve")[0].wounds == 3
    game.until_turn_of(0).refuses("resolve", "nothing on this square")


def test_a_kit_heals_everything_and_goes_or_is_left_face_up():
    def at_the_kit():
        return Position({"c2": "first-aid"}, lake="b2", gray="k2").wound(0, 6).play("go c2")

    used, left = at_the_kit().play("use kit"), at_the_kit().play("leave kit")
    assert (used[0].wounds, used[0].discard_size, used.stack("c2")) == (0, 6, [])
    assert (left[0].wounds, left.stack("c2")) == (6, ["first-aid"])


def test_a_kit_underfoot_is_met_again_by_walking_out_and_back():
    game = Position({"c2": "first-aid"}, lake="b2", gray="k2").play("go c2").until_turn_of(0)
    game.wound(0, 2).refuses("resolve", "nothing on this square")
    assert game.play("go c3 c2", "use kit")[0].wounds == 0


# Stolen cards


def robbery(tokens=FIVE):
    return Position(tokens, lake="b2: steal", gray="k2: 3").play("play steal gray", "pass")


def test_a_stolen_card_is_not_counted_in_the_seven_and_can_be_given_back():
    game = robbery().until_turn_of(0)
    assert (game[0].hand_size, "3@gray" in game[0].hand) == (8, True)
    game.play("end", "keep", "end").refuses("discard 3@gray", "'return'")
    game.play("return 3@gray", "keep")
    assert (game[0].hand_size, game[1].discards) == (7, ("3",))


def test_a_stolen_card_once_played_goes_to_its_owners_discards():
    game = Position(FIVE, lake="b2: steal 2", gray="k2: 3").play("play steal gray", "pass")
    game.play("go c2", "lay 2 3@gray")
    assert (game[0].points, game[1].played) == (2, ("3",))


def test_a_stolen_card_lost_as_a_wound_goes_home_on_healing():
    game = robbery({"c2": "!debris", "d2": "first-aid"}).play("go c2")
    assert (game[0].wound_cards, game[1].discard_size) == (("3@gray",), 0)
    game.until_turn_of(0).play("go d2", "use kit")
    assert game[1].discards == ("3",)


def test_a_stolen_card_lost_as_a_wound_goes_home_on_death():
    game = robbery({"c2": "!debris"}).wound(0, 9).play("go c2")
    assert (game[0].dead, game[1].discards) == (True, ("3",))


# Specialties


def test_zone_may_give_up_his_move_for_a_second_action_card():
    def zone():
        return Position({"k5": "hole"}, zone="b2: hole debris debris", lake="k2")

    game = zone().play("play hole e5").refuses("shift k5 k6", "spent").play("play debris e6")
    assert (game.table.mover, game.stack("e6")) == (1, ["debris"])
    assert zone().play("go c2", "play hole e5").table.mover == 1
    zone().play("shift k5 k6").refuses("play hole e5", "spent")


def test_marked_cards_count_one_more_only_for_gray_and_only_against_ghouls():
    assert Position(FIVE, gray="b2: 2* 1*", lake="k2").play("go c2", "lay 2* 1*")[0].points == 2
    game = Position(FIVE, lake="b2: 3 2 1", gray="k2: 2*").play("go c2", "lay 3 2", "challenge 2*")
    assert game.view().battle.total == 4
    game = Position(FIVE, lake="b2: steal 2", gray="k2: 2*").play("play steal gray", "pass")
    game.play("go c2").refuses("lay 2 2*@gray", "makes 5")


def test_cornealius_may_reveal_a_token_on_his_tile_for_each_specialty_card():
    tokens = FIVE | {"e5": "hole", "f6": "ghoul-6", "k5": "ghoul-4"}
    game = Position(tokens, cornealius="b2: heavy-artillery 4", lake="k2")
    game.play("go c2", "lay heavy-artillery 4")
    assert game.actions == ["pass", "reveal e5", "reveal f6"]
    game.play("reveal f6", "pass")
    assert (game.stack("f6"), game.stack("e5"), game.asked) == (["ghoul-6"], ["?"], (0, "turn"))


# Briefings


def test_firepower_adds_to_initial_combat_for_good():
    game = Position(FIVE | {"b3": "ghoo-cannon"}, BRIEFED, lake="b2: 3 1", gray="k2").play("go b3")
    game.until_turn_of(0).play("go c2", "lay 3 1", "pass")
    assert (game[0].points, game[0].combat) == (2, 2)


def test_a_charm_stops_wounds_once():
    game = Position(FIVE | {"b3": "charm"}, BRIEFED, lake="b2", gray="k2").play("go b3")
    game.until_turn_of(0).play("go c2", "concede")
    assert (game[0].wounds, game[0].items) == (0, ())


def test_a_pad_leads_to_any_other_that_is_not_covered():
    pads = {"c2": "!pad", "k9": "!pad", "b12": "!pad !debris"}
    game = Position(pads, BRIEFED, lake="b2", gray="k2").play("go c2")
    assert game.actions == ["stay", "go k9"]
    assert (game.play("go k9")[0].square, game.asked) == ("k9", (0, "turn"))


# Death and winning


def test_the_dead_lose_piece_and_points_but_act_and_challenge():
    tokens = {"c2": "!debris", "b3": "ghoul-4", "k3": "ghoul-4", "e5": "hole"}
    game = Position(tokens, gray="b2: 3 3", lake="k2: 3 3").wound(0, 9)
    game.play("go b3", "lay 3 3", "pass").until_turn_of(0).play("go c2")
    assert (game[0].dead, game[0].square, game[0].points, game[0].trophies) == (True, None, 0, ())
    game.until_turn_of(1).play("go k3", "lay 3 3")
    assert game.asked == (0, "challenge")
    game.play("pass").until_turn_of(0).refuses("go c3", "no piece").play("shift e5 e6")
    assert game.stack("e6") == ["?"]


def test_a_dead_zone_has_one_action_card_and_the_last_survivor_plays_on():
    game = Position({"c2": "!debris"}, zone="b2: hole debris debris", lake="k2").wound(0, 11)
    game.play("go c2").until_turn_of(0).play("play debris e5")
    assert (game[0].dead, game.table.mover, game.view().result) == (True, 1, None)


def test_debris_on_your_own_square_leaves_you_your_move():
    game = Position(lake="b2: debris 1", gray="k2").play("play debris b2", "go b3")
    assert (game[0].wounds, game[0].square) == (1, "b3")


def test_reaching_the_goal_wins_at_once():
    game = Position(FIVE, {"goal": 2}, lake="b2: 3 2", gray="k2").play("go c2", "lay 3 2")
    assert game.view().result == gl.Result((0,), "goal", 1)
    game.refuses("end", "game is over")


def test_when_the_board_is_exhausted_the_most_points_win():
    game = Position(FIVE, NOTHING_ELSE, lake="b2: 3 2", gray="k2").play("go c2", "lay 3 2")
    assert game.view().result == gl.Result((0,), "exhausted", 1)


def test_a_face_down_token_keeps_the_game_going_and_the_living_share_a_tie():
    options = NOTHING_ELSE | {"debris": 1}
    game = Position(FIVE | {"d2": "debris"}, options, lake="b2: 3 2", gray="k2", zone="k4")
    assert game.wound(0, 9).play("go c2", "lay 3 2").view().result is None
    assert game.until_turn_of(0).play("go d2").view().result.winners == (1, 2)


def test_if_all_die_nobody_wins():
    game = Position(lake="b2: debris", gray="b2").wound(0, 9).wound(1, 9).play("play debris b2")
    assert game.view().result == gl.Result((), "death", 1)


def test_the_log_marks_its_topics():
    match = gl.Match("last-game", seed=2)
    match.play_out(["greedy"] * 4)
    topics = [line.topic for step in match._steps for line in step.log.lines(0, match.names)]
    assert set(topics) == set(Topic) - {Topic.SMASH}  # Crystals are Vast's.
    assert (topics.count(Topic.BEGIN), topics[-1]) == (1, Topic.END)


def test_one_value_card_is_not_told_as_a_number_of_cards():
    game = robbery({"c2": "!debris"})
    assert "Player 1 steals a 3 from Player 2." in game.lines(0)
