"""Inaction against any Action, Specialty cards at any time, and records that leave passes out."""

import pytest

import ghoulash_lab as gl
from tests.games.last_game.positions import Position

FIVE = {"c2": "ghoul-5"}
AS_AT_FIRST = {"cancel_any_action": False, "specialties_any_time": False}
TOKENS = " ".join(gl.Match("last-game", seed=1).view().stacks)
OPENING = f"""game: last-game
names: Lake, Gray, Zone
tokens {TOKENS}
start p16
start p1
start a1
Lake: keep
"""


@pytest.mark.parametrize(
    "action", ["play first-aid", "play field-dressing", "play hole e5", "shift k9 k10"]
)
def test_inaction_cancels_an_action_that_touches_nobody(action):
    def table(options=None):
        hands = {"lake": "b2: first-aid field-dressing hole", "gray": "k2: inaction"}
        return Position({"k9": "hole"}, options, **hands).wound(0, 3)

    game = table().step(action, "play inaction")
    assert (game[0].wounds, game.stack("e5"), game.stack("k9")) == (3, [], ["?"])
    assert not game.table.can_act
    assert table(AS_AT_FIRST).step(action).asked == (0, "turn")


def test_those_touched_are_asked_first_and_then_all_who_hold_any_card():
    game = Position(lake="b2: steal", gray="k2: 1", zone="k3", cornealius="k4: 1")
    assert game.step("play steal cornealius").asked == (3, "inaction")
    assert game.step("pass").asked == (1, "inaction")
    assert game.step("pass")[0].hand == ("1@cornealius",)


def test_resupply_is_played_in_ones_own_battle_and_the_battle_goes_on():
    game = Position(FIVE, zone="b2: resupply", lake="k2").play("go c2")
    assert game.actions == ["concede", "play resupply"]
    assert (game.play("play resupply").asked, game[0].hand_size) == ((0, "lay"), 2)
    Position(FIVE, AS_AT_FIRST, zone="b2: resupply", lake="k2").play("go c2").refuses(
        "play resupply", "must fight"
    )


def test_a_challenger_plays_one_and_is_asked_again_before_the_next():
    game = Position(FIVE, lake="b2: 3 3", zone="k2: resupply", gray="k3: 1").play(
        "go c2", "lay 3 3"
    )
    assert game.play("play resupply").asked == (1, "challenge")
    assert game.play("pass").asked == (2, "challenge")


def test_a_card_that_could_have_no_effect_is_refused():
    game = Position(FIVE, gray="b2: 3 3", lake="k2: forced-march").play("go c2", "lay 3 3")
    game.refuses("play forced-march", "no move left")


def test_heavy_artillery_may_be_played_before_the_value_cards():
    game = Position(FIVE, cornealius="b2: heavy-artillery 1", lake="k2").play("go c2")
    assert game.play("play heavy-artillery", "lay 1")[0].points == 2


def test_a_record_takes_one_from_a_player_who_was_not_asked_but_not_from_a_hole():
    game = Position(lake="b2: hole", zone="k2: resupply 1").step("play resupply", by=1)
    assert (game.asked, game[1].hand_size) == ((0, "turn"), 3)
    game = Position(lake="b2: hole", zone="k2: resupply").play("play hole k2", "pass")
    with pytest.raises(gl.IllegalActionError, match="from a Hole"):
        game.step("play resupply", by=1)


def test_a_dealt_game_lets_nobody_act_for_another():
    match = gl.Match("last-game", seed=0)
    with pytest.raises(gl.OptionError, match="at_table"):
        match.play("play resupply", by=2)


def test_a_typed_game_leaves_out_the_passes_and_means_the_same_once_saved():
    typed = """Lake: go a2 | ghoul-5
Zone: play resupply
Lake: lay 3 2
Zone: challenge 1
Lake: lay 1
Lake: play steal zone
Gray: play inaction
Gray: keep
Gray: play hole e5
"""
    replay = gl.Replay.from_transcript(OPENING + typed)
    steps = [(node.seat, node.action) for node in replay.line[6:]]
    assert steps == [
        *((0, "go a2"), (2, "play resupply"), (0, "lay 2 3"), (1, "pass"), (2, "challenge 1")),
        *((0, "lay 1"), (0, "play steal zone"), (2, "pass"), (1, "play inaction"), (1, "keep")),
        *((1, "play hole e5"), (2, "pass"), (0, "pass")),
    ]
    again = gl.Replay.from_transcript(replay.transcript("all"))
    assert (again.actions, again.log("all")) == (replay.actions, replay.log("all"))


def test_what_a_moved_token_turns_out_to_be_may_stand_on_the_line_that_moves_it():
    match = gl.Match.from_replay(gl.Replay.from_transcript(OPENING), at_table=True)
    shift = next(a for a in match.actions() if a.startswith("shift") and a.endswith(" p16"))
    replay = gl.Replay.from_transcript(f"{OPENING}{shift} | ghoul-4\nGray: concede")
    assert replay.view(len(replay)).player(1).wounds == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Zone: challenge 3 3 3", "at most 2 cards"),
        ("Lake: go e5", "the move is spent"),
        ("Zone: keep", "Gray must act here, not Zone"),
    ],
)
def test_a_slip_after_passes_that_were_left_out_is_named_and_adds_no_step(line, message):
    with pytest.raises(gl.TranscriptError, match=message) as caught:
        gl.Replay.from_transcript(f"{OPENING}go a2 | ghoul-5\nlay 3 2\n{line}")
    assert caught.value.replay.actions[-1] == "lay 2 3"


def test_a_transcript_with_no_revision_takes_the_latest_that_changes_no_step():
    assert gl.Replay.from_transcript(OPENING).game == gl.game("last-game", players=3)
    older = gl.Replay.from_transcript(OPENING + "play hole e5\nend")
    assert (older.game.revision, older.actions[-2:]) == (1, ["play hole e5", "end"])
    assert older.game.options.items() >= AS_AT_FIRST.items()
    assert gl.Replay.from_transcript(older.transcript("all")).game == older.game
    assert gl.Replay.from_transcript(OPENING + "play hole e5\nplay inaction").game.revision == 2
