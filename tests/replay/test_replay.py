import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ghoulash_lab as gl
from ghoulash_lab.files import bundled_names

FROZEN = Path(__file__).parent.parent / "frozen"
AWKWARD = 'Go back! </script> "é" 🧟 שלום\n--> $x$'


@pytest.fixture
def replay():
    game = gl.game("house-hunter", ghouls=3, kits=1, holes=1, debris=1, map="open")
    match = gl.Match(game, seed=1, names=["Zoë", "<b>"])
    match.play_out(["greedy", "greedy"])
    return match.replay


def branch(replay, step, seed):
    match = gl.Match.from_replay(replay, step, seed=seed)
    match.play_out(["random", "random"])
    return match.replay


def test_a_saved_replay_opens_whole(replay, tmp_path):
    replay.comment(12, AWKWARD)
    replay.comment(12, "There is a kit next door", view=1)
    replay.mark(13, "?!")
    replay.arrow(14, "0:1", "0:23")
    replay.add_variation(branch(replay, 15, 1))
    path = replay.save(tmp_path / "a.ghoul.json")
    loaded = gl.Replay.load(path)
    assert (loaded.game, loaded.names, loaded.seed) == (replay.game, ("Zoë", "<b>"), 1)
    assert (loaded.actions, loaded.result) == (replay.actions, replay.result)
    assert loaded.game.assumptions == replay.game.assumptions
    assert loaded.notes(12, "all")[0].text == AWKWARD
    assert loaded.save(tmp_path / "b.ghoul.json").read_bytes() == path.read_bytes()


def test_a_note_reaches_only_the_views_that_it_is_fit_for(replay):
    for view in ("public", 0, 1, "all"):
        replay.comment(5, str(view), view=view)
    read = {view: [n.text for n in replay.notes(5, view)] for view in ("public", 0, "all")}
    assert read == {"public": ["public"], 0: ["public", "0"], "all": ["public", "0", "1", "all"]}


def test_variations_are_branches_that_leave_the_main_line_alone(replay, tmp_path):
    main, first = replay.actions, branch(replay, 15, 1)
    second = branch(first, 20, 2)
    second.comment(len(second), "the end of a branch")
    for line in (first, second, first):
        replay.add_variation(line)
    loaded = gl.Replay.load(replay.save(tmp_path / "tree.json"))
    assert loaded.actions == main
    assert [line.actions for line in loaded.variations] == [first.actions, second.actions]
    assert loaded.variations[1].notes(len(second), "all")[0].text == "the end of a branch"


def test_the_file_holds_the_data_and_the_seed_is_only_a_note(replay, tmp_path):
    document = json.loads(replay.save(tmp_path / "a.json").read_text("utf-8"))
    document["seed"] = 999
    document["options"]["map"]["value"] = "a map that has since been removed"
    (tmp_path / "a.json").write_text(json.dumps(document), "utf-16")
    assert gl.Replay.load(tmp_path / "a.json").log("all") == replay.log("all")


def test_a_long_game_saves_and_loads(tmp_path):
    match = gl.Match(gl.game("house-hunter", ghouls=1, kits=0, holes=0, debris=0, turn_cap=9999))
    for action in ["hide ghoul 50", "hide ghoul 50", "start 1", *["go 2", "go 1"] * 1500]:
        match.play(action)
    assert len(gl.Replay.load(match.replay.save(tmp_path / "long.json"))) == 3003


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "not whole JSON .line"),
        (lambda text: "", "it is empty"),
        (lambda text: "[" * 100_000, "nested too"),
        (lambda text: '{"cells": []}', "not a replay"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "is 99, .* Upgrade"),
        (lambda text: text.replace('"revision": 1', '"revision": 99'), "is 99, .* Upgrade"),
        (lambda text: text.replace('"seed"', '"sed"'), "unknown field 'sed'"),
        (lambda text: text.replace('"seed": 1', '"seed": 1, "seed": 2'), "stands twice"),
        (lambda text: text.replace('"kits"', '"kats"'), "no option 'kats'"),
        (lambda text: text.replace('"parent": 4,', '"parent": 9,'), "node 5: parent must be"),
        (lambda text: text.replace('0, "seat": 0', '0, "seat": 1'), "node 1: .* not player 2"),
        (lambda text: text.replace('"start ', '"start 5'), "node 13: Cannot play 'start 5"),
    ],
)
def test_a_damaged_file_names_the_cause(replay, tmp_path, damage, message):
    path = replay.save(tmp_path / "bad.json")
    path.write_text(damage(path.read_text("utf-8")), "utf-8")
    with pytest.raises(gl.FileError, match=f"bad.json: .*{message}"):
        gl.Replay.load(path)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 200) | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


