"""The live odds, put into words. Each supposes the strongest challenge that may come."""

from fractions import Fraction
from typing import NamedTuple

from ghoulash_lab.games.last_game.box import Face
from ghoulash_lab.games.last_game.odds.live import Discard, TokenWorth, battle_chance, token_worth
from ghoulash_lab.games.last_game.odds.outlook import Outlook
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import figure, marked, say
from ghoulash_lab.scene.parts import odds_text

# The tokens that neither score nor wound.
_EFFECTS = {
    "hole": marked("Helpless until your next turn"),
    "first-aid": marked("Heals all your wounds"),
    "firepower": marked("Adds {amount} to your Initial Combat"),
    "charm": marked("Stops up to {amount} of your next wounds"),
    "pad": marked("Takes you to another pad"),
}


class Prospect(NamedTuple):
    """Tokens within reach that look alike and are worth the same."""

    face: Face
    worth: TokenWorth
    squares: list[str]


def percent(chance: Fraction) -> str:
    return odds_text(chance).split(" ")[-1]


def battle_words(view: LastGameView) -> str:
    odds = battle_chance(view)
    if odds is None:
        return ""
    at_risk = odds.chance < odds.unchallenged and view.phase != "answer"
    return say(
        "{chance} to win, if challenged" if at_risk else "{chance} to win",
        chance=percent(odds.chance),
    )


def figures(worth: TokenWorth) -> tuple[str, str, str]:
    return (
        figure(f"{float(worth.points):.1f}"),
        figure(f"{float(worth.wounds):.1f}"),
        percent(worth.death),
    )


def worth_words(worth: TokenWorth) -> str:
    points, wounds, death = figures(worth)
    return say(
        "On average {points} points, {wounds} wounds; death {death}",
        points=points,
        wounds=wounds,
        death=death,
    )


def outlook(view: LastGameView, square: str) -> str:
    """What stepping on a square's top token would do."""
    face = view.face(view.stacks[square][-1])
    if face.effect in _EFFECTS:
        return say(_EFFECTS[face.effect], amount=face.amount)
    worth = token_worth(view, square)
    return worth_words(worth) if worth else ""


def prospects(view: LastGameView) -> list[Prospect]:
    """What the mover can still step on or stay to face, the most points first."""
    table = view.table
    if not table.steps:
        return []
    tokens = {s: view.stacks[s][-1] for s in view.destinations() if s in view.stacks}
    if (under := table.next_layer(view.mover)) and (here := table.squares[view.mover]):
        tokens[here] = under
    alike: dict[tuple[Face, TokenWorth], list[str]] = {}
    for square, token in tokens.items():
        if (worth := token_worth(view, square)) and any(worth):
            alike.setdefault((view.face(token), worth), []).append(square)
    found = [Prospect(face, worth, squares) for (face, worth), squares in alike.items()]
    return sorted(found, key=lambda one: (-one.worth.points, -one.worth.wounds))


def discard_lines(best: Discard, coming: Outlook | None) -> list[str]:
    kept = (
        say("Keeping every card: {chance}.", chance=percent(best.if_kept))
        if best.action.cards
        else ""
    )
    fresh = (
        say("A fresh hand, any Ghoul: {chance}.", chance=percent(coming.fresh_hand))
        if coming
        else ""
    )
    return [
        say(
            "{chance} to beat {ghoul}, if challenged.",
            chance=percent(best.chance),
            ghoul=best.ghoul,
        ),
        f"{kept} {fresh}".strip(),
    ]
