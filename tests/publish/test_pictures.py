import io
import sys
from xml.etree import ElementTree

import av
import numpy as np
import pytest
import resvg_py
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageColor, ImageFilter, ImageSequence

import ghoulash_lab as gl
from ghoulash_lab.publish import animation, raster
from ghoulash_lab.publish.bounds import apart, bounds, moved
from ghoulash_lab.publish.screen import arranged, flattened
from ghoulash_lab.replay.film import film
from ghoulash_lab.scene.model import Layer, Regions, Scene, Sprite, Text
from ghoulash_lab.scene.theme import PALETTES
from tests.publish.games import COMMENTS, NAMES, played, sample, unruly
from tests.rule_sets import RULE_SETS

SVG = "{http://www.w3.org/2000/svg}"


def pixels(image):
    return np.asarray(image.convert("RGB"), dtype=int)


def far_off(one, other):
    """The share of pixels that plainly differ."""
    return (abs(pixels(one) - pixels(other)).max(axis=2) > 64).mean()


def words(path):
    return [text.text or "" for text in ElementTree.parse(path).iter(f"{SVG}text")]


@pytest.mark.parametrize("game", RULE_SETS)
def test_each_game_names_regions_that_hold_what_they_should(game):
    replay = played(game, 70)
    scene = next(film(replay, "public", range(len(replay), len(replay) + 1))).scene
    board, meters, upright = (
        arranged(scene, *how) for how in [("board", False), ("meters", False), ("full", True)]
    )
    assert board.places
    assert meters.height < scene.height / 2
    assert all(any(name in s.label for s in meters.sprites) for name in replay.names)
    assert upright.height > upright.width
    in_sight = flattened(scene)
    assert upright.places.keys() == in_sight.places.keys()
    assert {s.label for s in upright.sprites} >= {s.label for s in in_sight.sprites}


def scene_of(sample, step):
    return next(film(gl.Replay.load(sample), "public", range(step, step + 1))).scene


def test_narrow_panes_share_a_row_of_an_upright_picture():
    upright = arranged(scene_of("vast-ghoul", 85), "full", True)
    plates = [moved(bounds(s.shapes), s.x, s.y) for s in upright.sprites if "plate" in s.key]
    assert len(apart(plates)) == len(plates) == 4
    assert upright.height / upright.width < 16 / 9


def test_the_finish_flag_stays_out_of_the_meters():
    scene = scene_of("ghoul-and-plenty", 155)
    assert any(sprite.key == "finish 1" for sprite in scene.sprites)
    assert not any("finish" in sprite.key for sprite in arranged(scene, "meters", False).sprites)


@pytest.mark.parametrize(
    ("game", "of_the_board"),
    [
        ("house-hunter", {"Movement Grid"}),
        ("rescue", {"Movement Grid", "N"}),
        ("city", {"Movement Chart", "N"}),
    ],
)
def test_the_meters_name_no_chart_and_have_no_compass(tmp_path, game, of_the_board):
    board, meters = (
        set(words(gl.export(game, tmp_path / "a.svg", step=100, layout=layout)))
        for layout in ("board", "meters")
    )
    assert of_the_board <= board - meters


def test_a_headline_shrinks_rather_than_leave_a_word_alone(tmp_path):
    still = gl.export("city", tmp_path / "a.svg")
    assert any(text.endswith("pounds of food, and wins.") for text in words(still))


def test_a_scene_with_no_regions_is_shown_whole():
    whole = arranged(Scene(300, 200, (), "", regions=Regions()), "meters", True)
    assert (whole.width, whole.height) == (300, 200)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_png_has_the_theme_the_shape_and_the_arrows(tmp_path, theme):
    replay = played("house-hunter", 70)
    options = {"theme": theme, "upright": True, "width": 360}
    plain = Image.open(gl.export(replay, tmp_path / "a.png", **options))
    replay.arrow(70, "0:1", "1:80")
    marked = Image.open(gl.export(replay, tmp_path / "b.png", **options))
    assert plain.size == (360, 640)
    assert plain.getpixel((0, 0)) == (*ImageColor.getrgb(PALETTES[theme]["paper"]), 255)
    assert far_off(plain, marked) > 0.005


