"""The trials explorer's pictures: the bars, the running mean, repeated studies, and one trial."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from ghoulash_lab.games.last_game.drawing.art import value_art
from ghoulash_lab.language import counted, figure, marked, say
from ghoulash_lab.probability.numerals import percent, whole
from ghoulash_lab.scene import cards, charts
from ghoulash_lab.scene.charts import (
    Axis,
    Box,
    Categories,
    DataTable,
    Plot,
    Reading,
    Scale,
    Series,
    SvgChart,
)
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Shape, Text
from ghoulash_lab.scene.parts import icon, meter, piece
from ghoulash_lab.widgets.explorers.chances import chance_series
from ghoulash_lab.widgets.explorers.experiments import Race, Run, Studies, Trial, wilson
from ghoulash_lab.widgets.explorers.parts import (
    HIDDEN,
    LIMIT,
    PORTRAIT,
    ZONES,
    Z,
    draw_battle,
    portrait,
)

POINTS_A_DECADE = 24
STUDIES_DRAWN = 40
# With fewer trials, the normal interval of a mean would promise too much.
LARGE_SAMPLE = 30
VERDICTS = (marked("Player 2 is better"), marked("Cannot tell"), marked("Player 1 is better"))
NOTHING = "–"
MET = {
    "ghoul": marked("Ghoul"),
    "kit": marked("First-Aid Kit"),
    "hole": marked("Hole"),
    "debris": marked("Debris"),
}


def _between(low: str, high: str) -> str:
    return say("{low} to {high}", low=low, high=high)


def _share(title: str, count: int, trials: int) -> Reading:
    if not trials:
        return Reading(title, NOTHING)
    low, high = (float(end) * 100 for end in wilson(count, trials))
    return Reading(title, percent(count / trials, 1), figure(f"{low:.1f}–{high:.1f}%"), "accent")


def tallies(run: Run, bars: int) -> list[int]:
    return list(np.bincount(run.bars, minlength=bars).tolist())


def settling(
    box: Box, run: Run, across: Categories, chances: Sequence[Fraction | float], exact: bool
) -> SvgChart:
    counts, trials = tallies(run, len(chances)) if run.trials else [], run.trials
    spans = [(float(low), float(high)) for low, high in (wilson(n, trials) for n in counts)]
    texts = [
        f"{whole(n)} = {percent(n / trials)} ({_between(percent(low), percent(high))})"
        for n, (low, high) in zip(counts, spans, strict=True)
    ]
    heights = [count / trials for count in counts]
    series = [
        Series(say("Trials, with 95% intervals"), heights, texts, (), "goo-shade", spans=spans)
    ]
    if exact:
        series.append(chance_series(say("Exact chance"), chances, "ink", dashed=True))
    high = next((h for h in (0.16, 0.4) if max(chances) * 1.3 < h), 1)
    up = Axis("" if exact else series[0].name, high, high / 2)
    return charts.bars(box, say("How often each outcome came"), across, up, series)


def figures(run: Run, exact: bool) -> list[Reading]:
    experiment, trials = run.experiment, run.trials
    mean, variance = experiment.moments
    size = Reading(say("Trials run"), whole(trials))
    if isinstance(experiment, Race):
        truth = Reading(say("Exact chance"), percent(mean) if exact else HIDDEN)
        return [size, _share(say("Player 1 won"), run.counts.get(1, 0), trials), truth]
    seen, spread, margin = NOTHING, NOTHING, ""
    total = sum(n * times for n, times in run.counts.items())
    if trials:
        seen = f"{total / trials:.{3 if trials >= 10_000 else 2}f}"
    if trials > 1:
        squares = sum(n * n * times for n, times in run.counts.items())
        sample = (squares - total**2 / trials) / (trials - 1)
        spread = f"{sample:.2f}"
        if trials >= LARGE_SAMPLE:
            margin = f"± {Z * math.sqrt(sample / trials):.{3 if trials >= 10_000 else 2}f}"
    truths = [figure(f"{float(n):.3g}") if exact else HIDDEN for n in (mean, variance)]
    return [
        size,
        Reading(say("Mean (exact {n})", n=truths[0]), figure(seen), figure(margin), "accent"),
        Reading(say("Variance (exact {n})", n=truths[1]), figure(spread)),
    ]


def running_mean(box: Box, run: Run, exact: bool) -> SvgChart:
    experiment = run.experiment
    mean, variance = map(float, experiment.moments)
    decades = max(6, math.ceil(math.log10(run.trials or 1)))
    grid = sorted(
        {round(10 ** (n / POINTS_A_DECADE)) for n in range(decades * POINTS_A_DECADE + 1)}
    )
    sizes = [size for size in grid if size < run.trials] + [run.trials] * bool(run.trials)
    parts = [int(part.sum()) for part in np.split(run.outcomes, sizes)[:-1]]
    means = dict(zip(sizes, (np.cumsum(parts) / sizes).tolist(), strict=True))

    def band(size: int) -> tuple[float, float]:
        half = Z * math.sqrt(variance / size)
        return max(mean - half, 0), min(mean + half, math.inf if experiment.endless else top)

    top = experiment.top
    rows = [
        (
            whole(n),
            figure(f"{m:.4f}"),
            _between(*(figure(f"{end:.4f}") for end in band(n))) if exact else HIDDEN,
        )
        for n, m in means.items()
        if n == run.trials or math.log10(n).is_integer()
    ]
    head = (say("Trials run"), say("Their mean"), say("95% band"))
    powers = ["1", "10", "100", "1k", "10k", "100k", "1M", "10M"][: decades + 1]
    pattern = "{:.0%}" if top == 1 else "{:g}"
    # A lone tick at the middle of one battle's wounds would give their mean away.
    ticks = range(ZONES) if top == ZONES - 1 else (0, top / 2, top)
    plot = Plot(
        box,
        DataTable(say("The running mean"), head, rows),
        Scale({float(power): word for power, word in enumerate(powers)}, say("Trials run")),
        Scale({tick: figure(pattern.format(tick)) for tick in ticks}),
        say("About 95% of runs are inside the band at any one point.") if exact else "",
    )
    guides = [plot.band([(math.log10(n), *band(n)) for n in grid]), plot.level(mean)]
    track = plot.track([(math.log10(n), m) for n, m in means.items()], "accent")
    return plot.chart(*guides * exact, *track)


def study_figures(run: Studies, exact: bool) -> list[Reading]:
    covered, found = int(run.covers(run.outcomes).sum()), tallies(run, len(VERDICTS))[-1]
    return [
        Reading(say("Studies run"), whole(run.trials)),
        _share(_titled(say("Hold the truth"), run.coverage, exact), covered, run.trials),
        _share(_titled(say("Find the edge"), run.power, exact), found, run.trials),
    ]


def _titled(title: str, chance: float, exact: bool) -> str:
    return say("{what} (exact {n})", what=title, n=percent(chance, 1) if exact else HIDDEN)


def ladder(box: Box, run: Studies, exact: bool) -> SvgChart:
    """The latest studies' intervals, side by side."""
    numbers = range(max(run.trials - STUDIES_DRAWN, 0) + 1, run.trials + 1)
    studies, truth = [run.trial(number) for number in numbers], float(run.exact)
    missed = [exact and not s.interval[0] <= truth <= s.interval[1] for s in studies]
    rows = [
        (whole(s.number), whole(s.wins), _between(*map(percent, s.interval)), "○" * miss)
        for s, miss in zip(studies, missed, strict=True)
    ]
    reach = min(0.5, math.ceil((2.5 / math.sqrt(run.games) + abs(truth - 0.5)) * 20) / 20)
    head = (say("Study"), say("Player 1 won"), say("95% interval"), say("Misses the truth"))
    plot = Plot(
        box,
        DataTable(say("The latest studies' 95% intervals"), head, rows),
        Scale({0: "", STUDIES_DRAWN + 1: ""}, say("Studies, with the newest on the right")),
        Scale({tick: figure(f"{tick:.0%}") for tick in (0.5 - reach, 0.5, 0.5 + reach)}),
        say("Dashed: the truth, {truth}. ○ misses it.", truth=percent(truth)) if exact else "",
    )
    marks: list[Shape] = [plot.level(0.5, "muted", dashed=False)]
    for place, (study, miss) in enumerate(zip(studies, missed, strict=True), 1):
        colour = "danger" if miss else "seat-0"
        marks += plot.interval((place, *study.interval), study.wins / study.games, colour, miss)
    return plot.chart(*marks, *[plot.level(truth)] * exact)


