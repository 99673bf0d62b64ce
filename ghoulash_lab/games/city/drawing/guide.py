"""How to play The City."""

from collections.abc import Iterator

from ghoulash_lab.games.city.drawing.art import picture, token
from ghoulash_lab.games.city.options import NO_LIMIT, SUPPLIES, Kind, Scenario, Thing, items, pounds
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import counted, marked, say, together
from ghoulash_lab.provenance import Provenance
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

_LOOT = {
    "heaviest": marked(
        "When you enter their building, they take the heaviest cache that you carry."
    ),
    "lightest": marked(
        "When you enter their building, they take the lightest cache that you carry."
    ),
    "all": marked("When you enter their building, they take all the food that you carry."),
}


def goal(scenario: Scenario) -> str:
    return marked(
        "Bring {weight} of food home to the Shelter before your opponent does.",
        weight=pounds(scenario.goal),
    )


def guide(scenario: Scenario, glimpse: Glimpse) -> Iterator[Section]:
    def has_food(view: CityView) -> bool:
        return bool(view.players[0].carried) and view.fighter is None

    opening = [
        Line(say(goal(scenario)), "goal", about="bar"),
        Line(
            say(
                "Two play. Each hides food and dangers in a City, and then searches the City "
                "that the other has filled. To skip the hiding, press “Hide at random”."
            ),
            about="hiding",
        ),
        Line(
            say(
                "You start in the Shelter. A building’s floor is dark until you have searched "
                "it, and yellow while a flare lights it."
            ),
            "map drawing",
            about="map",
        ),
    ]
    for n, turns in enumerate(scenario.late_starts, 1):
        if turns:
            words = say("Player {n} first loses {turns}.", n=n, turns=counted(turns, "turn"))
            opening.append(Line(words, f"player{n}.lost_turns"))
    yield Section(say("The goal"), opening, pane(glimpse(has_food)))
    yield Section(say("A turn"), [*_turn(scenario)], is_numbered=True, about="turn")
    yield Section(say("What is hidden"), [*_hidden(scenario)], about="things")
    yield Section(
        say("A battle"),
        [*_fight(scenario)],
        ghoul_under_fire(scenario.zones),
        is_numbered=True,
        about="battle",
    )
    yield Section(say("How it ends"), [*_ending(scenario)], about="ending")
    yield Section(say("What you carry"), [*_supplies(scenario)], is_folded=True)


def _turn(scenario: Scenario) -> Iterator[Line]:
    yield Line(
        say(
            "Move up to {squares}, or {fewer} if you are wounded. Diagonals are allowed, but "
            "only a doorway gets you through a wall.",
            squares=counted(scenario.speed, "square"),
            fewer=scenario.wounded_speed,
        ),
        "speed wounded_speed",
        about="wounds",
    )
    yield Line(
        say(
            "In a building, light a flare to see the food and the boxes in your room. "
            "That costs no step, and nor does reloading."
        )
    )
    yield Line(say("To pick something up, end your move on it."))
    if scenario.bandages_a_turn >= NO_LIMIT:
        rest = say(
            "Instead of moving, you may rest and bandage all your wounds, at one bandage each."
        )
    else:
        rest = say(
            "Instead of moving, you may rest and bandage up to {wounds}, at one bandage each.",
            wounds=counted(scenario.bandages_a_turn, "wound"),
        )
    yield Line(rest, "bandages_a_turn", about="wounds")


def _sign(kind: Kind, weight: int = 0) -> Picture:
    return drawn(*token(Thing(kind, weight), 100))


