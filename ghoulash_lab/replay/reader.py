"""Reading a transcript, as `transcript.py` writes it or as a person types it."""

import contextlib
import difflib
import json
import re
import unicodedata
import warnings
from collections.abc import Iterator
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import OutcomeNeededError
from ghoulash_lab.engine.facts import Source, refuse_too_many
from ghoulash_lab.engine.notation import OutOfPlaceError, as_typed, visible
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
from ghoulash_lab.language import marked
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
from ghoulash_lab.replay.steps import Told, dealt_afresh, tell, tell_briefly, unknown_form, walk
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
    """With no `revision:` line, it may have been typed for any. It means what it first meant."""
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_NODES)
    reader = _Reader()
    readings: list[Record | BadLineError] = [reader.reading(rows)]
    for revision in reader.other_revisions():
        readings.insert(-1, _Reader(revision).reading(rows))
    whole = [reading for reading in readings if isinstance(reading, Record)]
    if not whole:
        faults = [reading for reading in readings if isinstance(reading, BadLineError)]
        raise max(reversed(faults), key=lambda fault: fault.line)
    return whole[0] if len(whole) == 1 else _first_meant(whole[0], whole[-1])


def _first_meant(earliest: Record, latest: Record) -> Record:
    """The latest rules serve if they tell the same story, step for step."""
    old, new = _story(earliest), _story(latest)
    if old == new and _steps(earliest) == _steps(latest):
        return latest
    if any(one != other for one, other in zip(old, new, strict=False)):
        was, now = earliest.game.revision, latest.game.revision
        warnings.warn(
            f"This transcript has no 'revision:' line, and a rule that it meets has changed. It "
            f"is read as revision {was}. Add the line 'revision: {now}' for today's rules, or "
            f"'revision: {was}' to keep it as it is.",
            stacklevel=5,
        )
    return earliest


def _story(record: Record) -> list[str]:
    logs = (log for _, log in walk(record.game, record.nodes))
    return [line.text for log in logs for line in log.lines(ALL, record.names)]


def _steps(record: Record) -> list[tuple[object, ...]]:
    return [(node.seat, node.action, node.chance) for node in record.nodes]


def split_action(text: str) -> tuple[str, list[str]]:
    """An action and what came to light, from text such as `go 23 | ghoul`."""
    action, *seen = (" ".join(part.split()) for part in re.split("[|;]", as_typed(text)))
    return action, [outcome for outcome in seen if outcome]


