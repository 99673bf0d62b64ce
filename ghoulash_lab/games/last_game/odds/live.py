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
from ghoulash_lab.games.last_game.odds.cards import Deck, Draw, Hand, challenge_deck
from ghoulash_lab.games.last_game.odds.fight import (
    TABLE,
    Challenge,
    Encounter,
    Fight,
    Opponent,
    Powers,
    Replenishment,
    Supply,
    chance_with,
    joined,
    powers_by_size,
)
from ghoulash_lab.games.last_game.odds.position import Target
from ghoulash_lab.games.last_game.odds.reach import UncountedError, may_draw
from ghoulash_lab.games.last_game.odds.survival import Run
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
    """In brief, what keeps the odds from the battle or from a token. Empty if no rule does."""
    try:
        position = Viewed(view, "strongest", fighting=square is None)
        if square is None:
            position.fight(position.usual_target())
        else:
            position.encounter(position.target(square, "square"))
    except OptionError as error:
        return error.brief if isinstance(error, UncountedError) else ""
    return ""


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


# What lies ahead for a seat, whatever it holds now: a fresh hand's chance, and death's


GHOULS = 5
# Past this many different hands, counting the curve would hold up the board.
MOST_HANDS = 7000


class Outlook(NamedTuple):
    # That a hand from the whole deck beats one of the Ghouls left, against the opponents now.
    fresh_hand: Fraction
    wounds: int
    # Of being dead by Ghoul 1, 2, ..., in the carried-hand model. Empty if too long to count.
    death: tuple[Fraction, ...]


def outlook(view: LastGameView) -> Outlook | None:
    """For the view of a seat that can still fight."""
    if view.result or not isinstance(view.viewer, int):
        return None
    try:
        position = Viewed(view)
        deck = position.deck_of(position.character.deck)
        if not view.table.turns:  # nobody has cards to challenge with yet
            position.challenge = _from_fresh_hands(position)
        fight = position.fight(position.as_ghoul(position.any_left()), "draw")
        fresh = _fresh_hand(fight, deck, position.hand_size)
    except OptionError:
        return None
    return Outlook(fresh, position.wounds, _death(position, deck))


@functools.lru_cache(256)
def _fresh_hand(fight: Fight, deck: Deck, size: int) -> Fraction:
    return chance_with(fight, _deals(deck, size, fight.challenge.most_parries))


@functools.lru_cache(32)
def _deals(deck: Deck, size: int, most_parries: int) -> Powers:
    return powers_by_size(deck, size, most_parries)[size]


def _from_fresh_hands(position: Viewed) -> Challenge:
    box, table = position.box, position.view.table
    opponents = (
        Opponent((Draw(challenge_deck(box, seat), box.characters[seat].hand_size),))
        for seat in table.after(position.seat)
        if box.dead_play_on or not table.players[seat].dead
    )
    return Challenge("strongest", tuple(opponents), position.challenge.size)


def _death(position: Viewed, deck: Deck) -> tuple[Fraction, ...]:
    """With whole decks and all the box's Ghouls, so that one count serves a whole game."""
    try:
        position.challenge = _from_fresh_hands(position)
        fight = position.fight(Target(position.tokens_of(position.box.mix), ""), "run")
    except OptionError:
        return ()
    run = Run(fight, deck, (), position.hand_size, position.character.health, 0, GHOULS)
    return _curves(run)[position.wounds] if run.hands <= MOST_HANDS else ()


@functools.lru_cache(64)
def _curves(run: Run) -> list[tuple[Fraction, ...]]:
    """For each count of wounds. Old wounds change no battle: they only bring death nearer."""
    alive = run.survivors()[1:]
    return [
        tuple(1 - sum(after[: run.health - wounds], Fraction()) for after in alive)
        for wounds in range(run.health)
    ]
