import pytest

import ghoulash_lab as gl
from ghoulash_lab.replay.nodes import Bookmark, Comment

TYPED = """game: house-hunter
hide unknown
hide unknown
start 1 | ghoul
spot unknown
fire 1 | miss
fire 2 | miss
    comment: So close
    time: 12
fire 3 | miss
fire 4 | hit
    bookmark: At last
start 10 | hole
"""


@pytest.fixture
def replay():
    return gl.Replay.from_transcript(TYPED)


def test_later_steps_stay_with_their_notes_and_variations(replay, tmp_path):
    other = gl.Match.from_replay(replay, 7, at_table=True)
    other.play("fire 5", seen="shot: hit")
    replay.add_variation(other.replay)
    correction = replay.correct(5, "fire 6", seen="miss")
    assert (correction.kept, correction.first_illegal) == (4, None)
    saved = gl.Replay.load(replay.save(tmp_path / "a.ghoul.json"))
    assert (
        saved.transcript()
        == gl.Replay.from_transcript(TYPED.replace("fire 1", "fire 6")).transcript()
    )
    assert [line.actions[4:] for line in saved.variations] == [
        ["fire 6", "fire 2", "fire 3", "fire 5"]
    ]
    replay.undo()
    assert replay.actions[4] == "fire 1"


def test_the_first_step_that_is_no_longer_legal_is_named_and_nothing_is_lost(replay, tmp_path):
    before = replay.actions
    correction = replay.correct(5, "fire 3", seen=["miss"])
    assert (correction.kept, correction.first_illegal) == (1, 7)
    assert "fire 3" in correction.reason
    saved = gl.Replay.load(replay.save(tmp_path / "a.ghoul.json"))
    assert saved.actions[4:] == ["fire 3", "fire 2"]
    assert (saved.notes(6), saved.times) == ([Comment("So close", "public")], {6: 12})
    [old] = saved.variations
    assert (old.actions, old.notes(8)) == (before, [Bookmark("At last", "public")])


def test_a_step_that_passes_to_another_player_is_not_given_to_them(replay):
    assert replay.correct(5, "fire 1", seen="hit").first_illegal == 6


@pytest.mark.parametrize(("step", "action"), [(5, "fire 9"), (5, "fire 6"), (0, "start 1"), (5, 6)])
def test_a_refused_correction_changes_nothing(replay, step, action):
    with pytest.raises(gl.GhoulashError):
        replay.correct(step, action)
    assert replay.transcript() == gl.Replay.from_transcript(TYPED).transcript()


def test_the_same_step_again_is_no_edit(replay):
    assert replay.correct(5, "fire 1", seen="miss").kept == 4
    with pytest.raises(gl.IllegalActionError, match="no edit"):
        replay.undo()


def test_a_second_try_brings_back_the_steps_that_the_first_cut_off(replay):
    assert replay.correct(5, "fire 3", seen="miss").first_illegal == 7
    assert replay.correct(5, "fire 6", seen="miss").kept == 4
    assert (len(replay), replay.variations, replay.times) == (9, [], {6: 12})
