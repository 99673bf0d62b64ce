"""The expert's options in its own turn: where to go, and what to do with the Action."""

import math
from typing import NamedTuple

from ghoulash_lab.engine.learning import Numbers
from ghoulash_lab.games.last_game import movement
from ghoulash_lab.games.last_game.bots import ENOUGH_EXTRAS, gain_from
from ghoulash_lab.games.last_game.box import HIDDEN, Card, Face
from ghoulash_lab.games.last_game.effects import may_play, takes_a_value
from ghoulash_lab.games.last_game.expert.policy import Option
from ghoulash_lab.games.last_game.expert.situation import FAR, NEAR_DEATH, Fight, Situation
from ghoulash_lab.games.last_game.state import RESOLVE, Action, on_square


class Plan(NamedTuple):
    # The first step, or None to stay. It may be the drag or the card that the walk needs.
    action: Action | None
    # The token that it is to meet, and how that is likely to go.
    square: str = ""
    fight: Fight | None = None


def plans(now: Situation, boldness: str) -> list[Option]:
    box, table, here = now.box, now.table, now.here
    distances, stops = box.board.distances(here), movement.stops(table)
    stretch = _stretching_cards(now)
    reach = table.steps + max([box.token_steps * table.can_act, *[more for more, _ in stretch]])
    meetings = _Meetings(now)
    if layer := table.next_layer(now.seat):
        meetings.add(here, now.view.face(layer), RESOLVE)
    for square in sorted(
        [s for s in table.stacks if 0 < distances[s] <= reach], key=distances.__getitem__
    ):
        top, short = table.stacks[square][-1], distances[square] - table.steps
        face = now.view.face(top)
        if short <= 0 and 0 < len(box.board.way(here, square, stops)) <= table.steps:
            meetings.add(square, face, on_square("go", square))
        elif face.effect == "hidden" or face.effect == "ghoul":
            for more, card in stretch:
                if (0 < short <= more) if more else short <= 0:
                    meetings.add(square, face, Action("play", (card.name,)), by_card=True)
                    break
            if top.face == HIDDEN and table.can_act and short > 0:
                end = movement.drawn_near(box, table, square, here)
                if end and 0 < len(box.board.way(here, end, stops)) <= table.steps:
                    meetings.add(end, face, Action("shift", (), (square, end)), origin=square)
    options = meetings.options
    fights = [option for option in options if option[0] == "move.fight"]
    if boldness == "reckless" and fights:
        return fights
    if boldness == "cautious":
        options = [each for each in options if each[0] != "move.fight" or not each[2].fight.wounds]
    return options + _walks(now, stops)


def _stretching_cards(now: Situation) -> list[tuple[int, Card]]:
    """Cards that lengthen the move by so many squares, or with 0 let it hop."""
    found = []
    for name in now.view.hand:
        card = now.box.cards[name]
        if card.type or card.deed.who != "player" or now.table.extras >= ENOUGH_EXTRAS:
            continue
        if (card.effect == "sprint" or card.effect == "movement") and card.amount > 0:
            found.append((card.amount, card))
        elif card.effect == "hop" and not now.table.hopping:
            found.append((0, card))
    return found


class _Meetings:
    def __init__(self, now: Situation) -> None:
        self.now = now
        self.options: list[Option] = []
        self._fights: dict[str, Fight] = {}

    def add(
        self, square: str, face: Face, action: Action, by_card: bool = False, origin: str = ""
    ) -> None:
        now, effect = self.now, face.effect
        seat, onward = now.seat, now.distance_to_quarry(square, origin or square)
        if effect == "hidden" or effect == "ghoul":
            if face.name not in self._fights:
                self._fights[face.name] = now.fight(face)
            fight = self._fights[face.name]
            how = (
                effect == "hidden",
                bool(origin),
                by_card,
                onward <= now.speed(seat),
                onward / 10,
            )
            features = (1, *fight, *how, _contest(now, origin or square))
            self.options.append(("move.fight", features, Plan(action, square, fight)))
        elif effect == "first-aid" and now.table.players[seat].wounds > 1:
            healing = (1, now.hurt(seat), now.health_left(seat) <= NEAR_DEATH, onward / 10)
            self.options.append(("move.kit", healing, Plan(action)))
        elif effect == "firepower" or effect == "charm":
            self.options.append(
                ("move.item", (1, effect == "firepower", onward / 10), Plan(action))
            )
        elif _hides_quarry(now, square):
            deadly = effect == "debris" and now.health_left(
                seat
            ) <= now.box.debris_wounds * _debris(now, square)
            digging = (
                1,
                effect == "hole",
                now.hurt(seat) * (effect == "debris"),
                deadly,
                onward / 10,
            )
            self.options.append(("move.dig", digging, Plan(action)))


def _debris(now: Situation, square: str) -> int:
    return [token.face for token in now.table.stacks[square]].count("debris")


def _hides_quarry(now: Situation, square: str) -> bool:
    faces = now.box.faces
    return any(
        faces[token.face].effect in ("hidden", "ghoul") for token in now.table.stacks[square]
    )


