"""`ghoulash-lab site` writes the app as static files, and `ghoulash-lab app` serves them."""

import argparse
import contextlib
import errno
import ipaddress
import os
import socket
import sys
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import FileError, OptionError, shown, whole_number
from ghoulash_lab.files import as_path
from ghoulash_lab.language import LANGUAGES

EXPOSED = (
    "Anyone who can reach this computer on {host} can open the app, with no password. They get "
    "its pages and your lessons, and nothing else. Their work stays in their own browser."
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
    _add_contents(parser)
    add("--no-browser", action="store_true", help="do not open the home page")
    parser.set_defaults(run=run_app)

    parser = subparsers.add_parser(
        "site",
        help="write the app as static files, for any web host",
        description="Write the app into a folder, as static files for any web host.",
    )
    parser.add_argument("folder", metavar="FOLDER", help="an earlier build in it is replaced")
    _add_contents(parser)
    parser.set_defaults(run=run_site)


def _add_contents(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lang", choices=LANGUAGES, default="en", help="the language that visitors see first")
    add("--lessons", metavar="FOLDER", help="use your own NN-name.ipynb files instead of ours")


def run_site(options: argparse.Namespace) -> None:
    from ghoulash_lab.app import builder

    folder = as_path(options.folder).absolute()
    builder.check_folder(folder)
    builder.write_site(builder.site(_lessons(options), options.lang, _tell), folder)
    print(f"The site is in {folder}. Upload all of it to any web host.")


def run_app(options: argparse.Namespace) -> None:
    port, lessons = whole_number("--port", options.port, 0, 65535), _lessons(options)
    with _listen(options.host, port) as listener:
        from ghoulash_lab.app import builder, server

        files = builder.site(lessons, options.lang, _tell)
        host, port = listener.getsockname()[:2]
        private = ipaddress.ip_address(host).is_loopback
        if not private:
            print(EXPOSED.format(host=options.host), file=sys.stderr, flush=True)
        server.serve(listener, files, private, addresses(host, port), not options.no_browser)


def _lessons(options: argparse.Namespace) -> Path | None:
    if options.lessons is None:
        return None
    lessons = as_path(options.lessons).absolute()
    if not os.path.isdir(lessons):  # noqa: PTH112 - never raises
        raise FileError(f"{lessons} is not a folder. Give --lessons the lessons' folder.")
    return lessons


def _tell(news: str) -> None:
    print(news, flush=True)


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
        hosts = ["::1"] if ":" in host else ["127.0.0.1", *_on_networks()]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts]


def _on_networks() -> list[str]:
    with contextlib.suppress(ImportError):
        import psutil  # comes with the extra `lab`

        found = (each for card in psutil.net_if_addrs().values() for each in card)
        ours = [ipaddress.ip_address(a.address) for a in found if a.family == socket.AF_INET]
        return [str(each) for each in ours if not (each.is_loopback or each.is_link_local)]
    return [socket.gethostname()]
