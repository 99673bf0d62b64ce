"""When a progress bar shows unasked."""

import sys


def is_watched() -> bool:
    """In a notebook or a terminal, and not in a log."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
