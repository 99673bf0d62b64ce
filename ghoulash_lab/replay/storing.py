"""Finding a replay's file, checking what it holds, and writing it."""

from pathlib import Path

from ghoulash_lab.engine.files import (
    MAX_FILE_BYTES,
    MAX_JSON_PARTS,
    FilePath,
    as_path,
    bundled,
    bundled_names,
    json_brackets,
    write_atomically,
)
from ghoulash_lab.engine.releases import saved_by
from ghoulash_lab.errors import FileError, GhoulashError, shown, suggest
from ghoulash_lab.replay.analysis.checking import check_analysis
from ghoulash_lab.replay.edits import Tree
from ghoulash_lab.replay.format import MAX_NODES, Record, parsed, read_record
from ghoulash_lab.replay.source import Source
from ghoulash_lab.replay.walk import walk

SUFFIX = ".ghoul.json"


def is_transcript(file: Path) -> bool:
    return file.suffix.casefold() == ".txt"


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
            f"No file or bundled replay is called {shown(path)}. {suggest(path, names)}"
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
        raise FileError(f"Cannot open {file}: {error}") from None
    return record


def source_of(file: Path, text: str) -> Source | None:
    """Edits go back to the file that was opened, unless it is a transcript or a bundled one."""
    if is_transcript(file) or file.resolve().is_relative_to(bundled("data")):
        return None
    return Source.of(file, text)


def name_to_save(path: FilePath) -> Path:
    file = as_path(path)
    if file.suffix.casefold() not in (".json", ".txt"):
        raise FileError(
            f"Cannot write {path}: a replay is JSON. End its name with {SUFFIX}, "
            "or with .txt for a transcript."
        )
    return file


def check_size(path: FilePath, text: str, nodes: int) -> None:
    """Nothing is written that could not be read back."""
    typed = is_transcript(as_path(path))
    size, parts = (text.count("\n"), 0) if typed else (nodes, json_brackets(text).count(b"["))
    if len(text.encode()) > MAX_FILE_BYTES or size > MAX_NODES or parts > MAX_JSON_PARTS:
        raise FileError(
            f"Cannot write {path}: a replay holds at most {MAX_NODES:,} nodes or lines, "
            f"{MAX_JSON_PARTS:,} objects and lists, and {MAX_FILE_BYTES:,} bytes."
        )


def store(tree: Tree, path: FilePath, text: str, *, whole: bool, overwrite: bool) -> None:
    """`text` is the `whole` tree or one variation. The first file of the whole becomes its own."""
    file = as_path(path)
    own = tree.source if tree.source and tree.source.is_at(file) else None
    if own and not whole:
        raise FileError(f"{path} holds the whole replay. Give a variation another name.")
    if own and not overwrite:
        tree.source = own.rewrite(text)
        return
    write_atomically(file, text.encode())
    if own or (whole and not tree.source and not is_transcript(file)):
        tree.source = Source.of(file, text)
