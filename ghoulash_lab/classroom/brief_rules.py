"""House Hunter's rules in brief, for the back of a printed chart."""

from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.language import counted, say


def rules_in_brief(scenario: Scenario) -> dict[str, str]:
    """Each rule under its heading, in the order of the page."""
    return _the_hunt(scenario) | _encounters(scenario) | _afterwards()


def _the_hunt(scenario: Scenario) -> dict[str, str]:
    return {
        say("How to win"): say(
            "Two play. Each hides things in a house, and searches the other's. You win when "
            "you have destroyed {ghouls}, or when your opponent fills a meter with {wounds}.",
            ghouls=counted(scenario.goal, "Ghoul"),
            wounds=counted(scenario.wound_limit, "wound"),
        ),
        say("Before you start"): say(
            "Fold your chart along the dashes. In secret, draw everything in the list on your "
            "obstacle chart, one thing to a room. Toss a coin to see who goes first."
        ),
        say("On your turn"): say(
            "Call out rooms one at a time, passing through the doors in the walls. Your very "
            "first room is one of these: {starts}. Your opponent follows on their obstacle "
            "chart, and stops you as soon as a room holds something. Deal with it, and your "
            "turn ends.",
            starts=", ".join(map(str, scenario.starts)),
        ),
    }


def _encounters(scenario: Scenario) -> dict[str, str]:
    return {
        say("G: a Ghoul"): say(
            "Your opponent secretly rings one zone on a fresh figure: that is the weak spot. "
            "Call zones from 1 to {zones} until you hit it. Each miss costs {wounds}, and the "
            "hit costs none. The Ghoul is then destroyed, and its room is empty.",
            zones=scenario.zones,
            wounds=counted(scenario.wounds_per_miss, "wound"),
        ),
        say("+: a First-Aid Kit"): say(
            "Use it to heal every wound, and start a new meter. Or leave it, and come back "
            "when you need it more. A kit works once, and you cannot carry it."
        ),
        say("O: a Hole"): say(
            "You lose {turns}. The Hole stays, and catches you whenever you enter its room.",
            turns=counted(scenario.hole_turns, "turn"),
        ),
        say("X: Debris"): say(
            "You take {wounds}. The Debris stays, and hurts whenever you enter its room.",
            wounds=counted(scenario.debris_wounds, "wound"),
        ),
    }


def _afterwards() -> dict[str, str]:
    return {
        say("Keep your charts"): say(
            "The weak spots that you ringed are data. Pool them with the class, and find out "
            "whether people choose at random."
        ),
    }
