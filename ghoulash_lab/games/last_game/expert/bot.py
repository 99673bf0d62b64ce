"""The `expert` bot. It reads nothing but its view, and leaves the small choices to `greedy`."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final

from ghoulash_lab.games.last_game import bots
from ghoulash_lab.games.last_game.box import HIDDEN, Card
from ghoulash_lab.games.last_game.effects import EFFECTS, helps, touched
from ghoulash_lab.games.last_game.expert import turn
from ghoulash_lab.games.last_game.expert.policy import Option, Policy
from ghoulash_lab.games.last_game.expert.situation import FAR, Lore, Situation, quarry_in, squashed
from ghoulash_lab.games.last_game.habits import GREEDY, Habits
from ghoulash_lab.games.last_game.state import END, KEEP, PASS, Action, of_cards, on_square
from ghoulash_lab.games.last_game.view import LastGameView

_KEPT_AS: Final = {
    **{"parry": "parry", "inaction": "inaction", "first-aid": "heal", "heal": "heal"},
    **{"hole": "hole", "debris": "debris", "wound": "debris", "steal": "steal"},
    **{"match": "combat", "combat": "combat", "draw": "gain", "points": "gain"},
    **{"sprint": "reach", "hop": "reach", "movement": "reach"},
}
# In turns for each player.
LONG_GAME: Final = 20
_NOTHING: Final[Option] = ("", (), PASS)


class Expert:
    def __init__(self, lore: Lore, policy: Policy, habits: Habits) -> None:
        self._lore, self._policy, self._habits = lore, policy, habits
        self._usual = GREEDY.changed({name: v for name, v in habits._asdict().items() if v})
        # The phases that it decides itself. A habit takes over the one that it is about.
        self._phases = {"turn", "inaction", "parry"}
        for phase, habit in (
            ("replenish", habits.keep),
            ("challenge", habits.challenge),
            ("lay", habits.lay),
        ):
            if not habit:
                self._phases.add(phase)

    def decide(
        self, view: LastGameView, legal: Callable[[], Sequence[Action]], rng: Random
    ) -> Action:
        seat, phase = view.actor, view.phase
        assert seat is not None
        if phase == "start":
            return _start(view)
        # The dead cannot win, so nothing can be learned for them.
        if phase not in self._phases or view.table.players[seat].dead or _is_unknown(view):
            return bots.greedy(self._usual, view, legal, rng)
        if phase == "challenge" and not _holds(view, "value"):
            return PASS
        if (phase == "inaction" or phase == "parry") and not _holds(view, phase):
            return PASS
        now = Situation(self._lore, view, seat)
        if phase == "turn":
            # Two experts can each wait for the other to dig a token out. `greedy` gets on with it.
            if not now.quarry() or view.table.turns > LONG_GAME * len(view.table.players):
                return bots.greedy(self._usual, view, legal, rng)
            return self._take_turn(now)
        if phase == "replenish":
            return self._replenish(now)
        options = (
            _lays(now)
            if phase == "lay"
            else _challenges(now)
            if phase == "challenge"
            else _rescues(now)
        )
        action: Action = self._choose(now, options)
        return action

    def _choose(self, now: Situation, options: list[Option]) -> Any:
        return self._policy.choose(now.seat, now.context, options)

    def _replenish(self, now: Situation) -> Action:
        box, seat = now.box, now.seat
        cards = sorted([box.cards[name] for name in now.view.hand], key=_values_first)
        out_of_reach = bool(now.quarry()) and now.distance_to_quarry(now.here) > now.table.steps
        rival_hurt = max([now.hurt(rival) for rival in now.rivals], default=0.0)
        mean, hurt, combat = now.lore.mean_value[seat], now.hurt(seat), box.characters[seat].combat
        kept, spare = 0, []
        groups: list[str] = []
        for card in cards:
            option: Option
            if card.effect == "value":
                amount = card.amount + card.marked * box.bonus_for(seat)
                standing = (min(2, kept / 8), kept + combat >= 7, out_of_reach, rival_hurt)
                option = ("keep.value", (1, min(3, amount - mean), amount == 1, *standing), True)
            else:
                amount, group = 0, _KEPT_AS.get(card.effect, "other")
                group = group if helps(card.deed) == (card.deed.who == "player") else "other"
                features = (
                    1,
                    groups.count(group),
                    min(2, kept / 8),
                    out_of_reach,
                    hurt,
                    rival_hurt,
                )
                option = (f"keep.{group}", features, True)
            if card.owner is not None or self._choose(now, [("", (), False), option]):
                kept += amount
                groups.append(option[0][5:])
            else:
                spare.append(card.name)
        return of_cards("discard", tuple(sorted(spare))) if spare else KEEP

    def _take_turn(self, now: Situation) -> Action:
        view, table, seat = now.view, now.table, now.seat
        peek = ""
        for name in view.hand:
            card = now.box.cards[name]
            if card.type or card.deed.who != "player":
                continue
            if card.effect == "peek":
                peek = name
            elif _is_played_at_once(card) and (play := bots.play_card(view, seat, "nobody", name)):
                return play
        rivals = now.rivals
        if self._habits.hinder:
            rivals = [
                each for each in rivals if each == bots.victim(view, seat, self._habits.hinder)
            ]
        if table.steps:
            plan: turn.Plan = self._choose(now, turn.plans(now, self._habits.boldness))
            if plan.action and plan.action.verb != "go" and plan.action.verb != "resolve":
                return plan.action
            if (
                peek
                and plan.square
                and (play := bots.play_card(view, seat, "nobody", peek, plan.square))
            ):
                return play
            if plan.action:
                first: Action | None = (
                    self._choose(now, turn.deeds(now, rivals, plan)) if plan.fight else None
                )
                return first or plan.action
        last: Action | None = self._choose(now, turn.deeds(now, rivals, None))
        return last or END


def _is_unknown(view: LastGameView) -> bool:
    """At a real table, the record may not hold the hand."""
    return HIDDEN in view.hand


def _holds(view: LastGameView, effect: str) -> bool:
    cards = view.box.cards
    for name in view.hand:  # noqa: SIM110 (most decisions begin here, and any() is slower)
        if cards[name].effect == effect:
            return True
    return False


def _values_first(card: Card) -> tuple[bool, int]:
    return card.effect != "value", -card.amount - card.marked


def _is_played_at_once(card: Card) -> bool:
    if card.effect == "combat" or card.effect == "movement":
        return card.deed.lasting
    return EFFECTS[card.effect].moment == "first"


def _start(view: LastGameView) -> Action:
    """The square on the rim that is farthest from the two nearest tokens."""
    board, table, quarry = view.box.board, view.table, quarry_in(view)

    def remoteness(square: str) -> int:
        near = sorted(map(board.distances(square).__getitem__, quarry))
        return 2 * sum(near[:1]) + sum(near[1:2])

    free = [
        square for square in board.rim if square not in table.stacks and square not in table.squares
    ]
    return on_square("start", max(free, key=remoteness))


def _lays(now: Situation) -> list[Option]:
    """The least that wins: from the small cards up or the large ones down, with a match or not."""
    box, seat, battle, hand = now.box, now.seat, now.table.battle, now.view.hand
    assert battle
    cards = [box.cards[name] for name in hand]
    values = sorted(
        [(c.amount + c.marked * box.bonus_for(seat), c.name) for c in cards if c.effect == "value"]
    )
    matches = [
        card.name for card in cards if card.effect == "match" and battle.combat < battle.strength
    ]
    found: dict[tuple[str, ...], Option] = {}
    for match in ([], matches[:1]) if matches else ([],):
        for order in (values, values[::-1]):
            short = battle.needed - battle.total - (battle.strength - battle.combat) * len(match)
            laid, left = _enough(order, short)
            if laid is not None:
                names = tuple(sorted([*match, *laid]))
                best = sum(sorted(left)[-box.challenge_size :])
                features = (sum(left) / 6, best / 6, (len(hand) - len(names)) / 7, len(match))
                found[names] = ("lay.cards", features, of_cards("lay", names))
    return list(found.values()) or [("", (), bots.lay(now.view, seat))]


def _enough(values: list[tuple[int, str]], short: int) -> tuple[list[str] | None, list[int]]:
    """Cards in order until one more will do, then the least that does. And the Values left."""
    laid: list[tuple[int, str]] = []
    left = values.copy()
    while short > 0:
        if not left:
            return None, []
        card = min([each for each in left if each[0] >= short], default=left[0])
        if (
            left[0][0] < short
            and left[0] <= card
            and sum([a for a, _ in left if a < short]) >= short
        ):
            card = left[0]
        left.remove(card)
        laid.append(card)
        short -= card[0]
    for card in sorted(laid, reverse=True):
        if short + card[0] <= 0:
            short += card[0]
            laid.remove(card)
            left.append(card)
    return [name for _, name in laid], [amount for amount, _ in left]


def _challenges(now: Situation) -> list[Option]:
    box, table, battle = now.box, now.table, now.table.battle
    assert battle
    values = sorted(
        [(box.cards[n].amount, n) for n in now.view.hand if box.cards[n].effect == "value"]
    )
    fighter, size, total = battle.fighter, box.challenge_size, sum([amount for amount, _ in values])
    points, held = table.players[fighter].points + battle.points, table.hand_sizes[fighter]
    wins, leads = points >= box.goal, points > max([now.most, table.players[now.seat].points]) - 1
    kills = box.cost_of_losing(battle.points) >= now.health_left(fighter)
    reserve = 0.85 * held * now.lore.mean_value[fighter]
    options, tried = [_NOTHING], set()
    for cards in (values[-size:], values[:size], values[-1:], values[:1]):
        amount = sum([amount for amount, _ in cards])
        short = amount + battle.needed - battle.total
        if (amount, len(cards)) in tried or (short <= 0 and len(options) > 1):
            continue
        tried.add((amount, len(cards)))
        bites = short > 0
        stops = bites * (squashed((short - 0.5 - reserve) / (0.6 + 0.25 * held)) if held else 1.0)
        features = (
            *(1, bites, stops, stops * min(1.5, battle.points * 10 / box.goal / 3), stops * leads),
            *(
                stops * wins,
                bites * wins,
                stops * kills,
                min(1, points / box.goal),
                min(2, held / 7),
            ),
            *(
                min(3, amount / 6),
                len(cards) / 2,
                min(2, (total - amount) / 6),
                len(table.waiting) / 2,
            ),
            *(
                now.seat == table.after(table.mover)[0],
                now.lore.rules[now.seat].get("challenge-made", 0.0),
            ),
        )
        options.append(
            (
                "challenge.cards",
                features,
                of_cards("challenge", tuple(sorted([n for _, n in cards]))),
            )
        )
    return options


def _rescues(now: Situation) -> list[Option]:
    box, table, seat, attempt = now.box, now.table, now.seat, now.table.attempt
    assert attempt
    held = [name for name in now.view.hand if box.cards[name].effect == now.view.phase]
    action, copies, left = of_cards("play", (held[0],)), len(held) - 1, now.health_left(seat)
    card = box.cards[attempt.cards[0]] if attempt.cards else None
    value = box.cards[attempt.cards[1]].amount if attempt.cards[1:] else 0
    wounds = 0
    if card and card.effect in ("debris", "wound"):
        wounds = card.amount + value + box.debris_wounds * (card.effect == "debris")
    if now.view.phase == "parry":
        return [
            _NOTHING,
            ("parry.debris", (1, min(2, value / 3), wounds - value < left <= wounds), action),
        ]
    if seat in touched(box, table, attempt) and attempt.origin != now.here:
        if card is None:
            fight = now.fight(now.view.face(table.stacks[attempt.origin or ""][-1]))
            risks = (
                fight.wounds + fight.wounds_if_challenged,
                fight.death + fight.death_if_challenged,
            )
            return [
                _NOTHING,
                ("cancel.token", (1, fight.safe_points, *risks, fight.safe_victory), action),
            ]
        if card.deed.who != "player" and helps(card.deed):
            return [_NOTHING]
        harm = (
            card.effect == "steal",
            card.effect == "hole",
            min(1, wounds / left),
            wounds >= left,
        )
        return [_NOTHING, ("cancel.attack", (1, *harm, copies), action)]
    mover, taken = table.mover, attempt.origin or attempt.square or ""
    was, becomes = now.distance_to_quarry(now.here), now.distance_to_quarry(now.here, taken)
    if attempt.origin and attempt.square:
        becomes = min(becomes, box.board.distances(now.here)[attempt.square], FAR)
    there = table.squares[mover]
    drag = bool(
        there
        and attempt.origin
        and box.board.distances(there)[attempt.square or there] <= table.steps
    )
    options = [_NOTHING]
    if becomes > was:
        loss = turn.starving(now, seat, was, becomes)
        options.append(("cancel.starving", (1, loss[0], loss[2], copies), action))
    if there and (drag or (card and not card.target)):
        player = table.players[mover]
        heals = card is not None and card.effect in ("first-aid", "heal")
        gain = (
            min(3, bots.gain_from(box, table, mover, card, None) / 2) if card and not heals else 0
        )
        standing = (now.progress(mover), player.points == now.most, box.goal - player.points <= 3)
        features = (
            1,
            drag,
            heals * now.hurt(mover),
            gain,
            *standing,
            seat == table.after(mover)[0],
            copies,
        )
        options.append(("cancel.boon", features, action))
    return options
