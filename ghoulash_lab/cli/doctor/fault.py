"""What a check finds, and a safe way to try code that may crash."""

import subprocess
import sys
from dataclasses import dataclass

PATIENCE_SECONDS = 180


@dataclass(frozen=True, slots=True)
class Fault:
    what: str
    mend: str


def attempt(code: str, python: str = sys.executable) -> tuple[list[str], str]:
    """The lines that code prints in a process of its own, and its error if it fails."""
    # The working folder is left off the path, as it is for the command itself.
    prelude = "import sys; sys.path[:] = filter(None, sys.path)\n"
    command = [python, "-X", "utf8", "-u", "-c", prelude + code]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        return [], getattr(error, "strerror", None) or "it does not answer"
    last = (done.stderr.strip().splitlines() or [f"it stopped with code {done.returncode}"])[-1]
    return done.stdout.splitlines(), last[:300].rstrip(".") if done.returncode else ""
