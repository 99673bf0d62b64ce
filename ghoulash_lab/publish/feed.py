"""One view of a board, as a picture for each step. `live.js` shows them, however they travel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ghoulash_lab.engine.viewers import viewer_among
from ghoulash_lab.errors import one_of, switch
from ghoulash_lab.publish.page import page
from ghoulash_lab.publish.plan import LAYOUTS, THEMES, Plan, viewer_for
from ghoulash_lab.publish.screen import aired_at
from ghoulash_lab.replay import Replay
from ghoulash_lab.scene.reel import Json, Reel


def live_page() -> bytes:
    return page("Live overlay", "live.js", ("overlay.css",), {}, live=True)


class Feed:
    """`send` is given each picture, and None at the end."""

    # Where it is served, if it is.
    url = ""

    def __init__(
        self,
        replay: Replay,
        view: Any,
        layout: str,
        upright: bool,
        theme: str,
        send: Callable[[Json | None], None],
    ) -> None:
        layout = one_of("layout", layout, LAYOUTS)
        self._plan = Plan(
            replay,
            viewer_for(layout, viewer_among(view, replay.names), replay.game),
            range(1),
            0,
            one_of("theme", theme, THEMES),
            layout=layout,
            upright=switch("upright", upright),
        )
        self.viewer, self.closed = self._plan.viewer, False
        self._send, self._step = send, 0

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._send(None)

    def follow(self, replay: Replay, step: int, on_screen: str, paced: bool) -> None:
        """Show a step. A `paced` one waits until the last has had its time, as bots' moves do."""
        theme = on_screen if self._plan.theme == "auto" else self._plan.theme
        plan = replace(self._plan, replay=replay, theme=theme)
        # After an undo or a new game, what was waiting is no longer to come.
        paced, self._step = paced and step > self._step, step
        shot, reel = aired_at(plan, step), Reel()
        reel.add(shot.scene, [], step=step, pause=shot.pause)
        self._send(reel.cut() | {"theme": plan.colours, "paced": paced})