def draw_study(box: Box, run: Studies) -> SvgChart:
    study, middle = run.opened, box.x + box.width / 2
    title = say("Study {number}", number=whole(study.number))
    z = (2 * study.wins - study.games) / math.sqrt(study.games)
    p_value = math.erfc(abs(z) / math.sqrt(2))
    rows = [
        (say("Player 1 won"), figure(f"{study.wins:,} / {study.games:,}")),
        (say("95% interval"), _between(*(percent(end, 1) for end in study.interval))),
        (
            say("p-value, against 50%"),
            figure(f"{p_value:.3f}") if p_value >= 0.001 else figure("< 0.001"),
        ),
        (say("The study says"), say(VERDICTS[run.bars[study.number - 1]])),
    ]
    shapes: list[Shape] = []
    for index, (name, value) in enumerate(rows):
        y = box.y + 62 + index * 66
        shapes.append(Text(middle, y, name, 14, "night-ink", anchor="middle"))
        shapes.append(Text(middle, y + 26, value, 19, "white", True, "middle"))
    caption = say("A study finds an edge if its interval leaves out 50%.")
    table = DataTable(title, (say("Study"), whole(study.number)), rows)
    return SvgChart((portrait(box, title, caption, *shapes),), table)


# One trial, drawn as it happened


