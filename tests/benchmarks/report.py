"""How a benchmark reports a figure, and the table of them all that ends a run."""

import json
import os
from pathlib import Path

# The runner sets these, so that they reach every process that a benchmark starts.
ROWS, BRIEF = "GHOULASH_BENCH_ROWS", "GHOULASH_BENCH_BRIEF"
HEAD = ("What", "Measured", "Peer", "Times as fast", "Aim", "Verdict")


def size(full, brief):
    """A benchmark that is named runs in full. In a run of them all, each is brief."""
    return brief if os.environ.get(BRIEF) else full


def report(what, measured, unit, *, span=None, peer=None, ratio=None, **aim):
    """One row, printed now and kept for the table.

    `span` is an interval. `peer` is a name and its figure in the same unit: a time, or a rate if
    the unit ends in "/s". The aim is `at_most`, `at_least` or `times` (as fast as the peer).
    """
    if peer and ratio is None:
        ratio = measured / peer[1] if unit.endswith("/s") else peer[1] / measured
    within = f" ({number(span[0])} to {number(span[1])})" if span else ""
    row = (
        what,
        f"{number(measured)} {unit}{within}",
        f"{peer[0]}, {number(peer[1])} {unit}" if peer else "",
        "" if ratio is None else number(ratio),
        *judged(measured, unit, ratio, **aim),
    )
    print(" | ".join(filter(None, row)), flush=True)
    if path := os.environ.get(ROWS):
        with Path(path).open("a", encoding="utf-8") as rows:
            print(json.dumps(row), file=rows)


def judged(measured, unit, ratio, at_most=None, at_least=None, times=None):
    if at_most is not None:
        aim, met = f"at most {at_most:g} {unit}", measured <= at_most
    elif at_least is not None:
        aim, met = f"at least {at_least:g} {unit}", measured >= at_least
    elif times is not None:
        aim, met = f"{times:g} times", ratio >= times
    else:
        return "", ""
    return aim, "met" if met else "MISSED"


def number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def table(path):
    """In Markdown, to be pasted into the docs."""
    rows = [HEAD, *map(json.loads, path.read_text(encoding="utf-8").splitlines())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
