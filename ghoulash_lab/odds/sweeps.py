"""Whole games of House Hunter: one player's sweep, and a race between two."""

from collections.abc import Mapping
from dataclasses import dataclass

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.errors import OptionError, no_other_options, one_of, shown, unboxed, whole_number
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.odds.sweeps.answers import SWEEP_MODEL
from ghoulash_lab.games.paper.odds.sweeps.endings import check_turns
from ghoulash_lab.games.paper.odds.sweeps.hunt import (
    OPTIONS,
    RULES,
    THRESHOLDS,
    Hunt,
    Policy,
    PolicyLike,
    Threshold,
    changed,
    check_counted,
    hunt_in,
    opening_hunt,
)
from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook
from ghoulash_lab.games.paper.odds.sweeps.race import Race, RaceModel
from ghoulash_lab.games.paper.odds.sweeps.sweep import Sweep
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.provenance import Assumption

Options = Mapping[str, object]


def sweep(
    game: catalog.GameLike | View = "house-hunter",
    policy: PolicyLike = "on-sight",
    *,
    seat: int | None = None,
    **options: object,
) -> Sweep:
    """The chance that one player, with no opponent, destroys the Ghouls and lives.

    The answer also has `turns`, `finished_by_turn`, `dead_by_turn`, `dead_by_ghoul` and `policy`.
    Floats come at once; `.exact`, `mean()` and arithmetic count the fraction on demand.

    Args:
        game: A paper game, or a view of one in mid-game, as from `match.view(0)`.
        policy: `"never"`, `"on-sight"`, `"best"`, or two numbers of wounds: `(5, 10)` uses a
            found kit at 5 wounds or more, and goes back for one at 10. Either may be None, for
            never. Among choices that agree to 12 digits, `"best"` takes the quickest.
        seat: Whose hunt, in a view. By default the viewer's, or else seat 0.
        **options: The game's numbers, such as `ghouls`, `kits`, `goal` and `wound_limit`, which
            need not fit on its map; and the `wounds` and `spare_kits` to start with.

    >>> sweep("house-hunter", policy="best").win
    Chance(84.90%)
    """
    source = catalog.game_or_view(game)
    no_other_options("sweep", set(options) - set(OPTIONS), ["game", "policy", "seat", *OPTIONS])
    player = _read_player(source, _read_seat(source, seat), options)
    return Sweep(player.following("policy", policy), _assumptions(player))


def race(
    game: catalog.GameLike | View = "house-hunter",
    policy: PolicyLike = "on-sight",
    *,
    opponent: PolicyLike | None = None,
    seat: int | None = None,
    **options: object,
) -> Race:
    """The chance that a player wins: by finishing first, or by the other's dying first.

    The answer also has `by_goal`, `by_death`, `turns`, `won_by_turn`, `lost_by_turn`, `sweeps` and
    `best_reply()`. From a view, it uses only what both players know.

    Args:
        game: As for `sweep`.
        policy: The player's policy. `"best"` is best for a player alone, not for a race: for
            that, see `best_reply()` on the answer.
        opponent: The other player's policy. By default, the same.
        seat: Whose chance. By default a view's viewer, or else seat 0, who moves first.
        **options: As for `sweep`. A pair, such as `wounds=(0, 5)`, gives each seat its own.

    >>> race("house-hunter")
    Race(Player 1 wins 51.36%)
    """
    source = catalog.game_or_view(game)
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
        return Outlook(self.hunt, _read_policy(place, policy, self.hunt))


def _read_player(source: AnyGame | View, seat: int, options: Options) -> _Player:
    game = source.game if isinstance(source, View) else source
    if not isinstance(game, HouseHunter):
        raise OptionError(f"The sweep model is for games like 'house-hunter', not {game.id!r}.")
    check_counted(game.scenario)
    read = (*RULES, "goal", f"player{seat + 1}.*")
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(source, PaperView):
        for name in given:
            raise OptionError(f"A view already fixes {name}. Leave it out, or pass the game.")
        return _Player(hunt_in(source, seat), game.facts.assumptions(*read))
    whole_hunt = isinstance(game.facts["goal"].value, str)
    hunt = changed(opening_hunt(game.scenario, seat), given, whole_hunt)
    rules = {name: getattr(hunt, name) for name in RULES if name in given}
    goal = {"goal": hunt.goal if hunt.surplus else "all"} if "goal" in given else {}
    facts = game.facts.override(rules | goal, owner=game.id)
    if "wounds" in given:  # in place of the seat's own
        read = (*RULES, "goal", f"player{seat + 1}.lost_turns")
    return _Player(hunt, facts.assumptions(*read))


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


def _read_policy(place: str, policy: object, hunt: Hunt) -> Policy:
    if isinstance(policy, str):
        name = one_of(place, policy, (*THRESHOLDS, "best"))
        if name in THRESHOLDS:
            return THRESHOLDS[name]
        from ghoulash_lab.games.paper.odds.sweeps.arrays import best_policy

        return best_policy(hunt)
    if (
        not isinstance(policy := unboxed(policy), list | tuple)
        or len(policy) != 2
        or any(isinstance(part, str | list | tuple) for part in policy)
    ):
        raise OptionError(
            f"{place} must be 'never', 'on-sight', 'best' or two numbers of wounds such as "
            f"(5, 10), not {shown(policy)}. In a race, give the other player's as opponent=."
        )
    use_at, back_at = (
        None if wounds is None else whole_number(f"In {place}, the wounds for {deed}", wounds, 1)
        for wounds, deed in zip(policy, ("using a found kit", "going back"), strict=True)
    )
    return Threshold(use_at, back_at)
