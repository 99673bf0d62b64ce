"""Who is rolling: which Ghoul, with how many dice and which Terror cards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, one_of, shown, whole_number
from ghoulash_lab.games.vast import options
from ghoulash_lab.games.vast.dice import pairs
from ghoulash_lab.games.vast.odds.rolling import Aim, Cheat, Plan, Roll, best_plan
from ghoulash_lab.games.vast.options import Card, Rules
from ghoulash_lab.games.vast.table.roles import words_of
from ghoulash_lab.provenance import Assumption

Cards = str | Iterable[str]
GameOrId = AnyGame | str | None


@dataclass(frozen=True, slots=True)
class Ghoul:
    facts: Facts
    rules: Rules
    cards: tuple[Card, ...] = ()
    # The kinds of which one card may be given up for its once per game effect.
    spend: tuple[Card, ...] = ()

    @property
    def vile(self) -> bool:
        return self.rules.chart is not None

    @property
    def more_movement(self) -> int:
        return self._bonus(Card.CHASE, self.rules.terror.chase, self.rules.terror.chase_once)

    @property
    def more_attack(self) -> int:
        return self._bonus(Card.HUNT, self.rules.terror.hunt, self.rules.terror.hunt_once)

    @property
    def cheats(self) -> tuple[Cheat, ...]:
        if Card.CHEAT in self.spend:
            return Cheat.REROLL, Cheat.SET
        return (Cheat.REROLL,) if Card.CHEAT in self.cards else ()

    def waived(self, extras: Sequence[int]) -> int:
        """The movement that Sneak saves, of the extra costs on a route."""
        dearest = sorted(extras, reverse=True)
        return sum(dearest if Card.SNEAK in self.spend else dearest[: self.cards.count(Card.SNEAK)])

    def offers(self, roll: Roll) -> list[tuple[int, int]]:
        """The (movement, attack) to choose from, before any card or Boost die."""
        if self.rules.chart is None:
            return pairs(roll)
        return [self.rules.chart.rows[face] for face in roll]

    def plan(self, aim: Aim) -> Plan:
        return best_plan(self.rules.dice, self.rules.sides, aim, self.cheats)

    def given(self) -> str:
        who = "The Vile Ghoul" if self.vile else "The Ghoul"
        when = ", just rolled" if self.vile else ""
        return f"{who} has {self.rules.dice} dice{when}. {self.holding()}".strip()

    def holding(self) -> str:
        if not self.cards:
            return ""
        spent = f", and may spend {_named(self.spend)}" if self.spend else ""
        return f"It holds {_named(self.cards)}{spent}."

    def assumptions(self, *patterns: str) -> Iterator[Assumption]:
        used = (f"terror.{card}.*" for card in self.cards)
        yield from self.facts.assumptions(*patterns, *used)

    def _bonus(self, card: Card, lasting: int, once: int) -> int:
        """A spent card gives no lasting effect that turn, and only one of a kind can be spent."""
        instead = max(once - lasting, 0) if card in self.spend else 0
        return self.cards.count(card) * lasting + instead


def read_ghoul(
    game: GameOrId, dice: object = None, cards: object = (), spend: object = ()
) -> Ghoul:
    facts = _facts(game)
    if dice is not None:
        number = whole_number("dice", dice, options.FEWEST_DICE, options.MOST_DICE)
        facts = facts.override({"dice": number}, owner="Vast")
    rules = options.read_rules(facts)
    held, spent = _cards("cards", cards), _cards("spend", spend)
    for card in held:
        if held.count(card) > (copies := rules.terror.copies[card]):
            raise OptionError(
                f"cards has {held.count(card)} of {card.value!r}, and the Terror deck has only "
                f"{copies}. Take some out."
            )
    for card in spent:
        if card not in held:
            raise OptionError(f"spend has {card.value!r}, which is not held. Add it to cards.")
        if spent.count(card) > 1:
            raise OptionError(
                f"spend has {card.value!r} twice, but identical cards cannot be spent in the same "
                "turn. Name it once."
            )
    return Ghoul(facts, rules, held, spent)


def _facts(game: GameOrId) -> Facts:
    ids = (options.GHOUL, options.VILE_GHOUL)
    if game is None or isinstance(game, str):
        return options.default_facts(one_of("game", game or options.GHOUL, ids))
    if game.id not in ids:
        raise OptionError(f"game must be {ids[0]!r} or {ids[1]!r}, not {shown(game.id)}.")
    return game.facts


def _cards(name: str, given: object) -> tuple[Card, ...]:
    words = words_of(name, given, "chase hunt")
    return tuple(sorted(Card(one_of("Terror card", w, [c.value for c in Card])) for w in words))


def _named(cards: Iterable[Card]) -> str:
    return ", ".join(card.capitalize() for card in cards)
