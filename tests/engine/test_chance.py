from collections import Counter
from fractions import Fraction

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import UNKNOWN, RecordedChance, Recorder, SeededChance
from tests.engine.enumerating import enumerate_chance

NAMES = ("one", "two", "Parry")
COUNTS = (2, 0, 3)


def test_a_purpose_has_its_own_stream():
    quiet, busy = SeededChance(1), SeededChance(1)
    busy.shuffle("deck 1", COUNTS, NAMES)
    busy.draw("wound", COUNTS, NAMES)
    first = quiet.shuffle("deck 2", (9, 9, 9), NAMES)
    assert first == busy.shuffle("deck 2", (9, 9, 9), NAMES)
    assert first != quiet.shuffle("deck 2", (9, 9, 9), NAMES)
    assert first != SeededChance(2).shuffle("deck 2", (9, 9, 9), NAMES)


def test_draws_and_shuffles_are_fair():
    chance = SeededChance(0)
    draws = Counter(chance.draw("d", COUNTS, NAMES) for _ in range(5000))
    orders = Counter(tuple(chance.shuffle("s", (1, 1, 1), NAMES)) for _ in range(3000))
    assert draws[1] == 0
    assert draws[0] == pytest.approx(2000, abs=140)  # four standard deviations
    assert list(orders.values()) == pytest.approx([500] * 6, abs=82)


def test_a_record_plays_back():
    recorder = Recorder(SeededChance(3))
    live = recorder.shuffle("deck", COUNTS, NAMES), recorder.draw("wound", COUNTS, NAMES)
    record = RecordedChance(recorder.outcomes)
    assert (record.shuffle("deck", COUNTS, NAMES), record.draw("wound", COUNTS, NAMES)) == live
    assert recorder.outcomes[1] == f"wound: {NAMES[live[1]]}"


def test_at_a_table_secrets_stay_unknown_and_the_rest_must_be_told():
    table = Recorder(RecordedChance(["Top: ?, parry, ?, ?, one"], at_table=True))
    assert table.shuffle("deck", COUNTS, NAMES) == [UNKNOWN] * 5
    assert table.shuffle("top", COUNTS, NAMES) == [UNKNOWN, 2, UNKNOWN, UNKNOWN, 0]
    assert table.draw("wound", COUNTS, NAMES, secret=True) == UNKNOWN
    assert table.outcomes == ["deck: ?", "top: ?, Parry, ?, ?, one", "wound: ?"]
    with pytest.raises(gl.IllegalActionError, match=r"'token' is missing.*\(one, Parry\)"):
        table.draw("token", COUNTS, NAMES)


@pytest.mark.parametrize("line", ["deck: one, one, one, ?, ?", "deck: one", "deck: x, ?, ?, ?, ?"])
def test_an_impossible_shuffle_is_refused(line):
    with pytest.raises(gl.IllegalActionError, match="'deck'"):
        RecordedChance([line]).shuffle("deck", COUNTS, NAMES)


def test_enumeration_is_exact():
    law = enumerate_chance(lambda chance: chance.shuffle("deck", COUNTS, NAMES)[:2].count(2))
    assert law == {0: Fraction(1, 10), 1: Fraction(6, 10), 2: Fraction(3, 10)}
