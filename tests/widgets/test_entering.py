from random import Random

import pytest

import ghoulash_lab as gl
from tests.widgets.screen import Screen


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, games_folder):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def in_the_first_room():
    screen = Screen(gl.play("house-hunter", at_table=True, names=["Ann", "Bob"]))
    screen.click("It was not shown")
    screen.click("It was not shown")
    screen.send("typed", text="start 1")
    return screen


def test_the_board_asks_what_came_to_light_and_saves_each_move():
    screen = in_the_first_room()
    assert screen.film["frames"][-1]["prompt"] == "What came to light? Room 1:"
    assert screen.labels == ["Ghoul", "Kit", "Hole", "Debris", "Nothing", "Cancel"]
    screen.click("Ghoul")
    screen.click("It was not shown")
    screen.send("typed", text="fire 4")
    screen.send("typed", text="Miss")
    saved = gl.Replay.load(gl.recent()[0])
    assert saved.log()[-1] == "Ann fires at zone 4 and misses: 1 wound."


def test_a_question_can_be_cancelled_and_outlasts_a_refused_line():
    screen = in_the_first_room()
    assert screen.send("typed", text="dance")["error"]
    screen.send("hello")
    screen.click("Cancel")
    assert (screen.board.step, "Ghoul" in screen.labels) == (2, False)
    with pytest.raises(gl.IllegalActionError, match="'room 1' is missing"):
        screen.board.play("start 1")


@pytest.mark.parametrize("game", gl.list_games())
def test_every_game_can_be_entered_by_clicks_alone(game):
    screen, rng, asked = Screen(gl.play(game, at_table=True)), Random(1), 0
    while (screen.board.step < 90 or not asked) and screen.labels:
        asked += screen.film["frames"][-1]["prompt"].startswith("What came")
        offers = screen.film["offers"]
        keen = [index for index, offer in enumerate(offers) if offer.get("primary")]
        answer = screen.send("take", offer=rng.choice(keen or range(len(offers))))
        assert not answer.get("error"), answer
    assert asked
    assert gl.Replay.load(gl.recent()[0]).actions == screen.board.replay.actions


def test_entering_goes_on_after_a_review_in_the_same_file():
    screen = in_the_first_room()
    screen.click("Hole")
    screen.send("review")
    assert screen.heading["studio"]["unfinished"]
    screen.send("go-on")
    screen.board.play("start 10 | kit")
    screen.send("review")
    assert (screen.board.step, screen.board.replay.variations) == (4, [])
    assert [game.steps for game in gl.recent()] == [4]


def test_a_transcript_with_a_bad_line_opens_as_far_as_it_is_good(folder):
    typed = "game: house-hunter\nhide unknown\nhide unknown\nstart 5\n"
    (folder / "friday.txt").write_text(typed)
    screen = Screen(gl.watch("friday.txt"))
    assert "line 4: Cannot play 'start 5'" in screen.messages[-1]["text"]
    screen.send("edit", tool="comment", step=2, text="So far so good")
    assert (folder / "friday.txt").read_text() == typed
    assert len(gl.Replay.load("friday-1.ghoul.json").notes(2, "all")) == 1


def test_a_real_game_takes_no_bots():
    with pytest.raises(gl.OptionError, match="no bots and no seed"):
        gl.play(at_table=True, bots=["greedy"])
