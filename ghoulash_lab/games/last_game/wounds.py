"""Taking wounds, First-Aid and death."""

from collections.abc import Sequence
from functools import partial

from ghoulash_lab.engine.chance import OutcomeNeededError
from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.last_game import piles
from ghoulash_lab.games.last_game.box import HIDDEN, Cards
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.tasks import set_off
from ghoulash_lab.language import counted, joined, marked, say

_ALL_DEAD = marked("Everyone is dead. Nobody wins.")


def take_wounds(referee: Referee, seat: int, count: int, cause: str) -> None:
    """Each wound is a random card from the hand, or the top of the deck once the hand is empty."""
    table, log = referee.table, referee.log
    if count and table.players[seat].items:
        count = _after_charm(referee, seat, count)
    if not count:
        return
    from_hand = min(count, table.hand_sizes[seat])
    cards: Cards = ()
    try:
        for _ in range(from_hand):
            cards += (piles.lose_as_wound(referee, seat),)
    except OutcomeNeededError as needed:
        needed.wording = partial(_whose_card, referee, seat, len(cards) + 1, count)
        raise
    if count > from_hand:
        cards += piles.off_the_deck(referee, seat, count - from_hand, referee.state.wounds)
    player, health = table.players[seat], referee.box.characters[seat].health
    wounds = player.wounds + len(cards)
    table.set_player(seat, player.with_wounds(wounds))
    if log:
        sentence = marked("{who} takes {taken}: {wounds} of {health}.")
        taken = counted(len(cards), "wound")
        log.tell(sentence, seat, Topic.WOUND, taken=taken, wounds=wounds, health=health)
        piles.confide(referee, seat, marked("{who} puts {cards} on the wound pile."), cards)
    if referee.box.house_rules:
        set_off(referee, "wounded", seat)
    if wounds >= health:
        _die(referee, seat, "house rule" if referee.chain else cause)


def _whose_card(
    referee: Referee, seat: int, wound: int, wounds: int, names: Sequence[str]
) -> tuple[str, list[str]]:
    """At a real table, the back of a wound card shows whose deck it is from."""
    table, loot = referee.table, referee.state.loot[seat]
    labels = [say("{who}’s own", who=names[seat])] if table.own_cards(seat) else []
    for theft in table.stolen_by(seat):
        card = referee.box.cards[loot[theft.number]]
        label = say("Stolen from {who}", who=names[theft.owner])
        labels.append(label if card.name == HIDDEN else joined([label, card.title], ": "))
    question = marked("{who}’s wound {number} of {count}: whose card goes on the wound pile?")
    return say(question, who=names[seat], number=wound, count=wounds), labels


def _after_charm(referee: Referee, seat: int, count: int) -> int:
    player = referee.table.players[seat]
    for index, item in enumerate(player.items):
        charm = referee.box.faces[item]
        if charm.effect == "charm":
            items = player.items[:index] + player.items[index + 1 :]
            referee.table.set_player(seat, player._replace(items=items))
            stopped = min(count, charm.amount)
            if referee.log:
                sentence = marked("{who} gives up {charm}, which stops {wounds}.")
                referee.log.tell(
                    sentence, seat, charm=charm.title, wounds=counted(stopped, "wound")
                )
            return count - stopped
    return count


def heal(referee: Referee, seat: int, most: int = 0) -> None:
    """Wound cards go to the discard piles of their own decks: all of them, or `most`."""
    state, player = referee.state, referee.table.players[seat]
    own = referee.table.own_wounds(seat)
    if 0 < most < player.wounds:
        for _ in range(most):
            piles.heal_one(referee, seat)
        # Nobody knows which went, so fewer are sure to date from before each reshuffle.
        gone = own - len(piles.own(state.wounds[seat]))
        reshuffles = [
            each._replace(wounds=max(0, each.wounds - gone)) for each in player.reshuffles
        ]
    else:
        piles.return_stolen_wounds(referee, seat)
        state.discards[seat] += state.wounds[seat]
        state.wounds[seat] = ()
        reshuffles = [latest._replace(wounds=0) for latest in player.reshuffles[-1:]]
    left = len(state.wounds[seat])
    referee.shows(seat, "heals", own - len(piles.own(state.wounds[seat])))
    referee.table.set_player(seat, player._replace(wounds=left, reshuffles=tuple(reshuffles)))
    if referee.log:
        wounds = counted(player.wounds - left, "wound")
        referee.log.tell("{who} heals {wounds}.", seat, Topic.GAIN, wounds=wounds)


def _die(referee: Referee, seat: int, cause: str) -> None:
    table, plays_on = referee.table, referee.box.dead_play_on
    set_off(referee, "death", seat)
    piles.return_stolen_wounds(referee, seat)
    wounds = len(referee.state.wounds[seat])
    dead = table.players[seat]._replace(
        dead=True, in_hole=False, points=0, items=(), wounds=wounds, killed_by=cause
    )
    table.set_player(seat, dead)
    table.squares[seat], table.passed[seat] = None, ()
    if seat == table.mover:
        table.steps, table.can_act = 0, table.can_act and plays_on
    if referee.log:
        sentence = marked(
            "{who} dies, and plays on without a piece or points."
            if plays_on
            else "{who} dies, and is out of the game."
        )
        referee.log.tell(sentence, seat, Topic.WOUND)
    if not plays_on:
        piles.put_hand_away(referee, seat)
    if all(player.dead for player in table.players):
        referee.end_game((), "death", _ALL_DEAD)
