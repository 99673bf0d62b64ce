"""A Ghoul battle, in the rulebook's four steps."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.last_game import piles
from ghoulash_lab.games.last_game.box import Box, Cards
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Action, Battle, Phase, Table, Token
from ghoulash_lab.games.last_game.tasks import set_off
from ghoulash_lab.games.last_game.wounds import take_wounds
from ghoulash_lab.language import counted, marked

_LAYS = marked("{who} lays {cards}: {total} against {strength}.")
_CHALLENGES = marked("{who} challenges with {cards}: {total} against {strength}.")
_ANSWERS = marked("{who} answers with {cards}: {total} against {strength}.")
_HELPLESS = marked("{who} is helpless in the Hole, and loses the battle.")
_NO_CARDS = marked("{who} has no cards, and loses the battle.")
_NONE_LEFT = marked("{who} has no cards left, and loses the battle.")
_CONCEDES = marked("{who} concedes the battle.")
_DEAD = marked("{who} is dead, so the battle is lost.")
_GOAL = marked("The goal is reached.")


def initial_combat(box: Box, table: Table, seat: int) -> int:
    player = table.players[seat]
    combat = box.characters[seat].combat + player.boosts.combat + player.boosts.next_combat
    for item in player.items:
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
            parries += card.amount or 1
    if parries:
        total += sum(sorted([box.cards[name].amount for name in battle.challenge])[-parries:])
    return combat, total + combat - battle.combat


def face_the_ghoul(referee: Referee, seat: int, square: str, token: Token) -> None:
    """Step 1: find the Ghoul's strength."""
    box, table = referee.box, referee.table
    ghoul, player, combat = (
        box.faces[token.face],
        table.players[seat],
        initial_combat(box, table, seat),
    )
    needed = box.to_beat(ghoul.amount)
    table.battle = Battle(seat, square, token, ghoul.amount, ghoul.points, combat, combat, needed)
    if player.boosts.next_combat:
        table.set_player(seat, player._replace(boosts=player.boosts._replace(next_combat=0)))
    if referee.log:
        sentence = marked("{who} battles {ghoul} on {square}, with Initial Combat {combat}.")
        referee.log.tell(
            sentence, seat, Topic.BATTLE, ghoul=ghoul.title, square=square, combat=combat
        )
    if box.house_rules:
        set_off(referee, "battle-start", seat)
    ask_to_lay(referee)


def ask_to_lay(referee: Referee) -> None:
    table = referee.table
    if battle := _goes_on(referee, "lay"):
        if table.hand_sizes[battle.fighter] or battle.total >= battle.needed:
            referee.ask(battle.fighter, "lay")
        else:
            _lose(referee, battle, _NO_CARDS)


def lay(referee: Referee, seat: int, action: Action) -> None:
    """Step 2: beat it by at least one, with Initial Combat and Value cards."""
    box, table, battle = referee.box, referee.table, referee.table.battle
    assert battle
    if action.verb == "concede":
        _lose(referee, battle, _CONCEDES)
        return
    battle.combat, battle.total = with_cards(box, battle, action.cards)
    battle.laid = action.cards
    piles.spend(referee, seat, action.cards)
    if referee.log:
        _tell_total(referee, seat, _LAYS, action.cards)
    table.waiting = table.after(seat) if box.challenge_size and box.challengers else ()
    ask_for_a_challenge(referee)


def ask_for_a_challenge(referee: Referee) -> None:
    table = referee.table
    if _goes_on(referee, "challenge") and not referee.ask_who_can(table.waiting, "challenge"):
        ask_for_an_answer(referee)


def challenge(referee: Referee, seat: int, action: Action) -> None:
    """Step 3: from the fighter's left, one opponent may take Value cards off the total."""
    box, table, battle = referee.box, referee.table, referee.table.battle
    assert battle
    if action.verb == "pass":
        if referee.log:
            referee.log.tell("{who} does not challenge.", seat)
    else:
        piles.spend(referee, seat, action.cards)
        battle.total -= sum([box.cards[card].amount for card in action.cards])
        battle.challengers += (seat,)
        battle.challenge += action.cards
        if len(battle.challengers) == box.challengers:
            table.waiting = ()
        if referee.log:
            _tell_total(referee, seat, _CHALLENGES, action.cards)
        if box.house_rules:
            set_off(referee, "challenge-made", seat)
    ask_for_a_challenge(referee)


def ask_for_an_answer(referee: Referee) -> None:
    if battle := _goes_on(referee, "answer"):
        if battle.total >= battle.needed:
            _win(referee, battle)
        elif referee.table.hand_sizes[battle.fighter]:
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


def _goes_on(referee: Referee, step: Phase) -> Battle | None:
    """The battle, unless a card or a house rule comes first, or has left the fighter unable."""
    table = referee.table
    battle = table.battle
    assert battle
    if table.tasks:
        table.sequel = step
        return None
    fighter = table.players[battle.fighter]
    if fighter.dead or fighter.in_hole:
        table.waiting = ()
        _lose(referee, battle, _DEAD if fighter.dead else _HELPLESS)
        return None
    return battle


def _win(referee: Referee, battle: Battle) -> None:
    table, seat, goal = referee.table, battle.fighter, referee.box.goal
    battle.won, before = True, table.players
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
    elif referee.box.house_rules:
        set_off(referee, "battle-won", seat, before)


def award(referee: Referee, seat: int, points: int) -> None:
    """Victory Points that come from no Ghoul. Nobody falls below none."""
    table, goal, player = referee.table, referee.box.goal, referee.table.players[seat]
    change = max(points, -player.points)
    boosts = player.boosts._replace(points=player.boosts.points + change)
    table.set_player(seat, player._replace(points=player.points + change, boosts=boosts))
    if referee.log:
        referee.log.tell(
            "{who} gains {prize}: {points} of {goal}."
            if change > 0
            else "{who} loses {prize}: {points} of {goal}.",
            seat,
            Topic.GAIN if change > 0 else Topic.WOUND,
            prize=counted(abs(change), "Victory Point"),
            points=player.points + change,
            goal=goal,
        )
    if player.points + change >= goal:
        referee.end_game((seat,), "goal", _GOAL)


def _lose(referee: Referee, battle: Battle, sentence: str) -> None:
    seat, table, cost = battle.fighter, referee.table, referee.box.cost_of_losing(battle.points)
    battle.won = False
    if referee.log:
        referee.log.tell(sentence, seat)
    if referee.box.house_rules:
        set_off(referee, "battle-lost", seat)
    before = table.players[seat]
    if not before.dead:
        take_wounds(referee, seat, cost, "ghoul")
        # Death sends stolen cards home, so the pile no longer tells what the battle cost.
        battle.wounds = (
            cost if table.players[seat].dead else table.players[seat].wounds - before.wounds
        )


def _tell_total(referee: Referee, seat: int, sentence: str, cards: Cards) -> None:
    log, battle, titles = referee.log, referee.table.battle, referee.titles(cards)
    assert log and battle
    log.tell(sentence, seat, cards=titles, total=battle.total, strength=battle.strength)
