"""The battle of the pencil games: one player picks a zone in secret, and the other tries zones."""

from collections.abc import Container, Sized
from dataclasses import dataclass

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.log import Log
from ghoulash_lab.language import marked


@dataclass(frozen=True, slots=True)
class Spot:
    """The action that picks the weak spot."""

    zone: int | None  # None if it was never shown


def untried(zones: int, tried: Container[int]) -> list[int]:
    return [zone for zone in range(1, zones + 1) if zone not in tried]


def confide_spot(log: Log, hider: int, zone: int | None) -> None:
    secretly = marked("{who} picks the weak spot.")
    openly = marked("{who} picks zone {zone} as the weak spot.") if zone else secretly
    log.confide([hider], openly, hider, otherwise=secretly, zone=zone)


def hits_unshown(chance: ChanceSource, purpose: str, zones: int, tried: Sized) -> bool:
    """Whether a new zone is a weak spot that nobody has shown. Each one left is as likely."""
    return chance.draw(purpose, (1, zones - len(tried) - 1), ("hit", "miss")) == 0
