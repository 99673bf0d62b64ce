import pytest

import ghoulash_lab as gl


@pytest.mark.parametrize("name", ["house-hunter", "rescue", "city"])
def test_a_miss_takes_a_zone_away_until_the_battle_ends(name):
    match, missed, battles = gl.Match(name, seed=1), set(), 0
    while battles < 3:
        assert match.view().zones_left == sorted({1, 2, 3, 4, 5, 6} - missed)
        action = match.ask("greedy")
        match.play(action)
        if action.startswith(("fire", "stab")):
            missed.add(int(action.split()[1]))
            if match.view().phase not in ("fire", "fight"):
                missed, battles = set(), battles + 1
    assert match.view().zones_left == [1, 2, 3, 4, 5, 6]
