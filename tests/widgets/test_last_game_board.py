"""Reactions at the board: no nagging, and nothing that betrays a hand."""

import json
from dataclasses import replace
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.widgets.board.play import Playing
from ghoulash_lab.widgets.board.widget import Board
from tests.games.last_game.positions import Position
from tests.games.last_game.tables import random_table
from tests.widgets.screen import Screen

PEOPLE = (None, None)
WITH_CARDS, WITHOUT = "3 inaction parry", "hole hole steal"


def scripted(*script):
    def rival(view, actions):
        return next(a for a in (*script, "pass", "keep", "end", "concede") if a in actions)

    return rival


def screen_for(seats, lake="3 3 2 2 debris", gray=WITH_CARDS, spare="ghoul-4", seed=0):
    """Ann's Lake is to move, with a Ghoul of strength 5 beside him on c2."""
    tokens = {"c2": "ghoul-5", "b4": spare}
    position = Position(lake=f"b2: {lake}", gray=f"k2: {gray}", tokens=tokens, seed=seed)
    match = gl.Match(position.game, seed=0, names=["Ann", "Bo"])
    match._steps[0] = replace(match._steps[0], state=position.state)
    playing = Playing(match, seats)
    list(playing.let_bots_play())
    return Screen(Board(playing.match.replay, playing, "auto"))


def click(screen, *labels):
    for label in labels:
        screen.send("lift") if label == "lift" else screen.click(label)
    return screen


def played(screen):
    return screen.board.replay.actions


ATTACK = ("Walk to c2", "Lay 3", "Lay 2", "Attack with 6")
DEBRIS = ("Play Debris", "Add 3", "Play Debris and 3 on k2")
FIGHTER = (scripted("go c2", "lay 2 3"), None)


def test_a_challenged_battle_is_played_by_clicks():
    screen = click(screen_for((None, scripted("challenge 3"))), *ATTACK, "Lay 3", "Answer with 6")
    assert played(screen) == ["go c2", "lay 2 3", "challenge 3", "lay 3"]
    screen.send("undo")
    assert screen.labels[-1] == "Concede: 2 wounds"


def test_a_lone_person_is_asked_only_when_there_is_a_choice():
    assert screen_for(FIGHTER).labels == ["Challenge with 3", "Pass", "Auto-pass challenges"]
    assert played(screen_for(FIGHTER, gray=WITHOUT))[:3] == ["go c2", "lay 2 3", "pass"]


def test_a_window_that_passes_by_itself_offers_nothing_and_is_no_step_to_undo():
    screen = screen_for((None, scripted("play debris b2")), lake="3", gray="debris")
    before = len(screen.messages)
    screen.click("End turn")
    assert "pass" in played(screen)
    assert not any(message["offers"] for message in screen.messages[before:-1])
    screen.send("undo")
    assert played(screen) == []


def test_auto_pass_covers_one_kind_of_window_until_it_is_stopped():
    screen = Screen(gl.play(gl.game("last-game", goal=30), ["greedy"] * 3, seed=1))

    def next_window():
        while not screen.labels[-1].startswith("Auto-pass"):
            screen.board.play(screen.board._session.mode.match.ask("greedy"))
        return screen.labels[-1]

    while next_window() != "Auto-pass challenges":
        screen.click("Pass")
    screen.click("Auto-pass")
    assert next_window() == "Auto-pass Rescues"
    assert screen.board.replay.log().count("Player 1 does not challenge.") > 1
    assert not screen.send("ask-again")["passing"]
    while next_window() != "Auto-pass challenges":
        screen.click("Pass")


def test_undo_returns_to_a_window_that_was_auto_passed():
    screen = click(screen_for(FIGHTER), "Auto-pass challenges")
    assert screen.film["passing"]
    assert not screen.send("undo")["passing"]
    assert "Challenge with 3" in screen.labels


@pytest.mark.parametrize(
    "clicks",
    [
        (*ATTACK, "Pass"),
        (*ATTACK, "Auto-pass challenges"),
        (*DEBRIS, "Pass", "Pass"),
        (*DEBRIS, "Auto-pass Rescues"),
        (*ATTACK, "lift", "Pass", "lift"),
        (*DEBRIS, "lift", "Pass", "Pass", "lift"),
    ],
)
def test_a_shared_screen_shows_the_same_bytes_whether_or_not_a_card_was_held(clicks):
    def seen_by_ann(gray):
        screen, viewer, seen = click(screen_for(PEOPLE, gray=gray), "lift", *clicks), None, []
        for message in screen.messages:
            viewer = message.get("viewer", viewer)
            seen.append("Bo looks" if viewer == 1 else message)
        assert played(screen)[-1] == "pass"
        return json.dumps([seen, screen.board._opening])

    assert seen_by_ann(WITH_CARDS) == seen_by_ann(WITHOUT)


