"""The `.ghoul.json` file. docs/formats/replay.md describes it for other programs."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from ghoulash_lab import catalog
from ghoulash_lab.engine.facts import Fact, Facts, as_value, refuse_too_many
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import PUBLIC, as_viewer
from ghoulash_lab.errors import (
    MAX_TEXT,
    FileError,
    GhoulashError,
    one_of,
    shown,
    suggest,
    switch,
    whole_number,
)
from ghoulash_lab.files import check_known, parse_json, release
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.replay.nodes import (
    ANALYSTS,
    MAX_LABEL,
    PLACES,
    VERDICT_NAMES,
    VERDICTS,
    Analysed,
    Appraisal,
    Arrow,
    Bookmark,
    Comment,
    Fresh,
    Judgement,
    Mark,
    Node,
    Note,
    Outlook,
    Time,
    checked_names,
    checked_seconds,
    checked_text,
)
from ghoulash_lab.replay.steps import dealt_afresh, outcome, walk

FORMAT = "ghoulash-replay"
VERSION = 1
MAX_NODES = 200_000
_ROUNDING = 0.001

_NOTE_FIELDS: dict[str, type[Note]] = {
    "comments": Comment,
    "marks": Mark,
    "arrows": Arrow,
    "bookmarks": Bookmark,
}
_OF_ACTIONS = ("fresh", "variation")
_json = json.JSONEncoder(ensure_ascii=False).encode

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Record:
    game: AnyGame
    names: tuple[str, ...]
    seed: int | None
    nodes: list[Node]
    # Who played at a board: a bot's name for each seat, or None for a person.
    bots: tuple[str | None, ...] | None = None


def dumps(record: Record) -> str:
    """One option and one node to a line, so that the file reads and diffs well."""
    game = record.game
    header = {
        "format": FORMAT,
        "version": VERSION,
        "release": release(),
        "game": game.id,
        "revision": game.revision,
        "names": record.names,
        "seed": record.seed,
    } | ({"bots": record.bots} if record.bots else {})
    lines = [f" {_json(key)}: {_json(value)}," for key, value in header.items()]
    options = [f"  {_json(name)}: {_json(fact_json(fact))}" for name, fact in game.facts.items()]
    nodes = [f"  {_json(_node_json(node))}" for node in record.nodes]
    lines += [' "options": {', ",\n".join(options), " },", ' "nodes": [', ",\n".join(nodes), " ]"]
    return "\n".join(["{", *lines, "}\n"])


def fact_json(fact: Fact) -> dict[str, Any]:
    extras = {"wording": fact.wording, "plausible": fact.plausible}
    return {"value": fact.value, "provenance": fact.provenance} | {
        key: value for key, value in extras.items() if value
    }


def _node_json(node: Node) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if node.parent is not None:
        entry = {"parent": node.parent, "seat": node.seat, "action": node.action}
    if node.aside:
        entry["variation"] = True
    if node.fresh:
        entry["fresh"] = asdict(node.fresh)
    if node.chance:
        entry["chance"] = node.chance
    if node.time.seconds is not None:
        entry["time"] = node.time.seconds
    for key, kind in _NOTE_FIELDS.items() if node.notes else ():
        if notes := [asdict(note) for note in node.notes if isinstance(note, kind)]:
            entry[key] = notes
    if node.analysed.appraisal:
        entry["analysis"] = _appraisal_json(node.analysed.appraisal)
    return entry


def parsed(text: str) -> dict[str, Any]:
    """A replay's JSON, in a version that this release knows."""
    document = parse_json(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FileError(
            marked('it is not a replay, which starts with "format": "{format}".', format=FORMAT)
        )
    check_known("version", document.get("version"), VERSION)
    return document


def read_record(document: dict[str, Any]) -> Record:
    """The file's content, checked for shape. Whether its actions are legal is `walk`'s to say."""
    required = ("format", "version", "game", "revision", "names", "options", "nodes")
    checked_fields(marked("the header"), document, required, ("release", "seed", "bots"))
    game = read_game(document)
    entries = _typed("nodes", document["nodes"], list)
    whole_number(marked("The number of nodes"), len(entries), 1, MAX_NODES)
    seed = document.get("seed")
    return Record(
        game,
        checked_names(document["names"], game.players),
        None if seed is None else whole_number("seed", seed),
        [_read_node(index, entry, game.players) for index, entry in enumerate(entries)],
        _read_bots(document["bots"], game.players) if "bots" in document else None,
    )


def _read_bots(entry: object, players: int) -> tuple[str | None, ...]:
    bots = _typed("bots", entry, list)
    whole_number(marked("The length of 'bots'"), len(bots), players, players)
    return tuple(
        bot if bot is None else checked_text(marked("A bot"), bot, MAX_LABEL) for bot in bots
    )


def read_game(document: dict[str, Any]) -> AnyGame:
    """The game of a stored replay or study, which may be older than some of today's options."""
    game_id = one_of("game", document["game"], catalog.list_games())
    rules = catalog.rules_of(game_id)
    revision = check_known("revision", document["revision"], rules.latest_revision)
    options = _typed("options", document["options"], dict)
    refuse_too_many(len(options))
    facts = Facts(_read_fact(name, entry) for name, entry in options.items())
    today = catalog.game(game_id).facts
    today.refuse_strangers(facts, owner=game_id, may_add=rules.may_add)
    return rules(game_id, facts.brought_up_to(today), revision)


def _read_fact(name: str, entry: object) -> Fact:
    place = marked("the option {name}", name=shown(name))
    fields = checked_fields(place, entry, ("value", "provenance"), ("wording", "plausible"))
    plausible = None
    if "plausible" in fields:
        ends = [_typed(place, end, int) for end in _typed(place, fields["plausible"], list)]
        whole_number(marked("The length of 'plausible' in {place}", place=place), len(ends), 2, 2)
        plausible = ends[0], ends[1]
    wording = _typed(place, fields.get("wording", ""), str)
    return Fact(
        checked_text(marked("An option's name"), name, MAX_TEXT),
        as_value(place, fields["value"]),
        Provenance(
            one_of(
                marked("provenance (of {place})", place=place),
                fields["provenance"],
                map(str, Provenance),
            )
        ),
        wording and checked_text(marked("The wording of {place}", place=place), wording, MAX_TEXT),
        plausible,
    )


def _read_node(index: int, entry: object, players: int) -> Node:
    try:
        required = ("parent", "seat", "action") if index else ()
        optional = ("chance", "time", "analysis", *_NOTE_FIELDS, *(_OF_ACTIONS if index else ()))
        fields = checked_fields("it", entry, required, optional)
        outcomes = _typed("chance", fields.get("chance", []), list)
        chance = tuple(_typed(marked("a chance outcome"), outcome, str) for outcome in outcomes)
        notes = [
            _read_note(kind, note, players)
            for key, kind in _NOTE_FIELDS.items()
            for note in _typed(key, fields.get(key, []), list)
        ]
        time = Time(checked_seconds(fields["time"]) if "time" in fields else None)
        seat = whole_number("seat", fields["seat"], 0, players - 1) if index else None
        analysed = Analysed()
        if "analysis" in fields:
            analysed.appraisal = _read_appraisal(fields["analysis"], players, seat)
        if not index:
            return Node(None, None, "", chance, notes, time, analysed=analysed)
        return Node(
            whole_number("parent", fields["parent"], 0, index - 1),
            seat,
            _typed("action", fields["action"], str),
            chance,
            notes,
            time,
            _read_fresh(fields["fresh"], players) if "fresh" in fields else None,
            aside=switch("variation", fields.get("variation", False)),
            analysed=analysed,
        )
    except GhoulashError as error:
        raise FileError(marked("node {index}: {error}", index=index, error=str(error))) from None


def _read_fresh(entry: object, players: int) -> Fresh:
    fields = checked_fields("'fresh'", entry, ("view", "seed"))
    return Fresh(as_viewer(fields["view"], players), whole_number("seed", fields["seed"]))


def _read_note(kind: type[Note], entry: object, players: int) -> Note:
    fields = checked_fields(marked("a note"), entry, kind.__match_args__)
    view = as_viewer(fields["view"], players)
    if kind is Comment:
        return Comment(checked_text(marked("A comment"), fields["text"], MAX_TEXT), view)
    if kind is Bookmark:
        return Bookmark(checked_text(marked("A bookmark"), fields["label"], MAX_LABEL), view)
    if kind is Mark:
        return Mark(one_of("verdict", fields["verdict"], VERDICTS), view)
    start, end = (
        checked_text(marked("A place"), fields[key], MAX_TEXT) for key in ("start", "end")
    )
    return Arrow(start, end, view)


def checked_fields(
    place: str, entry: object, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Any]:
    fields: dict[str, Any] = _typed(place, entry, dict)
    for key in fields:
        if key not in required and key not in optional:
            hint = suggest(key, [*required, *optional])
            raise FileError(
                marked(
                    "{place} has the unknown field {key}. {hint}",
                    place=place,
                    key=shown(key),
                    hint=hint,
                )
            )
    for key in required:
        if key not in fields:
            raise FileError(marked("{place} lacks the field {key}.", place=place, key=repr(key)))
    return fields


def _typed(place: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        wanted = {
            "dict": marked("an object"),
            "list": marked("a list"),
            "str": "text",
            "int": marked("a whole number"),
        }
        raise FileError(
            marked(
                "{place} must be {wanted}, not {value}.",
                place=place,
                wanted=wanted[kind.__name__],
                value=shown(value),
            )
        )
    return value


# The analysis


def _appraisal_json(appraisal: Appraisal) -> dict[str, Any]:
    bots = {} if appraisal.bots == ANALYSTS[0] else {"bots": appraisal.bots}
    entry: dict[str, Any] = {"playouts": appraisal.playouts, **bots, "outlooks": []}
    for outlook in appraisal.outlooks:
        margins = {"margins": outlook.margins} if any(outlook.margins) else {}
        entry["outlooks"].append({"view": outlook.view, "chances": outlook.chances, **margins})
    if judgement := appraisal.judgement:
        found = {key: value for key, value in asdict(judgement).items() if value}
        entry["judgement"] = {"view": judgement.view} | found
    return entry


def _read_appraisal(entry: object, players: int, seat: int | None) -> Appraisal:
    judged = () if seat is None else ("judgement",)
    table = checked_fields(
        marked("the analysis"), entry, ("playouts", "outlooks"), ("bots", *judged)
    )
    if not isinstance(table["outlooks"], list):
        raise FileError(
            marked("outlooks must be a list, not {table}.", table=shown(table["outlooks"]))
        )
    outlooks = tuple(_outlook(each, players) for each in table["outlooks"])
    views = [outlook.view for outlook in outlooks]
    if PUBLIC not in views or len(set(views)) < len(views):
        raise FileError(
            marked(
                "outlooks must hold 'public', and no view twice, not {views}.", views=shown(views)
            )
        )
    return Appraisal(
        whole_number("playouts", table["playouts"]),
        outlooks,
        _judgement(table["judgement"], players, seat) if "judgement" in table else None,
        one_of("bots", table.get("bots", ANALYSTS[0]), ANALYSTS),
    )


def _outlook(entry: object, players: int) -> Outlook:
    table = checked_fields(marked("an outlook"), entry, ("view", "chances"), ("margins",))
    chances = _by_seat("chances", table["chances"], players)
    if sum(chances) > 1 + _ROUNDING:
        raise FileError(
            marked("chances must add up to 1 at most, not {table}.", table=shown(table["chances"]))
        )
    margins = _by_seat("margins", table.get("margins", [0] * players), players)
    return Outlook(as_viewer(table["view"], players), chances, margins)


def _judgement(entry: object, players: int, seat: int | None) -> Judgement:
    table = checked_fields(marked("the judgement"), entry, ("view",), Judgement.__match_args__)
    view = as_viewer(table["view"], players)
    if view not in (PUBLIC, seat):
        raise FileError(
            marked(
                "a judgement's view is 'public' or seat {seat}, not {view}.",
                seat=seat,
                view=shown(view),
            )
        )
    cost, margin = (_share(key, table.get(key, 0)) for key in ("cost", "margin"))
    verdict = one_of("verdict", table["verdict"], VERDICT_NAMES) if "verdict" in table else ""
    better, aim = (
        checked_text(key, table[key], MAX_TEXT) if key in table else "" for key in ("better", "aim")
    )
    if (cost or "?" in verdict) and not (better and cost > margin):
        raise FileError(
            marked("a cost or a poor verdict needs a better move, and a cost over its margin.")
        )
    return Judgement(view, cost, margin, verdict, better, aim)


def _by_seat(name: str, values: object, players: int) -> tuple[float, ...]:
    if not isinstance(values, list) or len(values) != players:
        raise FileError(
            marked(
                "{name} must be a list of {players}, one a seat, not {values}.",
                name=name,
                players=players,
                values=shown(values),
            )
        )
    return tuple(_share(marked("each of the {name}", name=name), value) for value in values)


def _share(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise FileError(
            marked(
                "{name} must be a number from 0 to 1, not {value}.", name=name, value=shown(value)
            )
        )
    return float(value)


def check_analysis(game: AnyGame, nodes: Sequence[Node]) -> None:
    """Every better move must be legal, and the chances at an end must be its outcome."""
    if not any(node.analysed.appraisal for node in nodes):
        return
    improved: dict[int | None, list[tuple[int, str]]] = {}
    for index, node in enumerate(nodes):
        judgement = node.analysed.appraisal and node.analysed.appraisal.judgement
        if judgement and judgement.better:
            improved.setdefault(node.parent, []).append((index, judgement.better))
    for index, (state, _) in enumerate(walk(game, nodes)):
        for child, better in improved.get(index, ()):
            fresh = nodes[child].fresh
            try:
                game.parse(dealt_afresh(game, state, fresh) if fresh else state, better)
            except GhoulashError as error:
                raise FileError(
                    marked(
                        "node {child}: the better move is not legal. {error}",
                        child=child,
                        error=str(error),
                    )
                ) from None
        appraisal, shares = nodes[index].analysed.appraisal, outcome(game, state)
        if appraisal and shares:
            ending = tuple(round(share, PLACES) for share in shares)
            if any(outlook.chances != ending for outlook in appraisal.outlooks):
                raise FileError(
                    marked(
                        "node {index}: the game ends, so chances must be {ending}.",
                        index=index,
                        ending=list(ending),
                    )
                )
