"""House Hunter on paper: a chart of our own design for each player, and the rules in brief."""

from collections.abc import Iterator
from html import escape
from math import ceil, sqrt
from os import PathLike

from ghoulash_lab import catalog
from ghoulash_lab.classroom.pages import Markup, Printable, tag
from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.options import Mark, Scenario
from ghoulash_lab.language import counted, say, speaking
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.panels import BODY

# What one page has room for.
MAX_GHOULS = 40
MAX_BOXES = 30
_MOST_METERS = 12

_CELL = 40
_INKED = 'fill="none" stroke="#111" stroke-linecap="round"'


def charts(game: catalog.GameLike = "house-hunter", *, lang: str = "en") -> "Charts":
    """Two pages for each player, drawn from the game's own map and options.

    >>> charts()
    Charts(House Hunter)
    """
    rules = catalog.game(game)
    if not isinstance(rules, HouseHunter):
        raise OptionError(f"There are no paper charts for {rules.id!r}. Use 'house-hunter'.")
    scenario = rules.scenario
    whole_number("To fit a page, ghouls", scenario.briefing[Mark.GHOUL], 1, MAX_GHOULS)
    whole_number("To fit a page, wound_limit", scenario.wound_limit, 1, MAX_BOXES)
    with speaking(lang):
        return Charts(rules, *[game] if isinstance(game, str | PathLike) else [])


class Charts(Printable):
    def __init__(self, game: HouseHunter, *inputs: FilePath) -> None:
        super().__init__(*inputs)
        self._facts, self._scenario = game.facts, game.scenario

    def __repr__(self) -> str:
        return f"Charts({self._title()})"

    def _title(self) -> str:
        return self._facts.text("title")

    def _pages(self) -> Iterator[Markup]:
        halves = self._hunting(), tag("div.fold", say("Fold here")), self._hiding()
        yield tag(
            "article.page", self._heading(say("One chart for each player")), *halves, self._footer()
        )
        brief = _rules_in_brief(self._scenario).items()
        rules = (part for title, text in brief for part in (tag("h2", title), tag("p", text)))
        yield tag(
            "article.page",
            self._heading(say("The rules in brief")),
            tag("div.how", *rules),
            self._footer(),
        )

    def _heading(self, what: str) -> Markup:
        return tag("header", tag("h1", self._title()), tag("p.over", f"GHOULASH · {what}"))

    def _footer(self) -> Markup:
        notes = [say("GHOULASH is a game by Mike Suchcicki. This chart is unofficial.")]
        if self._facts.need("map").provenance is Provenance.STAND_IN:
            notes.append(say("Its walls are a stand-in for the printed ones."))
        return tag("footer", " ".join(notes))

    def _half(self, title: str, note: str, *beside: Markup) -> Markup:
        plan = _floor_plan(self._scenario.grid, self._scenario.starts, title)
        chart = tag("div", tag("h2", title, " ", tag("span", note)), plan)
        return tag("div.halves", chart, tag("div", *beside))

    def _hunting(self) -> Markup:
        scenario = self._scenario
        meters = min(scenario.briefing[Mark.KIT] + 1, _MOST_METERS)
        return self._half(
            say("Movement chart"),
            say("Draw your way. Start in a ringed room."),
            tag("h2", say("Wound meters")),
            _wound_meters(meters, scenario.wound_limit),
            tag("h2", say("Ghouls destroyed")),
            tag("div.tally", *[tag("i")] * scenario.goal),
            tag("p.small", say("Cross a box for each wound. After a kit, start the next meter.")),
        )

    def _hiding(self) -> Markup:
        briefing = self._scenario.briefing
        things = {
            "G": counted(briefing[Mark.GHOUL], "Ghoul"),
            "+": counted(briefing[Mark.KIT], "First-Aid Kit"),
            "O": counted(briefing[Mark.HOLE], "Hole"),
            "X": counted(briefing[Mark.DEBRIS], "Debris", "Debris"),
        }
        ghouls = briefing[Mark.GHOUL]
        across = max(3, ceil(sqrt(ghouls * 3 / 4)))
        figures = _ghoul_figure(self._scenario.zones) * ghouls
        return self._half(
            say("Obstacle chart"),
            say("Keep this half secret."),
            tag("h2", say("Hide, one to a room")),
            tag(
                "div.briefing",
                *(p for s, n in things.items() for p in (tag("b", s), tag("span", n))),
            ),
            tag("h2", say("Ring a weak spot for each battle")),
            Markup(f'<div class="sheet-figures" style="--across:{across}">{figures}</div>'),
        )


def _rules_in_brief(scenario: Scenario) -> dict[str, str]:
    """Each rule under its heading, in the order of the page."""
    return {
        say("How to win"): say(
            "Two play. Each hides things in a house, and searches the other's. You win when "
            "you have destroyed {ghouls}, or when your opponent fills a meter with {wounds}.",
            ghouls=counted(scenario.goal, "Ghoul"),
            wounds=counted(scenario.wound_limit, "wound"),
        ),
        say("Before you start"): " ".join(_preparation(scenario)),
        say("On your turn"): say(
            "Call out rooms one at a time, passing through the doors in the walls. Your very "
            "first room is one of these: {starts}. Your opponent follows on their obstacle "
            "chart, and stops you as soon as a room holds something. Deal with it, and your "
            "turn ends.",
            starts=", ".join(map(str, scenario.starts)),
        ),
        say("G: a Ghoul"): say(
            "Your opponent secretly rings one zone on a fresh figure: that is the weak spot. "
            "Call zones from 1 to {zones} until you hit it. Each miss costs {wounds}, and the "
            "hit costs none. The Ghoul is then destroyed, and its room is empty.",
            zones=scenario.zones,
            wounds=counted(scenario.wounds_per_miss, "wound"),
        ),
        say("+: a First-Aid Kit"): " ".join(_kit_rules(scenario)),
        say("O: a Hole"): say(
            "You lose {turns}. The Hole stays, and catches you whenever you enter its room.",
            turns=counted(scenario.hole_turns, "turn"),
        ),
        say("X: Debris"): say(
            "You take {wounds}. The Debris stays, and hurts whenever you enter its room.",
            wounds=counted(scenario.debris_wounds, "wound"),
        ),
        say("Keep your charts"): say(
            "The weak spots that you ringed are data. Pool them with the class, and find out "
            "whether people choose at random."
        ),
    }


