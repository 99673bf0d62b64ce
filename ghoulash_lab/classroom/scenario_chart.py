"""House Hunter on paper: a chart of our own design for each player, and the rules in brief."""

from collections.abc import Iterator
from math import ceil, sqrt
from os import PathLike

from ghoulash_lab import catalog
from ghoulash_lab.classroom.brief_rules import rules_in_brief
from ghoulash_lab.classroom.chart_art import floor_plan, ghoul_figure, wound_meters
from ghoulash_lab.classroom.printing import Markup, Printable, tag
from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.language import counted, say, speaking
from ghoulash_lab.provenance import Provenance

# What one page has room for.
MAX_SIDE = 20
MAX_GHOULS = 40
MAX_BOXES = 30
MOST_METERS = 12


def charts(game: catalog.GameLike = "house-hunter", *, lang: str = "en") -> "Charts":
    """Two pages for each player, drawn from the game's own map and options.

    >>> charts()
    Charts(House Hunter)
    """
    rules = catalog.game(game)
    if not isinstance(rules, HouseHunter):
        raise OptionError(f"There are no paper charts for {rules.id!r}. Use 'house-hunter'.")
    scenario = rules.scenario
    side = max(scenario.grid.width, scenario.grid.height)
    whole_number("To fit a page, the map's longer side", side, 1, MAX_SIDE)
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
        brief = rules_in_brief(self._scenario).items()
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
        plan = floor_plan(self._scenario.grid, self._scenario.starts, title)
        chart = tag("div", tag("h2", title, " ", tag("span", note)), plan)
        return tag("div.halves", chart, tag("div", *beside))

    def _hunting(self) -> Markup:
        scenario = self._scenario
        meters = min(scenario.briefing[Mark.KIT] + 1, MOST_METERS)
        return self._half(
            say("Movement chart"),
            say("Draw your way. Start in a ringed room."),
            tag("h2", say("Wound meters")),
            wound_meters(meters, scenario.wound_limit),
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
        figures = ghoul_figure(self._scenario.zones) * ghouls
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
