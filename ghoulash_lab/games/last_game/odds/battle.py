"""One battle: will the hand still beat the Ghoul after a challenge?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError, known_keywords
from ghoulash_lab.games.last_game.odds.challenge import Challenge
from ghoulash_lab.games.last_game.odds.fight import count_of
from ghoulash_lab.games.last_game.odds.position import FACE_DOWN, Position, Target
from ghoulash_lab.games.last_game.odds.typed import OPTIONS, Typed, read_position
from ghoulash_lab.games.last_game.odds.working import battle_steps
from ghoulash_lab.probability import Chance, charts
from ghoulash_lab.probability.distribution import columns_of
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.numerals import how_many, listed, percent
from ghoulash_lab.probability.page import Part, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

    from ghoulash_lab.engine.protocol import AnyGame, View
    from ghoulash_lab.files import FilePath
    from ghoulash_lab.probability.model import Outcomes

TypedCards = str | Iterable[int | str]


@known_keywords
def beat_ghoul(
    hand: TypedCards | View,
    strength: int | str | None = None,
    *,
    character: str | None = None,
    combat: int | None = None,
    opponents: int | str | Sequence[str] | None = None,
    challenge: TypedCards = "strongest",
    deck: Mapping[str, int] | Mapping[int, int] | None = None,
    hand_size: int | None = None,
    challenge_size: int | None = None,
    seen: TypedCards | None = None,
    game: AnyGame | FilePath | None = None,
) -> BattleChance:
    """The chance that a hand wins a battle in The Last Game on Earth. A tie loses.

    Args:
        hand: Your cards: "3 3 2", "3,2*,Parry", "1 Heavy Artillery" or a list. Or a view, such as
            `match.view(0)`, which settles every option but `strength` and `challenge`.
        strength: The Ghoul's strength, not its Victory Points. Or "face-down", for the chance if
            a face-down token is a Ghoul. With a view: also a square, or nothing for its battle.
        character: Whose Initial Combat and specialty to use. By default, Lake's.
        combat: An Initial Combat in place of the character's.
        opponents: How many might challenge, from 0 to 3 (by default 1), or their characters.
        challenge: Who does: "none", the "first" who holds a Value card, or the "strongest".
            Or the cards that were played, such as "3 2".
        deck: Each opponent's deck, such as `{"1": 10, "2": 8, "3": 6, "other": 26}`.
        hand_size: How many cards make a full hand.
        challenge_size: The most cards in a challenge.
        seen: The tokens already turned up, such as "4 4 6 hole".
        game: Your own box: a game, or the path of its file.

    >>> beat_ghoul("3 3 2", strength=5)
    Chance(191753/756700, 25.34%; unchallenged 100%)
    """
    own = ("hand", "strength")
    values = (character, combat, opponents, challenge, deck, hand_size, challenge_size, seen, game)
    options = dict(zip(OPTIONS, values, strict=True))
    position = read_position("beat_ghoul", hand, options, own, fighting=strength is None)
    if strength is None and isinstance(position, Typed):
        raise OptionError(
            f"Give the Ghoul's strength too, or {FACE_DOWN!r}. "
            f"Those in the box are {listed(position.facts.under('ghouls'))}."
        )
    return BattleChance(Battle(position, position.ghoul(strength)))


def unchallenged(position: Position) -> Position:
    peace = copy(position)
    peace.challenge = position.challenge.waived()
    return peace


def cards_dealt(challenge: Challenge) -> int:
    return sum(draw.size for opponent in challenge.opponents for draw in opponent.draws)


class Battle:
    def __init__(self, position: Position, target: Target) -> None:
        self.position = position
        self.target = target
        self.fight = position.fight(target)
        self.power = position.hand.power

    def question(self) -> str:
        return f"Chance to beat {self.target.title}"

    def given(self) -> str:
        return self.position.given(self.position.holding())

    def assumptions(self) -> Iterator[Assumption]:
        return self.position.battle_assumed(self.target, self.position.hand)

    def working(self) -> Iterator[Part]:
        return battle_steps(self.fight, self.position.hand)

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        from ghoulash_lab.games.last_game.odds import dealing

        return dealing.battles(rng, self.fight, dealing.copies(self.position.hand, trials))

    def effort(self) -> int:
        return 1 + cards_dealt(self.fight.challenge)


class BattleChance(Chance):
    """The chance to win a battle, with the chance if nobody challenges beside it."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        super().__init__(battle.fight.chance(battle.power), battle)

    @property
    def unchallenged(self) -> Chance:
        return BattleChance(Battle(unchallenged(self._battle.position), self._battle.target))

    def __repr__(self) -> str:
        if not self._battle.fight.challenge.possible:
            return super().__repr__()
        return f"{super().__repr__()[:-1]}; unchallenged {percent(self.unchallenged.exact)})"

    def _findings(self) -> Iterator[Part]:
        yield from super()._findings()
        battle, fight = self._battle, self._battle.fight
        ghouls, tokens = count_of(fight.ghouls), count_of(battle.target.tokens)
        if ghouls < tokens:
            yield Text(
                f"That is if the token is a Ghoul, as {ghouls} of the {tokens} unseen are. The "
                f"chance to meet one and beat it is {percent(self.exact * ghouls / tokens)}."
            )
        if fight.challenge.possible:
            strength = fight.ghouls[0][0].amount
            sums = f", with {fight.total(battle.power, strength)} against the {strength + 1} needed"
            peace = percent(self.unchallenged.exact)
            yield Text(f"Unchallenged: {peace}{sums if len(fight.ghouls) == 1 else ''}.")

    def _draw(self, ax: Axes) -> None:
        fight, power = self._battle.fight, self._battle.power
        key = ("You win", "You lose")
        if len(fight.ghouls) == 1:
            spare = fight.spare(power, fight.ghouls[0][0].amount)
            bars = columns_of(fight.challenge.law(power[1]), Band(0, spare))
            charts.columns(ax, bars, "Points that the challenge takes off", key)
            return
        rows = [
            charts.Column(
                f"Strength {ghoul.amount} ({how_many(count, 'token')})",
                Fraction(fight.wins(power, ghoul.amount), fight.deals),
            )
            for ghoul, count in fight.ghouls
        ]
        charts.rows(ax, rows, "Chance to win")
