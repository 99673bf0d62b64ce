import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.last_game.drawing.advice import percent
from ghoulash_lab.games.last_game.odds.live import GHOULS, outlook
from ghoulash_lab.games.last_game.odds.survival import Run


def opening(**options):
    return gl.Match(gl.game("last-game", players=2, **options), seed=1)


def spoken(match, viewer):
    scene = match.game.drawing.draw(match.view(viewer), Stage(match.names))
    return {sprite.key: sprite.label for sprite in scene.sprites}


@pytest.mark.parametrize("wounds", [0, 7])
def test_the_outlook_is_that_of_the_questions(wounds):
    view = opening().view(0)
    lake, gray = view.table.players
    view.table.players = lake._replace(wounds=wounds), gray
    curve = odds.battles_to_death(ghouls=GHOULS, wounds=wounds, opponents="gray")
    assert list(outlook(view).death) == [curve[n].exact for n in range(1, GHOULS + 1)]
    assert outlook(view).fresh_hand == odds.fresh_hand(opponents="gray").exact


def test_one_count_serves_a_whole_game(monkeypatch):
    match = opening(turn_cap=60)
    outlook(match.view(0))
    monkeypatch.delattr(Run, "survivors")
    curves = set()
    while match.result is None:
        if coming := outlook(match.view(0)):
            curves.add(coming.death)
        match.play(match.ask("greedy" if match.actor else "random"))
    assert len(curves) > 1


def test_the_board_shows_it_while_replenishing_or_waiting_but_not_in_public():
    match = opening()
    while match.view().phase != "replenish":
        match.play(match.actions()[0])
    mover, waiter = match.actor, 1 - match.actor
    for seat, part in ((mover, "stage discard"), (waiter, "stage fresh")):
        labels, coming = spoken(match, seat), outlook(match.view(seat))
        assert percent(coming.fresh_hand) in labels[part].partition("fresh hand")[2]
        figures = ", ".join(map(percent, coming.death))
        assert labels["stage curve"].endswith(f"0 wounds, in the carried-hand model: {figures}")
    assert not {"stage fresh", "stage curve"} & spoken(match, "public").keys()


def test_a_curve_that_is_long_to_count_is_left_out():
    labels = spoken(opening(hand_size=12), 0)
    assert "stage fresh" in labels and "stage curve" not in labels


def test_fresh_hand_says_that_it_takes_no_view():
    with pytest.raises(gl.OptionError, match=r"takes no view.*best_discard\(view\)"):
        odds.fresh_hand(opening().view(0))
