import html
import re
from itertools import pairwise

import pytest

import ghoulash_lab as gl
from tests.publish.games import COMMENTS, played, sample, unruly, what_if

STAMP = r"(\d\d):([0-5]\d):([0-5]\d)[POINT](\d{3})"


def cues(replay, path, **options):
    """Read strictly: numbered blocks in order, each with a timing and some text."""
    text = gl.export(replay, path, **options).read_text(encoding="utf-8")
    if path.suffix == ".vtt":
        header, _, text = text.partition("\n\n")
        assert header == "WEBVTT"
    stamp = STAMP.replace("POINT", "." if path.suffix == ".vtt" else ",")
    found = []
    for number, block in enumerate(text.removesuffix("\n\n").split("\n\n"), 1):
        name, timing, *lines = block.splitlines()
        parts = [int(part) for part in re.fullmatch(f"{stamp} --> {stamp}", timing).groups()]
        start, end = (h * 3600 + m * 60 + s + ms / 1000 for h, m, s, ms in (parts[:4], parts[4:]))
        assert name == str(number)
        assert lines
        assert start < end
        assert not any("-->" in line or "<" in line or not line.strip() for line in lines)
        found.append((start, end, " ".join(lines)))
    assert all(one[1] <= other[0] for one, other in pairwise(found))
    return found


def chapters(replay, folder, **options):
    text = gl.export(replay, folder / "a.chapters.txt", **options).read_text(encoding="utf-8")
    found = {}
    for line in text.splitlines():
        hours, minutes, seconds, title = re.fullmatch(r"(?:(\d+):)?(\d+):(\d\d) (.+)", line).groups(
            0
        )
        found[int(hours) * 3600 + int(minutes) * 60 + int(seconds)] = title
        assert not re.search(r"[<>]|\d:\d", title)
    assert text.startswith("0:00 ")
    assert len(found) == len(text.splitlines()) >= 3
    assert all(later - earlier >= 10 for earlier, later in pairwise(found))
    assert len(text.encode()) <= 5000
    return found


@pytest.mark.parametrize("kind", ["srt", "vtt"])
def test_subtitles_tell_the_whole_log(tmp_path, kind):
    replay = played("last-game", 60)
    said = " ".join(text for *_, text in cues(replay, tmp_path / f"a.{kind}", steps=(0, None)))
    assert said == " ".join(replay.log())


def test_a_cue_ends_with_its_sentence_and_is_never_a_lone_word(tmp_path):
    replay = gl.Replay.load("city")
    long = (
        "That was worth 21 % ± 10 % to the player who had carried all of the food across the town."
    )
    replay.comment(277, long)
    *told, opening, close = [
        text for *_, text in cues(replay, tmp_path / "a.srt", steps=(277, 277), speed=0.2)
    ]
    assert "Orange is now in a building with scavengers." in told
    assert all(text.endswith(".") for text in told)
    assert f"{opening} {close}" == long
    assert len(close) > len(long) / 3
    assert "21 % ± 10 %" in (tmp_path / "a.srt").read_text(encoding="utf-8")


def test_tied_steps_come_on_time_and_the_rest_between(tmp_path):
    replay = played("house-hunter", 90)
    for step in (65, 70, 75, 80, 85):
        replay.comment(step, f"At {step}.")
    replay.set_time(70, "1:00:00.5")
    replay.set_time(80, 3700)
    found = cues(replay, tmp_path / "a.srt")
    starts = [start for start, *_ in found]
    assert {3600.5, 3700} <= set(starts)
    at = {int(text[-3:-1]): start for start, _, text in found if re.search(r"At \d+\.$", text)}
    assert 3590 < at[65] < 3600.5 <= at[70] < at[75] < 3700 <= at[80] < at[85] < 3710
    assert cues(replay, tmp_path / "a.srt", steps=(75, 90))[0][0] in starts
    assert max(end - start for start, end, _ in found) <= 7.001


@pytest.mark.parametrize("game", ["house-hunter", "vast-ghoul"])
def test_at_the_manuals_reading_speed_no_cue_is_under_a_second(tmp_path, game):
    found = cues(game, tmp_path / "a.srt", speed=0.3)
    assert min(end - start for start, end, _ in found) > 0.999


