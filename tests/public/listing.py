"""The public surface as lines of text, and what counts as breaking one.

gl.play(game='house-hunter', *, seed=None)      a call: it may gain arguments with defaults
Board has: replay step                          words: there may come to be more
ghoulash-lab check needs: file                  words: there may come to be fewer
"""

import argparse
import ast
import functools
import inspect
import tomllib
from pathlib import Path
from types import ModuleType

import ghoulash_lab as gl
from ghoulash_lab import cli
from ghoulash_lab.bots import as_bot
from ghoulash_lab.files import bundled
from ghoulash_lab.language import LANGUAGES
from ghoulash_lab.widgets.explorers import MODULES as EXPLORERS
from ghoulash_lab.widgets.explorers import exhibit_named
from ghoulash_lab.widgets.explorers.controls import Secret
from tests.public import promised, results
from tests.public.promised import example

ROOT = Path(__file__).parents[2]
FROZEN = ROOT / "tests" / "frozen" / "public.txt"
COMMON_BOTS = ("random", "careless", "search")


def signature(call, keywords=()):
    """Without annotations."""
    whole = inspect.signature(call)
    kept = [p.replace(annotation=p.empty) for p in whole.parameters.values()]
    if keywords:
        kept[-1:] = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=_Unsaid())
            for name in keywords
        ]
    return str(inspect.Signature(kept))


class _Unsaid:
    def __repr__(self):
        return "..."


def exported(module):
    found = {name: getattr(module, name) for name in module.__all__}
    return {name: thing for name, thing in found.items() if not isinstance(thing, ModuleType)}


def calls(prefix):
    """The functions and constructors of a module, with their signatures."""
    for name, thing in exported(promised.MODULES[prefix]).items():
        full = f"{prefix}.{name}"
        if not inspect.isclass(thing) or full in promised.CONSTRUCTORS:
            yield full, thing, signature(thing, promised.KEYWORDS.get(full, ()))


def members(kind, thing=None):
    """Each promised member that is really there, with its signature if it is a method."""
    thing = example(kind.example) if thing is None else thing
    found = {name: getattr(thing, name) for name in kind.members.split() if hasattr(thing, name)}
    return {
        name: signature(member) if inspect.isroutine(member) and name[0] != "_" else ""
        for name, member in found.items()
    }


def kinds():
    return {kind.name: kind for group in results.KINDS.values() for kind in group}


def likenesses(kind):
    """The kinds that it can stand in for: it has their members, and takes their arguments."""
    other = kind
    while other.like:
        other = kinds()[other.like]
        ours = members(other, example(kind.example))
        if all(
            name in ours and not (theirs and call_faults(theirs, ours[name]))
            for name, theirs in members(other).items()
        ):
            yield other.name


def commands(parser=None, name=cli.PROGRAM):
    parser = parser or cli.command_line()
    yield name, parser
    for word, inner in parser.commands.items():
        yield from commands(inner, f"{name} {word}")


def arguments(parser):
    return [
        a
        for a in parser._actions
        if a.dest not in ("help", argparse.SUPPRESS) or "--version" in a.option_strings
    ]


def _command_words(parser):
    """`1=file` is the first argument, `--port=_` takes a value, and `--bots=_...` several."""
    place = 0
    for action in arguments(parser):
        place += not action.option_strings
        for name in action.option_strings or [str(place)]:
            value = "_" if action.option_strings else action.dest
            yield name if action.nargs == 0 else f"{name}={value}"
            yield from [f"{name}={value}..."] * (action.nargs in ("+", "*"))
            yield from (f"{name}={choice}" for choice in action.choices or ())


def bots(game):
    for name in COMMON_BOTS:
        as_bot(game, name)
    return [*COMMON_BOTS, *game.bots.named]


def option_names(game):
    return list(dict.fromkeys(name.split(".")[0] + ".*" * ("." in name) for name in game.options))


def controls(explorer):
    return [each for each in exhibit_named(explorer).controls if not isinstance(each, Secret)]


def _explorer_words(name):
    for control in controls(name):
        yield control.name
        yield from (f"{control.name}={word}" for word in getattr(control, "options", ()))


