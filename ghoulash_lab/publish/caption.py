"""The strip that says what has just happened, what was said of it, and whose view this is."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wcwidth import iter_graphemes

from ghoulash_lab.engine.log import Line, Topic
from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.language import again, say
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.replay.film import Shot
from ghoulash_lab.replay.moments import Swing, whole_percent
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.theme import fitted, seat_colour, text_width

INSET, FOOT, LEADING = 30, 26, 1.22
# The largest at which everything fits is used, but the first two leave no word alone on a row.
SIZES = (26, 23, 20, 18, 16)
MARK_WIDTH = 56
# What the strip grows by, once the game has been analysed.
CHANCES_HEIGHT = 28
BADGE_HEIGHT = 22

_INKS = {Topic.WOUND: "danger", Topic.GAIN: "accent", Topic.END: "gold"}

# Controls, and the embeddings and overrides that would turn round whatever follows them.
_UNRULY = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_INSIDE_A_FIGURE = re.compile(r" (?=[±%])|(?<=±) ")
LEFT_TO_RIGHT = "\u200e"


@dataclass(frozen=True, slots=True)
class _Row:
    text: str
    size: float
    colour: str
    bold: bool = False
    from_right: bool = False


def caption(
    plan: Plan, shot: Shot, news: Sequence[Line], width: float, height: float
) -> list[Sprite]:
    """`news` is the latest that the log has said, which may be from an earlier step."""
    seat = news[-1].seat if news else shot.actor
    edge = Paint("panel", "gold", 2) if shot.comments else Paint("panel", "line")
    plate = (
        Rect(1, 1, width - 2, height - 2, edge, 14),
        Rect(13, 13, 6, height - 26, Paint("gold" if seat is None else seat_colour(seat)), 3),
    )
    room = width - INSET - 16 - MARK_WIDTH * len(shot.verdicts[:3])
    foot = height - FOOT - (CHANCES_HEIGHT if shot.swing else 0)
    rows = _rows(shot, news, room, foot - 6)
    y = (foot + 6 - _height(rows)) / 2
    words: list[Shape] = []
    for row in rows:
        text = Text(INSET, round(y + row.size * 0.95, 1), row.text, row.size, row.colour, row.bold)
        if row.from_right:
            text = replace(text, x=INSET + room, text=f"\u202b{row.text}\u202c", anchor="end")
        words.append(text)
        y += row.size * LEADING
    for place, mark in enumerate(shot.verdicts[:3], 1):
        words += _verdict(mark, width + 2 - MARK_WIDTH * place - 8, 12)
    said = " ".join([*(line.text for line in news), *shot.verdicts, *shot.remarks])
    return [
        Sprite("caption plate", plate, Layer.PANELS),
        Sprite("caption", tuple(words), Layer.NOTES, label=said),
        *([_chances(shot.swing, width - INSET - 16, foot)] if shot.swing else []),
        *_credits(plan, shot.step, width, height - 11),
    ]


def _rows(shot: Shot, news: Sequence[Line], width: float, height: float) -> list[_Row]:
    prompt, comments = one_line(shot.scene.prompt), [one_line(text) for text in shot.comments]
    ruling = with_figures_whole(one_line(shot.ruling))
    titles = [f"★ {label} ·" for label in shot.bookmarks]
    headline = one_line(" ".join([*titles, " ".join(line.text for line in news) or prompt]))
    ink = next((_INKS[line.topic] for line in reversed(news) if line.topic in _INKS), "ink")
    for size in SIZES:
        if comments:
            lead = _Row(headline, max(size * 0.8, 16), "muted")
            rest = [_Row(text, size, "ink", True, right_to_left(text)) for text in comments]
        else:
            lead = _Row(headline, size, ink, True)
            rest = [] if prompt in headline else [_Row(prompt, max(size * 0.72, 16), "muted")]
            rest = [_Row(ruling, max(size * 0.8, 16), "gold", True)] if ruling else rest
        rows = [row for paragraph in (lead, *rest) for row in _wrapped(paragraph, width)]
        *full, last = _wrapped(lead, width) or [lead]
        dangles = full and " " not in last.text and size in SIZES[:2]
        if _height(rows) <= height and not dangles:
            return rows
    if comments:  # they matter more than the whole of the headline
        rows = [replace(lead, text=fitted(headline, width, lead.size))]
        rows += [row for paragraph in rest for row in _wrapped(paragraph, width)]
    else:
        rows = _wrapped(lead, width)
    most = int(height / (SIZES[-1] * LEADING))
    if len(rows) > most:
        rows[most - 1] = replace(rows[most - 1], text=rows[most - 1].text + "…")
    return rows[:most]


def _wrapped(paragraph: _Row, width: float) -> list[_Row]:
    """Breaks at a space, or anywhere in a language that is written without them."""
    lines, start, index, used = [], 0, 0, 0.0
    text, size, bold = paragraph.text, paragraph.size, paragraph.bold
    for letter in iter_graphemes(text):
        used += text_width(letter, size, bold)
        if used > width:
            space = text.rfind(" ", start, index + 1)
            end = space if space > start else index
            lines.append(text[start:end].strip())
            start, used = end, text_width(text[end : index + len(letter)], size, bold)
        index += len(letter)
    return [replace(paragraph, text=line) for line in (*lines, text[start:].strip()) if line]


def _height(rows: Sequence[_Row]) -> float:
    return sum(row.size for row in rows) * LEADING


def _verdict(mark: str, x: float, y: float) -> list[Shape]:
    colour = "accent" if "?" not in mark else "danger" if "!" not in mark else "gold"
    return [
        Rect(x, y, 48, 40, Paint(colour), 10),
        Text(x + 24, y + 29, mark, 26, "on-seat", True, "middle"),
    ]


def _chances(swing: Swing, width: float, top: float) -> Sprite:
    """One bar that the seats share, over each seat's chance to win and its error bar."""
    outlook, shapes, said, x = swing.after, list[Shape](), [], 0.0
    slot = (width - 50) / len(swing.names)
    if len(swing.names) == 1:  # nobody else's share shows how long the whole bar is
        shapes.append(Rect(0, 2, width - 2, 6, Paint("line"), 3))
    shapes.append(Text(0, 24, say("To win"), 15, "muted"))
    for seat, (chance, margin) in enumerate(zip(outlook.chances, outlook.margins, strict=True)):
        colour, length = seat_colour(seat), round(chance * width, 1)
        figure = whole_percent(chance) + (f" ±{max(1, round(100 * margin))}" if margin else "")
        name = fitted(one_line(swing.names[seat]), slot - 84, 15, True)
        said.append(f"{name}{LEFT_TO_RIGHT} {figure}")
        words = Text(60 + seat * min(slot, 200), 24, said[-1], 15, colour, True)
        if seat == 1 == len(swing.names) - 1:  # of two seats, each is named under its own end
            words = replace(words, x=width - 2, anchor="end")
        shapes += [Rect(x, 2, max(length - 2, 0), 6, Paint(colour), 3), words]
        x += length
    label = say("Chances to win: {chances}", chances=", ".join(said))
    return Sprite("chances", tuple(shapes), Layer.NOTES, INSET, top, label)


