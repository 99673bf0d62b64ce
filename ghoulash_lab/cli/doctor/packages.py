"""Whether each package that we need, directly or not, is there, fits and loads."""

from collections.abc import Iterator
from importlib import metadata

from ghoulash_lab.cli.console import pip_command
from ghoulash_lab.cli.doctor.fault import Fault, attempt

PROJECT = "ghoulash-lab"
# Where importing the package's own name would prove too little, or fail.
_MODULES = {
    "fonttools": "fontTools.ttLib",
    "matplotlib": "matplotlib.figure",
    "pillow": "PIL.Image",
    "scipy": "scipy.special",
}


def faults() -> Iterator[Fault]:
    if version_of(PROJECT) is None:
        yield Fault("Ghoulash Lab is not installed in this Python.", "Run `python start.py`.")
        return
    try:
        direct = [name for name, _ in _needs(PROJECT)]
    except ImportError:
        yield Fault(
            "packaging is missing, so the other packages cannot be checked.",
            f"Run `{pip_command('packaging')}`, then the doctor again.",
        )
        return
    unmet = list(_unmet())
    yield from unmet
    if not unmet:
        yield from _unloadable(direct)


def version_of(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _needs(name: str) -> Iterator[tuple[str, str]]:
    """Each package that this one requires here, and the versions that will do."""
    from packaging.requirements import InvalidRequirement, Requirement

    for line in metadata.requires(name) or ():
        try:
            need = Requirement(line)
        except InvalidRequirement:
            continue
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            yield need.name, str(need.specifier)


def _unmet() -> Iterator[Fault]:
    from packaging.specifiers import SpecifierSet

    # The Jupyter programs are optional, but one that is here must be whole.
    reached = [PROJECT, *filter(version_of, ("jupyterlab", "notebook", "voila"))]
    missing: set[str] = set()
    for parent in reached:
        for name, versions in _needs(parent):
            found, mend = version_of(name), f"Run `{pip_command(name + versions)}`."
            if found is None:
                if name not in missing:
                    yield Fault(f"{name} is missing, and {parent} needs it.", mend)
                missing.add(name)
                continue
            if not SpecifierSet(versions).contains(found, prereleases=True):
                yield Fault(f"{name} is {found}, and {parent} needs {versions}.", mend)
            if name not in reached:
                reached.append(name)


def _unloadable(names: list[str]) -> Iterator[Fault]:
    while names:
        modules = [_MODULES.get(name, name.replace("-", "_")) for name in names]
        lines, error = attempt("".join(f"import {each}; print('loaded')\n" for each in modules))
        if not error:
            return
        broken, *names = names[min(lines.count("loaded"), len(names) - 1) :]
        yield Fault(
            f"{broken} is installed but does not load ({error}).",
            f"Run `{pip_command('--force-reinstall', broken)}`.",
        )
