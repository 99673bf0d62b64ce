"""The layout editor: a layout in the making, what each click does to it, and how it looks."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError, known_keywords, shown
from ghoulash_lab.games.paper import state
from ghoulash_lab.games.paper.drawing.panels import ICONS, Sheet
from ghoulash_lab.games.paper.drawing.rooms import draw_plan, sheet_in, thing_icon
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.options import ENCOUNTERS, NOUNS, Mark, Thing
from ghoulash_lab.games.paper.searchers import filled, swapped
from ghoulash_lab.language import marked, say, speaking
from ghoulash_lab.layouts import Layout, danger
from ghoulash_lab.layouts.layout import layout_of, paper_game
from ghoulash_lab.layouts.trials import MEASURES, Danger
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.charts import Box, DataTable, heat_key
from ghoulash_lab.scene.model import Layer, Offer, Paint, Rect, Scene, Shape, Sprite, Text
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import wrapped
from ghoulash_lab.widgets.explorers.controls import Held, Values
from ghoulash_lab.widgets.explorers.exhibit import WIDTH, Display, Exhibit, stage
from ghoulash_lab.widgets.explorers.widget import ExhibitWidget

HEIGHT = 428
MOST_UNDOS = 200
# For each searcher: few enough to answer a click in about a second.
SEARCHES = 30
TRAY: dict[Thing, str] = {
    Mark.GHOUL: marked("Ghouls"),
    Mark.KIT: marked("Kits"),
    Mark.HOLE: marked("Holes"),
    Mark.DEBRIS: marked("Debris"),
}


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
        return Editor(_exhibit(Draft(game, chosen_seed(seed), rooms)), theme)


class Editor(ExhibitWidget):
    """Clicks build a layout. Read it from `layout`, or set that to show another."""

    @property
    def layout(self) -> Layout:
        draft = self._draft
        if missing := [f"{ENCOUNTERS[thing]} {left}" for thing, left in draft.left.items() if left]:
            raise OptionError(
                marked(
                    "The layout is not finished. Still to hide: {things}. Place them, or press "
                    "'Fill at random'.",
                    things=", ".join(missing),
                )
            )
        return layout_of(draft.game, draft.rooms)

    @layout.setter
    def layout(self, layout: Layout) -> None:
        if not isinstance(layout, Layout) or layout.game != self._draft.game:
            raise OptionError(f"Expected a layout for {self._draft.game!r}, not {shown(layout)}.")
        self._set({"draft": self._draft.with_rooms(layout.rooms)})

    @property
    def _draft(self) -> "Draft":
        draft: Draft = self._values["draft"]
        return draft

    def __repr__(self) -> str:
        game, rooms = self._draft.game, self._draft.rooms
        return f"Editor({game.id!r}, {len(rooms)} of {game.scenario.things} hidden)"


@dataclass(frozen=True, slots=True)
class Draft:
    game: HouseHunter
    seed: int
    rooms: state.Layout = field(default_factory=dict)
    # The kind last taken from the tray, and the room whose thing has been picked up.
    taken: Thing = Mark.GHOUL
    lifted: int | None = None
    earlier: tuple[state.Layout, ...] = ()
    tested: Danger | None = None

    @property
    def left(self) -> dict[Thing, int]:
        return state.unhidden(self.game.scenario, self.rooms)

    @property
    def in_hand(self) -> Thing | None:
        """What a click on an empty room would hide there."""
        if self.lifted:
            return self.rooms[self.lifted]
        left = self.left
        return next((thing for thing in (self.taken, *left) if left[thing]), None)

    def with_rooms(self, rooms: state.Layout) -> "Draft":
        earlier = (*self.earlier, self.rooms)[-MOST_UNDOS:]
        return replace(self, rooms=rooms, lifted=None, earlier=earlier, tested=None)

    def after(self, action: str) -> "Draft":
        """Only offered actions come here, and none is offered that would break the Briefing."""
        match action.split():
            case ["room", number]:
                return self._click(int(number))
            case ["take", thing]:
                return replace(self, taken=Mark(thing), lifted=None)
            case ["fill"]:
                rooms = filled(self.game.scenario, self.rooms, Random(self.seed))
                return replace(self.with_rooms(rooms), seed=stream_seed(self.seed, "next fill"))
            case ["clear"]:
                return self.with_rooms({})
            case ["undo"]:
                return replace(self.with_rooms(self.earlier[-1]), earlier=self.earlier[:-1])
            case ["test"]:
                layout = layout_of(self.game, self.rooms)
                tested = danger(layout, searches=SEARCHES, seed=self.seed % 2**32)
                return replace(self, tested=tested, lifted=None)
        return replace(self, lifted=None)

    def _click(self, room: int) -> "Draft":
        if room == self.lifted:
            rest = {other: thing for other, thing in self.rooms.items() if other != room}
            return replace(self.with_rooms(rest), taken=self.rooms[room])
        if self.lifted:
            return self.with_rooms(swapped(self.rooms, self.lifted, room))
        if room in self.rooms:
            return replace(self, lifted=room)
        return self.with_rooms(self.rooms | {room: held}) if (held := self.in_hand) else self


def _exhibit(first: Draft) -> Exhibit:
    return Exhibit(
        "layout",
        say("{game}: hide a layout", game=first.game.title),
        [Held("draft", "Draft", first, lambda draft: draft)],
        _show,
        lambda values, action: {"draft": values["draft"].after(action)},
        say("Keys: arrows and Enter, 1 to 4, R at random, T test, U undo."),
        # Clear can be undone, and Reset could not.
        resettable=False,
    )


def _show(values: Values) -> Display:
    draft: Draft = values["draft"]
    scenario, tested = draft.game.scenario, draft.tested
    house, side = stage(HEIGHT).columns(528, 180)
    *tiles, verdict = side.rows(50, 50, 50, 50, 192)
    sheet = sheet_in(house.inset(4, 4, 4, 4), scenario.grid)
    heat = tested.tally.heat("carried") if tested else None
    sprites = [*draw_plan(sheet, scenario, draft.rooms, heat), _verdict(verdict, draft)]
    sprites += [_tile(box, draft, thing) for box, thing in zip(tiles, ENCOUNTERS, strict=True)]
    if draft.lifted:
        ring = Rect(3, 3, sheet.cell - 6, sheet.cell - 6, Paint("", "gold", 4), 7)
        sprites.append(Sprite("lifted", (ring,), Layer.MARKS, *sheet.corner(draft.lifted)))
    offers = (*_buttons(draft), *_tray_offers(tiles, draft), *_room_offers(sheet, draft))
    scene = Scene(WIDTH, HEIGHT, tuple(sprites), _prompt(draft), offers, sheet.centre(1))
    return Display(scene, list(_tables(draft)), tested, (tested or draft.game).assumptions)


def _prompt(draft: Draft) -> str:
    held = draft.in_hand
    if held and draft.lifted:
        return say(
            "Pick a room to move {thing} there, or room {room} again to remove it.",
            thing=NOUNS[held],
            room=draft.lifted,
        )
    if held:
        return say(
            "Pick an empty room to hide {thing}, or a full one to move or remove.",
            thing=NOUNS[held],
        )
    if draft.tested:
        return say("{share} of searches finish alive.", share=str(draft.tested.finishes))
    return say("The Briefing is met. Test the layout, or pick a thing to move it.")


def _tile(box: Box, draft: Draft, thing: Thing) -> Sprite:
    left, wanted = draft.left[thing], draft.game.scenario.briefing[thing]
    chosen = thing is draft.in_hand and not draft.lifted
    words = say(
        "{left} of {wanted} to hide" if left else "All {wanted} hidden" if wanted else "None",
        left=left,
        wanted=wanted,
    )
    shapes = (
        box.rect(Paint("panel", "accent", 3) if chosen else Paint("panel", "line"), 10),
        icon(ICONS[thing], box.x + 28, box.y + 25, 34),
        Text(box.x + 56, box.y + 22, say(TRAY[thing]), 15, bold=True),
        Text(box.x + 56, box.y + 40, words, 13, "muted"),
    )
    return Sprite(f"tray {thing}", shapes, Layer.PANELS, label=f"{say(TRAY[thing])}: {words}")


def _verdict(box: Box, draft: Draft) -> Sprite:
    x, y, tested = box.x + 12, box.y, draft.tested

    def paragraph(top: float, words: str) -> Iterator[Text]:
        for number, line in enumerate(wrapped(words, box.width - 16, 13)):
            yield Text(x, y + top + 17 * number, line, 13, "muted")

    shapes: list[Shape] = [box.rect(Paint("panel", "line"), 10)]
    if tested is None:
        shapes.append(Text(x, y + 24, say("Danger"), 15, bold=True))
        shapes += paragraph(
            46, say("Hide everything, then press Test to send searchers through it.")
        )
    else:
        share, tally = tested.finishes, tested.tally
        worst = max(tally.heat("carried").values(), default=(0, "0"))[1]
        shapes += [
            Text(x, y + 24, say("Finish alive"), 15, bold=True),
            Text(x, y + 54, share.figure(), 24, "accent", bold=True),
            *paragraph(74, share.span()),
            *paragraph(91, say("in {count} searches", count=share.trials)),
            Text(x, y + 130, say("Wounds on entering"), 15, bold=True),
            *heat_key(x, y + 152, "0", worst, "heat-bad"),
            *paragraph(173, say("within {margin}", margin=tally.margin("carried"))),
        ]
    return Sprite("verdict", tuple(shapes), Layer.PANELS)


def _buttons(draft: Draft) -> Iterator[Offer]:
    if draft.lifted:
        yield Offer(say("Put back"), "put back", shortcut="escape")
    if any(draft.left.values()):
        yield Offer(say("Fill at random"), "fill", shortcut="r", primary=True)
    elif not draft.tested:
        yield Offer(say("Test"), "test", shortcut="t", primary=True)
    if draft.rooms:
        yield Offer(say("Clear"), "clear")
    if draft.earlier:
        yield Offer(say("Undo"), "undo", shortcut="u")


def _tray_offers(tiles: list[Box], draft: Draft) -> Iterator[Offer]:
    for number, (box, (thing, left)) in enumerate(zip(tiles, draft.left.items(), strict=True), 1):
        if left:
            yield Offer(
                say("Take {thing}, {left} left", thing=NOUNS[thing], left=left),
                f"take {thing}",
                outline=curves.box(box.x, box.y, box.width, box.height, 10),
                centre=(box.x + box.width / 2, box.y + box.height / 2),
                shortcut=str(number),
            )


def _room_offers(sheet: Sheet, draft: Draft) -> Iterator[Offer]:
    held = draft.in_hand
    for room in sheet.grid.squares:
        there, centre = draft.rooms.get(room), sheet.centre(room)
        if there and room == draft.lifted:
            label = marked("Room {room}: remove {thing}")
        elif there:
            label = marked(
                "Room {room}: swap with {thing}" if draft.lifted else "Room {room}: pick up {thing}"
            )
        elif held:
            label = marked(
                "Room {room}: move {thing} here"
                if draft.lifted
                else "Room {room}: hide {thing} here"
            )
        else:
            continue
        ghost = (thing_icon(held, sheet.cell, 0.5, *centre),) if held and not there else ()
        yield Offer(
            say(label, room=room, thing=NOUNS[there or held or Mark.NOTHING]),
            f"room {room}",
            outline=sheet.outline(room),
            centre=centre,
            preview=ghost,
        )


def _tables(draft: Draft) -> Iterator[DataTable]:
    def rooms(thing: Thing) -> str:
        return ", ".join(str(room) for room in sorted(draft.rooms) if draft.rooms[room] is thing)

    rows = [(say(TRAY[thing]), rooms(thing), str(left)) for thing, left in draft.left.items()]
    yield DataTable(say("The layout"), (say("Thing"), say("Rooms"), say("To hide")), rows)
    if tested := draft.tested:
        shares = [(name, str(share)) for name, share in tested.by_searcher.items()]
        yield DataTable(
            say("Searches that finish alive"),
            (say("Searcher"), say("Share (95% interval)")),
            shares,
        )
        figures = [
            (str(room), *(str(tested.tally.at(measure, room)) for measure in MEASURES))
            for room in tested.tally.by_room("entered")
        ]
        yield DataTable(
            say("Each room, with 95% intervals"),
            (say("Room"), *map(say, MEASURES.values())),
            figures,
        )
