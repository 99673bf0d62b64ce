"""Which release wrote a file, and what to say of a file from a later one."""

import contextlib
import functools
import re
from collections.abc import Iterator

from ghoulash_lab.errors import FileError, GhoulashError, shown, whole_number

UPGRADE = "Upgrade Ghoulash Lab."

_RELEASE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9}){0,5})[A-Za-z0-9.+!_-]{0,60}")


@functools.cache
def release() -> str:
    """Ours, or "0" in a clone that was never installed."""
    from importlib import metadata  # slow to import, and only files need it

    try:
        return metadata.version("ghoulash-lab")
    except metadata.PackageNotFoundError:
        return "0"


def check_known(what: str, number: object, latest: int) -> int:
    """A format's version or the rules' revision. Check it first: all else may have changed."""
    if (known := whole_number(what, number, 1)) > latest:
        raise FileError(f"{what} is {shown(known)}, and the latest here is {latest}. {UPGRADE}")
    return known


@contextlib.contextmanager
def saved_by(theirs: object) -> Iterator[None]:
    """A later release may add a game, an option or a field, and raise no version."""
    is_later = _numbers(theirs) > _numbers(release())
    try:
        yield
    except GhoulashError as error:
        if not is_later or UPGRADE in str(error):
            raise
        raise FileError(
            f"release {theirs} saved it, and this is {release()}. {UPGRADE} ({error})"
        ) from None


def _numbers(text: object) -> list[int]:
    if not (found := isinstance(text, str) and _RELEASE.fullmatch(text)):
        raise FileError(f"release must be text such as '1.2.0', not {shown(text)}.")
    return [int(part) for part in found[1].split(".")]
