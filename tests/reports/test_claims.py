"""The labels, on made-up trials whose truth is known."""

import numpy as np
import pytest

from ghoulash_lab.reports import claims
from ghoulash_lab.reports.claims import ABOVE, MAIN, MIX, STYLE, VALUE, Claim, Trial, over_mixes
from ghoulash_lab.reports.exhibits import POINTS
from ghoulash_lab.reports.experiments import distance
from ghoulash_lab.studies.estimates import SHARE, Mean


def mean_of(values):
    pulls = (values - values.mean()) / len(values)
    return Mean(float(values.mean()), len(values), np.arange(len(values)), pulls)


def figure(value, error=0.005):
    return mean_of(value + error * 20 * np.resize([1.0, -1.0], 400))


def claim_of(main, greedy=0.08, mixes=(0.07, 0.08, 0.09, 0.08), value=(0.08, 0.005), **changes):
    trials = [
        Trial(MAIN, "expert", 400, [figure(main)]),
        Trial(STYLE, "greedy", 400, [figure(*np.atleast_1d(greedy))]),
        Trial(VALUE, "expert", 400, [figure(*value)], "Lake's Movement", 3),
    ]
    found = [Trial(MIX, "greedy", 400, [figure(each)], f"mix {n}") for n, each in enumerate(mixes)]
    trials += [*found, over_mixes(found)]
    options = {"trials": trials, "is_finished": True} | changes
    return Claim("characters", "Lake wins", "", "Edge", POINTS, ABOVE, 0.03, **options)


@pytest.mark.parametrize(
    ("claim", "label", "causes"),
    [
        (claim_of(0.08), "holds throughout", []),
        (claim_of(0.08, is_finished=False), "not yet known", []),
        (claim_of(0.08, backfires=True), "not yet known", []),
        (claim_of(0.005), "not yet known", []),
        (claim_of(0.08, greedy=(0.03, 0.03)), "not yet known", []),
        (claim_of(0.08, greedy=-0.02), "depends", ["style (greedy)"]),
        (claim_of(0.08, value=(-0.05, 0.005)), "depends", ["Lake's Movement"]),
        (claim_of(0.08, mixes=(0.1, 0.1, 0.1, -0.05)), "depends", ["the stand-ins together"]),
        # The bot, and not the stand-ins, is why these mixes disagree.
        (claim_of(0.08, greedy=-0.02, mixes=(-0.02, -0.03)), "depends", ["style (greedy)"]),
        # Too short to overturn it, and too far out to be passed over.
        (claim_of(0.08, value=(-0.01, 0.03)), "not yet known", []),
        # One is significant and the other is not, but they hardly differ.
        (claim_of(0.012, greedy=0.008, mixes=(0.012, 0.013, 0.011)), "not yet known", []),
    ],
)
def test_a_label_is_earned(claim, label, causes):
    finding = claim.conclusion()
    assert (finding.label, finding.depends_on) == (label, causes)


@pytest.mark.parametrize(
    ("edge", "label"), [(0.01, "holds throughout"), (0.025, "not yet known"), (0.04, "depends")]
)
def test_fairness_is_overturned_only_by_a_real_and_large_edge(edge, label):
    trials = [
        Trial(MAIN, "expert", 400, [figure(0), figure(0)]),
        Trial(STYLE, "greedy", 400, [figure(edge), figure(-edge)]),
    ]
    claim = Claim("seats", "", "", "", POINTS, (-0.03, 0.03), 0.03, trials=trials, is_finished=True)
    assert claim.conclusion().label == label


def test_one_noisy_mix_does_not_decide_a_label_and_the_reason_comes_first():
    def with_noisy(count):
        claim = claim_of(0.08, mixes=(0.08,) * 8)
        for trial in claim.trials[3 : 3 + count]:
            trial.figures = [figure(-0.02, 0.03)]
        return claim.conclusion()

    assert with_noisy(1).label == "holds throughout"
    assert with_noisy(1).support.startswith("Confirmed")
    assert with_noisy(2).label == "not yet known"
    assert with_noisy(2).support.startswith("In doubt in 2 of 8 mixes.")
    assert claim_of(0.08, greedy=-0.02).conclusion().support.startswith("Overturned")
    for changes in ({"backfires": True}, {"is_finished": False}, {"greedy": (0.03, 0.03)}):
        assert "Confirmed" not in claim_of(0.08, **changes).conclusion().support


def test_a_mend_depends_on_whatever_its_cause_does():
    mend = claim_of(0.08, parents=[claim_of(0.08, value=(-0.05, 0.005))])
    assert mend.conclusion().depends_on == ["Lake's Movement"]


def test_the_best_of_many_seats_needs_more_evidence():
    assert claim_of(0.011).is_shown
    assert not claim_of(0.011, choices=6).is_shown


def test_noise_among_many_trials_seldom_overturns_a_true_claim():
    rng, overturned = np.random.default_rng(0), 0
    for _ in range(100):
        kinds = [(MAIN, 4000), *[(MIX, 200)] * 24]
        trials = [Trial(k, "greedy", n, [mean_of(rng.normal(0.03, 0.4, n))]) for k, n in kinds]
        claim = Claim("seats", "", "", "", POINTS, ABOVE, 0.03, trials=trials)
        overturned += bool(claim.judged(claims.OVERTURNED, MIX))
    assert overturned <= 5


def test_mixes_that_all_agree_count_all_their_deals():
    nobody = Mean(0.0, 400, np.arange(100), np.zeros(100), SHARE)
    (average,) = over_mixes([Trial(MIX, "greedy", 100, [nobody])] * 4).figures
    assert average.interval().high < 0.01


@pytest.mark.parametrize("edge", [0, 0.02, 0.1])
def test_a_change_that_does_nothing_seldom_narrows_a_gap(edge):
    rng, gains = np.random.default_rng(1), 0
    chances = [0.25 + edge, 0.25, 0.25, 0.25 - edge]
    for _ in range(200):
        tables = (rng.multinomial(4, chances, 200).T / 4 - 0.25 for _ in range(2))
        before, after = (distance(mean_of(table[0]), mean_of(table[-1])) for table in tables)
        gains += before.minus(after).interval().sign > 0
    assert gains <= 10
