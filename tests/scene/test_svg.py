import io
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from PIL import Image

import ghoulash_lab as gl
from ghoulash_lab.publish import raster
from ghoulash_lab.publish.screen import flattened
from ghoulash_lab.replay.film import with_arrows
from ghoulash_lab.replay.nodes import Arrow
from ghoulash_lab.scene.model import Layer, Paint, Rect, Scene, Sprite, Text, Viewport, framing
from ghoulash_lab.scene.parts import odds_text
from ghoulash_lab.scene.svg import still
from ghoulash_lab.scene.theme import PALETTES, fitted, text_width, wrapped


@pytest.mark.parametrize("text", ['</text><script>"&', '"var(--gl-ink)"', "🧟 שלום"])
def test_text_stays_text(text):
    scene = Scene(500, 50, (Sprite("a", (Text(0, 0, text),), Layer.PANELS),), text)
    picture = ElementTree.fromstring(still(scene))
    assert [node.text for node in picture.iter() if node.text] == [text] * 3


def test_a_still_is_well_formed_and_has_its_colours_resolved():
    picture = gl.Match("house-hunter", names=["a\x07b", "{c}"])._repr_svg_()
    assert "a b" in "".join(ElementTree.fromstring(picture).itertext())
    assert "var(" not in picture
    assert " id=" not in picture


def test_long_text_is_cut_or_wrapped_to_fit():
    assert fitted("Ada", 100, 15) == "Ada"
    assert text_width(fitted("W" * 40, 100, 15), 15) <= 100
    assert wrapped("one two three", 70, 15) == ["one two", "three"]


def test_odds_never_round_to_a_false_certainty():
    chances = [Fraction(0), Fraction(1, 1000), Fraction(1, 6), Fraction(999, 1000), Fraction(1)]
    assert list(map(odds_text, chances)) == ["0%", "<1%", "1/6 · 17%", ">99%", "100%"]


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


INK_ON_PAPER = [
    *((ink, paper) for ink in ("ink", "muted", "danger", "accent") for paper in ("paper", "panel")),
    *(("on-seat", paper) for paper in ("seat-0", "seat-1", "seat-2", "seat-3", "gold", "danger")),
    *((f"{paper}-ink", paper) for paper in ("fog", "floor", "night")),
    ("on-accent", "accent"),
]


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_text_has_the_contrast_that_wcag_asks(palette):
    for ink, paper in INK_ON_PAPER:
        dark, light = sorted(luminance(palette[name]) for name in (ink, paper))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, paper)


BOX, SHEET = (20, 20, 120, 120), (1000, 0, 1400, 400)


def scene(follow, scale=1):
    sprites = (
        Sprite("ground", (Rect(0, 0, 400, 400, Paint("sky")),), Layer.GROUND, 1000, 0),
        Sprite("piece", (Rect(-5, -5, 10, 10, Paint("blood")),), Layer.PIECES, *follow),
        Sprite("far", (Rect(0, 0, 10, 10, Paint("goo")),), Layer.TOKENS, 1000, 0),
        Sprite("card", (Rect(0, 0, 30, 30, Paint("void")),), Layer.PANELS, 10, 10),
    )
    viewport = Viewport("map", BOX, SHEET, follow, scale)
    places = {"here": follow, "far": (1005, 5), "card": (15, 15)}
    return Scene(140, 140, sprites, "", places=places, viewports=(viewport,))


def pixels(drawn):
    return Image.open(io.BytesIO(raster.png(drawn, "light", 140, False))).convert("RGB")


def test_a_still_keeps_the_piece_in_sight_and_the_box_full():
    for x in range(1000, 1401, 20):
        seen = framing(Viewport("map", BOX, SHEET, (x, 200)))
        assert 20 <= seen.shown_at((x, 200))[0] <= 120
        assert seen.shown_at((1000, 0))[0] <= 20
        assert seen.shown_at((1400, 0))[0] >= 120


def test_a_scale_of_nothing_shows_the_whole_sheet():
    seen = framing(Viewport("map", BOX, SHEET, (1390, 10), 0))
    assert (seen.shown_at((1000, 0)), seen.shown_at((1400, 400))) == ((20, 20), (120, 120))


def test_a_flattened_scene_looks_the_same_and_drops_what_is_out_of_sight():
    whole = scene((1300, 300))
    flat = flattened(whole)
    assert {sprite.key for sprite in flat.sprites} == {"ground", "piece", "card"}
    assert flat.places == {"here": (70, 70), "card": (15, 15)}
    picture = pixels(whole)
    assert picture.tobytes() == pixels(flat).tobytes()
    assert picture.getpixel((70, 70)) == (0xDC, 0x35, 0x45)
    assert picture.getpixel((30, 30)) == picture.getpixel((12, 12))
    assert picture.getpixel((130, 70)) != picture.getpixel((110, 70))


def test_an_arrow_stands_on_the_sheet_that_it_starts_on():
    drawn = with_arrows(scene((1300, 300)), [Arrow("here", "far", "public")])
    assert drawn.viewports[0].holds(drawn.sprites[-1].x, drawn.sprites[-1].y)
