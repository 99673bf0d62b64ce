"""What each viewer knows. A user's bot reads this."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ghoulash_lab.engine.protocol import View
from ghoulash_lab.games.last_game import movement
from ghoulash_lab.games.last_game.battle import initial_combat
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards, Character, Face
from ghoulash_lab.games.last_game.state import Attempt, Battle, Table, Token

# A seat's hand, its face-down discards and its wound cards.
Piles = tuple[Cards, Cards, Cards]


class Standing(NamedTuple):
    """One player, as the viewer knows them."""

    seat: int
    character: Character
    # None before the start, and `square` after death too.
    square: str | None
    start: str | None
    points: int
    wounds: int
    # Initial Combat, with any firepower carried.
    combat: int
    in_hole: bool
    dead: bool
    # The Ghouls destroyed. Death sets them aside.
    trophies: tuple[str, ...]
    items: tuple[str, ...]
    hand_size: int
    deck_size: int
    discard_size: int
    # The cards that went face up to the discard pile since it was last shuffled.
    played: Cards
    # None unless the viewer may see them. `discards` are those that went face down.
    hand: Cards | None
    discards: Cards | None
    wound_cards: Cards | None


@dataclass(slots=True, repr=False)
class LastGameView(View):
    """The Last Game as one viewer knows it.

    `hand` is the viewer's cards, and `phase` is what the `actor` is deciding. `me` and `players`
    give each player's square, points, wounds and piles. `box.board` has each square's `neighbours`
    and `distances(square)`.
    """

    box: Box = field(compare=False)
    # Everything public. The properties below give the most useful parts of it.
    table: Table
    # The viewer's own hand, stolen cards included. Empty for "public" and "all".
    hand: Cards
    # The piles of each seat that the viewer may see.
    piles: dict[int, Piles]
    # What the viewer knows of face-down tokens and of stolen cards, by their numbers.
    peeked: dict[int, str]
    loot: dict[int, str]

    @property
    def players(self) -> tuple[Standing, ...]:
        return tuple(self.player(seat) for seat in range(len(self.table.players)))

    @property
    def me(self) -> Standing | None:
        """The viewer's own standing. None for "public" and "all"."""
        return self.player(self.viewer) if isinstance(self.viewer, int) else None

    @property
    def mover(self) -> int:
        """Whose turn it is. Another seat may be the actor."""
        return self.table.mover

    @property
    def stacks(self) -> dict[str, tuple[Token, ...]]:
        """The tokens on each square that has any, the top one last."""
        return self.table.stacks

    @property
    def battle(self) -> Battle | None:
        """The battle under way, or the one that the last action decided."""
        return self.table.battle

    @property
    def attempt(self) -> Attempt | None:
        """The Action that is waiting for a target, an Inaction or a Parry."""
        return self.table.attempt

    def player(self, seat: int) -> Standing:
        table, character = self.table, self.box.characters[seat]
        player = table.players[seat]
        hand, discards, wound_cards = self.piles.get(seat, (None, None, None))
        away = sum(t.owner == seat and t.place in ("hand", "wounds") for t in table.thefts)
        outside = table.own_cards(seat) + table.own_wounds(seat) + away + table.deck_sizes[seat]
        return Standing(
            seat=seat,
            character=character,
            square=table.squares[seat],
            start=player.start,
            points=player.points,
            wounds=player.wounds,
            combat=initial_combat(self.box, table, seat),
            in_hole=player.in_hole,
            dead=player.dead,
            trophies=() if player.dead else player.trophies,
            items=player.items,
            hand_size=table.hand_sizes[seat],
            deck_size=table.deck_sizes[seat],
            discard_size=sum(character.deck.values()) - outside,
            played=table.played[seat],
            hand=hand,
            discards=discards,
            wound_cards=wound_cards,
        )

    def face(self, token: Token) -> Face:
        """What the viewer knows a token to be. Its effect is "hidden" if nothing is known."""
        return self.box.faces[self.peeked.get(token.number, token.face)]

    def unseen_tokens(self) -> Counter[str]:
        """What the face-down tokens that the viewer has not looked under are, in some order."""
        return Counter(self.box.mix) - Counter([*self.table.revealed, *self.peeked.values()])

    def seen_cards(self, seat: int) -> list[str]:
        """The cards of a seat's deck that the viewer knows to be out of its draw deck."""
        seen = list(self.table.played[seat])
        out = ("hand", "wounds")
        if seat in self.piles:
            cards = self.box.cards
            seen += [
                name for pile in self.piles[seat] for name in pile if cards[name].owner is None
            ]
        for theft in self.table.thefts:
            counted = theft.place in out or (theft.place == "discards" and seat not in self.piles)
            if theft.owner == seat and counted:
                seen.append(self.loot.get(theft.number, HIDDEN))
        return [card for card in seen if card != HIDDEN]

    def unseen_cards(self, seat: int) -> Counter[str]:
        """The rest of a seat's deck. For the viewer's own seat, that is its draw deck."""
        return Counter(self.box.characters[seat].deck) - Counter(self.seen_cards(seat))

    def destinations(self) -> list[str]:
        """Where the mover can still walk this turn, the nearest first."""
        return movement.destinations(self.box, self.table)

    def route(self) -> tuple[str, ...]:
        """The latest walk, square by square. If only its end was named, one way that fits."""
        walk = self.table.walk
        if walk is None or len(walk.squares) > 2:
            return walk.squares if walk else ()
        start, end = walk.squares
        stops = {*self.table.squares, *(() if walk.hopped else self.stacks)}
        way = self.box.board.way(start, end, stops)
        return (start, *(way or self.box.board.way(start, end)))
