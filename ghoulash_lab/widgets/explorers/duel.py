"""Hide the weak spot from a bot that learns your habits, or shoot at the one that it hides."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, islice
from random import Random
from typing import Any

from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError, shown, whole_number
from ghoulash_lab.games.paper import codes
from ghoulash_lab.games.paper.habits import Habits, firing_order, hiding_place
from ghoulash_lab.language import counted, figure, marked, say
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import (
    Axis,
    Box,
    Categories,
    DataTable,
    Plot,
    Reading,
    Scale,
    Series,
    SvgChart,
    card,
)
from ghoulash_lab.scene.model import Layer, Offer, Paint, Scene, Sprite
from ghoulash_lab.widgets.explorers import parts
from ghoulash_lab.widgets.explorers.chances import short
from ghoulash_lab.widgets.explorers.controls import Choice, Count, Held, Secret, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, column, stage
from ghoulash_lab.widgets.explorers.parts import ZONES, Z, draw_battle, ways_to_total

FAIR = Fraction(ZONES - 1, 2)
SIDES = {"hider": marked("Hide the weak spot"), "shooter": marked("Shoot")}
LENGTHS = (12, 30, 60)
NUMBERS = range(1, ZONES + 1)
SHOT_MS = 230
# The bot names a habit once its trust in your being random has fallen this low.
SUSPICIOUS = 0.05
HABITS = {
    "favourite": marked("You have favourite zones."),
    "place": marked("You keep to the same zones at the same point."),
    "step": marked("You move on by the same step."),
    "favourite then step": marked("You have favourite zones, and favourite steps."),
    "successor": marked("Your last choice gives away your next."),
    "age": marked("You go by how long ago you chose a zone."),
    "echo": marked("You react to what it did last."),
}


@dataclass(frozen=True)
class Duel:
    """All that the student has seen. It never holds what the bot will do next."""

    side: str
    # The shots of each finished battle. The last of each found the weak spot.
    battles: tuple[tuple[int, ...], ...]
    # The student's misses in a battle that is still on.
    shots: tuple[int, ...]
    habits: Habits = field(compare=False)

    @property
    def choices(self) -> list[int]:
        """The student's weak spots, or first shots."""
        return [shots[-1 if self.side == "hider" else 0] for shots in self.battles]

    @property
    def code(self) -> str:
        """The choices, to paste into the class's pool."""
        return codes.encode(self.choices) if self.battles else ""

    @property
    def misses(self) -> int:
        return sum(len(shots) - 1 for shots in self.battles)

    @property
    def lead(self) -> Fraction:
        """How many misses better than fair play the student has done."""
        return (self.misses - FAIR * len(self.battles)) * (1 if self.side == "hider" else -1)

    @property
    def by_luck(self) -> Chance:
        """The chance that a player who chose by rolling a die would do as well or better."""
        ways = ways_to_total(len(self.battles))
        good = ways[self.misses :] if self.side == "hider" else ways[: self.misses + 1]
        return Chance(Fraction(sum(good), sum(ways)))

    def __repr__(self) -> str:
        played = how_many(len(self.battles), "battle")
        return f"Duel({self.side}, {played}, lead {float(self.lead):+g})"


def _play_out(side: str, choices: Sequence[int], seed: int, most: int) -> Duel:
    """The bot plans each battle from the earlier ones alone, before the choice is read."""
    habits, battles, left = Habits(ZONES), list[tuple[int, ...]](), iter(choices)
    shots: list[int] = []
    while len(battles) < most:
        rng = Random(stream_seed(seed, "duel", len(battles)))
        if side == "hider":
            order = firing_order(habits, rng)
            if (spot := next(left, None)) is None:
                break
            shots = order[: order.index(spot) + 1]
            habits.watch([spot], other=shots[0])
        else:
            spot = hiding_place(habits, rng)
            while spot not in shots and (shot := next(left, None)):
                if shot in shots:
                    raise OptionError(
                        f"In choices, zone {shot} is fired at twice in battle {len(battles) + 1}. "
                        "Name an untried zone."
                    )
                shots.append(shot)
            if spot not in shots:
                break
            habits.watch(shots, other=spot)
        battles.append(tuple(shots))
        shots = []
    if next(left, None):
        raise OptionError(f"choices goes on after the last of {most} battles. Raise battles.")
    return Duel(side, tuple(battles), tuple(shots), habits)


def _duel(values: Values) -> Duel:
    seed = parts.seed_of(values)
    return _play_out(values["side"], values["choices"], seed, values["battles"])


