"""Exact odds, a playable board and replays for the GHOULASH tabletop games."""

import importlib
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import (
    FileError,
    GhoulashError,
    IllegalActionError,
    NotationError,
    OptionError,
)

if TYPE_CHECKING:
    from ghoulash_lab import classroom, layouts, odds, rl
    from ghoulash_lab.analysis.annotation import annotate
    from ghoulash_lab.catalog import game, list_games
    from ghoulash_lab.engine.protocol import Game, Result, View
    from ghoulash_lab.guide import how_to_play
    from ghoulash_lab.match import Match
    from ghoulash_lab.publish import export
    from ghoulash_lab.replay import Replay, TranscriptError
    from ghoulash_lab.replay.recent import recent
    from ghoulash_lab.reports import report
    from ghoulash_lab.roster import bot
    from ghoulash_lab.studies.budget import games_needed
    from ghoulash_lab.studies.comparison import compare
    from ghoulash_lab.studies.lab import BotError
    from ghoulash_lab.studies.ladder import ladder
    from ghoulash_lab.studies.sensitivity import sensitivity
    from ghoulash_lab.studies.study import Study, simulate
    from ghoulash_lab.studies.survey import survey
    from ghoulash_lab.studies.sweep import sweep
    from ghoulash_lab.studies.traits import why
    from ghoulash_lab.studies.tuner import tune
    from ghoulash_lab.training.trainer import train
    from ghoulash_lab.widgets.board.widget import first_game, play, watch
    from ghoulash_lab.widgets.explorers.editor import edit_layout
    from ghoulash_lab.widgets.explorers.widget import explore

__all__ = [
    "BotError",
    "FileError",
    "Game",
    "GhoulashError",
    "IllegalActionError",
    "Match",
    "NotationError",
    "OptionError",
    "Replay",
    "Result",
    "Study",
    "TranscriptError",
    "View",
    "annotate",
    "bot",
    "classroom",
    "compare",
    "edit_layout",
    "explore",
    "export",
    "first_game",
    "game",
    "games_needed",
    "how_to_play",
    "ladder",
    "layouts",
    "list_games",
    "odds",
    "play",
    "recent",
    "report",
    "rl",
    "sensitivity",
    "simulate",
    "survey",
    "sweep",
    "train",
    "tune",
    "watch",
    "why",
]

# Loaded on first use, so that an odds question does not wait for the widgets.
_HOMES = {
    "game": "catalog",
    "list_games": "catalog",
    "Game": "engine.protocol",
    "Result": "engine.protocol",
    "View": "engine.protocol",
    "how_to_play": "guide",
    "Match": "match",
    "Replay": "replay",
    "TranscriptError": "replay",
    "recent": "replay.recent",
    "bot": "roster",
    "train": "training.trainer",
    "annotate": "analysis.annotation",
    "export": "publish",
    "report": "reports",
    "BotError": "studies.lab",
    "Study": "studies.study",
    "compare": "studies.comparison",
    "sensitivity": "studies.sensitivity",
    "simulate": "studies.study",
    "ladder": "studies.ladder",
    "survey": "studies.survey",
    "sweep": "studies.sweep",
    "tune": "studies.tuner",
    "why": "studies.traits",
    "games_needed": "studies.budget",
    "edit_layout": "widgets.explorers.editor",
    "explore": "widgets.explorers.widget",
    "first_game": "widgets.board.widget",
    "play": "widgets.board.widget",
    "watch": "widgets.board.widget",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
