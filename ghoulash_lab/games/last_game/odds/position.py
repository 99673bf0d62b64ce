"""Where a player stands when a question is asked, whether it was typed or read from a view."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Set
from copy import copy
from typing import Literal, NamedTuple, Self, get_args

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.errors import MAX_COUNT, OptionError, shown, suggest, whole_number
from ghoulash_lab.games.last_game.box import HIDDEN, MARK, Box, Card, Character, Face, When
from ghoulash_lab.games.last_game.odds.cards import OTHER, Deck, Hand, Held, kind_of, plain
from ghoulash_lab.games.last_game.odds.fight import (
    NAMED,
    TABLE,
    Challenge,
    Encounter,
    Fight,
    Supply,
    Tokens,
    ghouls_among,
)
from ghoulash_lab.games.last_game.odds.reach import (
    Event,
    Reach,
    Thing,
    is_own_draw,
    may_draw,
    played_in_battle,
    uncounted,
    uncounted_card,
)
from ghoulash_lab.language import marked
from ghoulash_lab.probability.numerals import how_many, listed
from ghoulash_lab.provenance import Assumption, Provenance

FACE_DOWN = "face-down"
# One battle; replenishing and then a battle; all that a token does; and battle after battle.
Question = Literal["battle", "draw", "token", "run"]
IN_PLAY: tuple[When, ...] = tuple(when for when in get_args(When) if when != "setup")
# What a question is about, besides who wins.
_AT_STAKE: dict[Question, set[Thing]] = {"token": {"wounds", "points"}, "run": {"wounds"}}
NEEDS_A_VIEW = "A forecast goes by how a table has played. Pass a view, such as match.view(0)."
NO_DRAW = marked("no card is played to draw during a battle")


class Target(NamedTuple):
    """The token that a question is about."""

    tokens: Tokens
    title: str
    hidden: bool = False
    # The Debris tokens right under it, which are one layer with it if it is Debris too.
    debris_below: int = 0
    # Whether it lies face down, although the player knows what it is.
    peeked: bool = False

    @classmethod
    def showing(cls, face: Face) -> "Target":
        return cls(((face, 1),), face.title)


class Position(ABC):
    facts: Facts
    # The character's table among the facts, such as "characters.lake".
    profile: str
    combat: int
    marked_bonus: int
    hand: Hand
    hand_size: int
    challenge: Challenge
    reach: Reach
    wounds: int = 0
    # Whether the battle asked about has begun, and whether it has been challenged.
    begun = challenged = False
    charm: int = 0  # the wounds that a charm would stop

    @property
    def who(self) -> str:
        return self.character.name

    @property
    @abstractmethod
    def box(self) -> Box:
        """One in which the player's character is seated."""

    @property
    @abstractmethod
    def character(self) -> Character: ...

    @abstractmethod
    def supply(self) -> Supply: ...

    @abstractmethod
    def unseen_tokens(self) -> Mapping[str, int]: ...

    @abstractmethod
    def opponents_assumed(self) -> Iterator[Assumption]:
        """Who challenges, and from what hands."""

    @abstractmethod
    def card(self, name: str) -> Card: ...

    @abstractmethod
    def rival_cards(self) -> Iterable[tuple[int, Card]]:
        """Each card that an opponent may hold, with that seat."""

    @abstractmethod
    def refuse_unsettled(self, question: Question, things: Set[Thing]) -> None:
        """If a rule would have changed the position itself, before the question begins."""

    def unchallenged(self) -> Self:
        peace = copy(self)
        peace.challenge = self.challenge.waived()
        return peace

    def any_left(self) -> Target:
        return self.face_down()

    def usual_target(self) -> Target:
        """The Ghoul to prepare for, if none is named."""
        return self.any_left()

    def target(self, token: object, option: str) -> Target:
        """From a Ghoul's strength, "face-down" or the name of a token."""
        if not isinstance(token, str):
            strength = whole_number(option, token, 0, MAX_COUNT)
            points = self.facts.get(f"ghouls.{strength}.points")
            worth = self.facts.number(points.name) if points else 0
            title = marked("a Ghoul of strength {strength}", strength=strength)
            return Target.showing(Face(f"ghoul-{strength}", title, "ghoul", strength, worth))
        word = re.sub(r"[\s_]+", "-", plain(token))
        if word in (FACE_DOWN, HIDDEN):
            return self.face_down()
        if word not in self.box.faces:
            known = [FACE_DOWN, *(name for name in self.box.faces if name != HIDDEN)]
            raise OptionError(
                f"{option} must be a whole number or the name of a token, not {shown(token)}. "
                f"{suggest(word, known)}"
            )
        return Target.showing(self.box.faces[word])

    def face_down(self) -> Target:
        if not (unseen := self.tokens_of(self.unseen_tokens())):
            raise OptionError("Every token has been seen, so none is left to guess. Name one.")
        return Target(unseen, marked("a face-down token"), hidden=True)

    def ghoul(self, strength: object) -> Target:
        target = self.usual_target() if strength is None else self.target(strength, "strength")
        return self.as_ghoul(target)

    def as_ghoul(self, target: Target) -> Target:
        if not ghouls_among(target.tokens):
            raise OptionError(
                f"There is no Ghoul to fight: {target.title} cannot be one. "
                f"Give a strength, such as {listed(self.facts.under('ghouls'), ' or ')}."
            )
        if not target.hidden or "face-down token" not in target.title:
            return target
        ghoul = marked("a face-down Ghoul")
        where = target.title.removeprefix("a face-down token")
        return target._replace(title=ghoul + where if where else ghoul)

    def refuse_unpriced(self, target: Target) -> None:
        for face, _ in target.tokens:
            if face.name not in self.box.faces:
                raise OptionError(
                    f"The box does not say what {face.title} is worth. "
                    f"Its Ghouls have strength {listed(self.facts.under('ghouls'))}."
                )

    def tokens_of(self, counts: Mapping[str, int]) -> Tokens:
        faces = self.box.faces
        return tuple([(faces[name], counts[name]) for name in faces if counts.get(name, 0) > 0])

    def fight(self, target: Target, question: Question = "battle") -> Fight:
        """Every answer starts here, so here each one refuses what it cannot count."""
        self.refuse_uncounted(target, question, self.own_cards(question))
        ghouls, cost = ghouls_among(target.tokens), self.facts["loss_wounds"].value
        wounds = cost if isinstance(cost, int) else None
        ties_win = self.facts.flag("ties_win")
        if self.challenge.model != TABLE or not self.challenge.possible or not ghouls:
            return Fight(self.combat, ghouls, self.challenge, ties_win, wounds)
        forecasts = tuple((ghoul.amount, self.forecast(ghoul, question)) for ghoul, _ in ghouls)
        return Fight(self.combat, ghouls, forecasts[0][1], ties_win, wounds, forecasts)

    def forecast(self, ghoul: Face, question: Question) -> Challenge:
        raise OptionError(NEEDS_A_VIEW)

    def encounter(self, target: Target) -> Encounter:
        debris = self.box.debris_wounds * (1 + target.debris_below)
        health_left = self.character.health - self.wounds
        fight = self.fight(target, "token")
        return Encounter(target.tokens, fight, self.hand.power, debris, self.charm, health_left)

    def held(self, name: str) -> Held:
        card = self.box.cards[name]
        kind = kind_of(card, self.marked_bonus)
        return Held(card.plain, card.title, kind, card.owner is not None)

    def deck_of(self, counts: Mapping[str, int]) -> Deck:
        return Deck.of((self.held(name).kind, count) for name, count in counts.items())

    # What cannot be counted

    def own_cards(self, question: Question) -> list[Card]:
        names = [card.name for card in self.hand]
        to_come = self.character.deck if question in ("draw", "run") else ()
        return [self.card(name) for name in (*names, *to_come)]

    @property
    def unnamed_challenge(self) -> bool:
        """Whether the opponents' hands matter."""
        return self.challenge.possible and self.challenge.model != NAMED

    def refuse_uncounted(self, target: Target, question: Question, cards: Iterable[Card]) -> None:
        things: set[Thing] = set(_AT_STAKE.get(question, ()))
        if fights := bool(ghouls_among(target.tokens)):
            things |= {"combat", "hand"}
            if self.unnamed_challenge:
                things.add("challenge")
        self.refuse_unsettled(question, things)
        if self.reach.rules:
            self._refuse_rules(target, question, things)
        if not fights:
            return
        several = self.facts.number("challengers")
        if several > 1 and self.unnamed_challenge and len(self.challenge.opponents) > 1:
            raise self.too_many_challengers()
        at_any_time, seat = self.facts.flag("specialties_any_time"), self.reach.seat
        for holder, card in (*((seat, card) for card in cards), *self.rival_cards()):
            if holder != seat and card.riders and not (card.type == "Value" and self._to_come()):
                continue
            parries = card.amount if card.effect == "parry" and holder == seat else 0
            if parries > 1 and self.challenge.most_parries > 1:
                raise uncounted_card(card)
            for deed in played_in_battle(card, at_any_time):
                if not is_own_draw(card, deed):
                    self.reach.refuse_card(card, deed, holder, things)

    def refuse_between_battles(self) -> None:
        """If a house rule could change a later battle, when every earlier one is won."""
        things: set[Thing] = {"combat", "hand"}
        if self.unnamed_challenge:
            things.add("challenge")
        whens = [when for when in IN_PLAY if when not in ("battle-lost", "wounded", "death")]
        if not self.challenge.possible:
            whens.remove("challenge-made")
        self.reach._replace(standings={}).refuse_rules(self.every(*whens), things, again=True)

    def too_many_challengers(self) -> OptionError:
        option = f"challengers = {self.facts.number('challengers')}"
        brief = marked("No odds: several challengers")
        return uncounted(option, brief, "Name the challenge's cards with challenge=")

    def _to_come(self) -> bool:
        return self.challenge.possible and not self.challenged

    def _refuse_rules(self, target: Target, question: Question, things: set[Thing]) -> None:
        reach, seat, fights = self.reach, self.reach.seat, bool(ghouls_among(target.tokens))
        if question == "run":
            reach._replace(standings={}).refuse_rules(self.every(*IN_PLAY), things, again=True)
            return
        before: dict[When, bool] = {
            "turn-start": question == "draw",
            "token-revealed": target.hidden or target.peeked,
            "battle-start": fights and not self.begun,
        }
        reach.refuse_rules([(when, seat) for when in before if before[when]], things)
        if fights and self._to_come():
            challenges = [each for each in self.every("challenge-made") if each[1] != seat]
            reach.refuse_rules(challenges, things - {"challenge"})
        if question == "token":
            hurts = any(face.effect == "debris" for face, _ in target.tokens)
            after: dict[When, bool]
            after = {"battle-won": fights, "battle-lost": fights, "wounded": fights or hurts}
            reach.refuse_rules([(when, seat) for when in after if after[when]], _AT_STAKE["token"])

    def every(self, *whens: When) -> list[Event]:
        return [(when, seat) for when in whens for seat in range(self.reach.players)]

    # In words

    def given(self, *details: str) -> str:
        """Such as "Lake, with Initial Combat 1, holding 3 3 2, against 1 opponent."."""
        opponents = self.challenge.opponents
        if self.challenge.model == NAMED:
            (play,) = opponents[0].plays(self.challenge.size)
            against = f"a challenge of {listed(play, ' ')}"
        else:
            names = [opponent.name for opponent in opponents if opponent.name]
            against = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
        parts = [self.who, f"with Initial Combat {self.combat}", *filter(None, details)]
        return f"{', '.join(parts)}, against {against or how_many(len(opponents), 'opponent')}."

    def holding(self) -> str:
        return f"holding {self.hand}"

    def wounded(self) -> str:
        return f"at {self.wounds} of {how_many(self.character.health, 'wound')}"

    def assumed(self, *patterns: str) -> tuple[Assumption, ...]:
        """The facts that are not printed, among those that match."""
        return self.facts.assumptions(*patterns)

    def battle_assumed(self, target: Target, cards: Iterable[Held]) -> Iterator[Assumption]:
        """What a battle with these cards rests on."""
        yield from self.rules_assumed()
        yield from self.combat_assumed()
        cards = list(cards)
        rivals = (card for _, card in self.rival_cards()) if self.unnamed_challenge else ()
        in_battle = [*(self.card(card.name) for card in cards), *rivals]
        if may_draw(in_battle, self.facts.flag("specialties_any_time")):
            yield Assumption(NO_DRAW, Provenance.STAND_IN)
        useful = {card.name for card in cards if card.kind != OTHER}
        patterns = [f"cards.{name}.{field}" for name in useful for field in ("effect*", "amount")]
        patterns += ["ties_win", "challengers"]
        if self.marked_bonus and any(name.endswith(MARK) for name in useful):
            patterns.append("marked_bonus")
        if target.hidden:
            patterns += ["ghouls.*.tokens", "holes", "kits", "debris", "briefings"]
        yield from self.assumed(*patterns)
        if self.challenge.model != NAMED:
            yield from self.opponents_assumed()

    def rules_assumed(self) -> Iterable[Assumption]:
        if not self.reach.rules:
            return ()
        from ghoulash_lab.games.last_game.options import house_rules_of  # loads the rules

        return house_rules_of(self.box)

    def combat_assumed(self) -> Iterable[Assumption]:
        return self.assumed(f"{self.profile}.combat")

    def deck_assumed(self, target: Target) -> Iterator[Assumption]:
        """What a battle with cards still to be drawn rests on."""
        cards = [*self.hand, *map(self.held, self.character.deck)]
        own = f"{self.profile}.cards.*", f"{self.profile}.marked.*"
        deck = Assumption(
            marked("the cards of {who}'s deck", who=self.character.name),
            self.source("deck.*", *own),
        )
        sizes = self.assumed("hand_size", f"{self.profile}.hand_size")
        rest = [*self.battle_assumed(target, cards), *sizes]
        yield from dict.fromkeys([deck, *rest])

    def wounds_assumed(self, target: Target) -> Iterable[Assumption]:
        ghouls = (f"ghouls.{ghoul.amount}.points" for ghoul, _ in ghouls_among(target.tokens))
        return self.assumed(*ghouls, f"{self.profile}.health", "debris_wounds", "loss_wounds")

    def source(self, *patterns: str) -> Provenance:
        """The least certain provenance among some facts."""
        found = {assumption.provenance for assumption in self.assumed(*patterns)}
        order = (Provenance.STAND_IN, Provenance.INFERRED, Provenance.YOURS)
        return next((source for source in order if source in found), Provenance.PRINTED)
