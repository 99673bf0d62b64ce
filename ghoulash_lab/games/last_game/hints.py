"""What the expert would play, and why, with the odds where they have something to say."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.box import HIDDEN, Card
from ghoulash_lab.games.last_game.effects import EFFECTS, PLAYED_IN, helps, target_of, touched
from ghoulash_lab.games.last_game.odds import live
from ghoulash_lab.games.last_game.state import Action
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import figure, marked, say
from ghoulash_lab.probability.numerals import how_many

# What the expert is after, by the action's verb. For a card, its effect's record says.
_AIMS = {
    "tokens": marked("say where the tokens lie on your table"),
    "start": marked("start your neighbour well away from the tokens"),
    "keep": marked("keep the cards that you are likely to need"),
    "discard": marked("discard the cards that you are least likely to need"),
    "go": marked("go to the token there, to take it or to get past it"),
    "resolve": marked("meet the token under you, to take it or to get at the next"),
    "aim": marked("bring a token near you, and drop anything else far away"),
    "end": marked("nothing that is left to do would help you this turn"),
    "lay": marked("lay as little as wins, and hold the rest back for a challenge"),
    "concede": marked("concede when the cards that you know cannot win"),
    "challenge": marked("challenge, as stopping this battle is worth the cards"),
    "pass": marked("save your cards for your own battles"),
    "use kit": marked("a kit is worth using on two wounds or more"),
    "leave kit": marked("leave the kit until you have more wounds to heal"),
    "reveal": marked("turn up the nearest token, which you are likeliest to meet"),
}


def hint(view: LastGameView, rng: Random) -> Hint:
    action = view.game.bots.expert(view, lambda: view.game.legal(view), rng)
    return Hint(view.game.text(action), reason_for(view, action))


def reason_for(view: LastGameView, action: Action) -> str:
    adviser = _ADVISERS.get(view.phase)
    reason = adviser(view, action) if adviser else None
    return reason or say("The expert bot’s idea: {advice}.", advice=idea_behind(view, action))


def idea_behind(view: LastGameView, action: Action) -> str:
    """What the expert means by an action that the odds do not explain."""
    if view.phase == "pad":
        return say("use the pad that is nearest to a Ghoul or a face-down token")
    if view.phase == "target":
        return _why_aim(view, action)
    if action.verb == "play":
        card = view.box.cards[action.cards[0]]
        return say(_why_play(view, card, action), card=card.title)
    if action.verb == "shift":
        return _why_shift(view, action.squares[0], action.squares[-1])
    if action.verb == "go" and action.squares[-1] not in view.stacks:
        return say("get nearer to a token for your next turn")
    if action.verb == "end" and view.table.steps and view.table.squares[view.mover]:
        return say("wait here, and replenish before you meet a token")
    if action.verb == "pass" and view.phase in ("inaction", "parry"):
        if any(view.box.cards[name].effect in PLAYED_IN[view.phase] for name in view.hand):
            return say("save the Rescue for a worse threat")
        return say("without the right Rescue, let it pass")
    return _AIMS[action.verb]


def _why_shift(view: LastGameView, origin: str, square: str) -> str:
    table, here = view.table, view.table.squares[view.mover]
    if table.occupants(square):
        return say("push the token onto a rival, who must face it with the cards in hand")
    distances = view.box.board.distances(here or origin)
    if table.steps and distances[square] <= table.steps:
        return say("move the token towards you, to bring it within reach")
    if distances[square] < distances[origin]:
        return say("move the token nearer to you, for your next turn")
    return say("move the token away from the rival who would reach it")


def _why_play(view: LastGameView, card: Card, action: Action) -> str:
    effect = EFFECTS[card.effect]
    if view.phase in ("lay", "answer"):
        return marked("play {card} before you concede, as your other cards cannot win")
    if view.phase == "inaction" and view.attempt:
        if view.actor not in touched(view.box, view.table, view.attempt):
            return marked("play {card}, as this Action would help a rival or cost you a token")
        return effect.advice
    if card.target == "square" and action.squares and not view.table.occupants(action.squares[0]):
        return marked("play {card} on the token that a rival would go for, to cost them a turn")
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


def _percent(chance: Fraction) -> str:
    """A forecast is good to a few points at best."""
    if 0 < chance < Fraction(1, 100):
        return say("under 1%")
    return say("over 99%") if Fraction(99, 100) < chance < 1 else figure(f"{float(chance):.0%}")


def _a_chance(chance: Fraction) -> str:
    return say("a chance of {chance}" if chance else "no chance", chance=_percent(chance))


def _without_a_draw(view: LastGameView, reason: str) -> str:
    """The odds leave out cards that draw. Outside a battle, only the player's own are named."""
    if not live.leaves_out_a_draw(view, anyone=view.phase in ("lay", "challenge")):
        return reason
    return f"{reason} {say('That is if no card is played to draw.')}"


