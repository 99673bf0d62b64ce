"""The win estimate's features, and all else that training needs of this game."""

import functools
import json
import math
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from ghoulash_lab.engine.learning import Trace, Weights
from ghoulash_lab.engine.protocol import Bot
from ghoulash_lab.files import bundled
from ghoulash_lab.games.last_game.battle import initial_combat
from ghoulash_lab.games.last_game.box import HIDDEN, Box
from ghoulash_lab.games.last_game.expert.bot import Expert
from ghoulash_lab.games.last_game.expert.features import CONTEXT, OPTIONS
from ghoulash_lab.games.last_game.expert.policy import Policy
from ghoulash_lab.games.last_game.expert.situation import FAR, Lore, quarry_in, strength_of
from ghoulash_lab.games.last_game.habits import STYLES, Habits
from ghoulash_lab.games.last_game.view import LastGameView

WEIGHTS_FILE = "bots/last-game.bot.json"

_PUBLIC = (
    *("bias", "duel", "Ghouls left", "goal"),
    *("points needed", "log points needed", "one needed", "two needed", "three needed"),
    *("rival's points needed", "health left", "near death", "in a Hole", "cards", "wait"),
    *("combat", "movement", "hand size", "deck value", "deck matches", "deck attacks"),
    *("near-tokens", "two-actions", "reveal", "rules"),
    *("may move", "may act", "replenishing"),
    *("in reach", "distance", "next distance", "ready to fight", "strength in reach"),
    *("fighting", "prize", "prize wins", "loss kills", "margin", "challenged", "to be asked"),
    *("wounds coming", "kill coming", "token coming"),
    *("plays a style", "rivals play styles"),
)
_SECRET = (
    "hand known",
    "value",
    "parries",
    "match",
    "challenge",
    "inactions",
    "attacks",
    "heals",
    "can lay",
    "spare",
)


@functools.cache
def _shipped() -> Weights:
    return Weights.of_json(json.loads((bundled("data") / WEIGHTS_FILE).read_bytes()))


