"""The Last Game in numbers. docs/tools/rl.md lists the keys and the features.

There are too many sets of cards to give each a key, so such an action is spelt a card at a time.
"""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from ghoulash_lab.engine.encoding import Encoder, Feature, matrix, one_hot, planes, vector
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards
from ghoulash_lab.games.last_game.effects import EFFECTS
from ghoulash_lab.games.last_game.state import Action, Attempt, Phase
from ghoulash_lab.games.last_game.view import LastGameView, Standing

_BARE = ("keep", "resolve", "end", "lay", "concede", "pass", "use kit", "leave kit", "stay")
_ON_SQUARES = ("start", "go", "shift", "aim", "reveal")
_WITH_CARDS = ("discard", "return", "play", "lay", "challenge")

# Where the rules set no limit, a count is taken as a share of these.
MOST_LAYERS = 4
MOST_COMBAT = 32


class LastGameEncoder(Encoder[Action, LastGameView]):
    def __init__(self, box: Box) -> None:
        self.box = box
        board = box.board
        self._place = {square: y * board.width + x for square, (x, y) in board.xy.items()}
        self._cards = [name for name, card in box.cards.items() if card.effect != "hidden"]
        self._kinds = [name for name in self._cards if box.cards[name].owner is None]
        self._copies = max(count for each in box.characters for count in each.deck.values())
        self._faces = [HIDDEN, *dict.fromkeys([*box.mix, *box.pads, "hole", "debris"])]
        passages = [
            self._layer(
                square
                for square, place in self._place.items()
                if place + step in map(self._place.get, board.neighbours[square])
            )
            for step in (1, board.width)
        ]
        self._board = self._planes([self._layer(board.squares), *passages])

    def keys(self) -> list[str]:
        return [
            *_BARE,
            *(f"{verb} {square}" for verb in _ON_SQUARES for square in self.box.board.squares),
            *(f"{verb} {card}" for verb in _WITH_CARDS for card in self._cards),
            *(f"rob {character.id}" for character in self.box.characters),
        ]

    def spell(self, action: Action) -> tuple[str, ...]:
        keys = [f"{action.verb} {card}" for card in action.cards]
        for square in action.squares:
            keys.append(f"{'aim' if keys else action.verb} {square}")
        if action.victim is not None:
            keys.append(f"rob {self.box.characters[action.victim].id}")
        return tuple(keys or [action.verb])

    def features(self, view: LastGameView, seat: int) -> dict[str, Feature]:
        box, table = self.box, view.table
        seats = (seat, *table.after(seat))
        players = [view.player(each) for each in seats]
        attempt, battle = table.attempt or Attempt(), table.battle
        piles = (battle.laid, battle.challenge, battle.answer) if battle else ((), (), ())
        aimed = [attempt.origin, attempt.square, battle.square if battle else None]
        unseen = view.unseen_tokens()
        turn = [table.steps / max(box.board.width, box.board.height), table.turns / box.turn_cap]
        return {
            "board": self._board,
            "tokens": self._tokens(view, seat),
            "pieces": self._planes([self._layer([player.square]) for player in players]),
            "starts": self._planes([self._layer([player.start]) for player in players]),
            "targets": self._planes([self._layer([square]) for square in aimed]),
            "players": matrix([self._standing(view, player) for player in players]),
            "hand": vector(self._counts(view.hand, self._cards)),
            "unseen_cards": matrix(
                [self._counts(view.unseen_cards(s), self._kinds) for s in seats]
            ),
            "wound_cards": vector(self._plain(players[0].wound_cards or ())),
            "cards_in_play": matrix([self._plain(cards) for cards in (attempt.cards, *piles)]),
            "unseen_tokens": vector(unseen[name] / count for name, count in box.mix.items()),
            "battle": self._battle(view),
            "boosts": matrix([self._boosts(view, each) for each in seats]),
            "task": self._task(view),
            "phase": one_hot(view.phase, get_args(Phase)),
            "seat": one_hot(seat, range(len(seats))),
            "turn": vector([*turn, table.can_act, table.hopping, table.second_card]),
        }

    def _tokens(self, view: LastGameView, seat: int) -> Feature:
        stacks = view.stacks
        tops = {square: view.face(stack[-1]).name for square, stack in stacks.items()}
        faces = [self._layer(s for s, top in tops.items() if top == face) for face in self._faces]
        face_down = self._layer(s for s, stack in stacks.items() if stack[-1].face == HIDDEN)
        depths = {self._place[s]: len(stack) / MOST_LAYERS for s, stack in stacks.items()}
        unresolved = self._layer([view.table.next_layer(seat) and view.table.squares[seat]])
        return self._planes([*faces, face_down, depths, unresolved])

    def _standing(self, view: LastGameView, player: Standing) -> list[float]:
        box, character, seat = self.box, player.character, player.seat
        battle, attempt, deck = view.battle, view.attempt, sum(character.deck.values())
        charms = sum(box.faces[item].effect == "charm" for item in player.items)
        return [
            player.points / box.goal,
            player.wounds / character.health,
            player.combat / MOST_COMBAT,
            charms / MOST_LAYERS,
            player.hand_size / (2 * character.hand_size),
            player.deck_size / deck,
            player.discard_size / deck,
            player.in_hole,
            player.dead,
            seat == view.mover,
            seat == view.actor,
            battle is not None and seat == battle.fighter,
            battle is not None and seat in battle.challengers,
            attempt is not None and seat == attempt.victim,
        ]

    def _boosts(self, view: LastGameView, seat: int) -> list[float]:
        """Half is no change, as an observation has no negative numbers."""
        boosts = view.table.players[seat].boosts
        changes = (boosts.combat, boosts.next_combat, boosts.movement, boosts.next_move)
        return [0.5 + change / MOST_COMBAT for change in changes]

    def _task(self, view: LastGameView) -> Feature:
        """The effect whose target or cards are being chosen, at its amount."""
        deed = view.table.tasks[0].deed if view.phase in ("discard", "target") else None
        size = max(1, abs(deed.amount)) / MOST_LAYERS if deed else 0
        return vector(size * (deed is not None and name == deed.effect) for name in EFFECTS)

    def _battle(self, view: LastGameView) -> Feature:
        if (battle := view.battle) is None:
            return Feature((6,), {})
        numbers = (battle.strength, battle.combat, battle.total)
        scaled = [number / MOST_COMBAT for number in numbers]
        return vector(
            [*scaled, battle.points / self.box.goal, battle.won is None, bool(battle.won)]
        )

    def _plain(self, cards: Cards) -> list[float]:
        return self._counts([self.box.cards[name].plain for name in cards], self._kinds)

    def _counts(self, cards: Iterable[str], names: list[str]) -> list[float]:
        counts = Counter(cards)
        return [counts.get(name, 0) / self._copies for name in names]

    def _layer(self, squares: Iterable[str | None]) -> dict[int, float]:
        return {self._place[square]: 1 for square in squares if square}

    def _planes(self, layers: list[dict[int, float]]) -> Feature:
        return planes(layers, self.box.board.height, self.box.board.width)
