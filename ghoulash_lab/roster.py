"""`bot`: a built-in bot as a function, with other habits or with weights from a file."""

import json
import os
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import Trained, as_bot, name_and_habits
from ghoulash_lab.engine.learning import Numbers, Weights
from ghoulash_lab.engine.protocol import AnyGame, Bot, View
from ghoulash_lab.errors import (
    FileError,
    GhoulashError,
    IllegalActionError,
    OptionError,
    one_of,
    shown,
)
from ghoulash_lab.files import (
    AsRecord,
    FilePath,
    Known,
    as_path,
    check_known,
    decoded,
    parse_json,
    read_bytes,
    release,
    saved_by,
    write,
)
from ghoulash_lab.language import marked
from ghoulash_lab.replay.format import checked_fields
from ghoulash_lab.replay.nodes import MAX_NAME, checked_text

FORMAT, VERSION = "ghoulash-bot", 1
MAX_UNITS, MAX_WEIGHT = 100, 1e6
# The game that is asked first about a name, as it is the one with habits.
_LIKELIEST = "last-game"


def bot(name: FilePath, /, **habits: str | int) -> "NamedBot | TrainedBot":
    """A built-in bot with some habits changed, or one that `train` saved.

    It takes any seat, and your own bot can call it as `bot(view, actions)`.

    Args:
        name: A name such as "greedy" or "expert", or the path of a `.json` file.
        habits: `boldness`, `challenge`, `hinder`, `keep` and `lay` in The Last Game, and
            `playouts` for "search".

    >>> bot("greedy", challenge="always")
    'greedy:challenge=always'
    """
    changes = {habit.casefold(): str(value).strip().casefold() for habit, value in habits.items()}
    if isinstance(name, TrainedBot):
        return name.with_habits(changes)
    if isinstance(name, os.PathLike) or (isinstance(name, str) and "." in name):
        return _load(as_path(name)).with_habits(changes)
    if not isinstance(name, str):
        raise OptionError(f"Name a built-in bot or a file, not {shown(name)}.")
    stem, had = name_and_habits(name)
    named = NamedBot(_with_habits(stem, {**had, **changes}))
    faults = []
    for game in dict.fromkeys([_LIKELIEST, *catalog.list_games()]):
        try:
            as_bot(catalog.game(game), named)
        except OptionError as fault:
            faults.append(fault)
        else:
            return named
    raise faults[0]


def _with_habits(name: str, habits: Mapping[str, str]) -> str:
    words = (
        value if habit == "playouts" else f"{habit}={value}"
        for habit, value in sorted(habits.items())
    )
    return ":".join([name, *words])


class NamedBot(str):
    """It is its own name, so it goes wherever a name does: to a worker, a file or a terminal."""

    __slots__ = ()

    def __call__(self, view: View, actions: Sequence[str]) -> str:
        return _ask(self, view, actions)


