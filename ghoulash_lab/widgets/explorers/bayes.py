"""What a declined challenge tells you: Bayes's rule as a hundred hands, sorted into boxes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import floor
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.odds.typed import Typed
from ghoulash_lab.language import marked, say
from ghoulash_lab.probability import Chance, Weights
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.numerals import percent, whole
from ghoulash_lab.provenance import Assumption, Provenance
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.charts import Box, DataTable, Reading, SvgChart, card, under
from ghoulash_lab.scene.model import Group, Layer, Offer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.widgets.explorers.chances import chance_reading, in_full
from ghoulash_lab.widgets.explorers.controls import Choice, Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, column, stage
from ghoulash_lab.widgets.explorers.parts import HIDDEN

HANDS = 100
DECLINES = {"holder_declines": 20, "other_declines": 90}
STEPS = {
    "prior": marked("1. The hands"),
    "evidence": marked("2. Who declines"),
    "posterior": marked("3. They declined"),
}
KINDS = {True: marked("Can stop you"), False: marked("Cannot stop you")}
DEEDS = {True: marked("Declines"), False: marked("Challenges")}
# Whether the hand can stop you, and whether its holder declines.
Case = tuple[bool, bool]


@dataclass(frozen=True)
class Rival:
    """The opponent's hands, by the points that their best cards take off."""

    hands: Weights
    assumed: tuple[Assumption, ...]


def _rival(game: Any = None, opponent: object = None) -> Rival:
    options: dict[str, object] = {} if opponent is None else {"opponents": [opponent]}
    if game is not None:
        options["game"] = catalog.game(game)
    position = Typed("explore", (), options)
    if not position.challenge.possible or not max(position.challenge.law(0).ways):
        raise OptionError(say("Nobody can challenge in this game, so declining tells you nothing."))
    position.reach.refuse_rules(position.every("setup", "turn-start", "turn-end"), {"challenge"})
    deck, *sizes = position.hands_assumed()
    if name := (rival := position.challenge.opponents[0]).name:
        cards = rival.draws[0].deck.in_words()
        deck = replace(deck, text=marked("{who}'s deck, with {cards}", who=name, cards=cards))
    return Rival(position.challenge.law(0), (deck, *sizes))


@dataclass(frozen=True)
class Update:
    """The chance that the opponent can stop you, before and after they decline."""

    prior: Chance
    declined: Chance
    posterior: Chance

    def __repr__(self) -> str:
        return f"Update({percent(self.prior.exact)} to {percent(self.posterior.exact)})"


def _cases(hands: Weights, values: Values) -> dict[Case, Fraction]:
    prior = hands.chance(Band(values["points"], None))
    cases: dict[Case, Fraction] = {}
    for can, chance, name in (
        (True, prior, "holder_declines"),
        (False, 1 - prior, "other_declines"),
    ):
        declines = Fraction(values[name], 100)
        cases |= {(can, True): chance * declines, (can, False): chance * (1 - declines)}
    return cases


def _rounded(cases: Mapping[Case, Fraction]) -> dict[Case, int]:
    """Whole hands. The columns are rounded first, so that they keep their size at each step."""

    def nearest(chance: Fraction, among: int) -> int:
        return floor(chance * among + Fraction(1, 2))

    holders = nearest(cases[True, True] + cases[True, False], HANDS)
    counts: dict[Case, int] = {}
    for can, among in ((True, holders), (False, HANDS - holders)):
        declining = among and nearest(
            cases[can, True] / (cases[can, True] + cases[can, False]), among
        )
        counts |= {(can, True): declining, (can, False): among - declining}
    return counts


def _show(rival: Rival, values: Values) -> Display:
    cases, step = _cases(rival.hands, values), list(STEPS).index(values["step"])
    prior, declined = cases[True, True] + cases[True, False], cases[True, True] + cases[False, True]
    if not declined:
        raise OptionError(say("Nobody would ever decline. Keep one of the two shares above 0."))
    answer = Update(Chance(prior), Chance(declined), Chance(cases[True, True] / declined))
    counts = _rounded(cases)
    if charts.narrow():
        box, top, rest = column(3, 500)
    else:
        box = stage(506)
        top, rest = box.rows(62, 432)
    figures = [
        chance_reading(say("Can stop you, beforehand"), prior),
        chance_reading(say("Declines"), declined),
        chance_reading(say("Can stop you, having declined"), answer.posterior.exact, "danger"),
    ]
    figures[step + 1 :] = [Reading(figure.title, HIDDEN) for figure in figures[step + 1 :]]
    both, holders = counts[True, True], counts[True, True] + counts[True, False]
    quiet = both + counts[False, True]
    findings = (
        say(
            "About {holders} of {hands} hands can take off {points} or more.",
            hands=HANDS,
            holders=holders,
            points=values["points"],
        ),
        say("About {quiet} of the {hands} decline to challenge.", quiet=quiet, hands=HANDS),
        say(
            "Of the {quiet} who decline, about {both} could have stopped you.",
            quiet=quiet,
            both=both,
        ),
    )
    model = say(
        "an opponent with a fresh hand declines {holder}% of the time if it can stop you, and "
        "{other}% if not",
        holder=values["holder_declines"],
        other=values["other_declines"],
    )
    usual = all(values[name] == share for name, share in DECLINES.items())
    assumed = (
        Assumption(model, Provenance.STAND_IN if usual else Provenance.YOURS),
        *rival.assumed,
    )
    onward = say("Next step") if step + 1 < len(STEPS) else say("Back to the hands")
    offer = Offer(onward, list(STEPS)[(step + 1) % len(STEPS)], shortcut="n", primary=True)
    drawn = [charts.readings(top, figures), _array(rest, cases, counts, step, rival.hands.total)]
    return Display.of(box, findings[step], drawn, answer, assumed, offers=[offer])


