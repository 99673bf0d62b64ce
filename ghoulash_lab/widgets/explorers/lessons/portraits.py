"""One trial, drawn as it happened: a battle, several battles, a hand or a race."""

from collections.abc import Iterator, Sequence

from ghoulash_lab.games.last_game.drawing.art import value_art
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.probability.numerals import whole
from ghoulash_lab.scene import cards
from ghoulash_lab.scene.charts import Box, DataTable, SvgChart
from ghoulash_lab.scene.icons import icon
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Shape, Text
from ghoulash_lab.scene.parts import meter, piece
from ghoulash_lab.widgets.explorers.lessons.experiments import Trial
from ghoulash_lab.widgets.explorers.lessons.parts import LIMIT, PORTRAIT, ghoul, portrait

MOST_SHOTS_LISTED = 24
MET = {
    "ghoul": marked("Ghoul"),
    "kit": marked("First-Aid Kit"),
    "hole": marked("Hole"),
    "debris": marked("Debris"),
}


def steps_in(trial: Trial) -> int:
    """How many pictures tell it: one for each shot, battle, card or turn."""
    if trial.hunts:
        return max(turn for hunt in trial.hunts for turn, _, _ in hunt)
    return len(trial.battles[0] if len(trial.battles) == 1 else trial.cards or trial.battles)


def draw_trial(box: Box, trial: Trial, upto: int | None = None) -> SvgChart:
    title, upto = say("Trial {number}", number=whole(trial.number)), upto or steps_in(trial)
    if trial.hunts:
        return _race(box, title, trial, upto)
    if trial.cards:
        return _hand(box, title, trial.cards[:upto])
    if len(trial.battles) > 1:
        return _battles(box, title, trial.battles[:upto], min(44, 288 // len(trial.battles)))
    return draw_battle(box, title, trial.battles[0][:upto], trial.battles[0][-1])


def draw_battle(box: Box, title: str, shots: Sequence[int], spot: int, then: str = "") -> SvgChart:
    listed = ", ".join(map(str, shots[-MOST_SHOTS_LISTED:]))
    caption = say("Shots: {shots}", shots="… " * (len(shots) > MOST_SHOTS_LISTED) + listed)
    if spot in shots:
        caption += "\n" + say("Wounds taken: {wounds}", wounds=len(shots) - 1)
    rows = [
        (str(number), str(zone), say("It hit") if zone == spot else say("It missed"))
        for number, zone in enumerate(shots, 1)
    ]
    table = DataTable(title, (say("Shot"), say("Zone"), say("What happened")), rows)
    words = f"{caption if shots else ''}\n{then}".strip()
    return SvgChart((portrait(box, title, words), *ghoul(box, shots, spot)), table)


def _left(box: Box) -> float:
    """Where a drawing of a portrait's usual width begins, in the middle of a wider card."""
    return box.x + (box.width - PORTRAIT) / 2


def _battles(box: Box, title: str, battles: Sequence[Sequence[int]], pitch: int) -> SvgChart:
    shapes: list[Shape] = []
    rows, total = [], 0
    for row, shots in enumerate(battles):
        y, total = box.y + 34 + pitch // 2 + row * pitch, total + len(shots) - 1
        shapes.append(icon("ghoul", box.x + 22, y, 21))
        for place, zone in enumerate(shots):
            shapes += _shot(box.x + 50 + place * 24, y, zone, zone == shots[-1])
        shapes.append(Text(box.right - 14, y + 5, str(total), 15, "white", True, "end"))
        rows.append((str(row + 1), " ".join(map(str, shots)), str(total)))
    caption = say(
        "A row of shots for each battle. {wounds} in all.", wounds=counted(total, "wound")
    )
    table = DataTable(title, (say("Battle"), say("Zones fired at"), say("Wounds so far")), rows)
    return SvgChart((portrait(box, title, caption, *shapes),), table)


def _shot(x: float, y: float, zone: int, hit: bool) -> Iterator[Shape]:
    yield Circle(x, y, 10, Paint("goo") if hit else Paint("night-line"))
    if not hit:
        yield Path(f"M{x - 8:g} {y + 8:g}l16 -16", Paint("", "blood", 2))
    yield Text(x, y + 5, str(zone), 14, "outline" if hit else "white", True, "middle")


def _hand(box: Box, title: str, dealt: Sequence[tuple[int, int]]) -> SvgChart:
    shapes: list[Shape] = []
    for place, (number, value) in enumerate(dealt):
        x, y = _left(box) + 44 + place % 3 * 72, box.y + 70 + place // 3 * 94
        face = cards.CardFace("", "", "", "ember", value_art(value, False)) if value else None
        card = cards.small_card(face, 0, 0) if face else cards.card_back("stone-shade", 0, 0)
        twice = sum(number == other for other, _ in dealt) > 1
        words = f"#{number}" + " ↺" * twice
        shapes.append(Group((card,), x, y, 1.5))
        shapes.append(
            Text(x, y + 50, words, 14, "brass" if twice else "night-ink", twice, "middle")
        )
    caption = say("Value cards in this hand: {count}.", count=sum(v > 0 for _, v in dealt))
    if len(set(dealt)) < len(dealt):
        caption += "\n" + say("↺ The same card came again.")
    rows = [(f"#{number}", str(value or "–")) for number, value in dealt]
    table = DataTable(title, (say("Card of the deck"), say("Its Value")), rows)
    return SvgChart((portrait(box, title, caption, *shapes),), table)


def _race(box: Box, title: str, trial: Trial, upto: int) -> SvgChart:
    shapes: list[Shape] = []
    rows, left = [], _left(box)
    for seat, hunt in enumerate(trial.hunts):
        top, steps = box.y + 50 + seat * 140, [step for step in hunt if step[0] <= upto]
        wounds = min(steps[-1][2], LIMIT) if steps else 0
        shapes += [piece(seat, left + 24, top), meter(wounds, LIMIT, left + 44, top - 9, 180, 18)]
        for place, (turn, met, after) in enumerate(steps):
            x, y = left + 25 + place % 8 * 26, top + 30 + place // 8 * 26
            shapes.append(icon("skull" if after >= LIMIT else met, x, y, 23))
            rows.append((str(seat + 1), str(turn), say(MET[met]), str(after)))
    winner, caption = 2 - trial.outcome, ""
    if upto == steps_in(trial):
        died = any(after >= LIMIT for hunt in trial.hunts for _, _, after in hunt)
        caption = (
            say("Player {seat} wins on turn {turn}: the other died.", seat=winner, turn=upto)
            if died
            else say("Player {seat} finishes first, on turn {turn}.", seat=winner, turn=upto)
        )
    head = (say("Who"), say("On turn"), say("What was met"), say("Wounds so far"))
    return SvgChart((portrait(box, title, caption, *shapes),), DataTable(title, head, rows))