class TrainedBot(Trained):
    """The expert with weights of its own. `report` says how it did against the usual expert."""

    def __init__(
        self,
        game: str,
        weights: Weights,
        report: str,
        name: str = "trained",
        habits: Mapping[str, str] | None = None,
    ) -> None:
        self.report = report
        self.game, self.weights, self.habits = game, weights, dict(habits or {})
        self._name, self.__name__ = name, _with_habits(name, self.habits)
        self.known = Known()
        self._latest: tuple[AnyGame, Bot] | None = None

    def with_habits(self, habits: Mapping[str, str]) -> "TrainedBot":
        changed = TrainedBot(
            self.game, self.weights, self.report, self._name, {**self.habits, **habits}
        )
        changed.known = self.known
        changed.fitted_to(catalog.game(self.game))
        return changed

    def fitted_to(self, game: AnyGame) -> Bot:
        if not isinstance(game, catalog.rules_of(self.game)) or game.bots.learner is None:
            raise OptionError(
                marked(
                    "The bot {bot} plays {its}, not {game}.",
                    bot=repr(self.__name__),
                    its=self.game,
                    game=game.id,
                )
            )
        if self._latest is None or self._latest[0] is not game:
            self._latest = game, game.bots.learner.bot(self.weights, self.habits)
        return self._latest[1]

    def __call__(self, view: View, actions: Sequence[str]) -> str:
        return _ask(self, view, actions)

    def save(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write it as a file of numbers, which `gl.bot` opens."""
        head = {"format": FORMAT, "version": VERSION, "release": release(), "game": self.game}
        about = {"name": self._name, "habits": self.habits, "report": self.report}
        rows = [
            f" {json.dumps(key)}: {_laid_out(value)}"
            for key, value in (head | about | self.weights.json()).items()
        ]
        text = "{\n" + ",\n".join(rows) + "\n}\n"
        return write(path, text.encode(), AsRecord(self.known), overwrite=overwrite)

    def __reduce__(self) -> tuple[Any, ...]:
        return TrainedBot, (self.game, self.weights, self.report, self._name, self.habits)

    def __repr__(self) -> str:
        return f"TrainedBot({self.__name__!r}). {self.report}"


def _laid_out(value: object) -> str:
    """A table has a row for each feature, so that the file reads and diffs well."""
    if not isinstance(value, dict) or not value:
        return json.dumps(value)
    return (
        "{\n" + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in value.items()) + "\n }"
    )


def _ask(who: "NamedBot | TrainedBot", view: View, actions: Sequence[str]) -> str:
    """Its luck comes from `random`, as a user's own does, which a study seeds for each game."""
    if not isinstance(view, View) or view.actor is None or view.viewer != view.actor:
        raise OptionError("A bot decides from the actor's own view, as in match.view(match.actor).")
    game, rng = view.game, random.Random(random.getrandbits(64))

    action = as_bot(game, who)(view, lambda: game.legal(view), rng)
    text = action if isinstance(action, str) else game.text(action)
    if text not in actions and action in game.legal(view):
        raise IllegalActionError(
            f"A built-in bot chooses among all the legal actions, and it chose {text!r}, which "
            "actions leaves out. Pass them all, and then decide what to do with its answer."
        )
    return text


def _load(file: Path) -> TrainedBot:
    raw = read_bytes(file)
    text = decoded(raw, file)
    try:
        document = parse_json(text)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise FileError(
                marked("it is not a bot, which starts with {start}.", start=f'"format": "{FORMAT}"')
            )
        check_known("version", document.get("version"), VERSION)
        with saved_by(document.get("release", "0")):
            trained = _read(document)
    except GhoulashError as error:
        raise FileError(
            marked("Cannot open {file}: {error}", file=file, error=str(error))
        ) from None
    trained.known.note(file, raw)
    return trained


def _read(document: dict[str, Any]) -> TrainedBot:
    required = ("format", "version", "game", "policy", "hidden", "output")
    checked_fields(marked("the bot"), document, required, ("release", "name", "habits", "report"))
    game = one_of("game", document["game"], catalog.list_games())
    if (learner := catalog.game(game).bots.learner) is None:
        raise FileError(marked("{game} has no bot that is trained.", game=game))
    units = len(_numbers("output", document["output"], range(1, MAX_UNITS + 1)))
    for name, row in checked_fields("policy", document["policy"], (), list(learner.prior)).items():
        _numbers(name, row, [len(learner.prior[name])])
    for name, row in checked_fields("hidden", document["hidden"], (), learner.features).items():
        _numbers(name, row, [units])
    if not isinstance(habits := document.get("habits", {}), dict):
        raise FileError(marked("habits must be a table, not {value}.", value=shown(habits)))
    name = checked_text(marked("The bot's name"), document.get("name", "trained"), MAX_NAME)
    trained = TrainedBot(game, Weights.of_json(document), str(document.get("report", "")), name)
    return trained.with_habits(habits)


def _numbers(place: str, row: object, sizes: Sequence[int]) -> Numbers:
    if not isinstance(row, list) or len(row) not in sizes:
        raise FileError(
            marked(
                "{place} must be a list of up to {most} numbers, not {value}.",
                place=place,
                most=max(sizes),
                value=shown(row),
            )
        )
    for number in row:
        if type(number) not in (int, float) or not abs(number) < MAX_WEIGHT:
            raise FileError(
                marked(
                    "{place} holds {value}, which is no weight.", place=place, value=shown(number)
                )
            )
    return tuple(row)
