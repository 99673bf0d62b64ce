"""The heat map of hand against strength."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import MAX_COUNT, OptionError, shown
from ghoulash_lab.games.last_game.odds.battle import (
    Strength,
    TypedCards,
    chance_against,
    several,
)
from ghoulash_lab.games.last_game.odds.cards import Hand, Held
from ghoulash_lab.games.last_game.odds.position import Position
from ghoulash_lab.games.last_game.odds.typed import Typed, read_position
from ghoulash_lab.probability import Chance, charts
from ghoulash_lab.probability.chance import chance_frame
from ghoulash_lab.probability.model import Result, Stated
from ghoulash_lab.probability.numerals import percent, round_stride
from ghoulash_lab.probability.page import PageTable, Part, Shade
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes

MAX_HANDS = 40
MAX_STRENGTHS = 12


def battle_map(
    hands: Iterable[TypedCards] | None = None,
    strengths: Iterable[Strength] | None = None,
    **options: Any,
) -> BattleMap:
    """A heat map of the chance that each hand beats each Ghoul. The options are `beat_ghoul`'s.

    Args:
        hands: A list of hands, such as `["3 3 2", "3 3 parry"]`. By default there is a row for
            each total of Value cards, from one that never wins to one that always does.
        strengths: A list of what `beat_ghoul` takes as a strength. By default, those in the box.

    >>> battle_map(["3 3 2", "3 3 parry"])["3 3 2", 5]
    Chance(191753/756700, 25.34%; unchallenged 100%)
    """

    def typed(hand: object) -> Position:
        position = read_position("battle_map", hand, options, ("hands", "strengths"))
        if not isinstance(position, Typed):
            raise OptionError("battle_map takes typed hands. For a view's, pass [view.hand].")
        return position

    empty = typed(())
    if strengths is None:
        ghouls = [
            face.amount for face, _ in empty.tokens_of(empty.box.mix) if face.effect == "ghoul"
        ]
        strengths = sorted(ghouls)[:MAX_STRENGTHS]
    columns = {_label(each): each for each in _listed("strengths", strengths, MAX_STRENGTHS)}
    rows: Mapping[Any, Position]
    if hands is None:
        rows = _by_value(empty, columns.values())
    else:
        rows = {_label(hand): typed(hand) for hand in _listed("hands", hands, MAX_HANDS)}
    cells = {
        (hand, name): chance_against(position, strength)
        for hand, position in rows.items()
        for name, strength in columns.items()
    }
    return BattleMap(cells, empty, "value" if hands is None else "hand")


def _listed(name: str, items: object, most: int) -> list[Any]:
    # An item is read twice, for its label too, which would use up an iterator.
    listed = several(name, items, most) or [items]
    return [_parts(item) if isinstance(item, Iterator) else item for item in listed]


def _parts(item: object) -> list[Any] | None:
    return several("A hand or a row of strengths", item, MAX_COUNT, least=0)


def _label(item: object) -> str:
    parts = _parts(item)
    return " ".join(str(item).split() if parts is None else map(str, parts))


def _by_value(empty: Position, strengths: Iterable[object]) -> dict[int, Position]:
    """In one battle only the total of the Value cards counts, so one card can stand for them."""
    if any(_parts(each) for each in strengths):
        raise OptionError(
            "In battles in a row it matters how the Value is split among the cards. "
            "List the hands too, as in hands=['3 3 2 2 1', '4 3 3 1']."
        )
    fights = [empty.fight(empty.ghoul(each)) for each in strengths]
    short = [f.needed(ghoul.amount) - f.combat for f in fights for ghoul, _ in f.ghouls]
    low, high = max(0, min(short) - 1), max(0, max(short) + max(empty.challenge.law(0).ways))
    rows = {}
    for total in [*range(low, high, round_stride(high - low, MAX_HANDS - 1)), high]:
        rows[total] = position = copy(empty)
        position.hand = Hand([Held(str(total), f"Value {total}", total)] if total else [])
    return rows


class _Cells(Stated):
    def __init__(self, chances: Iterable[Chance], position: Position) -> None:
        self._chances, self._position = list(chances), position

    def question(self) -> str:
        return "Chance to win, by hand and by the Ghoul's strength"

    def given(self) -> str:
        return self._position.given()

    def assumptions(self) -> Iterable[Assumption]:
        return dict.fromkeys(one for chance in self._chances for one in chance.assumptions)


class BattleMap(Result):
    """`heat[hand, strength]` is the answer of `beat_ghoul`, with its working."""

    def __init__(
        self, cells: Mapping[tuple[Any, str], Chance], position: Position, rows: str
    ) -> None:
        self.model = _Cells(cells.values(), position)
        self._cells = {(str(hand), name): chance for (hand, name), chance in cells.items()}
        self._hands = list(dict.fromkeys(hand for hand, _ in cells))
        self._strengths = list(dict.fromkeys(name for _, name in cells))
        self._rows = rows
        self._heading = "Value in hand" if rows == "value" else "Hand"

    def __repr__(self) -> str:
        return f"BattleMap({len(self._hands)} by {len(self._strengths)})"

    def __str__(self) -> str:
        return str(self.summary())

    def __getitem__(self, cell: tuple[TypedCards | int, Strength]) -> Chance:
        key = tuple(map(_label, cell)) if isinstance(cell, tuple) else ()
        if len(key) != 2 or key not in self._cells:
            example = f"[{self._hands[-1]!r}, {self._strengths[0]!r}]"
            raise OptionError(f"The map has no cell {shown(cell)}. Name one as in heat{example}.")
        return self._cells[key[0], key[1]]

    __iter__ = None  # or Python would count up through __getitem__

    def to_polars(self) -> pl.DataFrame:
        """A row for each cell: `hand` or `value`, then `strength`, `chance` and `fraction`."""
        import polars as pl

        hands = [hand for hand in self._hands for _ in self._strengths]
        frame = chance_frame(self._rows, hands, [each.value for each in self._cells.values()])
        strengths = pl.Series("strength", self._strengths * len(self._hands))
        if all(name.isdecimal() for name in self._strengths):
            strengths = strengths.cast(pl.Int64)
        return frame.insert_column(1, strengths)

    def _lines(self) -> list[list[Chance]]:
        return [[self._cells[str(hand), name] for name in self._strengths] for hand in self._hands]

    def _labels(self) -> tuple[Sequence[str], Sequence[str]]:
        hands = [str(hand) or "no cards" for hand in self._hands]
        return hands, [name.replace(" ", " then ") for name in self._strengths]

    def _findings(self) -> Iterator[Part]:
        hands, strengths = self._labels()
        rows = [
            [Shade(hand, 0), *(Shade(percent(chance.exact, 1), float(chance)) for chance in line)]
            for hand, line in zip(hands, self._lines(), strict=True)
        ]
        head = [self._heading, *(f"vs {name}" for name in strengths)]
        yield PageTable(head, rows, "<" * (self._rows == "hand"))

    def _draw(self, ax: Axes) -> None:
        hands, strengths = self._labels()
        values = [[chance.value for chance in line] for line in self._lines()]
        charts.heat(ax, values, (self._heading, hands), ("The Ghoul's strength", strengths))
