"""Reading a transcript, as `transcript.py` writes it or as a person types it."""

import contextlib
import difflib
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import OutcomeNeededError
from ghoulash_lab.engine.facts import Source, refuse_too_many
from ghoulash_lab.engine.notation import as_typed, visible
from ghoulash_lab.engine.protocol import AnyGame, Stage
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer, default_names
from ghoulash_lab.errors import (
    MAX_TEXT,
    GhoulashError,
    IllegalActionError,
    NotationError,
    OptionError,
    one_of,
    shown,
    suggest,
    whole_number,
)
from ghoulash_lab.files import check_known, without_repeats
from ghoulash_lab.replay.format import MAX_NODES, Record
from ghoulash_lab.replay.nodes import (
    MAX_LABEL,
    VERDICTS,
    Arrow,
    Bookmark,
    Comment,
    Fresh,
    Mark,
    Node,
    Note,
    check_order,
    checked_names,
    checked_seconds,
    checked_text,
)
from ghoulash_lab.replay.steps import dealt_afresh, tell, unknown_form
from ghoulash_lab.replay.transcript import HEADINGS, NOTE_WORDS, VERSION

MAX_LINE = 1_000_000  # characters: an option may hold a whole map

_HEADING = re.compile(rf"({'|'.join(HEADINGS)})(?:\s++([^:=]++))?\s*+[:=]\s*+(.*)", re.IGNORECASE)
_NOTE = re.compile(rf"({'|'.join(NOTE_WORDS)})\s*+(?:\((.*?)\))?\s*+:\s*+(.*)", re.IGNORECASE)
_JSON = json.JSONDecoder(object_pairs_hook=without_repeats)
# A joiner or a tag may be part of a name, a word or an emoji. These marks never are.
_STRAY = "\ufeff\u200b\u200e\u200f\u2060\u202a\u202b\u202c\u2066\u2067\u2068\u2069"


class BadLineError(GhoulashError):
    """A line that cannot stand, with the game as far as the lines before it took it."""

    def __init__(self, message: str, line: int, kept: Record | None) -> None:
        super().__init__(message)
        self.line, self.kept = line, kept


def read_transcript(text: str) -> Record:
    reader = _Reader()
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_NODES)
    try:
        if any(rows[MAX_NODES:]):
            reader.line = MAX_NODES + 1
            raise NotationError(f"a transcript is longer than the limit of {MAX_NODES:,} lines.")
        for reader.line, row in enumerate(rows, 1):
            reader.read(row.strip("\ufeff\u200b\x1a").strip())
        return reader.close()
    except GhoulashError as error:
        raise BadLineError(f"line {reader.line}: {error}", reader.line, reader.record) from None


def split_action(text: str) -> tuple[str, list[str]]:
    """An action and what came to light, from text such as `go 23 | ghoul`."""
    action, *seen = (" ".join(part.split()) for part in re.split("[|;]", as_typed(text)))
    return action, [outcome for outcome in seen if outcome]


