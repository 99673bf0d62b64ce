"""Who is looking: a seat, the public, or someone who sees everything."""

from collections.abc import Sequence
from typing import Final, Literal

from ghoulash_lab.errors import OptionError, shown, whole_number
from ghoulash_lab.language import language, marked, say

Viewer = int | Literal["public", "all"]

PUBLIC: Final = "public"
ALL: Final = "all"
# What the seat of a built-in bot is called.
BOT_NAMES: Final = (
    marked("Expert"),
    marked("Greedy"),
    marked("Careless"),
    marked("Random"),
    marked("Search"),
    marked("Learner"),
    marked("Solver"),
    marked("Sweeper"),
    marked("Casual"),
    marked("Friendly"),
    marked("Cautious"),
    marked("Spoiler"),
    marked("Bully"),
)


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
            marked(
                "view must be 'public', 'all' or a seat from 0 to {last}, not {value}.",
                last=players - 1,
                value=shown(value),
            )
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
        raise OptionError(
            marked(
                "{error} A name will do: {choices}.",
                error=str(error),
                choices=", ".join(map(shown, names)),
            )
        ) from None


def seat_among(player: object, names: Sequence[str]) -> int:
    seat = viewer_among(player, names)
    if not isinstance(seat, int):
        raise OptionError(f"by must be a player's seat or name, not {shown(player)}.")
    return seat


def shown_names(names: Sequence[str]) -> Sequence[str]:
    """A replay keeps default and bots' names in English. They are translated only to be shown."""
    if language() == "en":
        return names
    said = (_said(name, number) for number, name in enumerate(names, 1))
    # Two seats must never read alike.
    return tuple(name if other in names else other for name, other in zip(names, said, strict=True))


def _said(name: str, number: int) -> str:
    if name == f"Player {number}":
        return say("Player {number}", number=number)
    bot = name.removesuffix(f" {number}")
    return say(bot) + name.removeprefix(bot) if bot in BOT_NAMES else name


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))
