"""What the expert makes of a box, and of one view, before it weighs any option."""

import math
from typing import Final, NamedTuple

from ghoulash_lab.engine.learning import Numbers
from ghoulash_lab.games.last_game.battle import initial_combat
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards, Face
from ghoulash_lab.games.last_game.effects import EFFECTS, helps
from ghoulash_lab.games.last_game.view import LastGameView

# Stands for the distance to a token when there is none.
FAR: Final = 15
# With this little Health left, one battle or one Debris card may kill.
NEAR_DEATH: Final = 4


class Lore:
    """What a box's decks and house rules come to. The lists have an item for each seat."""

    def __init__(self, box: Box) -> None:
        self.mean_value: list[float] = []
        self.mean_challenge: list[float] = []
        for seat, character in enumerate(box.characters):
            cards = [(box.cards[name], count) for name, count in character.deck.items()]
            values = [(card, count) for card, count in cards if card.effect == "value"]
            size, plain = sum(character.deck.values()), sum([c.amount * n for c, n in values])
            marks = sum([box.bonus_for(seat) * count for card, count in values if card.marked])
            self.mean_value.append((plain + marks) / size)
            self.mean_challenge.append(plain / size)
        self.rules = [_rule_gains(box, seat) for seat in range(len(box.characters))]
        self.combat = [_rule_combat(box, seat) for seat in range(len(box.characters))]


def _rule_gains(box: Box, seat: int) -> dict[str, float]:
    """For each moment: what the house rules give whoever sets them off, in cards, on balance."""
    gains: dict[str, float] = {}
    for rule in box.house_rules:
        deed = rule.deed
        if seat in rule.causes and not rule.standing:
            worth = (
                EFFECTS[deed.effect].worth * max(1, abs(deed.amount)) * (1 if helps(deed) else -1)
            )
            mine = deed.who == "player" or (deed.who == "fighter" and rule.when != "challenge-made")
            if mine and seat in rule.seats:
                gains[rule.when] = gains.get(rule.when, 0) + worth
            elif not mine and deed.who not in ("all", "leader", "last"):
                share = 1 if deed.who == "others" else len(box.characters) - 1
                gains[rule.when] = gains.get(rule.when, 0) - worth / share
    return {when: max(-2, min(2, gain / 4)) for when, gain in gains.items()}


def _rule_combat(box: Box, seat: int) -> int:
    """What they are sure to add as a battle begins."""
    return sum(
        [
            rule.deed.amount
            for rule in box.house_rules
            if (rule.when, rule.deed.effect, rule.standing) == ("battle-start", "combat", "")
            and rule.deed.who in ("player", "fighter", "all")
            and seat in rule.causes
            and seat in rule.seats
        ]
    )


class Strength(NamedTuple):
    """What a hand brings to a battle."""

    value: int
    parries: int
    matches: bool


def strength_of(box: Box, seat: int, hand: Cards) -> Strength:
    value, parries, matches = 0, 0, False
    for name in hand:
        card = box.cards[name]
        effect = card.effect
        if effect == "value":
            value += card.amount + box.bonus_for(seat) if card.marked else card.amount
        elif effect == "parry":
            parries += card.amount or 1
        elif effect == "match":
            matches = True
        elif effect == "combat" and not card.type and card.deed.who == "player":
            value += max(0, card.amount)
    return Strength(value, parries, matches)


class Fight(NamedTuple):
    """Of meeting a token. The "safe" figures allow for a challenge, and the plain ones do not."""

    points: float
    safe_points: float
    wounds: float
    wounds_if_challenged: float
    death: float
    death_if_challenged: float
    victory: float
    safe_victory: float
    rules_if_won: float
    rules_if_lost: float


def quarry_in(view: LastGameView) -> list[str]:
    """The squares whose top token is, or may be, a Ghoul."""
    faces, peeked = view.box.faces, view.peeked
    squares = []
    for square, stack in view.table.stacks.items():
        top = stack[-1]
        face = peeked.get(top.number, top.face) if peeked else top.face
        if face == HIDDEN or faces[face].effect == "ghoul":
            squares.append(square)
    return squares


