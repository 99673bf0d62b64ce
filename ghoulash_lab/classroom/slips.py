"""The usual slips, and the answer that each would give to the question behind an exact result."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from ghoulash_lab.classroom import hints
from ghoulash_lab.games.last_game.odds.battle import Battle
from ghoulash_lab.games.last_game.odds.challenge import Opponent
from ghoulash_lab.games.last_game.odds.discards import NextBattle
from ghoulash_lab.games.last_game.odds.fight import Fight
from ghoulash_lab.games.last_game.odds.hands import Draw, Power, power_of
from ghoulash_lab.games.paper.odds.duel import Duel, ForgetfulDuel
from ghoulash_lab.games.paper.odds.wounds import Gauntlet
from ghoulash_lab.probability import Chance, Distribution, Law
from ghoulash_lab.probability.curve import ByStep
from ghoulash_lab.probability.distribution import InBand, Moment
from ghoulash_lab.probability.laws import Band

# Cards put back are, to many digits, cards dealt from this many decks shuffled together.
_ENDLESS = 10**15
# Past this, working out a slip would keep a student waiting.
_MOST_PUT_BACK = 12


@dataclass(frozen=True, slots=True, repr=False)
class Slip:
    hint: str
    value: Fraction | float


def slips_of(truth: object) -> Iterator[Slip]:
    """A bare number has no question behind it, and so gives none."""
    if isinstance(truth, Moment) and truth.distribution is not None:
        yield from (_mean if truth.name == "mean" else _variance)(truth.distribution)
    elif isinstance(truth, Chance):
        match truth._model:
            case InBand() as event:
                yield from _event(event)
            case ByStep(whole=Gauntlet() as run, step=step):
                yield from _death(replace(run, ghouls=step))
            case Battle() as battle:
                yield from _battle(battle.fight, {battle.power: 1})
            case NextBattle() as battle:
                yield from _next_battle(battle)


def _other_duels(duel: object) -> Iterator[tuple[str, Law]]:
    if not isinstance(duel, Duel):
        return
    rest = duel.wounds_per_miss, duel.own_order
    forgetful = isinstance(duel, ForgetfulDuel)
    other = Duel if forgetful else ForgetfulDuel
    hint = hints.FORGETFUL if forgetful else hints.CAREFUL
    yield hint, other(duel.weights, duel.missed, duel.order, *rest).law()
    if duel.missed:
        yield hints.MISSES_COUNT, replace(duel, missed=(), order=[*duel.missed, *duel.order]).law()
    if duel.biased:
        yield hints.FAVOURITES, replace(duel, weights=[1] * duel.zones).law()
        yield hints.ORDER, replace(duel, order=sorted(duel.order)).law()
    yield hints.COST, replace(duel, wounds_per_miss=1).law()


def _mean(distribution: Distribution) -> Iterator[Slip]:
    law, duel = distribution._law, distribution._model
    if isinstance(duel, Duel):
        yield Slip(hints.HIT, law.mean() + duel.wounds_per_miss)
    yield from (Slip(hint, other.mean()) for hint, other in _other_duels(duel))
    if law.bounded:
        outcomes = law.outcomes(0)
        yield Slip(hints.WEIGH, Fraction(sum(outcomes), len(outcomes)))


def _variance(distribution: Distribution) -> Iterator[Slip]:
    law = distribution._law
    yield Slip(hints.ROOT, float(law.variance()) ** 0.5)
    yield Slip(hints.ABOUT_THE_MEAN, law.variance() + law.mean() ** 2)
    yield from (Slip(hint, other.variance()) for hint, other in _other_duels(distribution._model))


def _event(event: InBand) -> Iterator[Slip]:
    low, high, duel = event.band.low, event.band.high, event.whole

    def chance(low: int, high: int | None, law: Law = event.law) -> Fraction:
        if high is not None and high < 0:
            return Fraction(0)
        value = law.chance(Band(max(low, 0), high))
        return value if isinstance(value, Fraction) else Fraction(float(value))

    if isinstance(duel, Duel):
        cost = duel.wounds_per_miss
        yield Slip(hints.HIT, chance(low - cost, None if high is None else high - cost))
    if high is None:
        yield Slip(hints.AT_LEAST, chance(low + 1, None))
        yield Slip(hints.NOT_EXACTLY, chance(low, low))
    elif low < high:
        yield Slip(hints.AT_MOST, chance(0, high - 1))
        yield Slip(hints.NOT_EXACTLY, chance(high, high))
    else:
        if isinstance(duel, Duel) and (reached := chance(low, None)):
            yield Slip(hints.GET_THERE, chance(low, low) / reached)
        yield Slip(hints.EXACTLY, chance(low, None))
        yield Slip(hints.EXACTLY, chance(0, low))
    yield from (Slip(hint, chance(low, high, other)) for hint, other in _other_duels(duel))


def _death(run: Gauntlet) -> Iterator[Slip]:
    def dead(**changes: int) -> Fraction:
        other = replace(run, **changes)
        if other.wounds >= other.limit:
            return Fraction(1)
        *_, alive = other.survivors()
        return 1 - Fraction(sum(alive), other.zones**other.ghouls)

    if run.ghouls:
        yield Slip(hints.HIT, dead(wounds=run.wounds + run.ghouls * run.wounds_per_miss))
        yield Slip(hints.LAST_WOUND, dead(limit=run.limit + 1))
        yield Slip(hints.OLD_WOUNDS, dead(wounds=0))
        yield Slip(hints.EARLIER_DEATHS, dead() - dead(ghouls=run.ghouls - 1))


def _wins(
    fight: Fight, hands: dict[Power, int], change: Callable[[Power], Power] = lambda power: power
) -> Fraction:
    wins = sum(ways * fight.ways(change(power)) for power, ways in hands.items())
    return Fraction(wins, fight.cases * sum(hands.values()))


def _battle(fight: Fight, hands: dict[Power, int]) -> Iterator[Slip]:
    yield Slip(hints.TIE, _wins(fight, hands, lambda p: (p[0] + 1, p[1], p[2])))
    yield Slip(hints.PUT_BACK, _wins(_putting_back(fight), hands))
    yield Slip(hints.CHALLENGE, _wins(fight.unchallenged(), hands))
    yield Slip(hints.COMBAT, _wins(Fight(0, fight.ghouls, fight.challenge), hands))
    yield Slip(hints.PARRY, _wins(fight, hands, lambda p: (p[0], 0, p[2])))


def _next_battle(battle: NextBattle) -> Iterator[Slip]:
    fight = battle.choices.fight
    yield from _battle(fight, battle.choices.powers(battle.discard))
    if sum(draw.size for draw in battle.draws) <= _MOST_PUT_BACK:
        hands = _drawn_and_put_back(battle.kept.power, battle.draws)
        yield Slip(hints.PUT_BACK, _wins(fight, hands))
        yield Slip(hints.PUT_BACK, _wins(_putting_back(fight), hands))


def _putting_back(fight: Fight) -> Fight:
    def endless(draw: Draw) -> Draw:
        deck = draw.deck
        if not draw.size < deck.size or draw.size > _MOST_PUT_BACK:
            return draw
        return Draw(deck.of((kind, count * _ENDLESS) for kind, count in deck.counts), draw.size)

    opponents = (Opponent(tuple(map(endless, each.draws))) for each in fight.challenge.opponents)
    return Fight(fight.combat, fight.ghouls, replace(fight.challenge, opponents=tuple(opponents)))


def _drawn_and_put_back(kept: Power, draws: Iterable[Draw]) -> dict[Power, int]:
    hands = {kept: 1}
    for deck in (draw.deck for draw in draws for _ in range(draw.size)):
        grown: dict[Power, int] = {}
        for kind, copies in deck.counts:
            value, parries, matches = power_of([kind])
            for held, ways in hands.items():
                power = held[0] + value, held[1] + parries, held[2] or matches
                grown[power] = grown.get(power, 0) + ways * copies
        hands = grown
    return hands
