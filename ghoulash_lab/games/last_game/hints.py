"""Advice with its reason, from the odds. Where they say nothing, the action is `greedy`'s."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.bots import greedy
from ghoulash_lab.games.last_game.box import HIDDEN, Card, Cards
from ghoulash_lab.games.last_game.effects import EFFECTS, PLAYED_IN, helps, target_of, touched
from ghoulash_lab.games.last_game.odds import live
from ghoulash_lab.games.last_game.state import PASS, Action, Attempt, Battle
from ghoulash_lab.games.last_game.tasks import reached
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import marked, say
from ghoulash_lab.probability.numerals import how_many, percent

# A token is not worth this risk of death, run even if nobody challenges.
RECKLESS = Fraction(1, 5)
# The Victory Points that a challenge must deny, on average, to be worth its cards.
WORTH_A_CHALLENGE = Fraction(3, 4)
# The wounds that the leader must be about to heal, for an Inaction to be worth spending.
WORTH_CANCELLING = 4

# What `greedy` is after, by the action's verb. For a card, its effect's record says.
_AIMS = {
    "tokens": marked("say where the tokens lie on your table"),
    "start": marked("start your neighbour well away from the tokens"),
    "keep": marked("keep the cards that win battles"),
    "discard": marked("discard the cards that you are least likely to need"),
    "go": marked("go to the token there, to take it or to get past it"),
    "resolve": marked("meet the token under you, to take it or to get at the next"),
    "shift": marked("move the token towards you, to bring it within reach"),
    "aim": marked("bring a token near you, and drop anything else far away"),
    "end": marked("nothing that is left to do would help you this turn"),
    "lay": marked("lay as little as wins, and hold the rest back for a challenge"),
    "concede": marked("concede when the cards that you know cannot win"),
    "challenge": marked("challenge a Ghoul that would put a rival well in the lead"),
    "pass": marked("save your cards for your own battles"),
    "use kit": marked("a kit is worth using on two wounds or more"),
    "leave kit": marked("leave the kit until you have more wounds to heal"),
    "reveal": marked("turn up the nearest token, which you are likeliest to meet"),
}


class Advice(NamedTuple):
    action: Action
    reason: str


def hint(view: LastGameView, rng: Random) -> Hint:
    action = _greedy(view, rng)
    adviser = _ADVISERS.get(view.phase)
    advice = adviser(view, action, rng) if adviser else None
    if advice is None:
        advice = Advice(
            action, say("A rule of thumb: {advice}.", advice=_rule_of_thumb(view, action))
        )
    action, reason = advice
    return Hint(view.game.text(_aimed(view, action, rng)), reason)


def _aimed(view: LastGameView, action: Action, rng: Random) -> Action:
    """`greedy` picks a token up and then aims it. A person wants to hear both halves."""
    if action.verb != "shift" or action.squares[1:]:
        return action
    table = replace(view.table, phase="aim", attempt=Attempt(origin=action.squares[0]))
    aim = _greedy(replace(view, table=table, phase="aim"), rng)
    return Action("shift", (), action.squares + aim.squares)


def _rule_of_thumb(view: LastGameView, action: Action) -> str:
    """What `greedy` means by an action that the odds do not settle."""
    if view.phase == "pad":
        return say("use the pad that is nearest to a Ghoul or a face-down token")
    if view.phase == "target":
        return _why_aim(view, action)
    if action.verb == "play":
        card = view.box.cards[action.cards[0]]
        return say(_why_play(view, card), card=card.title)
    if action.verb == "shift" and action.squares[1:]:
        return say("push the token onto your leading rival, who is in a Hole or short of cards")
    if action.verb == "go" and action.squares[-1] not in view.stacks:
        return say("head for the nearest token that is worth meeting")
    if action.verb == "end" and view.table.steps and view.table.squares[view.mover]:
        return say("wait here, and replenish before you meet a token")
    if action.verb == "pass" and view.phase in ("inaction", "parry"):
        if any(view.box.cards[name].effect in PLAYED_IN[view.phase] for name in view.hand):
            return say("save the Rescue for a worse threat")
        return say("without the right Rescue, let it pass")
    return _AIMS[action.verb]


def _why_play(view: LastGameView, card: Card) -> str:
    effect = EFFECTS[card.effect]
    if view.phase in ("lay", "answer"):
        return marked("play {card} before you concede, as your other cards cannot win")
    if view.phase == "inaction" and view.attempt:
        if view.actor not in touched(view.box, view.table, view.attempt):
            return marked("play {card} to stop a rival from scoring")
        return effect.advice
    # An effect's own advice is for a card that does just that, in the usual way.
    if card.deeds or card.deed.who != ("rival" if effect.harms else "player"):
        return marked("play {card}, as it should help you more than your rivals")
    if card.type and not effect.type and not effect.harms:
        return marked("play {card} while you still have your Action")
    return effect.advice


def _why_aim(view: LastGameView, action: Action) -> str:
    deed = view.table.tasks[0].deed
    if action.verb == "pass":
        return say("let it go by, as it cannot hit your leading rival and miss you")
    if target_of(deed) == "token":
        return say("look under the nearest token that you do not know")
    if deed.who == "rival" and helps(deed):
        return say("of those you may choose, help the rival furthest behind")
    return say("of those you may choose, hinder the rival furthest ahead")


def _greedy(view: LastGameView, rng: Random) -> Action:
    return greedy(view, lambda: view.game.actions(view.game.sample(view, rng)), rng)


def _percent(chance: Fraction) -> str:
    return say("under 0.1%") if 0 < chance < Fraction(1, 1000) else percent(chance, 1)


def _a_chance(chance: Fraction) -> str:
    return say("a chance of {chance}" if chance else "no chance", chance=_percent(chance))


def _without_a_draw(view: LastGameView, reason: str) -> str:
    """The odds leave out cards that draw. Outside a battle, only the player's own are named."""
    if not live.leaves_out_a_draw(view, rivals=view.phase in ("lay", "challenge")):
        return reason
    return f"{reason} {say('That is if no card is played to draw.')}"


