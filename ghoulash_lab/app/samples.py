"""The sample replays, with their names and notes in the language being spoken."""

import functools
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ghoulash_lab import language
from ghoulash_lab.errors import one_of
from ghoulash_lab.files import bundled, bundled_names, read_text
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.nodes import Bookmark, Comment, Note
from ghoulash_lab.replay.storage import SUFFIX, checked_record


def replay_names() -> list[str]:
    return bundled_names("replays", SUFFIX)


def sample(name: str) -> Replay:
    """With no file, as the visitor's notes go to a copy."""
    file = bundled("data") / "replays" / (one_of("replay", name, replay_names()) + SUFFIX)
    record, known = checked_record(read_text(file), file), translations(language.language())

    def said(english: str) -> str:
        return known.get(english, english)

    for node in record.nodes:
        node.notes[:] = [_reworded(note, said) for note in node.notes]
    return Replay(replace(record, names=tuple(map(said, record.names))))


def _reworded(note: Note, said: Callable[[str], str]) -> Note:
    if isinstance(note, Comment):
        return replace(note, text=said(note.text))
    return replace(note, label=said(note.label)) if isinstance(note, Bookmark) else note


@functools.cache
def translations(lang: str) -> dict[str, str]:
    file = Path(language.__file__).parent / lang / "replays" / "notes.toml"
    return {} if lang == "en" else tomllib.loads(read_text(file))
