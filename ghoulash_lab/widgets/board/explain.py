"""What a thing on the board is, from the view that it was drawn from and nothing else."""

from collections.abc import Sequence

from ghoulash_lab import guide
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.play import Playing
from ghoulash_lab.widgets.board.session import Mode


def explained(mode: Mode, step: int, keys: Sequence[str]) -> Json:
    """The first of the sprites with those keys that has something to say, at a step on show."""
    if isinstance(mode, Playing):
        match, step = mode.match, min(step, mode.match.step)
        view = match.game.view(match.state_at(step), mode.viewer)
        stage = mode.stage if step == match.step else Stage(match.names)
    else:
        view, stage = mode.replay.view(step, mode.viewer), Stage(mode.replay.names)
    key, html = guide.explanation(view, stage, keys)
    return {"key": key, "html": html}
