"""Battles in a row from one hand, played as well as it can be for winning them all."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.odds.cards import MATCH, OTHER, PARRY, Kind
from ghoulash_lab.games.last_game.odds.fight import NAMED, Play, count_of
from ghoulash_lab.games.last_game.odds.position import NEEDS_A_VIEW, Position, Target
from ghoulash_lab.probability import Chance, charts
from ghoulash_lab.probability.numerals import listed, percent
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

    from ghoulash_lab.probability.model import Outcomes

MAX_BATTLES = 12
MAX_CHOICES = 300_000  # lays, challenges and answers weighed for one question

NO_REST = Assumption(
    "between the battles you draw no card and lose none, and the game goes on", Provenance.STAND_IN
)
FRESH_HANDS = Assumption("each opponent has a fresh hand for each battle", Provenance.STAND_IN)
WORST_CHALLENGE = Assumption(
    "“most” counts your Parries and the battles to come, so it is what leaves you least chance",
    Provenance.STAND_IN,
)

Kinds = tuple[Kind, ...]  # cards that count in a battle, the highest Value first


class Stage(NamedTuple):
    """The moment before a battle."""

    battle: int
    hand: Kinds
    met: tuple[int, ...] = ()  # the strengths of the face-down Ghouls so far, in rising order


class Choice(NamedTuple):
    """Some cards to play, and the chance to win this battle and the rest after playing them."""

    chance: Fraction
    cards: Kinds


def _without(hand: Kinds, cards: Kinds) -> Kinds:
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


def _enough(hand: Kinds, short: int) -> Iterator[Kinds]:
    """Each set of Value cards that makes up a shortfall with no card to spare."""
    if short <= 0:
        yield ()
    elif sum([kind for kind in hand if kind > 0]) >= short:
        for value in dict.fromkeys(kind for kind in hand if kind > 0):
            for rest in _enough(hand[hand.index(value) + 1 :], short - value):
                yield value, *rest


def _best(choices: Sequence[Choice]) -> Choice | None:
    """Of choices that are as good, the one that spends least."""
    return max(choices, key=lambda c: (c.chance, -len(c.cards), -sum(c.cards)), default=None)


class Row:
    """The model, and the best play, worked out backwards from the last battle.

    A card that is not needed yet can still be played in answer to a challenge, so only lays and
    answers with no Value card to spare are tried.
    """

    def __init__(self, position: Position, targets: Sequence[Target]) -> None:
        self.position, self.targets = position, targets
        self.fights = [position.fight(target) for target in targets]
        self.fight, self.challenge = self.fights[0], position.challenge
        position.refuse_between_battles()
        hidden = [fight for fight, t in zip(self.fights, targets, strict=True) if t.hidden]
        if hidden and len(hidden) > (ghouls := count_of(hidden[0].ghouls)):
            raise OptionError(
                f"strength has {len(hidden)} face-down Ghouls, and the unseen tokens have {ghouls}."
            )
        kinds = sorted((card.kind for card in position.hand if card.kind != OTHER), reverse=True)
        self.start = Stage(0, tuple(kinds))
        opponents = self.challenge.opponents if self.challenge.possible else ()
        self._plays = [(each.plays(self.challenge.size), each.hands) for each in opponents]
        self._every_play = sorted({(), *(play for plays, _ in self._plays for play in plays)})
        self._chances: dict[Stage, Fraction] = {}
        self._lays: dict[tuple[Stage, int], list[Choice]] = {}
        self._answers: dict[tuple[Stage, int, int], dict[Play, Choice | None]] = {}
        self._weighed = 0

    # The best play

    def chance(self, stage: Stage) -> Fraction:
        """To win every battle from here on."""
        if stage.battle == len(self.targets):
            return Fraction(1)
        if stage not in self._chances:
            ghouls = self.ghouls(stage)
            lays = (
                (count, _best(self.lays(stage, strength))) for strength, count in ghouls.items()
            )
            wins = sum(count * lay.chance for count, lay in lays if lay)
            self._chances[stage] = Fraction(wins) / ghouls.total()
        return self._chances[stage]

    def ghouls(self, stage: Stage) -> Counter[int]:
        """How many tokens of each strength the Ghoul could be."""
        tokens = Counter({ghoul.amount: n for ghoul, n in self.fights[stage.battle].ghouls})
        return tokens - Counter(stage.met if self.targets[stage.battle].hidden else ())

    def lays(self, stage: Stage, strength: int) -> list[Choice]:
        if (stage, strength) not in self._lays:
            lays = []
            short, gain = self.fight.needed(strength) - self.fight.combat, self._gain(strength)
            for cards in self._ways(stage.hand, short, gain, ()):
                self._count(len(self._every_play) * (1 + len(self._plays)))
                answers = self.answers(stage, strength, cards)
                chances = {play: each.chance if each else 0 for play, each in answers.items()}
                shares = self.challenges(chances.__getitem__)
                lays.append(Choice(Fraction(sum(p * chances[play] for play, p in shares)), cards))
            self._lays[stage, strength] = lays
        return self._lays[stage, strength]

    def answers(self, stage: Stage, strength: int, laid: Kinds) -> dict[Play, Choice | None]:
        """The best answer to each challenge, or None if there is none."""
        after, gain = self.after(stage, strength, laid), self._gain(strength)
        total = self.fight.combat + sum([k for k in laid if k > 0]) + gain * (MATCH in laid)
        spare, gain = total - self.fight.needed(strength), gain * (MATCH not in laid)
        if (key := (after, spare, gain)) not in self._answers:
            self._count(len(self._every_play))
            self._answers[key] = {
                play: _best(
                    [
                        Choice(self.chance(after._replace(hand=_without(after.hand, cards))), cards)
                        for cards in self._ways(after.hand, -spare, gain, play)
                    ]
                )
                for play in self._every_play
            }
        return self._answers[key]

    def after(self, stage: Stage, strength: int, spent: Kinds) -> Stage:
        met = (*stage.met, strength) if self.targets[stage.battle].hidden else stage.met
        return Stage(stage.battle + 1, _without(stage.hand, spent), tuple(sorted(met)))

    def challenges(self, leaves: Callable[[Play], Fraction | int]) -> list[tuple[Play, Fraction]]:
        """The chance of each challenge. The strongest is the one that `leaves` the least chance."""
        shares = dict.fromkeys(self._every_play, Fraction(0))
        if self.challenge.model == "first" or not self._plays:
            asked = Fraction(1)
            for plays, hands in self._plays:
                for play, ways in plays.items():
                    shares[play] += asked * Fraction(ways, hands)
                asked *= Fraction(plays.get((), 0), hands)
            shares[()] = asked
        else:
            no_worse, before = [0] * len(self._plays), Fraction(0)
            for play in sorted(shares, key=lambda play: (-leaves(play), sum(play))):
                ways = deals = 1
                for seat, (plays, hands) in enumerate(self._plays):
                    no_worse[seat] += plays.get(play, 0)
                    ways, deals = ways * no_worse[seat], deals * hands
                shares[play] = Fraction(ways, deals) - before
                before += shares[play]
        return [(play, share) for play, share in shares.items() if share]

    def _gain(self, strength: int) -> int:
        """What a matching card adds."""
        return max(0, strength - self.fight.combat)

    def _ways(self, hand: Kinds, short: int, gain: int, play: Play) -> Iterator[Kinds]:
        """The sets of cards that make up a shortfall and a challenge."""
        for matches in range(1 + (gain > 0 and MATCH in hand)):
            for parries in range(1 + min(hand.count(PARRY), len(play))):
                for values in _enough(hand, short + sum(play[parries:]) - gain * matches):
                    self._count(1)
                    yield *values, *(PARRY,) * parries, *(MATCH,) * matches

    def _count(self, choices: int) -> None:
        self._weighed += choices
        if self._weighed > MAX_CHOICES:
            raise OptionError(
                f"These battles can be played in too many ways: the limit is {MAX_CHOICES:,}. "
                "Ask about fewer battles, or a smaller hand."
            )

    # The model

    def question(self) -> str:
        return f"Chance to beat Ghouls in a row ({listed(self.strengths(), ', then ')})"

    def strengths(self) -> list[str]:
        return ["face-down" if t.hidden else str(t.tokens[0][0].amount) for t in self.targets]

    def given(self) -> str:
        return self.position.given(self.position.holding())

    def assumptions(self) -> Iterator[Assumption]:
        position = self.position
        each = (position.battle_assumed(target, position.hand) for target in self.targets)
        yield from dict.fromkeys(one for assumed in each for one in assumed)
        yield NO_REST
        if self.challenge.model == NAMED:
            yield Assumption("the same challenge comes in each battle", Provenance.YOURS)
        elif self.challenge.possible:
            yield FRESH_HANDS
            if len(self._plays) > 1 and self.challenge.model == "strongest":
                yield WORST_CHALLENGE

    def working(self) -> Iterator[Part]:
        yield Step("Say what carries over")
        yield Text(
            "Only your hand does. The cards that you lay, and those that answer a challenge, are "
            "spent. You lay before you see the challenge, and one loss ends the row. Initial "
            "Combat counts in every battle, and a card that raises it counts in one."
        )
        if any(target.hidden for target in self.targets):
            yield Text("A face-down Ghoul is turned up as its battle starts, and is not met twice.")
        if len(self._plays) > 1 and self.challenge.model == "strongest":
            yield Text("The strongest challenge is the one that leaves you the least chance.")
        yield Step("Work backwards")
        yield Text(
            "For each hand that could be left, find its chance in the last battle. In the battle "
            "before, choose the cards that leave the best chance, and so on back to the first."
        )
        ghouls, terms = self.ghouls(self.start), []
        for strength, count in ghouls.items():
            yield from self._first_battle(strength)
            lay = _best(self.lays(self.start, strength))
            terms.append(f"{count}×{percent(lay.chance if lay else 0)}")
        if len(terms) > 1:
            yield Step("Weigh each first Ghoul by its tokens")
            yield Sum(
                f"({' + '.join(terms)})/{ghouls.total()} = {percent(self.chance(self.start))}"
            )

    def _first_battle(self, strength: int) -> Iterator[Part]:
        yield Step(f"Choose what to lay against the first Ghoul, of strength {strength}")
        lays = sorted(self.lays(self.start, strength), reverse=True)
        if not (best := _best(lays)):
            yield Text(f"You cannot make the {self.fight.needed(strength)} that you need.")
            return
        yield PageTable.of(
            ["Lay", "You win them all"],
            lays,
            lambda c: [self.named(c.cards), percent(c.chance)],
            "<",
        )
        if not self.challenge.possible:
            return
        answers = self.answers(self.start, strength, best.cards)
        chances = {play: each.chance if each else 0 for play, each in answers.items()}
        shares = sorted(self.challenges(chances.__getitem__), reverse=True)
        left = _without(self.start.hand, best.cards)

        def row(case: tuple[Play, Fraction]) -> list[str]:
            play, share = case
            answer = answers[play]
            return [
                " ".join(map(str, play)) or "none",
                percent(share),
                self.named(answer.cards) if answer else "you lose",
                self.named(_without(left, answer.cards)) if answer else "",
                percent(chances[play]),
            ]

        yield Step(f"Lay {self.named(best.cards)}, and answer each challenge")
        head = ["Challenge", "Chance", "Answer", "Left", "You win the rest"]
        yield PageTable.of(head, shares, row, "<><<>")
        terms = [f"{percent(p)}×{percent(chances[play])}" for play, p in shares if chances[play]]
        if terms:
            yield Sum(f"{listed(terms, ' + ')} = {percent(best.chance)}")

    def named(self, cards: Kinds) -> str:
        """A marked card goes by its own name. Where a plain one is worth as much, either does."""
        titles = defaultdict(set)
        for card in self.position.hand:
            titles[card.kind].add(card.title)
        return " ".join("/".join(sorted(titles[kind])) for kind in cards) or "nothing"

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        """The best play chooses the cards. The deals and the totals are acted out."""
        import numpy as np

        from ghoulash_lab.games.last_game.odds.trials import deal

        size, stages = self.challenge.size, Counter({self.start: trials})
        for _ in self.targets:
            before, stages = stages, Counter()
            for stage, players in before.items():
                strengths = rng.choice(list(self.ghouls(stage).elements()), players)
                opponents = self.challenge.opponents[: len(self._plays)]
                dealt = [deal(rng, each.draws, players)[:, :size].tolist() for each in opponents]
                hands = ([tuple(filter(None, cards)) for cards in each] for each in dealt)
                for case, times in Counter(zip(strengths.tolist(), *hands, strict=True)).items():
                    if after := self._fought(stage, case[0], case[1:]):
                        stages[after] += times
        return (rng.permutation(trials) < stages.total()).astype(np.int64)

    def _fought(self, stage: Stage, strength: int, held: Sequence[Play]) -> Stage | None:
        if not (lay := _best(self.lays(stage, strength))):
            return None
        answers = self.answers(stage, strength, lay.cards)
        plays = [play for play in held if play] or [()]
        if self.challenge.model != "first":
            plays.sort(key=lambda play: each.chance if (each := answers[play]) else -1)
        if not (answer := answers[plays[0]]):
            return None
        cards, combat = lay.cards + answer.cards, self.fight.combat
        total = (max(combat, strength) if MATCH in cards else combat) + sum(
            max(k, 0) for k in cards
        )
        won = total - sum(plays[0][cards.count(PARRY) :]) >= self.fight.needed(strength)
        return self.after(stage, strength, cards) if won else None

    def effort(self) -> int:
        return 50 * len(self.targets) * (1 + len(self._plays))


class RowChance(Chance):
    """The chance to win several battles in a row, with the chance if nobody challenges."""

    def __init__(self, row: Row) -> None:
        self._row = row
        super().__init__(row.chance(row.start), row)

    @property
    def unchallenged(self) -> Chance:
        return RowChance(Row(self._row.position.unchallenged(), self._row.targets))

    @property
    def forecast(self) -> Chance:
        raise OptionError(f"{NEEDS_A_VIEW} It is for one battle only.")

    def __repr__(self) -> str:
        if not self._row.challenge.possible:
            return super().__repr__()
        return f"{super().__repr__()[:-1]}; unchallenged {percent(self.unchallenged.exact)})"

    def _findings(self) -> Iterator[Part]:
        yield from super()._findings()
        row = self._row
        if self and not row.targets[0].hidden:
            (strength,) = row.ghouls(row.start)
            if lay := _best(row.lays(row.start, strength)):
                yield Text(f"Against the first Ghoul, lay {row.named(lay.cards)}.")
        if row.challenge.possible:
            yield Text(f"Unchallenged: {percent(self.unchallenged.exact)}.")

    def _draw(self, ax: Axes) -> None:
        row = self._row
        alone = {
            name: fight.chance(row.position.hand.power)
            for name, fight in zip(row.strengths(), row.fights, strict=True)
        }
        bars = [
            charts.Column(f"Strength {name} alone, with the whole hand", chance, Fraction(0))
            for name, chance in alone.items()
        ]
        charts.rows(
            ax, [*bars, charts.Column("All of them, in a row", self.exact)], "Chance to win"
        )
