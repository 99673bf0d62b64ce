"""The solver's choice for any decision, with the reason in a sentence."""

from fractions import Fraction
from random import Random

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.engine.viewers import sees
from ghoulash_lab.errors import IllegalActionError
from ghoulash_lab.games.paper.notation import action_text
from ghoulash_lab.games.paper.odds.sweeps.hunt import uncounted
from ghoulash_lab.games.paper.odds.weak_spot import death_chance, hit_chance
from ghoulash_lab.games.paper.rules import legal_actions
from ghoulash_lab.games.paper.solver import Choice, aim_in_words, choices, win_chance
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView, sample_world
from ghoulash_lab.language import counted, figure, marked, say, together
from ghoulash_lab.probability.numerals import decimal


def hint(view: PaperView, rng: Random | None = None) -> Hint:
    """Advice for the viewer, who must be the one to act. `rng` picks among equal actions."""
    actor = check_actor(view)
    rng = rng or Random()
    if view.phase in (Phase.MOVE, Phase.KIT):
        options = choices(view, rng)
        return Hint(action_text(options[0].action), _compared(view, options))
    action = action_text(rng.choice(legal_actions(view.scenario, sample_world(view, rng))))
    if (chance := win_chance(view, actor)) is None:
        return Hint(action, say("{reason}.", reason=any_will_do(view)))
    template = marked("{reason}; in a simpler game with no map, you win {chance} from here.")
    return Hint(action, say(template, reason=any_will_do(view), chance=percent(chance)))


def check_actor(view: PaperView) -> int:
    if view.actor is None:
        raise IllegalActionError("The game is over, so there is nothing to decide.")
    if not sees(view.viewer, view.actor):
        raise IllegalActionError(
            f"Seat {view.actor} is to act, and this view is {view.viewer!r}. Use that seat's view."
        )
    return view.actor


def any_will_do(view: PaperView) -> str:
    scenario, hunter = view.scenario, view.hunters[view.mover]
    if view.phase == Phase.HIDE:
        return say("A layout drawn at random gives the opponent no pattern to learn")
    if view.phase == Phase.START:
        return say("Against a layout drawn at random, every start is as likely to be safe")
    left, each = len(view.zones_left), scenario.miss_costs(hunter.items)
    death = death_chance(left, hunter.wounds, scenario.wound_limit, each)
    if view.phase == Phase.SPOT:
        mean = decimal(Fraction((left - 1) * each, 2))
        cost = say("A spot picked at random costs any shooter {mean} wounds on average", mean=mean)
        kills = say("{cost} and kills {chance} of the time", cost=cost, chance=percent(death))
        return kills if death else cost
    if left == 1:
        return say("Only this zone is left, so it hits")
    odds = say(
        "Against a spot picked at random, each zone left hits {chance} of the time",
        chance=percent(hit_chance(left)),
    )
    dying = marked("{odds}, and this battle kills you {chance} of the time")
    return say(dying, odds=odds, chance=percent(death)) if death else odds


def _compared(view: PaperView, options: list[Choice]) -> str:
    best, *others = options
    wounds, limit = view.hunters[view.mover].wounds, view.scenario.wound_limit
    if option := uncounted(view.scenario):
        return say(
            "With {wounds} of {limit} wounds, {aim} follows the rule of thumb, since the exact "
            "odds cannot count {option}.",
            wounds=wounds,
            limit=limit,
            aim=aim_in_words(best),
            option=option,
        )
    if best.chance is None:
        return say(
            "With {wounds} of {limit} wounds, {aim} follows the rule of thumb, since this game is "
            "too large to solve exactly.",
            wounds=wounds,
            limit=limit,
            aim=aim_in_words(best),
        )
    rival = view.hunters[1 - view.mover]
    verdict = say(
        "With {wounds} of {limit} wounds, against an opponent with {theirs} and {ghouls} to go, "
        "{aim} wins {chance} in a simpler game with no map",
        wounds=wounds,
        limit=limit,
        theirs=counted(rival.wounds, "wound"),
        ghouls=counted(view.scenario.goal - rival.kills, "Ghoul"),
        aim=aim_in_words(best),
        chance=percent(best.chance),
    )
    if not others:
        return say("{reason}.", reason=verdict)
    figures = (
        say("{chance} for {aim}", chance=percent(other.chance or 0), aim=aim_in_words(other))
        for other in others
    )
    return say("{verdict}, against {others}.", verdict=verdict, others=together(figures))


def percent(chance: float | Fraction) -> str:
    if 0 < chance < 0.0005:
        return say("under 0.1%")
    # A float within rounding of 1 is a certainty summed in pieces.
    if 0.9995 <= chance < 1 - 1e-12:
        return say("over 99.9%")
    return figure(f"{float(chance):.1%}".replace(".0%", "%"))
