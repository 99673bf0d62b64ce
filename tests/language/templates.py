"""Finds the English that the package passes to its language module, and where it is misused."""

import ast
import functools
import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ghoulash_lab import assets

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "ghoulash_lab"
NO_LITERAL = re.compile(r'(?<!function )(?<![.\w])say\((?!\s*"(?:[^"\\]|\\.)*"\s*[,)])')
WORDED = re.compile(r"\b(say|marked|counted|how_many|tell|confide|_english)\(")


@dataclass
class Found:
    # Templates that need a translation, by file.
    needed: dict = field(default_factory=lambda: defaultdict(dict))
    # Text that may have one: bundled data, and the nouns of answers that no widget need show.
    allowed: set = field(default_factory=set)
    misuses: list = field(default_factory=list)


def literals(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value] if node.value else []
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    if isinstance(node, ast.BoolOp):
        return [text for value in node.values for text in literals(value)]
    return []


def is_glued(node):
    if isinstance(node, ast.IfExp):
        return is_glued(node.body) or is_glued(node.orelse)
    return isinstance(node, ast.JoinedStr | ast.BinOp)


def calls(node, inside=None):
    """Each call, with the function whose body it is in."""
    if isinstance(node, ast.Call):
        yield node, inside
    for name, value in ast.iter_fields(node):
        enters = name == "body" and isinstance(node, ast.FunctionDef | ast.Lambda)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from calls(child, node if enters else inside)


def is_cached(function):
    names = (ast.unparse(each) for each in getattr(function, "decorator_list", ()))
    return any(re.match(r"(functools\.)?(lru_)?cache\b", name) for name in names)


def nouns(call):
    plurals = [*call.args[2:], *(each.value for each in call.keywords if each.arg == "plural")]
    singular = [text for node in call.args[1:2] for text in literals(node)]
    plural = [text for node in plurals for text in literals(node)]
    return singular + (plural if plurals else [noun + "s" for noun in singular])


def read_python(source, place, found):
    tree = ast.parse(source)
    ours = {"say", "marked", "counted"} if place.endswith("language/__init__.py") else set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "ghoulash_lab.language":
            ours |= {alias.name for alias in node.names}
    for call, function in calls(tree):
        name, method = getattr(call.func, "id", None), getattr(call.func, "attr", None)
        if name in ("counted", "how_many"):
            if name in ours:
                found.needed[place] |= dict.fromkeys(nouns(call))
            found.allowed.update(nouns(call))
        if name in ours & {"say", "marked"} or name == "_english" or method == "tell":
            templates = call.args[:1]
        elif method == "confide":
            templates = call.args[1:2] + [k.value for k in call.keywords if k.arg == "otherwise"]
        else:
            continue
        where = f"{place}:{call.lineno}"
        for template in templates:
            found.needed[place] |= dict.fromkeys(literals(template))
            if is_glued(template):
                found.misuses.append(f"{where}: the template is built from pieces")
        if name == "say" and function is None:
            found.misuses.append(f"{where}: say is called at import; use marked")
        if name == "say" and is_cached(function) and "lang" not in ast.unparse(function.args):
            found.misuses.append(f"{where}: say is cached; use cached_by_language")


def read_script(source, place, found):
    found.needed[place] |= dict.fromkeys(assets.templates(source))
    for call in NO_LITERAL.finditer(source):
        line = source.count("\n", 0, call.start()) + 1
        found.misuses.append(f"{place}:{line}: say needs one literal in double quotes")


def read_data(value, place, found, key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            read_data(inner, place, found, key if name == "value" else name)
    elif isinstance(value, list):
        for inner in value:
            read_data(inner, place, found, key)
    elif key == "wording":
        found.needed[place][value.replace("{}", "{value}")] = None
    elif isinstance(value, str):
        found.allowed.add(value)


@functools.cache
def survey():
    found = Found()
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]):
        source = path.read_text(encoding="utf-8")
        if WORDED.search(source):
            read = read_python if path.suffix == ".py" else read_script
            read(source, path.relative_to(ROOT).as_posix(), found)
    for path in sorted((ROOT / "data").rglob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        read_data(table, path.relative_to(ROOT).as_posix(), found)
    return found
