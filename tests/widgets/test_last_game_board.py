"""Reactions at the board: no nagging, and nothing that betrays a hand."""

import json
from dataclasses import replace
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.widgets.board.play import Playing
from ghoulash_lab.widgets.board.widget import Board
from tests.games.last_game.positions import Position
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
    screen = Screen(gl.play(gl.game("last-game", goal=30), seed=1))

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
        screen.send("hint")
        click(screen, "Move a token", "Cancel", *ATTACK).send("hello")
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
