"""Turning each seat's rating into rough chances to win."""

import math
from collections.abc import Sequence


def shares(ratings: Sequence[float]) -> list[float]:
    """A lead of one in rating multiplies the odds by e."""
    top = max(ratings)
    weights = [math.exp(rating - top) for rating in ratings]
    total = math.fsum(weights)
    return [weight / total for weight in weights]
