"""The Basic rules: what a player may do, why not, and what then happens.

The rules are methods, in the rulebook's order, so that the grid edition can override them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ghoulash_lab.engine.chance import ChanceSource, OutcomeNeededError
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.engine.protocol import TRUNCATED, Result
from ghoulash_lab.engine.weak_spot import PencilReferee, Spot, confide_spot, hits
from ghoulash_lab.games.paper.options import ENCOUNTERS, NOUNS, Mark, Scenario, Thing
from ghoulash_lab.games.paper.routes import way_back_in, way_to
from ghoulash_lab.games.paper.state import (
    Action,
    Battle,
    Fire,
    Go,
    Hide,
    HideUnknown,
    Hunter,
    LeaveItem,
    LeaveKit,
    PaperState,
    Phase,
    Start,
    TakeItem,
    UseKit,
    go_to,
    hide_in,
    unhidden,
)
from ghoulash_lab.language import counted, marked

_CONTENTS = (*ENCOUNTERS, Mark.NOTHING)
_DEBRIS = marked("Debris falls on {who}: {wounds}.")
_MISS = marked("{who} fires at zone {zone} and misses: {wounds}.")
DESTROYS = marked("{who} hits zone {zone} and destroys the Ghoul: {kills} of {goal}.")


def legal_actions(scenario: Scenario, state: PaperState) -> list[Action]:
    hunter = state.hunters[state.mover]
    zones = range(1, scenario.zones + 1)
    match state.phase:
        case Phase.HIDE:
            layout = state.layouts[1 - state.mover] or {}
            free = [room for room in scenario.grid.squares if room not in layout]
            wanted = [thing for thing, left in unhidden(scenario, layout).items() if left]
            return [hide_in(thing, room) for thing in wanted for room in free]
        case Phase.START:
            return [Start(room) for room in scenario.starts]
        case Phase.MOVE:
            return [go_to(room) for room in _destinations(scenario, hunter)]
        case Phase.SPOT:
            return [Spot(zone) for zone in zones]
        case Phase.FIRE:
            return [Fire(zone) for zone in zones if zone not in hunter.battles[-1].shots]
        case Phase.KIT:
            return [UseKit(), LeaveKit()]
        case Phase.ITEM:
            return [TakeItem(), LeaveItem()]
        case Phase.OVER:
            return []


def _destinations(scenario: Scenario, hunter: Hunter) -> list[int]:
    """Every room to walk to, the unexplored ones first."""
    new = [room for room in scenario.grid.squares if room not in hunter.chart]
    known = sorted(hunter.chart)
    if not way_back_in(scenario.grid, hunter):
        known = [room for room in known if room != hunter.room]
    return new + known


def objection(scenario: Scenario, state: PaperState, action: Action) -> str:
    """The rule that an action of the right kind breaks, or nothing."""
    hunter = state.hunters[state.mover]
    layout = state.layouts[1 - state.mover] or {}
    match action:
        case Hide(_, room) if room not in scenario.grid.squares:
            return _no_such_room(scenario, room)
        case Hide(_, room) if room in layout:
            return marked(
                "room {room} already holds {thing}, and a room takes one thing",
                room=room,
                thing=NOUNS[layout[room]],
            )
        case Hide(thing) if not unhidden(scenario, layout)[thing]:
            return marked(
                "the Briefing has {count} of those, and none is left to hide",
                count=scenario.briefing[thing],
            )
        case HideUnknown() if layout:
            return marked("a layout is unknown as a whole, and part of this one is already hidden")
        case Start(room) if room not in scenario.starts:
            return marked(
                "the rooms to start in are {places}", places=", ".join(map(str, scenario.starts))
            )
        case Go(rooms):
            return _to_walk(scenario, hunter, rooms)
        case Spot(int(zone)) | Fire(zone) if not 1 <= zone <= scenario.zones:
            return marked("the zones are numbered 1 to {zones}", zones=scenario.zones)
        case Fire(zone) if zone in hunter.battles[-1].shots:
            return marked("zone {zone} has already been missed in this battle", zone=zone)
    return ""


def _to_walk(scenario: Scenario, hunter: Hunter, rooms: tuple[int, ...]) -> str:
    grid = scenario.grid
    for room in rooms:
        if room not in grid.squares:
            return _no_such_room(scenario, room)
    if rooms == (hunter.room,) and not way_back_in(grid, hunter):
        return marked("you are in room {room} already, and a player cannot pass", room=hunter.room)
    if len(rooms) > 1:
        assert hunter.room is not None
        if rooms[0] == hunter.room:
            return marked(
                "you are in room {room} already; begin the path with the next room",
                room=hunter.room,
            )
        for here, there in zip((hunter.room, *rooms), rooms, strict=False):
            if there not in grid.neighbours[here]:
                return marked(
                    "no passage joins room {here} to room {there}", here=here, there=there
                )
    return ""


def _no_such_room(scenario: Scenario, room: int) -> str:
    return marked(
        "there is no room {room}; they are numbered 1 to {rooms}",
        room=room,
        rooms=len(scenario.grid.squares),
    )


@dataclass(slots=True)
class BasicReferee(PencilReferee):
    """Carries out one action, and all that follows until somebody has a choice to make."""

    scenario: Scenario
    state: PaperState
    chance: ChanceSource
    log: Log | None

    @property
    def hunter(self) -> Hunter:
        """The one whose turn it is."""
        return self.state.hunters[self.state.mover]

    def carry_out(self, action: Action) -> None:
        self.state.fighter = None
        match action:
            case Go(rooms):
                self.go(rooms)
            case Fire(zone):
                self.fire(zone)
            case Spot(zone):
                self.pick_weak_spot(zone)
            case Hide(thing, room):
                self.hide(thing, room)
            case HideUnknown():
                self.hide_unknown()
            case Start(room):
                self.walk((room,))
            case UseKit():
                self.use_kit()
            case LeaveKit():
                self.tell("{who} leaves the kit for later.")
                self.after_item()

    # Preparation

    def hide(self, thing: Thing, room: int) -> None:
        seat = self.state.mover
        layout = self.state.layouts[1 - seat]
        assert layout is not None
        layout[room] = thing
        self.hunter.hidden += 1
        if self.log:
            template = marked("{who} hides {thing} in room {room}.")
            self.log.confide([seat], template, seat, thing=NOUNS[thing], room=room)
        if self.hunter.hidden == self.scenario.things:
            self.finish_hiding()

    def hide_unknown(self) -> None:
        self.state.layouts[1 - self.state.mover] = None
        self.hunter.hidden = self.scenario.things
        self.finish_hiding()

    def finish_hiding(self) -> None:
        self.tell("{who} has hidden everything.")
        if self.state.mover == 0:
            self.state.mover = 1
        else:
            self.end_turn()
            if not self.state.result:
                self.tell("The hunt begins. {who} moves first.", Topic.BEGIN)

    # Movement

    def go(self, rooms: tuple[int, ...]) -> None:
        typed_path = len(rooms) > 1
        self.walk(rooms if typed_path else way_to(self.scenario.grid, self.hunter, rooms[0]))

    def walk(self, path: Sequence[int]) -> None:
        """Room by room, until the path ends or an encounter cuts it short."""
        hunter = self.hunter
        explored = len(hunter.chart)
        starting = hunter.room is None
        walked = [] if hunter.room is None else [hunter.room]
        for room in path:
            walked.append(room)
            if room not in hunter.chart:
                hunter.chart[room] = self.look_into(room)
            if hunter.chart[room] in ENCOUNTERS:
                break
        hunter.room, hunter.walk = room, tuple(walked)
        self.state.phase = Phase.MOVE
        if starting:
            self.tell("{who} starts in room {room}.", room=room)
        else:
            self.tell("{who} walks to room {room}.", room=room)
        if hunter.chart[room] in ENCOUNTERS:
            self.encounter(room)
        elif len(hunter.chart) == explored:
            self.state.idle_walks += 1
            self.stop_at_cap()

    def look_into(self, room: int) -> Thing:
        layout = self.state.layouts[self.state.mover]
        if layout is not None:
            return layout.get(room, Mark.NOTHING)
        counts = list(self.hunter.unfound(self.scenario).values())
        counts.append(len(self.scenario.grid.squares) - len(self.hunter.chart) - sum(counts))
        try:
            return _CONTENTS[self.chance.draw(f"room {room}", counts, _CONTENTS)]
        except OutcomeNeededError as needed:
            needed.about = marked("room {number}", number=room)
            raise

    # Encounters

    def encounter(self, room: int) -> None:
        match self.hunter.chart[room]:
            case Mark.KIT:
                self.find_kit()
            case Mark.HOLE:
                self.fall_into_hole()
            case Mark.DEBRIS:
                self.meet_debris()
            case _:
                self.meet_ghoul(room)

    def find_kit(self) -> None:
        if self.hunter.wounds:
            self.tell("{who} finds a First-Aid Kit.", Topic.GAIN)
            self.state.phase = Phase.KIT
        else:
            self.tell("{who} finds a First-Aid Kit, but has no wounds. It stays where it is.")
            self.after_item()

    def use_kit(self) -> None:
        hunter = self.hunter
        assert hunter.room is not None
        healed = self.scenario.healed(hunter.wounds)
        if self.log:
            wounds = counted(healed, "wound")
            self.tell("{who} uses the kit and heals {wounds}.", Topic.GAIN, wounds=wounds)
        hunter.chart[hunter.room] = Mark.USED
        hunter.old_meters += (hunter.wounds,)
        hunter.wounds -= healed
        self.after_item()

    def after_item(self) -> None:
        """A room holds one thing, so there is nothing more to resolve."""
        self.after_kit()

    def after_kit(self) -> None:
        if self.scenario.kit_ends_turn:
            self.end_turn()
        else:  # the cap must still stop one who walks on and off a kit
            self.state.phase = Phase.MOVE
            self.state.idle_walks += 1
            self.stop_at_cap()

    def fall_into_hole(self) -> None:
        self.tell("{who} falls into a Hole.", Topic.WOUND)
        self.hunter.turns_to_lose = self.scenario.hole_turns
        self.end_turn()

    def meet_debris(self) -> None:
        if self.survive(_DEBRIS, self.scenario.debris_wounds):
            self.end_turn()

    # Ghoul battles

    def meet_ghoul(self, room: int) -> None:
        self.tell("A Ghoul attacks {who}!", Topic.BATTLE)
        self.hunter.battles += (Battle(room),)
        self.state.fighter = self.state.mover
        self.state.phase = Phase.SPOT

    def pick_weak_spot(self, zone: int | None) -> None:
        state = self.state
        state.spot, state.fighter, state.phase = zone, state.mover, Phase.FIRE
        if self.log:
            confide_spot(self.log, 1 - state.mover, zone)

    def fire(self, zone: int) -> None:
        state, hunter = self.state, self.hunter
        battle = hunter.battles[-1]
        hit = self.hits(zone, battle)
        hunter.battles = (*hunter.battles[:-1], Battle(battle.room, (*battle.shots, zone), hit))
        state.fighter = state.mover
        if hit:
            self.destroy_ghoul(battle.room, zone)
        else:
            self.survive(_MISS, self.scenario.miss_costs(hunter.items), zone=zone)

    def hits(self, zone: int, battle: Battle) -> bool:
        left = self.scenario.zones - len(battle.shots)
        return hits(self.chance, "shot", zone, self.state.spot, left)

    def destroy_ghoul(self, room: int, zone: int) -> None:
        hunter, goal = self.hunter, self.scenario.goal
        hunter.chart[room] = Mark.DESTROYED
        hunter.kills += 1
        self.state.spot = None
        self.tell(DESTROYS, Topic.GAIN, zone=zone, kills=hunter.kills, goal=goal)
        if hunter.kills == goal:
            self.win()
        else:
            self.end_turn()

    def win(self) -> None:
        self.tell("{who} wins.", Topic.END)
        self.end_game((self.state.mover,), "goal")

    # Wounds

    def survive(self, template: str, wounds: int, **values: object) -> bool:
        """Take wounds. A full meter ends the game at once."""
        hunter, limit = self.hunter, self.scenario.wound_limit
        hunter.wounds = min(hunter.wounds + wounds, limit)
        if self.log:
            self.tell(template, Topic.WOUND, wounds=counted(wounds, "wound"), **values)
        if hunter.wounds < limit:
            return True
        self.tell("{who} has a full Wound Meter and dies. {whom} wins.", Topic.END)
        self.end_game((1 - self.state.mover,), "death")
        return False

    # Turns

    def end_turn(self) -> None:
        while not self.stop_at_cap():
            self.state.mover = 1 - self.state.mover
            hunter = self.hunter
            hunter.turns += 1
            if not hunter.turns_to_lose:
                self.state.phase = Phase.START if hunter.room is None else Phase.MOVE
                return
            hunter.turns_to_lose -= 1
            self.lose_turn()

    def lose_turn(self) -> None:
        hunter = self.hunter
        if hunter.room and hunter.chart[hunter.room] is Mark.HOLE:
            self.tell("{who} loses a turn in the Hole.")
        else:
            self.tell("{who} loses a turn.")

    def stop_at_cap(self) -> bool:
        if self.state.turns + self.state.idle_walks < self.scenario.turn_cap:
            return False
        self.tell_of_the_cap()
        self.end_game((), TRUNCATED)
        return True

    def end_game(self, winners: tuple[int, ...], reason: str) -> None:
        self.state.result = Result(winners, reason, self.state.turns)
        self.state.phase = Phase.OVER
        self.state.spot = None