def _replenish(view: LastGameView, action: Action, rng: Random) -> Advice | None:
    cards, wounded = view.box.cards, view.table.players[view.mover].wounds
    kits = tuple(name for name in view.hand if wounded and cards[name].effect == "first-aid")
    if not (best := live.best_discard(view, keeping=kits)):
        return None
    chance = say(
        "{chance} to beat {ghoul} against the strongest challenge",
        chance=_a_chance(best.chance),
        ghoul=best.ghoul,
    )
    if not best.action.cards:
        reason = say(
            "Your hand has {chance}, and no discard that keeps First-Aid does better."
            if kits
            else "Your hand has {chance}, and no discard does better.",
            chance=chance,
        )
        return Advice(best.action, _without_a_draw(view, reason))
    reason = say(
        "It gives {chance}; keeping every card gives {kept}.",
        chance=chance,
        kept=_percent(best.if_kept),
    )
    if kits:
        reason += " " + say("It keeps First-Aid for your wounds.")
    return Advice(best.action, _without_a_draw(view, reason))


def _turn(view: LastGameView, action: Action, rng: Random) -> Advice | None:
    here = view.table.squares[view.mover]
    if action.verb not in ("go", "resolve") or here is None:
        return None
    square = action.squares[-1] if action.squares else here
    if not (worth := live.token_worth(view, square)):
        return None
    reachable = (other for other in view.destinations() if other in view.stacks)
    for other in reachable if worth.points or worth.wounds else ():
        if (rival := live.token_worth(view, other)) and _better(rival, worth):
            square, worth, action = other, rival, Action("go", (), (other,))
    if (peace := live.token_worth(view, square, "none")) is None:
        return None
    if peace.death >= RECKLESS:
        staying = replace(view, table=replace(view.table, steps=0))
        warning = say(
            "Keep off the token on {square}: it has {chance} to kill you, even unchallenged.",
            square=square,
            chance=_a_chance(peace.death),
        )
        return Advice(_greedy(staying, rng), _without_a_draw(view, warning))
    if not peace.points and not worth.wounds:
        return None
    risk = say(
        "with a risk of death of {chance}" if worth.death else "with no risk of death",
        chance=_percent(worth.death),
    )
    reason = say(
        "The token on {square} brings {means} on average, {risk}",
        square=square,
        means=_means(worth),
        risk=risk,
    )
    if peace != worth:
        reason = say(
            "{worth}, against the strongest challenge; unchallenged, {means}",
            worth=reason,
            means=_means(peace),
        )
    return Advice(action, _without_a_draw(view, f"{reason}."))


def _better(one: live.TokenWorth, other: live.TokenWorth) -> bool:
    return one.points > other.points and one.wounds <= other.wounds and one.death <= other.death


def _means(worth: live.TokenWorth) -> str:
    points, wounds = float(worth.points), float(worth.wounds)
    return say("{points:.1f} points and {wounds:.1f} wounds", points=points, wounds=wounds)