def _array(
    box: Box, cases: Mapping[Case, Fraction], counts: Mapping[Case, int], step: int, hands: int
) -> SvgChart:
    title = say("{hands} hands that the opponent might hold, in round numbers", hands=HANDS)
    sprites, rows = [card(box, title)], []
    for can, half in zip(KINDS, under(box, title).inset(12, 36, 12, 10).columns(1, 1), strict=True):
        places = dict(zip(DEEDS, half.rows(1, 1), strict=True)) if step else {True: half}
        number = 0
        for declines, place in places.items():
            among = [(can, declines)] if step else [(can, deed) for deed in DEEDS]
            count, chance = sum(counts[c] for c in among), sum(cases[c] for c in among)
            name = " · ".join([say(KINDS[can]), *[say(DEEDS[declines])] * bool(step)])
            opacity, kept = 0.2 if step == 2 and not declines else 1, step == 2 and declines
            shapes = (
                place.rect(Paint("paper", "gold" if kept else "line", 3 if kept else 1), 8),
                *_heading(place, name, count),
            )
            faded = (Group(shapes, opacity=max(opacity, 0.45)),)
            sprites.append(Sprite(f"case {can} {declines}", faded, Layer.CELLS))
            sprites += _hands(place, can, range(number, number + count), opacity)
            number += count
            rows.append(
                (
                    name,
                    str(count),
                    in_full(chance),
                    whole(round(chance * hands)),
                )
            )
    every = say("Of all {hands} hands", hands=whole(hands))
    head = (say("Case"), say("Of {hands}", hands=HANDS), say("Exact chance"), every)
    return SvgChart(tuple(sprites), DataTable(title, head, rows))


def _heading(place: Box, name: str, count: int) -> Iterator[Shape]:
    if charts.narrow():
        for n, line in enumerate(name.split(" · ")):
            yield Text(place.x + 8, place.y + 19 + 19 * n, line, 13, bold=True)
        yield Text(place.right - 8, place.y + 40, str(count), 21, bold=True, anchor="end")
    else:
        yield Text(place.x + 10, place.y + 23, name, 15, bold=True, fit=place.width - 50)
        yield Text(place.right - 10, place.y + 25, str(count), 21, bold=True, anchor="end")


def _hands(place: Box, can: bool, numbers: range, opacity: float) -> Iterator[Sprite]:
    """Each keeps its key from step to step, and so glides to its new box."""
    paint = Paint("danger") if can else Paint("panel", "muted", 1.5)
    shapes: list[Shape]
    if charts.narrow():
        shapes, size = [Rect(-6, -7, 12, 14, paint, 2)], 13
        in_a_row, left, top, across, down = 10, 14, 55, 14.9, 16
    else:
        shapes, size = [Rect(-8, -9.5, 16, 19, paint, 3)], 15
        in_a_row, left, top, across, down = 15, 21, 44, 21.4, 22
    if can:
        shapes.append(Text(0, 5, "!", size, "on-seat", True, "middle"))
    for index, number in enumerate(numbers):
        row, seat = divmod(index, in_a_row)
        at = round(place.x + left + seat * across), place.y + top + row * down
        art = (Group(tuple(shapes), opacity=opacity),)
        yield Sprite(f"hand {can} {number}", art, Layer.TOKENS, *at, route=(at,))


def _exhibit(**box: Any) -> Exhibit:
    rival, model = _rival(**box), marked("How often they decline, in %")
    most, needed = max(rival.hands.ways), marked("What it takes to stop you")
    labels = marked("If they can"), marked("If they cannot")
    return Exhibit(
        "bayes",
        marked("A declined challenge"),
        [
            Choice("step", marked("Step by step"), "prior", STEPS),
            Slider("points", marked("Points"), min(4, most), 1, most, group=needed),
            *(
                Slider(name, label, share, 0, 100, group=model)
                for label, (name, share) in zip(labels, DECLINES.items(), strict=True)
            ),
        ],
        partial(_show, rival),
        lambda values, action: {"step": action},
        marked("Keys: Tab and arrows; N for the next step."),
        lesson=True,
        fixed=("game", "opponent"),
        refit=_exhibit,
    )


EXHIBIT = _exhibit()
