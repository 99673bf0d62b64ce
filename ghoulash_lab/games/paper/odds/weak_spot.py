"""One battle: a hider picks the weak spot, and a shooter names zones until it is hit."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, shown, whole_number
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.labels import labelled, plain, zone_in
from ghoulash_lab.language import marked
from ghoulash_lab.probability import Distribution, Geometric, Law, Weights
from ghoulash_lab.probability.laws import whole_weights
from ghoulash_lab.probability.numerals import fraction, how_many, listed, percent, whole
from ghoulash_lab.probability.page import Maths, PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


def hit_chance(zones_left: int) -> Fraction:
    """The chance that the next shot hits, if every zone not yet named is equally likely."""
    return Fraction(1, zones_left)


def fatal_misses(wounds: int, limit: int, wounds_per_miss: int) -> int:
    """How many more misses kill."""
    return max(0, -((wounds - limit) // wounds_per_miss))


def death_chance(zones_left: int, wounds: int, limit: int, wounds_per_miss: int) -> Fraction:
    """The chance of dying in this battle, for a shooter who never names a zone twice."""
    if wounds_per_miss == 0:
        return Fraction(wounds >= limit)
    return Fraction(max(0, zones_left - fatal_misses(wounds, limit, wounds_per_miss)), zones_left)


@known_keywords
def weak_spot(
    zones: int | None = None,
    *,
    missed: int | Iterable[int] | str | None = None,
    hider: Iterable[float | Fraction] | Mapping[int, float | Fraction] | str | None = None,
    order: Iterable[int] | str | None = None,
    forgetful: bool = False,
    wounds_per_miss: int | None = None,
) -> Distribution:
    """The wounds still to be taken in one battle of the paper game. The hit is not a wound.

    No wound limit cuts the battle short.

    Args:
        zones: How many zones the Ghoul has, numbered from 1. By default, House Hunter's.
        missed: The zones already missed, as a list. A bare number is a count of shots, not a
            zone: `2` is the first two zones of the firing order, and `[2]` is zone 2.
        hider: How often the hider picks each zone, on any scale: a list, or `{zone: weight}`.
            A `Counter` or `value_counts()` is read by its labels, and `0.1` is exactly a tenth.
        order: The zones to fire at first. The rest follow in the best order, likeliest first.
        forgetful: Fire every shot at any zone at random, even at one already missed. Such a
            battle can last for ever, so tables gather the tail into a last row such as `17+`.
        wounds_per_miss: By default, House Hunter's.

    >>> weak_spot(hider=[30, 25, 15, 10, 10, 10]).mean()
    Fraction(7, 4)
    """
    if not isinstance(forgetful, Hashable) or forgetful not in {True, False}:
        raise OptionError(f"forgetful must be True or False, not {shown(forgetful)}.")
    if forgetful and order is not None:
        raise OptionError("A forgetful shooter fires at random. Leave out order or forgetful.")
    weights = read_hider(hider, zones)
    first = [] if order is None else read_zones("order", order, len(weights))
    firing_order = best_order(weights, first)
    gone = [] if missed is None else _read_missed(missed, firing_order)
    left = [zone for zone in firing_order if zone not in gone]
    if gone and not any(weights[zone - 1] for zone in left):
        raise OptionError(
            f"With {'zone' if len(gone) == 1 else 'zones'} {listed(gone)} missed, "
            "no zone is left where the weak spot could be. "
            "Take a zone out of missed."
        )
    cost = defaults.number("wounds_per_miss", wounds_per_miss, MAX_COUNT)
    duel = (ForgetfulDuel if forgetful else Duel)(weights, gone, left, cost, bool(first))
    return Distribution(duel.law(), duel, "wound")


def best_order(weights: Sequence[int], first: Sequence[int] = ()) -> list[int]:
    """Every zone: those in `first`, and then the likeliest first."""
    likeliest = sorted(range(1, len(weights) + 1), key=[0, *weights].__getitem__, reverse=True)
    return list(dict.fromkeys([*first, *likeliest])) if first else likeliest


@dataclass(slots=True)
class Duel:
    """A shooter who works through the zones that are left, in order."""

    weights: Sequence[int]
    missed: Sequence[int]
    order: Sequence[int]  # without the zones already missed
    wounds_per_miss: int
    own_order: bool

    @property
    def zones(self) -> int:
        return len(self.weights)

    @property
    def biased(self) -> bool:
        return len(set(self.weights)) > 1

    def law(self) -> Law:
        cost, weights = self.wounds_per_miss, self.weights
        return Weights({cost * misses: weights[z - 1] for misses, z in enumerate(self.order)})

    def question(self) -> str:
        return f"Wounds {'still to come in this' if self.missed else 'taken in one'} battle"

    def given(self) -> str:
        sentences = [f"{how_many(self.zones, 'zone')}, {self._cost()} a miss."]
        if self.missed:
            sentences.append(f"Already missed: {listed(self.missed)}.")
        return " ".join([*sentences, *self._shooting()])

    def assumptions(self) -> Iterator[Assumption]:
        yield from defaults.departures(
            {"zones": self.zones, "wounds_per_miss": self.wounds_per_miss}
        )
        yield from self._habits()

    def working(self) -> Iterator[Part]:
        ways = [self.weights[zone - 1] for zone in self.order]
        total = sum(ways)
        ruled_out = list(accumulate(ways, initial=0))

        def row(misses: int) -> list[str]:
            still_possible = total - ruled_out[misses]
            chance = Fraction(ways[misses], total)
            return [
                str(misses + 1),
                str(self.order[misses]),
                str(misses * self.wounds_per_miss),
                f"{whole(ways[misses])}/{whole(total)}",
                percent(chance),
                fraction(Fraction(ways[misses], still_possible)) if still_possible else "–",
            ]

        yield Step("Count where the weak spot can be")
        if self.missed:
            yield Text(f"The misses so far leave {how_many(len(ways), 'zone')}.")
        yield Text(
            f"Treat the hider's weights as equally likely ways: {listed(map(whole, ways), ' + ')} "
            f"= {whole(total)} in all."
            if self.biased
            else f"Each zone is as likely as any other, and counts for {how_many(ways[0], 'way')} "
            f"in {whole(total)}."
        )
        yield Step("Follow the shots")
        yield Text(
            f"The weak spot decides which shot hits. Each shot before that one costs {self._cost()}"
            ", and the hit costs none. The last column is the chance of a hit for a shooter who "
            "has already missed with every shot before it."
        )
        head = ["Shot", "Zone", "Wounds", "Ways", "Chance", "If it comes to this shot"]
        yield PageTable.of(head, range(len(ways)), row)

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        possible = [0 if z in self.missed else w for z, w in enumerate(self.weights, 1)]
        return self._fire(rng, hide(rng, possible, trials)) * self.wounds_per_miss

    def effort(self) -> int:
        return self.zones

    def _cost(self) -> str:
        return how_many(self.wounds_per_miss, "wound")

    def _shooting(self) -> list[str]:
        if not self.biased and not self.own_order:
            return []
        return [f"Firing in the {'' if self.own_order else 'best '}order {listed(self.order)}."]

    def _habits(self) -> Iterator[Assumption]:
        if self.biased:
            habit = marked(
                "a hider weighted {weights}", weights=listed(map(whole, self.weights), ":")
            )
            yield Assumption(habit, Provenance.YOURS)
        else:
            yield defaults.FAIR_HIDER
        yield defaults.CAREFUL_SHOOTER

    def _fire(self, rng: np.random.Generator, spots: Outcomes) -> Outcomes:
        return fire_in_order(spots, self.order)


class ForgetfulDuel(Duel):
    """A shooter who picks among all the zones afresh for each shot."""

    __slots__ = ()

    def law(self) -> Law:
        if self.zones == 1:
            return Weights({0: 1})
        return Geometric(hit_chance(self.zones), self.wounds_per_miss)

    def working(self) -> Iterator[Part]:
        hit = hit_chance(self.zones)

        def row(misses: int) -> list[str]:
            chance = (1 - hit) ** misses * hit
            shots = " × ".join([*[str(1 - hit)] * misses, str(hit)])
            wounds = misses * self.wounds_per_miss
            return [str(misses), str(wounds), shots, fraction(chance), percent(chance)]

        yield Step("Look at one shot")
        yield Text(
            f"The shooter picks any of the {how_many(self.zones, 'zone')}, and one is right. So "
            f"every shot hits with chance {hit} and misses with chance {1 - hit}, wherever the "
            "weak spot is and whatever was missed before."
        )
        yield Step("Multiply along the shots")
        yield Maths(
            f"A battle is a run of misses, at {self._cost()} each, and then a hit. The run can be "
            f"of any length: the chance that it reaches k misses is ({1 - hit})^k."
        )
        rows = [*map(row, range(5)), ["…"] * 5]
        yield PageTable(
            ["Misses", "Wounds", "Shot by shot", "Fraction", "Chance"], rows, align=">><"
        )

    def _shooting(self) -> list[str]:
        return ["Firing at random."]

    def _habits(self) -> Iterator[Assumption]:
        yield Assumption(marked("a shooter who may name a zone again"), Provenance.YOURS)
        yield Assumption(marked("no wound limit cuts the battle short"), Provenance.STAND_IN)

    def _fire(self, rng: np.random.Generator, spots: Outcomes) -> Outcomes:
        import numpy as np

        misses = np.zeros_like(spots)
        standing = np.arange(len(spots))
        while len(standing):
            shots = rng.integers(1, self.zones + 1, len(standing))
            standing = standing[shots != spots[standing]]
            misses[standing] += 1
        return misses


# A caller's weights and lists of zones


def _read_missed(missed: object, order: list[int]) -> list[int]:
    if isinstance(missed, Iterable):
        return read_zones("missed", list(missed) if isinstance(missed, Set) else missed, len(order))
    return order[: whole_number("missed, as a count of shots,", missed, 0, len(order) - 1)]


def read_hider(hider: object, zones: object) -> list[int]:
    """A whole weight for each zone. A list of weights sets the number of zones."""
    if hider is None:
        return [1] * defaults.number("zones", zones, MAX_COUNT)
    if (pairs := labelled("hider", hider)) is not None:
        return whole_weights(
            "hider", by_zone("hider", pairs, defaults.number("zones", zones, MAX_COUNT))
        )
    if isinstance(hider, str):
        _refuse_decimal_commas(hider)
    weights = whole_weights("hider", _items("hider", hider, "[30, 25, 15, 10, 10, 10]"))
    if zones is not None and (count := defaults.number("zones", zones, MAX_COUNT)) != len(weights):
        raise OptionError(
            f"hider has {how_many(len(weights), 'weight')}, but zones is {count}. "
            "Give one weight for each zone."
        )
    return weights


def by_zone(name: str, pairs: Sequence[tuple[object, object]], zones: int) -> list[object]:
    """The numbers in the order of their labels' zones, with 0 for a zone that has none."""
    keys = [zone_in(plain(key)) or key if isinstance(key, str | float) else key for key, _ in pairs]
    try:
        found = dict(zip(read_zones(name, keys, zones), (n for _, n in pairs), strict=True))
    except OptionError as error:
        raise OptionError(
            f"{error} Its labels are read as zones, and a list by position."
        ) from None
    return [found.get(zone, 0) for zone in range(1, zones + 1)]


