"""Battles after a draw: with a fresh hand, and with the best discard."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.odds.battle import (
    TypedCards,
    cards_dealt,
    taken_off,
)
from ghoulash_lab.games.last_game.odds.cards import Hand
from ghoulash_lab.games.last_game.odds.fight import TABLE, Replenishment, count_of, without
from ghoulash_lab.games.last_game.odds.position import Position, Target
from ghoulash_lab.games.last_game.odds.typed import read_position
from ghoulash_lab.probability import Chance, charts
from ghoulash_lab.probability.chance import chance_frame
from ghoulash_lab.probability.numerals import how_many, listed, percent, whole
from ghoulash_lab.probability.page import Bar, Cell, Headline, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np
    import polars as pl
    from matplotlib.axes import Axes

    from ghoulash_lab.engine.protocol import View
    from ghoulash_lab.probability.model import Outcomes

CHOICES_SHOWN = 6
LABEL_WIDTH = 80


def fresh_hand(strength: int | str = "face-down", **options: object) -> FreshChance:
    """The chance that a hand dealt from a character's whole deck wins a battle.

    Args:
        strength: The Ghoul's, or "face-down" for any Ghoul that is still unseen.
        **options: As for `beat_ghoul`.

    >>> round(fresh_hand(5, opponents=0), 4)
    0.8155
    """
    if hasattr(strength, "viewer") or hasattr(strength, "undo"):
        raise OptionError(
            "fresh_hand deals from a whole deck, so it takes no view or match. Ask "
            "fresh_hand(character='lake'), or best_discard(view) for the hand that you hold."
        )
    position = read_position("fresh_hand", (), options, ["strength"])
    return FreshChance(position, position.ghoul(strength))


def best_discard(
    hand: TypedCards | View, strength: int | str | None = None, **options: object
) -> Discard:
    """Which cards to discard, for the best chance to win a battle after drawing.

    Args:
        hand: Your cards, or a view. Write a stolen card with its owner, as in "3@gray".
        strength: The Ghoul's. By default, a face-down one; with a view, the one under the
            player, or else any that is left.
        **options: As for `beat_ghoul`; and `discards`, the cards in your discard pile. The rest
            of the deck is what you draw from. With a view, the challenge is the one that this table
            is likely to make.

    >>> best_discard("3 3 2 1 1 hole steal", 6)
    Discard('discard hole steal', 88.47%)
    """
    position = read_position(
        "best_discard", hand, options, ["hand", "strength", "discards"], usual=TABLE
    )
    target = position.ghoul(strength)
    choices = Replenishment(position.fight(target, "draw"), position.hand, position.supply())
    ranked = choices.ranked()
    return Discard(NextBattle(position, target, choices, ranked[0]), ranked)


def _in_words(discard: Hand) -> str:
    return discard.titles() or "nothing"


class NextBattle:
    """Discard, draw, and fight."""

    def __init__(
        self, position: Position, target: Target, choices: Replenishment, discard: Hand
    ) -> None:
        self.position = position
        self.target = target
        self.choices = choices
        self.discard = discard
        self.kept = without(position.hand, discard)
        self.draws = choices.supply.draws(position.hand, discard)

    def question(self) -> str:
        if not self.position.hand:
            return f"Chance that a fresh hand beats {self.target.title}"
        return f"Chance to beat {self.target.title} after replenishing"

    def given(self) -> str:
        position, hand = self.position, self.position.hand
        if not hand:
            return position.given(f"drawing {position.hand_size} from {self._deck()}")
        return position.given(f"holding {hand.titles()}")

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.position.deck_assumed(self.target)
        yield Assumption("no card is gained or lost before the battle", Provenance.STAND_IN)

    def by_value(self) -> dict[int, tuple[int, int]]:
        """For each total Value in the new hand: its draws, and its wins among all the cases."""
        draws, wins = Counter[int](), Counter[int]()
        for power, ways in self.choices.powers(self.discard).items():
            draws[power[0]] += ways
            wins[power[0]] += ways * self.choices.fight.ways(power)
        return {value: (draws[value], wins[value]) for value in sorted(draws)}

    def working(self) -> Iterator[Part]:
        fight, by_value = self.choices.fight, self.by_value()
        total = sum(draws for draws, _ in by_value.values())
        yield Step("Count the draws")
        if self.position.hand:
            yield Text(f"Discard {_in_words(self.discard)}, and keep {_in_words(self.kept)}.")
        for (deck, size), source in zip(self.draws, ("deck", "reshuffled discards"), strict=False):
            ways = f"C({deck.size},{size}) = {how_many(comb(deck.size, size), 'way')}"
            yield Text(f"Draw {size} from the {source} ({deck}), in {ways}, all equally likely.")
        if fight.challenge.possible:
            most = fight.challenge.most_parries
            parries = {min(power[1], most) for power in self.choices.powers(self.discard)}
            yield Step("Count what a challenge takes off")
            yield Text("Each Parry that you hold cancels the highest card still against you.")
            yield from taken_off(fight, sorted(parries))
        yield Step("Sort the new hands by their Value")
        ghouls = (f"{ghoul.amount} ({count} of them)" for ghoul, count in fight.ghouls)
        if len(fight.ghouls) > 1:
            yield Text(f"The {count_of(fight.ghouls)} Ghouls have strength {listed(ghouls)}.")
        yield Text(
            f"You win if Initial Combat {fight.combat} and your Value, less the challenge, "
            f"{'reach' if fight.ties_win else 'exceed'} the strength. Each row allows for the "
            "Parries and matching cards in its hands."
        )

        # The Values that always win share the last row.
        last = max(
            (v + 1 for v, (n, wins) in by_value.items() if wins < n * fight.cases), default=0
        )
        rows = {str(value): counts for value, counts in by_value.items() if value < last}
        if sure := sum(draws for value, (draws, _) in by_value.items() if value >= last):
            rows[f"{max(last, min(by_value))}+"] = sure, sure * fight.cases

        def row(value: str) -> list[str]:
            draws, wins = rows[value]
            shares = (draws, total), (wins, draws * fight.cases), (wins, total * fight.cases)
            return [value, whole(draws), *(percent(Fraction(*share)) for share in shares)]

        yield PageTable.of(["Value", "Draws", "Chance", "Then you win", "Both"], list(rows), row)
        yield Sum(f"The last column adds up to {percent(self.choices.chance(self.discard))}")

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        from ghoulash_lab.games.last_game.odds import trials as dealt

        hands = [dealt.copies(self.kept, trials), dealt.deal(rng, self.draws, trials)]
        return dealt.battles(rng, self.choices.fight, np.hstack(hands))

    def effort(self) -> int:
        return self.position.hand_size + cards_dealt(self.position.challenge)

    def _deck(self) -> str:
        position, cards = self.position, f"{self.choices.supply.deck.size} cards"
        name = position.character.name
        return cards if position.who == name else f"{name}'s {cards}"


class FreshChance(Chance):
    """The chance that a fresh hand wins, with the chance if nobody challenges beside it."""

    model: NextBattle

    def __init__(self, position: Position, target: Target) -> None:
        choices = Replenishment(position.fight(target, "draw"), position.hand, position.supply())
        super().__init__(choices.chance(Hand()), NextBattle(position, target, choices, Hand()))

    @cached_property
    def unchallenged(self) -> Chance:
        return FreshChance(self.model.position.unchallenged(), self.model.target)

    def _findings(self) -> Iterator[Part]:
        yield from super()._findings()
        if self.model.position.challenge.possible:
            yield Text(f"Unchallenged: {percent(self.unchallenged.exact)}.")

    def _draw(self, ax: Axes) -> None:
        by_value, cases = self.model.by_value(), self.model.choices.fight.cases
        total = sum(draws for draws, _ in by_value.values())
        bars = [
            charts.Column(str(value), Fraction(draws, total), Fraction(wins, total * cases))
            for value, (draws, wins) in by_value.items()
        ]
        charts.columns(ax, bars, "Value in the hand", ("You win", "You lose"))


class Discard(Chance):
    """One choice of `cards` to discard, as the chance that it gives. `choices` ranks them all."""

    model: NextBattle

    def __init__(self, battle: NextBattle, ranked: list[Hand]) -> None:
        super().__init__(battle.choices.chance(battle.discard), battle)
        self._ranked = ranked

    @property
    def cards(self) -> tuple[str, ...]:
        """The names of the cards to discard."""
        return tuple(sorted(card.name for card in self.model.discard))

    @property
    def action(self) -> str:
        """As `Match.play` takes it."""
        return _action(self.model.discard)

    @property
    def choices(self) -> list[Discard]:
        """Every different discard, the best first. Of equals, the smaller comes first."""
        same = self.model.position, self.model.target, self.model.choices
        return [Discard(NextBattle(*same, discard), self._ranked) for discard in self._ranked]

    def __repr__(self) -> str:
        return f"Discard({self.action!r}, {percent(self.exact)})"

    def to_polars(self) -> pl.DataFrame:
        """A row for each choice, the best first: `action`, `chance` and `fraction`."""
        chances = map(self.model.choices.chance, self._ranked)
        return chance_frame("action", map(_action, self._ranked), list(chances))

    def _shown(self) -> list[tuple[int, Hand, Fraction]]:
        """The best few that differ in their chance, this one, and keeping all; with ranks."""
        chance = self.model.choices.chance
        firsts: dict[Fraction, Hand] = {}
        for discard in self._ranked:
            firsts.setdefault(chance(discard), discard)
        shown = {*list(firsts.values())[:CHOICES_SHOWN], self.model.discard, Hand()}
        ranked = enumerate(self._ranked, 1)
        return [(rank, discard, chance(discard)) for rank, discard in ranked if discard in shown]

    def _table(self) -> Iterator[Part]:
        rows: list[list[Cell]] = [
            [str(rank), _in_words(discard), percent(chance), Bar(float(chance))]
            for rank, discard, chance in self._shown()
        ]
        yield PageTable(["Rank", "Discard", "Chance", ""], rows, align="><><")
        if (hidden := len(self._ranked) - len(rows)) > 0:
            yield Text(f"The other {hidden} are in .choices and .to_polars().")

    def _advice(self) -> str:
        discard = self.model.discard
        return f"if you discard {discard.titles()}" if discard else "if you keep every card"

    def _findings(self) -> Iterator[Part]:
        yield Headline(percent(self.exact), self._advice())
        yield from self._table()

    def _conclusion(self) -> Iterator[Part]:
        yield from super()._conclusion()
        yield Step("Do the same for every choice")
        yield from self._table()

    def _draw(self, ax: Axes) -> None:
        bars = [
            charts.Column(
                textwrap.shorten(f"Discard {_in_words(discard)}", LABEL_WIDTH, placeholder=" …"),
                chance,
                chance * (discard == self.model.discard),
            )
            for _, discard, chance in self._shown()
        ]
        charts.rows(ax, bars, "Chance to win")


def _action(discard: Hand) -> str:
    return " ".join(["discard", *sorted(card.name for card in discard)]) if discard else "keep"
