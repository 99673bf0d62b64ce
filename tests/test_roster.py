"""`gl.bot` and `gl.train`."""

import json

import pytest

import ghoulash_lab as gl
from ghoulash_lab.files import bundled

DUEL = gl.game("last-game", players=2)
SHIPPED = bundled("data") / "bots" / "last-game.bot.json"
QUICK = {"seed": 0, "workers": 1, "progress": False}


def test_a_users_bot_asks_a_built_in_one():
    bold = gl.bot("greedy", challenge="always")

    def my_bot(view, actions):
        return "pass" if view.phase == "challenge" else bold(view, actions)

    study = gl.simulate(DUEL, [my_bot, bold], 8, rotate=False, **QUICK)
    assert set(study.battles["challenger"].drop_nulls()) == {1}


def test_a_narrowed_list_is_not_ignored_in_silence():
    match = gl.Match(DUEL, seed=0)
    with pytest.raises(gl.IllegalActionError, match="actions leaves out"):
        gl.bot("expert")(match.view(0), ["start a1"])
    with pytest.raises(gl.OptionError, match="actor's own view"):
        gl.bot("expert")(match.view(), match.actions())


@pytest.mark.parametrize(
    ("name", "habits", "message"),
    [
        ("greedy", {"chalenge": "always"}, "Did you mean 'challenge'"),
        ("greedy", {"challenge": "allways"}, "Did you mean 'always'"),
        ("gredy", {}, "Did you mean 'greedy'"),
        ("random", {"keep": "all"}, "no habits"),
        (3, {}, "Name a built-in bot"),
    ],
)
def test_a_slip_is_refused_at_once(name, habits, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.bot(name, **habits)


def test_other_games_have_names_but_no_habits():
    assert (gl.bot("solver"), gl.bot("search", playouts=50)) == ("solver", "search:50")
    with pytest.raises(gl.OptionError, match="no habits"):
        gl.simulate("house-hunter", gl.bot("greedy", keep="all"), 2, **QUICK)


def test_a_study_records_habits_however_long_and_workers_and_checkpoints_play_them(tmp_path):
    bots = [
        gl.bot("greedy", boldness="reckless", challenge="always", lay=lay)
        for lay in ("all", "least")
    ]
    study = gl.simulate(DUEL, bots, 8, **QUICK)
    elsewhere = gl.simulate(DUEL, bots, 8, seed=0, workers=2, checkpoint=tmp_path / "kept")
    assert elsewhere.games.equals(study.games)
    loaded = gl.Study.load(study.save(tmp_path / "study.parquet"))
    assert [loaded.habits[name]["lay"] for name in loaded.bots] == ["all", "least"]


@pytest.fixture(scope="module")
def trained():
    return gl.train(gl.game(DUEL, goal=4), 60, **QUICK)


def test_training_changes_the_weights_and_reports_what_it_can_show(trained):
    assert trained.weights.policy != gl.bot(SHIPPED).weights.policy
    assert "Trained on 60 games, seed 0. Against expert it won" in trained.report
    assert trained.report.endswith("not shown to be stronger.")
    with pytest.raises(gl.OptionError, match="no bot that learns"):
        gl.train("city")


def test_a_saved_bot_plays_the_same_and_replaces_only_itself(trained, tmp_path):
    path = trained.save(tmp_path / "mine.bot.json")
    loaded = gl.bot(path)
    first, second = (gl.simulate(DUEL, [bot, "greedy"], 4, **QUICK) for bot in (trained, loaded))
    assert (loaded.report, second.games.equals(first.games)) == (trained.report, True)
    assert gl.bot(path, challenge="never").save(path) == path
    with pytest.raises(gl.FileError):
        gl.bot(SHIPPED).save(path)
    with pytest.raises(gl.OptionError, match="plays last-game"):
        gl.simulate("city", loaded, 1, **QUICK)


def test_the_shipped_file_is_the_expert():
    ours, theirs = gl.Match(DUEL, seed=1), gl.Match(DUEL, seed=1)
    ours.play_out(["expert"] * 2)
    theirs.play_out([gl.bot(SHIPPED)] * 2)
    assert ours.replay.actions == theirs.replay.actions


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a bot"),
        ({"version": 9}, "Upgrade"),
        ({"game": "city"}, "no bot that is trained"),
        ({"policy": {"move.fight.pints": [0] * 4}}, "unknown field"),
        ({"policy": {"move.fight.points": [0, 0, "import os", 0]}}, "no weight"),
        ({"policy": {"move.fight.points": [0]}}, "list of up to 4"),
        ({"output": [1e300]}, "no weight"),
        ({"habits": {"keep": "most"}}, "Unknown keep"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, change, message):
    (path := tmp_path / "bad.json").write_text(json.dumps(json.loads(SHIPPED.read_text()) | change))
    with pytest.raises(gl.FileError, match=message):
        gl.bot(path)
