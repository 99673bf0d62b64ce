"""How to play a scenario of the grid edition."""

from collections.abc import Iterator

from ghoulash_lab.games.paper.drawing.guide import (
    basic_thing,
    battle_and_after,
    handicaps,
    search_under_way,
)
from ghoulash_lab.games.paper.grid.drawing.streets import EXIT, picture
from ghoulash_lab.games.paper.grid.options import Finish, GridScenario
from ghoulash_lab.games.paper.options import ENCOUNTERS, Mark, Thing
from ghoulash_lab.language import again, counted, marked, say
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene.guide import Glimpse, Line, Section, capital, drawn, sentences

_GOALS = {
    Finish.ANYWHERE: marked("{task} before your opponent does."),
    Finish.START: marked("{task}, then get back to where you started, before your opponent does."),
    Finish.OPPOSITE: marked(
        "{task}, then reach the other starting square, before your opponent does."
    ),
}


def goal(scenario: GridScenario) -> str:
    if scenario.prize is Mark.GHOUL:
        task = marked("Destroy {ghouls}", ghouls=counted(scenario.goal, "Ghoul"))
    elif scenario.goal == 1:
        task = marked("Find {thing}", thing=scenario.noun(scenario.prize))
    else:
        task = marked(
            "Find {thing} × {count}", thing=scenario.noun(scenario.prize), count=scenario.goal
        )
    return marked(_GOALS[scenario.finish], task=task)


def guide(scenario: GridScenario, glimpse: Glimpse) -> Iterator[Section]:
    opening = [
        Line(say(goal(scenario)), "goal finish", about="goal finish"),
        Line(
            say(
                "Two play. Each hides things in a town, and then searches the town that the "
                "other has filled. To skip the hiding, press “Hide at random”."
            ),
            about="hiding",
        ),
        Line(
            say(
                "Dotted squares are inside buildings, which you enter by the gaps in their "
                "walls. The starting squares have a green edge."
            ),
            "map drawing",
            about="map start",
        ),
        *handicaps(scenario),
    ]
    if scenario.finish is not Finish.ANYWHERE:
        opening.append(Line(say("A flag marks where you must finish."), about="finish"))
    yield Section(say("The goal"), opening, search_under_way(glimpse))
    turn = [
        Line(
            say(
                "Choose any square to walk to. You never step diagonally, and you stop at the "
                "first thing that you meet."
            )
        ),
        Line(
            say(
                "A Ghoul may share its square. An item there comes before the battle, and a "
                "hazard after it."
            )
        ),
        Line(say("Deal with it, and then your opponent plays.")),
    ]
    yield Section(say("A turn"), turn, is_numbered=True, about="turn")
    things = [_thing(scenario, thing) for thing, count in scenario.briefing.items() if count]
    if scenario.blocked_exits:
        words = say(
            "A doorway that you cannot pass. You find out by trying it, and your turn goes on."
        )
        title = say("Blocked exits × {count}", count=scenario.blocked_exits)
        sign = drawn(picture(scenario, EXIT, 0, 0, 100))
        things.append(Line(words, "blocked_exits", title, sign, Provenance.INFERRED, about="exit"))
    yield Section(say("What is hidden"), things, about="things")
    yield from battle_and_after(scenario, say("The first to meet the goal wins at once."), "")


def _thing(scenario: GridScenario, thing: Thing) -> Line:
    line = basic_thing(scenario, thing) if thing in ENCOUNTERS else _own_thing(scenario, thing)
    (street, *indoors), option = scenario.kinds[thing].limits, ENCOUNTERS.get(thing, thing)
    most, where = max(indoors, default=0), []
    if not street:
        where.append(say("Only in buildings."))
    if not most:
        where.append(say("Only in the street."))
    elif most < scenario.briefing[thing]:
        where.append(say("At most {count} to a building.", count=most))
    options = f"{line.options} where.{option} per_building.{option}"
    return line._replace(text=sentences(line.text, *where), options=options)


def _own_thing(scenario: GridScenario, thing: Thing) -> Line:
    kind, words = scenario.kinds[thing], []
    if kind.is_item:
        words.append(
            say(
                "You need this to win."
                if thing == scenario.prize
                else "You do not need this to win."
            )
        )
    if kind.wounds_per_miss is not None:
        words.append(
            say(
                "Once you pick it up, a miss in battle costs {wounds}.",
                wounds=counted(kind.wounds_per_miss, "wound"),
            )
        )
        if scenario.may_leave_items and kind.wounds_per_miss > scenario.wounds_per_miss:
            words.append(say("You may leave it and come back."))
    if kind.wounds:
        words.append(
            say(
                "You take {wounds}, each time that you step there.",
                wounds=counted(kind.wounds, "wound"),
            )
        )
    if kind.lost_turns:
        words.append(
            say(
                "You lose {turns}, each time that you step there.",
                turns=counted(kind.lost_turns, "turn"),
            )
        )
    return Line(
        sentences(*words) or say("It only stops your walk."),
        f"items.{thing}.* obstacles.{thing}.*",
        f"{capital(again(kind.noun))} × {scenario.briefing[thing]}",
        drawn(picture(scenario, thing, 0, 0, 100)),
        about=f"thing:{thing}",
    )