def steps_in(trial: Trial) -> int:
    """How many pictures tell it: one for each shot, battle, card or turn."""
    if trial.hunts:
        return max(turn for hunt in trial.hunts for turn, _, _ in hunt)
    return len(trial.battles[0] if len(trial.battles) == 1 else trial.cards or trial.battles)


def draw_trial(box: Box, trial: Trial, upto: int | None = None) -> SvgChart:
    title, upto = say("Trial {number}", number=whole(trial.number)), upto or steps_in(trial)
    if trial.hunts:
        return _race(box, title, trial, upto)
    if trial.cards:
        return _hand(box, title, trial.cards[:upto])
    if len(trial.battles) > 1:
        return _battles(box, title, trial.battles[:upto], min(44, 288 // len(trial.battles)))
    return draw_battle(box, title, trial.battles[0][:upto], trial.battles[0][-1])


def _left(box: Box) -> float:
    """Where a drawing of a portrait's usual width begins, in the middle of a wider card."""
    return box.x + (box.width - PORTRAIT) / 2


def _battles(box: Box, title: str, battles: Sequence[Sequence[int]], pitch: int) -> SvgChart:
    shapes: list[Shape] = []
    rows, total = [], 0
    for row, shots in enumerate(battles):
        y, total = box.y + 34 + pitch // 2 + row * pitch, total + len(shots) - 1
        shapes.append(icon("ghoul", box.x + 22, y, 21))
        for place, zone in enumerate(shots):
            shapes += _shot(box.x + 50 + place * 24, y, zone, zone == shots[-1])
        shapes.append(Text(box.right - 14, y + 5, str(total), 15, "white", True, "end"))
        rows.append((str(row + 1), " ".join(map(str, shots)), str(total)))
    caption = say(
        "A row of shots for each battle. {wounds} in all.", wounds=counted(total, "wound")
    )
    table = DataTable(title, (say("Battle"), say("Zones fired at"), say("Wounds so far")), rows)
    return SvgChart((portrait(box, title, caption, *shapes),), table)


def _shot(x: float, y: float, zone: int, hit: bool) -> Iterator[Shape]:
    yield Circle(x, y, 10, Paint("goo") if hit else Paint("night-line"))
    if not hit:
        yield Path(f"M{x - 8:g} {y + 8:g}l16 -16", Paint("", "blood", 2))
    yield Text(x, y + 5, str(zone), 14, "outline" if hit else "white", True, "middle")


def _hand(box: Box, title: str, dealt: Sequence[tuple[int, int]]) -> SvgChart:
    shapes: list[Shape] = []
    for place, (number, value) in enumerate(dealt):
        x, y = _left(box) + 44 + place % 3 * 72, box.y + 70 + place // 3 * 94
        face = cards.CardFace("", "", "", "ember", value_art(value, False)) if value else None
        card = cards.small_card(face, 0, 0) if face else cards.card_back("stone-shade", 0, 0)
        twice = sum(number == other for other, _ in dealt) > 1
        words = f"#{number}" + " ↺" * twice
        shapes.append(Group((card,), x, y, 1.5))
        shapes.append(
            Text(x, y + 50, words, 14, "brass" if twice else "night-ink", twice, "middle")
        )
    caption = say("Value cards in this hand: {count}.", count=sum(v > 0 for _, v in dealt))
    if len(set(dealt)) < len(dealt):
        caption += "\n" + say("↺ The same card came again.")
    rows = [(f"#{number}", str(value or "–")) for number, value in dealt]
    table = DataTable(title, (say("Card of the deck"), say("Its Value")), rows)
    return SvgChart((portrait(box, title, caption, *shapes),), table)


def _race(box: Box, title: str, trial: Trial, upto: int) -> SvgChart:
    shapes: list[Shape] = []
    rows, left = [], _left(box)
    for seat, hunt in enumerate(trial.hunts):
        top, steps = box.y + 50 + seat * 140, [step for step in hunt if step[0] <= upto]
        wounds = min(steps[-1][2], LIMIT) if steps else 0
        shapes += [piece(seat, left + 24, top), meter(wounds, LIMIT, left + 44, top - 9, 180, 18)]
        for place, (turn, met, after) in enumerate(steps):
            x, y = left + 25 + place % 8 * 26, top + 30 + place // 8 * 26
            shapes.append(icon("skull" if after >= LIMIT else met, x, y, 23))
            rows.append((str(seat + 1), str(turn), say(MET[met]), str(after)))
    winner, caption = 2 - trial.outcome, ""
    if upto == steps_in(trial):
        died = any(after >= LIMIT for hunt in trial.hunts for _, _, after in hunt)
        caption = (
            say("Player {seat} wins on turn {turn}: the other died.", seat=winner, turn=upto)
            if died
            else say("Player {seat} finishes first, on turn {turn}.", seat=winner, turn=upto)
        )
    head = (say("Who"), say("On turn"), say("What was met"), say("Wounds so far"))
    return SvgChart((portrait(box, title, caption, *shapes),), DataTable(title, head, rows))
