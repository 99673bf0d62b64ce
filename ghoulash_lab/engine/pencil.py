"""What the pencil games do alike: two take turns, and each answers for the other's Ghouls."""

from ghoulash_lab.engine.log import Log, Topic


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
