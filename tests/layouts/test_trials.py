"""The intervals of the danger map."""

import pytest

import ghoulash_lab as gl


def test_searches_that_all_agree_still_leave_an_interval():
    game = gl.game("house-hunter", ghouls=1, kits=0, holes=0, debris=0)
    rooms = gl.layouts.danger(game, searchers=["rows"], searches=10, seed=1).to_polars()
    unhurt = rooms.filter(wounds=0)
    assert unhurt["wounds_high"].min() == pytest.approx(15 * (1 - 0.025**0.1))
    assert (rooms["carried_high"].drop_nulls() > 0).all()
