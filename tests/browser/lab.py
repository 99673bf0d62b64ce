"""A real JupyterLab in a real browser, for tests, benchmarks and screenshots.

with open_lab() as lab, lab.open(["import ghoulash_lab as gl", "gl.play()"]) as notebook:
    notebook.page.screenshot(path="board.png")
"""

import contextlib
import itertools
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import sync_playwright

BROWSER_SETTING = "GHOULASH_BROWSER"
NO_BROWSER = (
    "No browser found: install Chromium, Chrome or Edge (Debian: apt-get install chromium), "
    f"or set {BROWSER_SETTING} to its path."
)
PATIENCE = 90  # seconds; generous, as a busy machine starts a server or a kernel slowly

_BROWSER_NAMES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
]
_LOOPBACK = ["127.0.0.1", "localhost", "::1"]
_UNWANTED_FEATURES = [
    # Each new window would spend a second on the menus of an address bar that nobody sees.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's own, of which these affect loading or closing a page.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"),
    *("OptimizationHints", "PaintHolding", "ThirdPartyStoragePartitioning"),
]
_PAGE_CONFIG = {
    "buildCheck": False,
    # The splash screen is animated at every load and every change of theme.
    "disabledExtensions": {"@jupyterlab/apputils-extension:splash": True},
}
_LAB_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
    # Otherwise cells that are scrolled out of sight are not in the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


class KernelError(Exception):
    """Python raised in the notebook's kernel. The message is its traceback."""


def find_browser():
    """The path of a Chromium, Chrome or Edge, or None."""
    if chosen := os.environ.get(BROWSER_SETTING):
        if found := shutil.which(chosen):
            return found
        raise FileNotFoundError(f"{BROWSER_SETTING} is {chosen!r}, which is not a program.")
    return next(filter(None, map(shutil.which, [*_BROWSER_NAMES, *_install_places()])), None)


def _install_places():
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        for name in ("Chromium", "Google Chrome", "Microsoft Edge"):
            yield str(folder / f"{name}.app/Contents/MacOS" / name)
    for folder in map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")):
        if folder:
            yield str(Path(folder, "Chromium/Application/chrome.exe"))
            yield str(Path(folder, "Google/Chrome/Application/chrome.exe"))
            yield str(Path(folder, "Microsoft/Edge/Application/msedge.exe"))


@contextlib.contextmanager
def open_browser():
    """A headless Playwright browser that can reach only this machine."""
    path = find_browser()
    if path is None:
        raise FileNotFoundError(NO_BROWSER)
    spared = ", ".join(f"EXCLUDE {host}" for host in _LOOPBACK)
    flags = [f"--host-resolver-rules=MAP * ~NOTFOUND, {spared}", "--no-proxy-server"]
    flags.append("--disable-gpu")  # Or Chromium emulates one, which is far slower than having none.
    flags.append(f"--disable-features={','.join(_UNWANTED_FEATURES)}")
    with (
        sync_playwright() as playwright,
        contextlib.closing(playwright.chromium.launch(executable_path=path, args=flags)) as browser,
    ):
        yield browser


def new_page(browser, *, dark=False, width=1280, height=900, touch=False):
    """A page with storage of its own."""
    return browser.new_page(
        viewport={"width": width, "height": height},
        color_scheme="dark" if dark else "light",
        has_touch=touch,
    )


@dataclass(frozen=True)
class Server:
    """A running Jupyter server. `folder` holds its notebooks and is their working folder."""

    url: str
    token: str
    folder: Path

    def call(self, method, path):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(self.url + path, headers=headers, method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")


def private_jupyter(home):
    """Environment variables that keep Jupyter from reading or writing the user's own folders."""
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
        "GHOULASH_LAB_GAMES": "games",
    }
    foreign = ("JUPYTER", "MPLBACKEND")
    inherited = {name: text for name, text in os.environ.items() if not name.startswith(foreign)}
    return inherited | {name: str(home / folder) for name, folder in folders.items()}


def wait_for_server(process, home, log):
    """The server that `process` starts under `private_jupyter(home)`, once it answers."""
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        for record in home.glob("runtime/jpserver-*.json"):
            with contextlib.suppress(OSError, ValueError):
                info = json.loads(record.read_text(encoding="utf-8"))
                url = f"http://127.0.0.1:{urlsplit(info['url']).port}/"
                server = Server(url, info["token"], Path(info["root_dir"]))
                server.call("GET", "api/status")
                return server
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8', 'replace')}")


@contextlib.contextmanager
def open_server():
    """JupyterLab on a free loopback port, serving an empty temporary folder."""
    with tempfile.TemporaryDirectory(prefix="ghoulash-", ignore_cleanup_errors=True) as temporary:
        home = Path(temporary)
        (home / "work").mkdir()
        files = {home / "config/labconfig/page_config.json": _PAGE_CONFIG}
        for plugin, settings in _LAB_SETTINGS.items():
            files[home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"] = settings
        for file, settings in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings), encoding="utf-8")
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True"),
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--KernelManager.shutdown_wait_time=0",
            "--LanguageServerManager.autodetect=False",
            "--LabApp.extension_manager=readonly",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        environment = private_jupyter(home) | {"JUPYTER_TOKEN": secrets.token_hex(16)}
        log = home / "server.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=home / "work",
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            server = wait_for_server(process, home, log)
            try:
                yield server
            finally:
                # Asked politely, the server also stops its kernels, on every platform.
                with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                    server.call("POST", "api/shutdown")
                    process.wait(15)
        finally:
            process.kill()
            process.wait()


