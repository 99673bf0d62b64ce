import itertools
import json
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy import stats

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.games.paper import codes
from ghoulash_lab.widgets.explorers.controls import Choice, Count, Slider, Switch
from tests.widgets.explorers.test_widget import ask

NAMES = ["trials", "tree", "sum", "chain", "bayes", "duel"]
EXPERIMENTS = [
    {"experiment": "battle"},
    {"experiment": "forgetful"},
    {"experiment": "hand"},
    {"experiment": "hand", "put_back": True},
    {"experiment": "sum", "battles": 3},
    {"experiment": "race"},
    {"experiment": "race", "goal": 2},
    {"experiment": "race", "goal": 1, "toss": True},
]


def take(explorer, *actions):
    return [ask(explorer, "take", action=action) for action in actions][-1][0]


def words(explorer):
    (frame,) = ask(explorer, "hello")
    return json.dumps([frame[part] for part in ("prompt", "sprites", "tables")], ensure_ascii=False)


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("name", NAMES)
def test_any_move_or_click_is_answered(name, lang):
    explorer, rng = gl.explore(name, lang=lang), Random(lang)
    for control in [*explorer._exhibit.controls] * 3:
        if isinstance(control, Slider):
            value = rng.choice([control.low or 1, control.high])
        elif isinstance(control, Choice | Count):
            value = rng.choice(list(control.options))
        elif isinstance(control, Switch):
            value = rng.random() < 0.7
        else:
            continue
        (frame,) = ask(explorer, "set", values={control.name: value})
        actions = [offer["action"] for offer in frame["offers"] if "0000" not in offer["action"]]
        (frame,) = ask(explorer, "take", action=rng.choice(actions))
        assert frame["tables"] and frame["prompt"]
        assert len({key for key, *_ in frame["sprites"]}) == len(frame["sprites"])


@pytest.mark.parametrize("design", EXPERIMENTS, ids=str)
def test_trials_agree_with_the_exact_answer(design):
    run = gl.explore("trials", trials=200_000, **design).answer
    chances = np.array(run.experiment.chances, dtype=float)
    seen = np.bincount(run.bars, minlength=len(chances))
    assert stats.chisquare(seen, chances * run.trials).pvalue > 0.001


def test_the_exact_answers_are_the_textbook_ones():
    def exact(**design):
        return gl.explore("trials", **design).answer.exact

    assert float(exact(experiment="hand")[3]) == pytest.approx(stats.hypergeom.pmf(3, 50, 24, 7))
    put_back = exact(experiment="hand", put_back=True)
    assert float(put_back[3]) == pytest.approx(stats.binom.pmf(3, 7, 24 / 50))
    assert exact(experiment="sum").at_least(15).exact == odds.wounds_to_death()[6].exact
    assert exact(experiment="sum").simulate(1000, seed=1).agrees


def test_a_trial_is_the_same_however_the_run_grew():
    explorer = gl.explore("trials", seed=4)
    frame = take(explorer, "run 1", "run 10", "run 100")
    assert 2 < len(frame["film"]) <= 10
    whole = gl.explore("trials", seed=4, trials=30_000).answer
    assert explorer.answer.outcomes.tolist() == whole.outcomes[:111].tolist()
    assert explorer.answer.opened == whole.trial(111)
    explorer.set(exact=False)
    assert explorer.values["trials"] == 111
    explorer.set(seed=5)
    assert explorer.values["trials"] == 0
    explorer.set(trials=111)
    assert explorer.answer.outcomes.tolist() != whole.outcomes[:111].tolist()


