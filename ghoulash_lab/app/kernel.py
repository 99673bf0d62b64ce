"""Python's side of the site: it opens a page's widgets, answers them, and reports work to keep.

It runs in the browser's worker, and talks in JSON. Whatever is stored travels as text, since
JavaScript would round a seed.
"""

import ast
import base64
import contextlib
import importlib
import io
import json
import os
import secrets
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ghoulash_lab as gl
from ghoulash_lab import catalog
from ghoulash_lab.app import host
from ghoulash_lab.app.samples import sample
from ghoulash_lab.errors import GhoulashError, OptionError, one_of
from ghoulash_lab.files import release
from ghoulash_lab.language import again, say, speaking
from ghoulash_lab.replay import Replay, TranscriptError
from ghoulash_lab.replay.format import dumps
from ghoulash_lab.replay.storage import SUFFIX, checked_record
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.visitors import SWITCH

PEOPLE = "people"

Post = Callable[[Json], None]


def start(post: Callable[[str], None]) -> Callable[[str], None]:
    """Take this process over, before any widget is imported. Returns what hears the page."""
    sys.modules["anywidget"] = host
    os.environ[SWITCH] = "1"
    kernel = Kernel(lambda message: post(json.dumps(message)))
    return lambda text: kernel.hear(json.loads(text))


def warm_up() -> None:
    """Load, while nobody waits, what the first board and its first save will need."""
    importlib.import_module("ghoulash_lab.widgets.board.widget")
    release()


class Kernel:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._page: Page | None = None

    def hear(self, message: Json) -> None:
        """Each message has a `job` number, which all that comes of it carries."""

        def post(reply: Json) -> None:
            self._post(reply | {"job": message["job"]})

        with speaking(message["lang"]):
            try:
                self._act(message, post)
            except Exception as error:
                post({"type": "fault", "text": _in_words(error)})
        post({"type": "done"})

    def _act(self, message: Json, post: Post) -> None:
        match message["type"]:
            case "open":
                if self._page:
                    self._page.close()
                self._page = Page(message, post)
                self._page.open()
            case "request" if self._page and self._page.job == message["job"]:
                self._page.shown[message["widget"]].receive(message["content"])
            case "form":
                from ghoulash_lab.app.new_game import form  # a first board does without it

                asked = message["name"], message["answers"], message["theme"]
                post({"type": "form", **form(*asked, deals=bool(message.get("deals")))})
            case "read":
                post({"type": "game", **_read(message["name"], message["content"])})


class Page:
    def __init__(self, asked: Json, post: Post) -> None:
        self.job, self._asked, self._post = asked["job"], asked, post
        self.shown: dict[str, Shown] = {}
        self._names = Counter[str]()
        self._cell = 0

    def open(self) -> None:
        kind, name, lang = (self._asked[part] for part in ("kind", "name", "lang"))
        if kind == "lesson":
            self._run(self._asked["cells"])
        elif kind == "play" and self._asked.get("deal"):
            self._put("board", _board(_parsed(self._asked["deal"]), {"mode": "play"}), None)
        elif kind == "play":
            self._show(gl.play(_game_id(name), _bots(name, self._asked["against"]), lang=lang))
        elif kind == "teachers":
            from ghoulash_lab.classroom import collect, papers

            self._show(papers.Papers(), collect(lang=lang))
        elif kind == "learn":
            self._show(gl.first_game(name, lang=lang))
        elif kind == "explore":
            self._show(gl.explore(name, lang=lang))
        else:
            replay = sample(name) if kind == "watch" else self._game(name)
            place = self._asked["work"].get("board")
            usual = {"mode": "watch"} if kind == "watch" else None
            board = _board(replay, json.loads(place["value"]) if place else usual)
            self._put("board", board, name if kind == "game" else None)

    def close(self) -> None:
        for shown in self.shown.values():
            shown.close()

    def _game(self, key: str) -> Replay:
        if key not in self._asked["games"]:
            raise OptionError(say("This game is not kept in this browser."))
        return _parsed(self._asked["games"][key])

    def _run(self, cells: list[str]) -> None:
        """As a notebook would: what a cell prints is shown, and so is its last value."""
        scope = {"__name__": "__main__", "display": self._show}
        for self._cell, code in enumerate(cells):
            printed = io.StringIO()
            try:
                with contextlib.redirect_stdout(printed):
                    value = _evaluated(code, scope)
                if printed.getvalue():
                    self._output(html=f"<pre>{escape(printed.getvalue())}</pre>")
                self._show(value)
            except Exception as error:
                missing = error.name if isinstance(error, ModuleNotFoundError) else None
                self._output(fault=f"{type(error).__name__}: {error}", missing=missing)
            self._post({"type": "ran", "cell": self._cell})

    def _show(self, *values: Any) -> None:
        for value in values:
            if isinstance(value, host.AnyWidget):
                self._take_up(value)
            elif value is not None:
                self._output(html=_as_html(value))

    def _take_up(self, widget: Any) -> None:
        name, _ = widget.work()
        self._names[name] += 1
        key = name if self._names[name] == 1 else f"{name}.{self._names[name]}"
        kept, game = self._asked["work"].get(key), None
        try:
            if kept and name != "board":
                widget.take_up(json.loads(kept["value"]))
            elif kept and kept.get("game") in self._asked["games"]:
                fresh, widget = widget, _board(self._game(kept["game"]), json.loads(kept["value"]))
                game = kept["game"]
                fresh.close()
        except (GhoulashError, LookupError, TypeError, ValueError):
            self._output(fault=say("Your earlier work here does not fit this version of the page."))
        self._put(key, widget, game)

    def _put(self, key: str, widget: Any, game: str | None) -> None:
        self._output(widget=key, state=widget.get_state())
        self.shown[key] = Shown(key, widget, game, self._post)

    def _output(self, **parts: Any) -> None:
        self._post({"type": "output", "cell": self._cell, **parts})


