"""Where on the board do things happen?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from ghoulash_lab.errors import OptionError, one_of, shown, suggest, whole_number
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.replay.reader import folded
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import COUNTS, INTERVAL, Deals, Interval, frame
from ghoulash_lab.studies.report import Axes, Chart, Finding
from ghoulash_lab.studies.verdicts import CANNOT_TELL, UNDECIDED

HOT, COLD = "hot", "cold"
MOST_ROWS_SHOWN = 6

_DEEDS = {"visits": "go", "battles": "fight", "deaths": "die"}


def heat_map(
    study: StudyData, of: str, seat: object, character: object, bot: object, player: object = None
) -> Finding:
    table, chosen = one_of("kind of heat map", of, _DEEDS), dict[str, object]()
    if seat is not None:
        chosen["seat"] = whole_number("seat", seat, 0, study.game.players - 1)
    if character is not None:
        study.design.factors("character")  # which refuses a game that has none
        seated = study.games["character"].unique(maintain_order=True)
        chosen["character"] = one_of("character", character, seated)
    if bot is not None:
        if bot not in (bots := list(study.games["bot"].drop_nulls().unique(maintain_order=True))):
            raise OptionError(f"No bot {shown(bot)} played. {suggest(bot, bots)}")
        chosen["bot"] = bot
    if player is not None:
        study.design.factors("player")  # which refuses a study that names none
        names = {folded(name): name for name in study.games["player"].drop_nulls()}
        if (name := names.get(folded(str(player)))) is None:
            raise OptionError(f"{shown(player)} did not play. {suggest(player, names.values())}")
        chosen["player"] = name
    boards = [(s.squares(), s.floor()) for s in (game.scorer() for game in study.design.tables)]
    if any(board != boards[0] for board in boards):
        raise OptionError(
            "These games were played on different boards. Choose one with study.where(rules=…), "
            "from the column 'rules' of study.games."
        )
    return _Heat(study, table, chosen)


class _Square(NamedTuple):
    share: Interval
    verdict: str
    events: int


class _Heat(Finding):
    def __init__(self, study: StudyData, table: str, chosen: dict[str, object]) -> None:
        scorer = study.game.scorer()
        self._places, self._floor = scorer.squares(), scorer.floor()
        self._stops_only = table == "visits" and not self._floor.keeps_paths
        self._deed = "stop" if self._stops_only else _DEEDS[table]
        who = verdicts.label(list(chosen), tuple(chosen.values()))
        super().__init__(f"Where {f'does {who}' if who else 'do players'} {self._deed}?", study)

        wanted = pl.all_horizontal(True, *(pl.col(name) == value for name, value in chosen.items()))
        players = study.games.filter(wanted)
        if players.is_empty():
            raise OptionError(
                f"No player in these games was {who}. Name fewer, or play more games."
            )
        events = study.tables[table].filter(wanted).drop_nulls("square")
        reached = events.group_by("square", "game", "seat", "deal").len()
        by_square = reached.partition_by("square", as_dict=True)
        deals, squares = Deals(players), len(self._places)
        average = deals.share(reached["deal"], squares)
        self._counts = average.counts
        self._squares = {}
        for square in self._places:
            here = by_square.get((square,), reached.clear())
            share = deals.share(here["deal"])
            side = share.minus(average).interval(self._risk / squares).sign
            verdict = {1: HOT, -1: COLD, 0: UNDECIDED}[side]
            self._squares[square] = _Square(share.interval(self._risk), verdict, sum(here["len"]))
        self._ranked = sorted(self._squares, key=lambda name: -self._squares[name].share.estimate)

    def _verdict(self) -> str:
        found = [square.verdict for square in self._squares.values()]
        if not any(square.events for square in self._squares.values()):
            return f"No player was seen to {self._deed} anywhere."
        sides = [
            f"{how_many(found.count(word), 'is', 'are')} clearly {side}"
            for word, side in ((HOT, "above"), (COLD, "below"))
            if word in found
        ]
        if not sides:
            return f"{CANNOT_TELL}: no square clearly differs from the average."
        return f"Of {how_many(len(found), 'square')}, {' and '.join(sides)} the board's average."

    def to_polars(self) -> pl.DataFrame:
        rows = [
            (name, *self._places[name], *square.share, square.verdict, square.events, *self._counts)
            for name, square in self._squares.items()
        ]
        place = {"square": str, "column": int, "row": int}
        return frame(rows, {**place, **INTERVAL, "verdict": str, "events": int, **COUNTS})

    def _details(self) -> Iterator[Part]:
        top = [(name, self._squares[name]) for name in self._ranked[:MOST_ROWS_SHOWN]]
        rows = [
            [n, verdicts.share_text(s.share), f"{s.events:,}", s.verdict]
            for n, s in top
            if s.events
        ]
        if rows:
            yield PageTable(["Top squares", "Share of players", "Times", "Verdict"], rows, "<>><")

    def _method(self) -> str:
        return (
            f"A player counts once for a square{', if a move ends there' * self._stops_only}. "
            f"Verdicts allow for {how_many(len(self._squares), 'square')}. The top few were picked "
            "for being high, so their own figures run high."
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        widest = max(square.share.half_width for square in self._squares.values())
        any_hot = any(square.verdict == HOT for square in self._squares.values())
        key = (
            f"{'A dot marks a square that' if any_hot else 'No square'} is clearly above the "
            f"average. No 95% interval is wider than ±{100 * widest + 0.05:.1f} points."
        )
        cells = [
            charts.Cell(name, *self._places[name], square.share.estimate, square.verdict == HOT)
            for name, square in self._squares.items()
        ]

        def draw(on: Axes) -> None:
            charts.floor_plan(
                on, cells, self._floor.walls, f"Share of players who {self._deed} there"
            )

        return charts.chart(
            ax, self._title, f"{self._setup} {key}", draw, charts.floor_plan_inches(cells)
        )
