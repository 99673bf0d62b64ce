"""The dice: the Ghoul's roll or the Vile Ghoul's chart, and the points that they give."""

from collections.abc import Iterator

from ghoulash_lab.games.vast import points, words
from ghoulash_lab.games.vast.dice import pairs
from ghoulash_lab.games.vast.drawing import art
from ghoulash_lab.games.vast.drawing.layout import DICE, PAD, dice_row, pair_row
from ghoulash_lab.games.vast.drawing.panels import INNER, panel_sprite
from ghoulash_lab.games.vast.options import VileChart
from ghoulash_lab.games.vast.state import Phase
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import counted, say
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text


def draw_tray(view: VastView) -> Iterator[Sprite]:
    yield _chart(view, view.rules.chart) if view.rules.chart else _dice(view)
    if view.table.chosen:
        yield _points(view)
    elif view.rules.fury and view.phase == Phase.CHOOSE:
        yield _pairs(view)


def _dice(view: VastView) -> Sprite:
    """The two that were chosen take the colours of movement and attack, and say so."""
    table = view.table
    roles = list(
        zip(table.chosen, ("sky", "ember"), (say("Movement"), say("Attack")), strict=False)
    )
    shapes: list[Shape] = [Text(0, 10, say("Ghoul dice"), 14, "muted")]
    for index, face in enumerate(table.dice or (0,) * view.rules.dice):
        role, x = next((each for each in roles if each[0] == face), None), 30 + index * 72
        if role:
            roles.remove(role)
            shapes.append(art.place(art.die(face, role[1]), x, 47, 56))
            shapes.append(Text(x, 92, role[2], 12, "muted", anchor="middle"))
        else:
            shapes.append(art.place(art.die(face), x, 47, 56, 0.35 if table.chosen else 1))
    label = say("Dice: {dice}", dice=words.numbers(table.dice) or "–")
    if table.dragon is not None:
        dragon = view.rules.dragon_die[table.dragon]
        shapes.append(art.place(art.dragon_die(dragon), INNER - 36, 47, 56))
        shapes.append(Text(INNER - 36, 92, say("Flare"), 12, "muted", anchor="middle"))
    return panel_sprite("dice", shapes, DICE, 12, label)


def _pairs(view: VastView) -> Sprite:
    shapes: list[Shape] = []
    for index, pair in enumerate(pairs(view.table.dice)):
        row, tiles = (
            pair_row(index),
            counted(points.tiles_due(view.rules, view.table, pair), "tile"),
        )
        y = row.centre[1]
        shapes += [
            Rect(row.x, row.y, row.width, row.height, Paint("cavern"), 8),
            art.place(art.BOOT, row.x + 22, y, 20),
            Text(row.x + 38, y + 7, str(pair[0]), 20, "white", bold=True),
            art.place(art.CLAW, row.x + 92, y, 22),
            Text(row.x + 108, y + 7, str(pair[1]), 20, "white", bold=True),
            Text(
                row.x + row.width - 12,
                y + 5,
                say("then {tiles}", tiles=tiles),
                14,
                "rock-ink",
                anchor="end",
            ),
        ]
    note = say("A smash takes {attack} attack.", attack=view.rules.smash)
    right = DICE.x + DICE.width - PAD
    shapes.append(Text(right, DICE.y + 22, note, 13, "muted", anchor="end", fit=INNER * 0.6))
    return Sprite("pairs", tuple(shapes), Layer.PANELS)


def _chart(view: VastView, chart: VileChart) -> Sprite:
    table, left = view.table, DICE.x + PAD
    heads = ((0, say("Supply")), (100, say("Movement")), (186, say("Attack")), (244, say("Boost")))
    shapes: list[Shape] = [Text(left + x, DICE.y + 19, head, 13, "muted") for x, head in heads]
    for index, (face, (movement, attack)) in enumerate(chart.rows.items()):
        row, chosen = dice_row(index, len(chart.rows)), face in table.chosen
        y, size, ink = row.centre[1], row.height - 2, "white" if chosen else "ink"
        if chosen or index % 2 == 0:
            shapes.append(
                Rect(row.x, row.y, row.width, row.height, Paint("rock" if chosen else "paper"), 5)
            )
        supply, slid = range(table.dice.count(face)), range(table.slid.count(face))
        shapes += [
            *(art.place(art.die(face, "brass"), left + 10 + 22 * n, y, size) for n in supply),
            art.place(art.die(face), left + 84, y, size, 1 if chosen else 0.45),
            Text(left + 136, y + 5, str(movement), 15, ink, bold=True, anchor="middle"),
            Text(left + 206, y + 5, str(attack), 15, ink, bold=True, anchor="middle"),
            *(
                art.place(
                    art.die(face, "lilac"),
                    left + 254 + 22 * n,
                    y,
                    size,
                    0.4 if chosen and n >= table.boosts else 1,
                )
                for n in slid
            ),
        ]
    guesses = view.game.facts.assumptions("chart.*")
    if not table.chosen and any(guess.provenance is Provenance.STAND_IN for guess in guesses):
        note = say("This chart is a stand-in.")
        shapes.append(Text(left, DICE.y + 200, note, 13, "muted", fit=INNER))
    if not table.chosen:
        note = say("A smash takes {attack} attack.", attack=view.rules.smash)
        shapes.append(Text(left, DICE.y + 178, note, 14, "muted", fit=INNER))
    label = say(
        "Supply: {dice}. Boost dice: {slid}.",
        dice=words.numbers(table.dice) or "–",
        slid=words.numbers(table.slid) or "–",
    )
    return Sprite("chart", tuple(shapes), Layer.PANELS, label=label)


def _points(view: VastView) -> Sprite:
    """What is left, and after a plus sign what cards and Boost dice can still add."""
    rules, table = view.rules, view.table
    rows = (
        (art.BOOT, say("Movement"), table.movement, points.movement_at_hand(rules, table)),
        (art.CLAW, say("Attack"), table.attack + table.bonus, points.attack_at_hand(rules, table)),
    )
    shapes: list[Shape] = []
    said, half = [], (INNER - 8) / 2
    for index, (picture, title, own, in_all) in enumerate(rows):
        x, value = index * (half + 8), f"{own} + {in_all - own}" if in_all > own else str(own)
        shapes += [
            Rect(x, 0, half, 48, Paint("cavern"), 8),
            art.place(picture, x + 24, 24, 28),
            Text(x + 48, 17, title, 13, "rock-ink"),
            Text(x + 48, 40, value, 21, "white", bold=True),
        ]
        said.append(f"{title}: {value}")
    if rules.fury:
        note = say("A smash takes {attack} attack.", attack=rules.smash)
        shapes.append(Text(0, -14, note, 14, "muted", fit=INNER))
    return panel_sprite("points", shapes, DICE, 164, ". ".join(said))
