"""Beside the Cave: the goal, the stack and the Collapse."""

from collections.abc import Iterator

from ghoulash_lab.games.vast import points, words
from ghoulash_lab.games.vast.drawing import art
from ghoulash_lab.games.vast.drawing.layout import DICE, HEADING, PAD, STACK
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Circle, Layer, Paint, Rect, Shape, Sprite, Text

INNER = HEADING.width - 2 * PAD
_LEVELS = {"easy": marked("Easy"), "medium": marked("Medium"), "hard": marked("Hard")}


def draw_panels(view: VastView, name: str) -> Iterator[Sprite]:
    frames = (
        Rect(a.x, a.y, a.width, a.height, Paint("panel", "line"), 12)
        for a in (HEADING, DICE, STACK)
    )
    yield Sprite("panels", tuple(frames), Layer.BACKDROP)
    yield _heading(view, name)
    yield _crystals(view)
    yield _fury(view) if view.rules.fury else _treasures(view)
    yield _stack(view)
    yield _collapse(view)


def panel_sprite(key: str, shapes: list[Shape], area: Area, down: float, label: str) -> Sprite:
    return Sprite(key, tuple(shapes), Layer.PANELS, area.x + PAD, area.y + down, label)


def _heading(view: VastView, name: str) -> Sprite:
    vile = bool(view.rules.chart)
    role = say("Vile Ghoul") if vile else say("Ghoul")
    level, turn = _LEVELS[view.rules.level], view.table.turns
    subtitle = say("{role} · {level} · turn {turn}", role=role, level=level, turn=max(1, turn))
    shapes: list[Shape] = [
        Circle(22, 22, 24, Paint("cavern")),
        art.place(art.ghoul(vile), 22, 21, 34),
        Text(56, 19, name, 20, bold=True, fit=165),
        Text(56, 40, subtitle, 14, "muted", fit=INNER - 56),
        Rect(INNER - 92, 0, 92, 22, Paint("cavern"), 11),
        Text(INNER - 46, 15.5, say("Guest: Vast"), 12, "crystal", anchor="middle"),
    ]
    return panel_sprite("heading", shapes, HEADING, 11, f"{name}. {subtitle}")


def _gems(count: int, filled: int, full: art.Art, left: float, width: float) -> Iterator[Shape]:
    pitch = min(30, width / count)
    for index in range(count):
        picture = full if index < filled else art.socket("muted")
        yield art.place(
            picture, left + (index + 0.5) * pitch, 0, pitch, 1 if index < filled else 0.6
        )


def _crystals(view: VastView) -> Sprite:
    smashed, goal = view.table.smashed, view.rules.crystal_goal
    shapes: list[Shape] = [
        Text(0, 5, say("Crystals"), 14, "muted"),
        *_gems(goal, smashed, art.CRYSTAL, 68, INNER - 110),
        Text(INNER, 6, f"{smashed}/{goal}", 17, bold=True, anchor="end"),
    ]
    label = say("Crystals smashed: {count} of {goal}", count=smashed, goal=goal)
    return panel_sprite("crystals", shapes, HEADING, 80, label)


def _fury(view: VastView) -> Sprite:
    """A dot marks each space that draws a Terror card."""
    fury, table = view.rules.fury, view.table
    assert fury
    pitch = min(30, (INNER - 110) / fury.solo_goal)
    shapes: list[Shape] = [Text(0, 5, say("or Fury"), 14, "muted")]
    for space in range(1, fury.solo_goal + 1):
        x, reached = 68 + (space - 0.5) * pitch, space <= table.fury
        paint = Paint("blood") if reached else Paint("paper", "line")
        shapes.append(Rect(x - pitch / 2 + 1.5, -10, pitch - 3, 20, paint, 4))
        if reached:
            shapes.append(Text(x, 4.5, str(space), 12, "white", bold=True, anchor="middle"))
        elif space % fury.terror_every == 0:
            shapes.append(Rect(x - 4, -5.5, 8, 11, Paint("lilac", "muted"), 2))
    shapes.append(Text(INNER, 6, f"{table.fury}/{fury.solo_goal}", 17, bold=True, anchor="end"))
    held = _held(view)
    shapes += [art.place(art.TREASURE, 79, 24, 17), Text(93, 29, held, 13, "muted", fit=INNER - 93)]
    label = say("Fury: {count} of {goal}", count=table.fury, goal=fury.solo_goal)
    return panel_sprite("fury", shapes, HEADING, 113, f"{label}. {held}")


def _held(view: VastView) -> str:
    whole = view.rules.treasure_set
    count = view.table.treasures % whole
    if view.rules.fury:
        return say("{count} of {whole} Treasures for Fury", count=count, whole=whole)
    return say("{count} of {whole} Treasures for a Terror card", count=count, whole=whole)


def _treasures(view: VastView) -> Sprite:
    held = _held(view)
    shapes: list[Shape] = [
        art.place(art.TREASURE, 12, 0, 26),
        Text(32, 5, held, 14, "muted", fit=INNER - 32),
    ]
    return panel_sprite("treasures", shapes, HEADING, 122, held)


def _stack(view: VastView) -> Sprite:
    table, left = view.table, view.stack.size - view.table.laid
    shapes: list[Shape] = [Rect(0, 0, 46, 46, Paint("", "muted", 1.5, dashed=True), 6)]
    if left:
        shapes = [
            Rect(0, 4 - 2 * n, 46, 44, Paint("rock", "panel"), 6) for n in range(min(3, left))
        ]
    title = say("{tiles} in the stack", tiles=counted(left, "tile"))
    label = title
    if table.top:
        shapes.append(art.place(art.SYMBOLS[table.top], 23, 22, 26))
        label = say("{stack}, with {symbol} on top", stack=title, symbol=words.SYMBOLS[table.top])
    elif not left:
        shapes.append(art.place(art.CRACK, 23, 23, 32))
        title = label = say("The Collapse") if table.collapsing else say("The Collapse is next")
    due, note = table.tiles_due, ""
    if table.chosen and not table.result:
        due = due or points.tiles_due(view.rules, table, table.chosen)
        if table.collapsing:
            note = say("{tiles} to remove this turn", tiles=counted(due, "tile"))
        elif left:
            note = say("{tiles} to place this turn", tiles=counted(min(due, left), "tile"))
    colour = "ink" if left else "danger"
    shapes.append(Text(58, 19, title, 17, colour, bold=True, fit=INNER - 58))
    shapes.append(Text(58, 40, note, 14, "muted", fit=INNER - 58))
    return panel_sprite("stack", shapes, STACK, 12, f"{label}. {note}")


def _collapse(view: VastView) -> Sprite:
    lost, limit = view.table.crystal_tiles_lost, view.rules.collapse_at
    broken = (*art.socket("danger"), art.place(art.CRACK, 0, 0, 70))
    shapes: list[Shape] = [
        Text(0, 5, say("Crystal tiles lost"), 14, "muted", fit=140),
        *_gems(limit, lost, broken, 140, INNER - 180),
        Text(INNER, 6, f"{lost}/{limit}", 17, "danger" if lost else "ink", bold=True, anchor="end"),
    ]
    label = say("Crystal tiles lost: {lost} of {limit}.", lost=lost, limit=limit)
    return panel_sprite("collapse", shapes, STACK, 86, label)
