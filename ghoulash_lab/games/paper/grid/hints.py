"""Greedy's choice as advice, with its reason."""

from random import Random

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.games.paper.actions import Action, Hide, UseKit, go_to
from ghoulash_lab.games.paper.grid.bots import Aim, greedy, plan, scenario_of
from ghoulash_lab.games.paper.hints import any_will_do, check_actor, percent
from ghoulash_lab.games.paper.odds.duel import death_chance
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.games.paper.routes import all_ways
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, marked, say

_REASONS = {
    Aim.SEARCH: marked("It leads to the nearest squares that may hide {thing}."),
    Aim.KIT: marked("With {wounds}, going on could be fatal, and a kit is in reach."),
    Aim.LOOK_FOR_KIT: marked("With {wounds}, a battle could be fatal, so look for a kit first."),
    Aim.WAY_OUT: marked("It follows the safest known way to the finish."),
}


def hint(view: PaperView, rng: Random) -> Hint:
    check_actor(view)
    game, scenario, hunter = view.game, scenario_of(view), view.hunters[view.mover]
    wounds = counted(hunter.wounds, "wound")
    if view.phase == Phase.MOVE:
        aim, way = plan(scenario, hunter, rng)
        # As much of the way as one click follows.
        clicks = all_ways(scenario.town.without(hunter.extras.blocked), hunter, scenario.tolls)
        ends = [square for n, square in enumerate(way, 1) if clicks.get(square) == way[:n]]
        reason = say(_REASONS[aim], thing=scenario.noun(scenario.prize), wounds=wounds)
        return Hint(game.text(go_to(ends[-1] if ends else way[-1])), reason)
    action: Action = greedy(view, lambda: game.actions(game.sample(view, rng)), rng)
    if isinstance(action, Hide) and action.thing == scenario.prize != Mark.GHOUL:
        return Hint(game.text(action), say("The goal is safest where Ghouls may guard it."))
    if view.phase != Phase.KIT:
        return Hint(game.text(action), say("{reason}.", reason=any_will_do(view)))
    each = scenario.miss_costs(hunter.items)
    risk = percent(death_chance(scenario.zones, hunter.wounds, scenario.wound_limit, each))
    if isinstance(action, UseKit):
        advice = marked("With {wounds}, a kit is well spent: the next battle would kill {risk}.")
    else:
        advice = marked("With only {wounds}, no one battle can kill, and the kit will keep.")
    return Hint(game.text(action), say(advice, wounds=wounds, risk=risk))