def test_steps_at_one_moment_share_a_cue(tmp_path):
    replay = played("house-hunter", 70)
    replay.set_time(70, 0)
    assert " ".join(replay.log()[-3:]) in " ".join(t for *_, t in cues(replay, tmp_path / "a.vtt"))


def test_text_stays_text(tmp_path):
    vtt = html.unescape(" ".join(text for *_, text in cues(unruly(), tmp_path / "a.vtt")))
    assert "".join(COMMENTS[0].split()) in "".join(vtt.split())
    assert "\u200eשלום --> 🎲" in vtt
    srt = " ".join(text for *_, text in cues(unruly(), tmp_path / "a.srt"))
    assert not set(srt) & set("<>{}\\\x00\u202e")
    assert "&amp;" not in srt
    assert "😀" in srt
    assert COMMENTS[2] in srt


def test_chapters_come_from_comments_and_battles(tmp_path):
    replay = played("house-hunter", 120)
    replay.comment(100, "The <big> moment, at 12:30")
    replay.set_time(100, 4000)
    replay.set_time(120, 5000)
    found = chapters(replay, tmp_path)
    assert found[4000] == "The ‹big› moment, at 12∶30"
    assert any(title.startswith("Battle ") for title in found.values())


def test_a_smash_opens_a_chapter_and_is_no_battle(tmp_path):
    titles = chapters(gl.Replay.load("vast-vile-ghoul"), tmp_path, speed=0.2).values()
    assert "Ember smashes a Crystal: 3 of 6" in titles
    assert not any("Battle" in title for title in titles)


def test_bookmarks_come_first_and_keep_to_their_view(tmp_path):
    replay = played("house-hunter", 120)
    for step, label, view in [(60, "Intro", "public"), (90, "Open", "public"), (100, "Hid", 0)]:
        replay.bookmark(step, label, view=view)
        replay.set_time(step, (step - 60) * 20)
    replay.comment(90, "A comment")
    found = chapters(replay, tmp_path)
    assert (found[0], found[600]) == ("Intro", "Open")
    assert "Hid" not in found.values()


def test_chapters_fit_a_description_however_much_is_said(tmp_path):
    replay = sample()
    for step in range(len(replay)):
        replay.comment(step, "😀" * 200)
    assert len(chapters(replay, tmp_path)) > 15


@pytest.mark.parametrize("seconds", [27, 36, 118, 500, 7000, 45_000])
def test_chapters_without_spoilers_say_nothing(tmp_path, seconds):
    replay = played("house-hunter", 70)
    replay.comment(65, "Blue wins")
    replay.set_time(70, seconds)
    found = chapters(replay, tmp_path, spoilers=False)
    assert list(found.values()) == [f"Part {number + 1}" for number in range(len(found))]
    assert max(found) <= seconds + 3 - 10


def test_a_wide_character_takes_two_columns_and_a_flag_stays_whole(tmp_path):
    replay, comment = played("house-hunter", 70), "这一步走得很好" * 12 + "🇪🇸" * 25
    replay.comment(70, comment)
    text = gl.export(replay, tmp_path / "a.srt", steps=70).read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if line and line[0] in comment]
    assert "".join(lines) == comment
    assert 15 < max(len(line.replace("🇪🇸", "旗")) for line in lines) <= 21
    assert not any(line.startswith("🇸") for line in lines)


@pytest.mark.parametrize(("lang", "label"), [("en", "[What if] "), ("es", "[¿Y si…?] ")])
def test_a_what_if_is_labelled_from_where_it_leaves_the_game(tmp_path, lang, label):
    line = what_if()
    line.set_time(60, 0)
    line.set_time(101, 300)
    line.set_time(len(line), 900)
    said = cues(line, tmp_path / "a.srt", lang=lang)
    labelled = [start for start, _, text in said if text.startswith(label)]
    assert labelled[0] == 300
    assert len(labelled) > 50

    for spoilers in (True, False):
        titles = chapters(line, tmp_path, lang=lang, spoilers=spoilers)
        ends = [*list(titles)[1:], 900]
        assert [title.startswith(label) for title in titles.values()] == [end > 300 for end in ends]

    for steps, expected in (((100, 101), True), ((99, 100), False)):
        page = gl.export(line, tmp_path / "a.html", steps=steps, lang=lang).read_text("utf-8")
        assert (f"<title>{label}" in page) == expected
