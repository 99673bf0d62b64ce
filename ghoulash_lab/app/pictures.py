"""The home page's pictures: each is a real scene of the thing that it leads to."""

from ghoulash_lab import catalog
from ghoulash_lab.app.samples import replay_names, sample
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.errors import one_of
from ghoulash_lab.language import cached_by_language
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay
from ghoulash_lab.scene.model import Scene
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.svg import document, layered, markup
from ghoulash_lab.scene.theme import Theme
from ghoulash_lab.widgets.explorers import exhibit_named

# Enough for a game's board to fill up.
MOST_STEPS = 150


def logo() -> str:
    return document(markup((icon("ghoul", 55, 55, 100),)), 110, 110, "light")


def picture(kind: str, name: str, theme: Theme) -> str:
    scene = _scene(kind, name)
    return document(layered(scene), scene.width, scene.height, theme)


@cached_by_language()
def _scene(kind: str, name: str) -> Scene:
    if kind == "explore":
        exhibit = exhibit_named(name)
        return exhibit.show(exhibit.settled(exhibit.defaults, {})).scene
    replay = sample(name) if kind == "watch" else _some_play(name)
    # A replay is shown early, so as not to give its end away.
    step = len(replay) * (2 if kind == "watch" else 3) // 4
    return replay.game.drawing.draw(replay.view(step), Stage(replay.names))


def _some_play(game_id: str) -> Replay:
    game_id = one_of("game", game_id, catalog.list_games())
    if game_id in replay_names():
        return sample(game_id)
    match = Match(game_id, seed=1)
    while match.actor is not None and match.step < MOST_STEPS:
        match.play(match.ask("greedy"))
    return match.replay
