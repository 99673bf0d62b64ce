"""The `greedy` bot, which gives a reason for each choice. The hints are those reasons."""

from collections.abc import Callable, Sequence
from random import Random

from ghoulash_lab.games.vast.actions import Action, Verb
from ghoulash_lab.games.vast.bots import building, choosing, hunting
from ghoulash_lab.games.vast.bots.sense import Advice
from ghoulash_lab.games.vast.state import Phase
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import marked

_BEGIN = Action(Verb.BEGIN), marked("The game starts with four Dark tiles beside the Entrance.")
_ADVISERS: dict[str, Callable[[VastView], Advice]] = {
    Phase.SET_UP: lambda view: _BEGIN,
    Phase.START: building.start,
    Phase.ROLL: choosing.roll,
    Phase.REROLL: choosing.reroll,
    Phase.DRAW: choosing.draw,
    Phase.KEEP: choosing.keep,
    Phase.CHOOSE: choosing.choose,
    Phase.ACT: hunting.act,
    Phase.SKITTER: hunting.skitter,
    Phase.PUSH: hunting.push,
    Phase.TURN: building.turn,
    Phase.PLACE: building.place,
    Phase.REMOVE: building.remove,
}


def advise(view: VastView) -> Advice:
    return _ADVISERS[view.phase](view)


def greedy(view: VastView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    return _ADVISERS[view.phase](view)[0]
