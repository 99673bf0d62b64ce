"""Playing steps through the rules: recorded ones again, or one that is told from a real table."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ghoulash_lab.engine.chance import LastingRandom, OutcomeNeededError, RecordedChance, Recorder
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.notation import OutOfPlaceError
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import GhoulashError, IllegalActionError, shown
from ghoulash_lab.language import marked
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
                game.apply(state, game.parse_by(state, node.action, node.seat), chance, log)
            chance.finish()
        except GhoulashError as error:
            raise IllegalActionError(
                marked("node {index}: {error}", index=index, error=str(error))
            ) from None
        if children_left[index]:
            states[index] = state
        yield state, log


def dealt_afresh(game: AnyGame, state: Any, fresh: Fresh) -> Any:
    """Another position that looks the same to one viewer."""
    return game.deal(game.view(state, fresh.view), LastingRandom(fresh.seed))


@dataclass(frozen=True, slots=True)
class Told:
    """The position after an action, and what a node records of it."""

    state: Any
    log: Log
    seat: int | None
    action: str
    chance: tuple[str, ...]


def tell(
    game: AnyGame, state: Any, action: str, seen: Sequence[str], seat: int | None = None
) -> Told:
    """Play an action on a copy of `state`, or deal if that is None. It is the actor's or `seat`'s.

    An outcome may leave out its purpose, as "ghoul" for "room 23: ghoul".
    """

    def one_step(source: RecordedChance) -> list[Told]:
        parsed = None if state is None else game.parse_by(state, action, seat)
        return [_step(game, state, parsed, source, seat)]

    return _with_purposes(one_step, action, seen)[0]


def tell_briefly(
    game: AnyGame, state: Any, action: str, seen: Sequence[str], seat: int | None = None
) -> list[Told]:
    """As `tell`, with the steps that go without saying: before the action, until it is legal, and
    after it, until all that was seen has come to light.
    """
    return _with_purposes(partial(_with_implied, game, state, action, seat), action, seen)


def _with_implied(
    game: AnyGame, state: Any, action: str, seat: int | None, source: RecordedChance
) -> list[Told]:
    steps: list[Told] = []
    fault: IllegalActionError | None = None
    while True:
        try:
            parsed = game.parse_by(state, action, seat)
            break
        except IllegalActionError as error:
            # The rule that it breaks where it belongs says more than where it does not belong.
            fault = fault if fault and isinstance(error, OutOfPlaceError) else error
        if (implied := game.implied(state)) is None:
            raise fault
        steps.append(_step(game, state, implied, source))
        state = steps[-1].state
    steps.append(_step(game, state, parsed, source, seat))
    while not source.is_spent and (implied := game.implied(steps[-1].state)) is not None:
        steps.append(_step(game, steps[-1].state, implied, source))
    return steps


def _step(
    game: AnyGame, state: Any, action: Any, source: RecordedChance, seat: int | None = None
) -> Told:
    recorder, log = Recorder(source), Log()
    try:
        if state is None:
            return Told(game.start(recorder, log), log, None, "", tuple(recorder.outcomes))
        after = state.copy()
        game.apply(after, action, recorder, log)
    except OutcomeNeededError as needed:
        needed.log = log
        raise
    seat = game.actor(state) if seat is None else seat
    return Told(after, log, seat, game.text(action), tuple(recorder.outcomes))


def _with_purposes(
    play: Callable[[RecordedChance], list[Told]], action: str, seen: Sequence[str]
) -> list[Told]:
    """Play again and again, each time with one more bare outcome given its purpose."""
    outcomes = list(seen)
    while True:
        source = RecordedChance(outcomes, at_table=True)
        try:
            steps = play(source)
        except OutcomeNeededError as needed:
            bare = next((n for n, outcome in enumerate(outcomes) if ":" not in outcome), None)
            if bare is None:
                raise
            full = f"{needed.purpose}: {outcomes[bare]}"
            # A place that an earlier outcome has named is no slip.
            said = " ".join([*outcomes[:bare], action])
            if bare == len(outcomes) - 1 and _names_another_place(needed.purpose, said):
                raise IllegalActionError(
                    marked(
                        "{action} reaches {purpose} first. If that is where it was, write {full}. "
                        "If not, check the number.",
                        action=shown(action),
                        purpose=needed.purpose,
                        full=shown(full),
                    )
                ) from None
            outcomes[bare] = full
        else:
            source.finish()
            return steps


def _names_another_place(purpose: str, action: str) -> bool:
    """A walk heads for its target, so a mistyped one would put the find in some room on the way."""
    place, words = purpose.casefold().split()[-1], action.casefold().split()
    return place[0].isdecimal() and words[-1][0].isdecimal() and place not in words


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
