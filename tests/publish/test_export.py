import sys
from dataclasses import replace

import numpy as np
import pytest

import ghoulash_lab as gl
from ghoulash_lab.cli import main
from ghoulash_lab.replay.format import Record
from tests.publish.games import played, sample
from tests.rule_sets import RULE_SETS
from tests.widgets.screen import Screen

KINDS = [
    ("html", {}),
    ("html", {"overlay": True, "layout": "meters"}),
    ("svg", {}),
    ("png", {"width": 160}),
    ("gif", {"width": 160}),
    ("mp4", {"width": 160, "speed": 10}),
    ("srt", {}),
    ("vtt", {}),
    ("chapters.txt", {}),
    ("txt", {}),
]


@pytest.fixture
def made(tmp_path):
    def made(replay, kind, **options):
        return gl.export(replay, tmp_path / f"out.{kind}", **options).read_bytes()

    return made


def twins():
    """Two games that the public cannot tell apart up to step 4, and that then part."""
    games = []
    for seed in (1, 2):
        match = gl.Match(
            gl.game("house-hunter", ghouls=1, goal=1, kits=0, holes=0, debris=0), seed=seed
        )
        for action in (f"hide ghoul {40 + seed}", f"hide ghoul {50 + seed}", "start 1"):
            match.play(action)
        match.play(match.actions()[0])
        match.play(match.actions()[seed])
        replay = match.replay
        replay.comment(3, f"It is in room {40 + seed}", view=0)
        replay.arrow(3, "1:1", f"1:{40 + seed}", view="all")
        replay.comment(5, f"Ending {seed}")
        replay.set_time(4, 40)
        replay.set_time(5, 50 * seed)
        games.append(replay)
    return games


@pytest.mark.parametrize(("kind", "options"), KINDS)
def test_secrets_and_later_steps_change_no_byte(made, kind, options):
    one, other = (made(replay, kind, steps=(0, 4), **options) for replay in twins())
    assert one == other


@pytest.mark.parametrize("change", [{"view": 0, "steps": (0, 4)}, {"steps": (0, 5)}])
@pytest.mark.parametrize("kind", ["html", "svg", "srt"])
def test_what_the_view_holds_does_change_them(made, kind, change):
    one, other = (made(replay, kind, **change) for replay in twins())
    assert one != other


@pytest.mark.parametrize("game", RULE_SETS)
def test_every_game_exports_and_keeps_its_deal_and_its_future(made, game):
    replay = played(game, 70)
    last = len(replay) - 5  # a short game may be over before step 70
    match = gl.Match.from_replay(replay, last, seed=9)
    match.play(match.ask("random"))
    for kind in ("html", "svg", "vtt"):
        assert made(replay, kind, steps=(0, last)) == made(match, kind, steps=(0, last))


def test_other_decks_and_tokens_change_no_byte(made):
    one, other = (played("last-game", 0, seed) for seed in (1, 2))
    squares, secrets = one.line[0].chance[:1], other.line[0].chance[1:]
    deal = replace(one.line[0], chance=squares + secrets)
    other = gl.Replay(Record(one.game, one.names, 2, [deal]))
    assert made(one, "html") == made(other, "html")
    assert made(one, "html", view="all") != made(other, "html", view="all")


def test_a_transcript_loads_again(tmp_path):
    replay = played("house-hunter", 70)
    assert gl.Replay.load(gl.export(replay, tmp_path / "a.txt", "all")).actions == replay.actions


@pytest.mark.parametrize("name", ["house-hunter", "last-game"])
def test_a_page_is_small_and_names_no_address(made, name):
    page = made(name, "html", view="all")
    assert len(page) < 2_000_000
    assert b"://" not in page.replace(b"http://www.w3.org/2000/svg", b"")


def test_a_still_gives_away_the_result_only_with_spoilers(made):
    assert b"wins" in made("house-hunter", "svg")
    assert b"wins" not in made("house-hunter", "svg", spoilers=False)


def test_steps_may_be_written_in_several_ways(made):
    replay = sample()
    ways = [(290, 298), [290, None], range(290, 299)]
    assert len({made(replay, "srt", steps=steps) for steps in ways}) == 1
    assert made(replay, "svg", steps=100) == made(replay, "svg", step=100)
    assert made(replay, "svg", view="Orange") == made(replay, "svg", view=1)


