"""`ghoulash-lab app`: the board, the explorers and the lessons as web pages, through Voilà."""

import argparse
import errno
import ipaddress
import os
import socket
import sys
from importlib.util import find_spec
from typing import Any

from ghoulash_lab.cli.console import pip_command
from ghoulash_lab.errors import FileError, GhoulashError, OptionError, shown, whole_number
from ghoulash_lab.files import as_path, bundled
from ghoulash_lab.language import LANGUAGES

EXPOSED = (
    "Warning: anyone who can reach this computer on {host} can open the app. It has no password "
    "and no encryption. Visitors can play and read the lessons, and each open page uses this "
    "computer's memory and processor. Use it on a network that you trust, never on the internet."
)


def add_parser(subparsers: "argparse._SubParsersAction[Any]") -> None:
    parser = subparsers.add_parser(
        "app",
        help="serve the board, the explorers and the lessons, with no code in sight",
        description="Serve the board, the explorers and the lessons as web pages. Ctrl-C stops it.",
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 admits other computers; default: %(default)s")
    add("--port", type=int, default=8866, help="0 takes any free one; default: %(default)s")
    add("--lang", choices=LANGUAGES, default="en", help="the language that visitors see first")
    add("--lessons", metavar="FOLDER", help="serve your own NN-name.ipynb files instead of ours")
    add("--pages", type=int, default=60, help="the most pages open at once; default: %(default)s")
    add("--idle", type=int, default=60, metavar="MINUTES", help="close a page left alone this long")
    add("--no-browser", action="store_true", help="do not open the home page")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    port = whole_number("--port", options.port, 0, 65535)
    most_pages = whole_number("--pages", options.pages, 1)
    idle_minutes = whole_number("--idle", options.idle, 1)
    lessons = bundled("notebooks") / "lessons"
    if options.lessons is not None:
        lessons = as_path(options.lessons).absolute()
        if not os.path.isdir(lessons):  # noqa: PTH112 - never raises
            raise FileError(f"{lessons} is not a folder. Give --lessons the lessons' folder.")
    if missing := [name for name in ("voila", "ipykernel") if find_spec(name) is None]:
        raise GhoulashError(
            "The app needs Voilà and a kernel (they come with the extra `lab`). "
            f"Run `{pip_command(*missing)}`."
        )
    with _listen(options.host, port) as listener:
        from ghoulash_lab.cli.app.server import Settings, serve

        host, port = listener.getsockname()[:2]
        private = ipaddress.ip_address(host).is_loopback
        if not private:
            print(EXPOSED.format(host=options.host), file=sys.stderr, flush=True)
        settings = Settings(lessons, options.lang, private, most_pages, idle_minutes * 60)
        serve(listener, settings, addresses(host, port), browse=not options.no_browser)


def _listen(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise OptionError("--host is empty. Leave it out, or write 0.0.0.0 for every network.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            raise OptionError(
                f"Port {port} is taken or reserved. If the app is running already, use that one. "
                "If not, choose another with --port, or any free one with --port 0."
            ) from None
        raise OptionError(
            f"--host {shown(host)} is not an address of this computer. "
            "Leave it out, or write 0.0.0.0 for every network."
        ) from None


def addresses(host: str, port: int) -> list[str]:
    """Where the app is found: from this computer first, then from others."""
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified:
        import psutil  # comes with ipykernel

        found = (each for card in psutil.net_if_addrs().values() for each in card)
        ours = [ipaddress.ip_address(a.address) for a in found if a.family == socket.AF_INET]
        others = [str(each) for each in ours if not (each.is_loopback or each.is_link_local)]
        hosts = ["::1"] if ":" in host else ["127.0.0.1", *others]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts]
