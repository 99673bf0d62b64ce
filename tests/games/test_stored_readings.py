"""Transcripts of the pencil games, from before and after their rules were corrected.

Those of revision 1 name no revision. Most deal afresh on the way, so they also pin `sample`.
"""

import warnings

import pytest

import ghoulash_lab as gl
from tests.public.freeze import FROZEN


@pytest.mark.parametrize(
    ("name", "revision", "steps", "winner", "turns", "points"),
    [
        ("food-after-a-fight", 1, 220, 0, 35, [25, 23]),
        ("food-after-a-fight-at-a-table", 1, 51, 0, 21, [25, 19]),
        ("isotope-taken", 1, 82, 1, 12, [0, 1]),
        ("cache-with-box", 2, 157, 1, 24, [5, 20]),
        ("isotope-left", 2, 144, 0, 43, [1, 0]),
    ],
)
def test_a_transcript_keeps_its_reading(name, revision, steps, winner, turns, points):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*revision")
        replay = gl.Replay.load(FROZEN / f"{name}.txt")
    assert (replay.game.revision, len(replay)) == (revision, steps)
    assert (replay.result.winner, replay.result.turns) == (winner, turns)
    end, scorer = gl.Match.from_replay(replay).state, replay.game.scorer()
    assert [scorer.score(end, seat).points for seat in (0, 1)] == points
