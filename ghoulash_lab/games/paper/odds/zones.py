"""Reads what a caller says of a Ghoul's zones: the hider's weights, and lists of zones."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice

from ghoulash_lab.errors import OptionError, shown, whole_number
from ghoulash_lab.games.paper.odds.defaults import MAX_ZONES, number
from ghoulash_lab.games.paper.odds.labels import labelled, plain, zone_in
from ghoulash_lab.probability.laws import whole_weights
from ghoulash_lab.probability.numerals import how_many


def read_hider(hider: object, zones: object) -> list[int]:
    """A whole weight for each zone. A list of weights sets the number of zones."""
    if hider is None:
        return [1] * number("zones", zones, MAX_ZONES)
    if (pairs := labelled("hider", hider)) is not None:
        return whole_weights("hider", by_zone("hider", pairs, number("zones", zones, MAX_ZONES)))
    if isinstance(hider, str):
        _refuse_decimal_commas(hider)
    weights = whole_weights("hider", _items("hider", hider, "[30, 25, 15, 10, 10, 10]"))
    if zones is not None and (count := number("zones", zones, MAX_ZONES)) != len(weights):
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
    if isinstance(given, list) and len(given) <= MAX_ZONES:
        return given
    if isinstance(given, str):
        words = re.findall(r"[^\s,;:\[\]()]+", given)
        # A slash makes a fraction in "1/2 1/4 1/4", but parts the entries of "50/25/25".
        given = words[0].split("/") if len(words) == 1 else words
    items = None
    if isinstance(given, Iterable) and not isinstance(given, Set | Mapping | bytes):
        # An array of no dimensions claims to be iterable, and is not.
        items = list(islice(given, MAX_ZONES + 1)) if getattr(given, "ndim", 1) else None
    if items is None:
        raise OptionError(f"{name} must be a list such as {example}, not {shown(given)}.")
    if len(items) > MAX_ZONES:
        raise OptionError(f"{name} has more entries than the limit of {MAX_ZONES:,} zones.")
    return items
