"""Actions as people type them and say them."""

import re
from collections.abc import Callable

from ghoulash_lab.engine.notation import Due, game_over, refusal, with_numbers
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.options import ENCOUNTERS, NOUNS, Mark, Scenario
from ghoulash_lab.games.paper.rules import objection
from ghoulash_lab.games.paper.state import (
    Action,
    Block,
    Fire,
    Go,
    Hide,
    HideUnknown,
    LeaveItem,
    LeaveKit,
    PaperState,
    Phase,
    Start,
    TakeItem,
    UseKit,
)
from ghoulash_lab.language import marked, say

_WANTED: dict[Phase, tuple[tuple[type, ...], str]] = {
    Phase.HIDE: ((Hide, HideUnknown), marked("hide something, as in 'hide ghoul 23'")),
    Phase.START: ((Start,), marked("pick a room to start in, as in 'start 1'")),
    Phase.MOVE: ((Go,), marked("walk, as in 'go 23' or 'go 12 13 23'")),
    Phase.SPOT: ((Spot,), marked("pick the Ghoul's weak spot, as in 'spot 3'")),
    Phase.FIRE: ((Fire,), marked("fire at a zone, as in 'fire 3'")),
    Phase.KIT: ((UseKit, LeaveKit), marked("choose 'use kit' or 'leave kit'")),
}


def action_text(action: Action, name: Callable[[int], str] = str) -> str:
    match action:
        case Hide(thing, room):
            return f"hide {thing} {name(room)}"
        case Block((one, other)):
            return f"hide exit {name(one)} {name(other)}"
        case HideUnknown():
            return "hide unknown"
        case Start(room):
            return f"start {name(room)}"
        case Go(rooms, leaving):
            return " ".join(["go", *map(name, rooms), *["and leave"] * leaving])
        case Spot(zone):
            return f"spot {zone or 'unknown'}"
        case Fire(zone):
            return f"fire {zone}"
        case UseKit():
            return "use kit"
        case LeaveKit():
            return "leave kit"
        case TakeItem():
            return "take item"
        case LeaveItem():
            return "leave item"


def parse_action(scenario: Scenario, state: PaperState, text: str) -> Action:
    if state.phase is Phase.OVER:
        raise game_over(text)
    kinds, wanted = _WANTED[state.phase]
    action = Due(state.actor, wanted).admit(text, read_action(text), kinds)
    if reason := objection(scenario, state, action):
        raise refusal(text, reason)
    return action


def words_of(text: str) -> list[str]:
    return re.sub("[–—‑]", "-", text).casefold().replace(",", " ").split()


def read_action(text: str, rooms: bool = True) -> Action | None:
    """Without `rooms`, only the actions that name none."""
    match with_numbers(words_of(text)):
        case ["hide", "unknown"]:
            return HideUnknown()
        case ["hide", str(thing), int(room)] if rooms and thing in ENCOUNTERS:
            return Hide(Mark(thing), room)
        case ["start", int(room)] if rooms:
            return Start(room)
        case ["go", *path] if rooms and path and all(isinstance(room, int) for room in path):
            return Go(tuple(map(int, path)))
        case ["spot", "unknown"]:
            return Spot(None)
        case ["spot", int(zone)]:
            return Spot(zone)
        case ["fire", int(zone)]:
            return Fire(zone)
        case ["use", "kit"]:
            return UseKit()
        case ["leave", "kit"]:
            return LeaveKit()
    return None


def in_words(text: str) -> str:
    match read_action(text):
        case Hide(thing, room):
            return say("hiding {thing} in room {room}", thing=NOUNS[thing], room=room)
        case Start(room):
            return say("starting in room {room}", room=room)
        case Go(rooms):
            return say("heading for room {room}", room=rooms[-1])
        case Spot(int(zone)):
            return say("putting the weak spot in zone {zone}", zone=zone)
        case Fire(zone):
            return say("firing at zone {zone}", zone=zone)
        case UseKit():
            return say("using the kit")
        case LeaveKit():
            return say("leaving the kit")
    return f"“{text}”"
