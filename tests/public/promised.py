"""What is promised beyond `__all__`: hidden keywords, variables and the columns of tables.

To promise something more, add it here or to `results.py`, and run `python -m tests.public`.
"""

import functools

import ghoulash_lab as gl
from ghoulash_lab import classroom, layouts, odds
from ghoulash_lab.games.last_game.odds import typed
from ghoulash_lab.games.paper.odds.sweeps import hunt
from tests.public.results import CLASSROOM, ODDS, STUDIES

# Each module, and the prefix that the manual writes it with.
MODULES = {
    "gl": gl,
    "odds": odds,
    "odds.city": odds.city,
    "odds.vast": odds.vast,
    "classroom": classroom,
    "layouts": layouts,
    "rl": gl.rl,
}
# The other classes are exported for `isinstance` and annotations.
CONSTRUCTORS = ("gl.Match", "layouts.Layout")
ENVIRONMENT = ("GHOULASH_LAB_COMPILE", "GHOULASH_LAB_GAMES", "GHOULASH_LAB_VISITORS")
# What a call reads out of its `**options`.
KEYWORDS = {
    "odds.fresh_hand": [name for name in typed.OPTIONS if name != "table"],
    "odds.best_discard": ("discards", *typed.OPTIONS),
    "odds.token_worth": ("wounds", *typed.OPTIONS),
    "odds.battles_to_death": ("wounds", *typed.OPTIONS),
    "odds.sweep": hunt.OPTIONS,
    "odds.race": hunt.OPTIONS,
}


def reaching(game, wanted):
    """The first view of a greedy game in which `wanted` is not empty."""
    match = gl.Match(game, seed=1)
    while not wanted(match.view("all")):
        match.play(match.ask("greedy"))
    return wanted(match.view("all"))


def dealt(environment):
    environment.reset(seed=1)
    return environment


def closed(server):
    server.close()
    return server


def caught(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except gl.GhoulashError as error:
        return error
    raise AssertionError("Nothing was raised.")


@functools.cache
def example(expression):
    return eval(expression, _names())


@functools.cache
def _names():
    few = {"games": 8, "seed": 0, "workers": 1, "progress": False}
    duel = gl.game("last-game", players=2, goal=2)
    return {
        **MODULES,
        **{helper.__name__: helper for helper in (reaching, caught, closed, dealt)},
        "few": few,
        "duel": duel,
        "short": gl.game("house-hunter", ghouls=3, kits=1, holes=0, debris=1),
        "study": gl.simulate(duel, **few),
        "replay": gl.Replay.load("house-hunter"),
        "noted": _noted(),
    }


def _noted():
    replay = gl.Replay.load("house-hunter")
    replay.comment(1, "A comment")
    replay.mark(1, "!")
    replay.arrow(1, "0:1", "0:2")
    replay.bookmark(1, "A bookmark")
    return {type(note).__name__: note for note in replay.notes(1, "all")}


TABLES = {
    **{
        f"Study.{name}": f"study.{name}"
        for name in ("games", "turns", "battles", "cards", "deaths", "visits", "actions")
    },
    "Study.files": "study.files",
    "Study.styles().to_polars()": "study.styles().to_polars()",
    "Study.calibration().to_polars()": "study.calibration(1).to_polars()",
    "Study.win_rates()": "study.win_rates()",
    "Study.estimate()": "study.estimate('turns')",
    **{
        f"Study.{name}().to_polars()": f"study.{name}().to_polars()"
        for name in (
            *("seat_advantage", "matchups", "game_length", "causes_of_death", "survival"),
            *("comebacks", "heat_map"),
        )
    },
    "Study.card_worth().to_polars()": "study.card_worth(['parry'], games=2).to_polars()",
    "gl.ladder().to_polars()": "gl.ladder(duel, **few).to_polars()",
    **{f"Analysis.{name}": f"replay.analysis().{name}" for name in ("steps", "verdicts", "ledger")},
    **{
        f"{kind.name}.to_polars()": f"{kind.example}.to_polars()"
        for kind in (*ODDS, *STUDIES, *CLASSROOM)
        if kind.name
        in (
            *("Chance", "Distribution", "Curve", "Discard", "Worth", "PolicyTable", "Comparison"),
            *("StudySweep", "Tuning", "Sensitivity", "Survey", "Danger", "Bias"),
        )
    },
    "classroom.read_choices()": "classroom.read_choices('made-up-class')",
}