def _hidden(scenario: Scenario) -> Iterator[Line]:
    counts = scenario.counts
    yield Line(
        say(
            "Each can is a cache, and its number is its weight: from 1 to {weight}. It "
            "shows “?” until you step on it.",
            weight=pounds(counts[Kind.FOOD]),
        ),
        "caches",
        f"{say('Food')} × {counts[Kind.FOOD]}",
        _sign(Kind.FOOD, counts[Kind.FOOD]),
        about=f"thing:{Kind.FOOD}",
    )
    if boxes := sum(counts[supply] for supply in SUPPLIES):
        holds = say("A box never runs out.")
        if scenario.box_size < NO_LIMIT:
            holds = say("A box holds {items}.", items=counted(scenario.box_size, "item"))
        yield Line(
            sentences(
                say("Each has flares, clips or kits. Stop on one to fill your pockets."), holds
            ),
            "boxes box_size",
            say("Boxes × {count}", count=boxes),
            _sign(Kind.AMMO),
            about="boxes",
        )
    if ghouls := sum(scenario.haunts):
        words = say("One attacks when you step on its square. A flare does not show it.")
        yield Line(
            words,
            "building_ghouls street_ghouls map drawing",
            f"{say('Ghouls')} × {ghouls}",
            _sign(Kind.GHOUL),
            about="ghouls",
        )
    if counts[Kind.HOLE]:
        words = sentences(
            say("It ends your move.") if scenario.holes_stop else "",
            say("You lose {turns}.", turns=counted(scenario.hole_turns, "turn")),
            say("The hole stays." if scenario.holes_stay else "The hole is then gone."),
        )
        yield Line(
            words,
            "hole*",
            f"{say('Holes')} × {counts[Kind.HOLE]}",
            _sign(Kind.HOLE),
            about=f"thing:{Kind.HOLE}",
        )
    if counts[Kind.SCAVENGERS]:
        words = sentences(
            say(_LOOT[scenario.scavengers_take]),
            "" if scenario.scavengers_stay else say("Then they leave the City."),
            say("Food that you have secured in the Shelter is safe."),
        )
        yield Line(
            words,
            "scavengers*",
            f"{say('Scavengers')} × {counts[Kind.SCAVENGERS]}",
            _sign(Kind.SCAVENGERS),
            about="scavengers",
        )


def _fight(scenario: Scenario) -> Iterator[Line]:
    yield Line(
        say(
            "The Ghoul has {zones}. Your opponent secretly makes one its weak spot.",
            zones=counted(scenario.zones, "zone"),
        ),
        "zones",
        ruling=Provenance.INFERRED,
    )
    yield Line(
        say(
            "Try zones until you hit it. A shot spends a bullet, and costs {shot} if it "
            "misses. A stab with the knife costs {stab} if it misses.",
            shot=counted(scenario.wounds_per_miss, "wound"),
            stab=counted(scenario.wounds_per_stab, "wound"),
        ),
        "wounds_per_miss wounds_per_stab",
        about="arms",
    )
    spent = say("The battle takes the rest of your turn.") if scenario.fight_ends_turn else ""
    yield Line(sentences(say("You cannot reload during a battle."), spent), "fight_ends_turn")
    after = say(
        "Another Ghoul takes its place." if scenario.ghouls_stay else "Its square is then safe."
    )
    yield Line(sentences(say("A hit kills the Ghoul."), after), "ghouls_stay", about="ghouls")


def _ending(scenario: Scenario) -> Iterator[Line]:
    yield Line(
        say(
            "You win when you are in the Shelter with {weight}, carried or secured."
            if scenario.carried_counts
            else "You win when you have secured {weight} in the Shelter.",
            weight=pounds(scenario.goal),
        ),
        "goal carried_counts",
    )
    yield Line(say("In the Shelter, you may secure your food: all that you carry, or none."))
    yield Line(
        say(
            "With {wounds} unbandaged you die, and your opponent wins.",
            wounds=counted(scenario.wound_limit, "wound"),
        ),
        "wound_limit",
        about="wounds",
    )
    if scenario.starving_loses and scenario.counts[Kind.SCAVENGERS]:
        yield Line(
            say("You also lose if the scavengers leave too little food for the goal."),
            "starving_loses",
        )


def _supplies(scenario: Scenario) -> Iterator[Line]:
    outfit = together([items(scenario.outfit[supply], supply) for supply in SUPPLIES])
    yield Line(
        say("Each holds one thing. You start with {things}, and a loaded pistol.", things=outfit),
        "pockets flares clips kits",
        say("Pockets × {count}", count=scenario.pockets),
        about="pockets",
    )
    flare, clip, kit = (drawn(picture(supply, 0, 0, 100)) for supply in SUPPLIES)
    yield Line(
        say("A flare burns until you leave the building."),
        "",
        say("Flares"),
        flare,
        about="pockets",
    )
    yield Line(
        say("A clip holds {bullets}.", bullets=counted(scenario.clip_size, "bullet")),
        "clip_size",
        say("Ammunition"),
        clip,
        about="pockets arms",
    )
    yield Line(
        say("A kit holds {bandages}.", bandages=counted(scenario.kit_size, "bandage")),
        "kit_size",
        say("First-Aid Kits"),
        kit,
        about="pockets arms",
    )
    yield Line(
        say(
            "On this bar, green is secured in the Shelter, and each yellow piece is a "
            "cache that you carry."
        ),
        title=say("Food"),
        about="bar",
    )
    yield Line(
        say("A square’s name, such as 13-7, counts north and then east."),
        title=say("Squares"),
        about="squares map",
    )
