"""The line of a user's file that an error is about. A TOML reader forgets where each key stood."""

import re
from collections.abc import Iterator, Mapping

_TABLE = re.compile(r"\[([^\[\]=]+)\] ?(?:#.*)?")
_KEY = re.compile(r"([^=#|+\[\]]+)=")
_LONGEST_KEY = 500


def with_line(message: str, file: str, text: str) -> str:
    """The message, led by the file and the line of the option that it names."""
    keys, place = dict(_keys(text)), re.escape(file)
    if inner := re.match(rf"(\S+) in {place}, line (\d+)", message):
        start = keys.get(_folded(inner[1]), 1)
        # TOML drops a line break that directly follows the opening quotes.
        alone = text.split("\n")[start - 1].rstrip().endswith(("'''", '"""', "’’’", "”””", "["))
        return f"{file}, line {start + int(inner[2]) - 1 + alone}{message[inner.end() :]}"
    if line := line_named(message, file, keys):
        return f"{file}, line {line}: {re.sub(f' in {place}| [(]in {place}[)]', '', message)}"
    if inherited := re.match(r"(?:[^:]*: )?([a-z_.]+) is \S+, ", message):
        return f"{file}: {message} The file does not set {inherited[1]}, so it is as in its game."
    return message if file in message else f"{file}: {message}"


def line_named(message: str, file: str, keys: Mapping[str, int]) -> int | None:
    """Where the option stands that a message places in the file, or else the first it names."""
    lines = {_folded(key): line for key, line in keys.items()}
    message = message[: 4 * _LONGEST_KEY]
    named = re.findall(rf"^([\w. -]+) in {re.escape(file)}", message)
    named += re.findall(rf"(?<![\w.-])([\w.-]+)(?: in |'? \(in ){re.escape(file)}", message)
    named += re.findall(r"^Unknown (game|map)\b|^The option '([^']+)' is given twice", message)[:1]
    named += re.findall(r"[\w.-]+", message.replace(file, ""))
    for name in (_folded("".join(each)) for each in named):
        while name and name not in lines:  # a key inside { } stands on its table's line
            name = name.rpartition(".")[0]
        if name:
            return lines[name]
    return None


def _keys(text: str) -> Iterator[tuple[str, int]]:
    table = ""
    for number, line in enumerate(text.split("\n"), 1):
        row = " ".join(line[:_LONGEST_KEY].split())
        if found := _TABLE.fullmatch(row):
            table = _folded(found[1]) + "."
            yield table[:-1], number
        elif found := _KEY.match(row):
            yield table + _folded(found[1]), number


def _folded(name: str) -> str:
    parts = (part.strip().strip("\"'“”‘’") for part in name.casefold().split("."))
    return re.sub(r"[\s_-]+", "_", ".".join(parts))
