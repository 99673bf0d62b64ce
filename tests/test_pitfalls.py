"""Traps of this stack that no other test happens to fall into."""

import io
import itertools
import re
import subprocess
import sys
import typing
from pathlib import Path
from unittest.mock import Mock

import pytest
from PIL import Image, ImageChops, ImageColor
from traitlets import TraitType

import ghoulash_lab as gl
from ghoulash_lab import assets, classroom, files
from ghoulash_lab.publish.raster import png
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Layer, Scene, Sprite, Text
from ghoulash_lab.scene.svg import markup
from ghoulash_lab.scene.theme import PALETTES
from ghoulash_lab.widgets.explorers import MODULES
from ghoulash_lab.workers import Pool
from tests.publish.games import played

ROOT = Path(__file__).parent.parent
WIDGET_SCRIPTS = ("board.js", "explorer.js", "exercises.js")
WIDGET_STYLES = ("board.css", "studio.css", "review.css", "explorer.css", "exercises.css")
QUICK = gl.game("house-hunter", ghouls=2, kits=0, holes=0, debris=1, map="open")


def test_every_widget_has_a_stable_repr_and_a_small_script_that_is_no_path():
    widgets = [*map(gl.play, gl.list_games()), *map(gl.explore, MODULES), gl.edit_layout()]
    widgets += [classroom.predict(1), classroom.practice(1), classroom.collect()]
    for widget in widgets:
        assert not re.search(r"0x[0-9a-f]{6}", repr(widget))
        # Only our own classes show it: anywidget gives an instance the text of a path.
        ours = [vars(kind) for kind in type(widget).__mro__ if "ghoulash" in kind.__module__]
        given = [each[name] for each in ours for name in ("_esm", "_css") if name in each]
        assert {type(source) for source in given if not isinstance(source, TraitType)} == {str}
        widget.close()
    # It is saved once for each widget in a notebook.
    assert max(len(assets.script(name)) for name in WIDGET_SCRIPTS) < 150_000


@pytest.mark.parametrize(
    "make", [lambda: gl.play(QUICK), lambda: gl.explore("wounds"), lambda: classroom.practice(1)]
)
def test_a_handler_that_crashes_says_so_on_the_widget(make, monkeypatch):
    """ipywidgets would only log it, where nobody looks."""
    widget = make()
    monkeypatch.setattr(widget, "_answer", Mock(side_effect=KeyError("lost")))
    monkeypatch.setattr(widget, "send", send := Mock())
    widget._handle_custom_msg({"type": "click"}, [])
    text = "That did not work, through a fault in Ghoulash Lab."
    send.assert_called_once_with({"type": "notice", "text": text, "error": True})
    widget.close()


@pytest.mark.parametrize("name", WIDGET_SCRIPTS)
def test_a_script_looks_for_nothing_outside_its_own_element(name):
    """Inside a shadow DOM it would find nothing, and beside a twin it would find the twin."""
    harmless = {"createElement", "createElementNS", "execCommand"}
    harmless |= {"fullscreenElement", "fullscreenEnabled", "exitFullscreen"}
    assert set(re.findall(r"\bdocument\.(\w+)", assets.script(name))) <= harmless


def test_a_stylesheet_sets_ink_and_paper_together_and_styles_only_our_own():
    css = assets.stylesheet(*WIDGET_STYLES)
    root = re.search(r"^\.gl-root \{(.*?)\}", css, re.MULTILINE | re.DOTALL)[1].split("\n")
    assert {"background: var(--gl-paper);", "color: var(--gl-ink);"} <= set(root)
    heads = re.findall(r"([^{}]+)\{", re.sub(r"\([^()]*\)", "", css))
    rules = [head for head in heads if not head.strip().startswith("@")]
    selectors = {each.strip() for head in rules for each in head.split(",")}
    steps = re.compile(r"from$|to$|[\d.]+%$")
    assert [s for s in selectors if ".gl-" not in s and not steps.match(s)] == []


@pytest.mark.parametrize("overlay", [False, True])
def test_a_page_on_disk_has_one_classic_script_and_fetches_nothing(tmp_path, overlay):
    """Chromium runs an inline module, so the browser tests would pass one."""
    page = gl.export(played(QUICK, 9), tmp_path / "a.html", overlay=overlay).read_text("utf-8")
    tags = re.findall(r"<(?:script|link)\b[^>]*>", page)
    assert [tag for tag in tags if "application/json" not in tag and "data:" not in tag] == [
        "<script>"
    ]
    assert not re.search(r"\b(fetch|import)\(|XMLHttpRequest|^(import|export) ", page, re.MULTILINE)


def test_a_checkout_wins_over_the_stale_copy_of_an_editable_install(tmp_path, monkeypatch):
    stale = tmp_path / "ghoulash_lab" / "_bundled" / "data"
    stale.mkdir(parents=True)
    (tmp_path / "data").mkdir()
    monkeypatch.setattr(files, "_PACKAGE", tmp_path / "ghoulash_lab")
    assert files.bundled("data") == stale  # in site-packages, another package's folder
    (tmp_path / "start.py").touch()
    assert files.bundled("data") == tmp_path / "data"


