"""The little of anywidget that our widgets use. The real one loads IPython, which takes seconds.

`kernel` puts this module in anywidget's place. The other half is `pages/host.js`.
"""

import logging
from collections.abc import Callable
from typing import Any

import traitlets


class AnyWidget(traitlets.HasTraits):
    _esm: str
    _css: str
    log = logging.getLogger(__name__)
    # Where its messages go, once it is on a page. Until then nobody would hear them.
    line: Callable[[Any], None] | None = None

    def on_msg(self, listener: Callable[[Any, Any, list[bytes]], None]) -> None:
        self._listener = listener

    def receive(self, content: Any) -> None:
        self._listener(self, content, [])

    def send(self, content: Any, buffers: Any = None) -> None:
        if self.line:
            self.line(content)

    def get_state(self) -> dict[str, Any]:
        return {"_esm": self._esm, "_css": self._css, **self.trait_values(sync=True)}

    def close(self) -> None:
        self.line = None
