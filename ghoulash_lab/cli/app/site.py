"""The words and the HTML of the app's own pages, in the language being spoken."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2

from ghoulash_lab import catalog
from ghoulash_lab.cli.app.menu import Lesson, in_language, opponents, replay_names, sample
from ghoulash_lab.language import counted, language, say
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.svg import document, markup
from ghoulash_lab.scene.theme import FONT, PALETTES
from ghoulash_lab.widgets.explorers import MODULES, exhibit_named

PAGES = Path(__file__).parent / "pages"
OWN_NAMES = {"en": "English", "es": "Español"}

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(PAGES), autoescape=True, undefined=jinja2.StrictUndefined
)


@functools.cache
def stylesheet() -> str:
    light, dark = (
        "".join(f"--app-{name}:{colour};" for name, colour in PALETTES[theme].items())
        for theme in ("light", "dark")
    )
    return (
        f":root{{color-scheme:light dark;--app-font:{FONT};{light}}}\n"
        f"@media (prefers-color-scheme:dark){{:root{{{dark}}}}}\n"
        + (PAGES / "app.css").read_text(encoding="utf-8")
    )


def logo() -> str:
    return document(markup((icon("ghoul", 55, 55, 100),)), 110, 110, "light")


def frame() -> dict[str, str]:
    """The words around every page."""
    return {
        "lang": language(),
        "home": str(say("Home")),
        "loading": str(say("Getting ready…")),
        "closed": str(say("This page has closed: it was left alone, or the app has stopped.")),
        "again": str(say("Start again")),
    }


def home(lessons: Iterable[Lesson]) -> str:
    words = {
        "motto": say("Play the game. Work out the odds."),
        "intro": say(
            "Hunt Ghouls against a bot or a friend, watch a game move by move, "
            "and see what the chances really are."
        ),
        "language": say("Language"),
        "play": say("Play a game"),
        "start": say("Play now"),
        "opponent": say("Opponent"),
        "watch": say("Watch a replay"),
        "explore": say("Explore the odds"),
        "learn": say("Take a lesson"),
        "play_line": say("Stuck? Press Hint. Press Save to download your game."),
        "watch_line": say("Step through a recorded game with the arrow keys."),
        "explore_line": say("Move a slider, and watch the chances change."),
        "learn_line": say("Play, predict, simulate, then work it out."),
    }
    return _templates.get_template("home.html").render(
        frame=frame(),
        words=words,
        languages=OWN_NAMES,
        games=[_game(game_id) for game_id in catalog.list_games()],
        replays=[_replay(name) for name in replay_names()],
        explorers=[{"name": name, "title": say(exhibit_named(name).title)} for name in MODULES],
        lessons=[in_language(lesson) for lesson in lessons],
    )


def _game(game_id: str) -> dict[str, Any]:
    game = catalog.game(game_id)
    line = counted(game.players, "player")
    return {"name": game_id, "title": say(game.title), "line": line, "against": opponents(game_id)}


def _replay(name: str) -> dict[str, Any]:
    replay = sample(name)
    line = counted(replay.game.players, "player")
    return {"name": name, "title": say(replay.game.title), "line": line}


def refusal(status: int) -> str:
    if status == 503:
        text = say("Too many pages are open. Close one that you don’t need, then try again.")
    elif status == 404:
        text = say("There is no such page.")
    else:
        text = say("This page could not be opened.")
    return _templates.get_template("refusal.html").render(frame=frame(), text=text)
