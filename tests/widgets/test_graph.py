"""Win chances with no analysis, and the bots that the board tells the odds about."""

import json

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.last_game.odds import live
from ghoulash_lab.replay.film import film
from ghoulash_lab.roster import TrainedBot
from tests.widgets.screen import Screen

DUEL = gl.game("last-game", players=2, goal=3)
HABITS = "greedy:boldness=cautious:challenge=last-chance:hinder=weakest:keep=attacks"


def played(steps=1000):
    match = gl.Match(DUEL, seed=1)
    while match.result is None and match.step < steps:
        match.play(match.ask("greedy"))
    return match


def estimates(replay, view="public"):
    views = (replay.view(step, view) for step in range(len(replay) + 1))
    return [pytest.approx(DUEL.bots.estimate(each), abs=1e-4) for each in views]


def graph_on(screen):
    chances = []
    for news in filter(None, (message.get("graph") for message in screen.messages)):
        chances[news["from"] :] = news["chances"]
    return chances


def reviews(replay, view="public"):
    return [frame.get("review") for frame in Screen(gl.watch(replay, view)).heading["frames"]]


@pytest.mark.parametrize("table", [{}, {"bots": []}])
def test_the_graph_in_play_is_the_publics_and_follows_an_undo(table):
    screen = Screen(board := gl.play(DUEL, seed=1, **table))
    assert screen.film["graph"] is None
    screen.send("graph", shown=True)
    for _ in range(8):
        board.play(board.actions()[-1])
    board.undo()
    board.play(board.actions()[0])
    assert graph_on(screen) == estimates(board.replay)
    assert graph_on(screen) != estimates(board.replay, 0)
    assert screen.send("graph", shown=False)["graph"] is None


def test_a_real_game_has_a_graph_and_a_game_with_no_estimate_has_none():
    screen = Screen(board := gl.play(DUEL, at_table=True))
    screen.send("graph", shown=True)
    board.play(board.actions()[0])
    assert graph_on(screen) == estimates(board.replay)
    other = Screen(gl.play("house-hunter"))
    assert not other.heading["estimated"]
    assert other.send("graph", shown=True)["graph"] is None


def test_a_replay_opens_with_the_graph_that_an_analysis_then_stores(tmp_path):
    replay = played(14).replay
    before = reviews(replay, 0)
    assert [review["chances"] for review in before] == estimates(replay, 0)
    assert "Only an analysis" in before[0]["method"]
    assert "analysis" not in replay.save(tmp_path / "a.json").read_text(encoding="utf-8")
    after = reviews(gl.Replay.load(gl.annotate(replay, playouts=20).save(tmp_path / "b.json")), 0)
    assert [review["chances"] for review in after] == [review["chances"] for review in before]
    assert "expert bots" in after[0]["method"]
    assert after[0]["method"] in " ".join(str(replay.analysis()).split())


def test_an_analysis_that_names_no_bots_is_from_greedy_and_is_not_carried_on(tmp_path):
    file = gl.annotate(played(6), playouts=20).save(tmp_path / "a.json")
    document = json.loads(file.read_text(encoding="utf-8"))
    del document["nodes"][-1]["analysis"]
    file.write_text(json.dumps(document), encoding="utf-8")
    assert reviews(gl.Replay.load(file))[-1]
    for node in document["nodes"][:-1]:
        del node["analysis"]["bots"]
    file.write_text(json.dumps(document), encoding="utf-8")
    first, *_, last = reviews(gl.Replay.load(file))
    assert "greedy bots" in first["method"]
    assert last is None


def test_the_graph_layout_holds_no_secret_and_no_later_step(tmp_path):
    def picture(replay, view):
        file = gl.export(replay, tmp_path / "a.svg", view, step=10, layout="graph")
        return file.read_text(encoding="utf-8")

    whole = played().replay
    assert picture(whole, "all") == picture(played(10).replay, "public")
    assert f">{DUEL.bots.estimate(whole.view(10))[0]:.0%}<" in picture(whole, 0)
    with gl.watch(whole, "all").overlay("all", layout="graph") as overlay:
        assert overlay.viewer == "public"
    with pytest.raises(gl.OptionError, match="no live graph"):
        gl.play("house-hunter").overlay(layout="graph")


@pytest.fixture
def styles(monkeypatch):
    """Those of each view that is drawn with no battle under way."""
    seen = []
    monkeypatch.setattr(live, "best_discard", lambda view: seen.append(view.styles))
    return seen


def test_the_odds_are_told_the_bots_in_play_after_a_save_and_in_a_what_if(styles, tmp_path):
    board = gl.play(DUEL, [HABITS], seed=1)
    assert board.replay.names == ("Player 1", "Greedy")
    board.play(board.actions()[0])
    file = board.replay.save(tmp_path / "a.json")
    for opening in (gl.play, gl.watch):
        styles.clear()
        screen = Screen(opening(file))
        assert (None, HABITS) in styles
    screen.send("what-if", step=len(board.replay))
    assert styles[-1] == (None, "expert")


def test_a_bot_that_a_file_cannot_hold_is_asked_for_again_and_counts_as_a_person(styles, tmp_path):
    trained = TrainedBot("last-game", DUEL.bots.learner.shipped(), "")
    file = gl.play(DUEL, [trained], seed=1).replay.save(tmp_path / "a.json")
    with pytest.raises(gl.OptionError, match="Your own bot trained"):
        gl.play(file)
    styles.clear()
    list(film(gl.Replay.load(file), 0))
    assert set(styles) == {(None, None)}
    assert gl.play(file, [trained]).replay.names[1] == "Trained"
