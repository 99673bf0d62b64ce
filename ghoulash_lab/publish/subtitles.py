"""The log, the comments and the verdicts as SubRip or WebVTT."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import wcwidth

from ghoulash_lab.errors import OptionError
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.timing import beats
from ghoulash_lab.publish.wording import english, one_line, with_figures_whole
from ghoulash_lab.replay.film import Shot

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


@dataclass(frozen=True, slots=True)
class Cue:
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


def _block(number: int, cue: Cue, point: str, lines: list[str]) -> str:
    timing = f"{_stamp(cue.start, point)} --> {_stamp(cue.end, point)}"
    return "\n".join([str(number), timing, *lines, "\n"])


def _stamp(time: int, point: str) -> str:
    seconds, thousandths = divmod(time, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{thousandths:03}"


def _cues(plan: Plan) -> Iterator[Cue]:
    """In order, never overlapping, and never before the step that they tell of."""
    timed = beats(plan)
    moments: dict[int, list[list[str]]] = {}
    for beat in timed:
        if cards := _cards(beat.shot):
            moments.setdefault(beat.start, []).extend(cards)
    if not moments:
        raise OptionError(
            f"Nothing is said in steps {plan.steps[0]} to {plan.steps[-1]} of this view, so "
            "there are no subtitles. Choose more steps."
        )
    for start, end in pairwise([*moments, timed[-1].end]):
        cards = moments[start]
        parts = max(1, min(len(cards), (end - start) // SHORTEST))
        length = min((end - start) // parts, LONGEST)
        for part in range(parts):
            share = cards[len(cards) * part // parts : len(cards) * (part + 1) // parts]
            lines = [line for card in share for line in card]
            yield Cue(start + part * length, start + (part + 1) * length, lines)


def _cards(shot: Shot) -> list[list[str]]:
    """A step's words, two lines at a time. Each comment starts afresh."""
    events = [one_line(line.text) for line in shot.lines]
    if events and shot.verdicts:
        events[0] += f" ({' '.join(shot.verdicts)})"
    cards: list[list[str]] = []
    for card in (card for event in events for card in _by_sentences(event)):
        if not cards or len(cards[-1]) + len(card) > LINES:
            cards.append([])
        cards[-1] += map(english, card)
    return cards + [card for remark in shot.remarks for card in _by_sentences(one_line(remark))]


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