class Shown:
    """A widget on the page. Its work is reported whenever it changes, and not before."""

    def __init__(self, key: str, widget: Any, game: str | None, post: Post) -> None:
        self._key, self._widget, self._post = key, widget, post
        # For a board: its replay, and the key that this is kept under once it has changed.
        self._whole: Replay | None = None
        self._dealt: Replay | None = None
        self._follow()
        self._game = game
        self._reported = self._work()
        widget.line = self._tell

    def receive(self, content: Json) -> None:
        self._widget.receive(content)
        self._report()
        if self._whole and self._whole is not self._dealt and self._is_untouched():
            self._dealt = self._whole
            self._post({"type": "deal", **_summary(self._whole)})

    def _is_untouched(self) -> bool:
        """Whether nobody but bots has moved in a new game. Its tab holds it, and no list does."""
        assert self._whole
        if self._game or self._widget.work()[1]["mode"] != "play":
            return False
        bots, moves = self._whole.tree.bots, self._whole.line[1:]
        return all(bots and move.seat is not None and bots[move.seat] for move in moves)

    def close(self) -> None:
        if self._whole:
            self._whole.tree.unfollow(self._changed)
        self._widget.close()

    def _tell(self, content: Json) -> None:
        self._post({"type": "message", "widget": self._key, "content": content})
        self._follow()

    def _follow(self) -> None:
        """A board can turn to another game."""
        replay = getattr(self._widget, "replay", None)
        if replay and replay.whole is not self._whole:
            if self._whole:
                self._whole.tree.unfollow(self._changed)
            self._whole, self._game = replay.whole, None
            replay.whole.tree.follow(self._changed)

    def _changed(self) -> None:
        """At once, since the bots may take long over their answer."""
        assert self._whole
        if self._is_untouched():
            return
        self._game = self._game or secrets.token_hex(6)
        self._post(
            {"type": "game", "widget": self._key, "key": self._game, **_summary(self._whole)}
        )
        self._report()

    def _work(self) -> Json:
        return {"value": json.dumps(self._widget.work()[1]), "game": self._game}

    def _report(self) -> None:
        if (work := self._work()) != self._reported:
            self._reported = work
            self._post({"type": "work", "widget": self._key, **work})


def _board(replay: Replay, place: Json | None) -> Any:
    from ghoulash_lab.widgets.board.widget import Board  # only once `host` is in place

    return Board.at(replay, place)


def _game_id(name: str) -> str:
    return one_of("game", name, catalog.list_games())


def _bots(game_id: str, against: str | None) -> list[str] | None:
    if not against or against == PEOPLE:
        return [] if against else None
    return [against] * (catalog.game(game_id).players - 1)


def _parsed(text: str) -> Replay:
    """With no file, so that the board knows it by the same name after a reload."""
    return Replay(checked_record(text, Path(f"game{SUFFIX}")))


def _read(name: str, content: str) -> Json:
    """A transcript with a slip opens as far as that, with a `warning`."""
    import tempfile  # slow to load

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        file = Path(Path(name).name)
        file.write_bytes(base64.b64decode(content))
        try:
            return _summary(Replay.load(file))
        except TranscriptError as error:
            if not error.replay or not len(error.replay):
                raise
            warning = say("{fault} The board shows the game up to that line.", fault=error.fault)
            return _summary(error.replay) | {"warning": warning}


def _summary(replay: Replay) -> Json:
    about = {"rules": replay.game.id, "players": replay.names, "steps": len(replay)}
    return about | {"replay": dumps(replay.record)}


def _evaluated(code: str, scope: dict[str, Any]) -> Any:
    tree = ast.parse(code, "<cell>")
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<cell>", "exec"), scope)
    if not isinstance(last, ast.Expr):
        return None
    value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), scope)
    return None if code.rstrip().endswith(";") else value


def _as_html(value: Any) -> str:
    for method in ("_repr_html_", "_repr_svg_"):
        if not isinstance(value, type) and hasattr(value, method):
            return str(getattr(value, method)())
    return f"<pre>{escape(repr(value))}</pre>"


def _in_words(error: Exception) -> str:
    if isinstance(error, GhoulashError):
        return str(again(error))
    traceback.print_exception(error)
    return say("That did not work, through a fault in Ghoulash Lab.")
