from random import Random

import pytest

from ghoulash_lab import GhoulashError
from ghoulash_lab.games.paper.codes import decode, encode

CHOICES = [3, 1, 4, 1, 5, 2, 6, 5, 3, 5]
CODE = "GH-62DQ-0Z81-Z"


def test_a_code_is_fixed_for_good():
    assert encode(CHOICES) == CODE


def test_codes_round_trip():
    rng = Random(0)
    for zones in range(1, 13):
        for length in (1, 2, 20, 1000):
            for choices in ([1] * length, [rng.randint(1, zones) for _ in range(length)]):
                assert decode(encode(choices, zones), zones) == choices


@pytest.mark.parametrize(
    "typed",
    [CODE.lower(), CODE.replace("-", " "), CODE.replace("-", "–"), "3141526535", "3, 1,4 1526535"],
)
def test_codes_as_people_type_them(typed):
    assert decode(typed) == CHOICES


def test_any_wrong_digit_or_swap_is_caught():
    body = CODE[3:].replace("-", "")
    digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
    slips = {body[:i] + d + body[i + 1 :] for i in range(len(body)) for d in digits}
    slips |= {body[:i] + body[i + 1] + body[i] + body[i + 2 :] for i in range(len(body) - 1)}
    for slip in slips - {body}:
        with pytest.raises(GhoulashError, match="mistyped"):
            decode("GH" + slip)


@pytest.mark.parametrize(
    ("typed", "mend"),
    [
        ("", "neither"),
        ("127", "zone 7"),
        (encode([1], 8), "for 8 zones, not 6"),
        ("1" * 9999, "limit"),
    ],
    ids=range(4),
)
def test_bad_codes(typed, mend):
    with pytest.raises(GhoulashError, match=mend):
        decode(typed)
