"""A verdict says what its study could not show."""

import pytest

import ghoulash_lab as gl

QUICK = {"games": 8, "seed": 0, "workers": 1, "progress": False}
FIXED = {"bots": ["greedy", "random"], "rotate": False, **QUICK}
SHORT = gl.game("house-hunter", goal=2)
CAVEAT = "Nobody changed seats"


@pytest.mark.parametrize("game", ["rescue", gl.game("house-hunter", goal=1)])
def test_one_point_gives_no_count_of_lead_changes(game):
    finding = gl.simulate(game, **QUICK).comebacks()
    assert finding.verdict().startswith("Nobody held more than one point")
    assert not any("lead changes" in measure for measure in finding.to_polars()["measure"])


@pytest.mark.parametrize("rotate", [True, False])
def test_a_verdict_on_players_warns_if_nobody_changed_seats(rotate):
    options = FIXED | {"rotate": rotate}
    study = gl.simulate(gl.game("house-hunter", goal=2, wound_limit=3), **options)
    verdicts = [
        study.verdict("bot"),
        study.causes_of_death("bot").verdict(),
        study.survival("seat").verdict(),
        gl.sweep(SHORT, {"kits": [1, 2]}, **options).verdict(),
    ]
    assert [CAVEAT in verdict for verdict in verdicts] == [not rotate] * 4
    assert CAVEAT not in study.causes_of_death().verdict() + study.survival().verdict()


def test_like_players_need_no_rotation():
    assert CAVEAT not in gl.simulate(SHORT, rotate=False, **QUICK).verdict()


def test_a_lead_cannot_change_fewer_than_no_times():
    table = (
        gl.simulate(gl.game("last-game", goal=1), **QUICK | {"games": 16}).comebacks().to_polars()
    )
    (changes,) = table.filter(measure="mean lead changes").select("estimate", "low", "high").rows()
    assert changes == pytest.approx((0, 0, 1 - 0.025 ** (1 / 4)))
