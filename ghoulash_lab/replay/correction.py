"""Putting one step of a recorded game right, and keeping what came after it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.errors import GhoulashError
from ghoulash_lab.language import say
from ghoulash_lab.replay.nodes import Analysed, Bookmark, Node
from ghoulash_lab.replay.steps import dealt_afresh, tell, walk
from ghoulash_lab.replay.tree import end_of, line_to, path_to, promoted, pruned


@dataclass(frozen=True, slots=True)
class Correction:
    """How many later steps were `kept`, and the first that is no longer legal, with the reason."""

    kept: int
    first_illegal: int | None = None
    reason: str = ""


def corrected(
    game: AnyGame, nodes: Sequence[Node], step: int, action: str, seen: Sequence[str]
) -> tuple[list[Node], Correction]:
    """The tree with a step of its main line replaced, and all that followed played again.

    If anything after it is no longer legal, the old line stays too, as a variation.
    """
    main = path_to(nodes, end_of(nodes))
    slip, parent = main[step], main[step - 1]
    *_, (before, _) = walk(game, line_to(nodes, parent))
    grown = list(nodes)
    # By the index of an old node: the index of its new twin, and the position after that.
    twins: dict[int | None, tuple[int, Any]] = {parent: (parent, before)}
    refusals: dict[int, str] = {}
    for index, old in enumerate(nodes):
        if old.parent not in twins or (old.parent == parent and index != slip):
            continue
        above, state = twins[old.parent]
        wanted = replace(old, action=action, chance=tuple(seen)) if index == slip else old
        try:
            node, after = _played_again(game, state, wanted)
        except GhoulashError as error:
            if index == slip:
                raise
            refusals[index] = str(error)
            continue
        grown.append(replace(node, parent=above))
        twins[index] = len(grown) - 1, after

    new, old = grown[twins[slip][0]], nodes[slip]
    if (new.action, new.chance) == (old.action, old.chance):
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


def _played_again(game: AnyGame, state: Any, node: Node) -> tuple[Node, Any]:
    if node.fresh:
        state = dealt_afresh(game, state, node.fresh)
    told = tell(game, state, node.action, node.chance, node.seat)
    twin = replace(node, notes=list(node.notes), time=replace(node.time), analysed=Analysed())
    return replace(twin, action=told.action, chance=told.chance), told.state