def _contest(now: Situation, square: str) -> float:
    """How far on the best rival is who could walk there, or 0 if none could."""
    distances, most = now.box.board.distances(square), 0.0
    for rival in now.rivals:
        if distances[now.table.squares[rival] or square] <= now.speed(rival):
            most = max(most, 0.5 + now.progress(rival))
    return most


def _walks(now: Situation, stops: set[str | None]) -> list[Option]:
    """Staying, and heading for either of the two nearest tokens that are out of reach."""
    board, table, here, speed = now.box.board, now.table, now.here, now.speed(now.seat)
    distances = board.distances(here)
    goals = now.nearest(here)
    first, second = [*[min(FAR, distances[goal]) for goal in goals[:2]], FAR, FAR][:2]
    actions = sum([now.box.cards[name].type == "Action" for name in now.view.hand])
    twice = now.box.characters[now.seat].specialty == "two-actions" and actions > table.can_act
    staying = (1, first <= speed, first / 10, second / 10, twice)
    options: list[Option] = [("move.stay", staying, Plan(None))]
    for goal in goals[:2]:
        way = board.way(here, goal, stops) if goal != here else []
        if len(way) > 1:
            end = way[: min(table.steps, len(way) - 1)][-1]
            if end not in table.stacks:
                left, other = (
                    min(FAR, board.distances(end)[goal]),
                    now.distance_to_quarry(end, goal),
                )
                walking = (
                    1,
                    min(left, other) <= speed,
                    min(left, other) / 10,
                    max(left, other) / 10,
                    _contest(now, goal),
                )
                options.append(("move.walk", walking, Plan(on_square("go", end))))
    return options


# The Action


def deeds(now: Situation, rivals: list[int], plan: Plan | None) -> list[Option]:
    """With a `plan`, only what may be better done before the move."""
    box, table = now.box, now.table
    fight = plan.fight if plan else None
    exposure = fight.points - fight.safe_points if fight else 0.0
    shortfall = fight.wounds if fight else 0.0
    options: list[Option] = [
        ("act.wait", (1, exposure, shortfall), None) if plan else ("", (), None)
    ]
    may_act = table.can_act if plan else table.may_play_action_card()
    cards = [box.cards[name] for name in dict.fromkeys(now.view.hand)]
    cards = [
        card
        for card in cards
        if (may_act if card.type == "Action" else not card.type and table.extras < ENOUGH_EXTRAS)
        and (card.type or card.deed.who != "player" or card.target in ("player", "square"))
    ]
    may_shift = table.can_act and not plan
    if not cards and not may_shift:
        return options
    threats = [now.threat(rival) for rival in table.after(now.seat)] if exposure else []
    for rival in rivals:
        player = table.players[rival]
        share = now.threat(rival) ** 2 / math.fsum([t * t for t in threats]) if exposure else 0.0
        about = (
            *(1, now.progress(rival), player.points == now.most, rival == now.rivals[0]),
            *(min(2, table.hand_sizes[rival] / 7), player.in_hole, bool(plan), exposure * share),
        )
        for card in cards:
            if card.target:
                _card_at(now, options, card, rival, about, shortfall)
        if not plan:
            _starve(now, options, cards, rival, about)
    for card in cards:
        if not card.target and may_play(box, table, now.seat, card, None, None):
            options.append(_untargeted(now, card, bool(plan)))
    if may_shift:
        _pull(now, options)
    return options


def _card_at(
    now: Situation, options: list[Option], card: Card, rival: int, about: Numbers, shortfall: float
) -> None:
    box, table, seat = now.box, now.table, now.seat
    square, left = table.squares[rival] or "", now.health_left(rival)
    if card.target == "player" and may_play(box, table, seat, card, None, rival):
        action = Action("play", (card.name,), (), rival)
        if card.deeds and gain_from(box, table, seat, card, rival) <= 0:
            return
        if card.effect == "steal":
            options.append(("act.steal", (*about, min(3, card.amount or 1) - 1, shortfall), action))
        elif card.effect == "wound":
            options.append(("act.debris", (*about, *_blow(now, rival, card.amount, 0)), action))
        else:
            gain = gain_from(box, table, seat, card, rival) * (0.5 + now.progress(rival))
            options.append(("act.other", (1, min(3, gain / 2), 0, about[6]), action))
    elif (
        card.target == "square"
        and square != now.here
        and may_play(box, table, seat, card, square, None)
    ):
        if card.deeds and gain_from(box, table, seat, card, None) <= 0:
            return
        action = Action("play", (card.name,), (square,))
        if card.effect == "hole":
            options.append(("act.hole", about, action))
            return
        wounds = box.debris_wounds + card.amount
        options.append(("act.debris", (*about, *_blow(now, rival, wounds, 0)), action))
        if takes_a_value(card) and wounds < left:
            values = {
                box.cards[n].amount: n for n in now.view.hand if box.cards[n].effect == "value"
            }
            for amount, name in values.items():
                boosted = Action("play", (card.name, name), (square,))
                options.append(
                    ("act.debris", (*about, *_blow(now, rival, wounds + amount, amount)), boosted)
                )


