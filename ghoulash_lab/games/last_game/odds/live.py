"""The odds that a board shows as play goes on: quick, and from one view alone.

Each is None where it does not apply, where the viewer cannot know the hand, or where a rule cannot
be counted. They are about the viewer; for "all", about the fighter or the mover. Each is a
forecast: the opponents hold what they are believed to, and challenge as their styles would.
"""

import functools
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.box import Cards
from ghoulash_lab.games.last_game.odds import rivals
from ghoulash_lab.games.last_game.odds.cards import Hand
from ghoulash_lab.games.last_game.odds.fight import (
    TABLE,
    Challenge,
    Encounter,
    Fight,
    Powers,
    Replenishment,
    Supply,
    chance_with,
    joined,
    powers_by_size,
)
from ghoulash_lab.games.last_game.odds.reach import UncountedError, may_draw
from ghoulash_lab.games.last_game.odds.viewed import (
    Viewed,
    battle_under_way,
    possible_cards,
    possible_hand,
    seat_asked_about,
)
from ghoulash_lab.games.last_game.state import KEEP, Action
from ghoulash_lab.games.last_game.view import LastGameView

REMEMBERED = 256


class BattleOdds(NamedTuple):
    # As the table plays; if the strongest challenge comes; and if none does.
    chance: Fraction
    challenged: Fraction
    unchallenged: Fraction


class TokenWorth(NamedTuple):
    # On average.
    points: Fraction
    wounds: Fraction
    # The chances of dying there, and of destroying a Ghoul.
    death: Fraction
    win: Fraction


class Discard(NamedTuple):
    # `keep`, or `discard` with its cards.
    action: Action
    # To beat the Ghoul after drawing: by this action, and by keeping every card.
    chance: Fraction
    if_kept: Fraction
    # Such as "a Ghoul of strength 5" or "one of the Ghouls left".
    ghoul: str


def battle_chance(view: LastGameView) -> BattleOdds | None:
    """To win the battle under way, with the cards laid and those still in hand."""
    if not battle_under_way(view):
        return None
    try:
        positions = [Viewed(view, model, fighting=True) for model in (TABLE, "strongest")]
        likely, worst = (each.fight(each.usual_target()) for each in positions)
    except OptionError:
        return None
    power = positions[0].hand.power
    return BattleOdds(likely.chance(power), worst.chance(power), worst.unchallenged().chance(power))


def why_none(view: LastGameView, square: str | None = None) -> str:
    """In brief, what keeps the odds from a token, or else from the discard or the battle.

    Empty if no rule does.
    """
    drawing = view.phase == "replenish"
    try:
        position = Viewed(view, "none", fighting=square is None and not drawing)
        position.challenge = _from_any_hands(position)
        if square is not None:
            position.encounter(position.target(square, "square"))
        elif drawing:
            position.fight(position.ghoul(None), "draw")
        else:
            position.fight(position.usual_target())
    except OptionError as error:
        return error.brief if isinstance(error, UncountedError) else ""
    return ""


def is_safe(view: LastGameView, square: str | None = None) -> bool:
    """Whether no hands at all could lose you the battle, or kill you on a square.

    A forecast cannot say so, since its guesses may miss a rare hand.
    """
    try:
        position = Viewed(view, "none", fighting=square is None)
        position.challenge = _from_any_hands(position)
        if square is None:
            return position.fight(position.usual_target()).chance(position.hand.power) == 1
        return not _worth(position.encounter(position.target(square, "square"))).death
    except OptionError:
        return False


def _from_any_hands(position: Viewed) -> Challenge:
    """The strongest challenge, with no weight given to how the opponents have played."""
    challenge = position.challenge
    return challenge if position.challenged else replace(challenge, model="strongest")


def leaves_out_a_draw(view: LastGameView, anyone: bool = False) -> bool:
    """Whether the player, or `anyone` in the battle, may hold a card that draws."""
    box, table = view.box, view.table
    everyone = anyone and box.challengers and box.challenge_size
    seats = range(len(table.players)) if everyone else [seat_asked_about(view)]
    cards = (card for seat in filter(table.can_react, seats) for card in possible_cards(view, seat))
    return may_draw(cards, box.specialties_any_time)


def challenge_chance(view: LastGameView, cards: Cards) -> Fraction | None:
    """That a challenge with these Value cards would stop the fighter, whose hand is hidden."""
    if view.phase != "challenge" or not (battle := battle_under_way(view)):
        return None
    box, table = view.box, view.table
    if len(battle.challengers) + 1 < box.challengers and any(map(table.can_react, table.waiting)):
        return None  # another may challenge too
    # As if the challenges so far were still to come, with this one.
    table = replace(table, battle=replace(battle, challenge=()))
    position = Viewed(replace(view, table=table), "none", fighting=True, onlooker=True)
    values = (box.cards[name].amount for name in battle.challenge + cards)
    position.challenge = challenge = Challenge.named(tuple(values))
    powers: Powers = {position.hand.power: 1}
    try:
        fight = position.fight(position.usual_target())
        if rivals.is_believed(view, battle.fighter):
            return 1 - chance_with(fight, joined(powers, rivals.powers(view, battle.fighter)))
        for deck, size in possible_hand(view, battle.fighter, box.bonus_for(battle.fighter)):
            powers = joined(powers, powers_by_size(deck, size, challenge.most_parries)[size])
    except OptionError:
        return None
    return 1 - chance_with(fight, powers)


def token_worth(view: LastGameView, square: str, challenge: str = TABLE) -> TokenWorth | None:
    """Of meeting the token on `square` with the hand as it is now."""
    if view.result or square not in view.stacks:
        return None
    try:
        position = Viewed(view, challenge)
        return _worth(position.encounter(position.target(square, "square")))
    except OptionError:
        return None


def best_discard(view: LastGameView, chosen: Cards | None = None) -> Discard | None:
    """For the player who is replenishing. With `chosen`, that discard is weighed instead."""
    if view.phase != "replenish" or view.actor != seat_asked_about(view):
        return None
    try:
        position = Viewed(view, TABLE)
        ghoul = position.ghoul(None)
        discard = None if chosen is None else Hand.of(map(position.held, chosen))
        fight = position.fight(ghoul, "draw")
        return _discard(fight, position.hand, position.supply(), discard, ghoul.title)
    except OptionError:
        return None


@functools.lru_cache(REMEMBERED)
def _worth(encounter: Encounter) -> TokenWorth:
    outcomes, cases = list(encounter.outcomes()), encounter.cases
    return TokenWorth(
        points=Fraction(sum(outcome.ways * outcome.points for outcome in outcomes), cases),
        wounds=Fraction(sum(outcome.ways * outcome.wounds for outcome in outcomes), cases),
        death=Fraction(sum(outcome.ways for outcome in outcomes if outcome.dies), cases),
        win=Fraction(sum(outcome.ways for outcome in outcomes if outcome.won), cases),
    )


@functools.lru_cache(REMEMBERED)
def _discard(fight: Fight, hand: Hand, supply: Supply, chosen: Hand | None, ghoul: str) -> Discard:
    choices = Replenishment(fight, hand, supply)
    best = choices.best() if chosen is None else chosen
    action = Action("discard", tuple(sorted(card.name for card in best))) if best else KEEP
    return Discard(action, choices.chance(best), choices.chance(Hand()), ghoul)
