"""Rewrites the reference, and pins what it shows. It refuses a break without `--break`."""

import argparse
import re
import sys

from tests.public import listing, reference

HEADER = """\
# What docs/reference.md shows, as `python -m tests.public` wrote it.
# tests/public/listing.py says how to read a line.
"""


def upgrade_steps():
    """Those of the changelog's newest section."""
    changelog = (listing.ROOT / "docs" / "changelog.md").read_text(encoding="utf-8")
    return changelog.split("\n## ")[1].partition("### Upgrading")[2].partition("\n#")[0]


def refusals(deliberate):
    broken = list(listing.breaks(listing.pinned(), listing.today()))
    if not deliberate:
        return [said for said, _ in broken]
    named = set(re.findall(r"[\w-]+", " ".join(re.findall("`(.*?)`", upgrade_steps()))))
    return [said for said, name in broken if name not in named]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--break", dest="deliberate", action="store_true")
if refused := refusals(parser.parse_args().deliberate):
    mend = (
        "Nothing was written. Put these back. Or name each in backticks under Upgrading, in the "
        "newest section of docs/changelog.md, and pass --break."
    )
    sys.exit("\n".join([*refused, mend]))
lines = (f"{head}: {' '.join(words)}\n" for head, words in listing.today().items())
listing.FROZEN.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")
reference.PAGE.write_text(reference.page(), encoding="utf-8", newline="\n")