def test_an_overlay_still_is_transparent(tmp_path):
    still = Image.open(gl.export("last-game", tmp_path / "a.png", overlay=True, width=320))
    assert (still.getpixel((0, 0))[3], still.getpixel((160, 90))[3]) == (0, 255)


def test_text_stays_text_in_an_svg(tmp_path):
    for step in (70, 71, 72):
        path = gl.export(unruly(), tmp_path / "a.svg", step=step)
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.parse(path).iter()}
        assert tags <= {"svg", "title", "desc", "g", "rect", "circle", "path", "text"}
        assert NAMES[0] in words(path)
    assert any(COMMENTS[2] in line for line in words(path))


def test_a_long_name_does_not_hide_whose_view_it_is(tmp_path):
    replay = played("house-hunter", 1, names=["W" * 40, "b"])
    path = gl.export(replay, tmp_path / "a.svg", view=0, upright=True)
    assert any("’s view" in line for line in words(path))


def test_a_long_comment_is_cut_to_the_caption_and_kept_in_the_description(tmp_path):
    replay, comment = played("house-hunter", 70), "字" * 5000
    replay.comment(70, comment)
    path = gl.export(replay, tmp_path / "a.svg")
    lines = [line for line in words(path) if "字" in line]
    assert len(lines) == 2
    assert lines[-1].endswith("…")
    assert comment in ElementTree.parse(path).find(f"{SVG}desc").text


@pytest.mark.parametrize(("game", "first"), [("house-hunter", 176), ("last-game", 64)])
def test_a_gif_ends_on_the_same_picture_as_the_still(tmp_path, game, first):
    replay = sample(game)
    options = {"steps": (first, first + 6), "width": 640, "view": "all"}
    still = Image.open(gl.export(replay, tmp_path / "a.png", **options))
    with Image.open(gl.export(replay, tmp_path / "a.gif", **options)) as gif:
        assert gif.info["loop"] == 0
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        gif.seek(len(durations) - 1)
        assert far_off(gif, still) < 0.005
    pauses = [shot.pause for shot in film(replay, "all", range(first, first + 7))]
    assert sum(durations) == pytest.approx(sum(pauses[:-1]) + max(pauses[-1], 3000), abs=50)


def test_boxes_that_overlap_are_joined_and_the_rest_stay_apart():
    bridged = [(0, 0, 2, 2), (4, 0, 6, 2), (9, 9, 10, 10), (1, 1, 5, 3)]
    assert sorted(apart(bridged)) == [(0, 0, 6, 3), (9, 9, 10, 10)]


