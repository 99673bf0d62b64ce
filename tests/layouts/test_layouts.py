import doctest
from random import Random
from xml.etree import ElementTree

import pytest

import ghoulash_lab as gl
from ghoulash_lab import layouts, odds
from ghoulash_lab.games.paper.annealing import Model, Routes
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.games.paper.searchers import STYLES, Searcher, search
from ghoulash_lab.layouts import Layout

CORRIDOR = ["+---" * 6 + "+", "| S" + " " * 21 + "|", "+---" * 6 + "+"]
TINY = gl.game("house-hunter", drawing=CORRIDOR, ghouls=2, kits=1, holes=0, debris=0, wound_limit=6)


def test_a_layout_is_rebuilt_by_its_repr():
    layout = layouts.at_random(seed=1)
    assert eval(repr(layout)) == layout != layouts.at_random(seed=2)
    assert ElementTree.fromstring(layout._repr_svg_()).tag.endswith("svg")
    assert doctest.testmod(layouts).failed == 0


@pytest.mark.parametrize(
    ("rooms", "words"),
    [
        ({"ghouls": [1], "kits": [3]}, "asks for 2 rooms in ghouls"),
        ({"ghouls": [1, 2], "kits": [2]}, "Room 2 in kits already holds a Ghoul"),
        ({"ghouls": [1, 7], "kits": [2]}, "from 1 to 6, not 7"),
        ({"ghouls": "12", "kits": [3]}, "must be a list of rooms"),
        ({"gouls": [1, 2]}, "Did you mean 'ghouls'"),
    ],
)
def test_the_briefing_is_enforced(rooms, words):
    with pytest.raises(gl.OptionError, match=words):
        Layout(TINY, **rooms)


def test_a_layout_goes_into_a_match_a_board_and_a_bot():
    mine, theirs = layouts.at_random(seed=1), layouts.at_random(seed=2)
    board = gl.play(bots=[theirs.bot("learner", seed=1)], seed=1)
    mine.hide_in(board)
    assert board.replay.view(board.step, "all").layouts == (theirs.rooms, mine.rooms)
    with pytest.raises(gl.IllegalActionError, match="before its hider"):
        mine.hide_in(board)
    with pytest.raises(gl.OptionError, match="another grid or Briefing"):
        mine.hide_in(gl.Match(TINY))
    games = [gl.Match("house-hunter", seed=1) for _ in range(2)]
    for match in games:
        assert not match.play_out([mine.bot(seed=1), theirs.bot(seed=2)]).truncated
    assert games[0].replay.actions == games[1].replay.actions


@pytest.mark.parametrize("name", STYLES)
def test_each_searcher_covers_the_house_by_legal_moves(name):
    game = gl.game("house-hunter")

    def in_text(view, legal, rng, searcher=Searcher(STYLES[name])):  # noqa: B008
        return game.text(searcher(view, legal, rng))

    assert len(search(game, {}, in_text, Random(1)).carried) == 80


def test_danger_agrees_with_the_exact_odds_in_a_corridor():
    layout = Layout(TINY, ghouls=[2, 3], kits=[6])
    danger = layouts.danger(layout, searchers="rows", searches=2000, seed=1)
    rooms = danger.to_polars().rows_by_key("room", named=True, unique=True)
    dead = float(odds.wounds_to_death(2, limit=6)[2])
    assert danger.finishes.interval[0] < 1 - dead < danger.finishes.interval[1]
    assert rooms[3]["deaths_low"] < dead < rooms[3]["deaths_high"]
    assert rooms[2]["wounds_low"] < 2.5 < rooms[2]["wounds_high"]
    assert rooms[3]["carried"] == rooms[2]["wounds"]
    assert (rooms[2]["deaths"], rooms[4]["entered"], rooms[4]["carried"]) == (0, 0, None)
    assert "95% intervals within" in danger.map("deaths", theme="dark")
    assert "<svg" in danger._repr_html_() and danger.plot().axes[0].has_data()


def test_the_quick_model_agrees_with_the_exact_odds_in_a_corridor():
    model = Model(TINY.scenario, [Routes([range(1, 7)] * 4000, thrifty=False)], seed=1)
    assert model.score({1: Mark.GHOUL, 2: Mark.KIT, 3: Mark.GHOUL}) == 1
    alive = 1 - float(odds.wounds_to_death(2, limit=6)[2])
    assert model.score({1: Mark.GHOUL, 2: Mark.GHOUL, 3: Mark.KIT}) == pytest.approx(
        alive, abs=0.02
    )


def test_the_hardest_layout_beats_random_ones_on_searchers_it_never_met():
    found = layouts.hardest(tries=900, searches=25, seed=1)
    assert list(found.danger.by_searcher) == ["columns", "spiral", "ripple", "wanderer"]
    assert found.danger.finishes.interval[1] < found.baseline.finishes.interval[0]
    assert found.to_polars().shape == (8, 6)
    assert "Tuned against greedy" in found._repr_html_() and found.plot().axes[0].has_data()


def test_the_held_out_searchers_have_no_say():
    one, other = (
        layouts.hardest(TINY, searchers=["rows"], held_out=[judge], tries=90, searches=5, seed=3)
        for judge in ("spiral", "random")
    )
    assert one.layout == other.layout
    assert one.layout.kits[0] > max(one.layout.ghouls)


@pytest.mark.parametrize(
    ("call", "options", "words"),
    [
        (layouts.hardest, {"held_out": ["rows"]}, "in both searchers and held_out"),
        (layouts.hardest, {"ghouls": 3}, "option of the game"),
        (layouts.danger, {"searchers": ["spirl"]}, "Did you mean 'spiral'"),
        (layouts.danger, {"searchers": ["rows", "Rows"]}, "stands twice"),
        (layouts.danger, {"searchers": []}, "must be a list"),
        (layouts.danger, {"searches": 10**6}, "from 1 to 200,000"),
    ],
)
def test_bad_input_is_named(call, options, words):
    with pytest.raises(gl.OptionError, match=words):
        call(**options)
