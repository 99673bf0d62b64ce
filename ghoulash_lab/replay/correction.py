"""Putting one step of a recorded game right, and keeping what came after it."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ghoulash_lab.engine.notation import not_their_move
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.errors import GhoulashError, IllegalActionError
from ghoulash_lab.language import say
from ghoulash_lab.replay.nodes import Bookmark, Node
from ghoulash_lab.replay.steps import Told, dealt_afresh, tell_briefly, walk
from ghoulash_lab.replay.tree import end_of, line_to, path_to, promoted, pruned


@dataclass(frozen=True, slots=True)
class Correction:
    """How many later steps were `kept`, and the first that is no longer legal, with the reason."""

    kept: int
    first_illegal: int | None = None
    reason: str = ""


def corrected(
    game: AnyGame,
    nodes: Sequence[Node],
    step: int,
    action: str,
    seen: Sequence[str],
    seat: int | None,
    is_real: bool,
) -> tuple[list[Node], Correction]:
    """The tree with a step of its main line replaced, and all that followed played again.

    Passes come and go as the new line needs them. If anything else after the step is no longer
    legal, the old line stays too, as a variation.
    """
    main = path_to(nodes, end_of(nodes))
    slip, parent = main[step], main[step - 1]
    *_, (before, _) = walk(game, line_to(nodes, parent))
    grown, passes = list(nodes), _passes(game, nodes)
    # By the index of an old node: the index of its new twin, and the position after that.
    twins: dict[int | None, tuple[int, Any]] = {parent: (parent, before)}
    refusals: dict[int, str] = {}
    for index, old in enumerate(nodes):
        if old.parent not in twins or (old.parent == parent and index != slip):
            continue
        above, state = twins[old.parent]
        if old.fresh:
            state = dealt_afresh(game, state, old.fresh)
        is_spare = game.implied(state) is None or (old.seat != game.actor(state) and not old.chance)
        if index != slip and index in passes and is_spare and not old.fresh:
            grown[above] = replace(grown[above], notes=[*grown[above].notes, *old.notes])
            twins[index] = above, state
            continue
        try:
            if index == slip:
                steps = _put_right(game, state, old, action, seen, seat)
            else:
                by = None if index in passes else old.seat
                steps = tell_briefly(game, state, old.action, old.chance, by)
            if not is_real:
                _check_turns(game, state, steps)
        except GhoulashError as error:
            if index == slip:
                raise
            refusals[index] = str(error)
            continue
        grown += _twins(game, state, old, steps, above, len(grown))
        twins[index] = len(grown) - 1, steps[-1].state

    new, old = grown[twins[slip][0]], nodes[slip]
    if new.parent == parent and (new.seat, new.action, new.chance) == (
        old.seat,
        old.action,
        old.chance,
    ):
        return list(nodes), Correction(len(main) - 1 - step)
    kept = [index for index in main[step + 1 :] if index in twins]
    last = twins[kept[-1] if kept else slip][0]
    grown = promoted(grown, last, ending=True)
    stale = next(index for index, node in enumerate(grown) if node.notes is old.notes)
    if not refusals:
        return pruned(grown, [stale]), Correction(len(kept))
    title = Bookmark(str(say("Before the correction")), PUBLIC)
    grown[stale] = replace(grown[stale], notes=[*old.notes, title])
    first = step + len(kept) + 1
    if first == len(main):
        return grown, Correction(len(kept))
    return grown, Correction(len(kept), first, refusals[main[first]])


def _passes(game: AnyGame, nodes: Sequence[Node]) -> set[int]:
    """The nodes whose actions go without saying."""
    implied = [game.implied(state) for state, _ in walk(game, nodes)]
    return {
        index
        for index, node in enumerate(nodes)
        if node.parent is not None and _is_text_of(game, implied[node.parent], node.action)
    }


def _is_text_of(game: AnyGame, action: Any, text: str) -> bool:
    return action is not None and game.text(action) == text


def _put_right(
    game: AnyGame, state: Any, old: Node, action: str, seen: Sequence[str], seat: int | None
) -> list[Told]:
    """What a player did unasked stays that player's, if it can be and no other is named."""
    if seat is None and old.seat != game.actor(state):
        with contextlib.suppress(IllegalActionError):
            return tell_briefly(game, state, action, seen, old.seat)
    return tell_briefly(game, state, action, seen, seat)


def _check_turns(game: AnyGame, state: Any, steps: Sequence[Told]) -> None:
    """In a game that was dealt here, nobody acts unasked."""
    for told in steps:
        actor = game.actor(state)
        if actor is not None and told.seat is not None and told.seat != actor:
            raise not_their_move(told.action, actor, told.seat)
        state = told.state


def _twins(
    game: AnyGame, state: Any, old: Node, steps: Sequence[Told], above: int, first: int
) -> list[Node]:
    """The steps as nodes from index `first` on. The notes go to the one that is no mere pass."""
    befores = [state, *(told.state for told in steps)]
    said = (not _is_text_of(game, game.implied(befores[n]), t.action) for n, t in enumerate(steps))
    main = next((n for n, is_said in enumerate(said) if is_said), 0)
    nodes = [
        Node(first + n - 1 if n else above, told.seat, told.action, told.chance)
        for n, told in enumerate(steps)
    ]
    nodes[0] = replace(nodes[0], fresh=old.fresh, aside=old.aside)
    nodes[main] = replace(nodes[main], notes=list(old.notes), time=replace(old.time))
    return nodes
