from fractions import Fraction
from xml.etree import ElementTree

import pytest

import ghoulash_lab as gl
from ghoulash_lab.scene.model import Layer, Scene, Sprite, Text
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
