"""The shots of one battle as a probability tree. Click a miss to suppose that it has happened."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from ghoulash_lab.games.paper.odds.weak_spot import weak_spot
from ghoulash_lab.language import counted, figure, marked, say
from ghoulash_lab.scene import charts, curves
from ghoulash_lab.scene.charts import (
    Axis,
    Box,
    Categories,
    DataTable,
    Reading,
    SvgChart,
    aside,
    card,
)
from ghoulash_lab.scene.model import (
    Circle,
    Group,
    Layer,
    Offer,
    Paint,
    Path,
    Point,
    Shape,
    Sprite,
    Text,
)
from ghoulash_lab.widgets.explorers.chances import chance_reading, chance_series, exactly, in_full
from ghoulash_lab.widgets.explorers.controls import Choice, Slider, Values
from ghoulash_lab.widgets.explorers.exhibit import Display, Exhibit, column, stage
from ghoulash_lab.widgets.explorers.parts import EXACT, HIDDEN, ZONES, area_offer

SHOOTERS = {"careful": marked("Never repeats"), "forgetful": marked("Forgetful")}
SHOTS = range(1, ZONES + 1)
RADIUS = 24
NARROW_PITCH = 80


def _hits(values: Values, shot: int) -> Fraction:
    """The chance that a shot hits, if it is fired."""
    return Fraction(1, ZONES if values["shooter"] == "forgetful" else ZONES - shot + 1)


def _branches(values: Values, shot: int, missed: int) -> list[Fraction]:
    """The chances on the way from `missed` misses to a hit with this shot."""
    return [*(1 - _hits(values, n) for n in range(missed + 1, shot)), _hits(values, shot)]


def _ends(values: Values, shot: int, missed: int) -> Fraction:
    return prod(_branches(values, shot, missed), start=Fraction(shot > missed))


def _written(values: Values, chance: Fraction) -> str:
    return str(chance) if values["exact"] else HIDDEN


def _product(values: Values, shot: int, missed: int) -> str:
    factors = [_written(values, chance) for chance in _branches(values, shot, missed)]
    total = _written(values, _ends(values, shot, missed))
    return f"{' × '.join(factors)} = {total}" if len(factors) > 1 else total


def _show(values: Values) -> Display:
    missed, shot, exact = values["missed"], values["shot"], values["exact"]
    answer = weak_spot(missed=list(SHOTS[:missed]), forgetful=values["shooter"] == "forgetful")
    if charts.narrow():
        box, top, middle, lower = column(3, 632 if values["shooter"] == "forgetful" else 552, 220)
    else:
        box = stage(510)
        top, middle, lower = box.rows(62, 256, 172)
    figures = [
        chance_reading(say("Shot {shot} hits, if it is fired", shot=shot), _hits(values, shot)),
        chance_reading(say("It ends there, from the start"), _ends(values, shot, 0)),
        Reading(
            say("Mean wounds still to come"),
            figure(f"{float(answer.mean()):g}"),
            exactly(answer.mean()),
        ),
    ]
    if not exact:
        figures = [Reading(figure.title, HIDDEN) for figure in figures]
    product = _product(values, shot, missed)
    finding = say("The battle ends with shot {shot}: {product}", shot=shot, product=product)
    if missed:
        finding = say(
            "Given {misses}, the battle ends with shot {shot}: {product}",
            misses=counted(missed, "miss", "misses"),
            shot=shot,
            product=product,
        )
    tree, offers = _tree(middle, values)
    drawn = [charts.readings(top, figures), tree, _endings(lower, values)]
    return Display.of(box, finding, drawn, answer, answer.assumptions, offers=offers)


def _endings(box: Box, values: Values) -> SvgChart:
    def spread(missed: int) -> list[Fraction]:
        ends = [_ends(values, shot, missed) for shot in SHOTS]
        return [*ends, 1 - sum(ends, Fraction(0))] if values["exact"] else []

    series = [
        chance_series(say("Given the misses"), spread(values["missed"]), labelled=True),
        chance_series(say("From the start"), spread(0), "ink", dashed=True),
    ]
    across = Categories(say("Shot"), [*map(str, SHOTS), f"{ZONES + 1}+"])
    title = say("The shot that ends the battle")
    if not values["exact"]:
        title = say("The shot that ends the battle: hidden until you show the exact answer")
    return charts.bars(box, title, across, Axis(high=0.4, step=0.2), series)


def _tree(box: Box, values: Values) -> tuple[SvgChart, list[Offer]]:
    """Misses run along the top, and from each a hit drops to a leaf. The narrow form runs down."""
    missed, followed = values["missed"], values["shot"]
    endless = values["shooter"] == "forgetful"
    pitch = (box.width - 84) / (ZONES if endless else ZONES - 0.5)
    note = say("Pick a miss to suppose it, or a hit to follow its path.")
    title = say("The tree of shots")
    sprites = [card(box, title, *aside(box, note))]
    offers, rows = [], []
    for shot in SHOTS:
        node: Point
        if charts.narrow():
            node = box.x + 76, box.y + 108 + NARROW_PITCH * (shot - 1)
            leaf, onward = (box.x + 200, node[1]), (node[0], node[1] + NARROW_PITCH)
            by_hit, by_miss, foot = (0, -10), (-26, 6), (leaf[0] + 88, leaf[1] - 3)
        else:
            node = round(box.x + 42 + pitch * (shot - 1)), box.y + 78
            leaf = round(node[0] + pitch / 2), box.y + 180
            onward = round(node[0] + pitch), node[1]
            by_hit, by_miss, foot = (26, 4), (0, -11), (leaf[0], leaf[1] + 43)
        hit, live = _hits(values, shot), shot > missed
        total = _written(values, _ends(values, shot, missed))
        shapes = [*_branch(node, leaf, _written(values, hit), shot == followed, *by_hit)]
        shapes += _node(leaf, say("hit"), "goo", "outline", shot == followed)
        shapes.append(Text(*foot, total, 17, bold=True, anchor="middle"))
        ending = say("shot {shot}", shot=shot)
        shapes.append(Text(foot[0], foot[1] + 19, ending, 14, "muted", anchor="middle"))
        if hit < 1:
            on_path = missed < shot < followed
            shapes += _branch(node, onward, _written(values, 1 - hit), on_path, *by_miss)
        if endless and shot == ZONES:
            shapes += _node(onward, "…", "paper", "ink", False)
        here = shot == missed + 1
        word = say("miss") if shot > 1 else say("start")
        shapes += _node(node, word, "ink" if here else "paper", "panel" if here else "ink", here)
        faded = Group(tuple(shapes), opacity=1 if live else 0.3)
        sprites.append(Sprite(f"shot {shot}", (faded,), Layer.TOKENS))
        supposing = say("Suppose {misses}", misses=counted(shot - 1, "miss", "misses"))
        offers.append(area_offer(supposing, f"missed {shot - 1}", _around(node)))
        following = say("Follow the path to a hit with shot {shot}", shot=shot)
        offers.append(area_offer(following, f"shot {shot}", _around(leaf)))
        chance = in_full(hit) if values["exact"] else HIDDEN
        rows.append((str(shot), chance, _product(values, shot, missed) if live else total))
    head = (say("Shot"), say("It hits, if it is fired"), say("The battle ends with it"))
    return SvgChart(tuple(sprites), DataTable(title, head, rows)), offers


def _around(point: Point) -> Box:
    return Box(point[0] - 40, point[1] - 40, 80, 80)


def _branch(
    start: Point, end: Point, words: str, lit: bool, right: float, down: float
) -> Iterator[Shape]:
    """It stops at the rim of the node that it leads to, which another sprite draws."""
    across, drop = end[0] - start[0], end[1] - start[1]
    part = 1 - (RADIUS + 3) / (across**2 + drop**2) ** 0.5
    tip = round(start[0] + across * part, 1), round(start[1] + drop * part, 1)
    yield Path(curves.line([start, tip]), Paint("", "gold" if lit else "muted", 6 if lit else 2))
    x, y = start[0] + across / 2 + right, start[1] + drop / 2 + down
    yield Text(x, y, words, 17, "gold" if lit else "ink", lit, "middle")


def _node(at: Point, word: str, fill: str, ink: str, lit: bool) -> Iterator[Shape]:
    yield Circle(*at, RADIUS, Paint(fill, "gold" if lit else "muted", 4 if lit else 1.5))
    yield Text(at[0], at[1] + 5, word, 14 if len(word) < 6 else 12, ink, True, "middle")


def _act(values: Values, action: str) -> Values:
    name, number = action.split()
    if name == "shot":
        return {"shot": int(number), "missed": min(values["missed"], int(number) - 1)}
    return {"missed": int(number)}


class Later(Slider):
    """A shot that is still to be fired."""

    def checked(self, value: object, earlier: Values) -> int:
        return Slider(self.name, "", 0, earlier["missed"] + 1, self.high).checked(value, earlier)

    def eased(self, value: object, earlier: Values) -> int:
        return max(super().eased(value, earlier), int(earlier["missed"]) + 1)


EXHIBIT = Exhibit(
    "tree",
    marked("The tree of shots"),
    [
        Choice("shooter", marked("The shooter"), "careful", SHOOTERS),
        Slider("missed", marked("Known misses"), 0, 0, ZONES - 1, group=marked("The path")),
        Later("shot", marked("Hit with shot"), 3, 1, ZONES, group=marked("The path")),
        EXACT,
    ],
    _show,
    _act,
    marked("Keys: Tab, arrows and Enter."),
    lesson=True,
)
