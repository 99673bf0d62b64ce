"""The new-game page: a form of the game's own choices, and the game that the answers make.

docs/formats/work.md gives the answers, which the page keeps.
"""

import base64
import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.engine.choices import Choice, Item
from ghoulash_lab.engine.facts import Value
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import shown_names
from ghoulash_lab.errors import GhoulashError, OptionError, one_of
from ghoulash_lab.files import MAX_TOML_BYTES, parse_toml, read_text
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.replay.format import dumps
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.svg import document, layered
from ghoulash_lab.scene.theme import Theme
from ghoulash_lab.widgets.board.saved_games import stored
from ghoulash_lab.widgets.board.seats import USUAL_BOT, Seating
from ghoulash_lab.widgets.visitors import download

PERSON = ""
# What a bundled value is called. Any other goes by its own name.
_LABELS = {
    "house": marked("House"),
    "open": marked("Open house"),
    "market": marked("Market"),
    "plant": marked("Plant"),
    "plaza": marked("Plaza"),
    "downtown": marked("Downtown"),
    "village": marked("Village"),
    "firepower": marked("Firepower"),
    "transporters": marked("Transporters"),
    "charms": marked("Charms"),
    "easy": marked("Easy"),
    "medium": marked("Medium"),
    "hard": marked("Hard"),
}


def form(game_id: str, answers: Json, theme: Theme, *, deals: bool) -> Json:
    """All that the page shows, with any `fault`. With `deals`, a sound one has the game too."""
    with _beside(answers.get("files", {})):
        sheet = _Sheet(one_of("game", game_id, catalog.list_games()), answers)
    match = sheet.match
    told = {
        "game": sheet.game_id,
        "title": again(sheet.game.title),
        "choices": [_as_json(choice) for choice in sheet.choices],
        "bots": [bot or PERSON for bot in sheet.seating.seats],
        "names": shown_names(sheet.seating.names),
        "fault": sheet.fault,
    }
    if hasattr(sheet.game, "write_template"):
        write = sheet.game.write_template
        told["template"] = download(lambda folder: write(folder / "my-box.toml"))
    if match and deals:
        return told | {"deal": dumps(match.replay.record)}
    if match:
        # Nothing is dealt at a real table, so the picture promises no deal.
        view = Match(match.game, at_table=True).view()
        scene = match.game.drawing.draw(view, Stage(match.names))
        told["picture"] = document(layered(scene), scene.width, scene.height, theme)
        told["goal"] = again(match.game.drawing.goal)
        told["assumptions"] = quiet_line(match.game.assumptions)
    return told


