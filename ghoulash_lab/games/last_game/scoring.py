"""What a study reads off The Last Game on Earth. A point is a Victory Point."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ghoulash_lab.engine.facts import Facts, Value
from ghoulash_lab.engine.scoring import (
    CardMove,
    Fight,
    Floor,
    Forecast,
    Habit,
    Score,
    Scorer,
    Trait,
)
from ghoulash_lab.engine.viewers import PUBLIC
from ghoulash_lab.games.last_game.box import HIDDEN, MARK, STOLEN_FROM, Box
from ghoulash_lab.games.last_game.options import (
    LEFT_OUT,
    cast_of,
    in_use,
    kind_of,
    kinds_in,
    left_out_by,
)
from ghoulash_lab.games.last_game.state import Action, Battle, LastGameState

_PROFILE = {
    "combat": "Initial Combat {}",
    "movement": "Movement {}",
    "health": "Health {}",
    "hand_size": "a hand of {}",
    "points": "starting points {}",
}
_HABITS = {
    "challenges": Habit("challenge", "challenge", "the chances to challenge"),
    "discards": Habit("replenish", "discard", "the times that a hand is replenished"),
    "token moves": Habit("turn", "shift", "the choices in one's own turn"),
    "cards played": Habit("turn", "play", "the choices in one's own turn"),
    "concessions": Habit("lay", "concede", "the battles"),
}


class LastGameScorer(Scorer[LastGameState, Action]):
    def __init__(self, box: Box, facts: Facts) -> None:
        self.box, self._facts = box, facts
        self._characters = tuple(kind_of(character, facts) for character in box.characters)

    def characters(self) -> tuple[str, ...]:
        return self._characters

    def whole_cast(self) -> tuple[str, ...]:
        return cast_of(self._facts)

    def seating(self, facts: Facts, characters: tuple[str, ...]) -> Facts:
        return facts.plus(replace(facts["seats"], value=characters))

    def in_play(self, facts: Facts) -> Facts:
        return in_use(facts, self.box)

    def score(self, state: LastGameState, seat: int) -> Score:
        player = state.table.players[seat]
        return Score(player.points, player.wounds, player.dead, state.table.squares[seat])

    def turn(self, state: LastGameState) -> tuple[int, int]:
        return state.table.turns, state.table.mover

    def phase(self, state: LastGameState) -> str:
        return state.table.phase

    def squares(self) -> Mapping[str, tuple[int, int]]:
        return self.box.board.xy

    def cause_of_death(
        self, before: LastGameState, action: Action, after: LastGameState, seat: int
    ) -> str:
        return after.table.players[seat].killed_by

    def visits(
        self, before: LastGameState, action: Action, after: LastGameState, seat: int
    ) -> list[str]:
        """Where a move ends, even if the piece dies there. The rules keep no path."""
        if action.verb == "go" and seat == before.table.actor:
            return [action.squares[-1]]
        return list(super().visits(before, action, after, seat))

    def fights(
        self, before: LastGameState, action: Action, after: LastGameState
    ) -> Iterator[Fight]:
        if battle := _decided(after):
            seat, won = battle.fighter, bool(battle.won)
            yield Fight(seat, battle.square, won, battle.wounds, battle.strength, battle.challenger)

    def card_moves(
        self, before: LastGameState, action: Action, after: LastGameState
    ) -> Iterator[CardMove]:
        """A stolen card keeps its owner's name, as in "3@gray"."""
        actor = before.table.actor if action.by is None else action.by
        for seat, (old, new) in enumerate(zip(before.hands, after.hands, strict=True)):
            spent = action.cards if seat == actor else ()
            if old == new and not spent and before.decks[seat] == after.decks[seat]:
                continue
            for card in spent:
                face_down = action.verb in ("discard", "return")
                yield CardMove(seat, _shown(card), "discarded" if face_down else "played")
            # One action can empty a hand and refill it, so the two hands alone do not tell.
            held, now = _less(Counter(old), Counter(spent)), Counter(new)
            taken = self._taken(before, after, seat)
            kept = _less(held, taken) & now
            lost = held - kept
            # A card of a hand that was never shown may be named as it leaves.
            named = Counter(card for card in (taken - lost).elements() if _shown(card))
            if (unnamed := _less(lost, named)).total() == lost.total() - named.total():
                lost = unnamed + named
            for card in lost.elements():
                yield CardMove(seat, _shown(card), "lost")
            for card in (now - kept).elements():
                own = self.box.cards[card].owner is None
                yield CardMove(seat, _shown(card), "drawn" if own else "stolen")

    def habits(self) -> Mapping[str, Habit]:
        return _HABITS

    def forecasts(self, game: Any, state: LastGameState, action: Action) -> Iterator[Forecast]:
        from ghoulash_lab.games.last_game.odds import live  # a plain run never needs the odds

        table, seat, battle = state.table, state.table.actor, state.table.battle
        if seat is None or action.by is not None:
            return
        if table.phase == "replenish" and action.verb in ("keep", "discard"):
            for who, chance in enumerate(game.bots.estimate(game.view(state, PUBLIC))):
                yield Forecast("game won", chance, who, "wins game")
        elif table.phase == "lay" and action.verb in ("lay", "concede"):
            known = all(map(_shown, state.hands[seat]))
            if known and (odds := live.battle_chance(game.view(state, seat))):
                yield Forecast("battle won", float(odds.chance), seat, "wins battle")
        elif battle and action.verb == "challenge":
            stops = live.challenge_chance(game.view(state, seat), action.cards)
            if stops is not None:
                yield Forecast("fighter stopped", float(stops), battle.fighter, "loses battle")

    def floor(self) -> Floor:
        return Floor(tuple(self.box.board.walls()))

    def decks(self) -> dict[str, list[str]]:
        return dict(zip(self._characters, map(kinds_in, self.box.characters), strict=True))

    def kind_of(self, card: str) -> str:
        return card.partition(STOLEN_FROM)[0].removesuffix(MARK)

    def without(self, facts: Facts, character: str, card: str) -> dict[str, Value]:
        return {f"{LEFT_OUT}.{character}": (*left_out_by(character, facts), card)}

    def traits(self, character: str, rivals: Sequence[str]) -> Iterator[Trait]:
        """A profile value is evened out to the rivals' median. A card loses only its own copies."""
        facts, table = self._facts, f"characters.{character}"
        own = self.box.characters[self._characters.index(character)]
        specialty = facts.get(f"{table}.specialty")
        if specialty and specialty.value not in ("none", ()):
            yield Trait("specialty", "the specialty", {specialty.name: "none"})
        usual = {"hand_size": self.box.hand_size, "points": 0}
        for field, wording in _PROFILE.items():
            options = (f"characters.{rival}.{field}" for rival in rivals)
            theirs = [facts.number(each) if each in facts else usual[field] for each in options]
            value = getattr(own, field)
            low, high = statistics.median_low(theirs), statistics.median_high(theirs)
            even = low if value - low >= high - value else high  # the farther of two middles
            if even != value or field not in usual:
                change = {} if even == value else {f"{table}.{field}": even}
                shared = ", though some others have it too" * (value in (low, high))
                name = wording.format(value) + f" (not {even}{shared})" * bool(change)
                yield Trait("profile", name, change)
        for card in facts.under(f"{table}.cards"):
            if card in own.deck and (count := facts.number(option := f"{table}.cards.{card}")):
                name = f"the card {card}" + f" ×{count}" * (count > 1)
                yield Trait("card", name, {option: 0})

    def _taken(self, before: LastGameState, after: LastGameState, seat: int) -> Counter[str]:
        """The cards that a seat lost as wounds, or to a Steal."""
        taken = Counter(after.wounds[seat]) - Counter(before.wounds[seat])
        for theft in set(after.table.thefts) - set(before.table.thefts):
            if theft.owner == seat and theft.place == "hand":
                taken[after.loot[seat][theft.number]] += 1
        return taken


def _shown(card: str) -> str | None:
    return None if card.startswith(HIDDEN) else card


def _less(hand: Counter[str], cards: Counter[str]) -> Counter[str]:
    """A card that is not known to be in the hand was one of its unknown ones."""
    unknown = (
        HIDDEN + "".join(card.partition(STOLEN_FROM)[1:]) for card in (cards - hand).elements()
    )
    return hand - cards - Counter(unknown)


def _decided(state: LastGameState) -> Battle | None:
    """The battle that the last action decided: the next action clears it."""
    battle = state.table.battle
    return battle if battle and battle.won is not None else None
