"""No string is missing: the source and each language's files agree."""

import json
import re
import tomllib
from collections import defaultdict

import pytest

from ghoulash_lab.language import LANGUAGES, translations
from tests.language.templates import PACKAGE, Found, read_python, read_script, survey

each_language = pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != "en"])


def entries(lang):
    for path in sorted((PACKAGE / "language" / lang).glob("*.toml")):
        for english, other in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield path.name, english, other


def refuse(heading, lines):
    if lines:
        pytest.fail("\n".join([heading, *lines]), pytrace=False)


def placeholders(template):
    return set(re.findall(r"\{[^{}]*\}", template))


@each_language
def test_every_template_is_translated(lang):
    lines = []
    for place, templates in survey().needed.items():
        if missing := [text for text in templates if text not in translations(lang)]:
            lines += [f"# {place}", *(f'{json.dumps(t, ensure_ascii=False)} = ""' for t in missing)]
    refuse(f"Add these to a file in ghoulash_lab/language/{lang}:", lines)


@each_language
def test_a_translation_keeps_the_placeholders(lang):
    wrong = [
        f"{file}: {english!r} = {other!r}"
        for file, english, other in entries(lang)
        if not other or placeholders(english) != placeholders(other)
    ]
    refuse("These are empty, or differ in their placeholders:", wrong)


@each_language
def test_no_entry_is_unused(lang):
    used = survey().allowed.union(*survey().needed.values())
    unused = [f"{file}: {english!r}" for file, english, _ in entries(lang) if english not in used]
    refuse("Nothing says these. Remove them, or wrap their English in marked():", unused)


@each_language
def test_a_template_in_two_files_has_one_translation(lang):
    versions = defaultdict(dict)
    for file, english, other in entries(lang):
        versions[english][file] = other
    split = [f"{text!r}: {by}" for text, by in versions.items() if len(set(by.values())) > 1]
    refuse("These disagree:", split)


def test_templates_are_whole_and_said_when_shown():
    refuse("These cannot be translated:", survey().misuses)


@pytest.mark.parametrize(
    "code",
    [
        "def f(n): return say(f'{n} wounds')",
        "def f(log, n): log.tell('Takes ' + n)",
        "TITLE = say('Wounds')",
        "def f(title=say('Wounds')): pass",
        "@functools.cache\ndef f(): return say('Wounds')",
    ],
)
def test_the_survey_notices_a_misuse(code):
    found = Found()
    read_python(f"from ghoulash_lab.language import say\n{code}", "x.py", found)
    assert len(found.misuses) == 1


def test_the_survey_finds_each_kind_of_template():
    found = Found()
    python = """from ghoulash_lab.language import counted, marked, say
A = marked("a")
def f(log, n):
    log.confide([0], "b" if n else "c", otherwise="d", e=counted(n, "e"))
"""
    read_python(python, "x.py", found)
    read_script('say("f", { g: say(`h`) })', "x.js", found)
    assert set().union(*found.needed.values()) == {"a", "b", "c", "d", "e", "es", "f"}
    assert len(found.misuses) == 1


def test_no_script_shows_english_that_is_not_said():
    """Anything in quotes that opens with a capitalised word, and is not the name of a key."""
    keys = "Escape|Enter|Tab|Home|End|Esc|Backspace|Delete|Shift|Control"
    unsaid = re.compile(rf"""(?<!say\()["`](?!(?:{keys})["`])[A-Z][a-z]+\b[^"`]*["`]""")
    lines = [
        f"{path.name}: {text}"
        for path in sorted((PACKAGE / "widgets" / "js").glob("*.js"))
        for text in unsaid.findall(
            re.sub(r"(?m)^ *//.*|(?<=say\()\s+", "", path.read_text("utf-8"))
        )
    ]
    refuse("Pass these through say():", lines)
