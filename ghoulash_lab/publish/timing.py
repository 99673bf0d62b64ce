"""When each step comes in a video: as tied to it, and otherwise at the pace of autoplay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.replay.film import BLANK, Shot, film
from ghoulash_lab.replay.nodes import check_order

# The last step stays up at least this long, in milliseconds.
FINAL_PAUSE = 3000


@dataclass(frozen=True, slots=True)
class Beat:
    """A step's words, and the milliseconds at which it comes and goes."""

    shot: Shot
    start: int
    end: int


def beats(plan: Plan) -> list[Beat]:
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
