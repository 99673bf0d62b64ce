"""A step as it goes on air. Stills, animations and overlays all show these scenes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ghoulash_lab.engine.log import Line
from ghoulash_lab.publish.arranging import arranged, placed
from ghoulash_lab.publish.caption import BADGE_HEIGHT, CHANCES_HEIGHT, caption, what_if
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.replay.film import Shot, film, with_arrows
from ghoulash_lab.scene.model import Scene

# Text is sized for a screen of 720p.
LONG, SHORT = 1280, 720
MARGIN, GAP = 12, 6
WIDE_CAPTION, UPRIGHT_CAPTION = 106, 170
# How many silent steps a caption outlasts.
MEMORY = 12


def aired(plan: Plan) -> Iterator[Shot]:
    """The plan's steps, each with its scene laid out for the screen."""
    news: Sequence[Line] = ()
    heard = 0
    lead_in = range(max(0, plan.steps.start - MEMORY), plan.steps.stop)
    for shot in film(plan.replay, plan.viewer, lead_in, drawn=plan.steps):
        if shot.lines or shot.step > heard + MEMORY:
            news, heard = shot.lines, shot.step
        if shot.step in plan.steps:
            scene = replace(_screen(plan, shot, news), lingers=shot.scene.lingers)
            yield replace(shot, scene=scene)


def aired_at(plan: Plan, step: int) -> Shot:
    return next(aired(replace(plan, steps=range(step, step + 1))))


def _screen(plan: Plan, shot: Shot, news: Sequence[Line]) -> Scene:
    table = with_arrows(arranged(shot.scene, plan.layout, plan.upright), shot.notes)
    if plan.layout != "full":
        return (
            _under_badge(table, plan, shot.step) if plan.replay.whole is not plan.replay else table
        )
    width, height = (SHORT, LONG) if plan.upright else (LONG, SHORT)
    strip = UPRIGHT_CAPTION if plan.upright else WIDE_CAPTION
    strip += CHANCES_HEIGHT if shot.swing else 0
    across, down = width - 2 * MARGIN, height - 2 * MARGIN - strip - GAP
    scale = round(min(across / table.width, down / table.height), 3)
    wide, tall = table.width * scale, table.height * scale
    strip_width = across if plan.upright else round(max(wide, across * 0.8))
    top = (height - tall - GAP - strip) / 2
    # On a phone, the foot of a video lies under the app's own buttons.
    table_top, strip_top = (top + strip + GAP, top) if plan.upright else (top, top + tall + GAP)
    words = caption(plan, shot, news, strip_width, strip)
    sprites = (
        *(placed(sprite, (width - wide) / 2, table_top, scale) for sprite in table.sprites),
        *(placed(sprite, (width - strip_width) / 2, strip_top) for sprite in words),
    )
    return Scene(width, height, sprites, table.prompt)


def _under_badge(table: Scene, plan: Plan, step: int) -> Scene:
    """Every step of a variation leaves room for it, so that a film keeps one size."""
    drop = BADGE_HEIGHT + GAP
    sprites = tuple(placed(sprite, 0, drop) for sprite in table.sprites)
    badge = (what_if(table.width - 4, 2),) if plan.replay.is_what_if(step) else ()
    return Scene(table.width, table.height + drop, sprites + badge, table.prompt)
