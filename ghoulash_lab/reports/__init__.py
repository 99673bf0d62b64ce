"""`report`: the balance audit of a game, or a user's own results, as one document.

`audit.py` and `results.py` each make a `Document`, and `page.py` sets it as HTML.
"""

from collections.abc import Sequence
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike
from ghoulash_lab.errors import OptionError, known_keywords, shown
from ghoulash_lab.files import FilePath
from ghoulash_lab.reports.audit import audit
from ghoulash_lab.reports.document import Document
from ghoulash_lab.reports.results import gathered, is_result


@known_keywords
def report(
    subject: catalog.GameLike | Sequence[object],
    bots: BotLike | None = None,
    games: int | None = None,
    *,
    character: str | None = None,
    styles: Sequence[BotLike] | None = None,
    margin: float | None = None,
    title: str | None = None,
    seed: int | None = None,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Document:
    """Audit a game's balance, or set your own results out as a report.

    An interrupted audit gives the report so far. The other arguments are as for `simulate`.

    Args:
        subject: A game, its id or its `.toml` file. Or a list of results, text, polars tables,
            matplotlib figures and replays, which takes no other argument but `title`. To head
            an item yourself, give it as `("My title", item)`.
        bots: The main bot, which takes every seat ("expert").
        games: About how many to play in all. The default takes five minutes on two cores.
        character: Whom to explain and, if unfair, to mend. By default, an unfair one that you
            wrote or changed, or else the furthest from fair.
        styles: The other bots that each finding is tried under.
        margin: How near an equal share counts as fair (0.03).
    """
    if title is not None and not isinstance(title, str):
        raise OptionError(f"title must be text, not {shown(title)}.")
    options: dict[str, Any] = {"bots": bots, "games": games, "styles": styles, "margin": margin}
    options |= {"seed": seed, "workers": workers, "checkpoint": checkpoint, "progress": progress}
    options["character"] = character
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(subject, list | tuple) or is_result(subject):
        for name in given:
            raise OptionError(f"{name}= is for the audit of a game. Your results are not replayed.")
        return gathered(subject if isinstance(subject, list | tuple) else [subject], title)
    return audit(catalog.game(subject), title, **given)  # type: ignore[arg-type]