def test_a_board_lends_the_theme_on_screen(made):
    board = gl.watch(played("house-hunter", 3))
    Screen(board).send("theme", theme="light")
    assert (
        made(board, "svg") == made(board.replay, "svg", theme="light") != made(board.replay, "svg")
    )


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.htm", {}, "Did you mean '.html'"),
        ("html", {}, "End the name with"),
        ("a.ghoul.json", {}, "replay.save"),
        ("nowhere/a.gif", {}, "there is no folder"),
        ("a.html", {"spoiler": False}, "Did you mean 'spoilers'"),
        ("a.html", {"spoilers": "no"}, "True or False"),
        ("a.html", {"layout": "board"}, "Add overlay=True"),
        ("a.png", {"layout": "metres"}, "Did you mean 'meters'"),
        ("a.png", {"theme": "drak"}, "Did you mean 'dark'"),
        ("a.png", {"view": 2}, "seat from 0 to 1"),
        ("a.png", {"width": 10**6}, "width must be"),
        ("a.png", {"steps": (1, 2), "step": 3}, "step must be .* from 1 to 2"),
        ("a.gif", {"step": 3}, "Use steps="),
        ("a.gif", {"steps": (3, 2)}, "The first step"),
        ("a.gif", {"steps": (0, 99)}, "The last step .* from 0 to 5"),
        ("a.gif", {"steps": range(0, 4, 2)}, "the first and the last"),
        ("a.gif", {"speed": float("nan")}, "speed must be"),
        ("a.mp4", {"width": 321}, "must be even"),
        ("a.srt", {"upright": True}, "does nothing for a .srt"),
        ("a.srt", {}, "Nothing is said"),
        ("a.chapters.txt", {}, "YouTube needs 3 chapters"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, name, options, message):
    with pytest.raises(gl.GhoulashError, match=message):
        gl.export(played("house-hunter", 5), tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_video_names_the_extra_that_it_needs(made, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(gl.GhoulashError, match="pip install av"):
        made("house-hunter", "mp4")


def test_the_command_writes_what_the_call_does(made, tmp_path, capsys):
    files = [tmp_path / "a.html", tmp_path / "A.SRT"]
    words = ["--view", "1", "--steps", "280-", "--theme", "dark", "--no-spoilers"]
    assert main(["export", "house-hunter", *map(str, files), *words]) == 0
    options = {"view": 1, "steps": (280, None), "theme": "dark", "spoilers": False}
    assert [file.read_bytes() for file in files] == [
        made("house-hunter", kind, **options) for kind in ("html", "srt")
    ]
    assert main(["export", "house-hunter", str(files[0]), "--steps", "early"]) == 2
    assert "as in 60-120" in capsys.readouterr().err


def refused(replay, file, said, **options):
    before = file.read_bytes()
    with pytest.raises(gl.GhoulashError, match=said):
        gl.export(replay, file, **options)
    assert file.read_bytes() == before


def test_an_export_spares_a_typed_or_saved_transcript(tmp_path):
    typed = tmp_path / "typed.txt"
    typed.write_text("game: house-hunter\nhide ghoul 23  # my remark\n", encoding="utf-8")
    replay = played("house-hunter", 70)
    saved = replay.save(tmp_path / "saved.txt")
    refused(replay, typed, "would lose", view="all")
    refused(replay, saved, "--overwrite")
    refused(replay, saved, "--overwrite", view="all", steps=(60, 70))
    replay.comment(3, "Nothing is lost")
    assert "Nothing is lost" in gl.export(replay, saved, "all").read_text(encoding="utf-8")
    refused(replay, saved, "would lose")
    assert "my remark" not in gl.export(replay, typed, overwrite=np.True_).read_text("utf-8")


@pytest.mark.parametrize("name", ["a.txt", "chapters.txt"])
def test_a_text_export_can_be_made_again_until_someone_edits_it(name, tmp_path):
    replay, file = sample(), tmp_path / name
    whole = gl.export(replay, file).read_bytes()
    assert gl.export(sample(), file).read_bytes() == whole
    refused(sample(), file, "would lose", steps=(0, 200))
    assert gl.export(replay, file, steps=(0, 200)).read_bytes() != whole
    file.write_bytes(file.read_bytes() + b"9:00 My own words\n")
    refused(replay, file, "changed elsewhere")


def test_an_export_spares_its_source(tmp_path, capsys):
    file = played("house-hunter", 70).save(tmp_path / "friday.txt")
    whole = file.read_bytes()
    refused(file, file, "made from")
    cut = ["export", str(file), str(file), "--view", "all", "--steps", "60-70"]
    assert main(cut) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert file.read_bytes() == whole
    assert not main([*cut, "--overwrite"])
    assert b"excerpt: steps 60 to 70" in file.read_bytes()


def test_numpy_values_pass_as_arguments(made):
    plain = made(sample(), "svg", steps=(60, 70), upright=True, spoilers=False)
    assert plain == made(
        sample(), "svg", steps=np.array([60, 70]), upright=np.True_, spoilers=np.False_
    )