class Situation:
    """The actor's, for one decision."""

    def __init__(self, lore: Lore, view: LastGameView, seat: int) -> None:
        box, table = view.box, view.table
        self.lore, self.view, self.box, self.table, self.seat = lore, view, box, table, seat
        self.here = table.squares[seat] or ""
        self.rivals = [rival for rival in table.after(seat) if not table.players[rival].dead]
        self.most = max([table.players[rival].points for rival in self.rivals], default=0)
        self.context: Numbers = (
            1.0,
            table.players[seat].points / box.goal - 0.4,
            self.most / box.goal - 0.4,
            1 / max(1, len(self.rivals)) - 0.6,
        )
        self._quarry: list[str] | None = None

    def quarry(self) -> list[str]:
        if self._quarry is None:
            self._quarry = quarry_in(self.view)
        return self._quarry

    def nearest(self, square: str) -> list[str]:
        return sorted(self.quarry(), key=self.box.board.distances(square).__getitem__)

    def distance_to_quarry(self, square: str, besides: str = "") -> int:
        distances, least = self.box.board.distances(square), FAR
        for other in self.quarry():
            if distances[other] < least and other != besides:
                least = distances[other]
        return least

    def speed(self, seat: int) -> int:
        return self.box.characters[seat].movement + self.table.players[seat].boosts.movement

    def health_left(self, seat: int) -> int:
        return self.box.characters[seat].health - self.table.players[seat].wounds

    def hurt(self, seat: int) -> float:
        return self.table.players[seat].wounds / self.box.characters[seat].health

    def progress(self, seat: int) -> float:
        return self.table.players[seat].points / self.box.goal

    def threat(self, rival: int) -> float:
        """About what a challenge would take off. A short hand has mostly spent its Values."""
        box, table = self.box, self.table
        if not table.can_react(rival) or not box.challengers:
            return 0.0
        size = table.hand_sizes[rival]
        held = size * min(1.0, 0.4 + size / 12) * self.lore.mean_challenge[rival]
        return min(held, 2.6 * box.challenge_size) * 0.85

    def fight(self, face: Face) -> Fight:
        box, table, seat = self.box, self.table, self.seat
        value, parries, matches = strength_of(box, seat, self.view.hand)
        combat = initial_combat(box, table, seat) + self.lore.combat[seat]
        threats = sorted([self.threat(rival) for rival in table.after(seat)], reverse=True)
        threat = math.fsum(threats[: box.challengers]) + 0.2 * math.fsum(threats[box.challengers :])
        cover = 0.5 + 2.2 * min(parries, box.challenge_size) - threat
        need, left = box.goal - table.players[seat].points, self.health_left(seat)
        gains = self.lore.rules[seat]
        points = safe = wounds = risked = death = peril = victory = sure = won = lost = 0.0
        for ghoul, chance in self._ghouls(face):
            margin = (
                value
                + (max(combat, ghoul.amount) if matches else combat)
                - box.to_beat(ghoul.amount)
            )
            cost = box.cost_of_losing(ghoul.points)
            if margin < 0:
                wounds += chance * min(cost, 6)
                death += chance * (cost >= left)
                lost += chance
                continue
            holds = chance * (squashed((margin + cover) / 1.3) if threat else 1.0)
            prize = min(ghoul.points, need) * 10 / box.goal
            points += chance * prize
            safe += holds * prize
            risked += (chance - holds) * min(cost, 6)
            peril += (chance - holds) * (cost >= left)
            won += holds
            if ghoul.points >= need:
                victory += chance
                sure += holds
        return Fight(
            *(points / 3, safe / 3, wounds / 3, risked / 3, death, peril, victory, sure),
            *(won * gains.get("battle-won", 0.0), lost * gains.get("battle-lost", 0.0)),
        )

    def _ghouls(self, face: Face) -> list[tuple[Face, float]]:
        if face.effect == "ghoul":
            return [(face, 1.0)]
        seen = self.table.revealed + tuple(self.view.peeked.values())
        left = [(name, count - seen.count(name)) for name, count in self.box.mix.items()]
        total, faces = sum([count for _, count in left]), self.box.faces
        return [(faces[name], n / total) for name, n in left if n and faces[name].effect == "ghoul"]


def squashed(number: float) -> float:
    return 0.5 + 0.5 * math.tanh(number / 2)
