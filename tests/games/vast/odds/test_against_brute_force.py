"""The odds against the rulebook, and against brute force that shares no code with them."""

import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.games.vast.options import VILE_GHOUL, default_facts, read_rules
from ghoulash_lab.provenance import quiet_line

vast = odds.vast
FACES = range(1, 7)
CHART = read_rules(default_facts(VILE_GHOUL)).chart.rows


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def brute(dice, worth, cheat=""):
    """The expected worth of a roll, trying every use of Cheat."""

    def rerolled(roll):
        changed = (mean(worth((*roll[:i], f, *roll[i + 1 :])) for f in FACES) for i in range(dice))
        return max(worth(roll), *changed)

    best = mean(map(rerolled if cheat else worth, product(FACES, repeat=dice)))
    for face in FACES if cheat == "spend" else ():
        best = max(best, mean(worth((face, *rest)) for rest in product(FACES, repeat=dice - 1)))
    return best


def can(movement, points):
    return lambda roll: any(m >= max(a, movement) and a >= points for m, a in permutations(roll, 2))


def cheating(cheat):
    return {"cards": "cheat" if cheat else "", "spend": "cheat" if cheat == "spend" else ""}


each_way = pytest.mark.parametrize(("dice", "cheat"), list(product((3, 2), ("", "keep", "spend"))))


def test_three_dice_draw_a_terror_card_on_seven_or_less():
    assert vast.terror(dice=3) == vast.terror() == Fraction(35, 216)


def test_two_dice_draw_a_terror_card_on_four_or_less():
    assert vast.terror(dice=2) == Fraction(1, 6)


def test_four_movement_and_an_attack_on_defense_two():
    assert vast.attack(defense=2, movement=4, dice=3) == Fraction(17, 24)


def test_an_attack_takes_one_disc_more_than_the_defense():
    assert vast.attack(5, dice=2) == Fraction(1, 36)
    assert vast.attack(6) == 0


def test_a_crystal_takes_three_discs():
    assert vast.smash(4) == brute(3, can(4, 3))
    assert vast.defense("crystal", dice=2)[3] == Fraction(1, 36)


def test_the_vile_ghoul_needs_three_attack_for_a_crystal_and_more_than_a_defense():
    for question, least in (vast.smash(game=VILE_GHOUL), 3), (vast.attack(3, game=VILE_GHOUL), 4):
        assert question == brute(3, lambda roll, n=least: any(CHART[f][1] >= n for f in roll))


def test_the_rulebooks_example_spends_a_chase_and_a_hunt_but_not_two_chases():
    both = {"cards": "chase hunt", "spend": "chase hunt"}
    assert vast.attack(5, 8, **both) == vast.attack(2, 4)
    with pytest.raises(gl.OptionError, match="identical cards cannot be spent"):
        vast.attack(2, 4, cards="chase chase", spend="chase chase")


def test_a_spent_card_gives_no_lasting_effect_but_its_twin_does():
    assert vast.attack(0, 10, cards="chase", spend="chase") == vast.attack(0, 6)
    assert vast.attack(0, 11, cards="chase chase", spend="chase") == vast.attack(0, 6)
    assert vast.attack(5, 7, cards="hunt hunt hunt chase") == vast.attack(2, 6)


def test_each_sneak_waives_one_extra_cost_and_a_spent_one_waives_all():
    route = {"defense": 1, "movement": 8, "walls": 2, "occupied": 1}
    assert vast.attack(**route) == 0
    assert vast.attack(**route, cards="sneak sneak") == vast.attack(1, 6)
    assert vast.attack(**route, cards="sneak", spend="sneak") == vast.attack(1, 5)
    assert vast.attack(1, 6, cards="sneak blink adapt scour") == vast.attack(1, 6)


