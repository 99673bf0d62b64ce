"""What `annotate` keeps on each node. It rests on that node and those before it, and no later."""

from dataclasses import dataclass

from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer
from ghoulash_lab.language import marked

PLACES = 4
# The marks that an analysis gives, in words.
VERDICT_NAMES = {
    "!": marked("strong move"),
    "?!": marked("inaccuracy"),
    "?": marked("mistake"),
    "??": marked("blunder"),
}


@dataclass(frozen=True, slots=True)
class Outlook:
    """Each seat's chance to win as one view sees it, and half of each 95% interval."""

    view: Viewer
    chances: tuple[float, ...]
    margins: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Judgement:
    """The chance to win that an action gave up, on what its player knew.

    `view` is the least that a reader must know: its seat, or "public" if no secret counted.
    """

    view: Viewer
    cost: float = 0.0
    margin: float = 0.0
    verdict: str = ""
    better: str = ""
    aim: str = ""


@dataclass(frozen=True, slots=True)
class Appraisal:
    # The budget for each step, or 0 where a solver gave the values.
    playouts: int
    outlooks: tuple[Outlook, ...]
    judgement: Judgement | None = None

    def outlook_for(self, viewer: Viewer) -> Outlook:
        """A view that has none of its own shares the public one."""
        by_view = {outlook.view: outlook for outlook in self.outlooks}
        return by_view.get(viewer, by_view[PUBLIC])

    def judgement_for(self, viewer: Viewer) -> Judgement | None:
        fit = self.judgement and (self.judgement.view in (PUBLIC, viewer) or viewer == ALL)
        return self.judgement if fit else None


@dataclass(slots=True)
class Analysed:
    """A node's place for its appraisal, which every line through the node shares."""

    appraisal: Appraisal | None = None
