import io

from PIL import Image

from ghoulash_lab.publish import raster
from ghoulash_lab.publish.arranging import flattened
from ghoulash_lab.replay.film import with_arrows
from ghoulash_lab.replay.nodes import Arrow
from ghoulash_lab.scene.model import Layer, Paint, Rect, Scene, Sprite, Viewport, framing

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
