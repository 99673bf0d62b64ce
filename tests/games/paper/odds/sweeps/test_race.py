from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.games.paper.odds.sweeps import oracle

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
thresholds = st.tuples(st.none() | st.integers(1, 5), st.none() | st.integers(1, 5))
seats = st.integers(0, 1)


@pytest.mark.parametrize(("goal", "chance"), [("all", 0.513593543), (8, 0.509995491)])
def test_known_chances(goal, chance):
    race = odds.race(gl.game("house-hunter", goal=goal))
    assert isinstance(race, odds.Chance)
    assert float(race) == pytest.approx(chance, abs=1e-9)
    assert race.by_goal + race.by_death == race.exact == 1 - odds.race(goal=goal, seat=1)


def test_going_back_beats_kits_on_sight():
    both = [float(odds.race(policy=(5, 10), opponent="on-sight", seat=seat)) for seat in (0, 1)]
    assert round(sum(both) / 2, 2) == 0.62


@seeded
@given(oracle.small_games(), thresholds, thresholds, seats)
def test_a_race_matches_recursion(game, policy, opponent, seat):
    own, rival = oracle.endings(game, *policy), oracle.endings(game, *opponent)
    expected = sum(p * oracle.payoff(*ending, rival, seat) for ending, p in own.items())
    race = odds.race(policy=policy, opponent=opponent, seat=seat, **game)
    assert race.exact == expected
    assert float(race) == pytest.approx(float(expected), abs=1e-12)
    assert race.turns.mean() == sum(
        p * q * min(one[1], other[1]) for one, p in own.items() for other, q in rival.items()
    )


@seeded
@given(oracle.small_games(), thresholds, seats, st.booleans())
def test_the_best_reply_matches_recursion(game, opponent, seat, waiting):
    expected = oracle.reply(game, oracle.endings(game, *opponent), seat, waiting)
    reply = odds.race(opponent=opponent, seat=seat, **game).best_reply(waiting=waiting)
    assert reply.exact == expected
    assert float(reply) == pytest.approx(float(expected), abs=1e-10)


def test_each_seat_can_have_its_own_numbers():
    race = odds.race(ghouls=(1, 2), kits=0, holes=0, debris=0, wounds=(12, 0))
    assert race.by_goal == race == Fraction(1, 2)
    assert [sweep.exact for sweep in race.sweeps] == [Fraction(1, 2), 1]


@pytest.mark.parametrize(
    "part", ["win", "by_goal", "by_death", "turns", "won_by_turn", "lost_by_turn"]
)
def test_each_part_agrees_with_play(part):
    answer = getattr(odds.race(policy="best", opponent="on-sight", seat=1), part)
    assert oracle.plays_out(answer)
    assert "the sweep model" in answer.assumptions[0].text
    assert "\n2. See which ends first" in answer.explain()
    assert answer.plot().axes[0].has_data()


@pytest.mark.parametrize("seat", [0, 1])
def test_waiting_helps_against_kits_on_sight(seat):
    race = odds.race(policy=(5, 10), opponent="on-sight", seat=seat)
    patient, eager = race.best_reply(), race.best_reply(waiting=False)
    assert float(patient) - 0.03 > float(eager) > float(race)
    assert oracle.plays_out(patient, 10_000)
    assert "wait in a Hole" in patient.policy.to_polars()["move"]
    assert set(eager.policy.at(spare_kits=1).to_polars()["move"]) == {"hunt", "go back"}
    assert "10–14 wounds" in str(patient.policy)
    assert patient.policy.plot().axes[0].has_data()
    assert "A death wins" in patient.explain()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: odds.race(policy=["best", "never"]), "give the other player's as opponent="),
        (lambda: odds.race(opponent="bets"), "Unknown opponent 'bets'. Did you mean 'best'"),
        (lambda: odds.race(oponent="best"), "Did you mean 'opponent'"),
        (lambda: odds.race(wounds=(1, 2, 3)), "wounds must be one number, or one a seat"),
        (lambda: odds.race(policy=(5, 10), ghouls=120, kits=50), "turn by turn takes"),
        (lambda: odds.race(policy="best", ghouls=120, kits=50), "turn by turn takes"),
        (lambda: odds.race(holes=100, hole_turns=100), "10,123 turns, and the limit"),
        (lambda: odds.race(ghouls=60).best_reply(), "The best reply takes .* limit is"),
        (lambda: odds.race().best_reply(wait=False), "Did you mean 'waiting'"),
        (lambda: odds.race().best_reply(waiting="no"), "waiting must be True or False"),
        (lambda: odds.race(ghouls=3).best_reply().policy.at(kits=6), "kits must be .* 0 to 5"),
        (lambda: odds.race(ghouls=3).best_reply().policy.at(kit=1), "Did you mean 'kits'"),
    ],
)
def test_bad_input(ask, message):
    with pytest.raises(gl.OptionError, match=message):
        ask()
