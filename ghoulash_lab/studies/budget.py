"""`games_needed`: how large a study must be, worked out before any game is played."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError, known_keywords
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import FACTORS, Bots, Design, design_for, whole_blocks
from ghoulash_lab.studies.estimates import RISK, By

# A seat keeps its luck through the games of a deal, so its results there are correlated. This is
# a little above the most that was measured in The Last Game.
SEAT_CORRELATION = 0.4


@known_keywords
def games_needed(
    game: catalog.GameLike,
    bots: Bots = "expert",
    *,
    edge: float | None = None,
    precision: float | None = None,
    by: By = "seat",
    power: float = 0.8,
) -> int:
    """How many games of `simulate` a question needs, without playing any.

    That is, to call an `edge` of that size with a chance of `power`, or to know each win rate to
    within `precision`. It is a guide, which takes the game as fair and luck as usual.
    `study.games_needed` measures both from a pilot.

    >>> games_needed("house-hunter", precision=0.01)
    9604
    """
    if (edge is None) == (precision is None):
        raise OptionError("Give either edge= or precision=, as in edge=0.02 for two points.")
    design, quantile = design_for(game, bots, 0), NormalDist().inv_cdf
    factors, power = design.factors(by), verdicts.fraction("power", power, 0.5, 0.999)
    variances = _variances(design, factors)
    if edge is None:
        reach, spread = verdicts.fraction("precision", precision), quantile(1 - RISK / 2)
    elif len(variances) < 2:
        raise OptionError(f"There is only one {factors[0]}, so no edge. Use precision=.")
    else:
        usual = sum(verdicts.comparisons_among(len(design.sitters[name])) for name in FACTORS)
        risk = RISK / max(usual, verdicts.comparisons_among(len(variances)))
        reach, spread = verdicts.fraction("edge", edge), quantile(1 - risk / 2) + quantile(power)
    return whole_blocks(max(variances) * (spread / reach) ** 2, design.block)


def _variances(design: Design, factors: Sequence[str]) -> list[float]:
    """Of each group's win rate, times the number of games. It may have several seats, or none."""
    seats = design.game.players
    held: dict[object, list[int]] = {}
    for number in range(design.block):
        _, bots, characters = design.line_up(number)
        columns = {"seat": range(seats), "bot": bots, "character": characters}
        for group, count in Counter(zip(*map(columns.__getitem__, factors), strict=True)).items():
            held.setdefault(group, []).append(count)

    def of_a_game(count: int) -> float:
        """A lone player's chance is unknown, and an even one is the hardest to measure."""
        chance = count / seats if count < seats else 0.5
        return chance * (1 - chance)

    alike = SEAT_CORRELATION if "seat" in factors else 0
    return [
        design.block * math.fsum(map(of_a_game, own)) / sum(own) ** 2 * (1 + alike * (len(own) - 1))
        for own in held.values()
    ]
