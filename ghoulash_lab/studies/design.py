"""How a study's games are played: who sits where on which deal, and when the run stops."""

import functools
import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike, Trained, as_bot, bot_name
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, one_of, shown, switch, unboxed, whole_number
from ghoulash_lab.provenance import Assumption, Provenance
from ghoulash_lab.replay.nodes import MAX_NAME

MAX_GAMES = 100_000_000
FACTORS = ("seat", "character", "bot")

COMPLETE, PRECISE, SETTLED, LIMIT = "complete", "precise", "settled", "limit"
INTERRUPTED, WORKER_DIED, BOT_FAILED = "interrupted", "worker died", "bot failed"
CUT_SHORT = (INTERRUPTED, WORKER_DIED, BOT_FAILED)

# Each reason, as a summary words it.
STOPS = {
    COMPLETE: "",
    PRECISE: "It ran until every win rate was as precise as was asked.",
    SETTLED: "It stopped as soon as the question was settled.",
    LIMIT: "It reached its limit of games before it had what was asked. Raise games.",
    INTERRUPTED: "It was interrupted, and holds the games that were finished.",
    WORKER_DIED: "A worker kept dying, so it holds only the games that were finished.",
    BOT_FAILED: "A bot failed, so it holds only the games before that one.",
}

# Fewer would say too little of the spread between deals to stop on.
_LEAST_GAMES, _LEAST_DEALS = 100, 25

# More circles of a cast than this would not all come round in a study, so they are drawn by lot.
_MOST_CIRCLES = 24

# Room is left for a number that tells two bots apart.
_LONGEST_NAME = MAX_NAME - 4

Bots = BotLike | Sequence[BotLike]
T = TypeVar("T")


