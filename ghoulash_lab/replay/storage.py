"""Finding a replay's file, checking what it holds, and what a save over it would lose."""

from dataclasses import replace
from pathlib import Path

from ghoulash_lab.engine.viewers import ALL, default_names
from ghoulash_lab.errors import FileError, GhoulashError, shown, suggest
from ghoulash_lab.files import (
    MAX_FILE_BYTES,
    FilePath,
    as_path,
    bundled,
    bundled_names,
    saved_by,
)
from ghoulash_lab.language import marked
from ghoulash_lab.replay.format import MAX_NODES, Record, check_analysis, parsed, read_record
from ghoulash_lab.replay.nodes import Analysed, Node, Time, in_order
from ghoulash_lab.replay.steps import walk
from ghoulash_lab.replay.transcript import write_transcript
from ghoulash_lab.replay.tree import end_of, line_to, matches, path_to

SUFFIX = ".ghoul.json"


def is_transcript(file: Path) -> bool:
    return file.suffix.casefold() == ".txt"


def is_bundled(file: Path) -> bool:
    return file.resolve().is_relative_to(bundled("data"))


def stem_of(file: Path) -> str:
    return file.stem.removesuffix(".ghoul")


def locate(path: FilePath) -> Path:
    file = as_path(path)
    if not isinstance(path, str) or set(path) & set("./\\"):
        return file
    names = bundled_names("replays", SUFFIX)
    try:
        for own in (file, Path(path + SUFFIX)):
            if own.is_file():
                return own
    except OSError:
        pass  # such as a name too long to be a file's
    if path.casefold() not in names:
        raise FileError(
            marked(
                "No file or bundled replay is called {path}. {mend}",
                path=shown(path),
                mend=suggest(path, names),
            )
        )
    return bundled("data") / "replays" / f"{path.casefold()}{SUFFIX}"


def checked_record(text: str, file: Path) -> Record:
    """The rules check every action."""
    try:
        document = parsed(text)
        with saved_by(document.get("release", "0")):
            record = read_record(document)
            for _ in walk(record.game, record.nodes):
                pass
            check_analysis(record.game, record.nodes)
    except GhoulashError as error:
        raise FileError(
            marked("Cannot open {file}: {error}", file=file, error=str(error))
        ) from None
    return record


def name_to_save(path: FilePath) -> Path:
    file = as_path(path)
    if file.suffix.casefold() not in (".json", ".txt"):
        raise FileError(
            marked(
                "Cannot write {path}: a replay is JSON. End its name with {suffix}, or with "
                ".txt for a transcript.",
                path=path,
                suffix=SUFFIX,
            )
        )
    return file


def check_size(path: FilePath, text: str, nodes: int) -> None:
    """Nothing is written that could not be read back."""
    size = text.count("\n") if is_transcript(as_path(path)) else nodes
    if len(text.encode()) > MAX_FILE_BYTES or size > MAX_NODES:
        raise FileError(
            marked(
                "Cannot write {path}: a replay holds at most {nodes:,} nodes or lines, and "
                "{size:,} bytes.",
                path=path,
                nodes=MAX_NODES,
                size=MAX_FILE_BYTES,
            )
        )


def as_transcribed(record: Record) -> Record:
    """As much of a record as a transcript holds."""
    line = line_to(record.nodes, end_of(record.nodes))
    times = in_order(node.time for node in line)
    nodes = [replace(n, time=Time(times.get(at)), analysed=Analysed()) for at, n in enumerate(line)]
    return replace(record, nodes=nodes)


def covers(new: Record, old: Record) -> bool:
    """Whether `new` has every step, variation, note, time and name of `old`."""
    if new.game != old.game or old.names not in (new.names, default_names(len(old.names))):
        return False
    found = matches(new.nodes, old.nodes)
    return found[end_of(old.nodes)] in path_to(new.nodes, end_of(new.nodes)) and all(
        index is not None and _keeps(new.nodes[index], node)
        for index, node in zip(found, old.nodes, strict=True)
    )


def _keeps(new: Node, old: Node) -> bool:
    return (
        all(note in new.notes for note in old.notes)
        and old.time.seconds in (None, new.time.seconds)
        and (new.analysed.appraisal is not None or old.analysed.appraisal is None)
    )


def has_own_remarks(text: str, record: Record) -> bool:
    """Whether a transcript has more after a # than we write there. Reading drops it."""
    steps = range(len(record.nodes))
    ours = write_transcript(record.game, record.names, record.nodes, ALL, steps)
    theirs = _remarks(text) - _remarks(ours)
    return bool(theirs - {""})


def _remarks(text: str) -> set[str]:
    return {row.partition("#")[2].strip() for row in text.split("\n")}
