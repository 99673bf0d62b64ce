"""Runs the site's kernel on this computer, with only the libraries that a browser has.

`python -m ghoulash_lab.app.rehearsal` reads the page's messages, one a line, and prints its own.
"""

import sys
from importlib.abc import MetaPathFinder

from ghoulash_lab.app.runtime import AT_START, ON_DEMAND

MODULES = {"ghoulash_lab", *AT_START, *ON_DEMAND, *sys.stdlib_module_names}


class _AsInBrowser(MetaPathFinder):
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        top = name.partition(".")[0]
        # A library's compiled parts may stand beside it.
        if not (top in MODULES or top.startswith("_") or top.endswith("__mypyc")):
            raise ModuleNotFoundError(f"No module named {top!r}", name=top)


def main() -> None:
    sys.meta_path.insert(0, _AsInBrowser())
    from ghoulash_lab.app import kernel

    page, sys.stdout = sys.stdout, sys.stderr
    hear = kernel.start(lambda text: print(text, file=page, flush=True))
    for line in sys.stdin:
        hear(line)


if __name__ == "__main__":
    main()
