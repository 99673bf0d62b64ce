"""Files that were stored before an option existed. Here `hole_turns` plays the newcomer."""

import json
from dataclasses import replace

import pytest

import ghoulash_lab as gl
from ghoulash_lab import catalog
from ghoulash_lab.engine.facts import _labelled
from ghoulash_lab.studies import storage

OLD_RULES = gl.game("house-hunter", hole_turns=0)


@pytest.fixture
def newer_release(monkeypatch):
    usual = gl.game("house-hunter")
    newcomer = replace(usual.facts["hole_turns"], formerly=0)
    today = type(usual)(usual.id, usual.facts.plus(newcomer))
    return lambda: monkeypatch.setattr(catalog, "_bundled", lambda _: today)


def test_data_says_what_an_option_formerly_was():
    entry = {"value": 2, "provenance": "printed", "formerly": 0}
    assert [(f.value, f.formerly) for f in _labelled({"flares": entry}, "", {})] == [(2, 0)]


def test_an_old_replay_is_played_by_the_old_rule(tmp_path, newer_release):
    match = gl.Match(OLD_RULES, seed=1)
    match.play_out(["greedy"] * 2)
    file = match.replay.save(tmp_path / "old.ghoul.json")
    document = json.loads(file.read_text())
    del document["options"]["hole_turns"]
    file.write_text(json.dumps(document))
    with pytest.raises(gl.GhoulashError, match="'hole_turns' is missing"):
        gl.Replay.load(file)

    newer_release()
    replay = gl.Replay.load(file)
    assert replay.log("all") == match.log("all")
    assert "0 turns lost in a Hole (inferred)" in map(str, replay.game.assumptions)


def test_an_old_study_is_played_by_the_old_rule(tmp_path, monkeypatch, newer_release):
    study = gl.simulate(OLD_RULES, bots="greedy", games=2, seed=0, workers=1)
    describe = storage.describe

    def as_it_was(design):
        header = describe(design)
        del header["options"]["hole_turns"]
        return header

    monkeypatch.setattr(storage, "describe", as_it_was)
    study.save(tmp_path / "old.parquet")
    newer_release()
    assert gl.Study.load(tmp_path / "old.parquet").replay(1).result == study.replay(1).result
