import copy
import pickle
import re
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from ghoulash_lab import GhoulashError, classroom, odds
from ghoulash_lab.classroom import check
from ghoulash_lab.classroom.bank import LESSONS
from ghoulash_lab.classroom.slips import Hint

BATTLE = odds.weak_spot()
SIXTH = BATTLE[0]

RIGHT = [
    *["1/6", "2/12", "0.167", "0,167", "16.7%", "16,7 %", "1 in 6", "17%", ".17", "0.1667"],
    *[
        "1 en 6",
        "1 de cada 6",
        "1 out of 6",
        " 1 / 6 ",
        "⅙",
        "¹⁄₆",
        "１/６",
        "16,7\u202f%",
        "≈ 0.17",
    ],
    *[
        "p = 1/6",
        "16.7 percent",
        "16,7 por ciento",
        "1.67e-1",
        "0.166…",
        "16 2/3 %",
        "16⅔%",
        "1/6.",
    ],
    *["0.16666666666666666", "1,000/6,000", "0.5/3", "1 IN 6", "\u200e1/6"],
    *["1/6 = 0.167", "p = 2/12 = 1/6 ≈ 17%", "0,17=1/6", "1 in 6 chance", "1 of 6", "1 sobre 6"],
    *["0.16\u0305", "0.16\u0307", "0,16\u0311", "0.1(6)", "0.1(66)", "16.(6)%", "0.16 recurring"],
    *["16.6% repeating", "0,16 periódico", "0'17", "0’167", "16´7 %", "0.167 (3 s.f.)"],
    *["1.67×10^-1", "1.67 x 10^(-1)", "1,67·10⁻¹", "1.67*10**-1", "1.7 × 10^{−1}"],
    *["P(hit) = 1/6", "P(X = 0) ≈ 0.17", "p₁ = 1/6", "p-value = 17%", "Answer: 1/6"],
    *["1/6 (16.7%)", "0.17 (1/6)", "1/6 (≈ 0.17)", "1/6, or about 17%", "1/6 o 0,17"],
    *["5/6 × 1/5 = 1/6", "1 − 5/6 = 0.167", "(5/6)(1/5) = 1/6", "1/6 (5/6 x 1/5)"],
    *["P(A) × P(B) = 5/6 * 1/5 = 5/30 = 1/6 (17%).", "1/2 ÷ 3/1 = 1/6", "1/6 = 1 ÷ C(4, 2)"],
    *[1 / 6, 1 - 5 / 6, 0.167, 0.17, Fraction(1, 6), Decimal("0.167"), SIXTH],
    *[np.float64(1 / 6), np.float32(1 / 6), np.float32(0.167), np.array(1 / 6)],
]
WRONG = [
    *["0.2", "20%", "0.170", "0.166", "0.16", "16%", "17/100", "1 in 7", "-1/6", "16.7", "1,67"],
    *["1e999", "1e-999", 0.2, 0.16, 0, 1, 10**5000, np.int64(6), Decimal("0.170"), "0", "0.00"],
    *["1/5 = 0.2", "0.2 = 1/6"],
    *["0.(16)", "0.1\u03056\u0305", "0.17 recurring", "1.67×10^1", "0'16", "P(1/6) = 1/5"],
    *["0.17 (0.174)", "0.17 or 0.168", "5/6 × 1/5 = 0.2", "1/5 × 1 = 1/5", "\u20101/6"],
]
UNREADABLE = [
    *["", " ", "1/0", "0/0", "1:5", "one sixth", "nan", "inf", "1e999999999", "1" * 5000, "6⁻¹"],
    *["1-5/6", "__import__('os')", "1/6/1", "1 in 6%", "0.1.7", "%", ".", "--1"],
    *["1/6 = 0.5", "1/2 = 1/6", "1/6 =", "1/6 = 1/6 = 1/5", "=" * 999],
    *["1/6 or 1/5", "1/5 or 1/6", "1/6 or 0.2", "1/6 (20%)", "0.2 (1/6)", "1/6 (or 1/5)"],
    *["1/6 or more", "not 1/6", "p > 1/6", "p <= 1/6", "p != 1/6", "p ≠ 1/6", "1/6 squared"],
    *["1 - p = 1/6", "p/2 = 1/6", "p = 1/5 or p = 1/6", "5/6 × 1/6 = 1/6", "1/6 (5/6 × 1/6)"],
    *["5/6 × 1/5", "p = 5/6 × 1/5", "9^9^999 = 1/6", "(" * 900 + "1 = 1/6", "√-1 = 1/6"],
    *[True, np.True_, None, ..., float("nan"), float("inf"), 1j, [1 / 6], b"1/6", Decimal("NaN")],
    Decimal("1e999999"),
]


