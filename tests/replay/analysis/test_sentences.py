"""What an analysis says agrees with its graph, and names players."""

import re

import pytest

import ghoulash_lab as gl
from ghoulash_lab.language import speaking
from ghoulash_lab.replay.film import film

SAMPLES = ["house-hunter", "last-game", "last-game-duel", "vast-ghoul"]


def swings(replay, view):
    return [shot.swing for shot in film(replay, view, drawn=range(0))]


@pytest.mark.parametrize("view", [0, "all"])
@pytest.mark.parametrize("name", SAMPLES)
def test_every_figure_is_one_that_the_graph_shows(name, view):
    judged = [swing for swing in swings(gl.Replay.load(name), view) if swing.ruling]
    assert judged
    for swing in judged:
        assert not ("gives up" in swing.line and "’s chance" in swing.line)
        for cost, margin in re.findall(r"gives up (\d+)%(?: ± (\d+))?", swing.line + swing.ruling):
            assert -100 * swing.changes[swing.actor] == pytest.approx(
                int(cost), abs=int(margin or 0) + 1
            )


def test_a_cost_is_given_where_the_graph_falls_by_it():
    replay = gl.Replay.load("last-game-duel")
    own, everything = swings(replay, 0), swings(replay, "all")
    assert (
        "on p12 gives up 4% ± 2% of win chance." in swings(gl.Replay.load("last-game"), 0)[1].ruling
    )
    assert own[88].line.endswith("to a2. Blue’s chance falls from 80% to 65%.")
    assert "ending the turn gives up 22% ± 6% of win chance." in everything[88].ruling
    assert own[88].ruling == (
        "Blunder by Blue: ending the turn. Better was moving the token on a7 to a2."
    )
    assert own[11].line.endswith("Even so, Blue’s chance rises from 46% to 48%.")


@pytest.mark.parametrize("lang", ["en", "es"])
def test_players_are_named_and_not_their_characters(lang):
    replay = gl.Replay.load("last-game")
    with speaking(lang):
        said = " ".join(swing.line for swing in swings(replay, "all")[1:])
    assert "Orange" in said
    assert not re.search("Lake|Gray|Zone|Cornealius", said)


def test_a_player_may_have_the_name_of_anothers_character():
    replay = gl.Replay.load("last-game-duel")
    replay.names = ["Gray", "Ana"]
    line = swings(replay, 0)[79].line
    assert line.startswith("Gray plays Steal against Ana. Mistake by Gray: playing Steal on Ana.")
