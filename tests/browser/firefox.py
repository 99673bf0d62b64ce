"""An installed Firefox, driven by WebDriver BiDi. Playwright needs commands that the ESR lacks."""

import contextlib
import itertools
import json
import shutil
import subprocess
import time

from websockets.sync.client import connect

from tests.browser.lab import PATIENCE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# It cannot look up a host, so it reaches only this machine.
SETTINGS = {"network.dns.disabled": True, "network.proxy.type": 0, "browser.download.folderList": 2}
FIND = """[...document.querySelectorAll({selector})].find((each) =>
    (each.ariaLabel ?? each.textContent).includes({text}) && each.checkVisibility())"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, itertools.count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        while (reply := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url, width=1280):
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": width, "height": 844}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def close_tab(self):
        self.call("browsingContext.close", context=self.tab)

    def evaluate(self, script):
        target = {"context": self.tab}
        reply = self.call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def find(self, selector, text=""):
        script = FIND.format(selector=json.dumps(selector), text=json.dumps(text))
        wait_for(lambda: self.evaluate(script)["type"] == "node", f"{selector} with {text!r}")
        self.evaluate(f"{script}.scrollIntoView({{block: 'nearest'}})")
        return {"sharedId": self.evaluate(script)["sharedId"]}

    def click(self, selector, text=""):
        origin = {"type": "element", "element": self.find(selector, text)}
        moves = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": moves}
        self.call("input.performActions", context=self.tab, actions=[mouse])


def wait_for(find, what):
    end = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < end, f"No {what}"
        time.sleep(0.1)
    return found


@contextlib.contextmanager
def open_firefox(folder):
    """With its profile and its downloads in `folder`."""
    (profile := folder / "profile").mkdir()
    settings = SETTINGS | {"browser.download.dir": str(folder)}
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in settings.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [FIREFOX, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]
    with subprocess.Popen([*command, profile], stderr=subprocess.DEVNULL) as process:
        try:
            file = profile / "WebDriverBiDiServer.json"
            port = json.loads(wait_for(lambda: file.exists() and file.read_text(), "server"))
            with connect(
                f"ws://127.0.0.1:{port['ws_port']}/session", proxy=None, max_size=None
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
