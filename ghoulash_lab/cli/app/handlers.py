"""What the app answers. No address names a file: each is looked up in the menu."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError
from voila.handler import VoilaHandler

from ghoulash_lab.cli.app import menu, pictures, site
from ghoulash_lab.errors import OptionError
from ghoulash_lab.language import LANGUAGES, speaking

if TYPE_CHECKING:
    from ghoulash_lab.cli.app.server import App

# Voilà wants a file to open. `PageHandler` puts the page's own notebook in its place.
BLANK = "page.ipynb"
_VISITOR = "ghoulash-visitor"
# Apart, so that no click waits for a picture; and alone, so that a class draws each only once.
_PAINTER = ThreadPoolExecutor(1)


class Handler(JupyterHandler):
    @property
    def app(self) -> "App":
        app: App = self.settings["voila"]
        return app

    @property
    def lang(self) -> str:
        asked = self.get_query_argument("lang", "")
        return asked if asked in LANGUAGES else self.app.chosen.lang

    def found(self, look: Callable[..., Any], *names: Any) -> Any:
        try:
            with speaking(self.lang):
                return look(*names)
        except OptionError:
            raise HTTPError(404) from None

    def get(self, *_: str) -> Any:
        raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        with speaking(self.lang):
            self.finish(site.refusal(status_code))


class HomeHandler(Handler):
    def get(self, *_: str) -> None:
        self.finish(self.found(site.home, self.app.lessons.values()))


class StyleHandler(Handler):
    def get(self, *_: str) -> None:
        self.set_header("Content-Type", "text/css; charset=utf-8")
        self.finish(site.stylesheet())


class ScriptHandler(Handler):
    def get(self, *_: str) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.finish((site.PAGES / "patience.js").read_bytes())


class PictureHandler(Handler):
    async def get(self, *place: str) -> None:
        drawing = site.logo()
        if place:
            work = _PAINTER.submit(self.found, pictures.picture, *place)
            drawing = await asyncio.wrap_future(work)
        self.set_header("Content-Type", "image/svg+xml")
        self.finish(drawing)


class PresenceHandler(Handler):
    """A page says that it is still here, and learns whether its kernel is."""

    def get(self, *kernel: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"open": self.app.visits.note(kernel[0], present=True)})

    def check_xsrf_cookie(self) -> None:
        """Only the page knows its kernel's id."""

    def post(self, kernel: str) -> None:
        """Sent as the page is left, or reloaded."""
        self.app.visits.note(kernel, present=False)
        self.set_status(204)


class PageHandler(Handler, VoilaHandler):  # type: ignore[misc]
    async def get(self, *place: str) -> None:
        opponent, visits = self.get_query_argument("against", ""), self.app.visits
        self.notebook = self.found(menu.notebook, *place, opponent, self.app.lessons)
        self.notebook.metadata["frame"] = self.found(site.frame) | {"kind": place[0]}
        visitor = self.get_cookie(_VISITOR) or secrets.token_hex(16)
        self.set_cookie(_VISITOR, visitor, httponly=True, samesite="Lax")
        key = (visitor, *place, opponent, self.lang)

        if resumed := await visits.resume(key):
            self.set_header("Cache-Control", "no-store")
            self.finish(resumed.html)
            return
        visit = await visits.begin(key)
        if visit is None:
            raise HTTPError(503)
        self.kernels = _Noting(self.app.kernel_manager, visit)
        try:
            async for html in self.get_generator(BLANK):
                visit.html += html
                self.write(html)
                self.flush()
        except BaseException:
            await visits.end(key)
            raise
        visits.sent(visit)

    @property
    def kernel_manager(self) -> Any:
        return self.kernels


class _Noting:
    """The kernel manager, but it tells a visit which kernel was started for it."""

    def __init__(self, kernels: Any, visit: Any) -> None:
        self._kernels, self._visit = kernels, visit

    async def start_kernel(self, **settings: Any) -> Any:
        self._visit.kernel = await self._kernels.start_kernel(**settings)
        return self._visit.kernel

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kernels, name)
