"""Sends searchers through a layout, and maps what befalls them in each room."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random

from ghoulash_lab import catalog
from ghoulash_lab.bots import GENERAL_BOTS, BotLike, as_bot, bot_name
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import Bot
from ghoulash_lab.errors import OptionError, known_keywords, one_of, shown, unboxed, whole_number
from ghoulash_lab.games.paper import solo
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.searchers import STYLES, Searcher
from ghoulash_lab.layouts.layout import Layout, paper_game
from ghoulash_lab.layouts.reports import Danger
from ghoulash_lab.layouts.tally import Tally
from ghoulash_lab.match import chosen_seed

TUNING = ("greedy", "rows", "middle", "dead-ends", "depth-first")
HELD_OUT = ("columns", "spiral", "ripple", "wanderer")
MAX_SEARCHES = 20_000
MOST_SEARCHERS = 32

# A way to make a fresh bot for each search, by the searcher's name.
Team = Mapping[str, Callable[[], Bot]]


@known_keywords
def danger(
    layout: Layout | catalog.GameLike = "house-hunter",
    *,
    searchers: Sequence[BotLike] = (*TUNING, *HELD_OUT),
    searches: int = 100,
    seed: int | None = None,
) -> Danger:
    """How often searchers finish alive, and where they are wounded and die.

    Args:
        layout: A layout; or a game, to hide things afresh at random for every search.
        searchers: Names of searchers or bots, or functions of a view and the legal actions.
        searches: How many searches each of them makes.
    """
    game = layout.game if isinstance(layout, Layout) else paper_game(layout)
    team = read_team(game, "searchers", searchers)
    size = whole_number("searches", searches, 1, MAX_SEARCHES)
    return send(team, game, layout if isinstance(layout, Layout) else None, size, chosen_seed(seed))


def read_team(game: HouseHunter, place: str, given: object) -> Team:
    listed = [given] if isinstance(given, str) or callable(given) else unboxed(given)
    if not isinstance(listed, list | tuple) or not 1 <= len(listed) <= MOST_SEARCHERS:
        raise OptionError(
            f"{place} must be a list of 1 to {MOST_SEARCHERS}, such as ['rows', 'greedy'], "
            f"not {shown(given)}."
        )
    team: dict[str, Callable[[], Bot]] = {}
    for searcher in listed:
        if isinstance(searcher, str):
            searcher = one_of("searcher", searcher, [*STYLES, *game.bots.named, *GENERAL_BOTS])
        if (name := bot_name(searcher)) in team:
            raise OptionError(f"{name!r} stands twice in {place}. Give each searcher its own name.")
        team[name] = _maker(game, searcher)
    return team


def _maker(game: HouseHunter, searcher: BotLike) -> Callable[[], Bot]:
    if isinstance(searcher, str) and searcher in STYLES:
        return lambda: Searcher(STYLES[searcher])
    bot = as_bot(game, searcher)
    return lambda: bot


def send(
    team: Team,
    game: HouseHunter,
    layout: Layout | None,
    searches: int,
    seed: int,
    purpose: str = "",
) -> Danger:
    """Each `purpose` has streams of its own, so that a score shares no luck with the tuning."""
    tally = Tally(game.scenario.wound_limit)
    for name, make in team.items():
        for number in range(searches):
            rng = Random(stream_seed(seed, f"{purpose} search by {name}", number))
            rooms = layout._rooms if layout else solo.filled(game.scenario, {}, rng)
            tally.add(name, solo.search(game, rooms, make(), rng))
    return Danger(game, layout, tally, seed)