@each_way
def test_terror_and_attacks_by_brute_force(dice, cheat):
    low = {3: 7, 2: 4}[dice]
    assert vast.terror(dice, **cheating(cheat)) == brute(dice, lambda r: sum(r) <= low, cheat)
    for target, movement in (0, 6), (2, 4), (3, 6), (5, 0), (1, 7):
        exact = brute(dice, can(movement, target + 1), cheat)
        assert vast.attack(target, movement, dice, **cheating(cheat)) == exact


@each_way
def test_the_attack_comes_first_and_then_the_defense(dice, cheat):
    def worth(roll):
        offers = [(m, a) for m, a in permutations(roll, 2) if m >= a]
        return max(10**6 + a - 3 if m >= 4 and a >= 3 else a for m, a in offers)

    left = vast.defense(2, 4, dice, **cheating(cheat))
    attack = vast.attack(2, 4, dice, **cheating(cheat))
    assert 10**6 * attack.exact + left.mean() == brute(dice, worth, cheat)


def test_only_a_statistic_above_the_defense_gets_in():
    def left(roll):
        return sorted(roll)[1] - 3 * can(4, 3)(roll)

    for statistic in range(1, 8):
        exact = brute(3, lambda roll, n=statistic: n > left(roll))
        assert vast.defense(2, 4).lets_in(statistic) == exact


def test_hunt_adds_to_the_ghouls_defense_but_not_to_the_vile_ghouls():
    assert vast.defense(cards="hunt").mean() == vast.defense().mean() + 1
    highest = brute(3, lambda roll: max(CHART[face][1] for face in roll))
    assert vast.defense(cards="hunt", game=VILE_GHOUL).mean() == highest


@pytest.mark.parametrize(("dice", "wait"), [(3, 0), (3, 1), (3, 2), (2, 1)])
def test_the_vile_ghoul_by_every_order_of_its_dice(dice, wait):
    def allowed(roll):
        for order, turn in product(permutations(roll), range(wait + 1)):
            m, a = CHART[order[turn]]
            if max(5 - m, 0) + max(4 - a, 0) <= order[:turn].count(order[turn]):
                return True
        return False

    assert vast.attack(3, 5, dice, wait=wait, game=VILE_GHOUL) == brute(dice, allowed)


@pytest.mark.parametrize("dice", [3, 2])
def test_the_higher_die_moves_and_the_lower_attacks(dice):
    pairs = vast.pairs(dice)
    assert len(list(pairs)) == 21
    for m, a in product(FACES, FACES):
        offered = brute(dice, lambda r, p=(m, a): p[0] >= p[1] and p in permutations(r, 2))
        assert pairs[m, a] == offered
        assert pairs.at_least(m, a) == brute(dice, can(m, a))
        assert pairs.best(m, a) == brute(dice, lambda r, p=[a, m]: sorted(r)[-2:] == p)


def test_a_gem_is_a_trap_when_the_die_marks_the_centre():
    assert vast.gem_trap() == Fraction(1, 2)
    assert vast.gem_trap(cards="cheat") == Fraction(1, 4)
    assert vast.gem_trap(cards="cheat", spend="cheat") == vast.gem_trap(cards="seize") == 0


def test_turns_to_the_goal_step_by_step():
    curve = vast.turns_to_goal(9, 2, 4, rate="50%", fury=6, turns=10)
    each, fury = Fraction(17, 48), Counter({6: Fraction(1)})
    for turn in curve:
        assert curve[turn] == sum(p for n, p in fury.items() if n >= 9)
        fury = Counter({n + 1: p * each for n, p in fury.items()}) + Counter(
            {n: p * (1 - each) for n, p in fury.items()}
        )
    assert curve.mean() == 3 / each


ANSWERS = [
    vast.terror(2, cards="cheat"),
    vast.attack(3, 6, cards="cheat chase hunt"),
    vast.attack(4, 2, cards="cheat", spend="cheat"),
    vast.attack(9),
    vast.smash(5, wait=2, game=VILE_GHOUL),
    vast.defense(2, 4, cards="cheat"),
    vast.defense(),
    vast.pairs(),
    vast.pairs(2, game=VILE_GHOUL),
    vast.gem_trap(cards="cheat"),
    vast.gem_trap(cards="seize"),
    vast.turns_to_goal(9, 2, 4, rate=0.75, cards="cheat"),
    vast.turns_to_goal(9, 2, rate=0),
]


