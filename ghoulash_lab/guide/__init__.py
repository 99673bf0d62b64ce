"""A game's How to play page, as HTML with no script. Each game words its own, from its options."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import AnyGame, Stage, View
from ghoulash_lab.errors import FileError, known_keywords, one_of
from ghoulash_lab.files import AsProduct, FilePath, as_path, write
from ghoulash_lab.language import again, cached_by_language, language, marked, say, speaking
from ghoulash_lab.match import Match
from ghoulash_lab.provenance import LABELS, Provenance
from ghoulash_lab.scene.guide import Line, Picture, Section, capital
from ghoulash_lab.scene.model import Scene
from ghoulash_lab.scene.svg import escaped
from ghoulash_lab.scene.theme import FONT, PALETTES

ENDINGS = (".html", ".htm")
# The pictures come from a sample game. With a seed that people use, they would spoil a real one.
SAMPLE_SEED = 820_113_572
MOST_STEPS = 500
LONGEST_HEADING = 70

_MEANINGS = {
    Provenance.STAND_IN: marked(
        "Has a rule or a number that we made up, where we have no printed one."
    ),
    Provenance.INFERRED: marked("Our reading, where the rulebook does not say."),
    Provenance.YOURS: marked("Comes from this game’s own options or file."),
}
_GRAPH = marked(
    "Each player’s chance to win, step by step. It is a computer’s estimate, from what this view "
    "can see."
)
_VERDICTS = marked(
    "In a replay, a numbered pin is a turning point. The marks ?!, ? and ?? are ever worse "
    "choices, and ! is a very good one. Luck is any change that no choice explains."
)
_RESTS_ON = marked(
    "Some of the games’ rules, maps and cards are lost to us. This line lists the settings of "
    "this game that do not come from a rulebook."
)
_OVERRULED = marked("This game has house rules, listed under the board. They overrule this.")
# The keys of what is not in the picture.
BESIDE = ("prompt", "hint", "graph", "assumptions")


@dataclass(frozen=True, slots=True, repr=False)
class Guide:
    """A How to play page. A notebook shows it."""

    title: str
    lang: str
    html: str

    def save(self, path: FilePath) -> Path:
        """Write it as one HTML file, which works offline."""
        if as_path(path).suffix.casefold() not in ENDINGS:
            raise FileError(f"{path} must end in .html. For a PDF, print that from a browser.")
        document = (
            f'<!doctype html>\n<html lang="{self.lang}"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width,initial-scale=1">'
            f"<title>{escaped(self.title)}</title>"
            "<style>:root{color-scheme:light dark}body{margin:0}</style></head>"
            f"<body>{self.html}</body></html>\n"
        )
        return write(path, document.encode(), AsProduct(ENDINGS, ()))

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"Guide({self.title!r})"


@known_keywords
def how_to_play(
    game: catalog.GameLike = "house-hunter", *, theme: str = "auto", lang: str = "en"
) -> Guide:
    """A page that teaches a game, with the numbers, cards and house rules of its options.

    Args:
        game: An id, a `.toml` file, or a game from `gl.game`.
        theme: "light", "dark", or "auto" to follow the notebook or the browser.
        lang: "en" or "es".
    """
    rules, theme = catalog.game(game), one_of("theme", theme, ("auto", *PALETTES))
    with speaking(lang):
        title = str(say("{game} · How to play", game=rules.title))
        return Guide(title, language(), _page(rules, theme, f"<h2>{escaped(title)}</h2>"))


def on_the_board(game: AnyGame) -> str:
    """The same in the language being spoken, with no title, and in the board's colours."""
    return _page(game, "board", "")


def explanation(view: View, stage: Stage[Any], keys: Sequence[str]) -> tuple[str, str]:
    """The first of the keys that the game can explain, and its words as HTML."""
    game = view.game
    drawn = {sprite.key: sprite for sprite in game.drawing.draw(view, stage).sprites}
    for key in keys:
        if lines := lines_on(view, stage, key) if key in (*drawn, *BESIDE) else []:
            # What a screen reader is told is also the plainest account of this very thing.
            label = drawn[key].label if key in drawn and not lines[0].title else ""
            heading = f"<b>{escaped(capital(label))}</b>" * (0 < len(label) <= LONGEST_HEADING)
            # The line about the marks needs their meanings, and carries none itself.
            shown = [lines[0]._replace(options="")] if key == "assumptions" else lines
            items = "".join(_line(game, line) for line in shown)
            caveat = [say(_OVERRULED)] if game.drawing.house_rules else []
            return key, f"{heading}<ul>{items}</ul>{_footer(game, lines, *caveat)}"
    return "", ""


def lines_on(view: View, stage: Stage[Any], key: str) -> list[Line]:
    """For a sprite that is drawn, or for something `BESIDE` the picture."""
    if key == "graph":
        return [Line(say(_GRAPH)), Line(say(_VERDICTS))]
    if key == "assumptions":
        return [Line(say(_RESTS_ON), "*")]
    topics, lines = _by_topic(view.game), list[Line]()
    for entry in view.game.drawing.explain(view, stage, key):
        lines += topics.get(entry, ()) if isinstance(entry, str) else [entry]
    return list(dict.fromkeys(lines))


