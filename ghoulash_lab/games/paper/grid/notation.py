"""The grid edition's actions as people type them and say them."""

from ghoulash_lab.engine.notation import Due, refusal
from ghoulash_lab.errors import IllegalActionError, NotationError, shown, suggest
from ghoulash_lab.games.paper import notation
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.rules import MUST_TAKE, objection
from ghoulash_lab.games.paper.grid.town import coordinates, exit_between
from ghoulash_lab.games.paper.state import (
    Action,
    Block,
    Go,
    Hide,
    HideUnknown,
    LeaveItem,
    PaperState,
    Phase,
    Start,
    TakeItem,
)
from ghoulash_lab.language import marked, say

MAX_PATH = 1000

_TOO_LATE = marked("say it with the walk that finds the item, as in 'go 10-J and leave'")

_WANTED: dict[Phase, tuple[tuple[type, ...], str]] = {
    Phase.HIDE: (
        (Hide, Block, HideUnknown),
        marked("hide something, as in 'hide ghoul 10-J' or 'hide exit 10-J 10-K'"),
    ),
    Phase.START: ((Start,), marked("pick a square to start on, as in 'start {start}'")),
    Phase.MOVE: ((Go,), marked("walk, as in 'go 10-J' or 'go 9-J 10-J 10-K'")),
    Phase.ITEM: ((TakeItem, LeaveItem), marked("choose 'take item' or 'leave item'")),
}


def parse_action(scenario: GridScenario, state: PaperState, text: str) -> Action:
    if state.phase is not Phase.ITEM and _answer(scenario, text) == LeaveItem():
        raise refusal(text, _TOO_LATE if scenario.may_leave_items else MUST_TAKE)
    if state.phase not in _WANTED:
        return notation.parse_action(scenario, state, text)
    kinds, wanted = _WANTED[state.phase]
    wanted = marked(wanted, start=scenario.name(scenario.starts[0]))
    typed = _read(scenario, text) or notation.read_action(text, rooms=False)
    action = Due(state.actor, wanted).admit(text, typed, kinds)
    if reason := objection(scenario, state, action):
        raise refusal(text, reason)
    return action


def read_squares(scenario: GridScenario, words: list[str]) -> tuple[int, ...]:
    """None at all, unless every word looks like a square."""
    names, town = list(map(coordinates, words[: MAX_PATH + 1])), scenario.town
    if None in names:
        return ()
    if len(names) > MAX_PATH:
        raise IllegalActionError(
            marked("A path has at most {most:,} squares. Give it in parts.", most=MAX_PATH)
        )
    for name in names:
        if name not in town.numbers:
            raise IllegalActionError(
                marked("There is no square {square}; they run {span}.", square=name, span=town.span)
            )
    return tuple(town.numbers[str(name)] for name in names)


def _read(scenario: GridScenario, text: str) -> Action | None:
    match notation.words_of(text):
        case ["hide", "exit", *words] | ["block", *words] if len(words) == 2:
            squares = read_squares(scenario, words)
            return Block(exit_between(*squares)) if squares else None
        case ["hide", word, place] if squares := read_squares(scenario, [place]):
            things = {str(thing): thing for thing in scenario.briefing}
            if word not in things:
                mend = suggest(word, things)
                raise NotationError(
                    marked("There is no {thing} to hide. {mend}", thing=shown(word), mend=mend)
                )
            return Hide(things[word], squares[0])
        case ["start", place] if squares := read_squares(scenario, [place]):
            return Start(squares[0])
        case ["go" | "move", *words, "and", "leave"] if squares := read_squares(scenario, words):
            return Go(squares, leaving=True)
        case ["go" | "move", *words] if squares := read_squares(scenario, words):
            return Go(squares)
    return _answer(scenario, text)


def _answer(scenario: GridScenario, text: str) -> Action | None:
    """The item may go by its own word, as in "leave isotope"."""
    match notation.words_of(text):
        case ["take" | "leave" as verb, word]:
            if word == "item" or (word in scenario.kinds and scenario.kinds[word].is_item):
                return TakeItem() if verb == "take" else LeaveItem()
    return None


def in_words(scenario: GridScenario, text: str) -> str:
    name = scenario.name
    match _read(scenario, text):
        case Hide(thing, room):
            return say("hiding {thing} on {square}", thing=scenario.noun(thing), square=name(room))
        case Block((one, other)):
            return say(
                "blocking the exit between {one} and {other}", one=name(one), other=name(other)
            )
        case Start(square):
            return say("starting on {square}", square=name(square))
        case Go(squares):
            return say("heading for {square}", square=name(squares[-1]))
        case TakeItem():
            return say("picking the item up")
        case LeaveItem():
            return say("leaving the item")
    return notation.in_words(text)
