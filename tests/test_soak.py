import ghoulash_lab as gl
from ghoulash_lab.games.paper.game import HouseHunter
from tests import soak


def test_every_game_has_a_share():
    assert set(soak.SHARES) == set(gl.list_games())


def test_a_failed_audit_is_counted_and_names_its_game(monkeypatch, capsys):
    def audit(self, state):
        raise AssertionError("a Ghoul has vanished")

    assert soak.soak(range(2))["house-hunter", "faults"] == 0
    monkeypatch.setattr(HouseHunter, "audit", audit)
    assert soak.soak(range(2))["house-hunter", "faults"] == 2
    assert "Game 1, Game('house-hunter')" in capsys.readouterr().out
