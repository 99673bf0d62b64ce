"""The win chances of a game in play. They are the public's, so anyone may look at them."""

from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.match import Match
from ghoulash_lab.replay.estimates import estimate_at
from ghoulash_lab.replay.nodes import Node
from ghoulash_lab.scene.reel import Json


class LiveGraph:
    def __init__(self) -> None:
        self.is_shown = False
        self._sent: list[Node] = []

    def forget(self) -> None:
        self._sent = []

    def news(self, match: Match) -> Json | None:
        """The chances from the first step that the browser lacks. None while it is not shown."""
        if not self.is_shown or match.game.bots.estimate is None:
            return None
        line = match.line
        first = sum(old is new for old, new in zip(self._sent, line, strict=False))
        self._sent = line
        outlooks = (
            estimate_at(match.game, line[step], match.state_at(step), PUBLIC)
            for step in range(first, len(line))
        )
        return {"from": first, "chances": [outlook.chances for outlook in outlooks]}