def _layout() -> list[Box]:
    if charts.narrow():
        return column(3, 412, 230, 182, 150)
    box = stage(486)
    top, rest = box.rows(62, 412)
    side, plots = rest.columns(parts.PORTRAIT, rest.width - parts.PORTRAIT - 8)
    upper, lower = plots.rows(222, 182)
    return [box, top, side, upper, *lower.columns(1, 1)]


def _show(values: Values) -> Display:
    duel, most = _duel(values), values["battles"]
    box, top, side, upper, left, right = _layout()
    played, lead = len(duel.battles), float(duel.lead)
    figures = [
        Reading(say("Battles"), f"{played} / {most}"),
        Reading(
            say("The bot's misses a battle")
            if duel.side == "hider"
            else say("Your misses a battle"),
            figure(f"{duel.misses / played:.2f}") if played else "–",
            say("fair play: {mean}", mean=FAIR),
        ),
        Reading(
            say("Your lead on fair play"),
            figure(f"{lead:+g}"),
            "",
            "danger" if lead < 0 else "accent",
        ),
    ]
    drawn = [charts.readings(top, figures), _arena(side, duel, most), _score(upper, duel, most)]
    drawn += [_chosen(left, duel, most), _noticed(right, duel)]
    display = Display.of(box, _finding(duel, most), drawn, duel, offers=_offers(side, duel, most))
    return replace(display, code=(say("Your code, for the class"), duel.code))


def _finding(duel: Duel, most: int) -> str:
    if len(duel.battles) == most:
        luck, margin = short(duel.by_luck.exact), figure(f"{abs(float(duel.lead)):g}")
        verdict = say("You win by {margin}!", margin=margin) if duel.lead else say("It is a draw.")
        if duel.lead < 0:
            verdict = say("The bot wins by {margin}.", margin=margin)
        return f"{verdict} {say('A die would do as well or better in {luck} of duels.', luck=luck)}"
    if duel.side == "hider":
        return say("The bot has fixed its order of fire. Hide where it will look last.")
    return say("The bot has hidden the weak spot. Find it in as few shots as you can.")


def _arena(box: Box, duel: Duel, most: int) -> SvgChart:
    played = len(duel.battles)
    if duel.shots or not played:
        title = say("Battle {number}", number=played + 1)
        return draw_battle(box, title, duel.shots, 0, say("Choose a zone."))
    title, shots = say("Battle {number}", number=played), duel.battles[-1]
    if played < most:
        return draw_battle(box, title, shots, shots[-1], say("Choose a zone for the next battle."))
    arena, place = draw_battle(box, title, shots, shots[-1]), _restart(box)
    words = parts.paragraph(place, place.y + 28, say("New duel"), 18, "outline")
    button = Sprite("new duel", (place.rect(Paint("goo"), 9), *words), Layer.MARKS)
    return replace(arena, sprites=(*arena.sprites, button))


def _restart(box: Box) -> Box:
    return Box(box.x + 8, box.bottom - 52, box.width - 16, 45)


