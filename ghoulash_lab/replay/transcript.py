"""A game as text, one action a line. docs/formats/transcript.md describes it."""

import contextlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import OutcomeNeededError
from ghoulash_lab.engine.facts import Source, Value
from ghoulash_lab.engine.log import Line
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer, default_names
from ghoulash_lab.errors import GhoulashError, IllegalActionError
from ghoulash_lab.language import either, marked
from ghoulash_lab.replay.nodes import Arrow, Bookmark, Comment, Mark, Node, Note, fit_for, in_order
from ghoulash_lab.replay.steps import Told, tell, unknown_form, walk

VERSION = 1
HEADINGS = ("version", "game", "revision", "players", "option", "names", "deal", "excerpt")
NOTE_WORDS = ("comment", "mark", "arrow", "ring", "bookmark", "time", "fresh")
WHAT_IF = "# What if: the game did not go this way"

# Where the remarks begin, so that they stand in a column.
_REMARK_COLUMN = 44
_PLAIN_NAME = re.compile(r"[^\W\d]\w*(?:[ '’-]\w+)*")


def write_transcript(
    game: AnyGame,
    names: Sequence[str],
    line: Sequence[Node],
    viewer: Viewer,
    steps: range,
    fork: int | None = None,
) -> str:
    """A what-if leaves the game that was played at its `fork`."""
    line = line[: steps.stop]
    told = line if viewer == ALL else retell(game, line, viewer)
    labels = [_label(names, seat) for seat in range(game.players)]
    rows = [f"# {_one_line(game.title)}, {_whose(names, viewer)}.", *_header(game, names)]
    if fork is not None:
        rows.insert(1, f"{WHAT_IF} from step {fork} on.")
    if steps.start > 1:
        rows.append(f"excerpt: steps {steps.start} to {steps.stop - 1}")
    first = steps.start if steps.start > 1 else 0
    times = in_order(node.time for node in line)
    story = enumerate(zip(line, told, walk(game, line), strict=True))
    for step, (node, seen, (_, log)) in islice(story, first, None):
        if seen and seen.seat is None:
            rows += [*(f"deal: {outcome}" for outcome in _worth_writing(seen.chance)), ""]
        elif seen and seen.seat is not None:
            if seen.fresh:
                rows.append(f"fresh{_audience(seen.fresh.view)}: {seen.fresh.seed}")
            parts = [f"{step}. {labels[seen.seat]}: {seen.action}", *_worth_writing(seen.chance)]
            remark = _one_line(" ".join(said.text for said in log.lines(viewer, names)))
            row = " | ".join(parts)
            rows.append(f"{row:<{_REMARK_COLUMN}} # {remark}" if remark else row)
        rows += [f"    {_note(note)}" for note in node.notes if fit_for(note, viewer)]
        if seen and step in times:
            rows.append(f"    time: {times[step]}")
    return "\n".join(rows) + "\n"


def _whose(names: Sequence[str], viewer: Viewer) -> str:
    if isinstance(viewer, int):
        return f"as {_one_line(names[viewer])} saw it"
    return "with every secret" if viewer == ALL else "as the public saw it"


def _header(game: AnyGame, names: Sequence[str]) -> Iterator[str]:
    yield f"game: {game.id}"
    yield f"revision: {game.revision}"
    for name, value in _changed_options(game).items():
        yield f"players: {value}" if name == "players" else f"option {name}: {_json(value)}"
    if tuple(names) != default_names(game.players):
        plain = all(map(_PLAIN_NAME.fullmatch, names))
        yield f"names: {', '.join(names) if plain else _json(list(names))}"


def _changed_options(game: AnyGame) -> dict[str, Value]:
    usual = catalog.as_of(game.id, game.revision)
    changed = {name: f.value for name, f in game.facts.items() if usual.facts.get(name) != f}
    # Data that an option names, such as a bundled map's drawing, follows from that option.
    for name in [name for name, value in changed.items() if isinstance(value, tuple)]:
        fewer = {other: value for other, value in changed.items() if other != name}
        with contextlib.suppress(GhoulashError):
            if usual.overridden(fewer, Source("the transcript", {})).facts == game.facts:
                changed = fewer
    return changed


def _label(names: Sequence[str], seat: int) -> str:
    name = names[seat]
    taken = name.split()[0].casefold() in (*HEADINGS, *NOTE_WORDS, "player")
    return name if _PLAIN_NAME.fullmatch(name) and not taken else f"Player {seat + 1}"