@contextlib.contextmanager
def open_lab():
    """A server and a browser together."""
    with open_browser() as browser, open_server() as server:
        yield Lab(server, browser)


class Lab:
    def __init__(self, server, browser):
        self.server = server
        self.browser = browser
        self._numbers = itertools.count(1)
        # Loading JupyterLab costs more than most tests do, so a page is used again.
        self._spare = {False: [], True: []}  # by whether it has a touch screen

    def open(self, cells, *, dark=False, width=1280, height=900, touch=False):
        """Write a notebook of these code cells, open it and run it. A cell that fails raises."""
        path = self.server.folder / f"notebook-{next(self._numbers)}.ipynb"
        kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        document = nbformat.v4.new_notebook(metadata={"kernelspec": kernelspec})
        document.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(document, path)
        spare = self._spare[touch]
        page = spare.pop() if spare else new_page(self.browser, touch=touch)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme="dark" if dark else "light")
        notebook = Notebook(self.server, page, path)
        try:
            if page.url == "about:blank":
                notebook.load()
            else:
                notebook.open_in_place(dark)
            notebook.run_all()
            notebook.hand_back = spare.append
        except Exception:
            notebook.close()
            raise
        return notebook


class Notebook:
    """One notebook, alone in a page. `errors` lists what its JavaScript threw."""

    def __init__(self, server, page, path):
        self.server = server
        self.page = page
        self.path = path
        self.errors = []
        self.hand_back = None  # Takes the page at the end, unless the test failed.
        self._note = lambda error: self.errors.append(error.stack or error.message)
        page.on("pageerror", self._note)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.hand_back = None
        self.close()

    def load(self):
        """Open the file with the side bars closed, and wait for an idle kernel."""
        address = f"lab/workspaces/{self.path.stem}/tree/{self.path.name}"
        self.page.goto(
            f"{self.server.url}{address}?token={self.server.token}", timeout=PATIENCE * 1000
        )
        self._wait_for("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        self.page.evaluate("""async () => {
            await jupyterapp.restored;
            window.panel = jupyterapp.shell.currentWidget;
            jupyterapp.shell.collapseLeft();
            jupyterapp.shell.collapseRight();
        }""")
        self._wait_for("!document.getElementById('jupyterlab-splash')")
        self.wait_until_idle()

    def open_in_place(self, dark):
        """Open the file in the JupyterLab that the page already shows."""
        self._wait_for(f"document.body.dataset.jpThemeLight === '{str(not dark).lower()}'")
        self._within_patience(
            """async path => {
                window.panel = await jupyterapp.commands.execute('docmanager:open', {path});
                await panel.context.ready;
                await panel.revealed;
            }""",
            self.path.name,
        )
        self.wait_until_idle()

    def wait_until_idle(self):
        self._wait_for("""panel.sessionContext.session?.kernel?.connectionStatus === 'connected'
            && panel.sessionContext.kernelDisplayStatus === 'idle'""")

    def run_all(self):
        outputs = self._within_patience("""async () => {
            await jupyterapp.commands.execute('notebook:run-all-cells');
            return panel.model.toJSON().cells.flatMap(cell => cell.outputs ?? []);
        }""")
        _raise_errors(outputs)

    def evaluate(self, code):
        """Run Python in the kernel, outside any cell. Returns what it printed, stripped."""
        outputs = self._within_patience(
            """async code => {
                const kernel = panel.sessionContext.session.kernel;
                const request = {code, store_history: false, stop_on_error: false};
                const run = kernel.requestExecute(request);
                const outputs = [];
                run.onIOPub = message => { outputs.push(message.content); };
                await run.done;
                return outputs;
            }""",
            code,
        )
        _raise_errors(outputs)
        return "".join(out["text"] for out in outputs if out.get("name") == "stdout").strip()

    def save(self):
        """Save as a user would. Returns the file's path."""
        self._within_patience("() => panel.context.save()")
        return self.path

    def close(self):
        """Close the notebook and shut its kernel down."""
        if self.hand_back:
            self.page.mouse.move(0, 0)
            self._within_patience("""async () => {
                await panel.sessionContext.shutdown();
                panel.dispose();
                localStorage.clear();
                sessionStorage.clear();
            }""")
            self.page.remove_listener("pageerror", self._note)
            self.hand_back(self.page)
            return
        self.page.close()
        for session in self.server.call("GET", "api/sessions"):
            if session["path"] == self.path.name:
                self.server.call("DELETE", f"api/sessions/{session['id']}")

    def _wait_for(self, condition):
        self.page.wait_for_function(condition, timeout=PATIENCE * 1000, polling=50)

    def _within_patience(self, function, argument=None):
        # Playwright's evaluate has no timeout, so a cell that hangs would hang the whole run.
        return self.page.evaluate(
            f"""argument => Promise.race([
                ({function})(argument),
                new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}, 'No answer in time')),
            ])""",
            argument,
        )


def _raise_errors(outputs):
    for output in outputs:
        if "traceback" in output:
            raise KernelError(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output["traceback"])))
