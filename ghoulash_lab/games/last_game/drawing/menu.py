"""What a person has picked and can click next, with what must light up; and the prompt."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ghoulash_lab.engine.protocol import ASIDE, Stage
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards
from ghoulash_lab.games.last_game.drawing.advice import Advice
from ghoulash_lab.games.last_game.drawing.layout import Layout, outline
from ghoulash_lab.games.last_game.effects import PLAYED_IN, is_free
from ghoulash_lab.games.last_game.notation import action_text
from ghoulash_lab.games.last_game.state import Action
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene.model import Layer, Offer, Paint, Path, Shape, Sprite

# Picked in place of a square while the token to move is still to be chosen.
ANY_TOKEN = "token"
SPECIALTY_CARD = marked("Specialty card")
# The phases in which cards are put down in sets.
_IN_SETS = ("lay", "challenge", "answer")
_TYPES = ("Value", "Rescue", "Action", "")
_DOING = {
    "tokens": marked("{who} is saying where the tokens lie."),
    "start": marked("{who} is choosing where the next player starts."),
    "replenish": marked("{who} is replenishing."),
    "turn": marked("{who} is on the move."),
    "aim": marked("{who} is taking aim."),
    "inaction": marked("{who} may stop this Action."),
    "parry": marked("{who} may parry the Value card."),
    "lay": marked("{who} faces a Ghoul."),
    "challenge": marked("{who} may challenge."),
    "answer": marked("{who} must answer the challenge."),
    "kit": marked("{who} may use the First-Aid Kit."),
    "pad": marked("{who} may take the pad."),
    "reveal": marked("{who} may turn up a token."),
    "discard": marked("{who} must discard."),
    "target": marked("{who} is choosing a target."),
}


@dataclass(frozen=True, slots=True)
class Selection:
    """What a person has picked on the way to an action: cards, or a token to move."""

    # The cards as they are laid out, and the places of those picked, in the order of picking.
    hand: Cards
    places: tuple[int, ...]
    token: str | None
    # Whether the cards on offer are the Specialty cards that fit at any time.
    aside: bool = False

    @classmethod
    def of(cls, view: LastGameView, stage: Stage[Action]) -> "Selection":
        aside = stage.picked[:1] == (ASIDE,)
        words = stage.picked[aside:]
        hand = in_order(view.box, _with_guesses(view, stage.actions, aside))
        places = tuple(int(word) for word in words if word.isdecimal())
        token = next((word for word in words if not word.isdecimal()), None)
        return cls(hand, places, token, aside)

    def __bool__(self) -> bool:
        return bool(self.places or self.token or self.aside)

    @property
    def cards(self) -> Cards:
        return tuple(self.hand[place] for place in self.places)

    def places_of(self, cards: Cards) -> tuple[int, ...]:
        """Where those cards lie, taking the last of any that are alike."""
        places: list[int] = []
        for card in cards:
            places.append(max(p for p, c in enumerate(self.hand) if c == card and p not in places))
        return tuple(sorted(places))


def as_pick(places: Sequence[int]) -> tuple[str, ...]:
    return tuple(map(str, places))


def is_aside(view: LastGameView, action: Action) -> bool:
    return action.verb == "play" and is_free(view.box.cards[action.cards[0]])


def picks_for(view: LastGameView, action: Action) -> tuple[str, ...]:
    if action.verb == "shift":
        return action.squares[:1]
    if unknown_in(view.hand):
        return ()  # the cards laid out are guesses, with no fixed places
    hand = in_order(view.box, view.hand)
    places = Selection(hand, (), None).places_of(action.cards)
    if is_aside(view, action) and view.phase != "turn":
        return (ASIDE, *as_pick(places))
    if action.verb == "play":  # the card itself is picked before a Value card that goes with it
        return as_pick(sorted(places, key=lambda place: action.cards.index(hand[place])))
    return as_pick(places)


def in_order(box: Box, cards: Cards) -> Cards:
    """Values first and the highest of them first, then Rescues, Actions and the rest."""

    def rank(name: str) -> tuple[int, int, str]:
        card = box.cards[name]
        return _TYPES.index(card.type), -card.amount, name

    return tuple(sorted(cards, key=rank))


def unknown_in(hand: Cards) -> Counter[str]:
    return Counter(name for name in hand if name.startswith(HIDDEN))


def _with_guesses(view: LastGameView, actions: Sequence[Action], aside: bool) -> Cards:
    """A card never shown at a real table could be any that may be played, so lay those out."""
    cards, unknown, box = Counter(view.hand), unknown_in(view.hand), view.box
    if not (unknown and actions):
        return view.hand
    if aside or view.phase not in _IN_SETS:
        for action in actions:
            if is_aside(view, action) == aside or (view.phase == "turn" and not aside):
                cards |= Counter(action.cards)
        return tuple(cards.elements())
    # The list of actions leaves out the larger sets.
    for name, held in unknown.items():
        owner = box.cards[name].owner
        assert view.actor is not None
        for card, left in view.unseen_cards(view.actor if owner is None else owner).items():
            if box.cards[card].effect in PLAYED_IN[view.phase]:
                cards[name.replace(HIDDEN, card)] += min(left, held)
    return tuple((cards - unknown).elements())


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
    advice: Advice = field(init=False)

    def __post_init__(self) -> None:
        self.advice = Advice(self.view)

    @property
    def seat(self) -> int:
        """Who is choosing. At a real table, a Specialty card can come from anyone."""
        view = self.view
        seat = view.viewer if self.picked.aside else view.actor
        assert isinstance(seat, int)
        return seat

    def with_verb(self, verb: str) -> list[Action]:
        return [action for action in self.actions if action.verb == verb]

    def plays(self, aside: bool) -> list[Action]:
        """Those of Specialty cards that fit at any time, or else the others."""
        return [play for play in self.with_verb("play") if is_aside(self.view, play) == aside]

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

    def card(self, label: str, place: int, then: Sequence[int], aside: bool = False) -> None:
        """A card of the hand, which leaves the places in `then` picked. `label` has a {card}."""
        hand = self.picked.hand
        area = self.layout.places(len(hand))[place]
        label = marked("Put back {card}") if place in self.picked.places else label
        offer = Offer(
            say(label, card=self.view.box.cards[hand[place]].title),
            pick=(ASIDE,) * bool(then and (aside or self.picked.aside)) + as_pick(then),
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


def prompt(view: LastGameView, names: Sequence[str]) -> str:
    """The line above the picture, for everyone who is not choosing now."""
    if view.actor is not None:
        return say(_DOING[view.phase], who=names[view.actor])
    assert view.result is not None
    winners = view.result.winners
    if view.result.truncated:
        return say("The turn cap stopped the game. Nobody wins.")
    if not winners:
        return say("Everyone is dead. Nobody wins.")
    points = counted(view.table.players[winners[0]].points, "Victory Point")
    won = say(
        "{who} wins, with {points}."
        if len(winners) == 1
        else "{who} share the win, with {points}.",
        who=players(names, winners),
        points=points,
    )
    return f"{say('The board is cleared.')} {won}" if view.result.reason == "exhausted" else won


def players(names: Sequence[str], seats: Iterable[int]) -> str:
    return f" {say('and')} ".join(names[seat] for seat in seats)
