"""How to play House Hunter, and the parts of that which the grid edition shares."""

from collections.abc import Iterator

from ghoulash_lab.games.paper.drawing.panels import ICONS
from ghoulash_lab.games.paper.options import ENCOUNTERS, Mark, Scenario, Thing
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.guide import (
    Glimpse,
    Line,
    Picture,
    Section,
    drawn,
    ghoul_under_fire,
    pane,
    sentences,
)

_NAMES: dict[Thing, str] = {
    Mark.GHOUL: marked("Ghouls"),
    Mark.KIT: marked("First-Aid Kits"),
    Mark.HOLE: marked("Holes"),
    Mark.DEBRIS: marked("Debris"),
}


def goal(scenario: Scenario) -> str:
    return marked(
        "Destroy {ghouls} before your opponent does, and stay alive.",
        ghouls=counted(scenario.goal, "Ghoul"),
    )


def guide(scenario: Scenario, glimpse: Glimpse) -> Iterator[Section]:
    opening = [
        Line(say(goal(scenario)), "goal ghouls", about="goal"),
        Line(
            say(
                "Two play. Each hides things in a house, one to a room, and then searches the "
                "house that the other has filled. To skip the hiding, press “Hide at "
                "random”."
            ),
            about="hiding",
        ),
        Line(
            say("Thick lines are walls. Rooms light up as you explore them."),
            "map drawing",
            about="map",
        ),
        *handicaps(scenario),
    ]
    yield Section(say("The goal"), opening, search_under_way(glimpse))
    turn = [
        Line(say("On your first turn, start in one of the ringed rooms."), about="start"),
        Line(
            say("Choose any room to walk to. You stop at the first thing that you meet on the way.")
        ),
        Line(say("Deal with it, and then your opponent plays.")),
    ]
    yield Section(say("A turn"), turn, is_numbered=True, about="turn")
    things = [basic_thing(scenario, thing) for thing in ENCOUNTERS if scenario.briefing[thing]]
    yield Section(say("What is hidden"), things, about="things")
    yield from battle_and_after(
        scenario,
        say(
            "You win as soon as you have destroyed {ghouls}.",
            ghouls=counted(scenario.goal, "Ghoul"),
        ),
        "goal ghouls",
        Provenance.INFERRED,
    )


def search_under_way(glimpse: Glimpse) -> Picture | None:
    def is_wanted(view: PaperView) -> bool:
        return view.phase == Phase.MOVE and view.actor == 0 and view.hunters[0].turns >= 5

    return pane(glimpse(is_wanted))


def handicaps(scenario: Scenario) -> Iterator[Line]:
    for n, (wounds, turns) in enumerate(scenario.handicaps, 1):
        if wounds:
            words = say("Player {n} starts with {wounds}.", n=n, wounds=counted(wounds, "wound"))
            yield Line(words, f"player{n}.wounds")
        if turns:
            words = say("Player {n} first loses {turns}.", n=n, turns=counted(turns, "turn"))
            yield Line(words, f"player{n}.lost_turns")


def basic_thing(scenario: Scenario, thing: Thing) -> Line:
    if thing is Mark.GHOUL:
        words, options = say("A Ghoul attacks, and you fight until one of you is dead."), ""
    elif thing is Mark.KIT:
        words, options = _kit(scenario), "kit_heals kit_ends_turn"
    elif thing is Mark.HOLE:
        words = say(
            "You lose {turns}, each time that you step there.",
            turns=counted(scenario.hole_turns, "turn"),
        )
        options = "hole_turns"
    else:
        words = say(
            "You take {wounds}, each time that you step there.",
            wounds=counted(scenario.debris_wounds, "wound"),
        )
        options = "debris_wounds"
    title = f"{say(_NAMES[thing])} × {scenario.briefing[thing]}"
    return Line(
        words, f"{ENCOUNTERS[thing]} {options}", title, _icon(ICONS[thing]), about=f"thing:{thing}"
    )


def _kit(scenario: Scenario) -> str:
    heals = say("A kit heals all your wounds, once.")
    if scenario.kit_heals:
        heals = say(
            "A kit heals up to {wounds}, once.", wounds=counted(scenario.kit_heals, "wound")
        )
    return sentences(
        heals,
        say("You cannot carry it, but you may leave it and come back."),
        "" if scenario.kit_ends_turn else say("A kit does not end your turn."),
    )


def _icon(name: str) -> Picture:
    return drawn(parts.icon(name, 0, 0, 100))


def battle_and_after(
    scenario: Scenario, how_to_win: str, options: str, firing_on: Provenance = Provenance.PRINTED
) -> Iterator[Section]:
    zones, cost = counted(scenario.zones, "zone"), counted(scenario.wounds_per_miss, "wound")
    battle = [
        Line(
            say(
                "The Ghoul has {zones}. Your opponent secretly makes one its weak spot.",
                zones=zones,
            ),
            "zones",
        ),
        Line(
            say("Fire at a zone. A miss costs you {wounds}, and you fire again.", wounds=cost),
            "wounds_per_miss",
            ruling=firing_on,
        ),
        Line(say("A hit on the weak spot destroys the Ghoul for good.")),
    ]
    yield Section(
        say("A battle"), battle, ghoul_under_fire(scenario.zones), is_numbered=True, about="battle"
    )
    ending = [
        Line(how_to_win, options),
        Line(
            say(
                "Wounds add up from turn to turn. At {wounds} you die, and your opponent wins.",
                wounds=counted(scenario.wound_limit, "wound"),
            ),
            "wound_limit",
            about="wounds",
        ),
        Line(say("You cannot pass, or run from a battle."), ruling=Provenance.INFERRED),
    ]
    yield Section(say("How it ends"), ending, about="ending")
    figures = [
        Line(say("A player’s piece, with their number."), picture=drawn(parts.piece(0, size=76))),
        Line(
            say("A Ghoul was destroyed here, and will not come back."),
            picture=_icon("splat"),
            about="thing:destroyed",
        ),
        Line(say("A kit that has been used."), picture=_icon("used-kit"), about="thing:used"),
        Line(
            say("The Wound Meter: one box is crossed for each wound."),
            picture=drawn(parts.meter(2, 3, -54, -18, 111, 36)),
            about="wounds",
        ),
        Line(
            say("How many of each thing that player has not yet found."),
            title=say("Still to find"),
            about="unfound",
        ),
        Line(
            say(
                "The chance of dying in the battle under way, or in one that began now, if the "
                "weak spot is picked at random."
            ),
            title=say("Dies in a battle now"),
            about="risk",
        ),
        Line(
            say("The chance of the next shot, as a fraction and as a percentage."),
            title=say("This shot hits"),
            about="shot",
        ),
    ]
    yield Section(say("Signs and figures on the board"), figures, is_folded=True)