@settings(max_examples=150)
@given(data=st.data(), value=ANY_JSON)
def test_any_damaged_field_gives_only_our_own_error(tmp_path_factory, data, value):
    document = part = json.loads((FROZEN / "house-hunter.ghoul.json").read_text("utf-8"))
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and part[key] and data.draw(st.integers(0, 5))):
            break
        part = part[key]
    part[key] = value
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_text(json.dumps(document))
    try:
        loaded = gl.Replay.load(path)
    except gl.FileError as error:
        assert "fuzzed.json" in str(error)
    else:
        assert gl.Replay.load(loaded.save(path)).actions == loaded.actions


def test_a_failed_save_leaves_the_old_file_whole(replay, tmp_path, monkeypatch):
    path = tmp_path / "a.json"
    path.write_text("old")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(gl.FileError, match="no space left"):
        replay.save(path, overwrite=True)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda r: r.comment(999, "x"), "step must be a whole number from 0 to"),
        (lambda r: r.comment(1, ""), "A comment must be text"),
        (lambda r: r.comment(1, "\ud800"), "half of a character"),
        (lambda r: r.mark(1, "good"), "Unknown verdict"),
        (lambda r: r.arrow(1, "0:1", "0:99"), "Unknown place '0:99'"),
        (lambda r: r.add_variation(gl.Match("house-hunter").replay), "other options"),
        (lambda r: r.save("notes.ipynb"), "End its name with .ghoul.json"),
        (lambda r: r.save("no/such/folder/a.json"), "Cannot write"),
        (lambda r: gl.Replay.load("house-huntr"), "Did you mean 'house-hunter'"),
        (lambda r: gl.Replay.load("."), "not a file"),
        (lambda r: gl.Replay.load(None), "name of a file"),
    ],
)
def test_bad_input(replay, call, message):
    with pytest.raises(gl.GhoulashError, match=message):
        call(replay)
    assert replay.notes(1, "all") == []


@pytest.mark.parametrize("name", bundled_names("replays", ".ghoul.json"))
def test_a_bundled_replay_is_a_whole_game_and_comes_analysed(name):
    replay = gl.Replay.load(name)
    assert replay.result.winners
    assert replay.analysis().steps["step"].max() == len(replay)


@pytest.mark.parametrize("path", sorted(FROZEN.glob("*.ghoul.json")), ids=lambda path: path.name)
def test_a_frozen_replay_still_tells_the_same_story(path):
    """Frozen files are added to and never regenerated."""
    replay = gl.Replay.load(path)
    expected = json.loads(path.with_suffix("").with_suffix(".expected.json").read_text("utf-8"))
    lines = [replay, *replay.variations]
    found = {
        "steps": [len(line) for line in lines],
        "results": [repr(line.result) for line in lines],
        "notes": [
            repr(note) for step in range(len(replay) + 1) for note in replay.notes(step, "all")
        ],
    }
    # Some files also record more, for the tests of the part that they were frozen for.
    assert found == {key: expected[key] for key in found}


def test_a_name_is_a_view_wherever_a_seat_is():
    match = gl.Match("last-game", players=2, names=["Ana", "all"], seed=1)
    replay = match.replay
    assert match.view(" ana").viewer == replay.view(0, "Ana").viewer == 0
    assert match.view("all").viewer == "all"
    replay.comment(0, "Mine", view="Ana")
    assert [note.view for note in replay.notes(0, "Ana")] == [0]
    assert replay.transcript("Ana") == replay.transcript(0)
    with pytest.raises(gl.OptionError, match=r"not 'Anna'\. A name will do: 'Ana', 'all'"):
        replay.log("Anna")
