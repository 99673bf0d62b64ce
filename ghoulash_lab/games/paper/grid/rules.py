"""What the rules of 2001 add: blocked exits, shared squares, items, and a way out.

Battles, kits, Holes, Debris, wounds and turns are those of the Basic rules.
"""

from collections.abc import Sequence

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.paper import rules
from ghoulash_lab.games.paper.grid.layout import Plot, exits_to_block, told_of
from ghoulash_lab.games.paper.grid.options import Finish, GridScenario
from ghoulash_lab.games.paper.grid.town import STREET, exit_between
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.routes import way_back_in, way_to
from ghoulash_lab.games.paper.rules import DESTROYS, BasicReferee
from ghoulash_lab.games.paper.state import (
    Action,
    Block,
    Exit,
    Extras,
    Go,
    Hide,
    HideUnknown,
    Hunter,
    Layout,
    LeaveItem,
    PaperState,
    Phase,
    Start,
    TakeItem,
    go_to,
    hide_in,
)
from ghoulash_lab.language import counted, marked

_HURTS = marked("{who} runs into {thing}: {wounds}.")
MUST_TAKE = marked("in this game, whoever finds an item must pick it up")


def legal_actions(scenario: GridScenario, state: PaperState) -> list[Action]:
    hunter = state.hunters[state.mover]
    if state.phase is Phase.HIDE:
        plot, blocked = _plot_of(scenario, state), state.extras[1 - state.mover].blocked
        hides: list[Action] = [
            hide_in(thing, square) for thing in plot.left for square in plot.squares_for(thing)
        ]
        if len(blocked) < scenario.blocked_exits:
            hides += map(Block, exits_to_block(scenario.town, blocked))
        return hides
    if state.phase is Phase.MOVE:
        new = [square for square in scenario.grid.squares if square not in hunter.chart]
        known = [s for s in sorted(hunter.chart) if s != hunter.room or _can_wait(scenario, hunter)]
        return list(map(go_to, new + known))
    return rules.legal_actions(scenario, state)


def _plot_of(scenario: GridScenario, state: PaperState) -> Plot:
    seat = 1 - state.mover
    return Plot(scenario, state.layouts[seat] or {}, state.extras[seat].shared)


def _can_wait(scenario: GridScenario, hunter: Hunter) -> bool:
    return bool(way_back_in(scenario.town.without(hunter.extras.blocked), hunter, scenario.tolls))


def objection(scenario: GridScenario, state: PaperState, action: Action) -> str:
    """The rule that an action of the right kind breaks, or nothing."""
    hunter = state.hunters[state.mover]
    match action:
        case Hide(thing, square):
            return _to_hiding(_plot_of(scenario, state), thing, square)
        case Block(door):
            return _to_blocking(scenario, state.extras[1 - state.mover].blocked, door)
        case HideUnknown() if hunter.hidden:
            return marked("a layout is unknown as a whole, and part of this one is already hidden")
        case Start(square) if square not in scenario.starts:
            return marked(
                "the squares to start on are {places}",
                places=", ".join(map(scenario.name, scenario.starts)),
            )
        case Go(_, True) if not scenario.may_leave_items:
            return MUST_TAKE
        case Go(squares):
            return _to_walk(scenario, hunter, squares)
    return ""


def _to_hiding(plot: Plot, thing: Thing, square: int) -> str:
    scenario, block = plot.scenario, plot.town.block[square]
    name, limit = scenario.name(square), scenario.kinds[thing].limits[block]
    if not plot.left[thing]:
        return marked(
            "the Briefing has {count} of those, and none is left to hide",
            count=scenario.briefing[thing],
        )
    if square in scenario.starts:
        return marked("{square} is a square to start on, and nothing is hidden there", square=name)
    if not limit:
        if block == STREET:
            return marked(
                "{square} is in the street, where {thing} may not be hidden",
                square=name,
                thing=scenario.noun(thing),
            )
        return marked(
            "{square} is in a building, where {thing} may not be hidden",
            square=name,
            thing=scenario.noun(thing),
        )
    if not plot.is_vacant(thing, square):
        there = scenario.noun(plot.layout[square])
        return marked(
            "{square} already holds {there}, and a square takes one Ghoul and one other thing",
            square=name,
            there=there,
        )
    if not plot.quota[thing][block]:
        return marked("that building already has {limit} of those, which is the limit", limit=limit)
    return (
        ""
        if plot.takes(thing, block)
        else marked("it would leave no place for the rest of the Briefing")
    )


def _to_blocking(scenario: GridScenario, blocked: frozenset[Exit], door: Exit) -> str:
    if len(blocked) == scenario.blocked_exits:
        return marked(
            "the Briefing blocks {count} exits, and none is left to block",
            count=scenario.blocked_exits,
        )
    if door not in scenario.town.doorways:
        return marked("no building has a doorway between those squares")
    if door in blocked:
        return marked("that exit is blocked already")
    if scenario.town.blockable({*blocked, door}) < 0:
        return marked("it would cut some squares off, and every square must stay in reach")
    return ""


