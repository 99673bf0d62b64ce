"""What can be clicked, and the marks on the Cave that show it."""

from collections.abc import Iterator, Sequence

from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.drawing import art
from ghoulash_lab.games.vast.drawing.layout import CAVE, Lens, dice_row, outline, pair_row
from ghoulash_lab.games.vast.drawing.panels import card_effects, card_places
from ghoulash_lab.games.vast.move_and_act import collecting_cost, movement_at_hand, routes
from ghoulash_lab.games.vast.notation import action_text
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.games.vast.state import MOVEMENT, Action, Phase, Verb
from ghoulash_lab.games.vast.tiles import tiles_due
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Circle, Layer, Offer, Paint, Path, Rect, Shape, Sprite, Text

HELPER = "greedy"
_ON_A_SPACE = {
    Verb.START: marked("Start on {space}"),
    Verb.BLINK: marked("Blink to {space}"),
    Verb.VANISH: marked("Spend Blink to jump to {space}"),
    Verb.SKITTER: marked("Skitter to {space}"),
    Verb.PLACE: marked("Place the tile at {space}"),
    Verb.REMOVE: marked("Remove {space}"),
    Verb.PUSH: marked("Step off to {space}"),
}
# Each with its key, and whether it is the thing to do.
_BUTTONS = {
    Verb.BEGIN: (marked("Lay out the Cave"), "b", True),
    Verb.ROLL: (marked("Roll the dice"), "r", True),
    Verb.SET: (marked("Spend Cheat: set a {what}"), "", False),
    Verb.ACCEPT: (marked("Let it stand"), "a", True),
    Verb.REROLL: (marked("Reroll the {what}"), "", False),
    Verb.DRAW: (marked("Draw"), "d", True),
    Verb.PICK: (marked("Spend Adapt: pick {what}"), "", False),
    Verb.KEEP: (marked("Keep {what}"), "", False),
    Verb.SMASH: (marked("Smash the Crystal"), "x", True),
    Verb.COLLECT: (marked("Collect for {what}"), "c", False),
    Verb.SCOUR: (marked("Scour: look underfoot"), "l", False),
    Verb.REVEAL: (marked("Reveal this tile"), "r", False),
    Verb.FLARE: (marked("Flare for {what}"), "f", False),
}
_CHORES = {
    Phase.PLACE: marked("Place them for me"),
    Phase.REMOVE: marked("Remove them for me"),
    Phase.TURN: marked("Turn them for me"),
}