def _score(box: Box, duel: Duel, most: int) -> SvgChart:
    gains = [float(replace(duel, battles=(shots,)).lead) for shots in duel.battles]
    leads = list(accumulate(gains, initial=0.0))
    rows = [
        (str(number), " ".join(map(str, shots)), figure(f"{leads[number]:+g}"))
        for number, shots in enumerate(duel.battles, 1)
    ]
    head = (say("Battle"), say("Zones fired at"), say("Your lead on fair play"))
    luck = [Z * math.sqrt(n * (ZONES**2 - 1) / 12) for n in range(most + 1)]
    reach = 10 * math.ceil(max(luck[-1], *map(abs, leads)) / 10)
    plot = Plot(
        box,
        DataTable(say("Finish above 0 to win"), head, rows),
        Scale({n: str(n) for n in range(0, most + 1, most // 6)}, say("Battles")),
        Scale({-reach: f"−{reach}", 0: "0", reach: f"+{reach}"}),
        say("A die stays in the band about 95% of the time."),
    )
    band = plot.band([(n, -half, half) for n, half in enumerate(luck)])
    colour = "danger" if duel.lead < 0 else "accent"
    return plot.chart(band, plot.level(0), *plot.track(list(enumerate(leads)), colour))


def _chosen(box: Box, duel: Duel, most: int) -> SvgChart:
    counts = [duel.choices.count(zone) for zone in NUMBERS]
    texts = list(map(str, counts))
    title = say("Your weak spots") if duel.side == "hider" else say("Your first shots")
    series = [Series(say("Times chosen"), counts, texts, texts, "seat-0")]
    across, up = (
        Categories(say("Zone"), list(map(str, NUMBERS))),
        Axis("", most / 2, most / 2, "{:g}"),
    )
    return charts.bars(box, title, across, up, series)


def _noticed(box: Box, duel: Duel) -> SvgChart:
    """Only the kind of habit. The bot's forecast would give away its plan."""
    habits, title = duel.habits, say("The bot has noticed")
    words = say("No habit so far. It is watching.")
    if habits.randomness < SUSPICIOUS:
        words = say(HABITS[habits.likeliest()])
    belief = say("Its belief that you are random: {chance}", chance=short(habits.randomness))
    inner = box.inset(6, 0, 6, 0)
    shapes = parts.paragraph(inner, box.y + 58, words, 17, "ink")
    shapes += parts.paragraph(inner, box.bottom - 36, belief, 14, "muted")
    sprite = replace(card(box, title, *shapes), label=f"{words} {belief}")
    return SvgChart((sprite,), DataTable(title, (title,), [(words,), (belief,)]))


def _offers(box: Box, duel: Duel, most: int) -> Iterator[Offer]:
    over = len(duel.battles) == most
    if over:
        # Far from the zones and their buttons, so that one tap too many cannot lose the code.
        yield replace(parts.area_offer(say("New duel"), "new", _restart(box)), shortcut="n")
    for zone in sorted(parts.zones_in(box), key=lambda zone: zone.number):
        number, tried = str(zone.number), over or zone.number in duel.shots
        # A tried zone keeps its button, so that no other slides under a finger.
        yield Offer("×" if tried else number, "stay" if tried else number, primary=not tried)
        if not tried:
            hiding = duel.side == "hider"
            label = (
                say("Hide in zone {zone}", zone=number)
                if hiding
                else say("Fire at zone {zone}", zone=number)
            )
            yield Offer(label, number, outline=zone.outline, centre=zone.centre, shortcut=number)


def _act(values: Values, action: str) -> Values:
    if action == "new":
        return {"choices": ()}
    return {} if action == "stay" else {"choices": (*values["choices"], int(action))}


def _film(before: Values, after: Values) -> Iterator[tuple[Scene, int]]:
    """The bot's shots one at a time, while the score waits."""
    if after["side"] == "hider" and after["choices"]:
        scene, battles = _show(before).scene, _duel(after).battles
        ours = ("portrait", "ghoul", *(f"zone {zone}" for zone in NUMBERS))
        others = [sprite for sprite in scene.sprites if sprite.key not in ours]
        side, shots = _layout()[2], battles[-1]
        title = say("Battle {number}", number=len(battles))
        for fired in range(len(shots)):
            arena = draw_battle(side, title, shots[:fired], shots[-1])
            yield replace(scene, sprites=(*others, *arena.sprites)), SHOT_MS


def _read_choices(given: Any) -> tuple[int, ...]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | set | dict):
        raise OptionError(f"choices must be a list of zones, such as [3, 1], not {shown(given)}.")
    listed = islice(given, max(LENGTHS) * ZONES + 1) if getattr(given, "ndim", 1) else [given]
    return tuple(whole_number("A zone in choices", zone, 1, ZONES) for zone in listed)


class Choices(Held):
    """A change of side or seed, or fewer battles than were begun, starts a new duel."""

    def carried(self, before: Values, earlier: Values) -> Any:
        duel, same = _duel(before), all(before[name] == earlier[name] for name in ("side", "seed"))
        begun = len(duel.battles) + bool(duel.shots)
        return before[self.name] if same and begun <= earlier["battles"] else ()


def _lost(before: Values, after: Values) -> str:
    made = before["choices"]
    same = all(before[name] == after[name] for name in ("side", "seed", "secret"))
    if (same and after["choices"][: len(made)] == made) or not (duel := _duel(before)).battles:
        return ""
    return say(
        "{battles}, with the code {code}",
        battles=counted(len(duel.battles), "battle"),
        code=duel.code,
    )


EXHIBIT = Exhibit(
    "duel",
    marked("Duel the learning bot"),
    [
        Choice("side", marked("Your side"), "hider", SIDES),
        Count("battles", marked("Battles"), 30, LENGTHS),
        parts.seed_control(None),
        Choices("choices", "", (), _read_choices),
        Secret("secret", "", None, lambda values: not values["choices"]),
    ],
    _show,
    _act,
    marked("Keys: a zone's number chooses it."),
    lesson=True,
    docked=False,
    film=_film,
    lost=_lost,
)
