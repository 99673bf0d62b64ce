"""The outlook in the dark panel: a fresh hand's chance, and the curve from wounds to death."""

from collections.abc import Iterator
from fractions import Fraction

from ghoulash_lab.games.last_game.drawing.advice import percent
from ghoulash_lab.games.last_game.drawing.battle import Part
from ghoulash_lab.games.last_game.odds.outlook import Outlook
from ghoulash_lab.language import cached_by_language, counted, say
from ghoulash_lab.scene.model import Circle, Paint, Path, Rect, Shape, Text

LEFT, TOP, WIDTH, HEIGHT = 208, 35, 224, 84
# Where a chance of 0 lies, and how far above it a chance of 1.
_FLOOR, _RISE = 53, 31


def fresh_hand(outlook: Outlook) -> Part:
    chance = percent(outlook.fresh_hand)
    shapes = (
        Text(14, 54, say("Your fresh hand wins"), 14, "night-ink"),
        Text(14, 89, chance, 32, "goo-light", bold=True),
        Text(14, 111, say("of battles, if challenged"), 14, "night-ink"),
    )
    return (
        "fresh",
        shapes,
        0,
        0,
        say("Your fresh hand wins {chance} of battles, if challenged", chance=chance),
    )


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