def test_a_board_opens_without_the_slow_imports():
    code = (
        "import sys, ghoulash_lab as gl\n"
        "for name in gl.list_games():\n"
        "    gl.play(name, seed=1)._repr_mimebundle_()\n"
        "gl.watch('house-hunter')._repr_mimebundle_()\n"
        "print(*{'scipy', 'matplotlib', 'polars'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_a_png_has_its_lettering():
    def inked(words):
        scene = Scene(200, 60, (Sprite("words", (Text(10, 40, words, 30),), min(Layer)),), "")
        return Image.open(io.BytesIO(png(scene, "light", 200, True))).getchannel("A").getbbox()

    assert inked("Ghoul ñ")
    assert not inked("")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_gif_has_the_theme_and_the_arrows(tmp_path, theme):
    def last_frame(name):
        path = gl.export(replay, tmp_path / name, steps=(8, 9), theme=theme, width=320)
        with Image.open(path) as gif:
            gif.seek(gif.n_frames - 1)
            return gif.convert("RGB")

    replay = played(QUICK, 9)
    plain = last_frame("plain.gif")
    replay.arrow(9, "0:1", "1:80")
    changed = ImageChops.difference(plain, last_frame("marked.gif")).convert("L")
    assert sum(changed.histogram()[48:]) > 100
    paper = ImageColor.getrgb(PALETTES[theme]["paper"])
    assert plain.getpixel((0, 0)) == pytest.approx(paper, abs=8)


@pytest.mark.parametrize("name", ["a.ghoul.json", "a.txt"])
def test_a_comment_that_spells_other_notes_stays_one_comment(tmp_path, name):
    replay = played(QUICK, 9)
    text = "[%cal Ga1b2] ?!\narrow: 0:1 > 1:80\nmark: ??\ntime: 3"
    replay.comment(9, text)
    replay.arrow(9, "0:2", "0:3")
    comment, arrow = gl.Replay.load(replay.save(tmp_path / name)).notes(9, "all")
    assert (comment.text, arrow.start, arrow.end) == (text, "0:2", "0:3")


def test_a_worker_is_neither_a_fork_nor_a_thread(monkeypatch):
    """A fork copies the locks of polars' threads, and a thread shares `random`."""
    monkeypatch.setattr(sys, "left_by_the_parent", True, raising=False)
    found = Pool(2).results(lambda: hasattr(sys, "left_by_the_parent"), [(0, ()), (1, ())])
    assert dict(found) == {0: False, 1: False}


def test_games_that_arrive_early_count_only_after_all_before_them(monkeypatch):
    """Short games end first, so counting them as they come would favour whoever wins quickly."""
    whole, in_order = gl.simulate(QUICK, games=12, seed=5, workers=1), Pool.results

    def backwards_and_cut_short(pool, job, tasks):
        results = list(in_order(pool, job, tasks))
        del results[1]
        yield from reversed(results)
        raise KeyboardInterrupt

    monkeypatch.setattr(Pool, "results", backwards_and_cut_short)
    with pytest.warns(UserWarning, match="Interrupted"):
        cut = gl.simulate(QUICK, games=12, seed=5, workers=1)
    assert 0 < len(cut) < 6
    assert cut.games.equals(whole.games.head(cut.games.height))


@pytest.mark.parametrize("game_id", gl.list_games())
def test_a_game_has_at_most_one_type_of_action_that_is_a_tuple(game_id):
    """Two such could be equal. Play does not reach every type, so this reads them."""
    action = typing.get_type_hints(gl.game(game_id).text)["action"]
    assert sum(issubclass(each, tuple) for each in typing.get_args(action) or [action]) <= 1


@pytest.mark.parametrize("game_id", gl.list_games())
def test_actions_that_are_written_differently_are_unequal(game_id):
    """Named tuples of two types would be equal, if their fields were."""
    match, texts = gl.Match(game_id, seed=1), {}
    for _ in itertools.takewhile(lambda _: match.actor is not None, range(200)):
        for action in match.legal():
            text = match.game.text(action)
            assert texts.setdefault(action, text) == text
        match.play(match.ask("random"))


@pytest.mark.parametrize("game_id", ["last-game", "vast-ghoul", "vast-vile-ghoul"])
def test_what_a_bot_draws_shifts_no_later_roll_or_shuffle(game_id):
    with_bots, typed = gl.Match(game_id, seed=3), gl.Match(game_id, seed=3)
    with_bots.play_out(["random"] * with_bots.game.players)
    for action in with_bots.replay.actions:
        typed.play(action)
    assert typed.log("all") == with_bots.log("all")


@pytest.mark.parametrize("game_id", gl.list_games())
def test_a_seed_changes_no_option(game_id):
    game = gl.game(game_id, turn_cap=7)
    assert [gl.Match(game, seed=seed).replay.game for seed in (1, 2, None)] == [game] * 3


def test_no_two_icons_differ_by_colour_alone():
    def shapes(name):
        return re.sub(r"var\(--gl-[\w-]+\)", "", markup((parts.icon(name, 0, 0, 100),)))

    assert len({shapes(name) for name in parts._ICONS}) == len(parts._ICONS)
