"""Around the Cave: the goal, the stack and the Collapse, the dice, and the Terror cards."""

from collections.abc import Iterator

from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.drawing import art
from ghoulash_lab.games.vast.drawing.layout import (
    DICE,
    HAND,
    HEADING,
    PAD,
    STACK,
    dice_row,
    pair_row,
)
from ghoulash_lab.games.vast.move_and_act import attack_at_hand, movement_at_hand
from ghoulash_lab.games.vast.options import Card, Terror, VileChart
from ghoulash_lab.games.vast.rolls import pairs
from ghoulash_lab.games.vast.state import Phase, VastTable
from ghoulash_lab.games.vast.terror import DURING_THIS_TURN
from ghoulash_lab.games.vast.tiles import tiles_due
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import cached_by_language, counted, say
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Circle, Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.theme import wrapped

INNER = HEADING.width - 2 * PAD

FEWEST_PLACES = 4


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


def _panel(key: str, shapes: list[Shape], area: Area, down: float, label: str) -> Sprite:
    return Sprite(key, tuple(shapes), Layer.PANELS, area.x + PAD, area.y + down, label)


def _heading(view: VastView, name: str) -> Sprite:
    vile = bool(view.rules.chart)
    role = say("Vile Ghoul") if vile else say("Ghoul")
    level, turn = words.LEVELS[view.rules.level], view.table.turns
    subtitle = say("{role} · {level} · turn {turn}", role=role, level=level, turn=max(1, turn))
    shapes: list[Shape] = [
        Circle(22, 22, 24, Paint("cavern")),
        art.place(art.ghoul(vile), 22, 21, 34),
        Text(56, 19, name, 20, bold=True, fit=165),
        Text(56, 40, subtitle, 14, "muted", fit=INNER - 56),
        Rect(INNER - 92, 0, 92, 22, Paint("cavern"), 11),
        Text(INNER - 46, 15.5, say("Guest: Vast"), 12, "crystal", anchor="middle"),
    ]
    return _panel("heading", shapes, HEADING, 11, f"{name}. {subtitle}")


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
    return _panel("crystals", shapes, HEADING, 80, label)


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
    return _panel("fury", shapes, HEADING, 113, f"{label}. {held}")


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
    return _panel("treasures", shapes, HEADING, 122, held)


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
        due = due or tiles_due(view.rules, table, table.chosen)
        if table.collapsing:
            note = say("{tiles} to remove this turn", tiles=counted(due, "tile"))
        elif left:
            note = say("{tiles} to place this turn", tiles=counted(min(due, left), "tile"))
    colour = "ink" if left else "danger"
    shapes.append(Text(58, 19, title, 17, colour, bold=True, fit=INNER - 58))
    shapes.append(Text(58, 40, note, 14, "muted", fit=INNER - 58))
    return _panel("stack", shapes, STACK, 12, f"{label}. {note}")


def _collapse(view: VastView) -> Sprite:
    lost, limit = view.table.crystal_tiles_lost, view.rules.collapse_at
    broken = (*art.socket("danger"), art.place(art.CRACK, 0, 0, 70))
    shapes: list[Shape] = [
        Text(0, 5, say("Crystal tiles lost"), 14, "muted", fit=140),
        *_gems(limit, lost, broken, 140, INNER - 180),
        Text(INNER, 6, f"{lost}/{limit}", 17, "danger" if lost else "ink", bold=True, anchor="end"),
    ]
    label = say("Crystal tiles lost: {lost} of {limit}.", lost=lost, limit=limit)
    return _panel("collapse", shapes, STACK, 86, label)


# The Ghoul's roll or the Vile Ghoul's chart, and the points that they give


def draw_tray(view: VastView) -> Iterator[Sprite]:
    yield _vile_chart(view, view.rules.chart) if view.rules.chart else _dice(view)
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
    return _panel("dice", shapes, DICE, 12, label)


def _pairs(view: VastView) -> Sprite:
    shapes: list[Shape] = []
    for index, pair in enumerate(pairs(view.table.dice)):
        row = pair_row(index)
        tiles = counted(tiles_due(view.rules, view.table, pair), "tile")
        then = say("then {tiles}", tiles=tiles)
        y = row.centre[1]
        shapes += [
            Rect(row.x, row.y, row.width, row.height, Paint("cavern"), 8),
            art.place(art.BOOT, row.x + 22, y, 20),
            Text(row.x + 38, y + 7, str(pair[0]), 20, "white", bold=True),
            art.place(art.CLAW, row.x + 92, y, 22),
            Text(row.x + 108, y + 7, str(pair[1]), 20, "white", bold=True),
            Text(row.x + row.width - 12, y + 5, then, 14, "rock-ink", anchor="end"),
        ]
    note = say("A smash takes {attack} attack.", attack=view.rules.smash)
    right = DICE.x + DICE.width - PAD
    shapes.append(Text(right, DICE.y + 22, note, 13, "muted", anchor="end", fit=INNER * 0.6))
    return Sprite("pairs", tuple(shapes), Layer.PANELS)


def _vile_chart(view: VastView, chart: VileChart) -> Sprite:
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
        ]
        for n in slid:
            opacity = 0.4 if chosen and n >= table.boosts else 1
            shapes.append(art.place(art.die(face, "lilac"), left + 254 + 22 * n, y, size, opacity))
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
        (art.BOOT, say("Movement"), table.movement, movement_at_hand(rules, table)),
        (art.CLAW, say("Attack"), table.attack + table.bonus, attack_at_hand(rules, table)),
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
    return _panel("points", shapes, DICE, 164, ". ".join(said))


# The Terror cards in hand, each with both of its effects


