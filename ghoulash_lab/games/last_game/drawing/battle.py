"""The battle as it builds up: Initial Combat, the cards laid, the challenge and the answer."""

from collections.abc import Iterator
from dataclasses import replace

from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.box import Box, Cards
from ghoulash_lab.games.last_game.drawing import advice, art
from ghoulash_lab.games.last_game.drawing.faces import card_face
from ghoulash_lab.games.last_game.drawing.menu import Menu
from ghoulash_lab.games.last_game.state import Battle
from ghoulash_lab.language import counted, say
from ghoulash_lab.scene import cards, parts
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Rect, Shape, Text
from ghoulash_lab.scene.parts import icon

# A part of the stage: its name, its shapes, the point that it pops from, and its label.
Part = tuple[str, tuple[Shape, ...], float, float, str]

LEFT, RIGHT = 112, 430
# The middle and the width of each step's cards.
_STEPS = {"lay": (212, 96), "challenge": (304, 74), "answer": (390, 80)}


def draw_battle(menu: Menu, battle: Battle) -> Iterator[Part]:
    view, name = menu.view, menu.names[battle.fighter]
    tried = menu.picked.cards if battle.won is None else ()
    shown = _with_tried(view.box, battle, view.phase, tried) if tried else battle
    yield (
        "ghoul",
        _ghoul(menu, battle),
        56,
        66,
        say("A Ghoul of strength {strength}", strength=battle.strength),
    )

    points, wounds = counted(battle.points, "point"), counted(battle.points, "wound")
    title, colour = {
        None: (say("{who} battles on {square}", who=name, square=battle.square), "white"),
        True: (say("{who} wins {points}!", who=name, points=points), "goo-light"),
        False: (say("{who} loses: {wounds}", who=name, wounds=wounds), "ember"),
    }[battle.won]
    yield "title", (Text(0, 6, title, 17, colour, True, "middle", RIGHT - LEFT),), 271, 18, title

    combat = (
        Text(0, -30, say("Combat"), 12.5, "night-ink", anchor="middle"),
        Circle(0, 0, 19, Paint("night-line", "night-ink", 1.5)),
        Text(0, 8, str(shown.combat), 22, "white", True, "middle"),
    )
    yield "combat", combat, 136, 77, say("Initial Combat {combat}", combat=shown.combat)
    for step in _STEPS:
        yield _step(menu, shown, step)

    chance = advice.battle_words(view)
    yield _gauge(shown, chance)


def _with_tried(box: Box, battle: Battle, phase: str, tried: Cards) -> Battle:
    """The battle as it would stand if the picked cards were played."""
    if phase == "challenge":
        total = battle.total - sum(box.cards[card].amount for card in tried)
        return replace(battle, challenge=tried, total=total)
    combat, total = with_cards(box, battle, tried)
    battle = replace(battle, combat=combat, total=total)
    return replace(battle, laid=tried) if phase == "lay" else replace(battle, answer=tried)


def _ghoul(menu: Menu, battle: Battle) -> tuple[Shape, ...]:
    glow = Circle(0, 0, 49, Paint("night-line"))
    prize = Text(0, 66, counted(battle.points, "point"), 14, "goo-light", True, "middle")
    loss = say("or {wounds}", wounds=counted(battle.points, "wound"))
    risk = Text(0, 83, loss, 13, "night-ink", anchor="middle")
    if battle.won:
        return glow, icon("burst", 0, -4, 104), icon("splat", 0, 2, 76), prize
    return glow, art.token(menu.view.box.faces[battle.token.face], 0, 0, 82), prize, risk


def _step(menu: Menu, battle: Battle, step: str) -> Part:
    box, (x, width) = menu.view.box, _STEPS[step]
    caption, played = {
        "lay": (say("+ Laid"), battle.laid),
        "challenge": (say("− Challenge"), battle.challenge),
        "answer": (say("+ Answer"), battle.answer),
    }[step]
    now = menu.view.phase == step and battle.won is None
    holder = battle.fighter
    if step == "challenge":
        holder = next(s for s in (battle.challenger, menu.view.actor, holder) if s is not None)
        played = tuple(sorted(played, key=lambda card: -box.cards[card].amount))
    shapes: list[Shape] = [
        Rect(-width / 2, -25, width, 50, Paint("night-line", "brass" if now else "", 1.5), 7),
        Text(0, -30, caption, 12.5, "brass" if now else "night-ink", now, "middle"),
    ]
    parries = sum(box.cards[card].effect == "parry" for card in battle.answer)
    for n, (card, at) in enumerate(zip(played, cards.fanned(len(played), width - 6), strict=True)):
        parried = step == "challenge" and n < parries
        shapes.append(cards.small_card(card_face(box, card, holder), at, 0, 0.4 if parried else 1))
        if parried:
            shapes.append(Path(f"M{at - 12:g} 17l24 -34", Paint("", "sky", 4)))
    label = f"{caption[2:]}: {box.titles(played)}" if played else ""
    if step == "challenge" and (played or now):
        shapes.append(parts.piece(holder, width / 2 - 3 if played else 0, 21 if played else 0, 17))
    return step, tuple(shapes), x, 77, label


def _gauge(battle: Battle, chance: str) -> Part:
    """A bar that must pass the Ghoul's strength."""
    width, ahead = RIGHT - LEFT, battle.total > battle.strength
    unit = width / max(battle.strength * 2 + 1, battle.total)
    mark, colour = round(battle.strength * unit + unit / 2, 1), "goo" if ahead else "ember"
    bar = (
        Rect(0, 0, width, 10, Paint("night-line"), 5),
        Rect(0, 0, round(max(battle.total, 0) * unit, 1), 10, Paint(colour), 5),
        Path(f"M{mark:g} -3v16", Paint("", "white", 2.5)),
    )
    score = say("{total} against {strength}", total=battle.total, strength=battle.strength).replace(
        "-", "−"
    )
    shapes = (
        Group(bar, 0, 0),
        Text(0, 34, score, 17, colour, bold=True),
        Text(width, 33, chance, 14, "white", anchor="end", fit=width - 108),
    )
    return "gauge", shapes, LEFT, 115, ". ".join(filter(None, (score, chance)))
