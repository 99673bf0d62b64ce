"""What the app offers, found as it runs. A page's code holds only names that are found here."""

import functools
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from ghoulash_lab import catalog
from ghoulash_lab.bots import GENERAL_BOTS
from ghoulash_lab.errors import FileError, one_of
from ghoulash_lab.files import bundled, bundled_names, read_text
from ghoulash_lab.language import language, marked, say
from ghoulash_lab.language.lessons import translated
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.storage import SUFFIX
from ghoulash_lab.widgets.board.seats import USUAL_BOT
from ghoulash_lab.widgets.explorers import MODULES, exhibit_named

PEOPLE = "people"
# A lesson's cell with this tag is left out, as an exercise to be typed must be.
NOTEBOOK_ONLY = "notebook-only"

_LESSON = re.compile(r"\d+-[\w-]+\.ipynb")
_LESSONS_MAY_USE = (".csv", ".xlsx", ".toml", ".txt", ".json", ".png", ".jpg", ".svg", ".gif")
_OPPONENTS = {
    USUAL_BOT: marked("Expert bot (strong)"),
    "greedy": marked("Greedy bot (steady)"),
    "careless": marked("Careless bot (gentle)"),
    "random": marked("Random bot (easy)"),
    "search": marked("Search bot (slow)"),
    "learner": marked("Learner bot (adapts)"),
    "solver": marked("Solver bot (hard)"),
    "casual": marked("Casual bot (plays for fun)"),
    "friendly": marked("Friendly bot (never challenges)"),
    "cautious": marked("Cautious bot (takes few risks)"),
    "spoiler": marked("Spoiler bot (always challenges)"),
    "bully": marked("Bully bot (hits the weakest)"),
    PEOPLE: marked("Friends, on this screen"),
}

_notebooks: Any = nbformat  # which has no type annotations


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str
    title: str
    # Its level and timing.
    line: str
    cells: list[Any]


def opponents(game_id: str) -> dict[str, str]:
    """Each one's name and label, the usual one first. A game for one has none."""
    game = catalog.game(game_id)
    if game.players == 1:
        return {}
    names = dict.fromkeys([USUAL_BOT, "greedy", *GENERAL_BOTS, *game.bots.named, PEOPLE])
    if game.bots.expert is game.bots.greedy:
        del names["greedy"]
    return {name: _label(name) for name in names}


def _label(opponent: str) -> str:
    if opponent in _OPPONENTS:
        return say(_OPPONENTS[opponent])
    return say("Bot: {name}", name=opponent)


def replay_names() -> list[str]:
    return bundled_names("replays", SUFFIX)


def replay_file(name: str) -> Path:
    return bundled("data") / "replays" / (one_of("replay", name, replay_names()) + SUFFIX)


@functools.cache
def sample(name: str) -> Replay:
    return Replay.load(replay_file(name))


def take_lessons(source: Path, folder: Path) -> dict[str, Lesson]:
    """Read the lessons, and copy the data beside them. No subfolder, such as `teacher`, is read."""
    files = sorted(file for file in source.glob("*") if file.is_file())
    for file in files:
        if file.suffix.casefold() in _LESSONS_MAY_USE:
            shutil.copyfile(file, folder / file.name)
    return {file.stem.casefold(): _lesson(file) for file in files if _LESSON.fullmatch(file.name)}


def _lesson(file: Path) -> Lesson:
    text = read_text(file)
    try:
        cells = _notebooks.reads(text, as_version=4).cells
        cells = [cell for cell in cells if NOTEBOOK_ONLY not in cell.metadata.get("tags", ())]
        return _titled(file.stem, cells)
    except Exception:  # nbformat raises whatever the damage leads to
        raise FileError(f"{file} is not a notebook. Save it again, or move it away.") from None


def _titled(name: str, cells: list[Any]) -> Lesson:
    opening = cells[0].source if cells and cells[0].cell_type == "markdown" else ""
    lines = [re.sub(r"[*`]|^[#>\s]+", "", line).strip() for line in opening.splitlines()]
    title, line, *_ = *filter(None, lines), "", ""
    return Lesson(name, title or name, line, cells)


def notebook(kind: str, name: str, opponent: str, lessons: dict[str, Lesson]) -> Any:
    """The notebook behind a page. An unknown name raises `OptionError`."""
    if kind == "lesson":
        lesson = lessons[one_of("lesson", name.removesuffix(".ipynb"), lessons)]
        lesson = in_language(lesson)
        title, cells = lesson.title, lesson.cells
    else:
        title, call = _call(kind, name, opponent)
        code = f"import ghoulash_lab as gl\ngl.{call}, lang={language()!r})"
        cells = [_notebooks.v4.new_code_cell(code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "title": str(title)}
    # A copy, since Voilà writes its outputs into the cells.
    return _notebooks.from_dict({**_notebooks.v4.new_notebook(metadata=metadata), "cells": cells})


def in_language(lesson: Lesson) -> Lesson:
    return _titled(lesson.name, _notebooks.from_dict(translated(lesson.cells, language())))


def _call(kind: str, name: str, opponent: str) -> tuple[str, str]:
    if kind == "explore":
        name = one_of("explorer", name, MODULES)
        return say(exhibit_named(name).title), f"explore({name!r}"
    if kind == "watch":
        file = replay_file(name)
        return say(sample(file.name.removesuffix(SUFFIX)).game.title), f"watch({str(file)!r}"
    game = catalog.game(one_of("game", name, catalog.list_games()))
    bots: list[str] = []
    if known := opponents(game.id):
        opponent = one_of("opponent", opponent or USUAL_BOT, [*known, "greedy"])
        bots = [] if opponent == PEOPLE else [opponent] * (game.players - 1)
    return say(game.title), f"play({game.id!r}, bots={bots!r}"
