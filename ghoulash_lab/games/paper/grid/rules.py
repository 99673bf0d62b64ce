"""What the rules of 2001 add: blocked exits, shared squares, items, and a way out.

Battles, kits, Holes, Debris, wounds and turns are those of the Basic rules.
"""

from collections.abc import Sequence

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.paper.actions import Action, Block
from ghoulash_lab.games.paper.grid.options import Finish, GridScenario
from ghoulash_lab.games.paper.grid.unseen import told_of
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.routes import way_to
from ghoulash_lab.games.paper.rules import DESTROYS, BasicReferee
from ghoulash_lab.games.paper.state import Extras, Layout, Phase
from ghoulash_lab.games.paper.town import Exit, exit_between
from ghoulash_lab.language import counted, marked

_HURTS = marked("{who} runs into {thing}: {wounds}.")


class GridReferee(BasicReferee):
    __slots__ = ()
    scenario: GridScenario

    def carry_out(self, action: Action) -> None:
        if isinstance(action, Block):
            self.block(action.exit)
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
                met = chart[square] in scenario.tolls.marks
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
        if self.ghoul_waits(room) and thing is not Mark.GHOUL:
            self.tell("A Ghoul shares the square with {thing}.", thing=self.scenario.noun(thing))
        if thing is Mark.KIT:
            self.find_kit()
        elif self.scenario.kinds[thing].is_item:
            self.pick_up(thing)
        else:
            self.after_item()

    def pick_up(self, item: Thing) -> None:
        scenario, hunter = self.scenario, self.hunter
        before = scenario.miss_costs(hunter.items)
        hunter.items += (item,)
        self.tell("{who} finds {thing}.", Topic.GAIN, thing=scenario.noun(item))
        if self.wins_by(item):
            return
        if self.log and (now := scenario.miss_costs(hunter.items)) != before:
            self.tell("From now on, each miss costs {who} {wounds}.", wounds=counted(now, "wound"))
        self.after_item()

    def after_item(self) -> None:
        assert self.hunter.room is not None
        if self.ghoul_waits(self.hunter.room):
            self.meet_ghoul(self.hunter.room)
        else:
            self.meet_obstacle(self.hunter.room)

    def ghoul_waits(self, room: int) -> bool:
        hunter = self.hunter
        if room in hunter.extras.shared:
            return all(battle.room != room for battle in hunter.battles)
        return hunter.chart[room] is Mark.GHOUL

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

    def lose_turn(self) -> None:
        assert self.hunter.room is not None
        if self.hunter.chart[self.hunter.room] is Mark.HOLE:
            super().lose_turn()
        else:
            self.tell("{who} loses a turn.")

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
