"""The part of docs/reference.md that is written from the code."""

import inspect
import re

import ghoulash_lab as gl
from ghoulash_lab.widgets.explorers import MODULES as EXPLORERS
from tests.public import listing, promised, results
from tests.public.promised import example

PAGE = listing.ROOT / "docs" / "reference.md"
MARK = "<!-- `python -m tests.public` writes the rest from the code. -->\n"
OPERATORS = {
    "__len__": "len(x)",
    "__getitem__": "x[key]",
    "__iter__": "for key in x",
    "__float__": "float(x)",
    "__bool__": "bool(x)",
}


def page():
    head = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    parts = [*_calls(), *_errors(), *_results(), *_tables(), *_commands(), *_names()]
    return head + MARK + "\n" + "\n\n".join(parts) + "\n"


def _read(thing):
    """A docstring's paragraphs, and its indented entries as list items, without its examples."""
    text = re.sub(r"(?m)^ *>>> .*(\n.+)*|^Args:$", "", inspect.getdoc(thing) or "")
    for block in filter(str.strip, re.split(r"\n\n+", text)):
        entries = [" ".join(entry.split()) for entry in re.split(r"(?m)^ {4}(?=\S)", block)]
        yield from filter(None, entries[:1])
        if entries[1:]:
            yield "\n".join(map(_item, entries[1:]))


def _item(entry):
    named = re.fullmatch(r"([\w*, -]+): (.*)", entry)
    return f"- {_code(named[1].split(', '))}: {named[2]}" if named else f"- {entry}"


def _summary(thing):
    return next(_read(thing), "")


def _code(words):
    return ", ".join(f"`{word}`" for word in words)


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in lines)


def _calls():
    yield "## Calls"
    for prefix in promised.MODULES:
        yield f"### `{prefix}`"
        calls = list(listing.calls(prefix))
        yield " · ".join(
            f"[{name.rpartition('.')[2]}](#{name.replace('.', '').lower()})" for name, *_ in calls
        )
        for name, thing, written in calls:
            yield from (f"#### `{name}`", f"`{name}{written}`")
            about = "\n\n".join(_read(thing))
            # Two lists in a row would be shown as one.
            yield re.sub(r"(?m)^(- .*)\n\n(?=- )", r"\1\n\nArguments:\n\n", about)


def _errors():
    yield "## Errors"
    errors = [
        e for e in listing.exported(gl).values() if inspect.isclass(e) and issubclass(e, Exception)
    ]
    errors.sort(key=lambda error: len(error.__mro__))
    yield _table(
        ["Error", "Is a", "For"],
        [[f"`gl.{e.__name__}`", f"`{e.__base__.__name__}`", _summary(e)] for e in errors],
    )


def _results():
    yield "## Results"
    yield (
        "Each entry names a kind of result, says where you get one, and lists its members. "
        "A method that several results share is explained only where it first appears."
    )
    said = set()
    for title, kinds in results.KINDS.items():
        yield f"### {title}"
        yield "\n".join(line for kind in kinds for line in _kind(kind, said))


def _kind(kind, said):
    """A method that was described for an earlier kind is only named."""
    found = listing.members(kind)
    plain, described = [], []
    for name, written in found.items():
        blocks = list(_read(getattr(example(kind.example), name))) if written else []
        about = " ".join(block for block in blocks if not block.startswith("- "))
        items = [item for block in blocks if block.startswith("- ") for item in block.split("\n")]
        if about and about not in said and name != "close":
            described += [f"  - `{name}{written}`: {about}", *(f"    {item}" for item in items)]
        else:
            plain.append(f"{OPERATORS.get(name, name)}{written or ''}")
        said.add(about)
    like = f" (with all that {kind.like} has)" if kind.like else ""
    title = f"- **{kind.name}**, from {_code(kind.source.split())}{like}"
    yield f"{title}: {_code(plain)}" if plain else title
    yield from described


def _tables():
    yield "## Columns"
    yield (
        "Some tables begin with what was asked: the columns of `by`, the options swept (here "
        "`goal`), or what a distribution or a curve counts (here `wounds` and `ghouls`)."
    )
    rows = [[f"`{name}`", _code(example(made).columns)] for name, made in promised.TABLES.items()]
    yield _table(["Table", "Columns"], rows)


def _commands():
    yield "## Commands"
    yield "`--help` explains each one's flags. `python -m ghoulash_lab` is the same program."
    rows = []
    for name, parser in listing.commands():
        given = listing.arguments(parser)
        placed = listing.placed_arguments(parser)
        placed = [a.dest.upper() + "..." * (a.nargs in ("+", "*")) for a in placed]
        flags = [flag for action in given for flag in action.option_strings]
        if given:
            rows.append([f"`{' '.join([name, *placed])}`", _code(flags)])
    yield _table(["Command", "Flags"], rows)


def _names():
    yield "## Names"
    yield _table(["Of", "Names"], [[of, _code(words)] for of, words in listing.names().items()])
    games = map(gl.game, gl.list_games())
    yield _table(
        ["Game", "Options", "Bots"],
        [[f"`{g.id}`", _code(listing.option_names(g)), _code(listing.bots(g))] for g in games],
    )
    yield _table(
        ["Explorer", "Values"],
        [[f"`{n}`", _code(c.name for c in listing.controls(n))] for n in EXPLORERS],
    )
