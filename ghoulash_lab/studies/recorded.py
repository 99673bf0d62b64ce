"""Recorded games as a study reads them: finding the files, reading each, and spotting copies.

Workers load this, so it needs no polars.
"""

import glob
import hashlib
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, cast

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import RecordedChance
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import PUBLIC, default_names
from ghoulash_lab.errors import FileError, GhoulashError, OptionError, shown, unboxed
from ghoulash_lab.files import FilePath, as_path, bundled, read_text, reason_of
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.format import Record, dumps, parsed, read_record
from ghoulash_lab.replay.nodes import Node
from ghoulash_lab.replay.reader import folded
from ghoulash_lab.replay.replay import TranscriptError
from ghoulash_lab.replay.steps import dealt_afresh, has_unknowns
from ghoulash_lab.replay.storage import checked_record, is_transcript
from ghoulash_lab.replay.transcript import WHAT_IF
from ghoulash_lab.studies.tables import End, Step, cells, pack_log, unpack_log

Source = FilePath | Replay
Sources = Source | Iterable[Source]

COUNTED, UNFINISHED, COPY = "counted", "unfinished", "copy"
UNREADABLE, IGNORED = "unreadable", "ignored"
STATUSES = (COUNTED, UNFINISHED, COPY, UNREADABLE, IGNORED)

BOT_LEAGUE = "bot-league"
_ENDINGS = (".json", ".txt")
# These say who sat down, and not by which rules they played.
_OF_THE_TABLE = ("title", "players", "seats")
# Two games that have this many sentences of their logs in common are no coincidence.
_TELLING = 30


class RecordedGame(NamedTuple):
    """Its `log` is a whole replay, as each game has its own options and chance."""

    number: int
    log: bytes

    def record(self) -> Record:
        return read_record(parsed(self._text()))

    def replay(self) -> Replay:
        return Replay(checked_record(self._text(), Path(f"game {self.number}")))

    def opened(self, rules: AnyGame) -> tuple[AnyGame, Iterator[Step]]:
        record = self.record()
        return record.game, _steps(record.game, record.nodes)

    def _text(self) -> str:
        return "\n".join(unpack_log(self.log))


def _steps(game: AnyGame, nodes: Sequence[Node]) -> Iterator[Step]:
    scorer, state = game.scorer(), game.start(RecordedChance(nodes[0].chance))
    for number, node in enumerate(nodes[1:], 1):
        before = dealt_afresh(game, state, node.fresh) if node.fresh else state
        action, state = game.parse_by(before, node.action, node.seat), before.copy()
        game.apply(state, action, RecordedChance(node.chance))
        who = cast(int, node.seat), game.text(action)
        yield Step(game, number, *scorer.turn(before), before, action, state, *who)
    if game.result(state) is None:
        raise FileError("its log stops before the end.")


# Finding


def listed(sources: Sources) -> list[tuple[str, Path | Replay]]:
    """Each file or replay, with the name that the tables give it."""
    given: Any = unboxed(sources)
    if isinstance(given, str | os.PathLike | Replay):
        given = [given]
    if not isinstance(given, Iterable):
        raise _no_source(given)
    found: list[tuple[str, Path | Replay]] = []
    for place, source in enumerate(given):
        if isinstance(source, Replay):
            found.append((str(source.tree.files.opened or f"replay {place}"), source))
        elif source == BOT_LEAGUE and not Path(BOT_LEAGUE).exists():
            found += [(f"{source}/{file.name}", file) for file in _files(bundled("data") / source)]
        elif isinstance(source, str | os.PathLike):
            found += [(str(file), file) for file in _files(as_path(source))]
        else:
            raise _no_source(source)
    return [(name.encode(errors="replace").decode(), source) for name, source in found]


def _no_source(given: object) -> OptionError:
    return OptionError(
        "from_replays takes a folder, a pattern such as 'games/*.txt', or a list of files and "
        f"replays, not {shown(given)}."
    )


