"""The dark panel that shows what matters now: a battle, an Action, advice, or the winner."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ghoulash_lab.engine.viewers import sees
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.box import Box, Cards, Face
from ghoulash_lab.games.last_game.drawing import advice, art
from ghoulash_lab.games.last_game.drawing.art import card_face
from ghoulash_lab.games.last_game.drawing.layout import COLUMN, STAGE_HEIGHT, Part
from ghoulash_lab.games.last_game.drawing.menu import Menu, players, prompt
from ghoulash_lab.games.last_game.effects import EFFECTS
from ghoulash_lab.games.last_game.odds.live import Discard
from ghoulash_lab.games.last_game.state import Attempt, Battle, Task
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import again, counted, say, together
from ghoulash_lab.scene import cards, parts
from ghoulash_lab.scene.model import Circle, Group, Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import wrapped

_POPPING = {"ghoul", "lay", "challenge", "answer", "picture"}
MOST_ROWS = 3


def draw_stage(menu: Menu) -> Iterator[Sprite]:
    area = menu.layout.stage
    frame = Rect(0, 0, area.width, area.height, Paint("night", "night-line", 2), 10)
    yield Sprite("stage", (frame,), Layer.BACKDROP, area.x, area.y)
    left, top = area.centre[0] - COLUMN / 2, area.centre[1] - STAGE_HEIGHT / 2
    for name, shapes, x, y, label in _parts(menu):
        key, at = f"stage {name}", (left + x, top + y)
        yield Sprite(key, shapes, Layer.PANELS, *at, label, "pop" if name in _POPPING else "none")


def _parts(menu: Menu) -> Iterator[Part]:
    view = menu.view
    is_mover = sees(view.viewer, view.mover)
    own_turn = view.phase == "turn" and is_mover
    if view.result:
        yield from _ending(menu)
    elif view.phase in ("discard", "target"):
        yield from _task(menu, view.table.tasks[0])
    elif view.battle and (view.battle.won is None or not menu.picked):
        yield from _battle(menu, view.battle)
    elif view.attempt:
        yield from _attempt(menu, view.attempt)
    elif best := menu.advice.discard:
        yield from _discard(menu, best)
    elif own_turn and (prospects := menu.advice.prospects()):
        yield _heading(menu)
        yield _prospects(prospects[:MOST_ROWS])
        if len(prospects) < MOST_ROWS:
            yield _unseen_in_brief(menu)
    elif is_mover and view.phase in ("replenish", "turn") and (why := menu.advice.why_no_panel()):
        yield _heading(menu)
        yield "no odds", _lines(why), 0, 0, why
        yield advice.win_chances(view, menu.names, advice.LEFT)
        yield _unseen_in_brief(menu)
    elif not own_turn and isinstance(view.viewer, int):
        yield _heading(menu)
        yield advice.win_chances(view, menu.names)
        yield _unseen_in_brief(menu)
    else:
        yield _heading(menu)
        yield _unseen(menu)


def _words(x: float, y: float, text: str, size: float = 14, colour: str = "night-ink") -> Text:
    return Text(x, y, text, size, colour, bold=colour != "night-ink", fit=COLUMN - x - 6)


def _lines(text: str) -> tuple[Shape, ...]:
    lines = wrapped(text, advice.LEFT - 24, 15, bold=True)[:4]
    return tuple(_words(14, 58 + 18 * n, line, 15, "white") for n, line in enumerate(lines))


def _heading(menu: Menu) -> Part:
    view, table = menu.view, menu.view.table
    if not table.turns:
        title = say("First to {points} wins", points=counted(view.box.goal, "Victory Point"))
        return "heading", (_words(14, 26, title, 17, "white"),), 0, 0, title
    title = say("{who}’s turn", who=menu.names[view.mover])
    shapes: list[Shape] = [Text(14, 26, title, 17, "white", True, fit=230)]
    chips = (
        (say("Move {steps}" if table.steps else "Move", steps=table.steps), table.steps),
        (say("Action"), table.can_act),
    )
    for index, (word, left) in enumerate(chips):
        x = 268 + index * 92
        shapes += [
            Circle(x, 21, 5, Paint("goo" if left else "", "goo" if left else "stone-shade", 2)),
            Text(x + 12, 26, word, 15, "goo-light" if left else "stone-shade", bold=True),
        ]
    still = together([word for word, left in chips if left] or [say("nothing")])
    label = say("{title}. Still to use: {still}", title=title, still=still)
    return "heading", tuple(shapes), 0, 0, label


def _face_down(view: LastGameView) -> tuple[dict[Face, int], str]:
    """How many of each token lie face down, looked under or not, and the same in words."""
    unseen = view.unseen_tokens() + Counter(view.peeked.values())
    kinds = {view.box.faces[name]: unseen[name] for name in view.box.mix}
    words = "; ".join(f"{again(face.title)}: {count}" for face, count in kinds.items())
    return kinds, say("Still face down. {tokens}", tokens=words)


def _unseen_in_brief(menu: Menu) -> Part:
    kinds, label = _face_down(menu.view)
    pitch = min(56, (COLUMN - 104) // len(kinds))
    shapes: list[Shape] = [_words(14, 147, say("Face down:"), 13)]
    for index, (face, count) in enumerate(kinds.items()):
        x = 108 + index * pitch
        shapes += [art.token(face, x, 142, 22), Text(x + 15, 147, f"×{count}", 13, "white")]
    return "unseen", tuple(shapes), 0, 0, label


def _unseen(menu: Menu) -> Part:
    kinds, label = _face_down(menu.view)
    pitch = min(82, (COLUMN - 20) / len(kinds))
    tokens = counted(sum(kinds.values()), "token")
    shapes: list[Shape] = [_words(14, 56, say("{tokens} still face down", tokens=tokens))]
    for index, (face, count) in enumerate(kinds.items()):
        x = round(COLUMN / 2 + (index - (len(kinds) - 1) / 2) * pitch)
        shapes += [
            Circle(x, 92, min(26, pitch / 2 - 1), Paint("night-line")),
            art.token(face, x, 92, min(40, pitch - 10), 1 if count else 0.3),
            Text(x, 135, f"× {count}", 15, "white", True, "middle"),
        ]
        if face.points:
            worth = counted(face.points, "point" if pitch > 70 else "pt")
            shapes.append(Text(x, 151, worth, 12.5, "night-ink", anchor="middle"))
    return "unseen", tuple(shapes), 0, 0, label


def _prospects(prospects: list[advice.Prospect]) -> Part:
    columns = {say("Points"): 270, say("Wounds"): 340, say("Death"): 406}
    shapes: list[Shape] = [_words(14, 56, say("Step on it: forecast"), 13)]
    shapes += [Text(x, 56, word, 13, "night-ink", anchor="middle") for word, x in columns.items()]
    for index, (face, figures, squares) in enumerate(prospects):
        y = 78 + index * 31
        shapes += [
            Rect(8, y - 14, COLUMN - 16, 28, Paint("night-line"), 7),
            art.token(face, 26, y, 23),
            Text(46, y + 5, ", ".join(squares), 14, "white", fit=185),
        ]
        for x, figure, colour in zip(
            columns.values(), figures, ("goo-light", "ember", "white"), strict=True
        ):
            shapes.append(Text(x, y + 5, figure, 15, colour, True, "middle"))
    label = ". ".join(f"{', '.join(one.squares)}: {one.figures.words}" for one in prospects)
    return "prospects", tuple(shapes), 0, 0, label


def _discard(menu: Menu, best: Discard) -> Iterator[Part]:
    view, lines = menu.view, advice.discard_lines(best)
    yield _heading(menu)
    yield advice.win_chances(view, menu.names, advice.LEFT)
    faces = [card_face(view.box, card, view.mover) for card in best.action.cards]
    places = cards.fanned(len(faces), advice.LEFT - 22)
    shapes: list[Shape] = [_words(14, 54, say("Best discard"), 15, "goo-light")]
    shapes += [
        cards.small_card(f, 31 + x - places[0], 87) for f, x in zip(faces, places, strict=True)
    ]
    if not faces:
        shapes.append(_words(14, 90, say("None: keep them all"), 15, "white"))
    shapes += [_words(14, 135 + 17 * n, line) for n, line in enumerate(lines)]
    label = say(
        "Best discard: {cards}. {odds}",
        cards=view.box.titles(best.action.cards),
        odds=" ".join(lines),
    )
    yield "discard", tuple(shapes), 0, 0, label


def _attempt(menu: Menu, attempt: Attempt) -> Iterator[Part]:
    view, names = menu.view, menu.names
    box, mover = view.box, names[view.mover]
    shapes: list[Shape] = []
    if attempt.origin:
        shapes.append(art.token(view.face(view.stacks[attempt.origin][-1]), 0, 0, 96))
        deed = say(
            "{who} moves the token on {origin} to {square}"
            if attempt.square
            else "{who} moves the token on {origin}",
            who=mover,
            origin=attempt.origin,
            square=attempt.square,
        )
    else:
        faces = [card_face(box, card, view.mover) for card in attempt.cards]
        shapes.append(Group((cards.card(faces[0], 108, 132),), -54, -66))
        shapes += [cards.small_card(face, 62, 46) for face in faces[1:]]
        deed = say(
            "{who} plays {cards} on {square}" if attempt.square else "{who} plays {cards}",
            who=mover,
            cards=box.titles(attempt.cards),
            square=attempt.square,
        )
    if attempt.victim is not None:
        deed = say("{deed} against {whom}", deed=deed, whom=names[attempt.victim])
    hit = players(names, view.table.occupants(attempt.square))
    yield "picture", tuple(shapes), 70, STAGE_HEIGHT / 2, ""
    yield _caption(say("{deed}, at {whom}.", deed=deed, whom=hit) if hit else f"{deed}.", "white")


def _task(menu: Menu, task: Task) -> Iterator[Part]:
    """The house rule or the card that is asking."""
    box, does = menu.view.box, EFFECTS[task.deed.effect].does
    assert does
    if task.chain:
        words = say("House rule: {rule}.", rule=box.house_rules[task.chain[-1]].text)
    elif task.deed.who == "rival":
        words = say("A rival {does}.", does=does(task.deed))
    else:
        words = say("{who} {does}.", who=menu.names[task.seat], does=does(task.deed))
    yield "picture", art.picture(task.deed.effect), 78, STAGE_HEIGHT / 2, ""
    yield _caption(words, "white")


def _ending(menu: Menu) -> Iterator[Part]:
    view = menu.view
    assert view.result
    shapes: tuple[Shape, ...] = (icon("skull", 0, 0, 96),)
    if view.result.truncated:
        shapes = (icon("ghoul", 0, 0, 96),)
    for seat in view.result.winners[:1]:
        shapes = (
            art.portrait(view.box.characters[seat], seat, 0, 14, 104),
            icon("crown", 0, -51, 44),
        )
    yield "picture", shapes, 78, STAGE_HEIGHT / 2, ""
    yield _caption(prompt(view, menu.names), "brass")


def _caption(text: str, colour: str) -> Part:
    for size, pitch in ((19, 24), (15, 18)):
        lines = wrapped(text, COLUMN - 178, size, bold=True)[:8]
        if len(lines) * pitch < STAGE_HEIGHT:
            break
    top = STAGE_HEIGHT / 2 + size - pitch / 2 * len(lines)
    shapes = tuple(_words(158, top + pitch * n, line, size, colour) for n, line in enumerate(lines))
    return "caption", shapes, 0, 0, text


# The battle as it builds up: Initial Combat, the cards laid, the challenge and the answer

LEFT, RIGHT = 112, 430
# The middle and the width of each step's cards.
_STEPS = {"lay": (212, 96), "challenge": (304, 74), "answer": (390, 80)}


def _battle(menu: Menu, battle: Battle) -> Iterator[Part]:
    view, name = menu.view, menu.names[battle.fighter]
    tried = menu.picked.cards if battle.won is None and not menu.picked.aside else ()
    shown = _with_tried(view.box, battle, view.phase, tried) if tried else battle
    label = say("A Ghoul of strength {strength}", strength=battle.strength)
    yield "ghoul", _ghoul(menu, battle), 56, 66, label

    points, wounds = counted(battle.points, "point"), counted(battle.wounds, "wound")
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

    yield _gauge(shown, menu.advice.battle_lines())


def _with_tried(box: Box, battle: Battle, phase: str, tried: Cards) -> Battle:
    """The battle as it would stand if the picked cards were played."""
    if phase == "challenge":
        total = battle.total - sum(box.cards[card].amount for card in tried)
        return replace(battle, challenge=battle.challenge + tried, total=total)
    combat, total = with_cards(box, battle, tried)
    battle = replace(battle, combat=combat, total=total)
    return replace(battle, laid=tried) if phase == "lay" else replace(battle, answer=tried)


def _ghoul(menu: Menu, battle: Battle) -> tuple[Shape, ...]:
    glow = Circle(0, 0, 49, Paint("night-line"))
    prize = Text(0, 66, counted(battle.points, "point"), 14, "goo-light", True, "middle")
    cost = menu.view.box.cost_of_losing(battle.points)
    loss = say("or {wounds}", wounds=counted(cost, "wound"))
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
    holders: tuple[int, ...] = (battle.fighter,)
    if step == "challenge":
        holders = (*battle.challengers, *([menu.view.actor or 0] if now else []))
        played = tuple(sorted(played, key=lambda card: -box.cards[card].amount))
    shapes: list[Shape] = [
        Rect(-width / 2, -25, width, 50, Paint("night-line", "brass" if now else "", 1.5), 7),
        Text(0, -30, caption, 12.5, "brass" if now else "night-ink", now, "middle"),
    ]
    answer = (box.cards[card] for card in battle.answer)
    parries = sum(card.amount or 1 for card in answer if card.effect == "parry")
    for n, (card, at) in enumerate(zip(played, cards.fanned(len(played), width - 6), strict=True)):
        parried = step == "challenge" and n < parries
        face = card_face(box, card, holders[0])
        shapes.append(cards.small_card(face, at, 0, 0.4 if parried else 1))
        if parried:
            shapes.append(Path(f"M{at - 12:g} 17l24 -34", Paint("", "sky", 4)))
    label = f"{caption[2:]}: {box.titles(played)}" if played else ""
    for n, seat in enumerate(reversed(holders) if step == "challenge" else ()):
        shapes.append(parts.piece(seat, *((width / 2 - 3 - 17 * n, 21) if played else (0, 0)), 17))
    return step, tuple(shapes), x, 77, label


def _gauge(battle: Battle, odds: list[str]) -> Part:
    """A bar that must pass the Ghoul's strength, or reach it where ties win."""
    width, ahead = RIGHT - LEFT, battle.total >= battle.needed
    unit = width / max(battle.strength * 2 + 1, battle.total)
    mark, colour = round((battle.needed - 1) * unit + unit / 2, 1), "goo" if ahead else "ember"
    bar = (
        Rect(0, 0, width, 10, Paint("night-line"), 5),
        Rect(0, 0, round(max(battle.total, 0) * unit, 1), 10, Paint(colour), 5),
        Path(f"M{mark:g} -3v16", Paint("", "white", 2.5)),
    )
    score = say("{total} against {strength}", total=battle.total, strength=battle.strength)
    score = score.replace("-", "−")
    shapes: list[Shape] = [Group(bar, 0, 0), Text(0, 34, score, 17, colour, bold=True)]
    rows = [(26, 15, "white"), (40, 12, "night-ink")] if len(odds) > 1 else [(33, 15, "white")]
    for line, (y, size, ink) in zip(odds, rows, strict=False):
        shapes.append(Text(width, y, line, size, ink, ink == "white", "end", width - 108))
    return "gauge", tuple(shapes), LEFT, 115, ". ".join([score, *odds])
