"""A caller's question, read and checked: the game or view, the seat, the policies, the options."""

from collections.abc import Mapping
from dataclasses import dataclass

from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.errors import OptionError, no_other_options, shown, whole_number
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.sweeps.answers import SWEEP_MODEL
from ghoulash_lab.games.paper.odds.sweeps.endings import check_turns
from ghoulash_lab.games.paper.odds.sweeps.hunt import (
    OPTIONS,
    RULES,
    Hunt,
    changed,
    hunt_in,
    opening_hunt,
)
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.games.paper.odds.sweeps.policies import read_policy
from ghoulash_lab.games.paper.odds.sweeps.race import Race, RaceModel
from ghoulash_lab.games.paper.odds.sweeps.sweep import Sweep
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.provenance import Assumption

Options = Mapping[str, object]


def ask_sweep(source: AnyGame | View, policy: object, seat: object, options: Options) -> Sweep:
    no_other_options("sweep", set(options) - set(OPTIONS), ["game", "policy", "seat", *OPTIONS])
    player = _read_player(source, _read_seat(source, seat), options)
    return Sweep(player.following("policy", policy), _assumptions(player))


def ask_race(
    source: AnyGame | View, policy: object, opponent: object, seat: object, options: Options
) -> Race:
    known = ["game", "policy", "opponent", "seat", *OPTIONS]
    no_other_options("race", set(options) - set(OPTIONS), known)
    if isinstance(source, View) and source.result and source.result.truncated:
        raise OptionError("The turn cap stopped this game, so nobody wins. Use an earlier view.")
    opponent = policy if opponent is None else opponent
    asked = _read_seat(source, seat)
    own, other = (_read_player(source, s, _for_seat(options, s)) for s in (asked, 1 - asked))
    for player, chosen in ((own, policy), (other, opponent)):
        # The race would refuse this too, but only once the policy had been solved.
        if isinstance(chosen, str) and chosen.strip().casefold() == "best":
            check_turns(player.hunt, returns=True)
    outlooks = (
        own.following("policy", policy),
        other.following("opponent", opponent),
    )
    return Race(RaceModel(*outlooks, asked, _assumptions(own, other)))


@dataclass(frozen=True, slots=True)
class _Player:
    hunt: Hunt
    departures: tuple[Assumption, ...]

    def following(self, place: str, policy: object) -> Outlook:
        return Outlook(self.hunt, read_policy(place, policy, self.hunt))


def _read_player(source: AnyGame | View, seat: int, options: Options) -> _Player:
    game = source.game if isinstance(source, View) else source
    if not isinstance(game, HouseHunter):
        raise OptionError(f"The sweep model is for games like 'house-hunter', not {game.id!r}.")
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(source, PaperView):
        for name in given:
            raise OptionError(f"A view already fixes {name}. Leave it out, or pass the game.")
        return _Player(hunt_in(source, seat), game.facts.assumptions(*RULES, "goal"))
    whole_hunt = isinstance(game.facts["goal"].value, str)
    hunt = changed(opening_hunt(game.scenario), given, whole_hunt)
    rules = {name: getattr(hunt, name) for name in RULES if name in given}
    goal = {"goal": hunt.goal if hunt.surplus else "all"} if "goal" in given else {}
    facts = game.facts.override(rules | goal, owner=game.id)
    return _Player(hunt, facts.assumptions(*RULES, "goal"))


def _read_seat(source: AnyGame | View, seat: object) -> int:
    if seat is not None:
        return whole_number("seat", seat, 0, 1)
    return source.viewer if isinstance(source, View) and isinstance(source.viewer, int) else 0


def _for_seat(options: Options, seat: int) -> Options:
    """In a race, an option is one value for both players, or a pair in the order of the seats."""
    chosen = dict(options)
    for name, value in options.items():
        if isinstance(value, list | tuple):
            if len(value) != 2:
                raise OptionError(f"{name} must be one number, or one a seat, not {shown(value)}.")
            chosen[name] = value[seat]
    return chosen


def _assumptions(*players: _Player) -> tuple[Assumption, ...]:
    departures = (departure for player in players for departure in player.departures)
    return (SWEEP_MODEL, *dict.fromkeys(departures), defaults.FAIR_HIDER, defaults.CAREFUL_SHOOTER)
