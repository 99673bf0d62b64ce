"""A chapter list for a YouTube description.

YouTube wants the first at 0:00, three or more in rising order, and each ten seconds or longer. A
description holds 5,000 bytes, and no angle brackets.
"""

import re
from collections.abc import Iterator, Sequence

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.errors import OptionError
from ghoulash_lab.language import again, say
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.timing import Beat, beats
from ghoulash_lab.publish.wording import one_line
from ghoulash_lab.replay.moments import best_moments

FEWEST, SHORTEST = 3, 10
MOST, MOST_LETTERS, MOST_BYTES = 20, 70, 200
DESCRIPTION = 5000
# The lengths of plain parts, in seconds.
INTERVALS = (10, 30, 60, 120, 300, 600, 1800, 3600, 36_000)

# A time in a title would become a link, and could be read as another chapter.
_TIME_COLON = re.compile(r"(?<=\d):(?=\d)")
# As many whole sentences as fit, or failing that, clauses.
_CLAUSE = re.compile(r".{15,}(?=\. )|.{15,}[!?](?= )|.{30,}(?=[,;] )")


def chapters(plan: Plan) -> bytes:
    timed = beats(plan)
    length = timed[-1].end // 1000
    if length < FEWEST * SHORTEST:
        raise OptionError(
            f"YouTube needs {FEWEST} chapters of {SHORTEST} seconds, and these steps are too "
            "short. Choose more steps, lower the speed, or tie steps to your video with "
            "replay.set_time(step, seconds)."
        )
    titles = _eventful(timed, length, again(plan.replay.game.title)) if plan.spoilers else {}
    if len(titles) < FEWEST:
        titles = _plain(length)
    lines = [f"{_stamp(time)} {_title(titles[time])}\n" for time in sorted(titles)]
    text = "".join(lines).encode()
    if len(text) > DESCRIPTION:
        raise OptionError(
            f"These {len(lines)} chapters take {len(text):,} bytes, and a YouTube description "
            f"holds {DESCRIPTION:,}. Use fewer bookmarks, or shorter ones."
        )
    return text


def _eventful(timed: Sequence[Beat], length: int, opening: str) -> dict[int, str]:
    titles, apart = {0: opening}, max(SHORTEST, length // MOST + 1)
    for beat in timed:
        if beat.start < SHORTEST * 1000 and beat.shot.bookmarks:
            titles[0] = one_line(beat.shot.bookmarks[0]) or opening
    for beat, title in _moments(timed):
        time = beat.start // 1000
        # Bookmarks are the user's own chapters, so they may come as close as YouTube allows.
        gap = SHORTEST if beat.shot.bookmarks else apart
        clear = time <= length - SHORTEST and all(abs(time - other) >= gap for other in titles)
        if clear and one_line(title):
            titles[time] = title
    return titles


def _moments(timed: Sequence[Beat]) -> Iterator[tuple[Beat, str]]:
    """What could open a chapter, the most deserving first."""
    yield from ((beat, label) for beat in timed for label in beat.shot.bookmarks)
    swings = [beat.shot.swing for beat in timed if beat.shot.swing]
    # A title is cut short, and a moment's line names its verdict late.
    lines = {swing.step: swing.headline or swing.line for swing in best_moments(swings)}
    yield from ((beat, lines[beat.shot.step]) for beat in timed if beat.shot.step in lines)
    yield from ((beat, text) for beat in timed for text in beat.shot.comments)
    told = [(beat, line) for beat in timed for line in beat.shot.lines]
    yield from ((beat, line.text) for beat, line in told if line.topic is Topic.BEGIN)
    yield from ((beat, line.text) for beat, line in told if line.topic is Topic.SMASH)
    battles = [(beat, line) for beat, line in told if line.topic is Topic.BATTLE]
    yield from (
        (beat, say("Battle {number}: {line}", number=n, line=line.text))
        for n, (beat, line) in enumerate(battles, 1)
    )
    yield from ((beat, line.text) for beat, line in told if line.topic is Topic.END)


def _plain(length: int) -> dict[int, str]:
    """Parts of a round length, which say nothing of what happens or when."""
    interval = next(seconds for seconds in INTERVALS if length <= seconds * 12)
    starts = range(0, length - SHORTEST + 1, interval)
    if len(starts) < FEWEST:
        starts = range(0, length - SHORTEST + 1, interval // FEWEST)
    return {time: say("Part {number}", number=number) for number, time in enumerate(starts, 1)}


def _title(text: str) -> str:
    whole = _TIME_COLON.sub("∶", one_line(text)).replace("<", "‹").replace(">", "›")
    if len(whole) <= MOST_LETTERS and len(whole.encode()) <= MOST_BYTES:
        return whole.removesuffix(".") or whole
    cut = whole[: MOST_LETTERS - 1].encode()[:MOST_BYTES].decode(errors="ignore")
    if clause := _CLAUSE.match(cut):
        return clause[0]
    return (cut.rpartition(" ")[0] or cut).rstrip(",;:.") + "…"


def _stamp(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
