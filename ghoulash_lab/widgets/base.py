"""What all our widgets do alike: answer the browser, show errors, and leave a still picture."""

import base64
import contextlib
import json
import sys
import threading
import traceback
from collections.abc import Iterator
from html import escape
from typing import Any

import anywidget
import traitlets

from ghoulash_lab import assets
from ghoulash_lab.errors import GhoulashError, one_of
from ghoulash_lab.language import again, language, say, speaking
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.theme import Theme

THEMES = ("auto", "light", "dark")

# JupyterLab ignores the still picture in a widget's own output. With the kernel gone it prints
# "model not found", and in an untrusted notebook only the repr. So a second output shows right
# after such a bare line, or when a lack of trust has stripped its style, and is otherwise hidden.
# It also shows in a page from nbconvert whose widget could not fetch its scripts.
_STAND_BY = (
    "<style>.gl-still{display:none}"
    ".jp-OutputArea-child:has(>.jp-OutputArea-output:not(:empty))"
    ":not(:has(.jp-OutputArea-output *)):has(+* .gl-still){display:none}"
    ".jp-OutputArea-child:has(>.jp-OutputArea-output:not(:empty))"
    ":not(:has(.jp-OutputArea-output *))+* .gl-still,"
    ".jp-OutputArea-child:has(.jupyter-widgets>script):not(:has(.gl-root))+* .gl-still"
    "{display:block}</style>"
    '<div class="gl-still"><p>CAPTION</p>'
    '<img alt="ALT" src="data:image/svg+xml;base64,PICTURE"></div>'
)


def _plain(content: Any) -> Any:
    """marimo would send a subclass of str, as each phrase is, as an object."""
    return json.loads(json.dumps(content)) if "marimo" in sys.modules else content


class LabWidget(anywidget.AnyWidget):
    """A widget keeps to the language that was being spoken when it was made."""

    _theme = traitlets.Unicode("auto").tag(sync=True)

    def __init__(self, theme: str, **traits: Any) -> None:
        self.lang = language()
        self._esm: str = assets.spoken(self._esm)
        super().__init__(_theme=one_of("theme", theme, THEMES), **traits)
        # JupyterLab may deliver clicks on another thread while a cell runs.
        self._lock = threading.RLock()
        self.on_msg(LabWidget._hear)

    @property
    def _turn(self) -> contextlib.AbstractContextManager[None]:
        """All work is done inside this: one thread at a time, in the widget's language."""
        return self._alone()

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        with self._lock, speaking(self.lang):
            yield

    def send(self, content: Any, buffers: Any = None) -> None:
        super().send(_plain(content), buffers)

    def get_state(self, *args: Any, **kwargs: Any) -> Any:
        return _plain(super().get_state(*args, **kwargs))

    def _answer(self, request: Json) -> None:
        """Act on a message from the browser."""
        raise NotImplementedError

    def work(self) -> tuple[str, Json]:
        """For the site: what this widget is called on its page, and what was done in it.

        Both are stored, so they hold no words of a language. See docs/formats/work.md.
        """
        raise NotImplementedError

    def take_up(self, work: Json) -> None:
        """Go on from earlier `work`, before any browser has shown this widget."""
        raise NotImplementedError

    def _still(self, theme: Theme) -> str:
        """An SVG document for hosts with no kernel. It is saved with the notebook."""
        raise NotImplementedError

    def _hear(self, request: Json, buffers: object) -> None:
        with self._turn:
            try:
                self._answer(request)
            except GhoulashError as error:
                self.send({"type": "notice", "text": again(error), "error": True})
            except Exception:  # a handler's exception would vanish without a word
                text = say("That did not work, through a fault in Ghoulash Lab.")
                self.send({"type": "notice", "text": text, "error": True})
                self.log.error(traceback.format_exc())

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        with self._turn:
            picture = self._still("dark" if self._theme == "dark" else "light")
        return {**data, "image/svg+xml": picture}, metadata

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data  # the site has no IPython

        data, metadata = self._repr_mimebundle_()
        publish_display_data(data, metadata)
        picture = base64.b64encode(data["image/svg+xml"].encode()).decode()
        with self._turn:
            caption = escape(say("A still picture. Run the cell to bring it to life."))
            alt = escape(say("The widget as it began"))
        page = _STAND_BY.replace("CAPTION", caption).replace("ALT", alt)
        publish_display_data({"text/html": page.replace("PICTURE", picture)})

    def close(self) -> None:
        super().close()
        # Each widget makes a layout widget of its own, which ipywidgets leaves open.
        if (layout := self._trait_values.get("layout")) is not None:
            layout.close()
