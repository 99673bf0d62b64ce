import re

import pytest

from ghoulash_lab.app.samples import replay_names, sample, translations
from ghoulash_lab.language import LANGUAGES, speaking
from ghoulash_lab.replay.nodes import Bookmark, Comment


def words():
    found = set()
    for replay in map(sample, replay_names()):
        notes = [note for node in replay.record.nodes for note in node.notes]
        found |= {note.text for note in notes if isinstance(note, Comment)}
        found |= {note.label for note in notes if isinstance(note, Bookmark)}
        found |= set(replay.names)
    return found


@pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != "en"])
def test_every_name_and_note_is_translated(lang):
    assert words() == translations(lang).keys()
    with speaking(lang):
        assert words() == set(translations(lang).values())


def test_no_note_asks_for_a_keyboard_or_a_mouse():
    assert not [text for text in words() if re.search(r"(?i)\b(press|click)\b", text)]
