"""What a house rule or a card could change, so that no exact answer ignores one."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Literal, NamedTuple

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.box import Card, Deed, HouseRule, When
from ghoulash_lab.language import marked

# What an answer can depend on: the player's own four, and the hands that may challenge.
Thing = Literal["combat", "hand", "wounds", "points", "challenge"]
# Something that sets house rules off, and the seat that does or suffers it.
Event = tuple[When, int]

_AIMED: set[Thing] = {"hand", "challenge"}
# What an effect changes when it is the player's, and when it is a rival's.
_CHANGES: dict[str, tuple[set[Thing], set[Thing]]] = {
    **{name: (set(), set()) for name in ("movement", "hop", "sprint", "peek")},
    **{name: ({"combat"}, set()) for name in ("combat", "match")},
    **{name: ({"hand"}, {"challenge"}) for name in ("draw", "discard")},
    **{name: ({"wounds"}, set()) for name in ("heal", "first-aid")},
    "points": ({"points"}, set()),
    "wound": ({"hand", "wounds"}, {"challenge"}),
    "steal": (_AIMED, _AIMED),
    "hole": (_AIMED, _AIMED),
    "debris": (_AIMED | {"wounds"}, _AIMED | {"wounds"}),
}
# For an effect that is not listed above.
_ANYTHING: set[Thing] = {"combat", "hand", "wounds", "points", "challenge"}
_HURTS: tuple[When, ...] = ("wounded", "death")


class UncountedError(OptionError):
    """The exact odds would be wrong, because of a rule that they cannot count."""

    brief = ""  # the reason, short enough for a board


def uncounted(what: str, brief: str, mend: str = "") -> UncountedError:
    instead = f"{mend}, or simulate the game" if mend else "Simulate the game instead,"
    error = UncountedError(f"The exact odds cannot count {what}. {instead} with gl.simulate.")
    error.brief = brief
    return error


def uncounted_card(card: Card) -> UncountedError:
    brief = marked("No odds: {card}", card=card.title)
    return uncounted(f"the card {card.title!r}, which could be played in the battle", brief)


def played_in_battle(card: Card, at_any_time: bool) -> tuple[Deed, ...]:
    """What a card can do during a battle, besides being a Value, a Parry or a match."""
    if card.effect in ("value", "parry", "match"):
        return card.riders
    is_free = not card.type and card.deed.effect != "hidden"
    return card.deeds or (card.deed,) if is_free and at_any_time else ()


def is_own_draw(card: Card, deed: Deed) -> bool:
    """Nobody has to play such a card, so an answer can suppose that nobody does."""
    return deed.effect == "draw" and deed.who == "player" and not card.riders


def may_draw(cards: Iterable[Card], at_any_time: bool) -> bool:
    return any(is_own_draw(c, deed) for c in cards for deed in played_in_battle(c, at_any_time))


class Reach(NamedTuple):
    """The house rules, as they bear on one seat."""

    rules: tuple[HouseRule, ...]
    seat: int
    players: int
    # The "leader" and the "last" as the battle starts. Empty if they could be anyone.
    standings: Mapping[str, tuple[int, ...]]

    def combat(self, events: Iterable[Event]) -> int:
        """The Initial Combat that these events are sure to add."""
        return sum(
            rule.deed.amount
            for rule, cause, seats in self._set_off(events)
            if self.seat in seats and self._is_sure(rule, cause)
        )

    def refuse_rules(
        self, events: Iterable[Event], things: Set[Thing], again: bool = False, mend: str = ""
    ) -> None:
        """With `again`, the events recur, so what lasts piles up from battle to battle."""
        seen = set(events := list(events))
        for rule, cause, seats in self._set_off(events):
            piles_up = again and rule.deed.lasting and rule.when != "setup"
            if self._is_sure(rule, cause) and not piles_up:
                continue
            if self._changes(rule.deed, seats) & things:
                brief = marked("No odds: a house rule")
                raise uncounted(f"the house rule “{rule.text}”", brief, mend)
            following = [each for each in self._follows(rule.deed, seats) if each not in seen]
            seen.update(following)
            events += following

    def refuse_card(self, card: Card, deed: Deed, holder: int, things: Set[Thing]) -> None:
        seats = self._whom(deed, holder)
        if self._changes(deed, seats) & things:
            raise uncounted_card(card)
        self.refuse_rules(self._follows(deed, seats), things)

    def _set_off(self, events: Iterable[Event]) -> Iterator[tuple[HouseRule, int, set[int]]]:
        """Each rule that could be, with its cause and the seats that it could reach."""
        for when, cause in events:
            known = self.standings if when == "battle-start" else {}
            for rule in self.rules:
                may_stand = cause in known.get(rule.standing, (cause,))
                if rule.when == when and cause in rule.causes and may_stand:
                    seats = known.get(rule.deed.who, self._whom(rule.deed, cause, when))
                    if reached := set(seats).intersection(rule.seats):
                        yield rule, cause, reached

    def _whom(self, deed: Deed, cause: int, when: When | None = None) -> set[int]:
        if deed.who == "player" or (deed.who == "fighter" and when != "challenge-made"):
            return {cause}
        everyone = set(range(self.players))
        return everyone if deed.who in ("all", "leader", "last") else everyone - {cause}

    def _is_sure(self, rule: HouseRule, cause: int) -> bool:
        """Whether it is a change to Initial Combat that `combat` adds up."""
        if rule.deed.effect != "combat" or rule.deed.who == "rival":
            return False
        by_points = bool(rule.standing) or rule.deed.who in ("leader", "last")
        if rule.when == "battle-start":
            return cause == self.seat and (bool(self.standings) or not by_points)
        return rule.when == "setup" and rule.deed.lasting and not by_points

    def _changes(self, deed: Deed, seats: Set[int]) -> set[Thing]:
        own, rivals = _CHANGES.get(deed.effect, (_ANYTHING, _ANYTHING))
        return {thing for seat in seats for thing in (own if seat == self.seat else rivals)}

    def _follows(self, deed: Deed, seats: Iterable[int]) -> list[Event]:
        hurt = {"wound": seats, "debris": range(self.players)}.get(deed.effect, ())
        return [(when, seat) for seat in hurt for when in _HURTS]