class LastGameLearner:
    features: Sequence[str] = (*_PUBLIC, *_SECRET)
    secret_features = len(_SECRET)
    prior: Mapping[str, tuple[float, ...]] = {
        f"{option}.{feature}": (weight, *[0.0] * (len(CONTEXT) - 1))
        for option, features in OPTIONS.items()
        for feature, weight in features.items()
    }
    sparring: Sequence[str] = tuple(STYLES)

    def __init__(self, box: Box) -> None:
        self._box, self._lore = box, Lore(box)
        self._profiles = [self._profile(seat) for seat in range(len(box.characters))]

    def shipped(self) -> Weights:
        return _shipped()

    def bot(self, weights: Weights, habits: Mapping[str, str], trace: Trace | None = None) -> Bot:
        # A file from before a feature was added plays by the rule of thumb for it.
        policy = Policy({**self.prior, **weights.policy}, trace)
        return Expert(self._lore, policy, Habits().changed(habits)).decide

    @functools.cached_property
    def _rate(self) -> Callable[[Sequence[float]], float]:
        return self.shipped().estimate.rater(self.features)

    def chances(self, view: LastGameView) -> list[float]:
        """Each seat's chance to win, by what the view shows."""
        if view.result:
            winners = view.result.winners
            return [(seat in winners) / max(1, len(winners)) for seat in range(len(self._profiles))]
        odds = [0.0 if row is None else math.exp(self._rate(row)) for row in self.seats(view)]
        return [each / math.fsum(odds) for each in odds]

    def seats(self, view: LastGameView) -> list[list[float] | None]:
        box, table, quarry = self._box, view.table, quarry_in(view)
        living = [seat for seat, player in enumerate(table.players) if not player.dead]
        # Only where every seat's bot is known. Otherwise all are taken for experts.
        styled = [False] * len(table.players)
        if view.styles and None not in view.styles:
            styled = [str(bot).partition(":")[0] in STYLES for bot in view.styles]
        common = [1.0, 1 / len(living), min(2, len(quarry) / 24), min(3, box.goal / 10) - 1]
        return [
            [
                *common,
                *self._standing(view, seat, living),
                *self._place(view, seat, quarry),
                *self._stakes(view, seat),
                *(styled[seat], (sum(styled) - styled[seat]) / (len(styled) - 1)),
                *self._hand(view, seat),
            ]
            if seat in living
            else None
            for seat in range(len(table.players))
        ]

    def _profile(self, seat: int) -> list[float]:
        box, character = self._box, self._box.characters[seat]
        size = sum(character.deck.values())

        def share(*effects: str) -> float:
            return (
                10
                * sum(n for c, n in character.deck.items() if box.cards[c].effect in effects)
                / size
            )

        return [
            (character.hand_size - 7) / 2,
            2 * (self._lore.mean_value[seat] - 1),
            share("match", "combat"),
            share("debris", "wound", "hole") - 1.4,
            *(character.specialty == each for each in ("near-tokens", "two-actions", "reveal")),
            math.fsum(self._lore.rules[seat].values()),
        ]

    def _standing(self, view: LastGameView, seat: int, living: list[int]) -> list[float]:
        box, table = self._box, view.table
        player, character, seats = table.players[seat], box.characters[seat], len(table.players)
        needed, left = max(1, box.goal - player.points), character.health - player.wounds
        rival = box.goal - max([table.players[r].points for r in living if r != seat], default=0)
        is_mover = seat == table.mover
        return [
            *(min(3, needed / 10), math.log(needed) / 2, needed <= 1, needed <= 2, needed <= 3),
            *(min(3, rival / 10), min(2, left / 10), 1 / left, player.in_hole),
            *(min(2, table.hand_sizes[seat] / 7), (seat - table.mover) % seats / seats),
            min(6, initial_combat(box, table, seat) + self._lore.combat[seat]) / 2,
            (min(9, character.movement + player.boosts.movement) - 4.5) / 2,
            *self._profiles[seat],
            *(is_mover and table.steps > 0, is_mover and table.can_act),
            is_mover and table.phase == "replenish",
        ]

    def _place(self, view: LastGameView, seat: int, quarry: list[str]) -> list[float]:
        box, table = self._box, view.table
        if (square := table.squares[seat]) is None:  # not yet placed: a usual start
            return [0, 0.6, 0.8, 0, 0]
        distances, battle, attempt = (
            box.board.distances(square),
            table.fighting(seat),
            table.attempt,
        )
        if battle:
            quarry = [each for each in quarry if each != battle.square]
        near = sorted(quarry, key=distances.__getitem__)[:2]
        first, second = [*[min(FAR, distances[each]) for each in near], FAR, FAR][:2]
        if attempt and attempt.origin and attempt.square and seat == table.mover:
            first = min(first, distances[attempt.square])
        reaches = first <= box.characters[seat].movement + table.players[seat].boosts.movement
        points = view.face(table.stacks[near[0]][-1]).points if near else 0
        is_ready = seat == table.mover and 0 < table.steps >= first
        return [
            reaches,
            first / 10,
            second / 10,
            is_ready,
            reaches * (min(4, points) - 2) * bool(points),
        ]

    def _stakes(self, view: LastGameView, seat: int) -> list[float]:
        box, table = self._box, view.table
        player, battle, attempt = table.players[seat], table.fighting(seat), table.attempt
        left = box.characters[seat].health - player.wounds
        stakes = [0.0] * 10
        if battle:
            asked = (
                (table.actor, *table.waiting) if table.phase == "challenge" else table.after(seat)
            )
            cards = [table.hand_sizes[r] for r in asked if r is not None and table.can_react(r)]
            stakes[:7] = (
                *(1, min(2, battle.points / 3), player.points + battle.points >= box.goal),
                box.cost_of_losing(battle.points) >= left,
                *(max(-2, min(2, (battle.total - battle.needed) / 5)), table.phase == "answer"),
                (table.phase != "answer") * min(2, max(cards, default=0) / 7),
            )
        elif attempt and attempt.square and attempt.square == table.squares[seat]:
            played = [box.cards[name] for name in attempt.cards]
            if played and played[0].effect == "debris":
                wounds = box.debris_wounds + sum([card.amount for card in played])
                stakes[7:9] = min(1, wounds / left), wounds >= left
            stakes[9] = not played
        return stakes

    def _hand(self, view: LastGameView, seat: int) -> list[float]:
        box, hand = self._box, view.piles[seat][0] if seat in view.piles else (HIDDEN,)
        if HIDDEN in hand or not view.table.turns:
            return [0.0] * len(_SECRET)
        value, parries, matches = strength_of(box, seat, hand)
        effects = [box.cards[name].effect for name in hand]
        values = sorted(
            [box.cards[name].amount for name in hand if box.cards[name].effect == "value"]
        )
        can_lay, spare = False, 0.0
        if battle := view.table.fighting(seat):
            most = battle.total + value + matches * max(0, battle.strength - battle.combat)
            parried = sorted([box.cards[name].amount for name in battle.challenge], reverse=True)
            most += sum(parried[:parries])
            can_lay = most >= battle.needed
            spare = can_lay * min(2, (most - battle.needed + 2 * parries) / 5)
        return [
            *(1, min(2, value / 8), min(2, parries), matches, min(2, sum(values[-2:]) / 5)),
            *(
                min(2, effects.count("inaction")),
                min(3, effects.count("debris") + effects.count("hole")) / 2,
            ),
            *(
                ("first-aid" in effects)
                * view.table.players[seat].wounds
                / box.characters[seat].health,
                can_lay,
                spare,
            ),
        ]

    def variant(self, rng: Random) -> dict[str, Any]:
        """Mostly the stock game, with its characters in any seats. A third have other numbers."""
        cast = ["lake", "gray", "zone", "cornealius"]
        options: dict[str, Any] = {"seats": rng.sample(cast, rng.choice([2, 2, 3, 4, 4]))}
        if rng.random() < 2 / 3:
            return options
        profile = {"combat": (0, 3), "movement": (3, 6), "health": (7, 14), "hand_size": (6, 8)}
        options["characters"] = {
            name: {key: rng.randint(*ends) for key, ends in profile.items()} for name in cast
        }
        cards = {
            "1": 10,
            "2": 8,
            "3": 6,
            "hole": 3,
            "debris": 4,
            "steal": 3,
            "parry": 4,
            "inaction": 4,
        }
        options["deck"] = {
            card: max(1, count + rng.randint(-3, 3)) for card, count in cards.items()
        }
        options["goal"] = rng.randint(7, 13)
        options["briefings"] = rng.choice(["none", "all"])
        options["board"] = rng.choice(["1a 2a / 3a 4a", "1b 2b / 3b 4b", "1a 2b 3a 4b"])
        options["house_rules"] = [
            {
                "when": rng.choice(["battle-won", "battle-lost", "challenge-made"]),
                "do": rng.choice(["draw", "discard", "heal", "wound", "points"]),
            }
            for _ in range(rng.randint(0, 2))
        ]
        return options
