import copy
import json
import pickle
from pathlib import Path

import pytest

import ghoulash_lab as gl
from ghoulash_lab.replay.film import first_turn
from ghoulash_lab.replay.nodes import Bookmark
from tests.rule_sets import RULE_SETS

FROZEN = Path(__file__).parent.parent / "frozen"


def branch(replay, step, length=6, **how):
    match = gl.Match.from_replay(replay, step, seed=5, **how)
    while match.step < step + length and match.actor is not None:
        match.play(match.ask("random"))
    return match.replay


def test_every_kind_of_edit_is_undone_and_redone_in_order(tmp_path):
    replay = gl.Replay.load("house-hunter")
    edits = [
        lambda: replay.comment(3, "Hm"),
        lambda: replay.bookmark(3, "Here"),
        lambda: replay.remove_note(3, Bookmark("Here", "public")),
        lambda: setattr(replay, "names", ["Ann", "Bob"]),
        lambda: replay.set_time(9, 4),
        lambda: replay.add_variation(branch(replay, 100)),
        lambda: replay.variations[0].mark(105, "??"),
        lambda: replay.promote_variation(0),
        lambda: replay.remove_variation(0),
    ]

    def saved():
        return replay.save(tmp_path / "edited.ghoul.json").read_text()

    stages = [saved()]
    for edit in edits:
        edit()
        stages.append(saved())
        assert stages[-1] != stages[-2]
    assert (len(replay), replay.result) == (106, None)
    for stage in reversed(stages[:-1]):
        replay.undo()
        assert saved() == stage
    with pytest.raises(gl.IllegalActionError, match="no edit to undo"):
        replay.undo()
    for stage in stages[1:]:
        replay.redo()
        assert saved() == stage


def test_saving_over_another_editors_work_takes_saying_so(tmp_path):
    path = gl.Replay.load("house-hunter").save(tmp_path / "shared.ghoul.json")
    ours, theirs = gl.Replay.load(path), gl.Replay.load(path)
    theirs.comment(1, "Theirs")
    theirs.save(path)
    ours.comment(1, "Ours")
    with pytest.raises(gl.FileError, match="changed elsewhere"):
        ours.save(path)
    assert gl.Replay.load(path).notes(1, "all")[0].text == "Theirs"
    ours.save(path, overwrite=True)
    assert gl.Replay.load(path).notes(1, "all")[0].text == "Ours"
    ours.add_variation(branch(ours, 100))
    with pytest.raises(gl.FileError, match="would lose"):
        ours.variations[0].save(path)


@pytest.mark.parametrize("game", RULE_SETS)
@pytest.mark.parametrize("view", [0, "public"])
def test_a_fresh_deal_keeps_what_was_known_and_survives_both_formats(game, view, tmp_path):
    replay = gl.Replay.load(game)
    step = max(70, first_turn(replay))
    match = gl.Match.from_replay(replay, step, seed=5, fresh=view)
    assert match.view(view) == replay.view(step, view)
    other = 1 if replay.game.players > 1 else "all"
    assert match.view(other) != replay.view(step, other)

    line = branch(replay, step, 25, fresh=view)
    replay.add_variation(line)
    stored = gl.Replay.load(replay.save(tmp_path / "tree.ghoul.json")).variations[-1]
    typed = gl.Replay.load(line.save(tmp_path / "line.txt"))
    assert stored.log("all") == typed.log("all") == line.log("all")
    assert gl.Replay.from_transcript(line.transcript(other)).log() == line.log()


@pytest.mark.parametrize("game", ["house-hunter", "last-game"])
def test_frozen_bookmarks_and_fresh_deals_still_open_the_same(game):
    replay = gl.Replay.load(FROZEN / f"{game}-studio.ghoul.json")
    expected = json.loads((FROZEN / f"{game}-studio.expected.json").read_text(encoding="utf-8"))
    assert replay.notes(2, "all") == [Bookmark("The start", "public")]
    assert [line.actions for line in replay.variations] == expected["actions"]
    assert [line.line[-1].seat for line in replay.variations] == expected["last seats"]
    dealt = replay.variations[0].view(expected["step"], "all")
    secrets = dealt.layouts if game == "house-hunter" else [p.hand for p in dealt.players]
    assert json.loads(json.dumps(secrets)) == expected["secrets"]


def test_a_frozen_transcript_still_opens():
    replay = gl.Replay.load(FROZEN / "last-game-studio.txt")
    assert (len(replay), replay.names) == (14, ("Ann", "Bob"))
    assert replay.notes(2, "all") == [Bookmark("The start", "public")]


def test_a_copy_is_edited_apart():
    replay = gl.Replay.load("house-hunter")
    for twin in (copy.deepcopy(replay), pickle.loads(pickle.dumps(replay))):
        twin.comment(1, "Only here")
        assert (len(twin.notes(1, "all")), replay.notes(1, "all")) == (1, [])


def test_notes_show_no_secret_unless_asked():
    replay = gl.Replay.load("house-hunter")
    replay.comment(1, "The kit is next door", view=0)
    assert (replay.notes(1), len(replay.notes(1, 0))) == ([], 1)