def test_a_piece_glides(tmp_path):
    with Image.open(gl.export(sample(), tmp_path / "a.gif", steps=(113, 114), width=160)) as gif:
        assert gif.n_frames > 2


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_shows_in_a_terminal_and_stays_out_of_a_log(
    tmp_path, monkeypatch, capsys, terminal
):
    monkeypatch.setattr(animation, "PATIENCE", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    gl.export(sample(), tmp_path / "a.gif", steps=(113, 114), width=160, layout="meters")
    assert ("Drawing" in capsys.readouterr().err) is terminal


def test_a_full_cache_changes_no_pixel(tmp_path, monkeypatch):
    options = {"steps": (113, 114), "width": 160, "layout": "meters"}
    roomy = gl.export(sample(), tmp_path / "a.gif", **options).read_bytes()
    monkeypatch.setattr(raster, "MOST_CACHED_PIXELS", 500)
    assert gl.export(sample(), tmp_path / "a.gif", **options).read_bytes() == roomy


def test_a_video_follows_the_tied_times_in_true_colours(tmp_path):
    replay, options = sample(), {"steps": (100, 102), "width": 320}
    replay.set_time(100, 60)
    replay.set_time(102, 62)
    still = Image.open(gl.export(replay, tmp_path / "a.png", **options))
    video = gl.export(replay, tmp_path / "a.mp4", **options).read_bytes()
    assert video.index(b"moov") < video.index(b"mdat")
    with av.open(io.BytesIO(video)) as container:
        stream = container.streams.video[0]
        frames = list(container.decode(stream))
        assert (stream.name, stream.codec_context.pix_fmt, stream.average_rate) == (
            "h264",
            "yuv420p",
            30,
        )
    assert len(frames) == 30 * (2 + 3)
    last = frames[-1].to_image()
    assert far_off(last, still) < 0.03
    assert abs(pixels(last)[2, 2] - pixels(still)[2, 2]).max() <= 4


@pytest.mark.parametrize(("game", "sampled"), [("vast-ghoul", True), ("last-game", False)])
def test_an_analysis_goes_on_air_with_any_error_bars(game, sampled, tmp_path):
    replay = gl.annotate(played(game, 3), playouts=20)
    lines = words(gl.export(replay, tmp_path / "a.svg"))
    figures = [line for line in lines[lines.index("To win") :] if "%" in line]
    assert [line.split("\u200e")[0] for line in figures] == list(replay.names)
    assert all(("±" in line) == sampled for line in figures)


def test_a_lone_players_chance_fills_part_of_a_whole_bar(tmp_path):
    picture = ElementTree.parse(gl.export("vast-ghoul", tmp_path / "a.svg", step=85))
    bars = [bar for bar in picture.iter(f"{SVG}rect") if bar.get("height") == "6"]
    whole, filled = (float(bar.get("width")) for bar in bars[-2:])
    chance = gl.Replay.load("vast-ghoul").analysis().steps.filter(step=85)["chance"].item()
    assert filled / whole == pytest.approx(chance, abs=0.01)


def test_a_gif_holds_a_frame_for_longer_than_one_delay_can_say(tmp_path):
    replay = played("house-hunter", 71)
    replay.set_time(70, 0)
    replay.set_time(71, 1500)
    with Image.open(gl.export(replay, tmp_path / "a.gif", steps=(70, 71), width=160)) as gif:
        shown = [(each.info["duration"], pixels(each)) for each in ImageSequence.Iterator(gif)]
    assert [delay for delay, _ in shown[:3]] == [655_350, 655_350, 189_300]
    assert (shown[0][1] == shown[2][1]).all()


@pytest.fixture
def square_emoji(tmp_path, monkeypatch):
    """A second font, in which a flame and a flag are solid squares."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, 800), (800, 800), (800, 0):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "e", "s")}
    glyphs["square"] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("🔥"): "square", ord("🇪"): "e", ord("🇸"): "s"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
    font.setupOS2()
    font.setupPost()
    font.addOpenTypeFeatures("feature ccmp { sub e s by square; } ccmp;")
    font.save(tmp_path / "squares.ttf")
    fonts, render = [*raster.font_files(), str(tmp_path / "squares.ttf")], resvg_py.svg_to_bytes
    only_these = {"font_files": fonts, "skip_system_fonts": True}
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", lambda svg, **how: render(svg, **how | only_these)
    )


@pytest.mark.usefixtures("square_emoji")
@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
@pytest.mark.parametrize("text", ["A fine kit 🔥", "Go 🇪🇸 <go>", "\u202bلا 🇪🇸 لا\u202c"])
def test_an_emoji_is_drawn_beside_a_ligature_and_as_one(text, anchor):
    words = Text(400, 50, text, 50, anchor=anchor)
    scene = Scene(800, 80, (Sprite("words", (words,), Layer.NOTES),), "")
    ink = Image.open(io.BytesIO(raster.png(scene, "dark", 800, True))).getchannel("A")
    assert ink.filter(ImageFilter.MinFilter(25)).getbbox()
    left, _, right, _ = ink.getbbox()
    assert {"start": left, "middle": (left + right) / 2, "end": right}[anchor] == pytest.approx(
        400, abs=6
    )
