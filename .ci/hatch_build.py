"""With GHOULASH_LAB_COMPILE=1, a wheel also carries The Last Game's rules and bot, by mypyc.

The sources ship too, and Python falls back on them wherever the compiled modules do not load.
It compiles a copy, because a stale extension in the checkout would win over edited source.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SWITCH = "GHOULASH_LAB_COMPILE"
FOLDER = "ghoulash_lab/games/last_game"
# What a game between bots spends its time in.
MODULES = [
    *("battle", "board", "bots", "box", "effects", "encounters", "movement", "piles"),
    *("preparation", "referee", "rules", "secrets", "state", "tasks", "wounds"),
    *("playouts", "expert/bot", "expert/policy", "expert/situation", "expert/turn"),
]
SETUP = """
from mypyc.build import mypycify
from setuptools import setup

options = ["--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages"]
modules = mypycify(options + {paths!r}, opt_level={level!r}, group_name={group!r})
setup(name="compiled", packages=[], ext_modules=modules)
"""


def wanted() -> bool:
    return os.environ.get(SWITCH) == "1"


class Compile(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return ["mypy>=2", "setuptools>=70"] if wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version != "standard" or not wanted():
            return
        copy = Path(self.scratch.name)
        shutil.copytree(Path(self.root, "ghoulash_lab"), copy / "ghoulash_lab")
        program = SETUP.format(
            paths=[f"{FOLDER}/{module}.py" for module in MODULES],
            level=os.environ.get("MYPYC_OPT_LEVEL", "3"),
            group=f"{FOLDER}/compiled".replace("/", "."),
        )
        (copy / "setup.py").write_text(program, encoding="utf-8")
        command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        # gcc would spend several seconds on the indentation of C that nobody reads.
        flags = f"{os.environ.get('CPPFLAGS', '')} -Wno-misleading-indentation"
        if subprocess.run(command, cwd=copy, env=os.environ | {"CPPFLAGS": flags}).returncode:
            raise RuntimeError(f"mypyc failed, as above. It needs a C compiler; or unset {SWITCH}.")
        for built in (copy / FOLDER).rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(built)] = built.relative_to(copy).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
