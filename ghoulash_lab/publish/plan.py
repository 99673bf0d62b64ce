"""What to publish: one view of some steps, and how it is to look."""

import numbers
from dataclasses import dataclass
from typing import Any

from ghoulash_lab.engine.viewers import PUBLIC, Viewer, shown_names
from ghoulash_lab.errors import OptionError, shown, unboxed, whole_number
from ghoulash_lab.language import say
from ghoulash_lab.replay import Replay
from ghoulash_lab.scene.theme import Theme, fitted

THEMES = ("auto", "light", "dark")
LAYOUTS = ("full", "board", "meters")
SLOWEST, FASTEST = 0.1, 20


Steps = int | range | tuple[int | None, int | None] | None


@dataclass(frozen=True, slots=True)
class Plan:
    replay: Replay
    viewer: Viewer
    steps: range
    # The step that a still shows, and that a page or an overlay opens at.
    step: int
    theme: str = "auto"
    spoilers: bool = True
    layout: str = "full"
    upright: bool = False
    overlay: bool = False
    speed: float = 1
    width: int | None = None

    @property
    def colours(self) -> Theme:
        """The theme of a picture, which cannot follow its reader's."""
        return "light" if self.theme == "light" else "dark"

    @property
    def view_label(self) -> str:
        if isinstance(self.viewer, int):
            # A long name is cut, so that the word "view" always shows.
            name = fitted(shown_names(self.replay.names)[self.viewer], 210, 15, bold=True)
            return say("{who}’s view", who=name)
        return say("Public view") if self.viewer == PUBLIC else say("Everything revealed")


def checked_steps(steps: object, length: int, start: int) -> range:
    """`start` is where they begin when that is left open."""
    steps = unboxed(steps)
    if steps is None:
        steps = None, None
    elif isinstance(steps, range) and steps.step == 1 and steps:
        steps = steps[0], steps[-1]
    elif isinstance(steps, numbers.Integral):
        steps = steps, steps
    if not isinstance(steps, tuple | list) or len(steps) != 2:
        raise OptionError(
            f"steps must be the first and the last, as in (60, 120), not {shown(steps)}."
        )
    first, last = steps
    last = length if last is None else whole_number("The last step", last, 0, length)
    if first is None:
        first = start if start < last else 0
    return range(whole_number("The first step", first, 0, last), last + 1)


def checked_speed(speed: Any) -> float:
    is_number = isinstance(speed, numbers.Real) and not isinstance(speed, bool)
    if not (is_number and SLOWEST <= speed <= FASTEST):
        raise OptionError(
            f"speed must be a number from {SLOWEST} to {FASTEST}, not {shown(speed)}."
        )
    return float(speed)
