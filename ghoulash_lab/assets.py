"""The script and stylesheet of a widget or an exported page, each as one string.

anywidget takes a single module, and keeps a widget alive for good if given a path. So modules are
joined here: each after those that it imports, less its `import` lines. They share one scope.
"""

import functools
import json
import re
from pathlib import Path

from ghoulash_lab.language import NUMBER_MARKS, language, translations
from ghoulash_lab.scene.theme import FONT, PALETTES

_FOLDER = Path(__file__).parent / "widgets" / "js"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_SAID = re.compile(r'\bsay\(\s*("(?:[^"\\]|\\.)*")')
_NO_WORDS = '{ lang: "en", words: {} }'
# The script is saved once for each widget in a notebook, so it goes without comments and indents.
_PADDING = re.compile(r"^ *(?://.*\n|/\*.*\*/\n|\n)|^ +", re.MULTILINE)


@functools.cache
def script(entry: str) -> str:
    modules: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in modules:
            source = (_FOLDER / name).read_text(encoding="utf-8")
            for needed in _IMPORT.findall(source):
                include(needed)
            modules[name] = _IMPORT.sub("", source)

    include(entry)
    return _PADDING.sub("", "".join(modules.values()))


def templates(source: str) -> list[str]:
    """The English that a script passes to `say`."""
    return [json.loads(literal) for literal in _SAID.findall(source)]


def spoken(source: str) -> str:
    """A script in the language being spoken. It carries only the words that it uses."""
    lang = language()
    if lang == "en":
        return source
    known = translations(lang)
    words = {english: known[english] for english in templates(source) if english in known}
    table = json.dumps({"lang": lang, "words": words, "marks": NUMBER_MARKS.get(lang)})
    return source.replace(_NO_WORDS, table.replace("<", "\\u003c"))


def classic_script(entry: str) -> str:
    """For a page on disk, where OBS will not load a module."""
    return f'"use strict";\n{{\n{_EXPORT.sub("", spoken(script(entry)))}}}'


@functools.cache
def stylesheet(*names: str) -> str:
    """The themes as CSS variables, the rules that all widgets share, and the named files."""
    themes = [
        f'.gl-root[data-theme="{theme}"]{{color-scheme:{theme};font-family:{FONT};'
        + "".join(f"--gl-{name}:{colour};" for name, colour in palette.items())
        + "}\n"
        for theme, palette in PALETTES.items()
    ]
    # Paper is white, whatever the screen is.
    themes.append("@media print{" + themes[0].replace('"light"', '"dark"') + "}\n")
    files = [(_FOLDER / name).read_text(encoding="utf-8") for name in ("base.css", *names)]
    return _PADDING.sub("", "".join(themes + files))
