"""The live odds, in words and as a curve. Each is a forecast for this table."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ghoulash_lab.games.last_game.box import Face
from ghoulash_lab.games.last_game.drawing.layout import Part
from ghoulash_lab.games.last_game.odds.live import (
    Discard,
    Outlook,
    TokenWorth,
    battle_chance,
    leaves_out_a_draw,
    token_worth,
    why_none,
)
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import cached_by_language, counted, figure, marked, say
from ghoulash_lab.scene.model import Circle, Paint, Path, Rect, Shape, Text
from ghoulash_lab.scene.parts import odds_text

# The tokens that neither score nor wound.
_EFFECTS = {
    "hole": marked("Helpless until your next turn"),
    "first-aid": marked("Heals all your wounds"),
    "firepower": marked("Adds {amount} to your Initial Combat"),
    "charm": marked("Stops up to {amount} of your next wounds"),
    "pad": marked("Takes you to another pad"),
}

LEFT, TOP, WIDTH, HEIGHT = 208, 35, 224, 84
# Where a chance of 0 lies, and how far above it a chance of 1.
_FLOOR, _RISE = 53, 31


class Prospect(NamedTuple):
    """Tokens within reach that look alike and are worth the same."""

    face: Face
    worth: TokenWorth
    squares: list[str]


def percent(chance: Fraction) -> str:
    return odds_text(chance).split(" ")[-1]


def _why_none(view: LastGameView, square: str | None = None) -> str:
    reason = why_none(view, square)
    return say(reason) if reason else ""


def battle_words(view: LastGameView) -> str:
    odds = battle_chance(view)
    if odds is None:
        return _why_none(view)
    if odds.chance < 1 and leaves_out_a_draw(view):
        return say("{chance} without drawing", chance=percent(odds.chance))
    return say("{chance} to win", chance=percent(odds.chance))


def figures(worth: TokenWorth) -> tuple[str, str, str]:
    points, wounds = (figure(f"{float(mean):.1f}") for mean in (worth.points, worth.wounds))
    return points, wounds, percent(worth.death)


def worth_words(worth: TokenWorth) -> str:
    points, wounds, death = figures(worth)
    sentence = marked("On average {points} points, {wounds} wounds; death {death}")
    return say(sentence, points=points, wounds=wounds, death=death)


def token_words(view: LastGameView, square: str) -> str:
    """What stepping on a square's top token would do."""
    face = view.face(view.stacks[square][-1])
    if face.effect in _EFFECTS:
        return say(_EFFECTS[face.effect], amount=face.amount)
    worth = token_worth(view, square)
    return worth_words(worth) if worth else _why_none(view, square)


def prospects(view: LastGameView) -> list[Prospect]:
    """What the mover can still step on or stay to face, the most points first."""
    table = view.table
    if not table.steps:
        return []
    tokens = {s: view.stacks[s][-1] for s in view.destinations() if s in view.stacks}
    if (under := table.next_layer(view.mover)) and (here := table.squares[view.mover]):
        tokens[here] = under
    alike: dict[tuple[Face, TokenWorth], list[str]] = {}
    for square, token in tokens.items():
        if (worth := token_worth(view, square)) and any(worth):
            alike.setdefault((view.face(token), worth), []).append(square)
    found = [Prospect(face, worth, squares) for (face, worth), squares in alike.items()]
    return sorted(found, key=lambda one: (-one.worth.points, -one.worth.wounds))


def discard_lines(best: Discard, coming: Outlook | None) -> list[str]:
    others = []
    if best.action.cards:
        others.append(say("Keeping every card: {chance}.", chance=percent(best.if_kept)))
    if coming:
        others.append(say("A fresh hand, any Ghoul: {chance}.", chance=percent(coming.fresh_hand)))
    chance = percent(best.chance)
    first = say("{chance} to beat {ghoul}, as this table plays.", chance=chance, ghoul=best.ghoul)
    return [first, " ".join(others)]


def fresh_hand(outlook: Outlook) -> Part:
    chance = percent(outlook.fresh_hand)
    shapes = (
        Text(14, 54, say("Your fresh hand wins"), 14, "night-ink"),
        Text(14, 89, chance, 32, "goo-light", bold=True),
        Text(14, 111, say("of battles, if challenged"), 14, "night-ink"),
    )
    label = say("Your fresh hand wins {chance} of battles, if challenged", chance=chance)
    return "fresh", shapes, 0, 0, label


def death_curve(outlook: Outlook | None) -> Iterator[Part]:
    if outlook and outlook.death:
        yield _curve(outlook.wounds, outlook.death)


@cached_by_language(64)
def _curve(wounds: int, death: tuple[Fraction, ...]) -> Part:
    title = say(
        "Dead by Ghoul 1 to {last}, from {wounds}", last=len(death), wounds=counted(wounds, "wound")
    )
    pitch, figures = (WIDTH - 8) / len(death), [percent(chance) for chance in death]
    points = [
        (round(4 + pitch * (n + 0.5), 1), round(_FLOOR - _RISE * float(chance), 1))
        for n, chance in enumerate(death)
    ]
    line = "M" + "L".join(f"{x:g} {y:g}" for x, y in points)
    floor = f"{points[-1][0]:g} {_FLOOR}H{points[0][0]:g}"
    shapes: list[Shape] = [
        Rect(0, 0, WIDTH, HEIGHT, Paint("night-line"), 7),
        Text(WIDTH / 2, 14, title, 11.5, "white", anchor="middle"),
        Path(f"M{floor}", Paint("", "night-ink", 1, 0.5)),
        Path(f"{line}L{floor}Z", Paint("ember", opacity=0.25)),
        Path(line, Paint("", "ember", 2)),
        Text(WIDTH / 2, 80, say("in the carried-hand model"), 11, "night-ink", anchor="middle"),
    ]
    for (x, y), chance_text in zip(points, figures, strict=True):
        shapes += [
            Circle(x, y, 2.6, Paint("ember")),
            Text(x, 67, chance_text, 12, "white", True, "middle"),
        ]
    label = say(
        "{title}, in the carried-hand model: {chances}", title=title, chances=", ".join(figures)
    )
    return "curve", tuple(shapes), LEFT, TOP, label
