"""What the coach says in a first game of House Hunter."""

from collections.abc import Iterator
from random import Random

from ghoulash_lab.games.paper.bots import greedy
from ghoulash_lab.games.paper.notation import action_text
from ghoulash_lab.games.paper.odds.weak_spot import death_chance
from ghoulash_lab.games.paper.options import NOUNS, Mark
from ghoulash_lab.games.paper.state import Action, Go, Phase, UseKit
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, say
from ghoulash_lab.scene.glossary import how_to_ask, stand_ins
from ghoulash_lab.scene.guide import Advice, Tutor, sentences

# The bot to which "Hide at random" and "Pick at random" hand the choice.
AT_RANDOM = "random"


def advise(view: PaperView, rival: str, rng: Random) -> Iterator[Advice]:
    if view.phase in (Phase.HIDE, Phase.SPOT):
        action, text = None, AT_RANDOM
    else:
        action = greedy(view, lambda: view.game.legal(view), rng)
        text = action_text(Go(action.rooms[-1:]) if isinstance(action, Go) else action)
    for topic, words in _ideas(view, rival):
        yield Advice(words, text, topic)
    if view.phase != Phase.START:  # it comes only once
        yield Advice(_remark(view, rival, action), text)


def _ideas(view: PaperView, rival: str) -> Iterator[tuple[str, str]]:
    scenario, me = view.scenario, view.hunters[0]
    limit = counted(scenario.wound_limit, "wound")
    match view.phase:
        case Phase.HIDE:
            words = say(
                "A dark house hides {all}. In this short game, the first to destroy {goal} wins. "
                "To begin, hide Ghouls, traps and kits in the house that {rival} will search.",
                all=counted(scenario.briefing[Mark.GHOUL], "Ghoul"),
                goal=scenario.goal,
                rival=rival,
            )
            yield say("The goal"), words
        case Phase.START:
            words = say(
                "{rival} has filled your house too, but you see only the rooms that you enter. "
                "The other grid shows what you hid. Any ringed room will do for a start.",
                rival=rival,
            )
            yield say("Your house"), words
        case Phase.SPOT:
            words = say(
                "{rival} has walked into one of your Ghouls. You choose its weak spot in secret, "
                "and {rival} is wounded for each wrong guess.",
                rival=rival,
            )
            yield say("Your Ghoul"), words
        case Phase.FIRE:
            words = say(
                "A Ghoul! {rival} has secretly made one of its {zones} the weak spot. Fire until "
                "you hit it: there is no running away.",
                rival=rival,
                zones=counted(scenario.zones, "zone"),
            )
            yield say("A battle"), words
            if me.battles[-1].shots:
                words = say(
                    "A miss costs you {cost}, and you fire again. Wounds add up on your meter "
                    "from battle to battle, and {limit} kill you.",
                    cost=counted(scenario.wounds_per_miss, "wound"),
                    limit=limit,
                )
                yield say("Wounds"), words
        case Phase.KIT:
            words = say(
                "A kit heals all your wounds, but works only once and cannot be carried. You may "
                "also leave it, and walk back when you need it more."
            )
            yield say("First-Aid Kits"), words
        case Phase.MOVE:
            words = say(
                "Choose a room, and you walk there, round the thick walls. Empty rooms are free: "
                "you go on until you meet something, and then {rival} has a turn.",
                rival=rival,
            )
            yield say("Moving"), words
            yield from _lessons_of_the_search(view)


def _lessons_of_the_search(view: PaperView) -> Iterator[tuple[str, str]]:
    scenario, me = view.scenario, view.hunters[0]
    found = {*me.chart.values()}
    if Mark.HOLE in found:
        words = say(
            "You fell into a Hole, which costs {turns}. It stays there, so walk round it from "
            "now on.",
            turns=counted(scenario.hole_turns, "turn"),
        )
        yield say("Holes"), words
    if Mark.DEBRIS in found:
        words = say(
            "Debris fell on you, for {wounds}. It will do so again whenever you enter that room.",
            wounds=counted(scenario.debris_wounds, "wound"),
        )
        yield say("Debris"), words
    if me.kills:
        words = say(
            "You hit the weak spot, and that makes {kills} of {goal}. The green splat marks a "
            "room that is safe now.",
            kills=me.kills,
            goal=counted(scenario.goal, "Ghoul"),
        )
        yield say("Destroyed!"), words
    if death_chance(scenario.zones, me.wounds, scenario.wound_limit, scenario.wounds_per_miss):
        words = say(
            "With {wounds}, the next battle could kill you: the red figure is the chance. This "
            "is the time for a kit, if you know of one.",
            wounds=counted(me.wounds, "wound"),
        )
        yield say("The risk"), words
    if me.turns > 2:
        yield how_to_ask()
        yield stand_ins(say("the house’s walls"))


def _remark(view: PaperView, rival: str, action: Action | None) -> str:
    scenario, (me, other) = view.scenario, view.hunters
    match view.phase:
        case Phase.HIDE:
            return say("Hide as many as you like by hand, and leave the rest to chance.")
        case Phase.SPOT:
            return say("{rival} has met another of your Ghouls. Leave no pattern.", rival=rival)
        case Phase.FIRE if len(view.zones_left) == 1:
            return say("Only one zone is left, so this shot must hit.")
        case Phase.FIRE:
            news = say("A miss." if me.battles[-1].shots else "Another Ghoul!")
            odds = say("Each zone that is left has 1 chance in {n}.", n=len(view.zones_left))
            return sentences(news, odds)
        case Phase.KIT:
            return say(
                "You have {wounds}, so this kit is well spent."
                if isinstance(action, UseKit)
                else "You have only {wounds}, so save this kit for later.",
                wounds=counted(me.wounds, "wound"),
            )
    if isinstance(action, Go) and me.chart.get(action.rooms[-1]) is Mark.KIT:
        return say("You are hurt, so go back for the kit that you left.")
    if (here := me.chart[me.room or 0]) is Mark.NOTHING:
        return say("This room is empty, so it is still your turn. Try another dark room.")
    score = say(
        "You have destroyed {kills} of {goal}, and {rival} has destroyed {theirs}. On into the "
        "dark!",
        kills=me.kills,
        goal=counted(scenario.goal, "Ghoul"),
        rival=rival,
        theirs=other.kills,
    )
    if here in (Mark.DESTROYED, Mark.USED):  # to walk back there ends no turn
        return score
    return sentences(say("Your last turn ended at {thing}.", thing=NOUNS[here]), score)


# The rulebook allows a lower goal, which keeps a first game to a few minutes.
TUTOR = Tutor({"goal": 4}, 89, "careless", advise)
