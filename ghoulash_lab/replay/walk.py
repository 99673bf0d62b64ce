"""Playing recorded nodes through the rules again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ghoulash_lab.engine.chance import LastingRandom, RecordedChance
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import GhoulashError, IllegalActionError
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
