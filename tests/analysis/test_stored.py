"""The analysis in the replay file."""

import json
from pathlib import Path

import pytest

import ghoulash_lab as gl
from tests.analysis.games import analysed, appraisals
from tests.rule_sets import RULE_SETS

FROZEN = Path(__file__).parents[1] / "frozen" / "last-game-analysed.ghoul.json"


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_it_survives_the_file(game_id, tmp_path):
    replay = analysed(game_id)
    assert appraisals(gl.Replay.load(replay.save(tmp_path / "a.json"))) == appraisals(replay)


def test_the_frozen_file_still_opens_and_is_written_the_same(tmp_path):
    replay = gl.Replay.load(FROZEN)
    assert replay.analysis("all").verdicts.rows() == [
        (5, 0, "concede", "??", 0.8, 0.128, "lay 1 1 2")
    ]
    assert replay.analysis(0).ledger["luck"].to_list() == pytest.approx([1.3, -1.3], abs=1e-4)
    written = json.loads(replay.save(tmp_path / "again.json").read_text(encoding="utf-8"))
    assert written["nodes"] == json.loads(FROZEN.read_text(encoding="utf-8"))["nodes"]


@pytest.mark.parametrize(
    "name", ["house-hunter", "last-game", "last-game-duel", "vast-ghoul", "vast-vile-ghoul"]
)
def test_each_sample_is_analysed_to_its_end(name):
    assert None not in appraisals(gl.Replay.load(name))


def outlook(**changes):
    return {"outlooks": [{"view": "public", "chances": [0.5, 0.5]} | changes]}


def judgement(**changes):
    return {"judgement": {"view": 0} | changes}


@pytest.mark.parametrize(
    ("node", "changes", "fault"),
    [
        (1, outlook(chances=[0.5]), "a list of 2"),
        (1, outlook(chances=[float("nan"), 0]), "from 0 to 1"),
        (1, outlook(chances=[True, 0]), "from 0 to 1"),
        (1, outlook(chances=[0.9, 0.9]), "add up to 1"),
        (1, outlook(view=0), "must hold 'public'"),
        (1, outlook(margin=[0, 0]), "Did you mean 'margins'"),
        (1, {"outlooks": {}}, "must be a list"),
        (1, {"playouts": -1}, "playouts must be"),
        (0, judgement(), "unknown field 'judgement'"),
        (1, judgement(view=1), "'public' or seat 0"),
        (1, judgement(verdict="!?"), "verdict"),
        (1, judgement(verdict="??"), "needs a better move"),
        (1, judgement(cost=0.1, margin=0.2, better="start a1"), "over its margin"),
        (1, judgement(cost=0.1, better="lay 3"), "better move is not legal"),
        (-1, outlook(), "the game ends"),
    ],
)
def test_a_wrong_analysis_is_refused_with_its_node(node, changes, fault, tmp_path):
    document = json.loads(FROZEN.read_text(encoding="utf-8"))
    document["nodes"][node]["analysis"] |= changes
    (tmp_path / "wrong.json").write_text(json.dumps(document))
    with pytest.raises(gl.FileError, match=rf"node {node % len(document['nodes'])}: .*{fault}"):
        gl.Replay.load(tmp_path / "wrong.json")