def test_a_window_can_be_passed_from_behind_the_curtain():
    screen = click(screen_for(PEOPLE), "lift", *ATTACK)
    assert (screen.heading["viewer"], screen.film["curtain"]) == ("public", "Bo")
    assert screen.labels == ["Pass without looking", "Auto-pass challenges"]
    assert "Challenge with 3" in click(screen, "lift").labels


def test_games_that_differ_only_in_the_bots_secrets_send_the_same_bytes():
    def seen(*script, **secrets):
        screen = screen_for((None, scripted(*script)), **secrets)
        click(screen, "Move a token", "Cancel", ATTACK[0]).send("hint")
        screen.send("undo")
        click(screen, *ATTACK).send("hello")
        return json.dumps([screen.messages, screen.board._opening])

    assert seen() == seen(gray=WITHOUT, spare="hole", seed=1)
    assert seen() != seen("challenge 3")


@pytest.mark.parametrize("bots", [["greedy", None, "random"], [None, None, "greedy"]])
def test_clicking_at_random_never_meets_an_error_or_a_dead_end(bots):
    game = gl.game("last-game", briefings="all", turn_cap=40)
    screen, rng = Screen(gl.play(game, bots, seed=2)), Random(0)
    while not screen.film["over"]:
        offers = screen.film["offers"]
        buttons = [index for index, offer in enumerate(offers) if "outline" not in offer]
        if screen.film["curtain"] and (not offers or rng.random() < 0.5):
            answer = screen.send("lift")
        else:
            among = buttons if buttons and rng.random() < 0.4 else range(len(offers))
            answer = screen.send("take", offer=rng.choice(among))
        assert answer["type"] == "film"
    assert screen.board.step > 80


@pytest.mark.parametrize(("name", "players"), [("last-game", 4), ("last-game-duel", 2)])
def test_the_bundled_replays_are_whole_games_with_public_comments(name, players):
    screen = Screen(gl.watch(name))
    replay = screen.board.replay
    assert (replay.game.players, replay.result.reason) == (players, "goal")
    comments = [text for frame in screen.film["frames"] for text in frame.get("comments", ())]
    assert len(comments) >= 3
    assert "model-labelled" in comments[0]


def test_every_hint_is_in_words_and_one_click_from_being_played():
    screen, verbs = Screen(gl.play("last-game", [None, "greedy"], seed=3)), set()
    while not screen.film["over"]:
        advised, step = screen.board._session.mode.match.hint().action, screen.board.step
        notice = screen.send("hint")
        assert screen.board.step == step
        assert notice["text"].startswith(f"Hint: {screen.labels[notice['offer']].split('. ')[0]}. ")
        assert notice["text"].casefold().count("on average") <= 1
        screen.send("take", offer=notice["offer"])
        assert played(screen)[step] == advised
        verbs.add(advised.split()[0])
    assert verbs >= {"discard", "go", "lay", "play"}


def test_a_hint_to_move_a_token_says_where_to():
    screen = screen_for((None, "greedy"), lake="3 3")
    playing = screen.board._session.mode
    position = Position({"h2": "ghoul-5"}, lake="b2: 3 3", gray="k9")
    playing.match._steps[0] = replace(playing.match._steps[0], state=position.state)
    screen.send("hello")
    notice = screen.send("hint")
    assert notice["text"].startswith("Hint: Move the token on h2 to c2. ")
    screen.send("take", offer=notice["offer"])
    assert played(screen)[0] == "shift h2 c2"


# Windows that open to everyone


def three(seats, lake="hole first-aid 3 2", gray="inaction 3", zone="inaction 3", **options):
    """Ann's Lake has a wound, and is to move."""
    hands = {"lake": f"b2: {lake}", "gray": f"k2: {gray}", "zone": f"k9: {zone}"}
    position = Position({"c2": "ghoul-5"}, options, **hands).wound(0, 1)
    match = gl.Match(position.game, seed=0, names=["Ann", "Bo", "Cy"])
    match._steps[0] = replace(match._steps[0], state=position.state)
    return Screen(Board(match.replay, Playing(match, seats), "auto"))


EVERYONE = (None, None, None)
HOLE = ("lift", "Play Hole", "Play Hole on f6")


def facing(*script, **hands):
    """Cy is the only person."""
    return three((scripted(*script), scripted(), None), **hands)


@pytest.mark.parametrize(
    ("action", "hand", "is_asked"),
    [
        ("play hole k9", "inaction", True),
        ("play hole k9", "resupply", True),
        ("play hole k9", "3", False),
        ("play first-aid", "inaction", True),
        ("play hole k2", "inaction", False),
    ],
)
def test_a_lone_person_is_asked_about_an_action_only_if_it_can_matter(action, hand, is_asked):
    assert ("Pass" in facing(action, zone=hand).labels) == is_asked


