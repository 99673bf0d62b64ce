"""`python -m tests.public` adds what is new to the frozen listing, and rewrites the reference."""

import sys

from tests.public import listing, reference

HEADER = """\
# What users may rely on for good. `python -m tests.public` adds to it, and never takes away.
# tests/public/listing.py says how to read a line.
"""

old = listing.read(listing.FROZEN.read_text(encoding="utf-8"))
if broken := list(listing.breaks(old, listing.today())):
    sys.exit("\n".join(["Nothing was written, since these promises are broken:", *broken]))
listing.FROZEN.write_text(HEADER + listing.write(listing.today()), encoding="utf-8")
reference.PAGE.write_text(reference.page(), encoding="utf-8")
