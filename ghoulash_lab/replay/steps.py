"""Playing steps through the rules: recorded ones again, or one that is told from a real table."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ghoulash_lab.engine.chance import LastingRandom, OutcomeNeededError, RecordedChance, Recorder
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import GhoulashError, IllegalActionError, shown
from ghoulash_lab.replay.nodes import Fresh, Node


def walk(game: AnyGame, nodes: Sequence[Node]) -> Iterator[tuple[Any, Log]]:
    """The position and the events after each node, in order.

    A position is changed in place by its last child, so copy it if you keep it.
    """
    children_left = Counter(node.parent for node in nodes)
    states: dict[int, Any] = {}
    for index, node in enumerate(nodes):
        log, chance = Log(), RecordedChance(node.chance)
        try:
            if node.parent is None:
                state = game.start(chance, log)
            else:
                children_left[node.parent] -= 1
                shared = children_left[node.parent]
                state = states[node.parent].copy() if shared else states.pop(node.parent)
                if node.fresh:
                    state = dealt_afresh(game, state, node.fresh)
                action = game.parse(state, node.action)
                if node.seat != game.actor(state):
                    raise IllegalActionError(f"Seat {game.actor(state)} acts, not {node.seat}.")
                game.apply(state, action, chance, log)
            chance.finish()
        except GhoulashError as error:
            raise IllegalActionError(f"node {index}: {error}") from None
        if children_left[index]:
            states[index] = state
        yield state, log


def dealt_afresh(game: AnyGame, state: Any, fresh: Fresh) -> Any:
    """Another position that looks the same to one viewer."""
    return game.sample(game.view(state, fresh.view), LastingRandom(fresh.seed))


@dataclass(frozen=True, slots=True)
class Told:
    """The position after an action, and what a node records of it."""

    state: Any
    log: Log
    action: str
    chance: tuple[str, ...]


def tell(game: AnyGame, state: Any, action: str, seen: Sequence[str]) -> Told:
    """Play an action on a copy of `state`, or deal if that is None.

    An outcome may leave out its purpose, as "ghoul" for "room 23: ghoul".
    """
    outcomes = list(seen)
    while True:
        log = Log()
        try:
            return _tell(game, state, action, outcomes, log)
        except OutcomeNeededError as needed:
            needed.log = log
            bare = next((n for n, outcome in enumerate(outcomes) if ":" not in outcome), None)
            if bare is None:
                raise
            full = f"{needed.purpose}: {outcomes[bare]}"
            # A place that an earlier outcome has named is no slip.
            said = " ".join([*outcomes[:bare], action])
            if bare == len(outcomes) - 1 and _names_another_place(needed.purpose, said):
                raise IllegalActionError(
                    f"{shown(action)} reaches {needed.purpose} first. If that is where it was, "
                    f"write {shown(full)}. If not, check the number."
                ) from None
            outcomes[bare] = full


def _names_another_place(purpose: str, action: str) -> bool:
    """A walk heads for its target, so a mistyped one would put the find in some room on the way."""
    place, words = purpose.casefold().split()[-1], action.casefold().split()
    return place[0].isdecimal() and words[-1][0].isdecimal() and place not in words


def _tell(game: AnyGame, state: Any, action: str, outcomes: Sequence[str], log: Log) -> Told:
    source = RecordedChance(outcomes, at_table=True)
    recorder = Recorder(source)
    if state is None:
        after = game.start(recorder, log)
    else:
        parsed, after = game.parse(state, action), state.copy()
        game.apply(after, parsed, recorder, log)
        action = game.text(parsed)
    source.finish()
    return Told(after, log, action, tuple(recorder.outcomes))


def unknown_form(game: AnyGame, state: Any, action: str) -> str | None:
    """A secret action as an onlooker writes it: "spot unknown", "discard ? ?". Else None."""
    verb, *words = action.split()
    faceless = ("?" + "".join(word.partition("@")[1:]) for word in words)
    for form in (f"{verb} unknown", " ".join([verb, *sorted(faceless)])) if words else ():
        with contextlib.suppress(GhoulashError):
            return game.text(game.parse(state, form))
    return None


def has_unknowns(nodes: Sequence[Node]) -> bool:
    """Whether some secret was never shown, as in a game entered from a table."""
    return any(
        node.action.endswith(" unknown") or any("?" in outcome for outcome in node.chance)
        for node in nodes
    )


def outcome(game: AnyGame, state: Any) -> list[float] | None:
    """Each seat's share of the win, or None until the end."""
    if (result := game.result(state)) is None:
        return None
    winners = result.winners
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(game.players)]
