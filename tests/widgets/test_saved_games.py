"""A game is never only in memory, and the record of a real one stays true."""

import errno
import json
import os
import shutil

import pytest

import ghoulash_lab as gl
from ghoulash_lab.replay.nodes import Comment
from tests.widgets.screen import Screen

REAL = """game: house-hunter
names: Ann, Bob
hide unknown
hide unknown
start 1 | hole
start 10 | debris
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, games_folder):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def real(folder):
    return gl.Replay.from_transcript(REAL).save(folder / "real.ghoul.json")


def move(board, times=1, index=0):
    for _ in range(times):
        board.play(board.actions()[index])


def notices(screen):
    return [message["text"] for message in screen.messages if message["type"] == "notice"]


def on_disk():
    return gl.Replay.load(gl.recent()[0])


@pytest.mark.parametrize("game", gl.list_games())
def test_every_move_is_saved_and_the_game_goes_on_as_if_it_had_never_stopped(game, folder):
    board = gl.play(game, seed=5)
    assert gl.recent() == []
    for _ in range(4):
        move(board)
        assert on_disk().actions == board.replay.actions
    [saved] = gl.recent()
    assert (saved.game, saved.names, saved.steps) == (game, board.replay.names, board.step)
    assert list(folder.iterdir()) == []

    resumed = gl.play(shutil.copy(saved, "friday.ghoul.json"))
    for each in (board, resumed):
        move(each, 6)
    assert gl.Replay.load("friday.ghoul.json").transcript("all") == board.replay.transcript("all")


def test_an_undo_is_saved_but_never_takes_notes_with_it():
    board = gl.play("house-hunter", seed=1)
    move(board, 3)
    board.undo()
    assert (len(on_disk()), on_disk().variations) == (2, [])
    board.replay.comment(2, "Worth a thought")
    board.undo()
    move(board, index=5)
    assert on_disk().actions == board.replay.actions
    assert on_disk().variations[0].notes(2) == [Comment("Worth a thought", "public")]


def test_edits_from_a_cell_reach_the_board_and_its_file_during_play():
    screen = Screen(board := gl.play("last-game", ["greedy"], seed=1))
    move(board, 2)
    other = gl.Match.from_replay(board.replay, 0, seed=2)
    other.play(other.actions()[-1])
    board.replay.names = ["Ann", "Bob"]
    board.replay.add_variation(other.replay)
    assert screen.heading["names"] == ["Ann", "Bob"]
    move(board)
    assert (on_disk().names, len(on_disk().variations)) == (("Ann", "Bob"), 1)


def test_after_save_as_that_file_is_the_one_kept_in_play_and_in_review(folder):
    screen = Screen(board := gl.play("last-game", ["greedy"], seed=1))
    move(board)
    assert (screen.kept["saved"], screen.kept["file"]) == (True, None)
    screen.send("save", name="friday")
    move(board)
    screen.send("review")
    screen.send("edit", tool="comment", step=1, text="Noted")
    screen.send("save", name="")
    assert [game.path for game in gl.recent()] == [*folder.iterdir()]
    assert (screen.kept["file"], on_disk().actions) == ("friday.ghoul.json", board.replay.actions)
    assert on_disk().notes(1) == [Comment("Noted", "public")]

    screen.send("save", name="saturday")
    screen.send("edit", tool="comment", step=1, text="Changed")
    assert gl.Replay.load("friday.ghoul.json").notes(1)[0].text == "Noted"
    assert gl.Replay.load("saturday.ghoul.json").notes(1)[0].text == "Changed"


def test_a_second_press_of_save_spares_notes_that_another_board_added():
    screen = Screen(board := gl.play("last-game", ["greedy"], seed=1))
    move(board)
    screen.send("save", name="friday")
    Screen(gl.watch("friday.ghoul.json")).send("edit", tool="comment", step=1, text="Theirs")
    assert "exists already" in screen.send("save", name="friday")["text"]
    move(board)
    assert gl.Replay.load("friday.ghoul.json").notes(1)[0].text == "Theirs"
    assert gl.Replay.load("friday-copy-1.ghoul.json").actions == board.replay.actions


def test_a_seeded_cell_can_be_run_again():
    for _ in range(2):
        board = gl.play("last-game", seed=1)
        move(board)
        board.replay.save("friday.ghoul.json")
        move(board)


def test_resume_lists_the_other_games_and_turns_to_one(real):
    first = gl.play("last-game", bots=["random", None], names=["Rob", "Ann"], seed=1)
    move(first, 2)
    gl.watch("rescue").replay.comment(3, "From a cell")
    gl.play(real).play("go 9 | nothing")
    (gl.recent()[1].path.parent / "torn.ghoul.json").write_text("{")
    for age, game in enumerate(sorted(gl.recent(), key=lambda game: game.game)):
        os.utime(game, (0, 1000 - age))

    screen = Screen(board := gl.play("city"))
    rows = screen.send("recent")["games"]
    assert rows[0]["details"] == ["real", "Ann, Bob", "step 5"]
    assert rows[3]["title"] == "A file that cannot be read"
    assert screen.send("resume", game=3)["text"].startswith("Cannot open torn.ghoul.json")
    screen.send("resume", game=2)
    assert (screen.heading["mode"], board.replay.game.id) == ("watch", "rescue")
    screen.send("resume", game=0)
    assert screen.heading["table"]
    screen.send("resume", game=1)
    assert (screen.heading["viewer"], board.actions()) == (1, first.actions())
    assert board._session.mode.seats == ("random", None)
    assert len(screen.send("recent")["games"]) == 3


def test_without_spoilers_resume_shows_no_name_no_length_and_no_ending(real):
    gl.play(real).play("go 9 | nothing")
    screen = Screen(gl.watch("rescue", spoilers=False))
    assert screen.send("recent")["games"][0]["details"] == ["Ann, Bob"]
    screen.send("resume", game=0)
    assert (screen.heading["spoilers"], screen.board.step) == (False, 2)


def test_a_resumed_game_for_people_shows_no_hand_and_no_bot_takes_a_persons_seat():
    move(gl.play("last-game", bots=[], seed=1))
    assert Screen(gl.play(gl.recent()[0])).heading["viewer"] == "public"
    for names, seats in [(["Ann", "Bob"], (None, None)), (["Ann", "Greedy"], (None, "greedy"))]:
        assert (
            gl.play(gl.Match("last-game", 2, names=names, seed=1).replay)._session.mode.seats
            == seats
        )


def test_a_game_against_your_own_bot_asks_for_it_again():
    def greedy(view, actions):
        return actions[0]

    move(gl.play("last-game", bots=[greedy], seed=1))
    with pytest.raises(gl.OptionError, match=r"Your own bot greedy\(\)"):
        gl.play(gl.recent()[0])
    assert gl.play(gl.recent()[0], bots=[greedy]).actions()
    with pytest.raises(gl.OptionError, match="its own players, seed and names"):
        gl.play(gl.recent()[0], seed=1)


@pytest.mark.parametrize("loaded", [False, True])
def test_a_comment_from_a_cell_on_a_watched_transcript_is_saved_beside_it(folder, loaded):
    (typed := folder / "friday.txt").write_text(REAL)
    gl.watch(gl.Replay.load(typed) if loaded else typed).replay.comment(3, "Unlucky")
    assert typed.read_text() == REAL
    assert gl.recent()[0].path == folder / "friday-1.ghoul.json"
    assert on_disk().notes(3) == [Comment("Unlucky", "public")]
    gl.watch(typed).replay.comment(4, "Another day")
    assert [on_disk().notes(step)[0].text for step in (3, 4)] == ["Unlucky", "Another day"]
    typed.write_text(REAL + "go 9 | nothing")
    assert "friday-1.ghoul.json" in notices(Screen(gl.watch(typed)))[0]


def test_a_sample_is_never_written_to(folder):
    Screen(gl.watch("house-hunter")).send("edit", tool="comment", step=1, text="Mine")
    assert (on_disk().notes(1)[0].text, list(folder.iterdir())) == ("Mine", [])
    assert gl.Replay.load("house-hunter").notes(1) == []


@pytest.mark.parametrize("spoilers", [True, False])
def test_a_file_that_cannot_be_written_gets_a_copy_among_the_saved_games(real, spoilers):
    real.chmod(0o444)
    before, screen = real.read_bytes(), Screen(gl.watch(real, spoilers=spoilers))
    screen.send("edit", tool="comment", step=1, text="Mine")
    assert (real.read_bytes(), on_disk().notes(1)[0].text) == (before, "Mine")
    [news] = notices(screen)
    assert ("under Resume" in news, "real.ghoul" in news) == (True, spoilers)


def test_a_full_disk_is_shown_and_the_next_save_makes_up_for_it(games_folder):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    screen = Screen(board := gl.play("house-hunter", seed=1))
    move(board)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        move(board)
    assert "the disk is full" in screen.kept["fault"]
    assert str(games_folder) not in json.dumps(screen.messages)
    move(board)
    assert (screen.kept["fault"], [game.steps for game in gl.recent()]) == ("", [3])


@pytest.mark.parametrize("request_", [{"kind": "play-on"}, {"kind": "what-if", "deal": "fresh"}])
def test_moves_invented_at_the_end_of_a_real_game_are_a_variation(real, request_):
    screen = Screen(board := gl.watch(real))
    with board.overlay(layout="board") as overlay:
        screen.send(**request_, step=4)
        assert b"What if" not in overlay._server._latest
        move(board, 2)
        assert b"What if" in overlay._server._latest
        screen.send("review")
        assert b"What if" not in overlay._server._latest
    saved = gl.Replay.load(real)
    assert (len(saved), len(saved.variations), len(board.replay)) == (4, 1, 4)
    invented = saved.variations[0].actions

    gl.play(real).play("go 9 | debris")
    saved = gl.Replay.load(real)
    assert (saved.actions[4:], saved.variations[0].actions) == (["go 9"], invented)
    with pytest.raises(gl.OptionError, match="no bot may move"):
        gl.play(real, bots=["greedy"])


def test_a_misclick_in_a_resumed_real_game_leaves_no_trace(real):
    screen = Screen(board := gl.watch(real))
    screen.send("go-on")
    board.play("go 9 | nothing")
    screen.send("save", name="real")
    board.undo()
    board.undo()
    board.play("start 80 | nothing")
    saved = gl.Replay.load(real)
    assert (saved.actions[3:], saved.variations) == (["start 80"], [])


def test_a_step_is_corrected_on_the_board_and_the_later_ones_stay(real):
    screen = Screen(board := gl.play(real))
    board.replay.comment(4, "Bob’s start")
    screen.send("review")
    assert (screen.heading["edit"], board.step) == (True, 4)
    screen.send("correct", step=3)
    screen.send("typed", text="start 71")
    assert gl.Replay.load(real).actions[2] == "start 1"
    screen.click("Hole")
    saved = gl.Replay.load(real)
    assert (saved.actions[2:], saved.variations) == (["start 71", "start 10"], [])
    assert saved.notes(4) == [Comment("Bob’s start", "public")]
    assert notices(screen)[-1] == "Step 3 is corrected, and every later step is kept."
    assert (screen.heading["mode"], board.step) == ("watch", 3)

    screen.send("correct", step=3)
    screen.send("typed", text="start 71 | ghoul")
    assert "Step 4 is no longer legal" in notices(screen)[-1]
    screen.send("edit", tool="undo")
    assert gl.Replay.load(real).actions == saved.actions


def test_a_correction_from_a_cell_moves_the_board_that_is_entering(real):
    board = gl.play(real)
    board.replay.correct(3, "start 71", seen="hole")
    assert board._session.mode.match.replay.actions[2] == "start 71"


def test_text_that_waited_in_the_browser_is_taken_in_play_and_after_more_moves(real):
    game = Screen(gl.watch(real)).kept["game"]
    screen = Screen(board := gl.play(real))
    board.play("go 9 | nothing")
    assert screen.kept["game"] == game
    assert screen.takes("edit", tool="comment", step=3, text="Late", view="public", again=True)
    assert on_disk().notes(3) == [Comment("Late", "public")]


def test_undo_in_a_what_if_spares_a_step_that_was_then_really_played(real):
    table = gl.play(real)
    screen = Screen(other := gl.watch(table))
    screen.send("what-if", deal="same", bots=False, step=4)
    move(other)
    step = other.replay.line[5]
    table.play(" | ".join([step.action, *step.chance]))
    other.undo()
    assert (len(table.replay), len(on_disk())) == (5, 5)


def test_undo_never_erases_the_end_of_a_game_that_was_opened_finished():
    whole = gl.Replay.load("rescue")
    gl.play(whole.save("done.ghoul.json")).undo()
    assert on_disk().variations[0].actions == whole.actions


def test_a_what_ifs_transcript_says_so(real):
    screen = Screen(board := gl.watch(real))
    screen.send("play-on", step=4)
    move(board)
    assert "# What if: the game did not go this way from step 5 on." in board.replay.transcript()
    assert "What if" not in board.replay.transcript(steps=(0, 4))


def test_resume_takes_secrets_off_the_air():
    move(gl.play("house-hunter", bots=[]))
    screen = Screen(board := gl.watch("last-game"))
    overlays = [board.overlay(view) for view in ("all", 3, "public")]
    screen.send("recent")
    screen.send("resume", game=0)
    assert [overlay.closed for overlay in overlays] == [True, True, False]
    board.close()


def test_notes_follow_a_save_from_a_cell_to_the_users_own_file(folder):
    board = gl.watch("house-hunter")
    board.replay.comment(1, "Before")
    board.replay.save("friday.ghoul.json")
    board.replay.comment(1, "After")
    assert [game.path for game in gl.recent()] == [folder / "friday.ghoul.json"]
    assert len(on_disk().notes(1)) == 2


def test_a_dealt_game_that_was_taken_up_again_is_not_taken_for_a_real_one():
    again = gl.Match.from_replay(gl.Match("last-game", 2, seed=1).replay)
    assert gl.play(again.replay.save("a.ghoul.json"), bots=["greedy"]).actions()
