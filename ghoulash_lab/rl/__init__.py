"""The games as PettingZoo environments, and a trained policy as a bot."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from ghoulash_lab import catalog
from ghoulash_lab.errors import GhoulashError, OptionError, known_keywords, shown

if TYPE_CHECKING:
    from ghoulash_lab.rl.codec import Policy, PolicyBot
    from ghoulash_lab.rl.environment import Environment

__all__ = ["bot", "env"]


@known_keywords
def env(game: catalog.GameLike, *, render_mode: str | None = None) -> Environment:
    """A PettingZoo AEC environment. It needs the extra `rl`.

    A game that reaches its `turn_cap` is truncated. The final `info` has `reason` and `won`.

    Args:
        render_mode: "ansi" returns the public log, and "human" prints it as it grows.
    """
    rules = catalog.game(game)
    if find_spec("pettingzoo") is None:
        raise GhoulashError("rl.env needs PettingZoo. Install it: pip install pettingzoo")
    from ghoulash_lab.rl.environment import Environment

    return Environment(rules, render_mode)


def bot(policy: Policy) -> PolicyBot:
    """A bot for `simulate`, `play` and the rest, from a function of an observation to a key."""
    if not callable(policy):
        raise OptionError(f"A policy is a function of an observation, not {shown(policy)}.")
    from ghoulash_lab.rl.codec import PolicyBot

    return PolicyBot(policy)
