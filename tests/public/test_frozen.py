"""What users store opens for good. tests/replay and tests/studies also play each frozen file."""

import json
import re
import shutil

import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom
from tests.public import freeze
from tests.public.freeze import FROZEN

GAMES = dict(freeze.games())
FREEZE = "Run `python -m tests.public.freeze`, and commit what it writes."
KEEP = """
Transcripts, box files and scenarios name only what they change, so they rest on the bundled options
and maps. Do not regenerate a frozen file.
- To improve a value or a map, put it back, and add the better one under a new name: a map, a
  catalog id, or an option that selects it.
- A new option needs the old behaviour as `formerly` in data/. If its default differs from that, it
  needs `since` too, which names a new revision of the rules.
"""


@pytest.mark.parametrize("game", gl.list_games())
def test_every_game_has_a_frozen_replay_and_study(game):
    assert (FROZEN / f"{game}-usual.ghoul.json").exists(), FREEZE
    assert (FROZEN / f"{game}.study.parquet").exists(), FREEZE


@pytest.mark.parametrize("name", GAMES)
def test_a_game_or_a_file_means_what_it_meant_and_plays_the_same(name):
    replay = gl.Replay.load(FROZEN / f"{name}.ghoul.json")
    today, revision = GAMES[name], replay.game.revision
    then = type(today)(today.id, today.facts.as_of(revision), revision)
    assert then.options == replay.game.options, KEEP
    match = gl.Match(then, seed=replay.seed)
    for action in replay.actions:
        match.play(action)
    assert match.result.winners
    assert match.result == replay.result


@pytest.mark.parametrize("game", freeze.SAMPLERS)
def test_a_stored_seed_deals_the_same_afresh(game):
    """The actions after each deal are legal only in the world that it gave."""
    text = (FROZEN / f"{game}-fresh.txt").read_text("utf-8")
    gl.Replay.from_transcript(text)
    with pytest.raises(gl.TranscriptError):
        gl.Replay.from_transcript(re.sub(r"(?m)^fresh.*", r"\g<0>1", text))


def test_the_bundled_maps_stay_as_they_are():
    frozen, today = json.loads(freeze.MAPS.read_text("utf-8")), freeze.bundled_maps()
    assert {name: today.get(name) for name in frozen} == frozen, KEEP
    assert today.keys() == frozen.keys(), FREEZE


def test_a_typed_transcript_opens_whole():
    replay = gl.Replay.load(FROZEN / "typed.txt")
    assert (len(replay), replay.names, replay.times) == (12, ("Blue", "Orange"), {5: 65.0})
    assert (replay.result.winner, replay.result.reason, replay.result.turns) == (0, "goal", 3)
    assert [hunter.wounds for hunter in replay.view(12).hunters] == [1, 1]
    notes = [note for step in range(13) for note in replay.notes(step, "all")]
    assert [(type(note).__name__, note.view) for note in notes] == [
        *(("Comment", "public"), ("Mark", "public"), ("Bookmark", "public")),
        *(("Comment", 1), ("Arrow", "public"), ("Arrow", "all")),
    ]


def test_a_saved_transcript_plays_the_same_game_as_its_replay():
    told, saved = (gl.Replay.load(FROZEN / name) for name in ("box.txt", "box.ghoul.json"))
    assert told.game.options == saved.game.options, KEEP
    assert (told.actions, told.log("all"), told.result) == (
        saved.actions,
        saved.log("all"),
        saved.result,
    )


def test_a_class_sheet_and_its_codes_read_the_same():
    choices = classroom.read_choices(FROZEN / "class.csv")
    assert choices["zone"].to_list() == [3, 1, 4, *[3, 1, 4, 1, 5, 2, 6, 5, 3, 5]]
    assert choices["entry"].n_unique() == 4


def test_a_game_left_in_play_goes_on_with_its_bot_and_keeps_its_what_if(tmp_path):
    board = gl.play(shutil.copy(FROZEN / "left-in-play.json", tmp_path))
    assert (board.step, [len(line) for line in board.replay.variations]) == (3, [4])
    assert board._session.mode.seats == (None, "greedy")


def test_a_trained_bot_opens_whole_and_plays(tmp_path):
    bot = gl.bot(FROZEN / "trained.bot.json")
    before, after = (
        json.loads(file.read_text("utf-8"))
        for file in (FROZEN / "trained.bot.json", bot.save(tmp_path / "again.bot.json"))
    )
    assert after == before
    assert gl.Match(gl.game("last-game", players=2), seed=0).play_out([bot, "greedy"]).winners