@pytest.mark.parametrize("truth", [SIXTH, Fraction(1, 6), 1 / 6, np.float32(1 / 6), "1/6"])
def test_every_way_to_write_a_sixth(truth):
    assert [answer for answer in RIGHT if not check(answer, truth)] == []
    assert [place for place, answer in enumerate(WRONG) if check(answer, truth)] == []


def test_what_is_no_number_is_said_to_be_so():
    assert [a for a in UNREADABLE if "cannot read" not in repr(check(a, SIXTH))] == []


@pytest.mark.parametrize(
    ("answer", "truth", "right"),
    [
        ("0.5", "1/2", True),
        ("0", 0, True),
        (True, 1, False),
        ("0.13", "1/8", True),
        ("0.12", "1/8", True),
        ("1.0", "0.97", False),
        ("1.0", "0.996", True),
        ("100%", "0.996", False),
        ("0.0046", "1/216", True),
        ("0.005", "1/216", False),
        ("0.00", "1/216", False),
        ("2½", "5/2", True),
        ("2½", "21/2", False),
        ("10²", 102, False),
        ("2.5 wounds", "5/2", True),
        (3, "2.9", False),
        (292, "291.7", True),
        ("1,000", 1000, True),
        ("1,000", 1, True),
        ("1.000", 1000, False),
        ("1,750", "7/4", True),
        ("1 296", 1296, True),
        ("1,296.5", "2593/2", True),
        ("1.296,5", "2593/2", True),
        ("1/1,296", "1/1296", True),
        ("1 in 3.9", "0.2534", True),
        ("1 in 4", "0.2534", False),
        ("−0,29", -0.2928, True),
        ("z = -0.12", -0.1195, True),
        ("z = 0.12", -0.1195, False),
        ("-z = -0.12", -0.1195, False),
        *[(f"{dash}0.12", -0.1195, True) for dash in "\u2010\u2011\u2012\u2014\ufe63\uff0d"],
        ("n = 9604", 9604, True),
        ("n = (1.96 ÷ 2 ÷ 0.01)² = 9,604 games", 9604, True),
        ("σ = 1,71", 1.7078, True),
        ("σ = √(35/12) ≈ 1.71 wounds", 1.7078, True),
        ("σ = √35/12 ≈ 1.71", 1.7078, False),
        ("χ² = 4.2", "25/6", True),
        ("73 batallas", 73, True),
        ("73 thousand", 73, False),
        ("73 or 74", 73, False),
        ("12 or 12.4", 12, False),
        ("2.5 heridas por combate", "5/2", True),
        ("2.5 wounds on average", "5/2", True),
        ("2 thirds", 2, False),
        ("1'750", 1750, False),
        ("0.1\u030742857\u0307", "1/7", True),
        ("4.6×10⁻³", "1/216", True),
        ("5×10⁻³", "1/216", False),
    ],
)
def test_digits_and_marks(answer, truth, right):
    assert bool(check(answer, truth)) is right


def test_one_digit_that_may_be_right_is_not_taken_for_a_slip():
    twice = LESSONS[5].steps()[3]
    assert twice.answer == Fraction(1, 101)
    for rough in ("1%", "0.01"):
        assert "two significant digits" in twice.check(rough).hint
    assert "reverse" in twice.check("1/100").hint
    assert twice.check("0.99%")


def test_a_mark_with_two_meanings_is_named():
    assert "thousands" in check("1,000", 1000).hint
    assert check("1/1.296", Fraction(1, 1296), lang="es")


def put_back(values, others, draws, wins):
    deck = [*values, *[0] * others]
    return Fraction(sum(map(wins, product(deck, repeat=draws))), len(deck) ** draws)


