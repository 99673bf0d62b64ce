"""One step of a game at a real table, where chance is told and not drawn."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ghoulash_lab.engine.chance import OutcomeNeededError, RecordedChance, Recorder
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import GhoulashError, IllegalActionError, shown
from ghoulash_lab.replay.nodes import Node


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
