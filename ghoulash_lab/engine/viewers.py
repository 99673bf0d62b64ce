"""Who is looking: a seat, the public, or someone who sees everything."""

from collections.abc import Sequence
from typing import Final, Literal

from ghoulash_lab.errors import OptionError, shown, whole_number
from ghoulash_lab.language import language, say

Viewer = int | Literal["public", "all"]

PUBLIC: Final = "public"
ALL: Final = "all"


def sees(viewer: Viewer, seat: int) -> bool:
    """Whether `viewer` knows the secrets of `seat`."""
    return viewer in (seat, ALL)


def as_viewer(value: object, players: int) -> Viewer:
    if isinstance(value, str) and value.strip().casefold() in (PUBLIC, ALL):
        return PUBLIC if value.strip().casefold() == PUBLIC else ALL
    try:
        return whole_number("view", value, 0, players - 1)
    except OptionError:
        raise OptionError(
            f"view must be 'public', 'all' or a seat from 0 to {players - 1}, not {shown(value)}."
        ) from None


def viewer_among(value: object, names: Sequence[str]) -> Viewer:
    """A view, which may also be a name that only one player has."""
    word = value.strip().casefold() if isinstance(value, str) else None
    seats = [seat for seat, name in enumerate(names) if name.casefold() == word]
    if len(seats) == 1 and word not in (PUBLIC, ALL):
        return seats[0]
    try:
        return as_viewer(value, len(names))
    except OptionError as error:
        if seats or word is None or tuple(names) == default_names(len(names)):
            raise
        raise OptionError(f"{error} A name will do: {', '.join(map(shown, names))}.") from None


def seat_among(player: object, names: Sequence[str]) -> int:
    seat = viewer_among(player, names)
    if not isinstance(seat, int):
        raise OptionError(f"by must be a player's seat or name, not {shown(player)}.")
    return seat


def shown_names(names: Sequence[str]) -> Sequence[str]:
    """A replay keeps the default names in English, and they are translated only to be shown."""
    if language() == "en":
        return names
    return tuple(
        say("Player {number}", number=seat) if name == usual else name
        for seat, (name, usual) in enumerate(zip(names, default_names(len(names)), strict=True), 1)
    )


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))