def test_each_slip_gets_its_own_hint():
    small = {"deck": {"1": 2, "3": 1, "other": 3}, "hand_size": 3}
    dealt = odds.beat_ghoul("3 3 2", 6, **small)
    dead = odds.wounds_to_death()
    cases = [
        ("3.5", BATTLE.mean(), Hint.HIT),
        ("3.5", BATTLE, Hint.HIT),
        (5, BATTLE.mean(), Hint.CAREFUL),
        (2.5, odds.weak_spot(forgetful=True).mean(), Hint.FORGETFUL),
        ("1.71", BATTLE.variance(), Hint.ROOT),
        ("2/3", BATTLE.at_least(3), Hint.HIT),
        ("1/3", BATTLE.at_least(3), Hint.AT_LEAST),
        ("1/4", BATTLE[2], Hint.GET_THERE),
        ("83%", SIXTH, Hint.OPPOSITE),
        ("1/6", odds.weak_spot(missed=2)[0], Hint.MISSES_COUNT),
        (odds.wounds_to_death(limit=16)[4], dead[4], Hint.LAST_WOUND),
        (odds.wounds_to_death(wounds=4)[4], dead[4], Hint.HIT),
        (f"{odds.beat_ghoul('3 3 2', 4):.1%}", odds.beat_ghoul("3 3 2", 5), Hint.TIE),
        (odds.fresh_hand(4), odds.fresh_hand(5), Hint.TIE),
        (put_back([1, 1, 3], 3, 3, lambda h: sum(sorted(h)[-2:]) < 3), dealt, Hint.PUT_BACK),
        (1, odds.beat_ghoul("3 3 2", 5), Hint.CHALLENGE),
        ("16.7", SIXTH, "needs its % sign"),
        ("0.167%", SIXTH, "divides your number"),
        ("0.2", SIXTH, "two significant digits"),
        ("0.9", SIXTH, "two significant digits"),
        ("0.170", SIXTH, "last zero"),
        (6, SIXTH, "outside"),
    ]
    for answer, truth, hint in cases:
        verdict = check(answer, truth)
        assert not verdict
        assert hint in verdict.hint, (answer, truth)


def test_a_fresh_hand_drawn_with_cards_put_back():
    truth = odds.fresh_hand(4, opponents=0, hand_size=2)
    (deck, _), *_ = truth.model.draws
    kinds = [max(kind, 0) for kind, copies in deck.counts for _ in range(copies)]
    assert Hint.PUT_BACK in check(put_back(kinds, 0, 2, lambda h: 1 + sum(h) > 4), truth).hint


def test_no_verdict_shows_a_number():
    for answer, lang in product([*RIGHT, *WRONG, *UNREADABLE], ["en", "es"]):
        verdict = check(answer, SIXTH, lang=lang)
        assert not re.search(r"\d", repr(verdict) + re.sub("<.*?>", "", verdict._repr_html_()))
    assert repr(check("1/6", SIXTH, lang="es")) == "✓ Correcto."
    assert "Solo hieren los fallos" in check(3.5, BATTLE.mean(), lang="es").hint


def test_a_whole_distribution():
    assert check(["1/6"] * 6, BATTLE)
    assert check(dict.fromkeys(range(6), 0.167) | {6: 0}, BATTLE)
    assert not check(["1/6"] * 5, BATTLE)
    assert "smallest" in check(dict.fromkeys(range(1, 7), "1/6"), BATTLE).hint
    assert "outcome 1" in check(["1/6", "1/5", *["1/6"] * 4], BATTLE).hint


def test_a_slow_fraction_is_not_needed_for_a_decimal():
    race = odds.race()
    assert check("51.4%", race)
    assert not check("1/2", race)


def test_a_mean_is_still_a_fraction():
    mean = BATTLE.mean()
    assert repr(mean) == "Fraction(5, 2)"
    assert pickle.loads(pickle.dumps(mean)) == copy.deepcopy(mean) == Fraction(5, 2)


@pytest.mark.parametrize("truth", [None, True, float("nan"), "soon", odds.wounds_to_death()])
def test_a_bad_truth_is_an_error(truth):
    with pytest.raises(GhoulashError, match="truth must be"):
        check("1/6", truth)


def test_every_public_name_is_there():
    assert all(callable(getattr(classroom, name)) for name in classroom.__all__)