def _files(path: Path) -> list[Path]:
    try:
        if path.is_dir():
            return sorted(path.iterdir())
        if path.exists():
            return [path]
        # A folder's own name may hold brackets, so the pattern starts below the last that exists.
        root = next(parent for parent in path.parents if parent.is_dir())
    except OSError as error:
        raise FileError(f"Cannot open {shown(str(path))}: {reason_of(error)}.") from None
    # For Path.glob, a last "**" finds only folders.
    names = glob.glob(str(path.relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207
    matches = sorted(root / name for name in names)
    # A name that finds nothing stays, to be reported.
    return [match for match in matches if not match.is_dir()] or [path]


# Reading


@dataclass(frozen=True, slots=True)
class Reading:
    """What one file came to."""

    file: str
    status: str
    note: str = ""
    game_id: str = ""
    changes: tuple[tuple[str, str], ...] = ()
    # For each seat. A bot goes by its kind, and a seat that was given no name has None.
    names: tuple[str | None, ...] = ()
    bots: tuple[str | None, ...] = ()
    characters: tuple[str, ...] = ()
    # For each seat of a finished game, its cells in the table `games`.
    ends: tuple[list[Any], ...] = ()
    log: bytes = b""
    # A digest of the public log after each sentence, which no secret, note or name changes.
    story: tuple[bytes, ...] = ()
    # Digests of the log's last sentences, and of all the secrets if all are known.
    ending: bytes = b""
    secrets: bytes | None = None


def read_all(sources: Sequence[tuple[str, Path | Replay]]) -> list[Reading]:
    return [_read(*source) for source in sources]


def _read(name: str, source: Path | Replay) -> Reading:
    try:
        if isinstance(source, Replay):
            return _reading(name, source)
        if source.is_dir():
            return Reading(name, IGNORED, "It is a folder. To read folders too, end with '/**'.")
        if not source.exists():
            return Reading(name, UNREADABLE, "There is no such file or folder.")
        if source.suffix.casefold() not in _ENDINGS:
            return Reading(name, IGNORED, "Its name does not end in .json or .txt.")
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always", UserWarning)
            replay = Replay.load(source)
        if is_transcript(source) and f"\n{WHAT_IF}" in read_text(source):
            return Reading(name, IGNORED, "It is a what-if, and not the game that was played.")
        note = " ".join(str(doubt.message) for doubt in doubts if doubt.category is UserWarning)
        return replace(_reading(name, replay), note=note)
    except OSError as error:
        cause = f"{reason_of(error)}."
    except GhoulashError as error:
        cause = error.fault if isinstance(error, TranscriptError) else str(error)
    cause = cause.removeprefix(f"Cannot open {source}: ").encode(errors="replace").decode()
    return Reading(name, UNREADABLE, cause[:1].upper() + cause[1:])


def _reading(name: str, replay: Replay) -> Reading:
    game, seats = replay.game, range(replay.game.players)
    scorer, unnamed = game.scorer(), default_names(game.players)
    sentences: list[str] = []
    for state, log in replay.positions():  # noqa: B007 - the last position is wanted
        sentences += [line.text for line in log.lines(PUBLIC, unnamed)]
    story = [_digest(game.id, game.players, scorer.characters())]
    for sentence in sentences:
        story.append(_digest(story[-1], sentence))

    # Notes may be private, and variations were never played.
    line = [Node(n.parent, n.seat, n.action, n.chance, fresh=n.fresh) for n in replay.line]
    bots = replay.record.bots or (None,) * game.players
    anonymous = set(map(folded, unnamed))
    reading = Reading(
        name,
        UNFINISHED,
        game_id=game.id,
        changes=rules_of(game),
        names=tuple(
            bot or (None if folded(who) in anonymous else who)
            for who, bot in zip(replay.names, bots, strict=True)
        ),
        bots=bots,
        characters=scorer.characters(),
        story=tuple(story),
        ending=_digest(story[0], sentences[-_TELLING:]),
        secrets=None if has_unknowns(line) else _digest([(n.action, n.chance) for n in line]),
    )
    if (result := game.result(state)) is None:
        return reading
    ends = (End(seat, result, len(replay), scorer.score(state, seat), state) for seat in seats)
    text = dumps(Record(game, replay.names, replay.seed, line, replay.record.bots))
    rows = tuple(cells("games", end) for end in ends)
    return replace(reading, status=COUNTED, ends=rows, log=pack_log([text]))


def rules_of(game: AnyGame) -> tuple[tuple[str, str], ...]:
    """The options that are not the usual ones: each in full, and as a summary words it."""
    changed = game.facts.changed_from(catalog.game(game.id).facts)
    return tuple(
        (repr((fact.name, fact.value)), "" if fact.name == "drawing" else fact.setting())
        for fact in sorted(changed, key=lambda fact: fact.name)
        if fact.name not in _OF_THE_TABLE
    )


def _digest(*things: object) -> bytes:
    return hashlib.blake2b(repr(things).encode(), digest_size=8).digest()


# Copies


def without_copies(readings: Sequence[Reading]) -> list[Reading]:
    """In the same order, with each game left to the file that tells the most of it."""
    settled = list(readings)
    games = [at for at, each in enumerate(readings) if each.status in (COUNTED, UNFINISHED)]
    ends = {readings[at].story[-1] for at in games}
    # The files that are kept, by each point of their stories at which some file ends.
    reaching: dict[bytes, list[int]] = defaultdict(list)
    for at in sorted(games, key=lambda at: _fullness(readings[at]), reverse=True):
        reading = readings[at]
        whole = next((k for k in reaching[reading.story[-1]] if _is_of(reading, settled[k])), None)
        if whole is None:
            for point in ends.intersection(reading.story):
                reaching[point].append(at)
            continue
        kept = settled[whole]
        names = (own or other for own, other in zip(kept.names, reading.names, strict=True))
        settled[whole] = replace(kept, names=tuple(names))
        how = "an earlier save of" if reading.status != kept.status else "the same game as"
        settled[at] = replace(reading, status=COPY, note=f"It is {how} {kept.file}.")
    return list(_with_likenesses(settled))


def _fullness(reading: Reading) -> tuple[object, ...]:
    return reading.status == COUNTED, len(reading.story), reading.secrets is not None


def _is_of(part: Reading, whole: Reading) -> bool:
    """For two that tell one story. A very short one can happen twice, so all else must agree."""
    if len(part.story) > _TELLING:
        return True
    pairs = zip(part.names, whole.names, strict=True)
    same_secrets = None in (part.secrets, whole.secrets) or part.secrets == whole.secrets
    return (
        part.changes == whole.changes
        and all(folded(one) == folded(other) for one, other in pairs if one and other)
        and (same_secrets or part.status != whole.status)
    )


def _with_likenesses(readings: Iterable[Reading]) -> Iterator[Reading]:
    """A game from before a correction cannot be told from a rematch, so the user must say."""
    firsts: dict[object, str] = {}
    for reading in readings:
        alike = None
        if reading.status == COUNTED and len(reading.story) > _TELLING:
            names = tuple(name and folded(name) for name in reading.names)
            marks = [(names, mark) for mark in (reading.story[_TELLING], reading.ending)]
            alike = next((firsts[mark] for mark in marks if mark in firsts), None)
            firsts.update((mark, alike or reading.file) for mark in marks)
        doubt = f"Much of it is the same as {alike}. If one corrects the other, remove the old one."
        yield replace(reading, note=f"{reading.note} {doubt}".strip()) if alike else reading
