"""How long each refusal takes is measured by `tests/benchmarks/bench_limits.py`."""

import pytest

import ghoulash_lab as gl
from tests.files.excess import CASES, room
from tests.files.samples import FEW_THINGS


@pytest.mark.parametrize("name", CASES)
def test_too_much_is_refused_in_a_short_message(name, tmp_path):
    said, case = CASES[name]
    attempt = case(tmp_path)
    with pytest.raises(gl.GhoulashError, match=said) as refusal:
        attempt()
    assert len(str(refusal.value)) < 600
    for file in tmp_path.iterdir():
        file.unlink()


@pytest.mark.parametrize("suffix", [".ghoul.json", ".txt"])
def test_a_game_at_the_limits_can_be_saved_and_opened(suffix, tmp_path):
    game = gl.game(
        "house-hunter", drawing=room(60, 60, 16), map="m" * 9999, title="t" * 200, **FEW_THINGS
    )
    saved = gl.Match(game, seed=0).replay.save(tmp_path / f"large{suffix}")
    assert gl.Replay.load(saved).game.options == game.options


def test_a_study_of_the_shortest_games_is_not_taken_for_a_false_claim(tmp_path):
    game = gl.game("house-hunter", drawing=room(1, 1), ghouls=1, kits=0, holes=0, debris=0, zones=1)
    study = gl.simulate(game, games=600, seed=0, workers=1)
    assert gl.Study.load(study.save(tmp_path / "short.parquet")).games.equals(study.games)
