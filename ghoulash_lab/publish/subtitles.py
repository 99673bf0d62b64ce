"""A replay as text: subtitles in SubRip or WebVTT, chapters for YouTube, or a transcript."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import wcwidth

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.errors import OptionError
from ghoulash_lab.language import again, either, marked, say, speaking
from ghoulash_lab.publish.caption import english, one_line, with_figures_whole
from ghoulash_lab.publish.plan import Beat, Plan, beats
from ghoulash_lab.replay.film import Shot
from ghoulash_lab.replay.moments import best_moments

# In columns, of which a Chinese character or an emoji takes two.
LINE_LENGTH, LINES = 42, 2
# In milliseconds. Words that follow each other too fast share one taller cue.
SHORTEST, LONGEST = 1000, 7000

# SubRip has no escapes, so what a player would take for a tag, a style or a timing is
# written with look-alikes.
_SRT_LOOK_ALIKES = str.maketrans("<>{}\\", "‹›｛｝＼")
_ENTITY = re.compile(r"&(?=#?\w+;)")
# A verdict's mark, in brackets, stays with its sentence.
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?!\()")

FEWEST_CHAPTERS, SHORTEST_CHAPTER = 3, 10
MOST_CHAPTERS, MOST_LETTERS, MOST_BYTES = 20, 70, 200
DESCRIPTION = 5000
# The lengths of plain parts, in seconds.
INTERVALS = (10, 30, 60, 120, 300, 600, 1800, 3600, 36_000)

# A time in a title would become a link, and could be read as another chapter.
_TIME_COLON = re.compile(r"(?<=\d):(?=\d)")
# As many whole sentences as fit, or failing that, clauses.
_CLAUSE = re.compile(r".{15,}(?=\. )|.{15,}[!?](?= )|.{30,}(?=[,;] )")


@dataclass(frozen=True, slots=True)
class _Cue:
    start: int
    end: int
    lines: list[str]


def srt(plan: Plan) -> bytes:
    blocks = [
        _block(number, cue, ",", [_as_subrip(line) for line in cue.lines])
        for number, cue in enumerate(_cues(plan), 1)
    ]
    return "".join(blocks).encode()


def vtt(plan: Plan) -> bytes:
    blocks = [
        _block(number, cue, ".", [html.escape(line, quote=False) for line in cue.lines])
        for number, cue in enumerate(_cues(plan), 1)
    ]
    return "".join(["WEBVTT\n\n", *blocks]).encode()


def _as_subrip(line: str) -> str:
    line = _ENTITY.sub("＆", line.translate(_SRT_LOOK_ALIKES))
    # Some readers take a line of digits for the next cue's number.
    return line + "\u200b" if line.isdigit() else line


def _block(number: int, cue: _Cue, point: str, lines: list[str]) -> str:
    timing = f"{_stamp(cue.start, point)} --> {_stamp(cue.end, point)}"
    return "\n".join([str(number), timing, *lines, "\n"])


def _stamp(time: int, point: str) -> str:
    seconds, thousandths = divmod(time, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{thousandths:03}"


def _cues(plan: Plan) -> Iterator[_Cue]:
    """In order, never overlapping, and never before the step that they tell of."""
    timed = beats(plan)
    moments: dict[int, list[list[str]]] = {}
    for beat in timed:
        if cards := _cards(plan, beat.shot):
            moments.setdefault(beat.start, []).extend(cards)
    if not moments:
        raise OptionError(
            marked(
                "Nothing is said in steps {first} to {last} of this view, so there are no "
                "subtitles. Choose more steps.",
                first=plan.steps[0],
                last=plan.steps[-1],
            )
        )
    for start, end in pairwise([*moments, timed[-1].end]):
        cards = moments[start]
        parts = max(1, min(len(cards), (end - start) // SHORTEST))
        length = min((end - start) // parts, LONGEST)
        for part in range(parts):
            share = cards[len(cards) * part // parts : len(cards) * (part + 1) // parts]
            lines = [line for card in share for line in card]
            yield _Cue(start + part * length, start + (part + 1) * length, lines)


def _cards(plan: Plan, shot: Shot) -> list[list[str]]:
    """A step's words, two lines at a time. Each comment starts afresh."""
    events = [one_line(line.text) for line in shot.lines]
    if events and shot.verdicts:
        events[0] += f" ({' '.join(shot.verdicts)})"
    remarks = [one_line(remark) for remark in shot.remarks]
    if first := events or remarks:
        first[0] = plan.labelled(first[0], shot.step)
    cards: list[list[str]] = []
    for card in (card for event in events for card in _by_sentences(event)):
        if not cards or len(cards[-1]) + len(card) > LINES:
            cards.append([])
        cards[-1] += map(english, card)
    return cards + [card for remark in remarks for card in _by_sentences(remark)]


