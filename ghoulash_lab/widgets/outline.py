"""The tree of a replay as a table of contents: its bookmarks and variations, in order."""

from ghoulash_lab.engine.viewers import Viewer, shown_names
from ghoulash_lab.language import say
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.branches import placings
from ghoulash_lab.replay.nodes import Bookmark, Node, fit_for
from ghoulash_lab.scene.reel import Json

# The steps and numbers of the variations that lead to an entry, which sort as the tree reads.
_Path = tuple[tuple[int, int], ...]


def outline(replay: Replay, viewer: Viewer) -> list[Json]:
    nodes, placed = replay._nodes, placings(replay._nodes)
    paths: dict[int | None, _Path] = {None: ()}
    entries: list[tuple[_Path, Json]] = []
    for node, (step, line) in zip(nodes, placed, strict=True):
        titles = [n.label for n in node.notes if isinstance(n, Bookmark) and fit_for(n, viewer)]
        entry = {"step": step, "variation": line}
        if line is not None and node.parent is not None and line not in paths:
            paths[line] = (*paths[placed[node.parent][1]], (step, line))
            # Not named for its action, which may be a secret.
            label = titles[-1] if titles else _name(replay, node, line)
            fork = {"label": label, "branch": True, "leaves": placed[node.parent][1]}
            entries.append((paths[line], entry | fork))
        elif titles:
            entries.append(((*paths[line], (step, -1)), entry | {"label": titles[-1]}))
    entries.sort(key=lambda pair: pair[0])
    return [entry | {"depth": len(paths[entry["variation"]])} for _, entry in entries]


def _name(replay: Replay, first: Node, number: int) -> str:
    assert first.seat is not None
    return say(
        "What if {number}: {who}, fresh deal" if first.fresh else "What if {number}: {who}",
        number=number + 1,
        who=shown_names(replay.names)[first.seat],
    )
