"""The open pages. Each has a kernel, which outlasts a reload but not a departure."""

import asyncio
import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

# A reload and a departure look alike, until the page comes back or does not.
GRACE_SECONDS = 30


@dataclass
class Visit:
    kernel: str = ""
    # What the browser was sent. Sent again, it joins the same kernel, and so the same game.
    html: str = ""
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    # When the page was left. It counts as left, too, until a browser has joined its kernel.
    left: float | None = None
    # Whether a browser was ever seen on its kernel's line.
    joined: bool = False


class Visits:
    def __init__(self, kernels: Any, most: int, idle_seconds: float) -> None:
        self._kernels, self._most, self._idle_seconds = kernels, most, idle_seconds
        self._open: dict[Hashable, Visit] = {}

    async def resume(self, key: Hashable) -> Visit | None:
        while (visit := self._open.get(key)) and not visit.ready.is_set():
            await visit.ready.wait()
        if visit:
            visit.left, visit.joined = time.monotonic() + GRACE_SECONDS, False
        return visit

    async def begin(self, key: Hashable) -> Visit | None:
        """None if the app is full. A page that was left gives way at once."""
        if len(self._open) < self._most:
            return self._open.setdefault(key, Visit())
        now = time.monotonic()
        gone = next((old for old, visit in self._open.items() if self._left_by(visit, now)), None)
        # A tab that is closed may not say so. It looks like a sleeping tablet, so it goes last.
        gone = gone or next((old for old, visit in self._open.items() if self._silent(visit)), None)
        if gone is None:
            return None
        visit = self._open[key] = Visit()
        await self.end(gone)
        return visit

    def sent(self, visit: Visit) -> None:
        # A slow browser gets twice the grace to join.
        visit.left = time.monotonic() + GRACE_SECONDS
        visit.ready.set()

    def note(self, kernel: str, present: bool) -> bool:
        """Hear that a page has come or gone. False if it is closed already."""
        visit = next((visit for visit in self._open.values() if visit.kernel == kernel), None)
        if visit:
            visit.left = None if present else time.monotonic()
            visit.joined = visit.joined or not self._unjoined(visit)
        return visit is not None

    async def end(self, key: Hashable) -> None:
        if visit := self._open.pop(key, None):
            visit.ready.set()
            if visit.kernel in self._kernels:
                await self._kernels.shutdown_kernel(visit.kernel, now=True)

    async def sweep(self) -> None:
        for key, visit in list(self._open.items()):
            visit.joined = visit.joined or not self._unjoined(visit)
            if visit.ready.is_set() and self._is_over(visit):
                await self.end(key)

    def _is_over(self, visit: Visit) -> bool:
        if visit.kernel not in self._kernels:
            return True
        active = self._kernels.get_kernel(visit.kernel).last_activity.timestamp()
        idle = time.time() - active > self._idle_seconds
        return idle or self._left_by(visit, time.monotonic() - GRACE_SECONDS)

    def _left_by(self, visit: Visit, moment: float) -> bool:
        """A second tab on the same page keeps it open."""
        if visit.left is None or visit.left > moment:
            return False
        return self._unjoined(visit)

    def _silent(self, visit: Visit) -> bool:
        """Its browser came, and has since dropped the line without a word."""
        return visit.joined and visit.left is None and self._unjoined(visit)

    def _unjoined(self, visit: Visit) -> bool:
        kernels = self._kernels
        return visit.kernel not in kernels or not kernels.kernel_model(visit.kernel)["connections"]