def _by_sentences(text: str) -> list[list[str]]:
    """Only a sentence that is too long for one card runs on to the next."""
    passages: list[str] = []
    for sentence in _BETWEEN_SENTENCES.split(text):
        if passages and len(_wrapped(f"{passages[-1]} {sentence}")) <= LINES:
            passages[-1] += f" {sentence}"
        else:
            passages.append(sentence)
    return [card for passage in passages for card in _shared_out(passage)]


def _shared_out(text: str) -> list[list[str]]:
    """Over as few cards as it needs, in even lines, so that the last is not a lone word."""
    lines = _wrapped(text)
    if len(lines) > LINES:
        most = len(lines) + -len(lines) % LINES
        longest_word = max(map(wcwidth.width, with_figures_whole(text).split(" ")))
        widths = range(max(longest_word, wcwidth.width(text) // most), LINE_LENGTH)
        narrower = (_wrapped(text, width) for width in widths)
        lines = next((each for each in narrower if len(each) <= most), lines)
    return [lines[at : at + LINES] for at in range(0, len(lines), LINES)]


def _wrapped(text: str, width: int = LINE_LENGTH) -> list[str]:
    lines = wcwidth.wrap(with_figures_whole(text), width, break_on_hyphens=False)
    return list(map(one_line, lines))


def chapters(plan: Plan) -> bytes:
    """YouTube wants the first at 0:00, and three or more, each ten seconds or longer.

    A description holds 5,000 bytes, and no angle brackets.
    """
    timed = beats(plan)
    length = timed[-1].end // 1000
    if length < FEWEST_CHAPTERS * SHORTEST_CHAPTER:
        raise OptionError(
            marked(
                "YouTube needs {fewest} chapters of {shortest} seconds, and these steps are "
                "too short. Choose more steps, lower the speed, or tie steps to your video{how}.",
                how=either(" with replay.set_time(step, seconds)", ""),
                fewest=FEWEST_CHAPTERS,
                shortest=SHORTEST_CHAPTER,
            )
        )
    titles = _eventful(timed, length, again(plan.replay.game.title)) if plan.spoilers else {}
    if len(titles) < FEWEST_CHAPTERS:
        titles = _plain(length)
    lines = []
    for start, end in pairwise([*sorted(titles), length + 1]):
        # A chapter is a what-if if any of it is, so its last step decides.
        steps = (beat.shot.step for beat in timed if beat.start // 1000 < end)
        title = plan.labelled(titles[start], max(steps, default=0))
        lines.append(f"{_clock(start)} {_title(title)}\n")
    text = "".join(lines).encode()
    if len(text) > DESCRIPTION:
        raise OptionError(
            marked(
                "These {count} chapters take {size:,} bytes, and a YouTube description "
                "holds {most:,}. Use fewer bookmarks, or shorter ones.",
                count=len(lines),
                size=len(text),
                most=DESCRIPTION,
            )
        )
    return text


def _eventful(timed: Sequence[Beat], length: int, opening: str) -> dict[int, str]:
    titles, apart = {0: opening}, max(SHORTEST_CHAPTER, length // MOST_CHAPTERS + 1)
    for beat in timed:
        if beat.start < SHORTEST_CHAPTER * 1000 and beat.shot.bookmarks:
            titles[0] = one_line(beat.shot.bookmarks[0]) or opening
    for beat, title in _openings(timed):
        time = beat.start // 1000
        # Bookmarks are the user's own chapters, so they may come as close as YouTube allows.
        gap = SHORTEST_CHAPTER if beat.shot.bookmarks else apart
        clear = time <= length - SHORTEST_CHAPTER and all(
            abs(time - other) >= gap for other in titles
        )
        if clear and one_line(title):
            titles[time] = title
    return titles


def _openings(timed: Sequence[Beat]) -> Iterator[tuple[Beat, str]]:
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
    starts = range(0, length - SHORTEST_CHAPTER + 1, interval)
    if len(starts) < FEWEST_CHAPTERS:
        starts = range(0, length - SHORTEST_CHAPTER + 1, interval // FEWEST_CHAPTERS)
    return {time: say("Part {number}", number=number) for number, time in enumerate(starts, 1)}


def _title(text: str) -> str:
    whole = _TIME_COLON.sub("∶", one_line(text)).replace("<", "‹").replace(">", "›")
    if len(whole) <= MOST_LETTERS and len(whole.encode()) <= MOST_BYTES:
        return whole.removesuffix(".") or whole
    cut = whole[: MOST_LETTERS - 1].encode()[:MOST_BYTES].decode(errors="ignore")
    if clause := _CLAUSE.match(cut):
        return clause[0]
    return (cut.rpartition(" ")[0] or cut).rstrip(",;:.") + "…"


def _clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def transcript(plan: Plan) -> bytes:
    with speaking("en"):  # it is typed notation, and can be loaded again
        return plan.replay.transcript(plan.viewer, steps=plan.steps).encode()
