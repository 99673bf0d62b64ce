"""Exports beside the plain way of making them, and a long replay beside a short one."""

import io
import statistics
import tempfile
import time
from pathlib import Path

import av
from PIL import Image

import ghoulash_lab as gl
from ghoulash_lab.publish import raster
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.screen import aired
from tests.benchmarks.report import report, size
from tests.browser.board import BoardOnPage
from tests.browser.lab import new_page, open_lab
from tests.publish.games import long_game, played
from tests.widgets.screen import Screen

GIF_STEPS, PLAIN_STEPS = 200, 20
GIF_TARGET = 100  # milliseconds a step
PAGE_TARGET = 2000  # kB
LONG, SHORT = 5000, 300

# Jumps all over the track, each timed until its frame has been laid out.
SCRUB = """async (slider) => {
    const times = [];
    for (let jump = 1; jump <= 100; jump++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        slider.value = Math.floor(((jump * 0.618) % 1) * slider.max);
        slider.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return times;
}"""


def timed(work, *arguments, **options):
    start = time.perf_counter()
    result = work(*arguments, **options)
    return result, time.perf_counter() - start


def plain_gif(replay, steps, path):
    """Each step rendered whole, and saved by Pillow. No piece glides."""
    shots = aired(Plan(replay, "public", steps, steps[0]))
    first, *rest = [Image.open(io.BytesIO(raster.png(s.scene, "dark", 960, False))) for s in shots]
    first.save(path, save_all=True, append_images=rest, duration=320)
    return path


def time_files(game, folder):
    """The last steps of the longest of some seeded games. The peer draws only the last few."""
    replay = max((played(game, 10_000, seed) for seed in range(12)), key=len)
    steps = range(len(replay) + 1)[-GIF_STEPS:]
    ours, seconds = timed(gl.export, replay, folder / "ours.gif", steps=steps)
    few = steps[-PLAIN_STEPS:]
    _, plain = timed(plain_gif, replay, few, folder / "plain.gif")
    report(
        f"GIF: {game}, {len(steps)} steps, {ours.stat().st_size / 1e6:.1f} MB",
        seconds / len(steps) * 1000,
        "ms a step",
        peer=("whole frames", plain / len(few) * 1000),
        at_most=GIF_TARGET,
    )
    page, seconds = timed(gl.export, replay, folder / "game.html", "all")
    what = f"Page: {game}, {len(replay)} steps, in {seconds:.1f} s"
    report(what, page.stat().st_size / 1000, "kB", at_most=PAGE_TARGET)


def time_video(folder):
    path, seconds = timed(gl.export, "house-hunter", folder / "game.mp4", steps=(100, 160))
    with av.open(str(path)) as video:
        length = video.duration / av.time_base
    report("MP4: house-hunter at 1080p", seconds, "s", peer=("playing it", length))


def scrub(root):
    return statistics.median(root.get_by_role("slider").evaluate(SCRUB))


def time_replay(lab, steps, folder):
    replay = long_game(steps)
    page = new_page(lab.browser)
    page.goto(gl.export(replay, folder / "long.html").as_uri())
    figures = {("a jump in a page", "ms"): scrub(page)}
    page.close()

    _, figures["gl.watch until it is sent", "s"] = timed(lambda: Screen(gl.watch(replay)))
    path = replay.save(folder / "long.ghoul.json")
    with lab.open([f"import ghoulash_lab as gl\ngl.watch({str(path)!r})"]) as notebook:
        board = BoardOnPage(notebook)
        # Every stretch must have been drawn before the scrubbing is timed.
        for step in range(steps, -1, -100):
            board.root.get_by_role("slider").fill(str(step))
            board.root.locator(".gl-picture:not(.gl-pending)").wait_for()
        figures["a jump on the board", "ms"] = scrub(board.root)
    return figures


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for game in size(gl.list_games(), ["house-hunter", "last-game"]):
            time_files(game, folder)
        time_video(folder)
        with open_lab() as lab:
            short, long = (time_replay(lab, steps, folder) for steps in (SHORT, LONG))
    for (name, unit), figure in long.items():
        peer = (f"{SHORT} steps", short[name, unit])
        report(f"Replay of {LONG:,} steps: {name}", figure, unit, peer=peer)
