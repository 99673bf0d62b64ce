"""The one renderer. The board and every still picture are made of this markup."""

import functools
import re
from collections.abc import Iterable
from html import escape

from ghoulash_lab.scene.model import (
    Bounds,
    Circle,
    Crop,
    Group,
    Layer,
    Paint,
    Path,
    Rect,
    Scene,
    Shape,
    Sprite,
    Text,
    Viewport,
    framing,
    viewport_at,
)
from ghoulash_lab.scene.theme import FONT, PALETTES, Theme, fitted, text_width

CAPTION_HEIGHT = 38
PROMPT_SIZES = range(18, 11, -1)

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# With its quotes, which escaped text never holds, so that a player's name is never recoloured.
_COLOUR = re.compile(r'"var\(--gl-([\w-]+)\)"')


def escaped(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


@functools.lru_cache(maxsize=4096)
def markup(shapes: tuple[Shape, ...]) -> str:
    """SVG elements whose colours are CSS variables, for the page to fill in."""
    return "".join(map(_element, shapes))


def still(scene: Scene, theme: Theme = "light") -> str:
    """A whole SVG document under its prompt, with the colours resolved."""
    width, height = scene.width, scene.height + CAPTION_HEIGHT
    room = width - 32
    caption = (
        Rect(0, 0, width, height, Paint("paper"), 12),
        Text(16, 29, scene.prompt, _prompt_size(scene.prompt, room), bold=True, fit=room),
    )
    body = (
        f"<title>{escaped(scene.prompt)}</title>{markup(caption)}"
        f'<g transform="translate(0 {CAPTION_HEIGHT})">{layered(scene)}</g>'
    )
    return document(body, width, height, theme)


def _prompt_size(prompt: str, room: float) -> int:
    """A long prompt is set smaller before it is cut."""
    fitting = (size for size in PROMPT_SIZES if text_width(prompt, size, bold=True) <= room)
    return next(fitting, PROMPT_SIZES[-1])


def layered(scene: Scene) -> str:
    """Every sprite in its place, from back to front."""
    ordered = sorted(scene.sprites, key=lambda sprite: sprite.layer)
    fixed = [sprite for sprite in ordered if not viewport_at(scene.viewports, sprite.x, sprite.y)]
    return (
        _in_place(sprite for sprite in fixed if sprite.layer < Layer.PANELS)
        + "".join(_through(viewport, ordered) for viewport in scene.viewports)
        + _in_place(sprite for sprite in fixed if sprite.layer >= Layer.PANELS)
    )


def _in_place(sprites: Iterable[Sprite]) -> str:
    return "".join(
        f'<g transform="translate({sprite.x:g} {sprite.y:g})">{markup(sprite.shapes)}</g>'
        for sprite in sprites
    )


def _through(viewport: Viewport, sprites: Iterable[Sprite]) -> str:
    seen = framing(viewport)
    sheet = _in_place(sprite for sprite in sprites if viewport.holds(sprite.x, sprite.y))
    place = f'transform="translate({seen.x:g} {seen.y:g}) scale({seen.scale:g})"'
    return _cropped(f"<g {place}>{sheet}</g>", viewport.box)


def _cropped(body: str, box: Bounds) -> str:
    """Unlike a clip path, this needs no id."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    place = f'x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}"'
    return f'<svg {place} viewBox="{left:g} {top:g} {width:g} {height:g}">{body}</svg>'


def document(body: str, width: float, height: float, theme: Theme) -> str:
    """Markup as a whole SVG document, with the colours resolved."""
    whole = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" height="{height:g}" font-family="{FONT}" role="img" '
        f'style="max-width:100%;height:auto" stroke-linecap="round" stroke-linejoin="round">'
        f"{body}</svg>"
    )
    return _COLOUR.sub(lambda found: f'"{PALETTES[theme][found[1]]}"', whole)


def _element(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height, paint, radius):
            box = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}"'
            return f"<rect {box}{_paint(paint)}/>"
        case Circle(x, y, radius, paint):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}"{_paint(paint)}/>'
        case Path(data, paint):
            return f'<path d="{escaped(data)}"{_paint(paint)}/>'
        case Text(x, y, text, size, colour, bold, anchor, fit):
            words = fitted(text, fit, size, bold) if fit else text
            style = f'font-size="{size:g}" fill={_colour(colour)}'
            style += ' font-weight="700"' if bold else ""
            style += f' text-anchor="{anchor}"' if anchor != "start" else ""
            return f'<text x="{x:g}" y="{y:g}" {style}>{escaped(words)}</text>'
        case Group(shapes, x, y, scale, opacity):
            place = f'transform="translate({x:g} {y:g}) scale({scale:g})"'
            return f"<g {place}{_opacity(opacity)}>{markup(shapes)}</g>"
        case Crop(shapes, window):
            return _cropped(markup(shapes), window)


def _paint(paint: Paint) -> str:
    attributes = f" fill={_colour(paint.fill)}"
    if paint.stroke:
        attributes += f' stroke={_colour(paint.stroke)} stroke-width="{paint.width:g}"'
    if paint.dashed:
        attributes += f' stroke-dasharray="{paint.width * 1.2:g} {paint.width * 2.4:g}"'
    return attributes + _opacity(paint.opacity)


def _colour(name: str) -> str:
    if name and name not in PALETTES["light"]:
        raise KeyError(f"The theme has no colour {name!r}")
    return f'"var(--gl-{name})"' if name else '"none"'


def _opacity(opacity: float) -> str:
    return f' opacity="{opacity:g}"' if opacity != 1 else ""
