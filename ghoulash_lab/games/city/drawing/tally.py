"""The Tally Chart: pockets, bullets, bandages, wounds and food."""

from collections.abc import Iterator

from ghoulash_lab.games.city.drawing.art import BULLET, HOUSE, picture
from ghoulash_lab.games.city.drawing.layout import TALLY_TOP, Sheet
from ghoulash_lab.games.city.options import SUPPLIES, Kind, Scenario
from ghoulash_lab.games.city.state import Player
from ghoulash_lab.games.city.words import items, pounds
from ghoulash_lab.language import counted, joined, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Group, Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import INNER, MARGIN

POCKET_HEIGHT = 36
# Where each row's meter starts and ends, between its title and its figure.
START, END = 66, INNER - 56

Row = tuple[list[Shape], str]


def pocket_contents(scenario: Scenario, player: Player) -> list[Kind | None]:
    held = [supply for supply in SUPPLIES for _ in range(player.pockets[supply])]
    return [*held, *[None] * player.free_pockets(scenario)]


def pocket_pitch(scenario: Scenario) -> float:
    return round(min(48, (INNER + 3) / scenario.pockets), 2)


def draw_tally(sheet: Sheet, scenario: Scenario, player: Player, name: str) -> Iterator[Sprite]:
    rows = {
        "pockets": (_pockets, 0),
        "arms": (_arms, 45),
        "wounds": (_wounds, 76),
        "food": (_food, 105),
    }
    for key, (row, down) in rows.items():
        shapes, words = row(scenario, player)
        at, label = (sheet.left + MARGIN, TALLY_TOP + down), f"{name}: {words}"
        yield Sprite(f"{key} {sheet.seat}", tuple(shapes), Layer.PANELS, *at, label)


def _pockets(scenario: Scenario, player: Player) -> Row:
    pitch, shapes = pocket_pitch(scenario), list[Shape]()
    for index, supply in enumerate(pocket_contents(scenario, player)):
        paint = Paint("paper", "line") if supply else Paint("", "muted", 1.2, 0.6, dashed=True)
        shapes.append(Rect(index * pitch, 0, pitch - 3, POCKET_HEIGHT, paint, 6))
        if supply:
            middle = index * pitch + (pitch - 3) / 2
            shapes.append(picture(supply, middle, POCKET_HEIGHT / 2, min(27, pitch - 6)))
    return shapes, joined(items(player.pockets[supply], supply) for supply in SUPPLIES)


def _arms(scenario: Scenario, player: Player) -> Row:
    shapes: list[Shape] = [_title(say("Bullets"), 17)]
    pitch = min(17, 125 / scenario.clip_size)
    for index in range(scenario.clip_size):
        loaded = index < player.bullets
        paint = Paint("brass", "outline", 1.3) if loaded else Paint("", "muted", 1.2, 0.5)
        shapes.append(Group((Path(BULLET, paint),), START + 6 + index * pitch, 13, pitch / 17))
    bandages = player.bandages(scenario)
    spare = say("{left} left, {used} used", left=bandages, used=player.bandaged)
    shapes += [
        Text(START + 136, 17, say("Bandages"), 14, "muted"),
        Text(INNER, 17, spare, 15, bold=True, anchor="end", fit=INNER - START - 205),
    ]
    return shapes, joined([counted(player.bullets, "bullet"), counted(bandages, "bandage")])


def _wounds(scenario: Scenario, player: Player) -> Row:
    wounds, limit = player.wounds, scenario.wound_limit
    shapes = [
        _title(say("Wounds"), 15),
        parts.meter(wounds, limit, START, 0, END - START + 3),
        _figure(wounds, limit, 16),
    ]
    return shapes, counted(wounds, "wound")


def _food(scenario: Scenario, player: Player) -> Row:
    """A bar that runs to the goal. What is secured comes first, under a roof."""
    unit = (END - START) / max(scenario.goal, player.food)
    shapes: list[Shape] = [
        _title(say("Food"), 19),
        Rect(START, 0, END - START, 28, Paint("paper", "line"), 5),
        _figure(player.food, scenario.goal, 20),
    ]
    x, secured = float(START), sum(player.secured)
    for index, weight in enumerate(filter(None, (secured, *player.carried))):
        width, safe = round(weight * unit, 1), bool(secured) and index == 0
        roofed = safe and width > 38
        shapes.append(Rect(x, 0, width, 28, Paint("goo" if safe else "brass", "outline", 1.2), 5))
        middle = x + width / 2 + 8 * roofed
        shapes.append(Text(middle, 19, str(weight), 15, "outline", True, "middle"))
        if roofed:
            shapes.append(Group((Path(HOUSE, Paint("outline")),), middle - 18, 14))
        x += width
    words = say(
        "{carried} carried, {secured} secured, {stolen} stolen",
        carried=pounds(sum(player.carried)),
        secured=secured,
        stolen=sum(player.stolen),
    )
    return shapes, words


def _title(words: str, baseline: float) -> Shape:
    return Text(0, baseline, words, 14, "muted")


def _figure(count: int, most: int, baseline: float) -> Shape:
    return Text(INNER, baseline, f"{count}/{most}", 16, bold=True, anchor="end")
