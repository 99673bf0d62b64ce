"""Makes the site's files, and writes them to a folder.

All but `index.html`, `offline.js` and the pop-out window stand in folders that are named for their
contents. So a browser can keep them for good, and a page can never load a file of another build.
"""

import base64
import contextlib
import hashlib
import json
import os
import re
import shutil
import string
import zipfile
from collections.abc import Callable, Iterator
from html import escape
from io import BytesIO
from pathlib import Path

from ghoulash_lab import assets, catalog
from ghoulash_lab.app import archives, menu, pictures, runtime
from ghoulash_lab.app.archives import PACKAGE, Files
from ghoulash_lab.app.lessons import Lesson, read_lessons, rehearse
from ghoulash_lab.errors import FileError
from ghoulash_lab.files import AsProduct, bundled, reason_of, write
from ghoulash_lab.guide import how_to_play
from ghoulash_lab.language import LANGUAGES, say, speaking, translations
from ghoulash_lab.publish.feed import live_page
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.theme import FONT, PALETTES

PAGES = Path(__file__).parent / "pages"
INDEX, OFFLINE, FOLDER = "index.html", "offline.js", "ghoulash"
# An open window outlasts a build, so its address must too.
WINDOW = f"{FOLDER}/air.html"
OWN_NAMES = {"en": "English", "es": "Español"}

# By this the builder knows the two files that it may replace.
_MARK = b"Made by `ghoulash-lab site`"
_BUILD = re.compile(r"[0-9a-f]{16}")
# A host may have kept an index whose files are gone. A reload asks it for the new one.
_MEND = (
    'addEventListener("error", ({ target }) => target.id === "main" && '
    'performance.getEntriesByType("navigation")[0].type !== "reload" && location.reload(), true)'
)


def site(own_lessons: Path | None, lang: str, tell: Callable[[str], None]) -> Files:
    """Every file, by its path. `lang` is what visitors see first, and `tell` is given news."""
    lessons = read_lessons(own_lessons or bundled("notebooks") / "lessons")
    for lesson in lessons if own_lessons else ():
        rehearse(lesson)
        if lesson.files:
            tell(f"Published with {lesson.name}, for anyone to read: {', '.join(lesson.files)}")
    if runtime.missing():
        tell("Downloading Python for the browser (about 20 MB). This happens once.")
    fetched, package = runtime.fetch(), archives.package_files()

    def drawn() -> Files:
        tell("Building the app. This happens once for each release.")
        return dict([*_pictures(), *_guides()]) | {
            "python.bin": archives.python_pack(package, fetched)
        }

    source = package["ghoulash_lab/app/archives.py"] + package["ghoulash_lab/app/runtime.py"]
    parts = {
        "runtime": _cached("runtime", {"": source}, lambda: archives.runtime_files(fetched)),
        "package": _cached("package", package, drawn),
        "pages": _pages(lessons),
    }
    folders = {part: f"{FOLDER}/{_checksum(files)}/" for part, files in parts.items()}
    files = {folders[part] + name: held for part in parts for name, held in parts[part].items()}
    sizes = {name: len(held) for part in parts.values() for name, held in part.items()}
    index = _index(lessons, lang, folders, sizes)
    # Offline, their copies are shown, since those are sure to be of the same build as the rest.
    entries = {WINDOW: live_page(), INDEX: index}
    copies = {name: f"{FOLDER}/{_checksum(entries)}/{Path(name).name}" for name in entries}
    files |= {copies[name]: held for name, held in entries.items()}
    listed = json.dumps({"copies": copies, "files": [*files]})
    offline = (
        (PAGES / OFFLINE).read_text(encoding="utf-8").replace("BUILD = {}", f"BUILD = {listed}")
    )
    # GitHub Pages would otherwise run the files through Jekyll. The index goes last.
    return files | {".nojekyll": b"", OFFLINE: offline.encode()} | entries


def _checksum(files: Files) -> str:
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return hashlib.sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()[:16]


def _cached(part: str, sources: Files, make: Callable[[], Files]) -> Files:
    """The latest build of a part is kept, with the checksum of what it was made from."""
    file, checksum = runtime.cache_folder() / f"{part}.zip", _checksum(sources).encode()
    with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(file) as kept:
        if kept.comment == checksum:
            return {name: kept.read(name) for name in kept.namelist()}
    files, made = make(), BytesIO()
    with zipfile.ZipFile(made, "w") as archive:
        archive.comment = checksum
        for name, content in files.items():
            archive.writestr(name, content)
    with contextlib.suppress(FileError):  # the next build just takes longer
        write(file, made.getvalue(), AsProduct((".zip",)))
    return files


