"""What to publish: one view of some steps, how it is to look, and when each step comes."""

import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, shown_names
from ghoulash_lab.errors import OptionError, shown, unboxed, whole_number
from ghoulash_lab.language import marked, say
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.film import BLANK, Shot, film
from ghoulash_lab.replay.nodes import check_order
from ghoulash_lab.scene.theme import Theme, fitted

THEMES = ("auto", "light", "dark")
LAYOUTS = ("full", "board", "meters", "graph")
SLOWEST, FASTEST = 0.1, 20


Steps = int | range | tuple[int | None, int | None] | None

# The last step stays up at least this long, in milliseconds.
FINAL_PAUSE = 3000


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

    def labelled(self, text: str, step: int) -> str:
        """Words about a step, which say so if it was not really played."""
        return f"[{say('What if')}] {text}" if self.replay.is_what_if(step) else text


def viewer_for(layout: str, viewer: Viewer, game: AnyGame) -> Viewer:
    """A graph is always the public's, whatever else is on air."""
    if layout != "graph":
        return viewer
    if game.bots.estimate is None:
        raise OptionError(marked("This game has no live graph. Choose another layout."))
    return PUBLIC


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
    last = length if last is None else whole_number(marked("The last step"), last, 0, length)
    if first is None:
        first = start if start < last else 0
    return range(whole_number(marked("The first step"), first, 0, last), last + 1)


def checked_speed(speed: Any) -> float:
    is_number = isinstance(speed, numbers.Real) and not isinstance(speed, bool)
    if not (is_number and SLOWEST <= speed <= FASTEST):
        raise OptionError(
            marked(
                "speed must be a number from {slowest} to {fastest}, not {speed}.",
                slowest=SLOWEST,
                fastest=FASTEST,
                speed=shown(speed),
            )
        )
    return float(speed)


@dataclass(frozen=True, slots=True)
class Beat:
    """A step's words, and the milliseconds at which it comes and goes."""

    shot: Shot
    start: int
    end: int


def beats(plan: Plan) -> list[Beat]:
    """When each step comes in a video: as tied to it, and otherwise at the pace of autoplay."""
    # A time past the last step would let what came later change the export.
    times = {step: time for step, time in plan.replay.times.items() if step < plan.steps.stop}
    check_order(times)
    first = max((step for step in times if step <= plan.steps.start), default=plan.steps.start)
    shots, pauses = [], []
    for shot in film(plan.replay, plan.viewer, range(first, plan.steps.stop)):
        pauses.append(shot.pause / plan.speed)
        shots.append(replace(shot, scene=BLANK))
    pauses[-1] = max(pauses[-1], FINAL_PAUSE)
    tied = {step - first: 1000 * time for step, time in times.items() if step >= first}
    spans = pairwise(map(round, _moments(pauses, tied)))
    timed = [Beat(shot, *span) for shot, span in zip(shots, spans, strict=True)]
    return timed[plan.steps.start - first :]


def _moments(pauses: Sequence[float], tied: Mapping[int, float]) -> list[float]:
    """The start of each pause, then the end. Between tied moments, pauses stretch to fit."""
    paced = [0, *accumulate(pauses)]
    opening, closing = min(tied, default=0), max(tied, default=0)
    fixed = {
        0: max(0, tied.get(opening, 0) - paced[opening]),
        **tied,
        len(pauses): tied.get(closing, 0) + paced[-1] - paced[closing],
    }
    moments = []
    for (left, start), (right, end) in pairwise(sorted(fixed.items())):
        stretch = (end - start) / (paced[right] - paced[left])
        moments += [start + (paced[at] - paced[left]) * stretch for at in range(left, right)]
    return [*moments, fixed[len(pauses)]]
