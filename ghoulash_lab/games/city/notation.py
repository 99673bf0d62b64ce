"""Actions as people type them and say them."""

import re
from collections.abc import Sequence

from ghoulash_lab.engine.notation import Due, game_over, refusal, with_numbers
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.chart import COMPASS, Chart
from ghoulash_lab.games.city.options import Kind, Scenario, Thing, described, items
from ghoulash_lab.games.city.rules import objection
from ghoulash_lab.games.city.state import (
    Action,
    CityState,
    Deed,
    Discard,
    Go,
    Hide,
    Phase,
    Strike,
    Take,
)
from ghoulash_lab.language import counted, marked, say

_FREE = (Deed.FLARE, Deed.RELOAD)
_WANTED: dict[Phase, tuple[tuple[object, ...], str]] = {
    Phase.HIDE: (
        (Hide, Deed.HIDE_UNKNOWN),
        marked("hide something, as in 'hide food 7 13-7' or 'hide ghoul 13-7'"),
    ),
    Phase.MOVE: (
        (Go, Discard, Deed.STOP, Deed.BANDAGE, Deed.SECURE, Deed.LEAVE, *_FREE),
        marked(
            "move, as in 'go 13-7' or 'go n n ne', or choose 'stop', 'light flare', 'reload', "
            "'bandage' or 'secure food'"
        ),
    ),
    Phase.SPOT: ((Spot,), marked("pick the Ghoul's weak spot, as in 'spot 3'")),
    Phase.FIGHT: ((Strike, Deed.FLARE, Deed.LEAVE), marked("fight on, as in 'fire 3' or 'stab 3'")),
    Phase.BOX: (
        (Take, Discard, *_FREE),
        marked("use the box, as in 'discard flare', 'take 2' or 'take 0'"),
    ),
}
_ITEMS = {"flare": Kind.FLARES, "clip": Kind.AMMO, "kit": Kind.KITS}
_DEEDS = {deed.value: deed for deed in Deed}
_DOING = {
    Deed.STOP: marked("stopping there"),
    Deed.FLARE: marked("lighting a flare"),
    Deed.RELOAD: marked("reloading"),
    Deed.BANDAGE: marked("taking a Recuperation Turn"),
    Deed.SECURE: marked("securing the food"),
    Deed.LEAVE: marked("leaving the food where it is"),
}
_SQUARE = re.compile(r"[0-9]{1,9}-[0-9]{1,9}")
_LONG_WINDED = re.compile(r"\b([0-9]{1,9}) north,? ([0-9]{1,9}) east\b")
_POINTS = {"north": "n", "south": "s", "east": "e", "west": "w"}


class _NoSuchSquareError(Exception):
    pass


def action_text(chart: Chart, action: Action) -> str:
    match action:
        case Go(squares, pause):
            return " ".join(["go", *(chart.names[s] for s in squares), *["and pause"] * pause])
        case Hide(Thing(kind, pounds), square):
            return f"hide {kind} {f'{pounds} ' if pounds else ''}{chart.names[square]}"
        case Spot(zone):
            return f"spot {zone or 'unknown'}"
        case Strike(zone, knife):
            return f"{'stab' if knife else 'fire'} {zone}"
        case Take(number):
            return f"take {number}"
        case Discard(_, True):
            return "discard full kit"
        case Discard(supply):
            return f"discard {next(word for word, kind in _ITEMS.items() if kind is supply)}"
    return action.value


def parse_action(scenario: Scenario, state: CityState, text: str) -> Action:
    if state.phase is Phase.OVER:
        raise game_over(text)
    kinds, wanted = _WANTED[state.phase]
    chart = scenario.chart
    try:
        typed = _read(chart, text, state.players[state.mover].square)
    except _NoSuchSquareError:
        reason = marked(
            "that is outside the City, which runs from 1-1 to {corner}, north and then east",
            corner=f"{chart.grid.height}-{chart.grid.width}",
        )
        raise refusal(text, reason) from None
    action = Due(state.actor, wanted).admit(text, typed, kinds)
    # One point of the compass is one step, where one square would be reached round any wall.
    stepwise = not any(letter.isdigit() for letter in text)
    if reason := objection(scenario, state, action, stepwise):
        raise refusal(text, reason)
    return action


def _read(chart: Chart, text: str, here: int) -> Action | None:
    typed = text.casefold().replace("–", "-").split()
    tidy = _LONG_WINDED.sub(r"\1-\2", " ".join(typed)).replace(",", " ").split()
    match with_numbers(tidy):
        case ["go", _, *_, "and", "pause"]:
            path = _path(chart, tidy[1:-2], here)
            return Go(path, pause=True) if path else None
        case ["go", _, *_]:
            path = _path(chart, tidy[1:], here)
            return Go(path) if path else None
        case ["hide", "food", int(pounds), str(place)] if _SQUARE.fullmatch(place):
            return Hide(Thing(Kind.FOOD, pounds), _square(chart, place))
        case ["hide", str(kind), str(place)] if kind in list(Kind)[1:] and _SQUARE.fullmatch(place):
            return Hide(Thing(Kind(kind)), _square(chart, place))
        case ["spot", "unknown"]:
            return Spot(None)
        case ["spot", int(zone)]:
            return Spot(zone)
        case ["fire" | "stab" as verb, int(zone)]:
            return Strike(zone, verb == "stab")
        case ["take", int(number)]:
            return Take(number)
        case ["discard", "full", "kit"]:
            return Discard(Kind.KITS, full=True)
        case ["discard", str(item)] if item in _ITEMS:
            return Discard(_ITEMS[item])
    return _DEEDS.get(" ".join(tidy))


def _path(chart: Chart, words: Sequence[str], here: int) -> tuple[int, ...]:
    """Squares, or points of the compass, each one step on from the last."""
    path = [here]
    for word in words:
        point = re.sub("|".join(_POINTS), lambda name: _POINTS[name[0]], word)
        if _SQUARE.fullmatch(word):
            path.append(_square(chart, word))
        elif point not in COMPASS:
            return ()
        elif square := chart.towards(path[-1], point):
            path.append(square)
        else:
            raise _NoSuchSquareError
    return tuple(path[1:])


def _square(chart: Chart, word: str) -> int:
    if square := chart.named.get("-".join(str(int(part)) for part in word.split("-"))):
        return square
    raise _NoSuchSquareError


def in_words(chart: Chart, text: str) -> str:
    try:
        action = _read(chart, text, chart.start)
    except _NoSuchSquareError:
        action = None
    match action:
        case Go(squares):
            return say("heading for {square}", square=chart.names[squares[-1]])
        case Hide(thing, square):
            what, where = described(thing), chart.names[square]
            return say("hiding {thing} at {square}", thing=what, square=where)
        case Spot(int(zone)):
            return say("putting the weak spot in zone {zone}", zone=zone)
        case Strike(zone, True):
            return say("stabbing at zone {zone}", zone=zone)
        case Strike(zone):
            return say("firing at zone {zone}", zone=zone)
        case Take(number):
            return say("taking {items} from the box", items=counted(number, "item"))
        case Discard(supply):
            return say("discarding {items}", items=items(1, supply))
        case Deed() if action in _DOING:
            return say(_DOING[action])
    return f"“{text}”"
