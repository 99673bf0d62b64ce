"""What the analysis found, as an audience gets it."""

import pytest

import ghoulash_lab as gl
from ghoulash_lab.replay.film import film
from tests.publish.games import sample


@pytest.fixture
def judged():
    """The duel with no notes, and an inaccuracy, as a face-down token shows a mistake's mark."""
    replay = sample("last-game-duel")
    for step in range(len(replay) + 1):
        for note in replay.notes(step, "all"):
            replay.remove_note(step, note)
    found = replay.analysis("all").verdicts.filter(verdict="?!").row(0, named=True)
    return replay, found["step"], found["seat"], found["verdict"]


def exported(replay, path, view, **options):
    return " ".join(gl.export(replay, path, view, **options).read_text(encoding="utf-8").split())


def test_a_verdict_is_marked_told_and_left_up_only_in_a_view_that_may_know_it(judged, tmp_path):
    replay, step, seat, mark = judged
    for view, shown in ((seat, True), ("all", True), (1 - seat, False), ("public", False)):
        subtitles = exported(replay, tmp_path / "a.srt", view, steps=step)
        assert ("Better was" in subtitles) == (f"({mark})" in subtitles) == shown
        assert (f">{mark}<" in exported(replay, tmp_path / "a.svg", view, step=step)) == shown
        assert (next(film(replay, view, range(step, step + 1))).pause > 4000) == shown


def test_your_own_mark_and_comment_take_the_verdicts_place(judged, tmp_path):
    replay, step, seat, mark = judged
    replay.mark(step, "!?")
    replay.comment(step, "I liked it.")
    subtitles = exported(replay, tmp_path / "a.srt", seat, steps=step)
    assert "(!?)" in subtitles
    assert mark not in subtitles
    assert "Better was" not in subtitles


def test_a_chapter_is_named_for_its_verdict(judged, tmp_path):
    replay, step, seat = judged[0], 79, 0
    replay.set_time(step, "10:00")
    replay.set_time(len(replay) - 1, "11:00")
    replay.set_time(len(replay), "12:00")
    replay.bookmark(len(replay) - 1, "The end")
    file = gl.export(replay, tmp_path / "chapters.txt", seat, steps=(step, None))
    chapters = file.read_text(encoding="utf-8")
    title = next(line for line in chapters.splitlines() if line.startswith("10:00"))
    assert title == f"10:00 Mistake by {replay.names[seat]}: playing Steal on Orange"
