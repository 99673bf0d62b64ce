"""The exact odds beside icepool, and the sweep model at a slider's pace and at scale.

Every figure is cold: one answer in a fresh process. A whole process is timed from its start to its
exit, and the rest from after the imports. Beside icepool, the two answers must be the same
fraction. A timing is the least of a few such processes.

A first question also pays for reading the game's data files. So each is timed again as the second
question of a process, with other numbers, so that no cache on either side holds its answer.
"""

import importlib
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.report import report

REPEATS = 3
ROOT = Path(__file__).resolve().parents[2]


def our_sweep(odds, change):
    return odds.sweep("house-hunter", policy="on-sight", wounds=change).win.exact


def icepool_sweep(icepool, change):
    """A die of positions, stepped through the 23 tokens that are not Holes."""
    battle = icepool.d6 - 1
    dead, finished = (0, 0, 0, 15), (0, 0, 0, 0)

    def position(ghouls, kits, debris, wounds):
        if wounds >= 15:
            return dead
        return (ghouls, kits, debris, wounds) if ghouls else finished

    def encounter(ghouls, kits, debris, wounds):
        if not ghouls:
            return ghouls, kits, debris, wounds
        fought = battle.map(lambda misses: position(ghouls - 1, kits, debris, wounds + misses))
        healed = position(ghouls, kits - 1, debris, 0)
        struck = position(ghouls, kits, debris - 1, wounds + 1)
        return icepool.Die([fought, healed, struck], times=[ghouls, kits, debris])

    ends = icepool.Die([(12, 5, 6, change)]).map(encounter, star=True, repeat=23)
    return ends.probability(finished)


def our_hand(odds, change):
    deck = {"1": 10 + change, "2": 8, "3": 6, "other": 26}
    return odds.beat_ghoul("3 3 2", strength=5, combat=1, opponents=3, deck=deck).exact


def icepool_hand(icepool, change):
    challenge = icepool.Deck({1: 10 + change, 2: 8, 3: 6, 0: 26}).deal(7).highest(2).sum()
    return (1 + 3 + 3 + 2 - challenge.highest(3) > 5).probability(True)


def our_weak_spot(odds, change):
    return odds.weak_spot(hider=[30 + change, 25, 15, 10, 10, 10]).mean()


def icepool_weak_spot(icepool, change):
    hider = [30 + change, 25, 15, 10, 10, 10]
    return icepool.Die(dict(enumerate(sorted(hider, reverse=True)))).mean()


def our_wounds(odds, change):
    return odds.wounds_to_death(12, zones=6 + change)[12].exact


def icepool_wounds(icepool, change):
    return (12 @ (icepool.d(6 + change) - 1) >= 15).probability(True)


def slider(odds, **options):
    """All that a chart of a sweep and a race needs, as floats."""
    sweep = odds.sweep(policy="best", **options)
    race = odds.race(policy="best", opponent="on-sight", **options)
    curves = (sweep.dead_by_turn, sweep.finished_by_turn, race.won_by_turn, race.lost_by_turn)
    heights = [float(chance) for curve in curves for _, chance in curve.items()]
    return f"{float(race):.4f} from {len(heights)} points"


def refusal(odds):
    try:
        odds.sweep(policy="best", ghouls=1000, kits=1000)
    except ValueError as error:
        return str(error).split(". ")[0]
    raise AssertionError("The problem was not refused.")


# Each with how many times as fast as icepool it should be, if there is a target.
BESIDE_ICEPOOL = {"sweep": 10, "hand": 5, "weak_spot": 5, "wounds": None}
# Each with the milliseconds that it should take at most.
ALONE = {
    "a sweep and a race, with curves": ("slider(odds)", 100),
    "the same with 20 Ghouls": (
        "slider(odds, ghouls=20, kits=8, debris=8, holes=8, wound_limit=20)",
        100,
    ),
    "a race with best, 120 Ghouls": ("float(odds.race(policy='best', ghouls=120))", 5000),
    "a race with ten times every count": (
        "float(odds.race(ghouls=120, kits=50, holes=60, debris=60))",
        5000,
    ),
    "the best reply": ("float(odds.race().best_reply())", 1000),
    "refusing a problem past the limit": ("refusal(odds)", 100),
}
BASIC = ("weak_spot()", "wounds_to_death()", "beat_ghoul('3 3 2', 5)", "sweep()", "race()")
FIRST_ANSWER = 0.3  # seconds, from Python's start to its exit


def once(call, before, *modules):
    """In this process: the seconds for the call, and the answer."""
    names = {name.rpartition(".")[2]: importlib.import_module(name) for name in modules}
    # A question's code loads on first use. That is an import too, and a whole process counts it.
    for question in ("beat_ghoul", "weak_spot", "wounds_to_death", "sweep", "race"):
        getattr(names.get("odds"), question, None)
    names |= globals()
    eval(before, names)
    code = compile(call, "<question>", "eval")
    ready = time.perf_counter()
    answer = eval(code, names)
    print(time.perf_counter() - ready, answer)


def cold(call, *modules, before="None"):
    code = f"from tests.benchmarks.bench_odds import once; once({call!r}, {before!r}, *{modules!r})"
    command = [sys.executable, "-c", code]
    runs = [subprocess.check_output(command, text=True, cwd=ROOT) for _ in range(REPEATS)]
    seconds, answers = zip(*(run.strip().split(" ", 1) for run in runs), strict=True)
    return min(map(float, seconds)), answers[0]


def beside_icepool(name, target, second):
    def timed(call, module):
        before = call.format(1) if second else "None"
        return cold(call.format(0), module, before=before)

    ours, answer = timed(f"our_{name}(odds, {{}})", "ghoulash_lab.odds")
    theirs, expected = timed(f"icepool_{name}(icepool, {{}})", "icepool")
    assert answer == expected, (answer, expected)
    what = f"Odds: {name}, {'second' if second else 'first'} question"
    report(what, ours * 1000, "ms", peer=("icepool", theirs * 1000), times=target)


def main():
    # Not at the top, since each cold process imports this module.
    from tests.benchmarks.bench_waits import wait

    peer = ("icepool's 2d6", wait("-c", "import icepool; print(2 @ icepool.d6)"))
    for call in BASIC:
        seconds = wait("-c", f"import ghoulash_lab as gl; print(repr(gl.odds.{call}))")
        report(f"Odds: a whole process for {call}", seconds, "s", peer=peer, at_most=FIRST_ANSWER)
    for name, target in BESIDE_ICEPOOL.items():
        beside_icepool(name, target, second=False)
        beside_icepool(name, target, second=True)
    for what, (call, target) in ALONE.items():
        seconds, _ = cold(call, "ghoulash_lab.odds", "numpy")
        report(f"Odds: {what}", seconds * 1000, "ms", at_most=target)
