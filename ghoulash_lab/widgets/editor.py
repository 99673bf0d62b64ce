"""The layout editor, and the call that opens it."""

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError, known_keywords, shown
from ghoulash_lab.games.paper.options import ENCOUNTERS
from ghoulash_lab.language import speaking
from ghoulash_lab.layouts import Layout
from ghoulash_lab.layouts.layout import layout_of, paper_game
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.widgets.drafting import Draft, drafting
from ghoulash_lab.widgets.explorer import ExhibitWidget


@known_keywords
def edit_layout(
    layout: Layout | catalog.GameLike = "house-hunter",
    *,
    seed: int | None = None,
    theme: str = "auto",
    lang: str = "en",
) -> "Editor":
    """An Obstacle Grid to fill in by hand, from a layout or empty. It keeps to the Briefing."""
    game = layout.game if isinstance(layout, Layout) else paper_game(layout)
    rooms = layout.rooms if isinstance(layout, Layout) else {}
    with speaking(lang):
        return Editor(drafting(Draft(game, chosen_seed(seed), rooms)), theme)


class Editor(ExhibitWidget):
    """Clicks build a layout. Read it from `layout`, or set that to show another."""

    @property
    def layout(self) -> Layout:
        draft = self._draft
        if missing := [f"{ENCOUNTERS[thing]} {left}" for thing, left in draft.left.items() if left]:
            raise OptionError(
                f"The layout is not finished. Still to hide: {', '.join(missing)}. "
                "Place them, or press 'Fill at random'."
            )
        return layout_of(draft.game, draft.rooms)

    @layout.setter
    def layout(self, layout: Layout) -> None:
        if not isinstance(layout, Layout) or layout.game != self._draft.game:
            raise OptionError(f"Expected a layout for {self._draft.game!r}, not {shown(layout)}.")
        self._set({"draft": self._draft.with_rooms(layout.rooms)})

    @property
    def _draft(self) -> Draft:
        draft: Draft = self._values["draft"]
        return draft

    def __repr__(self) -> str:
        game, rooms = self._draft.game, self._draft.rooms
        return f"Editor({game.id!r}, {len(rooms)} of {game.scenario.things} hidden)"