def test_a_lone_person_is_not_asked_for_a_card_that_can_wait_or_a_challenge_that_must_fail():
    screen = three((None, scripted(), scripted("play hole b2")), "field-survey", zone="hole")
    assert "Pass" not in click(screen, "End turn").labels
    assert "play hole b2" in played(screen)
    assert "Pass" not in facing("go c2", "lay 3 3", lake="3 3", zone="1").labels
    assert "Pass" in facing("go c2", "lay 3 3", lake="3 3", zone="2").labels


def test_always_ask_lets_a_lone_person_stop_any_action():
    screen = three((None, scripted("play hole k9"), scripted()), "inaction", "hole")
    assert screen.send("ask-always", always=True)["always"]
    click(screen, "End turn", "Play Inaction", "Play Inaction")
    assert played(screen)[2:5] == ["play hole k9", "pass", "play inaction"]


def test_one_click_passes_for_a_whole_round():
    screen = click(three(EVERYONE), "lift", *ATTACK, "Nobody responds")
    assert played(screen) == ["go c2", "lay 2 3", "pass", "pass"]
    screen.send("undo")
    assert screen.film["curtain"] == "Bo"
    assert "Nobody responds" not in click(screen, "lift").labels


def test_a_bots_challenge_ends_the_round_that_nobody_responded_to():
    hands = {"lake": "b2: 3 2", "gray": "k2: 1", "zone": "k9: 1", "cornealius": "k12: 1"}
    position = Position({"c2": "ghoul-5"}, {"challengers": 2}, **hands).play("go c2", "lay 2 3")
    match = gl.Match(position.game, seed=0, names=list("ABCD"))
    match._steps[0] = replace(match._steps[0], state=position.state)
    seats = (None, None, scripted("challenge 1"), None)
    screen = click(Screen(Board(match.replay, Playing(match, seats), "auto")), "Nobody responds")
    assert (played(screen), screen.film["curtain"]) == (["pass", "challenge 1"], "D")


def test_play_goes_on_past_bystanders_who_can_still_stop_the_action():
    screen = click(three(EVERYONE), *HOLE)
    assert played(screen) == ["play hole f6", "pass", "pass"]
    assert screen.heading["viewer"] == 0
    click(screen, "Someone responds")
    assert (screen.heading["viewer"], screen.film["curtain"]) == ("public", "Bo")
    click(screen, "Pass without looking", "lift", "Play Inaction", "Play Inaction")
    assert played(screen) == ["play hole f6", "pass", "play inaction"]
    assert screen.send("undo")["curtain"] == "Cy"


def test_going_on_betrays_no_hand_and_the_next_action_ends_the_chance():
    def seen(**hands):
        screen = click(three(EVERYONE, **hands), *HOLE)
        return screen, json.dumps(screen.messages)

    screen, sent = seen()
    assert sent == seen(gray="1 2", zone="resupply 1")[1]
    assert "Someone responds" not in click(screen, "Walk to b3").labels


def test_nobody_can_respond_once_a_secret_has_come_to_light():
    for rules, may in ([], True), ([{"when": "turn-end", "who": "others", "do": "draw"}], False):
        screen = click(three(EVERYONE, house_rules=rules), "lift", "Walk to b3", *HOLE[1:])
        assert ("Someone responds" in screen.labels) == may


def test_a_dealt_game_takes_no_action_for_another_seat():
    screen = click(three(EVERYONE, zone="resupply"), "lift")
    assert not screen.takes("typed", text="Cy: play resupply")
    with pytest.raises(gl.GhoulashError):
        screen.board.play("Cy: play resupply")
    assert "Specialty card" not in screen.labels
    assert played(screen) == []


def test_the_house_rules_can_be_read():
    screen = three(EVERYONE, house_rules=[{"when": "battle-lost", "do": "draw"}])
    assert screen.heading["rules"] == ["When a player loses a battle, that player draws 1 card."]


@pytest.mark.parametrize("seed", range(3))
def test_a_random_table_can_be_clicked_at_random(seed):
    game, rng = random_table(seed), Random(seed)
    screen = Screen(gl.play(game, [None, None, "greedy", None][: game.players], seed=seed))
    for _ in range(120):
        offers = screen.film["offers"]
        buttons = [index for index, offer in enumerate(offers) if "outline" not in offer]
        if screen.film["over"]:
            break
        if screen.film["undo"] and rng.random() < 0.05:
            answer = screen.send("undo")
        elif screen.film["curtain"] and (not offers or rng.random() < 0.6):
            answer = screen.send("lift")
        else:
            among = buttons if buttons and rng.random() < 0.4 else range(len(offers))
            answer = screen.send("take", offer=rng.choice(among))
        assert answer["type"] == "film"