def read_zones(name: str, given: object, zones: int) -> list[int]:
    """Different zones, numbered from 1 as on the chart."""
    found: list[int] = []
    for item in _items(name, given, "[2, 5]"):
        typed = isinstance(item, str) and re.fullmatch(r"\d{1,9}", item)
        zone = whole_number(f"A zone in {name}", int(typed[0]) if typed else item, 1, zones)
        if zone in found:
            hint = ", or use forgetful for a shooter who repeats" if name == "order" else ""
            raise OptionError(f"Zone {zone} stands twice in {name}. Name it once{hint}.")
        found.append(zone)
    return found


def _refuse_decimal_commas(text: str) -> None:
    words = text.replace(";", " ").split()
    for word in words if len(words) > 1 else ():
        if re.fullmatch(r"\d+,\d+%?", word):
            raise OptionError(
                f"In hider, {shown(word)} could be one weight or two. "
                "Write decimals with a point, and put a space between weights."
            )


def _items(name: str, given: object, example: str) -> list[object]:
    if isinstance(given, list) and len(given) <= MAX_COUNT:
        return given
    if isinstance(given, str):
        words = re.findall(r"[^\s,;:\[\]()]+", given)
        # A slash makes a fraction in "1/2 1/4 1/4", but parts the entries of "50/25/25".
        given = words[0].split("/") if len(words) == 1 else words
    items = None
    if isinstance(given, Iterable) and not isinstance(given, Set | Mapping | bytes):
        # An array of no dimensions claims to be iterable, and is not.
        items = list(islice(given, MAX_COUNT + 1)) if getattr(given, "ndim", 1) else None
    if items is None:
        raise OptionError(f"{name} must be a list such as {example}, not {shown(given)}.")
    if len(items) > MAX_COUNT:
        raise OptionError(f"{name} has more entries than the limit of {MAX_COUNT:,} zones.")
    return items


# Battles acted out, many at once, to check the exact odds against


def hide(rng: np.random.Generator, weights: Sequence[int], battles: int) -> Outcomes:
    """A weak spot for each battle. Zones count from 1."""
    total = sum(weights)
    return rng.choice(len(weights), battles, p=[weight / total for weight in weights]) + 1


def fire_in_order(spots: Outcomes, order: Sequence[int]) -> Outcomes:
    """The misses in each battle."""
    import numpy as np

    misses = np.zeros_like(spots)
    standing = np.ones(len(spots), dtype=bool)
    for zone in order:
        standing &= spots != zone
        misses += standing
    return misses
