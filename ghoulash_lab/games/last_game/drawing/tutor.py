"""What the coach says in a first Last Game."""

from collections.abc import Iterator
from random import Random

from ghoulash_lab.games.last_game.drawing.art import card_face
from ghoulash_lab.games.last_game.drawing.menu import in_order, picks_for
from ghoulash_lab.games.last_game.hints import idea_behind
from ghoulash_lab.games.last_game.odds.live import best_discard
from ghoulash_lab.games.last_game.state import Action, Battle
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import again, counted, say
from ghoulash_lab.scene.glossary import how_to_ask, stand_ins
from ghoulash_lab.scene.guide import Advice, Tutor, capital, sentences

Idea = tuple[str, str]
# If nobody has been wounded after so many turns, wounds are explained all the same.
LATE = 10


def advise(view: LastGameView, rival: str, rng: Random) -> Iterator[Advice]:
    action = view.game.bots.expert(view, lambda: view.game.legal(view), rng)
    if best := best_discard(view):  # the board shows this one, so the coach must agree with it
        action = best.action
    text, picks, hand = (
        view.game.text(action),
        picks_for(view, action),
        in_order(view.box, view.hand),
    )
    for topic, words in (*_ideas(view, rival, action), ("", _remark(view, rival, action))):
        yield Advice(sentences(_news(view, rival), words), text, topic, picks, hand)


def _news(view: LastGameView, rival: str) -> str:
    """Of the learner's battle, if it has just ended or has come out of turn."""
    battle = view.battle
    if not battle or battle.fighter != 0:
        return ""
    if battle.won is None:
        is_forced = view.phase == "lay" and view.mover != 0
        return say("{rival} has moved a Ghoul onto you!", rival=rival) if is_forced else ""
    if battle.won:
        return say("You won the battle, for {points}.", points=counted(battle.points, "point"))
    return say("You lost the battle, and the Ghoul stays where it is.")


def _ideas(view: LastGameView, rival: str, action: Action) -> Iterator[Idea]:
    box, me = view.box, view.player(0)
    if view.phase == "start":
        words = say(
            "Ghouls hide under the face-down tokens. Beat them with your cards, and be the first "
            "to {points}. To begin, you choose where your rival, {rival}, starts.",
            points=counted(box.goal, "Victory Point"),
            rival=rival,
        )
        yield say("The goal"), words
    elif view.phase == "replenish":
        words = say(
            "You are {character}, piece 1. Each turn, throw away any cards and draw back up to "
            "{size}. Green Value cards beat Ghouls, so look for high ones.",
            character=me.character.name,
            size=me.character.hand_size,
        )
        yield say("Drawing cards"), words
    elif view.battle and view.phase in ("lay", "answer", "challenge"):
        yield from _in_battle(view, view.battle, rival, action)
    elif view.phase in ("inaction", "parry"):
        words = say(
            "{rival} is taking an Action. A blue Rescue card works out of turn: Inaction stops "
            "an Action, and Parry cancels a Value card that is played against you.",
            rival=rival,
        )
        yield say("Rescue cards"), words
    elif view.phase == "kit":
        words = say("A kit heals all your wounds, once. If you leave it, anyone may use it later.")
        yield say("First-Aid Kits"), sentences(words, _why(view, action))
    elif view.phase == "turn":
        yield from _in_turn(view, action)
    if action.verb in ("keep", "discard", "end"):
        yield from _in_a_lull(view, rival)


def _in_turn(view: LastGameView, action: Action) -> Iterator[Idea]:
    box = view.box
    if action.verb == "go":
        words = say(
            "Walk up to {squares}, but not diagonally or through a wall. A token stops you, and "
            "you turn it up: most of them are Ghouls.",
            squares=counted(view.table.steps, "square"),
        )
        yield say("Moving"), words
    elif action.verb == "shift":
        words = say(
            "As your one Action this turn, you may slide a face-down token up to {squares}, but "
            "not into the quarter of the board where you stand. If it lands on your rival, they "
            "must face it.",
            squares=counted(box.token_steps, "square"),
        )
        yield say("Moving a token"), words
    elif action.verb == "play" and box.cards[action.cards[0]].type == "Action":
        words = say(
            "Each turn you get one Action, before or after you walk. Playing an Action card "
            "uses it."
        )
        yield say("Action cards"), sentences(words, _what_it_does(view, action))
    elif action.verb == "play":
        words = say("Purple Specialty cards are your character’s own. This one uses no Action.")
        yield say("Specialty cards"), sentences(words, _what_it_does(view, action))


def _what_it_does(view: LastGameView, action: Action) -> str:
    face = card_face(view.box, action.cards[0], 0)
    return say("{card} says “{rule}”.", card=face.title, rule=face.rule)


def _in_battle(view: LastGameView, battle: Battle, rival: str, action: Action) -> Iterator[Idea]:
    box = view.box
    if view.phase == "lay":
        words = say(
            "A Ghoul of strength {strength}! To beat it, add Value cards to your Combat of "
            "{combat} until you reach {needed}. Cards that you lay are spent.",
            strength=battle.strength,
            combat=battle.combat,
            needed=battle.needed,
        )
        yield say("A battle"), words
    elif view.phase == "answer":
        words = say(
            "{rival} has challenged you with Value cards, which cut your total to {total}. You "
            "get one answer: reach {needed} again, with more Values or a Parry.",
            rival=rival,
            total=battle.total,
            needed=battle.needed,
        )
        yield say("A challenge"), words
    else:
        words = say(
            "{rival} has {total} and needs {needed}. You may challenge with up to {cards}, to "
            "lower that total, but then you cannot use them yourself.",
            rival=rival,
            total=battle.total,
            needed=battle.needed,
            cards=counted(box.challenge_size, "Value card"),
        )
        yield (
            say("Your challenge"),
            sentences(words, "" if action.cards else say("This time, save them.")),
        )


