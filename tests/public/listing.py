"""What the reference shows, as lines of words, and what counts as a break.

Board has: replay step                      A line may gain words, and lose none.
gl.watch takes: 1=replay replay seed=None   An argument's place, and its name with its default.
gl.watch needs: replay                      Only this kind of line may lose words, and gain none.
"""

import argparse
import functools
import inspect
import re
import tomllib
from inspect import Parameter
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
    """Without annotations, and with `keywords` in place of its `**options`."""
    kept = [p.replace(annotation=p.empty) for p in inspect.signature(call).parameters.values()]
    if keywords:
        kept[-1:] = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=_Unsaid()) for name in keywords
        ]
    return inspect.Signature(kept)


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


def members(kind):
    """Each listed member that is really there, with its signature if it is a method."""
    thing = example(kind.example)
    found = {name: getattr(thing, name) for name in kind.members.split() if hasattr(thing, name)}
    return {
        name: signature(member) if inspect.isroutine(member) and name[0] != "_" else None
        for name, member in found.items()
    }


def kinds():
    return {kind.name: kind for group in results.KINDS.values() for kind in group}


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


def placed_arguments(parser):
    return [action for action in arguments(parser) if not action.option_strings]


def bots(game):
    for name in COMMON_BOTS:
        as_bot(game, name)
    return [*COMMON_BOTS, *game.bots.named]


def option_names(game):
    return list(dict.fromkeys(name.split(".")[0] + ".*" * ("." in name) for name in game.options))


def controls(explorer):
    return [each for each in exhibit_named(explorer).controls if not isinstance(each, Secret)]


def names():
    """The words that users type and that belong to no one call."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    code = [*ROOT.glob("ghoulash_lab/**/*.py"), *ROOT.glob(".ci/*.py")]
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


def call_lines(name, written):
    takes, needs = [], []
    for place, each in enumerate(written.parameters.values(), 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            takes.append(str(each).removesuffix(each.name))
            continue
        if each.kind is not each.KEYWORD_ONLY:
            takes.append(f"{place}={each.name}")
        if each.default is each.empty:
            needs.append(each.name)
        if each.kind is not each.POSITIONAL_ONLY or each.default is not each.empty:
            takes.append(str(each).replace(" ", "").removesuffix("=..."))
    yield f"{name} takes", takes
    yield f"{name} needs", needs


def kind_lines(kind):
    found = members(kind)
    yield f"{kind.name} has", found
    for name, written in found.items():
        if written is not None:
            yield from call_lines(f"{kind.name}.{name}", written)


def _lines():
    for prefix, module in promised.MODULES.items():
        yield f"{prefix} has", module.__all__
        for name, thing in exported(module).items():
            if inspect.isclass(thing) and issubclass(thing, Exception):
                yield f"{prefix}.{name} is", [base.__name__ for base in thing.__mro__[1:-3]]
        for name, _, written in calls(prefix):
            yield from call_lines(name, written)
    for kind in kinds().values():
        yield f"{kind.name} is", kind.like.split()
        yield from kind_lines(kind)
    for name, expression in promised.TABLES.items():
        yield f"table {name.replace('()', '')} has", example(expression).columns
    for game in map(gl.game, gl.list_games()):
        yield f"game {game.id} takes", option_names(game)
        yield f"game {game.id} seats", bots(game)
    for name in EXPLORERS:
        yield f"explorer {name} takes", [control.name for control in controls(name)]
    for name, parser in commands():
        given = arguments(parser)
        placed = [f"{n}={a.dest}" for n, a in enumerate(placed_arguments(parser), 1)]
        flags = [flag for action in given for flag in action.option_strings]
        yield f"{name} takes", [*parser.commands, *placed, *flags]
        yield f"{name} needs", [a.dest for a in given if a.required and a.nargs != "*"]
    yield from ((f"{title} are", words) for title, words in names().items())


@functools.cache
def today():
    return {head: list(words) for head, words in _lines() if words}


def pinned():
    lines = FROZEN.read_text(encoding="utf-8").splitlines()
    pairs = (line.split(": ", 1) for line in lines if line and line[0] != "#")
    return {head: words.split() for head, words in pairs}


def breaks(old, new):
    """What a program written for `old` could no longer do, as a sentence and the name concerned."""
    for head, was in old.items():
        now = new.get(head, [])
        kept = {*now, *(word.partition("=")[0] for word in now)}  # It may gain a default.
        call = head.removesuffix(" takes")
        # A call that is gone is one break, which its owner's line reports.
        if not head.endswith(" needs") and (_known(call, new) or not _known(call, old)):
            yield from ((f"{head} no {word}", _name(word)) for word in was if word not in kept)
    for head, now in new.items():
        if head.endswith(" needs") and _known(head.removesuffix(" needs"), old):
            yield from ((f"{head} {word}", word) for word in now if word not in old.get(head, []))


def _name(word):
    first, _, second = word.partition("=")
    return second if first.isdigit() else first


def _known(call, listing):
    """Whether its module, result or parent command names it."""
    owner, name = re.fullmatch(r"(.*?)[. ]?([\w-]+)", call).groups()
    return name in [*listing.get(f"{owner} has", ()), *listing.get(f"{owner} takes", ())]
