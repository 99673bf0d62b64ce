"""`ghoulash-lab doctor`: find what is half installed, and name the mend. It changes nothing.

It needs only the standard library, since anything else may be what is broken.
"""

import argparse
import sys
from typing import Any

from ghoulash_lab.cli.doctor import jupyter, own_files, packages


def add_parser(subparsers: "argparse._SubParsersAction[Any]") -> None:
    parser = subparsers.add_parser(
        "doctor",
        help="check the installation, and say how to mend it",
        description="Check the packages, the data and Jupyter, and name the mend for each fault. "
        "It changes nothing, and exits with code 1 if it finds a fault.",
    )
    parser.add_argument(
        "--server", metavar="PYTHON", help="the Python that runs Jupyter, if it is another one"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    server = jupyter.find_server(options.server)
    print(f"Python {sys.version.split()[0]} at {sys.executable}")
    checks = {"Packages": packages.faults(), "Data and fonts": own_files.faults()}
    if server:
        print(f"{server.programs} at {server.python}")
        checks["Widget extensions"] = jupyter.extension_faults(server)
        checks["Kernel"] = jupyter.kernel_faults(server)
    else:
        print(jupyter.NO_SERVER)
    print()
    found = 0
    for name, check in checks.items():
        faults = list(dict.fromkeys(check))
        print(f"{'FAULT' if faults else 'ok':<6}{name}", flush=True)
        for fault in faults:
            print(f"      {fault.what}\n        Mend: {fault.mend}")
        found += len(faults)
    print("\nMend these, then restart Jupyter." if found else "\nNothing to mend.")
    return 1 if found else 0