@contextlib.contextmanager
def _beside(files: dict[str, str]) -> Iterator[None]:
    """In a folder that holds only the visitor's files, so that an error names them as they do."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in files.items():
            Path(Path(name).name).write_bytes(base64.b64decode(content))
        yield


class _Sheet:
    """The answers, read as far as they are sound. The first fault is kept, with its part."""

    def __init__(self, game_id: str, answers: Json) -> None:
        self.game_id, self.fault = game_id, Json()
        self.match: Match | None = None
        files = [Path(name).name for name in answers.get("files", {})]
        self._maps = [name for name in files if not name.casefold().endswith(".toml")]
        self._box = answers["box"] if answers.get("box") in files else ""
        self.game = catalog.game(game_id)
        given = answers.get("options", {}).get(self._box, {})
        with self._checking("box"):
            self._read_box(given)
        self.choices = [self._with_own_maps(choice) for choice in self.game.choices()]
        self._choose(self._left_open(answers.get("options", {}).get("", {})) | given)

        at_table, players = bool(answers.get("table")), self.game.players
        bots = _padded(answers.get("bots"), players)
        usual = [PERSON, *[USUAL_BOT] * (players - 1)]
        chosen = (default if bot is None else bot for bot, default in zip(bots, usual, strict=True))
        seats = tuple(None if at_table or players == 1 else bot or None for bot in chosen)
        self.seating = Seating(self.game, seats)
        with self._checking("seats"):
            self._seat(_padded(answers.get("names"), players), at_table)

    @contextlib.contextmanager
    def _checking(self, part: str) -> Iterator[None]:
        try:
            yield
        except GhoulashError as error:
            self.fault = self.fault or {"part": part, "text": again(error)}

    def _read_box(self, given: Json) -> None:
        """A box may not open a file, but may name a map that the visitor has given beside it."""
        if not self._box:
            return
        table = parse_toml(read_text(self._box, MAX_TOML_BYTES), self._box)
        if table.get("game") in catalog.list_games():
            self.game_id = table["game"]
        named = str(table.get("map", "")).replace("\\", "/").rpartition("/")[2]
        if "." in named:
            named = given["map"] if given.get("map") in self._maps else named
            if named not in self._maps:
                words = marked(
                    "{box} names the map {map}. Add that file too.", box=self._box, map=named
                )
                raise OptionError(words)
        try:
            self.game = catalog.game(self._box, **({"map": named} if "." in named else {}))
        except GhoulashError:
            if given.get("map") not in self._maps:
                raise
            self.game = catalog.game(self._box, map=given["map"])  # it may fit only that map
        self.game_id = self.game.id

    def _left_open(self, earlier: Json) -> Json:
        """What was chosen for our own box holds for the visitor's too, unless that sets it."""
        ours, theirs = catalog.game(self.game.id).facts, self.game.facts
        return {
            option: answer
            for option, answer in earlier.items()
            if option in ours and theirs[option] == ours[option] and not theirs[option].source
        }

    def _with_own_maps(self, choice: Choice) -> Choice:
        if choice.option != "map":
            return choice
        fitting: dict[Value, Item] = {}
        for name, item in choice.items.items():
            with contextlib.suppress(GhoulashError):  # a scenario may need what a map lacks
                if name == choice.value or catalog.game(self.game, map=name):
                    fitting[name] = item
        return replace(choice, items=fitting | {name: Item(name) for name in self._maps})

    def _choose(self, given: Json) -> None:
        """What is left as the box has it is not passed on, and so keeps its provenance."""
        usual = {choice.option: choice.value for choice in self.choices}
        self.choices = [_answered(choice, given.get(choice.option)) for choice in self.choices]
        values: dict[str, Any] = {choice.option: choice.value for choice in self.choices}
        players = values.get("players")
        changed = {option: value for option, value in values.items() if value != usual[option]}
        for option in (choice.option for choice in self.choices if choice.kind == "seats"):
            seated, listed = values[option][:players], self.game.options[option]
            changed.pop(option, None)
            if not isinstance(listed, tuple) or seated != listed[:players]:
                changed |= {option: seated, "players": players}
        if players and players != self.game.players:  # even if another answer is at fault
            with contextlib.suppress(GhoulashError):
                seats = {name: changed[name] for name in ("players", "seats") if name in changed}
                self.game = catalog.game(self.game, **seats)
        with self._checking("options"):
            self.game = catalog.game(self.game, **changed)

    def _seat(self, typed: list[Any], at_table: bool) -> None:
        seating = self.seating
        if None not in seating.seats:
            raise OptionError(marked("Every seat has a bot. Give one to a person."))
        pairs = zip(typed, seating.names, strict=True)
        names = [str(name or "").strip() or usual for name, usual in pairs]
        for name in names:
            if names.count(name) > 1:
                raise OptionError(marked("Two players are called {name}. Rename one.", name=name))
        match = Match(self.game, names=names, at_table=at_table)
        if not at_table:
            match.replay.tree.bots = stored(seating.seats)
        self.match = None if self.fault else match


def _padded(answer: list[Any] | None, players: int) -> list[Any]:
    return [*(answer or ()), *[None] * players][:players]


def _answered(choice: Choice, answer: Any) -> Choice:
    """An answer that is no longer on offer, as after a box was edited, is passed over."""
    value: Value = choice.value
    if choice.kind == "text":
        value = answer if isinstance(answer, str) and answer.strip() else value
    elif choice.kind == "one":
        value = answer if answer in list(choice.items) else value
    elif isinstance(answer, list) and choice.kind == "some":
        value = tuple(item for item in choice.items if item in answer)
    elif isinstance(answer, list) and isinstance(value, tuple):
        known = [item for item in answer if item in list(choice.items)]
        value = (*known, *(item for item in value if item not in known))
    return replace(choice, value=value)


def _as_json(choice: Choice) -> Json:
    items = [
        {
            "value": value,
            "label": say(_LABELS[item.label]) if item.label in _LABELS else item.label,
            "line": item.line,
            "standIn": item.is_stand_in,
        }
        for value, item in choice.items.items()
    ]
    about = {name: getattr(choice, name) for name in ("option", "label", "value", "kind", "line")}
    return about | {"items": items, "standIn": choice.is_stand_in}
