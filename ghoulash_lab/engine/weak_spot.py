"""The battle of the pencil games: one player picks a zone in secret, and the other tries zones."""

from collections.abc import Container
from dataclasses import dataclass

from ghoulash_lab.engine.chance import ChanceSource, OutcomeNeededError, confirm
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.language import marked

_OUTCOMES = ("hit", "miss")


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


def hits(chance: ChanceSource, purpose: str, zone: int, spot: int | None, left: int) -> bool:
    """Whether a new zone is the weak spot. If that was never shown, each of `left` is as likely."""
    if spot is None:
        try:
            return chance.draw(purpose, (1, left - 1), _OUTCOMES) == 0
        except OutcomeNeededError as needed:
            needed.about = marked("shot") if purpose == "shot" else purpose
            raise
    confirm(chance, purpose, _OUTCOMES[zone != spot], _OUTCOMES)
    return zone == spot


class PencilState:
    """Its phases include "spot", when the opponent picks a weak spot, and "over"."""

    __slots__ = ()
    phase: str
    mover: int

    @property
    def actor(self) -> int | None:
        if self.phase == "over":
            return None
        return 1 - self.mover if self.phase == "spot" else self.mover


class PencilReferee:
    __slots__ = ()
    state: PencilState
    log: Log | None

    def tell(self, template: str, topic: Topic = Topic.PLAIN, **values: object) -> None:
        """Say something of the mover, `{who}`, and the opponent, `{whom}`."""
        if self.log:
            mover = self.state.mover
            self.log.tell(template, mover, topic, whom=1 - mover, **values)

    def tell_of_the_cap(self) -> None:
        if self.log:
            self.log.tell("The turn cap stops the game. Nobody wins.", None, Topic.END)
