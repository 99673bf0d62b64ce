"""A game as one viewer could have written it down at the table.

Secrets stay out because each line is worked out from the public view: the game is played again
with nothing dealt, and told only what it takes to look the same.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ghoulash_lab.engine.chance import OutcomeNeededError
from ghoulash_lab.engine.log import Line
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, default_names
from ghoulash_lab.errors import GhoulashError, IllegalActionError
from ghoulash_lab.replay.nodes import Node
from ghoulash_lab.replay.table import Told, tell, unknown_form
from ghoulash_lab.replay.walk import walk


def retell(game: AnyGame, line: Sequence[Node], viewer: Viewer) -> Iterator[Node | None]:
    """Each node as the viewer saw it. None stands for one that a later node sums up."""
    names, table = default_names(game.players), None
    # A fresh deal for someone else may have changed this viewer's own secrets.
    if any(node.fresh and node.fresh.view != viewer for node in line):
        viewer = PUBLIC
    for step, (node, (state, log)) in enumerate(zip(line, walk(game, line), strict=True)):
        public, heard = game.view(state, PUBLIC), log.lines(PUBLIC, names)
        if table is None:
            told = tell(game, None, "", _open_deal(game, node.chance, public))
        else:
            veiled = None if node.seat == viewer else unknown_form(game, table, node.action)
            ways = _ways(game, table, veiled or node.action, (), heard)
            fitting = _best(game, (w for w in ways if w.log.lines(PUBLIC, names) == heard), public)
            if not fitting and veiled and not heard:
                yield None
                continue
            if not fitting:
                raise IllegalActionError(
                    f"Step {step} cannot be written without a secret. Use view='all'."
                )
            told = fitting
        table = told.state
        yield replace(node, action=told.action, chance=told.chance, fresh=None)


def _best(game: AnyGame, ways: Iterable[Told], public: View) -> Told | None:
    """Where two outcomes are worded alike, the first that also looks right."""
    first = None
    for way in ways:
        if game.view(way.state, PUBLIC) == public:
            return way
        first = first or way
    return first


def _ways(
    game: AnyGame, table: Any, action: str, seen: tuple[str, ...], heard: list[Line]
) -> Iterator[Told]:
    """The action, with each thing that could come to light while its story fits what was heard."""
    try:
        told = tell(game, table, action, seen)
    except OutcomeNeededError as needed:
        so_far = needed.log.lines(PUBLIC, default_names(game.players)) if needed.log else []
        if so_far == heard[: len(so_far)]:
            for choice in needed.choices:
                yield from _ways(game, table, action, (*seen, f"{needed.purpose}: {choice}"), heard)
    else:
        yield told


def _open_deal(game: AnyGame, deal: Sequence[str], public: View) -> list[str]:
    """Only as much of the deal as shows."""
    outcomes = list(deal)

    def adopt(index: int, purpose: str, items: list[str]) -> bool:
        trial = [*outcomes[:index], f"{purpose}: {', '.join(items)}", *outcomes[index + 1 :]]
        try:
            same = game.view(tell(game, None, "", trial).state, PUBLIC) == public
        except GhoulashError:
            return False
        if same:
            outcomes[:] = trial
        return bool(same)

    for index, outcome in enumerate(deal):
        purpose, _, listed = outcome.partition(": ")
        if adopt(index, purpose, ["?"]):
            continue
        items = listed.split(", ")
        for place in range(len(items)):
            if adopt(index, purpose, masked := [*items[:place], "?", *items[place + 1 :]]):
                items = masked
        # Items that must be named, but whose order does not show, go in order of name.
        for place in range(len(items)):
            if adopt(index, purpose, items[:place] + sorted(items[place:])):
                break
    return outcomes
