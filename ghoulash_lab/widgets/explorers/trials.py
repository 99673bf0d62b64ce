"""Run an experiment again and again, and watch the bars settle on the exact answer."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ghoulash_lab.errors import whole_number
from ghoulash_lab.language import marked, say
from ghoulash_lab.probability.numerals import whole
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import Categories, SvgChart
from ghoulash_lab.scene.model import Offer, Scene
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.widgets.explorers import experiments, parts, trial_charts
from ghoulash_lab.widgets.explorers.controls import (
    Choice,
    Count,
    Held,
    Secret,
    Slider,
    Switch,
    Values,
)
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, column, stage
from ghoulash_lab.widgets.explorers.experiments import MOST_TRIALS, Run, Studies

EXPERIMENTS = {
    "battle": marked("One battle"),
    "forgetful": marked("Forgetful shooter"),
    "hand": marked("A hand"),
    "sum": marked("Several battles"),
    "race": marked("A race"),
    "studies": marked("Studies of races"),
}
BATCHES = (1, 10, 100, 10_000, 1_000_000)
STUDY_SIZES = (25, 100, 400, 2_500, 10_000)
# What was run is thrown away when one of these changes.
DESIGN = ("experiment", "put_back", "battles", "goal", "toss", "games", "seed")
GHOULS = parts.PRINTED.number("ghouls")
# With more bars than this, each is too narrow for a finger, and buttons step between them.
MOST_WIDE_BARS = 8
FILM_FRAMES, FRAME_MS, TELLING_MS, STEP_MS = 10, 90, 2400, 380


@functools.lru_cache(64)
def _experiment(name: str, put_back: bool, battles: int, goal: int, toss: bool) -> Any:
    match name:
        case "battle" | "sum":
            return experiments.Careful(battles if name == "sum" else 1)
        case "forgetful":
            return experiments.Forgetful()
        case "hand":
            return experiments.Hand(put_back)
    return experiments.Race(goal, toss)


def _games_in_trial(values: Values) -> int:
    return int(values["games"]) if values["experiment"] == "studies" else 1


def _run(values: Values) -> Run:
    experiment = _experiment(*(values[name] for name in DESIGN[:5]))
    seed = parts.seed_of(values)
    given = experiment, seed, values["trials"], values["opened"]
    return Studies(*given, values["games"]) if values["experiment"] == "studies" else Run(*given)


def _categories(run: Run) -> Categories:
    experiment = run.experiment
    if isinstance(run, Studies):
        return Categories(
            say("The study says"), [say(verdict) for verdict in trial_charts.VERDICTS]
        )
    if isinstance(experiment, experiments.Race):
        return Categories(say(experiment.unit), [say("Player {seat}", seat=n) for n in (2, 1)])
    labels = [*map(str, range(experiment.top)), f"{experiment.top}{'+' * experiment.endless}"]
    return Categories(say(experiment.unit), labels)


def _show(values: Values, upto: int | None = None, telling: bool = True) -> Display:
    run, exact = _run(values), values["exact"]
    if charts.narrow():
        box, top, upper, side, lower = column(3, 240, 412, 230)
    else:
        box = stage(486)
        top, rest = box.rows(62, 412)
        side, plots = rest.columns(parts.PORTRAIT, rest.width - parts.PORTRAIT - 8)
        upper, lower = plots.rows(190, 214) if isinstance(run, Studies) else plots.rows(222, 182)
    across = _categories(run)
    if isinstance(run, Studies):
        bars = trial_charts.settling(upper, run, across, run.verdict_chances, exact)
        figures, below = (
            trial_charts.study_figures(run, exact),
            trial_charts.ladder(lower, run, exact),
        )
    else:
        bars = trial_charts.settling(upper, run, across, run.experiment.chances, exact)
        figures, below = (
            trial_charts.figures(run, exact),
            trial_charts.running_mean(lower, run, exact),
        )
    drawn, sprites = [charts.readings(top, figures), bars, below], []
    if run.trials and telling:
        drawn.append(
            trial_charts.draw_study(side, run)
            if isinstance(run, Studies)
            else trial_charts.draw_trial(side, run.opened, upto)
        )
    else:
        target = icon("target", side.x + side.width / 2, side.y + 170, 110)
        waiting = "" if run.trials else say("Each trial that you run is shown here.")
        sprites.append(
            parts.portrait(side, say(EXPERIMENTS[values["experiment"]]), waiting, target)
        )
    counts = trial_charts.tallies(run, len(across.labels))
    finding = say("What shape will the bars take? Predict, and then run some trials.")
    if values["opened"]:
        bar = int(run.bars[values["opened"] - 1])
        sprites.append(parts.chosen(parts.strips(bars)[bar]))
        finding = say(
            "{count} of {trials} ended this way. Pick the bar again for another.",
            count=whole(counts[bar]),
            trials=whole(run.trials),
        )
    elif run.trials:
        finding = say("Trials run: {trials}. Pick a bar to open one.", trials=whole(run.trials))
    offers = _offers(values, run, bars, counts)
    return Display.of(box, finding, drawn, run, run.experiment.assumptions(), sprites, offers)


def _offers(values: Values, run: Run, bars: SvgChart, counts: list[int]) -> Iterator[Offer]:
    games = _games_in_trial(values)
    for key, batch in enumerate(BATCHES, 1):
        if batch * games <= BATCHES[-1] and (run.trials + batch) * games <= MOST_TRIALS:
            label = say("Run {trials}", trials=whole(batch))
            yield Offer(label, f"run {batch}", shortcut=str(key), primary=True)
    filled = [bar for bar, count in enumerate(counts) if count]
    strips, title = parts.strips(bars), bars.table.head[0]
    for bar in filled:
        label = say("Open a trial. {what}: {outcome}", what=title, outcome=bars.table.rows[bar][0])
        yield parts.area_offer(label, f"open {bar}", strips[bar])
    if values["opened"] and len(counts) > MOST_WIDE_BARS:
        place = filled.index(run.bars[values["opened"] - 1])
        yield Offer(say("← Bar"), f"open {filled[place - 1]}")
        yield Offer(say("Bar →"), f"open {filled[(place + 1) % len(filled)]}")


def _act(values: Values, action: str) -> Values:
    verb, number = action.split()
    if verb == "run":
        return {"trials": values["trials"] + int(number), "opened": 0}
    return {"opened": _run(values).next_in(int(number))}


def _film(before: Values, after: Values) -> Iterator[tuple[Scene, int]]:
    """The bars on their way, or else one trial step by step."""
    start, added = before["trials"], after["trials"] - before["trials"]
    if added > 1:
        steps = {round(added ** (frame / FILM_FRAMES)) for frame in range(FILM_FRAMES)}
        for step in sorted(step for step in steps if start / 50 < step < added):
            yield _show({**after, "trials": start + step}, telling=False).scene, FRAME_MS
    elif after["experiment"] != "studies":
        count = trial_charts.steps_in(_run(after).opened)
        stride = -(-count // FILM_FRAMES)
        for upto in range(1, count, stride):
            yield _show(after, upto).scene, min(STEP_MS, TELLING_MS * stride // count)


def _lost(before: Values, after: Values) -> str:
    same = all(before[name] == after[name] for name in (*DESIGN, "secret"))
    if not before["trials"] or (same and after["trials"] >= before["trials"]):
        return ""
    name = EXPERIMENTS[before["experiment"]]
    return say(
        "{experiment}. Trials run: {trials}", experiment=name, trials=whole(before["trials"])
    )


@dataclass(frozen=True)
class OfThisRun(Held):
    """A count that goes back to 0 when the experiment changes. `read` gives its top."""

    def checked(self, value: Any, earlier: Values) -> int:
        return whole_number(self.name, value, 0, self.read(earlier))

    def carried(self, before: Values, earlier: Values) -> int:
        same = all(before[name] == earlier[name] for name in DESIGN)
        return int(before[self.name]) if same and before[self.name] <= self.read(earlier) else 0


def _only(*names: str) -> dict[str, Any]:
    return {"group": marked("The experiment"), "enabled": lambda v: v["experiment"] in names}


EXHIBIT = Exhibit(
    "trials",
    marked("Trials"),
    [
        Choice("experiment", marked("The experiment"), "battle", EXPERIMENTS),
        Switch("put_back", marked("Put each card back"), False, **_only("hand")),
        Slider("battles", marked("Battles"), 6, 2, GHOULS, **_only("sum")),
        Slider("goal", marked("Ghouls to win"), GHOULS, 1, GHOULS, **_only("race", "studies")),
        Switch("toss", marked("Toss a coin for who starts"), False, **_only("race", "studies")),
        Count(
            "games",
            marked("Games in a study"),
            100,
            STUDY_SIZES,
            enabled=lambda values: values["experiment"] == "studies",
        ),
        parts.EXACT,
        parts.seed_control(0),
        OfThisRun("trials", "", 0, lambda values: MOST_TRIALS // _games_in_trial(values)),
        OfThisRun("opened", "", 0, lambda values: values["trials"]),
        Secret("secret", "", None, lambda values: not values["trials"]),
    ],
    _show,
    _act,
    marked("Keys: 1 to 5 run trials; arrows and Enter open a bar."),
    lesson=True,
    docked=False,
    film=_film,
    lost=_lost,
)
