"""Reads what a caller has recorded of a player: counts, choices, firing orders or replays."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ghoulash_lab.errors import OptionError, shown, suggest, whole_number
from ghoulash_lab.games.paper.odds import defaults, labels
from ghoulash_lab.games.paper.odds.weak_spot import by_zone, read_zones
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.probability.laws import whole_weights
from ghoulash_lab.probability.numerals import how_many

MAX_ROWS = 100_000  # of a record or of a class's data
TALLY_OR_NOT = (
    "The labels of this series could be zones, as in a tally. If they are, give it as counts=. "
    "If its values are the choices, give them as a list."
)

Choices = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Record:
    zones: int
    # One side's choices in each battle: the weak spot alone, or the shots.
    battles: Sequence[Choices]
    # What the other side showed in each, or 0. None for counts, which have lost their order.
    others: Sequence[int] | None


def read_shooter(shooter: object, zones: int) -> Counter[Choices]:
    """A weight for each whole order."""
    pairs = labels.labelled("shooter", shooter)
    # A series may also list orders, or the zones of one, under labels that mean nothing.
    if pairs is not None and (
        not labels.is_series(shooter)
        or labels.is_tally(shooter)
        or all(isinstance(key, Iterable) and not isinstance(n, Iterable) for key, n in pairs)
    ):
        orders = [order for order, _ in pairs]
        weights = whole_weights("shooter", [weight for _, weight in pairs])
    else:
        orders = [shooter] if isinstance(shooter, str) else _listed("shooter", shooter)
        if not any(isinstance(order, Iterable) for order in orders):
            orders = [orders]
        weights = [1] * len(orders)
    mix: Counter[Choices] = Counter()
    for given, weight in zip(orders, weights, strict=True):
        order = tuple(read_zones("shooter", given, zones))
        if len(order) != zones:
            raise OptionError(
                f"The order {shown(given)} in shooter must name all {zones} zones. For battles "
                "that stopped at the hit, use odds.habit(battles, side='shooter')."
            )
        mix[order] += weight
    return mix


def read_counts(counts: object, zones: object) -> list[int]:
    """How often each zone was chosen: by label if there are labels, and else by position."""
    if (pairs := labels.labelled("counts", counts, shares=False)) is not None:
        given = by_zone("counts", pairs, defaults.number("zones", zones, MAX_ZONES))
    else:
        given = _listed("counts", counts)
        size = whole_number("The number of counts", len(given), 1, MAX_ZONES)
        if zones is not None and defaults.number("zones", zones, MAX_ZONES) != size:
            raise OptionError(f"counts has {how_many(size, 'entry', 'entries')}. Give one a zone.")
    try:
        return [
            whole_number(f"The count of zone {zone}", _plain(count), 0, MAX_ROWS)
            for zone, count in enumerate(given, 1)
        ]
    except OptionError as error:
        raise OptionError(f"{error} Counts are needed, not percentages or shares.") from None


def from_counts(counts: object, zones: object) -> Record:
    times = read_counts(counts, zones)
    battles = [(zone,) for zone, count in enumerate(times, 1) for _ in range(count)]
    return _checked(len(times), battles, None)


def from_record(record: object, side: str, player: object, zones: object) -> Record:
    if labels.is_tally(record):
        raise OptionError("This is a tally. For how often each zone was chosen, write counts=.")
    if labels.is_table(record):
        raise OptionError(
            "The record is a table. Give its column of choices, or a tally as counts=."
        )
    if labels.may_be_tally(record, defaults.number("zones", zones, MAX_ZONES)):
        raise OptionError(TALLY_OR_NOT)
    if isinstance(record, str) and any(letter.isalpha() for letter in record):
        raise OptionError(
            f"{shown(record)} is not a list of zones. For a saved game, pass gl.Replay.load(path)."
        )
    items = [record] if _replay_of(record) else _listed("The record", record)
    if any(map(_replay_of, items)):
        return _from_replays(items, side, player, zones)
    if player is not None:
        raise OptionError("player picks a seat in replays. With a list of choices, leave it out.")
    size = defaults.number("zones", zones, MAX_ZONES)
    battles = []
    for place, item in enumerate(items, 1):
        listed = item if isinstance(item, Iterable) else [_plain(item)]
        choices = tuple(read_zones(f"battle {place}", listed, size))
        if not choices or (side == "hider" and len(choices) > 1):
            raise OptionError(
                f"Battle {place} is {shown(item)}. A hider picks one zone in a battle, and a "
                "shooter, with side='shooter', fires at one or more."
            )
        battles.append(choices)
    return _checked(size, battles, [0] * len(battles))


def _from_replays(items: Sequence[object], side: str, player: object, zones: object) -> Record:
    """Only won battles count, since the others never showed their weak spot."""
    size = None if zones is None else defaults.number("zones", zones, MAX_ZONES)
    battles: list[Choices] = []
    for place, item in enumerate(items, 1):
        replay = _replay_of(item)
        view = replay.view(len(replay)) if replay else None
        if not isinstance(view, PaperView):
            raise OptionError(f"Entry {place} is {shown(item)}, not a replay of a paper game.")
        size = size or view.scenario.zones
        if view.scenario.zones != size:
            raise OptionError(
                f"Replay {place} has {how_many(view.scenario.zones, 'zone')}, not {size}. "
                "Study those games apart."
            )
        seat = _seat(player, replay.names, place)
        shooter = view.hunters[seat if side == "shooter" else 1 - seat]
        battles += [battle.shots for battle in shooter.battles if battle.won]
    assert size is not None
    if side == "shooter":
        return _checked(size, battles, [shots[-1] for shots in battles])
    return _checked(size, [shots[-1:] for shots in battles], [shots[0] for shots in battles])


def _replay_of(thing: object) -> Any:
    """A replay, or that of a match or a board. They are known by shape, being in a higher layer."""
    replay = getattr(thing, "replay", thing)
    return replay if all(hasattr(replay, name) for name in ("view", "names", "game")) else None


def _seat(player: object, names: Sequence[str], place: int) -> int:
    if player is None:
        raise OptionError(f"Say whose habit to read: player=0, player=1 or player={names[0]!r}.")
    if not isinstance(player, str):
        return whole_number("player", player, 0, len(names) - 1)
    seats = [
        seat for seat, name in enumerate(names) if name.casefold() == player.strip().casefold()
    ]
    if len(seats) != 1:
        mend = "Give the seat." if seats else suggest(player, names)
        raise OptionError(f"Replay {place} has no one player called {shown(player)}. {mend}")
    return seats[0]


def _listed(name: str, given: object) -> list[Any]:
    if isinstance(given, str):
        given = [
            int(word) if word.isdecimal() and len(word) < 10 else word
            for word in given.replace(",", " ").replace(";", " ").split()
        ]
    ordered = isinstance(given, Iterable) and not isinstance(given, Set | bytes)
    if not ordered or not getattr(given, "ndim", True):
        raise OptionError(f"{name} must be a list such as [3, 1, 4, 1, 5], not {shown(given)}.")
    items = list(islice(given, MAX_ROWS + 1))  # type: ignore[call-overload]
    if len(items) > MAX_ROWS:
        raise OptionError(f"{name} is longer than the limit of {MAX_ROWS:,} battles.")
    return items


def _plain(number: object) -> object:
    """Spreadsheets hand over 3 as 3.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _checked(zones: int, battles: Sequence[Choices], others: Sequence[int] | None) -> Record:
    if not 1 <= len(battles) <= MAX_ROWS:
        raise OptionError(
            f"The record holds {how_many(len(battles), 'finished battle')}. "
            f"It needs from 1 to {MAX_ROWS:,}."
        )
    return Record(zones, battles, others)