def _replenish(view: LastGameView, action: Action) -> str | None:
    if not (odds := live.best_discard(view, action.cards)):
        return None
    reason = say(
        "It gives {chance} to beat {ghoul}, as this table plays.",
        chance=_a_chance(odds.chance),
        ghoul=odds.ghoul,
    )
    if action.cards:
        reason += " " + say("Keeping every card: {chance}.", chance=_percent(odds.if_kept))
    return _without_a_draw(view, reason)


def _turn(view: LastGameView, action: Action) -> str | None:
    here = view.table.squares[view.mover]
    if action.verb not in ("go", "resolve") or here is None:
        return None
    square = action.squares[-1] if action.squares else here
    if not (worth := live.token_worth(view, square)) or not (worth.points or worth.wounds):
        return None
    risk = say(
        "with a risk of death of {chance}" if worth.death else "with no risk of death",
        chance=_percent(worth.death),
    )
    reason = say(
        "As this table plays, the token on {square} brings {means} on average, {risk}.",
        square=square,
        means=_means(worth),
        risk=risk,
    )
    return _without_a_draw(view, reason)


def _means(worth: live.TokenWorth) -> str:
    points, wounds = float(worth.points), float(worth.wounds)
    return say("{points:.1f} points and {wounds:.1f} wounds", points=points, wounds=wounds)


def _lay(view: LastGameView, action: Action) -> str | None:
    battle, odds = view.battle, live.battle_chance(view)
    if not battle or HIDDEN in view.hand:
        return None
    needed, most = battle.needed, with_cards(view.box, battle, view.hand)[1]
    if action.verb == "play":
        sentence = marked(
            "You can lay only {most}, and it takes {needed} to win. Play {card} before you concede."
        )
        return say(sentence, most=most, needed=needed, card=view.box.cards[action.cards[0]].title)
    if action.verb == "concede":
        sentence = marked("All your cards make only {most}, and it takes {needed} to win.")
        return say(sentence, most=most, needed=needed) if odds else None
    total = with_cards(view.box, battle, action.cards)[1]
    makes = say("That makes {total}, and it takes {needed}.", total=total, needed=needed)
    if view.phase == "answer":
        return f"{makes} {say('Nobody can challenge again, so you win.')}"
    if not odds:
        return None
    then = say(
        "With the cards held back, you have {chance} to win as this table plays, and {worst} if "
        "the strongest challenge comes.",
        chance=_a_chance(odds.chance),
        worst=_percent(odds.challenged),
    )
    return _without_a_draw(view, f"{makes} {then}")


def _challenge(view: LastGameView, action: Action) -> str | None:
    battle, box = view.battle, view.box
    if not battle or HIDDEN in view.hand:
        return None
    values = [name for name in view.hand if box.cards[name].effect == "value"]
    if not values:
        return say("You hold no Value card to challenge with.")
    values.sort(key=lambda name: -box.cards[name].amount)
    cards = action.cards or tuple(values[: box.challenge_size])
    if (stops := live.challenge_chance(view, cards)) is None:
        return None
    if not stops and not action.cards:
        sentence = marked("No challenge of yours can stop the fighter, so save your cards.")
    elif not action.cards:
        sentence = marked(
            "Your best challenge has {chance} to stop the fighter, for {stake}. "
            "The expert bot would save its cards."
        )
    elif view.table.players[battle.fighter].points + battle.points >= box.goal:
        sentence = marked("This Ghoul wins the game. You have {chance} to stop the fighter.")
    else:
        sentence = marked("It has {chance} to stop the fighter. The Ghoul is worth {stake}.")
    reason = say(sentence, chance=_a_chance(stops), stake=how_many(battle.points, "Victory Point"))
    return _without_a_draw(view, reason)


_ADVISERS: dict[str, Callable[[LastGameView, Action], str | None]] = {
    "replenish": _replenish,
    "turn": _turn,
    "lay": _lay,
    "answer": _lay,
    "challenge": _challenge,
}