@pytest.mark.parametrize("design", EXPERIMENTS, ids=str)
def test_a_bar_opens_a_trial_that_ended_that_way(design):
    explorer = gl.explore("trials", trials=50, **design)
    run = explorer.answer
    for bar in set(run.bars.tolist()):
        take(explorer, f"open {bar}")
        assert min(explorer.answer.opened.outcome, run.experiment.top) == bar
    for trial in map(run.trial, range(1, 21)):
        assert trial.outcome == run.outcomes[trial.number - 1]
        if trial.battles:
            assert trial.outcome == sum(len(shots) - 1 for shots in trial.battles)
            assert all(shots[-1] not in shots[:-1] for shots in trial.battles)
        elif trial.cards:
            assert trial.outcome == sum(value > 0 for _, value in trial.cards)
            assert design.get("put_back") or len(set(trial.cards)) == 7
        else:
            dead = [any(wounds >= 15 for *_, wounds in hunt) for hunt in trial.hunts]
            kills = [sum(met == "ghoul" and n < 15 for _, met, n in hunt) for hunt in trial.hunts]
            done = [count == design.get("goal", 12) for count in kills]
            assert sum(dead) + sum(done) == 1
            assert trial.outcome == (done[0] or dead[1])


def test_clicking_again_goes_through_every_trial_of_the_bar():
    explorer = gl.explore("trials", trials=30)
    wanted = (np.flatnonzero(explorer.answer.outcomes == 2) + 1).tolist()
    opened = []
    for _ in range(len(wanted) + 1):
        assert len(take(explorer, "open 2")["film"]) == 2
        opened.append(explorer.answer.opened.number)
    assert opened == [*wanted, wanted[0]]


def test_studies_cover_and_find_as_often_as_the_binomial_says():
    run = gl.explore("trials", experiment="studies", goal=1, games=100, trials=2000).answer
    truth = float(odds.race(goal=1))
    intervals = [stats.binomtest(k, 100).proportion_ci(method="wilson") for k in range(101)]
    law = stats.binom.pmf(range(101), 100, truth)
    assert run.coverage == pytest.approx(law @ [low <= truth <= high for low, high in intervals])
    assert run.power == pytest.approx(law @ [low > 0.5 for low, _ in intervals])
    assert run.opened.interval == pytest.approx(intervals[run.opened.wins])
    found = sum(intervals[wins].low > 0.5 for wins in run.outcomes)
    assert stats.binomtest(int(found), 2000, run.power).pvalue > 0.001


@pytest.mark.parametrize(
    ("name", "values", "answer"),
    [
        ("trials", {"trials": 10}, "1/6"),
        ("trials", {"trials": 10}, "2.92"),
        ("trials", {"experiment": "race", "trials": 10}, "51.36"),
        ("trials", {"experiment": "studies", "trials": 10}, "51.36"),
        ("tree", {}, "1/4"),
        ("sum", {"battles": 6, "normal": "plain"}, "54.6"),
        ("chain", {}, "88.6"),
    ],
)
def test_the_exact_answer_can_be_kept_back(name, values, answer):
    explorer = gl.explore(name, exact=False, **values)
    assert answer not in words(explorer)
    explorer.set(exact=True)
    assert answer in words(explorer)


@pytest.mark.parametrize("shooter", ["careful", "forgetful"])
def test_the_trees_products_are_the_odds(shooter):
    explorer = gl.explore("tree", shooter=shooter)
    for missed in range(6):
        rows = take(explorer, f"missed {missed}")["tables"][1][2]
        products = [Fraction(row[2].split(" = ")[-1]) for row in rows]
        assert products == [0] * missed + [explorer.answer[n].exact for n in range(6 - missed)]
    frame = take(explorer, "shot 1", "shot 3")
    careful = "5/6 × 4/5 × 1/4 = 1/6"
    assert frame["prompt"].endswith(careful if shooter == "careful" else "1/6 = 25/216")


def test_the_correction_brings_the_normal_curve_to_the_sum():
    explorer = gl.explore("sum", normal="plain")
    assert take(explorer, *(f"battles {n}" for n in range(2, 7)))["tables"][0][2][2][1] == "50%"
    (frame,) = ask(explorer, "set", values={"normal": "corrected"})
    corrected = f"{stats.norm.sf(14.5, 15, 17.5**0.5):.1%}"
    assert [row[1] for row in frame["tables"][0][2]] == ["15", "54.6%", corrected]
    assert "1 + 5 + 15 = 21 of 46,656" in take(explorer, "total 2")["prompt"]


