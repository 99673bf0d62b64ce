"""Chances as charts want them: a height, a short label and a full reading."""

from collections.abc import Sequence
from fractions import Fraction

from ghoulash_lab.language import figure
from ghoulash_lab.probability.numerals import fraction, percent
from ghoulash_lab.scene.charts import Reading, Series

_LONGEST_FRACTION = 10**9


def short(chance: Fraction | float) -> str:
    """A whole percentage, which is 0 or 100 only when it is exactly so."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and chance not in (0, 1):
        return figure(">99%" if rounded else "<1%")
    return figure(f"{rounded}%")


def exactly(number: Fraction | float) -> str:
    """The fraction, if there is one that is short enough to read."""
    readable = isinstance(number, Fraction) and 1 < number.denominator < _LONGEST_FRACTION
    return fraction(Fraction(number)) if readable else ""


def in_full(chance: Fraction | float) -> str:
    return " = ".join(filter(None, (exactly(chance), percent(chance))))


def chance_reading(title: str, chance: Fraction | float, colour: str = "ink") -> Reading:
    return Reading(title, percent(chance, 1), exactly(chance), colour)


def chance_series(
    name: str,
    chances: Sequence[Fraction | float | None],
    colour: str = "accent",
    *,
    labelled: bool = False,
    dashed: bool = False,
) -> Series:
    """A chance is None where the series has nothing to say."""
    labels = [short(chance) if chance else "" for chance in chances] if labelled else []
    heights = [float(chance or 0) for chance in chances]
    texts = ["" if chance is None else in_full(chance) for chance in chances]
    return Series(name, heights, texts, labels, colour, dashed)
