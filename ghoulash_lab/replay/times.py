"""Where a step falls in a video."""

import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ghoulash_lab.errors import OptionError, shown

# Subtitles have two digits for the hour.
MAX_SECONDS = 99 * 3600

_CLOCK = re.compile(r"(?:(?:(\d{1,2}):(?=[0-5]\d:))?(\d{1,4}):(?=[0-5]\d\b))?(\d{1,6}(?:[.,]\d+)?)")


@dataclass(slots=True)
class Time:
    """One node's time, shared by every line through that node."""

    seconds: float | None = None


def checked_seconds(time: object) -> float:
    """A number of seconds, or a reading such as "1:02:03.5", to the millisecond."""
    seconds: Any = time
    if isinstance(time, str) and (clock := _CLOCK.fullmatch(time.strip())):
        hours, minutes, rest = (float(part.replace(",", ".")) for part in clock.groups("0"))
        seconds = 3600 * hours + 60 * minutes + rest
    is_number = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
    if is_number and 0 <= seconds <= MAX_SECONDS:
        return round(abs(float(seconds)), 3)
    raise OptionError(
        f"A time must be seconds from 0 to {MAX_SECONDS:,}, or text such as '12:05', "
        f"not {shown(time)}."
    )


def in_order(times: Iterable[Time]) -> dict[int, float]:
    """A line's times by step, less any that a time set on another line has overtaken."""
    kept: dict[int, float] = {}
    latest = 0.0
    for step, time in enumerate(times):
        if time.seconds is not None and time.seconds >= latest:
            kept[step] = latest = time.seconds
    return kept


def check_order(times: Mapping[int, float]) -> None:
    for earlier, later in pairwise(sorted(times)):
        if times[later] < times[earlier]:
            raise OptionError(
                f"Step {later} at {times[later]} s would come before step {earlier} at "
                f"{times[earlier]} s. Change one, or clear it with set_time(step, None)."
            )
