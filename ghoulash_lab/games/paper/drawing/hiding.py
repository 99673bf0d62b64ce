"""Hiding a layout by hand: a tray of things, and rooms to put them in."""

from collections.abc import Sequence

from ghoulash_lab.games.paper.actions import Action, Hide
from ghoulash_lab.games.paper.drawing.layout import ICONS, STRIP_TOP, Sheet, sized
from ghoulash_lab.games.paper.drawing.rooms import thing_icon
from ghoulash_lab.games.paper.notation import action_text
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import unhidden
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.games.paper.words import NOUNS
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.model import Layer, Offer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import INNER, MARGIN, hide_at_random
from ghoulash_lab.scene.parts import icon

_TRAY: dict[Thing, str] = {
    Mark.GHOUL: marked("Ghoul"),
    Mark.KIT: marked("Kit"),
    Mark.HOLE: marked("Hole"),
    Mark.DEBRIS: marked("Debris"),
}
_PITCH = (INNER + 6) / len(_TRAY)
_WORDS = _PITCH - 50


def left_to_hide(view: PaperView) -> dict[Thing, int]:
    return unhidden(view.scenario, view.layouts[1 - view.mover] or {})


def in_hand(view: PaperView, picked: tuple[str, ...]) -> Thing:
    """The thing that was picked from the tray, or the first of which any are left."""
    wanted = [thing for thing, left in left_to_hide(view).items() if left]
    return next((thing for thing in wanted if thing in picked), wanted[0])


def draw_tray(sheet: Sheet, view: PaperView, held: Thing) -> Sprite:
    shapes: list[Shape] = []
    for index, (thing, left) in enumerate(left_to_hide(view).items()):
        x, name, count = index * _PITCH, say(_TRAY[thing]), say("{count} left", count=left)
        paint = Paint("panel", "accent", 3) if thing is held else Paint("paper")
        shapes += [
            Rect(x, 0, _PITCH - 6, 50, paint, 8),
            icon(ICONS[thing], x + 23, 25, 32, 1 if left else 0.35),
            Text(x + 44, 22, name, sized(name, 15, _WORDS), "ink" if left else "muted", bold=True),
            Text(x + 44, 40, count, sized(count, 14, _WORDS), "muted"),
        ]
    return Sprite("tray", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, STRIP_TOP)


def hiding_offers(
    sheet: Sheet, view: PaperView, actions: Sequence[Action], held: Thing
) -> list[Offer]:
    offers = [hide_at_random(view.hunters[view.mover].hidden > 0)]
    for index, (thing, left) in enumerate(left_to_hide(view).items()):
        x = sheet.left + MARGIN + index * _PITCH
        if left:
            tile = Offer(
                say("Take {thing}, {count} left", thing=NOUNS[thing], count=left),
                pick=(thing,),
                outline=curves.box(x, STRIP_TOP, _PITCH - 6, 50, 8),
                centre=(x + _PITCH / 2, STRIP_TOP + 25),
                shortcut=str(index + 1),
            )
            offers.append(tile)
    return offers + [
        Offer(
            say("Hide {thing} in room {room}", thing=NOUNS[held], room=action.room),
            action_text(action),
            pick=(held,),
            outline=sheet.outline(action.room),
            centre=sheet.centre(action.room),
            preview=(thing_icon(held, sheet.cell, 0.5, *sheet.centre(action.room)),),
        )
        for action in actions
        if isinstance(action, Hide) and action.thing is held
    ]