def test_the_chain_counts_every_run_of_battles():
    states = Counter()
    for misses in itertools.product(range(6), repeat=4):
        wounds, kits = 8, 1
        for missed in misses:
            if kits and 11 <= wounds < 15:
                wounds, kits = 0, 0
            wounds += missed
        states[wounds, kits] += Fraction(wounds < 15, 6**4)
    assert gl.explore("chain", wounds=8, kits=1, use_at=11, battles=4).answer.states == +states
    bare = gl.explore("chain", kits=0, battles=6).answer
    assert bare.alive.exact == 1 - odds.wounds_to_death()[6].exact


def test_bayes_starts_from_the_deck_and_keeps_a_hundred_hands():
    explorer = gl.explore("bayes", points=6, holder_declines=25, other_declines=100)
    prior = stats.hypergeom.sf(1, 50, 6, 7)
    assert float(explorer.answer.prior) == pytest.approx(prior)
    assert float(explorer.answer.posterior) == pytest.approx(prior / (prior + 4 * (1 - prior)))
    assert "%" not in ask(explorer, "hello")[0]["tables"][0][2][2][1]
    for step in ("evidence", "posterior", "prior"):
        assert sum(key.startswith("hand") for key, *_ in take(explorer, step)["sprites"]) == 100
    explorer.set(holder_declines=100)
    assert explorer.answer.posterior.exact == explorer.answer.prior.exact


def test_bayes_takes_a_box(tmp_path):
    game = gl.game("last-game", deck={"3": 12}, hand_size=5, challenge_size=3)
    explorer = gl.explore("bayes", game=game, points=9)
    assert float(explorer.answer.prior) == pytest.approx(stats.hypergeom.sf(2, 56, 12, 5))
    assert "(yours)" in ask(explorer, "hello")[0]["assumptions"]
    box = 'game = "last-game"\nhand_size = 5\nchallenge_size = 3\ndeck.3 = 12'
    (tmp_path / "box.toml").write_text(box)
    named = gl.explore("bayes", game=tmp_path / "box.toml", opponent="gray", points=5)
    safe = odds.beat_ghoul("", 0, combat=5, opponents="gray", game=game)
    assert named.answer.prior == 1 - safe
    with pytest.raises(gl.OptionError, match=r"Pass it to gl\.explore"):
        named.set(game=game)
    with pytest.raises(gl.OptionError, match="Nobody can challenge"):
        gl.explore("bayes", game=gl.game("last-game", challengers=0))
    with pytest.raises(gl.OptionError, match="must be 'last-game'"):
        gl.explore("bayes", game="city")


def test_bayes_shows_a_box_in_which_every_hand_can_stop_you():
    game = gl.game("last-game", hand_size=12, deck=dict.fromkeys(("hole", "debris", "steal"), 0))
    game = gl.game(game, deck=dict.fromkeys(("first-aid", "inaction", "parry"), 0))
    assert gl.explore("bayes", game=game, points=1, step="posterior").answer.posterior == 1


def test_the_bot_fixes_its_order_before_the_choice():
    past = [3, 1, 4, 1, 5]
    duels = [gl.explore("duel", seed=2, choices=[*past, zone]).answer for zone in range(1, 7)]
    shots = sorted((duel.battles[-1] for duel in duels), key=len)
    assert shots == [shots[-1][:length] for length in range(1, 7)]