def card_effects(card: Card, terror: Terror) -> tuple[str, str]:
    """The lasting effect, and the once per game effect."""
    match card:
        case Card.CHASE:
            lasting = say("+{n} movement a turn", n=terror.chase)
            return lasting, say("+{n} movement", n=terror.chase_once)
        case Card.HUNT:
            return say("+{n} attack a turn", n=terror.hunt), say("+{n} attack", n=terror.hunt_once)
        case Card.SNEAK:
            return say("One free wall a turn"), say("all walls free this turn")
        case Card.CHEAT:
            return say("Reroll one die of each roll"), say("set one die")
        case Card.BLINK:
            lasting = say("Crystal to Crystal for {n}", n=terror.blink_cost)
            return lasting, say("Crystal to any free tile")
        case Card.ADAPT:
            return say("Draw {n} cards, keep one", n=terror.adapt_draws), say("pick any card")
        case Card.SEIZE:
            lasting = say("Collect for {n}", n=terror.seize_cost)
            return lasting, say("collect free, draw {n}", n=terror.seize_draws)
        case Card.SCOUR:
            return say("Look underfoot once a turn"), say("look at each tile entered")


def card_places(table: VastTable) -> dict[Card, Area]:
    """Copies of a card share a place."""
    kinds = sorted({*table.hand, *table.drawn, *(c for c in table.spent if c in DURING_THIS_TURN)})
    return dict(zip(kinds, _all_places(len(kinds)), strict=False))


def draw_hand(view: VastView, picked: Card | None) -> Iterator[Sprite]:
    table, held = view.table, card_places(view.table)
    for card, area in held.items():
        copies = table.hand.count(card)
        if card in table.drawn:
            status = say("drawn")
        elif card in table.spent and card in DURING_THIS_TURN:
            status = say("spent")
        else:
            status = "" if table.unused(card) else say("used")
        title = say(words.CARDS[card]) + (f" ×{copies}" if copies > 1 else "")
        lasting, once = card_effects(card, view.rules.terror)
        once = say("Once: {effect}", effect=once)
        shapes = _card(card, title, status, lasting, once, area.width, card is picked)
        label = ". ".join(filter(None, (title, status, lasting, once)))
        yield Sprite(f"card {card}", shapes, Layer.PANELS, area.x, area.y, label, "fade")
    yield from _spare_room(table, len(held))


def _all_places(kinds: int) -> list[Area]:
    """An even number, so that an upright picture can cut the row in half."""
    return HAND.split(max(FEWEST_PLACES, kinds + kinds % 2), 1)


def _spare_room(table: VastTable, kinds: int) -> Iterator[Sprite]:
    """Empty places, the size of the deck, and while there is room a key to the Cave's figures."""
    spare = _all_places(kinds)[kinds:]
    if has_key := len(spare) >= 3:
        spare[-2:] = HAND.split(2, 1)[1:]
    deck = say("Terror deck: {cards}", cards=counted(len(table.shuffled + table.under), "card"))
    for number, area in enumerate(reversed(spare)):
        width = area.width
        shapes: list[Shape] = [
            Rect(1, 1, width - 2, area.height - 2, Paint("", "line", 2, dashed=True), 10)
        ]
        if not number and has_key:
            odds = say("The chance that a Dark tile hides a Crystal")
            cost = say("The movement that it takes to get there")
            shards = say("A Crystal tile, its Crystal smashed")
            shapes += [
                Rect(20, 14, 36, 20, Paint("rock"), 5),
                Text(38, 29, "%", 13, "crystal", anchor="middle"),
                Text(66, 29, odds, 14, "muted", fit=width - 72),
                Circle(38, 52, 10, Paint("sky", "void", 1.5)),
                Text(38, 56.5, "2", 13, "void", bold=True, anchor="middle"),
                Text(66, 57, cost, 14, "muted", fit=width - 72),
                art.place(art.SHARDS, 38, 79, 30),
                Text(66, 85, shards, 14, "muted", fit=width - 72),
            ]
        elif number == has_key:
            lines, x = enumerate(wrapped(deck, width - 12, 14)), width / 2
            shapes += [Text(x, 50 + 17 * n, t, 14, "muted", anchor="middle") for n, t in lines]
        label = deck if number == has_key else ""
        yield Sprite(f"spare {number}", tuple(shapes), Layer.PANELS, area.x, area.y, label)


@cached_by_language()
def _card(
    card: Card, title: str, status: str, lasting: str, once: str, width: float, picked: bool
) -> art.Art:
    roomy = width > 170
    size, pitch = (14, 16) if roomy else (11.5, 13)
    edge = Paint("cavern", "brass", 3) if picked else Paint("cavern", "rock-ink", 1)
    shapes: list[Shape] = [
        Rect(0, 0, width, HAND.height, edge, 10),
        art.place(art.CARDS[card], 19, 19, 22),
        Text(36, 25, title, 17 if roomy else 13, "white", bold=True, fit=width - 38),
        Path(f"M10 67H{width - 10:g}", Paint("", "rock", 1.5)),
    ]
    if status and roomy:
        shapes.append(Text(width - 10, 24, status, 13, "ember", anchor="end"))
    elif status:
        shapes.append(Path(f"M{width - 17:g} 9l4 4l7 -8", Paint("", "ember", 2.5)))
    for text, middle, colour in ((lasting, 54, "white"), (once, 89, "brass")):
        first, *rest = wrapped(text, width - 12, size)
        lines = [first, " ".join(rest)] if rest else [first]
        top = middle - (len(lines) - 1) * pitch / 2
        shapes += [
            Text(9, top + index * pitch, line, size, colour, fit=width - 12)
            for index, line in enumerate(lines)
        ]
    return tuple(shapes)
