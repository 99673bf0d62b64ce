"""Where a player stands when a question is asked, whether it was typed or read from a view."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.errors import MAX_COUNT, OptionError, shown, suggest, whole_number
from ghoulash_lab.games.last_game.box import HIDDEN, MARK, Box, Character, Face
from ghoulash_lab.games.last_game.odds.cards import OTHER, Deck, Hand, Held, kind_of, plain
from ghoulash_lab.games.last_game.odds.fight import (
    NAMED,
    Challenge,
    Encounter,
    Fight,
    Supply,
    Tokens,
    ghouls_among,
)
from ghoulash_lab.language import marked
from ghoulash_lab.probability.numerals import how_many, listed
from ghoulash_lab.provenance import Assumption, Provenance

FACE_DOWN = "face-down"


class Target(NamedTuple):
    """The token that a question is about."""

    tokens: Tokens
    title: str
    hidden: bool = False
    # The Debris tokens right under it, which are one layer with it if it is Debris too.
    debris_below: int = 0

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
    wounds: int = 0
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

    def fight(self, target: Target) -> Fight:
        return Fight(self.combat, ghouls_among(target.tokens), self.challenge)

    def encounter(self, target: Target) -> Encounter:
        debris = self.box.debris_wounds * (1 + target.debris_below)
        health_left = self.character.health - self.wounds
        power = self.hand.power
        return Encounter(target.tokens, self.fight(target), power, debris, self.charm, health_left)

    def held(self, name: str) -> Held:
        card = self.box.cards[name]
        kind = kind_of(card, self.marked_bonus)
        return Held(card.plain, card.title, kind, card.owner is not None)

    def deck_of(self, counts: Mapping[str, int]) -> Deck:
        return Deck.of((self.held(name).kind, count) for name, count in counts.items())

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
        yield from self.combat_assumed()
        useful = {card.name for card in cards if card.kind != OTHER}
        patterns = [f"cards.{name}.{field}" for name in useful for field in ("effect", "amount")]
        if self.marked_bonus and any(name.endswith(MARK) for name in useful):
            patterns.append("marked_bonus")
        if target.hidden:
            patterns += ["ghouls.*.tokens", "holes", "kits", "debris", "briefings"]
        if patterns:
            yield from self.assumed(*patterns)
        if self.challenge.model != NAMED:
            yield from self.opponents_assumed()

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
        rest = [*self.battle_assumed(target, cards), *self.assumed("hand_size")]
        yield from dict.fromkeys([deck, *rest])

    def wounds_assumed(self, target: Target) -> Iterable[Assumption]:
        ghouls = (f"ghouls.{ghoul.amount}.points" for ghoul, _ in ghouls_among(target.tokens))
        return self.assumed(*ghouls, f"{self.profile}.health", "debris_wounds")

    def source(self, *patterns: str) -> Provenance:
        """The least certain provenance among some facts."""
        found = {assumption.provenance for assumption in self.assumed(*patterns)}
        order = (Provenance.STAND_IN, Provenance.INFERRED, Provenance.YOURS)
        return next((source for source in order if source in found), Provenance.PRINTED)