@pytest.mark.parametrize("side", ["hider", "shooter"])
def test_nothing_of_the_bots_secret_is_sent_or_shown(side):
    one, other = gl.explore("duel", side=side), gl.explore("duel", side=side)
    assert one._values["secret"] != other._values["secret"]
    assert ask(one, "hello") == ask(other, "hello")
    assert (one._opening, one.values, repr(one)) == (other._opening, other.values, repr(other))
    secret = one._values["secret"]
    take(one, "1")
    assert one._values["secret"] == secret
    ask(one, "reset")
    assert one._values["secret"] != secret


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        ("reset", {}),
        ("take", {"action": "new"}),
        ("set", {"values": {"side": "shooter"}}),
        ("set", {"values": {"battles": 12}}),
    ],
)
def test_no_click_loses_a_finished_duel(kind, details):
    explorer = gl.explore("duel")
    explorer.set(choices=[3, 1, 4, 1, 5] * 6)
    duel = explorer.answer
    (frame,) = ask(explorer, kind, **details)
    assert frame["code"][1] == ""
    assert frame["aside"] == f"30 battles, with the code {duel.code}"
    (frame,) = ask(explorer, "bring back")
    assert (explorer.answer, frame["aside"]) == (duel, "")


def test_duels_that_were_put_aside_come_round_in_turn():
    explorer = gl.explore("duel")
    for zone in "123":
        ask(explorer, "reset")
        take(explorer, zone)
    seen = []
    for _ in range(4):
        ask(explorer, "bring back")
        seen += explorer.answer.choices
    assert seen == [2, 1, 3, 2]


def test_a_duel_outlasts_a_slip_to_more_battles_and_back():
    explorer = gl.explore("duel", battles=12, choices=[2] * 12)
    duel = explorer.answer
    for battles in (30, 12):
        (frame,) = ask(explorer, "set", values={"battles": battles})
    assert (explorer.answer, frame["aside"]) == (duel, "")


def test_trials_are_put_aside_when_the_experiment_changes():
    explorer = gl.explore("trials", seed=None, trials=100)
    assert take(explorer, "run 10")["aside"] == ""
    outcomes = list(explorer.answer.outcomes)
    (frame,) = ask(explorer, "set", values={"experiment": "hand"})
    assert frame["aside"] == "One battle. Trials run: 110"
    ask(explorer, "bring back")
    assert list(explorer.answer.outcomes) == outcomes


def test_a_miss_tells_nothing_of_where_the_weak_spot_is():
    duels = [gl.explore("duel", side="shooter", seed=seed, choices=[1]) for seed in range(12)]
    frames = [words(duel) for duel in duels if duel.answer.shots]
    assert len(frames) > 6 and len(set(frames)) == 1


def test_the_bot_beats_a_habit_and_names_it():
    explorer = gl.explore("duel", seed=1, choices=([1, 2, 3, 4, 5, 6] * 5)[:-1])
    frame = take(explorer, "6")
    assert explorer.answer.lead < -40 and "The bot wins" in frame["prompt"]
    assert "by the same step" in words(explorer)
    assert codes.decode(frame["code"][1]) == [1, 2, 3, 4, 5, 6] * 5
    assert take(explorer, "new")["code"][1] == ""


def test_every_habit_has_words():
    from ghoulash_lab.games.paper.habits import _CASES
    from ghoulash_lab.widgets.explorers.duel import HABITS

    assert {case.__name__[1:].replace("_", " ") for case in _CASES} == HABITS.keys()


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("trials", {"experiment": "batle"}, "Did you mean 'battle'"),
        ("trials", {"trials": 10**9}, "from 0 to 10,000,000"),
        ("trials", {"experiment": "studies", "trials": 10**6}, "from 0 to 100,000"),
        ("trials", {"games": 99}, "games must be one of"),
        ("trials", {"exact": "no"}, "True or False"),
        ("trials", {"trials": 5, "opened": 6}, "from 0 to 5"),
        ("tree", {"missed": 3, "shot": 2}, "from 4 to 6"),
        ("sum", {"total": 6}, "from 0 to 5"),
        ("bayes", {"holder_declines": 0, "other_declines": 0}, "Nobody would ever decline"),
        ("duel", {"choices": [7]}, "from 1 to 6"),
        ("duel", {"choices": "12"}, "must be a list"),
        ("duel", {"choices": itertools.repeat(1)}, "goes on after the last"),
        ("duel", {"secret": 1}, "has no option 'secret'"),
    ],
)
def test_bad_values_are_refused(name, values, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.explore(name, **values)