def _lay(view: LastGameView, action: Action, rng: Random) -> Advice | None:
    battle, odds = view.battle, live.battle_chance(view)
    if not battle or HIDDEN in view.hand:
        return None
    needed, most = battle.needed, with_cards(view.box, battle, view.hand)[1]
    if action.verb == "play":
        sentence = marked(
            "You can lay only {most}, and it takes {needed} to win. Play {card} before you concede."
        )
        card = view.box.cards[action.cards[0]].title
        return Advice(action, say(sentence, most=most, needed=needed, card=card))
    if action.verb == "concede":
        if not odds:
            return None
        sentence = marked("All your cards make only {most}, and it takes {needed} to win.")
        return Advice(action, say(sentence, most=most, needed=needed))
    total = with_cards(view.box, battle, action.cards)[1]
    makes = say("That makes {total}, and it takes {needed}.", total=total, needed=needed)
    if view.phase == "answer":
        return Advice(action, f"{makes} {say('Nobody can challenge again, so you win.')}")
    if not odds:
        return None
    if odds.chance == 1:
        then = say("With the cards held back, no challenge can stop you.")
    else:
        then = say(
            "With the cards held back, you have {chance} against the strongest challenge.",
            chance=_a_chance(odds.chance),
        )
    return Advice(action, _without_a_draw(view, f"{makes} {then}"))


def _challenge(view: LastGameView, action: Action, rng: Random) -> Advice | None:
    battle, box = view.battle, view.box
    if not battle or HIDDEN in view.hand:
        return None
    values = [name for name in view.hand if box.cards[name].effect == "value"]
    if not values:
        return Advice(PASS, say("You hold no Value card to challenge with."))
    values.sort(key=lambda name: -box.cards[name].amount)
    best = tuple(sorted(values[: box.challenge_size]))
    if (stops := live.challenge_chance(view, best)) is None:
        return None
    action, reason = _weigh_challenge(view, battle, best, stops)
    return Advice(action, _without_a_draw(view, reason))


def _weigh_challenge(view: LastGameView, battle: Battle, best: Cards, stops: Fraction) -> Advice:
    if not stops:
        return Advice(PASS, say("No challenge of yours can stop the fighter, so save your cards."))
    if battle.challenge and live.challenge_chance(view, ()) == stops:
        return Advice(PASS, say("Your cards would add nothing to the challenge, so save them."))
    chance = say("{chance} to stop the fighter", chance=_a_chance(stops))
    if stops < 1:
        chance = say(
            "{chance}, if the cards held back are a random draw of those you have not seen",
            chance=chance,
        )
    if view.table.players[battle.fighter].points + battle.points >= view.box.goal:
        reason = say("This Ghoul wins the game. You have {chance}.", chance=chance)
        return Advice(Action("challenge", best), reason)
    stake = how_many(battle.points, "Victory Point")
    if stops * battle.points >= WORTH_A_CHALLENGE:
        reason = say("It has {chance}. The Ghoul is worth {stake}.", chance=chance, stake=stake)
        return Advice(Action("challenge", best), reason)
    reason = say(
        "Your best challenge has {chance}. The Ghoul is worth {stake}, so save your cards.",
        chance=chance,
        stake=stake,
    )
    return Advice(PASS, reason)


def _inaction(view: LastGameView, action: Action, rng: Random) -> Advice | None:
    """`greedy` lets others heal. The leader's large First-Aid is worth stopping."""
    cards, attempt, mover = view.box.cards, view.attempt, view.mover
    rescue = next((name for name in view.hand if cards[name].effect == "inaction"), None)
    if not (rescue and attempt and attempt.cards and mover in reached(view.table, "leader", mover)):
        return None
    card, wounds = cards[attempt.cards[0]], view.table.players[mover].wounds
    heals = card.effect in ("first-aid", "heal") and card.deed.who == "player"
    if not heals or (healed := min(wounds, card.amount or wounds)) < WORTH_CANCELLING:
        return None
    sentence = marked("The leader is about to heal {wounds}, and {card} stops that.")
    reason = say(sentence, wounds=how_many(healed, "wound"), card=cards[rescue].title)
    return Advice(Action("play", (rescue,)), reason)


_ADVISERS: dict[str, Callable[[LastGameView, Action, Random], Advice | None]] = {
    "replenish": _replenish,
    "turn": _turn,
    "lay": _lay,
    "answer": _lay,
    "challenge": _challenge,
    "inaction": _inaction,
}