class Menu:
    """One click plays an action. A card is clicked first, so that none is spent by a slip."""

    def __init__(
        self, view: VastView, lens: Lens, actions: Sequence[Action], picked: tuple[str, ...]
    ) -> None:
        self._view, self._lens, self._table = view, lens, view.table
        self.offers: list[Offer] = []
        self._marks: list[Shape] = []
        by_card: dict[Card | None, list[Action]] = {}
        for action in actions:
            by_card.setdefault(_card_spent(action), []).append(action)
        self.card = next((card for card in by_card if card and card in picked), None)
        self._add(by_card.get(self.card, []))
        for card, area in card_places(view.table).items():
            if card in by_card and card is not self.card:
                label = say("Spend {card}…", card=words.CARDS[card])
                self.offers.append(
                    Offer(label, pick=(str(card),), outline=outline(area), centre=area.centre)
                )
        if self.card:
            self.offers.append(Offer(say("Cancel"), shortcut="escape"))
        elif actions and view.table.phase in _CHORES:
            label = say(_CHORES[view.table.phase])
            self.offers.append(Offer(label, delegate=HELPER, shortcut="a", primary=True))

    def sprites(self) -> Iterator[Sprite]:
        if self._marks:
            yield Sprite("on offer", tuple(self._marks), Layer.MARKS)

    def _add(self, actions: list[Action]) -> None:
        view, table, rules = self._view, self._table, self._view.rules
        ways = {}
        if any(action.verb is Verb.GO for action in actions):
            ways = routes(rules, table, movement_at_hand(rules, table))
        # Where a tile can be reached both ways, it takes the cheaper, and a button has the other.
        jumps = {
            action.space
            for action in actions
            if action.verb is Verb.BLINK
            and (action.space not in ways or ways[action.space].cost > rules.terror.blink_cost)
        }
        for index, action in enumerate(actions):
            verb, space, text = action.verb, action.space, action_text(action)
            if verb is Verb.GO:
                cost, where = ways[space].cost, words.space_words(space)
                label = say("Move to {space} for {cost}", space=where, cost=cost)
                trail = parts.trail([self._lens.centre(step) for step in ways[space].path], "sky")
                self._on_a_space(label, action, space not in jumps, str(cost), (trail,))
            elif verb in _ON_A_SPACE:
                label = say(_ON_A_SPACE[verb], space=words.space_words(space))
                price = str(rules.terror.blink_cost) if verb is Verb.BLINK else ""
                self._on_a_space(label, action, verb is not Verb.BLINK or space in jumps, price)
            elif verb is Verb.CHOOSE:
                self._dice(action, index)
            elif verb is Verb.WALLS:
                self._turning(action, index, len(actions))
            elif verb is Verb.END:
                self.offers += _endings(view, text, nothing_else=len(actions) == 1)
            else:
                self.offers.append(_button(view, action, text))

    def _on_a_space(
        self, label: str, action: Action, drawn: bool, price: str, preview: art.Art = ()
    ) -> None:
        lens, text = self._lens, action_text(action)
        if not drawn:
            self.offers.append(Offer(label, text))
            return
        (x, y), area = lens.centre(action.space), lens.outline(action.space)
        if price:
            radius = min(10, lens.size / 4)
            left, top = x + lens.size / 2 - radius - 1, y - lens.size / 2 + radius + 1
            paint = Paint("crystal" if action.verb is Verb.BLINK else "sky", "void", 1.5)
            figure = Text(left, top + radius * 0.45, price, radius * 1.3, "void", True, "middle")
            self._marks += [Circle(left, top, radius, paint), figure]
        elif action.verb is Verb.PLACE:
            assert self._table.top
            self._marks.append(
                Path(lens.outline(action.space, 5), Paint("", "sky", 1.5, dashed=True))
            )
            back = (art.DARK_TILE, art.place(art.SYMBOLS[self._table.top], 0, 0, 46))
            preview = (art.place(back, x, y, lens.size),)
        else:
            self._marks.append(Path(lens.outline(action.space, 2), Paint("", "sky", 3)))
        self.offers.append(Offer(label, text, outline=area, centre=(x, y), preview=preview))

    def _dice(self, action: Action, index: int) -> None:
        rules, dice = self._view.rules, action.dice
        movement, attack = rules.points_from(dice)
        row = dice_row(dice[0] - 1, rules.sides) if rules.chart else pair_row(index)
        brief = say("{movement} movement, {attack} attack", movement=movement, attack=attack)
        if rules.chart:
            brief = say("The {die}: {points}", die=dice[0], points=brief)
        tiles = counted(tiles_due(rules, self._table, dice), "tile")
        label, text = say("{points}, then {tiles}", points=brief, tiles=tiles), action_text(action)
        self.offers += [
            Offer(label, text, outline=outline(row), centre=row.centre, brief=brief),
            Offer(brief, text, shortcut=str(dice[0] if rules.chart else index + 1)),
        ]

    def _turning(self, action: Action, index: int, count: int) -> None:
        """The ways that the tile can lie, in a row on the far side of the Cave from it."""
        x, y = self._lens.centre(self._table.marked[0])
        top = CAVE.y + 14 if y > CAVE.centre[1] else CAVE.y + CAVE.height - 74
        area = Area(CAVE.centre[0] + (index - count / 2) * 68 + 4, top, 60, 60)
        if not index:
            self._marks.append(
                Rect(area.x - 8, top - 8, count * 68 + 8, 76, Paint("void", "white", 2), 12)
            )
        tile = art.lit_tile(action.walls)
        self._marks.append(art.place(tile, *area.centre, 56))
        self.offers.append(
            Offer(
                say("Walls: {sides}", sides=words.side_words(action.walls)),
                action_text(action),
                outline=outline(area),
                centre=area.centre,
                shortcut=str(index + 1),
                preview=(art.place(tile, x, y, self._lens.size),),
            )
        )


def picks(view: VastView, action: Action) -> tuple[str, ...]:
    card = _card_spent(action)
    return (str(card),) if card else ()


def _card_spent(action: Action) -> Card | None:
    """For the actions of Move and Act that are reached by a click on a card."""
    if action.verb is Verb.VANISH:
        return Card.BLINK
    if action.verb is Verb.FLARE and action.word:
        return Card.CHEAT
    return action.card if action.verb is Verb.SPEND else None


def _button(view: VastView, action: Action, text: str) -> Offer:
    rules, (verb, _, dice, card, _, word) = view.rules, action
    if verb is Verb.SPEND and card:
        effect = card_effects(card, rules.terror)[1]
        label = say("Spend {card}: {effect}", card=words.CARDS[card], effect=effect)
        return Offer(label, text, primary=True)
    if verb is Verb.BOOST:
        return Offer(say("Boost movement") if word == MOVEMENT else say("Boost attack"), text)
    if word:
        return Offer(say("Flare on {face}", face=words.DRAGON_FACES[word]), text)
    if verb is Verb.REROLL and not dice:
        return Offer(say("Reroll the Dragon die"), text, shortcut="r")
    cost = rules.costs.flare if verb is Verb.FLARE else collecting_cost(rules, view.table)
    template, key, primary = _BUTTONS[verb]
    what = words.CARDS[card] if card else dice[0] if dice else cost
    return Offer(
        say(template, what=what), text, shortcut=str(what) if dice else key, primary=primary
    )


def _endings(view: VastView, text: str, nothing_else: bool) -> list[Offer]:
    table = view.table
    if not table.top and not (table.collapsing and len(table.cave) > 2):
        return [Offer(say("End turn"), text, shortcut="e", primary=nothing_else)]
    quick = (
        say("End turn, remove tiles for me")
        if table.collapsing
        else say("End turn, place tiles for me")
    )
    return [
        Offer(say("End turn"), text, shortcut="e"),
        Offer(quick, text, delegate=HELPER, shortcut="a", primary=nothing_else),
    ]