def _in_a_lull(view: LastGameView, rival: str) -> Iterator[Idea]:
    """What has come up, and had to wait for a choice that needs no words."""
    box, (me, other) = view.box, view.players
    holes = say("Whoever falls in can play no card until their next turn, not even in defence.")
    met = (t for t in view.stacks.get(me.square or "", ()) if t.number in view.table.passed[0])
    if any(token.face == "hole" for token in met):
        yield say("Holes"), sentences(say("You have climbed out of a Hole."), holes)
    if (me.dead or other.dead) and box.dead_play_on:
        words = say(
            "You have died, and cannot win. But you still take turns: draw cards, take Actions "
            "and challenge {rival}."
            if me.dead
            else "{rival} has died, and cannot win. But the dead still take turns, so expect "
            "more Actions and challenges. You must still finish the hunt.",
            rival=rival,
        )
        yield say("A death"), words
    if me.points:
        words = say(
            "Beating a Ghoul scores its points, and stronger ones are worth more. You have "
            "{points} of the {goal} that win.",
            points=me.points,
            goal=box.goal,
        )
        yield say("Victory Points"), words
    if not me.dead and (me.wounds or other.wounds or view.table.turns > LATE):
        news = say("You have {wounds}.", wounds=counted(me.wounds, "wound"))
        if not me.wounds:
            news = say("{who} has {wounds}.", who=rival, wounds=counted(other.wounds, "wound"))
        words = say(
            "Lost battles and Debris wound a player. Each wound takes a card from the hand, and "
            "{health} would kill you. First-Aid heals them all.",
            health=me.character.health,
        )
        yield say("Wounds"), sentences(news, words)
        if box.dead_play_on and not (me.dead or other.dead):
            words = say(
                "A player who dies loses their piece and their points, and cannot win. But the "
                "dead still draw cards, take Actions and challenge the living."
            )
            yield say("The dead"), words
    if view.table.turns > 1:
        yield stand_ins(say("the tiles, the decks or most of the characters’ numbers"))
    if any(theft.thief == 1 for theft in view.table.thefts):
        words = say(
            "{rival} has played Steal, which takes a random card from your hand. The log lists "
            "all that happens, with the newest first.",
            rival=rival,
        )
        yield say("Stealing"), words
    if any(token.face == "hole" for stack in view.stacks.values() for token in stack):
        yield say("Holes"), sentences(say("There is a Hole on the board."), holes)
    if view.table.turns > 2:
        yield how_to_ask()


def _remark(view: LastGameView, rival: str, action: Action) -> str:
    battle, (me, other) = view.battle, view.players
    if view.phase == "replenish" and action.verb in ("keep", "discard"):
        score = say(
            "You have {points}, and {rival} has {theirs}.",
            points=counted(me.points, "point"),
            rival=rival,
            theirs=other.points,
        )
        swap = say("Swap the cards that help least, for a stronger hand.")
        return sentences(score, swap if action.cards else say("These cards are worth keeping."))
    if battle and battle.won is None and action.verb in ("lay", "concede", "challenge", "pass"):
        return _about_the_battle(view, battle, rival, action)
    if action.verb == "go" and (stack := view.stacks.get(action.squares[-1])):
        if view.face(stack[-1]).effect not in ("hidden", "ghoul"):
            return _why(view, action)
        return say("There is a token within reach, and only Ghouls bring points.")
    if action.verb == "go":
        return say("Get nearer to a token, for your next turn.")
    if action.verb == "resolve":
        return say("There is a token under you, and you may face it instead of walking.")
    if action.verb == "end":
        return say("Nothing else would help this turn.")
    if action.verb == "play" and view.phase == "turn":
        return sentences(_what_it_does(view, action), say("This is a good moment for it."))
    return _why(view, action)


def _why(view: LastGameView, action: Action) -> str:
    return f"{capital(again(idea_behind(view, action)))}."


def _about_the_battle(view: LastGameView, battle: Battle, rival: str, action: Action) -> str:
    if action.verb == "concede":
        me, cost = view.player(0), view.box.cost_of_losing(battle.points)
        return say(
            "Your cards cannot reach {needed}, so you lose and take {wounds}. The Ghoul stays, "
            "and you may fight it again next turn."
            if me.wounds + cost < me.character.health
            else "Your cards cannot reach {needed}, so you lose and take {wounds}. That kills you.",
            needed=battle.needed,
            wounds=counted(cost, "wound"),
        )
    if view.phase == "challenge":
        return say(
            "{rival} is about to score {points}. A challenge may stop that."
            if action.cards
            else "{rival} is about to score {points}. Save your cards for your own battles.",
            rival=rival,
            points=counted(battle.points, "point"),
        )
    if view.phase == "answer":
        return say(
            "Even dead, {rival} challenges, and leaves you {total}. Reach {needed} again to win."
            if view.player(1).dead
            else "{rival} challenges, and leaves you {total}. Reach {needed} again to win.",
            rival=rival,
            total=battle.total,
            needed=battle.needed,
        )
    return say(
        "This Ghoul is worth {points}. Reach {needed}, and hold back what you can for a challenge.",
        points=counted(battle.points, "point"),
        needed=battle.needed,
    )


TUTOR = Tutor({"players": 2}, 248, "careless", advise)
