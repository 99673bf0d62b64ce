"""The calls that the design fixes, as it writes them, with smaller runs."""

from fractions import Fraction

import ghoulash_lab as gl
from ghoulash_lab import odds


def test_exact_odds():
    p = odds.beat_ghoul("3 3 2", strength=5, character="lake", opponents=1)
    assert (p.exact, float(p)) == (Fraction(191753, 756700), 191753 / 756700)
    assert p.explain() and p.assumptions and p.simulate(10_000, seed=1).agrees
    deck = {"1": 10, "2": 8, "3": 6, "other": 26}
    assert (
        odds.beat_ghoul(
            "3 3 2 parry", strength=6, combat=1, opponents=3, challenge="first", deck=deck
        )
        > 0
    )
    d = odds.weak_spot(hider=[30, 25, 15, 10, 10, 10])
    assert (d[0], d.mean(), d.at_least(3)) == (Fraction(3, 10), Fraction(7, 4), Fraction(3, 10))
    assert (d.to_polars().height, d.to_scipy().mean()) == (6, 1.75)
    curve = odds.wounds_to_death(ghouls=12, wounds=0, limit=15)
    assert curve[6] == Fraction(4249, 7776)
    assert d.plot().axes and curve.plot().axes
    assert round(odds.sweep("house-hunter", policy="best").win, 9) == 0.849018455
    assert round(odds.race("house-hunter"), 9) == 0.513593543


def test_matches_boards_and_broadcast(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    short = gl.game("house-hunter", ghouls=8, kits=3, holes=5, debris=5, goal=6, map="open")
    assert gl.Match(short).game.options["goal"] == 6
    match = gl.Match("last-game", players=3, seed=1)
    before = match.actor, match.view(0)
    match.play(match.actions()[0])
    match.undo()
    assert (match.actor, match.view(0), match.result, len(match.replay)) == (*before, None, 0)

    board = gl.play("house-hunter", bots=["greedy"], seed=1)
    while board.step < 70:
        board.play(board.actions()[0])
    board.replay.save("friday.ghoul.json")
    replay = gl.Replay.load("friday.ghoul.json")
    replay.comment(12, "Should have gone back for the kit")
    assert (len(replay), replay.result) == (board.step, None)
    assert gl.watch(replay, view="public").replay is replay
    assert gl.annotate(replay) is replay
    page = gl.export(replay, "friday.html", view="public")
    assert "Should have gone back for the kit" in page.read_text("utf-8")


def test_balance():
    study = gl.simulate("last-game", bots=["greedy"] * 4, games=20, seed=0, workers=2)
    assert {"game", "seat", "bot", "won", "reason", "turns"} <= set(study.games.columns)
    assert (study.games.height, study.win_rates(by="seat").height) == (80, 4)
    assert study.plot().axes and study.replay(17).result
    shorter = gl.game("last-game", goal=8)
    assert gl.compare("last-game", shorter, bots=["greedy"] * 2, games=20, seed=0).verdict()


def test_numpy_arrays_and_booleans_are_taken_for_lists_and_switches():
    import numpy as np

    game = gl.game("last-game", seats=np.array(["zone", "gray"]), players=np.int64(2))
    plain = gl.game("last-game", seats=["zone", "gray"], players=2)
    bots = np.array(["greedy", "random"])
    study = gl.simulate(game, bots, 4, seed=0, rotate=np.True_, progress=np.False_, workers=1)
    assert study.games.equals(gl.simulate(plain, ["greedy", "random"], 4, seed=0, workers=1).games)
    assert study.win_rates(by=np.array(["bot"])).equals(study.win_rates(by="bot"))
    board = gl.play(game, bots[:1], names=np.array(["Ann", "Bob"]), at_table=np.False_)
    assert gl.watch(board.replay, spoilers=np.False_).spoilers is False