class _Reader:
    def __init__(self, earlier: int | None = None) -> None:
        """With an `earlier` revision, it takes only what could be written for that one."""
        self._earlier = earlier
        self._leaves_steps_out = False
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

    def reading(self, rows: list[str]) -> Record | BadLineError:
        try:
            if any(rows[MAX_NODES:]):
                self.line = MAX_NODES + 1
                raise NotationError(
                    marked(
                        "a transcript is longer than the limit of {most:,} lines.", most=MAX_NODES
                    )
                )
            for self.line, row in enumerate(rows, 1):
                self._read(row.strip("\ufeff\u200b\x1a").strip())
            return self._close()
        except GhoulashError as error:
            return BadLineError(
                marked("line {line}: {error}", line=self.line, error=str(error)),
                self.line,
                self.record,
            )

    def other_revisions(self) -> range:
        """The earlier ones that it may have been typed for."""
        if self._game is None or "revision" in self._said:
            return range(0)
        facts = self._game.facts
        if any(name in facts and facts[name].formerly is not None for name in self._options):
            return range(0)
        return range(1, self._game.latest_revision)

    def _read(self, row: str) -> None:
        whole_number(marked("The length of a line"), len(row), 0, MAX_LINE)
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

    def _close(self) -> Record:
        if self._fresh:
            self.line = self._lines["fresh"]
            raise NotationError(marked("'fresh:' deals again before an action, and none follows."))
        record = self.finish()
        # One who leaves the passes out has left out the last ones too.
        with contextlib.suppress(OutcomeNeededError):
            while self._leaves_steps_out and (implied := record.game.implied(self._state)):
                self._add(record, tell(record.game, self._state, record.game.text(implied), ()))
        return record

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
                marked(
                    "a transcript begins with its game, as in 'game: house-hunter'. Start any "
                    "other line above that with #."
                )
            )
        options, names = self._options, self._said.get("names")
        if isinstance(names, list) and len(names) != self._game.players:
            if "players" not in options:
                with self._about("names"):
                    _check_seats(self._game, len(names))
            options = {"players": len(names)} | options
        revision = self._said.get("revision") or self._earlier or self._game.revision
        game = catalog.as_of(self._game.id, revision)
        with self._about("option"):
            source = Source("the transcript", self._lines)
            game = game.overridden(options, source) if options else game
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
            raise NotationError(marked("'game' is given twice. Keep one game to a transcript."))
        if self.record is not None:
            raise NotationError(
                marked("'{word}:' belongs at the top, before the first action.", word=word)
            )
        if word == "excerpt":
            raise NotationError(
                marked("this is an excerpt. Only a transcript from step 0 can be opened.")
            )
        if word == "players" and name is None and re.match(r"\[|[^\W\d][^#]*[,;]", text):
            word = "names"
        elif word == "players":
            word, name = "option", "players"
        if (word == "option") != (name is not None):
            raise NotationError(
                marked("write an option as in 'option goal: 6', the rest as 'game: ...'.")
            )
        said, key = (self._options, name) if name else (self._said, word)
        if key in said:
            raise NotationError(marked("{key} is given twice. Keep one.", key=shown(key)))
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
        game, actor = record.game, record.game.actor(self._state)
        action, seen = split_action(row)
        label, colon, rest = action.partition(":")
        action = (rest if colon else action).strip().rstrip(".")
        seat = self._seat(record, actor, label.strip()) if colon and actor is not None else None
        state = dealt_afresh(game, self._state, self._fresh) if self._fresh else self._state
        try:
            if self._earlier == 1:  # which had every pass written out
                steps = [tell(game, state, action, seen, seat)]
            else:
                steps = tell_briefly(game, state, action, seen, seat)
        except OutcomeNeededError as needed:
            raise IllegalActionError(
                marked(
                    "Say what came to light: end the line with '| {purpose}: ...' ({choices}).",
                    purpose=needed.purpose,
                    choices=", ".join(needed.choices),
                )
            ) from None
        except (IllegalActionError, NotationError) as error:
            fault, advice = str(error), _skipped(game, state, action)
            if (
                isinstance(error, OutOfPlaceError)
                and actor is not None
                and seat not in (None, actor)
            ):
                wanted = game.drawing.draw(game.view(state, PUBLIC), Stage(record.names)).prompt
                fault = marked(
                    "{who} must act here, not {other}.",
                    who=record.names[actor],
                    other=label.strip(),
                )
                advice = advice or wanted
            elif not advice and isinstance(error, NotationError):
                advice = marked("A whole line has the form 'name: action | what came to light'.")
            if advice:
                fault = marked("{fault} {advice}", fault=fault, advice=advice)
            if "revision" in self._said and game.revision < game.latest_revision:
                fault = marked(
                    "{fault} For today's rules, write 'revision: {latest}'.",
                    fault=fault,
                    latest=game.latest_revision,
                )
            raise type(error)(fault) from None
        self._leaves_steps_out |= len(steps) > 1
        for told in steps:
            self._add(record, told)

    def _add(self, record: Record, told: Told) -> None:
        parent = len(record.nodes) - 1
        record.nodes.append(Node(parent, told.seat, told.action, told.chance, fresh=self._fresh))
        self._state, self._fresh = told.state, None

    def _seat(self, record: Record, actor: int, label: str) -> int:
        seats = range(record.game.players)
        for seat in (actor, *seats):
            if folded(label) in (folded(record.names[seat]), f"player {seat + 1}"):
                return seat
        if (characters := record.game.scorer().characters()).count(folded(label)) == 1:
            return characters.index(folded(label))
        if label in record.game.facts:
            raise NotationError(
                marked("write an option at the top, as 'option {label}: ...'.", label=label)
            )
        words = {folded(word): word for word in (*HEADINGS, *NOTE_WORDS, *record.names)}
        for near in difflib.get_close_matches(folded(label[:100]), words, n=1, cutoff=0.7):
            raise NotationError(
                marked(
                    "{label} is no player. Did you mean {words}?",
                    label=shown(label),
                    words=repr(words[near]),
                )
            )
        raise NotationError(
            marked(
                "{label} is no player, and {who} must act here. A note begins with "
                "'comment:', and what came to light goes after a '|'.",
                label=shown(label),
                who=record.names[actor],
            )
        )

    def _note(self, word: str, audience: str | None, text: str) -> None:
        record = self.finish()
        step, view = len(record.nodes) - 1, _view(record, audience)
        text = text if word in ("comment", "bookmark") else visible(text).strip()
        if (word == "fresh" and self._fresh) or (word == "time" and step in self._timed):
            raise NotationError(
                marked("'{word}:' is given twice for one step. Keep one.", word=word)
            )
        if word == "fresh":
            self._lines[word] = self.line
            self._fresh = Fresh(
                view, whole_number(marked("The seed of a fresh deal"), _value(text))
            )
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
            return Comment(checked_text(marked("A comment"), text, MAX_TEXT), view)
        if word == "bookmark":
            return Bookmark(checked_text(marked("A bookmark"), text, MAX_LABEL), view)
        if word == "mark":
            return Mark(one_of("verdict", _without_remark(text), VERDICTS), view)
        game = record.game
        places = game.drawing.draw(game.view(self._state, view), Stage(record.names)).places
        ends = re.split("-?>|→", _without_remark(text))
        if len(ends) != (2 if word == "arrow" else 1):
            raise NotationError(
                marked("an arrow has two places, as in 'a1 > c5', and a ring has one.")
            )
        return Arrow(one_of("place", ends[0], places), one_of("place", ends[-1], places), view)


def _check_seats(game: AnyGame, names: int) -> None:
    try:
        catalog.game(game, players=names)
    except OptionError as error:
        raise NotationError(
            marked("give one name a seat, with commas between them. ({error})", error=str(error))
        ) from None


def _skipped(game: AnyGame, state: Any, typed: str) -> str:
    """Advice for a typist who passes over a step that nobody saw."""
    if game.actor(state) is None:
        return ""
    unseen = unknown_form(game, state, game.text(game.actions(state)[0])) or ""
    if not unseen.endswith(" unknown") or typed.casefold().startswith(unseen.split()[0]):
        return ""
    return marked("If that step was never shown, put the line {line} first.", line=repr(unseen))


def _view(record: Record, audience: str | None) -> Viewer:
    views: dict[str, Viewer] = {folded(name): seat for seat, name in enumerate(record.names)}
    views |= {f"player {seat + 1}": seat for seat in range(record.game.players)}
    views |= {PUBLIC: PUBLIC, ALL: ALL}
    if audience is not None and folded(audience) not in views:
        raise OptionError(
            marked(
                "Unknown view {audience}. {mend}",
                audience=shown(audience),
                mend=suggest(audience, views),
            )
        )
    return PUBLIC if audience is None else views[folded(audience)]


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


def folded(name: str) -> str:
    name = unicodedata.normalize("NFKC", visible(name))
    return " ".join(name.replace("’", "'").casefold().split())
