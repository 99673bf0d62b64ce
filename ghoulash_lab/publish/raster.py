"""The renderer's markup as pixels, by resvg."""

import functools
import html
import io
import math
import re
import unicodedata
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import resvg_py
from fontTools.ttLib import TTFont
from PIL import Image
from wcwidth import iter_graphemes

from ghoulash_lab.publish.bounds import apart, overlap
from ghoulash_lab.publish.caption import right_to_left
from ghoulash_lab.publish.frames import Tile, pixel_size, pixels_across
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.screen import aired_at
from ghoulash_lab.scene.model import Scene
from ghoulash_lab.scene.svg import document, escaped, layered
from ghoulash_lab.scene.theme import FONT, PALETTES, Theme

FAMILY = "DejaVu Sans"
# DejaVu runs wider than the fonts that the scenes are laid out for.
LETTER_SCALE = 0.92
MOST_CACHED_PIXELS = 30_000_000

Pixels = tuple[int, int, int, int]  # left, top, right, bottom

_FONT_SIZE = re.compile(r'font-size="([\d.]+)"')
_TEXT = re.compile(
    r'<text x="([^"]+)" y="([^"]+)" ([^>]*?)(?: text-anchor="(\w+)")?>([^<]+)</text>'
)
# The mark keeps a space at the end of a run on its left.
_EMBED, _END_EMBED = "\u202b", "\u200f\u202c"


def still(plan: Plan) -> bytes:
    scene = aired_at(plan, plan.step).scene
    return png(scene, plan.colours, pixels_across(plan, scene, 1.5), plan.overlay)


def png(scene: Scene, theme: Theme, width: int, transparent: bool) -> bytes:
    body = f'<g transform="scale({width / scene.width})">{layered(scene)}</g>'
    paper = None if transparent else PALETTES[theme]["paper"]
    return _rendered(document(body, *pixel_size(scene, width), theme), paper)


def _rendered(svg: str, background: str | None = None) -> bytes:
    return _by_resvg(_TEXT.sub(_in_runs, svg), background)


def _by_resvg(svg: str, background: str | None = None) -> bytes:
    svg = _FONT_SIZE.sub(lambda size: f'font-size="{float(size[1]) * LETTER_SCALE:g}"', svg)
    return resvg_py.svg_to_bytes(
        svg.replace(f'"{FONT}"', f'"{FAMILY}"', 1),
        background=background,
        font_files=font_files(),
        # The computer's own fonts are slow to load, and differ from one computer to the next.
        skip_system_fonts=svg.isascii() or _letters().issuperset(svg),
    )


def _in_runs(element: re.Match[str]) -> str:
    """A text in pieces that need one font each.

    resvg gives up on a second font if it makes more or fewer glyphs of a text than the first, as
    at an "fi" or a flag. It shapes a span that has its own `y` apart, but anchors it apart too.
    """
    x, y, style, anchor, words = element.groups()
    if words.isascii():
        return element[0]
    text = html.unescape(words).strip(_EMBED + _END_EMBED)
    runs = ["".join(run) for _, run in groupby(iter_graphemes(text), _font_for)]
    if len(runs) < 2:
        return element[0]
    if words.startswith(_EMBED):
        runs = [f"{_EMBED}{run}{_END_EMBED}" if _font_for(run) == FAMILY else run for run in runs]
        runs.reverse()
    spans = "".join(f'<tspan y="0">{escaped(run)}</tspan>' for run in runs)
    placed = f"<text {style}>{spans}</text>"
    shift = _length(placed, len(text)) * (0.5 if anchor == "middle" else 1) if anchor else 0
    return f'<g transform="translate({float(x) - shift:g} {y})">{placed}</g>'


def _font_for(grapheme: str) -> str:
    # Hebrew and Arabic stay whole, since their letters are joined and ordered together.
    if (_letters().issuperset(grapheme) and "\ufe0f" not in grapheme) or right_to_left(grapheme):
        return FAMILY
    return "script" if unicodedata.category(grapheme[0])[0] in "LMP" else "emoji"


@functools.lru_cache(maxsize=256)
def _length(text: str, letters: int) -> int:
    """How far a text element's ink reaches to the right."""
    size = math.ceil(float(_FONT_SIZE.findall(text)[0]))
    strip = document(
        f'<g transform="translate(0 {size})">{text}</g>', 2 * size * letters, size, "dark"
    )
    ink = Image.open(io.BytesIO(_by_resvg(strip))).getbbox()
    return ink[2] if ink else 0


@functools.cache
def font_files() -> list[str]:
    """matplotlib's, found without the second that importing it takes."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return [str(folder / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]


@functools.cache
def _letters() -> frozenset[str]:
    with TTFont(font_files()[0], lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))


class Canvas:
    """Paints one frame after another. Each sprite is rendered once, and only changes repainted."""

    def __init__(self, scene: Scene, theme: Theme, width: int) -> None:
        self.scale = width / scene.width
        self._theme = theme
        self._paper = PALETTES[theme]["paper"]
        self.image = Image.new("RGB", pixel_size(scene, width), self._paper)
        self._showing: set[Tile] = set()
        self._pictures: dict[tuple[str, float, float], Image.Image] = {}
        self._pixels = 0
        self._repainted: list[Pixels] = [(0, 0, *self.image.size)]

    def paint(self, tiles: list[Tile]) -> None:
        changed = self._showing.symmetric_difference(tiles)
        self._showing = set(tiles)
        for box in apart(sorted(tile.box for tile in changed)):
            if dirty := overlap(box, (0, 0, *self.image.size)):
                left, top, right, bottom = map(int, dirty)
                patch = Image.new("RGB", (right - left, bottom - top), self._paper)
                for tile in tiles:
                    if overlap(tile.box, dirty):
                        picture = self._picture(tile)
                        corner = int(tile.box[0]) - left, int(tile.box[1]) - top
                        patch.paste(picture, corner, picture)
                self.image.paste(patch, (left, top))
                self._repainted.append((left, top, right, bottom))

    def changes(self) -> list[Pixels]:
        """Where the image may have changed since this was last asked. At first, everywhere."""
        boxes, self._repainted = self._repainted, []
        return boxes

    def _picture(self, tile: Tile) -> Image.Image:
        """The cache is kept in order of use, so that the stalest picture is the one to go."""
        picture = self._pictures.pop(tile.look, None)
        if picture is None:
            (art, x, y), (left, top, right, bottom) = tile.look, tile.box
            body = f'<g transform="translate({x} {y}) scale({self.scale})">{art}</g>'
            data = _rendered(document(body, right - left, bottom - top, self._theme))
            picture = Image.open(io.BytesIO(data)).convert("RGBA")
            self._pixels += picture.width * picture.height
        while self._pixels > MOST_CACHED_PIXELS and self._pictures:
            stale = self._pictures.pop(next(iter(self._pictures)))
            self._pixels -= stale.width * stale.height
        self._pictures[tile.look] = picture
        return picture