def _blow(now: Situation, rival: int, wounds: int, value: int) -> Numbers:
    left = now.health_left(rival)
    wounds = min(wounds, left)
    nearly = 0 < left - wounds <= NEAR_DEATH
    return (
        wounds / 4,
        wounds / left,
        wounds == left,
        nearly,
        value / 3,
        wounds >= now.table.hand_sizes[rival],
    )


def _untargeted(now: Situation, card: Card, before: bool) -> Option:
    box, seat, action = now.box, now.seat, Action("play", (card.name,))
    player = now.table.players[seat]
    if card.effect in ("first-aid", "heal") and card.deed.who == "player" and not card.deeds:
        healed = min(player.wounds, card.amount or player.wounds) / box.characters[seat].health
        return "act.heal", (1, healed, now.health_left(seat) <= NEAR_DEATH, before), action
    gain = gain_from(box, now.table, seat, card, None)
    wins = (
        card.effect == "points"
        and card.deed.who == "player"
        and player.points + card.amount >= box.goal
    )
    return "act.other", (1, max(-3, min(3, gain / 2)) - 3 * (gain <= 0), wins, before), action


def starving(now: Situation, seat: int, was: int, becomes: int) -> Numbers:
    """What it means to a player that the nearest token is farther off."""
    speed, dragging = now.speed(seat), now.speed(seat) + now.box.token_steps - 2
    return was <= speed < becomes, was <= dragging < becomes, (becomes - was) / 5


def _starve(
    now: Situation, options: list[Option], cards: list[Card], rival: int, about: Numbers
) -> None:
    """Cover the token that a rival would go for, move it away, or drop one on the rival."""
    box, table, seat = now.box, now.table, now.seat
    there = table.squares[rival] or ""
    tokens, distances = now.nearest(there), box.board.distances(there)
    if not tokens:
        return
    token, mine = tokens[0], box.board.distances(now.here)
    was, second = min(FAR, distances[token]), min(FAR, distances[tokens[1]]) if tokens[1:] else FAR
    my_own = now.distance_to_quarry(now.here)
    if token not in table.squares and was < second:
        for card in cards:
            if (
                card.target == "square"
                and not card.deeds
                and may_play(box, table, seat, card, token, None)
            ):
                features = (
                    *about,
                    *starving(now, rival, was, second),
                    mine[token] == my_own,
                    card.effect == "hole",
                )
                options.append(("act.block", features, Action("play", (card.name,), (token,))))
    if not table.can_act:
        return
    if table.stacks[token][-1].face == HIDDEN and (end := _pushed_away(now, token, there)):
        loss = starving(now, rival, was, min(second, distances[end]))
        nearer = (my_own - min(mine[end], now.distance_to_quarry(now.here, token))) / 5
        features = (*about, *loss, nearer < 0, nearer)
        options.append(("act.deny", features, Action("shift", (), (token, end))))
    for origin in tokens[:3]:
        if distances[origin] > box.token_steps or there == now.here:
            break
        if table.stacks[origin][-1].face == HIDDEN and movement.token_reaches(
            box, table, origin, there
        ):
            player, size = table.players[rival], table.hand_sizes[rival]
            weak = (size <= 3, player.in_hole or size <= 1, now.health_left(rival) <= 3)
            stakes = (box.goal - player.points <= 3, origin == token, mine[origin] == my_own)
            options.append(
                ("act.ambush", (*about, *weak, *stakes), Action("shift", (), (origin, there)))
            )
            break


def _pushed_away(now: Situation, origin: str, there: str) -> str:
    """A free square well away from `there`, and as near to the expert as that allows."""
    box, table = now.box, now.table
    barred = movement.barred_to_token(box, table, origin)
    if origin in barred:
        return ""
    theirs, mine = box.board.distances(there), box.board.distances(now.here)
    best, square = "", origin
    for _ in range(box.token_steps):
        onward = ""
        for step in box.board.neighbours[square]:
            is_open = (
                theirs[step] > theirs[square] and step not in barred and step not in table.squares
            )
            if is_open and (not onward or mine[step] < mine[onward]):
                onward = step
        if not onward:
            break
        square = onward
        if square not in table.stacks:
            best = square
    return best


def _pull(now: Situation, options: list[Option]) -> None:
    """Bring a token nearer for the next turn."""
    box, table, here = now.box, now.table, now.here
    distances, speed, was = (
        box.board.distances(here),
        now.speed(now.seat),
        now.distance_to_quarry(here),
    )
    for origin in now.nearest(here)[:3]:
        if table.stacks[origin][-1].face == HIDDEN and distances[origin] > speed:
            end = movement.drawn_near(box, table, origin, here)
            if end and (distances[end] < was or distances[end] <= speed):
                gain = (distances[end] <= speed < was, max(0, was - distances[end]) / 5)
                features = (1, *gain, _contest(now, end) - _contest(now, origin))
                options.append(("act.pull", features, Action("shift", (), (origin, end))))