class _Reader:
    def __init__(self) -> None:
        self.record: Record | None = None
        # The line that an error is about, and where each heading, option and fresh deal stood.
        self.line = 0
        self._lines: dict[str, int] = {}
        self._game: AnyGame | None = None
        self._said: dict[str, Any] = {}
        self._options: dict[str, Any] = {}
        self._deal: list[str] = []
        self._state: Any = None
        self._fresh: Fresh | None = None
        self._timed: dict[int, float] = {}

    def read(self, row: str) -> None:
        whole_number("The length of a line", len(row), 0, MAX_LINE)
        # What follows the colon may be a name or a comment, whose joiners count.
        word, colon, rest = row.partition(":")
        row = f"{visible(word)}{colon}{rest}".strip()
        if not row or row.startswith("#"):
            return
        if heading := _HEADING.fullmatch(row):
            self._heading(heading[1].casefold(), heading[2] and heading[2].strip(), heading[3])
        elif note := _NOTE.fullmatch(row):
            self._note(note[1].casefold(), note[2], note[3])
        else:
            self._action(_without_remark(row))

    def close(self) -> Record:
        if self._fresh:
            self.line = self._lines["fresh"]
            raise NotationError("'fresh:' deals again before an action, and none follows.")
        return self.finish()

    @contextlib.contextmanager
    def _about(self, heading: str) -> Iterator[None]:
        """The header is checked when it is whole, but a fault is on a line of its own."""
        try:
            yield
        except GhoulashError as error:
            place, error.place = error.place, None
            self.line = (place and place.line) or self._lines.get(heading, self.line)
            raise

    def finish(self) -> Record:
        """The header is over: deal."""
        if self.record is not None:
            return self.record
        if self._game is None:
            raise NotationError(
                "a transcript begins with its game, as in 'game: house-hunter'. "
                "Start any other line above that with #."
            )
        options, names = self._options, self._said.get("names")
        if isinstance(names, list) and len(names) != self._game.players:
            if "players" not in options:
                with self._about("names"):
                    _check_seats(self._game, len(names))
            options = {"players": len(names)} | options
        with self._about("option"):
            source = Source("the transcript", self._lines)
            game = self._game.overridden(options, source) if options else self._game
        if revision := self._said.get("revision"):
            game = type(game)(game.id, game.facts, revision)
        with self._about("names"):
            seats = game.players
            names = checked_names(self._said.get("names", default_names(seats)), seats)
        with self._about("deal"):
            deal = tell(game, None, "", self._deal)
        self._state = deal.state
        self.record = Record(game, names, None, [Node(None, None, "", deal.chance)])
        return self.record

    def _heading(self, word: str, name: str | None, text: str) -> None:
        if word == "game" and self._game:
            raise NotationError("'game' is given twice. Keep one game to a transcript.")
        if self.record is not None:
            raise NotationError(f"'{word}:' belongs at the top, before the first action.")
        if word == "excerpt":
            raise NotationError("this is an excerpt. Only a transcript from step 0 can be opened.")
        if word == "players" and name is None and re.match(r"\[|[^\W\d][^#]*[,;]", text):
            word = "names"
        elif word == "players":
            word, name = "option", "players"
        if (word == "option") != (name is not None):
            raise NotationError("write an option as in 'option goal: 6', the rest as 'game: ...'.")
        said, key = (self._options, name) if name else (self._said, word)
        if key in said:
            raise NotationError(f"{shown(key)} is given twice. Keep one.")
        self._lines.setdefault(word, self.line)
        self._lines.setdefault(key, self.line)
        refuse_too_many(len(self._options) + 1)
        if word == "deal":
            self._deal.append(" ".join(_without_remark(visible(text)).split()))
            return
        value = _value(text if word in ("names", "option") else visible(text))
        if word == "game":
            value = one_of("game", re.sub(r"[\s_]+", "-", str(value)), catalog.list_games())
            self._game = catalog.game(value)
        elif word == "revision":
            value = whole_number("revision", value, 1)
        elif word == "version":
            check_known("version", value, VERSION)
        elif word == "names" and isinstance(value, str):
            value = [_trimmed(part) for part in re.split("[,;]", value)]
        said[key] = value
        if self._game and "revision" in self._said:
            with self._about("revision"):
                check_known("revision", self._said["revision"], self._game.latest_revision)

    def _action(self, row: str) -> None:
        record = self.finish()
        game, nodes = record.game, record.nodes
        action, seen = split_action(row)
        label, colon, rest = action.partition(":")
        action, seat = (rest if colon else action).strip().rstrip("."), game.actor(self._state)
        if colon and seat is not None:
            self._check_actor(record, seat, label.strip(), action)
        state = dealt_afresh(game, self._state, self._fresh) if self._fresh else self._state
        try:
            told = tell(game, state, action, seen)
        except OutcomeNeededError as needed:
            raise IllegalActionError(
                f"Say what came to light: end the line with '| {needed.purpose}: ...' "
                f"({', '.join(needed.choices)})."
            ) from None
        except (IllegalActionError, NotationError) as error:
            advice = _skipped(game, state, action)
            if not advice and isinstance(error, NotationError):
                advice = " A whole line has the form 'name: action | what came to light'."
            raise type(error)(f"{error}{advice}") from None
        nodes.append(Node(len(nodes) - 1, seat, told.action, told.chance, fresh=self._fresh))
        self._state, self._fresh = told.state, None

    def _check_actor(self, record: Record, seat: int, label: str, action: str) -> None:
        if _folded(label) in (_folded(record.names[seat]), f"player {seat + 1}"):
            return
        players = [*record.names, *default_names(record.game.players)]
        if _folded(label) in map(_folded, players):
            advice = _skipped(record.game, self._state, action)
            raise IllegalActionError(f"{record.names[seat]} must act here, not {label}.{advice}")
        if label in record.game.facts:
            raise NotationError(f"write an option at the top, as 'option {label}: ...'.")
        words = {_folded(word): word for word in (*HEADINGS, *NOTE_WORDS, *record.names)}
        for near in difflib.get_close_matches(_folded(label[:100]), words, n=1, cutoff=0.7):
            raise NotationError(f"{shown(label)} is no player. Did you mean {words[near]!r}?")
        raise NotationError(
            f"{shown(label)} is no player, and {record.names[seat]} must act here. A note begins "
            "with 'comment:', and what came to light goes after a '|'."
        )

    def _note(self, word: str, audience: str | None, text: str) -> None:
        record = self.finish()
        step, view = len(record.nodes) - 1, _view(record, audience)
        text = text if word in ("comment", "bookmark") else visible(text).strip()
        if (word == "fresh" and self._fresh) or (word == "time" and step in self._timed):
            raise NotationError(f"'{word}:' is given twice for one step. Keep one.")
        if word == "fresh":
            self._lines[word] = self.line
            self._fresh = Fresh(view, whole_number("The seed of a fresh deal", _value(text)))
        elif word == "time":
            seconds = checked_seconds(_without_remark(text))
            earlier = {at: time for at, time in list(self._timed.items())[-2:] if at < step}
            self._timed = earlier | {step: seconds}
            check_order(self._timed)
            record.nodes[step].time.seconds = seconds
        else:
            record.nodes[step].notes.append(self._read_note(record, word, _words(text), view))

    def _read_note(self, record: Record, word: str, text: str, view: Viewer) -> Note:
        if word == "comment":
            return Comment(checked_text("A comment", text, MAX_TEXT), view)
        if word == "bookmark":
            return Bookmark(checked_text("A bookmark", text, MAX_LABEL), view)
        if word == "mark":
            return Mark(one_of("verdict", _without_remark(text), VERDICTS), view)
        game = record.game
        places = game.drawing.draw(game.view(self._state, view), Stage(record.names)).places
        ends = re.split("-?>|→", _without_remark(text))
        if len(ends) != (2 if word == "arrow" else 1):
            raise NotationError("an arrow has two places, as in 'a1 > c5', and a ring has one.")
        return Arrow(one_of("place", ends[0], places), one_of("place", ends[-1], places), view)