def _credits(plan: Plan, step: int, width: float, y: float) -> list[Sprite]:
    """A view with secrets in it is named in colour, so that nobody airs one unawares."""
    game, public = plan.replay.game, plan.viewer == PUBLIC
    label = fitted(one_line(f"{plan.view_label} · {again(game.title)}"), width * 0.52, 15, True)
    left = INSET + text_width(label, 15, True) + 14
    shapes = [Text(INSET, y, label, 15, "muted" if public else "gold", True)]
    badges = [what_if(width - 96, y - 16)] if plan.replay.is_what_if(step) else []
    if rests_on := quiet_line(game.assumptions):
        room = max((badges[0].x - 8 if badges else width - 100) - left, 1)
        if text_width(rests_on, 13) > room:
            kinds = {str(assumption.provenance) for assumption in game.assumptions}
            rests_on = say(
                "Some values are stand-ins"
                if "stand-in" in kinds
                else "Some values are not as printed"
            )
        shapes.append(Text(left, y, rests_on, 13, "muted", fit=room))
    counter = Text(width - 16, y, say("Step {step}", step=step), 15, "muted", anchor="end")
    return [
        Sprite("credits", tuple(shapes), Layer.NOTES, label=label),
        Sprite("counter", (counter,), Layer.NOTES),
        *badges,
    ]


def what_if(right: float, top: float) -> Sprite:
    """So that no audience takes an invented line for what was played."""
    label = say("What if")
    width = round(text_width(label, 16, True) + 28)
    shapes = (
        Rect(0, 0, width, BADGE_HEIGHT, Paint("gold"), BADGE_HEIGHT / 2),
        Text(width / 2, 16.5, label, 16, "paper", True, "middle"),
    )
    return Sprite("what if", shapes, Layer.NOTES, right - width, top, label)


def one_line(text: str) -> str:
    """A user's text on one line, where it can disturb nothing around it."""
    return " ".join(_UNRULY.sub(" ", text).split())


def with_figures_whole(text: str) -> str:
    """No line will break between a figure and its per cent sign or its error bar."""
    return _INSIDE_A_FIGURE.sub("\u00a0", text)


def right_to_left(text: str) -> bool:
    """Whether the first letter with a direction runs from the right."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def english(sentence: str) -> str:
    """A sentence of the log still reads from the left when it opens with a Hebrew name."""
    return LEFT_TO_RIGHT + sentence if right_to_left(sentence) else sentence
