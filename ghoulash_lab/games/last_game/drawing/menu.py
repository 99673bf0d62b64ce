"""What a person can click, collected together with what must light up to show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ghoulash_lab.games.last_game.actions import Action
from ghoulash_lab.games.last_game.drawing.layout import Layout, outline
from ghoulash_lab.games.last_game.drawing.selection import Selection, as_pick
from ghoulash_lab.games.last_game.notation import action_text
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene.model import Layer, Offer, Paint, Path, Shape, Sprite


@dataclass(slots=True)
class Menu:
    layout: Layout
    view: LastGameView
    names: Sequence[str]
    actions: Sequence[Action]
    picked: Selection
    # What to click, for the prompt.
    instruction: str = ""
    offers: list[Offer] = field(default_factory=list)
    # The squares to light, by colour, and the places of the cards that can be clicked.
    lit: dict[str, list[str]] = field(default_factory=dict)
    live: set[int] = field(default_factory=set)

    def with_verb(self, verb: str) -> list[Action]:
        return [action for action in self.actions if action.verb == verb]

    def button(
        self, label: str, does: Action | tuple[str, ...], key: str = "", primary: bool = False
    ) -> None:
        self.offers.append(Offer(label, *self._effect(does), shortcut=key, primary=primary))

    def cancel(self) -> None:
        if self.picked:
            self.button(say("Cancel"), (), "escape")

    def square(
        self,
        label: str,
        does: Action | tuple[str, ...],
        square: str,
        light: str = "accent",
        preview: tuple[Shape, ...] = (),
        brief: str = "",
    ) -> None:
        area, centre = self.layout.outline(square), self.layout.centre(square)
        action, pick = self._effect(does)
        self.offers.append(
            Offer(label, action, pick, outline=area, centre=centre, preview=preview, brief=brief)
        )
        if light:
            self.lit.setdefault(light, []).append(square)

    def panel(self, label: str, action: Action, seat: int) -> None:
        area = self.layout.panels[seat]
        offer = Offer(label, *self._effect(action), outline=outline(area), centre=area.centre)
        self.offers.append(offer)

    def card(self, label: str, place: int, then: Sequence[int]) -> None:
        """A card of the hand, which leaves the places in `then` picked. `label` has a {card}."""
        hand = self.picked.hand
        area = self.layout.places(len(hand))[place]
        label = marked("Put back {card}") if place in self.picked.places else label
        offer = Offer(
            say(label, card=self.view.box.cards[hand[place]].title),
            pick=as_pick(then),
            outline=outline(area),
            centre=area.centre,
            shortcut=str(place + 1) if place < 9 else "",
        )
        self.offers.append(offer)
        self.live.add(place)

    def lights(self) -> Iterator[Sprite]:
        for colour, squares in self.lit.items():
            data = "".join(self.layout.outline(square, 2.5) for square in squares)
            faint = len(squares) > len(self.layout.board.squares) / 2
            shapes = (
                Path(data, Paint(colour, opacity=0.1 if faint else 0.24)),
                Path(data, Paint("", colour, 1.5, 0.25 if faint else 0.8)),
            )
            yield Sprite(f"lit {colour}", shapes, Layer.CELLS)
            if colour != "accent":  # a token or a piece covers these, so they are framed too
                frames = Path("".join(map(self.layout.outline, squares)), Paint("", colour, 3))
                yield Sprite(f"framed {colour}", (frames,), Layer.MARKS)

    def _effect(self, does: Action | tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        return (action_text(self.view.box, does), ()) if isinstance(does, Action) else ("", does)