def _check_seats(game: AnyGame, names: int) -> None:
    try:
        catalog.game(game, players=names)
    except OptionError as error:
        raise NotationError(f"give one name a seat, with commas between them. ({error})") from None


def _skipped(game: AnyGame, state: Any, typed: str) -> str:
    """Advice for a typist who passes over a step that nobody saw."""
    if game.actor(state) is None:
        return ""
    unseen = unknown_form(game, state, game.text(game.actions(state)[0])) or ""
    if not unseen.endswith(" unknown") or typed.casefold().startswith(unseen.split()[0]):
        return ""
    return f" If that step was never shown, put the line {unseen!r} first."


def _view(record: Record, audience: str | None) -> Viewer:
    views: dict[str, Viewer] = {_folded(name): seat for seat, name in enumerate(record.names)}
    views |= {f"player {seat + 1}": seat for seat in range(record.game.players)}
    views |= {PUBLIC: PUBLIC, ALL: ALL}
    if audience is not None and _folded(audience) not in views:
        raise OptionError(f"Unknown view {shown(audience)}. {suggest(audience, views)}")
    return PUBLIC if audience is None else views[_folded(audience)]


def _value(text: str) -> Any:
    """JSON if it is that, and otherwise plain words."""
    text = _trimmed(text)
    for form in (text, text.casefold(), re.sub("[“”]", '"', text)):
        try:
            value, end = _JSON.raw_decode(form)
        except GhoulashError:
            raise
        except (ValueError, RecursionError):
            continue
        if not _without_remark(form[end:]):
            return value
    return _without_remark(text)


def _words(text: str) -> str:
    """A note runs to the end of its line. In quotes, it may spell out line breaks."""
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        return text


def _trimmed(text: str) -> str:
    return text.strip().strip(_STRAY + " ")


def _without_remark(text: str) -> str:
    return text.partition("#")[0].strip()


def _folded(name: str) -> str:
    name = unicodedata.normalize("NFKC", visible(name))
    return " ".join(name.replace("’", "'").casefold().split())
