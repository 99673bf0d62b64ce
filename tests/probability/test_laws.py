import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability.laws import whole_weights


@pytest.mark.parametrize(
    "weights",
    [
        [1, 2, 7],
        [0.1, 0.2, 0.7],
        list(np.array([0.1, 0.2, 0.7], dtype=np.float32)),
        list(np.array([1, 2, 7], dtype=np.uint8)),
        [Decimal("0.1"), Fraction(1, 5), "7/10"],
        ["10%", " .2", "7e-1"],
    ],
)
def test_weights_mean_what_they_print_as(weights):
    assert whole_weights("hider", weights) == [1, 2, 7]


@pytest.mark.parametrize(
    "weight", [-1, -0.5, math.nan, math.inf, True, None, "x", "1/0", "1e999999999", [1], 1j]
)
def test_a_bad_weight_is_named_by_its_place(weight):
    with pytest.raises(OptionError, match="Weight 2 of hider"):
        whole_weights("hider", [1, weight])


def test_the_widest_floats_pass_and_longer_numbers_do_not():
    assert whole_weights("hider", [5e-324, 1e308]) == [1, 2 * 10**631]
    with pytest.raises(OptionError, match="limit is 1,000"):
        whole_weights("hider", [1, 10**5000])