def _to_walk(scenario: GridScenario, hunter: Hunter, squares: tuple[int, ...]) -> str:
    assert hunter.room is not None
    if squares[0] == hunter.room:
        square = scenario.name(hunter.room)
        if len(squares) > 1:
            return marked(
                "you are on {square} already; begin the path with the next square", square=square
            )
        return (
            ""
            if _can_wait(scenario, hunter)
            else marked("you are on {square} already, and a player cannot pass", square=square)
        )
    for step in zip((hunter.room, *squares), squares, strict=False) if len(squares) > 1 else ():
        one, other = map(scenario.name, step)
        if step[1] not in scenario.grid.neighbours[step[0]]:
            return marked(
                "no step leads from {one} to {other}: none is diagonal, or crosses a wall",
                one=one,
                other=other,
            )
        if exit_between(*step) in hunter.extras.blocked:
            return marked("the exit from {one} to {other} is blocked", one=one, other=other)
    return ""


class GridReferee(BasicReferee):
    __slots__ = ("leaving",)
    scenario: GridScenario

    def carry_out(self, action: Action) -> None:
        self.leaving = isinstance(action, Go) and action.leaving
        if isinstance(action, Block):
            self.block(action.exit)
        elif isinstance(action, TakeItem):
            self.tell(
                "{who} picks up {thing}.", Topic.GAIN, thing=self.scenario.noun(self.underfoot)
            )
            self.pick_up()
        elif isinstance(action, LeaveItem):
            self.leave_item()
        else:
            super().carry_out(action)

    # Preparation

    def hide(self, thing: Thing, room: int) -> None:
        layout, extras = self.state.layouts[1 - self.state.mover], self.being_hidden
        assert layout is not None
        if room in layout:
            extras = Extras(extras.shared | {room}, extras.blocked)
        if room not in layout or thing is not Mark.GHOUL:
            layout[room] = thing
        if self.log:
            seat, noun, square = self.state.mover, self.scenario.noun(thing), self.name(room)
            self.log.confide(
                [seat], "{who} hides {thing} on {square}.", seat, thing=noun, square=square
            )
        self.placed(extras)

    def block(self, door: Exit) -> None:
        if self.log:
            seat, (one, other) = self.state.mover, map(self.name, door)
            template = marked("{who} blocks the exit between {one} and {other}.")
            self.log.confide([seat], template, seat, one=one, other=other)
        self.placed(Extras(self.being_hidden.shared, self.being_hidden.blocked | {door}))

    @property
    def being_hidden(self) -> Extras:
        return self.state.extras[1 - self.state.mover]

    def placed(self, extras: Extras) -> None:
        first, second = self.state.extras
        self.state.extras = (extras, second) if self.state.mover else (first, extras)
        self.hunter.hidden += 1
        if self.hunter.hidden == self.scenario.things:
            self.finish_hiding()

    # Movement

    def go(self, rooms: tuple[int, ...]) -> None:
        scenario, hunter = self.scenario, self.hunter
        if len(rooms) == 1:
            known = scenario.town.without(hunter.extras.blocked)
            rooms = way_to(known, hunter, rooms[0], scenario.tolls)
        self.walk(rooms)

    def walk(self, path: Sequence[int]) -> None:
        hunter = self.hunter
        self.state.phase = Phase.MOVE
        if hunter.room is None:  # nothing is hidden where a player starts
            hunter.room, hunter.walk, hunter.chart[path[0]] = path[0], (path[0],), Mark.NOTHING
            self.tell("{who} starts on {square}.", square=self.name(path[0]))
            return
        explored, blocked = len(hunter.chart), hunter.extras.blocked
        met = self.follow(hunter.room, path)
        if len(hunter.walk) > 1:
            self.tell("{who} walks to {square}.", square=self.name(hunter.room))
        if met:
            self.encounter(hunter.room)
        elif hunter.room == self.scenario.heading_for(hunter):
            self.win()
        elif hunter.extras.blocked != blocked:
            beyond = self.name(path[len(hunter.walk) - 1])
            self.tell("{who} finds the exit to {square} blocked.", square=beyond)
        elif len(hunter.chart) == explored:
            self.state.idle_walks += 1
            self.stop_at_cap()

    def follow(self, here: int, path: Sequence[int]) -> bool:
        """Square by square, until something stops the walk. True if that is an encounter."""
        scenario, hunter, chart = self.scenario, self.hunter, self.hunter.chart
        layout, hidden = self.hidden_along(path)
        way_out, walked, met = scenario.heading_for(hunter), [here], False
        for square in path:
            if scenario.town.block[here] != scenario.town.block[square]:
                door = exit_between(here, square)
                if door in hidden.blocked:
                    hunter.extras = Extras(hunter.extras.shared, hunter.extras.blocked | {door})
                    break
                if door not in hunter.passed:
                    hunter.passed |= {door}
            walked.append(here := square)
            if square in chart:
                met = chart[square] in scenario.tolls.marks or square in hunter.left
            else:
                chart[square] = layout.get(square, Mark.NOTHING)
                met = chart[square] is not Mark.NOTHING
                if square in hidden.shared:
                    hunter.extras = Extras(hunter.extras.shared | {square}, hunter.extras.blocked)
            if met or square == way_out:
                break
        hunter.room, hunter.walk = here, tuple(walked)
        return met

    def hidden_along(self, path: Sequence[int]) -> tuple[Layout, Extras]:
        layout = self.state.layouts[self.state.mover]
        if layout is None:
            return told_of(self.scenario, self.hunter, path, self.chance)
        return layout, self.state.extras[self.state.mover]

    # Encounters: the item, then the Ghoul, then the obstacle

    def encounter(self, room: int) -> None:
        thing = self.hunter.chart[room]
        if self.hunter.ghoul_waits() and thing is not Mark.GHOUL:
            self.tell("A Ghoul shares the square with {thing}.", thing=self.scenario.noun(thing))
        if thing is Mark.KIT:
            self.find_kit()
        elif self.scenario.kinds[thing].is_item:
            self.find_item(room)
        else:
            self.after_item()

    @property
    def underfoot(self) -> Thing:
        return self.hunter.chart[self.hunter.room or 0]

    def find_item(self, room: int) -> None:
        """The finder is asked only if there is a reason to leave it."""
        scenario, hunter, item = self.scenario, self.hunter, self.underfoot
        hunter.left |= {room}
        self.tell("{who} finds {thing}.", Topic.GAIN, thing=scenario.noun(item))
        if self.leaving:
            self.leave_item()
        elif scenario.may_leave_items and scenario.is_a_burden(hunter, item):
            self.state.phase = Phase.ITEM
        else:
            self.pick_up()

    def leave_item(self) -> None:
        self.tell("{who} leaves {thing} for later.", thing=self.scenario.noun(self.underfoot))
        self.after_item()

    def pick_up(self) -> None:
        scenario, hunter, item = self.scenario, self.hunter, self.underfoot
        before = scenario.miss_costs(hunter.items)
        hunter.items += (item,)
        hunter.left -= {hunter.room}
        if self.wins_by(item):
            return
        if self.log and (now := scenario.miss_costs(hunter.items)) != before:
            self.tell("From now on, each miss costs {who} {wounds}.", wounds=counted(now, "wound"))
        self.after_item()

    def after_item(self) -> None:
        assert self.hunter.room is not None
        if self.hunter.ghoul_waits():
            self.meet_ghoul(self.hunter.room)
        elif self.underfoot in (Mark.KIT, Mark.USED):
            self.after_kit()
        else:
            self.meet_obstacle(self.hunter.room)

    def destroy_ghoul(self, room: int, zone: int) -> None:
        hunter = self.hunter
        if hunter.chart[room] is Mark.GHOUL:
            hunter.chart[room] = Mark.DESTROYED
        hunter.kills += 1
        self.state.spot = None
        if self.scenario.prize is Mark.GHOUL:
            self.tell(DESTROYS, Topic.GAIN, zone=zone, kills=hunter.kills, goal=self.scenario.goal)
        else:
            self.tell("{who} hits zone {zone} and destroys the Ghoul.", Topic.GAIN, zone=zone)
        if not self.wins_by(Mark.GHOUL):
            self.meet_obstacle(room)

    def meet_obstacle(self, room: int) -> None:
        thing = self.hunter.chart[room]
        if thing is Mark.HOLE:
            self.fall_into_hole()
        elif thing is Mark.DEBRIS:
            self.meet_debris()
        elif thing is Mark.KIT or thing not in self.scenario.tolls.marks:
            self.end_turn()
        else:
            kind = self.scenario.kinds[thing]
            if not kind.wounds:
                self.tell("{who} runs into {thing}.", Topic.WOUND, thing=kind.noun)
            elif not self.survive(_HURTS, kind.wounds, thing=kind.noun):
                return
            self.hunter.turns_to_lose = kind.lost_turns
            self.end_turn()

    # Victory

    def wins_by(self, thing: Thing) -> bool:
        """A goal with no return ends the game at this step."""
        scenario = self.scenario
        if thing != scenario.prize or scenario.points(self.hunter) != scenario.goal:
            return False
        if (way_out := scenario.way_out(self.hunter)) is not None:
            self.tell("{who} must now reach {square}.", square=self.name(way_out))
        else:
            self.win()
        return scenario.finish is Finish.ANYWHERE

    def name(self, square: int) -> str:
        return self.scenario.name(square)
