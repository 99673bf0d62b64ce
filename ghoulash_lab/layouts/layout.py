"""A whole Obstacle Grid that keeps to its Briefing."""

from collections.abc import Iterable, Mapping
from itertools import islice
from random import Random
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike, as_bot, bot_name
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import IllegalActionError, OptionError, known_keywords, shown, whole_number
from ghoulash_lab.games.paper import state
from ghoulash_lab.games.paper.drawing.rooms import draw_plan, sheet_in
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.grid.game import GridGame
from ghoulash_lab.games.paper.options import ENCOUNTERS, NOUNS, Mark, Scenario, Thing
from ghoulash_lab.games.paper.searchers import filled
from ghoulash_lab.games.paper.state import Hide, Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.scene.charts import Box
from ghoulash_lab.scene.model import Scene
from ghoulash_lab.scene.svg import still

PICTURE = Box(14, 6, 520, 416)


def paper_game(game: catalog.GameLike) -> HouseHunter:
    rules = catalog.game(game)
    if isinstance(rules, GridGame):
        raise OptionError(
            f"Layouts are for a house with one thing to a room, and {rules.title} is a grid "
            "scenario. Choose 'house-hunter', or hide on the board with gl.play."
        )
    if not isinstance(rules, HouseHunter):
        raise OptionError(f"{rules.title} has no layouts. Choose a paper game: 'house-hunter'.")
    return rules


class Layout:
    """The rooms that hide each kind of thing. It cannot be changed, and its `repr` rebuilds it."""

    @known_keywords
    def __init__(
        self,
        game: catalog.GameLike = "house-hunter",
        *,
        ghouls: Iterable[int] = (),
        kits: Iterable[int] = (),
        holes: Iterable[int] = (),
        debris: Iterable[int] = (),
    ) -> None:
        self._game = paper_game(game)
        scenario = self._game.scenario
        last = len(scenario.grid.squares)
        self._rooms: state.Layout = {}
        for (thing, name), given in zip(
            ENCOUNTERS.items(), (ghouls, kits, holes, debris), strict=True
        ):
            plain = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
            if not plain or not getattr(given, "ndim", True):
                raise OptionError(f"{name} must be a list of rooms, not {shown(given)}.")
            rooms = [whole_number(f"A room in {name}", r, 1, last) for r in islice(given, last + 1)]
            if len(rooms) != scenario.briefing[thing]:
                raise OptionError(
                    f"The Briefing asks for {scenario.briefing[thing]} rooms in {name}, and "
                    f"{shown(rooms)} has {len(rooms)}. Add or drop some, or change the game."
                )
            for room in sorted(rooms):
                if room in self._rooms:
                    raise OptionError(
                        f"Room {room} in {name} already holds {NOUNS[self._rooms[room]]}. "
                        "A room takes one thing, so move one of them."
                    )
                self._rooms[room] = thing

    @property
    def game(self) -> HouseHunter:
        return self._game

    @property
    def rooms(self) -> state.Layout:
        """What each room hides, for the rooms that hide something."""
        return dict(self._rooms)

    @property
    def ghouls(self) -> list[int]:
        return self._holding(Mark.GHOUL)

    @property
    def kits(self) -> list[int]:
        return self._holding(Mark.KIT)

    @property
    def holes(self) -> list[int]:
        return self._holding(Mark.HOLE)

    @property
    def debris(self) -> list[int]:
        return self._holding(Mark.DEBRIS)

    def hide_in(self, match: Any) -> None:
        """Hide this for the one who is to hide now, in a `Match` or on a board from `play`."""
        replay = getattr(match, "replay", None)
        if not hasattr(match, "play") or not hasattr(replay, "view"):
            raise OptionError(f"Expected a Match or a board, not {shown(match)}.")
        view = match.replay.view(len(match.replay))
        self._check_fit(view)
        if view.phase != Phase.HIDE or view.hunters[view.mover].hidden:
            raise IllegalActionError("A layout goes in before its hider has hidden anything else.")
        for action in self._actions():
            match.play(action)

    def bot(self, then: BotLike = "greedy", *, seed: int | None = None) -> BotLike:
        """A bot that hides this layout, and then plays as another. `seed` fixes its luck."""
        decide, start = as_bot(self._game, then), chosen_seed(seed)

        def hider(view: PaperView, actions: list[str]) -> str:
            self._check_fit(view)
            if view.phase == Phase.HIDE:
                return next(action for action in self._actions() if action in actions)
            game = view.game
            rng = Random(stream_seed(start, repr((view.hunters, view.idle_walks))))
            action = decide(view, lambda: game.actions(game.sample(view, rng)), rng)
            return action if isinstance(action, str) else game.text(action)

        hider.__name__ = bot_name(then)
        return hider

    def _check_fit(self, view: object) -> None:
        if not isinstance(view, PaperView) or _shape(view.scenario) != _shape(self._game.scenario):
            raise OptionError(
                f"This layout is for {self._game!r}, and that game has another grid or Briefing. "
                "Start the game from layout.game."
            )

    def _actions(self) -> list[str]:
        return [self._game.text(Hide(thing, room)) for room, thing in self._rooms.items()]

    def _holding(self, thing: Thing) -> list[int]:
        return [room for room, held in self._rooms.items() if held is thing]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and (self.game, self.rooms) == (other.game, other.rooms)

    def __hash__(self) -> int:
        return hash((self._game, tuple(self._rooms.items())))

    def __repr__(self) -> str:
        usual = self._game == catalog.game(self._game.id)
        lists = (f"{name}={self._holding(thing)}" for thing, name in ENCOUNTERS.items())
        return f"Layout({self._game.id if usual else self._game!r}, {', '.join(lists)})"

    def _repr_svg_(self) -> str:
        scenario = self._game.scenario
        sprites = tuple(draw_plan(sheet_in(PICTURE, scenario.grid), scenario, self._rooms))
        title = f"{self._game.title}: an Obstacle Grid"
        return still(Scene(PICTURE.right + PICTURE.x, PICTURE.bottom + PICTURE.x, sprites, title))


def layout_of(game: HouseHunter, rooms: state.Layout) -> Layout:
    lists = {name: [r for r in rooms if rooms[r] is thing] for thing, name in ENCOUNTERS.items()}
    return Layout(game, **lists)


def _shape(scenario: Scenario) -> object:
    return scenario.grid.width, scenario.grid.height, scenario.briefing


@known_keywords
def at_random(game: catalog.GameLike = "house-hunter", *, seed: int | None = None) -> Layout:
    """A layout in which every arrangement is equally likely."""
    rules = paper_game(game)
    return layout_of(rules, filled(rules.scenario, {}, Random(chosen_seed(seed))))