@pytest.mark.parametrize("answer", ANSWERS, ids=repr)
def test_every_answer_can_do_everything(answer):
    assert len(repr(answer)) <= 90
    assert "%" in answer._repr_html_()
    for page in (answer.summary(), answer.explain()):
        assert quiet_line(answer.assumptions) in " ".join(page.split())
    assert "\n1. " in answer.explain()
    assert answer.plot().axes[0].has_data()
    assert len(answer.to_polars())
    run = answer.simulate(20_000, seed=1)
    assert run.agrees and "%" in run.summary()
    assert pickle.loads(pickle.dumps(answer)).explain() == answer.explain()


def test_only_the_vile_ghouls_odds_rest_on_its_stand_in_chart():
    chart = "the Vile Ghoul's dice chart (stand-in)"
    assert chart in quiet_line(vast.smash(game=VILE_GHOUL).assumptions)
    assert chart not in quiet_line(vast.smash().assumptions)
    assert quiet_line(vast.terror(2).assumptions) == "Rests on: Ghoul dice with 6 sides (inferred)."


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: vast.terror(4), "dice must be a whole number from 2 to 3, not 4"),
        (lambda: vast.terror(dise=3), "Did you mean 'dice'"),
        (lambda: vast.terror(game=VILE_GHOUL), "not by rolling"),
        (lambda: vast.terror(game="house-hunter"), "game must be 'vast-ghoul' or"),
        (lambda: vast.attack(-1), "defense must be a whole number"),
        (lambda: vast.attack(2, 2.5), "movement must be a whole number"),
        (lambda: vast.attack(2, cards="chas"), "Did you mean 'chase'"),
        (lambda: vast.attack(2, cards="cheat cheat"), "has only 1"),
        (lambda: vast.attack(2, cards={"chase": 2}), "must be a few names"),
        (lambda: vast.attack(2, spend="hunt"), "not held"),
        (lambda: vast.attack(2, spend=True), "must be a few names"),
        (lambda: vast.attack(2, 1, walls=2), "at least 4 with their steps"),
        (lambda: vast.attack(2, 3, walls=2, cards="sneak"), "at least 4 with their steps"),
        (lambda: vast.smash(2, walls=1, occupied=1), "at least 3 with their steps"),
        (lambda: vast.attack(2, wait=1), "for the Vile Ghoul"),
        (lambda: vast.defense(movement=3), "Add after="),
        (lambda: vast.defense("cristal"), "Did you mean 'crystal'"),
        (lambda: vast.pairs()[6], "A pair is movement and attack"),
        (lambda: vast.turns_to_goal(9, 2, rate=75), "rate must be a share"),
        (lambda: vast.turns_to_goal(9, 2, rate=float("nan")), "rate must be a share"),
        (lambda: vast.turns_to_goal(9, 2, fury=9), "from 0 to 8"),
        (lambda: vast.turns_to_goal(9, 2, rate=0).mean(), "no average"),
        (lambda: vast.turns_to_goal(9, 2, game=VILE_GHOUL), "no Fury goal"),
    ],
)
def test_bad_input_is_named(ask, words):
    with pytest.raises(gl.OptionError, match=words):
        ask()


def test_it_is_loaded_on_first_use_and_with_no_heavy_library():
    code = """
import sys
from ghoulash_lab import odds
assert "ghoulash_lab.odds.vast" not in sys.modules and "vast" in odds.__all__
odds.vast.attack(2, 4).explain(), odds.vast.line_up("knight ghoul")._repr_html_()
print(sorted({"numpy", "polars", "scipy", "matplotlib", "anywidget"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