def _pictures() -> Iterator[tuple[str, bytes]]:
    for lang in LANGUAGES:
        with speaking(lang):
            for kind, cards in menu.cards().items():
                for name in cards:
                    for theme in PALETTES:
                        picture = pictures.picture(kind, name, theme)
                        yield f"{lang}/{kind}-{name}-{theme}.svg", picture.encode()


def _guides() -> Iterator[tuple[str, bytes]]:
    for lang in LANGUAGES:
        for name in catalog.list_games():
            yield (
                f"{lang}/rules-{name}.json",
                json.dumps(how_to_play(name, lang=lang).html).encode(),
            )


def _scripts() -> Files:
    paths = [*sorted(PAGES.glob("*.js")), PACKAGE / "widgets" / "js" / "dom.js"]
    return {path.name: path.read_bytes() for path in paths if path.name != OFFLINE}


def _pages(lessons: list[Lesson]) -> Files:
    light, dark = (
        "".join(f"--app-{name}:{colour};" for name, colour in PALETTES[theme].items())
        for theme in ("light", "dark")
    )
    style = (
        f":root{{color-scheme:light dark;--app-font:{FONT};{light}}}\n"
        f"@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}}}\n"
    ).encode() + b"".join(sheet.read_bytes() for sheet in sorted(PAGES.glob("*.css")))
    files = _scripts() | {"app.css": style, "logo.svg": pictures.logo().encode()}
    for number, lesson in enumerate(lessons):
        beside = {name: base64.b64encode(held).decode() for name, held in lesson.files.items()}
        for lang in LANGUAGES:
            with speaking(lang):
                page = lesson.page() | {"files": beside}
            files[f"{lang}/lesson-{number}.json"] = json.dumps(page).encode()
    return files


def _spoken(lang: str, lessons: list[Lesson]) -> Json:
    said = assets.templates(b"".join(_scripts().values()).decode())
    known = {} if lang == "en" else translations(lang)
    with speaking(lang):
        pages = [lesson.page() for lesson in lessons]
        taught = {
            lesson.name: {"title": page["title"], "line": page["line"], "file": f"lesson-{n}.json"}
            for n, (lesson, page) in enumerate(zip(lessons, pages, strict=True))
        }
        return {
            "name": OWN_NAMES[lang],
            "words": {english: known[english] for english in said if english in known},
            "menu": menu.cards() | {"lesson": taught},
        }


def _index(
    lessons: list[Lesson], lang: str, folders: dict[str, str], sizes: dict[str, int]
) -> bytes:
    about = {
        "lang": lang,
        "folders": folders,
        "window": WINDOW,
        "libraries": list(runtime.ON_DEMAND),
        "sizes": {name: size for name, size in sizes.items() if name.endswith((".bin", ".zip"))},
        "languages": {each: _spoken(each, lessons) for each in LANGUAGES},
    }
    first = (name for name in _scripts() if name not in ("worker.js", "painter.js"))
    with speaking(lang):
        words = {
            "intro": escape(say("Play the game. Work out the odds.")),
            "needs": escape(
                say("This page needs JavaScript, and must be opened from a web address.")
            ),
        }
    page = string.Template((PAGES / INDEX).read_text(encoding="utf-8")).substitute(
        words,
        lang=lang,
        pages=folders["pages"],
        mend=_MEND,
        mend_hash=base64.b64encode(hashlib.sha256(_MEND.encode()).digest()).decode(),
        preloads="\n".join(
            f'<link rel="modulepreload" href="{folders["pages"]}{name}">' for name in first
        ),
        site=json.dumps(about).replace("<", "\\u003c"),
    )
    return page.encode()


def check_folder(folder: Path) -> None:
    """Refuse, ahead of the work, a folder where something would be lost or given away."""
    try:
        for notes in (folder / "teacher", folder / "lessons" / "teacher"):
            if notes.is_dir():
                raise FileError(f"{notes} holds the teacher's notes. Name another folder.")
        for file in (folder / INDEX, folder / OFFLINE):
            if os.path.lexists(file) and _MARK not in file.read_bytes():
                raise FileError(f"{file} is not from Ghoulash Lab. Name another folder.")
        if os.path.lexists(folder) and not folder.is_dir():
            raise FileError(f"{folder} is not a folder. Move it, or name another.")
    except OSError as error:
        raise FileError(f"Cannot write the site to {folder}: {reason_of(error)}.") from None


def write_site(files: Files, folder: Path) -> None:
    """An earlier build works until the new one is whole. Other files are left alone."""
    check_folder(folder)
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write(folder / name, content, AsProduct((Path(name).name.casefold(),)))
        ours = {name.split("/")[1] for name in files if "/" in name}
        for old in (folder / FOLDER).iterdir():
            if _BUILD.fullmatch(old.name) and old.name not in ours:
                shutil.rmtree(old)
    except OSError as error:
        raise FileError(f"Cannot write the site to {folder}: {reason_of(error)}.") from None