def names():
    """The words that users type and that belong to no one call."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    code = [*ROOT.glob("ghoulash_lab/widgets/*.py"), *ROOT.glob(".ci/*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in code)
    replays = (bundled("data") / "replays").glob("*.ghoul.json")
    return {
        "Games": gl.list_games(),
        "Sample replays": sorted(file.name.removesuffix(".ghoul.json") for file in replays),
        "Explorers": list(EXPLORERS),
        "Languages": list(LANGUAGES),
        "Extras": list(project["optional-dependencies"]),
        "Environment variables": [name for name in promised.ENVIRONMENT if name in source],
    }


def _lines():
    for prefix, module in promised.MODULES.items():
        yield f"{prefix} has", module.__all__
        for name, thing in exported(module).items():
            if inspect.isclass(thing) and issubclass(thing, Exception):
                yield f"{prefix}.{name} is", [base.__name__ for base in thing.__mro__[1:-3]]
        yield from ((name, written) for name, _, written in calls(prefix))
    for kind in kinds().values():
        found = members(kind)
        yield from [(f"{kind.name} is", list(likenesses(kind)))] * bool(kind.like)
        yield f"{kind.name} has", [name for name, written in found.items() if not written]
        yield from ((f"{kind.name}.{name}", written) for name, written in found.items() if written)
    for name, expression in promised.TABLES.items():
        yield f"table {name.replace('()', '')} has", example(expression).columns
    for game in map(gl.game, gl.list_games()):
        yield f"game {game.id} takes", option_names(game)
        yield f"game {game.id} seats", bots(game)
    for name in EXPLORERS:
        yield f"explorer {name} takes", list(_explorer_words(name))
    for name, parser in commands():
        yield f"{name} takes", [*parser.commands, *_command_words(parser)]
        yield f"{name} needs", [a.dest for a in arguments(parser) if a.required and a.nargs != "*"]
    yield from ((f"{title} are", words) for title, words in names().items())


@functools.cache
def today():
    """Each line's head, and its signature or its words."""
    return {head: rest if isinstance(rest, str) else " ".join(rest) for head, rest in _lines()}


def write(listing):
    return "".join(
        f"{head}{rest}\n" if rest.startswith("(") else f"{head}: {rest}".rstrip() + "\n"
        for head, rest in listing.items()
        if rest or head.endswith(" needs")
    )


def read(text):
    listing = {}
    for line in text.splitlines():
        if line and not line.startswith("#"):
            cut = line.index("(" if line.endswith(")") else ":")
            listing[line[:cut]] = line[cut:].removeprefix(":").strip()
    return listing


def breaks(old, new):
    """What a user of `old` could no longer do."""
    for head, was in old.items():
        if head not in new:
            yield f"{head}: gone"
        elif was.startswith("("):
            yield from (f"{head}: {fault}" for fault in call_faults(was, new[head]))
        elif head.endswith(" needs"):
            yield from (f"{head} {word}" for word in new[head].split() if word not in was.split())
        else:
            lost = (word for word in was.split() if word not in new[head].split())
            yield from (f"{head} no {word}" for word in lost)


def call_faults(was, now):
    if not now.startswith("("):
        return ["can no longer be called"]
    old, new = _parameters(was), _parameters(now)
    faults = [
        f"{name} is new and has no default"
        for name, (_, _, default) in new.items()
        if name not in old and default is None and name[0] != "*"
    ]
    for name, (place, by_name, default) in old.items():
        if name not in new:
            faults.append(f"{name} is gone")
            continue
        if place not in (None, new[name][0]):
            faults.append(f"{name} has moved")
        if by_name and not new[name][1]:
            faults.append(f"{name} cannot be given by name")
        if default is not None and default != new[name][2]:
            faults.append(f"the default of {name} has changed")
    return faults


def _parameters(written):
    """By name: its place or None, whether it can be named, and its default or None."""
    given = ast.parse(f"def call{written}: pass").body[0].args
    placed = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(placed) - len(given.defaults)) + given.defaults + given.kw_defaults
    found = {
        "*" * n: (None, False, None) for n, has in ((1, given.vararg), (2, given.kwarg)) if has
    }
    for index, (each, default) in enumerate(zip(placed + given.kwonlyargs, defaults, strict=True)):
        place = index if index < len(placed) else None
        found[each.arg] = place, each not in given.posonlyargs, default and ast.unparse(default)
    return found
