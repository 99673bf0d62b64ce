"""Pages to print: one HTML file with no script, which fetches nothing."""

import functools
from collections.abc import Iterator
from html import escape
from pathlib import Path

from ghoulash_lab.errors import FileError
from ghoulash_lab.files import AsProduct, FilePath, as_path, write
from ghoulash_lab.language import language, speaking

ENDINGS = (".html", ".htm")


class Markup(str):
    """HTML that is already safe."""


def tag(name: str, *children: object) -> Markup:
    """An element, as in `tag("p.rules", text)`. Any child that is not `Markup` stays text."""
    element, *classes = name.split(".")
    named = " ".join(f"sheet-{each}" for each in classes)
    inside = "".join(c if isinstance(c, Markup) else escape(str(c)) for c in children)
    opening = f'{element} class="{named}"' if classes else element
    return Markup(f"<{opening}>{inside}</{element}>")


@functools.cache
def _stylesheet() -> str:
    return Path(__file__).with_name("print.css").read_text(encoding="utf-8")


class Printable:
    """A notebook shows the first page. `save` writes them all."""

    def __init__(self, *inputs: FilePath) -> None:
        self._lang = language()
        self._inputs = inputs

    def _title(self) -> str:
        raise NotImplementedError

    def _pages(self) -> Iterator[Markup]:
        raise NotImplementedError

    def _on_screen(self) -> str:
        return next(self._pages())

    def save(self, path: FilePath) -> Path:
        """Write an HTML file. Open it in a browser to print it, on A4 or Letter."""
        if as_path(path).suffix.casefold() not in ENDINGS:
            raise FileError(f"{path} must end in .html. For a PDF, print that from a browser.")
        with speaking(self._lang):
            document = (
                f'<!doctype html>\n<html lang="{self._lang}"><head><meta charset="utf-8">'
                f"{tag('title', self._title())}\n<style>@page{{margin:12mm}}body{{margin:0}}\n"
                f"{_stylesheet()}</style></head><body>\n"
            ) + "\n".join([*self._pages(), "</body></html>\n"])
        return write(path, document.encode(), AsProduct(ENDINGS, self._inputs))

    def _repr_html_(self) -> str:
        with speaking(self._lang):
            return _styled(self._on_screen())

    def __html__(self) -> str:
        """Every page, to put inside another."""
        with speaking(self._lang):
            return _styled("".join(self._pages()))


def _styled(pages: str) -> str:
    return (
        f'<div class="sheet-pages tex2jax_ignore mathjax_ignore" lang="{language()}">'
        f"<style>{_stylesheet()}</style>{pages}</div>"
    )
