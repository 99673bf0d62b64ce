"""Whom an effect reaches, and how cards and house rules line up what they do.

A task waits until nobody is being asked anything else. rules.py then carries it out.
"""

from collections.abc import Iterable

from ghoulash_lab.games.last_game.box import Deed, When, Who
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Player, Table, Task


def reached(table: Table, who: Who, seat: int) -> tuple[int, ...]:
    """The seats that `who` names, in play order from `seat`, who also chooses any rival."""
    if who == "player" or who == "rival":
        return (seat,)
    if who == "others":
        return table.after(seat)
    if who == "fighter" or who == "challenger":
        assert table.battle
        return (table.battle.fighter,) if who == "fighter" else table.battle.challengers
    everyone = (seat, *table.after(seat))
    return everyone if who == "all" else _ranked(table.players, everyone, who)


def _ranked(players: tuple[Player, ...], seats: Iterable[int], who: str) -> tuple[int, ...]:
    living = {seat: players[seat].points for seat in seats if not players[seat].dead}
    if len(set(living.values())) < 2:
        return ()  # nobody leads or trails while all are level
    extreme = max(living.values()) if who == "leader" else min(living.values())
    return tuple([each for each, points in living.items() if points == extreme])


def tasks_of(table: Table, deeds: tuple[Deed, ...], seat: int) -> tuple[Task, ...]:
    return tuple([Task(each, deed) for deed in deeds for each in reached(table, deed.who, seat)])


def set_off(referee: Referee, when: When, seat: int, before: tuple[Player, ...] = ()) -> None:
    """Line up the house rules for something that `seat` did or suffered.

    Whether the seat led or trailed goes by the players as they were `before`, if that is given.
    One rule can set off another once for each player, and never itself. So no rules can loop.
    """
    table, chain, players = referee.table, referee.chain, before or referee.table.players
    for number, rule in enumerate(referee.box.house_rules):
        if rule.when != when or seat not in rule.causes:
            continue
        if rule.standing and seat not in _ranked(players, range(len(players)), rule.standing):
            continue
        if chain:
            if number in chain or (number, seat) in table.set_off:
                continue
            table.set_off += ((number, seat),)
        for each in reached(table, rule.deed.who, seat):
            if each in rule.seats:
                table.tasks += (Task(each, rule.deed, (*chain, number)),)
