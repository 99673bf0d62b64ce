"""Whether charts are being drawn in their narrow form, which wraps words to suit a phone."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

_NARROW = ContextVar("narrow", default=False)


def narrow() -> bool:
    return _NARROW.get()


@contextlib.contextmanager
def narrowed(wanted: bool = True) -> Iterator[None]:
    token = _NARROW.set(wanted)
    try:
        yield
    finally:
        _NARROW.reset(token)