def _preparation(scenario: Scenario) -> Iterator[str]:
    yield say(
        "Fold your chart along the dashes. In secret, draw everything in the list on your "
        "obstacle chart, one thing to a room. Toss a coin to see who goes first."
    )
    for player, (wounds, turns) in enumerate(scenario.handicaps, 1):
        if wounds:
            yield say("Player {n} starts with {wounds}.", n=player, wounds=counted(wounds, "wound"))
        if turns:
            yield say("Player {n} first loses {turns}.", n=player, turns=counted(turns, "turn"))


def _kit_rules(scenario: Scenario) -> Iterator[str]:
    if scenario.kit_heals is None:
        yield say("Use it to heal every wound, and start a new meter.")
    else:
        wounds = counted(scenario.kit_heals, "wound")
        yield say("Use it to heal {wounds}, and copy the rest to a new meter.", wounds=wounds)
    yield say(
        "Or leave it, and come back when you need it more. A kit works once, and you cannot "
        "carry it."
    )
    if not scenario.kit_ends_turn:
        yield say("A kit does not end your turn.")


# The drawings, in black and grey


def _svg(name: str, box: str, label: str, body: str) -> Markup:
    return Markup(
        f'<svg class="sheet-{name}" viewBox="{box}" role="img" aria-label="{escape(label)}" '
        f'text-anchor="middle">{body}</svg>'
    )


def _floor_plan(grid: Grid, starts: tuple[int, ...], label: str) -> Markup:
    """Thick walls, and between joined rooms a thin line with a door in it."""
    width, height, jamb = grid.width * _CELL, grid.height * _CELL, _CELL // 5
    floors, doors, numbers = [], [], []
    for room in grid.squares:
        x, y = (place * _CELL for place in grid.column_row(room))
        doors.append(
            f"M{x + _CELL} {y + _CELL}m{-jamb} 0h{jamb}v{-jamb}M{x} {y + jamb}v{-jamb}h{jamb}"
        )
        doors.append(f"M{x + _CELL - jamb} {y}h{jamb}v{jamb}M{x} {y + _CELL - jamb}v{jamb}h{jamb}")
        floors.append(f"M{x} {y}h{_CELL}v{_CELL}")
        numbers.append(f'<text x="{x + 11}" y="{y + 14}">{room}</text>')
        if room in starts:
            numbers.append(f'<circle cx="{x + 11}" cy="{y + 11}" r="8" {_INKED}/>')
    walls = "".join("M{} {}L{} {}".format(*(_CELL * end for end in wall)) for wall in grid.walls())
    return _svg(
        "plan",
        f"-2 -2 {width + 4} {height + 4}",
        label,
        f'<path d="{"".join(floors)}" fill="none" stroke="#ccc" stroke-width=".4"/>'
        f'<path d="{"".join(doors)}" fill="none" stroke="#888" stroke-width=".8"/>'
        f'<path d="M0 0H{width}V{height}H0Z{walls}" {_INKED} stroke-width="3.2"/>'
        f'<g font-size="9" fill="#333">{"".join(numbers)}</g>',
    )


def _wound_meters(meters: int, boxes: int) -> Markup:
    """Columns that fill downwards. The last box, which kills, is drawn thick."""
    pitch, tall = 180 / max(meters, 6), min(15, 225 / boxes)
    parts = []
    for meter in range(meters):
        for box in range(boxes):
            x, y = meter * pitch + 1, box * tall + 1
            parts.append(
                f'<rect x="{x:g}" y="{y:g}" width="{pitch - 7:g}" height="{tall:g}" {_INKED} '
                f'stroke-width="{2 if box == boxes - 1 else 0.6}"/>'
                f'<text x="{x + (pitch - 7) / 2:g}" y="{y + tall * 0.7:g}" fill="#777" '
                f'font-size="{tall / 2:g}">{box + 1}</text>'
            )
    return _svg("meters", f"0 0 176 {boxes * tall + 2:g}", say("Wound meters"), "".join(parts))


def _ghoul_figure(zones: int) -> Markup:
    """Six zones are the Ghoul's limbs. Any other number are targets."""
    outlines = [curves.blob(curves.points(outline)) for *_, outline in BODY]
    places: dict[int, tuple[float, float]] = {zone: at for zone, _, at, _ in BODY}
    face = "M-22 52l14 6M22 52l-14 6M-18 76l6-7 6 7 6-7 6 7 6-7 6 7"
    if zones != len(BODY):
        places = {n + 1: (n % 3 * 60 - 60, n // 3 * 60 + 26) for n in range(zones)}
        outlines, face = [curves.disc(x, y, 29) for x, y in places.values()], ""
    body = "".join(f'<path d="{outline}"/>' for outline in [*outlines, face])
    numbers = "".join(f'<text x="{x}" y="{y + 15}">{n}</text>' for n, (x, y) in places.items())
    return _svg(
        "figure",
        "-108 -10 216 272",
        say("A Ghoul's zones"),
        f'<g fill="#fff" stroke="#666" stroke-width="3.5">{body}</g>'
        f'<g font-size="38" font-weight="700" fill="#111">{numbers}</g>',
    )