@cached_by_language(16)
def _by_topic(game: AnyGame) -> dict[str, list[Line]]:
    topics: dict[str, list[Line]] = {}
    for section in game.drawing.guide(lambda is_wanted: None):
        for line in section.lines:
            for topic in f"{section.about} {line.about}".split():
                topics.setdefault(topic, []).append(line)
    return topics


def _page(game: AnyGame, theme: str, heading: str) -> str:
    return (
        f'<div class="gl-guide tex2jax_ignore mathjax_ignore" data-theme="{theme}" '
        f'lang="{language()}"><style>{_stylesheet()}</style>{heading}{_body(game)}</div>'
    )


@functools.cache
def _stylesheet() -> str:
    light, dark = (
        f"color-scheme:{theme};" + "".join(f"--gl-{name}:{ink};" for name, ink in palette.items())
        for theme, palette in PALETTES.items()
    )
    auto = ".gl-guide[data-theme=auto]"
    return (
        f"{auto}{{{light}}}@media(prefers-color-scheme:dark){{{auto}{{{dark}}}}}"
        f".gl-guide[data-theme=light],[data-jp-theme-light=true] {auto}{{{light}}}"
        f".gl-guide[data-theme=dark],[data-jp-theme-light=false] {auto}{{{dark}}}"
        f".gl-guide{{font-family:{FONT}}}"
        + Path(__file__).with_name("guide.css").read_text(encoding="utf-8")
    )


@cached_by_language(16)
def _body(game: AnyGame) -> str:
    sections = [each for each in _sections(game) if each.lines]
    lines = [line for each in sections for line in each.lines]
    credit = say("This guide is unofficial. An AI model wrote it, in its own words.")
    return "".join(_section(game, each) for each in sections) + _footer(game, lines, credit)


def _footer(game: AnyGame, lines: Sequence[Line], *more: str) -> str:
    """What the marks on those lines mean."""
    used = {mark for line in lines for mark in _marks(game, line)}
    notes = [f"{_tag(mark)} {escaped(say(_MEANINGS[mark]))}" for mark in _MEANINGS if mark in used]
    return f"<footer>{''.join(f'<p>{note}</p>' for note in (*notes, *map(escaped, more)))}</footer>"


def _sections(game: AnyGame) -> Iterator[Section]:
    drawing = game.drawing
    first, *rest = [*drawing.guide(_Sample(game).glimpse)] or [Section("", ())]
    yield first
    # They overrule what follows, so they are read before it.
    added = (f"{capital(again(rule))}." for rule in drawing.house_rules)
    yield Section(say("House rules"), [Line(rule, ruling=Provenance.YOURS) for rule in added])
    yield from rest
    guesses = [Line(str(guess)) for guess in game.assumptions]
    yield Section(say("What is not as printed"), guesses, is_folded=True)


class _Sample:
    """A game between bots, which is played only as far as the pictures need."""

    def __init__(self, game: AnyGame) -> None:
        self._match = Match(game, seed=SAMPLE_SEED)
        self._views = [self._match.view()]

    def glimpse(self, is_wanted: Callable[[View], bool]) -> Scene | None:
        view, match = next(filter(is_wanted, self._so_on()), None), self._match
        return match.game.drawing.draw(view, Stage(match.names)) if view else None

    def _so_on(self) -> Iterator[View]:
        yield from self._views
        match = self._match
        while match.actor is not None and match.step < MOST_STEPS:
            match.play(match.ask("greedy"))
            self._views.append(match.view())
            yield self._views[-1]


def _section(game: AnyGame, section: Section) -> str:
    kind = "ol" if section.is_numbered else "ul"
    lines = "".join(_line(game, line) for line in section.lines)
    figure = f"<figure>{_svg(section.picture)}</figure>" if section.picture else ""
    return (
        f"<details{'' if section.is_folded else ' open'}><summary>{escaped(section.title)}"
        f"</summary><div><{kind}>{lines}</{kind}>{figure}</div></details>"
    )


def _line(game: AnyGame, line: Line) -> str:
    title = f"<b>{escaped(line.title)}</b>" if line.title else ""
    words = " ".join([escaped(line.text), *map(_tag, _marks(game, line))])
    if line.picture:
        return f'<li class="gl-pictured">{_svg(line.picture)}<p>{title}{words}</p></li>'
    return f"<li>{title}{words}</li>"


def _marks(game: AnyGame, line: Line) -> list[Provenance]:
    guesses = game.facts.assumptions(*line.options.split()) if line.options else ()
    found = {line.ruling, *(guess.provenance for guess in guesses)}
    return [mark for mark in _MEANINGS if mark in found]


def _tag(mark: Provenance) -> str:
    return f'<small class="gl-{mark}">{escaped(say(LABELS[mark]))}</small>'


def _svg(picture: Picture) -> str:
    """The words beside it say all that it shows."""
    left, top, right, bottom = picture.box
    width, height = right - left, bottom - top
    return (
        f'<svg viewBox="{left:g} {top:g} {width:g} {height:g}" width="{width:g}" '
        f'stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">{picture.markup}</svg>'
    )
