"""A Ghoul battle, in the rulebook's four steps."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.last_game import piles
from ghoulash_lab.games.last_game.box import Box, Cards
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Action, Battle, Table, Token
from ghoulash_lab.games.last_game.wounds import take_wounds
from ghoulash_lab.language import counted, marked

_LAYS = marked("{who} lays {cards}: {total} against {strength}.")
_CHALLENGES = marked("{who} challenges with {cards}: {total} against {strength}.")
_ANSWERS = marked("{who} answers with {cards}: {total} against {strength}.")
_HELPLESS = marked("{who} is helpless in the Hole, and loses the battle.")
_NO_CARDS = marked("{who} has no cards, and loses the battle.")
_NONE_LEFT = marked("{who} has no cards left, and loses the battle.")
_CONCEDES = marked("{who} concedes the battle.")
_GOAL = marked("The goal is reached.")


def initial_combat(box: Box, table: Table, seat: int) -> int:
    combat = box.characters[seat].combat
    for item in table.players[seat].items:
        if box.faces[item].effect == "firepower":
            combat += box.faces[item].amount
    return combat


def with_cards(box: Box, battle: Battle, cards: Cards) -> tuple[int, int]:
    """The fighter's Initial Combat and total after laying `cards`, or answering with them."""
    combat, total, parries = battle.combat, battle.total, 0
    for name in cards:
        card = box.cards[name]
        if card.effect == "value":
            total += card.amount
            if card.marked:
                total += box.bonus_for(battle.fighter)
        elif card.effect == "match":
            combat = max(combat, battle.strength)
        elif card.effect == "parry":
            parries += 1
    if parries:
        total += sum(sorted([box.cards[name].amount for name in battle.challenge])[-parries:])
    return combat, total + combat - battle.combat


def face_the_ghoul(referee: Referee, seat: int, square: str, token: Token) -> None:
    """Step 1: find the Ghoul's strength."""
    table, ghoul = referee.table, referee.box.faces[token.face]
    combat = initial_combat(referee.box, table, seat)
    battle = Battle(seat, square, token, ghoul.amount, ghoul.points, combat, combat)
    table.battle = battle
    if referee.log:
        sentence = marked("{who} battles {ghoul} on {square}, with Initial Combat {combat}.")
        referee.log.tell(
            sentence, seat, Topic.BATTLE, ghoul=ghoul.title, square=square, combat=combat
        )
    if table.players[seat].in_hole:
        _lose(referee, battle, _HELPLESS)
    elif table.hand_sizes[seat] or combat > ghoul.amount:
        referee.ask(seat, "lay")
    else:
        _lose(referee, battle, _NO_CARDS)


def lay(referee: Referee, seat: int, action: Action) -> None:
    """Step 2: beat it by at least one, with Initial Combat and Value cards."""
    table, battle = referee.table, referee.table.battle
    assert battle
    if action.verb == "concede":
        _lose(referee, battle, _CONCEDES)
        return
    battle.combat, battle.total = with_cards(referee.box, battle, action.cards)
    battle.laid = action.cards
    piles.spend(referee, seat, action.cards)
    if referee.log:
        _tell_total(referee, seat, _LAYS, action.cards)
    rivals = table.after(seat) if referee.box.challenge_size else ()
    if not referee.ask_in_order(tuple([s for s in rivals if table.can_react(s)]), "challenge"):
        _win(referee, battle)


def challenge(referee: Referee, seat: int, action: Action) -> None:
    """Step 3: from the fighter's left, one opponent may take Value cards off the total."""
    table, battle = referee.table, referee.table.battle
    assert battle
    if action.verb == "pass":
        if referee.log:
            referee.log.tell("{who} does not challenge.", seat)
        if not referee.ask_in_order(table.waiting, "challenge"):
            _win(referee, battle)
        return
    piles.spend(referee, seat, action.cards)
    battle.total -= sum([referee.box.cards[card].amount for card in action.cards])
    battle.challenger, battle.challenge = seat, action.cards
    table.waiting = ()
    if referee.log:
        _tell_total(referee, seat, _CHALLENGES, action.cards)
    if battle.total > battle.strength:
        _win(referee, battle)
    elif table.hand_sizes[battle.fighter]:
        referee.ask(battle.fighter, "answer")
    else:
        _lose(referee, battle, _NONE_LEFT)


def answer(referee: Referee, seat: int, action: Action) -> None:
    """Step 4: the fighter has one chance to beat the challenge, with Parries and more Values."""
    battle = referee.table.battle
    assert battle
    if action.verb == "concede":
        _lose(referee, battle, _CONCEDES)
        return
    battle.combat, battle.total = with_cards(referee.box, battle, action.cards)
    battle.answer = action.cards
    piles.spend(referee, seat, action.cards)
    if referee.log:
        _tell_total(referee, seat, _ANSWERS, action.cards)
    _win(referee, battle)


def _win(referee: Referee, battle: Battle) -> None:
    table, seat, goal = referee.table, battle.fighter, referee.box.goal
    battle.won = True
    table.take_token(battle.square, battle.token)
    player = table.players[seat].with_trophy(battle.token.face, battle.points)
    table.set_player(seat, player)
    points = player.points
    if referee.log:
        sentence = marked("{who} destroys the Ghoul for {prize}: {points} of {goal}.")
        prize = counted(battle.points, "Victory Point")
        referee.log.tell(sentence, seat, Topic.GAIN, prize=prize, points=points, goal=goal)
    if points >= goal:
        referee.end_game((seat,), "goal", _GOAL)


def _lose(referee: Referee, battle: Battle, sentence: str) -> None:
    battle.won = False
    if referee.log:
        referee.log.tell(sentence, battle.fighter)
    take_wounds(referee, battle.fighter, battle.points)


def _tell_total(referee: Referee, seat: int, sentence: str, cards: Cards) -> None:
    log, battle, titles = referee.log, referee.table.battle, referee.titles(cards)
    assert log and battle
    log.tell(sentence, seat, cards=titles, total=battle.total, strength=battle.strength)