@dataclass(frozen=True)
class Design:
    """A deal is played once for each rotation of the characters, with each rotation of the bots."""

    game: AnyGame
    # Different bots have different names.
    names: tuple[str, ...]
    seed: int
    rotate: bool = True
    # Empty in a study that came from a file.
    bots: tuple[BotLike, ...] = ()
    # By name, each built-in bot with changed habits, as in "greedy:challenge=always".
    habits: tuple[tuple[str, str], ...] = ()
    # The characters who take turns at the table, if there are more of them than seats.
    cast: tuple[str, ...] = ()
    # Whether to play only those of a cast's games in which its first character is seated.
    starring: bool = False

    @functools.cached_property
    def characters(self) -> tuple[str, ...]:
        return self.cast or self.game.scorer().characters()

    @functools.cached_property
    def block(self) -> int:
        """How many games share a deal."""
        return self._rotations(self.names) * self._shifts

    @property
    def least_games(self) -> int:
        """How many it takes for every character to have played."""
        return len(self.cast) - self.game.players + 1 if self.cast else 1

    @functools.cached_property
    def tables(self) -> list[AnyGame]:
        """The game with enough seatings that every character is in one."""
        if not self.cast:
            return [self.game]
        seats, games = self.game.players, seatings(self.game)
        return [games[(self.cast * 2)[n : n + seats]] for n in range(0, len(self.cast), seats)]

    @functools.cached_property
    def assumptions(self) -> tuple[Assumption, ...]:
        return tuple(dict.fromkeys(each for game in self.tables for each in game.assumptions))

    @property
    def sitters(self) -> dict[str, list[int] | list[str]]:
        """The different seats, characters and bots."""
        return {
            "seat": list(range(self.game.players)),
            "character": list(dict.fromkeys(self.characters)),
            "bot": list(dict.fromkeys(self.names)),
        }

    def caveat(self, factors: Collection[str] = ()) -> str:
        """What follows a verdict on these factors, or on any, if they were never told apart."""
        varied = [name for name, sitters in self.sitters.items() if len(sitters) > 1]
        others = [name for name in varied if name not in factors]
        if self.rotate or len(varied) < 2 or (factors and others in ([], varied)):
            return ""
        return f" Nobody changed seats, so any edge may be the {' or the '.join(others)}'s."

    def factors(self, by: object, place: str = "by") -> list[str]:
        """The columns that a user named to group on."""
        by = unboxed(by)
        names = by if isinstance(by, list | tuple) else [by]
        factors = list(dict.fromkeys(one_of(place, name, FACTORS) for name in names))
        if not factors:
            raise OptionError(f"{place} must name one or more of {', '.join(FACTORS)}.")
        if "character" in factors and not self.characters:
            raise OptionError(f"{self.game.title} has no characters. Use 'seat' or 'bot'.")
        return factors

    def line_up(self, number: int) -> tuple[int, tuple[str, ...], tuple[str, ...]]:
        """A game's deal, and the bot and the character in each seat."""
        deal, place = divmod(number, self.block)
        if not self.rotate:
            return deal, self.names, self.characters
        lap, shift = divmod(place, self._shifts)
        seats = self.game.players
        circles = math.factorial(max(seats, len(self.cast)) - 1)
        # Both turn from game to game, so that a last, short block is still as even as it can be.
        names = _round_the_table(self.names, deal + deal // circles, shift + lap)
        # The whole cast stands in a circle, and the table takes a stretch of it.
        circle = stream_seed(self.seed, "circle", deal) if circles > _MOST_CIRCLES else deal
        return deal, names, _round_the_table(self.characters, circle, shift)[:seats]

    @functools.cached_property
    def _shifts(self) -> int:
        return self.game.players if self.starring else self._rotations(self.characters)

    def _rotations(self, sitters: tuple[str, ...]) -> int:
        return len(sitters) if self.rotate and len(set(sitters)) > 1 else 1


def deal_seed(seed: int, deal: int) -> int:
    """Saved studies rest on this. It stays below 2**53, which any reader of JSON keeps whole."""
    return stream_seed(seed, "deal", deal) % 2**53


def _round_the_table(sitters: tuple[T, ...], circle: int, shift: int) -> tuple[T, ...]:
    """Turning one circle would keep the same neighbours for ever, so each deal takes the next."""
    order, rest = list(sitters[:1]), list(sitters[1:])
    while rest:
        circle, pick = divmod(circle, len(rest))
        order.append(rest.pop(pick))
    return tuple(order[(seat - shift) % len(order)] for seat in range(len(order)))


class _Seatings(dict[tuple[str, ...], AnyGame]):
    """A game under each seating of its characters, built when it is first needed."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._scorer = game, game.scorer()
        self[self._scorer.characters()] = game

    def __missing__(self, characters: tuple[str, ...]) -> AnyGame:
        game = self._game
        facts = self._scorer.seating(game.facts, characters)
        self[characters] = type(game)(game.id, facts, game.revision)
        return self[characters]


seatings = functools.lru_cache(maxsize=32)(_Seatings)


def design_for(game: catalog.GameLike, bots: Bots, seed: int, rotate: bool = True) -> Design:
    """One bot takes every seat. A list names one for each seat, and so says how many play."""
    rules = catalog.game(game)
    rotate, bots = switch("rotate", rotate), unboxed(bots)
    if isinstance(bots, str) or callable(bots):
        bots = [bots] * rules.players
    if not isinstance(bots, list | tuple) or not bots:
        raise OptionError(f"bots must be a bot, or a list with one a seat, not {shown(bots)}.")
    if len(bots) != rules.players:
        rules = _for_players(rules, len(bots))
    for bot in bots:
        as_bot(rules, bot)
    names = _distinct_names(bots)
    built_in = {
        name: bot_name(bot)
        for name, bot in zip(names, bots, strict=True)
        if isinstance(bot, str | Trained)
    }
    habits = tuple((name, full) for name, full in built_in.items() if "=" in full)
    cast = rules.scorer().whole_cast() if rotate else ()
    cast = cast if len(cast) > rules.players else ()
    design = Design(rules, names, seed, rotate, tuple(bots), habits, cast)
    _ = design.tables  # a character whom the rules refuse is named before any game is played
    return design


def _for_players(game: AnyGame, players: int) -> AnyGame:
    mismatch = f"bots lists {players}, and this game seats {game.players}. Give one bot a seat."
    if game.facts["players"].provenance is Provenance.YOURS:
        raise OptionError(mismatch)
    try:
        return catalog.game(game, players=players)
    except OptionError as error:
        alike = " To seat one bot everywhere, give it without the list." * (players == 1)
        raise OptionError(f"{mismatch}{alike or f' ({error})'}") from None


def _distinct_names(bots: Sequence[BotLike]) -> tuple[str, ...]:
    """Two functions that are both called `bot` become "bot" and "bot-2"."""
    # The built-in bots keep their names, unless their habits make them too long.
    bots = [bot_name(bot) if isinstance(bot, str) else bot for bot in bots]
    owners: dict[str, BotLike] = {bot: bot for bot in bots if isinstance(bot, str)}
    names = []
    for bot in bots:
        stem = _shortened(str(bot_name(bot)).encode(errors="replace").decode().strip() or "bot")
        name, copy = stem, 1
        while owners.setdefault(name, bot) != bot:
            copy += 1
            name = f"{stem}-{copy}"
        names.append(name)
    return tuple(names)


def _shortened(name: str) -> str:
    """Habits first lose their names: "greedy:reckless:always". The study records them whole."""
    if len(name) > _LONGEST_NAME:
        name = re.sub(r":\w+=", ":", name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def read_games(games: object, place: str = "games") -> int:
    return whole_number(place, games, 1, MAX_GAMES)


def first_look(block: int) -> int:
    return whole_blocks(max(_LEAST_GAMES, _LEAST_DEALS * block), block)


def looks_up_to(games: int, block: int, most: int = 12) -> list[int]:
    """After how many games a sequential test looks. It is fixed beforehand, and doubles."""
    halves = (whole_blocks(games / 2**halvings, block) for halvings in range(most - 1, 0, -1))
    return [*(size for size in halves if first_look(block) <= size < games), games]


def whole_blocks(games: float, block: int) -> int:
    return max(1, math.ceil(games / block)) * block