def _worth_writing(outcomes: Sequence[str]) -> list[str]:
    """An unknown outcome is left out, unless it holds the place of a known one of its kind."""
    kept: list[str] = []
    for outcome in reversed(outcomes):
        purpose, _, what = outcome.partition(": ")
        if what != "?" or any(later.startswith(f"{purpose}: ") for later in kept):
            kept.append(outcome)
    return kept[::-1]


def _note(note: Note) -> str:
    match note:
        case Comment(text, view):
            return f"comment{_audience(view)}: {_text(text)}"
        case Bookmark(label, view):
            return f"bookmark{_audience(view)}: {_text(label)}"
        case Mark(verdict, view):
            return f"mark{_audience(view)}: {verdict}"
        case Arrow(start, end, view) if start == end:
            return f"ring{_audience(view)}: {_text(start)}"
    return f"arrow{_audience(note.view)}: {_text(f'{note.start} > {note.end}')}"


def _audience(view: Viewer) -> str:
    if isinstance(view, int):
        return f" (player {view + 1})"
    return "" if view == PUBLIC else " (all)"


def _text(text: str) -> str:
    """As it is, unless it would not read back the same."""
    safe = text.isprintable() and text == text.strip() and not text.startswith('"')
    return text if safe else _json(text)


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x85\u2028\u2029]", lambda odd: f"\\u{ord(odd[0]):04x}", text)


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def retell(game: AnyGame, line: Sequence[Node], viewer: Viewer) -> Iterator[Node | None]:
    """Each node as the viewer saw it. None stands for one that a later node sums up.

    Secrets stay out because the game is played again with nothing dealt, and told only what it
    takes to look the same in public.
    """
    names, table = default_names(game.players), None
    # A fresh deal for someone else may have changed this viewer's own secrets.
    if any(node.fresh and node.fresh.view != viewer for node in line):
        viewer = PUBLIC
    for step, (node, (state, log)) in enumerate(zip(line, walk(game, line), strict=True)):
        public, heard = game.view(state, PUBLIC), log.lines(PUBLIC, names)
        if table is None:
            told = tell(game, None, "", _open_deal(game, node.chance, public))
        else:
            veiled = None if node.seat == viewer else unknown_form(game, table, node.action)
            ways = _ways(game, table, replace(node, action=veiled or node.action), (), heard)
            fitting = _best(game, (w for w in ways if w.log.lines(PUBLIC, names) == heard), public)
            if not fitting and veiled and not heard:
                yield None
                continue
            if not fitting:
                raise IllegalActionError(
                    marked(
                        "Step {step} cannot be written without a secret. {mend}",
                        step=step,
                        mend=either(
                            "Use view='all'.", marked("Export it with every secret shown.")
                        ),
                    )
                )
            told = fitting
        table = told.state
        yield replace(node, action=told.action, chance=told.chance, fresh=None)


def _best(game: AnyGame, ways: Iterable[Told], public: View) -> Told | None:
    """Where two outcomes are worded alike, the first that also looks right."""
    first = None
    for way in ways:
        if game.view(way.state, PUBLIC) == public:
            return way
        first = first or way
    return first


def _ways(
    game: AnyGame, table: Any, node: Node, seen: tuple[str, ...], heard: list[Line]
) -> Iterator[Told]:
    """The action, with each thing that could come to light while its story fits what was heard."""
    try:
        told = tell(game, table, node.action, seen, node.seat)
    except OutcomeNeededError as needed:
        so_far = needed.log.lines(PUBLIC, default_names(game.players)) if needed.log else []
        if so_far == heard[: len(so_far)]:
            for choice in needed.choices:
                yield from _ways(game, table, node, (*seen, f"{needed.purpose}: {choice}"), heard)
    else:
        yield told


def _open_deal(game: AnyGame, deal: Sequence[str], public: View) -> list[str]:
    """Only as much of the deal as shows."""
    outcomes = list(deal)

    def adopt(index: int, purpose: str, items: list[str]) -> bool:
        trial = [*outcomes[:index], f"{purpose}: {', '.join(items)}", *outcomes[index + 1 :]]
        try:
            same = game.view(tell(game, None, "", trial).state, PUBLIC) == public
        except GhoulashError:
            return False
        if same:
            outcomes[:] = trial
        return bool(same)

    for index, outcome in enumerate(deal):
        purpose, _, listed = outcome.partition(": ")
        if adopt(index, purpose, ["?"]):
            continue
        items = listed.split(", ")
        for place in range(len(items)):
            if adopt(index, purpose, masked := [*items[:place], "?", *items[place + 1 :]]):
                items = masked
        # Items that must be named, but whose order does not show, go in order of name.
        for place in range(len(items)):
            if adopt(index, purpose, items[:place] + sorted(items[place:])):
                break
    return outcomes
